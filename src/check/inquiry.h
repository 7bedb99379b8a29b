// What is known of a machine. It closes in from two sides: `possible` only shrinks, by proof, and
// witnesses only come from the real player. What lies between is undecided.
#ifndef SN_CHECK_INQUIRY_H
#define SN_CHECK_INQUIRY_H

#include "check/guard.h"
#include "check/solver.h"
#include "check/witness.h"

// The unit of all limits: about 5 ms of work.
#define SN_EFFORT ((int64_t)1000000)

// States that a layer goes round, while the inputs stand still. Cycles that meet are one.
typedef struct sn_cycle {
    bool takes_time;
    int32_t edge_count;
    const int32_t *edges; // of the one that the witness shows
    const sn_witness *witness;
} sn_cycle;

typedef struct sn_state_facts {
    bool is_possible;
    const sn_witness *witness;
    const sn_cycle *cycles[2]; // by `takes_time`; equal for the states of one finding
    bool may_cycle[2];         // the model lets it, and the player has not
} sn_state_facts;

typedef struct sn_edge_facts {
    bool is_possible;
    bool is_blocked; // wherever the layer has come from; else it may yet be impossible
    bool is_seen;    // the real player has taken it
} sn_edge_facts;

typedef struct sn_layer_facts {
    bool is_explored;     // all that it and those that it heeds can do has been gone through
    bool never_halts;     // known from that
    bool is_calm;         // it comes to rest, or to a clip's end, when the inputs do
    bool has_more_cycles; // than there was time to try
    bool is_rough;        // its witnesses may not be the shortest
} sn_layer_facts;

typedef struct sn_inquiry {
    sn_model *model;
    sn_context *keep; // for the witnesses, which outlast the model
    sn_solver solver;
    sn_guard *guards; // of each edge
    sn_state_facts *states;
    sn_edge_facts *edges;
    sn_layer_facts *layers;
} sn_inquiry;

// A layer with all that it heeds, directly or not, in their order.
typedef struct sn_cast {
    int32_t count, layers[SN_MAX_CAST];
    int32_t lead; // its own place among them
} sn_cast;

sn_cast sn_cast_of(const sn_model *model, int32_t layer);

// Works out all that it can. False if memory ran out.
bool sn_inquire(sn_model *model, sn_context *keep, sn_inquiry *inquiry);

// A layer's edges lie together.
static inline int32_t sn_first_edge(const sn_model *model, int32_t layer) {
    return model->states[model->layers[layer].first_state].first_edge;
}

static inline int32_t sn_end_of_edges(const sn_model *model, int32_t layer) {
    const sn_model_layer *l = &model->layers[layer];
    const sn_model_state *last = &model->states[l->first_state + l->state_count - 1];
    return last->first_edge + last->edge_count;
}

// The first edge from `rival` on that may hold together with `edge`, or else `end`. All may with
// SN_NONE.
int32_t sn_next_rival(const sn_inquiry *inquiry, int32_t edge, int32_t rival, int32_t end);

// Looks at each state by itself.
void sn_bound_by_state(sn_inquiry *inquiry);

// Leaves possible only what a path of possible edges leads to.
void sn_keep_connected(sn_inquiry *inquiry, int32_t layer);

// Follows the layer's cast through all that it can do, unless that takes more than `effort`.
void sn_bound_by_exploring(sn_inquiry *inquiry, int32_t layer, int64_t effort);

// The same again, now minding how the layers' clocks stand to each other. That costs more.
void sn_bound_by_clocks(sn_inquiry *inquiry, int32_t layer, int64_t effort);

// The gates that are open whenever the edge's are. False if those never are.
bool sn_gates_with(const sn_model *model, const sn_edge *edge, sn_gate_set *open);

#endif
