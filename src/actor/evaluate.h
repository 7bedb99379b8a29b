// The one evaluator of plans.
#ifndef SN_ACTOR_EVALUATE_H
#define SN_ACTOR_EVALUATE_H

#include "actor/output.h"
#include "actor/workspace.h"

// Writes the plan of character `index` into an empty plan.
typedef void sn_planner(const void *characters, int32_t index, sn_plan *plan);

// Poses `count` characters of one pack, and moves `seat` past them.
void sn_evaluate_plans(const sn_pack *pack, sn_planner *planner, const void *characters,
                       int32_t count, sn_workspace *workspace, const sn_pose_out *out,
                       sn_seat *seat);

#endif
