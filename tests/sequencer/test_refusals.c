// Mistakes in graphs, in the builder's lists and in packs.
#include "pack/pack.h"
#include "pack/sequencer/sequencer.h"
#include "sequencer/ticking.h"
#include "sinew/builder.h"
#include "support/typed.h"

#include <string.h>

static bool read_and_bake(sn_context *context, const sn_file *file, const void *user) {
    (void)user;
    sn_scene scene;
    sn_baked baked;
    return try_graph_file(context, file, &scene) && sn_bake(context, &scene, NULL, &baked);
}

#define assert_mistakes(preamble, mistakes)                                                        \
    check_mistakes(read_and_bake, NULL, preamble, mistakes, SN_COUNT_OF(mistakes))

#define LAYER "sinew: 1\nrig: [{name: j}]\nclips: {c: {duration: 1, fps: 10}}\nlayers:\n- "
#define GROUP LAYER "sequencer:\n    groups:\n      rest: [frame 0]\n      walk: "

TEST(a_bad_command_is_refused_at_its_word) {
    static const mistake mistakes[] = {
        {"[^fram 1]", "no command \"fram\"; did you mean \"frame\"?"},
        {"[^top, frame 1]", "or end a label with a colon"},
        {"[frame ^-1]", "a frame is a whole number from 0 to 65535, not \"-1\""},
        {"[frame ^99999999999999999999999]", "from 0 to 65535"},
        {"[frame 1 ^2]", "this command reads `frame N`"},
        {"['a:', frame 0, ^loop a]", "`loop LABEL N`"},
        {"['a:', frame 0, loop a ^1.5]", "a loop's count"},
        {"[frame 0, jump ^tpo, 'top:']", "no label \"tpo\"; did you mean \"top\"?"},
        {"[frame 0, exit ^out]", "no label \"out\""},
        {"[loop ^a 2, frame 0, 'a:']", "a loop goes back, but \"a\" comes after it"},
        {"['a:', frame 0, '^a:']", "this group has a label \"a\" already"},
        {"['a: ^frame 0']", "a label stands alone"},
        {"[breakpoint ^open]", "`on` or `off`"},
        {"[delay ^long]", "unless it is `hold`"},
        {"[sound ^4294967296]", "an effect's number"},
        {"[sound step ^high]", "a sound's rate"},
        {"[^[frame 0]]", "commands such as `frame 0`"},
        {"[{frame: 0, step: ^far}]", "metres forward"},
        {"{speed: ^0, do: [frame 0]}", "a whole number from 1 to 65535"},
        {"{clip: ^d, do: [frame 0]}", "no clip \"d\""},
        {"{clip: c, do: [frame 10, ^frame 11]}", "clip \"c\" has the frames 0 to 10"},
        {"{morphs: ^ogre, do: [frame 0]}", "no mesh with morph targets"},
        {"^{speed: 2}", "`do`"},
    };
    assert_mistakes(GROUP, mistakes);
}

TEST(a_cycle_with_no_frame_is_refused_by_name) {
    static const mistake mistakes[] = {
        {"['a:', ^jump a]", "a cycle with no frame, in group \"walk\", back to \"a\""},
        {"[frame 0, 'a:', sound s, ^loop a 3]", "back to \"a\""},
        {"['a:', exit b, frame 0, 'b:', ^jump a]", "back to \"a\""},
        {"[frame 0, 'a:', delay hold, ^jump a]", "back to \"a\""},
        {"[jump b, 'a:', event e, 'b:', event f, ^jump a]", "back to \"a\""},
    };
    assert_mistakes(GROUP, mistakes);
}

TEST(a_bad_sequencer_is_refused_with_its_place) {
    static const mistake mistakes[] = {
        {"sequencer: {groups: {^idle: [sound s, end]}}",
         "no frame, in group \"idle\", which is the default"},
        {"sequencer: {default: ^wlak, groups: {walk: [frame 0]}}",
         "no group \"wlak\"; did you mean \"walk\"?"},
        {"sequencer: {groups: ^{}}", "one or more names"},
        {"sequencer: {rate: ^2000, groups: {a: [frame 0]}}", "1000 a second"},
        {"sequencer: {surface: ^mud, groups: {a: [frame 0]}}", "no surface \"mud\""},
        {"sequencer: {sounds: {step: ^knock}, groups: {a: [frame 0]}}", "surfaces to effects"},
        {"{sequencer: {groups: {a: [frame 0]}}, ^play: c}", "a layer has one driver"},
    };
    assert_mistakes(LAYER, mistakes);
}

