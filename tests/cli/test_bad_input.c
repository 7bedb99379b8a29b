#include "support/gltf_builder.h"
#include "support/running.h"

#include <string.h>
#include <sys/stat.h>

// Every command must refuse the file, begin its message with `start`, and write nothing.
static void assert_refused(sn_context *context, const char *file, const char *start,
                           const char *cause) {
    static const char *const commands[] = {"info", "bake -o out.snp",   "pose",
                                           "play", "render -o out.png", "bench"};
    for (size_t i = 0; i < SN_COUNT_OF(commands); i++) {
        const char *line = sn_format(context, "%s %s --json", commands[i], file);
        const char *message = failure_of(context, 1, line);
        assert_contains(message, start);
        assert_ptr_equal(strstr(message, start), message);
        assert_contains(message, cause);
    }
    assert_false(scratch_exists(context, "out.snp") || scratch_exists(context, "out.png"));
}

TEST(a_missing_or_empty_file_or_a_folder_is_named) {
    scratch_text(context, "empty.glb", "");
    assert_refused(context, "absent.glb", "absent.glb: cannot be read", "No such file");
    assert_refused(context, ".", ".: cannot be read", "folder");
    assert_refused(context, "empty.glb", "empty.glb: ", "empty");
}

TEST(a_truncated_binary_gives_the_byte) {
    sn_file whole = build_glb(context, MESH_OF("{'attributes': {" TRIANGLE "}}"));
    scratch_file(context, "cut.glb", whole.bytes, whole.size - 10);
    assert_refused(context, "cut.glb", "cut.glb: byte ", "cut short");
}

TEST(draco_is_named) {
    write_model(context, "'nodes': [{}], 'extensionsRequired': ['KHR_draco_mesh_compression']");
    assert_refused(context, "model.gltf", "model.gltf:", "Draco");
}

TEST(a_mistake_in_text_gives_line_and_column) {
    scratch_text(context, "g.yaml", "sinew: 1\nname: G\ninptus: {}\n");
    assert_refused(context, "g.yaml", "g.yaml:3:1: ", "did you mean \"inputs\"?");
}

TEST(a_truncated_or_corrupt_pack_is_refused) {
    write_hero(context);
    output_of(context, "bake hero.yaml -o hero.snp");
    size_t size;
    const char *bytes = scratch_bytes(context, "hero.snp", &size);
    scratch_file(context, "cut.snp", bytes, size / 2);
    assert_refused(context, "cut.snp", "cut.snp: byte ", "truncated");

    char *damaged = sn_copy_text(context, bytes, size);
    damaged[size / 2] ^= 1;
    scratch_file(context, "bad.snp", damaged, size);
    assert_refused(context, "bad.snp", "bad.snp: byte ", "damaged");
}

TEST(options_for_sources_are_refused_on_a_pack) {
    write_arm(context);
    output_of(context, "bake arm.bvh -o arm.snp");
    static const char *const options[] = {"--scale 1", "--up y", "--tolerance 1", "--shell 1",
                                          "--exact"};
    for (size_t i = 0; i < SN_COUNT_OF(options); i++) {
        const char *line = sn_format(context, "pose arm.snp %s", options[i]);
        assert_contains(failure_of(context, 2, line), "does not apply to \"arm.snp\", a pack");
    }
}

TEST(a_wrong_clip_or_joint_gets_the_nearest_name_or_the_choices) {
    write_hero(context);
    output_of(context, "bake hero.yaml -o hero.snp");
    static const char *const cases[][2] = {
        {"pose --clip Wlak", "no clip \"Wlak\"; did you mean \"walk\"?\n"},
        {"play --clip swim", "no clip \"swim\"; it has \"idle\", \"walk\", \"lunge\"\n"},
        {"render -o x.gif --clip #3", "no clip \"#3\"; they go from #0 to #2\n"},
        {"play --joints root,haed", "no joint \"haed\"; did you mean \"head\"?\n"}};
    for (size_t i = 0; i < 2 * SN_COUNT_OF(cases); i++) {
        const char *file = i % 2 ? "hero.snp" : "hero.yaml";
        assert_string_equal(
            failure_of(context, 1, sn_format(context, "%s %s", cases[i / 2][0], file)),
            sn_format(context, "%s: %s", file, cases[i / 2][1]));
    }
}

TEST(every_faulty_line_of_a_script_is_reported_or_counted) {
    write_hero(context);
    const char *script = "";
    for (int i = 0; i < SN_MAX_MESSAGES + 3; i++)
        script = sn_format(context, "%s1 sped 2\n", script);
    scratch_text(context, "s.txt", script);
    const char *messages = failure_of(context, 1, "play hero.yaml --script s.txt");
    assert_contains(messages, "\ns.txt:2:3: no input \"sped\"; did you mean \"speed\"?\n");
    assert_contains(messages, "further errors not shown: 3\n");
}

TEST(a_side_file_outside_the_folder_needs_leave) {
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    assert_int_equal(mkdir(scratch_path(context, "inner"), 0700), 0);
    scratch_file(context, "data.bin", corners, sizeof corners);
    scratch_text(context, "inner/m.gltf",
                 double_quoted(
                     context,
                     "{'asset': {'version': '2.0'}, " MESH_OF(
                         "{'attributes': {'POSITION': 0}}") ", 'buffers': [{'uri': '../data.bin', "
                                                            "'byteLength': 36}],"
                                                            "'bufferViews': [{'buffer': 0, "
                                                            "'byteLength': 36}], 'accessors': ["
                                                            "{'bufferView': 0, 'componentType': "
                                                            "5126, 'count': 3, 'type': 'VEC3'}]}"));
    assert_contains(failure_of(context, 1, "info inner/m.gltf"), "--allow-outside");
    assert_int_equal(
        number_at(json_of(context, "info inner/m.gltf --allow-outside"), "meshes/0/vertices"), 3);
}

int main(void) {
    RUN_TESTS(CASE(a_missing_or_empty_file_or_a_folder_is_named),
              CASE(a_truncated_binary_gives_the_byte), CASE(draco_is_named),
              CASE(a_mistake_in_text_gives_line_and_column),
              CASE(a_truncated_or_corrupt_pack_is_refused),
              CASE(options_for_sources_are_refused_on_a_pack),
              CASE(a_wrong_clip_or_joint_gets_the_nearest_name_or_the_choices),
              CASE(every_faulty_line_of_a_script_is_reported_or_counted),
              CASE(a_side_file_outside_the_folder_needs_leave));
}
