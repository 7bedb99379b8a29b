// The error bound, measured here with code of its own through the public API.
#include "base/hash.h"
#include "scene/clip/evaluate.h"
#include "support/scenes.h"

#include <string.h>
#include <time.h>

typedef struct gauge {
    const sn_scene *scene;
    sn_baked baked;
    sn_pack *pack;
    sn_local_pose *pose;
    sn_pose_out out;
    sn_exact_pose exact;
} gauge;

static gauge open_gauge(sn_context *context, const sn_scene *scene,
                        const sn_bake_options *options) {
    gauge g = {.scene = scene, .baked = baked_scene(context, scene, options)};
    g.pack = viewed_pack(&g.baked, NULL);
    g.pose = sn_local_pose_create(g.pack, NULL);
    g.out = pose_memory(context, g.pack, 1);
    assert_true(sn_exact_pose_init(context, scene, &g.exact));
    return g;
}

static void close_gauge(gauge *g) {
    sn_local_pose_destroy(g->pose);
    sn_pack_close(g->pack);
}

static sn_dmatrix joint_at(gauge *g, int32_t clip, sn_time time, int32_t joint) {
    assert_true(sn_sample(g->pose, clip, time));
    sn_to_model(g->pose, g->out.model);
    sn_read_morph_weights(g->pose, g->out.morph_weights);
    return sn_dmatrix_of(&g->out.model[joint]);
}

// The furthest that a point at the shell's distance from any joint is off, in 26 directions.
static double error_at(gauge *g, int32_t clip, sn_time time) {
    double worst = 0;
    joint_at(g, clip, time, 0);
    sn_evaluate(g->scene, &g->scene->clips[clip], time, &g->exact);
    for (int32_t joint = 0; joint < g->scene->joint_count; joint++) {
        const sn_dmatrix *exact = &g->exact.model[joint];
        sn_dmatrix baked = sn_dmatrix_of(&g->out.model[joint]);
        for (int i = 0; i < 27; i++) {
            const int x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
            sn_dvec3 v = sn_times(sn_direction((sn_dvec3){x, y, z}), g->baked.shell);
            v = (sn_dvec3){v.x / sn_length(exact->axis[0]), v.y / sn_length(exact->axis[1]),
                           v.z / sn_length(exact->axis[2])};
            double off = sn_length(sn_subtract(sn_move_point(exact, v), sn_move_point(&baked, v)));
            assert_true(isfinite(off));
            worst = sn_max(worst, off);
        }
    }
    return worst;
}

static void check_clip(gauge *g, int32_t index, int probes) {
    const sn_scene_clip *clip = &g->scene->clips[index];
    for (int32_t i = 0; i < clip->track_count; i++) {
        const sn_track *track = &clip->tracks[i];
        if (i > 0 && track->key_count > 100 && track->key_count == track[-1].key_count) continue;
        for (int32_t key = 0; key < track->key_count; key++) {
            assert_near(error_at(g, index, track->times[key]), 0, g->baked.tolerance);
            for (int32_t morph = 0; morph < g->scene->morph_count; morph++) {
                assert_near(g->out.morph_weights[morph], g->exact.weights[morph], 5e-5);
            }
        }
    }
    uint64_t seed = 5;
    for (int i = 0; i < probes; i++) {
        sn_time time = (sn_time)(sn_random(&seed) % (uint64_t)(clip->duration + 1));
        assert_near(error_at(g, index, time), 0, 10 * g->baked.tolerance);
    }
    assert_near(sn_get_clip(g->pack, index).max_error, 0, g->baked.tolerance);
}

static void check_scene(sn_context *context, const sn_scene *scene, const sn_bake_options *options,
                        int probes) {
    gauge g = open_gauge(context, scene, options);
    for (int32_t clip = 0; clip < scene->clip_count; clip++) check_clip(&g, clip, probes);
    close_gauge(&g);
}

static void add_turn(sn_context *context, sn_scene *scene, int32_t joint, double seconds,
                     double degrees) {
    sn_quat end = sn_quat_of(sn_quat_about(2, degrees));
    add_track(context, scene, SN_TRACK_ROTATION, joint, SN_INTERPOLATE_LINEAR, 2,
              (double[]){0, seconds}, (float[]){0, 0, 0, 1, end.x, end.y, end.z, end.w});
}

