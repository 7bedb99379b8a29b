// The way from a batch's lanes to the caller's memory.
#ifndef SN_POSE_KERNELS_OUTLET_H
#define SN_POSE_KERNELS_OUTLET_H

#include "base/wide.h"
#include "pose/sink.h"

// Spare lanes repeat the last character.
SN_INLINE int32_t character_in(const sn_batch_output *job, int32_t lane) {
    return lane < job->count ? lane : job->count - 1;
}

// Write-combined memory keeps only a few lines open, and is several times slower if each character
// gets a little in turn. For it, `places` are a stage where a run of neighbouring items gathers.
typedef struct outlet {
    float *places[SN_WIDTH];
    size_t stride;   // in floats
    uintptr_t ahead; // where the next batch is likely to go
    const sn_batch_output *job;
    const sn_sink *sink;
    size_t first, count; // of the items on the stage
} outlet;

SN_INLINE void open_outlet(outlet *o, const sn_batch_output *job, const sn_sink *sink,
                           int32_t item_count) {
    for (int32_t i = 0; i < SN_WIDTH; i++) {
        o->places[i] = job->write_combined ? (float *)job->scratch + i * SN_STAGED_FLOATS
                                           : (void *)sink->starts[character_in(job, i)];
    }
    o->stride = (job->write_combined ? sink->size : sink->stride) / sizeof(float);
    o->ahead = (uintptr_t)sink->starts[job->count - 1] + (size_t)item_count * sink->stride;
    o->job = job;
    o->sink = sink;
    o->first = o->count = 0;
}

static void flush_outlet(outlet *o) {
    const size_t stride = o->sink->stride, size = o->sink->size;
    for (int32_t lane = 0; o->count > 0 && lane < o->job->count; lane++) {
        const char *from = (const char *)o->places[lane];
        char *to = o->sink->starts[lane] + o->first * stride;
        if (stride == size) {
            memcpy(to, from, o->count * size);
        } else {
            for (size_t i = 0; i < o->count; i++) memcpy(to + i * stride, from + i * size, size);
        }
    }
    o->count = 0;
}

// Returns which of the places' items it is to be.
SN_INLINE size_t make_room(outlet *o, size_t item) {
    if (!o->job->write_combined) return item;
    if (o->count == SN_STAGED_ITEMS || item != o->first + o->count) {
        flush_outlet(o);
        o->first = item;
    }
    return o->count++;
}

// It also asks for as much of the next batch's memory.
SN_INLINE void send_item(const outlet *o, size_t item, const wide *values, size_t size) {
    wide_scatter(o->places, item * o->stride, values, (int)(size / (4 * sizeof(float))));
    SN_UNROLL
    for (size_t at = 0; at < SN_WIDTH * size; at += SN_CACHE_LINE) {
        SN_PREFETCH_FAR(o->ahead + item * SN_WIDTH * size + at);
    }
}

#endif
