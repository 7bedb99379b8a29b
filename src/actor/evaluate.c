#include "actor/evaluate.h"

#include "pack/pack.h"
#include "pose/mirror.h"

typedef struct batch {
    const sn_pack *pack;
    const sn_tile_set *wanted;
    const sn_kernels *kernels;
    sn_desk *desk;
} batch;

_Static_assert(SN_MAX_PLAN_DEPTH <= SN_MAX_LAYERED, "one step may layer the whole stack");

static const uint8_t *tiles_wanted_of(const batch *b, const sn_plan *plan, int32_t sample) {
    const sn_plan_step *step = &plan->steps[sample];
    if (!b->wanted && step->layer == SN_NONE) return NULL;
    const sn_tile_set *set = b->wanted ? b->wanted : &b->pack->needs.of_layers[step->layer];
    return sample + 1 < plan->count && step[1].op == SN_PLAN_MIRROR ? set->mirrored : set->plain;
}

// Every lane's frames are asked for before any is read, so their cache misses overlap.
static void queue_plan(const batch *b, const sn_plan *plan, sn_lane *lane, sn_task *tasks,
                       sn_cursor *cursors) {
    lane->task_count = plan->count;
    lane->inertia = plan->inertia;
    if (plan->inertia) lane->request = plan->request, lane->now = plan->now;
    for (int32_t i = 0, samples = 0; i < plan->count; i++) {
        const sn_plan_step *step = &plan->steps[i];
        sn_task *task = &tasks[i];
        task->op = step->op;
        task->in_model_space = step->in_model_space;
        task->mask = step->mask;
        task->count = step->count;
        task->weight = step->weight;
        task->fuses = false;
        if (step->op == SN_PLAN_BLEND && samples >= step->count) {
            task->fuses = true;
            for (int32_t k = 1; k <= step->count; k++) task[-k].fuses = true;
        }
        samples = step->op == SN_PLAN_SAMPLE ? samples + 1 : 0;
        if (step->op != SN_PLAN_SAMPLE) continue;
        cursors[i] = sn_seek(&b->pack->clips, step->clip, step->time);
        cursors[i].wanted = tiles_wanted_of(b, plan, i);
        sn_prefetch_frames(&cursors[i]);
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
                                  task->in_model_space ? b->desk->rotations : NULL};
    if (count > 1) b->kernels->layer(&b->pack->rig, &layering);
    return count;
}

static void run_lane(const batch *b, int32_t index, const sn_task *tasks) {
    const sn_lane *lane = &b->desk->lanes[index];
    const sn_rig *rig = &b->pack->rig;
    sn_tiled_pose *stack = b->desk->stack;
    float weights[SN_MAX_PLAN_DEPTH];
    int16_t *masks = b->desk->masks;
    int32_t depth = 0;
    stack[0] = b->desk->results[index];
    for (const sn_task *task = tasks, *end = task + lane->task_count; task < end; task++) {
        const sn_cursor *cursor = &b->desk->cursors[task - b->desk->tasks];
        switch (task->op) {
        case SN_PLAN_SAMPLE:
            if (!task->fuses) b->kernels->sampler.sample(rig, cursor, &stack[depth]);
            break;
        case SN_PLAN_BLEND:
            depth -= task->count;
            sn_normalize_weights(&weights[depth], task->count);
            if (task->fuses) {
                b->kernels->sampler.blend_clips(rig, cursor - task->count, &weights[depth],
                                                task->count, &stack[depth]);
            } else {
                b->kernels->sampler.blend(rig, &stack[depth], &weights[depth], task->count,
                                          &stack[depth]);
            }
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
        sn_apply_inertia(b->kernels, rig, lane->inertia, &lane->request, lane->now, &stack[0]);
    }
}

static void run_lanes(const batch *b, int32_t first, int32_t end) {
    const sn_task *tasks = b->desk->tasks;
    for (int32_t i = first; i < end; tasks += b->desk->lanes[i++].task_count) {
        run_lane(b, i, tasks);
    }
}

// Lanes wait until all are planned, unless their plans are so long that they fill the queue.
void sn_evaluate_batch(const sn_batch *members, sn_planner *planner, const void *characters,
                       sn_desk *desk) {
    const batch b = {members->pack, members->wanted, sn_kernels_for(members->pack->isa), desk};
    sn_plan *plan = &desk->plan;
    int32_t waiting = 0, queued = 0;
    for (int32_t i = 0; i < members->count; i++) {
        sn_empty_plan(plan);
        planner(characters, members->indices[i], desk);
        if (queued + plan->count > SN_MAX_PLAN_STEPS) {
            run_lanes(&b, waiting, i);
            waiting = i, queued = 0;
        }
        queue_plan(&b, plan, &desk->lanes[i], &desk->tasks[queued], &desk->cursors[queued]);
        queued += plan->count;
    }
    run_lanes(&b, waiting, members->count);
}
