#include "logic/machine/condition.h"

#include "base/scalar.h"
#include "logic/creature/looks.h"
#include "logic/inputs.h"

#include <float.h>

// Results stop at the largest float. With no infinity on the stack, nothing can make a NaN.
static float quotient(double a, double b) {
    if (b == 0) return a > 0 ? FLT_MAX : a < 0 ? -FLT_MAX : 0;
    return sn_to_float(a / b);
}

static float truth(bool value) {
    return value ? 1.0f : 0.0f;
}

static float combine(uint32_t op, double a, double b) {
    switch (op) {
    case SN_OP_AND: return truth(a != 0 && b != 0);
    case SN_OP_OR: return truth(a != 0 || b != 0);
    case SN_OP_LESS: return truth(a < b);
    case SN_OP_LESS_OR_EQUAL: return truth(a <= b);
    case SN_OP_GREATER: return truth(a > b);
    case SN_OP_GREATER_OR_EQUAL: return truth(a >= b);
    case SN_OP_EQUAL: return truth(a == b);
    case SN_OP_NOT_EQUAL: return truth(a != b);
    case SN_OP_ADD: return sn_to_float(a + b);
    case SN_OP_SUBTRACT: return sn_to_float(a - b);
    case SN_OP_MULTIPLY: return sn_to_float(a * b);
    default: return quotient(a, b);
    }
}

static bool is_in_set(const sn_logic *logic, const sn_op_record *op) {
    const sn_graph *graph = &logic->pack->graph;
    if (graph->layers[op->layer].state_count == 0) return sn_role_on(logic, op->layer) == op->index;
    int32_t state = sn_current_state(&logic->layers[op->layer]);
    if (state == SN_NONE) return false;
    int32_t bit = state - graph->layers[op->layer].first_state;
    return graph->set_words[op->index + bit / 32] >> bit % 32 & 1;
}

static float fetch(const sn_logic *logic, int32_t layer, const sn_op_record *op) {
    switch (op->op) {
    case SN_OP_CONSTANT: return op->constant;
    case SN_OP_INPUT: return logic->inputs[op->index];
    case SN_OP_TRIGGER: return truth(sn_is_live_for(logic->triggers[op->index], layer));
    default: return truth(is_in_set(logic, op));
    }
}

bool sn_condition_holds(const sn_logic *logic, int32_t layer,
                        const sn_transition_record *transition) {
    const sn_op_record *ops = logic->pack->graph.ops + transition->first_op;
    // Most are an input alone or against a constant, and a state may have hundreds to try.
    if (transition->op_count == 1) return fetch(logic, layer, ops) != 0;
    if (transition->op_count == 3 && ops[0].op == SN_OP_INPUT && ops[1].op == SN_OP_CONSTANT)
        return combine(ops[2].op, logic->inputs[ops[0].index], ops[1].constant) != 0;
    float below[SN_MAX_CONDITION_DEPTH], top = 1;
    int depth = 0;
    for (int32_t i = 0; i < transition->op_count; i++) {
        uint32_t op = ops[i].op;
        if (sn_operand_count(op) == 0) {
            below[depth++] = top;
            top = fetch(logic, layer, &ops[i]);
        } else if (sn_operand_count(op) == 1) {
            top = op == SN_OP_NOT ? truth(top == 0) : -top;
        } else {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the loader checked the depth
            top = combine(op, below[--depth], top);
        }
    }
    return top != 0;
}

bool sn_names_lapsing_trigger(const sn_logic *logic, int32_t layer,
                              const sn_transition_record *transition, sn_time span) {
    const sn_op_record *ops = logic->pack->graph.ops + transition->first_op;
    for (int32_t i = 0; i < transition->op_count; i++) {
        if (ops[i].op != SN_OP_TRIGGER) continue;
        sn_trigger trigger = logic->triggers[ops[i].index];
        if (sn_is_live_for(trigger, layer) && sn_life_of(trigger) <= span) return true;
    }
    return false;
}

void sn_use_triggers(const sn_logic *logic, int32_t layer, const sn_transition_record *transition) {
    const sn_op_record *ops = logic->pack->graph.ops + transition->first_op;
    for (int32_t i = 0; i < transition->op_count; i++) {
        if (ops[i].op == SN_OP_TRIGGER) sn_use_up(&logic->triggers[ops[i].index], layer);
    }
}
