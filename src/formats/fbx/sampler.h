// From any function of a take's curves to keys that straight lines join.
#ifndef SN_FORMATS_FBX_SAMPLER_H
#define SN_FORMATS_FBX_SAMPLER_H

#include "formats/fbx/reading.h"

#define SN_FBX_MAX_FRAMES (1 << 20) // between two keys
#define SN_FBX_LEAST_COST 16        // of a value, in bytes of the budget

// Any track's value rides in a quaternion, with its unused components at 0.
typedef struct sn_fbx_signal {
    sn_track_kind kind;
    sn_dquat (*value_at)(const void *subject, sn_time time);
    const void *subject;
    bool is_linear; // in the dials that it reads
} sn_fbx_signal;

typedef struct sn_fbx_sample {
    sn_time time; // from the take's start
    sn_dquat value;
} sn_fbx_sample;

// Starts with `fbx` set, and `take`, which is playing.
typedef struct sn_fbx_sampler {
    sn_fbx *fbx;
    const sn_fbx_take *take;
    bool is_animated, is_layered; // of the dials watched
    size_t cost;                  // of one value
    size_t curve_count, curve_room, count, room;
    sn_fbx_curve **curves; // those that vary
    sn_fbx_sample *samples;

    // For looking ahead.
    double bound, most_samples; // the second in any one signal
    sn_time next_probe;
    uint64_t probe_weight, chance;
} sn_fbx_sampler;

// Says that the next signal reads this dial.
void sn_fbx_watch(sn_fbx_sampler *sampler, const sn_fbx_dial *dial);

// Fills `samples`, with none if the take turns no dial that is watched; then forgets the dials.
bool sn_fbx_sample_signal(sn_fbx_sampler *sampler, sn_fbx_signal signal);

// These take its place, to look ahead. The first adds to `bound` the most that it could cost, and
// returns whether the budget still holds that. The second spends about what it would.
bool sn_fbx_bound_signal(sn_fbx_sampler *sampler, sn_fbx_signal signal);
bool sn_fbx_foresee_signal(sn_fbx_sampler *sampler, sn_fbx_signal signal);

static inline sn_dquat sn_fbx_as_value(sn_dvec3 v) {
    return (sn_dquat){v.x, v.y, v.z, 0};
}

#endif
