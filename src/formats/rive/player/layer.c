// One layer: moving its states on, and choosing and taking transitions.
#include "base/scalar.h"
#include "formats/rive/player/mixer.h"
#include "formats/rive/player/parts.h"

#include <string.h>

typedef struct running {
    sn_rive_player *player;
    int32_t index;
    const sn_rive_layer *layer;
    sn_rive_progress *progress;
    sn_rive_playhead *current, *previous;
} running;

static running running_of(sn_rive_player *player, int32_t layer) {
    return (running){player,
                     layer,
                     &player->machine->layers[layer],
                     &player->layers[layer],
                     sn_rive_playheads(player, layer, false),
                     sn_rive_playheads(player, layer, true)};
}

static const sn_rive_timeline *timeline_of(const running *r, const sn_rive_state *state,
                                           int32_t member) {
    return sn_rive_timeline_of(r->player->artboard, &state->members[member]);
}

static void weigh_along_line(const sn_rive_state *state, float at, sn_rive_playhead *playheads) {
    const sn_rive_member *members = state->members;
    int32_t above = 0, count = state->member_count;
    while (above < count && !(members[above].threshold >= at)) above++;
    bool has_low = above > 0, has_high = above < count;
    float low = has_low ? members[above - 1].threshold : 0;
    float high = has_high ? members[above].threshold : 0;
    bool is_between = has_low && has_high && low != high;
    float share = is_between ? (at - low) / (high - low) : 1;
    for (int32_t i = 0; i < count; i++) {
        playheads[i].weight = has_high && members[i].threshold == high ? share
                              : has_low && members[i].threshold == low
                                  ? (is_between ? 1 - share : 1)
                                  : 0;
    }
}

static void hear(void *user, const sn_rive_track *track) {
    const running *r = user;
    sn_rive_run_callback(r->player, r->index, track);
}

static void advance_state(running *r, int32_t index, sn_rive_playhead *playheads, float seconds) {
    const sn_rive_state *state = &r->layer->states[index];
    sn_rive_ear ear = {hear, r};
    for (int32_t i = 0; i < state->member_count; i++) {
        const sn_rive_timeline *timeline = timeline_of(r, state, i);
        if (state->kind == SN_RIVE_PLAIN ||
            sn_rive_playhead_is_running(&playheads[i], timeline, 1)) {
            sn_rive_playhead_advance(&playheads[i], timeline, state->speed, seconds * state->speed,
                                     &ear);
        }
        if (state->kind == SN_RIVE_BLEND_DIRECT) {
            float percent = (float)sn_rive_value_of(r->player, &state->members[i].weight);
            playheads[i].weight = (float)sn_clamp(percent / 100, 0, 1);
        }
    }
    if (state->kind == SN_RIVE_BLEND_1D) {
        weigh_along_line(state, (float)sn_rive_value_of(r->player, &state->parameter), playheads);
    }
}

static float duration_of(const running *r, const sn_rive_transition *transition) {
    if (transition->bound_duration.source == SN_RIVE_CONSTANT) return (float)transition->duration;
    double bound = sn_rive_value_of(r->player, &transition->bound_duration);
    return (float)sn_clamp_int(sn_round(bound), 0, UINT32_MAX);
}

static float seconds_of(const running *r, const sn_rive_transition *transition) {
    float duration = duration_of(r, transition);
    if (!transition->is_duration_percent) return duration / 1000;
    const sn_rive_state *previous = &r->layer->states[r->progress->previous];
    return previous->kind == SN_RIVE_PLAIN ? duration / 100 * timeline_of(r, previous, 0)->length
                                           : 0;
}

static void advance_mix(running *r, float seconds) {
    sn_rive_progress *progress = r->progress;
    if (!progress->is_mixing) {
        progress->mix = 1;
        return;
    }
    const sn_rive_transition *transition = sn_rive_last_transition(r->player, r->index);
    float length = seconds_of(r, transition);
    progress->mix = length == 0 ? 1 : (float)sn_clamp(progress->mix + seconds / length, 0, 1);
    if (progress->mix < 1) return;
    progress->is_mixing = false;
    sn_rive_run_actions(r->player, r->index, &transition->actions, true);
}

// Leaves no trace of it, so that states that will play alike are alike in their bytes.
static void forget_previous(running *r) {
    sn_rive_progress *progress = r->progress;
    if (progress->previous == SN_RIVE_NONE) return;
    size_t count = (size_t)r->layer->states[progress->previous].member_count;
    memset(r->previous, 0, count * sizeof *r->previous);
    progress->previous = SN_RIVE_NONE;
}

static void apply(running *r) {
    if (r->player->mixer) sn_rive_mixer_apply(r->player, r->index);
    r->progress->holds_sample = false;
    if (r->progress->is_mixing) return;
    forget_previous(r);
    r->progress->mix_from = 1;
    r->progress->is_frozen = false;
}

static void change_state(running *r, int32_t to) {
    sn_rive_progress *progress = r->progress;
    const sn_rive_state *old = &r->layer->states[progress->current], *next = &r->layer->states[to];
    sn_rive_run_actions(r->player, r->index, &old->actions, true);
    forget_previous(r);
    memcpy(r->previous, r->current, (size_t)old->member_count * sizeof *r->current);
    memset(r->current, 0, (size_t)old->member_count * sizeof *r->current);
    progress->previous = progress->current;
    progress->current = to;
    for (int32_t i = 0; i < next->member_count; i++) {
        r->current[i] = sn_rive_playhead_start(timeline_of(r, next, i), next->speed);
    }
    sn_rive_run_actions(r->player, r->index, &next->actions, false);
}

