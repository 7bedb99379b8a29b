#include "sinew/sinew.h"
#include "sinew/sockets.h"
#include "support/running.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

// Compiles `checks` after the header, as C and as C++.
static void compile_with_header(sn_context *context, const char *checks) {
    const char *path = scratch_text(
        context, "use.c",
        sn_format(
            context,
            "#include <assert.h>\n#include <sinew/sinew.h>\n#include \"g.h\"\n#include \"g.h\"\n%s",
            checks));
    static const char *const compilers[] = {"cc -std=c11", "c++ -std=c++11 -x c++"};
    for (size_t i = 0; i < SN_COUNT_OF(compilers); i++) {
        const char *line =
            sn_format(context, "%s -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iinclude '%s'",
                      compilers[i], path);
        assert_int_equal(system(line), 0);
    }
}

static const char *equals(sn_context *context, const char *identifier, int32_t value) {
    assert_int_not_equal(value, SN_NONE);
    return sn_format(context, "static_assert(%s == %d, \"\");\n", identifier, value);
}

TEST(the_constants_are_the_pack_s_numbers_whatever_the_names) {
    scratch_text(context, "g.yaml",
                 "sinew: 1\n"
                 "name: \"myHero */\"\n"
                 "inputs: {int: 0, isBlocking: false, count: 0}\n"
                 "sockets: {\"left hand\": {joint: root}, \"é\": {joint: root}}\n"
                 "clips:\n"
                 "  \"a b\": {duration: 1, events: [{at: 0, name: \"*/ x /*\"}, {at: 1, name: "
                 "\"?\\x3f/\"}]}\n"
                 "  a-b: {duration: 1, windows: {\"line\\nbreak\\\\\": [0, 1]}}\n"
                 "  a_b_2: {duration: 1}\n"
                 "  \"\\u202e歩\": {duration: 1}\n"
                 "layers:\n"
                 "  - {name: a, states: {b_c: a-b, class: {states: {in: a-b}}}}\n"
                 "  - {name: a_b, states: {first: none, c: none}}\n");
    output_of(context, "bake g.yaml -o g.snp --header g.h");
    sn_pack *pack = sn_pack_open(scratch_path(context, "g.snp"), NULL, NULL);
    assert_non_null(pack);
    const struct {
        const char *identifier;
        int32_t value;
    } constants[] = {{"INPUT_INT", sn_find_input(pack, "int")},
                     {"INPUT_IS_BLOCKING", sn_find_input(pack, "isBlocking")},
                     {"INPUT_COUNT", sn_input_count(pack)},
                     {"INPUT_COUNT_2", sn_find_input(pack, "count")},
                     {"SOCKET_LEFT_HAND", sn_find_socket(pack, "left hand")},
                     {"SOCKET_U00E9", sn_find_socket(pack, "é")},
                     {"CLIP_A_B", sn_find_clip(pack, "a b")},
                     {"CLIP_A_B_2", sn_find_clip(pack, "a_b_2")},
                     {"CLIP_A_B_3", sn_find_clip(pack, "a-b")},
                     {"CLIP_U202E_U6B69", 3},
                     {"EVENT_X", sn_find_label(pack, "*/ x /*")},
                     {"EVENT_LINE_BREAK", sn_find_label(pack, "line\nbreak\\")},
                     {"EVENT_COUNT", sn_label_count(pack)},
                     {"LAYER_A_B", sn_find_layer(pack, "a_b")},
                     {"STATE_A_B_C", sn_find_state(pack, 0, "b_c")},
                     {"STATE_A_CLASS_IN", sn_find_state(pack, 0, "class/in")},
                     {"STATE_A_B_C_2", sn_find_state(pack, 1, "c")}};
    sn_pack_close(pack);
    const char *checks = "";
    for (size_t i = 0; i < SN_COUNT_OF(constants); i++) {
        const char *identifier = sn_format(context, "MY_HERO_%s", constants[i].identifier);
        checks =
            sn_format(context, "%s%s", checks, equals(context, identifier, constants[i].value));
    }
    compile_with_header(context, checks);
}

TEST(a_prefix_is_always_an_identifier_and_never_sinew_s_own) {
    static const char *const cases[][2] = {
        {"name: 2nd\n", "GRAPH_2ND"}, {"name: sn\n", "GRAPH_SN"}, {"name: \"+\"\n", "GRAPH"}};
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        scratch_text(context, "g.yaml", sn_format(context, "sinew: 1\n%s", cases[i][0]));
        output_of(context, "bake g.yaml -o g.snp --header g.h");
        compile_with_header(context,
                            equals(context, sn_format(context, "%s_INPUT_COUNT", cases[i][1]), 0));
    }
}

TEST(a_model_takes_its_prefix_from_the_header_s_name) {
    write_arm(context);
    output_of(context, "bake arm.bvh -o arm.snp --header g.h");
    compile_with_header(context, equals(context, "G_CLIP_ARM", 0));
}

static int count_files(sn_context *context) {
    DIR *folder = opendir(scratch_path(context, ""));
    int count = 0;
    while (folder && readdir(folder)) count++;
    if (folder) closedir(folder);
    return count;
}

TEST(a_failed_bake_leaves_the_old_header_and_pack_whole) {
    write_arm(context);
    scratch_text(context, "bad.yaml", "sinew: 1\nlayers: [{name: a, states: {b: missing}}]\n");
    scratch_text(context, "g.h", "old header");
    scratch_text(context, "g.snp", "old pack");
    assert_contains(failure_of(context, 2, "bake arm.bvh -o g.snp --header ./g.snp"), "of its own");
    assert_contains(failure_of(context, 2, "bake arm.bvh -o g.snp --header g.h --depfile g.h"),
                    "of its own");
    assert_contains(failure_of(context, 2, "bake arm.bvh -o g.snp --header arm.bvh"), "destroy");
    int files = count_files(context);
    static const char *const lines[] = {
        "bake bad.yaml -o g.snp --header g.h", "bake arm.bvh -o no/g.snp --header g.h",
        "bake arm.bvh -o . --header g.h", "bake arm.bvh -o g.snp --header no/g.h"};
    for (size_t i = 0; i < SN_COUNT_OF(lines); i++) {
        failure_of(context, 1, lines[i]);
        assert_string_equal(scratch_bytes(context, "g.h", NULL), "old header");
        assert_string_equal(scratch_bytes(context, "g.snp", NULL), "old pack");
        assert_int_equal(count_files(context), files);
    }
}

int main(void) {
    RUN_TESTS(CASE(the_constants_are_the_pack_s_numbers_whatever_the_names),
              CASE(a_prefix_is_always_an_identifier_and_never_sinew_s_own),
              CASE(a_model_takes_its_prefix_from_the_header_s_name),
              CASE(a_failed_bake_leaves_the_old_header_and_pack_whole));
}
