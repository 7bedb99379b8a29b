// Proofs of absence: what is left `possible` here includes all that the real player can do.
#include "check/inquiry.h"

#define BY_STATE_EFFORT (40 * SN_EFFORT)

bool sn_gates_with(const sn_model *model, const sn_edge *edge, sn_gate_set *open) {
    int32_t first = model->states[edge->from].first_phase;
    bool opens = first == SN_NONE;
    *open = opens ? 0 : ~(sn_gate_set)0;
    for (int32_t i = first; i != SN_NONE; i = model->phases[i].sibling) {
        const sn_gates both[] = {model->phases[i].start, model->phases[i].rest};
        for (int which = 0; which < 2; which++) {
            if (!sn_may_pass(edge, both[which])) continue;
            opens = true;
            *open &= both[which].must;
        }
    }
    *open |= edge->implied;
    return opens;
}

int32_t sn_next_rival(const sn_inquiry *inquiry, int32_t edge, int32_t rival, int32_t end) {
    const int32_t first = rival;
    while (edge != SN_NONE && rival < end &&
           sn_guards_are_apart(inquiry->guards[edge], inquiry->guards[rival]))
        rival++;
    inquiry->model->formulas.effort += (rival - first) / 4;
    return rival;
}

static bool is_blocked(sn_inquiry *inquiry, int32_t index) {
    const sn_model *model = inquiry->model;
    const sn_edge *edge = &model->edges[index];
    sn_gate_set open;
    if (!sn_gates_with(model, edge, &open)) return true;
    const int32_t first = model->states[edge->from].first_edge,
                  end = sn_end_of_betters(model, index);
    for (int32_t i = first; (i = sn_next_rival(inquiry, index, i, end)) < end; i++) {
        if (sn_must_pass(&model->edges[i], open))
            sn_suppose(&inquiry->solver, sn_not(model->edges[i].when));
    }
    sn_answer answer = sn_solve_with(&inquiry->solver, edge->when);
    inquiry->solver.goal_count = 0;
    return answer == SN_NO;
}

void sn_keep_connected(sn_inquiry *inquiry, int32_t layer) {
    const sn_model *model = inquiry->model;
    const sn_model_layer *l = &model->layers[layer];
    int32_t *queue = SN_NEW(model->context, int32_t, l->state_count), count = 0;
    if (!queue) return;
    for (int32_t i = 0; i < l->state_count; i++)
        inquiry->states[l->first_state + i].is_possible = 0;
    queue[count++] = model->phases[l->entry].state;
    inquiry->states[queue[0]].is_possible = true;
    for (int32_t i = 0; i < count; i++) {
        const sn_model_state *state = &model->states[queue[i]];
        for (int32_t e = state->first_edge; e < state->first_edge + state->edge_count; e++) {
            sn_state_facts *target = &inquiry->states[model->edges[e].to];
            if (!inquiry->edges[e].is_possible || target->is_possible) continue;
            target->is_possible = true;
            queue[count++] = model->edges[e].to;
        }
    }
    for (int32_t e = sn_first_edge(model, layer); e < sn_end_of_edges(model, layer); e++) {
        inquiry->edges[e].is_possible &= inquiry->states[model->edges[e].from].is_possible;
    }
}

// If the effort runs short, it has gone first to one edge of each arrow.
void sn_bound_by_state(sn_inquiry *inquiry) {
    const sn_model *model = inquiry->model;
    const int64_t last_effort = model->formulas.effort + BY_STATE_EFFORT;
    int32_t *first_free = SN_NEW(model->context, int32_t, model->arrow_count); // counted from 1
    for (int round = 0; first_free && round < 2; round++) {
        for (int32_t e = 0; e < model->edge_count; e++) {
            int32_t *first = &first_free[model->edges[e].arrow];
            if (round != (*first && *first <= e)) continue;
            bool blocked = model->formulas.effort < last_effort && is_blocked(inquiry, e);
            inquiry->edges[e] = (sn_edge_facts){.is_possible = !blocked, .is_blocked = blocked};
            if (!blocked && !*first) *first = e + 1;
        }
    }
    for (int32_t i = 0; i < model->layer_count; i++) sn_keep_connected(inquiry, i);
}
