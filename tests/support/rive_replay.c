#include "support/rive_replay.h"

#include "formats/rive/script.h"
#include "support/typed.h"

#include <string.h>

static void note_move(void *user, int32_t layer) {
    rive_trail *trail = user;
    const sn_rive_progress *progress = &trail->player->layers[layer];
    if (layer != trail->layer) return;
    assert_true(progress->current < TRAIL_STATES && progress->owner < TRAIL_STATES &&
                progress->transition < TRAIL_TRANSITIONS);
    trail->entries[progress->current]++;
    trail->taken[progress->owner][progress->transition] = true;
}

rive_trail *follow_rive_layer(sn_context *context, const sn_rive *rive, int32_t artboard,
                              int32_t machine, int32_t layer) {
    rive_trail *trail = SN_NEW(context, rive_trail, 1);
    const sn_rive_player_desc desc = {.artboard = artboard,
                                      .machine = machine,
                                      .binds_data = true,
                                      .on_move = note_move,
                                      .user = trail};
    trail->layer = layer;
    trail->player = sn_rive_player_create(context, rive, desc);
    assert_non_null(trail->player);
    trail->entries[trail->player->layers[layer].current]++;
    return trail;
}

void play_rive_frame(rive_trail *trail, double seconds) {
    sn_rive_play_frame(trail->player, (float)seconds);
    trail->gave_up |= trail->player->outcomes[trail->layer].gave_up;
}

void replay_rive(sn_context *context, rive_trail *trail, const sn_witness *witness) {
    const char *text = sn_script_of(context, witness);
    const sn_file file = typed_file(context, text, strlen(text));
    sn_script script = {0};
    assert_done(context, sn_read_rive_script(context, &file, trail->player, &script));
    if (!witness->is_early) play_rive_frame(trail, 0);
    const sn_script_entry *next = script.entries, *end = SN_END(next, script.count);
    for (int32_t step = 1; step <= witness->steps; step++) {
        sn_time dt = sn_period(60);
        for (; next < end && next->step == step; next++) {
            if (next->happening.kind == SN_HAPPEN_DT) dt = next->happening.time;
            sn_rive_apply_happening(trail->player, &next->happening);
        }
        play_rive_frame(trail, sn_to_seconds(dt));
    }
}

static bool shows(sn_context *context, rive_trail *trail, const sn_finding *f) {
    replay_rive(context, trail, f->witness);
    int met = 0, again = 0, inside = 0;
    for (int32_t i = 0; i < f->state_count; i++) met += trail->entries[f->state_indices[i]] > 0;
    memset(trail->entries, 0, sizeof trail->entries);
    const int frames = f->rule == SN_RULE_NO_EXIT ? 0 : f->rule == SN_RULE_SPIN ? 3 : 600;
    for (int i = 0; i < frames; i++) play_rive_frame(trail, 1.0 / 60);
    for (int32_t i = 0; i < f->state_count; i++) {
        again += trail->entries[f->state_indices[i]] >= 3;
        inside += trail->player->layers[f->layer].current == f->state_indices[i];
    }
    if (f->rule == SN_RULE_NO_EXIT) return met > 0 && inside == 1;
    return again >= 2 && (f->rule != SN_RULE_SPIN || trail->gave_up);
}

int replay_rive_report(sn_context *context, const sn_rive *rive, const sn_file_report *report) {
    int count = 0;
    const sn_mark mark = sn_context_mark(context);
    for (const sn_finding *f = report->findings;
         f < SN_END(report->findings, report->finding_count); f++) {
        if (!f->witness) continue;
        const sn_machine_report *m = &report->machines[f->machine];
        if (!shows(context, follow_rive_layer(context, rive, m->artboard_index, m->index, f->layer),
                   f))
            fail_msg("%s is not shown by\n%s", f->name, sn_script_of(context, f->witness));
        count++;
    }
    for (const sn_machine_report *m = report->machines;
         m < SN_END(report->machines, report->machine_count); m++) {
        for (int32_t l = 0; l < m->layer_count; l++) {
            for (int32_t i = 0; i < m->layers[l].state_count; i++) {
                const sn_state_report *state = &m->layers[l].states[i];
                if (!state->witness) continue;
                rive_trail *trail =
                    follow_rive_layer(context, rive, m->artboard_index, m->index, l);
                replay_rive(context, trail, state->witness);
                if (!trail->entries[state->index])
                    fail_msg("%s: \"%s\" is not entered by\n%s", report->path, state->label,
                             sn_script_of(context, state->witness));
                sn_context_rewind(context, mark);
                count++;
            }
        }
    }
    return count;
}
