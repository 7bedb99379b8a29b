#include "base/scalar.h"
#include "formats/rive/stage/easing.h"
#include "formats/rive/stage/parts.h"

#include <string.h>

enum { INVERTS_X = 1, INVERTS_Y = 2 };

static bool find_joysticks(sn_context *context, sn_rive_stage *stage) {
    for (int32_t id = 0; id < stage->artboard->component_count; id++) {
        if (!sn_rive_names_a(stage->artboard, id, SN_RIVE_T_JOYSTICK)) continue;
        stage->joysticks =
            sn_grow(context, stage->joysticks, (size_t)stage->joystick_count, sizeof(int32_t));
        if (!stage->joysticks) return false;
        stage->joysticks[stage->joystick_count++] = id;
    }
    return true;
}

sn_rive_stage *sn_rive_stage_create(sn_context *context, const sn_rive *rive,
                                    int32_t artboard_index) {
    const sn_rive_artboard *artboard = &rive->artboards[artboard_index];
    size_t size = (size_t)artboard->cell_count * sizeof(double) +
                  (size_t)artboard->component_count * sizeof(sn_rive_matrix) + sizeof(bool);
    sn_rive_stage *stage = SN_NEW(context, sn_rive_stage, 1);
    if (!stage) return NULL;
    *stage = (sn_rive_stage){
        .artboard = artboard,
        .state = sn_alloc(context, size, 1),
        .state_size = size,
        .is_collapsed = SN_NEW(context, bool, artboard->component_count),
        .chain = SN_NEW(context, sn_rive_link, SN_RIVE_MAX_CHAIN),
    };
    if (!stage->state || !stage->is_collapsed || !stage->chain || !find_joysticks(context, stage) ||
        !sn_rive_sort_components(context, rive->path, stage)) {
        return NULL;
    }
    stage->cells = stage->state;
    stage->worlds = (sn_rive_matrix *)(stage->cells + artboard->cell_count);
    stage->has_changed = (bool *)(stage->worlds + artboard->component_count);
    sn_rive_stage_reset(stage);
    return stage;
}

void sn_rive_stage_reset(sn_rive_stage *stage) {
    const sn_rive_artboard *artboard = stage->artboard;
    for (int32_t i = 0; i < artboard->cell_count; i++) stage->cells[i] = artboard->cells[i].initial;
    for (int32_t i = 0; i < artboard->component_count; i++) stage->worlds[i] = SN_RIVE_IDENTITY;
    *stage->has_changed = true;
}

void sn_rive_stage_set(sn_rive_stage *stage, int32_t cell, double value) {
    if (stage->cells[cell] == value) return;
    stage->cells[cell] = value;
    *stage->has_changed = true;
}

// A solo takes an enum's key as the name of a child, and a number as a position among them.
static double child_chosen(const sn_rive_stage *stage, int32_t cell, double value,
                           const sn_rive_variable *datum) {
    const sn_rive_artboard *artboard = stage->artboard;
    bool is_named = datum->type == SN_RIVE_ENUM || datum->type == SN_RIVE_STRING;
    if (datum->type == SN_RIVE_ENUM && value >= 0 && value < datum->choice_count) {
        const char *key = datum->choices[(int32_t)value];
        value = sn_rive_text_value(key, strlen(key));
    }
    int64_t position = 0;
    SN_RIVE_EACH_CHILD (artboard, artboard->cells[cell].component, child) {
        double name = sn_rive_get(&artboard->components[child].object, SN_RIVE_P_NAME);
        if (is_named ? name == value : position++ == sn_round(value)) return child;
    }
    return stage->cells[cell];
}

void sn_rive_stage_set_bound(sn_rive_stage *stage, int32_t cell, double value,
                             const sn_rive_variable *datum) {
    uint32_t property = stage->artboard->cells[cell].property;
    sn_rive_wire wire = sn_rive_wire_of(property);
    if (property == SN_RIVE_P_ACTIVE_CHILD) {
        value = child_chosen(stage, cell, value, datum);
    } else if (wire == SN_RIVE_WIRE_UINT || wire == SN_RIVE_WIRE_COLOR) {
        value = (double)sn_clamp_int(sn_round(value), 0, UINT32_MAX);
    } else if (wire == SN_RIVE_WIRE_FLOAT) {
        value = (float)value;
    }
    sn_rive_stage_set(stage, cell, value);
}

void sn_rive_stage_apply(sn_rive_stage *stage, const sn_rive_timeline *timeline, float time,
                         float weight) {
    float fps = (float)timeline->fps;
    if (timeline->is_quantized && fps > 0) time = floorf(time * fps) / fps;
    for (int32_t t = 0; t < timeline->track_count; t++) {
        const sn_rive_track *track = &timeline->tracks[t];
        if (track->cell == SN_RIVE_NONE) continue;
        double value = sn_rive_sample(stage->artboard, track, time),
               old = stage->cells[track->cell];
        sn_rive_wire wire = sn_rive_wire_of(track->property);
        if (weight != 1 && wire == SN_RIVE_WIRE_FLOAT) {
            value = (float)old * (1 - weight) + (float)value * weight;
        } else if (weight != 1 && wire == SN_RIVE_WIRE_COLOR) {
            value = sn_rive_mix_colors(old, value, weight);
        }
        sn_rive_stage_set(stage, track->cell, value);
    }
}

