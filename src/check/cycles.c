#include "check/cycles.h"

#include "check/components.h"
#include "check/list.h"

#define CALM_EFFORT (8 * SN_EFFORT)
#define CYCLE_EFFORT (30 * SN_EFFORT)

enum { MAX_LENGTH = 4096 };

// An edge that may be taken before its clip's end, by a layer that has entered a state in some
// phase and sees inputs that stand still.
typedef struct hop {
    int32_t edge;
    int32_t first_goal, goal_count;
    bool takes_time;
} hop;

typedef struct hunt {
    sn_context *scratch;
    sn_inquiry *inquiry;
    int32_t layer;
    int32_t hop_count, goal_count;
    hop *hops;
    sn_arc *links; // between phases, for each hop
    sn_formula *goals;
    int32_t *first_hop, *components; // for each phase; the first counts from 1
    bool *is_on_path;
    int32_t start, length, shortest, longest;
    int32_t path[MAX_LENGTH], edges[MAX_LENGTH]; // as hops, and as edges once it closes

    int64_t last_effort;
    bool was_cut, is_over, has_found;
    sn_cycle_trial *trial; // without one, the hunt ends at its first cycle
} hunt;

// A layer that is not calm may be in any state whenever it is asked.
static sn_formula at_rest(const void *user, sn_formula literal, const sn_formula_node *test) {
    const sn_inquiry *inquiry = user;
    const sn_variable *variable = &inquiry->model->variables[test->a];
    if (variable->kind != SN_VARIABLE_STATE) return sn_literal_at(literal, test, 0);
    return inquiry->layers[variable->layer].is_calm ? literal : SN_TRUE;
}

static sn_formula quietly(const hunt *h, sn_formula formula) {
    return sn_substitute(&h->inquiry->model->formulas, formula, SN_READS_TRIGGER | SN_READS_STATE,
                         at_rest, h->inquiry);
}

// Whether `rival` holds, if its condition does, before `edge` can be taken in the `steps`-th of the
// starts and rests from `phase` on.
static bool comes_first(const sn_model *model, int32_t phase, int steps, int32_t edge,
                        int32_t rival) {
    const sn_edge *own = &model->edges[edge], *other = &model->edges[rival];
    for (int step = 0;; step++) {
        const sn_phase *at = &model->phases[phase];
        sn_gate_set open = step % 2 ? at->rest.must : at->start.must;
        if (step == steps) {
            // In Rive any gate may be open on entry, but only after a very long frame.
            bool must_wait = model->rules == SN_RULES_RIVE && own->gates && !at->is_held;
            bool is_rival = rival < edge || rival < own->end_peer || (must_wait && !other->gates);
            return is_rival && sn_must_pass(other, open | own->implied);
        }
        if (sn_must_pass(other, open)) return true;
        if (step % 2) phase = at->next;
    }
}

static int steps_until_open(const sn_model *model, int32_t phase, const sn_edge *edge) {
    for (int step = 0; step < 1024 && phase != SN_NONE; step += 2) {
        const sn_phase *at = &model->phases[phase];
        if (sn_may_pass(edge, at->start)) return step;
        if (sn_may_pass(edge, at->rest)) return step + 1;
        phase = at->next == phase ? SN_NONE : at->next;
    }
    return SN_NONE;
}

static bool may_hop(const hunt *h, int32_t index) {
    const sn_edge *edge = &h->inquiry->model->edges[index];
    return h->inquiry->edges[index].is_possible && (!edge->is_late || edge->may_be_prompt);
}

static void add_hop(hunt *h, int32_t phase, int32_t index) {
    const sn_model *model = h->inquiry->model;
    sn_solver *solver = &h->inquiry->solver;
    const sn_edge *edge = &model->edges[index];
    const sn_model_state *state = &model->states[edge->from];
    // What cannot be read is never taken as proof of a fault.
    if (!may_hop(h, index) || model->arrows[edge->arrow].is_unread) return;
    sn_formula when = quietly(h, edge->when);
    int steps = when == SN_FALSE ? SN_NONE : steps_until_open(model, phase, edge);
    if (steps == SN_NONE || (edge->is_late && steps > 0)) return;
    const int32_t end = state->first_edge + state->edge_count;
    for (int32_t i = state->first_edge; (i = sn_next_rival(h->inquiry, index, i, end)) < end; i++) {
        if (i != index && comes_first(model, phase, steps, index, i))
            sn_suppose(solver, quietly(h, sn_not(model->edges[i].when)));
    }
    sn_suppose(solver, when);
    hop new_hop = {index, h->goal_count, solver->goal_count,
                   steps > 0 || edge->pauses || (model->rules == SN_RULES_RIVE && edge->gates)};
    bool is_kept = sn_solve(solver) != SN_NO;
    for (int32_t i = 0; is_kept && i < solver->goal_count; i++) {
        is_kept = SN_APPEND(h->scratch, h->goals, h->goal_count, solver->goals[i]);
    }
    solver->goal_count = 0;
    int32_t count = h->hop_count;
    if (is_kept && SN_APPEND(h->scratch, h->links, count, (sn_arc){phase, edge->phase}) &&
        SN_APPEND(h->scratch, h->hops, h->hop_count, new_hop) && !h->first_hop[phase]) {
        h->first_hop[phase] = count;
    }
}

