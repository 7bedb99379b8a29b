#include "formats/rive/model.h"

const char *sn_rive_type_name(sn_rive_type type) {
    static const char *const names[] = {"other",  "number", "bool",    "trigger", "enum",
                                        "string", "color",  "integer", "model"};
    return names[type];
}

const sn_rive_timeline *sn_rive_timeline_of(const sn_rive_artboard *artboard,
                                            const sn_rive_member *member) {
    static const sn_rive_timeline empty = {
        .name = "", .fps = 60, .frames = 60, .last_frame = 60, .end = 1, .length = 1, .speed = 1};
    return member->timeline == SN_RIVE_NONE ? &empty : &artboard->timelines[member->timeline];
}

int32_t sn_rive_exit_member(const sn_rive_state *owner, const sn_rive_transition *transition) {
    if (!transition->has_exit_time) return SN_RIVE_NONE;
    return owner->kind == SN_RIVE_PLAIN ? 0 : transition->exit_member;
}

int32_t sn_rive_find_cell(const sn_rive_artboard *artboard, int32_t component, uint32_t property) {
    int32_t cell = artboard->components[component].first_cell;
    while (cell != SN_RIVE_NONE && artboard->cells[cell].property != property) {
        cell = artboard->cells[cell].next;
    }
    return cell;
}

bool sn_rive_names_a(const sn_rive_artboard *artboard, int32_t id, uint32_t type) {
    return id >= 0 && id < artboard->component_count &&
           sn_rive_is(artboard->components[id].object.type, type);
}
