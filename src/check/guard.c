#include "check/guard.h"

#include "base/scalar.h"

enum { MAX_RANGES = 8, MAX_SIZE = 256 };

typedef struct ranges {
    int32_t count;
    sn_guard items[MAX_RANGES];
} ranges;

static sn_guard whole_range(int32_t variable) {
    return (sn_guard){variable, -INFINITY, INFINITY};
}

// From the tests that the formula joins by `and`.
static void gather(sn_formulas *formulas, sn_formula formula, ranges *found) {
    const sn_formula_node *node = sn_node_of(formulas, formula);
    const bool is_negated = formula & 1;
    formulas->effort++;
    if (node->kind == SN_FORMULA_AND && !is_negated) {
        gather(formulas, node->a, found);
        gather(formulas, node->b, found);
    }
    if (node->kind != SN_FORMULA_AT_MOST || (node->reads & (SN_READS_TRIGGER | SN_READS_STATE)))
        return;
    int32_t at = 0;
    while (at < found->count && found->items[at].variable != node->a) at++;
    if (at == MAX_RANGES) return;
    if (at == found->count) found->items[found->count++] = whole_range(node->a);
    sn_guard *range = &found->items[at];
    if (is_negated && node->value > range->above) range->above = node->value;
    if (!is_negated && node->value < range->at_most) range->at_most = node->value;
}

// The narrowest is the likeliest to tell transitions apart.
sn_guard sn_guard_of(sn_formulas *formulas, sn_formula condition) {
    ranges found = {0};
    if (sn_node_of(formulas, condition)->size <= MAX_SIZE) gather(formulas, condition, &found);
    sn_guard best = found.count ? found.items[0] : whole_range(SN_NONE);
    for (const sn_guard *g = found.items; g < found.items + found.count; g++) {
        if (g->at_most - g->above < best.at_most - best.above) best = *g;
    }
    return best;
}
