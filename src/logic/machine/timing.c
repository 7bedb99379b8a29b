#include "logic/machine/timing.h"

#include "base/scalar.h"

#include <stdlib.h>

// `end` is where a pass finishes, whichever way it runs. Other moments are places in the pass.
static bool is_end(const sn_moment *at) {
    return at->unit == SN_MOMENT_SHARE && at->amount >= 1;
}

static bool entered_backward(const sn_playhead *playhead) {
    return playhead->flags & SN_ENTERED_BACKWARD;
}

static sn_distance place_of(const sn_moment *at, const sn_playhead *playhead) {
    if (is_end(at)) return sn_seam_of(playhead);
    return sn_clamp_int(sn_moment_time(at, playhead), 0, playhead->length) * SN_SPEED_UNIT;
}

// To a loop's next crossing of `place`: above 0, and at most one pass.
static sn_distance distance_round_to(sn_distance place, const sn_playhead *playhead,
                                     int32_t speed) {
    sn_distance ahead = speed < 0 ? playhead->position - place : place - playhead->position;
    while (ahead <= 0) ahead += sn_pass_of(playhead);
    return ahead;
}

// How far a one-shot is short of a place, in the direction in which it was entered.
static sn_distance distance_short_of(sn_distance place, const sn_playhead *playhead) {
    return entered_backward(playhead) ? playhead->position - place : place - playhead->position;
}

// How far it has just come. A blend that changes its length keeps its phase, which can carry it
// over a place that is given in seconds or frames; so can scrubbing.
static sn_distance last_stride(const sn_logic *logic, int32_t layer, const sn_moment *at,
                               sn_arrival arrival, int32_t speed) {
    const sn_odometer *odometer = sn_odometer_of(logic, layer);
    bool scrubbed = logic->layers[layer].playheads[0].flags & SN_SCRUBBED;
    if (arrival.stride > 0 && !scrubbed) return arrival.stride;
    if (!odometer || (at->unit == SN_MOMENT_SHARE && !scrubbed)) return 0;
    return speed < 0 ? -odometer->stretch : odometer->stretch;
}

static bool at_holds(const sn_logic *logic, int32_t layer, const sn_moment *at,
                     sn_arrival arrival) {
    const sn_playhead *playhead = logic->layers[layer].playheads;
    if (at->unit == SN_MOMENT_ABSENT || playhead->length == 0) return true;
    if (playhead->loop == SN_LOOP_ONCE) {
        return is_end(at) ? playhead->flags & SN_FINISHED
                          : distance_short_of(place_of(at, playhead), playhead) <= 0;
    }
    sn_distance place = place_of(at, playhead);
    if (arrival.entered) return !is_end(at) && place == playhead->position;
    int32_t speed = sn_current_speed(logic, layer);
    sn_distance behind = sn_pass_of(playhead) - distance_round_to(place, playhead, speed);
    return behind < last_stride(logic, layer, at, arrival, speed);
}

static sn_distance distance_to_at(const sn_moment *at, const sn_playhead *playhead, int32_t speed) {
    if (at->unit == SN_MOMENT_ABSENT || playhead->length == 0 || (playhead->flags & SN_SCRUBBED)) {
        return SN_NEVER;
    }
    if (playhead->loop != SN_LOOP_ONCE)
        return distance_round_to(place_of(at, playhead), playhead, speed);
    if (is_end(at)) return sn_distance_to_finish(playhead, speed);
    if ((speed < 0) != entered_backward(playhead)) return SN_NEVER;
    return distance_short_of(place_of(at, playhead), playhead);
}

// A nested machine has no one playhead, so its `after` goes by the clock, in ticks.
static int64_t wait_for_after(const sn_logic *logic, int32_t layer,
                              const sn_transition_record *transition) {
    const sn_layer_state *playing = &logic->layers[layer];
    const sn_moment *after = &transition->after;
    if (after->unit == SN_MOMENT_ABSENT) return 0;
    sn_time wait = sn_moment_time(after, playing->playheads);
    if (transition->timer != SN_NONE)
        return wait - (sn_lived_time(logic->state) - logic->timers[transition->timer]);
    const sn_odometer *odometer = sn_odometer_of(logic, layer);
    return wait * SN_SPEED_UNIT -
           (after->unit == SN_MOMENT_SHARE ? odometer->played_passes : odometer->played);
}

bool sn_timing_holds(const sn_logic *logic, int32_t layer, const sn_transition_record *transition,
                     sn_arrival arrival) {
    return wait_for_after(logic, layer, transition) <= 0 &&
           at_holds(logic, layer, &transition->at, arrival);
}

sn_time sn_span_to_timing(const sn_logic *logic, int32_t layer,
                          const sn_transition_record *transition, sn_time span) {
    int64_t wait = wait_for_after(logic, layer, transition);
    if (wait > 0 && transition->timer != SN_NONE) return wait <= span ? wait : SN_NEVER;
    sn_distance run = sn_run_over(logic, layer, span);
    if (run == 0) return SN_NEVER;
    if (wait <= 0)
        wait = distance_to_at(&transition->at, logic->layers[layer].playheads, run < 0 ? -1 : 1);
    return wait > 0 && wait <= llabs(run) ? sn_span_to_run(logic, layer, wait, span) : SN_NEVER;
}
