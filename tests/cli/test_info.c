#include "support/gltf_builder.h"
#include "support/running.h"

#include <string.h>

TEST(a_model_s_joints_and_clips_are_listed) {
    write_arm(context);
    json_t *info = json_of(context, "info arm.bvh");
    assert_string_equal(text_at(info, "format"), "bvh");
    assert_near(number_at(info, "height"), 2, 1e-6);
    assert_int_equal(count_at(info, "joints"), 3);
    assert_string_equal(text_at(info, "joints/1/name"), "elbow");
    assert_near(number_at(info, "joints/0/parent"), -1, 0);
    assert_near(number_at(info, "joints/2/parent"), 1, 0);
    assert_near(number_at(info, "joints/2/node"), 2, 0);
    assert_string_equal(text_at(info, "clips/0/name"), "arm");
    assert_near(number_at(info, "clips/0/duration"), 1, 0);
    static const char *const empty[] = {"meshes", "inputs", "layers", "warnings"};
    for (size_t i = 0; i < SN_COUNT_OF(empty); i++) assert_int_equal(count_at(info, empty[i]), 0);
}

TEST(a_mesh_lists_its_morphs_by_name) {
    write_model(context, "'nodes': [{'mesh': 0}], 'meshes': [{'name': 'Face', 'extras': "
                         "{'targetNames': ['smile']}, 'primitives': [{'attributes': {" TRIANGLE
                         "}, 'targets': [{" TRIANGLE "}]}]}]");
    json_t *info = json_of(context, "info model.gltf");
    assert_string_equal(text_at(info, "format"), "gltf");
    assert_string_equal(text_at(info, "meshes/0/name"), "Face");
    assert_near(number_at(info, "meshes/0/vertices"), 3, 0);
    assert_near(number_at(info, "meshes/0/triangles"), 1, 0);
    assert_string_equal(text_at(info, "meshes/0/morphs/0"), "smile");
    assert_numbers(info, "skins/0/joints", 0, 0);
    assert_contains(output_of(context, "info model.gltf"), "smile");
}

TEST(clips_that_cover_ground_are_listed_with_their_speeds) {
    scratch_text(
        context, "moves.yaml",
        "sinew: 1\nrig: [{name: root}, {name: top, parent: root, at: [0, 1, 0]}]\nclips:\n"
        "  stand: {duration: 1}\n"
        "  glide: {duration: 2, root_motion: true, keys: {root: {move_z: [[0, 0], [2, 3]]}}}\n"
        "  told: {duration: 1, design_speed: 4}\n");
    assert_contains(output_of(context, "info moves.yaml"), "made for m/s\n"
                                                           "glide          1.50\n"
                                                           "told           4.00\n");
}

TEST(a_graph_lists_inputs_and_states) {
    write_hero(context);
    json_t *info = json_of(context, "info hero.yaml");
    assert_string_equal(text_at(info, "format"), "graph");
    static const char *const types[] = {"number", "trigger", "bool", "vector"};
    for (size_t i = 0; i < SN_COUNT_OF(types); i++) {
        assert_string_equal(text_at(info, sn_format(context, "inputs/%zu/type", i)), types[i]);
    }
    assert_string_equal(text_at(info, "inputs/0/name"), "speed");
    assert_near(number_at(info, "inputs/0/max"), 2, 0);
    assert_true(json_is_true(value_at(info, "inputs/2/default")));
    assert_string_equal(text_at(info, "layers/0/name"), "base");
    assert_string_equal(text_at(info, "layers/0/states/1"), "strike");
}

TEST(a_machine_is_described_well_enough_to_draw_and_steer) {
    write_hero(context);
    json_t *info = json_of(context, "info hero.yaml"),
           *machine = value_at(info, "layers/0/machine");
    assert_string_equal(text_at(machine, "states/1/plays"), "lunge");
    assert_string_equal(text_at(machine, "states/2/blends/0/kind"), "line");
    // A trigger takes the first slot, but `speed` is still the first input.
    assert_near(number_at(machine, "states/2/blends/0/axes/0/input"), 0, 0);
    assert_numbers(machine, "states/2/blends/0/points/1/at", 0, 2);
    assert_int_equal(count_at(machine, "transitions"), 3);
    assert_true(json_is_null(value_at(machine, "transitions/0/from")));
    assert_string_equal(text_at(machine, "transitions/1/timing"), "at end");
    assert_string_equal(text_at(machine, "transitions/2/when"), "speed > 0");
    assert_numbers(info, "inputs/0/high", 0, 2);

    scratch_text(context, "watcher.yaml",
                 "extends: hero.yaml\nmodifiers: [{type: look_at, chain: [head], target: aim}]\n");
    json_t *uses = value_at(json_of(context, "info watcher.yaml"), "modifiers/0/inputs");
    assert_int_equal(json_array_size(uses), 1);
    assert_string_equal(text_at(uses, "0/key"), "target");
    assert_near(number_at(uses, "0/input"), 3, 0);
}

