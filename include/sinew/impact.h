/// A hit sways the body, which recovers: for an actor with an `impact` modifier, and as plain
/// functions. docs/impact.md explains the numbers.
#ifndef SINEW_IMPACT_H
#define SINEW_IMPACT_H

#include "sinew/actor.h"
#include "sinew/local_pose.h"

/// In one impact.
#define SN_MAX_IMPACT_JOINTS 48
#define SN_MAX_IMPACT_LEGS 16

/// Hits each `impact` of the actor now. Both vectors are in the space of `sn_get_root`, and a
/// `push` of length 1 is a hit of the modifier's `strength`. Returns false, and changes nothing, if
/// the pack has no `impact` or a number is not finite.
SN_API bool sn_hit(sn_actor *actor, sn_vec3 point, sn_vec3 push);

/// A leg that bends as the hips are shoved.
typedef struct sn_impact_leg {
    int32_t hip, knee, foot; ///< each hangs from the one before, perhaps through others
} sn_impact_leg;

/// What sways, and how. Give the same one to both calls below.
typedef struct sn_impact_desc {
    const int32_t *joints; ///< that sway; by default the trunk, head, arms and tail, by their roles
    int32_t joint_count;
    const sn_impact_leg *legs; ///< whose feet stay put; by default those that the roles show
    int32_t leg_count;         ///< below 0 for none
    float strength;            ///< the speed that a push of 1 gives, in m/s; by default 2 heights
    float frequency;           ///< in hertz, from 0.1 to 30; the default is 2
    float damping;             ///< from 0.05 to 1 of the critical; the default is 0.5
    float limit;               ///< of one joint's turn; the default is 30 degrees
    float shove; ///< the share that moves the hips, up to 1; the default is 0.3; below 0 for none
    uint64_t reserved[4];
} sn_impact_desc;

/// One character's sway. It starts as zeros, and a copy is a snapshot.
typedef struct sn_impact_state {
    sn_vec3 swings[2 * (1 + SN_MAX_IMPACT_JOINTS)];
} sn_impact_state;

/// Adds a hit on `pose`, in its model space. Returns false, and changes nothing, for a joint or a
/// number out of range, or if nothing would sway. `desc` may be NULL.
SN_API bool sn_impact_hit(sn_local_pose *pose, sn_impact_state *state, const sn_impact_desc *desc,
                          sn_vec3 point, sn_vec3 push);

/// Moves `state` on by `dt`, and sways `pose` by `weight`, from 0 to 1. It fails likewise.
SN_API bool sn_impact_sway(sn_local_pose *pose, sn_impact_state *state, const sn_impact_desc *desc,
                           sn_time dt, float weight);

#endif
