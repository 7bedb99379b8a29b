// An actor's logic state: one flat block without pointers or padding, in which what is unused is
// zero. Snapshots and hashes are of its bytes, so a change here needs a new snapshot version.
#ifndef SN_LOGIC_STATE_H
#define SN_LOGIC_STATE_H

#include "pack/pack.h"

// Thousandths of a tick of clip time: ticks times a speed, so that no remainder is lost.
typedef int64_t sn_distance;

// Counts stop here, far past any moment that a graph can name, instead of overflowing.
#define SN_MAX_DISTANCE ((sn_distance)4000000000000000000)
#define SN_MAX_CLOCK ((sn_time)9000000000000000000)

typedef enum sn_source_kind {
    SN_SOURCE_STATE,
    SN_SOURCE_CLIP // from `sn_play`; SN_NONE is the rest pose
} sn_source_kind;

typedef struct sn_playhead {
    sn_distance position; // within one pass
    sn_time length;       // of one pass, as the inputs stand
    float share;          // its weight when the present fade began
    int32_t speed;
    int32_t source;
    uint8_t source_kind;
    uint8_t loop;
    uint8_t entered_backward;
    uint8_t finished; // a one-shot's end has been announced
} sn_playhead;

#define SN_PLAYHEADS 4

// A layer that has taken this many transitions in one step waits for the next.
#define SN_MAX_TRANSITIONS_PER_STEP 1000000

typedef struct sn_layer_state {
    sn_playhead playheads[SN_PLAYHEADS]; // the current one, then those fading out, youngest first
    int32_t playhead_count;
    int32_t fade_transition; // whose ease the fade has; SN_NONE is linear
    sn_time fade_length, fade_elapsed;
    // How far the current playhead has run in either direction, for `after`. When a blend changes
    // its length the second is stretched with it, so that it counts passes.
    sn_distance played, played_passes;
    sn_distance stretch; // how far new inputs have just shifted it, until the first instant is over
    int32_t transitions_taken; // in this step
    uint32_t entering;         // the current state begins with the next step, under its inputs
} sn_layer_state;

// Numbers the events of one instant, for their ids and so that none is delivered twice.
typedef struct sn_event_tally {
    sn_time time;
    uint32_t count;
    uint32_t delivered; // ahead of `count` while a full buffer has the instant put back
} sn_event_tally;

typedef enum sn_stage {
    SN_STAGE_BETWEEN_STEPS,
    SN_STAGE_FIRST_INSTANT, // these two outlast a call only when the event buffer fills up
    SN_STAGE_MOVING
} sn_stage;

// After the layers come the inputs' slots twice: as the present step took them, and as the game has
// set them for the next.
typedef struct sn_logic_state {
    uint64_t seed;
    sn_time clock;
    sn_time time_left; // of a step that was cut short
    uint64_t stage;
    sn_event_tally tally;
} sn_logic_state;

_Static_assert(sizeof(sn_layer_state) == 184 && sizeof(sn_logic_state) == 48, "no padding");

static inline size_t sn_inputs_offset(const sn_graph *graph) {
    return sizeof(sn_logic_state) + (size_t)graph->layer_count * sizeof(sn_layer_state);
}

static inline size_t sn_logic_size(const sn_graph *graph) {
    return sn_inputs_offset(graph) + 2 * (size_t)graph->slot_count * sizeof(float);
}

// The parts of one block, with the pack that gives them meaning.
typedef struct sn_logic {
    const sn_pack *pack;
    sn_logic_state *state;
    sn_layer_state *layers;
    float *inputs, *next_inputs;
} sn_logic;

static inline sn_logic sn_logic_of(const sn_pack *pack, sn_logic_state *state) {
    float *inputs = (void *)((char *)state + sn_inputs_offset(&pack->graph));
    return (sn_logic){pack, state, (void *)(state + 1), inputs, inputs + pack->graph.slot_count};
}

// The state that a layer is in or entering; SN_NONE under `sn_play`.
static inline int32_t sn_current_state(const sn_layer_state *layer) {
    return layer->playheads[0].source_kind == SN_SOURCE_STATE ? layer->playheads[0].source
                                                              : SN_NONE;
}

#endif
