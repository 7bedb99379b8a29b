// A foot is planted while it is low and moves with the ground. The ground stands still under a
// clip that travels and slides back under one that plays in place, so one rule serves both.
#include "scene/body/gait.h"

#include "scene/body/body.h"
#include "scene/travel/travel.h"

#include <stdlib.h>

#define SAMPLES_A_SECOND 60
#define SHORTEST_SWING 0.08 // seconds
#define FLOOR_REACH 40      // samples
// Shares of how high a point lifts, and of how fast it swings:
#define ON_GROUND 0.1
#define LOW 0.25
#define STILL 0.35
// Shares of the hips' height, or of that in a second:
#define LEAST_LIFT 0.04
#define LEAST_STRIDE 0.08
#define LEAST_SWING_SPEED 0.4
#define LEAST_SPEED 0.05

// A foot or its toes, through the clip.
typedef struct point {
    int32_t joint;
    sn_dvec3 *places;
    double *heights; // above where it is when planted
    double lift, swing_speed;
} point;

typedef struct gait {
    sn_context *context;
    const sn_scene *scene;
    sn_scene_clip clip; // with its travel still in its poses
    int32_t spans, point_count;
    double step, size; // seconds between samples; the hips' height above the feet
    point *points;     // the last one is the joint that carries the body
    double *scratch;
    sn_dvec3 ground; // its velocity
} gait;

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

// Not the extremes, which one bad frame of motion capture would decide.
static double quantile(double *numbers, int32_t count, double share) {
    for (int32_t i = 0; i < count; i++) numbers[i] = isfinite(numbers[i]) ? numbers[i] + 0.0 : 0;
    qsort(numbers, (size_t)count, sizeof *numbers, compare_numbers);
    return count ? numbers[sn_round((count - 1) * share)] : 0;
}

static sn_dvec3 velocity_of(const gait *g, const point *p, int32_t span) {
    return sn_times(sn_subtract(p->places[span + 1], p->places[span]), 1 / g->step);
}

static double slip_of(const gait *g, const point *p, int32_t span) {
    return sn_length(sn_subtract(velocity_of(g, p, span), g->ground));
}

// The joint that root motion follows, else the hips, else the last that carries most of the rig.
static int32_t find_carrier(const gait *g, const sn_scene_clip *clip) {
    const sn_scene *scene = g->scene;
    if (clip->travel) return clip->travel->joint;
    int32_t joint = sn_joint_with_role(scene->body->roles, scene->joint_count,
                                       (sn_role_record){.role = SN_ROLE_HIPS});
    if (joint != SN_NONE) return joint;
    const int32_t *sizes = sn_subtree_sizes(g->context, scene);
    joint = scene->joint_count - 1;
    while (joint > 0 && sizes && 2 * sizes[joint] <= scene->joint_count) joint--;
    return joint;
}

static double size_of(const gait *g) {
    const sn_scene_body *body = g->scene->body;
    double low = INFINITY, high = -INFINITY, hips = -INFINITY;
    for (int32_t i = 0; i < g->scene->joint_count; i++) {
        double y = body->stance.model[i].position.y;
        low = sn_min(low, y), high = sn_max(high, y);
        if (body->roles[i].role == SN_ROLE_HIPS) hips = y;
    }
    return high > low ? sn_max(hips - low, (high - low) / 3) : 1;
}

static bool trace_points(gait *g, const sn_scene_clip *clip) {
    const sn_scene *scene = g->scene;
    sn_exact_pose pose;
    g->points = SN_NEW(g->context, point, scene->joint_count + 1);
    if (!g->points || !sn_exact_pose_init(g->context, scene, &pose)) return false;
    for (int32_t i = 0; i < scene->joint_count; i++) {
        uint8_t role = scene->body->roles[i].role;
        if (role == SN_ROLE_FOOT || role == SN_ROLE_TOES) g->points[g->point_count++].joint = i;
    }
    g->points[g->point_count].joint = find_carrier(g, clip);
    for (int32_t i = 0; i <= g->point_count; i++) {
        g->points[i].places = SN_NEW(g->context, sn_dvec3, g->spans + 1);
        g->points[i].heights = SN_NEW(g->context, double, g->spans + 1);
        if (!g->points[i].places || !g->points[i].heights) return false;
    }
    for (int32_t k = 0; k <= g->spans; k++) {
        sn_evaluate(scene, &g->clip, sn_spread_time(clip->duration, k, g->spans + 1), &pose);
        for (int32_t i = 0; i <= g->point_count; i++) {
            g->points[i].places[k] = pose.model[g->points[i].joint].position;
        }
    }
    g->scratch = SN_NEW(g->context, double, g->spans *(g->point_count + 1));
    return g->scratch != NULL;
}

