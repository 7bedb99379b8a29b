// The verifier on real .riv files, against the findings listed for them and Rive's own recordings.
#include "base/hash.h"
#include "formats/rive/read.h"
#include "support/rive_replay.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CORPUS "../shared/rive/"

static sn_checkup check_corpus(sn_context *context) {
    sn_reader *reader = SN_NEW(context, sn_reader, 1);
    reader->context = context;
    sn_checkup checkup = {.reader = reader};
    assert_done(context, sn_check_path(&checkup, CORPUS "files") &&
                             sn_check_path(&checkup, CORPUS "synthetic"));
    assert_int_equal(checkup.file_count, 68 + 16);
    return checkup;
}

static sn_rive rive_of(sn_context *context, const sn_file_report *report) {
    sn_file file;
    sn_rive rive = {0};
    assert_done(context, sn_read_file(&(sn_reader){.context = context}, report->path, (sn_place){0},
                                      &file) &&
                             sn_read_rive(context, &file, &rive));
    return rive;
}

// As a row of FINDINGS.tsv would have it, with a rule in place of its word.
static const char *row_of(sn_context *context, const sn_file_report *r, const sn_finding *f) {
    const char *row = sn_format(context, "%s %s", r->path + strlen(CORPUS), sn_rule_id(f->rule));
    if (f->machine == SN_NONE) return row;
    const sn_machine_report *m = &r->machines[f->machine];
    row = sn_format(context, "%s %d %d %d ", row, m->artboard_index, m->index, f->layer);
    for (int32_t i = 0; i < (f->rule == SN_RULE_DEAD_TRANSITION ? 1 : f->state_count); i++)
        row = sn_format(context, "%s%s%d", row, i ? "," : "", f->state_indices[i]);
    return row;
}

static const char *listed_row(sn_context *context, char *line) {
    static const char *const rules[][2] = {
        {"unreachable", "MO-UNREACHABLE"}, {"closed-loop", "MO-NO-EXIT"}, {"spin", "MO-SPIN"},
        {"flicker", "MO-FLICKER"},         {"bad-", "MO-BAD-REFERENCE"},  {"refused", "MO-HEADER"},
        {"", "MO-DEAD-TRANSITION"}};
    const char *cells[6];
    for (int i = 0; i < 6; i++) {
        cells[i] = line;
        line += strcspn(line, "\t");
        *line++ = 0;
    }
    size_t kind = 0;
    while (strncmp(cells[4], rules[kind][0], strlen(rules[kind][0])) != 0) kind++;
    if (cells[2][0] == '-') return sn_format(context, "%s %s", cells[0], rules[kind][1]);
    return sn_format(context, "%s %s %s %s %s %s", cells[0], rules[kind][1], cells[1], cells[2],
                     cells[3], cells[5]);
}

// Warnings that the list lacks, since it looks for fewer kinds. The labels are model-labelled: each
// was read off its layer's transitions, and `random_play_never_belies_a_warning` tries it.
static const char *const further[] = {
    "files/birb.riv MO-NO-EXIT 2 0 0 0,2",
    "files/cloud_icon.riv MO-NO-EXIT 0 0 1 4,5",
    "files/cloud_icon.riv MO-NO-EXIT 0 0 2 3,4",
    "files/cloud_icon.riv MO-NO-EXIT 0 0 5 1,5",
    "files/joel_signed.riv MO-NO-EXIT 20 0 0 4,5",
    "files/life_bar.riv MO-NO-EXIT 0 0 0 0,4,5,7,8",
    "files/neostream.riv MO-DEAD-TRANSITION 0 0 2 0",
    "files/neostream.riv MO-NO-EXIT 0 3 0 4,5",
    "files/planets.riv MO-NO-EXIT 6 0 1 0,4,5",
    "files/skills.riv MO-DEAD-TRANSITION 0 1 0 5",
};

