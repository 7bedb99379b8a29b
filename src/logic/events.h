// Hands events to the caller.
#ifndef SN_LOGIC_EVENTS_H
#define SN_LOGIC_EVENTS_H

#include "logic/state.h"

typedef struct sn_event_sink {
    sn_events *buffer; // NULL drops them
    bool overflowed;   // an event did not fit, so its instant has to be run again
} sn_event_sink;

// Gives `event` its time and id. `source` tells it from others of its type and layer.
void sn_emit(const sn_logic *logic, sn_event_sink *sink, sn_event event, uint64_t source);

// Emits `end` if the layer's current playhead has just finished.
void sn_announce_finish(const sn_logic *logic, int32_t layer, sn_event_sink *sink);

#endif
