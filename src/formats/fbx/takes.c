// Which curves turn which dials in each take. Version 7 connects a stack to layers, those to curve
// nodes, and those to curves and properties. Version 6 nests channels in its Takes section.
#include "formats/fbx/reading.h"

// In version 7, and in version 6.
static const char *const axis_names[3][2] = {{"d|X", "X"}, {"d|Y", "Y"}, {"d|Z", "Z"}};

static const sn_fbx_layer base_layer = {.blend = SN_FBX_REPLACES};

static int axis_named(sn_fbx_text name) {
    for (int axis = 1; axis < 3; axis++) {
        if (sn_fbx_is(name, axis_names[axis][0]) || sn_fbx_is(name, axis_names[axis][1]))
            return axis;
    }
    return 0;
}

static sn_fbx_dial *find_dial(sn_fbx_document *document, const sn_fbx_object *object,
                              sn_fbx_text name) {
    sn_fbx_dial *dial = object ? object->dials : NULL;
    for (; dial && sn_fbx_spend(document, NULL, 1, 4); dial = dial->next) {
        if (sn_fbx_equal(dial->name, name)) return dial;
    }
    return NULL;
}

static sn_fbx_source *add_source(sn_fbx *fbx, sn_fbx_take *take, const sn_fbx_layer *layer,
                                 sn_fbx_dial *dial) {
    sn_fbx_source *source = SN_FBX_SCRATCH(fbx->document, sn_fbx_source, 1);
    if (!source) return NULL;
    *source = (sn_fbx_source){.dial = dial,
                              .layer = layer,
                              .previous_in_take = take->last_source,
                              .still = {dial->rest.x, dial->rest.y, dial->rest.z}};
    return take->last_source = source;
}

static sn_fbx_curve *with_keys(sn_fbx_curve *curve) {
    return curve && curve->count > 0 ? curve : NULL;
}

static void note_omission(sn_fbx *fbx, const sn_fbx_curve *curve, sn_fbx_text property) {
    if (!curve || !curve->varies) return;
    const char *name = sn_fbx_keep_text(fbx->document, property);
    fbx->document->failed |= !sn_name_add(fbx->document->context, &fbx->omitted, name, 0);
}

static sn_fbx_curve *curve_of(sn_fbx *fbx, sn_fbx_object *object) {
    if (!object->curve) object->curve = sn_fbx_read_curve(&fbx->curves, object->record);
    return with_keys(object->curve);
}

static void fill_source(sn_fbx *fbx, const sn_fbx_object *curve_node, sn_fbx_source *source) {
    sn_fbx_document *document = fbx->document;
    for (int axis = 0; axis < 3; axis++) {
        source->still[axis] =
            sn_fbx_scalar(document, curve_node, axis_names[axis][0], source->still[axis]);
    }
    SN_FBX_EACH(link, document, curve_node->children, "AnimationCurve", NULL) {
        source->curves[axis_named(link->property)] = curve_of(fbx, link->object);
    }
}

static void read_curve_node(sn_fbx *fbx, sn_fbx_take *take, const sn_fbx_layer *layer,
                            const sn_fbx_object *curve_node) {
    sn_fbx_document *document = fbx->document;
    const sn_fbx_source *before = take->last_source;
    sn_fbx_text property = {0};
    const sn_fbx_link *target = curve_node->parents;
    for (; target && sn_fbx_spend(document, NULL, 1, 4); target = target->next) {
        if (target->property.size == 0) continue;
        // Exporters repeat a blend shape's curve on its geometry, for older readers.
        if (!sn_fbx_is_a(target->object, "Geometry", NULL)) property = target->property;
        sn_fbx_dial *dial = find_dial(document, target->object, target->property);
        sn_fbx_source *source = dial ? add_source(fbx, take, layer, dial) : NULL;
        if (source) fill_source(fbx, curve_node, source);
    }
    if (take->last_source != before || property.size == 0) return;
    SN_FBX_EACH(link, document, curve_node->children, "AnimationCurve", NULL) {
        note_omission(fbx, curve_of(fbx, link->object), property);
    }
}

static const sn_fbx_layer *read_layer(sn_fbx_document *document, sn_fbx_object *object) {
    sn_fbx_layer *layer = SN_FBX_SCRATCH(document, sn_fbx_layer, 1);
    if (!object->dials) {
        sn_fbx_dial *weight = SN_FBX_SCRATCH(document, sn_fbx_dial, 1);
        sn_fbx_add_dial(document, object, sn_fbx_text_of("Weight"), (sn_dvec3){100, 0, 0}, weight);
    }
    if (!layer || !object->dials) return NULL;
    const double mode = sn_fbx_scalar(document, object, "BlendMode", SN_FBX_ADDS);
    layer->blend = mode == SN_FBX_ADDS    ? SN_FBX_ADDS
                   : mode == SN_FBX_MIXES ? SN_FBX_MIXES
                                          : SN_FBX_REPLACES;
    layer->composes_rotations = sn_fbx_scalar(document, object, "RotationAccumulationMode", 0) == 0;
    layer->multiplies_scales = sn_fbx_scalar(document, object, "ScaleAccumulationMode", 0) == 0;
    layer->weight = object->dials;
    return layer;
}

