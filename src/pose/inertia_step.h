// Between an actor's inertia, which keeps time, and the kernel, which does the arithmetic.
#ifndef SN_POSE_INERTIA_STEP_H
#define SN_POSE_INERTIA_STEP_H

#include "pack/rig/rig.h"

// The memory is rows of floats, with one float for each joint, or for each four morphs. A part of
// the pose has rows for the pose last shown, then as many for each of its velocity, the offset and
// the offset's rate; but a rotation is shown in four numbers and moves in three.
enum { SN_INERTIA_ROTATION_ROWS = 4 + 3 * 3, SN_INERTIA_VECTOR_ROWS = 4 * 3 };

static inline int32_t sn_morph_lane_count(const sn_rig *rig) {
    return (rig->morph_count + SN_ROWS - 1) / SN_ROWS;
}

static inline size_t sn_inertia_row_floats(const sn_rig *rig) {
    return (size_t)rig->joint_count * (SN_INERTIA_ROTATION_ROWS + 2 * SN_INERTIA_VECTOR_ROWS) +
           (size_t)sn_morph_lane_count(rig) * 4 * SN_ROWS;
}

// After the rows, each tile of translations and then of scales has a count of its steps at rest.
// Zeros make those up to sixteen numbers at least, so that a vector may begin at the rows' last.
static inline size_t sn_inertia_float_count(const sn_rig *rig) {
    const size_t counts = 2 * (size_t)sn_group_count(rig->joint_count);
    return sn_inertia_row_floats(rig) + (counts > SN_LANES ? counts : SN_LANES);
}

// No number of a pose that is restored may be beyond this. It is the baker's limit too, under which
// a float's square does not overflow.
#define SN_MAX_RESTORED 1e18f

// A point of the decay is the first offset times one of these, plus its first rate times the other.
typedef struct sn_decay {
    float of_offset, of_rate;
} sn_decay;

typedef struct sn_inertia_step {
    bool cuts;     // takes a new offset
    bool doubts;   // when it cuts, it checks the velocity against the one before
    bool refits;   // starts the decay again at the last pose, allowing for the new motion's speed
    bool is_live;  // applies the offset
    bool measures; // time has passed, so there is a new velocity
    float seconds; // since the last pose
    float jitter;  // a velocity may grow by this much in a step, and be no hard cut
    sn_decay last, last_slope, now;
} sn_inertia_step;

#endif
