#include "formats/script.h"

#include "sinew/layers.h"

// Each setter refuses an input of another type, so the one that accepts is the right one.
static bool set_input(sn_actor *actor, sn_input input, const float *v) {
    sn_vec3 vector = {v[0], v[1], v[2]};
    return sn_set_number(actor, input, v[0]) || sn_set_bool(actor, input, v[0] != 0) ||
           sn_fire(actor, input) || sn_set_vector(actor, input, vector) ||
           sn_set_placement(actor, input, vector, (sn_quat){v[3], v[4], v[5], v[6]});
}

bool sn_apply_happening(sn_actor *actor, const sn_happening *happening) {
    int32_t layer = happening->layer, index = happening->index;
    sn_time time = happening->duration;
    switch (happening->kind) {
    case SN_HAPPEN_SAVE:
    case SN_HAPPEN_RESTORE:
    case SN_HAPPEN_DT: return true;
    case SN_HAPPEN_INPUT: return set_input(actor, happening->input, happening->value);
    case SN_HAPPEN_TARGET: sn_set_target(actor, happening->number); return true;
    case SN_HAPPEN_SURFACE: sn_set_surface(actor, (uint32_t)happening->number); return true;
    case SN_HAPPEN_PLAY:
        return sn_play(actor, layer, index,
                       &(sn_play_desc){.once = true, .fade = time, .fade_out = time});
    case SN_HAPPEN_LOOP:
        return sn_play(actor, layer, index, &(sn_play_desc){.loop = true, .fade = time});
    case SN_HAPPEN_STOP: return sn_stop(actor, layer, time);
    case SN_HAPPEN_GOTO: return sn_go_to_state(actor, layer, index, time);
    case SN_HAPPEN_SEEK: return sn_seek_layer(actor, layer, time);
    case SN_HAPPEN_SPEED:
    case SN_HAPPEN_PAUSE:
    case SN_HAPPEN_RESUME:
    case SN_HAPPEN_REVERSE: return sn_set_layer_speed(actor, layer, happening->value[0]);
    case SN_HAPPEN_WEIGHT: return sn_set_layer_weight(actor, layer, happening->value[0]);
    }
    return false;
}
