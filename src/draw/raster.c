#include "draw/raster.h"

#include "base/scalar.h"

// Corners snap to a fine integer grid, so that coverage is exact and meshes have no cracks.
enum { SUBSAMPLES = 256 };
#define FARTHEST 1e6f

bool sn_raster_init(sn_context *context, int32_t width, int32_t height, sn_raster *raster) {
    *raster = (sn_raster){.width = width, .height = height, .right = width, .bottom = height};
    raster->fragments = SN_NEW(context, sn_fragment, (size_t)width * (size_t)height);
    if (raster->fragments) sn_raster_clear(raster);
    return raster->fragments != NULL;
}

void sn_raster_clear(sn_raster *raster) {
    for (int32_t y = raster->top; y < raster->bottom; y++) {
        sn_fragment *row = raster->fragments + (size_t)y * (size_t)raster->width;
        for (int32_t x = raster->left; x < raster->right; x++) {
            row[x] = (sn_fragment){.triangle = SN_NONE, .nearness = -INFINITY};
        }
    }
    raster->left = raster->width;
    raster->top = raster->height;
    raster->right = raster->bottom = 0;
}

// Twice the area that a sample spans with one side: positive inside, and the weight of the corner
// opposite.
typedef struct edge {
    int64_t at_origin, across, down;
    int64_t least; // 0 for a top or left edge, which owns the samples on it; otherwise 1
} edge;

typedef struct placed_triangle {
    const sn_raster_point *corners;
    int32_t id;
    edge edges[3];
    float inverse_area;
    const sn_cutout *cutout;
} placed_triangle;

static edge make_edge(int64_t x, int64_t y, int64_t dx, int64_t dy) {
    bool owns = dy < 0 || (dy == 0 && dx > 0);
    return (edge){dx * (SUBSAMPLES / 2 - y) - dy * (SUBSAMPLES / 2 - x), -dy * SUBSAMPLES,
                  dx * SUBSAMPLES, owns ? 0 : 1};
}

static bool snap_corners(const sn_raster_point corners[3], int64_t x[3], int64_t y[3]) {
    for (int i = 0; i < 3; i++) {
        sn_raster_point corner = corners[i];
        if (!(fabsf(corner.x) < FARTHEST && fabsf(corner.y) < FARTHEST && corner.inverse_w > 0)) {
            return false;
        }
        x[i] = llrintf(corner.x * SUBSAMPLES);
        y[i] = llrintf(corner.y * SUBSAMPLES);
    }
    return true;
}

static bool place_edges(placed_triangle *triangle, const int64_t x[3], const int64_t y[3]) {
    int64_t area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    if (area == 0) return false;
    int64_t sign = area > 0 ? 1 : -1;
    for (int i = 0; i < 3; i++) {
        int from = (i + 1) % 3, to = (i + 2) % 3;
        triangle->edges[i] =
            make_edge(x[from], y[from], sign * (x[to] - x[from]), sign * (y[to] - y[from]));
    }
    triangle->inverse_area = 1 / (float)(sign * area);
    return true;
}

static void draw_sample(const placed_triangle *triangle, const int64_t areas[3], int32_t x,
                        int32_t y, sn_fragment *target) {
    float nearness = 0, weights[3];
    for (int i = 0; i < 3; i++) {
        weights[i] = (float)areas[i] * triangle->inverse_area;
        nearness += weights[i] * triangle->corners[i].nearness;
        weights[i] *= triangle->corners[i].inverse_w;
    }
    if (!(nearness > target->nearness)) return;
    float depth = 1 / (weights[0] + weights[1] + weights[2]);
    sn_fragment fragment = {triangle->id, nearness, weights[1] * depth, weights[2] * depth};
    const sn_cutout *cutout = triangle->cutout;
    if (!cutout || cutout->keeps(cutout->user, &fragment, x, y)) *target = fragment;
}

static void draw_row(sn_raster *raster, const placed_triangle *triangle, int32_t y, int32_t left,
                     int32_t right) {
    const edge *edges = triangle->edges;
    sn_fragment *row = raster->fragments + (size_t)y * (size_t)raster->width;
    int64_t areas[3];
    for (int i = 0; i < 3; i++) {
        areas[i] = edges[i].at_origin + edges[i].across * left + edges[i].down * y;
    }
    bool entered = false;
    for (int32_t x = left; x < right; x++) {
        if (areas[0] >= edges[0].least && areas[1] >= edges[1].least &&
            areas[2] >= edges[2].least) {
            draw_sample(triangle, areas, x, y, &row[x]);
            entered = true;
        } else if (entered) {
            return;
        }
        for (int i = 0; i < 3; i++) areas[i] += edges[i].across;
    }
}

// The samples whose centres lie between the least and the greatest of three coordinates.
static bool find_span(const int64_t at[3], int32_t count, int32_t *first, int32_t *end) {
    int64_t low = at[0], high = at[0];
    for (int i = 1; i < 3; i++) {
        low = at[i] < low ? at[i] : low;
        high = at[i] > high ? at[i] : high;
    }
    *first = (int32_t)sn_clamp_int((low + SUBSAMPLES / 2 - 1) / SUBSAMPLES, 0, count);
    *end = (int32_t)sn_clamp_int((high + SUBSAMPLES / 2) / SUBSAMPLES, 0, count);
    return *first < *end;
}

void sn_raster_triangle(sn_raster *raster, const sn_raster_point corners[3], int32_t triangle,
                        const sn_cutout *cutout) {
    int64_t xs[3], ys[3];
    int32_t left, right, top, bottom;
    if (!snap_corners(corners, xs, ys) || !find_span(xs, raster->width, &left, &right) ||
        !find_span(ys, raster->height, &top, &bottom)) {
        return;
    }
    placed_triangle placed = {.corners = corners, .id = triangle, .cutout = cutout};
    if (!place_edges(&placed, xs, ys)) return;
    for (int32_t y = top; y < bottom; y++) draw_row(raster, &placed, y, left, right);

    if (left < raster->left) raster->left = left;
    if (top < raster->top) raster->top = top;
    if (right > raster->right) raster->right = right;
    if (bottom > raster->bottom) raster->bottom = bottom;
}
