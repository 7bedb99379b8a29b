#include "logic/playhead.h"

#include "base/scalar.h"

// A ping-pong that is entered backward begins at its turn, which is the clip's last frame.
sn_distance sn_seam_of(const sn_playhead *playhead) {
    if (!playhead->entered_backward) return 0;
    return playhead->loop == SN_LOOP_PINGPONG ? sn_pass_of(playhead) / 2 : sn_pass_of(playhead);
}

static sn_playhead at_start(sn_playhead playhead) {
    playhead.entered_backward = playhead.speed < 0;
    playhead.position = sn_seam_of(&playhead);
    return playhead;
}

sn_playhead sn_state_playhead(const sn_logic *logic, int32_t state) {
    const sn_motion_record *motion = sn_motion_of(&logic->pack->graph, state);
    sn_mix mix = sn_motion_mix(logic, motion);
    return at_start((sn_playhead){.source_kind = SN_SOURCE_STATE,
                                  .source = state,
                                  .loop = (uint8_t)motion->loop,
                                  .length = sn_mix_length(logic->pack, &mix),
                                  .speed = sn_motion_speed(logic, motion)});
}

sn_playhead sn_clip_playhead(const sn_pack *pack, int32_t clip, int32_t speed, bool loop) {
    sn_playhead playhead = {.source_kind = SN_SOURCE_CLIP, .source = clip, .speed = speed};
    // Nothing is played as a loop of no length, which never finishes.
    playhead.loop = loop || clip == SN_NONE ? SN_LOOP_REPEAT : SN_LOOP_ONCE;
    if (clip != SN_NONE) {
        uint8_t own = (uint8_t)pack->clips.records[clip].loop;
        if (own != SN_LOOP_ONCE) playhead.loop = own;
        playhead.length = sn_clip_pass(pack, clip);
    }
    return at_start(playhead);
}

void sn_move_playhead(sn_playhead *playhead, sn_distance by) {
    sn_distance pass = sn_pass_of(playhead), to = playhead->position + by;
    if (pass == 0 || by == 0) return;
    if (playhead->loop == SN_LOOP_ONCE) {
        to = sn_clamp_int(to, 0, pass);
        if (to != playhead->position) playhead->finished = false;
    } else if (to >= pass) {
        to %= pass;
    } else if (to <= 0) {
        to = pass - -to % pass;
    }
    playhead->position = to;
}

sn_distance sn_stretch(sn_distance distance, sn_time from, sn_time to) {
    if (from == to) return distance;
    if (from == 0) return 0;
    return sn_round(sn_min((double)distance * (double)to / (double)from, (double)SN_MAX_DISTANCE));
}

static sn_distance stretched_position(const sn_playhead *playhead, sn_time length) {
    sn_distance pass = length * SN_SPEED_UNIT;
    if (length == 0) return 0;
    if (playhead->length == 0) return playhead->finished != playhead->entered_backward ? pass : 0;
    if (playhead->position == 0) return 0;
    if (playhead->position == sn_pass_of(playhead)) return pass;
    // Rounding must not carry it onto an end, whose crossing would be lost.
    return sn_clamp_int(sn_stretch(playhead->position, playhead->length, length), 1, pass - 1);
}

void sn_retime_playhead(const sn_logic *logic, sn_playhead *playhead) {
    if (playhead->source_kind != SN_SOURCE_STATE) return;
    const sn_motion_record *motion = sn_motion_of(&logic->pack->graph, playhead->source);
    playhead->speed = sn_motion_speed(logic, motion);
    if (motion->blend_slot == SN_NONE) return;

    sn_mix mix = sn_motion_mix(logic, motion);
    sn_time length = sn_mix_length(logic->pack, &mix);
    if (length == playhead->length) return;
    playhead->position = stretched_position(playhead, length);
    playhead->length = length;
}

sn_distance sn_distance_to_finish(const sn_playhead *playhead) {
    if (playhead->loop != SN_LOOP_ONCE) return SN_NEVER;
    if (playhead->length == 0) return 0;
    if (playhead->speed == 0) return SN_NEVER;
    return playhead->speed < 0 ? playhead->position : sn_pass_of(playhead) - playhead->position;
}

sn_mix sn_playhead_mix(const sn_logic *logic, const sn_playhead *playhead) {
    if (playhead->source_kind == SN_SOURCE_STATE) {
        return sn_motion_mix(logic, sn_motion_of(&logic->pack->graph, playhead->source));
    }
    return (sn_mix){
        .count = playhead->source != SN_NONE, .clips = {playhead->source}, .weights = {1}};
}

sn_time sn_clip_time(const sn_pack *pack, const sn_playhead *playhead, int32_t clip) {
    sn_time pass = sn_clip_pass(pack, clip), duration = pack->clips.records[clip].duration;
    sn_time time = sn_stretch(playhead->position, playhead->length, pass) / SN_SPEED_UNIT;
    return sn_clamp_int(time > duration && pass > duration ? pass - time : time, 0, duration);
}

const char *sn_playhead_name(const sn_pack *pack, const sn_playhead *playhead) {
    if (playhead->source == SN_NONE) return "";
    return sn_name_in(pack, playhead->source_kind == SN_SOURCE_STATE
                                ? pack->graph.states[playhead->source].name
                                : pack->clips.records[playhead->source].name);
}
