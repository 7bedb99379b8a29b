// How inputs take the values that the game has set, and how long triggers live.
#ifndef SN_LOGIC_INPUTS_H
#define SN_LOGIC_INPUTS_H

#include "logic/state.h"

static inline sn_time sn_life_of(sn_trigger trigger) {
    return (sn_time)(trigger >> SN_MAX_LAYERS);
}

static inline bool sn_is_live_for(sn_trigger trigger, int32_t layer) {
    return trigger != 0 && !(trigger >> layer & 1);
}

static inline void sn_use_up(sn_trigger *trigger, int32_t layer) {
    if (*trigger != 0) *trigger |= (sn_trigger)1 << layer;
}

// Whoever writes an input's next value says so.
static inline void sn_disturb_input(const sn_logic *logic, sn_input input) {
    logic->memo->restless |= (uint64_t)1 << (input & 63);
}

// At the start of a step of `dt`. Returns the bits (see `sn_slot_bit`) of the slots that changed.
uint64_t sn_take_inputs(const sn_logic *logic, sn_time dt);

void sn_age_triggers(const sn_logic *logic, sn_time span);

#endif
