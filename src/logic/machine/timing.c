#include "logic/machine/timing.h"

#include "base/scalar.h"

static sn_time share_of(double share, sn_time length, const sn_motion_record *motion) {
    const sn_time longest = SN_MAX_DISTANCE / SN_SPEED_UNIT;
    double ticks = sn_min(share * (double)length, (double)longest);
    // Snapping would move the end of a pass, and would let a point hop over a stretching playhead.
    if (share == floor(share) || motion->blend_slot != SN_NONE) return sn_round(ticks);
    return sn_clamp_int(sn_seconds(ticks / (double)SN_SECOND), 0, longest);
}

sn_time sn_moment_time(const sn_graph *graph, const sn_moment *moment,
                       const sn_playhead *playhead) {
    if (moment->unit == SN_MOMENT_ABSENT) return 0;
    if (moment->unit == SN_MOMENT_TICKS) return (sn_time)moment->amount;
    const sn_motion_record *motion = sn_motion_of(graph, playhead->source);
    if (moment->unit == SN_MOMENT_SHARE) return share_of(moment->amount, playhead->length, motion);
    return sn_clamp_int(sn_seconds(moment->amount / motion->fps), 0, SN_MAX_MOMENT);
}

// `end` is where a pass finishes, whichever way it runs. Other moments are places in the pass.
static bool is_end(const sn_moment *at) {
    return at->unit == SN_MOMENT_SHARE && at->amount >= 1;
}

static sn_distance place_of(const sn_graph *graph, const sn_moment *at,
                            const sn_playhead *playhead) {
    if (is_end(at)) return sn_seam_of(playhead);
    return sn_clamp_int(sn_moment_time(graph, at, playhead), 0, playhead->length) * SN_SPEED_UNIT;
}

// To a loop's next crossing of `place`: above 0, and at most one pass.
static sn_distance distance_round_to(sn_distance place, const sn_playhead *playhead) {
    sn_distance ahead =
        playhead->speed < 0 ? playhead->position - place : place - playhead->position;
    while (ahead <= 0) ahead += sn_pass_of(playhead);
    return ahead;
}

// How far a one-shot is short of a place, in the direction in which it was entered.
static sn_distance distance_short_of(sn_distance place, const sn_playhead *playhead) {
    return playhead->entered_backward ? playhead->position - place : place - playhead->position;
}

// How far it has just come. A blend that changes its length keeps its phase, which can carry it
// over a place that is given in seconds or frames.
static sn_distance last_stride(const sn_layer_state *layer, const sn_moment *at,
                               sn_arrival arrival) {
    if (arrival == SN_ARRIVAL_MOVED) return sn_pace_of(&layer->playheads[0]);
    if (at->unit == SN_MOMENT_SHARE) return 0;
    return layer->playheads[0].speed < 0 ? -layer->stretch : layer->stretch;
}

static bool at_holds(const sn_graph *graph, const sn_moment *at, const sn_layer_state *layer,
                     sn_arrival arrival) {
    const sn_playhead *playhead = &layer->playheads[0];
    if (at->unit == SN_MOMENT_ABSENT || playhead->length == 0) return true;
    if (playhead->loop == SN_LOOP_ONCE) {
        return is_end(at) ? playhead->finished
                          : distance_short_of(place_of(graph, at, playhead), playhead) <= 0;
    }
    sn_distance place = place_of(graph, at, playhead);
    if (arrival == SN_ARRIVAL_ENTERED) return !is_end(at) && place == playhead->position;
    sn_distance behind = sn_pass_of(playhead) - distance_round_to(place, playhead);
    return behind < last_stride(layer, at, arrival);
}

static sn_distance distance_to_at(const sn_graph *graph, const sn_moment *at,
                                  const sn_playhead *playhead) {
    if (at->unit == SN_MOMENT_ABSENT || playhead->length == 0) return SN_NEVER;
    if (playhead->loop != SN_LOOP_ONCE) {
        return distance_round_to(place_of(graph, at, playhead), playhead);
    }
    if (is_end(at)) return sn_distance_to_finish(playhead);
    if ((playhead->speed < 0) != playhead->entered_backward) return SN_NEVER;
    return distance_short_of(place_of(graph, at, playhead), playhead);
}

static sn_distance distance_to_after(const sn_graph *graph, const sn_moment *after,
                                     const sn_layer_state *layer) {
    sn_distance played = after->unit == SN_MOMENT_SHARE ? layer->played_passes : layer->played;
    return sn_moment_time(graph, after, &layer->playheads[0]) * SN_SPEED_UNIT - played;
}

bool sn_timing_holds(const sn_graph *graph, const sn_layer_state *layer,
                     const sn_transition_record *transition, sn_arrival arrival) {
    return distance_to_after(graph, &transition->after, layer) <= 0 &&
           at_holds(graph, &transition->at, layer, arrival);
}

sn_distance sn_distance_to_timing(const sn_graph *graph, const sn_layer_state *layer,
                                  const sn_transition_record *transition) {
    sn_distance distance = distance_to_after(graph, &transition->after, layer);
    if (distance <= 0) distance = distance_to_at(graph, &transition->at, &layer->playheads[0]);
    return distance > 0 ? distance : SN_NEVER;
}
