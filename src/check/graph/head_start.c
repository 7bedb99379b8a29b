#include "check/graph/head_start.h"

#include "logic/machine/condition.h"

#include <string.h>

static bool reads_only(const sn_graph *graph, const sn_transition_record *transition,
                       const bool *slots) {
    for (int32_t i = 0; i < transition->op_count; i++) {
        const sn_op_record *op = &graph->ops[transition->first_op + i];
        if (op->op == SN_OP_TRIGGER || op->op == SN_OP_IN_STATE) return false;
        if (op->op == SN_OP_INPUT && !slots[op->index]) return false;
    }
    return true;
}

bool sn_prepare_head_start(sn_context *context, const sn_graph *graph, sn_state_record *states,
                           int32_t transition_count, sn_head_start *head) {
    bool *is_as_set = SN_NEW(context, bool, graph->slot_count);
    *head = (sn_head_start){.states = states,
                            .is_steady = SN_NEW(context, bool, transition_count),
                            .inputs = SN_NEW(context, float, graph->slot_count)};
    if (!is_as_set || !head->is_steady || !head->inputs) return false;
    for (int32_t i = 0; i < graph->input_count; i++) {
        const sn_input_record *input = &graph->inputs[i];
        for (int32_t part = 0; part < sn_slots_of(input->type); part++)
            is_as_set[input->slot + part] = input->smooth == 0 && !input->in_world;
    }
    for (int32_t i = 0; i < transition_count; i++)
        head->is_steady[i] = reads_only(graph, &graph->transitions[i], is_as_set);
    for (int32_t i = 0; i < SN_MAX_LAYERS; i++) head->layers[i].state = SN_NONE;
    return true;
}

static int32_t count_failing(const sn_head_start *head, const sn_logic *logic, int32_t layer,
                             const sn_state_record *state) {
    sn_logic in_the_step = *logic;
    in_the_step.inputs = logic->next_inputs;
    int32_t at = state->first_transition;
    while (at < state->first_transition + state->transition_count && head->is_steady[at] &&
           !sn_condition_holds(&in_the_step, layer, &logic->pack->graph.transitions[at]))
        at++;
    return at - state->first_transition;
}

static void leave_out(const sn_head_start *head, int32_t state, int32_t count) {
    if (state == SN_NONE) return;
    head->states[state].first_transition += count;
    head->states[state].transition_count -= count;
}

void sn_give_head_start(sn_head_start *head, const sn_logic *logic) {
    const size_t size = (size_t)logic->pack->graph.slot_count * sizeof *head->inputs;
    const bool is_same = memcmp(head->inputs, logic->next_inputs, size) == 0;
    if (!is_same) memcpy(head->inputs, logic->next_inputs, size);
    for (int32_t i = 0; i < logic->pack->graph.layer_count; i++) {
        const int32_t state = sn_current_state(&logic->layers[i]);
        if (state != SN_NONE && !(is_same && state == head->layers[i].state))
            head->layers[i].count = count_failing(head, logic, i, &head->states[state]);
        head->layers[i].state = state;
        leave_out(head, state, head->layers[i].count);
    }
}

void sn_end_head_start(const sn_head_start *head, const sn_logic *logic) {
    for (int32_t i = 0; i < logic->pack->graph.layer_count; i++)
        leave_out(head, head->layers[i].state, -head->layers[i].count);
}
