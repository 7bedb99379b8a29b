// A layer's transitions with their names resolved, before each is copied to the states it leaves.
#ifndef SN_BAKE_GRAPH_ROUTES_H
#define SN_BAKE_GRAPH_ROUTES_H

#include "bake/graph/compiler.h"

// What all the copies of one transition share.
typedef struct sn_route {
    const sn_graph_transition *source;
    int32_t to;
    uint32_t *left_out; // of `any`: a bit for each of the layer's states
    uint64_t reads;
    sn_transition_record record;
} sn_route;

// A route from one state, or from `any` of one machine.
typedef struct sn_departure {
    struct sn_departure *next;
    const sn_route *route;
    sn_word from; // without text for `any`
    int32_t arrow;
    bool is_taken; // from some state
    bool has_message;
} sn_departure;

typedef struct sn_departures {
    sn_departure *first, *last;
} sn_departures;

// For each of the layer's states, counted from 1; 0 is the layer's own machine.
typedef struct sn_routes {
    sn_departures *own, *any;
} sn_routes;

// The place of a state, or of SN_NONE, in those lists.
static inline int32_t sn_list_of(const sn_compiler_layer *layer, int32_t state) {
    return state == SN_NONE ? 0 : state - layer->first_state + 1;
}

// Also writes the arrows. False if there are too many, or memory ran out.
bool sn_find_routes(sn_compiler *compiler, const sn_compiler_layer *layer, sn_routes *routes);

#endif
