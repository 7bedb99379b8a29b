// A line sweeps up through the corners. Each bay of the polygon that it crosses has a shore: the
// corners below the line that still lack triangles, from left to right. A new corner joins an end
// of a shore, and cuts off all that it can see from there.
#include "formats/fbx/sweep.h"

#include <stdlib.h>

enum { LEFT, RIGHT };

typedef struct post {
    int32_t corner;
    struct post *beside[2];
} post;

// The bays are a splay tree, in their order along the line.
typedef struct bay {
    double x, y, run, rise; // its left edge, kept here so that a search misses the cache less
    post *ends[2], *highest;
    struct bay *parent, *children[2];
} bay;

typedef struct sweep {
    const sn_fbx_rim *rim;
    post *free_posts;
    bay *free_bays, *root;
    bay **bay_of[2]; // for a corner at that end of a shore
    uint32_t *indices;
    int32_t triangles_left;
    double covered; // twice the triangles' area
} sweep;

static int side_of(const bay *b) {
    return b->parent->children[RIGHT] == b;
}

static void adopt(bay *parent, int side, bay *child) {
    if (parent) parent->children[side] = child;
    if (child) child->parent = parent;
}

static void lift(bay *b) {
    bay *parent = b->parent;
    const int side = side_of(b);
    adopt(parent->parent, parent->parent ? side_of(parent) : LEFT, b);
    adopt(parent, side, b->children[!side]);
    adopt(b, !side, parent);
}

static void make_root(sweep *s, bay *b) {
    while (b->parent) {
        if (b->parent->parent) lift(side_of(b) == side_of(b->parent) ? b->parent : b);
        lift(b);
    }
    s->root = b;
}

// The last whose left edge passes to the left of the corner, or NULL.
static bay *bay_before(sweep *s, int32_t corner) {
    const sn_fbx_rim *at = &s->rim[corner];
    bay *found = NULL, *last = NULL;
    for (bay *b = s->root; b;) {
        const bool is_before = b->run * (at->y - b->y) <= b->rise * (at->x - b->x);
        if (is_before) found = b;
        last = b;
        b = b->children[is_before];
    }
    if (last) make_root(s, last);
    return found;
}

// Just after `before`, or with NULL as the first.
static bay *open_bay(sweep *s, bay *before) {
    bay *b = s->free_bays++;
    if (before) make_root(s, before);
    adopt(b, RIGHT, before ? before->children[RIGHT] : s->root);
    adopt(before, RIGHT, NULL);
    adopt(b, LEFT, before);
    return s->root = b;
}

static void close_bay(sweep *s, bay *b) {
    make_root(s, b);
    bay *before = b->children[LEFT], *after = b->children[RIGHT];
    adopt(NULL, LEFT, s->root = before ? before : after);
    if (!before) return;
    while (before->children[RIGHT]) before = before->children[RIGHT];
    make_root(s, before);
    adopt(before, RIGHT, after);
}

static post *new_post(sweep *s, int32_t corner) {
    s->free_posts->corner = corner;
    return s->free_posts++;
}

static void set_end(sweep *s, bay *b, int side, post *end) {
    b->ends[side] = end;
    end->beside[side] = NULL;
    s->bay_of[side][end->corner] = b;
    if (side == RIGHT) return;
    const sn_fbx_rim *low = &s->rim[end->corner], *high = &s->rim[low->before];
    b->x = low->x, b->y = low->y, b->run = high->x - low->x, b->rise = high->y - low->y;
}

// Makes `next` the neighbour of `from` on that side, and cuts off from there on.
static void join(sweep *s, post *from, int side, post *next, bool takes_all) {
    for (; next->beside[side]; next = next->beside[side]) {
        const post *far = next->beside[side];
        const sn_fbx_rim *a = &s->rim[(side == RIGHT ? from : far)->corner],
                         *b = &s->rim[next->corner],
                         *c = &s->rim[(side == RIGHT ? far : from)->corner];
        const double turn = sn_fbx_turn(a, b, c);
        if (turn <= 0 && !takes_all) break;
        s->covered += fabs(turn);
        if (s->triangles_left-- <= 0) continue;
        *s->indices++ = a->vertex;
        *s->indices++ = b->vertex;
        *s->indices++ = c->vertex;
    }
    from->beside[side] = next;
    next->beside[!side] = from;
}

