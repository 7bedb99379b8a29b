#include "check/instant.h"

enum { MAX_DEPTH = 1500, FEW_EDGES = 32 };

bool sn_prepare_instant(sn_context *context, sn_instant *now) {
    const sn_model *model = now->inquiry->model;
    now->entered = SN_NEW(context, int32_t, model->state_count);
    now->used = SN_NEW(context, uint32_t, model->variable_count);
    return now->entered && now->used;
}

typedef struct viewer {
    const sn_instant *now;
    int32_t place;  // in the cast
    bool is_steady; // what holds now and has held since the step began
} viewer;

static sn_formula as_seen(const void *user, sn_formula literal, const sn_formula_node *test) {
    const viewer *v = user;
    const sn_instant *now = v->now;
    const sn_model *model = now->inquiry->model;
    const sn_variable *variable = &model->variables[test->a];
    if (variable->kind == SN_VARIABLE_STATE) {
        int32_t place = 0;
        while (now->cast.layers[place] != variable->layer) place++;
        int32_t state = now->stances[place].state - model->layers[variable->layer].first_state;
        return sn_literal_at(literal, test, (float)state);
    }
    sn_formula when_dead = sn_literal_at(literal, test, 0);
    if (v->is_steady && when_dead == SN_TRUE) return SN_FALSE;
    bool is_dead = (now->used[test->a] >> v->place & 1) ||
                   (now->is_mid_step && variable->kind == SN_VARIABLE_TRIGGER);
    return is_dead ? when_dead : literal;
}

static sn_formula condition_of(const viewer *v, int32_t edge) {
    sn_model *model = v->now->inquiry->model;
    bool sees_triggers = v->now->is_mid_step || v->now->use_count > 0;
    return sn_substitute(&model->formulas, model->edges[edge].when,
                         SN_READS_STATE | (sees_triggers ? SN_READS_TRIGGER : 0), as_seen, v);
}

bool sn_suppose_rest(sn_instant *now) {
    const sn_model *model = now->inquiry->model;
    bool may_lapse = false;
    for (int32_t place = 0; place < now->cast.count; place++) {
        const sn_stance *stance = &now->stances[place];
        const sn_model_state *state = &model->states[stance->state];
        for (int32_t i = 0; !stance->is_halted && i < state->edge_count; i++) {
            int32_t edge = state->first_edge + i;
            sn_formula steady = condition_of(&(viewer){now, place, true}, edge);
            const sn_formula present = condition_of(&(viewer){now, place, false}, edge);
            may_lapse |= steady != present;
            if (model->edges[edge].gates & stance->just_opened) steady = present;
            if (!sn_must_pass(&model->edges[edge], stance->gates.must)) continue;
            (now->is_eager ? sn_suppose_if_able : sn_suppose)(&now->inquiry->solver,
                                                              sn_not(steady));
        }
    }
    return may_lapse;
}

static void settle(sn_instant *now, int32_t place, bool has_moved);

// Marks the edge's triggers one by one, so that each is unmarked by the call that marked it.
static void use_triggers(sn_instant *now, int32_t place, const sn_edge *edge, int32_t use) {
    if (use == edge->use_count) {
        settle(now, place, true);
        return;
    }
    uint32_t *used = &now->used[now->inquiry->model->uses[edge->first_use + use]], before = *used;
    *used |= 1u << place;
    now->use_count += *used != before;
    now->depth++;
    use_triggers(now, place, edge, use + 1);
    now->depth--;
    now->use_count -= *used != before;
    *used = before;
}

static void take(sn_instant *now, int32_t place, int32_t index, bool has_moved) {
    const sn_model *model = now->inquiry->model;
    const sn_edge *edge = &model->edges[index];
    sn_stance *stance = &now->stances[place];
    const sn_stance before = *stance;
    const int32_t entered = now->entered[edge->to];
    if (entered && model->rules == SN_RULES_SINEW) {
        stance->is_halted = true;
        settle(now, place + 1, has_moved);
        *stance = before;
        return;
    }
    if (now->on_edge) now->on_edge(now, index);
    *stance = (sn_stance){edge->to, edge->phase, model->phases[edge->phase].start, .is_new = true};
    // Rive gives up somewhere on a cycle. From this state the next is found in the same way.
    bool is_round = entered == now->use_count + 1;
    for (int32_t i = 0; i < edge->use_count; i++) {
        is_round &= now->used[model->uses[edge->first_use + i]] != 0;
    }
    now->moves++;
    now->entered[edge->to] = now->use_count + 1;
    if (edge->pauses || is_round) {
        stance->is_halted = is_round;
        now->on_rest(now);
    } else {
        use_triggers(now, place, edge, 0);
    }
    now->entered[edge->to] = entered;
    now->moves--;
    *stance = before;
}

