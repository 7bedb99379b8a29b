// Each joint that sways is a damped oscillator, in closed form, so the length of a step is of no
// account. A hit gives velocity to the nearest bone and to those that it hangs from.
#include "pack/modifiers/impact.h"

#include "base/float_mode.h"
#include "base/reserved.h"
#include "base/segments.h"
#include "modify/ik/limb.h"
#include "modify/solver.h"

#define FALL_OFF 0.7 // each joint takes this much of what the one below it does
#define TINY 1e-6    // a sway ends below it

// In heights of the character: a lever counts as this long at least, and the hips move no further.
#define SHORTEST_LEVER 0.1
#define LONGEST_SHOVE 0.15

typedef struct swaying {
    const sn_impact_data *impact;
    const sn_armature *armature;
    sn_sway *sways; // the shove's, then each joint's
    double height;
} swaying;

// How an oscillator's offset and velocity follow from what they were a time before.
typedef struct passage {
    double kept, from_velocity, from_offset, kept_velocity;
} passage;

static passage passage_over(const sn_impact_data *impact, sn_time span) {
    const double t = sn_to_seconds(span), natural = 2 * SN_PI * impact->frequency;
    const double loss = natural * impact->damping, decay = sn_exp_negative(loss * t);
    if (decay == 0) return (passage){0, 0, 0, 0};
    const double ringing = sqrt(sn_max(natural * natural - loss * loss, 0));
    const double cosine = decay * sn_cos(ringing * t);
    const double sine = decay * (ringing > 0 ? sn_sin(ringing * t) / ringing : t);
    return (passage){cosine + loss * sine, sine, -natural * natural * sine, cosine - loss * sine};
}

static sn_vec3 stored(sn_dvec3 v) {
    v = sn_times(v, 1 / sn_max(2 * sn_length(v) / SN_MAX_OPERAND, 1));
    return (sn_vec3){(float)v.x + 0.0f, (float)v.y + 0.0f, (float)v.z + 0.0f};
}

static void set_sway(sn_sway *sway, sn_dvec3 offset, sn_dvec3 velocity) {
    const bool is_over = sn_dot(offset, offset) + sn_dot(velocity, velocity) < TINY * TINY;
    *sway = is_over ? (sn_sway){{0, 0, 0}, {0, 0, 0}} : (sn_sway){stored(offset), stored(velocity)};
}

static bool is_still(const swaying *s) {
    for (const sn_sway *sway = s->sways; sway <= s->sways + s->impact->joint_count; sway++) {
        const sn_vec3 x = sway->offset, v = sway->velocity;
        if (x.x != 0 || x.y != 0 || x.z != 0 || v.x != 0 || v.y != 0 || v.z != 0) return false;
    }
    return true;
}

static void pass_time(const swaying *s, sn_time span) {
    if (span == 0 || is_still(s)) return;
    const passage p = passage_over(s->impact, span);
    for (sn_sway *sway = s->sways; sway <= s->sways + s->impact->joint_count; sway++) {
        const sn_dvec3 x = sn_dvec3_of(sway->offset), v = sn_dvec3_of(sway->velocity);
        set_sway(sway, sn_add_times(sn_times(x, p.kept), v, p.from_velocity),
                 sn_add_times(sn_times(x, p.from_offset), v, p.kept_velocity));
    }
}

// The nearest of those that sway from which `joint` hangs, by its number; or SN_NONE.
static int32_t bone_above(const swaying *s, int32_t joint) {
    const sn_rig *rig = s->armature->rig;
    int32_t i = s->impact->joint_count - 1;
    while (i >= 0 && !sn_hangs_from(rig, rig->joints[joint].parent, s->impact->joints[i])) i--;
    return i;
}

typedef struct search {
    sn_dvec3 point[2]; // the same twice
    double distance;
    int32_t bone;
} search;

static void try_bone(const swaying *s, search *best, int32_t bone, int32_t from, int32_t to) {
    const sn_dvec3 ends[2] = {sn_position_of(s->armature, from), sn_position_of(s->armature, to)};
    const sn_dvec3 on = sn_lerp(ends[0], ends[1], sn_nearest_on_segments(ends, best->point).first);
    const double distance = sn_distance_between(on, best->point[0]);
    if (bone != SN_NONE && (best->bone == SN_NONE || distance <= best->distance * (1 + 1e-9)))
        best->distance = distance, best->bone = bone;
}

// A leg counts as a part of what it hangs from.
static int32_t nearest_bone(const swaying *s, sn_dvec3 point) {
    const sn_impact_data *impact = s->impact;
    search best = {{point, point}, 0, SN_NONE};
    for (int32_t i = 0; i < impact->joint_count; i++) {
        const int32_t joint = impact->joints[i], above = bone_above(s, joint);
        if (above != SN_NONE) try_bone(s, &best, above, impact->joints[above], joint);
        try_bone(s, &best, i, joint, joint);
    }
    for (int32_t i = 0; i < 2 * impact->leg_count; i++) {
        const int32_t *leg = impact->legs[i / 2];
        try_bone(s, &best, bone_above(s, leg[0]), leg[i % 2], leg[i % 2 + 1]);
    }
    return best.bone;
}

