// The crowd that `bench` times. What each actor does follows from the seed and its own index, so
// the poses do not depend on how the crowd is shared among threads.
#ifndef SN_CLI_CROWD_H
#define SN_CLI_CROWD_H

#include "sinew/crowd.h"
#include "sinew/layers.h"
#include "source.h"
#include "steering.h"

typedef struct cli_crowd cli_crowd;

// One thread's actors.
typedef struct crowd_share {
    const cli_crowd *crowd;
    int32_t first, count;
    sn_workspace *workspace;
    sn_pose_out out; // its part of the crowd's
} crowd_share;

struct cli_crowd {
    cli_source *source;
    sn_pack_info info;
    sn_time period;
    int32_t actor_count, share_count;
    sn_actor **actors;
    uint64_t *dice; // each actor's random sequence
    cli_steering steering;
    sn_pose_out out; // model and skinning matrices, and morph weights
    crowd_share *shares;
};

// Whether or not this succeeds, `crowd_destroy` must follow.
bool crowd_create(cli_source *source, cli_crowd *crowd);
void crowd_destroy(cli_crowd *crowd);

void crowd_advance(const crowd_share *share);
void crowd_pose(const crowd_share *share, const sn_pose_out *out);

// Advances and poses everyone `frames` times, each share on a thread of its own.
bool crowd_run(const cli_crowd *crowd, int32_t frames);

uint64_t crowd_hash(const cli_crowd *crowd);

#endif
