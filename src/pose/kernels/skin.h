// Morphing and skinning, with vertices across the lanes.
#ifndef SN_POSE_KERNELS_SKIN_H
#define SN_POSE_KERNELS_SKIN_H

#include "base/wide.h"
#include "pose/kernels.h"

static void add_morph(sn_strip_vectors *strips, size_t first, size_t count, const sn_vec3 *deltas,
                      float weight) {
    for (size_t i = 0; i < count;) {
        sn_strip_vectors *strip = &strips[(first + i) / SN_STRIP];
        const size_t lane = (first + i) % SN_STRIP;
        if (lane % SN_WIDTH != 0 || count - i < SN_WIDTH) {
            const float delta[] = {deltas[i].x, deltas[i].y, deltas[i].z};
            for (int row = 0; row < 3; row++) strip->rows[row][lane] += delta[row] * weight;
            i++;
            continue;
        }
        wide delta[3];
        wide_load3((const float *)&deltas[i], delta);
        SN_UNROLL
        for (int row = 0; row < 3; row++) {
            float *sums = &strip->rows[row][lane];
            wide_store(sums, wide_load(sums) + delta[row] * weight);
        }
        i += SN_WIDTH;
    }
}

// The matrices of a strip's `count` bindings, summed by the weights of the vertices from `lane`.
SN_INLINE void blend_matrices(const sn_skin_run *run, size_t count, size_t lane, wide *sum) {
    const float *matrix = (const float *)&run->matrices[run->bindings[0]];
    if (count == 1) { // every weight is 1
        SN_UNROLL
        for (int i = 0; i < 12; i++) sum[i] = wide_splat(matrix[i]);
        return;
    }
    wide weight = wide_load(&run->weights[0].of[lane]);
    SN_UNROLL
    for (int i = 0; i < 12; i++) sum[i] = weight * matrix[i];
    for (size_t k = 1; k < count; k++) {
        matrix = (const float *)&run->matrices[run->bindings[k]];
        weight = wide_load(&run->weights[k].of[lane]);
        SN_UNROLL
        for (int i = 0; i < 12; i++) sum[i] += weight * matrix[i];
    }
}

SN_INLINE void transform(const wide *matrix, const sn_strip_vectors *in, size_t lane, bool is_point,
                         sn_vec3 *out) {
    wide v[3], moved[3];
    SN_UNROLL
    for (int row = 0; row < 3; row++) v[row] = wide_load(&in->rows[row][lane]);
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        const wide *m = matrix + 4 * row;
        wide last = m[2] * v[2];
        moved[row] = (m[0] * v[0] + m[1] * v[1]) + (is_point ? last + m[3] : last);
    }
    wide_store3((float *)out, moved);
}

static void skin(sn_skin_run *shared_run) {
    sn_skin_run run = *shared_run; // a copy, which no store below can change
    for (size_t strip = 0; strip < (size_t)run.strip_count; strip++) {
        const size_t count = *run.strips++;
        for (size_t lane = 0, at = strip * SN_STRIP; lane < SN_STRIP;
             lane += SN_WIDTH, at += SN_WIDTH) {
            wide matrix[12];
            blend_matrices(&run, count, lane, matrix);
            transform(matrix, &run.positions[strip], lane, true, run.out_positions + at);
            if (run.normals)
                transform(matrix, &run.normals[strip], lane, false, run.out_normals + at);
        }
        run.bindings += count;
        run.weights += count;
    }
    *shared_run = run;
}

#endif
