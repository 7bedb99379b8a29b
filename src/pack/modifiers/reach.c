#include "pack/modifiers/reach.h"

#include "base/reserved.h"
#include "pack/pack.h"

_Static_assert(sizeof(sn_reach_data) == 48 && sizeof(sn_ik_joint) == 48, "no padding");

bool sn_is_sound_limb(const sn_pack *pack, const sn_modifier *modifier,
                      const sn_limb_record *limb) {
    return sn_is_chain(&pack->rig, limb->joints, 3) && sn_is_moderate_vector(limb->hinge) &&
           sn_may_have_operand(modifier, limb->pole, 3);
}

static bool is_sound_limit(const sn_rig *rig, const sn_ik_joint *limit) {
    const float half_turn = (float)SN_PI;
    const sn_vec3 hinge = limit->hinge;
    const uint8_t is_loose = *(const uint8_t *)&limit->is_loose; // a pack may have any byte there
    return SN_IS_KNOWN(limit) && sn_is_index(limit->joint, rig->joint_count) &&
           (uint32_t)limit->kind <= SN_IK_HINGE && is_loose <= 1 && sn_is_moderate_vector(hinge) &&
           sn_is_between(limit->cone, 0, half_turn) &&
           sn_is_between(limit->max, -half_turn, half_turn) &&
           sn_is_between(limit->min, -half_turn, limit->max) &&
           sn_is_between(limit->stiffness, 0, 1) &&
           (limit->kind != SN_IK_HINGE || hinge.x != 0 || hinge.y != 0 || hinge.z != 0);
}

bool sn_are_sound_limits(const sn_rig *rig, const sn_ik_joint *limits, int32_t count) {
    if (count < 0 || count > SN_MAX_IK_JOINTS || (count > 0 && !limits)) return false;
    for (int32_t i = 0; i < count; i++) {
        if (!is_sound_limit(rig, &limits[i])) return false;
    }
    return true;
}

bool sn_is_sound_chain(const sn_rig *rig, const sn_ik_joint *chain, int32_t count) {
    if (count < 2 || !sn_are_sound_limits(rig, chain, count)) return false;
    for (int32_t i = 1; i < count; i++) {
        if (!sn_hangs_from(rig, rig->joints[chain[i].joint].parent, chain[i - 1].joint))
            return false;
    }
    return true;
}

static bool load(const sn_pack *pack, sn_modifier *modifier) {
    const sn_reach_data *reach = modifier->data;
    const size_t room = (modifier->record->size - sizeof *reach) / sizeof(sn_ik_joint);
    if (!sn_has_operand(modifier, reach->target, 3) ||
        !sn_may_have_operand(modifier, reach->soft, 1) ||
        !sn_may_have_operand(modifier, reach->twist, 1))
        return false;
    if (reach->chain_count == 0) return sn_is_sound_limb(pack, modifier, &reach->limb);
    // Two answers, each of a vector for each joint.
    const uint32_t floats = 6 * (uint32_t)reach->chain_count;
    modifier->needs = (sn_modifier_needs){.memory_size = 4 * floats, .float_count = floats};
    return (size_t)reach->chain_count <= room &&
           sn_is_sound_chain(&pack->rig, reach->chain, reach->chain_count) &&
           sn_may_have_operand(modifier, reach->limb.pole, 3) && reach->tries >= 1 &&
           reach->tries <= SN_MOST_TRIES;
}

const sn_modifier_format sn_reach_format = {sizeof(sn_reach_data), load};
