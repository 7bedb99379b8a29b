// From local poses to all that `sn_pose_out` can ask for.
#ifndef SN_POSE_KERNELS_OUTPUT_H
#define SN_POSE_KERNELS_OUTPUT_H

#include "pose/kernels/bounds.h"
#include "pose/kernels/forms.h"

SN_INLINE void bind_wide(const sn_meshes *meshes, const wide_matrix *models, int32_t binding,
                         wide_matrix *out) {
    const float *numbers = (const float *)&meshes->inverse_binds[binding];
    wide_matrix inverse_bind;
    SN_UNROLL
    for (int i = 0; i < 12; i++) inverse_bind.at[i] = wide_splat(numbers[i]);
    multiply_wide(&models[meshes->bound_joints[binding]], &inverse_bind, out);
}

// With `meshes` these are the skinning matrices, and without them the model's.
SN_INLINE void send_matrices(stage s, const sn_meshes *meshes, const wide_matrix *models,
                             int32_t count, sn_form form) {
    for (int32_t i = 0; i < count; i++) {
        wide_matrix bound;
        if (meshes) bind_wide(meshes, models, i, &bound);
        stage_matrix(&s, (size_t)i, meshes ? &bound : &models[i], form);
    }
    flush_stage(&s, sn_form_size(form));
}

// Returns false if the form is not a matrix.
SN_INLINE bool send_as_matrices(stage s, const sn_meshes *meshes, const wide_matrix *models,
                                int32_t count) {
    switch (s.sink->form) {
    case SN_FORM_3X4: send_matrices(s, meshes, models, count, SN_FORM_3X4); return true;
    case SN_FORM_4X4_ROWS: send_matrices(s, meshes, models, count, SN_FORM_4X4_ROWS); return true;
    case SN_FORM_4X4_COLUMNS:
        send_matrices(s, meshes, models, count, SN_FORM_4X4_COLUMNS);
        return true;
    default: return false;
    }
}

static void send_models(stage s, const sn_rig *rig, const wide_matrix *models, wide_quat *reals) {
    if (send_as_matrices(s, NULL, models, rig->joint_count)) return;
    for (int32_t i = 0; i < rig->joint_count; i++) {
        const int32_t parent = rig->joints[i].parent;
        stage_dual_quat(&s, (size_t)i, &models[i], parent == SN_NONE ? NULL : &reals[parent],
                        &reals[i]);
    }
    flush_stage(&s, sn_form_size(s.sink->form));
}

static void send_skinning(stage s, const sn_meshes *meshes, const wide_matrix *models,
                          wide_quat *reals) {
    if (send_as_matrices(s, meshes, models, meshes->binding_count)) return;
    for (const sn_skin_record *skin = meshes->skins; skin < meshes->skins + meshes->skin_count;
         skin++) {
        const sn_descent_record *descent = sn_mesh_data(meshes, skin->descent);
        const uint16_t *joints = meshes->bound_joints + skin->first_binding;
        for (int32_t i = 0; i < skin->binding_count; i++) {
            const int32_t binding = skin->first_binding + descent[i].binding;
            const wide_quat *guide = &reals[joints[descent[descent[i].above].binding]];
            wide_matrix bound;
            bind_wide(meshes, models, binding, &bound);
            stage_dual_quat(&s, (size_t)binding, &bound, i > 0 ? guide : NULL,
                            &reals[meshes->bound_joints[binding]]);
        }
    }
    flush_stage(&s, sn_form_size(s.sink->form));
}

static void send_bounds(stage s, const sn_batch_output *job, const wide_matrix *models,
                        wide_box *boxes) {
    wide values[sizeof(sn_bounds) / sizeof(float)];
    find_bounds(job, models, boxes, values);
    stage_item(&s, 0, values, sizeof(sn_bounds));
    flush_stage(&s, sizeof(sn_bounds));
}

static void write_batch(const sn_batch_output *job) {
    float *floats = job->scratch;
    wide_matrix *models = (wide_matrix *)(floats + SN_STAGED_FLOATS * SN_WIDTH);
    void *spare = models + job->rig->joint_count;
    if (job->model.form == SN_FORM_3X4 && job->model.stride == sizeof(sn_matrix) &&
        !job->skinning.starts[0] && !job->bounds.starts[0] && !job->worlds[0]) {
        to_model_batch(job, models, true);
        return;
    }
    to_model_batch(job, models, false);
    if (job->model.starts[0])
        send_models((stage){&job->model, job->count, floats, 0, 0}, job->rig, models, spare);
    if (job->skinning.starts[0]) {
        send_skinning((stage){&job->skinning, job->count, floats, 0, 0}, job->meshes, models,
                      spare);
    }
    if (job->bounds.starts[0])
        send_bounds((stage){&job->bounds, job->count, floats, 0, 0}, job, models, spare);
}

// A transform is ten floats, staged as twelve.
static void to_transforms(const sn_rig *rig, const sn_tiled_pose *pose, void *out, size_t stride) {
    float staged[SN_WIDTH][12], *places[SN_WIDTH];
    for (int lane = 0; lane < SN_WIDTH; lane++) places[lane] = staged[lane];
    for (int32_t first = 0; first < rig->joint_count; first += SN_WIDTH) {
        const sn_tile *const *group = pose->tiles + sn_tile_of(first, SN_ROTATION);
        wide values[12];
        load_rows(group[SN_ROTATION], first % SN_LANES, values);
        load_rows(group[SN_TRANSLATION], first % SN_LANES, values + 4);
        load_rows(group[SN_SCALE], first % SN_LANES, values + 7);
        values[11] = values[10];
        const wide length = length_of(values);
        SN_UNROLL
        for (int row = 0; row < SN_ROWS; row++) values[row] /= length;
        wide_scatter(places, 0, values, 3);
        for (int32_t lane = 0; lane < SN_WIDTH && first + lane < rig->joint_count; lane++) {
            memcpy((char *)out + (size_t)(first + lane) * stride, staged[lane],
                   sizeof(sn_transform));
        }
    }
}

#endif
