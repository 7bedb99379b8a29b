#include "formats/rive/player/mixer.h"

#include "formats/rive/player/convert.h"
#include "formats/rive/stage/easing.h"
#include "formats/rive/stage/stage.h"

#include <string.h>

enum { MAX_SAVED_VALUES = 1 << 23 };

// Each layer saves a value for every track of two states, twice over: what a mix starts from, and
// what a blend that resets starts from.
enum { MIX_CURRENT, MIX_PREVIOUS, RESET_CURRENT, RESET_PREVIOUS, SHELF_COUNT };

// Each binding remembers whether it has run, and what it last saw at either end.
enum { HAS_RUN, SEEN_DATUM, SEEN_CELL, MEMORY_SIZE };

static size_t tracks_in(const sn_rive_artboard *artboard, const sn_rive_state *state) {
    size_t count = 0;
    for (int32_t i = 0; i < state->member_count; i++) {
        count += (size_t)sn_rive_timeline_of(artboard, &state->members[i])->track_count;
    }
    return count;
}

sn_rive_mixer *sn_rive_mixer_create(sn_context *context, const sn_rive_player *player) {
    const sn_rive_machine *machine = player->machine;
    sn_rive_mixer *mixer = SN_NEW(context, sn_rive_mixer, 1);
    if (!mixer || !(mixer->starts = SN_NEW(context, size_t, machine->layer_count + 1))) return NULL;
    for (int32_t l = 0; l < machine->layer_count; l++) {
        size_t most = 0;
        for (int32_t s = 0; s < machine->layers[l].state_count; s++) {
            size_t count = tracks_in(player->artboard, &machine->layers[l].states[s]);
            if (count > most) most = count;
        }
        mixer->starts[l + 1] = mixer->starts[l] + SHELF_COUNT * most;
        if (mixer->starts[l + 1] > MAX_SAVED_VALUES) {
            sn_report_error(context, sn_at_byte(player->rive->path, machine->byte),
                            "machine \"%s\" is too large to play: its layers can show more than %d "
                            "tracks at once",
                            machine->name, MAX_SAVED_VALUES / SHELF_COUNT);
            return NULL;
        }
    }
    size_t count =
        mixer->starts[machine->layer_count] + MEMORY_SIZE * (size_t)player->artboard->binding_count;
    mixer->state_size = count * sizeof *mixer->state;
    return (mixer->state = SN_NEW(context, double, count)) ? mixer : NULL;
}

static double *shelf_of(const sn_rive_player *player, int32_t layer, int shelf) {
    const size_t *starts = player->mixer->starts + layer;
    return player->mixer->state + starts[0] + (starts[1] - starts[0]) / SHELF_COUNT * (size_t)shelf;
}

static const sn_rive_state *state_of(const sn_rive_player *player, int32_t layer, bool previous) {
    const sn_rive_progress *progress = &player->layers[layer];
    return &player->machine->layers[layer]
                .states[previous ? progress->previous : progress->current];
}

static bool is_saved(const sn_rive_track *track) {
    sn_rive_wire wire = sn_rive_wire_of(track->property);
    return wire == SN_RIVE_WIRE_FLOAT || wire == SN_RIVE_WIRE_COLOR;
}

static void save(const sn_rive_player *player, const sn_rive_state *state, double *saved) {
    for (int32_t m = 0; m < state->member_count; m++) {
        const sn_rive_timeline *timeline =
            sn_rive_timeline_of(player->artboard, &state->members[m]);
        for (int32_t t = 0; t < timeline->track_count; t++) {
            const sn_rive_track *track = &timeline->tracks[t];
            if (is_saved(track)) *saved++ = player->desc.stage->cells[track->cell];
        }
    }
}

static void write_back(const sn_rive_player *player, const sn_rive_state *state,
                       const double *saved) {
    for (int32_t m = 0; m < state->member_count; m++) {
        const sn_rive_timeline *timeline =
            sn_rive_timeline_of(player->artboard, &state->members[m]);
        for (int32_t t = 0; t < timeline->track_count; t++) {
            const sn_rive_track *track = &timeline->tracks[t];
            if (is_saved(track)) sn_rive_stage_set(player->desc.stage, track->cell, *saved++);
        }
    }
}

static bool resets(const sn_rive_state *state) {
    return state->kind == SN_RIVE_BLEND_1D && state->resets && state->member_count > 0;
}

// What the first member keys starts from its first key, and the rest from what was showing.
static void reset(const sn_rive_player *player, const sn_rive_state *state, const double *saved) {
    write_back(player, state, saved);
    const sn_rive_timeline *first = sn_rive_timeline_of(player->artboard, state->members);
    for (int32_t t = 0; t < first->track_count; t++) {
        const sn_rive_track *track = &first->tracks[t];
        if (is_saved(track)) sn_rive_stage_set(player->desc.stage, track->cell, track->keys->value);
    }
}

