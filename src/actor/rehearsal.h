// An actor's last step, run again in part on a copy, for a display that is faster than the logic.
#ifndef SN_ACTOR_REHEARSAL_H
#define SN_ACTOR_REHEARSAL_H

#include "logic/mix.h"

// No part of the state: it never shows in the logic, nor in a pose at a whole step.
typedef struct sn_last_step {
    sn_logic_state *start; // a copy of the logic
    sn_time dt;            // 0 if there is none
    bool is_wanted;
} sn_last_step;

// Room for the logic of any graph.
typedef struct sn_rehearsal {
    sn_logic logic;
    sn_logic_memo memo;
    sn_watch watches[SN_MAX_LAYERS];
    sn_mix mixes[SN_MAX_LAYERS];
    uint64_t block[SN_MAX_LOGIC_SIZE / 8];
} sn_rehearsal;

// Before a step of `dt`.
void sn_keep_last_step(sn_actor *actor, sn_time dt);

// The logic as it stood at a fraction of the last step: the actor's own, or one in `room`.
const sn_logic *sn_rehearse(sn_actor *actor, float fraction, sn_rehearsal *room);

#endif
