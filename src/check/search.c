#include "check/search.h"

#include "base/hash.h"
#include "check/list.h"

// A buffered trigger is fired this long before the moment that it is meant for.
#define JUST_BEFORE (SN_SECOND / 600)
#define FINE_GRAIN (SN_SECOND / 20)
#define MAX_BYTES ((size_t)256 << 20)

enum { MAX_WAITS_IN_STEP = 12, EFFORT_OF_STEP = 150 };

static void watch(sn_search *s, int32_t edge, bool is_watched) {
    const sn_player_link *player = &s->inquiry->model->player;
    if (s->is_watched[edge] != is_watched) player->watch(player->self, edge, is_watched);
    s->is_watched[edge] = is_watched;
}

static void watch_all(sn_search *s, bool is_watched) {
    const sn_model *model = s->inquiry->model;
    for (int32_t e = sn_first_edge(model, s->layer); e < sn_end_of_edges(model, s->layer); e++) {
        watch(s, e, is_watched);
    }
}

void sn_watch_layer_edges(sn_search *search) {
    watch_all(search, true);
    search->from = NULL;
}

void sn_end_search(sn_search *search) {
    watch_all(search, false);
}

sn_waypoint *sn_new_stop(sn_search *s) {
    const sn_model *model = s->inquiry->model;
    sn_waypoint *stop = SN_NEW(s->scratch, sn_waypoint, 1);
    if (!stop) return NULL;
    stop->snapshot = sn_alloc(s->scratch, model->player.snapshot_size, 1);
    stop->values = SN_NEW(s->scratch, float, model->variable_count);
    stop->changes = SN_NEW(s->scratch, sn_change, model->variable_count);
    stop->standings = SN_NEW(s->scratch, sn_standing, s->now.cast.count);
    s->bytes += sizeof *stop + model->player.snapshot_size +
                (size_t)model->variable_count * (sizeof(float) + sizeof(sn_change)) +
                (size_t)s->now.cast.count * sizeof(sn_standing);
    return s->scratch->is_out_of_memory ? NULL : stop;
}

// It fills in the witnesses of the stops before it first, from the earliest that has none.
const sn_witness *sn_witness_of(const sn_search *s, sn_waypoint *stop) {
    while (!stop->witness) {
        sn_waypoint *at = stop;
        while (!at->earlier->witness) at = at->earlier;
        at->witness = sn_extend_witness(s->inquiry->keep, s->inquiry->model, at->earlier->witness,
                                        at->changes, at->change_count, at->values, at->dt);
    }
    return stop->witness;
}

static bool improves(const sn_waypoint *stop, const sn_witness *known) {
    return sn_is_better(&(sn_witness){.steps = stop->steps,
                                      .line_count = stop->line_count,
                                      .is_early = stop->is_early},
                        known);
}

static void note_sights(sn_search *s, sn_waypoint *stop) {
    sn_inquiry *inquiry = s->inquiry;
    for (int32_t i = 0; i < s->fired_count; i++) {
        const int32_t index = s->fired[i];
        sn_edge_facts *edge = &inquiry->edges[index];
        sn_state_facts *target = &inquiry->states[inquiry->model->edges[index].to];
        s->unseen -= !edge->is_seen && edge->is_possible;
        edge->is_seen = s->is_arrow_seen[inquiry->model->edges[index].arrow] = true;
        if (improves(stop, target->witness)) target->witness = sn_witness_of(s, stop);
        if (s->from && stop->steps > target->witness->steps) watch(s, index, false);
    }
}

static void look(sn_search *s, sn_waypoint *stop) {
    const sn_player_link *player = &s->inquiry->model->player;
    for (int32_t i = 0; i < s->now.cast.count; i++) {
        stop->standings[i] = (sn_standing){0};
        player->look(player->self, s->now.cast.layers[i], &stop->standings[i]);
    }
}

void sn_aim_step(const sn_search *s, sn_waypoint *from, const float *values, sn_waypoint *to) {
    const sn_model *model = s->inquiry->model;
    to->earlier = from;
    to->steps = from->steps + 1;
    to->is_early = from->is_early;
    to->change_count = 0;
    for (int32_t i = 0; i < model->variable_count; i++) {
        const sn_variable *variable = &model->variables[i];
        if (values[i] == from->values[i] || variable->kind == SN_VARIABLE_STATE) continue;
        bool is_new = true;
        for (int32_t j = 0; variable->input != i && j < to->change_count; j++) {
            is_new &= to->changes[j].variable != variable->input;
        }
        if (is_new) to->changes[to->change_count++] = (sn_change){variable->input, values[i]};
    }
}

