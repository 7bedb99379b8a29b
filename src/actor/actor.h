// The actor behind the public handle.
#ifndef SN_ACTOR_ACTOR_H
#define SN_ACTOR_ACTOR_H

#include "logic/state.h"
#include "pose/plan.h"

struct sn_actor {
    const sn_pack *pack;
    bool owns_memory;
    sn_logic_state state; // last: the rest of the block follows it
};

// Those who hold a const actor only read through the result.
static inline sn_logic sn_actor_logic(const sn_actor *actor) {
    return sn_logic_of(actor->pack, (void *)((char *)actor + offsetof(sn_actor, state)));
}

// Replaces `plan` with the pose that the logic asks for. The caller has set the float mode.
void sn_actor_plan(const sn_actor *actor, sn_plan *plan);

// Of the whole state block.
uint64_t sn_state_hash(const sn_actor *actor);

#endif
