// Where the pack's states and arrows stand in the graph's files, by walking the source in the
// order in which the baker lays them out.
#include "check/graph/front.h"

typedef struct walker {
    sn_front *front;
    int32_t state_count, arrow_count;
} walker;

static void walk(walker *w, const sn_graph_machine *machine) {
    const sn_graph *graph = &w->front->pack->graph;
    for (int32_t i = 0; i < machine->transition_count; i++) {
        const sn_graph_transition *transition = &machine->transitions[i];
        for (int32_t k = 0; k < (transition->from_any ? 1 : transition->from_count); k++) {
            if (w->arrow_count < graph->arrow_count)
                w->front->arrow_places[w->arrow_count++] = transition->place;
        }
    }
    for (const sn_graph_state *s = machine->states;
         s < SN_END(machine->states, machine->state_count); s++) {
        if (w->state_count < graph->state_count)
            w->front->state_places[w->state_count++] = s->name.place;
        if (s->motion.kind == SN_MOTION_STATES) walk(w, s->motion.machine);
    }
}

bool sn_find_places(sn_front *f) {
    f->state_places = SN_NEW(f->model.context, sn_place, f->pack->graph.state_count);
    f->arrow_places = SN_NEW(f->model.context, sn_place, f->pack->graph.arrow_count);
    if (!f->state_places || !f->arrow_places) return false;
    const sn_scene_graph *source = f->scene ? f->scene->graph : NULL;
    walker w = {.front = f};
    for (int32_t i = 0; source && i < source->layer_count; i++)
        walk(&w, &source->layers[i].machine);
    return true;
}