static void hold_at_exit(running *r, const sn_rive_transition *transition,
                         const sn_rive_timeline *timeline) {
    float time = sn_rive_exit_seconds(transition, timeline);
    if (transition->is_exit_percent) time += timeline->start;
    if (r->previous->time != time) r->previous->direction = 1;
    r->previous->time = time;
    r->progress->holds_sample = true;
}

static void take(running *r, int32_t owner, int32_t index) {
    sn_rive_player *player = r->player;
    sn_rive_progress *progress = r->progress;
    const sn_rive_transition *transition = &r->layer->states[owner].transitions[index];
    const sn_rive_state *old = &r->layer->states[progress->current];
    sn_rive_use_triggers(player, r->index, transition);
    change_state(r, transition->to);
    progress->owner = owner;
    progress->transition = index;
    progress->is_mixing = duration_of(r, transition) != 0;
    progress->holds_sample = false;
    sn_rive_run_actions(player, r->index, &transition->actions, false);
    if (!progress->is_mixing) sn_rive_run_actions(player, r->index, &transition->actions, true);
    if (player->mixer) sn_rive_mixer_enter(player, r->index);

    bool was_plain = old->kind == SN_RIVE_PLAIN;
    if (was_plain && transition->has_exit_time && transition->pauses_on_exit) {
        hold_at_exit(r, transition, timeline_of(r, old, 0));
    }
    progress->mix_from = progress->mix;
    if (progress->mix != 0) progress->is_frozen = transition->pauses_on_exit;
    advance_state(r, progress->current, r->current, was_plain ? r->previous->spill : 0);
    progress->mix = 0;
    advance_mix(r, 0);
    player->outcomes[r->index].move_count++;
    if (player->desc.on_move) player->desc.on_move(player->desc.user, r->index);
}

static bool is_allowed(const running *r, const sn_rive_state *owner,
                       const sn_rive_transition *transition) {
    if (transition->to == r->progress->current || transition->is_disabled) return false;
    if (!sn_rive_conditions_hold(r->player, r->index, transition)) return false;
    int32_t member = sn_rive_exit_member(owner, transition);
    if (member == SN_RIVE_NONE) return true;
    const sn_rive_timeline *timeline = timeline_of(r, owner, member);
    return sn_rive_playhead_has_reached(&r->current[member], timeline,
                                        sn_rive_exit_seconds(transition, timeline));
}

// The generator of Rive's web player.
static double draw(sn_rive_player *player) {
    if (player->desc.draw) return player->desc.draw(player->desc.user);
    *player->random = *player->random * 6364136223846793005u + 1;
    return (double)(*player->random >> 33) / 0x1p31;
}

static int32_t choose_at_random(running *r, const sn_rive_state *owner) {
    double total = 0, sum = 0;
    for (int32_t i = 0; i < owner->transition_count; i++) {
        if (is_allowed(r, owner, &owner->transitions[i])) total += owner->transitions[i].weight;
    }
    if (total == 0) return SN_RIVE_NONE;
    double drawn = draw(r->player) * total;
    for (int32_t i = 0; i < owner->transition_count; i++) {
        if (is_allowed(r, owner, &owner->transitions[i])) sum += owner->transitions[i].weight;
        if (sum > drawn) return i;
    }
    return SN_RIVE_NONE;
}

static int32_t choose_first(const running *r, const sn_rive_state *owner) {
    for (int32_t i = 0; i < owner->transition_count; i++) {
        if (is_allowed(r, owner, &owner->transitions[i])) return i;
    }
    return SN_RIVE_NONE;
}

static bool try_from(running *r, int32_t owner) {
    const sn_rive_state *state = &r->layer->states[owner];
    int32_t chosen = state->is_random ? choose_at_random(r, state) : choose_first(r, state);
    if (chosen != SN_RIVE_NONE) take(r, owner, chosen);
    return chosen != SN_RIVE_NONE;
}

static bool try_to_move(running *r) {
    if (r->progress->is_mixing && !sn_rive_last_transition(r->player, r->index)->is_interruptible) {
        return false;
    }
    return try_from(r, r->layer->any) || try_from(r, r->progress->current);
}

void sn_rive_layer_start(sn_rive_player *player, int32_t layer) {
    const sn_rive_layer *shape = &player->machine->layers[layer];
    player->layers[layer] = (sn_rive_progress){.current = shape->entry,
                                               .previous = SN_RIVE_NONE,
                                               .owner = SN_RIVE_NONE,
                                               .transition = SN_RIVE_NONE,
                                               .mix = 1,
                                               .mix_from = 1};
    sn_rive_run_actions(player, layer, &shape->states[shape->entry].actions, false);
}

bool sn_rive_layer_try(sn_rive_player *player, int32_t layer) {
    running r = running_of(player, layer);
    return try_to_move(&r);
}

void sn_rive_layer_pass(sn_rive_player *player, int32_t layer, float seconds) {
    running r = running_of(player, layer);
    sn_rive_progress *progress = r.progress;
    advance_state(&r, progress->current, r.current, seconds);
    advance_mix(&r, seconds);
    if (progress->is_mixing && !progress->is_frozen) {
        advance_state(&r, progress->previous, r.previous, seconds);
    }
    apply(&r);
    for (int moves = 1; try_to_move(&r); moves++) {
        apply(&r);
        if (moves == SN_RIVE_MAX_MOVES) {
            player->outcomes[layer].gave_up = true;
            return;
        }
    }
    if (r.layer->states[progress->current].kind == SN_RIVE_PLAIN) r.current->spill = 0;
}