TEST(the_warnings_are_those_listed_and_those_confirmed) {
    const sn_checkup c = check_corpus(context);
    const char *wanted[128];
    size_t count = SN_COUNT_OF(further);
    memcpy(wanted, further, sizeof further);
    FILE *list = fopen(CORPUS "FINDINGS.tsv", "r");
    char line[1024];
    assert_non_null(fgets(line, sizeof line, list));
    while (count < SN_COUNT_OF(wanted) && fgets(line, sizeof line, list))
        wanted[count++] = listed_row(context, line);
    fclose(list);
    assert_true(count >= 40 + SN_COUNT_OF(further));
    int mismatches = 0;
    for (const sn_file_report *r = c.files; r < SN_END(c.files, c.file_count); r++) {
        for (const sn_finding *f = r->findings; f < SN_END(r->findings, r->finding_count); f++) {
            if (f->rule == SN_RULE_BUDGET) assert_true(r->bytes > (size_t)200 * 1024);
            if (f->severity == SN_NOTE || f->rule == SN_RULE_BUDGET) continue;
            const char *row = row_of(context, r, f);
            size_t i = 0;
            while (i < count && strcmp(wanted[i], row) != 0) i++;
            if (i == count) mismatches += printf("not listed: \"%s\"\n", row) > 0;
            if (i < count) wanted[i] = wanted[--count];
        }
    }
    for (size_t i = 0; i < count; i++) mismatches += printf("not found: \"%s\"\n", wanted[i]) > 0;
    assert_int_equal(mismatches, 0);
}

// A recording names states by their timelines, and not their layers.
static bool may_be_entered(const sn_rive *rive, const sn_machine_report *m, const char *name) {
    if (!rive->artboards) return false;
    const sn_rive_machine *machine = &rive->artboards[m->artboard_index].machines[m->index];
    for (int32_t l = 0; l < m->layer_count; l++) {
        for (int32_t i = 0; i < m->layers[l].state_count; i++) {
            const sn_state_report *told = &m->layers[l].states[i];
            const sn_rive_state *state = &machine->layers[l].states[told->index];
            const char *own =
                state->kind > SN_RIVE_PLAIN ? "unknown"
                : state->kind == SN_RIVE_PLAIN && state->members->timeline == SN_RIVE_NONE
                    ? ""
                    : state->name;
            if (told->entered != SN_NEVER_HAPPENS && strcmp(own, name) == 0) return true;
        }
    }
    return false;
}

static int check_runs(const sn_rive *rive, const sn_file_report *r, const sn_machine_report *m,
                      json_t *recording) {
    json_t *runs = json_object_get(
        json_array_get(json_object_get(recording, "artboards"), (size_t)m->artboard_index), "runs");
    int count = 0;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        json_t *run = json_array_get(runs, i), *changes = json_object_get(run, "changes");
        if (json_integer_value(json_object_get(run, "machine")) != m->index) continue;
        for (size_t k = 0; k < json_array_size(changes); k++) {
            for (size_t n = 1; n < json_array_size(json_array_get(changes, k)); n++, count++) {
                const char *name = json_string_value(json_array_get(json_array_get(changes, k), n));
                if (!may_be_entered(rive, m, name))
                    fail_msg("%s: Rive enters \"%s\"", r->path, name);
            }
        }
    }
    return count;
}

TEST(no_state_that_a_recording_enters_is_called_unreachable_and_witnesses_replay) {
    const sn_checkup c = check_corpus(context);
    int changes = 0, witnesses = 0;
    for (const sn_file_report *r = c.files; r < SN_END(c.files, c.file_count); r++) {
        if (!r->was_walked) continue;
        const char *name = strrchr(r->path, '/') + 1;
        json_t *recording =
            json_load_file(sn_format(context, CORPUS "%sexpected/%.*s.json",
                                     strstr(r->path, "/synthetic/") ? "synthetic/" : "",
                                     (int)strlen(name) - 4, name),
                           0, NULL);
        assert_non_null(recording);
        const sn_rive rive = rive_of(context, r);
        for (int32_t i = 0; i < r->machine_count; i++)
            changes += check_runs(&rive, r, &r->machines[i], recording);
        json_decref(recording);
        witnesses += replay_rive_report(context, &rive, r);
    }
    printf("%d recorded changes of state, %d witnesses\n", changes, witnesses);
    assert_true(changes > 1000 && witnesses > 500);
}

