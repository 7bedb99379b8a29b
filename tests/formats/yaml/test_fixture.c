#include "bake/bake.h"
#include "support/typed.h"

static sn_file fixture_file(sn_context *context) {
    sn_file file;
    assert_done(context, sn_read_file(&(sn_reader){.context = context},
                                      "tests/fixtures/v1/lever.yaml", (sn_place){0}, &file));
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
    assert_string_equal(graph->layers[0].machine.entry.text, "move");
    assert_int_equal(graph->layers[0].machine.state_count, 4);
    const sn_graph_state *states = graph->layers[0].machine.states;
    static const sn_motion_kind kinds[] = {SN_MOTION_NONE, SN_MOTION_BLEND, SN_MOTION_PLAY,
                                           SN_MOTION_PLAY};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(states[i].motion.kind, kinds[i]);
        assert_int_equal(states[i].terminal, i == 3);
    }
    assert_int_equal(states[1].motion.point_count, 2);
    assert_near(states[1].motion.points[1].at[0], 2, 0);
    assert_string_equal(states[1].motion.points[1].motion.clip.text, "sway");
    assert_string_equal(states[3].motion.clip.text, "#0");
    assert_int_equal(states[3].motion.clip.place.column, 21);
    assert_string_equal(states[3].motion.speed.input.text, "speed");
}

TEST(format_1_still_gives_its_transitions) {
    const sn_graph_machine *machine = &fixture(context).graph->layers->machine;
    const sn_graph_transition *t = machine->transitions;
    assert_int_equal(machine->transition_count, 4);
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

TEST(format_1_still_bakes_without_a_word) {
    sn_scene scene = fixture(context);
    assert_done(context, sn_bake(context, &scene, NULL, &(sn_baked){0}));
    assert_string_equal(messages_of(context), "");
}

TEST(format_1_still_gives_its_rig_options) {
    sn_scene scene = fixture(context);
    const sn_rig_options *rig = &scene.rig_options;
    assert_true(rig->mask_count == 2 && rig->socket_count == 2 && rig->role_count == 1);
    assert_string_equal(rig->masks[0].entries[1].name.text, "effort");
    assert_true(rig->masks[0].entries[1].weight == 0.5 && rig->masks[1].entries[1].weight == 1);
    assert_true(rig->sockets[0].radius == 0.05f && rig->sockets[0].length == 0.9f);
    assert_near(rig->sockets[0].offset.translation.y, 0.1, 1e-7);
    assert_near(rig->sockets[0].offset.rotation.x, sqrt(0.5), 1e-7);
    assert_string_equal(rig->sockets[1].joint.text, "root");
    assert_string_equal(rig->roles[0].second.text, "root");
    assert_int_equal(scene.morph_count, 2);
    assert_true(scene.morphs[1].joint == SN_NONE && scene.morphs[1].rest_weight == 0.25f);
}

TEST(format_1_still_gives_its_clip_options) {
    const sn_scene_clip *clips = fixture(context).clips;
    const sn_clip_options *stride = &clips[3].options, *tread = &clips[4].options;
    assert_int_equal(stride->root_axes, SN_AXIS_X | SN_AXIS_Z);
    assert_string_equal(stride->root_joint.text, "root");
    assert_int_equal(stride->events[1].time, SN_SECOND * 3 / 4);
    assert_true(stride->events[1].type == SN_EVENT_FOOTSTEP &&
                stride->events[1].foot == SN_SIDE_RIGHT);
    assert_true(tread->in_place && tread->has_design_speed && tread->design_speed == 1.5);
    assert_int_equal(clips[4].duration, SN_SECOND * 4 / 5);

    const sn_clip_options *cut = &clips[5].options;
    const sn_scene_field *data = cut->events[0].fields;
    assert_true(cut->mirror && cut->events[0].time == SN_SECOND * 18 / 60);
    assert_string_equal(cut->events[0].socket.text, "blade");
    assert_true(data[0].number == 7 && !data[0].is_bool && data[1].number == 1 && data[1].is_bool);
    assert_string_equal(data[2].text, "ha");
    assert_int_equal(cut->window_count, 3);
    assert_int_equal(cut->windows[0].close, SN_SECOND * 45 / 100);
    assert_string_equal(cut->windows[2].name.text, "armour");
    assert_int_equal(clips[6].options.additive, SN_ADDITIVE_FIRST_FRAME);
}

TEST(format_1_still_gives_its_layers_and_nested_motions) {
    const sn_scene_graph *graph = fixture(context).graph;
    assert_true(graph->inputs[4].smooth == 0.1 && graph->inputs[5].buffer == 0.15);
    assert_true(graph->inputs[6].in_world && graph->inputs[7].initial[6] == 1);
    const sn_graph_layer *layers = graph->layers;
    assert_true(layers[1].in_model_space && layers[2].mode == SN_LAYER_ADDITIVE);
    assert_true(layers[3].mode == SN_LAYER_BLEND && layers[3].weight.constant == 0.5);
    assert_string_equal(layers[1].weight.input.text, "extra");
    assert_string_equal(layers[1].mask.text, "grip");
    assert_string_equal(layers[1].follow.text, "base");

    const sn_graph_state *states = layers[1].machine.states;
    const sn_graph_motion *wander = &states[0].motion;
    assert_true(wander->directional && wander->sync == SN_SYNC_FOOTSTEP);
    assert_true(wander->spread_phase == 1 && wander->spread_speed == 0.1);
    assert_string_equal(wander->inputs[1].text, "velocity.z");
    const sn_graph_point *choices = wander->points[0].motion.points;
    assert_true(choices[0].weight == 1 && choices[1].weight == 3);
    assert_true(wander->points[1].at[1] == 2 && wander->points[1].motion.speed.constant == 2);
    assert_string_equal(wander->points[2].motion.mirror.input.text, "flipped");
    assert_string_equal(states[2].motion.match_speed.text, "velocity");

    const sn_graph_machine *combat = states[1].motion.machine;
    assert_string_equal(states[1].tags[0].text, "busy");
    assert_true(states[1].enter[0].type == SN_EVENT_ENTER &&
                states[1].exit[0].type == SN_EVENT_SOUND);
    assert_near(combat->states[0].motion.start.amount, 0.1, 0);
    assert_string_equal(combat->states[1].motion.time.text, "lean");
    assert_true(combat->transitions[0].via_inertia);
    assert_string_equal(combat->transitions[0].during.text, "cancel");
    assert_near(layers[1].machine.transitions[0].offset.amount, 0.1, 0);
    assert_int_equal(layers[1].machine.transitions[1].sync, SN_SYNC_FOOTSTEP);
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
              CASE(format_1_still_gives_its_transitions), CASE(format_1_still_bakes_without_a_word),
              CASE(format_1_still_gives_its_rig_options),
              CASE(format_1_still_gives_its_clip_options),
              CASE(format_1_still_gives_its_layers_and_nested_motions),
              CASE(a_damaged_graph_is_read_or_refused_with_a_place));
}
