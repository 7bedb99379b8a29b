#include "formats/import.h"
#include "formats/yaml/graph_file.h"
#include "support/typed.h"

#include <string.h>

static int import_count;

// Joints "hips" and "hand", which carry a mesh each. Clip N moves the hips N + 1 along X in 1 s.
static bool import_hero(sn_reader *reader, const char *path, sn_place named_at,
                        sn_conversion conversion, sn_scene *scene) {
    import_count++;
    if (strcmp(path, "hero.glb") != 0) return SN_FAIL(reader->context, named_at, "no such file");
    *scene = graph_from(reader->context,
                        "sinew: 1\n"
                        "rig: [{name: hips}, {name: hand, parent: hips, at: [0, 1, 0]}]\n"
                        "clips:\n"
                        "  Idle: {fps: 10, keys: {hips: {move_x: [[0, 0], [1, 1]]}}}\n"
                        "  Walk: {fps: 10, keys: {hips: {move_x: [[0, 0], [1, 2]]}}}\n");
    static sn_scene_mesh meshes[] = {{"Cube", 1, 0, SN_NONE, 0, false},
                                     {"Body", 0, 1, SN_NONE, 0, false}};
    static sn_scene_geometry geometries[] = {{.vertex_count = 8}, {.vertex_count = 99}};
    scene->file = path;
    scene->mesh_count = scene->geometry_count = 2;
    scene->meshes = meshes;
    scene->geometries = geometries;
    return conversion.scale == 1;
}

static bool read_with_hero(sn_context *context, const sn_file *file, const void *scene) {
    import_count = 0;
    return sn_read_graph_file(&(sn_reader){.context = context}, file, import_hero,
                              (sn_scene *)scene);
}

static sn_scene hero_with(sn_context *context, const char *text) {
    sn_scene scene = {0};
    sn_file file = typed_file(context, text, strlen(text));
    assert_done(context, read_with_hero(context, &file, &scene));
    return scene;
}

static double x_at(sn_context *context, const sn_scene *scene, const char *clip, double seconds) {
    return pose_of(context, scene, clip, seconds).model[0].position.x;
}

TEST(an_entry_replaces_the_clip_of_its_name_and_from_means_the_source) {
    sn_scene scene = hero_with(context, "sinew: 1\ncharacter: hero.glb\nclips:\n"
                                        "  Idle: {from: Walk}\n"
                                        "  rest: Idle\n"
                                        "  Walk: {loop: true}\n"
                                        "  second: {from: \"#1\"}\n");
    static const char *const names[] = {"Idle", "rest", "Walk", "second"};
    static const double travel[] = {2, 1, 2, 2};
    assert_int_equal(scene.clip_count, 4);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(scene.clips[i].name, names[i]);
        assert_near(x_at(context, &scene, names[i], 1), travel[i], 0);
        assert_int_equal(scene.clips[i].loop, i == 2 ? SN_LOOP_REPEAT : SN_LOOP_ONCE);
    }
    assert_string_equal(scene.file, "typed");
}

TEST(a_range_counts_in_the_source_s_frames_unless_fps_is_given) {
    sn_scene scene = hero_with(context, "sinew: 1\ncharacter: hero.glb\nclips:\n"
                                        "  a: {from: Idle, range: [2f, 75%]}\n"
                                        "  b: {from: Idle, range: [2f, 1.004], fps: 4}\n");
    assert_near(x_at(context, &scene, "a", 0), 0.2, 1e-9);
    assert_near(x_at(context, &scene, "a", 9), 0.75, 1e-9);
    assert_near(x_at(context, &scene, "b", 0), 0.5, 1e-9);
    assert_int_equal(scene.clips[1].duration, SN_SECOND / 2);
}

TEST(a_clip_written_over_the_character_s_own_draws_a_warning) {
    hero_with(context,
              "sinew: 1\ncharacter: hero.glb\nclips: {Walk: {loop: true}, a: {duration: 2}}");
    assert_string_equal(messages_of(context), "");
    hero_with(context, "sinew: 1\ncharacter: hero.glb\nclips: {Walk: {duration: 2}}");
    assert_non_null(strstr(messages_of(context), "3:9: clip \"Walk\" is written in place"));
}