static const char *repeated(sn_context *context, const char *text, int count) {
    char *all = sn_alloc(context, strlen(text) * (size_t)count + 1, 1);
    for (int i = 0; i < count; i++) memcpy(all + strlen(text) * (size_t)i, text, strlen(text) + 1);
    return all;
}

TEST(limits_are_refused_one_past_them) {
    const char *loops = repeated(context, "loop a 2, ", SN_MAX_LOOP_DEPTH), *apart = "";
    for (int i = 0; i < SN_MAX_LOOPS; i++)
        apart = sn_format(context, "%s'l%d:', frame 0, loop l%d 2, ", apart, i, i);
    const mistake mistakes[] = {
        {sn_format(context, "['a:', frame 0, ^loop a 2, %s]", loops), "loops nest 16 deep"},
        {sn_format(context, "[%s'a:', frame 0, ^loop a 2]", apart), "64 loops that count"},
        {sn_format(context, "[%s^end]", repeated(context, "frame 0, ", SN_MAX_COMMANDS - 1)),
         "4095 commands"},
    };
    assert_mistakes(GROUP, mistakes);
    player p = play_sequencer(
        context, sn_format(context, "groups: {a: ['a:', frame 0, %s frame 1]}", loops));
    assert_string_equal(trace_by(&p, 1, 1 << SN_MAX_LOOP_DEPTH), "A");
    assert_trace(&p, 1, "B");
    p = play_sequencer(context, sn_format(context, "groups: {a: [%s frame 1]}", apart));
    assert_string_equal(trace_by(&p, 1, 2 * SN_MAX_LOOPS + 1), "B");
}

static void assert_list_refused(sn_command_desc command, const char *message) {
    const sn_group_desc walk = {"walk", SN_ARRAY(sn_command_desc, {.value = 0}, command),
                                .speed = 1};
    sn_builder *b = sn_builder_create(NULL, NULL);
    sn_error error;
    sn_build_layer(
        b, &(sn_layer_desc){.name = "body",
                            .sequencer = &(sn_sequencer_desc){.groups = &walk, .group_count = 1}});
    assert_null(sn_builder_bake(b, NULL, &(size_t){0}, &error));
    sn_builder_destroy(b);
    assert_contains(error.message, "layer \"body\", group \"walk\", commands[1]");
    assert_contains(error.message, message);
}

TEST(a_decoded_list_is_refused_at_its_command) {
    assert_list_refused((sn_command_desc){.opcode = 7}, "7 is no opcode");
    assert_list_refused((sn_command_desc){.opcode = (sn_opcode)-1}, "-1 is no opcode");
    assert_list_refused((sn_command_desc){.opcode = SN_OPCODE_JUMP, .target = 3},
                        "its `target` is 3");
    assert_list_refused((sn_command_desc){.opcode = SN_OPCODE_JUMP, .target = 1},
                        "a cycle with no frame");
    assert_list_refused((sn_command_desc){.value = 65536}, "from 0 to 65535");
    assert_list_refused((sn_command_desc){.opcode = SN_OPCODE_SOUND, .name = "a b"}, "one word");
}

static const sn_pack *view_resealed(sn_context *context, sn_baked baked, sn_error *error) {
    ((sn_pack_header *)baked.bytes)->checksum = sn_pack_checksum(baked.bytes, baked.size);
    return view_in_context(context, baked.bytes, baked.size, error);
}

#define VARIED                                                                                     \
    "layers: [{sequencer: {rate: 30, clip: once, smooth: true, sounds: {s: {wood: t}}, groups: {"  \
    "a: ['a:', frame 0, sound s, exit b, loop a 3, delay 2, jump a, 'b:', event e], "              \
    "b: {step: 1, do: [breakpoint off, frame 1, delay hold, frame 2]}, c: [event e]}}}]\n"

TEST(a_damaged_command_is_refused_at_its_byte) {
    static const struct {
        sn_command command;
        const char *message;
    } damages[] = {{{.opcode = 9}, "opcode"},
                   {{.opcode = SN_OPCODE_JUMP, .a = 8}, "label"},
                   {{.opcode = SN_OPCODE_LOOP, .small = 1, .b = 2}, "operand"},
                   {{.opcode = SN_OPCODE_JUMP, .a = 1}, "a cycle with no frame"}};
    const sn_baked baked = bake_graph(context, VARIED);
    sn_command *command =
        (sn_command *)sn_program_of(view_resealed(context, baked, NULL)->graph.drivers).commands +
        5;
    for (size_t i = 0; i < SN_COUNT_OF(damages); i++) {
        sn_error error;
        *command = damages[i].command;
        assert_null(view_resealed(context, baked, &error));
        assert_contains(error.message, damages[i].message);
        assert_contains(error.message, sn_format(context, "byte %td:",
                                                 (char *)command - (const char *)baked.bytes));
    }
}

