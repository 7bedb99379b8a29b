// One step of an actor's logic, from taking its inputs to the end of its time.
#ifndef SN_LOGIC_STEP_H
#define SN_LOGIC_STEP_H

#include "logic/state.h"

// On a block of zeros.
void sn_start_logic(const sn_logic *logic, uint64_t seed);

// After the block has been replaced by a copy.
void sn_resume_logic(const sn_logic *logic);

// `dt` is within the limits, and `events` is NULL or has a capacity.
sn_step sn_step_logic(const sn_logic *logic, sn_time dt, sn_events *events);

// The first `span` of it, with no events. The logic is then fit only for posing.
void sn_run_part_of_step(const sn_logic *logic, sn_time dt, sn_time span);

// Or else it goes on with one that a full buffer cut short.
static inline bool sn_is_new_step(const sn_logic_state *state, sn_time dt) {
    return state->stage == SN_STAGE_BETWEEN_STEPS || dt != state->time_left;
}

// Between steps, and outside a freeze: whether the last one stopped this layer on a cycle.
static inline bool sn_gave_up(const sn_logic *logic, int32_t layer) {
    return logic->layers[layer].pending & SN_TO_SETTLE && logic->state->frozen == 0;
}

#endif
