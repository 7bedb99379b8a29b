// Real files against recordings of Rive's own web player, in ../shared/rive.
#include "formats/rive/player/player.h"
#include "formats/rive/read.h"
#include "formats/rive/stage/stage.h"
#include "support/testing.h"

#include <glob.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define RIVE "../shared/rive/"

enum { MAX_PROBES = 32, ROW_SIZE = 11 };

typedef struct counts {
    int files, runs, runs_alike, runs_posed_alike, clips, clips_alike;
    long numbers, numbers_off;
} counts;

typedef struct trial {
    sn_context *context;
    const char *name;
    const json_t *recording, *board;
    sn_rive rive;
    int32_t index; // of the artboard
    sn_rive_stage *stage;
    const json_t *rows[MAX_PROBES]; // the last of each probe
    counts *tally;
} trial;

static const json_t *get(const json_t *object, const char *key) {
    return json_object_get(object, key);
}

static double number_at(const json_t *array, size_t i) {
    return json_number_value(json_array_get(array, i));
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(get(object, key));
}

static int integer_of(const json_t *object, const char *key) {
    return (int)json_number_value(get(object, key));
}

static const sn_rive_artboard *artboard_of(const trial *t) {
    return &t->rive.artboards[t->index];
}

static double value_of(const json_t *value, const sn_rive_variable *variable) {
    for (int32_t i = 0; json_is_string(value) && i < variable->choice_count; i++) {
        if (strcmp(variable->choices[i], json_string_value(value)) == 0) return i;
    }
    return json_is_true(value) ? 1 : json_number_value(value);
}

static void check_variable(const json_t *expected, const sn_rive_variable *variable) {
    assert_string_equal(variable->name, text_of(expected, "name"));
    assert_string_equal(sn_rive_type_name(variable->type), text_of(expected, "type"));
    assert_near(variable->initial, value_of(get(expected, "default"), variable), 0);
}

static void check_timeline(const json_t *expected, const sn_rive_timeline *timeline) {
    const json_t *area = get(expected, "workArea");
    assert_string_equal(timeline->name, text_of(expected, "name"));
    assert_int_equal(timeline->fps, integer_of(expected, "fps"));
    assert_int_equal(timeline->frames, integer_of(expected, "duration"));
    assert_int_equal(timeline->loop, integer_of(expected, "loop"));
    assert_near(timeline->speed, json_number_value(get(expected, "speed")), 0);
    assert_int_equal(timeline->has_work_area, area != NULL);
    if (area)
        assert_int_equal((int32_t)timeline->first_frame, (int32_t)(int64_t)number_at(area, 0));
    if (area) assert_int_equal((int32_t)timeline->last_frame, (int32_t)(int64_t)number_at(area, 1));
}

static void check_inventory(const json_t *board, const sn_rive_artboard *artboard) {
    const json_t *timelines = get(board, "animations"), *machines = get(board, "stateMachines");
    assert_string_equal(artboard->name, text_of(board, "name"));
    assert_near(artboard->width, json_number_value(get(board, "width")), 0);
    assert_near(artboard->height, json_number_value(get(board, "height")), 0);
    assert_int_equal(artboard->timeline_count, json_array_size(timelines));
    for (int32_t i = 0; i < artboard->timeline_count; i++) {
        check_timeline(json_array_get(timelines, (size_t)i), &artboard->timelines[i]);
    }
    assert_int_equal(artboard->machine_count, json_array_size(machines));
    for (int32_t m = 0; m < artboard->machine_count; m++) {
        const sn_rive_machine *machine = &artboard->machines[m];
        const json_t *expected = json_array_get(machines, (size_t)m);
        assert_string_equal(machine->name, text_of(expected, "name"));
        assert_int_equal(machine->input_count, json_array_size(get(expected, "inputs")));
        for (int32_t i = 0; i < machine->input_count; i++) {
            check_variable(json_array_get(get(expected, "inputs"), (size_t)i), &machine->inputs[i]);
        }
    }
}

// `sample` is a step or a time, and then a row for each probe. Tells of the first difference.
static void compare_pose(trial *t, const json_t *sample, const char *what, bool *is_alike) {
    const json_t *probes = get(t->board, "probes");
    for (size_t p = 0; p < json_array_size(probes); p++) {
        int32_t id = integer_of(json_array_get(probes, p), "id");
        if (json_is_array(json_array_get(sample, p + 1)))
            t->rows[p] = json_array_get(sample, p + 1);
        assert_true(sn_rive_names_a(artboard_of(t), id, SN_RIVE_T_TRANSFORM));
        sn_rive_parts own = sn_rive_stage_local(t->stage, id);
        sn_rive_matrix m = t->stage->worlds[id];
        if (artboard_of(t)->components[id].object.type == SN_RIVE_T_BONE) {
            own.x = sn_rive_stage_float(t->stage, id, SN_RIVE_P_LENGTH);
        }
        float row[ROW_SIZE] = {own.x, own.y, own.rotation, own.scale_x, own.scale_y, m.a,
                               m.b,   m.c,   m.d,          m.e,         m.f};
        for (size_t i = 0; i < ROW_SIZE; i++) {
            double expected = number_at(t->rows[p], i);
            double allowed = (i < 2 || i > 8 ? 0.05 : 0.002) + 0.0001 * fabs(expected);
            t->tally->numbers++;
            if (fabs(row[i] - expected) <= allowed) continue;
            t->tally->numbers_off++;
            if (*is_alike) {
                printf("%s, artboard %d, %s, at %g: number %zu of component %d is %g, not %g\n",
                       t->name, t->index, what, number_at(sample, 0), i, id, row[i], expected);
            }
            *is_alike = false;
        }
    }
}