double sn_rive_stage_get(const sn_rive_stage *stage, int32_t component, uint32_t property) {
    int32_t cell = sn_rive_find_cell(stage->artboard, component, property);
    return cell == SN_RIVE_NONE
               ? sn_rive_get(&stage->artboard->components[component].object, property)
               : stage->cells[cell];
}

sn_rive_parts sn_rive_stage_local(const sn_rive_stage *stage, int32_t component) {
    const sn_rive_component *own = &stage->artboard->components[component];
    if (component == 0) return (sn_rive_parts){.scale_x = 1, .scale_y = 1};
    sn_rive_parts parts = {
        .rotation = sn_rive_stage_float(stage, component, SN_RIVE_P_ROTATION),
        .scale_x = sn_rive_stage_float(stage, component, SN_RIVE_P_SCALE_X),
        .scale_y = sn_rive_stage_float(stage, component, SN_RIVE_P_SCALE_Y),
    };
    if (own->object.type == SN_RIVE_T_BONE) {
        parts.x = sn_rive_stage_float(stage, own->parent, SN_RIVE_P_LENGTH);
    } else {
        bool is_root = own->object.type == SN_RIVE_T_ROOT_BONE;
        parts.x = sn_rive_stage_float(stage, component, is_root ? SN_RIVE_P_ROOT_X : SN_RIVE_P_X);
        parts.y = sn_rive_stage_float(stage, component, is_root ? SN_RIVE_P_ROOT_Y : SN_RIVE_P_Y);
    }
    return parts;
}

static bool is_hidden_by_parent(const sn_rive_stage *stage, int32_t id) {
    int32_t parent = stage->artboard->components[id].parent;
    return stage->is_collapsed[parent] ||
           (stage->artboard->components[parent].object.type == SN_RIVE_T_SOLO &&
            sn_rive_stage_get(stage, parent, SN_RIVE_P_ACTIVE_CHILD) != id);
}

static void update_transforms(sn_rive_stage *stage) {
    if (!*stage->has_changed) return;
    *stage->has_changed = false;
    for (int32_t i = 0; i < stage->order_count; i++) {
        int32_t id = stage->order[i];
        stage->is_collapsed[id] = is_hidden_by_parent(stage, id);
        if (stage->is_collapsed[id]) continue;
        stage->worlds[id] = sn_rive_multiply(sn_rive_stage_parent_world(stage, id),
                                             sn_rive_compose(sn_rive_stage_local(stage, id)));
        SN_RIVE_EACH_CHILD (stage->artboard, id, child) {
            sn_rive_constrain(stage, child);
        }
    }
}

static int32_t handle_of(const sn_rive_stage *stage, int32_t joystick) {
    const sn_rive_object *object = &stage->artboard->components[joystick].object;
    int32_t handle = sn_rive_get_id(object, SN_RIVE_P_STICK_HANDLE);
    return sn_rive_names_a(stage->artboard, handle, SN_RIVE_T_TRANSFORM) ? handle : SN_RIVE_NONE;
}

// From -1 to 1. The keys of y follow those of x.
static float deflection_of(const sn_rive_stage *stage, int32_t joystick, uint32_t axis) {
    int32_t handle = handle_of(stage, joystick);
    if (handle == SN_RIVE_NONE)
        return sn_rive_stage_float(stage, joystick, SN_RIVE_P_STICK_X + axis);
    sn_rive_matrix frame = SN_RIVE_IDENTITY, inverse;
    frame.e = sn_rive_stage_float(stage, joystick, SN_RIVE_P_STICK_LEFT);
    frame.f = sn_rive_stage_float(stage, joystick, SN_RIVE_P_STICK_TOP);
    sn_rive_invert(sn_rive_multiply(sn_rive_stage_parent_world(stage, joystick), frame), &inverse);
    sn_rive_point at = sn_rive_map_point(inverse, sn_rive_origin_of(stage->worlds[handle]));
    float size = sn_rive_stage_float(stage, joystick, SN_RIVE_P_STICK_WIDTH + axis);
    float edge = -size * sn_rive_stage_float(stage, joystick, SN_RIVE_P_STICK_ORIGIN_X + axis);
    return size == 0 ? 0 : ((axis ? at.y : at.x) - edge) * 2 / size - 1;
}

static void apply_joystick(sn_rive_stage *stage, int32_t joystick) {
    const sn_rive_object *object = &stage->artboard->components[joystick].object;
    uint32_t flags = sn_rive_get_uint(object, SN_RIVE_P_STICK_FLAGS);
    for (uint32_t axis = 0; axis < 2; axis++) {
        int32_t id = sn_rive_get_id(object, SN_RIVE_P_STICK_X_TIMELINE + axis);
        if (id < 0 || id >= stage->artboard->timeline_count) continue;
        const sn_rive_timeline *timeline = &stage->artboard->timelines[id];
        float deflection = deflection_of(stage, joystick, axis);
        if (flags & (axis ? INVERTS_Y : INVERTS_X)) deflection = -deflection;
        sn_rive_stage_apply(stage, timeline, (deflection + 1) / 2 * timeline->length, 1);
    }
}

void sn_rive_stage_update(sn_rive_stage *stage) {
    for (int32_t i = 0; i < stage->joystick_count; i++) {
        if (handle_of(stage, stage->joysticks[i]) != SN_RIVE_NONE) update_transforms(stage);
        apply_joystick(stage, stage->joysticks[i]);
    }
    update_transforms(stage);
}