void sn_play_step(sn_search *s, sn_time dt, sn_waypoint *to) {
    sn_model *model = s->inquiry->model;
    const sn_player_link *player = &model->player;
    model->formulas.effort += s->effort_of_step;
    s->fired_count = player->step(player->self, to->earlier->snapshot, to->changes,
                                  to->change_count, dt, to->snapshot, s->fired);
    to->dt = dt;
    to->line_count = to->earlier->line_count + to->change_count + (dt != SN_FRAME);
    to->witness = NULL;
    look(s, to);
    memcpy(to->values, to->earlier->values, (size_t)model->variable_count * sizeof *to->values);
    for (const sn_change *c = to->changes; c < SN_END(to->changes, to->change_count); c++) {
        if (!sn_is_trigger(&model->variables[c->variable])) to->values[c->variable] = c->value;
    }
    note_sights(s, to);
    if (player->read) player->read(player->self, to->values);
}

sn_time sn_next_moment(const sn_search *s, const sn_waypoint *stop) {
    sn_time nearest = 0;
    for (const sn_standing *at = stop->standings; at < SN_END(stop->standings, s->now.cast.count);
         at++) {
        if (at->moment_count && (!nearest || at->moments[0] < nearest)) nearest = at->moments[0];
    }
    return nearest;
}

uint64_t sn_key_of_stop(const sn_search *s, const sn_waypoint *stop) {
    const sn_time nearest = sn_next_moment(s, stop);
    uint64_t key = 0;
    for (const sn_standing *at = stop->standings; at < SN_END(stop->standings, s->now.cast.count);
         at++) {
        sn_time wait = at->moment_count ? at->moments[0] : -1;
        uint64_t flags = (uint64_t)at->gave_up | (uint64_t)(wait == nearest) << 1 |
                         (uint64_t)(wait > 0 && wait <= JUST_BEFORE) << 2;
        const sn_time lag =
            s->is_fine && wait > 0 ? 1 + (wait - nearest + SN_FRAME) / FINE_GRAIN : 0;
        const uint64_t parts[] = {(uint64_t)at->state << 3 | flags, at->open, at->zone,
                                  (uint64_t)lag};
        key = sn_hash(key, parts, sizeof parts);
    }
    return key;
}

static void enlist(sn_search *s, sn_waypoint *stop) {
    const sn_model *model = s->inquiry->model;
    int32_t state = stop->standings[s->now.cast.lead].state - model->layers[s->layer].first_state;
    *(s->last ? &s->last->next : &s->first) = stop;
    *(s->in_state[state] ? &s->last_in_state[state]->same : &s->in_state[state]) = stop;
    s->last = s->last_in_state[state] = stop;
}

static void try_waits(sn_search *s, const sn_waypoint *seen, sn_time so_far, int depth);

// The trial has been aimed. What it comes to is kept if it is new, and then the step is lengthened.
static void try_step(sn_search *s, sn_time dt, int depth) {
    sn_waypoint *stop = s->trial;
    if (!stop || s->now.ran_out) return;
    sn_play_step(s, dt, stop);
    const int32_t count = s->keys.count;
    uint64_t key = sn_key_of_stop(s, stop);
    if (sn_add_key(&s->keys, &key) == count) {
        enlist(s, stop);
        s->trial = s->bytes < MAX_BYTES ? sn_new_stop(s) : NULL;
        s->now.ran_out |= !s->trial;
        if (!s->trial) return;
        *s->trial =
            (sn_waypoint){.earlier = stop->earlier,
                          .snapshot = s->trial->snapshot,
                          .values = s->trial->values,
                          .standings = s->trial->standings,
                          .steps = stop->steps,
                          .is_early = stop->is_early,
                          .change_count = stop->change_count,
                          .changes = memcpy(s->trial->changes, stop->changes,
                                            (size_t)stop->change_count * sizeof(sn_change))};
    } else if (dt > 0) {
        return;
    }
    if (s->inquiry->model->rules == SN_RULES_SINEW) try_waits(s, stop, dt, depth + 1);
}

static void try_waits(sn_search *s, const sn_waypoint *seen, sn_time so_far, int depth) {
    const bool is_ours = s->inquiry->model->rules == SN_RULES_SINEW;
    sn_standing all = {0};
    bool has_halted = false;
    for (const sn_standing *at = seen->standings; at < SN_END(seen->standings, s->now.cast.count);
         at++) {
        for (int32_t i = 0; i < at->moment_count; i++) sn_note_moment(&all, at->moments[i]);
        has_halted |= at->gave_up;
    }
    // The later moments follow one by one, but a far one might take very many to come to.
    if (is_ours && depth > 1 && !has_halted && all.moment_count > 1) all.moment_count = 1;
    for (int32_t i = 0; depth <= MAX_WAITS_IN_STEP && i < all.moment_count; i++) {
        sn_time dt = so_far + all.moments[i];
        if (so_far >= SN_MAX_STEP) return;
        try_step(s, sn_spellable_step(dt), depth);
        if (is_ours && all.moments[i] > 2 * JUST_BEFORE)
            try_step(s, sn_spellable_step(dt - JUST_BEFORE), MAX_WAITS_IN_STEP);
    }
}

