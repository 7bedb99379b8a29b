// Delaunay triangulation: a sweep along x that joins each point to the hull so far, flipping edges
// as it goes.
#include "bake/graph/tree.h"

#include "base/scalar.h"

#include <float.h>

typedef struct mesh {
    const sn_space_point *points;
    int32_t count;
    int16_t *apexes; // for the edge from a to b: the corner on its left, or SN_NONE
    double middle[2];
} mesh;

static int16_t *apex(const mesh *m, int32_t from, int32_t to) {
    return &m->apexes[from * m->count + to];
}

static void set_triangle(const mesh *m, int32_t a, int32_t b, int32_t c) {
    *apex(m, a, b) = (int16_t)c;
    *apex(m, b, c) = (int16_t)a;
    *apex(m, c, a) = (int16_t)b;
}

static double apart(const mesh *m, int32_t from, int32_t to, int axis) {
    return (double)m->points[to].at[axis] - m->points[from].at[axis];
}

// Twice the area, above 0 if the corners run counter-clockwise.
static double area_of(const mesh *m, int32_t a, int32_t b, int32_t c) {
    return apart(m, a, b, 0) * apart(m, a, c, 1) - apart(m, a, b, 1) * apart(m, a, c, 0);
}

// The dot product of the ways from `corner` to `a` and to `b`.
static double agreement(const mesh *m, int32_t corner, int32_t a, int32_t b) {
    return apart(m, corner, a, 0) * apart(m, corner, b, 0) +
           apart(m, corner, a, 1) * apart(m, corner, b, 1);
}

static double off_middle(const mesh *m, int32_t point) {
    double x = m->points[point].at[0] - m->middle[0], y = m->points[point].at[1] - m->middle[1];
    return x * x + y * y;
}

// Whether the edge from a to b should give way to one from `left` to `right`: their angles add up
// to more than a half turn. Four corners on a circle, as in a grid, take the diagonal that points
// to the middle, so that a symmetric space blends symmetrically.
static bool should_flip(const mesh *m, int32_t a, int32_t b, int32_t left, int32_t right) {
    if (area_of(m, a, right, left) <= 0 || area_of(m, right, b, left) <= 0) return false;
    double one = area_of(m, a, b, left) * agreement(m, right, a, b);
    double other = area_of(m, b, a, right) * agreement(m, left, a, b);
    double size = (area_of(m, a, b, left) + area_of(m, b, a, right)) * agreement(m, a, b, b);
    if (fabs(one + other) > 1e-9 * sn_min(size, fabs(one) + fabs(other))) return one + other < 0;
    return sn_min(off_middle(m, left), off_middle(m, right)) <
           sn_min(off_middle(m, a), off_middle(m, b));
}

// Each flip gives `point` one more edge, so this ends.
static void add_triangle(const mesh *m, int32_t a, int32_t b, int32_t point) {
    int32_t beyond = *apex(m, b, a);
    if (beyond == SN_NONE || beyond == point || !should_flip(m, a, b, point, beyond)) {
        set_triangle(m, a, b, point);
        return;
    }
    *apex(m, b, a) = *apex(m, a, beyond) = *apex(m, beyond, b) = SN_NONE;
    add_triangle(m, a, beyond, point);
    add_triangle(m, beyond, b, point);
}

// The lower or the upper half of the hull, from left to right.
typedef struct chain {
    bool is_upper;
    int32_t count;
    int32_t points[SN_MAX_BLEND_POINTS];
} chain;

static void extend(const mesh *m, chain *hull, int32_t point) {
    for (; hull->count >= 2; hull->count--) {
        int32_t a = hull->points[hull->count - 1 - hull->is_upper];
        int32_t b = hull->points[hull->count - 2 + hull->is_upper];
        if (area_of(m, a, b, point) <= 0) break;
        add_triangle(m, a, b, point);
    }
    hull->points[hull->count++] = point;
}

// Whether `corner` lies on the edge, but for the rounding of their coordinates to floats.
static bool lies_on_edge(const mesh *m, int32_t a, int32_t b, int32_t corner) {
    double slack = 0;
    for (int axis = 0; axis < 2; axis++) {
        double size =
            sn_max(fabs((double)m->points[a].at[axis]), fabs((double)m->points[b].at[axis]));
        slack += 4 * FLT_EPSILON * size * fabs(apart(m, a, b, 1 - axis));
    }
    return area_of(m, a, b, corner) <= slack && agreement(m, corner, a, b) < 0;
}

typedef struct edge_list {
    int32_t count;
    sn_cell_record edges[2 * SN_MAX_BLEND_POINTS];
} edge_list;