// Supposes that no edge of the state wins over `edge`, if these gates are open; for SN_NONE, that
// none holds.
static bool suppose_none(sn_instant *now, const sn_model_state *state, const sn_formula *conditions,
                         int32_t edge, sn_gate_set open) {
    sn_inquiry *inquiry = now->inquiry;
    sn_solver *solver = &inquiry->solver;
    const sn_edge *edges = inquiry->model->edges;
    const int32_t first = state->first_edge, end = edge == SN_NONE
                                                       ? first + state->edge_count
                                                       : sn_end_of_betters(inquiry->model, edge);
    bool has_gated = false;
    for (int32_t i = first; (i = sn_next_rival(inquiry, edge, i, end)) < end; i++) {
        has_gated |= !sn_must_pass(&edges[i], open);
        if (sn_must_pass(&edges[i], open)) sn_suppose(solver, sn_not(conditions[i - first]));
    }
    if (sn_solve(solver) == SN_NO) return false;
    if (!now->is_eager || !has_gated) return true;
    for (int32_t i = first; (i = sn_next_rival(inquiry, edge, i, end)) < end; i++) {
        if (!sn_must_pass(&edges[i], open))
            sn_suppose_if_able(solver, sn_not(conditions[i - first]));
    }
    return true;
}

static void choose(sn_instant *now, int32_t place, bool has_moved, sn_formula *conditions) {
    sn_inquiry *inquiry = now->inquiry;
    const sn_model *model = inquiry->model;
    const sn_gates gates = now->stances[place].gates;
    const sn_model_state *state = &model->states[now->stances[place].state];
    const sn_edge *edges = SN_END(model->edges, state->first_edge);
    const int32_t mark = inquiry->solver.goal_count;
    for (int32_t i = 0; i < state->edge_count; i++) {
        conditions[i] = sn_may_pass(&edges[i], gates)
                            ? condition_of(&(viewer){now, place, false}, state->first_edge + i)
                            : SN_FALSE;
    }
    if (suppose_none(now, state, conditions, SN_NONE, gates.must))
        settle(now, place + 1, has_moved);
    inquiry->solver.goal_count = mark;

    for (int32_t i = 0; i < state->edge_count && !now->ran_out; i++) {
        const int32_t edge = state->first_edge + i;
        if (conditions[i] == SN_FALSE || inquiry->edges[edge].is_blocked) continue;
        if (now->move_limit && now->moves >= now->move_limit && !now->entered[edges[i].to]) {
            now->was_limited = true;
            continue;
        }
        if (now->moves == 0 && now->passes_over && now->passes_over(now, edge)) continue;
        sn_suppose(&inquiry->solver, conditions[i]);
        if (suppose_none(now, state, conditions, edge, gates.must | edges[i].implied)) {
            take(now, place, edge, has_moved);
        }
        inquiry->solver.goal_count = mark;
        now->ran_out |= model->formulas.effort > now->last_effort;
    }
}

// The layers go round until none moves.
static void settle(sn_instant *now, int32_t place, bool has_moved) {
    sn_model *model = now->inquiry->model;
    now->ran_out |= model->formulas.effort > now->last_effort || now->depth > MAX_DEPTH;
    if (now->ran_out) return;
    now->depth++;
    if (place == now->cast.count && (!has_moved || place == 1)) {
        now->on_rest(now);
    } else if (place == now->cast.count) {
        settle(now, 0, false);
    } else if (now->stances[place].is_halted) {
        settle(now, place + 1, has_moved);
    } else {
        int32_t count = model->states[now->stances[place].state].edge_count;
        sn_formula few[FEW_EDGES];
        sn_formula *conditions =
            count > FEW_EDGES ? SN_NEW(model->context, sn_formula, count) : few;
        now->ran_out = !conditions;
        if (conditions) choose(now, place, has_moved, conditions);
    }
    now->depth--;
}

void sn_run_instant(sn_instant *now) {
    settle(now, 0, false);
}