static double ground_speed_along(const gait *g, sn_dvec3 axis) {
    int32_t count = 0;
    for (const point *p = g->points; p < g->points + g->point_count; p++) {
        for (int32_t k = 0; k < g->spans; k++) {
            double height = (p->heights[k] + p->heights[k + 1]) / 2;
            if (height > ON_GROUND * p->lift) continue;
            g->scratch[count++] = sn_dot(velocity_of(g, p, k), axis);
        }
    }
    return quantile(g->scratch, count, 0.5);
}

static void measure_lift(const gait *g, point *p) {
    for (int32_t k = 0; k < g->spans; k++) g->scratch[k] = p->heights[k];
    double low = quantile(g->scratch, g->spans, 0.05);
    p->lift = sn_max(quantile(g->scratch, g->spans, 0.95) - low, LEAST_LIFT * g->size);
    for (int32_t k = 0; k <= g->spans; k++) p->heights[k] -= low;
}

// A capture's floor is seldom level. It is the lowest that any foot gets at about that time,
// but for the first frame, which may be an added T-pose.
static void level_floor(const gait *g) {
    point *end = g->points + g->point_count;
    for (int32_t k = 0; k < g->spans; k++) {
        g->scratch[k] = INFINITY;
        for (point *p = g->points; p < end; p++)
            g->scratch[k] = sn_min(g->scratch[k], p->heights[k]);
    }
    for (int32_t k = 0; k <= g->spans; k++) {
        double level = INFINITY;
        for (int32_t near = k - FLOOR_REACH; near <= k + FLOOR_REACH; near++) {
            level = sn_min(level, g->scratch[sn_clamp_int(near, 1, g->spans - 1)]);
        }
        for (point *p = g->points; p < end; p++) p->heights[k] -= level;
    }
    for (point *p = g->points; p < end; p++) measure_lift(g, p);
}

static bool study(sn_context *context, const sn_scene *scene, const sn_scene_clip *clip, gait *g) {
    *g = (gait){.context = context, .scene = scene, .clip = *clip};
    g->clip.travel = NULL;
    g->spans = sn_moment_count(scene, clip, SAMPLES_A_SECOND) - 1;
    g->step = sn_max(sn_to_seconds(clip->duration), 1e-9) / g->spans;
    g->size = size_of(g);
    if (!trace_points(g, clip)) return false;
    point *end = g->points + g->point_count;
    for (point *p = g->points; p < end; p++) {
        for (int32_t k = 0; k <= g->spans; k++) p->heights[k] = p->places[k].y;
        measure_lift(g, p);
    }
    if (g->spans > 2 * FLOOR_REACH) level_floor(g);
    g->ground = (sn_dvec3){ground_speed_along(g, (sn_dvec3){1, 0, 0}), 0,
                           ground_speed_along(g, (sn_dvec3){0, 0, 1})};
    for (point *p = g->points; p < end; p++) {
        for (int32_t k = 0; k < g->spans; k++) g->scratch[k] = slip_of(g, p, k);
        p->swing_speed = sn_max(quantile(g->scratch, g->spans, 0.9), LEAST_SWING_SPEED * g->size);
    }
    return true;
}

static double ground_length(sn_dvec3 v) {
    return sqrt(v.x * v.x + v.z * v.z);
}

// By chords of about a second, which follow a curve and leave out the sway.
static double travel_speed(const gait *g) {
    const sn_dvec3 *places = g->points[g->point_count].places;
    int64_t chords = sn_clamp_int(sn_round(g->step * g->spans), 1, g->spans);
    double distance = 0, furthest = 0;
    for (int64_t i = 0; i < chords; i++) {
        sn_dvec3 chord =
            sn_subtract(places[(i + 1) * g->spans / chords], places[i * g->spans / chords]);
        distance += ground_length(chord);
        furthest =
            sn_max(furthest, ground_length(sn_subtract(places[i * g->spans / chords], places[0])));
    }
    double net = ground_length(sn_subtract(places[g->spans], places[0]));
    if (net < LEAST_STRIDE * g->size && furthest < g->size) return 0;
    return distance / (g->step * g->spans);
}

