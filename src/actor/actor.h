// The actor behind the public handle.
#ifndef SN_ACTOR_ACTOR_H
#define SN_ACTOR_ACTOR_H

#include "actor/rehearsal.h"
#include "sinew/snapshot.h"

// One allocation: the logic's spare room, the state block (the inertia's part if the graph has any,
// then the logic's), this, the logic's watches and mixes, and the last step's copy. What every step
// touches lies together.
struct sn_actor {
    sn_logic logic;
    sn_logic_memo memo;
    sn_last_step last_step;
    bool owns_memory;
};

// Of the inertia's part, which may be 0, and of the whole block.
size_t sn_pose_memory_size(const sn_pack *pack);
size_t sn_state_size(const sn_pack *pack);

// The block ends where the actor begins.
static inline void *sn_state_block(const sn_actor *actor) {
    return (char *)actor - sn_state_size(actor->logic.pack);
}

// `sn_advance_crowd`, on this thread.
bool sn_advance_actors(sn_actor *const *actors, int32_t count, sn_time dt, sn_events *events,
                       sn_step *steps);

// Of the whole state block.
uint64_t sn_state_hash(const sn_actor *actor);

#endif
