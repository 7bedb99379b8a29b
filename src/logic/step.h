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

#endif
