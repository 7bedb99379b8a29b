// Constraints change their parent's world matrix, and never its properties.
#include "formats/rive/stage/parts.h"

enum { STAYS_CLOSER, STAYS_FURTHER };

typedef struct job {
    sn_rive_stage *stage;
    int32_t id, owner, target;
    uint32_t type;
    float strength;
    sn_rive_matrix *world, parent;
} job;

static float setting(const job *j, uint32_t key) {
    return sn_rive_stage_float(j->stage, j->id, key);
}

static bool is_on(const job *j, uint32_t key) {
    return setting(j, key) != 0;
}

static float towards(float from, float to, float share) {
    return from * (1 - share) + to * share;
}

static void keep_distance(const job *j) {
    sn_rive_point centre = sn_rive_origin_of(j->stage->worlds[j->target]);
    sn_rive_point way = sn_rive_between(centre, sn_rive_origin_of(*j->world));
    float length = sn_rive_length_of(way), wanted = setting(j, SN_RIVE_P_DISTANCE);
    float mode = setting(j, SN_RIVE_P_DISTANCE_MODE);
    if (mode == STAYS_CLOSER && length < wanted) return;
    if ((mode == STAYS_FURTHER && length > wanted) || length < 0.001f) return;
    j->world->e += (centre.x + way.x * (wanted / length) - j->world->e) * j->strength;
    j->world->f += (centre.y + way.y * (wanted / length) - j->world->f) * j->strength;
}

static bool find_source(const job *j, sn_rive_matrix *source) {
    *source = j->stage->worlds[j->target];
    if (!is_on(j, SN_RIVE_P_SOURCE_SPACE)) return true;
    sn_rive_matrix inverse;
    if (!sn_rive_invert(sn_rive_stage_parent_world(j->stage, j->target), &inverse)) return false;
    *source = sn_rive_multiply(inverse, *source);
    return true;
}

static void copy_transform(const job *j) {
    sn_rive_matrix source;
    if (!find_source(j, &source)) return;
    if (is_on(j, SN_RIVE_P_DESTINATION_SPACE)) source = sn_rive_multiply(j->parent, source);
    sn_rive_parts from = sn_rive_decompose(*j->world), to = sn_rive_decompose(source);
    float t = j->strength;
    *j->world = sn_rive_compose((sn_rive_parts){
        towards(from.x, to.x, t), towards(from.y, to.y, t),
        sn_rive_turn_towards(from.rotation, to.rotation, t), towards(from.scale_x, to.scale_x, t),
        towards(from.scale_y, to.scale_y, t), towards(from.skew, to.skew, t)});
}

// The settings of a translation, rotation or scale constraint, for its first and second number.
static const struct {
    uint32_t copies, factor, has_min, min, has_max, max;
} axes[] = {
    {SN_RIVE_P_DOES_COPY, SN_RIVE_P_COPY_FACTOR, SN_RIVE_P_HAS_MIN, SN_RIVE_P_MIN_VALUE,
     SN_RIVE_P_HAS_MAX, SN_RIVE_P_MAX_VALUE},
    {SN_RIVE_P_DOES_COPY_Y, SN_RIVE_P_COPY_FACTOR_Y, SN_RIVE_P_HAS_MIN_Y, SN_RIVE_P_MIN_VALUE_Y,
     SN_RIVE_P_HAS_MAX_Y, SN_RIVE_P_MAX_VALUE_Y},
};

static int axis_count(const job *j) {
    return j->type == SN_RIVE_T_ROTATION_CONSTRAINT ? 1 : 2;
}

static float *number_in(const job *j, sn_rive_parts *parts, int axis) {
    if (j->type == SN_RIVE_T_ROTATION_CONSTRAINT) return &parts->rotation;
    if (j->type == SN_RIVE_T_SCALE_CONSTRAINT) return axis ? &parts->scale_y : &parts->scale_x;
    return axis ? &parts->y : &parts->x;
}

static sn_rive_parts through(sn_rive_matrix m, sn_rive_parts parts) {
    return sn_rive_decompose(sn_rive_multiply(m, sn_rive_compose(parts)));
}

