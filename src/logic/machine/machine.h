// The state machine that drives a layer.
#ifndef SN_LOGIC_MACHINE_MACHINE_H
#define SN_LOGIC_MACHINE_MACHINE_H

#include "logic/events.h"
#include "logic/machine/timing.h"

// Goes to the entry state, which begins with the next step; to the rest pose if there is none.
void sn_return_to_entry(const sn_logic *logic, int32_t layer, sn_time fade);

// Takes transitions at this instant until none holds.
void sn_settle(const sn_logic *logic, int32_t layer, sn_arrival arrival, sn_event_sink *sink);

// How far the current playhead can run before a transition may be due; SN_NEVER if none is within
// `reach`. One whose condition is false is passed over, since no input changes within a step.
sn_distance sn_distance_to_transition(const sn_logic *logic, int32_t layer, sn_distance reach);

#endif
