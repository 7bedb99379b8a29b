#include "actor/evaluate.h"

#include "pack/pack.h"

typedef struct batch {
    const sn_pack *pack;
    const sn_kernels *kernels;
    sn_workspace *workspace;
    int32_t count;
} batch;

// Every lane's frames are asked for before any is read, so their cache misses overlap.
static void seek_samples(const sn_pack *pack, sn_lane *lane) {
    for (int32_t i = 0; i < lane->plan.count; i++) {
        const sn_plan_step *step = &lane->plan.steps[i];
        if (step->op != SN_PLAN_SAMPLE) continue;
        lane->cursors[i] = sn_seek(&pack->clips, step->clip, step->time);
        sn_prefetch_frames(&lane->cursors[i]);
    }
}

static void run_plan(const batch *b, int32_t index) {
    const sn_lane *lane = &b->workspace->lanes[index];
    sn_tiled_pose *stack = b->workspace->stack;
    float weights[SN_MAX_PLAN_DEPTH];
    int32_t depth = 0;
    stack[0] = b->workspace->results[index];
    for (int32_t i = 0; i < lane->plan.count; i++) {
        const sn_plan_step *step = &lane->plan.steps[i];
        switch (step->op) {
        case SN_PLAN_SAMPLE:
            b->kernels->sample(&b->pack->rig, &lane->cursors[i], &stack[depth]);
            break;
        case SN_PLAN_BLEND:
            depth -= step->count;
            sn_normalize_weights(&weights[depth], step->count);
            b->kernels->blend(&b->pack->rig, &stack[depth], &weights[depth], step->count,
                              &stack[depth]);
            break;
        default: break;
        }
        weights[depth++] = step->weight;
    }
}

static void write_model(const batch *b, sn_matrix *model) {
    const sn_rig *rig = &b->pack->rig;
    const sn_tiled_pose *poses = b->workspace->results;
    // A batch costs the same however many of its lanes are empty.
    if (2 * b->count > b->kernels->width) {
        b->kernels->to_model_batch(rig, poses, b->count, model, b->workspace->path);
        return;
    }
    for (int32_t i = 0; i < b->count; i++) {
        b->kernels->to_model(rig, &poses[i], model + i * rig->joint_count);
    }
}

static void write_results(const batch *b, sn_pose_out *out) {
    const sn_rig *rig = &b->pack->rig;
    sn_matrix *model = out->model ? out->model : b->workspace->model;
    if (out->model || out->skinning) write_model(b, model);
    if (out->model) out->model += b->count * rig->joint_count;
    for (int32_t i = 0; out->skinning && i < b->count; i++) {
        b->kernels->bind(&b->pack->meshes, model + i * rig->joint_count, out->skinning);
        out->skinning += b->pack->meshes.binding_count;
    }
    for (int32_t i = 0; out->local && i < b->count; i++) {
        sn_write_transforms(rig, &b->workspace->results[i], out->local);
        out->local += rig->joint_count;
    }
    for (int32_t i = 0; out->morph_weights && i < b->count; i++) {
        sn_write_morph_weights(rig, &b->workspace->results[i], out->morph_weights);
        out->morph_weights += rig->morph_count;
    }
}

void sn_evaluate_plans(const sn_pack *pack, sn_planner *planner, const void *characters,
                       int32_t count, sn_workspace *workspace, sn_pose_out *out) {
    batch b = {pack, sn_kernels_for(pack->isa), workspace, 0};
    for (int32_t first = 0; first < count; first += b.count) {
        b.count = count - first < b.kernels->width ? count - first : b.kernels->width;
        for (int32_t i = 0; i < b.count; i++) {
            sn_lane *lane = &workspace->lanes[i];
            lane->plan.count = 0;
            planner(characters, first + i, &lane->plan);
            seek_samples(pack, lane);
        }
        for (int32_t i = 0; i < b.count; i++) run_plan(&b, i);
        write_results(&b, out);
    }
}