static void kick(sn_sway *sway, sn_dvec3 velocity, const passage *since) {
    set_sway(sway, sn_add_times(sn_dvec3_of(sway->offset), velocity, since->from_velocity),
             sn_add_times(sn_dvec3_of(sway->velocity), velocity, since->kept_velocity));
}

// The joints' shares add up to what the shove leaves, so the point sets off at about `strength`.
static void take_hit(const swaying *s, sn_dvec3 point, sn_dvec3 push, sn_time age) {
    const sn_impact_data *impact = s->impact;
    const passage since = passage_over(impact, age);
    const sn_dvec3 velocity = sn_times(push, impact->strength);
    const double shortest = SHORTEST_LEVER * s->height;
    int32_t path[SN_MAX_IMPACT_JOINTS], count = 0;
    double total = 0, share = 1 - (double)impact->shove;
    for (int32_t i = nearest_bone(s, point); i != SN_NONE && count < SN_MAX_IMPACT_JOINTS;
         i = bone_above(s, impact->joints[i])) {
        path[count++] = i;
        total = 1 + FALL_OFF * total;
    }
    for (int32_t i = 0; i < count; i++) {
        const sn_dvec3 lever =
            sn_subtract(point, sn_position_of(s->armature, impact->joints[path[i]]));
        const double square = sn_max(sn_dot(lever, lever), shortest * shortest);
        kick(&s->sways[1 + path[i]], sn_times(sn_cross(lever, velocity), share / (total * square)),
             &since);
        share *= FALL_OFF;
    }
    kick(s->sways, sn_times(velocity, impact->shove), &since);
}

// Nearly itself while it is short, and never as long as `limit`.
static sn_dvec3 limited(sn_vec3 offset, double limit, double weight) {
    const sn_dvec3 v = sn_dvec3_of(offset);
    const double square = sn_dot(v, v) / (limit * limit);
    return sn_times(v, weight / sqrt(sqrt(1 + square * square)));
}

typedef struct foothold {
    sn_limb_goal goal;
    double length; // of the leg
} foothold;

static foothold foothold_of(const sn_armature *a, const int32_t *leg) {
    const sn_dvec3 knee = sn_position_of(a, leg[1]), foot = sn_position_of(a, leg[2]);
    return (foothold){{.target = foot,
                       .weight = 1,
                       .hinge = sn_rest_hinge(a->rig, leg, (sn_dvec3){0, 0, 1}),
                       .has_rotation = true,
                       .rotation = sn_rotation_of(a, leg[2])},
                      sn_distance_between(sn_position_of(a, leg[0]), knee) +
                          sn_distance_between(knee, foot)};
}

// Where a leg could no longer reach its foot, the body gives way toward it.
static void keep_in_reach(const swaying *s, const foothold *holds) {
    const sn_impact_data *impact = s->impact;
    const int32_t body = impact->joints[0];
    sn_dvec3 move = {0, 0, 0};
    for (int32_t i = 0; i < 8 * impact->leg_count; i++) {
        const int32_t leg = i % impact->leg_count, hip = impact->legs[leg][0];
        const sn_dvec3 line =
            sn_subtract(holds[leg].goal.target, sn_add(sn_position_of(s->armature, hip), move));
        const double span = sn_length(line);
        if (span > holds[leg].length && sn_hangs_from(s->armature->rig, hip, body))
            move = sn_add_times(move, line, 1 - holds[leg].length / span);
    }
    if (sn_dot(move, move) > 0)
        sn_move_joint(s->armature, body, sn_add(sn_position_of(s->armature, body), move));
}

static void show(const swaying *s, double weight) {
    const sn_impact_data *impact = s->impact;
    const sn_armature *a = s->armature;
    if (is_still(s)) return;
    foothold holds[SN_MAX_IMPACT_LEGS] = {0};
    for (int32_t i = 0; i < impact->leg_count; i++) holds[i] = foothold_of(a, impact->legs[i]);
    for (int32_t i = impact->joint_count - 1; i >= 0; i--) {
        const sn_dvec3 turn = limited(s->sways[1 + i].offset, impact->limit, weight);
        if (sn_dot(turn, turn) > 0) sn_turn_joint(a, impact->joints[i], sn_turn_of_vector(turn));
    }
    const sn_dvec3 shove = limited(s->sways->offset, LONGEST_SHOVE * s->height, weight);
    sn_move_joint(a, impact->joints[0], sn_add(sn_position_of(a, impact->joints[0]), shove));
    keep_in_reach(s, holds);
    for (int32_t i = 0; i < impact->leg_count; i++)
        sn_solve_limb(a, impact->legs[i], &holds[i].goal);
}

static double height_of(const sn_pack *pack) {
    return pack->rig.record->height > 1e-9f ? pack->rig.record->height : 1;
}

