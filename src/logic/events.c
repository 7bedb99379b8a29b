#include "logic/events.h"

#include "logic/playhead.h"

// A JSON reader that keeps numbers as doubles keeps this many bits.
#define ID_MASK (((uint64_t)1 << 53) - 1)

const char *sn_event_type_name(sn_event_type type) {
    return type == SN_EVENT_END ? "end" : "";
}

// An id is made of what happened and when, not counted: after a rollback with other inputs, the
// events that stay the same keep their ids, and no other event takes them.
void sn_emit(const sn_logic *logic, sn_event_sink *sink, sn_event event, uint64_t source) {
    sn_event_tally *tally = &logic->state->tally;
    event.time = logic->state->clock;
    if (tally->time != event.time) *tally = (sn_event_tally){.time = event.time};
    uint32_t ordinal = tally->count++;
    if (ordinal < tally->delivered) return;

    sn_events *buffer = sink->buffer;
    if (buffer && buffer->count >= buffer->capacity) {
        sink->overflowed = true;
        return;
    }
    tally->delivered = tally->count;
    if (!buffer) return;
    uint64_t identity[] = {(uint64_t)event.time, event.type, (uint64_t)event.layer, source,
                           ordinal};
    event.id = sn_hash(logic->state->seed, identity, sizeof identity) & ID_MASK;
    buffer->items[buffer->count++] = event;
}

void sn_announce_finish(const sn_logic *logic, int32_t layer, sn_event_sink *sink) {
    sn_playhead *playhead = &logic->layers[layer].playheads[0];
    if (playhead->finished || sn_distance_to_finish(playhead) > 0) return;
    playhead->finished = true;
    sn_event end = {
        .name = sn_playhead_name(logic->pack, playhead), .type = SN_EVENT_END, .layer = layer};
    sn_emit(logic, sink, end, (uint64_t)playhead->source_kind << 32 | (uint32_t)playhead->source);
}
