// The plan: the short stack program in which every driver says what pose it wants. Each step leaves
// one pose on the stack, with the weight that the blend which takes it will give it. A whole plan
// leaves exactly one.
#ifndef SN_POSE_PLAN_H
#define SN_POSE_PLAN_H

#include "sinew/local_pose.h"

// A driver's own limits must keep its plans within these.
#define SN_MAX_PLAN_STEPS 64
#define SN_MAX_PLAN_DEPTH SN_MAX_BLEND

typedef enum sn_plan_op {
    SN_PLAN_SAMPLE, // pushes `clip` at `time`; SN_NONE is the rest pose
    SN_PLAN_BLEND   // replaces the top `count` poses with their weighted mean
} sn_plan_op;

typedef struct sn_plan_step {
    sn_plan_op op;
    int32_t clip, count;
    float weight; // above 0: a driver leaves out what has no weight
    sn_time time;
} sn_plan_step;

typedef struct sn_plan {
    int32_t count;
    sn_plan_step steps[SN_MAX_PLAN_STEPS];
} sn_plan;

static inline void sn_plan_sample(sn_plan *plan, int32_t clip, sn_time time, float weight) {
    plan->steps[plan->count++] =
        (sn_plan_step){.op = SN_PLAN_SAMPLE, .clip = clip, .time = time, .weight = weight};
}

// The mean of one pose is that pose, bit for bit, and of none the rest pose.
static inline void sn_plan_blend(sn_plan *plan, int32_t count, float weight) {
    if (count == 0) {
        sn_plan_sample(plan, SN_NONE, 0, weight);
    } else if (count == 1) {
        plan->steps[plan->count - 1].weight = weight;
    } else {
        plan->steps[plan->count++] =
            (sn_plan_step){.op = SN_PLAN_BLEND, .count = count, .weight = weight};
    }
}

#endif