static bool is_silent(sn_fbx_document *document, const sn_fbx_object *layer, bool has_solo) {
    return sn_fbx_scalar(document, layer, "Mute", 0) != 0 ||
           (has_solo && sn_fbx_scalar(document, layer, "Solo", 0) == 0);
}

static void read_layers(sn_fbx *fbx, const sn_fbx_object *stack, sn_fbx_take *take) {
    sn_fbx_document *document = fbx->document;
    bool has_solo = false, is_base = true;
    SN_FBX_EACH(link, document, stack->children, "AnimationLayer", NULL) {
        has_solo |= sn_fbx_scalar(document, link->object, "Solo", 0) != 0;
    }
    SN_FBX_EACH(link, document, stack->children, "AnimationLayer", NULL) {
        if (!is_base && is_silent(document, link->object, has_solo)) continue;
        const sn_fbx_layer *layer = is_base ? &base_layer : read_layer(document, link->object);
        is_base = false;
        SN_FBX_EACH(member, document, link->object->children, "AnimationCurveNode", NULL) {
            read_curve_node(fbx, take, layer, member->object);
        }
    }
}

// Leaves the take alone unless it has no length yet.
static void offer_range(const sn_fbx *fbx, sn_fbx_take *take, double start, double stop) {
    if (take->stop > take->start) return;
    take->start = sn_fbx_ticks(&fbx->curves, start);
    take->stop = sn_fbx_ticks(&fbx->curves, stop);
}

static void offer_old_ranges(const sn_fbx *fbx, sn_fbx_take *take, const sn_fbx_record *record) {
    static const char *const names[] = {"LocalTime", "ReferenceTime"};
    for (size_t i = 0; i < SN_COUNT_OF(names); i++) {
        sn_fbx_array range = sn_fbx_array_in(fbx->document, record, names[i], SN_FBX_STRICT);
        if (range.count == 2) offer_range(fbx, take, range.items[0], range.items[1]);
    }
}

static sn_fbx_text label_of(const sn_fbx_document *document, const sn_fbx_record *record) {
    sn_fbx_text values = record->values;
    return sn_fbx_next(document, &values).text;
}

static const sn_fbx_record *first_old_take(sn_fbx_document *document) {
    return sn_fbx_child(document, sn_fbx_child(document, &document->root, "Takes"), "Take");
}

static void read_stack(sn_fbx *fbx, const sn_fbx_object *stack, sn_fbx_take *take) {
    static const char *const ranges[][2] = {{"LocalStart", "LocalStop"},
                                            {"ReferenceStart", "ReferenceStop"}};
    sn_fbx_document *document = fbx->document;
    *take = (sn_fbx_take){.record = stack->record, .name = stack->name};
    for (size_t i = 0; i < SN_COUNT_OF(ranges); i++) {
        const double start = sn_fbx_scalar(document, stack, ranges[i][0], 0);
        offer_range(fbx, take, start, sn_fbx_scalar(document, stack, ranges[i][1], 0));
    }
    const sn_fbx_record *old = take->stop > take->start ? NULL : first_old_take(document);
    for (; old && sn_fbx_spend(document, NULL, 1, 4); old = old->next) {
        if (sn_fbx_equal(label_of(document, old), take->name)) offer_old_ranges(fbx, take, old);
    }
    read_layers(fbx, stack, take);
}

