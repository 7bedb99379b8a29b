#include "race.h"

#include "base/geometry.h"
#include "base/hash.h"

#include <stdlib.h>
#include <time.h>

enum { MIN_ROUNDS = 5, WARM_FRAMES = 3, TIMED_FRAMES = 8, FRAMES = WARM_FRAMES + TIMED_FRAMES };

typedef struct crowd {
    const bench_set *set;
    bench_workload workload;
    int32_t count;
    size_t sample_count;
    sn_clip_sample *samples; // FRAMES frames of them
    uint64_t seed;
} crowd;

double bench_now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return (double)t.tv_sec * 1e9 + (double)t.tv_nsec;
}

static sn_time random_time(crowd *c, int32_t clip) {
    return (sn_time)(sn_random(&c->seed) % (uint64_t)c->set->clips[clip].duration);
}

static sn_clip_sample *frame_of(const crowd *c, int frame) {
    return c->samples + (size_t)frame * c->sample_count;
}

static void deal_clips(crowd *c) {
    uint64_t clip_count = (uint64_t)sn_get_pack_info(c->set->pack).clip_count;
    int32_t each = bench_clips_each(c->workload);
    for (int32_t i = 0; i < c->count; i++) {
        sn_clip_sample *samples = frame_of(c, FRAMES - 1) + i * each;
        float total = 0;
        for (int32_t k = 0; k < each; k++) {
            samples[k].clip = (int32_t)(sn_random(&c->seed) % clip_count);
            samples[k].time = random_time(c, samples[k].clip);
            samples[k].weight = (float)(0.01 + sn_random_unit(&c->seed));
            total += samples[k].weight;
        }
        for (int32_t k = 0; k < each; k++) samples[k].weight /= total;
    }
}

static void plan_round(crowd *c) {
    for (int frame = 0; frame < FRAMES; frame++) {
        const sn_clip_sample *before = frame_of(c, (frame + FRAMES - 1) % FRAMES);
        for (size_t i = 0; i < c->sample_count; i++) {
            sn_clip_sample sample = before[i];
            sample.time = c->workload == BENCH_SEEK ? random_time(c, sample.clip)
                                                    : (sample.time + SN_SECOND / 60) %
                                                          c->set->clips[sample.clip].duration;
            frame_of(c, frame)[i] = sample;
        }
    }
}

// What a workload puts somewhere: joints of characters, or vertices of meshes.
static int32_t owner_count(const crowd *c) {
    return c->workload == BENCH_SKIN ? sn_get_pack_info(c->set->pack).mesh_count : c->count;
}

static int32_t point_count(const crowd *c, int32_t owner) {
    return c->workload == BENCH_SKIN ? sn_get_mesh(c->set->pack, owner).vertex_count
                                     : sn_get_pack_info(c->set->pack).joint_count;
}

static double time_round(const crowd *c, const runner *r) {
    double units = c->workload == BENCH_SKIN ? 0 : c->count;
    for (int32_t i = 0; c->workload == BENCH_SKIN && i < owner_count(c); i++)
        units += point_count(c, i);
    for (int frame = 0; frame < WARM_FRAMES; frame++)
        r->peer->frame(r->library, frame_of(c, frame));
    double start = bench_now();
    for (int frame = WARM_FRAMES; frame < FRAMES; frame++)
        r->peer->frame(r->library, frame_of(c, frame));
    return (bench_now() - start) / TIMED_FRAMES / units;
}

// Shows that the two did the same work.
static double distance_between(const crowd *c, const runner *a, const runner *b) {
    double furthest = 0;
    for (int32_t owner = 0; c->workload != BENCH_DECODE && owner < owner_count(c); owner++) {
        for (int32_t i = 0, count = point_count(c, owner); i < count; i++) {
            sn_dvec3 p = sn_dvec3_of(a->peer->position(a->library, owner, i));
            sn_dvec3 q = sn_dvec3_of(b->peer->position(b->library, owner, i));
            furthest = sn_max(furthest, sn_length(sn_subtract(p, q)));
        }
    }
    return furthest;
}

static int compare_times(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

bool bench_wants_round(int rounds_done, double end) {
    return rounds_done < MIN_ROUNDS || (rounds_done < MAX_ROUNDS && bench_now() < end);
}

void bench_sum_up(runner *r, int rounds) {
    qsort(r->rounds, (size_t)rounds, sizeof *r->rounds, compare_times);
    r->least = r->rounds[0];
    r->median = r->rounds[rounds / 2];
}

bool race(sn_context *context, const bench_set *set, bench_workload workload, int32_t count,
          double seconds, runner *runners, int runner_count) {
    crowd c = {set, workload, count, (size_t)count * (size_t)bench_clips_each(workload), .seed = 1};
    c.samples = SN_NEW(context, sn_clip_sample, FRAMES * c.sample_count);
    if (!c.samples) return false;
    deal_clips(&c);
    for (runner *r = runners; r < runners + runner_count; r++) {
        r->ran = r->peer->begin(r->library, workload, count, frame_of(&c, FRAMES - 1));
    }
    if (!runners->ran) return SN_FAIL(context, (sn_place){0}, "out of memory for the crowd");

    int rounds = 0;
    for (double end = bench_now() + seconds * 1e9; bench_wants_round(rounds, end); rounds++) {
        plan_round(&c);
        for (runner *r = runners; r < runners + runner_count; r++) {
            if (r->ran) r->rounds[rounds] = time_round(&c, r);
        }
    }
    for (runner *r = runners; r < runners + runner_count; r++) {
        if (!r->ran) continue;
        bench_sum_up(r, rounds);
        r->distance = r->peer->position ? distance_between(&c, runners, r) : 0;
    }
    return true;
}
