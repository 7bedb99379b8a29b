// The order of the shapes. Flat shapes cannot pass through each other, so of two that overlap at
// rest the one that is nearer over most of the overlap goes in front.
#include "formats/rive/writer/writing.h"

#include <float.h>

enum { GRID = 160 };

// A piece's nearest surface, over the cells that it covers.
typedef struct relief {
    int32_t low[2], high[2];
    float *depths; // -FLT_MAX where it is not
    double middle;
} relief;

typedef struct grid {
    sn_dvec3 origin;
    double cells_a_metre;
} grid;

static sn_dvec3 corner_of(const sn_rive_piece *piece, int32_t i, grid g) {
    sn_dvec3 p = piece->rest[piece->indices[i]];
    return (sn_dvec3){(p.x - g.origin.x) * g.cells_a_metre, (p.y - g.origin.y) * g.cells_a_metre,
                      p.z};
}

static grid grid_round(const sn_rive_writing *w) {
    sn_dvec3 low = {DBL_MAX, DBL_MAX, 0}, high = {-DBL_MAX, -DBL_MAX, 0};
    for (const sn_rive_piece *piece = w->pieces; piece < SN_END(w->pieces, w->piece_count);
         piece++) {
        for (int32_t i = 0; i < piece->index_count; i++) {
            sn_dvec3 p = piece->rest[piece->indices[i]];
            low = (sn_dvec3){sn_min(low.x, p.x), sn_min(low.y, p.y), 0};
            high = (sn_dvec3){sn_max(high.x, p.x), sn_max(high.y, p.y), 0};
        }
    }
    return (grid){low, GRID / sn_max(sn_max(high.x - low.x, high.y - low.y), 1e-9)};
}

static void cover(int32_t low[2], int32_t high[2], sn_dvec3 p) {
    for (int axis = 0; axis < 2; axis++) {
        int32_t cell = (int32_t)sn_clamp_int(sn_round(axis ? p.y : p.x), 0, GRID);
        if (cell < low[axis]) low[axis] = cell;
        if (cell > high[axis]) high[axis] = cell;
    }
}

static float *depth_at(const relief *r, int32_t x, int32_t y) {
    return &r->depths[(y - r->low[1]) * (r->high[0] - r->low[0] + 1) + x - r->low[0]];
}

static double twice_area(sn_dvec3 a, sn_dvec3 b, double x, double y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

static void add_triangle(const relief *r, sn_dvec3 a, sn_dvec3 b, sn_dvec3 c) {
    int32_t low[2] = {GRID, GRID}, high[2] = {0, 0};
    double whole = twice_area(a, b, c.x, c.y);
    cover(low, high, a);
    cover(low, high, b);
    cover(low, high, c);
    for (int32_t y = low[1]; whole != 0 && y <= high[1]; y++) {
        for (int32_t x = low[0]; x <= high[0]; x++) {
            double u = twice_area(b, c, x, y) / whole, v = twice_area(c, a, x, y) / whole;
            if (u < 0 || v < 0 || u + v > 1) continue;
            float *depth = depth_at(r, x, y);
            *depth = (float)sn_max(*depth, u * a.z + v * b.z + (1 - u - v) * c.z);
        }
    }
}

static bool make_relief(sn_context *context, const sn_rive_piece *piece, grid g, relief *r) {
    *r = (relief){.low = {GRID, GRID}};
    for (int32_t i = 0; i < piece->index_count; i++) {
        cover(r->low, r->high, corner_of(piece, i, g));
        r->middle += corner_of(piece, i, g).z / piece->index_count;
    }
    int32_t count = (r->high[0] - r->low[0] + 1) * (r->high[1] - r->low[1] + 1);
    if (!(r->depths = SN_NEW(context, float, count))) return false;
    for (int32_t i = 0; i < count; i++) r->depths[i] = -FLT_MAX;
    for (int32_t i = 0; i + 2 < piece->index_count; i += 3) {
        add_triangle(r, corner_of(piece, i, g), corner_of(piece, i + 1, g),
                     corner_of(piece, i + 2, g));
    }
    return true;
}

// The cells in which `a` is the nearer, less those in which `b` is.
static int32_t lead_over(const relief *a, const relief *b) {
    int32_t lead = 0;
    for (int32_t y = a->low[1] > b->low[1] ? a->low[1] : b->low[1];
         y <= a->high[1] && y <= b->high[1]; y++) {
        for (int32_t x = a->low[0] > b->low[0] ? a->low[0] : b->low[0];
             x <= a->high[0] && x <= b->high[0]; x++) {
            float of_a = *depth_at(a, x, y), of_b = *depth_at(b, x, y);
            if (of_a != -FLT_MAX && of_b != -FLT_MAX) lead += (of_a > of_b) - (of_a < of_b);
        }
    }
    return lead;
}

// Takes the piece that those left hide the least, and of equals the nearest.
bool sn_rive_sort_pieces(sn_rive_writing *w) {
    int32_t count = w->piece_count;
    relief *reliefs = SN_NEW(w->context, relief, count);
    int32_t *leads = SN_NEW(w->context, int32_t, count * count),
            *hidden = SN_NEW(w->context, int32_t, count);
    sn_rive_piece *sorted = SN_NEW(w->context, sn_rive_piece, count);
    if (!reliefs || !leads || !hidden || !sorted) return false;
    if (count == 0) return true;
    grid g = grid_round(w);
    for (int32_t i = 0; i < count; i++) {
        if (!make_relief(w->context, &w->pieces[i], g, &reliefs[i])) return false;
        for (int32_t other = 0; other < i; other++) {
            int32_t lead = lead_over(&reliefs[i], &reliefs[other]);
            hidden[other] += leads[i * count + other] = lead > 0 ? lead : 0;
            hidden[i] += leads[other * count + i] = lead < 0 ? -lead : 0;
        }
    }
    for (int32_t place = 0; place < count; place++) {
        int32_t best = 0;
        for (int32_t i = 1; i < count; i++) {
            bool is_nearer = hidden[i] == hidden[best] && reliefs[i].middle > reliefs[best].middle;
            if (hidden[i] < hidden[best] || is_nearer) best = i;
        }
        sorted[place] = w->pieces[best];
        for (int32_t i = 0; i < count; i++) hidden[i] -= leads[best * count + i];
        hidden[best] = INT32_MAX;
    }
    w->pieces = sorted;
    return true;
}
