#include "actor/workspace.h"

#include "actor/output.h"

sn_workspace *sn_workspace_create(const sn_pack *pack, sn_error *error) {
    if (!pack) {
        sn_set_error(error, SN_ERROR_ARGUMENT, "a workspace needs a pack");
        return NULL;
    }
    const sn_rig *rig = &pack->rig;
    size_t head = sn_align(sizeof(sn_workspace), SN_CACHE_LINE);
    size_t pose_size = sn_tiled_pose_size(rig->tile_count);
    size_t poses_size = (SN_MAX_WIDTH + SN_MAX_PLAN_DEPTH - 1) * pose_size;
    size_t output_size = sn_align(sn_output_scratch_size(rig->joint_count), SN_CACHE_LINE);
    size_t rotations_size =
        SN_MAX_PLAN_DEPTH * (size_t)sn_group_count(rig->joint_count) * sizeof(sn_tile);
    sn_workspace *workspace =
        sn_allocate_raw(&pack->allocator, head + poses_size + output_size + rotations_size, error);
    if (!workspace) return NULL;

    workspace->allocator = pack->allocator;
    workspace->joint_count = rig->joint_count;
    workspace->morph_count = rig->morph_count;
    char *next = (char *)workspace + head;
    for (int i = 0; i < SN_MAX_WIDTH; i++, next += pose_size) {
        workspace->results[i] = sn_tiled_pose_at(next, rig->tile_count);
    }
    for (int i = 1; i < SN_MAX_PLAN_DEPTH; i++, next += pose_size) {
        workspace->stack[i] = sn_tiled_pose_at(next, rig->tile_count);
    }
    workspace->output = next;
    workspace->rotations = (sn_tile *)(next + output_size);
    return workspace;
}

void sn_workspace_destroy(sn_workspace *workspace) {
    if (workspace) sn_release(&workspace->allocator, workspace);
}

bool sn_workspace_fits(const sn_workspace *workspace, const sn_pack *pack) {
    return pack->rig.joint_count <= workspace->joint_count &&
           pack->rig.morph_count <= workspace->morph_count;
}
