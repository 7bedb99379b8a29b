// A range of one input outside which a condition fails. A state's transitions often ask for
// different values of one input, and then none has to be solved against all the others.
#ifndef SN_CHECK_GUARD_H
#define SN_CHECK_GUARD_H

#include "check/formula.h"

typedef struct sn_guard {
    int32_t variable; // SN_NONE if the condition has no such range
    float above, at_most;
} sn_guard;

// It is never of a trigger or a state, so it still holds once those have been substituted.
sn_guard sn_guard_of(sn_formulas *formulas, sn_formula condition);

// If so, their conditions never hold together.
static inline bool sn_guards_are_apart(sn_guard a, sn_guard b) {
    return a.variable == b.variable && (a.at_most <= b.above || b.at_most <= a.above);
}

#endif
