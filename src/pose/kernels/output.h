// From local poses to all that `sn_pose_out` can ask for.
#ifndef SN_POSE_KERNELS_OUTPUT_H
#define SN_POSE_KERNELS_OUTPUT_H

#include "pose/kernels/bounds.h"
#include "pose/kernels/forms.h"
#include "pose/kernels/walk.h"

SN_INLINE void bind_wide(const sn_meshes *meshes, const wide_matrix *models, int32_t binding,
                         wide_matrix *out) {
    const float *numbers = (const float *)&meshes->inverse_binds[binding];
    wide_matrix inverse_bind;
    SN_UNROLL
    for (int i = 0; i < 12; i++) inverse_bind.at[i] = wide_splat(numbers[i]);
    multiply_wide(&models[meshes->bound_joints[binding]], &inverse_bind, out);
}

// Without `binds` they are the model's matrices.
SN_INLINE void send_matrices(outlet *o, const wide_matrix *models, bool binds, sn_form form) {
    const sn_meshes meshes = *o->job->meshes; // a copy, which no store below can change
    const int32_t count = binds ? meshes.binding_count : o->job->rig->joint_count;
    for (int32_t i = 0; i < count; i++) {
        const size_t place = make_room(o, (size_t)i);
        wide_matrix bound;
        if (binds) bind_wide(&meshes, models, i, &bound);
        send_matrix(o, place, binds ? &bound : &models[i], form);
    }
}

static void send_model_quats(outlet *o, const wide_matrix *models, wide_quat *reals) {
    const sn_rig *rig = o->job->rig;
    for (int32_t i = 0; i < rig->joint_count; i++) {
        const int32_t parent = rig->joints[i].parent;
        send_dual_quat(o, (size_t)i, &models[i], parent == SN_NONE ? NULL : &reals[parent],
                       &reals[i]);
    }
}

static void send_skinning_quats(outlet *o, const wide_matrix *models, wide_quat *reals) {
    const sn_meshes *meshes = o->job->meshes;
    for (const sn_skin_record *skin = meshes->skins; skin < meshes->skins + meshes->skin_count;
         skin++) {
        const sn_descent_record *descent = sn_mesh_data(meshes, skin->descent);
        const uint16_t *joints = meshes->bound_joints + skin->first_binding;
        for (int32_t i = 0; i < skin->binding_count; i++) {
            const int32_t binding = skin->first_binding + descent[i].binding;
            const wide_quat *guide = &reals[joints[descent[descent[i].above].binding]];
            wide_matrix bound;
            bind_wide(meshes, models, binding, &bound);
            send_dual_quat(o, (size_t)binding, &bound, i > 0 ? guide : NULL,
                           &reals[meshes->bound_joints[binding]]);
        }
    }
}

SN_INLINE void send_all(const sn_batch_output *job, const wide_matrix *models, bool binds,
                        wide_quat *reals) {
    outlet o;
    open_outlet(&o, job, binds ? &job->skinning : &job->model,
                binds ? job->meshes->binding_count : job->rig->joint_count);
    switch (o.sink->form) {
    case SN_FORM_3X4: send_matrices(&o, models, binds, SN_FORM_3X4); break;
    case SN_FORM_4X4_ROWS: send_matrices(&o, models, binds, SN_FORM_4X4_ROWS); break;
    case SN_FORM_4X4_COLUMNS: send_matrices(&o, models, binds, SN_FORM_4X4_COLUMNS); break;
    default: (binds ? send_skinning_quats : send_model_quats)(&o, models, reals);
    }
    flush_outlet(&o);
}

static void send_bounds(const sn_batch_output *job, const wide_matrix *models, wide_box *boxes) {
    wide values[sizeof(sn_bounds) / sizeof(float)];
    find_bounds(job, models, boxes, values);
    outlet o;
    open_outlet(&o, job, &job->bounds, 1);
    send_item(&o, make_room(&o, 0), values, sizeof(sn_bounds));
    flush_outlet(&o);
}

static void write_batch(const sn_batch_output *job) {
    wide_matrix *models = (wide_matrix *)((wide *)job->scratch + SN_STAGED_FLOATS) + 1;
    void *spare = models + job->rig->joint_count;
    walk w;
    begin_walk(&w, job, models);
    if (job->model.starts[0] && job->model.form == SN_FORM_3X4 && !job->write_combined) {
        outlet o;
        open_outlet(&o, job, &job->model, job->rig->joint_count);
        if (job->skinning.starts[0] || job->bounds.starts[0]) {
            walk_rig(&w, &o, false);
        } else {
            walk_rig(&w, &o, true);
        }
    } else {
        walk_rig(&w, NULL, false);
        if (job->model.starts[0]) send_all(job, models, false, spare);
    }
    if (job->skinning.starts[0]) send_all(job, models, true, spare);
    if (job->bounds.starts[0]) send_bounds(job, models, spare);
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
