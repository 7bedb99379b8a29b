// What an actor's clip slots are filled with. A binding is 0 for the fallback, one more than the
// number of a clip of the pack's own, or the identity of a library's clip.
#ifndef SN_LOGIC_BINDINGS_H
#define SN_LOGIC_BINDINGS_H

#include "logic/state.h"

// `clip` exists and is no slot, or is SN_NONE.
uint64_t sn_binding_for(const sn_pack *pack, int32_t clip);

// SN_NONE only for a binding that the pack cannot have given.
int32_t sn_clip_of_binding(const sn_pack *pack, int32_t slot, uint64_t binding);

// The clip that plays where the graph lists this one.
static inline int32_t sn_clip_for(const sn_logic *logic, int32_t listed) {
    const int32_t slot = logic->pack->graph.scores[listed].slot;
    return slot == SN_NONE ? listed : sn_clip_of_binding(logic->pack, slot, logic->bindings[slot]);
}

// A time of the slot `listed`, as the same place among the footsteps of the clip that fills it.
// Whole passes stay whole.
sn_time sn_time_in_bound_clip(const sn_pack *pack, int32_t listed, int32_t clip, bool loops,
                              sn_time time);

#endif
