#include "actor/evaluate.h"

#include "pack/pack.h"
#include "pose/mirror.h"

typedef struct batch {
    const sn_pack *pack;
    const sn_kernels *kernels;
    sn_workspace *workspace;
    int32_t count;
} batch;

_Static_assert(SN_MAX_PLAN_DEPTH <= SN_MAX_LAYERED, "one step may layer the whole stack");

// Every lane's frames are asked for before any is read, so their cache misses overlap.
static void queue_plan(const sn_pack *pack, const sn_plan *plan, sn_lane *lane, sn_task *tasks) {
    lane->task_count = plan->count;
    lane->inertia = plan->inertia;
    if (plan->inertia) lane->request = plan->request, lane->now = plan->now;
    for (int32_t i = 0; i < plan->count; i++) {
        const sn_plan_step *step = &plan->steps[i];
        sn_task *task = &tasks[i];
        task->op = step->op;
        task->in_model_space = step->in_model_space;
        task->mask = step->mask;
        task->count = step->count;
        task->weight = step->weight;
        if (step->op != SN_PLAN_SAMPLE) continue;
        task->cursor = sn_seek(&pack->clips, step->clip, step->time);
        sn_prefetch_frames(&task->cursor);
    }
}

// Returns how many poses it took from the top of the stack, which `top` is just past.
static int32_t run_layering(const batch *b, const sn_task *task, const sn_tiled_pose *top,
                            const float *weights, const int16_t *masks) {
    const bool adds = task->op == SN_PLAN_ADD;
    const int32_t count = adds ? 3 : task->count + 1;
    sn_share shares[SN_MAX_PLAN_DEPTH];
    for (int32_t i = 1; i < count - adds; i++) {
        shares[i] = (sn_share){weights[i - count], sn_mask_at(&b->pack->masks, masks[i - count])};
    }
    const sn_layering layering = {adds, count, top - count, shares,
                                  task->in_model_space ? b->workspace->rotations : NULL};
    if (count > 1) b->kernels->layer(&b->pack->rig, &layering);
    return count;
}

static void run_lane(const batch *b, int32_t index, const sn_task *tasks) {
    const sn_lane *lane = &b->workspace->lanes[index];
    const sn_rig *rig = &b->pack->rig;
    sn_tiled_pose *stack = b->workspace->stack;
    float weights[SN_MAX_PLAN_DEPTH];
    int16_t *masks = b->workspace->masks;
    int32_t depth = 0;
    stack[0] = b->workspace->results[index];
    for (const sn_task *task = tasks, *end = task + lane->task_count; task < end; task++) {
        switch (task->op) {
        case SN_PLAN_SAMPLE: b->kernels->sample(rig, &task->cursor, &stack[depth]); break;
        case SN_PLAN_BLEND:
            depth -= task->count;
            sn_normalize_weights(&weights[depth], task->count);
            b->kernels->blend(rig, &stack[depth], &weights[depth], task->count, &stack[depth]);
            break;
        case SN_PLAN_MIRROR: sn_mirror_pose(rig, &b->pack->mirror, &stack[--depth]); break;
        case SN_PLAN_OVERRIDE:
        case SN_PLAN_ADD:
            depth -= run_layering(b, task, &stack[depth], &weights[depth], &masks[depth]);
            break;
        default: break;
        }
        masks[depth] = task->mask;
        weights[depth++] = task->weight;
    }
    if (lane->inertia) {
        sn_apply_inertia(b->kernels, rig, lane->inertia, lane->request, lane->now, &stack[0]);
    }
}

static void run_lanes(const batch *b, int32_t first, int32_t end) {
    const sn_task *tasks = b->workspace->tasks;
    for (int32_t i = first; i < end; tasks += b->workspace->lanes[i++].task_count) {
        run_lane(b, i, tasks);
    }
}

// Lanes wait until all are planned, unless their plans are so long that they fill the queue.
static void pose_batch(const batch *b, sn_planner *planner, const void *characters, int32_t first) {
    sn_workspace *workspace = b->workspace;
    sn_plan *plan = &workspace->plan;
    int32_t waiting = 0, queued = 0;
    for (int32_t i = 0; i < b->count; i++) {
        plan->count = 0;
        plan->inertia = NULL;
        planner(characters, first + i, plan);
        if (queued + plan->count > SN_MAX_PLAN_STEPS) {
            run_lanes(b, waiting, i);
            waiting = i, queued = 0;
        }
        queue_plan(b->pack, plan, &workspace->lanes[i], &workspace->tasks[queued]);
        queued += plan->count;
    }
    run_lanes(b, waiting, b->count);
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
        pose_batch(&b, planner, characters, first);
        write_results(&b, out);
    }
}
