#include "check/inquiry.h"

#include "check/cycles.h"

// What each stage may spend on one layer.
#define GLANCE (3 * SN_EFFORT)
#define EXPLORING (40 * SN_EFFORT)
#define SEARCHING (60 * SN_EFFORT)
#define LINGERING (4 * SN_EFFORT)

enum { MAX_MOVE_LIMIT = 6 };

sn_cast sn_cast_of(const sn_model *model, int32_t layer) {
    if (!model->layers[layer].heeds) return (sn_cast){.count = 1, .layers = {layer}};
    uint32_t members = 1u << layer;
    for (uint32_t before = 0; before != members;) {
        before = members;
        for (int32_t i = 0; i < model->layer_count; i++) {
            if (before >> i & 1) members |= model->layers[i].heeds;
        }
    }
    sn_cast cast = {0};
    for (int32_t i = 0; i < model->layer_count; i++) {
        if (i == layer) cast.lead = cast.count;
        if (members >> i & 1) cast.layers[cast.count++] = i;
    }
    return cast;
}

// A machine that is too large to go through whole is searched with few transitions to a step.
static void search_layer(sn_search *search) {
    sn_inquiry *inquiry = search->inquiry;
    sn_layer_facts *facts = &inquiry->layers[search->layer];
    const int64_t *effort = &inquiry->model->formulas.effort, last = *effort + SEARCHING;
    bool is_done = facts->is_explored && sn_run_search(search, 0, SEARCHING / 3);
    facts->is_rough |= !is_done;
    if (!is_done && search->now.cast.count == 1) {
        search->is_hasty = true;
        sn_run_search(search, 1, last - *effort);
        search->is_hasty = false;
    }
    for (int32_t limit = 1; !is_done && limit <= MAX_MOVE_LIMIT && *effort < last; limit++) {
        is_done = sn_run_search(search, limit, last - *effort);
    }
}

static bool lacks_an_arrow(const sn_search *search) {
    const sn_model *model = search->inquiry->model;
    for (int32_t e = sn_first_edge(model, search->layer); e < sn_end_of_edges(model, search->layer);
         e++) {
        if (search->inquiry->edges[e].is_possible && !search->is_arrow_seen[model->edges[e].arrow])
            return true;
    }
    return false;
}

static bool inquire_of_layer(sn_inquiry *inquiry, int32_t layer) {
    sn_context scratch = sn_scratch_of(inquiry->model->context);
    sn_search search;
    bool started = sn_start_search(&scratch, inquiry, layer, &search);
    if (started) {
        search_layer(&search);
        if (lacks_an_arrow(&search) || (search.unseen > 0 && search.now.cast.count > 1))
            sn_bound_by_exploring(inquiry, layer, EXPLORING);
        if (search.unseen > 0 && sn_search_from_birth(&search)) search_layer(&search);
        if (inquiry->model->rules == SN_RULES_SINEW && inquiry->layers[layer].is_explored &&
            search.unseen > 0) {
            sn_bound_by_clocks(inquiry, layer, LINGERING);
            sn_refine_search(&search);
            sn_run_search(&search, 0, LINGERING);
        }
        if (!inquiry->layers[layer].is_calm) {
            // More stops are more places from which to try a cycle.
            search.is_thorough = true;
            if (inquiry->layers[layer].is_explored) sn_run_search(&search, 0, LINGERING);
            sn_find_cycles(&search);
        }
        sn_end_search(&search);
    }
    bool is_whole = started && !scratch.is_out_of_memory;
    sn_context_free(&scratch);
    return is_whole || sn_out_of_memory(inquiry->model->context);
}

bool sn_inquire(sn_model *model, sn_context *keep, sn_inquiry *inquiry) {
    sn_context *context = model->context;
    *inquiry = (sn_inquiry){.model = model,
                            .keep = keep,
                            .guards = SN_NEW(context, sn_guard, model->edge_count),
                            .states = SN_NEW(context, sn_state_facts, model->state_count),
                            .edges = SN_NEW(context, sn_edge_facts, model->edge_count),
                            .layers = SN_NEW(context, sn_layer_facts, model->layer_count)};
    if (context->is_out_of_memory || !sn_start_solver(model, &inquiry->solver)) return false;
    for (int32_t e = 0; e < model->edge_count; e++)
        inquiry->guards[e] = sn_guard_of(&model->formulas, model->edges[e].when);
    sn_bound_by_state(inquiry);
    for (int32_t i = 0; i < model->layer_count; i++) sn_bound_by_exploring(inquiry, i, GLANCE);
    sn_find_calm_layers(inquiry);
    for (int32_t i = 0; i < model->layer_count; i++) {
        if (context->is_out_of_memory || !inquire_of_layer(inquiry, i)) return false;
    }
    return !context->is_out_of_memory && !keep->is_out_of_memory;
}