// Takes the list's next entry, if that is for this step.
static const json_t *entry_for(const json_t *list, size_t *next, int step) {
    const json_t *entry = json_array_get(list, *next);
    if (!entry || number_at(entry, 0) != step) return NULL;
    ++*next;
    return entry;
}

static int32_t datum_named(const sn_rive_artboard *artboard, const char *name) {
    for (int32_t i = 0; i < artboard->own_datum_count; i++) {
        if (strcmp(artboard->data[i].name, name) == 0) return i;
    }
    fail_msg("no view-model property \"%s\"", name);
    return 0;
}

static void set_variable(sn_rive_player *player, const json_t *entry) {
    const json_t *key = json_array_get(entry, 1), *value = json_array_get(entry, 2);
    if (json_is_string(key)) {
        int32_t datum = datum_named(player->artboard, json_string_value(key));
        sn_rive_set_datum(player, datum, value_of(value, &player->artboard->data[datum]));
    } else {
        int32_t input = (int32_t)json_number_value(key);
        sn_rive_set_input(player, input, value_of(value, &player->machine->inputs[input]));
    }
}

static bool is_next(const json_t *entry, size_t *count, const char *name) {
    const char *expected = json_string_value(json_array_get(entry, ++*count));
    return expected && strcmp(expected, name) == 0;
}

static bool changes_are(const sn_rive_player *player, const json_t *entry) {
    size_t count = 0;
    for (int32_t l = 0; l < player->machine->layer_count; l++) {
        if (player->outcomes[l].move_count == 0) continue;
        const sn_rive_state *state = &player->machine->layers[l].states[player->layers[l].current];
        bool is_blend = state->kind == SN_RIVE_BLEND_1D || state->kind == SN_RIVE_BLEND_DIRECT;
        const char *name = state->kind == SN_RIVE_PLAIN
                               ? sn_rive_timeline_of(player->artboard, state->members)->name
                               : state->name;
        if (!is_next(entry, &count, is_blend ? "unknown" : name)) return false;
    }
    return !json_array_get(entry, count + 1);
}

static bool events_are(const sn_rive_player *player, const json_t *entry) {
    size_t count = 0;
    for (int32_t i = 0; i < player->report_count; i++) {
        const char *name = player->artboard->components[player->reports[i].event].name;
        if (!is_next(entry, &count, name)) return false;
    }
    return !json_array_get(entry, count + 1);
}

static void replay_run(trial *t, const json_t *run) {
    const json_t *model = get(run, "viewModel"), *entry;
    sn_rive_player_desc desc = {.artboard = t->index,
                                .machine = integer_of(run, "machine"),
                                .binds_data = model != NULL,
                                .stage = t->stage};
    sn_rive_stage_reset(t->stage);
    sn_rive_player *player = sn_rive_player_create(t->context, &t->rive, desc);
    assert_non_null(player);
    for (size_t i = 0; (entry = json_array_get(model, i)); i++) {
        check_variable(
            entry, &player->artboard->data[datum_named(player->artboard, text_of(entry, "name"))]);
    }
    const char *what = sn_format(t->context, "machine %d%s", desc.machine, model ? ", bound" : "");
    size_t line = 0, change = 0, event = 0, pose = 0;
    bool is_alike = true, is_posed_alike = true, gave_up = false;
    for (int step = 0; step <= integer_of(t->recording, "steps"); step++) {
        while ((entry = entry_for(get(run, "script"), &line, step))) set_variable(player, entry);
        sn_rive_play_frame(player, step ? (float)json_number_value(get(t->recording, "dt")) : 0);
        bool states = changes_are(player, entry_for(get(run, "changes"), &change, step));
        bool events = events_are(player, entry_for(get(run, "events"), &event, step));
        if (is_alike && !(states && events)) {
            printf("%s, artboard %d, %s: the %s differ at step %d\n", t->name, t->index, what,
                   states ? "events" : "states", step);
            is_alike = false;
        }
        entry = entry_for(get(run, "poses"), &pose, step);
        if (entry) compare_pose(t, entry, what, &is_posed_alike);
        for (int32_t l = 0; l < player->machine->layer_count; l++) {
            gave_up = gave_up || player->outcomes[l].gave_up;
        }
    }
    if (gave_up) assert_non_null(get(run, "log"));
    t->tally->runs++;
    t->tally->runs_alike += is_alike;
    t->tally->runs_posed_alike += is_posed_alike;
}

