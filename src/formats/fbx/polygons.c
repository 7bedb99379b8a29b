// Ear clipping, in the plane that the polygon mostly lies in.
#include "formats/fbx/polygons.h"

#include "formats/fbx/sweep.h"

// Among more corners than this, long thin ears can make the hunt for them quadratic.
enum { MOST_CLIPPED = 256 };

// So that the polygon runs anticlockwise.
static void flatten(sn_fbx_rim *rim, int32_t count) {
    const sn_dvec3 origin = sn_dvec3_of(rim[0].position);
    sn_dvec3 normal = {0, 0, 0};
    for (int32_t i = 2; i < count; i++) {
        normal = sn_add(normal, sn_cross(sn_subtract(sn_dvec3_of(rim[i - 1].position), origin),
                                         sn_subtract(sn_dvec3_of(rim[i].position), origin)));
    }
    const sn_dvec3 aside =
        fabs(normal.x) > fabs(normal.y) ? (sn_dvec3){0, 1, 0} : (sn_dvec3){1, 0, 0};
    const sn_dvec3 across = sn_direction(sn_cross(aside, normal));
    const sn_dvec3 up = sn_direction(sn_cross(normal, across));
    for (int32_t i = 0; i < count; i++) {
        const sn_dvec3 p = sn_subtract(sn_dvec3_of(rim[i].position), origin);
        rim[i].x = sn_dot(p, across);
        rim[i].y = sn_dot(p, up);
        rim[i].before = (i + count - 1) % count;
        rim[i].after = (i + 1) % count;
    }
}

static bool turns_right(const sn_fbx_rim *rim, int32_t at) {
    return sn_fbx_turn(&rim[rim[at].before], &rim[at], &rim[rim[at].after]) < 0;
}

static bool coincide(const sn_fbx_rim *a, const sn_fbx_rim *b) {
    return a->x == b->x && a->y == b->y;
}

// The corners from `first` up to `end`. The middle one holds the box of their dents, and each half
// is such a stretch again. Neighbours on a rim lie close together, so this tree needs no sorting.
typedef struct stretch {
    int32_t first, end;
} stretch;

static int32_t middle_of(stretch s) {
    return s.first + (s.end - s.first) / 2;
}

static const sn_fbx_box no_box = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static sn_fbx_box box_of(const sn_fbx_rim *corner) {
    return (sn_fbx_box){corner->x, corner->y, corner->x, corner->y};
}

static sn_fbx_box joined(sn_fbx_box a, sn_fbx_box b) {
    return (sn_fbx_box){a.left < b.left ? a.left : b.left, a.low < b.low ? a.low : b.low,
                        a.right > b.right ? a.right : b.right, a.high > b.high ? a.high : b.high};
}

// Brings the boxes of the stretches that hold the corner `changed` up to date, or all for SN_NONE.
static sn_fbx_box box_dents(sn_fbx_rim *rim, stretch s, int32_t changed) {
    if (s.first == s.end) return no_box;
    const int32_t middle = middle_of(s);
    sn_fbx_rim *corner = &rim[middle];
    if (changed == SN_NONE || (s.first <= changed && changed < s.end)) {
        corner->dents = joined(joined(box_dents(rim, (stretch){s.first, middle}, changed),
                                      box_dents(rim, (stretch){middle + 1, s.end}, changed)),
                               corner->is_dent ? box_of(corner) : no_box);
    }
    return corner->dents;
}

static void smooth_out(sn_fbx_rim *rim, stretch whole, int32_t at) {
    if (!rim[at].is_dent) return;
    rim[at].is_dent = false;
    box_dents(rim, whole, at);
}

typedef struct triangle {
    const sn_fbx_rim *a, *b, *c;
    sn_fbx_box box;
} triangle;

static bool reaches_left_of(const sn_fbx_rim *a, const sn_fbx_rim *b, sn_fbx_box box) {
    const sn_fbx_rim leftmost = {.x = b->y > a->y ? box.left : box.right,
                                 .y = b->x > a->x ? box.high : box.low};
    return sn_fbx_turn(a, b, &leftmost) >= 0;
}

static bool meets(const triangle *t, sn_fbx_box box) {
    return box.left <= t->box.right && box.right >= t->box.left && box.low <= t->box.high &&
           box.high >= t->box.low && reaches_left_of(t->a, t->b, box) &&
           reaches_left_of(t->b, t->c, box) && reaches_left_of(t->c, t->a, box);
}

static bool holds_dent(const triangle *t, const sn_fbx_rim *rim, stretch s, int64_t *patience) {
    if (s.first == s.end) return false;
    const int32_t middle = middle_of(s);
    const sn_fbx_rim *p = &rim[middle];
    --*patience;
    if (!meets(t, p->dents)) return false;
    const bool is_its_own = coincide(p, t->a) || coincide(p, t->b) || coincide(p, t->c);
    return (p->is_dent && !is_its_own && meets(t, box_of(p))) ||
           holds_dent(t, rim, (stretch){s.first, middle}, patience) ||
           holds_dent(t, rim, (stretch){middle + 1, s.end}, patience);
}

// If anything reaches into the corner's triangle, a dent does.
static bool is_ear(const sn_fbx_rim *rim, stretch whole, int32_t at, int64_t *patience) {
    const sn_fbx_rim *a = &rim[rim[at].before], *b = &rim[at], *c = &rim[b->after];
    const triangle t = {a, b, c, joined(joined(box_of(a), box_of(b)), box_of(c))};
    --*patience;
    return !b->is_dent && !holds_dent(&t, rim, whole, patience);
}

static bool is_swept(sn_context *context, const sn_fbx_rim *rim, int32_t count, uint32_t *indices) {
    sn_context scratch = sn_scratch_of(context);
    const bool is_cut = sn_fbx_sweep_polygon(&scratch, rim, count, indices);
    sn_context_free(&scratch);
    return is_cut;
}

void sn_fbx_cut_polygon(sn_context *context, sn_fbx_rim *rim, int32_t count, int64_t *patience,
                        uint32_t *indices) {
    if (count == 3) {
        for (int i = 0; i < 3; i++) indices[i] = rim[i].vertex;
        return;
    }
    flatten(rim, count);
    const stretch whole = {0, count};
    bool is_concave = false;
    for (int32_t i = 0; i < count; i++) is_concave |= rim[i].is_dent = turns_right(rim, i);
    if (is_concave && count > MOST_CLIPPED && is_swept(context, rim, count, indices)) return;
    if (is_concave) box_dents(rim, whole, SN_NONE);
    // A polygon that crosses itself may have no ear, and then loses any corner.
    for (int32_t at = 1, misses = 0; count > 2;) {
        const int32_t before = rim[at].before, after = rim[at].after;
        const bool must_look = is_concave && count > 3 && count > misses && *patience > 0;
        if (must_look && !is_ear(rim, whole, at, patience)) {
            misses++;
        } else {
            *indices++ = rim[before].vertex;
            *indices++ = rim[at].vertex;
            *indices++ = rim[after].vertex;
            rim[before].after = after;
            rim[after].before = before;
            smooth_out(rim, whole, at);
            if (!turns_right(rim, before)) smooth_out(rim, whole, before);
            if (!turns_right(rim, after)) smooth_out(rim, whole, after);
            misses = 0;
            count--;
        }
        at = after;
    }
}