typedef struct tried {
    sn_search *search;
    uint64_t recent[64]; // the steps that have been tried from this stop, as far as they fit
} tried;

static void try_solution(sn_instant *now) {
    tried *t = now->user;
    sn_search *s = t->search;
    sn_solver *solver = &s->inquiry->solver;
    if (!s->trial || sn_solve(solver) != SN_YES) return;
    sn_aim_step(s, s->from, solver->solution, s->trial);
    uint64_t hash =
        sn_hash(1, s->trial->changes, (size_t)s->trial->change_count * sizeof(sn_change));
    uint64_t *recent = &t->recent[hash % SN_COUNT_OF(t->recent)];
    if (*recent == hash) return;
    *recent = hash;
    try_step(s, SN_FRAME, 0);
    try_step(s, 0, 0);
    if (s->settling > 0) try_step(s, s->settling, 0);
    if (s->inquiry->model->rules == SN_RULES_RIVE) try_waits(s, s->from, 0, 0);
}

// A layer by itself, searched a move at a time, learns nothing from a move that it has made before.
static bool is_old_news(sn_instant *now, int32_t index) {
    const sn_search *s = ((const tried *)now->user)->search;
    const sn_model *model = s->inquiry->model;
    const sn_edge *edge = &model->edges[index];
    const bool is_old =
        s->is_hasty ? s->is_arrow_seen[edge->arrow] : s->inquiry->edges[index].is_seen;
    return now->move_limit == 1 && now->cast.count == 1 && is_old &&
           s->in_state[edge->to - model->layers[s->layer].first_state];
}

static void stand_at(sn_search *s, bool is_later) {
    const sn_model *model = s->inquiry->model;
    for (int32_t i = 0; i < s->now.cast.count; i++) {
        const sn_standing *at = &s->from->standings[i];
        sn_gates gates = {is_later ? ~(sn_gate_set)0 : at->open, at->open};
        if (!s->from->earlier && model->rules == SN_RULES_SINEW && !is_later)
            gates = model->phases[model->layers[s->now.cast.layers[i]].entry].start;
        if (model->rules == SN_RULES_RIVE) gates.must = 0;
        s->now.stances[i] = (sn_stance){at->state, SN_NONE, gates, .is_new = false};
    }
}

static void try_instants(sn_search *s) {
    sn_solver *solver = &s->inquiry->solver;
    const bool is_ours = s->inquiry->model->rules == SN_RULES_SINEW;
    const int32_t mark = solver->goal_count;
    s->now.is_mid_step = false;
    stand_at(s, !is_ours);
    sn_run_instant(&s->now);
    bool is_timed = false;
    for (int32_t i = 0; is_ours && i < s->now.cast.count; i++) {
        const sn_model *model = s->inquiry->model;
        int32_t phase = model->states[s->from->standings[i].state].first_phase;
        is_timed |= model->phases[phase].next != SN_NONE || model->phases[phase].sibling != SN_NONE;
    }
    if (!is_timed) return;
    if (s->is_fine) { // a trigger may have to hold the layer while a gate goes by
        stand_at(s, true);
        sn_run_instant(&s->now);
    }
    s->now.is_mid_step = true;
    stand_at(s, true);
    sn_suppose_rest(&s->now);
    for (int32_t i = 0; i < s->now.cast.count; i++) s->now.stances[i].gates.must = 0;
    sn_run_instant(&s->now);
    solver->goal_count = mark;
}

static void go_on_from(sn_search *s, sn_waypoint *stop) {
    const sn_model *model = s->inquiry->model;
    sn_solver *solver = &s->inquiry->solver;
    tried t = {.search = s};
    s->now.user = &t;
    s->from = stop;
    sn_prefer(solver, stop->values);
    try_instants(s);
    for (int32_t i = 0; i < s->now.cast.count; i++) {
        const sn_model_state *state = &model->states[stop->standings[i].state];
        for (int32_t d = state->first_drive; d < state->first_drive + state->drive_count; d++) {
            sn_suppose(solver, model->drives[d]);
            try_instants(s);
            solver->goal_count = 0;
        }
    }
    s->now.user = NULL;
}