static int32_t run(const sn_modifying *m) {
    const swaying s = {m->modifier->data, m->armature, m->memory, height_of(m->pack)};
    const sn_hit_latch *latch = m->logic;
    uint64_t *taken = (void *)(s.sways + 1 + s.impact->joint_count);
    pass_time(&s, m->elapsed);
    if (*taken > latch->count) *taken = latch->count;
    if (latch->count - *taken > SN_LATCHED_HITS) *taken = latch->count - SN_LATCHED_HITS;
    for (; *taken < latch->count; ++*taken) {
        const sn_latched_hit *hit = &latch->hits[*taken % SN_LATCHED_HITS];
        if (hit->time > m->now) break;
        take_hit(&s, sn_dvec3_of(hit->point), sn_dvec3_of(hit->push), m->now - hit->time);
    }
    show(&s, m->weight);
    return 0;
}

const sn_modifier_solver sn_impact_solver = {run};

static void find_legs(const sn_pack *pack, sn_impact_data *impact) {
    static const sn_role parts[] = {SN_ROLE_UPPER_LEG, SN_ROLE_LOWER_LEG, SN_ROLE_FOOT};
    for (int32_t i = 0; i < SN_MAX_IMPACT_LEGS; i++) {
        int32_t *leg = impact->legs[impact->leg_count];
        for (int part = 0; part < 3; part++)
            leg[part] = sn_find_joint_by_role(pack, parts[part],
                                              i % 2 ? SN_SIDE_RIGHT : SN_SIDE_LEFT, i / 2);
        impact->leg_count += sn_is_chain(&pack->rig, leg, 3);
    }
}

static bool take_desc(const sn_pack *pack, const sn_impact_desc *d, sn_impact_data *impact) {
    static const sn_impact_desc defaults;
    if (!d) d = &defaults;
    const float given[] = {d->strength, d->frequency, d->damping, d->limit, d->shove};
    float *const numbers[] = {&impact->strength, &impact->frequency, &impact->damping,
                              &impact->limit, &impact->shove};
    if (!sn_all_finite(given, SN_COUNT_OF(given)) || d->leg_count > SN_MAX_IMPACT_LEGS ||
        !sn_is_index(d->joint_count, SN_MAX_IMPACT_JOINTS + 1) ||
        (d->joint_count > 0 && !d->joints) || (d->leg_count > 0 && !d->legs))
        return false;
    *impact = sn_default_impact(pack->roles, pack->rig.joint_count, height_of(pack));
    if (d->joint_count > 0) impact->joint_count = 0;
    for (int32_t i = 0; i < d->joint_count; i++) sn_add_impact_joint(impact, d->joints[i]);
    if (sn_get_joint_role(pack, impact->joints[0]).role != SN_ROLE_HIPS) impact->shove = 0;
    for (size_t i = 0; i < SN_COUNT_OF(given); i++) {
        if (given[i] != 0) *numbers[i] = given[i];
    }
    impact->shove = (float)sn_max(impact->shove, 0);
    for (; impact->leg_count < d->leg_count; impact->leg_count++) {
        const sn_impact_leg *leg = &d->legs[impact->leg_count];
        int32_t *joints = impact->legs[impact->leg_count];
        joints[0] = leg->hip, joints[1] = leg->knee, joints[2] = leg->foot;
    }
    if (d->leg_count == 0) find_legs(pack, impact);
    return sn_impact_is_sound(&pack->rig, impact);
}

// Both plain functions: a hit if there is one, or else time and the sway.
static bool use_plainly(sn_local_pose *pose, const sn_impact_desc *desc, sn_impact_state *state,
                        const float *hit, sn_time dt, const float *weight) {
    if (!pose || !state || dt < 0 || !SN_IS_KNOWN(desc)) return false;
    const sn_float_mode host = sn_float_mode_enter();
    sn_impact_data impact;
    const sn_armature armature = sn_armature_of(pose);
    const swaying s = {&impact, &armature, (void *)state->swings, height_of(pose->pack)};
    const bool is_sound =
        take_desc(pose->pack, desc, &impact) &&
        (hit ? sn_are_moderate(hit, 6) : isfinite(*weight) && *weight >= 0 && *weight <= 1);
    if (is_sound && hit) {
        take_hit(&s, (sn_dvec3){hit[0], hit[1], hit[2]}, (sn_dvec3){hit[3], hit[4], hit[5]}, 0);
    } else if (is_sound) {
        pass_time(&s, dt);
        if (*weight > 0) show(&s, *weight);
    }
    sn_float_mode_leave(host);
    return is_sound;
}

bool sn_impact_hit(sn_local_pose *pose, sn_impact_state *state, const sn_impact_desc *desc,
                   sn_vec3 point, sn_vec3 push) {
    const float hit[] = {point.x, point.y, point.z, push.x, push.y, push.z};
    return use_plainly(pose, desc, state, hit, 0, NULL);
}

bool sn_impact_sway(sn_local_pose *pose, sn_impact_state *state, const sn_impact_desc *desc,
                    sn_time dt, float weight) {
    return use_plainly(pose, desc, state, NULL, dt, &weight);
}
