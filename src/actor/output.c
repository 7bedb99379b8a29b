#include "actor/output.h"

static size_t batch_size(int32_t joint_count) {
    return SN_MAX_WIDTH * (size_t)joint_count * sizeof(sn_matrix);
}

size_t sn_output_scratch_size(int32_t joint_count) {
    return 2 * batch_size(joint_count);
}

bool sn_output_fits(const sn_pose_out *out, const sn_pack *pack) {
    return out && pack;
}

static void write_models(const sn_posed_batch *b, sn_matrix *const *models) {
    const sn_rig *rig = &b->pack->rig;
    // A batch costs the same however many of its lanes are empty.
    if (2 * b->count > b->kernels->width) {
        b->kernels->to_model_batch(rig, b->poses, b->count, models,
                                   (char *)b->scratch + batch_size(rig->joint_count));
        return;
    }
    for (int32_t i = 0; i < b->count; i++) b->kernels->to_model(rig, &b->poses[i], models[i]);
}

void sn_write_output(const sn_posed_batch *b, const sn_pose_out *out) {
    const sn_rig *rig = &b->pack->rig;
    sn_matrix *models[SN_MAX_WIDTH];
    for (int32_t i = 0; i < b->count; i++) {
        models[i] = out->model ? out->model + b->seats[i].joints
                               : (sn_matrix *)b->scratch + i * rig->joint_count;
    }
    if (out->model || out->skinning) write_models(b, models);
    for (int32_t i = 0; out->skinning && i < b->count; i++)
        b->kernels->bind(&b->pack->meshes, models[i], out->skinning + b->seats[i].bindings);
    for (int32_t i = 0; out->local && i < b->count; i++)
        sn_write_transforms(rig, &b->poses[i], out->local + b->seats[i].joints);
    for (int32_t i = 0; out->morph_weights && i < b->count; i++)
        sn_write_morph_weights(rig, &b->poses[i], out->morph_weights + b->seats[i].morphs);
}