TEST(the_bound_holds_on_random_scenes) {
    const double tolerances[] = {0, 1e-2, 1e-5};
    for (uint64_t seed = 0; seed < 12; seed++) {
        sn_scene scene = random_scene(context, seed, 1 + 3 * (int32_t)seed);
        check_scene(context, &scene, &(sn_bake_options){.tolerance = tolerances[seed % 3]}, 200);
    }
}

TEST(the_default_bound_is_in_proportion_to_the_height) {
    sn_scene scene = chain_scene(context, 3, 9, 1);
    sn_baked baked = baked_scene(context, &scene, NULL);
    assert_near(baked.tolerance, 0.001, 1e-12);
    assert_near(baked.shell, 0.3, 1e-12);
    assert_int_equal(context->warning_count, 0);
}

TEST(an_odd_height_draws_a_hint) {
    sn_scene tall = chain_scene(context, 2, 180, 1), tiny = chain_scene(context, 2, 0.018f, 1);
    baked_scene(context, &tall, NULL);
    baked_scene(context, &tiny, NULL);
    assert_contains(messages_of(context), "--scale 0.01 ");
    assert_contains(messages_of(context), "--scale 100 ");
}

TEST(a_wide_turn_gets_more_frames_and_keeps_its_pace) {
    sn_scene scene = chain_scene(context, 2, 1.8f, 1);
    add_turn(context, &scene, 0, 1, 170);
    gauge g = open_gauge(context, &scene, NULL);
    assert_in_range(sn_get_clip(g.pack, 0).frame_count, 5, 40);
    for (int i = 0; i <= 100; i++) {
        sn_dvec3 tip = joint_at(&g, 0, SN_SECOND * i / 100, 1).position;
        assert_near(tip.x, -1.8 * sin(1.7 * i * SN_PI / 180), 0.001);
        assert_near(tip.y, 1.8 * cos(1.7 * i * SN_PI / 180), 0.001);
    }
    close_gauge(&g);
}

TEST(a_step_stays_a_step_to_the_tick) {
    sn_scene scene = chain_scene(context, 2, 1.8f, 1);
    add_track(context, &scene, SN_TRACK_TRANSLATION, 0, SN_INTERPOLATE_STEP, 3,
              (double[]){0, 0.3217, 1}, (float[]){0, 0, 0, 1, 0, 0, 5, 0, 0});
    add_turn(context, &scene, 0, 1, 20);
    gauge g = open_gauge(context, &scene, NULL);
    assert_near(joint_at(&g, 0, sn_seconds(0.3217) - 1, 0).position.x, 0, 1e-4);
    assert_near(joint_at(&g, 0, sn_seconds(0.3217), 0).position.x, 1, 1e-4);
    assert_near(joint_at(&g, 0, SN_SECOND - 1, 0).position.x, 1, 1e-4);
    assert_near(joint_at(&g, 0, SN_SECOND, 0).position.x, 5, 1e-4);
    close_gauge(&g);
}

TEST(a_cubic_between_equal_keys_is_followed) {
    sn_scene scene = chain_scene(context, 2, 1.8f, 1);
    add_track(context, &scene, SN_TRACK_TRANSLATION, 0, SN_INTERPOLATE_CUBIC, 2, (double[]){0, 1},
              (float[]){0, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0});
    gauge g = open_gauge(context, &scene, NULL);
    for (int i = 0; i <= 100; i++) {
        double t = i / 100.0; // both Hermite tangent terms, with slopes of 3
        assert_near(joint_at(&g, 0, SN_SECOND * i / 100, 0).position.x,
                    3 * t * (t - 1) * (2 * t - 1), 0.001);
    }
    close_gauge(&g);
}

TEST(a_long_walk_keeps_its_precision) {
    sn_scene scene = chain_scene(context, 4, 0.6f, 100);
    double times[301];
    float places[301][3];
    for (int i = 0; i <= 300; i++) {
        times[i] = i / 3.0;
        memcpy(places[i], (float[]){(float)sin(i), 0, (float)(i * 0.7 + cos(i) * 0.1)},
               sizeof places[i]);
    }
    add_track(context, &scene, SN_TRACK_TRANSLATION, 0, SN_INTERPOLATE_LINEAR, 301, times,
              places[0]);
    check_scene(context, &scene, NULL, 1000);
}

