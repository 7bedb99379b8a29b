#ifndef SN_ACTOR_WORKSPACE_H
#define SN_ACTOR_WORKSPACE_H

#include "pose/kernels.h"
#include "pose/plan.h"
#include "sinew/crowd.h"

// One character of a batch: its plan, and where each of the plan's samples lies.
typedef struct sn_lane {
    sn_plan plan;
    sn_cursor cursors[SN_MAX_PLAN_STEPS];
} sn_lane;

struct sn_workspace {
    sn_allocator allocator;
    int32_t joint_count, morph_count;
    sn_lane lanes[SN_MAX_WIDTH];
    sn_tiled_pose results[SN_MAX_WIDTH];
    sn_tiled_pose stack[SN_MAX_PLAN_DEPTH]; // the bottom is the result of the lane in hand
    sn_matrix *model;                       // a batch's, when the caller wants only skinning
    void *path;                             // the scratch of `to_model_batch`
};

bool sn_workspace_fits(const sn_workspace *workspace, const sn_pack *pack);

#endif
