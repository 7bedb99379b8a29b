#include "support/typed.h"

static sn_file fixture_file(sn_context *context) {
    sn_file file;
    assert_done(context, sn_read_file(&(sn_reader){.context = context},
                                      "tests/fixtures/graph-v1.yaml", (sn_place){0}, &file));
    return file;
}

static sn_scene fixture(sn_context *context) {
    sn_file file = fixture_file(context);
    sn_scene scene;
    assert_done(context, try_graph_file(context, &file, &scene));
    assert_string_equal(messages_of(context), "");
    return scene;
}

TEST(format_1_still_poses) {
    sn_scene scene = fixture(context);
    assert_int_equal(scene.mesh_count, 1);
    // +90 degrees about Z takes the hand's +Y to -X, and the arm's rest pose takes that to +Z.
    assert_vector(pose_of(context, &scene, "strike", 0.4).model[2].position, 0, 1, 0.5);
    assert_vector(pose_of(context, &scene, "sway", 0.5).model[2].position, 0.5, 1.5, 0);
}

TEST(format_1_still_gives_its_states) {
    const sn_scene_graph *graph = fixture(context).graph;
    assert_string_equal(graph->name, "Fixture");
    assert_string_equal(graph->layers[0].entry.text, "move");
    assert_int_equal(graph->layers[0].state_count, 4);
    const sn_graph_state *states = graph->layers[0].states;
    static const sn_motion_kind kinds[] = {SN_MOTION_NONE, SN_MOTION_BLEND, SN_MOTION_PLAY,
                                           SN_MOTION_PLAY};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(states[i].motion.kind, kinds[i]);
        assert_int_equal(states[i].terminal, i == 3);
    }
    assert_int_equal(states[1].motion.point_count, 2);
    assert_near(states[1].motion.points[1].at, 2, 0);
    assert_string_equal(states[1].motion.points[1].clip.text, "sway");
    assert_string_equal(states[3].motion.clip.text, "#0");
    assert_int_equal(states[3].motion.clip.place.column, 21);
    assert_string_equal(states[3].motion.speed.input.text, "speed");
}

TEST(format_1_still_gives_its_transitions) {
    const sn_graph_layer *layer = fixture(context).graph->layers;
    const sn_graph_transition *t = layer->transitions;
    assert_int_equal(layer->transition_count, 4);
    assert_true(t[0].from_any && t[0].restart && t[0].except_count == 1);
    assert_string_equal(t[0].when.text, "attack and grounded");
    assert_true(t[0].fade.unit == SN_TIME_FRAMES && t[0].fade.amount == 3);
    assert_true(t[1].at.unit == SN_TIME_SHARE && t[1].at.amount == 1);
    assert_true(t[1].fade.unit == SN_TIME_SECONDS && t[1].fade.amount == 0.2);
    assert_true(t[1].ease.kind == SN_EASE_BEZIER && t[1].ease.x2 == 0.8f);
    assert_null(t[1].when.text);
    assert_int_equal(t[2].from_count, 2);
    assert_string_equal(t[2].from[1].text, "rest");
    assert_true(t[2].after.unit == SN_TIME_SHARE && t[2].after.amount == 0.5);
    assert_true(t[3].at.unit == SN_TIME_ABSENT && t[3].ease.kind == SN_EASE_LINEAR);
}

// Whatever is accepted must be a sound scene, which sanitizers see best when it is used.
static bool read_and_pose(sn_context *context, const sn_file *file, const void *user) {
    (void)user;
    sn_scene scene;
    if (!try_graph_file(context, file, &scene)) return false;
    for (int32_t i = 0; i < scene.clip_count; i++) {
        sn_exact_pose pose = pose_of(context, &scene, scene.clips[i].name, 0.3);
        assert_true(isfinite(sn_length(pose.model[scene.joint_count - 1].position)));
        if (scene.mesh_count == 0) continue;
        assert_true(isfinite(sn_length(sn_evaluate_vertex(&scene, scene.meshes, 0, &pose))));
    }
    return true;
}

TEST(a_damaged_graph_is_read_or_refused_with_a_place) {
    sn_file file = fixture_file(context);
    assert_in_range(read_damaged(read_and_pose, NULL, &file, 4000), 100, 3000);
}

int main(void) {
    RUN_TESTS(CASE(format_1_still_poses), CASE(format_1_still_gives_its_states),
              CASE(format_1_still_gives_its_transitions),
              CASE(a_damaged_graph_is_read_or_refused_with_a_place));
}
