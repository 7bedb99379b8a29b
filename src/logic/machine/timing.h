// When a transition's `at` and `after` hold, for a layer that is in a state.
#ifndef SN_LOGIC_MACHINE_TIMING_H
#define SN_LOGIC_MACHINE_TIMING_H

#include "logic/playhead.h"

// How the current playhead came to be where it is, which decides what it has just crossed.
typedef enum sn_arrival {
    SN_ARRIVAL_EARLIER, // the last step left it there
    SN_ARRIVAL_MOVED,
    SN_ARRIVAL_ENTERED
} sn_arrival;

static inline bool sn_is_timed(const sn_transition_record *transition) {
    return transition->at.unit != SN_MOMENT_ABSENT || transition->after.unit != SN_MOMENT_ABSENT;
}

// A moment in ticks, for a playhead of a state.
sn_time sn_moment_time(const sn_graph *graph, const sn_moment *moment, const sn_playhead *playhead);

bool sn_timing_holds(const sn_graph *graph, const sn_layer_state *layer,
                     const sn_transition_record *transition, sn_arrival arrival);

// How far the playhead, which is moving, has to run before the timing can next begin to hold:
// above 0, or SN_NEVER.
sn_distance sn_distance_to_timing(const sn_graph *graph, const sn_layer_state *layer,
                                  const sn_transition_record *transition);

#endif