static void extend(sweep *s, bay *b, int side, int32_t corner, bool is_last) {
    b->highest = new_post(s, corner);
    join(s, b->highest, !side, b->ends[side], is_last);
    set_end(s, b, side, b->highest);
}

static void begin(sweep *s, int32_t corner) {
    bay *b = open_bay(s, bay_before(s, corner));
    b->highest = new_post(s, corner);
    set_end(s, b, LEFT, b->highest);
    set_end(s, b, RIGHT, b->highest);
}

// The corner can always see the shore's highest post, so the shore parts there.
static bool split(sweep *s, int32_t corner) {
    bay *left = bay_before(s, corner);
    if (!left) return false;
    bay *right = open_bay(s, left);
    post *highest = left->highest, *twin = new_post(s, highest->corner);
    twin->beside[RIGHT] = highest->beside[RIGHT];
    if (twin->beside[RIGHT]) twin->beside[RIGHT]->beside[LEFT] = twin;
    set_end(s, right, RIGHT, twin->beside[RIGHT] ? left->ends[RIGHT] : twin);
    right->ends[LEFT] = twin;
    left->ends[RIGHT] = highest;
    extend(s, left, RIGHT, corner, false);
    extend(s, right, LEFT, corner, false);
    return true;
}

// Two edges end at the corner: those of one bay, or of two that become one.
static void meet(sweep *s, int32_t corner) {
    bay *left = s->bay_of[RIGHT][s->rim[corner].before],
        *right = s->bay_of[LEFT][s->rim[corner].after];
    extend(s, left, RIGHT, corner, left == right);
    if (left != right) {
        join(s, left->highest, RIGHT, right->ends[LEFT], false);
        set_end(s, left, RIGHT, right->ends[RIGHT]);
    }
    close_bay(s, right);
}

typedef struct height {
    double y, x;
    int32_t corner;
} height;

static height height_of(const sn_fbx_rim *rim, int32_t corner) {
    return (height){rim[corner].y, rim[corner].x, corner};
}

static bool is_lower(height a, height b) {
    return a.y != b.y ? a.y < b.y : a.x != b.x ? a.x < b.x : a.corner < b.corner;
}

static int compare_heights(const void *first, const void *second) {
    const height *a = first, *b = second;
    return is_lower(*a, *b) ? -1 : a->corner != b->corner;
}

static bool pass(sweep *s, height here) {
    const int32_t corner = here.corner;
    const sn_fbx_rim *at = &s->rim[corner];
    const bool comes_up = is_lower(height_of(s->rim, at->before), here),
               goes_down = is_lower(height_of(s->rim, at->after), here);
    if (comes_up && goes_down) {
        meet(s, corner);
    } else if (comes_up) {
        extend(s, s->bay_of[RIGHT][at->before], RIGHT, corner, false);
    } else if (goes_down) {
        extend(s, s->bay_of[LEFT][at->after], LEFT, corner, false);
    } else if (at->is_dent) {
        return split(s, corner);
    } else {
        begin(s, corner);
    }
    return true;
}

bool sn_fbx_sweep_polygon(sn_context *scratch, const sn_fbx_rim *rim, int32_t count,
                          uint32_t *indices) {
    // At most every other corner begins a bay or splits one, which takes two posts more.
    sweep s = {.rim = rim, .triangles_left = count - 2};
    height *order = SN_NEW(scratch, height, count);
    s.indices = indices;
    s.free_posts = SN_NEW(scratch, post, 2 * (size_t)count);
    s.free_bays = SN_NEW(scratch, bay, count / 2);
    s.bay_of[LEFT] = SN_NEW(scratch, bay *, 2 * (size_t)count);
    if (!order || !s.free_posts || !s.free_bays || !s.bay_of[LEFT]) return false;
    s.bay_of[RIGHT] = s.bay_of[LEFT] + count;
    double whole = 0;
    for (int32_t i = 0; i < count; i++) {
        order[i] = height_of(rim, i);
        whole += sn_fbx_turn(rim, &rim[i], &rim[rim[i].after]);
    }
    if (!isfinite(whole)) return false;
    qsort(order, (size_t)count, sizeof *order, compare_heights);
    for (int32_t i = 0; i < count; i++) {
        if (!pass(&s, order[i])) return false;
    }
    return s.triangles_left == 0 && s.covered <= whole * (1 + 1e-9);
}
