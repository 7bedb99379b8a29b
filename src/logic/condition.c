#include "logic/condition.h"

#include "base/scalar.h"
#include "logic/bits.h"

#include <float.h>

// Results stop at the largest float. With no infinity on the stack, nothing can make a NaN.
static float saturated(double value) {
    return (float)sn_clamp(value, -FLT_MAX, FLT_MAX);
}

static float quotient(double a, double b) {
    if (b == 0) return a > 0 ? FLT_MAX : a < 0 ? -FLT_MAX : 0;
    return saturated(a / b);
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
    case SN_OP_ADD: return saturated(a + b);
    case SN_OP_SUBTRACT: return saturated(a - b);
    case SN_OP_MULTIPLY: return saturated(a * b);
    default: return quotient(a, b);
    }
}

static float fetch(const sn_logic *logic, const sn_op_record *op, const uint64_t *used_triggers) {
    if (op->op == SN_OP_CONSTANT) return op->constant;
    if (op->op == SN_OP_IN_STATE) {
        return truth(sn_current_state(&logic->layers[op->layer]) == op->index);
    }
    if (op->op == SN_OP_TRIGGER && used_triggers && sn_has_bit(used_triggers, op->index)) return 0;
    return logic->inputs[op->index];
}

bool sn_condition_holds(const sn_logic *logic, const sn_transition_record *transition,
                        const uint64_t *used_triggers) {
    const sn_op_record *ops = logic->pack->graph.ops + transition->first_op;
    float below[SN_MAX_CONDITION_DEPTH], top = 1;
    int depth = 0;
    for (int32_t i = 0; i < transition->op_count; i++) {
        uint32_t op = ops[i].op;
        if (sn_operand_count(op) == 0) {
            below[depth++] = top;
            top = fetch(logic, &ops[i], used_triggers);
        } else if (sn_operand_count(op) == 1) {
            top = op == SN_OP_NOT ? truth(top == 0) : -top;
        } else {
            // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the loader checked the depth
            top = combine(op, below[--depth], top);
        }
    }
    return top != 0;
}

void sn_use_triggers(const sn_graph *graph, const sn_transition_record *transition,
                     uint64_t *used_triggers) {
    const sn_op_record *ops = graph->ops + transition->first_op;
    for (int32_t i = 0; i < transition->op_count; i++) {
        if (ops[i].op == SN_OP_TRIGGER) sn_set_bit(used_triggers, ops[i].index);
    }
}
