// Posing actors.
#include "actor/actor.h"
#include "actor/evaluate.h"
#include "base/float_mode.h"
#include "pack/pack.h"

static void plan_actor(const void *characters, int32_t index, sn_plan *plan) {
    sn_actor *const *actors = characters;
    sn_actor_plan(actors[index], plan);
}

bool sn_pose_crowd(sn_actor *const *actors, int32_t count, sn_workspace *workspace,
                   const sn_pose_out *out) {
    for (int32_t i = 0; i < count; i++) {
        if (!actors[i] || !sn_workspace_fits(workspace, actors[i]->logic.pack) ||
            !sn_output_fits(out, actors[i]->logic.pack))
            return false;
    }
    sn_seat seat = {0};
    sn_float_mode host = sn_float_mode_enter();
    for (int32_t first = 0, end = 0; first < count; first = end) {
        const sn_pack *pack = actors[first]->logic.pack;
        while (end < count && actors[end]->logic.pack == pack) end++;
        sn_evaluate_plans(pack, plan_actor, actors + first, end - first, workspace, out, &seat);
    }
    sn_float_mode_leave(host);
    return count >= 0;
}

bool sn_pose(sn_actor *actor, sn_workspace *workspace, const sn_pose_out *out) {
    return sn_pose_crowd(&actor, 1, workspace, out);
}

uint64_t sn_pose_hash(const sn_actor *actor, const sn_matrix *model, const float *morph_weights) {
    const sn_rig *rig = &actor->logic.pack->rig;
    uint64_t hash = sn_hash(sn_state_hash(actor), model, (size_t)rig->joint_count * sizeof *model);
    size_t morph_count = morph_weights ? (size_t)rig->morph_count : 0;
    return sn_hash(hash, morph_weights, morph_count * sizeof *morph_weights);
}
