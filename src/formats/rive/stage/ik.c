// Rive's IK: each bone in turn makes a triangle with the next one and the tip.
#include "base/scalar.h"
#include "formats/rive/stage/parts.h"

#define PI ((float)SN_PI)

int32_t sn_rive_chain_length(const sn_rive_artboard *artboard, int32_t constraint) {
    const sn_rive_component *components = artboard->components;
    uint32_t wanted = sn_rive_get_uint(&components[constraint].object, SN_RIVE_P_PARENT_BONE_COUNT);
    int32_t length = 1, bone = components[constraint].parent;
    for (; (uint32_t)length <= wanted && length <= SN_RIVE_MAX_CHAIN; length++) {
        bone = components[bone].parent;
        if (!sn_rive_names_a(artboard, bone, SN_RIVE_T_BONE)) break;
    }
    return length;
}

static void place(sn_rive_stage *stage, const sn_rive_link *link, float angle) {
    sn_rive_parts parts = link->parts;
    parts.rotation = angle;
    stage->worlds[link->bone] =
        sn_rive_multiply(sn_rive_stage_parent_world(stage, link->bone), sn_rive_compose(parts));
}

static void turn(sn_rive_stage *stage, sn_rive_link *link, float angle) {
    link->solved = angle;
    place(stage, link, angle);
}

static void look_at_parent(const sn_rive_stage *stage, sn_rive_link *link) {
    sn_rive_invert(sn_rive_stage_parent_world(stage, link->bone), &link->to_parent);
}

static float arc_cosine(double cosine) {
    cosine = isnan(cosine) ? 1 : sn_clamp(cosine, -1, 1);
    return (float)sn_atan2(sqrt(1 - cosine * cosine), cosine);
}

static void solve_triangle(sn_rive_stage *stage, sn_rive_link *upper, sn_rive_link *last,
                           sn_rive_point goal, bool is_inverted) {
    sn_rive_link *lower = upper + 1;
    sn_rive_point end = {sn_rive_stage_float(stage, last->bone, SN_RIVE_P_LENGTH), 0};
    sn_rive_point tip = sn_rive_map_point(stage->worlds[last->bone], end);
    sn_rive_point bend = sn_rive_origin_of(stage->worlds[lower->bone]);
    sn_rive_matrix m = upper->to_parent;
    sn_rive_point root = sn_rive_map_point(m, sn_rive_origin_of(stage->worlds[upper->bone]));
    sn_rive_point middle = sn_rive_map_point(m, bend);
    sn_rive_point reach = sn_rive_between(root, sn_rive_map_point(m, goal));
    float a = sn_rive_length_of(sn_rive_between(middle, sn_rive_map_point(m, tip)));
    float b = sn_rive_length_of(sn_rive_between(root, middle)), c = sn_rive_length_of(reach);
    // Near a straight line the last bit shows, so these sums are in Rive's order.
    float at_root = arc_cosine((-a * a + b * b + c * c) / (2 * b * c));
    float at_middle = arc_cosine((a * a + b * b - c * c) / (2 * a * b));
    float bent = is_inverted ? PI - at_middle : at_middle - PI;
    if (lower != last) {
        bent -=
            sn_rive_angle_of(sn_rive_map_direction(lower[1].to_parent, sn_rive_between(bend, tip)));
    }
    turn(stage, upper, sn_rive_angle_of(reach) + (is_inverted ? -at_root : at_root));
    turn(stage, lower, bent);
    if (lower != last) place(stage, last, last->solved);
}

// Keeps what earlier constraints did to each bone's position and scale, but not to its angle.
static void gather_chain(sn_rive_stage *stage, int32_t bone, int32_t length) {
    for (sn_rive_link *link = stage->chain + length; link-- > stage->chain;) {
        link->bone = bone;
        look_at_parent(stage, link);
        link->parts = sn_rive_decompose(sn_rive_multiply(link->to_parent, stage->worlds[bone]));
        link->parts.rotation =
            sn_rive_decompose(sn_rive_compose(sn_rive_stage_local(stage, bone))).rotation;
        bone = stage->artboard->components[bone].parent;
    }
    for (sn_rive_link *link = stage->chain; link < SN_END(stage->chain, length); link++) {
        look_at_parent(stage, link);
        turn(stage, link, link->parts.rotation);
    }
}

void sn_rive_solve_ik(sn_rive_stage *stage, int32_t constraint, int32_t target) {
    int32_t length = sn_rive_chain_length(stage->artboard, constraint);
    sn_rive_point goal = sn_rive_origin_of(stage->worlds[target]);
    sn_rive_link *first = stage->chain, *last = first + length - 1;
    gather_chain(stage, stage->artboard->components[constraint].parent, length);
    if (first == last) {
        sn_rive_point way = sn_rive_between(sn_rive_origin_of(stage->worlds[last->bone]), goal);
        turn(stage, last, sn_rive_angle_of(sn_rive_map_direction(last->to_parent, way)));
    }
    bool is_inverted = sn_rive_stage_get(stage, constraint, SN_RIVE_P_INVERT_DIRECTION) != 0;
    for (sn_rive_link *link = first; link < last; link++) {
        solve_triangle(stage, link, last, goal, is_inverted);
        for (sn_rive_link *later = link + 1; later < last; later++) look_at_parent(stage, later);
    }
    float strength = sn_rive_stage_float(stage, constraint, SN_RIVE_P_STRENGTH);
    for (sn_rive_link *link = first; strength != 1 && link <= last; link++) {
        place(stage, link, sn_rive_turn_towards(link->parts.rotation, link->solved, strength));
    }
}
