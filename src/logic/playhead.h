// A playhead runs along one pass of a motion. All of its movement is in integers, so the way that
// time is cut into steps never changes where it ends up.
#ifndef SN_LOGIC_PLAYHEAD_H
#define SN_LOGIC_PLAYHEAD_H

#include "logic/motion.h"

#define SN_NEVER INT64_MAX

// At the start of a state, or of a clip (SN_NONE for the rest pose); at the end for a negative
// speed.
sn_playhead sn_state_playhead(const sn_logic *logic, int32_t state);
sn_playhead sn_clip_playhead(const sn_pack *pack, int32_t clip, int32_t speed, bool loop);

static inline sn_distance sn_pass_of(const sn_playhead *playhead) {
    return playhead->length * SN_SPEED_UNIT;
}

static inline sn_distance sn_pace_of(const sn_playhead *playhead) {
    return playhead->speed < 0 ? -(sn_distance)playhead->speed : playhead->speed;
}

// Where each of a loop's passes begins and ends.
sn_distance sn_seam_of(const sn_playhead *playhead);

// A loop wraps, and a one-shot stops at either end.
void sn_move_playhead(sn_playhead *playhead, sn_distance by);

// Takes the speed and the length that the inputs now give, and keeps the phase.
void sn_retime_playhead(const sn_logic *logic, sn_playhead *playhead);

// `distance` in a pass of length `from`, as the same share of a pass of length `to`.
sn_distance sn_stretch(sn_distance distance, sn_time from, sn_time to);

// How far the end is that a one-shot is moving toward; SN_NEVER for a loop, or at speed 0.
sn_distance sn_distance_to_finish(const sn_playhead *playhead);

sn_mix sn_playhead_mix(const sn_logic *logic, const sn_playhead *playhead);

// The time in one of the clips of its mix.
sn_time sn_clip_time(const sn_pack *pack, const sn_playhead *playhead, int32_t clip);

// The state's name, or the clip's; "" for the rest pose.
const char *sn_playhead_name(const sn_pack *pack, const sn_playhead *playhead);

#endif
