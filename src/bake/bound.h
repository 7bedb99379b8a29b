// The error bound: what is measured, and what is allowed.
#ifndef SN_BAKE_BOUND_H
#define SN_BAKE_BOUND_H

#include "scene/evaluate.h"

typedef struct sn_bound {
    double tolerance, shell;
    bool is_demanded; // the user gave the tolerance, so missing it is an error and not a warning
    double *radii;    // for each joint: the shell, or as far as the skin that it carries
    double *morph_levers; // for each morph: the error that a whole unit of its weight counts as
} sn_bound;

// Fills `radii` and `morph_levers` from the scene's meshes, whether or not the pack will hold them,
// so that a server's clips have the same bits as a client's.
bool sn_fit_bound(sn_context *context, const sn_scene *scene, sn_bound *bound);

typedef struct sn_joint_error {
    double at_shell; // the furthest that a point `shell` along one of the joint's axes is off
    double at_most;  // no point within the joint's radius is further off than this
} sn_joint_error;

// Distances are in model space, whatever the joint's scale. `size` is the longest that its axes get
// in the clip: a joint that has shrunk to nearly nothing is measured as if at a hundredth of that.
sn_joint_error sn_joint_error_of(const sn_bound *bound, int32_t joint, double size,
                                 const sn_dmatrix *exact, const sn_dmatrix *other);

double sn_longest_axis(const sn_dmatrix *matrix);

#endif
