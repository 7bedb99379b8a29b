#include "formats/rive/player/mixer.h"
#include "formats/rive/player/parts.h"

#include <string.h>

enum { MAX_SETTLING_ROUNDS = 5, MAX_STATE_SIZE = 1 << 26 };

// A layer has room for its largest state twice: the current one, and then the previous.
static bool lay_out_playheads(sn_context *context, sn_rive_player *player) {
    const sn_rive_machine *machine = player->machine;
    player->headings = SN_NEW(context, int32_t, machine->layer_count + 1);
    for (int32_t l = 0; player->headings && l < machine->layer_count; l++) {
        int32_t most = 0;
        for (int32_t s = 0; s < machine->layers[l].state_count; s++) {
            int32_t count = machine->layers[l].states[s].member_count;
            if (count > most) most = count;
        }
        player->headings[l + 1] = player->headings[l] + 2 * most;
    }
    return player->headings != NULL;
}

// The parts go from the widest to the narrowest, so each is aligned.
static bool lay_out_state(sn_context *context, sn_rive_player *player) {
    const sn_rive_machine *machine = player->machine;
    size_t variables = (size_t)sn_rive_variable_count(player),
           layers = (size_t)machine->layer_count;
    size_t playheads = (size_t)player->headings[layers];
    player->state_size = sizeof *player->random + variables * sizeof *player->values +
                         layers * sizeof *player->layers + playheads * sizeof *player->playheads +
                         variables + layers * variables + (size_t)machine->listener_count;
    if (player->state_size > MAX_STATE_SIZE) {
        return SN_FAIL(context, sn_at_byte(player->rive->path, machine->byte),
                       "machine \"%s\" is too large to play: its state would take more than %d MB",
                       machine->name, MAX_STATE_SIZE >> 20);
    }
    if (!(player->state = sn_alloc(context, player->state_size, 1))) return false;
    player->random = player->state;
    player->values = (double *)(player->random + 1);
    player->layers = (sn_rive_progress *)(player->values + variables);
    player->playheads = (sn_rive_playhead *)(player->layers + layers);
    player->marks = (uint8_t *)(player->playheads + playheads);
    player->uses = player->marks + variables;
    player->due = player->uses + layers * variables;
    return true;
}

sn_rive_player *sn_rive_player_create(sn_context *context, const sn_rive *rive,
                                      sn_rive_player_desc desc) {
    const sn_rive_artboard *artboard = &rive->artboards[desc.artboard];
    const sn_rive_machine *machine = &artboard->machines[desc.machine];
    bool has_data = desc.binds_data && artboard->model != SN_RIVE_NONE;
    sn_rive_player *player = SN_NEW(context, sn_rive_player, 1);
    if (!player) return NULL;
    *player = (sn_rive_player){
        .desc = desc,
        .rive = rive,
        .artboard = artboard,
        .machine = machine,
        .datum_count = has_data ? artboard->datum_count : 0,
        .has_data = has_data,
        .outcomes = SN_NEW(context, sn_rive_outcome, machine->layer_count),
        .reports = SN_NEW(context, sn_rive_report, SN_RIVE_MAX_REPORTS),
    };
    if (!player->outcomes || !player->reports || !lay_out_playheads(context, player) ||
        !lay_out_state(context, player) ||
        (desc.stage && !(player->mixer = sn_rive_mixer_create(context, player)))) {
        return NULL;
    }
    *player->random = SN_RIVE_SEED + desc.seed;
    for (int32_t i = 0; i < machine->input_count; i++)
        player->values[i] = machine->inputs[i].initial;
    for (int32_t i = 0; i < player->datum_count; i++) {
        player->values[machine->input_count + i] = artboard->data[i].initial;
    }
    for (int32_t l = 0; l < machine->layer_count; l++) sn_rive_layer_start(player, l);
    return player;
}

sn_rive_playhead *sn_rive_playheads(const sn_rive_player *player, int32_t layer, bool of_previous) {
    int32_t first = player->headings[layer], room = (player->headings[layer + 1] - first) / 2;
    return player->playheads + first + (of_previous ? room : 0);
}

const sn_rive_transition *sn_rive_last_transition(const sn_rive_player *player, int32_t layer) {
    const sn_rive_progress *progress = &player->layers[layer];
    if (progress->transition == SN_RIVE_NONE) return NULL;
    return &player->machine->layers[layer]
                .states[progress->owner]
                .transitions[progress->transition];
}

static void clear_marks(sn_rive_player *player, int32_t first, int32_t count) {
    size_t stride = (size_t)sn_rive_variable_count(player);
    for (int32_t v = first; v < first + count; v++) {
        if (!player->marks[v]) continue;
        player->marks[v] = false;
        for (int32_t l = 0; l < player->machine->layer_count; l++) {
            player->uses[(size_t)l * stride + (size_t)v] = false;
        }
    }
}

static void pass(sn_rive_player *player, float seconds) {
    for (int32_t l = 0; l < player->machine->layer_count; l++)
        sn_rive_layer_pass(player, l, seconds);
    clear_marks(player, 0, player->machine->input_count);
}

static bool try_every_layer(sn_rive_player *player) {
    bool has_moved = false;
    for (int32_t l = 0; l < player->machine->layer_count; l++) {
        if (sn_rive_layer_try(player, l)) has_moved = true;
    }
    return has_moved;
}

static void settle(sn_rive_player *player) {
    for (int round = 0; round < MAX_SETTLING_ROUNDS; round++) {
        if (player->mixer) sn_rive_mixer_update(player);
        bool has_moved = try_every_layer(player);
        if (has_moved) pass(player, 0);
        clear_marks(player, player->machine->input_count, player->datum_count);
        if (!(player->mixer ? sn_rive_mixer_is_unsettled(player) : has_moved)) return;
    }
}

void sn_rive_play_frame(sn_rive_player *player, float seconds) {
    player->report_count = 0;
    player->unlisted_count = 0;
    memset(player->outcomes, 0, (size_t)player->machine->layer_count * sizeof *player->outcomes);
    sn_rive_run_listeners(player);
    pass(player, seconds);
    settle(player);
}
