// Whether conditions can hold together, over the floats that the inputs can take.
#ifndef SN_CHECK_SOLVER_H
#define SN_CHECK_SOLVER_H

#include "check/model.h"

typedef enum sn_answer { SN_NO, SN_YES, SN_PERHAPS } sn_answer;

typedef struct sn_narrowing sn_narrowing;

typedef struct sn_solver {
    sn_model *model;
    int32_t goal_count; // set it back to take the later ones away
    int32_t goal_room;
    sn_formula *goals;
    // After SN_YES: values that meet the goals, round and mostly those of `sn_prefer`.
    float *solution;

    float *low, *high, *point;
    int32_t trail_count, trail_room;
    sn_narrowing *trail;
    int32_t splits_left, assumed_count;
    int64_t last_effort;
    bool has_split, is_pinned;
} sn_solver;

bool sn_start_solver(sn_model *model, sn_solver *solver);

// The values to stay near; at first, the inputs' defaults.
void sn_prefer(sn_solver *solver, const float *values);

void sn_suppose(sn_solver *solver, sn_formula goal);

// SN_NO is a proof. SN_PERHAPS means that the goals were too hard, as arithmetic can be.
sn_answer sn_solve(sn_solver *solver);

// The same with one more goal, which does not stay.
sn_answer sn_solve_with(sn_solver *solver, sn_formula goal);

// Adds a goal unless that would leave no solution.
void sn_suppose_if_able(sn_solver *solver, sn_formula goal);

#endif
