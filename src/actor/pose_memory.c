#include "actor/pose_memory.h"

#include "pose/keys.h"

#include <string.h>

size_t sn_pose_memory_size(const sn_pack *pack) {
    const size_t inertia = pack->graph.has_inertia ? sn_inertia_size(&pack->rig) : 0;
    if (!pack->lods.need_memory) return inertia;
    const size_t keys = sn_keys_size(&pack->rig);
    return (inertia > keys ? inertia : keys) + sizeof(sn_tween);
}

sn_tween sn_tween_in(const sn_pack *pack, const void *bytes) {
    sn_tween tween = {0};
    if (pack->lods.need_memory)
        memcpy(&tween, (const char *)bytes + sn_pose_memory_size(pack) - sizeof tween,
               sizeof tween);
    return tween;
}

bool sn_pose_memory_is_sound(const sn_pack *pack, const void *bytes) {
    const sn_tween tween = sn_tween_in(pack, bytes);
    if (!sn_tween_is_sound(&tween)) return false;
    if (tween.stage == SN_TWEEN_KEYED) return sn_keys_are_sound(&pack->rig, bytes);
    return !pack->graph.has_inertia || sn_inertia_is_sound(&pack->rig, bytes);
}

void sn_forget_poses(sn_actor *actor) {
    memset(sn_state_block(actor), 0, sn_pose_memory_size(actor->logic.pack));
}