TEST(the_bound_holds_at_the_end_of_a_chain_of_4096) {
    sn_scene scene = chain_scene(context, 4096, 1.8f / 4095, 1);
    for (int32_t i = 0; i < 4096; i += 128) add_turn(context, &scene, i, 1, i % 3 ? 20 : -25);
    check_scene(context, &scene, NULL, 5);
    assert_int_equal(context->warning_count, 0);
}

TEST(a_joint_may_shrink_to_nothing) {
    sn_scene scene = chain_scene(context, 3, 0.9f, 1);
    add_track(context, &scene, SN_TRACK_SCALE, 1, SN_INTERPOLATE_CUBIC, 2, (double[]){0, 1},
              (float[]){0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    gauge g = open_gauge(context, &scene, NULL);
    assert_near(joint_at(&g, 0, SN_SECOND, 2).position.y, 0.9, 1e-4);
    assert_near(joint_at(&g, 0, SN_SECOND / 2, 2).position.y, 1.35, 1e-3);
    assert_in_range(sn_get_clip(g.pack, 0).frame_count, 3, 200);
    close_gauge(&g);
}

TEST(a_tolerance_that_floats_cannot_hold_is_refused) {
    sn_scene scene = chain_scene(context, 8, 0.3f, 1);
    add_turn(context, &scene, 0, 1, 90);
    sn_baked baked;
    const double tolerances[] = {1e-12, 4e-8};
    for (int i = 0; i < 2; i++) {
        assert_false(
            sn_bake(context, &scene, &(sn_bake_options){.tolerance = tolerances[i]}, &baked));
        assert_int_equal(context->error_count, i + 1);
    }
    assert_contains(messages_of(context), "a float cannot hold");
    assert_contains(messages_of(context), "with every bit of a float");
}

TEST(a_default_that_floats_cannot_hold_is_a_warning) {
    sn_scene scene = chain_scene(context, 2, 1.8f, 1);
    add_turn(context, &scene, 0, 1, 90);
    scene.joints[0].rest.translation.x = 1e5f;
    gauge g = open_gauge(context, &scene, NULL);
    assert_contains(messages_of(context), "move it nearer to the origin");
    assert_true(sn_get_clip(g.pack, 0).max_error > g.baked.tolerance);
    close_gauge(&g);
}

// An arc of `a` radians strays by a^3 / 200 of its radius, so floats are as true as they can be
// with some tens of frames to a right angle. The tolerance itself would take tens of thousands.
TEST(no_frames_are_spent_on_what_floats_cannot_hold) {
    sn_scene scene = chain_scene(context, 2, 1.8f, 1);
    add_turn(context, &scene, 0, 1, 90);
    add_track(context, &scene, SN_TRACK_TRANSLATION, 1, SN_INTERPOLATE_STEP, 1, (double[]){0},
              (float[]){1e12f, 1e12f, 1e12f});
    gauge g = open_gauge(context, &scene, NULL);
    assert_in_range(sn_get_clip(g.pack, 0).frame_count, 16, 256);
    close_gauge(&g);
}

TEST(scales_that_overflow_are_refused) {
    sn_scene scene = chain_scene(context, 4, 0.6f, 1);
    for (int32_t i = 0; i < 3; i++) {
        add_track(context, &scene, SN_TRACK_SCALE, i, SN_INTERPOLATE_STEP, 1, (double[]){0},
                  (float[]){1e30f, 1, 1});
    }
    sn_baked baked;
    assert_false(sn_bake(context, &scene, NULL, &baked));
    assert_contains(messages_of(context), "joint \"j0\" is moved or scaled past");
}

// At both keys they multiply to 1, and halfway to 6e22.
TEST(scales_that_overflow_only_between_keys_are_refused) {
    sn_scene scene = chain_scene(context, 4, 0.6f, 1);
    for (int32_t i = 0; i < 4; i++) {
        const float first = i % 2 ? 1e6f : 1e-6f;
        add_track(context, &scene, SN_TRACK_SCALE, i, SN_INTERPOLATE_LINEAR, 2, (double[]){0, 0.02},
                  (float[]){first, 1, 1, 1 / first, 1, 1});
    }
    scene.clips[0].duration = sn_seconds(0.02);
    sn_baked baked;
    assert_false(sn_bake(context, &scene, NULL, &baked));
    assert_contains(messages_of(context), "joint \"j3\" is moved or scaled past");
}

// A rig without a mesh has a box around each joint, which the joint's scale then multiplies.
TEST(the_bounds_of_a_bare_rig_are_finite_at_any_scale_that_bakes) {
    static const float cases[][3] = {{1e11f, 1, 1e9f}, {1, 1e-30f, 1e17f}}; // bone, at rest, keyed
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        sn_scene scene = chain_scene(context, 3, cases[i][0], 1);
        scene.joints[2].rest.scale.z = cases[i][1];
        add_track(context, &scene, SN_TRACK_SCALE, 2, SN_INTERPOLATE_STEP, 1, (double[]){0},
                  (float[]){1, 1, cases[i][2]});
        const sn_baked baked = baked_scene(context, &scene, NULL);
        sn_pack *pack = viewed_pack(&baked, NULL);
        sn_actor *actor = sn_actor_create(pack, NULL, NULL);
        sn_workspace *workspace = sn_workspace_create(pack, NULL, NULL);
        sn_bounds b;
        sn_play(actor, 0, 0, NULL);
        sn_advance(actor, SN_SECOND / 2, NULL);
        assert_true(sn_pose(actor, workspace, &(sn_pose_out){.bounds = &b}));
        assert_true(isfinite(b.radius) && b.radius >= b.extent.z && b.extent.z > 1e18f);
        sn_workspace_destroy(workspace), sn_actor_destroy(actor), sn_pack_close(pack);
    }
}

// Each alone would make a matrix, a vertex or the bounds infinite.
TEST(meshes_and_rest_poses_that_overflow_are_refused) {
    static const char *const faults[] = {"at rest, joint",
                                         "at rest, the mesh on joint",
                                         "at rest, the mesh on joint",
                                         "at rest, morph",
                                         "in clip",
                                         "has a weight past"};
    for (size_t i = 0; i < SN_COUNT_OF(faults); i++) {
        sn_context own = {0};
        sn_scene scene = random_scene(&own, 1, 8);
        scene.clips[0].track_count = 0;
        // Hidden meshes do not count for the height, which has a limit of its own.
        for (int32_t k = 0; k < scene.mesh_count; k++) scene.meshes[k].hidden = true;
        if (i == 0) scene.joints[7].rest.scale.z = 3e38f;
        if (i == 1) scene.geometries[0].positions[0].z = 3e38f;
        if (i == 2) scene.skins[0].inverse_binds[0].m[2][2] = 3e38f;
        if (i == 3) scene.morphs[0].rest_weight = 3e38f;
        if (i == 4) {
            scene.geometries[0].positions[0].z = 1e10f;
            add_track(&own, &scene, SN_TRACK_SCALE, 0, SN_INTERPOLATE_STEP, 1, (double[]){0},
                      (float[]){1e10f, 1e10f, 1e10f});
        }
        if (i == 5) {
            add_track(&own, &scene, SN_TRACK_MORPH, 0, SN_INTERPOLATE_STEP, 1, (double[]){0},
                      (float[]){3e38f});
        }
        assert_false(sn_bake(&own, &scene, NULL, &(sn_baked){0}));
        assert_contains(messages_of(&own), faults[i]);
        sn_context_free(&own);
    }
}

// The root leaves each key at `slope`, and is back at 0 for the next, a second later.
static sn_scene swinging_scene(sn_context *context, int32_t joint_count, int32_t spans,
                               float slope) {
    sn_scene scene = chain_scene(context, joint_count, 1.8f / (float)(joint_count - 1), spans);
    double *times = SN_NEW(context, double, spans + 1);
    float *values = SN_NEW(context, float, 9 * (spans + 1));
    for (int32_t i = 0; i <= spans; i++) {
        times[i] = i;
        values[9 * i + 6] = slope;
    }
    add_track(context, &scene, SN_TRACK_TRANSLATION, 0, SN_INTERPOLATE_CUBIC, spans + 1, times,
              values);
    return scene;
}

// The root spins wildly for a tenth of the clip. One frame of that has too few ticks to show it.
static sn_scene spinning_scene(sn_context *context) {
    static const sn_offset_key keys[] = {{.value = 0}, {.time = SN_SECOND, .value = 1e12}};
    sn_scene scene = chain_scene(context, 2, 1.8f, 10);
    scene.clips->fps = 60;
    scene.clips->offset_count = 1;
    scene.clips->offsets = SN_NEW(context, sn_joint_offsets, 1);
    scene.clips->offsets->rotate[0] = (sn_offset_curve){2, keys};
    return scene;
}

// Frame by frame, each of these takes several seconds to reach the limit.
TEST(too_many_frames_are_refused_early) {
    sn_scene scenes[] = {swinging_scene(context, 20, 1, 1e17f),
                         swinging_scene(context, 20, 1000, 1e6f), spinning_scene(context)};
    sn_baked baked;
    clock_t start = clock();
    for (size_t i = 0; i < SN_COUNT_OF(scenes); i++) {
        assert_false(sn_bake(context, &scenes[i], NULL, &baked));
        assert_int_equal(context->error_count, i + 1);
    }
    assert_near((double)(clock() - start) / CLOCKS_PER_SEC, 0, 1);
    assert_contains(messages_of(context), "needs more than 1917396 frames"); // 2^26 / (20 + 15)
}

TEST(looking_ahead_leaves_a_long_curve_within_the_bound) {
    sn_scene scene = swinging_scene(context, 2, 3, 300);
    gauge g = open_gauge(context, &scene, NULL);
    assert_in_range(sn_get_clip(g.pack, 0).frame_count, 1024, 4096);
    check_clip(&g, 0, 20000);
    close_gauge(&g);
}

TEST(baking_twice_gives_the_same_bytes) {
    sn_scene scene = random_scene(context, 3, 30), again = random_scene(context, 3, 30);
    sn_baked first = baked_scene(context, &scene, NULL),
             second = baked_scene(context, &again, NULL);
    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
}

TEST(a_pack_without_meshes_poses_to_the_same_bits) {
    sn_scene scene = random_scene(context, 4, 20);
    gauge whole = open_gauge(context, &scene, NULL);
    gauge bare = open_gauge(context, &scene, &(sn_bake_options){.no_mesh = true});
    sn_pack_info info = sn_get_pack_info(bare.pack);
    assert_int_equal(info.mesh_count, 0);
    assert_int_equal(info.binding_count, sn_get_pack_info(whole.pack).binding_count);
    joint_at(&whole, 0, SN_SECOND / 3, 0);
    joint_at(&bare, 0, SN_SECOND / 3, 0);
    assert_memory_equal(whole.out.model, bare.out.model, 20 * sizeof(sn_matrix));
    close_gauge(&whole);
    close_gauge(&bare);
}

int main(void) {
    RUN_TESTS(
        CASE(the_bound_holds_on_random_scenes),
        CASE(the_default_bound_is_in_proportion_to_the_height), CASE(an_odd_height_draws_a_hint),
        CASE(a_wide_turn_gets_more_frames_and_keeps_its_pace),
        CASE(a_step_stays_a_step_to_the_tick), CASE(a_cubic_between_equal_keys_is_followed),
        CASE(a_long_walk_keeps_its_precision), CASE(the_bound_holds_at_the_end_of_a_chain_of_4096),
        CASE(a_joint_may_shrink_to_nothing), CASE(a_tolerance_that_floats_cannot_hold_is_refused),
        CASE(a_default_that_floats_cannot_hold_is_a_warning),
        CASE(no_frames_are_spent_on_what_floats_cannot_hold),
        CASE(scales_that_overflow_are_refused),
        CASE(the_bounds_of_a_bare_rig_are_finite_at_any_scale_that_bakes),
        CASE(scales_that_overflow_only_between_keys_are_refused),
        CASE(meshes_and_rest_poses_that_overflow_are_refused),
        CASE(too_many_frames_are_refused_early),
        CASE(looking_ahead_leaves_a_long_curve_within_the_bound),
        CASE(baking_twice_gives_the_same_bytes),
        CASE(a_pack_without_meshes_poses_to_the_same_bits));
}
