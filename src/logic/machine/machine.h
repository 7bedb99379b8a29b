// The state machine: which transition a layer takes, and when.
#ifndef SN_LOGIC_MACHINE_MACHINE_H
#define SN_LOGIC_MACHINE_MACHINE_H

#include "logic/events.h"
#include "logic/machine/timing.h"

// The first transition that holds now, or NULL.
const sn_transition_record *sn_first_that_holds(const sn_logic *logic, int32_t layer,
                                                sn_arrival arrival);

// Takes transitions until none holds, and returns whether it took any. `entered` has a bit for each
// state that has been entered at this instant.
bool sn_settle(const sn_logic *logic, int32_t layer, sn_arrival *arrival, uint64_t *entered,
               sn_event_sink *sink);

// The first tick within `span` at which an `at` or `after` may let a transition hold, or SN_NEVER.
sn_time sn_span_to_transition(const sn_logic *logic, int32_t layer, sn_time span);

#endif
