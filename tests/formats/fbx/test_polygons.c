// Triangles cover a polygon exactly when none is turned over and their areas add up to its own.
#include "base/hash.h"
#include "formats/fbx/polygons.h"
#include "support/models.h"

#include <math.h>

typedef sn_vec3 shape(int32_t i, int32_t count, double chance);

static sn_vec3 polar(double radius, double turns) {
    const double angle = turns * 8 * atan(1);
    return (sn_vec3){(float)(radius * cos(angle)), (float)(radius * sin(angle)), 0};
}

static sn_vec3 star(int32_t i, int32_t count, double chance) {
    return polar(1 + 4 * chance, (double)i / count);
}

static sn_vec3 gear(int32_t i, int32_t count, double chance) {
    (void)chance;
    return polar(1 + (i % 4 < 2 ? 8.0 / count : 0), (double)i / count);
}

// Out along one side of a band that winds three times, and back along the other.
static sn_vec3 spiral(int32_t i, int32_t count, double chance) {
    (void)chance;
    const bool is_outward = 2 * i < count;
    const double turns = 6.0 * (is_outward ? i : count - 1 - i) / count;
    return polar((is_outward ? 1.5 : 1) + turns, turns);
}

static sn_vec3 comb(int32_t i, int32_t count, double chance) {
    if (i < 2) return (sn_vec3){(float)(i * count), 0, 0};
    return (sn_vec3){(float)(count - i), (float)(i % 2 ? 1 : 2 + floor(50 * chance)), 0};
}

// Level edges, and corners in line with their neighbours or on one height with others.
static sn_vec3 skyline(int32_t i, int32_t count, double chance) {
    if (i < 2) return (sn_vec3){(float)(i * count), 0, 0};
    return (sn_vec3){(float)(count - i), (float)(1 + floor(3 * chance)), 0};
}

static sn_vec3 hanging_skyline(int32_t i, int32_t count, double chance) {
    const sn_vec3 p = skyline(i, count, chance);
    return (sn_vec3){-p.x, -p.y, 0};
}

static double twice_area(sn_vec3 a, sn_vec3 b, sn_vec3 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

// Returns the steps that it took.
static int64_t check_cut(sn_context *context, shape *corner, int32_t count, uint64_t seed) {
    sn_fbx_rim *rim = SN_NEW(context, sn_fbx_rim, count);
    uint32_t *indices = SN_NEW(context, uint32_t, 3 * count);
    for (int32_t i = 0; i < count; i++)
        rim[i] = (sn_fbx_rim){.position = corner(i, count, sn_random_unit(&seed)),
                              .vertex = (uint32_t)i};
    int64_t patience = INT64_MAX;
    sn_fbx_cut_polygon(context, rim, count, &patience, indices);
    double whole = 0, covered = 0;
    for (int32_t i = 0; i + 2 < count; i++) {
        const uint32_t *t = indices + 3 * i;
        whole += twice_area(rim[0].position, rim[i + 1].position, rim[i + 2].position);
        covered += fabs(twice_area(rim[t[0]].position, rim[t[1]].position, rim[t[2]].position));
    }
    assert_near(covered / whole, 1, 1e-9);
    return INT64_MAX - patience;
}

TEST(concave_polygons_are_covered_exactly) {
    shape *const shapes[] = {star, gear, spiral, comb, skyline, hanging_skyline};
    for (uint64_t seed = 0; seed < 200; seed++)
        check_cut(context, shapes[seed % SN_COUNT_OF(shapes)], 100 + 2 * (int32_t)seed, seed);
}

TEST(large_polygons_need_no_hunt_for_ears) {
    shape *const shapes[] = {star, gear, spiral, comb, skyline, hanging_skyline};
    for (size_t i = 0; i < SN_COUNT_OF(shapes); i++)
        assert_int_equal(check_cut(context, shapes[i], 10000, 1), 0);
}

TEST(a_polygon_that_crosses_itself_still_gets_all_its_triangles) {
    enum { COUNT = 300 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint64_t state = seed;
        sn_fbx_rim *rim = SN_NEW(context, sn_fbx_rim, COUNT);
        uint32_t *indices = SN_NEW(context, uint32_t, 3 * (COUNT - 2));
        for (uint32_t i = 0; i < COUNT; i++) {
            rim[i].vertex = i + 1;
            rim[i].position.x = (float)(sn_random(&state) % (2 + seed * seed));
            rim[i].position.y = (float)(sn_random(&state) % (2 + seed * seed));
        }
        sn_fbx_cut_polygon(context, rim, COUNT, &(int64_t){INT64_MAX}, indices);
        for (int i = 0; i < 3 * (COUNT - 2); i++) assert_in_range(indices[i], 1, COUNT);
    }
}

int main(void) {
    RUN_TESTS(CASE(concave_polygons_are_covered_exactly),
              CASE(large_polygons_need_no_hunt_for_ears),
              CASE(a_polygon_that_crosses_itself_still_gets_all_its_triangles));
}
