// `sn_ragdoll`, for those who bring their own logic.
#include "base/float_mode.h"
#include "base/reserved.h"
#include "modify/ragdoll/doll.h"
#include "modify/solver.h"

// The modifier's own memory follows.
typedef struct plain_memory {
    sn_root root;
    uint64_t hits;
} plain_memory;

size_t sn_ragdoll_state_size(const sn_pack *pack, int32_t modifier) {
    return sn_ragdoll_in(pack, modifier)
               ? sizeof(plain_memory) + pack->modifiers.items[modifier].needs.memory_size
               : 0;
}

static bool is_sound(const sn_ragdoll_desc *desc, float weight) {
    const float numbers[] = {weight,          desc->power,     desc->pin,
                             desc->impulse.x, desc->impulse.y, desc->impulse.z,
                             desc->at.x,      desc->at.y,      desc->at.z};
    if (!sn_are_moderate(numbers, SN_COUNT_OF(numbers)) ||
        !sn_is_root_within(&desc->root, SN_MAX_OPERAND))
        return false;
    for (int i = 0; i < 3; i++) {
        if (numbers[i] < 0 || numbers[i] > 1) return false;
    }
    return SN_IS_KNOWN(desc) && sn_is_known_world(desc->world) && desc->dt >= 0 &&
           desc->dt <= SN_LONGEST_MODIFIER_GAP;
}

static void take_turn(sn_local_pose *pose, int32_t modifier, plain_memory *plain,
                      const sn_ragdoll_desc *desc, float weight, sn_ragdoll_report *report) {
    const sn_armature armature = sn_armature_of(pose);
    sn_ragdoll_memory *memory = (void *)(plain + 1);
    plain->hits += desc->impulse.x != 0 || desc->impulse.y != 0 || desc->impulse.z != 0;
    const sn_doll doll = {.pack = pose->pack,
                          .modifier = modifier,
                          .data = sn_ragdoll_in(pose->pack, modifier),
                          .memory = memory,
                          .armature = &armature,
                          .world = desc->world,
                          .root = desc->root,
                          .shift = memory->stage == SN_DOLL_UNSEEN
                                       ? SN_NO_SHIFT
                                       : sn_shift_between(&plain->root, &desc->root),
                          .elapsed = desc->dt,
                          .falls = weight > 0,
                          .hit = (uint32_t)plain->hits,
                          .age = desc->dt,
                          .impulse = sn_dvec3_of(desc->impulse),
                          .at = sn_dvec3_of(desc->at),
                          .has_point = true,
                          .weight = weight,
                          .power = desc->power,
                          .pin = desc->pin};
    sn_take_doll_turn(&doll);
    plain->root = desc->root;
    if (!report) return;
    *report = doll.falls ? sn_report_of_doll(doll.data, memory, &desc->root)
                         : (sn_ragdoll_report){.root = desc->root};
}

bool sn_ragdoll(sn_local_pose *pose, int32_t modifier, void *state, const sn_ragdoll_desc *desc,
                float weight, sn_ragdoll_report *report) {
    if (!pose || !desc || !state || (uintptr_t)state % 8 != 0 ||
        !sn_ragdoll_in(pose->pack, modifier))
        return false;
    const sn_float_mode host = sn_float_mode_enter();
    volatile float held_weight = weight; // so that it is looked at only after the mode is set
    const bool is_done = is_sound(desc, held_weight);
    if (is_done) take_turn(pose, modifier, state, desc, held_weight, report);
    sn_float_mode_leave(host);
    return is_done;
}
