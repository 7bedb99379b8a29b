// Artboards and the tree of their components.
#include "formats/rive/reader/reading.h"

bool sn_rive_take_artboard(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive *rive = reading->rive;
    sn_rive_artboard *artboard = SN_RIVE_APPEND(reading, rive->artboards, rive->artboard_count);
    if (!artboard) return false;
    *artboard = (sn_rive_artboard){
        .width = sn_rive_get_float(object, SN_RIVE_P_WIDTH),
        .height = sn_rive_get_float(object, SN_RIVE_P_HEIGHT),
        .default_machine = sn_rive_get_id(object, SN_RIVE_P_DEFAULT_MACHINE),
    };
    reading->host = SN_RIVE_T_ARTBOARD;
    reading->artboard = artboard;
    reading->timeline = NULL;
    reading->track = NULL;
    reading->machine = NULL;
    reading->layer = NULL;
    reading->state = SN_RIVE_NONE;
    reading->transition = NULL;
    reading->condition = NULL;
    reading->listener = NULL;
    reading->bindable = sn_rive_constant(SN_RIVE_OTHER, 0);
    reading->bindable_datum = SN_RIVE_NONE;
    if (!sn_rive_take_component(reading, object)) return false;
    artboard->name = artboard->components[0].name;
    return sn_rive_attach_data(reading, object);
}

static const sn_rive_easing *easing_of(sn_context *context, const sn_rive_object *object) {
    sn_rive_easing *easing = SN_NEW(context, sn_rive_easing, 1);
    if (!easing) return NULL;
    *easing = (sn_rive_easing){
        .type = object->type,
        .x1 = sn_rive_get_float(object, SN_RIVE_P_X1),
        .y1 = sn_rive_get_float(object, SN_RIVE_P_Y1),
        .x2 = sn_rive_get_float(object, SN_RIVE_P_X2),
        .y2 = sn_rive_get_float(object, SN_RIVE_P_Y2),
        .side = sn_rive_get_uint(object, SN_RIVE_P_ELASTIC_EASING),
        .amplitude = sn_rive_get_float(object, SN_RIVE_P_AMPLITUDE),
        .period = sn_rive_get_float(object, SN_RIVE_P_PERIOD),
    };
    return easing;
}

bool sn_rive_take_component(sn_rive_reading *reading, const sn_rive_object *object) {
    sn_rive_artboard *artboard = reading->artboard;
    if (!artboard) return true;
    sn_rive_component *component =
        SN_RIVE_APPEND(reading, artboard->components, artboard->component_count);
    if (!component) return false;
    *component = (sn_rive_component){
        .name = sn_rive_get_text(reading->context, object, SN_RIVE_P_NAME),
        .parent = SN_RIVE_NONE,
        .first_child = SN_RIVE_NONE,
        .next_sibling = SN_RIVE_NONE,
        .first_cell = SN_RIVE_NONE,
    };
    if (object->type) reading->bound_id = artboard->component_count - 1;
    if (sn_rive_is(object->type, SN_RIVE_T_INTERPOLATOR)) {
        if (!(component->easing = easing_of(reading->context, object))) return false;
    }
    return component->name && sn_rive_keep(reading->context, object, &component->object);
}

bool sn_rive_need_cell(sn_rive_reading *reading, int32_t component, uint32_t property,
                       int32_t *cell) {
    sn_rive_artboard *artboard = reading->artboard;
    *cell = SN_RIVE_NONE;
    if (component < 0 || component >= artboard->component_count) return true;
    sn_rive_component *owner = &artboard->components[component];
    if (!sn_rive_has(owner->object.type, property)) return true;
    if (sn_rive_wire_of(property) == SN_RIVE_WIRE_CALLBACK) return true;
    *cell = sn_rive_find_cell(artboard, component, property);
    if (*cell != SN_RIVE_NONE) return true;
    sn_rive_cell *added = SN_RIVE_APPEND(reading, artboard->cells, artboard->cell_count);
    if (!added) return false;
    *added = (sn_rive_cell){component, property, owner->first_cell,
                            sn_rive_get(&owner->object, property)};
    *cell = owner->first_cell = artboard->cell_count - 1;
    return true;
}

