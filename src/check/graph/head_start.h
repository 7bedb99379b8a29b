// The search plays several steps with the same inputs, and in each the runtime would try all of a
// state's transitions several times. Those at the front that fail on inputs which hold still
// through a step are tried once here, by the runtime's own test, and then left out.
#ifndef SN_CHECK_GRAPH_HEAD_START_H
#define SN_CHECK_GRAPH_HEAD_START_H

#include "logic/state.h"
#include "scene/context.h"

typedef struct sn_head_start {
    sn_state_record *states; // those that the actor plays
    bool *is_steady;         // for each transition
    float *inputs;           // for which `layers` was worked out
    struct {
        int32_t state, count;
    } layers[SN_MAX_LAYERS];
} sn_head_start;

// `states` are the graph's, and `graph` has `transition_count` transitions.
bool sn_prepare_head_start(sn_context *context, const sn_graph *graph, sn_state_record *states,
                           int32_t transition_count, sn_head_start *head);

// These go before and after a step whose inputs have been set.
void sn_give_head_start(sn_head_start *head, const sn_logic *logic);
void sn_end_head_start(const sn_head_start *head, const sn_logic *logic);

#endif
