// A seeded game for any packs: it meddles with its actors, steps them, poses them alone and as a
// crowd, rolls them back, and keeps a ledger of all that comes out.
#ifndef SN_TESTS_PLAYTEST_H
#define SN_TESTS_PLAYTEST_H

#include "support/ledger.h"

typedef struct playtest {
    uint64_t seed;
    int meddling;      // calls to each actor in ten frames
    bool is_forged;    // so its memory of poses may be nonsense, which a restore refuses
    bool may_overflow; // its scales may multiply past a float, down a chain of joints
    ledger ledger;
    int64_t steps, poses, events, rollbacks; // of actors, so far

    sn_workspace *workspace;
    int32_t count;
    player *players;
    sn_actor **actors;
    unsigned char **snapshots;
    sn_events *buffers;
    sn_step *results;
    sn_world *worlds;
    sn_pose_out room; // for all, in the largest form
    sn_vec3 *vertices;
} playtest;

// With an actor for each of `packs`, which may repeat. All of it lies in the context's memory.
playtest *open_playtest(sn_context *context, const sn_pack *const *packs, int32_t count,
                        sn_workspace *workspace, uint64_t seed);

// One step of every actor. It allocates nothing.
void play_frame(playtest *t);

// Fails unless the actor's own logic passes the audit of a saved snapshot.
void check_restores(playtest *t, int32_t index);

#endif
