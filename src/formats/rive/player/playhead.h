// A place on a timeline, moved as Rive moves it: in 32-bit floats, operation for operation.
#ifndef SN_FORMATS_RIVE_PLAYHEAD_H
#define SN_FORMATS_RIVE_PLAYHEAD_H

#include "formats/rive/model.h"

typedef struct sn_rive_playhead {
    float time;
    float direction;           // 1, or -1 on the way back of a ping-pong
    float total, total_before; // seconds travelled, now and before the last advance
    float spill;               // what the last advance had left over at the timeline's end
    float weight;              // in its state
} sn_rive_playhead;

// Hears each callback key that a playhead passes.
typedef struct sn_rive_ear {
    void (*hear)(void *user, const sn_rive_track *track);
    void *user;
} sn_rive_ear;

// `speed` is the state's, or 1.
sn_rive_playhead sn_rive_playhead_start(const sn_rive_timeline *timeline, float speed);

// `seconds` has been multiplied by `speed` already. `ear` may be NULL.
void sn_rive_playhead_advance(sn_rive_playhead *playhead, const sn_rive_timeline *timeline,
                              float speed, float seconds, const sn_rive_ear *ear);

// False for a one-shot that is at the end towards which `seconds` would move it.
bool sn_rive_playhead_is_running(const sn_rive_playhead *playhead, const sn_rive_timeline *timeline,
                                 float seconds);

// In the timeline's seconds, from the start of a lap.
float sn_rive_exit_seconds(const sn_rive_transition *transition, const sn_rive_timeline *timeline);

bool sn_rive_playhead_has_reached(const sn_rive_playhead *playhead,
                                  const sn_rive_timeline *timeline, float exit_seconds);

#endif
