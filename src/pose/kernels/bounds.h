// Bounds, with characters across the lanes. A skinned vertex is a mean of points that each lie in
// the box of one joint, so whatever is convex and holds those boxes holds it too.
#ifndef SN_POSE_KERNELS_BOUNDS_H
#define SN_POSE_KERNELS_BOUNDS_H

#include "pose/kernels/model.h"
#include "pose/kernels/outlet.h"

// Of the largest coordinate: room for the rounding here, and in the skinning.
#define BOUNDS_MARGIN 0x1p-19f

typedef struct wide_box {
    wide center[3], extent[3];
} wide_box;

SN_INLINE wide morph_weights_of(const sn_batch_output *job, int32_t morph) {
    const int32_t tile = sn_tile_of_morph(job->rig->joint_count, morph);
    float weights[SN_WIDTH];
    for (int32_t i = 0; i < SN_WIDTH; i++) {
        weights[i] = job->poses[character_in(job, i)].tiles[tile]->rows[morph % SN_ROWS]
                                                                       [sn_lane_of_morph(morph)];
    }
    return wide_load(weights);
}

// One joint's box with its morphs added. Returns the next joint's record.
SN_INLINE const sn_reach_record *morphed_box(const sn_batch_output *job,
                                             const sn_reach_record *reach,
                                             const sn_reach_record *end, wide_box *box) {
    SN_UNROLL
    for (int i = 0; i < 3; i++) {
        box->center[i] = wide_splat(reach->center[i]);
        box->extent[i] = wide_splat(reach->extent[i]);
    }
    for (reach++; reach < end && reach->morph != SN_NONE; reach++) {
        const wide weight = morph_weights_of(job, reach->morph);
        SN_UNROLL
        for (int i = 0; i < 3; i++) {
            box->center[i] += weight * reach->center[i];
            box->extent[i] += wide_abs(weight) * reach->extent[i];
        }
    }
    return reach;
}

SN_INLINE void move_box(const wide_matrix *matrix, const wide_box *box, wide_box *out) {
    SN_UNROLL
    for (int i = 0; i < 3; i++) {
        const wide *row = matrix->at + 4 * i;
        const wide sizes[] = {wide_abs(row[0]), wide_abs(row[1]), wide_abs(row[2])};
        out->center[i] = wide_dot3(row, box->center) + row[3];
        out->extent[i] = wide_dot3(sizes, box->extent);
    }
}

SN_INLINE wide radius_about(const wide *center, const wide_box *boxes, const wide_box *end) {
    wide square = wide_splat(0);
    for (const wide_box *box = boxes; box < end; box++) {
        wide corner[3];
        SN_UNROLL
        for (int i = 0; i < 3; i++)
            corner[i] = wide_abs(box->center[i] - center[i]) + box->extent[i];
        square = wide_max(wide_dot3(corner, corner), square);
    }
    return wide_sqrt(square);
}

// Fills `values` as an `sn_bounds`. `boxes` has room for one to each joint.
static void find_bounds(const sn_batch_output *job, const wide_matrix *models, wide_box *boxes,
                        wide *values) {
    const sn_reach_record *reach = job->meshes->reaches, *end = reach + job->meshes->reach_count;
    wide low[3], high[3], largest = wide_splat(0);
    for (int i = 0; i < 3; i++) low[i] = wide_splat(INFINITY), high[i] = -low[i];
    wide_box *next = boxes;
    for (; reach < end; next++) {
        const wide_matrix *model = &models[reach->joint];
        wide_box box;
        reach = morphed_box(job, reach, end, &box);
        move_box(model, &box, next);
        SN_UNROLL
        for (int i = 0; i < 3; i++) {
            low[i] = wide_min(next->center[i] - next->extent[i], low[i]);
            high[i] = wide_max(next->center[i] + next->extent[i], high[i]);
        }
    }
    for (int i = 0; i < 3; i++) largest = wide_max(wide_max(high[i], -low[i]), largest);
    const wide margin = largest * BOUNDS_MARGIN;
    for (int i = 0; i < 3; i++) {
        values[i] = (low[i] + high[i]) * 0.5f;
        values[4 + i] = (high[i] - low[i]) * 0.5f + margin;
    }
    // The second is the less only where the first one's square has overflowed.
    values[3] = wide_min(radius_about(values, boxes, next) + 2.0f * margin,
                         values[4] + values[5] + values[6]);
    values[7] = wide_splat(0);
}

#endif
