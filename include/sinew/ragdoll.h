/// Ragdolls. `modifier` is the number of one of type `ragdoll`: see `sn_find_modifier`.
#ifndef SINEW_RAGDOLL_H
#define SINEW_RAGDOLL_H

#include "sinew/local_pose.h"
#include "sinew/world.h"

/// In one ragdoll.
#define SN_MAX_RAGDOLL_BODIES 40

/// Entering one is an event of type SN_EVENT_ENTER, named as in `ragdoll.blending_in`.
typedef enum sn_ragdoll_state {
    SN_RAGDOLL_ANIMATED,
    SN_RAGDOLL_BLENDING_IN,
    SN_RAGDOLL_LIMP,
    SN_RAGDOLL_BLENDING_OUT,
    SN_RAGDOLL_STATE_COUNT
} sn_ragdoll_state;

/// It is part of the logic, and needs no pose. Any other modifier counts as animated.
SN_API sn_ragdoll_state sn_get_ragdoll_state(const sn_actor *actor, int32_t modifier);

/// Such as `blending_in`; "" for an unknown one.
SN_API const char *sn_ragdoll_state_name(sn_ragdoll_state state);

/// How a ragdoll lies: what its logic needs to get up.
typedef struct sn_ragdoll_report {
    sn_root root; ///< on the ground, where the clip that gets it up begins as it lies
    bool is_face_up, is_at_rest;
    uint64_t reserved[2];
} sn_ragdoll_report;

/// How it lay in the actor's last pose. False, leaving `report` alone, unless it is blending in or
/// limp and has been posed so since any teleport.
SN_API bool sn_get_ragdoll_report(const sn_actor *actor, int32_t modifier,
                                  sn_ragdoll_report *report);

/// Tells the logic, which never looks at a pose. Like an input this is recorded, and must reach
/// every peer and server before the same step. Without any report a ragdoll blends out where its
/// root is. False unless it is blending in or limp, and for a root that `sn_set_root` refuses.
SN_API bool sn_report_ragdoll(sn_actor *actor, int32_t modifier, const sn_ragdoll_report *report);

/// A body's own space has its origin at its joint. Its axes are those of model space while the rig
/// stands in its rest pose, so all bodies are unturned there.
typedef struct sn_ragdoll_body {
    int32_t joint;   ///< SN_NONE if there is no such body
    int32_t parent;  ///< an earlier body, or SN_NONE for the first
    bool is_held;    ///< by the animation, outside a partial ragdoll
    sn_vec3 place;   ///< of its joint in that pose, in model space
    sn_quat frame;   ///< and the joint's rotation
    sn_vec3 ends[2]; ///< of its capsule's shaft, whose middle is its centre of mass
    float radius;
    float mass, inertia; ///< which is the same about every axis through that centre
    /// Its turn from its parent is a twist about `axis`, then a swing of that axis, then `middle`.
    /// Each goes so many radians either way. A hinge has no swing.
    sn_quat middle;
    sn_vec3 axis;
    float swing, twist;
    float friction;  ///< the torque that its joint holds
    uint64_t avoids; ///< a bit for each body that it collides with
    uint64_t reserved[4];
} sn_ragdoll_body;

/// The bodies that the baker fitted; none for any other modifier.
SN_API int32_t sn_ragdoll_body_count(const sn_pack *pack, int32_t modifier);
SN_API sn_ragdoll_body sn_get_ragdoll_body(const sn_pack *pack, int32_t modifier, int32_t body);

// For those who bring their own logic

/// One frame's input to `sn_ragdoll`.
typedef struct sn_ragdoll_desc {
    sn_time dt;            ///< since the last call, up to 2 s
    float power, pin;      ///< as in a graph
    sn_vec3 impulse, at;   ///< in model space; a hit in this call, unless the impulse is 0
    sn_root root;          ///< where the pose is in the world
    const sn_world *world; ///< NULL is a floor at the height of the root
    uint64_t reserved[4];
} sn_ragdoll_desc;

/// The bytes of one character's state; 0 if the modifier is no ragdoll. It is aligned to 8 bytes
/// and starts as zeros, and a copy is a snapshot.
SN_API size_t sn_ragdoll_state_size(const sn_pack *pack, int32_t modifier);

/// Call it on each newly animated pose. The bodies are those of `modifier`, in the pose's pack.
/// `weight` runs from 0, which leaves the pose alone and only notes how it moves, to 1; above 0 it
/// falls. `report` may be NULL. Returns false, changing nothing, for an argument out of range.
SN_API bool sn_ragdoll(sn_local_pose *pose, int32_t modifier, void *state,
                       const sn_ragdoll_desc *desc, float weight, sn_ragdoll_report *report);

#endif
