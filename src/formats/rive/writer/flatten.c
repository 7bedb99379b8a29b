// Poses as seen from +Z. A bone is where its joint is, and turns but never scales, so that nothing
// below it is skewed. A shape is its piece's outline at rest, turned and stretched to cover the
// piece.
#include "formats/rive/writer/writing.h"

#include <float.h>
#include <stdlib.h>

enum { MAX_MARKERS = 160, MAX_WORK = 1 << 28, MAX_VALUES = 1 << 26 };

#define OUTLINE_TOLERANCE 0.08
#define LEAST_SIZE 0.01

typedef struct box {
    sn_flat low, high;
} box;

// The vertices by which a piece is followed, and how they lie at rest.
typedef struct markers {
    int32_t count;
    int32_t vertices[MAX_MARKERS];
    sn_flat rest[MAX_MARKERS]; // from their mean
    double axis;               // the angle of their longest spread
    sn_flat size;              // along and across that
} markers;

typedef struct placement {
    sn_flat at;
    double angle;
} placement;

typedef struct flattening {
    sn_rive_writing *w;
    sn_exact_pose *pose;
    sn_dvec3 *limbs;       // by joint: the way to its only child, in its own space; or 0
    double *limb_angles;   // from that to the bone's x axis
    placement *placements; // by joint
    markers *markers;      // by piece
} flattening;

static const box empty = {{DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX}};

static void extend(sn_flat *low, sn_flat *high, sn_flat p) {
    *low = (sn_flat){sn_min(low->x, p.x), sn_min(low->y, p.y)};
    *high = (sn_flat){sn_max(high->x, p.x), sn_max(high->y, p.y)};
}

// The turn about Z that is nearest to the matrix.
static double twist_of(const sn_dmatrix *m) {
    return sn_atan2(m->axis[1].x - m->axis[0].y, m->axis[0].x + m->axis[1].y);
}

// A limb goes by where it points, which stays true as it swings out of the plane.
static bool angle_of_limb(const flattening *f, int32_t joint, double *angle) {
    sn_dvec3 way = sn_direction(sn_turn_vector(&f->pose->model[joint], f->limbs[joint]));
    *angle = sn_atan2(-way.y, way.x);
    return way.x * way.x + way.y * way.y > 0.1;
}

static void set_channels(float *channels, const float *before, placement own, placement above) {
    sn_flat way = {own.at.x - above.at.x, own.at.y - above.at.y};
    sn_flat at = sn_flat_turn(way, sn_cos(above.angle), -sn_sin(above.angle));
    double angle = own.angle - above.angle, near = before ? before[SN_AT_ANGLE] : 0;
    channels[SN_AT_X] = (float)at.x;
    channels[SN_AT_Y] = (float)at.y;
    channels[SN_AT_ANGLE] =
        (float)(angle - 2 * SN_PI * (double)sn_round((angle - near) / (2 * SN_PI)));
    channels[SN_AT_SCALE_X] = channels[SN_AT_SCALE_Y] = 1;
}

static placement place_piece(const flattening *f, int32_t index, sn_flat *size) {
    sn_rive_writing *w = f->w;
    const markers *m = &f->markers[index];
    sn_flat now[MAX_MARKERS];
    double along = 0, across = 0;
    for (int32_t i = 0; i < m->count; i++) {
        now[i] = sn_flatten(
            sn_evaluate_vertex(w->scene, w->pieces[index].mesh, m->vertices[i], f->pose));
        extend(&w->low, &w->high, now[i]);
        along += m->rest[i].x * now[i].x + m->rest[i].y * now[i].y;
        across += m->rest[i].x * now[i].y - m->rest[i].y * now[i].x;
    }
    double angle = m->axis + sn_atan2(across, along), cosine = sn_cos(angle), sine = sn_sin(angle);
    box b = empty;
    for (int32_t i = 0; i < m->count; i++)
        extend(&b.low, &b.high, sn_flat_turn(now[i], cosine, -sine));
    *size =
        (sn_flat){sn_max(b.high.x - b.low.x, LEAST_SIZE), sn_max(b.high.y - b.low.y, LEAST_SIZE)};
    sn_flat centre = {(b.low.x + b.high.x) / 2, (b.low.y + b.high.y) / 2};
    return (placement){sn_flat_turn(centre, cosine, sine), angle};
}

