#include "formats/fbx/reading.h"

static const char *const dial_names[SN_FBX_NODE_DIALS] = {
    "Lcl Translation", "Lcl Rotation",  "Lcl Scaling",   "PreRotation", "PostRotation",
    "RotationOffset",  "ScalingOffset", "RotationPivot", "ScalingPivot"};

static void read_transform(sn_fbx_document *document, sn_fbx_node *node) {
    sn_fbx_object *object = node->object;
    for (int i = 0; i < SN_FBX_NODE_DIALS; i++) {
        const double usual = i == SN_FBX_SCALING;
        sn_fbx_add_dial(document, object, sn_fbx_text_of(dial_names[i]),
                        (sn_dvec3){usual, usual, usual}, &node->dials[i]);
    }
    node->dials[SN_FBX_SCALING].kind = SN_FBX_FACTORS;
    node->dials[SN_FBX_ROTATION].kind = SN_FBX_ANGLES;
    node->has_axes = sn_fbx_scalar(document, object, "RotationActive", 1) != 0 &&
                     sn_fbx_scalar(document, object, "RotationSpaceForLimitOnly", 0) == 0;
    const int64_t order = sn_round(sn_fbx_scalar(document, object, "RotationOrder", SN_FBX_XYZ));
    if (node->has_axes && order > 0 && order < SN_FBX_ORDER_COUNT) {
        node->dials[SN_FBX_ROTATION].order = (int32_t)order;
    }
    node->pre = sn_fbx_axis_rotation(node, SN_FBX_PRE_ROTATION, 0);
    node->post = sn_fbx_axis_rotation(node, SN_FBX_POST_ROTATION, 0);
    const double inherit = sn_fbx_scalar(document, object, "InheritType", SN_FBX_SHEARS);
    node->inherit = inherit == SN_FBX_SCALES_OWN_AXES ? SN_FBX_SCALES_OWN_AXES
                    : inherit == SN_FBX_COMPENSATES   ? SN_FBX_COMPENSATES
                                                      : SN_FBX_SHEARS;
}

static bool list_nodes(sn_fbx *fbx) {
    sn_fbx_document *document = fbx->document;
    sn_fbx_object *objects = fbx->objects.items;
    for (int32_t i = 0; i < fbx->objects.count; i++) {
        if (sn_fbx_is_a(&objects[i], "Model", NULL)) objects[i].index = fbx->node_count++;
    }
    if (fbx->node_count == 0) {
        return SN_FBX_FAIL(document, NULL, "has no nodes; export it again with the rig selected");
    }
    fbx->nodes = SN_FBX_SCRATCH(document, sn_fbx_node, fbx->node_count);
    for (int32_t i = 0; i < fbx->objects.count && !document->failed; i++) {
        if (objects[i].index == SN_NONE) continue;
        sn_fbx_node *node = &fbx->nodes[objects[i].index];
        *node = (sn_fbx_node){.object = &objects[i], .space = &fbx->space, .depth = -1};
        read_transform(document, node);
    }
    return !document->failed;
}

// A node that is connected to a property of another, as a camera's target is, is not its child.
static int32_t find_parent(sn_fbx_document *document, const sn_fbx_node *node) {
    int32_t parent = SN_NONE;
    SN_FBX_EACH(link, document, node->object->parents, "Model", NULL) {
        if (link->property.size > 0 || link->object->index == parent) continue;
        if (parent != SN_NONE) {
            SN_FBX_WARN(document, node->object->record->name.at,
                        "\"%.*s\" has several parents, and stays under the first",
                        SN_FBX_QUOTE(node->object->name));
            break;
        }
        parent = link->object->index;
    }
    return parent;
}

// Of a group of levels of detail, only the first is shown.
static bool is_hidden(sn_fbx_document *document, const sn_fbx_node *node) {
    if (sn_fbx_scalar(document, node->object, "Visibility", 1) == 0) return true;
    const sn_fbx_node *parent = node->parent;
    if (!parent) return false;
    if (parent->is_hidden)
        return sn_fbx_scalar(document, node->object, "Visibility Inheritance", 1) != 0;
    if (!sn_fbx_is(parent->object->subtype, "LodGroup")) return false;
    const sn_fbx_link *first = sn_fbx_seek(document, parent->object->children, "Model", NULL);
    return first && first->object != node->object;
}

static bool check_depths(const sn_fbx *fbx) {
    for (const sn_fbx_node *node = fbx->nodes; node < fbx->nodes + fbx->node_count; node++) {
        const char *at = node->object->record->name.at;
        if (node->depth < 0) {
            return SN_FBX_FAIL(fbx->document, at,
                               "the parents of \"%.*s\" go round in a circle; " SN_FBX_DAMAGED,
                               SN_FBX_QUOTE(node->object->name));
        }
        if (node->depth >= SN_FBX_MAX_DEPTH) {
            return SN_FBX_FAIL(fbx->document, at, "nodes are nested more than %d deep, the limit",
                               SN_FBX_MAX_DEPTH);
        }
    }
    return true;
}

bool sn_fbx_read_nodes(sn_fbx *fbx) {
    sn_fbx_document *document = fbx->document;
    if (!list_nodes(fbx)) return false;
    int32_t *parents = SN_FBX_SCRATCH(document, int32_t, fbx->node_count);
    fbx->node_order = SN_FBX_SCRATCH(document, int32_t, fbx->node_count);
    if (!parents || !fbx->node_order) return false;
    for (int32_t i = 0; i < fbx->node_count; i++)
        parents[i] = find_parent(document, &fbx->nodes[i]);
    const int32_t placed =
        sn_depth_first_order(document->context, parents, fbx->node_count, fbx->node_order);
    for (int32_t i = 0; i < placed; i++) {
        sn_fbx_node *node = &fbx->nodes[fbx->node_order[i]];
        const int32_t parent = parents[fbx->node_order[i]];
        node->parent = parent == SN_NONE ? NULL : &fbx->nodes[parent];
        node->depth = node->parent ? node->parent->depth + 1 : 0;
        node->is_hidden = is_hidden(document, node);
        if (!node->parent) continue;
        node->parent->has_odd_child |= node->inherit != SN_FBX_SHEARS;
        node->parent->has_compensating_child |= node->inherit == SN_FBX_COMPENSATES;
    }
    return placed >= 0 && check_depths(fbx);
}