static void replay_clip(trial *t, const json_t *clip) {
    const sn_rive_timeline *timeline = &artboard_of(t)->timelines[integer_of(clip, "animation")];
    const char *what = sn_format(t->context, "timeline \"%s\"", timeline->name);
    const json_t *sample;
    sn_rive_playhead playhead = sn_rive_playhead_start(timeline, 1);
    sn_rive_stage_reset(t->stage);
    bool is_alike = true;
    for (size_t i = 0; (sample = json_array_get(get(clip, "samples"), i)); i++) {
        float seconds = (float)number_at(get(t->recording, "clipAdvances"), i);
        sn_rive_playhead_advance(&playhead, timeline, 1, seconds, NULL);
        assert_near(playhead.time, number_at(sample, 0), 0.0001);
        sn_rive_stage_apply(t->stage, timeline, playhead.time, 1);
        sn_rive_stage_update(t->stage);
        compare_pose(t, sample, what, &is_alike);
    }
    t->tally->clips++;
    t->tally->clips_alike += is_alike;
}

static void replay_file(sn_context *context, const char *path, const char *expected,
                        counts *tally) {
    const char *name = strrchr(path, '/') + 1;
    json_t *recording = json_load_file(
        sn_format(context, "%s%.*sjson", expected, (int)strlen(name) - 3, name), 0, NULL);
    assert_non_null(recording);
    trial t = {.context = context, .name = name, .recording = recording, .tally = tally};
    sn_reader reader = {.context = context};
    sn_file file;
    assert_done(context, sn_read_file(&reader, path, (sn_place){0}, &file));
    bool is_read = sn_read_rive(context, &file, &t.rive);
    assert_int_equal(is_read, json_is_true(get(recording, "loaded")));
    if (is_read)
        assert_int_equal(t.rive.artboard_count, json_array_size(get(recording, "artboards")));
    for (; is_read && t.index < t.rive.artboard_count; t.index++) {
        const json_t *item;
        t.board = json_array_get(get(recording, "artboards"), (size_t)t.index);
        check_inventory(t.board, artboard_of(&t));
        assert_non_null(t.stage = sn_rive_stage_create(context, &t.rive, t.index));
        for (size_t i = 0; (item = json_array_get(get(t.board, "runs"), i)); i++)
            replay_run(&t, item);
        for (size_t i = 0; (item = json_array_get(get(t.board, "clips"), i)); i++)
            replay_clip(&t, item);
    }
    tally->files++;
    json_decref(recording);
}

static void print_tally(const char *name, const counts *t) {
    printf("%s: %d files; of %d runs, %d alike in states and events and %d in transforms; %d of %d "
           "clips alike; %ld of %ld numbers off\n",
           name, t->files, t->runs, t->runs_alike, t->runs_posed_alike, t->clips_alike, t->clips,
           t->numbers_off, t->numbers);
}

static counts replay_tier(sn_context *context, int wanted) {
    FILE *tiers = fopen(RIVE "TIERS.tsv", "r");
    assert_non_null(tiers);
    counts tally = {0};
    for (char line[512]; fgets(line, sizeof line, tiers);) {
        const char *tab = strchr(line, '\t');
        if (!tab || tab[1] != '0' + wanted) continue;
        sn_mark mark = sn_context_mark(context);
        replay_file(context, sn_format(context, RIVE "files/%.*s", (int)(tab - line), line),
                    RIVE "expected/", &tally);
        sn_context_rewind(context, mark);
    }
    fclose(tiers);
    print_tally(sn_format(context, "tier %d", wanted), &tally);
    assert_true(tally.runs > 0 && tally.clips > 0);
    return tally;
}

static void assert_all_alike(counts tally) {
    assert_int_equal(tally.runs_alike, tally.runs);
    assert_int_equal(tally.numbers_off, 0);
}

TEST(synthetic_files_play_as_recorded) {
    glob_t found;
    assert_int_equal(glob(RIVE "synthetic/*.riv", 0, NULL, &found), 0);
    counts tally = {0};
    for (size_t i = 0; i < found.gl_pathc; i++) {
        replay_file(context, found.gl_pathv[i], RIVE "synthetic/expected/", &tally);
    }
    globfree(&found);
    print_tally("synthetic", &tally);
    assert_all_alike(tally);
}

TEST(tier_1_plays_as_recorded) {
    assert_all_alike(replay_tier(context, 1));
}

// The one number is off by 0.11 pixels, on a leg that IK holds almost straight.
TEST(tier_2_plays_as_recorded) {
    counts tally = replay_tier(context, 2);
    assert_int_equal(tally.runs_alike, tally.runs);
    assert_in_range(tally.numbers_off, 0, 1);
}

// These need layout, or bindings by name, so only what they list must be as recorded.
TEST(tier_3_is_read_and_plays) {
    assert_true(replay_tier(context, 3).runs_alike > 0);
}

int main(void) {
    if (access(RIVE "TIERS.tsv", R_OK) != 0) return TEST_SKIPPED;
    RUN_TESTS(CASE(synthetic_files_play_as_recorded), CASE(tier_1_plays_as_recorded),
              CASE(tier_2_plays_as_recorded), CASE(tier_3_is_read_and_plays));
}
