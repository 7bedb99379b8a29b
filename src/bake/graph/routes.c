#include "bake/graph/routes.h"

typedef struct finder {
    sn_compiler *compiler;
    const sn_compiler_layer *layer;
    sn_routes *routes;
    int32_t machine;
} finder;

// How many states a transition from it has to be considered for.
static int32_t reach_of(const finder *f, int32_t state) {
    if (state == SN_NONE) return f->layer->end - f->layer->first_state;
    return f->compiler->states[state].end - state;
}

static void depart(const finder *f, const sn_route *route, int32_t from, sn_word name,
                   sn_name when) {
    const sn_compiler *compiler = f->compiler;
    sn_departures *list = from == SN_NONE ? &f->routes->any[sn_list_of(f->layer, f->machine)]
                                          : &f->routes->own[sn_list_of(f->layer, from)];
    if (list->last && list->last->route == route) {
        sn_report_error(compiler->context, name.place, "`from` lists \"%s\" twice; remove one",
                        name.text);
        return;
    }
    f->compiler->transition_count += reach_of(f, from == SN_NONE ? f->machine : from);
    sn_departure *departure = SN_NEW(compiler->context, sn_departure, 1);
    if (!departure) return;
    *departure =
        (sn_departure){.route = route,
                       .from = name,
                       .arrow = SN_NEXT_RECORD(compiler, SN_SECTION_ARROWS, sn_arrow_record)};
    *(list->last ? &list->last->next : &list->first) = departure;
    list->last = departure;
    sn_arrow_record arrow = {f->layer->index, f->machine, from,
                             route->to,       when,       route->source->place.line};
    sn_write(compiler->writer, SN_SECTION_ARROWS, &arrow, sizeof arrow);
}

static void leave_out(const finder *f, const sn_route *route, int32_t state) {
    if (state == SN_NONE) return;
    int32_t bit = state - f->layer->first_state;
    route->left_out[bit / 32] |= 1u << bit % 32;
}

static void depart_from_any(const finder *f, sn_route *route, sn_name when) {
    const sn_graph_transition *source = route->source;
    int32_t word_count = (f->layer->end - f->layer->first_state + 31) / 32;
    route->left_out = SN_NEW(f->compiler->context, uint32_t, word_count);
    if (!route->left_out) return;
    if (!source->restart) leave_out(f, route, route->to);
    for (int32_t i = 0; i < source->except_count; i++) {
        leave_out(f, route, sn_resolve_state(f->compiler, f->layer, f->machine, source->except[i]));
    }
    depart(f, route, SN_NONE, (sn_word){.place = source->place}, when);
}

static void depart_from_list(const finder *f, const sn_route *route, sn_name when) {
    const sn_graph_transition *source = route->source;
    for (int32_t i = 0; i < source->from_count; i++) {
        int32_t from = sn_resolve_state(f->compiler, f->layer, f->machine, source->from[i]);
        if (from != SN_NONE) depart(f, route, from, source->from[i], when);
    }
    if (source->except_count == 0) return;
    sn_report_error(f->compiler->context, source->except->place,
                    "`except` is only for `from: any`");
}

static int32_t window_of(const sn_compiler *compiler, sn_word name) {
    if (!name.text) return SN_NONE;
    if (compiler->windows.count > 0)
        return sn_resolve(compiler, &compiler->windows, "window", name);
    sn_report_error(compiler->context, name.place, "no window \"%s\"; add it to a clip's `windows`",
                    name.text);
    return SN_NONE;
}

static void compile_shared(const sn_compiler *compiler, sn_route *route) {
    const sn_graph_transition *source = route->source;
    sn_transition_record *record = &route->record;
    if (source->when.text) route->reads = sn_compile_condition(compiler, source->when, record);
    record->window = window_of(compiler, source->during);
    sn_check_time(compiler, &source->at, "at");
    sn_check_time(compiler, &source->after, "after");
    sn_check_time(compiler, &source->fade, "fade");
    sn_check_time(compiler, &source->offset, "offset");
    record->ease.kind = source->ease.kind;
    if (source->ease.kind == SN_EASE_BEZIER) record->ease = source->ease;
    record->via_inertia = source->via_inertia;
    record->handover = source->sync == SN_SYNC_PHASE      ? SN_HANDOVER_PHASE
                       : source->sync == SN_SYNC_FOOTSTEP ? SN_HANDOVER_FOOTSTEP
                                                          : SN_HANDOVER_FRESH;
    if (record->handover != SN_HANDOVER_FRESH && source->offset.unit != SN_TIME_ABSENT) {
        sn_report_error(compiler->context, source->offset.place,
                        "`offset` and `sync` both say where the target starts; remove one");
    }
}

static bool find_in_machine(const finder *f) {
    const sn_compiler *compiler = f->compiler;
    const sn_graph_machine *machine = sn_machine_of(compiler, f->layer, f->machine);
    for (int32_t i = 0; machine && i < machine->transition_count; i++) {
        const sn_graph_transition *source = &machine->transitions[i];
        sn_route *route = SN_NEW(compiler->context, sn_route, 1);
        if (!route) return false;
        route->source = source;
        route->to = sn_resolve_state(compiler, f->layer, f->machine, source->to);
        sn_name when = sn_write_name(compiler->writer, source->when.text ? source->when.text : "");
        if (source->from_any) {
            depart_from_any(f, route, when);
        } else {
            depart_from_list(f, route, when);
        }
        compile_shared(compiler, route);
        if (compiler->transition_count <= SN_MAX_TRANSITIONS) continue;
        return SN_FAIL(compiler->context, source->place,
                       "with a copy for each state that they might leave, a graph can have %d "
                       "transitions; use `any` in fewer of them, or in smaller machines",
                       SN_MAX_TRANSITIONS);
    }
    return true;
}

bool sn_find_routes(sn_compiler *compiler, const sn_compiler_layer *layer, sn_routes *routes) {
    int32_t list_count = layer->end - layer->first_state + 1;
    routes->own = SN_NEW(compiler->context, sn_departures, list_count);
    routes->any = SN_NEW(compiler->context, sn_departures, list_count);
    if (compiler->transition_count > SN_MAX_TRANSITIONS) return false; // in an earlier layer
    finder f = {compiler, layer, routes, SN_NONE};
    if (!routes->own || !routes->any || !find_in_machine(&f)) return false;
    for (f.machine = layer->first_state; f.machine < layer->end; f.machine++) {
        if (!find_in_machine(&f)) return false;
    }
    return true;
}