TEST(a_file_is_read_once) {
    sn_scene scene = hero_with(context, "sinew: 1\ncharacter: hero.glb\nclips:\n"
                                        "  a: {file: hero.glb, from: Walk}\n"
                                        "  Idle: {file: hero.glb, scale: 1, up: y}\n");
    assert_int_equal(import_count, 1);
    assert_near(x_at(context, &scene, "a", 1), 2, 1e-6);
}

TEST(a_mesh_is_hidden_by_its_own_name_or_its_node_s) {
    static const char *const names[] = {"[Cube]", "hand"};
    for (size_t i = 0; i < SN_COUNT_OF(names); i++) {
        sn_scene scene = hero_with(
            context,
            sn_format(context, "{sinew: 1, character: {file: hero.glb, hide: %s}}", names[i]));
        assert_int_equal(scene.mesh_count, 1);
        assert_int_equal(scene.geometry_count, 1);
        assert_string_equal(scene.meshes[0].name, "Body");
        assert_int_equal(scene.geometries[scene.meshes[0].geometry].vertex_count, 99);
    }
}

TEST(files_lie_beside_the_graph_and_are_converted) {
    scratch_text(context, "step.bvh",
                 "HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\n"
                 "CHANNELS 3 Xposition Yposition Zposition\n"
                 "End Site\n{\nOFFSET 0 0 100\n}\n}\n"
                 "MOTION\nFrames: 2\nFrame Time: 1\n0 0 0\n200 0 100\n");
    const char *path = scratch_text(context, "hero.yaml",
                                    "sinew: 1\n"
                                    "character: &source {file: step.bvh, scale: 0.01, up: z}\n"
                                    "clips: {half: {<<: *source, range: [50%, end]}}\n");
    sn_reader reader = {.context = context};
    sn_file file;
    sn_scene scene;
    assert_done(context, sn_read_file(&reader, path, (sn_place){0}, &file) &&
                             sn_import(&reader, &file, (sn_conversion){0}, &scene));
    assert_int_equal(reader.path_count, 2);
    assert_vector(pose_of(context, &scene, "step", 1).model[0].position, 2, 1, 0);
    assert_vector(pose_of(context, &scene, "half", 0).model[1].position, 1, 1.5, 0);
}

TEST(mistakes_about_files) {
    static const mistake mistakes[] = {
        {"character: ^gone.glb\nclips: {a: Walk, b: {file: gone.glb}, c: {keys: {x: {}}}}",
         "no such file"},
        {"^charcter: hero.glb\nclips: {a: Walk}", "did you mean \"character\"?"},
        {"character: hero.glb\n^rig: [{name: a}]", "`rig` cannot stand beside `character`"},
        {"character: ^{scale: 1}", "a character needs `file`"},
        {"character: {file: hero.glb, scale: ^-1}", "a number above 0"},
        {"character: {file: hero.glb, up: ^-x}", "not an up axis; choose from y and z"},
        {"character: {file: hero.glb, hide: [^Cueb]}", "no mesh \"Cueb\"; did you mean \"Cube\"?"},
        {"character: hero.glb\nclips: {a: {from: ^walk}}",
         "no clip in hero.glb is called \"walk\"; did you mean \"Walk\"?"},
        {"character: hero.glb\nclips: {a: Walk, b: ^a}", "\"a\" is another entry"},
        {"character: hero.glb\nclips: {a: ^Stroll}", "choose from \"Idle\" and \"Walk\""},
        {"character: hero.glb\nclips: {a: {file: ^hero.glb}}",
         "has 2 clips; choose one with `from`"},
        {"clips: {Walk: {file: ^hero.glb}}", "needs a `character` or `rig`"},
    };
    check_mistakes(read_with_hero, &(sn_scene){0}, "sinew: 1\n", mistakes, SN_COUNT_OF(mistakes));
}

int main(void) {
    RUN_TESTS(CASE(an_entry_replaces_the_clip_of_its_name_and_from_means_the_source),
              CASE(a_range_counts_in_the_source_s_frames_unless_fps_is_given),
              CASE(a_clip_written_over_the_character_s_own_draws_a_warning),
              CASE(a_file_is_read_once), CASE(a_mesh_is_hidden_by_its_own_name_or_its_node_s),
              CASE(files_lie_beside_the_graph_and_are_converted), CASE(mistakes_about_files));
}