static bool is_out_of_effort(hunt *h) {
    h->was_cut |= h->inquiry->model->formulas.effort > h->last_effort;
    return h->is_over |= h->inquiry->model->formulas.effort > h->last_effort;
}

static bool map_hops(hunt *h) {
    const sn_model *model = h->inquiry->model;
    bool *is_entry = SN_NEW(h->scratch, bool, model->phase_count);
    h->is_on_path = SN_NEW(h->scratch, bool, model->phase_count);
    h->first_hop = SN_NEW(h->scratch, int32_t, model->phase_count);
    if (h->scratch->is_out_of_memory) return false;
    for (int32_t e = sn_first_edge(model, h->layer); e < sn_end_of_edges(model, h->layer); e++) {
        const sn_edge *edge = &model->edges[e];
        is_entry[edge->phase] |= may_hop(h, e) && quietly(h, edge->when) != SN_FALSE;
    }
    for (int32_t phase = 0; phase < model->phase_count; phase++) {
        const sn_model_state *state = &model->states[model->phases[phase].state];
        for (int32_t i = 0; is_entry[phase] && i < state->edge_count; i++) {
            if (is_out_of_effort(h)) return false;
            add_hop(h, phase, state->first_edge + i);
        }
    }
    h->components = sn_find_components(h->scratch, model->phase_count, h->links, h->hop_count);
    return h->components != NULL;
}

static void join_cycle(hunt *h, const sn_cycle *found) {
    sn_inquiry *inquiry = h->inquiry;
    const sn_model *model = inquiry->model;
    const sn_model_layer *layer = &model->layers[h->layer];
    sn_cycle *cycle = SN_NEW(model->context, sn_cycle, 1);
    int32_t *edges = SN_NEW(model->context, int32_t, found->edge_count);
    if (!cycle || !edges) return;
    *cycle = *found;
    cycle->edges = memcpy(edges, found->edges, (size_t)found->edge_count * sizeof *edges);
    for (int32_t i = 0; i < found->edge_count; i++) {
        const sn_cycle **own =
            &inquiry->states[model->edges[edges[i]].from].cycles[found->takes_time];
        const sn_cycle *met = *own;
        *own = cycle;
        if (!met || met == cycle) continue;
        if (!sn_is_better(cycle->witness, met->witness)) *cycle = *met;
        for (int32_t s = layer->first_state; s < layer->first_state + layer->state_count; s++) {
            own = &inquiry->states[s].cycles[found->takes_time];
            if (*own == met) *own = cycle;
        }
    }
}

// A layer whose state a condition asks for can be in it only while nothing takes it out at once.
static void suppose_others_stay(const hunt *h) {
    sn_model *model = h->inquiry->model;
    sn_formulas *formulas = &model->formulas;
    const sn_cast cast = sn_cast_of(model, h->layer);
    for (const int32_t *l = cast.layers; l < SN_END(cast.layers, cast.count); l++) {
        const sn_model_layer *layer = &model->layers[*l];
        if (layer->variable == SN_NONE || !h->inquiry->layers[*l].is_calm) continue;
        for (int32_t i = 0; i < layer->state_count; i++) {
            const sn_model_state *state = &model->states[layer->first_state + i];
            sn_formula elsewhere =
                sn_not(sn_among(formulas, layer->variable, SN_VARIABLE_STATE, i, i));
            if (!h->inquiry->states[layer->first_state + i].is_possible)
                sn_suppose(&h->inquiry->solver, elsewhere);
            for (int32_t e = state->first_edge; e < state->first_edge + state->edge_count; e++) {
                if (model->edges[e].gates) continue;
                sn_formula stays = quietly(h, sn_not(model->edges[e].when));
                sn_suppose(&h->inquiry->solver, sn_or(formulas, elsewhere, stays));
            }
        }
    }
}

