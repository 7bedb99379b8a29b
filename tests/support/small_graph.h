// Seeded graphs that are small enough to be searched by brute force.
#ifndef SN_TESTS_SMALL_GRAPH_H
#define SN_TESTS_SMALL_GRAPH_H

#include "support/testing.h"

// Every time in such a graph is a multiple of this many seconds.
#define SMALL_GRID 0.2

enum { SMALL_STATES = 6, SMALL_LAYERS = 2 };

// The inputs, in their order. `x` is a number from 0 to 2, and `hit` has a buffer.
enum { SMALL_X, SMALL_ON, SMALL_GO, SMALL_HIT, SMALL_INPUTS };

// There is at most one way from one state to another, so its two ends tell which was taken.
typedef struct small_way {
    int arrow; // counted from 1 in the layer, as the report lists them; 0 for no way
    bool asks, is_late;
} small_way;

// Its states are the innermost ones. Entering state 3 of layer 1 fires the event "e13".
typedef struct small_layer {
    int state_count, arrow_count;
    bool is_terminal[SMALL_STATES];
    small_way ways[SMALL_STATES][SMALL_STATES];
} small_layer;

typedef struct small_graph {
    const char *text;
    int layer_count;
    bool reads[SMALL_INPUTS];
    small_layer layers[SMALL_LAYERS];
} small_graph;

small_graph make_small_graph(sn_context *context, uint64_t seed);

#endif
