#include "logic/space.h"

#include "base/scalar.h"

// Without a centre, a direction means nothing at the origin. Within this share of the nearest
// point's distance, the weights move over to that point.
#define HUB_RADIUS 0.1

typedef struct point {
    double x, y;
} point;

static void weigh_alone(sn_space_weights *out, int32_t child) {
    out->count = 1;
    out->children[0] = child;
    out->weights[0] = 1;
}

SN_INLINE void add(sn_space_weights *out, int32_t child, double weight) {
    if (!(weight > 0)) return;
    for (int32_t i = 0; i < out->count; i++) {
        if (out->children[i] != child) continue;
        out->weights[i] += weight;
        return;
    }
    out->children[out->count] = child;
    out->weights[out->count++] = weight;
}

// Shares `weight` between two children, by where `at` lies from `low` to `high`.
SN_INLINE void add_between(sn_space_weights *out, int32_t lower, double low, int32_t higher,
                           double high, double at, double weight) {
    if (at >= high || at <= low) {
        add(out, at >= high ? higher : lower, weight);
        return;
    }
    add(out, lower, weight * ((high - at) / (high - low)));
    add(out, higher, weight * ((at - low) / (high - low)));
}

static void weigh_line(const sn_node_record *children, int32_t count, float at,
                       sn_space_weights *out) {
    int32_t above = 0;
    while (above < count - 1 && children[above].at[0] < at) above++;
    int32_t below = above > 0 ? above - 1 : 0;
    add_between(out, below, children[below].at[0], above, children[above].at[0], at, 1);
}

SN_INLINE point seen_from(point origin, const sn_node_record *child) {
    return (point){child->at[0] - origin.x, child->at[1] - origin.y};
}

SN_INLINE double cross(point a, point b) {
    return a.x * b.y - a.y * b.x;
}

SN_INLINE double dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

SN_INLINE bool spans_zero(double a, double b, double c) {
    return sn_min(a, sn_min(b, c)) <= 0 && sn_max(a, sn_max(b, c)) >= 0;
}

// Two triangles get the same area for their shared edge, but for its sign, so no place falls
// between them.
SN_INLINE bool weigh_triangle(const sn_node_record *children, const uint16_t *corners, point at,
                              sn_space_weights *out) {
    point a = seen_from(at, &children[corners[0]]), b = seen_from(at, &children[corners[1]]);
    double of_c = cross(a, b);
    if (of_c < 0) return false;
    point c = seen_from(at, &children[corners[2]]);
    double of_a = cross(b, c), of_b = cross(c, a), area = of_a + of_b + of_c;
    if (of_a < 0 || of_b < 0 || area <= 0) return false;
    // From very far away the areas are only rounding errors.
    if (!spans_zero(a.x, b.x, c.x) || !spans_zero(a.y, b.y, c.y)) return false;
    add(out, corners[0], of_a / area);
    add(out, corners[1], of_b / area);
    add(out, corners[2], of_c / area);
    return true;
}

static void weigh_hull(const sn_node_record *children, const sn_cell_record *edge,
                       const sn_cell_record *end, point at, sn_space_weights *out) {
    const sn_cell_record *nearest = NULL;
    point best = {0, 0};
    double best_share = 0;
    for (; edge < end; edge++) {
        const sn_node_record *from = &children[edge->corners[0]];
        point start = {from->at[0], from->at[1]};
        point along = seen_from(start, &children[edge->corners[1]]);
        double reach = -dot(seen_from(at, from), along), length = dot(along, along);
        double share = reach <= 0 ? 0 : reach >= length ? 1 : reach / length;
        point place = {start.x + share * along.x, start.y + share * along.y};
        // The difference of two squared distances, which keeps its sign however large they are.
        point apart = {place.x - best.x, place.y - best.y};
        point both = {(place.x - at.x) + (best.x - at.x), (place.y - at.y) + (best.y - at.y)};
        if (!nearest || dot(apart, both) < 0) nearest = edge, best = place, best_share = share;
    }
    if (!nearest) {
        weigh_alone(out, 0);
        return;
    }
    add(out, nearest->corners[0], 1 - best_share);
    add(out, nearest->corners[1], best_share);
}

static void weigh_cartesian(const sn_node_record *children, const sn_cell_record *cell,
                            const sn_cell_record *end, point at, sn_space_weights *out) {
    for (; cell < end && cell->kind == SN_CELL_TRIANGLE; cell++) {
        if (weigh_triangle(children, cell->corners, at, out)) return;
    }
    weigh_hull(children, cell, end, at, out);
}