bool sn_run_search(sn_search *s, int32_t move_limit, int64_t effort) {
    const sn_model *model = s->inquiry->model;
    s->unseen = 0;
    for (int32_t e = sn_first_edge(model, s->layer); e < sn_end_of_edges(model, s->layer); e++) {
        s->unseen += s->inquiry->edges[e].is_possible && !s->inquiry->edges[e].is_seen;
    }
    s->now.move_limit = move_limit;
    s->now.last_effort = model->formulas.effort + effort;
    s->now.ran_out = !s->trial;
    bool is_limited = false;
    int32_t steps = 0;
    for (sn_waypoint *stop = s->first; stop && !s->now.ran_out; stop = stop->next) {
        // A witness of fewer lines may yet lie among the stops of the same depth.
        if (s->unseen == 0 && !s->is_thorough && (move_limit || stop->steps > steps)) return true;
        steps = stop->steps;
        if (stop->move_limit == SN_NONE) continue;
        if (s->is_hasty) {
            go_on_from(s, stop);
            continue;
        }
        s->now.was_limited = move_limit && stop->move_limit >= move_limit;
        if (!s->now.was_limited) go_on_from(s, stop);
        if (!s->now.ran_out) stop->move_limit = s->now.was_limited ? move_limit : SN_NONE;
        is_limited |= s->now.was_limited;
    }
    return !s->now.ran_out && (!is_limited || s->unseen == 0);
}

void sn_refine_search(sn_search *s) {
    s->is_fine = true;
    for (sn_waypoint *stop = s->first; stop; stop = stop->next) stop->move_limit = 0;
}

static sn_waypoint *new_start(sn_search *s, bool is_early) {
    const sn_model *model = s->inquiry->model;
    sn_waypoint *start = sn_new_stop(s);
    sn_witness *witness = SN_NEW(s->inquiry->keep, sn_witness, 1);
    if (!start || !witness) return NULL;
    *witness = (sn_witness){.lines = "", .is_early = is_early};
    start->witness = witness;
    start->is_early = is_early;
    for (int32_t i = 0; i < model->variable_count; i++)
        start->values[i] = model->variables[i].initial;
    return start;
}

bool sn_search_from_birth(sn_search *s) {
    const sn_model *model = s->inquiry->model;
    sn_waypoint *start = model->player.unborn ? new_start(s, true) : NULL;
    if (!start) return false;
    memcpy(start->snapshot, model->player.unborn, model->player.snapshot_size);
    start->standings->state = model->phases[model->layers[s->layer].entry].state;
    enlist(s, start);
    return true;
}

// The player tries a state's transitions one by one, and any step may come through the widest.
static int64_t effort_of_step(const sn_model *model) {
    int32_t widest = 0;
    for (int32_t i = 0; i < model->state_count; i++) {
        if (model->states[i].edge_count > widest) widest = model->states[i].edge_count;
    }
    return EFFORT_OF_STEP + (int64_t)model->player.snapshot_size / 16 + widest / 2;
}

bool sn_start_search(sn_context *scratch, sn_inquiry *inquiry, int32_t layer, sn_search *s) {
    const sn_model *model = inquiry->model;
    const sn_model_layer *l = &model->layers[layer];
    *s = (sn_search){.scratch = scratch,
                     .inquiry = inquiry,
                     .now = {.inquiry = inquiry,
                             .cast = sn_cast_of(model, layer),
                             .is_eager = true,
                             .on_rest = try_solution,
                             .passes_over = is_old_news},
                     .layer = layer,
                     .effort_of_step = effort_of_step(model),
                     .keys = {.context = scratch, .key_size = sizeof(uint64_t)},
                     .in_state = SN_NEW(scratch, sn_waypoint *, l->state_count),
                     .last_in_state = SN_NEW(scratch, sn_waypoint *, l->state_count),
                     .fired = SN_NEW(scratch, int32_t, model->edge_count),
                     .is_arrow_seen = SN_NEW(scratch, bool, model->arrow_count),
                     .is_watched = SN_NEW(scratch, bool, model->edge_count)};
    s->trial = sn_new_stop(s);
    sn_waypoint *start = new_start(s, false);
    if (!start || !sn_prepare_instant(scratch, &s->now)) return false;
    for (const sn_variable *v = model->variables;
         v < SN_END(model->variables, model->variable_count); v++) {
        if (v->settling > s->settling) s->settling = sn_spellable_step(v->settling);
    }
    watch_all(s, true);
    inquiry->states[model->phases[l->entry].state].witness = start->witness;
    s->fired_count = model->player.begin(model->player.self, start->snapshot, s->fired);
    look(s, start);
    if (model->player.read) model->player.read(model->player.self, start->values);
    note_sights(s, start);
    enlist(s, start);
    return true;
}