// A sliver along the hull would hide its middle point from every place outside, so it is removed.
static void list_edge(const mesh *m, int32_t a, int32_t b, edge_list *hull) {
    int32_t corner = *apex(m, a, b);
    if (corner != SN_NONE && lies_on_edge(m, a, b, corner)) {
        *apex(m, a, b) = *apex(m, b, corner) = *apex(m, corner, a) = SN_NONE;
        list_edge(m, a, corner, hull);
        list_edge(m, corner, b, hull);
    } else if (hull->count < 2 * m->count) {
        hull->edges[hull->count++] =
            (sn_cell_record){.corners = {(uint16_t)a, (uint16_t)b}, .kind = SN_CELL_EDGE};
    }
}

static double off_centre(const mesh *m, const sn_cell_record *triangle) {
    const uint16_t *corners = triangle->corners;
    return off_middle(m, corners[0]) + off_middle(m, corners[1]) + off_middle(m, corners[2]);
}

// Every search starts from the first, so that is the most central. Returns how many there are.
static int32_t list_triangles(const mesh *m, sn_cell_record *triangles) {
    int32_t count = 0;
    for (int32_t a = 0; a < m->count; a++) {
        for (int32_t b = a + 1; b < m->count && count < 2 * m->count; b++) {
            int32_t c = *apex(m, a, b);
            if (c < a) continue;
            sn_cell_record cell = {.corners = {(uint16_t)a, (uint16_t)b, (uint16_t)c},
                                   .kind = SN_CELL_TRIANGLE};
            int32_t place =
                count > 0 && off_centre(m, &cell) < off_centre(m, triangles) ? 0 : count;
            if (place < count) triangles[count] = triangles[place];
            triangles[place] = cell;
            count++;
        }
    }
    return count;
}

static void write_shape(sn_writer *writer, sn_cell_record shape, int32_t a, int32_t b, int32_t c) {
    sn_cell_record cells[] = {
        shape, {.corners = {(uint16_t)a, (uint16_t)b, (uint16_t)c}, .kind = SN_CELL_LINKS}};
    sn_write(writer, SN_SECTION_CELLS, cells, sizeof cells);
}

static void write_cells(sn_writer *writer, const mesh *m, const edge_list *hull) {
    sn_cell_record triangles[2 * SN_MAX_BLEND_POINTS];
    int32_t count = list_triangles(m, triangles);
    // From here on the table gives the shape on an edge's left, which may be the outside.
    for (int32_t i = 0; i < m->count * m->count; i++) m->apexes[i] = 0;
    for (int32_t i = 0; i < hull->count; i++) {
        *apex(m, hull->edges[i].corners[1], hull->edges[i].corners[0]) = (int16_t)(count + i);
    }
    for (int32_t i = 0; i < count; i++) {
        const uint16_t *corners = triangles[i].corners;
        for (int k = 0; k < 3; k++) *apex(m, corners[k], corners[(k + 1) % 3]) = (int16_t)i;
    }
    for (int32_t i = 0; i < count; i++) {
        int32_t a = triangles[i].corners[0], b = triangles[i].corners[1],
                c = triangles[i].corners[2];
        write_shape(writer, triangles[i], *apex(m, c, b), *apex(m, a, c), *apex(m, b, a));
    }
    for (int32_t i = 0; i < hull->count; i++) {
        write_shape(writer, hull->edges[i], count + (i + hull->count - 1) % hull->count,
                    count + (i + 1) % hull->count, 0);
    }
}

static void find_middle(mesh *m) {
    for (int axis = 0; axis < 2; axis++) {
        double low = FLT_MAX, high = -FLT_MAX;
        for (int32_t i = 0; i < m->count; i++) {
            low = sn_min(low, m->points[i].at[axis]);
            high = sn_max(high, m->points[i].at[axis]);
        }
        m->middle[axis] = (low + high) / 2;
    }
}

void sn_write_triangles(const sn_compiler *compiler, const sn_space_point *points, int32_t count) {
    sn_mark mark = sn_context_mark(compiler->context);
    mesh m = {points, count, SN_NEW(compiler->context, int16_t, count * count), {0, 0}};
    if (!m.apexes) return;
    for (int32_t i = 0; i < count * count; i++) m.apexes[i] = SN_NONE;
    find_middle(&m);
    chain lower = {.is_upper = false}, upper = {.is_upper = true};
    for (int32_t i = 0; i < count; i++) {
        extend(&m, &lower, i);
        extend(&m, &upper, i);
    }
    edge_list hull = {0};
    for (int32_t i = 1; i < lower.count; i++) {
        list_edge(&m, lower.points[i - 1], lower.points[i], &hull);
    }
    for (int32_t i = upper.count - 1; i > 0; i--) {
        list_edge(&m, upper.points[i], upper.points[i - 1], &hull);
    }
    write_cells(compiler->writer, &m, &hull);
    sn_context_rewind(compiler->context, mark);
}