TEST(a_pack_is_told_by_its_content_and_says_what_its_source_does) {
    write_hero(context);
    output_of(context, "bake hero.yaml -o misnamed.glb");
    json_t *source = json_of(context, "info hero.yaml"),
           *pack = json_of(context, "info misnamed.glb");
    assert_string_equal(text_at(pack, "format"), "pack");
    json_object_set(pack, "format", value_at(source, "format"));
    assert_true(json_equal(source, pack));
}

TEST(tables_line_up) {
    write_hero(context);
    assert_contains(output_of(context, "info hero.yaml"), "\n"
                                                          "#  joint  parent  node\n"
                                                          "0  root       -1     0\n"
                                                          "1   head       0     1\n");
}

TEST(a_warning_goes_to_stderr_and_into_the_json) {
    write_arm(context);
    json_t *info = json_of(context, "info arm.bvh --scale 100");
    assert_near(number_at(info, "height"), 200, 1e-4);
    assert_int_equal(count_at(info, "warnings"), 1);
    assert_contains(text_at(info, "warnings/0"), "--scale");
    assert_string_equal(run_sinew(context, "info arm.bvh --scale 100").err,
                        sn_format(context, "warning: %s\n", text_at(info, "warnings/0")));
}

TEST(awkward_names_stay_text) {
    // As a C string, and then as it stands in the file.
    const char *name = "%s%n \"\\ \033[2J\n\t\xc2\x9b \xc3\xa9,\xf0\x9f\xa6\x8a";
    const char *spelt = "%s%n \\\"\\\\ \\u001b[2J\\n\\t\\u009b \\u00e9,\\ud83e\\udd8a";
    write_model(
        context,
        sn_format(context,
                  "'nodes': [{'name': '%s', 'mesh': 0}], 'meshes': [{'name': '%s', "
                  "'primitives': [{'attributes': {" TRIANGLE "}}]}], 'animations': [{'name': "
                  "'%s', 'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'scale'}}],"
                  "'samplers': [{'input': {'SCALAR': [0]}, 'output': {'VEC3': [1, 1, 1]}}]}]",
                  spelt, spelt, spelt));
    const char *play = sn_format(context, "play model.gltf --joints '%s'", name);
    assert_string_equal(text_at(json_of(context, "info model.gltf"), "meshes/0/name"), name);
    assert_string_equal(text_at(json_of(context, "pose model.gltf"), "joints/0/name"), name);
    assert_non_null(json_object_get(value_at(json_of(context, play), "joints"), name));

    const char *lines[] = {"info model.gltf", "pose model.gltf --vertices",
                           "bake model.gltf -o m.snp", play};
    for (size_t i = 0; i < SN_COUNT_OF(lines); i++) {
        const char *table = output_of(context, lines[i]);
        assert_contains(table, "%s%n \"\\ ?[2J???? \xc3\xa9,\xf0\x9f\xa6\x8a");
        assert_null(strpbrk(table, "\033\t"));
    }
    assert_null(strchr(failure_of(context, 1, "pose model.gltf --clip other"), '\033'));
    output_of(context, "render model.gltf -o m.png --size 200");
}

int main(void) {
    RUN_TESTS(CASE(a_model_s_joints_and_clips_are_listed), CASE(a_mesh_lists_its_morphs_by_name),
              CASE(clips_that_cover_ground_are_listed_with_their_speeds),
              CASE(a_graph_lists_inputs_and_states),
              CASE(a_machine_is_described_well_enough_to_draw_and_steer),
              CASE(a_pack_is_told_by_its_content_and_says_what_its_source_does),
              CASE(tables_line_up), CASE(a_warning_goes_to_stderr_and_into_the_json),
              CASE(awkward_names_stay_text));
}
