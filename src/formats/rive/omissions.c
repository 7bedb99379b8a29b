#include "formats/rive/omissions.h"

#include "formats/rive/player/convert.h"

static const struct {
    uint32_t type;
    const char *name;
} components[] = {
    {SN_RIVE_T_SHAPE, "vector art"},
    {SN_RIVE_T_IMAGE, "images"},
    {SN_RIVE_T_SKIN, "skins"},
    {SN_RIVE_T_TEXT, "text"},
    {SN_RIVE_T_TEXT_INPUT, "text input"},
    {SN_RIVE_T_LAYOUT, "layout"},
    {SN_RIVE_T_COMPONENT_LIST, "lists"},
    {SN_RIVE_T_NESTED_ARTBOARD, "nested artboards"},
    {SN_RIVE_T_FOLLOW_PATH_CONSTRAINT, "follow-path constraints"},
    {SN_RIVE_T_DRAGGABLE_CONSTRAINT, "scrolling"},
    {SN_RIVE_T_AUDIO_EVENT, "audio"},
};

static bool has_component(const sn_rive_artboard *artboard, uint32_t type) {
    for (int32_t id = 1; id < artboard->component_count; id++) {
        if (sn_rive_names_a(artboard, id, type)) return true;
    }
    return false;
}

static bool listens_outside(const sn_rive_machine *machine) {
    for (int32_t l = 0; l < machine->listener_count; l++) {
        for (int32_t c = 0; c < machine->listeners[l].cause_count; c++) {
            if (machine->listeners[l].causes[c].kind == SN_RIVE_ON_OUTSIDE) return true;
        }
    }
    return false;
}

sn_rive_omissions sn_rive_find_omissions(const sn_rive *rive, int32_t artboard_index) {
    const sn_rive_artboard *artboard = &rive->artboards[artboard_index];
    sn_rive_omissions found = {0};
    for (size_t i = 0; i < SN_COUNT_OF(components); i++) {
        if (has_component(artboard, components[i].type))
            found.names[found.count++] = components[i].name;
    }
    bool listens = false, converts = false;
    for (int32_t m = 0; m < artboard->machine_count; m++)
        listens |= listens_outside(&artboard->machines[m]);
    for (int32_t c = 0; artboard->model != SN_RIVE_NONE && c < rive->converter_count; c++) {
        converts |= !sn_rive_can_convert(rive, c);
    }
    if (listens) found.names[found.count++] = "pointer, key and nested listeners";
    if (converts) found.names[found.count++] = "converters beyond arithmetic";
    if (artboard->has_loose_bindings)
        found.names[found.count++] = "bindings by name or to outer data";
    if (rive->has_scripts) found.names[found.count++] = "scripts";
    if (rive->unknown_count > 0) found.names[found.count++] = "objects of unknown types";
    return found;
}
