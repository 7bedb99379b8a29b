#include "support/typed.h"

static sn_scene walker(sn_context *context) {
    sn_file file;
    sn_scene scene = {0};
    assert_done(context, sn_read_file(&(sn_reader){.context = context},
                                      "examples/walker/walker.yaml", (sn_place){0}, &file) &&
                             try_graph_file(context, &file, &scene));
    assert_string_equal(messages_of(context), "");
    return scene;
}

static double lowest_point(const sn_scene *scene, const sn_exact_pose *pose) {
    double lowest = 1;
    for (int32_t i = 0; i < scene->geometries->vertex_count; i++) {
        lowest = sn_min(lowest, sn_evaluate_vertex(scene, scene->meshes, i, pose).y);
    }
    return lowest;
}

TEST(the_feet_stay_on_the_ground_and_leave_it_only_to_run) {
    sn_scene scene = walker(context);
    for (int32_t i = 0; i < scene.clip_count; i++) {
        const sn_scene_clip *clip = &scene.clips[i];
        double highest = 0;
        for (int frame = 0; frame < 40; frame++) {
            sn_exact_pose pose =
                pose_of(context, &scene, clip->name, sn_to_seconds(clip->duration) * frame / 40);
            double lowest = lowest_point(&scene, &pose);
            assert_true(lowest > -1e-6);
            highest = sn_max(highest, lowest);
        }
        assert_int_equal(highest > 0.02, i == sn_scene_find_clip(&scene, "run"));
    }
}

TEST(the_loops_close_and_the_wave_ends_where_idle_begins) {
    static const char *const seams[][2] = {
        {"idle", "idle"}, {"walk", "walk"}, {"run", "run"}, {"wave", "idle"}};
    sn_scene scene = walker(context);
    for (size_t i = 0; i < SN_COUNT_OF(seams); i++) {
        sn_exact_pose last = pose_of(context, &scene, seams[i][0], 60);
        sn_exact_pose first = pose_of(context, &scene, seams[i][1], 0);
        for (int32_t joint = 0; joint < scene.joint_count; joint++) {
            sn_dvec3 expected = sn_move_point(&first.model[joint], (sn_dvec3){1, 2, 3});
            sn_dvec3 actual = sn_move_point(&last.model[joint], (sn_dvec3){1, 2, 3});
            assert_vector(actual, expected.x, expected.y, expected.z);
        }
    }
}

int main(void) {
    RUN_TESTS(CASE(the_feet_stay_on_the_ground_and_leave_it_only_to_run),
              CASE(the_loops_close_and_the_wave_ends_where_idle_begins));
}
