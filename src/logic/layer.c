#include "logic/layer.h"

#include "base/scalar.h"
#include "logic/fade.h"
#include "logic/handover.h"
#include "logic/phase.h"

#include <stdlib.h>

void sn_fade_to(const sn_logic *logic, int32_t layer, sn_playhead next, sn_time fade,
                int32_t transition) {
    sn_layer_state *playing = &logic->layers[layer];
    sn_begin_fade(&logic->pack->graph, playing, fade, transition);
    playing->playheads[0] = next;
    playing->played = playing->played_passes = playing->stretch = playing->fade_out = 0;
    playing->entries++;
    sn_renew_mix(logic, layer);
    sn_align_layer(logic, layer, 0);
    sn_keep_in_step(logic, layer);
}

void sn_move_layer(sn_layer_state *layer, sn_time span, sn_distance run) {
    layer->played = sn_clamp_int(layer->played + llabs(run), 0, SN_MAX_DISTANCE);
    layer->played_passes = sn_clamp_int(layer->played_passes + llabs(run), 0, SN_MAX_DISTANCE);
    if (!(layer->playheads[0].flags & SN_SCRUBBED)) sn_move_playhead(&layer->playheads[0], run);
    if (layer->playhead_count == 1 || layer->speed == 0) return;

    layer->fade_elapsed += span;
    if (layer->fade_elapsed >= layer->fade_length) sn_end_fade(layer);
    for (sn_playhead *fading = layer->playheads + 1;
         fading < layer->playheads + layer->playhead_count; fading++) {
        if (!(fading->flags & SN_SCRUBBED))
            sn_move_playhead(fading, span * sn_speed_on(layer, fading));
    }
}

static const sn_motion_record *motion_reading(const sn_logic *logic, const sn_playhead *playhead,
                                              uint64_t changed) {
    const sn_motion_record *motion = sn_motion_of(&logic->pack->graph, playhead);
    return motion && (motion->reads & changed) ? motion : NULL;
}

static int32_t lead_clip(const sn_mix *mix) {
    return mix->count > 0 ? mix->clips[mix->lead].clip : SN_NONE;
}

// Under `sync: footstep` it is the place between two footsteps that stays, and not the share.
static void retime_current(const sn_logic *logic, int32_t layer) {
    sn_layer_state *playing = &logic->layers[layer];
    sn_playhead *playhead = &playing->playheads[0];
    const sn_mix *mix = sn_current_mix(logic, layer);
    const sn_playhead before = *playhead;
    const int32_t lead = lead_clip(mix);
    bool by_knots = mix->knot_count > 0 && before.length > 0;
    double passed =
        by_knots ? sn_knots_passed(mix, (double)before.position / (double)sn_pass_of(&before)) : 0;

    sn_renew_mix(logic, layer);
    sn_retime_playhead(logic, mix,
                       by_knots && mix->knot_count ? sn_share_at_knots(mix, passed) : -1, playhead);
    playing->played_passes = sn_stretch(playing->played_passes, before.length, playhead->length);
    playing->stretch = playhead->position - before.position;
    bool windows_may_differ = lead != lead_clip(mix) || (playhead->flags & SN_SCRUBBED);
    if (windows_may_differ && (playhead->flags & SN_HAS_CUES)) playing->pending |= SN_TO_SETTLE;
}

bool sn_retime_layer(const sn_logic *logic, int32_t layer, uint64_t changed) {
    sn_layer_state *playing = &logic->layers[layer];
    bool reads = motion_reading(logic, &playing->playheads[0], changed) != NULL;
    bool retimed = reads && sn_current_mix(logic, layer)->is_kept;
    if (retimed) retime_current(logic, layer);
    for (int32_t i = 1; i < playing->playhead_count; i++) {
        const sn_motion_record *motion = motion_reading(logic, &playing->playheads[i], changed);
        if (!motion || !(motion->flags & SN_MOTION_VARIES)) continue;
        sn_mix mix;
        sn_mix_playhead(logic, &playing->playheads[i], &mix);
        sn_retime_playhead(logic, &mix, -1, &playing->playheads[i]);
        retimed = true;
    }
    if (retimed) sn_keep_in_step(logic, layer);
    return reads;
}

void sn_align_layer(const sn_logic *logic, int32_t layer, sn_time fade) {
    if (!sn_is_led(logic, layer)) return;
    sn_layer_state *playing = &logic->layers[layer];
    sn_playhead aligned = playing->playheads[0];
    sn_distance shift = sn_led_position(logic, layer) - aligned.position;
    if (shift % sn_pass_of(&aligned) == 0) return;
    sn_time own = playing->fade_length - playing->fade_elapsed; // which must not be hurried
    if (fade > 0) sn_begin_fade(&logic->pack->graph, playing, fade > own ? fade : own, SN_NONE);
    aligned.position += shift;
    playing->playheads[0] = aligned;
}

double sn_layer_weight(const sn_logic *logic, int32_t layer) {
    const sn_layer_record *record = &logic->pack->graph.layers[layer];
    double weight =
        record->weight_slot == SN_NONE ? record->weight : logic->inputs[record->weight_slot];
    // Blend layers are averaged, so theirs may be above 1.
    return sn_clamp(weight, 0, record->mode == SN_LAYER_BLEND ? 1e30 : 1) *
           logic->layers[layer].weight;
}