// `before` is the last sample, from which angles go the short way; NULL for the rest pose.
static void flatten_pose(const flattening *f, const float *before, float *channels) {
    sn_rive_writing *w = f->w;
    for (int32_t part = 0; part < w->channel_count / SN_CHANNEL_COUNT; part++) {
        int32_t piece = part - w->scene->joint_count, first = part * SN_CHANNEL_COUNT;
        int32_t parent = piece < 0 ? w->scene->joints[part].parent : w->pieces[piece].joint;
        placement own, above = parent == SN_NONE ? (placement){{0, 0}, 0} : f->placements[parent];
        sn_flat size = {0, 0};
        if (piece < 0) {
            own.at = sn_flatten(f->pose->model[part].position);
            bool is_limb = angle_of_limb(f, part, &own.angle);
            own.angle =
                is_limb ? own.angle + f->limb_angles[part] : twist_of(&f->pose->model[part]);
            extend(&w->low, &w->high, own.at);
            f->placements[part] = own;
        } else {
            own = place_piece(f, piece, &size);
        }
        set_channels(channels + first, before ? before + first : NULL, own, above);
        if (piece < 0) continue;
        channels[first + SN_AT_SCALE_X] = (float)(size.x / f->markers[piece].size.x);
        channels[first + SN_AT_SCALE_Y] = (float)(size.y / f->markers[piece].size.y);
    }
}

static bool find_limbs(flattening *f) {
    const sn_scene *scene = f->w->scene;
    int32_t *child_counts = SN_NEW(f->w->context, int32_t, scene->joint_count);
    if (!child_counts) return false;
    for (int32_t j = 0; j < scene->joint_count; j++) {
        int32_t parent = scene->joints[j].parent;
        if (parent == SN_NONE) continue;
        f->limbs[parent] =
            child_counts[parent]++ ? (sn_dvec3){0} : sn_dvec3_of(scene->joints[j].rest.translation);
    }
    for (int32_t j = 0; j < scene->joint_count; j++) {
        double angle;
        if (!angle_of_limb(f, j, &angle)) f->limbs[j] = (sn_dvec3){0};
        f->limb_angles[j] = twist_of(&f->pose->model[j]) - angle;
    }
    return true;
}

static int compare_vertices(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static int compare_points(const void *first, const void *second) {
    const sn_flat *a = first, *b = second;
    return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y > b->y) - (a->y < b->y);
}

// Whether `b` stands out from the line between its neighbours.
static bool is_corner(sn_flat a, sn_flat b, sn_flat c, double tolerance) {
    double x = c.x - a.x, y = c.y - a.y;
    return (b.x - a.x) * y - (b.y - a.y) * x > tolerance * sqrt(x * x + y * y);
}

// The convex hull, by Andrew's chain. It has room for twice the points.
static int32_t find_hull(sn_flat *points, int32_t count, sn_flat *hull) {
    qsort(points, (size_t)count, sizeof *points, compare_points);
    int32_t size = 0, kept = 1;
    for (int side = 0; side < 2; side++, size--) {
        for (int32_t i = 0, floor = size; i < count; i++) {
            sn_flat p = points[side ? count - 1 - i : i];
            while (size >= floor + 2 && !is_corner(hull[size - 2], hull[size - 1], p, 0)) size--;
            hull[size++] = p;
        }
    }
    for (int32_t i = 1; i < size; i++) {
        if (is_corner(hull[kept - 1], hull[i], hull[(i + 1) % size], OUTLINE_TOLERANCE))
            hull[kept++] = hull[i];
    }
    return kept;
}

static void choose_markers(const sn_rive_piece *piece, const uint32_t *vertices, int32_t count,
                           markers *m) {
    m->count = count < MAX_MARKERS ? count : MAX_MARKERS;
    sn_flat mean = {0, 0};
    for (int32_t i = 0; i < m->count; i++) {
        m->vertices[i] = (int32_t)vertices[(int64_t)i * count / m->count];
        m->rest[i] = sn_flatten(piece->rest[m->vertices[i]]);
        mean = (sn_flat){mean.x + m->rest[i].x / m->count, mean.y + m->rest[i].y / m->count};
    }
    double stretch = 0, slant = 0;
    for (int32_t i = 0; i < m->count; i++) {
        sn_flat p = m->rest[i] = (sn_flat){m->rest[i].x - mean.x, m->rest[i].y - mean.y};
        stretch += p.x * p.x - p.y * p.y;
        slant += 2 * p.x * p.y;
    }
    m->axis = sn_atan2(slant, stretch) / 2;
}