static void close_cycle(hunt *h) {
    sn_inquiry *inquiry = h->inquiry;
    const sn_model *model = inquiry->model;
    int32_t *edges = h->edges;
    sn_cycle cycle = {.edge_count = h->length, .edges = edges};
    bool alternates = false, is_late = false, is_known = true;
    for (int32_t i = 0; i < h->length; i++) {
        edges[i] = h->hops[h->path[i]].edge;
        cycle.takes_time |= h->hops[h->path[i]].takes_time;
        is_late |= model->edges[edges[i]].is_late;
        alternates |= model->edges[edges[i]].from != model->edges[edges[0]].from;
    }
    if (cycle.takes_time ? !alternates || is_late
                         : inquiry->layers[h->layer].never_halts && !alternates)
        return;
    const sn_cycle *known = inquiry->states[model->edges[edges[0]].from].cycles[cycle.takes_time];
    for (int32_t i = 0; i < h->length; i++) {
        is_known &=
            known && inquiry->states[model->edges[edges[i]].from].cycles[cycle.takes_time] == known;
    }
    if (is_known) return;
    suppose_others_stay(h);
    if (sn_solve(&inquiry->solver) == SN_NO) return;
    h->has_found = true;
    h->is_over = !h->trial;
    if (!h->trial) return;
    const bool takes_time = cycle.takes_time;
    if (sn_try_cycle(h->trial, &cycle)) {
        if (alternates || !cycle.takes_time) join_cycle(h, &cycle);
        return;
    }
    for (int32_t i = 0; i < h->length; i++)
        inquiry->states[model->edges[edges[i]].from].may_cycle[takes_time] = true;
}

// Each cycle is found from the lowest of its phases.
static void follow(hunt *h, int32_t phase) {
    sn_solver *solver = &h->inquiry->solver;
    const int32_t mark = solver->goal_count;
    h->is_on_path[phase] = true;
    for (int32_t i = h->first_hop[phase] - 1; i >= 0 && i < h->hop_count; i++) {
        const int32_t to = h->links[i].to;
        h->inquiry->model->formulas.effort++;
        if (h->links[i].from != phase || is_out_of_effort(h)) break;
        if (to < h->start || h->components[to] != h->components[phase]) continue;
        if (to == h->start ? h->length + 1 < h->shortest : h->is_on_path[to]) continue;
        if (to != h->start && h->length + 1 == h->longest) {
            h->was_cut = true;
            continue;
        }
        for (int32_t g = 0; h->goals && g < h->hops[i].goal_count; g++)
            sn_suppose(solver, h->goals[h->hops[i].first_goal + g]);
        h->path[h->length++] = i;
        if (sn_solve(solver) != SN_NO) to == h->start ? close_cycle(h) : follow(h, to);
        h->length--;
        solver->goal_count = mark;
    }
    h->is_on_path[phase] = false;
}

// Short cycles first. Returns whether it went through them all.
static bool run_hunt(hunt *h, int64_t effort) {
    const sn_model *model = h->inquiry->model;
    h->last_effort = model->formulas.effort + effort;
    if (!map_hops(h)) return false;
    h->was_cut = true;
    for (h->longest = 2; h->was_cut && !h->is_over && h->longest <= MAX_LENGTH;) {
        h->was_cut = false;
        for (h->start = 0; h->start < model->phase_count && !h->is_over; h->start++) {
            follow(h, h->start);
        }
        h->shortest = h->longest + 1;
        h->longest = h->longest < 8 ? h->longest + 1 : 2 * h->longest;
    }
    return !h->was_cut;
}

// Each layer that proves calm may let those that ask about it prove so too.
void sn_find_calm_layers(sn_inquiry *inquiry) {
    const sn_model *model = inquiry->model;
    for (uint32_t news = ~0u, is_first = true; news; is_first = false) {
        const uint32_t heard = news;
        news = 0;
        for (int32_t i = 0; i < model->layer_count; i++) {
            if (inquiry->layers[i].is_calm || !(is_first || (model->layers[i].heeds & heard)))
                continue;
            sn_context scratch = sn_scratch_of(inquiry->model->context);
            hunt h = {.scratch = &scratch, .inquiry = inquiry, .layer = i};
            inquiry->layers[i].is_calm = run_hunt(&h, CALM_EFFORT) && !h.has_found;
            if (inquiry->layers[i].is_calm && i < SN_MAX_CAST) news |= 1u << i;
            sn_context_free(&scratch);
        }
    }
}

void sn_find_cycles(sn_search *search) {
    hunt h = {.scratch = search->scratch,
              .inquiry = search->inquiry,
              .layer = search->layer,
              .trial = sn_start_trials(search)};
    search->inquiry->layers[h.layer].has_more_cycles = !h.trial || !run_hunt(&h, CYCLE_EFFORT);
}
