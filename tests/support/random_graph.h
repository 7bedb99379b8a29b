// Seeded graphs and inputs, for properties.
#ifndef SN_TESTS_RANDOM_GRAPH_H
#define SN_TESTS_RANDOM_GRAPH_H

#include "support/acting.h"

// From 0 up to but not including `count`.
int pick_below(uint64_t *seed, size_t count);

typedef enum graph_manners {
    ANY_GRAPH,
    // Every state plays a clip, no cycle can spin, no condition waits for a trigger to lapse,
    // and nothing is smoothed or travels.
    ORDERLY_GRAPH,
    SMOOTH_GRAPH // also, every transition is a cross-fade of at least 0.1 s
} graph_manners;

// YAML with up to three layers, and the inputs and clips of `machine`.
const char *random_graph(sn_context *context, uint64_t *seed, graph_manners manners);

// Sets or fires some of the inputs of any pack, and now and then gives a layer a command.
void steer_randomly(const player *p, uint64_t *seed);

// The same, and now and then a freeze, or a new root, target or surface.
void meddle_randomly(const player *p, uint64_t *seed);

// From 0 to a few seconds; often a whole number of frames.
sn_time random_step(uint64_t *seed);

// Steers and steps, and checks at each step that the status and the plan are sound.
void play_randomly(const player *p, uint64_t *seed, int step_count);

#endif
