// The actor behind the public handle.
#ifndef SN_ACTOR_ACTOR_H
#define SN_ACTOR_ACTOR_H

#include "logic/state.h"
#include "pose/plan.h"

// One allocation: the logic's spare room, the state block (the inertia's part if the graph has any,
// then the logic's), this, and the logic's watches and mixes. What every step touches lies
// together.
struct sn_actor {
    sn_logic logic;
    sn_logic_memo memo;
    bool owns_memory;
};

size_t sn_state_size(const sn_pack *pack);

// The block ends where the actor begins.
static inline void *sn_state_block(const sn_actor *actor) {
    return (char *)actor - sn_state_size(actor->logic.pack);
}

// Writes the pose that the logic asks for into an empty plan. The caller has set the float mode.
void sn_actor_plan(sn_actor *actor, sn_plan *plan);

// Of the whole state block.
uint64_t sn_state_hash(const sn_actor *actor);

#endif
