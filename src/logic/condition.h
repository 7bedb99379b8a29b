// Runs a transition's condition.
#ifndef SN_LOGIC_CONDITION_H
#define SN_LOGIC_CONDITION_H

#include "logic/state.h"

// `used_triggers` has a bit for each trigger that this layer has used up, or is NULL.
bool sn_condition_holds(const sn_logic *logic, const sn_transition_record *transition,
                        const uint64_t *used_triggers);

// Sets the bit of every trigger that the condition names.
void sn_use_triggers(const sn_graph *graph, const sn_transition_record *transition,
                     uint64_t *used_triggers);

#endif
