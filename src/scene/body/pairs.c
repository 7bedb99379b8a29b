// Pairs joints from the top down: the children of two partners (or of one middle joint) are matched
// by `roles:`, then by name, then by where they lie.
#include "scene/body/job.h"

#include <stdlib.h>

#define UNPAIRED (-2)
#define NEIGHBOURS 8 // how many to compare each child with, in sorted order

// A child, folded over to one side of the plane.
typedef struct candidate {
    int32_t joint;
    bool is_folded;
    sn_dvec3 place, bulk; // from its parent to it, and to the middle of its subtree
    double order;
} candidate;

typedef struct matcher {
    const sn_body_job *job;
    sn_pairing *pairing;
    sn_dvec3 *sums; // of the places in each subtree
    candidate *candidates;
    int32_t count;
} matcher;

static candidate candidate_of(const matcher *m, int32_t joint) {
    const sn_dmatrix *model = m->pairing->pose->model;
    int32_t parent = m->job->scene->joints[joint].parent;
    sn_dvec3 origin = parent == SN_NONE ? (sn_dvec3){0, 0, 0} : model[parent].position;
    return (candidate){
        .joint = joint,
        .place = sn_subtract(model[joint].position, origin),
        .bulk = sn_subtract(sn_times(m->sums[joint], 1.0 / m->job->sizes[joint]), origin)};
}

static candidate folded(candidate c, int32_t axis) {
    return (candidate){c.joint, true, sn_reflect(c.place, axis), sn_reflect(c.bulk, axis), 0};
}

// From 0 for exact images to 1.
static double mismatch(const candidate *a, const candidate *b) {
    double miss =
        sn_length(sn_subtract(a->place, b->place)) + sn_length(sn_subtract(a->bulk, b->bulk));
    double size =
        sn_length(a->place) + sn_length(b->place) + sn_length(a->bulk) + sn_length(b->bulk);
    return size > 0 && isfinite(size) ? miss / size : 0;
}

static void join(matcher *m, int32_t a, int32_t b, bool by_name) {
    sn_pairing *pairing = m->pairing;
    pairing->partners[a] = b;
    pairing->partners[b] = a;
    if (a == b) return;
    candidate first = candidate_of(m, a), second = folded(candidate_of(m, b), pairing->axis);
    pairing->count++;
    pairing->named_count += by_name;
    pairing->score += sn_max(0, 1 - 4 * mismatch(&first, &second));
}

static int32_t namesake(const sn_body_job *job, int32_t joint, int32_t other_parent) {
    const sn_scene_joint *own = &job->scene->joints[joint];
    if (!own->name[0] || (own->parent == other_parent && !job->named_sides[joint])) return SN_NONE;
    sn_mark mark = sn_context_mark(job->context);
    const char *key =
        sn_scoped_name(job->context, other_parent, sn_other_side_name(job->context, own->name));
    int32_t found = key ? sn_name_find(&job->children, key) : SN_NONE;
    sn_context_rewind(job->context, mark);
    return found == joint ? SN_NONE : found;
}

static void match_names(matcher *m, int32_t parent, int32_t other_parent) {
    const int32_t *partners = m->pairing->partners;
    SN_EACH_CHILD (m->job, child, parent) {
        int32_t given = m->job->given_pairs[child];
        if (given != SN_NONE && partners[child] == UNPAIRED) join(m, child, given, true);
    }
    SN_EACH_CHILD (m->job, child, parent) {
        int32_t other =
            partners[child] == UNPAIRED ? namesake(m->job, child, other_parent) : SN_NONE;
        if (other != SN_NONE && partners[other] == UNPAIRED) join(m, child, other, true);
    }
}

static void add_candidates(matcher *m, int32_t parent, bool is_middle, bool folds) {
    const double off_centre = 0.05;
    SN_EACH_CHILD (m->job, child, parent) {
        if (m->pairing->partners[child] != UNPAIRED) continue;
        candidate c = candidate_of(m, child);
        double across = sn_along(c.bulk, m->pairing->axis);
        if (is_middle && !(fabs(across) > off_centre * sn_length(c.bulk))) continue;
        if (is_middle ? across < 0 : folds) c = folded(c, m->pairing->axis);
        // Any direction serves that rigs are not built along.
        c.order = sn_dot(c.bulk, (sn_dvec3){0.43, 0.59, 0.68});
        if (isfinite(c.order)) m->candidates[m->count++] = c;
    }
}