bool sn_measure_design_speed(sn_context *context, const sn_scene *scene, const sn_scene_clip *clip,
                             double *speed) {
    sn_mark mark = sn_context_mark(context);
    gait g;
    if (!scene->body || !study(context, scene, clip, &g)) return false;
    *speed = sn_max(travel_speed(&g), sn_length(g.ground));
    if (!(*speed > LEAST_SPEED * g.size) || !isfinite(*speed)) *speed = 0;
    sn_context_rewind(context, mark);
    return true;
}

static bool is_planted(const gait *g, const point *p, int32_t span) {
    return p && p->heights[span] < LOW * p->lift && slip_of(g, p, span) < STILL * p->swing_speed;
}

// A foot's toes come next among the points, if it has any.
static const point *toes_of(const gait *g, const point *foot) {
    if (foot + 1 == g->points + g->point_count) return NULL;
    sn_role_record wanted = g->scene->body->roles[foot->joint];
    wanted.role = SN_ROLE_TOES;
    return sn_same_role(g->scene->body->roles[foot[1].joint], wanted) ? foot + 1 : NULL;
}

// Sets the side's bit in `landings` wherever the foot comes down from a real swing. A loop is
// walked twice, so that a swing may cross its seam.
static void mark_landings(const gait *g, const point *foot, uint8_t *landings) {
    const point *toes = toes_of(g, foot);
    int32_t first = g->clip.loop == SN_LOOP_REPEAT ? -g->spans : 0;
    double shortest = sn_min(SHORTEST_SWING, g->step * g->spans / 5);
    double seconds = 0, stride = 0, rise = 0;
    for (int32_t k = first; k < g->spans; k++) {
        int32_t span = (k + g->spans) % g->spans;
        if (!is_planted(g, foot, span) && !is_planted(g, toes, span)) {
            seconds += g->step;
            stride += slip_of(g, foot, span) * g->step;
            rise = sn_max(rise, foot->heights[span]);
            continue;
        }
        if (k >= 0 && seconds > shortest && stride > LEAST_STRIDE * g->size &&
            rise > LOW * foot->lift) {
            landings[k] |= g->scene->body->roles[foot->joint].side;
        }
        seconds = stride = rise = 0;
    }
}

static bool add_events(sn_context *context, const uint8_t *landings, int32_t spans,
                       sn_scene_clip *clip) {
    sn_clip_options *options = &clip->options;
    int32_t count = options->event_count;
    for (int32_t k = 0; k < spans; k++) count += (landings[k] & 1) + (landings[k] >> 1);
    sn_scene_event *events = SN_NEW(context, sn_scene_event, count);
    if (!events) return false;
    for (int32_t i = 0; i < options->event_count; i++) events[i] = options->events[i];
    options->events = events;
    for (int32_t i = 0; i < 2 * spans; i++) {
        sn_side side = i % 2 ? SN_SIDE_RIGHT : SN_SIDE_LEFT;
        if (!(landings[i / 2] & side)) continue;
        events[options->event_count++] =
            (sn_scene_event){.name = {i % 2 ? "right" : "left", options->footsteps_place},
                             .type = SN_EVENT_FOOTSTEP,
                             .time = sn_spread_time(clip->duration, i / 2, spans + 1),
                             .foot = side};
    }
    return true;
}

bool sn_find_footsteps(sn_context *context, const sn_scene *scene, sn_scene_clip *clip) {
    int32_t spans = sn_moment_count(scene, clip, SAMPLES_A_SECOND) - 1, feet = 0;
    uint8_t *landings = SN_NEW(context, uint8_t, spans);
    sn_mark mark = sn_context_mark(context);
    gait g;
    if (!landings || !study(context, scene, clip, &g)) return false;
    for (const point *p = g.points; p < g.points + g.point_count; p++) {
        if (scene->body->roles[p->joint].role != SN_ROLE_FOOT) continue;
        mark_landings(&g, p, landings);
        feet++;
    }
    sn_context_rewind(context, mark);
    if (feet > 0) return add_events(context, landings, spans, clip);
    return SN_FAIL(context, clip->options.footsteps_place,
                   "clip \"%s\" has `footsteps: auto`, but no joint of the rig looks like a foot; "
                   "name the feet with `roles: {left_foot: JOINT, right_foot: JOINT}`",
                   clip->name);
}
