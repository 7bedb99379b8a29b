// A compiled graph: inputs, layers, states, what they play, and their transitions. Indices are into
// the graph's whole arrays, not relative to a layer.
#ifndef SN_PACK_GRAPH_H
#define SN_PACK_GRAPH_H

#include "base/ease.h"
#include "pack/clips.h"
#include "sinew/inputs.h"

#define SN_MAX_LAYERS 1
#define SN_MAX_INPUTS 1024
#define SN_MAX_STATES 4096
#define SN_MAX_BLEND_POINTS 256
#define SN_MAX_CONDITION_OPS 1024
#define SN_MAX_CONDITION_DEPTH 32

// Speeds are whole thousandths. The limit keeps the longest step at the highest speed in 62 bits.
#define SN_SPEED_UNIT 1000
#define SN_MAX_SPEED 1000

// The longest `at`, `after` or `fade`.
#define SN_MAX_MOMENT (86400 * SN_SECOND)

// An actor keeps its inputs as floats, in slots: the triggers first, then the rest in their order.
typedef struct sn_input_record {
    sn_name name;
    uint32_t type;
    int32_t slot;
    float initial[3];
    float min, max;
} sn_input_record;

static inline int32_t sn_slots_of(uint32_t input_type) {
    return input_type == SN_INPUT_VECTOR ? 3 : 1;
}

// Whether the input's slots can hold `value`.
bool sn_is_input_value(const sn_input_record *input, const float *value);

typedef struct sn_point_record {
    float at; // rising within a motion
    int32_t clip;
} sn_point_record;

// No point is `none`, one is a clip, and more are a blend.
typedef struct sn_motion_record {
    double fps;         // what frames count in
    uint32_t loop;      // `none` is a loop of no length, which never finishes
    int32_t speed;      // unless there is a `speed_slot`
    int32_t speed_slot; // or SN_NONE
    int32_t blend_slot; // SN_NONE unless there are several points
    int32_t first_point, point_count;
} sn_motion_record;

// A condition is a stack program over floats, in which false is 0 and true is 1.
typedef enum sn_op {
    SN_OP_CONSTANT, // these push one value
    SN_OP_INPUT,
    SN_OP_TRIGGER,
    SN_OP_IN_STATE,
    SN_OP_NOT, // these change the top one
    SN_OP_NEGATE,
    SN_OP_AND, // these replace the top two
    SN_OP_OR,
    SN_OP_LESS,
    SN_OP_LESS_OR_EQUAL,
    SN_OP_GREATER,
    SN_OP_GREATER_OR_EQUAL,
    SN_OP_EQUAL,
    SN_OP_NOT_EQUAL,
    SN_OP_ADD,
    SN_OP_SUBTRACT,
    SN_OP_MULTIPLY,
    SN_OP_DIVIDE,
    SN_OP_COUNT
} sn_op;

static inline int sn_operand_count(uint32_t op) {
    return op < SN_OP_NOT ? 0 : op < SN_OP_AND ? 1 : 2;
}

typedef struct sn_op_record {
    uint16_t op;
    uint16_t layer; // of SN_OP_IN_STATE
    union {
        float constant;
        int32_t index; // a slot or a state
    };
} sn_op_record;

// Frames and shares depend on the state that is playing, which `any` and a blend leave open.
typedef enum sn_moment_unit {
    SN_MOMENT_ABSENT,
    SN_MOMENT_TICKS,
    SN_MOMENT_FRAMES,
    SN_MOMENT_SHARE,
    SN_MOMENT_UNIT_COUNT
} sn_moment_unit;

typedef struct sn_moment {
    double amount; // from 0 to SN_MAX_MOMENT
    uint64_t unit;
} sn_moment;

typedef struct sn_transition_record {
    sn_moment at, after, fade;
    sn_ease ease;
    int32_t target;
    int32_t first_op, op_count;             // none always holds
    int32_t first_excepted, excepted_count; // the states that one from `any` leaves out
} sn_transition_record;

typedef struct sn_state_record {
    sn_name name;
    int32_t motion;
    uint32_t terminal;
    int32_t first_transition, transition_count;
} sn_state_record;

// A layer's transitions lie together: those from `any`, then each state's own.
typedef struct sn_layer_record {
    sn_name name;
    int32_t first_state, state_count;
    int32_t entry; // SN_NONE without states
    int32_t first_any, any_count;
} sn_layer_record;

static inline bool sn_is_state_of(const sn_layer_record *layer, int32_t state) {
    return sn_is_index((int64_t)state - layer->first_state, layer->state_count);
}

typedef struct sn_graph {
    int32_t input_count, layer_count, state_count, motion_count;
    int32_t point_count, transition_count, op_count, excepted_count;
    int32_t trigger_count, slot_count;
    const sn_input_record *inputs;
    const sn_layer_record *layers;
    const sn_state_record *states;
    const sn_motion_record *motions;
    const sn_point_record *points;
    const sn_transition_record *transitions;
    const sn_op_record *ops;
    const int32_t *excepted;
    uint64_t identity; // of the graph and the clips' timing: all that gives a snapshot its meaning
} sn_graph;

bool sn_load_graph(const sn_sections *sections, const sn_clips *clips, sn_graph *graph);

#endif