sn_rive_fault *sn_rive_add_fault(sn_rive_reading *reading, sn_rive_fault_kind kind, int32_t id,
                                 size_t byte) {
    sn_rive_artboard *artboard = reading->artboard;
    sn_rive_fault *fault = SN_RIVE_APPEND(reading, artboard->faults, artboard->fault_count);
    if (!fault) return NULL;
    *fault = (sn_rive_fault){kind,         SN_RIVE_NONE, SN_RIVE_NONE, SN_RIVE_NONE,
                             SN_RIVE_NONE, SN_RIVE_NONE, id,           byte};
    return fault;
}

// Whether it has the parent and the target that it needs, if those are themselves kept.
static bool is_anchored(const sn_rive_artboard *artboard, const sn_rive_object *object) {
    int32_t parent = sn_rive_get_id(object, SN_RIVE_P_PARENT);
    if (!sn_rive_names_a(artboard, parent, SN_RIVE_T_CONTAINER)) return false;
    if (!sn_rive_is(object->type, SN_RIVE_T_TARGETED_CONSTRAINT)) return true;
    int32_t target = sn_rive_get_id(object, SN_RIVE_P_TARGET);
    return sn_rive_names_a(artboard, target, SN_RIVE_T_TRANSFORM) ||
           (target == SN_RIVE_NONE && sn_rive_is(object->type, SN_RIVE_T_PART_CONSTRAINT));
}

static bool link_children(sn_rive_reading *reading) {
    sn_rive_artboard *artboard = reading->artboard;
    for (int32_t id = artboard->component_count - 1; id > 0; id--) {
        sn_rive_component *child = &artboard->components[id];
        if (!sn_rive_is(child->object.type, SN_RIVE_T_COMPONENT)) continue;
        if (!is_anchored(artboard, &child->object)) {
            if (!sn_rive_add_fault(reading, SN_RIVE_BAD_COMPONENT, id, child->object.byte)) {
                return false;
            }
            continue;
        }
        child->parent = sn_rive_get_id(&child->object, SN_RIVE_P_PARENT);
        child->next_sibling = artboard->components[child->parent].first_child;
        artboard->components[child->parent].first_child = id;
    }
    return true;
}

// Whatever does not hang from the artboard is dropped, and so is any cycle of parents.
static bool drop_loose_components(sn_rive_reading *reading) {
    sn_rive_component *components = reading->artboard->components;
    int32_t count = reading->artboard->component_count;
    bool *hangs = SN_NEW(reading->context, bool, count);
    int32_t *queue = SN_NEW(reading->context, int32_t, count);
    if (!hangs || !queue) return false;
    for (int32_t head = 0, tail = 1; head < tail; head++) {
        hangs[queue[head]] = true;
        int32_t child = components[queue[head]].first_child;
        for (; child != SN_RIVE_NONE; child = components[child].next_sibling) queue[tail++] = child;
    }
    for (int32_t id = 0; id < count; id++) {
        sn_rive_component *loose = &components[id];
        if (hangs[id] || !sn_rive_is(loose->object.type, SN_RIVE_T_COMPONENT)) continue;
        loose->object.type = 0;
        loose->parent = loose->first_child = loose->next_sibling = SN_RIVE_NONE;
    }
    return true;
}

static bool check_constraints(sn_rive_reading *reading) {
    const sn_rive_artboard *artboard = reading->artboard;
    for (int32_t id = 1; id < artboard->component_count; id++) {
        const sn_rive_component *constraint = &artboard->components[id];
        if (!sn_rive_is(constraint->object.type, SN_RIVE_T_CONSTRAINT)) continue;
        bool is_ik = constraint->object.type == SN_RIVE_T_IK_CONSTRAINT;
        uint32_t needed = is_ik ? SN_RIVE_T_BONE : SN_RIVE_T_TRANSFORM;
        if (sn_rive_names_a(artboard, constraint->parent, needed)) continue;
        return SN_FAIL(reading->context, sn_rive_place(reading, constraint->object.byte),
                       "in artboard \"%s\", %s; Rive refuses such a file", artboard->name,
                       is_ik ? "an IK constraint is not on a bone"
                             : "a constraint is on something that has no transform");
    }
    return true;
}

bool sn_rive_finish_components(sn_rive_reading *reading) {
    return link_children(reading) && drop_loose_components(reading) && check_constraints(reading);
}
