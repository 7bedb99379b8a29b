/// Where poses go, and in what form.
#ifndef SINEW_OUTPUT_H
#define SINEW_OUTPUT_H

#include "sinew/transform.h"

/// Where a pose goes. What is NULL is not computed. In a crowd call each array takes the
/// characters one after another, with no gap. The counts are those of `sn_pack_info`.
typedef struct sn_pose_out {
    sn_transform *local;  ///< `joint_count` for each character
    sn_matrix *model;     ///< `joint_count`
    sn_matrix *skinning;  ///< `binding_count`
    float *morph_weights; ///< `morph_count`
    uint64_t reserved[8];
} sn_pose_out;

#endif