static sn_fbx_text property_of_channel(sn_fbx_text label) {
    static const char *const names[][2] = {
        {"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}};
    static const char suffix[] = " (Shape)";
    for (size_t i = 0; i < SN_COUNT_OF(names); i++) {
        if (sn_fbx_is(label, names[i][0])) return sn_fbx_text_of(names[i][1]);
    }
    const size_t size = sizeof suffix - 1;
    if (label.size > size && memcmp(label.at + label.size - size, suffix, size) == 0)
        label.size -= size;
    return label;
}

// A channel holds one curve, or a channel for each axis.
static void read_channel(sn_fbx *fbx, sn_fbx_take *take, const sn_fbx_object *object,
                         const sn_fbx_record *channel) {
    sn_fbx_document *document = fbx->document;
    const sn_fbx_text property = property_of_channel(label_of(document, channel));
    sn_fbx_dial *dial = find_dial(document, object, property);
    sn_fbx_source *source = dial ? add_source(fbx, take, &base_layer, dial) : NULL;
    const sn_fbx_record *parts = sn_fbx_child(document, channel, "Channel");
    for (const sn_fbx_record *part = parts ? parts : channel; part;
         part = parts ? sn_fbx_sibling(part) : NULL) {
        sn_fbx_curve *curve = with_keys(sn_fbx_read_old_curve(&fbx->curves, part));
        if (!source) {
            note_omission(fbx, curve, property);
            continue;
        }
        const int axis = parts ? axis_named(label_of(document, part)) : 0;
        source->curves[axis] = curve;
        source->still[axis] = sn_fbx_number(document, part, "Default", source->still[axis]);
    }
}

static void read_channels(sn_fbx *fbx, sn_fbx_take *take, const sn_fbx_object *object,
                          const sn_fbx_record *owner) {
    const sn_fbx_record *channel = sn_fbx_child(fbx->document, owner, "Channel");
    for (; channel; channel = sn_fbx_sibling(channel)) {
        if (sn_fbx_is(label_of(fbx->document, channel), "Transform")) {
            read_channels(fbx, take, object, channel);
        } else {
            read_channel(fbx, take, object, channel);
        }
    }
}

static void read_old_take(sn_fbx *fbx, const sn_fbx_record *record, sn_fbx_take *take) {
    *take = (sn_fbx_take){.record = record, .name = label_of(fbx->document, record)};
    offer_old_ranges(fbx, take, record);
    for (const sn_fbx_record *owner = record->child; owner; owner = owner->next) {
        sn_fbx_text values = owner->values;
        const sn_fbx_value reference = sn_fbx_next(fbx->document, &values);
        read_channels(fbx, take, sn_fbx_find_object(&fbx->objects, reference), owner);
    }
}

// Returns false if it has none. A take that states no length lasts from its first to its last.
static bool span_keys(sn_fbx_take *take) {
    sn_time first = INT64_MAX, last = INT64_MIN;
    for (const sn_fbx_source *source = take->last_source; source;
         source = source->previous_in_take) {
        for (int axis = 0; axis < 3; axis++) {
            const sn_fbx_curve *curve = source->curves[axis];
            if (curve && curve->times[0] < first) first = curve->times[0];
            if (curve && curve->times[curve->count - 1] > last)
                last = curve->times[curve->count - 1];
        }
    }
    if (take->stop <= take->start) {
        take->start = first <= last ? first : 0;
        take->stop = first <= last ? last : 0;
    }
    return first <= last;
}

// Exporters leave a take without keys beside the real one, as Mixamo does "Take 001".
static void drop_empty_takes(sn_fbx *fbx) {
    int32_t kept = 0;
    for (int32_t i = 0; i < fbx->take_count; i++) {
        if (span_keys(&fbx->takes[i])) fbx->takes[kept++] = fbx->takes[i];
    }
    if (kept > 0) fbx->take_count = kept;
}

static bool check_lengths(const sn_fbx *fbx) {
    for (const sn_fbx_take *take = fbx->takes; take < fbx->takes + fbx->take_count; take++) {
        if (take->stop - take->start <= SN_MAX_CLIP_DURATION) continue;
        return SN_FBX_FAIL(fbx->document, take->record->name.at,
                           "take \"%.*s\" lasts longer than 24 hours, the limit; shorten it",
                           SN_FBX_QUOTE(take->name));
    }
    return true;
}

bool sn_fbx_read_takes(sn_fbx *fbx) {
    sn_fbx_document *document = fbx->document;
    const sn_fbx_object *objects = fbx->objects.items;
    int32_t count = 0;
    for (int32_t i = 0; i < fbx->objects.count; i++)
        count += sn_fbx_is_a(&objects[i], "AnimationStack", NULL);
    const sn_fbx_record *old = count > 0 ? NULL : first_old_take(document);
    for (const sn_fbx_record *record = old; record; record = sn_fbx_sibling(record)) count++;
    if (document->version < 7000 && !sn_fbx_child(document, &document->root, "Takes")) {
        SN_FBX_WARN(document, document->text.end,
                    "the file ends with no Takes section, so it has no clips");
    }
    fbx->takes = SN_FBX_SCRATCH(document, sn_fbx_take, count);
    if (!fbx->takes) return false;
    for (; old; old = sn_fbx_sibling(old)) read_old_take(fbx, old, &fbx->takes[fbx->take_count++]);
    for (int32_t i = 0; i < fbx->objects.count; i++) {
        if (!sn_fbx_is_a(&objects[i], "AnimationStack", NULL)) continue;
        read_stack(fbx, &objects[i], &fbx->takes[fbx->take_count++]);
    }
    drop_empty_takes(fbx);
    return check_lengths(fbx);
}
