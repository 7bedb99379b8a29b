// One step of the logic: inputs, then transitions, then time.
#ifndef SN_LOGIC_STEP_H
#define SN_LOGIC_STEP_H

#include "logic/state.h"

// Fills a zeroed block: the inputs at their defaults, and each layer in its entry state.
void sn_start_logic(const sn_logic *logic, uint64_t seed);

// `dt` is from 0 to SN_MAX_STEP. `events` is NULL, or has a capacity of at least 1.
sn_step sn_step_logic(const sn_logic *logic, sn_time dt, sn_events *events);

#endif
