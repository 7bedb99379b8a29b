// Proofs of absence: what is left `possible` here includes all that the real player can do.
#include "check/instant.h"
#include "check/list.h"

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

static bool is_blocked(sn_inquiry *inquiry, int32_t index) {
    const sn_model *model = inquiry->model;
    const sn_edge *edge = &model->edges[index];
    sn_gate_set open;
    if (!sn_gates_with(model, edge, &open)) return true;
    for (int32_t i = model->states[edge->from].first_edge; i < sn_end_of_betters(model, index);
         i++) {
        if (sn_must_pass(&model->edges[i], open))
            sn_suppose(&inquiry->solver, sn_not(model->edges[i].when));
    }
    sn_answer answer = sn_solve_with(&inquiry->solver, edge->when);
    inquiry->solver.goal_count = 0;
    return answer == SN_NO;
}

// Leaves possible only what a path of possible edges leads to.
static void keep_connected(sn_inquiry *inquiry, int32_t layer) {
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
    for (int32_t i = 0; i < model->layer_count; i++) keep_connected(inquiry, i);
}

// A rest is each layer's phase, and then a bit for each that has halted. How the layers' clocks
// stand to each other is forgotten: any of them may be the next to reach its phase's end.
typedef struct explorer {
    sn_instant now;
    sn_key_set rests;
    bool *has_fired;
    uint32_t halted; // ever
} explorer;

static void note_edge(sn_instant *now, int32_t edge) {
    ((explorer *)now->user)->has_fired[edge] = true;
}

static void note_rest(sn_instant *now) {
    explorer *x = now->user;
    int32_t rest[SN_MAX_CAST + 1], halted = 0;
    for (int32_t i = 0; i < now->cast.count; i++) {
        rest[i] = now->stances[i].phase;
        halted |= now->stances[i].is_halted << i;
    }
    rest[now->cast.count] = halted;
    x->halted |= (uint32_t)halted;
    now->inquiry->model->formulas.effort += 10;
    now->ran_out |= sn_add_key(&x->rests, rest) == SN_NONE;
}

// The layers in `moving` begin their next phases.
static void stand(sn_instant *now, const int32_t *rest, uint32_t moving, int32_t halted) {
    const sn_phase *phases = now->inquiry->model->phases;
    for (int32_t i = 0; i < now->cast.count; i++) {
        bool moves = moving >> i & 1;
        int32_t phase = moves ? phases[rest[i]].next : rest[i];
        now->stances[i] =
            (sn_stance){phases[phase].state, phase,
                        moves ? phases[phase].start : phases[phase].rest, halted >> i & 1};
    }
}

static void pass_time(sn_instant *now, const int32_t *rest) {
    sn_solver *solver = &now->inquiry->solver;
    const int32_t halted = rest[now->cast.count];
    uint32_t timed = 0;
    for (int32_t i = 0; i < now->cast.count; i++) {
        timed |= (uint32_t)(now->inquiry->model->phases[rest[i]].next != SN_NONE) << i;
    }
    now->is_mid_step = true;
    stand(now, rest, 0, halted);
    bool may_lapse = sn_suppose_rest(now);
    const int32_t mark = solver->goal_count;
    for (uint32_t moving = timed; !now->ran_out; moving = (moving - 1) & timed) {
        stand(now, rest, moving, halted);
        if (moving || may_lapse) sn_run_instant(now);
        if (moving == 0) break;
        // The runtime does not look again merely because a trigger has lapsed.
        if (may_lapse && sn_suppose_rest(now) && sn_solve(solver) != SN_NO) note_rest(now);
        solver->goal_count = mark;
    }
    solver->goal_count = 0;
}

static void explore(explorer *x) {
    sn_instant *now = &x->now;
    const sn_model *model = now->inquiry->model;
    for (int32_t i = 0; i < now->cast.count; i++) {
        int32_t entry = model->layers[now->cast.layers[i]].entry;
        now->stances[i] =
            (sn_stance){model->phases[entry].state, entry, model->phases[entry].start, false};
    }
    sn_run_instant(now);
    for (int32_t i = 0; i < x->rests.count && !now->ran_out; i++) {
        int32_t rest[SN_MAX_CAST + 1];
        memcpy(rest, sn_key_at(&x->rests, i), x->rests.key_size);
        now->is_mid_step = false;
        stand(now, rest, 0, 0);
        sn_run_instant(now);
        if (model->rules == SN_RULES_SINEW) pass_time(now, rest);
    }
}

void sn_bound_by_exploring(sn_inquiry *inquiry, int32_t layer, int64_t effort) {
    const sn_model *model = inquiry->model;
    if (inquiry->layers[layer].is_explored) return;
    sn_context scratch = {0};
    const sn_cast cast = sn_cast_of(model, layer);
    explorer x = {
        .now = {.inquiry = inquiry,
                .cast = cast,
                .last_effort = model->formulas.effort + effort,
                .user = &x,
                .on_edge = note_edge,
                .on_rest = note_rest},
        .rests = {.context = &scratch, .key_size = (size_t)(cast.count + 1) * sizeof(int32_t)},
        .has_fired = SN_NEW(&scratch, bool, model->edge_count)};
    x.now.ran_out = !x.has_fired || !sn_prepare_instant(&scratch, &x.now);
    if (!x.now.ran_out) explore(&x);
    for (int32_t i = 0; !x.now.ran_out && i < cast.count; i++) {
        const int32_t member = cast.layers[i];
        for (int32_t e = sn_first_edge(model, member); e < sn_end_of_edges(model, member); e++) {
            inquiry->edges[e].is_possible &= x.has_fired[e];
        }
        keep_connected(inquiry, member);
        inquiry->layers[member].is_explored = true;
        inquiry->layers[member].never_halts |= !(x.halted >> i & 1);
    }
    sn_context_free(&scratch);
}