void sn_rive_mixer_enter(sn_rive_player *player, int32_t layer) {
    const sn_rive_state *current = state_of(player, layer, false);
    const sn_rive_state *previous = state_of(player, layer, true);
    if (resets(previous)) {
        memcpy(shelf_of(player, layer, RESET_PREVIOUS), shelf_of(player, layer, RESET_CURRENT),
               tracks_in(player->artboard, previous) * sizeof(double));
    }
    if (resets(current)) save(player, current, shelf_of(player, layer, RESET_CURRENT));
    for (int side = 0; side < 2 && player->layers[layer].is_mixing; side++) {
        const sn_rive_state *state = side ? previous : current;
        if (state->kind != SN_RIVE_PLAIN) continue;
        save(player, state, shelf_of(player, layer, MIX_CURRENT + side));
    }
}

float sn_rive_eased_mix(const sn_rive_player *player, int32_t layer, bool of_previous) {
    const sn_rive_transition *transition = sn_rive_last_transition(player, layer);
    float mix = of_previous ? player->layers[layer].mix_from : player->layers[layer].mix;
    if (!transition || transition->interpolator == SN_RIVE_NONE) return mix;
    return sn_rive_ease(player->artboard->components[transition->interpolator].easing, mix);
}

static void apply_state(sn_rive_player *player, int32_t layer, bool of_previous) {
    const sn_rive_state *state = state_of(player, layer, of_previous);
    const sn_rive_playhead *playheads = sn_rive_playheads(player, layer, of_previous);
    float mix = sn_rive_eased_mix(player, layer, of_previous);
    if (resets(state)) reset(player, state, shelf_of(player, layer, RESET_CURRENT + of_previous));
    for (int32_t m = 0; m < state->member_count; m++) {
        float weight = mix * playheads[m].weight;
        if (weight == 0 && state->kind != SN_RIVE_PLAIN) continue;
        sn_rive_stage_apply(player->desc.stage,
                            sn_rive_timeline_of(player->artboard, &state->members[m]),
                            playheads[m].time, weight);
    }
}

void sn_rive_mixer_apply(sn_rive_player *player, int32_t layer) {
    const sn_rive_progress *progress = &player->layers[layer];
    for (int side = 0; side < 2 && progress->is_mixing; side++) {
        const sn_rive_state *state = state_of(player, layer, side);
        if (state->kind != SN_RIVE_PLAIN) continue;
        write_back(player, state, shelf_of(player, layer, MIX_CURRENT + side));
    }
    if (progress->holds_sample) {
        const sn_rive_member *held = state_of(player, layer, true)->members;
        sn_rive_stage_apply(player->desc.stage, sn_rive_timeline_of(player->artboard, held),
                            sn_rive_playheads(player, layer, true)->time, progress->mix_from);
    }
    if (progress->is_mixing) apply_state(player, layer, true);
    apply_state(player, layer, false);
}

static double *memory_of(const sn_rive_player *player, int32_t binding) {
    const sn_rive_mixer *mixer = player->mixer;
    return mixer->state + mixer->starts[player->machine->layer_count] + MEMORY_SIZE * binding;
}

static double datum_of(const sn_rive_player *player, const sn_rive_binding *binding) {
    return player->values[player->machine->input_count + binding->datum];
}

static bool has_news(const sn_rive_player *player, const sn_rive_binding *binding,
                     const double *memory) {
    return binding->writes_cell &&
           (memory[HAS_RUN] == 0 ||
            (!binding->is_once && memory[SEEN_DATUM] != datum_of(player, binding)));
}

static void carry_to_cell(sn_rive_player *player, const sn_rive_binding *binding, double *memory) {
    if (!has_news(player, binding, memory)) return;
    memory[SEEN_DATUM] = datum_of(player, binding);
    double value = sn_rive_convert(player->rive, binding->converter, memory[SEEN_DATUM], false);
    sn_rive_stage_set_bound(player->desc.stage, binding->cell, value,
                            &player->artboard->data[binding->datum]);
    memory[SEEN_CELL] = player->desc.stage->cells[binding->cell];
}

static void carry_to_datum(sn_rive_player *player, const sn_rive_binding *binding, double *memory) {
    double value = player->desc.stage->cells[binding->cell];
    if (!binding->writes_datum || player->artboard->data[binding->datum].type == SN_RIVE_TRIGGER) {
        return;
    }
    if (memory[HAS_RUN] != 0 && memory[SEEN_CELL] == value) return;
    memory[SEEN_CELL] = value;
    sn_rive_set_datum(
        player, binding->datum,
        sn_rive_convert(player->rive, binding->converter, value, binding->writes_cell));
    memory[SEEN_DATUM] = datum_of(player, binding);
}

void sn_rive_mixer_update(sn_rive_player *player) {
    for (int32_t i = 0; player->has_data && i < player->artboard->binding_count; i++) {
        const sn_rive_binding *binding = &player->artboard->bindings[i];
        double *memory = memory_of(player, i);
        if (!binding->is_datum_first) carry_to_datum(player, binding, memory);
        carry_to_cell(player, binding, memory);
        if (binding->is_datum_first) carry_to_datum(player, binding, memory);
        memory[HAS_RUN] = 1;
    }
    sn_rive_stage_update(player->desc.stage);
}

bool sn_rive_mixer_is_unsettled(const sn_rive_player *player) {
    for (int32_t i = 0; player->has_data && i < player->artboard->binding_count; i++) {
        if (has_news(player, &player->artboard->bindings[i], memory_of(player, i))) return true;
    }
    return *player->desc.stage->has_changed;
}
