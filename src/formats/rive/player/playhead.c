#include "formats/rive/player/playhead.h"

#include <math.h>

// In one advance. Rive has no limit, and hangs.
enum { MAX_BOUNCES = 1000 };

typedef struct advance {
    sn_rive_playhead *playhead;
    const sn_rive_timeline *timeline;
    const sn_rive_ear *ear;
    float home; // a key there fires as the playhead leaves it
    float fps, first, last;
    float seconds, distance;
} advance;

static void report(const advance *a, float from, float to) {
    if (!a->ear || !a->timeline->has_callbacks || from == to) return;
    float low = from < to ? from : to, high = from < to ? to : from;
    for (int32_t t = 0; t < a->timeline->track_count; t++) {
        const sn_rive_track *track = &a->timeline->tracks[t];
        for (int32_t k = 0; track->cell == SN_RIVE_NONE && k < track->key_count; k++) {
            float time = track->keys[k].time;
            if (time >= low && time <= high && (time != from || from == a->home)) {
                a->ear->hear(a->ear->user, track);
            }
        }
    }
}

static void stop_at_end(const advance *a) {
    float frame = a->playhead->time * a->fps, frames_moved = fabsf(a->distance * a->fps);
    if (a->distance > 0 && frame > a->last) {
        a->playhead->spill = (frame - a->last) / frames_moved * a->seconds;
        a->playhead->time = a->last / a->fps;
    } else if (a->distance < 0 && frame < a->first) {
        a->playhead->spill = (a->first - frame) / frames_moved * a->seconds;
        a->playhead->time = a->first / a->fps;
    }
}

static void wrap(const advance *a) {
    sn_rive_playhead *playhead = a->playhead;
    float frame = playhead->time * a->fps, range = a->last - a->first;
    if (a->distance > 0 && frame >= a->last) {
        float over = fmodf(frame - a->first, range);
        playhead->spill = over / (a->distance * a->fps) * a->seconds;
        playhead->time = (a->first + over) / a->fps;
        report(a, 0, playhead->time);
    } else if (a->distance < 0 && frame <= a->first) {
        float over = fabsf(fmodf(a->first - frame, range));
        playhead->spill = fabsf(over / (a->distance * a->fps)) * a->seconds;
        playhead->time = (a->last - over) / a->fps;
        report(a, a->timeline->end, playhead->time);
    }
}

static void bounce(const advance *a) {
    sn_rive_playhead *playhead = a->playhead;
    float frame = playhead->time * a->fps;
    bool is_rising = a->distance > 0;
    for (int count = 0; is_rising ? frame >= a->last : frame < a->first; count++) {
        if (count == MAX_BOUNCES) {
            playhead->time = a->timeline->start;
            return;
        }
        float wall = is_rising ? a->last : a->first, over = wall - frame;
        playhead->spill = fabsf(over) / a->fps;
        frame = wall + over;
        playhead->time = frame / a->fps;
        playhead->direction = -playhead->direction;
        is_rising = !is_rising;
        if (count % 2 == 1 || wall / a->fps != a->home) report(a, wall / a->fps, playhead->time);
    }
}

sn_rive_playhead sn_rive_playhead_start(const sn_rive_timeline *timeline, float speed) {
    bool is_forward = (timeline->speed < 0) == (speed < 0);
    return (sn_rive_playhead){
        .time = is_forward ? timeline->start : timeline->end, .direction = 1, .weight = 1};
}

bool sn_rive_playhead_is_running(const sn_rive_playhead *playhead, const sn_rive_timeline *timeline,
                                 float seconds) {
    float pace = playhead->direction * timeline->speed * seconds;
    return timeline->loop != SN_RIVE_ONE_SHOT || (pace > 0 && playhead->time < timeline->end) ||
           (pace < 0 && playhead->time > timeline->start);
}

void sn_rive_playhead_advance(sn_rive_playhead *playhead, const sn_rive_timeline *timeline,
                              float speed, float seconds, const sn_rive_ear *ear) {
    advance a = {
        .playhead = playhead,
        .timeline = timeline,
        .ear = ear,
        .home =
            (speed < 0 ? -timeline->speed : timeline->speed) >= 0 ? timeline->start : timeline->end,
        .fps = (float)timeline->fps,
        .first = (float)timeline->first_frame,
        .last = (float)timeline->last_frame,
        .seconds = seconds,
        .distance = seconds * timeline->speed * playhead->direction,
    };
    playhead->spill = 0;
    if (a.distance == 0 || !isfinite(a.distance * a.fps)) return;
    playhead->total_before = playhead->total;
    playhead->total += fabsf(a.distance);
    // Here Rive's time turns to NaN, or its player hangs. Ours stands still.
    if (timeline->fps == 0 || (timeline->loop != SN_RIVE_ONE_SHOT && a.last <= a.first)) return;
    bool was_running = sn_rive_playhead_is_running(playhead, timeline, seconds);
    float from = playhead->time;
    playhead->time += a.distance;
    report(&a, from, playhead->time);
    switch (timeline->loop) {
    case SN_RIVE_ONE_SHOT: stop_at_end(&a); break;
    case SN_RIVE_LOOP: wrap(&a); break;
    case SN_RIVE_PING_PONG: bounce(&a); break;
    }
    if (!was_running) playhead->spill = 0;
}

float sn_rive_exit_seconds(const sn_rive_transition *transition, const sn_rive_timeline *timeline) {
    float amount = (float)transition->exit_time;
    return transition->is_exit_percent ? amount / 100 * timeline->length : amount / 1000;
}

bool sn_rive_playhead_has_reached(const sn_rive_playhead *playhead,
                                  const sn_rive_timeline *timeline, float exit_seconds) {
    if (timeline->loop != SN_RIVE_ONE_SHOT && exit_seconds <= timeline->length) {
        exit_seconds += floorf(playhead->total_before / timeline->length) * timeline->length;
    }
    return !(playhead->total < exit_seconds);
}
