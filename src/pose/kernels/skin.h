// Morphing and skinning, with vertices across the lanes.
#ifndef SN_POSE_KERNELS_SKIN_H
#define SN_POSE_KERNELS_SKIN_H

#include "base/wide.h"
#include "pose/kernels.h"

static void add_scaled(float *sums, const float *terms, float weight, size_t count) {
    size_t i = 0;
    for (; i + SN_WIDTH <= count; i += SN_WIDTH) {
        wide_store(sums + i, wide_load(sums + i) + wide_load(terms + i) * weight);
    }
    for (; i < count; i++) sums[i] += terms[i] * weight;
}

// Each vertex's matrices, summed by their weights.
SN_INLINE void blend_matrices(const sn_skin_run *run, size_t vertex, int influences, wide *sum) {
    const size_t stride = (size_t)run->influence_count;
    const uint16_t *bindings = run->bindings + vertex * stride;
    const float *weight_rows[SN_WIDTH];
    SN_UNROLL
    for (size_t lane = 0; lane < SN_WIDTH; lane++) {
        weight_rows[lane] = run->weights + (vertex + lane) * stride;
    }
    wide weights[4];
    for (int k = 0; k < influences; k++) {
        if (k % 4 == 0) wide_gather4(weight_rows, (size_t)k, weights);
        const float *matrices[SN_WIDTH];
        SN_UNROLL
        for (size_t lane = 0; lane < SN_WIDTH; lane++) {
            matrices[lane] = (const float *)&run->matrices[bindings[lane * stride + (size_t)k]];
        }
        SN_UNROLL
        for (size_t row = 0; row < 12; row += 4) {
            wide terms[4];
            wide_gather4(matrices, row, terms);
            SN_UNROLL
            for (size_t i = 0; i < 4; i++) {
                wide term = terms[i] * weights[k % 4];
                sum[row + i] = k == 0 ? term : sum[row + i] + term;
            }
        }
    }
}

// Three floats are moved as four. The fourth is overwritten by the next vertex.
SN_INLINE void transform(const wide *matrix, const sn_vec3 *in, int is_point, sn_vec3 *out) {
    const float *from[SN_WIDTH];
    float *to[SN_WIDTH];
    SN_UNROLL
    for (int lane = 0; lane < SN_WIDTH; lane++) {
        from[lane] = (const float *)&in[lane];
        to[lane] = (float *)&out[lane];
    }
    wide v[4], moved[4];
    wide_gather4(from, 0, v);
    SN_UNROLL
    for (int row = 0; row < 3; row++) {
        const wide *m = matrix + 4 * row;
        wide last = m[2] * v[2];
        moved[row] = (m[0] * v[0] + m[1] * v[1]) + (is_point ? last + m[3] : last);
    }
    moved[3] = moved[2];
    wide_scatter(to, 0, moved, 1);
}

static void skin(const sn_skin_run *shared_run) {
    const sn_skin_run run = *shared_run; // a copy, which no store below can change
    for (size_t vertex = 0; vertex < (size_t)run.strip_count * SN_STRIP; vertex += SN_WIDTH) {
        wide matrix[12] = {0};
        blend_matrices(&run, vertex, run.strips[vertex / SN_STRIP], matrix);
        transform(matrix, run.positions + vertex, 1, run.out_positions + vertex);
        if (run.normals) transform(matrix, run.normals + vertex, 0, run.out_normals + vertex);
    }
}

#endif
