#include "weigh.h"

#include "base/geometry.h"
#include "base/scalar.h"

#include <time.h>

typedef struct gauge {
    int32_t joint_count;
    int32_t *parents;
    sn_transform *local;
    sn_dmatrix *exact, *found;
} gauge;

static void to_model(const gauge *g, const sn_transform *local, sn_dmatrix *model) {
    for (int32_t i = 0; i < g->joint_count; i++) {
        const sn_dtransform transform = sn_dtransform_of(&local[i]);
        model[i] = sn_compose(&transform);
        if (g->parents[i] != SN_NONE)
            model[i] = sn_matrix_multiply(&model[g->parents[i]], &model[i]);
    }
}

// Of the three points that lie BENCH_SHELL along the joint's axes.
static double error_of(const sn_dmatrix *exact, const sn_dmatrix *found) {
    const sn_dvec3 shift = sn_subtract(found->position, exact->position);
    double furthest = 0;
    for (int i = 0; i < 3; i++) {
        const sn_dvec3 turn = sn_times(sn_subtract(found->axis[i], exact->axis[i]), BENCH_SHELL);
        furthest = sn_max(furthest, sn_length(sn_add(shift, turn)));
    }
    return furthest;
}

static void measure_error(const gauge *g, const bench_set *set, runner *r) {
    for (int32_t clip = 0; clip < sn_get_pack_info(set->pack).clip_count; clip++) {
        for (int32_t frame = 0; frame < set->clips[clip].frame_count; frame++) {
            r->peer->decompress(r->library, clip, frame, g->local);
            to_model(g, set->clips[clip].keys + (size_t)frame * (size_t)g->joint_count, g->exact);
            to_model(g, g->local, g->found);
            double worst = 0;
            for (int32_t i = 0; i < g->joint_count; i++)
                worst = sn_max(worst, error_of(&g->exact[i], &g->found[i]));
            r->weight.max_error = sn_max(r->weight.max_error, worst);
            r->weight.frames_over += !(worst <= BENCH_TOLERANCE);
        }
    }
}

static bool time_round(sn_context *context, const bench_set *set, runner *r, int round) {
    const sn_pack_info info = sn_get_pack_info(set->pack);
    double samples = 0;
    for (int32_t i = 0; i < info.clip_count; i++)
        samples += (double)set->clips[i].frame_count * info.joint_count;
    const clock_t start = clock();
    r->weight.bytes = r->peer->compress(r->library);
    const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    r->rounds[round] = seconds * 1e9 / samples;
    r->weight.seconds = round > 0 ? sn_min(r->weight.seconds, seconds) : seconds;
    return r->weight.bytes > 0 ||
           SN_FAIL(context, (sn_place){0}, "%s cannot compress the set %s", r->build, set->name);
}

bool weigh(sn_context *context, const bench_set *set, double seconds, runner *runners,
           int runner_count) {
    const int32_t count = sn_get_pack_info(set->pack).joint_count;
    const gauge g = {count, SN_NEW(context, int32_t, count), SN_NEW(context, sn_transform, count),
                     SN_NEW(context, sn_dmatrix, count), SN_NEW(context, sn_dmatrix, count)};
    if (!g.parents || !g.local || !g.exact || !g.found) return false;
    for (int32_t i = 0; i < count; i++) g.parents[i] = sn_get_joint(set->pack, i).parent;
    for (runner *r = runners; r < runners + runner_count; r++) {
        // Our runners differ only in how they sample.
        r->ran = r->peer->compress && (r == runners || r->peer != runners->peer);
        r->weight = (weight){0};
    }

    int rounds = 0;
    for (double end = bench_now() + seconds * 1e9;
         rounds == 0 || (rounds < MAX_ROUNDS && bench_now() < end); rounds++) {
        for (runner *r = runners; r < runners + runner_count; r++) {
            if (r->ran && !time_round(context, set, r, rounds)) return false;
        }
    }
    for (runner *r = runners; r < runners + runner_count; r++) {
        if (!r->ran) continue;
        bench_sum_up(r, rounds);
        measure_error(&g, set, r);
    }
    return true;
}