// The second loop's count would use up the first's, and the group end before its frame, for ever.
TEST(loops_that_share_a_counter_are_refused) {
    const sn_baked baked =
        bake_graph(context, "layers: [{sequencer: {groups: {a: [jump c, 'a:', frame 0, 'b:', "
                            "loop a 2, end, 'c:', loop b 3]}}}]\n");
    const sn_program program = sn_program_of(view_resealed(context, baked, NULL)->graph.drivers);
    sn_error error;
    ((sn_command *)program.commands)[4].small = program.commands[2].small;
    assert_null(view_resealed(context, baked, &error));
    assert_contains(error.message, "operand");
}

static void exercise(const player *p) {
    for (int32_t i = 0; i < 6; i++) {
        sn_set_default_group(p->actor, 0, i / 2);
        sn_force_group(p->actor, 0, i % 3);
        sn_set_sequencer_direction(p->actor, 0, i % 2);
        sn_set_sequencer_surface(p->actor, 0, (uint32_t)i % 2);
        sn_tick(p->actor, 0, 9, &(sn_events){SN_NEW(p->context, sn_event, 4), 4, 0});
        sn_advance(p->actor, SN_SECOND / 4, NULL);
        status_of(p);
    }
    assert_true(sn_restore(p->actor, snapshot_of(p), sn_snapshot_size(p->pack), NULL));
}

TEST(a_pack_with_any_byte_of_its_programs_changed_is_refused_or_comes_to_an_end) {
    static const unsigned char values[] = {0, 1, 2, 3, 4, 5, 7, 11, 12, 13, 0x7f, 0xff};
    const sn_baked baked = bake_graph(context, VARIED);
    const sn_graph *graph = &view_resealed(context, baked, NULL)->graph;
    const sn_span spans[] = {{(const void *)graph->drivers->record, sizeof(sn_driver_record)},
                             {graph->drivers->data, graph->drivers->record->size},
                             {(const void *)graph->layers, sizeof *graph->layers},
                             {(const void *)(graph->states + 1), sizeof *graph->states},
                             {(const void *)(graph->motions + 1), sizeof *graph->motions}};
    int counts[2] = {0};
    for (const sn_span *span = spans; span < spans + SN_COUNT_OF(spans); span++) {
        for (unsigned char *at = (unsigned char *)span->bytes; at < span->bytes + span->size;
             at++) {
            const unsigned char before = *at;
            for (size_t i = 0; i < SN_COUNT_OF(values); i++) {
                const sn_mark mark = sn_context_mark(context);
                *at = values[i];
                const sn_pack *pack = view_resealed(context, baked, NULL);
                counts[pack != NULL]++;
                if (pack) {
                    const player p = play_pack(context, pack);
                    exercise(&p);
                }
                sn_context_rewind(context, mark);
            }
            *at = before;
        }
    }
    print_message("%d damaged packs refused, %d played\n", counts[0], counts[1]);
    assert_true(counts[0] > 1000 && counts[1] > 500);
}

TEST(a_step_of_billions_of_ticks_stops_at_the_limit_on_happenings) {
    const player p = play_sequencer(context, "rate: 1000, groups: {a: {step: 1, do: [frame 0]}}");
    assert_true(sn_set_layer_speed(p.actor, 0, 1000));
    assert_near(sn_advance(p.actor, SN_MAX_STEP, NULL).root_motion.z, 1000000, 0);
}

int main(void) {
    RUN_TESTS(
        CASE(a_bad_command_is_refused_at_its_word), CASE(a_cycle_with_no_frame_is_refused_by_name),
        CASE(a_bad_sequencer_is_refused_with_its_place), CASE(limits_are_refused_one_past_them),
        CASE(a_decoded_list_is_refused_at_its_command),
        CASE(a_damaged_command_is_refused_at_its_byte),
        CASE(loops_that_share_a_counter_are_refused),
        CASE(a_pack_with_any_byte_of_its_programs_changed_is_refused_or_comes_to_an_end),
        CASE(a_step_of_billions_of_ticks_stops_at_the_limit_on_happenings));
}
