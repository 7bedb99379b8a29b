// Runs a transition's condition.
#ifndef SN_LOGIC_CONDITION_H
#define SN_LOGIC_CONDITION_H

#include "logic/state.h"

bool sn_condition_holds(const sn_logic *logic, int32_t layer,
                        const sn_transition_record *transition);

// Uses up, for this layer, every live trigger that the condition names.
void sn_use_triggers(const sn_logic *logic, int32_t layer, const sn_transition_record *transition);

#endif
