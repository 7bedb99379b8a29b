#include "base/hash.h"
#include "draw/raster.h"
#include "support/testing.h"

#include <math.h>

enum { SIDE = 16 };

#define CORNERS(...) ((const sn_raster_point[3]){__VA_ARGS__})

static sn_raster new_raster(sn_context *context) {
    sn_raster raster;
    assert_done(context, sn_raster_init(context, SIDE, SIDE, &raster));
    return raster;
}

static int count_of(const sn_raster *raster, int32_t triangle) {
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) count += raster->fragments[i].triangle == triangle;
    return count;
}

TEST(a_triangle_covers_the_centres_inside_it_whichever_way_it_winds) {
    sn_raster raster = new_raster(context);
    sn_raster_point a = {0, 0, 1, 1}, b = {8.25f, 0, 1, 1}, c = {0, 8.25f, 1, 1};
    for (int flipped = 0; flipped < 2; flipped++) {
        sn_raster_triangle(&raster, CORNERS(a, flipped ? c : b, flipped ? b : c), 7, NULL);
        assert_int_equal(count_of(&raster, 7), 8 * 9 / 2); // those with x + y < 8
        sn_raster_clear(&raster);
        assert_int_equal(count_of(&raster, SN_NONE), SIDE * SIDE);
    }
}

static bool count_visit(const void *user, const sn_fragment *fragment, int32_t x, int32_t y) {
    int *const *visits = user;
    (void)fragment;
    (*visits)[y * SIDE + x]++;
    return false;
}

// Corners on half samples put many edges exactly through centres.
TEST(a_fan_of_triangles_covers_each_sample_once) {
    sn_raster raster = new_raster(context);
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        float at[6];
        for (int i = 0; i < 6; i++) at[i] = (float)(sn_random(&seed) % (2 * SIDE)) / 2;
        sn_raster_point hub = {at[0], at[1], 1, 1};
        float rim[8][2] = {{-4.5f, -4.5f}, {at[2], -4.5f}, {20.5f, -4.5f}, {20.5f, at[3]},
                           {20.5f, 20.5f}, {at[4], 20.5f}, {-4.5f, 20.5f}, {-4.5f, at[5]}};
        int *visits = SN_NEW(context, int, SIDE *SIDE);
        for (int i = 0; i < 8; i++) {
            sn_raster_point from = {rim[i][0], rim[i][1], 1, 1};
            sn_raster_point to = {rim[(i + 1) % 8][0], rim[(i + 1) % 8][1], 1, 1};
            sn_raster_triangle(&raster, CORNERS(hub, i % 2 ? from : to, i % 2 ? to : from), i,
                               &(sn_cutout){count_visit, &visits});
        }
        for (int i = 0; i < SIDE * SIDE; i++) assert_int_equal(visits[i], 1);
    }
    assert_int_equal(count_of(&raster, SN_NONE), SIDE * SIDE);
}

TEST(crossing_triangles_each_win_where_they_are_nearer_in_either_order) {
    const sn_raster_point both[2][3] = {{{0, 0, 8, 1}, {64, 0, 8, 1}, {0, 64, 8, 1}},
                                        {{0, 0, 3, 1}, {64, 0, 67, 1}, {0, 64, 3, 1}}};
    for (int first = 0; first < 2; first++) {
        sn_raster raster = new_raster(context);
        sn_raster_triangle(&raster, both[first], first, NULL);
        sn_raster_triangle(&raster, both[1 - first], 1 - first, NULL);
        assert_int_equal(count_of(&raster, 0), 5 * SIDE); // 3 + x < 8
        assert_int_equal(count_of(&raster, 1), 11 * SIDE);
    }
}

TEST(weights_are_corrected_for_perspective) {
    // Half way across the screen from depth 1 to depth 3 is a quarter of the way in space.
    sn_raster raster = new_raster(context);
    sn_raster_triangle(&raster,
                       CORNERS({0.5f, 0.5f, 1, 1}, {8.5f, 0.5f, 1, 1 / 3.0f}, {0.5f, 8.5f, 1, 1}),
                       0, NULL);
    assert_int_equal(sn_fragment_at(&raster, 4, 0)->triangle, 0);
    assert_near(sn_fragment_at(&raster, 4, 0)->second, 0.25, 1e-6);
    assert_near(sn_fragment_at(&raster, 0, 4)->third, 0.5, 1e-6);
}

TEST(a_triangle_with_a_wild_corner_or_no_area_draws_nothing) {
    sn_raster raster = new_raster(context);
    const sn_raster_point wild[] = {{NAN, 9, 1, 1}, {0, INFINITY, 1, 1}, {0, 1e30f, 1, 1},
                                    {0, 9, NAN, 1}, {0, 9, 1, -1},       {5, 0, 1, 1}};
    for (size_t i = 0; i < SN_COUNT_OF(wild); i++) {
        sn_raster_triangle(&raster, CORNERS({0, 0, 1, 1}, {9, 0, 1, 1}, wild[i]), 0, NULL);
    }
    assert_int_equal(count_of(&raster, 0), 0);
}

int main(void) {
    RUN_TESTS(CASE(a_triangle_covers_the_centres_inside_it_whichever_way_it_winds),
              CASE(a_fan_of_triangles_covers_each_sample_once),
              CASE(crossing_triangles_each_win_where_they_are_nearer_in_either_order),
              CASE(weights_are_corrected_for_perspective),
              CASE(a_triangle_with_a_wild_corner_or_no_area_draws_nothing));
}
