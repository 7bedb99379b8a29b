// A graph as its author wrote it. Names are not yet resolved and conditions are still text: the
// baker does both, so every way of writing a graph gets the same checks and the same messages.
#ifndef SN_SCENE_GRAPH_H
#define SN_SCENE_GRAPH_H

#include "scene/scene.h"
#include "sinew/inputs.h"

// A constant, or the input that `input` names.
typedef struct sn_graph_number {
    double constant;
    sn_word input;
} sn_graph_number;

typedef enum sn_time_unit {
    SN_TIME_ABSENT,
    SN_TIME_SECONDS,
    SN_TIME_FRAMES, // `18f`, at the clip's fps
    SN_TIME_SHARE   // `80%` is 0.8 of one pass, and `end` is 1
} sn_time_unit;

typedef struct sn_graph_time {
    sn_time_unit unit;
    double amount; // not negative
    sn_place place;
} sn_graph_time;

typedef struct sn_graph_input {
    sn_word name;
    sn_input_type type;
    float initial[3];
    float min, max;
} sn_graph_input;

typedef enum sn_motion_kind { SN_MOTION_NONE, SN_MOTION_PLAY, SN_MOTION_BLEND } sn_motion_kind;

typedef struct sn_graph_point {
    double at;
    sn_word clip; // a name, or "#2"
    sn_place place;
} sn_graph_point;

typedef struct sn_graph_motion {
    sn_motion_kind kind;
    sn_place place;
    sn_graph_number speed;
    sn_word clip;  // to play: a name, or "#2"
    sn_word input; // to blend by
    int32_t point_count;
    sn_graph_point *points; // in the author's order
} sn_graph_motion;

typedef struct sn_graph_state {
    sn_word name;
    sn_graph_motion motion;
    bool terminal;
} sn_graph_state;

typedef struct sn_graph_transition {
    sn_place place;
    bool from_any;
    int32_t from_count, except_count;
    sn_word *from, *except;
    sn_word to;
    sn_word when;
    sn_graph_time at, after, fade;
    sn_ease ease;
    bool restart;
} sn_graph_transition;

// A layer of a single motion is a machine of one state, named after its clip, or else the layer.
typedef struct sn_graph_layer {
    sn_word name;
    sn_word entry; // by default the first state
    int32_t state_count, transition_count;
    sn_graph_state *states;
    sn_graph_transition *transitions;
} sn_graph_layer;

struct sn_scene_graph {
    const char *name;
    int32_t input_count, layer_count; // either may be 0
    sn_graph_input *inputs;
    sn_graph_layer *layers;
};

#endif