// The arctangent in eighths of a turn, from 0 to 1. It is exact at both ends, and otherwise a
// least-squares fit that is good to 4e-7.
SN_INLINE double eighths_of(double slope) {
    double s2 = slope * slope, s4 = s2 * s2;
    double bend = (0.273235048 - 0.150979117 * s2) + s4 * (0.101217590 - 0.067166911 * s2) +
                  s4 * s4 * (0.033910224 - 0.008549572 * s2);
    return slope + slope * (1 - s2) * bend;
}

double sn_space_angle(double x, double y) {
    double across = fabs(x), ahead = fabs(y);
    if (across == 0 && ahead == 0) return 0;
    double angle = eighths_of(sn_min(across, ahead) / sn_max(across, ahead));
    if (across > ahead) angle = 2 - angle;
    if (y < 0) angle = 4 - angle;
    return (x < 0 ? 8 - angle : angle) * (SN_SPACE_TURN / 8.0);
}

SN_INLINE double squared_distance(const sn_node_record *child) {
    point at = {child->at[0], child->at[1]};
    return dot(at, at);
}

typedef struct wheel {
    const sn_node_record *children;
    const sn_cell_record *spokes;
    int32_t child_count, spoke_count;
    int32_t centre; // or SN_NONE
    double squared, distance;
} wheel;

SN_INLINE void weigh_spoke(const wheel *w, int32_t spoke, double weight, sn_space_weights *out) {
    if (!(weight > 0)) return;
    int32_t first = w->spokes[spoke].child, outer = first;
    int32_t end = spoke + 1 < w->spoke_count ? w->spokes[spoke + 1].child : w->child_count;
    while (outer + 1 < end && squared_distance(&w->children[outer]) < w->squared) outer++;
    int32_t inner = outer > first ? outer - 1 : w->centre != SN_NONE ? w->centre : first;
    add_between(out, inner, sqrt(squared_distance(&w->children[inner])), outer,
                sqrt(squared_distance(&w->children[outer])), w->distance, weight);
}

// Finds the spoke at or before `angle`, and returns how far that is on the way to the next.
SN_INLINE double find_spoke(const wheel *w, double angle, int32_t *spoke, int32_t *next) {
    int32_t passed = 0;
    while (passed < w->spoke_count && w->spokes[passed].from <= angle) passed++;
    *spoke = (passed > 0 ? passed : w->spoke_count) - 1;
    *next = passed < w->spoke_count ? passed : 0;
    const sn_cell_record *cell = &w->spokes[*spoke];
    double past = angle - cell->from - (uint16_t)(cell->to - cell->from);
    if (passed == 0) past += SN_SPACE_TURN;
    double gap = (uint16_t)(w->spokes[*next].from - cell->to);
    return past <= 0 || *next == *spoke ? 0 : past >= gap ? 1 : past / gap;
}

static void weigh_directional(const sn_node_record *children, const sn_node_record *node,
                              const sn_cell_record *hub, point at, sn_space_weights *out) {
    double hub_squared = squared_distance(&children[hub->child]), squared = dot(at, at);
    if (node->cell_count == 1) {
        weigh_alone(out, hub->child);
        return;
    }
    const wheel w = {.children = children,
                     .spokes = hub + 1,
                     .child_count = node->child_count,
                     .spoke_count = node->cell_count - 1,
                     .centre = hub_squared == 0 ? hub->child : SN_NONE,
                     .squared = squared,
                     .distance = sqrt(squared)};
    int32_t spoke = 0, next = 0;
    double turn = find_spoke(&w, sn_space_angle(at.x, at.y), &spoke, &next);
    if (squared < HUB_RADIUS * HUB_RADIUS * hub_squared) {
        double outward = sn_min(w.distance / (HUB_RADIUS * sqrt(hub_squared)), 1);
        add(out, hub->child, 1 - outward);
        add(out, w.spokes[spoke].child, outward * (1 - turn));
        add(out, w.spokes[next].child, outward * turn);
        return;
    }
    weigh_spoke(&w, spoke, 1 - turn, out);
    weigh_spoke(&w, next, turn, out);
}

void sn_weigh_space(const sn_graph *graph, const sn_node_record *node, float x, float y,
                    sn_space_weights *out) {
    const sn_node_record *children = graph->nodes + node->first_child;
    const sn_cell_record *cells = graph->cells + node->first_cell;
    out->count = 0;
    if (node->kind == SN_NODE_LINE) {
        weigh_line(children, node->child_count, x, out);
    } else if (node->kind == SN_NODE_CARTESIAN) {
        weigh_cartesian(children, cells, cells + node->cell_count, (point){x, y}, out);
    } else {
        weigh_directional(children, node, cells, (point){x, y}, out);
    }
    if (out->count == 1) out->weights[0] = 1;
}
