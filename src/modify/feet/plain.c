#include "sinew/feet.h"

#include "base/float_mode.h"
#include "base/reserved.h"
#include "modify/feet/clips.h"
#include "modify/feet/work.h"
#include "modify/solver.h"

enum {
    BEGUN = SN_FEET_FLOATS(SN_MAX_LEGS)
}; // after the solver's numbers: 1 from the first call on

_Static_assert(sizeof((sn_feet_state){0}.numbers) > BEGUN * sizeof(float) &&
                   SN_MAX_FEET_CLIPS <= SN_MAX_SHOWN,
               "there is room");

static const sn_modifier *feet_of(const sn_local_pose *pose, int32_t modifier) {
    if (!pose || !sn_is_index(modifier, pose->pack->modifiers.count)) return NULL;
    const sn_modifier *found = &pose->pack->modifiers.items[modifier];
    return found->record->type == SN_MODIFIER_FEET ? found : NULL;
}

static bool take_clips(const sn_pack *pack, const sn_feet_desc *desc, sn_showing_clips *showing) {
    showing->count = desc->clip_count;
    if (desc->clip_count < 0 || desc->clip_count > SN_MAX_FEET_CLIPS ||
        (desc->clip_count > 0 && !desc->clips))
        return false;
    for (int32_t i = 0; i < desc->clip_count; i++) {
        const sn_feet_clip *c = &desc->clips[i];
        if (!sn_is_index(c->clip, pack->clips.count) || !sn_is_within(c->weight, 0, 1) ||
            !SN_IS_KNOWN(c))
            return false;
        showing->items[i] = (sn_showing_clip){c->time, c->weight, c->clip, c->mirrored};
    }
    return true;
}

static bool is_sound(const sn_modifier *modifier, const sn_feet_state *state,
                     const sn_feet_desc *desc) {
    for (uint32_t i = 0; i < modifier->needs.float_count; i++) {
        if (!sn_is_within(state->numbers[i], -SN_MAX_REMEMBERED, SN_MAX_REMEMBERED)) return false;
    }
    return SN_IS_KNOWN(desc) && sn_is_known_world(desc->world) && desc->dt >= 0 &&
           desc->dt <= SN_LONGEST_MODIFIER_GAP &&
           sn_is_root_within(&desc->root, SN_MAX_REMEMBERED) &&
           sn_is_root_within(&state->root, SN_MAX_REMEMBERED) &&
           sn_is_within(desc->stride, 0, SN_LONGEST_STRIDE) &&
           (desc->stride == 0 || desc->stride >= SN_SHORTEST_STRIDE);
}

void sn_solve_feet(const sn_feet_task *task, const sn_world *world, sn_root root) {
    sn_feet_work work;
    sn_probe probes[SN_FEET_PROBES];
    sn_inquirer inquirer = {.world = world, .root = root, .probes = probes};
    for (inquirer.count = sn_begin_feet(task, &work, probes); inquirer.count > 0;
         inquirer.count = sn_go_on_with_feet(&work, probes))
        sn_cast_probes(&inquirer, 1);
}

static bool place_feet(sn_local_pose *pose, const sn_modifier *modifier, sn_feet_state *state,
                       const sn_feet_desc *desc, float weight) {
    sn_showing_clips showing;
    if (!sn_is_within(weight, 0, 1) || !is_sound(modifier, state, desc) ||
        !take_clips(pose->pack, desc, &showing))
        return false;
    const sn_armature armature = sn_armature_of(pose);
    const bool is_fresh = state->numbers[BEGUN] == 0 || desc->is_teleported;
    sn_feet_task task = {.armature = &armature,
                         .weight = weight,
                         .stride = desc->stride > 0 ? desc->stride : 1,
                         .locks = !desc->is_unlocked,
                         .is_grounded = !desc->is_airborne,
                         .memory = state->numbers,
                         .is_fresh = is_fresh,
                         .elapsed = is_fresh ? 0 : sn_to_seconds(desc->dt),
                         .shift =
                             is_fresh ? SN_NO_SHIFT : sn_shift_between(&state->root, &desc->root)};
    sn_brief_feet(pose->pack, modifier->data, &showing, &task);
    sn_solve_feet(&task, desc->world, desc->root);
    state->root = desc->root;
    state->numbers[BEGUN] = 1;
    return true;
}

bool sn_place_feet(sn_local_pose *pose, int32_t modifier, sn_feet_state *state,
                   const sn_feet_desc *desc, float weight) {
    const sn_modifier *feet = feet_of(pose, modifier);
    const sn_float_mode host = sn_float_mode_enter();
    volatile float held_weight = weight; // so that it is looked at only after the mode is set
    const bool is_done = feet && state && desc && place_feet(pose, feet, state, desc, held_weight);
    sn_float_mode_leave(host);
    return is_done;
}

static bool scale_steps(sn_local_pose *pose, const sn_feet_data *feet, sn_vec3 way, float scale) {
    if (!sn_are_moderate((const float[]){way.x, way.y, way.z}, 3) ||
        !sn_is_within(scale, SN_SHORTEST_STRIDE, SN_LONGEST_STRIDE))
        return false;
    const sn_armature armature = sn_armature_of(pose);
    sn_scale_step_length(&armature, &feet->legs,
                         &(sn_step_scale){sn_direction((sn_dvec3){way.x, 0, way.z}), scale});
    return true;
}

bool sn_scale_steps(sn_local_pose *pose, int32_t modifier, sn_vec3 way, float scale) {
    const sn_modifier *feet = feet_of(pose, modifier);
    const sn_float_mode host = sn_float_mode_enter();
    volatile sn_vec3 held_way = way;
    volatile float held_scale = scale;
    const bool is_done = feet && scale_steps(pose, feet->data, held_way, held_scale);
    sn_float_mode_leave(host);
    return is_done;
}
