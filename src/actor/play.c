// The game's own say over a layer.
#include "actor/actor.h"

#include "base/float_mode.h"
#include "base/scalar.h"
#include "logic/layer.h"
#include "logic/machine/machine.h"

static void skip_ahead(sn_playhead *playhead, sn_time start) {
    if (start <= 0 || playhead->length == 0) return;
    sn_time skipped = playhead->loop == SN_LOOP_ONCE ? sn_clamp_int(start, 0, playhead->length)
                                                     : start % playhead->length;
    sn_move_playhead(playhead, (playhead->entered_backward ? -skipped : skipped) * SN_SPEED_UNIT);
}

static bool play(const sn_logic *logic, int32_t layer, int32_t clip, const sn_play_desc *desc) {
    if (!isfinite(desc->speed)) return false;
    int32_t speed = desc->speed == 0 ? SN_SPEED_UNIT : sn_round_speed(desc->speed);
    sn_playhead playhead = sn_clip_playhead(logic->pack, clip, speed, desc->loop);
    skip_ahead(&playhead, desc->start);
    sn_fade_to(&logic->pack->graph, &logic->layers[layer], playhead,
               sn_clamp_int(desc->fade, 0, SN_MAX_MOMENT), SN_NONE);
    return true;
}

bool sn_play(sn_actor *actor, int32_t layer, int32_t clip, const sn_play_desc *desc) {
    static const sn_play_desc defaults;
    const sn_pack *pack = actor->pack;
    if (!sn_is_index(layer, pack->graph.layer_count) || !sn_is_index(clip, pack->clips.count)) {
        return false;
    }
    sn_float_mode host = sn_float_mode_enter();
    sn_logic logic = sn_actor_logic(actor);
    bool played = play(&logic, layer, clip, desc ? desc : &defaults);
    sn_float_mode_leave(host);
    return played;
}

bool sn_stop(sn_actor *actor, int32_t layer, sn_time fade) {
    if (!sn_is_index(layer, actor->pack->graph.layer_count)) return false;
    sn_logic logic = sn_actor_logic(actor);
    const sn_playhead *current = &logic.layers[layer].playheads[0];
    if (current->source_kind != SN_SOURCE_CLIP || current->source == SN_NONE) return true;
    sn_float_mode host = sn_float_mode_enter();
    sn_return_to_entry(&logic, layer, sn_clamp_int(fade, 0, SN_MAX_MOMENT));
    sn_float_mode_leave(host);
    return true;
}