static bool copy_numbers(const job *j, sn_rive_parts present, sn_rive_parts *goal) {
    sn_rive_matrix source;
    if (!find_source(j, &source)) return false;
    bool is_local = is_on(j, SN_RIVE_P_DESTINATION_SPACE);
    bool is_scale = j->type == SN_RIVE_T_SCALE_CONSTRAINT;
    sn_rive_parts own = sn_rive_stage_local(j->stage, j->owner);
    *goal = sn_rive_decompose(source);
    for (int axis = 0; axis < axis_count(j); axis++) {
        float *number = number_in(j, goal, axis), offset = *number_in(j, &own, axis);
        if (!is_on(j, axes[axis].copies)) {
            *number = is_local ? (float)is_scale : *number_in(j, &present, axis);
            continue;
        }
        *number *= setting(j, axes[axis].factor);
        if (is_on(j, SN_RIVE_P_OFFSET)) *number = is_scale ? *number * offset : *number + offset;
    }
    if (is_local) *goal = through(j->parent, *goal);
    return true;
}

static bool limit_numbers(const job *j, sn_rive_parts *goal) {
    bool is_local = is_on(j, SN_RIVE_P_LIMIT_SPACE);
    sn_rive_matrix inverse;
    if (is_local && !sn_rive_invert(j->parent, &inverse)) return false;
    if (is_local) *goal = through(inverse, *goal);
    for (int axis = 0; axis < axis_count(j); axis++) {
        float *number = number_in(j, goal, axis);
        float min = setting(j, axes[axis].min), max = setting(j, axes[axis].max);
        if (is_on(j, axes[axis].has_max) && *number > max) *number = max;
        if (is_on(j, axes[axis].has_min) && *number < min) *number = min;
    }
    if (is_local) *goal = through(j->parent, *goal);
    return true;
}

static void constrain_part(const job *j) {
    sn_rive_parts present = sn_rive_decompose(*j->world), goal = present;
    if (j->target != SN_RIVE_NONE && !copy_numbers(j, present, &goal)) return;
    if (!limit_numbers(j, &goal)) return;
    if (j->type == SN_RIVE_T_TRANSLATION_CONSTRAINT) {
        j->world->e = towards(present.x, goal.x, j->strength);
        j->world->f = towards(present.y, goal.y, j->strength);
        return;
    }
    if (j->type == SN_RIVE_T_SCALE_CONSTRAINT) {
        present.scale_x = towards(present.scale_x, goal.scale_x, j->strength);
        present.scale_y = towards(present.scale_y, goal.scale_y, j->strength);
    } else {
        present.rotation = sn_rive_turn_towards(present.rotation, goal.rotation, j->strength);
    }
    *j->world = sn_rive_compose(present);
}

int32_t sn_rive_target_of(const sn_rive_artboard *artboard, int32_t constraint) {
    if (!sn_rive_names_a(artboard, constraint, SN_RIVE_T_TARGETED_CONSTRAINT)) return SN_RIVE_NONE;
    int32_t target = sn_rive_get_id(&artboard->components[constraint].object, SN_RIVE_P_TARGET);
    return sn_rive_names_a(artboard, target, SN_RIVE_T_TRANSFORM) ? target : SN_RIVE_NONE;
}

void sn_rive_constrain(sn_rive_stage *stage, int32_t constraint) {
    const sn_rive_component *component = &stage->artboard->components[constraint];
    if (!sn_rive_is(component->object.type, SN_RIVE_T_TARGETED_CONSTRAINT)) return;
    job j = {
        .stage = stage,
        .id = constraint,
        .owner = component->parent,
        .target = sn_rive_target_of(stage->artboard, constraint),
        .type = component->object.type,
        .strength = sn_rive_stage_float(stage, constraint, SN_RIVE_P_STRENGTH),
        .world = &stage->worlds[component->parent],
        .parent = sn_rive_stage_parent_world(stage, component->parent),
    };
    if (j.target != SN_RIVE_NONE && stage->is_collapsed[j.target]) return;
    if (sn_rive_is(j.type, SN_RIVE_T_PART_CONSTRAINT)) constrain_part(&j);
    if (j.target == SN_RIVE_NONE) return;
    if (j.type == SN_RIVE_T_IK_CONSTRAINT) sn_rive_solve_ik(stage, constraint, j.target);
    if (j.type == SN_RIVE_T_DISTANCE_CONSTRAINT) keep_distance(&j);
    if (j.type == SN_RIVE_T_TRANSFORM_CONSTRAINT) copy_transform(&j);
}
