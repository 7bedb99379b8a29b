/// Inverse kinematics on a local pose: the solvers of `reach`, `look_at`, `grip` and `full_body`.
/// Points and rotations are in model space. Each returns false, leaving the pose alone, for a joint
/// that is not there or out of order, or a number out of range; none may be beyond 1e9. A target
/// that cannot be met is no failure. `weight` is from 0, which changes no bit, to 1.
#ifndef SINEW_IK_H
#define SINEW_IK_H

#include "sinew/local_pose.h"

#define SN_MAX_IK_JOINTS 128  ///< that one solve turns; any number may lie between them
#define SN_MAX_EFFECTORS 16   ///< with pinned feet
#define SN_MAX_LOOK_JOINTS 16 ///< in one look, with the head
#define SN_MAX_EYES 8         ///< likewise

/// A place, and perhaps a rotation.
typedef struct sn_ik_target {
    sn_vec3 position;
    sn_quat rotation; ///< all zeros for none
} sn_ik_target;

/// An arm or a leg.
typedef struct sn_ik_limb {
    int32_t joints[3]; ///< each hangs from the one before, perhaps through others
    /// What the middle joint turns about as it folds, in its own axes at rest. It settles the side
    /// when the limb is nearly straight. By default the rest pose and the roles tell.
    sn_vec3 hinge;
    sn_vec3 pole; ///< the direction for the middle joint; by default it keeps its side
} sn_ik_limb;

/// For `sn_reach`.
typedef struct sn_reach_desc {
    sn_ik_limb limb;
    sn_ik_target target;
    float soft;  ///< the share of its length over which it eases into being straight
    float twist; ///< about the line to the target
    uint64_t reserved[2];
} sn_reach_desc;

/// Bends a limb of two bones so that its last joint comes to the target.
SN_API bool sn_reach(sn_local_pose *pose, const sn_reach_desc *desc, float weight);

/// The `kind` of an `sn_ik_joint`.
typedef enum sn_ik_limit_kind { SN_IK_FREE, SN_IK_BALL, SN_IK_HINGE } sn_ik_limit_kind;

/// How one joint may turn. Angles count from its rest pose, and lie within half a turn.
typedef struct sn_ik_joint {
    int32_t joint;
    sn_ik_limit_kind kind;
    sn_vec3 hinge;   ///< in its own axes at rest
    float cone;      ///< of a ball: how far its bone may swing
    float min, max;  ///< a hinge's angle, or a ball's twist about its bone
    float stiffness; ///< from 0 to 1, where it never turns
    bool is_loose;   ///< the limits widen to take in the pose that it is given
    uint8_t reserved[11];
} sn_ik_joint;

/// For `sn_reach_chain`.
typedef struct sn_chain_desc {
    const sn_ik_joint *joints; ///< from the body outward; the last is the one to place
    int32_t joint_count;       ///< from 2
    sn_ik_target target;
    sn_vec3 pole; ///< the direction for it to bulge in; this and `twist` need a free first joint
    float soft, twist;
    int32_t tries; ///< from other starts, if the pose leads to no solution; 16 in all, up to 256
    /// NULL, or one for each joint, which start as zeros. It then goes on from its last answer, and
    /// does not jump to another.
    sn_vec3 *memory;
    sn_time dt; ///< since the last call with that memory
    uint64_t reserved[2];
} sn_chain_desc;

/// Bends a chain of any length, within its limits. This and `sn_full_body` use 48 KB of stack.
SN_API bool sn_reach_chain(sn_local_pose *pose, const sn_chain_desc *desc, float weight);

/// Where a character is looking. Start it as zeros.
typedef struct sn_gaze {
    sn_vec3 direction;
    float speed;
} sn_gaze;

/// A joint that turns the rest of the way, after the head.
typedef struct sn_eye {
    int32_t joint; ///< below the head
    sn_vec3 forward;
} sn_eye;

/// For `sn_look_at`.
typedef struct sn_look_desc {
    const int32_t *joints; ///< from the body outward, ending in the head
    const float *shares;   ///< of the turn, for each; by default as 1, 2, 3 and so on
    int32_t joint_count;
    const sn_eye *eyes;
    int32_t eye_count;
    sn_vec3 target;
    /// In the head's space, and in that of the first joint's parent. These and an eye's default to
    /// +Z, +Z and +Y of model space at rest, which `sn_rest_axis` gives once and for all.
    sn_vec3 forward, ahead, up;
    float limit;     ///< from `ahead`; a right angle by default, and at most 170 degrees
    float eye_limit; ///< from the head's `forward`; 30 degrees by default
    sn_gaze *gaze;   ///< NULL for no smoothing
    sn_time dt;      ///< since the last call with that gaze
    float smooth;    ///< the seconds that a right angle takes; 0.3 by default
    uint64_t reserved[2];
} sn_look_desc;

/// Turns a row of joints, and then the eyes, toward a point.
SN_API bool sn_look_at(sn_local_pose *pose, const sn_look_desc *desc, float weight);

/// A direction of model space, as a unit vector in a joint's own space at rest; zeros if there is
/// none.
SN_API sn_vec3 sn_rest_axis(const sn_pack *pack, int32_t joint, sn_vec3 direction);

/// For `sn_grip`.
typedef struct sn_grip_desc {
    sn_ik_limb arm, other_arm;
    /// Where the weapon lies in the first hand, and where the other hand holds things, each in that
    /// hand's space.
    sn_ik_target grip, palm;
    const sn_ik_target *target; ///< for the grip; NULL leaves it to the pose
    const sn_ik_target *second; ///< for the palm, in the grip's space; NULL keeps it as it is there
    float release;              ///< at 1 the other hand has let go
    bool no_pull;               ///< the weapon is not drawn in to where both hands reach it
    uint64_t reserved[2];
} sn_grip_desc;

/// Puts both hands on one weapon.
SN_API bool sn_grip(sn_local_pose *pose, const sn_grip_desc *desc, float weight);

/// A joint that the whole body brings to a target.
typedef struct sn_effector {
    int32_t joint; ///< the hips, one below them, or a foot
    sn_ik_target target;
    float release; ///< at 1 it has no say
    uint32_t reserved[3];
} sn_effector;

/// For `sn_full_body`.
typedef struct sn_full_body_desc {
    const sn_effector *effectors;
    int32_t effector_count;
    const sn_ik_joint *limits; ///< in place of those that the roles give
    int32_t limit_count;
    float travel; ///< how far the hips may move; half the height by default, and negative for 0
    bool free_feet;
    uint64_t reserved[2];
} sn_full_body_desc;

/// Brings the effectors to their targets with the whole body. Also false for a rig without hips, or
/// if it would take too many joints or effectors.
SN_API bool sn_full_body(sn_local_pose *pose, const sn_full_body_desc *desc, float weight);

#endif
