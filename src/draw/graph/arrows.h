// What the transitions that were compiled from each arrow say of it.
#ifndef SN_DRAW_GRAPH_ARROWS_H
#define SN_DRAW_GRAPH_ARROWS_H

#include "draw/prose.h"
#include "pack/pack.h"

typedef struct sn_arrow_facts {
    const sn_transition_record *sample; // NULL if it leaves no state
    bool varies;                        // its times differ from one state to another
    // In a crowded layer, a transition with a list in `from` is drawn once, from a box that names
    // the list. This is how many arrows this one stands for; 0 if an earlier one stands for it.
    int32_t bundle;
    // Of an arrow from `any`:
    bool restarts;
    int32_t exception_count, next_state;
    sn_prose exceptions; // the first few
} sn_arrow_facts;

// One for each arrow; NULL on failure.
sn_arrow_facts *sn_study_arrows(sn_context *context, const sn_pack *pack);

// Whether `state` is `outer` or lies inside it. All lie inside SN_NONE.
bool sn_lies_within(const sn_graph *graph, int32_t state, int32_t outer);

// The "inner" of "outer/inner".
const char *sn_own_name(const sn_pack *pack, int32_t state);

#endif