static int compare_candidates(const void *first, const void *second) {
    const candidate *a = first, *b = second;
    return a->order != b->order ? (a->order > b->order) - (a->order < b->order)
                                : a->joint - b->joint;
}

static bool may_pair(const matcher *m, const candidate *a, const candidate *b) {
    sn_side side = m->job->named_sides[a->joint];
    return a->is_folded != b->is_folded && m->pairing->partners[a->joint] == UNPAIRED &&
           m->pairing->partners[b->joint] == UNPAIRED &&
           (side == SN_SIDE_MIDDLE || side != m->job->named_sides[b->joint]);
}

static void match_places(matcher *m, double tolerance) {
    const candidate *end = m->candidates + m->count;
    for (const candidate *a = m->candidates; a < end; a++) {
        const candidate *best = NULL;
        double least = tolerance;
        for (const candidate *b = a + 1; b < end && b - a <= NEIGHBOURS; b++) {
            if (!may_pair(m, a, b) || !(mismatch(a, b) < least)) continue;
            best = b;
            least = mismatch(a, b);
        }
        if (best) join(m, a->joint, best->joint, false);
    }
}

static bool are_twins(const sn_body_job *job, int32_t a, int32_t b) {
    const int32_t fewest = 4;
    if (a == b || job->sizes[a] != job->sizes[b] || job->sizes[a] < fewest) return false;
    double miss = 0, total = 0;
    for (int32_t i = 0; i < job->sizes[a]; i++) {
        double own = sn_length(sn_dvec3_of(job->scene->joints[a + i].rest.translation));
        miss += fabs(own - sn_length(sn_dvec3_of(job->scene->joints[b + i].rest.translation)));
        total += own;
    }
    return miss < 0.08 * total;
}

// Where the offsets are no pose, subtrees can only be told by their bones' lengths.
static void match_twins(matcher *m, int32_t parent, int32_t other_parent) {
    const int32_t *partners = m->pairing->partners;
    const sn_side *sides = m->job->named_sides;
    SN_EACH_CHILD (m->job, child, parent) {
        int32_t tried = 0;
        SN_EACH_CHILD (m->job, other, other_parent) {
            if (partners[child] != UNPAIRED || tried++ == NEIGHBOURS) break;
            if (partners[other] != UNPAIRED || (sides[child] && sides[child] == sides[other]))
                continue;
            if (are_twins(m->job, child, other)) join(m, child, other, false);
        }
    }
}

static void match_children(matcher *m, int32_t parent, int32_t other_parent) {
    const double exact = 0.01, near = 0.15, anywhere = 2;
    bool is_middle = parent == other_parent;
    match_names(m, parent, other_parent);
    m->count = 0;
    add_candidates(m, parent, is_middle, false);
    if (!is_middle) add_candidates(m, other_parent, false, true);
    qsort(m->candidates, (size_t)m->count, sizeof *m->candidates, compare_candidates);
    match_places(m, exact);
    // If each side has just one child left, they are a pair however they are posed.
    match_places(m, m->count == 2 && !is_middle ? anywhere : near);
    if (m->job->scene->rest_is_no_pose) match_twins(m, parent, other_parent);
}

bool sn_pair_joints(const sn_body_job *job, sn_pairing *pairing) {
    const sn_scene *scene = job->scene;
    int32_t *partners = pairing->partners = SN_NEW(job->context, int32_t, scene->joint_count);
    matcher m = {job, pairing, SN_NEW(job->context, sn_dvec3, scene->joint_count),
                 SN_NEW(job->context, candidate, scene->joint_count), 0};
    if (!partners || !m.sums || !m.candidates) return false;
    for (int32_t i = scene->joint_count - 1; i >= 0; i--) {
        int32_t parent = scene->joints[i].parent;
        partners[i] = UNPAIRED;
        m.sums[i] = sn_add(m.sums[i], pairing->pose->model[i].position);
        if (parent != SN_NONE) m.sums[parent] = sn_add(m.sums[parent], m.sums[i]);
    }
    match_children(&m, SN_NONE, SN_NONE);
    for (int32_t i = 0; i < scene->joint_count; i++) {
        int32_t parent = scene->joints[i].parent;
        if (partners[i] == UNPAIRED) {
            partners[i] = parent == SN_NONE || partners[parent] == parent ? i : SN_NONE;
        }
        if (partners[i] >= i) match_children(&m, i, partners[i]);
    }
    return true;
}