static bool outline_piece(const flattening *f, int32_t index) {
    sn_rive_writing *w = f->w;
    const sn_rive_piece *piece = &w->pieces[index];
    uint32_t *vertices = SN_NEW(w->context, uint32_t, piece->index_count);
    sn_flat *points = SN_NEW(w->context, sn_flat, piece->index_count);
    w->outlines[index] = SN_NEW(w->context, sn_flat, 2 * (size_t)piece->index_count);
    if (!vertices || !points || !w->outlines[index]) return false;
    for (int32_t i = 0; i < piece->index_count; i++) vertices[i] = piece->indices[i];
    qsort(vertices, (size_t)piece->index_count, sizeof *vertices, compare_vertices);
    int32_t count = 1;
    for (int32_t i = 1; i < piece->index_count; i++) {
        if (vertices[i] != vertices[count - 1]) vertices[count++] = vertices[i];
    }
    choose_markers(piece, vertices, count, &f->markers[index]);
    placement own = place_piece(f, index, &f->markers[index].size);
    double cosine = sn_cos(own.angle), sine = sn_sin(own.angle);
    for (int32_t i = 0; i < count; i++) {
        sn_flat p = sn_flatten(piece->rest[vertices[i]]);
        points[i] = sn_flat_turn((sn_flat){p.x - own.at.x, p.y - own.at.y}, cosine, -sine);
    }
    w->outline_sizes[index] = find_hull(points, count, w->outlines[index]);
    return true;
}

static bool check_size(const flattening *f) {
    const sn_rive_writing *w = f->w;
    int64_t samples = 0, each = w->scene->joint_count;
    for (int32_t i = 0; i < w->reel_count; i++) samples += w->reels[i].sample_count;
    for (int32_t i = 0; i < w->piece_count; i++) each += f->markers[i].count;
    int64_t most = sn_clamp_int(MAX_WORK / each, 0, MAX_VALUES / w->channel_count);
    return samples <= most || SN_FAIL(w->context, sn_in_file(w->scene->file),
                                      "its clips have %lld frames in all, and for a character of "
                                      "this size the limit is %lld",
                                      (long long)samples, (long long)most);
}

static bool flatten_reel(const flattening *f, sn_rive_reel *reel) {
    sn_rive_writing *w = f->w;
    const sn_scene_clip *clip = &w->scene->clips[reel->clip];
    size_t width = (size_t)w->channel_count, count = (size_t)reel->sample_count;
    if (!(reel->samples = SN_NEW(w->context, float, width *count))) return false;
    for (size_t i = 0; i < count; i++) {
        sn_evaluate(w->scene, clip, (sn_time)i * reel->stride * (SN_SECOND / reel->fps), f->pose);
        flatten_pose(f, i ? reel->samples + (i - 1) * width : w->rest, reel->samples + i * width);
    }
    return sn_all_finite(reel->samples, width * count) ||
           SN_FAIL(w->context, clip->place, "clip \"%s\" moves too far for Rive's numbers",
                   clip->name);
}

bool sn_rive_flatten_reels(sn_rive_writing *w, sn_exact_pose *pose) {
    sn_context *context = w->context;
    int32_t joints = w->scene->joint_count;
    flattening f = {w,
                    pose,
                    SN_NEW(context, sn_dvec3, joints),
                    SN_NEW(context, double, joints),
                    SN_NEW(context, placement, joints),
                    SN_NEW(context, markers, w->piece_count)};
    w->channel_count = (joints + w->piece_count) * SN_CHANNEL_COUNT;
    w->rest = SN_NEW(context, float, w->channel_count);
    w->outlines = SN_NEW(context, sn_flat *, w->piece_count);
    w->outline_sizes = SN_NEW(context, int32_t, w->piece_count);
    if (context->is_out_of_memory || !find_limbs(&f)) return false;
    for (int32_t i = 0; i < w->piece_count; i++) {
        if (!outline_piece(&f, i)) return false;
    }
    if (!check_size(&f)) return false;
    flatten_pose(&f, NULL, w->rest);
    for (int32_t i = 0; i < w->reel_count; i++) {
        if (!flatten_reel(&f, &w->reels[i])) return false;
    }
    return true;
}
