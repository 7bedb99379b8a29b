/// Feet on the ground, and steps of another length, as plain functions. In a graph both are the
/// modifier `feet`. Each takes its legs and limits from `modifier`, a `feet` of the pose's pack,
/// and reads none of its inputs. They return false, and change nothing, for any other modifier or
/// for a number out of range.
#ifndef SINEW_FEET_H
#define SINEW_FEET_H

#include "sinew/local_pose.h"
#include "sinew/world.h"

/// One character's. It starts zeroed, and is flat, so a copy is a snapshot.
typedef struct sn_feet_state {
    sn_root root; ///< as of the last call
    float numbers[1538];
} sn_feet_state;

/// A clip that the pose was made from, which tells when its feet are down.
typedef struct sn_feet_clip {
    sn_time time;
    int32_t clip;
    float weight; ///< its share of the pose, from 0 to 1
    bool mirrored;
    uint32_t reserved[3];
} sn_feet_clip;

/// In one call.
#define SN_MAX_FEET_CLIPS 32

/// One frame's input to `sn_place_feet`.
typedef struct sn_feet_desc {
    sn_time dt;            ///< since the last call; at most 2 s
    sn_root root;          ///< where the pose stands
    const sn_world *world; ///< NULL is a floor at the height of the root
    /// With none, a foot is taken to be down while it is low and slow.
    const sn_feet_clip *clips;
    int32_t clip_count;
    float stride;       ///< as the `scale` of `sn_scale_steps`; 0 means 1
    bool is_unlocked;   ///< planted feet slide as the clip has them
    bool is_airborne;   ///< whatever lies under it
    bool is_teleported; ///< the feet are then planted afresh
    uint64_t reserved[4];
} sn_feet_desc;

/// Moves `state` on, puts the pose's feet on the ground, and holds those that are planted.
/// `weight` runs from 0, which leaves the pose as it is, to 1.
SN_API bool sn_place_feet(sn_local_pose *pose, int32_t modifier, sn_feet_state *state,
                          const sn_feet_desc *desc, float weight);

/// Makes the steps of a pose `scale` times as long along `way`, a direction of model space, and
/// lowers the body as far as the legs need. `scale` runs from 0.25 to 2. Its planted feet then keep
/// their place if the character moves `scale` times as fast as the clip.
SN_API bool sn_scale_steps(sn_local_pose *pose, int32_t modifier, sn_vec3 way, float scale);

#endif
