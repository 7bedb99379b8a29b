/// What happened during a step, as records in the caller's buffer.
#ifndef SINEW_EVENTS_H
#define SINEW_EVENTS_H

#include "sinew/clock.h"

typedef enum sn_event_type {
    SN_EVENT_END ///< a one-shot finished; the event is named after its state
} sn_event_type;

typedef struct sn_event {
    const char *name; ///< lies in the pack
    sn_time time;     ///< on the actor's clock
    uint64_t id;      ///< the same when the step is run again from a snapshot
    sn_event_type type;
    int32_t layer;
    uint64_t reserved[4];
} sn_event;

/// `sn_advance` appends to `items`; the caller sets `count` back to 0.
typedef struct sn_events {
    sn_event *items;
    int32_t capacity;
    int32_t count;
} sn_events;

/// The type as graph files and `sinew play` spell it; "" for an unknown one.
SN_API const char *sn_event_type_name(sn_event_type type);

#endif
