// Actors of one pack, driven as a game would drive them.
#ifndef SN_TESTS_GOLDEN_TROUPE_H
#define SN_TESTS_GOLDEN_TROUPE_H

#include "golden/golden.h"

typedef struct troupe {
    golden *g;
    const sn_pack *pack;
    sn_actor **actors;
    int32_t count;
    sn_workspace *workspace;
    sn_pose_out poses;
    uint64_t states_seen[SN_MAX_LAYERS]; // a bit for each
    int32_t events_seen[SN_EVENT_TYPE_COUNT];
} troupe;

troupe *new_troupe(golden *g, const sn_pack *pack, int32_t count);

// Sets some inputs of each actor, the same whenever `step` is.
void steer(troupe *t, int32_t step);

// Uneven, with now and then a step of 0 or a long one.
sn_time step_length(int32_t step);

// These note all that a game can see: events, root motion, inputs and layers; and poses.
void advance_troupe(troupe *t, sn_time dt);
void pose_troupe(troupe *t);

// Steers, advances and poses.
void play_step(troupe *t, int32_t step);

// Plays a new troupe for some seconds, in which every state must be reached.
troupe *perform(golden *g, const sn_pack *pack);

#endif