// A number is set on or beside a value that some condition compares with.
static void steer(sn_rive_player *player, uint64_t *seed) {
    const sn_rive_layer *layer =
        &player->machine->layers[sn_random(seed) % (uint64_t)player->machine->layer_count];
    const sn_rive_state *state = &layer->states[sn_random(seed) % (uint64_t)layer->state_count];
    if (state->transition_count == 0) return;
    const sn_rive_transition *t =
        &state->transitions[sn_random(seed) % (uint64_t)state->transition_count];
    for (const sn_rive_condition *c = t->conditions; c < SN_END(t->conditions, t->condition_count);
         c++) {
        const double value = c->left.type == SN_RIVE_NUMBER
                                 ? c->right.value + (double)(sn_random(seed) % 3) - 1
                             : c->left.type == SN_RIVE_BOOL ? (double)(sn_random(seed) % 2)
                                                            : c->right.value;
        if (c->left.source == SN_RIVE_FROM_INPUT) sn_rive_set_input(player, c->left.index, value);
        if (c->left.source == SN_RIVE_FROM_DATA) sn_rive_set_datum(player, c->left.index, value);
    }
}

static void try_to_belie(sn_context *context, const sn_rive *rive, const sn_machine_report *m,
                         const sn_finding *f) {
    static const double frames[] = {0, 1.0 / 60, 1.0 / 60, 0.3, 5};
    for (uint64_t run = 0, seed = 1; run < 40; run++) {
        rive_trail *trail = follow_rive_layer(context, rive, m->artboard_index, m->index, f->layer);
        if (f->witness) replay_rive(context, trail, f->witness);
        memset(trail->entries, 0, sizeof trail->entries);
        for (int i = 0; i < 100; i++) {
            for (uint64_t k = sn_random(&seed) % 4; k > 0; k--) steer(trail->player, &seed);
            play_rive_frame(trail, frames[sn_random(&seed) % SN_COUNT_OF(frames)]);
        }
        if (f->rule == SN_RULE_UNREACHABLE)
            assert_int_equal(trail->entries[f->state_indices[0]], 0);
        if (f->rule == SN_RULE_DEAD_TRANSITION)
            assert_false(trail->taken[f->state_indices[0]][f->transition]);
        if (f->rule != SN_RULE_NO_EXIT) continue;
        for (int32_t i = 0; i < f->state_count; i++) trail->entries[f->state_indices[i]] = 0;
        for (int i = 0; i < TRAIL_STATES; i++) assert_int_equal(trail->entries[i], 0);
    }
}

TEST(random_play_never_belies_a_warning) {
    const sn_checkup c = check_corpus(context);
    int count = 0;
    for (const sn_file_report *r = c.files; r < SN_END(c.files, c.file_count); r++) {
        for (const sn_finding *f = r->findings; f < SN_END(r->findings, r->finding_count); f++) {
            if (f->rule != SN_RULE_UNREACHABLE && f->rule != SN_RULE_NO_EXIT &&
                f->rule != SN_RULE_DEAD_TRANSITION)
                continue;
            const sn_mark mark = sn_context_mark(context);
            const sn_rive rive = rive_of(context, r);
            try_to_belie(context, &rive, &r->machines[f->machine], f);
            sn_context_rewind(context, mark);
            count++;
        }
    }
    assert_true(count > 30);
}

int main(void) {
    if (access(CORPUS "FINDINGS.tsv", R_OK) != 0) return TEST_SKIPPED;
    RUN_TESTS(CASE(the_warnings_are_those_listed_and_those_confirmed),
              CASE(no_state_that_a_recording_enters_is_called_unreachable_and_witnesses_replay),
              CASE(random_play_never_belies_a_warning));
}
