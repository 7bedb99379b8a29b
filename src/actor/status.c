// What the layers are, and what they are playing.
#include "actor/actor.h"

#include "base/float_mode.h"
#include "logic/layer.h"

_Static_assert(SN_MAX_PLAYING_CLIPS >= SN_MAX_MIXED_CLIPS * SN_PLAYHEADS, "a status has room");

int32_t sn_layer_count(const sn_pack *pack) {
    return pack->graph.layer_count;
}

sn_layer_info sn_get_layer(const sn_pack *pack, int32_t layer) {
    const sn_graph *graph = &pack->graph;
    if (!sn_is_index(layer, graph->layer_count)) return (sn_layer_info){.name = ""};
    return (sn_layer_info){.name = sn_name_in(pack, graph->layers[layer].name),
                           .state_count = graph->layers[layer].state_count};
}

const char *sn_state_name(const sn_pack *pack, int32_t layer, int32_t state) {
    const sn_graph *graph = &pack->graph;
    if (!sn_is_index(state, sn_get_layer(pack, layer).state_count)) return "";
    return sn_name_in(pack, graph->states[graph->layers[layer].first_state + state].name);
}

static void list_clips(const sn_logic *logic, const sn_playhead *playhead, double weight,
                       sn_layer_status *status) {
    sn_mix mix = sn_playhead_mix(logic, playhead);
    for (int32_t i = 0; i < mix.count; i++) {
        int32_t clip = mix.clips[i];
        double speed = (double)playhead->speed / SN_SPEED_UNIT;
        if (playhead->length > 0) {
            speed *= (double)sn_clip_pass(logic->pack, clip) / (double)playhead->length;
        }
        sn_playing_clip playing = {.clip = clip,
                                   .weight = (float)(weight * mix.weights[i]),
                                   .time = sn_clip_time(logic->pack, playhead, clip),
                                   .speed = (float)speed};
        if (playing.weight > 0) status->clips[status->clip_count++] = playing;
    }
}

bool sn_get_layer_status(const sn_actor *actor, int32_t layer, sn_layer_status *status) {
    const sn_graph *graph = &actor->pack->graph;
    if (!sn_is_index(layer, graph->layer_count)) return false;
    sn_logic logic = sn_actor_logic(actor);
    const sn_layer_state *playing = &logic.layers[layer];
    int32_t state = sn_current_state(playing);
    *status = (sn_layer_status){
        .state = state == SN_NONE ? SN_NONE : state - graph->layers[layer].first_state,
        .state_name = sn_playhead_name(actor->pack, &playing->playheads[0])};

    sn_float_mode host = sn_float_mode_enter();
    double weights[SN_PLAYHEADS];
    sn_fade_weights(graph, playing, weights);
    for (int32_t i = 0; i < playing->playhead_count; i++) {
        list_clips(&logic, &playing->playheads[i], weights[i], status);
    }
    sn_float_mode_leave(host);
    return true;
}
