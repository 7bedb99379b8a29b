#include "base/hash.h"
#include "draw/camera.h"
#include "support/testing.h"

enum { FRAMES = 20, POINTS = 12 };

typedef struct motion {
    sn_vec3 points[FRAMES][POINTS];
} motion;

// A cloud in a box that stands on `start`, and moves by `travel` in all.
static motion make_motion(uint64_t *seed, sn_dvec3 box, sn_dvec3 start, sn_dvec3 travel) {
    motion made;
    for (int i = 0; i < POINTS; i++) {
        sn_dvec3 point = {box.x * sn_random_unit(seed), box.y * i / (POINTS - 1),
                          box.z * sn_random_unit(seed)};
        for (int frame = 0; frame < FRAMES; frame++) {
            sn_dvec3 moved = sn_add(start, sn_times(travel, frame / (FRAMES - 1.0)));
            made.points[frame][i] = sn_vec3_of(sn_add(point, moved));
        }
    }
    return made;
}

static sn_camera aim_at(sn_context *context, const motion *seen, sn_view view) {
    sn_take_frame frames[FRAMES] = {0};
    for (int i = 0; i < FRAMES; i++) frames[i].shown_at = i * SN_SECOND / 10;
    sn_camera camera;
    sn_take take = {.frame_count = FRAMES, .frames = frames};
    assert_done(context, sn_camera_init(context, &take, &view, &camera));
    for (int i = 0; i < FRAMES; i++) sn_camera_behold(&camera, i, seen->points[i], POINTS);
    sn_camera_settle(&camera);
    return camera;
}

static sn_raster_point project(const sn_camera *camera, const motion *seen, int frame, int point) {
    return sn_project(camera, &camera->shots[frame], sn_dvec3_of(seen->points[frame][point]), 1);
}

static const sn_view front = {.width = 200, .height = 100};

static sn_dvec3 random_extent(uint64_t *seed, double scale) {
    double sides[3];
    for (int i = 0; i < 3; i++) sides[i] = sn_random(seed) % 3 ? scale * sn_random_unit(seed) : 0;
    return (sn_dvec3){sides[0], sides[1], sides[2]};
}

TEST(every_point_is_in_the_picture_whatever_the_scale_shape_travel_and_angle) {
    uint64_t seed = 1;
    for (int round = 0; round < 500; round++) {
        double scale = pow(10, 50 * sn_random_unit(&seed) - 25);
        sn_dvec3 box = random_extent(&seed, scale), start = random_extent(&seed, -100 * scale);
        motion seen =
            make_motion(&seed, box, start, random_extent(&seed, round % 2 ? scale : 50 * scale));
        sn_view view = {.width = 16 + round,
                        .height = 516 - round,
                        .still = round % 3 == 0,
                        .yaw = 15 * round,
                        .pitch = round % 13 * 15 - 90};
        sn_camera camera = aim_at(context, &seen, view);
        for (int i = 0; i < FRAMES * POINTS; i++) {
            sn_raster_point at = project(&camera, &seen, i / POINTS, i % POINTS);
            assert_near(at.x, view.width / 2.0, view.width / 2.0);
            assert_near(at.y, view.height / 2.0, view.height / 2.0);
            assert_true(at.inverse_w > 0 && isfinite(at.inverse_w));
        }
    }
}

TEST(a_figure_that_travels_is_followed_and_stays_large) {
    motion seen =
        make_motion(&(uint64_t){1}, (sn_dvec3){0.2, 2, 0.2}, (sn_dvec3){0}, (sn_dvec3){300, 0, 40});
    sn_camera camera = aim_at(context, &seen, front);
    for (int frame = 0; frame < FRAMES; frame++) {
        sn_raster_point foot = project(&camera, &seen, frame, 0);
        assert_near(foot.x, 100, 10);
        assert_near(foot.y - project(&camera, &seen, frame, POINTS - 1).y, 80, 5);
    }
    assert_near(camera.ground, 0, 0);
}

TEST(the_camera_stands_still_for_a_small_motion) {
    motion seen =
        make_motion(&(uint64_t){1}, (sn_dvec3){1, 2, 1}, (sn_dvec3){0}, (sn_dvec3){0.5, 0.5, 0});
    sn_camera camera = aim_at(context, &seen, front);
    assert_near(sn_length(sn_subtract(camera.shots[0].eye, camera.shots[FRAMES - 1].eye)), 0, 0);
    assert_true(camera.shots[0].eye.z > 1); // the front is seen from +Z
    assert_true(project(&camera, &seen, FRAMES - 1, 0).x > project(&camera, &seen, 0, 0).x);
}

TEST(a_still_camera_follows_nothing) {
    motion seen =
        make_motion(&(uint64_t){1}, (sn_dvec3){1, 2, 1}, (sn_dvec3){0}, (sn_dvec3){9, 5, 0});
    sn_camera camera =
        aim_at(context, &seen, (sn_view){.width = 200, .height = 100, .still = true});
    assert_near(sn_length(sn_subtract(camera.shots[0].eye, camera.shots[FRAMES - 1].eye)), 0, 0);
}

TEST(the_floor_comes_to_a_figure_that_is_far_from_height_0) {
    static const double heights[][2] = {{0.3, 0}, {-0.1, 0}, {-1, -1}, {40, 40}};
    for (size_t i = 0; i < SN_COUNT_OF(heights); i++) {
        motion seen = make_motion(&(uint64_t){1}, (sn_dvec3){1, 2, 1},
                                  (sn_dvec3){0, heights[i][0], 0}, (sn_dvec3){0});
        assert_near(aim_at(context, &seen, front).ground, heights[i][1], 1e-9);
    }
}

TEST(points_that_are_not_finite_are_ignored) {
    motion seen = make_motion(&(uint64_t){1}, (sn_dvec3){1, 2, 1}, (sn_dvec3){0}, (sn_dvec3){0});
    for (int i = 0; i < FRAMES; i++) seen.points[i][3].x = i % 2 ? NAN : INFINITY;
    assert_near(aim_at(context, &seen, front).size, 2, 1e-9);
    seen = make_motion(&(uint64_t){1}, (sn_dvec3){0}, (sn_dvec3){NAN, 0, 0}, (sn_dvec3){0});
    assert_true(isfinite(sn_length(aim_at(context, &seen, front).shots[0].eye)));
}

int main(void) {
    RUN_TESTS(CASE(every_point_is_in_the_picture_whatever_the_scale_shape_travel_and_angle),
              CASE(a_figure_that_travels_is_followed_and_stays_large),
              CASE(the_camera_stands_still_for_a_small_motion),
              CASE(a_still_camera_follows_nothing),
              CASE(the_floor_comes_to_a_figure_that_is_far_from_height_0),
              CASE(points_that_are_not_finite_are_ignored));
}
