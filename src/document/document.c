#include "document/sections.h"

#include "document/clip/sets.h"
#include "document/match/match.h"
#include "document/modifiers/profiles.h"
#include "document/variant/lineage.h"
#include "document/variant/overlay.h"

static const sn_vocabulary graph_keys = {
    "a graph", SN_WORDS("sinew", "name", "character", "rig", "body", "palette", "inputs", "clips",
                        "layers", "sockets", "masks", "roles", "tolerances", "curves", "slots",
                        "extends", "joints", "lod", "modifiers")};

bool sn_check_version(sn_context *context, const sn_value *root, bool is_variant) {
    sn_field field = sn_record_get(&(sn_record){.node = root}, "sinew");
    double version = 0;
    if (!field.node) {
        if (is_variant) return true;
        sn_report_error(context, root->place, "a graph needs `sinew: 1`, its format's version");
    } else if (!sn_field_is_number(field, &version)) {
        sn_field_refuse(context, field, "the format's version, 1");
    } else if (version != 1) {
        return SN_FAIL(
            context, field.node->place,
            "graph format %.20s is not supported by this version of Sinew, which reads `sinew: 1`",
            field.node->text);
    }
    return true;
}

static void read_skeleton(sn_graph_reader *r, const sn_record *graph) {
    sn_field character = sn_record_get(graph, "character"), rig = sn_record_get(graph, "rig");
    r->has_rig = character.node || rig.node;
    if (character.node) {
        sn_record_forbid(r->context, graph, "rig", "cannot stand beside `character`; keep one");
        sn_read_character(r, character);
    } else if (!rig.node && !graph->has_stray_key &&
               sn_borrow_character(r, sn_record_get(graph, "layers").node)) {
        r->has_rig = true;
    } else {
        sn_read_rig(r, rig);
    }
    // A mistyped `character` would otherwise bring an error for each of its joints and clips.
    r->rig_is_faulty |= !r->has_rig && graph->has_stray_key;
    sn_read_aliases(r, sn_record_get(graph, "joints"));
    sn_index_joints(r->context, r->scene, &r->joints);
}

int32_t sn_look_up_joint(sn_graph_reader *r, sn_word name) {
    if (r->rig_is_faulty) return SN_NONE;
    int32_t joint = sn_name_find(&r->joints, name.text);
    if (joint != SN_NONE) return joint;
    if (sn_name_find(&r->doubts, name.text) != SN_NONE) {
        r->rig_is_faulty = true; // an alias that was reported
    } else {
        sn_report_unknown(r->context, name.place, &r->joints, "joint", name.text);
    }
    return SN_NONE;
}

// A section under a mistyped key would declare names.
static bool may_lack_a_section(const sn_record *record) {
    for (int32_t i = 0; record->has_stray_key && i < record->node->count; i++) {
        sn_field item = sn_field_item((sn_field){.node = record->node}, i);
        if (sn_find_word(graph_keys.known, item.key.text) != SN_NONE) continue;
        if (item.node->count > 0) return true;
    }
    return false;
}

static void read_sections(sn_graph_reader *r, const sn_record *record, sn_scene_graph *graph) {
    sn_word name = {.text = ""};
    sn_field named = sn_record_get(record, "name");
    if (!sn_field_is_blank(named)) sn_field_word(r->context, named, "a name", &name);
    graph->name = name.text;
    r->morphs_are_faulty = may_lack_a_section(record);
    r->is_past_checking |= r->morphs_are_faulty;
    read_skeleton(r, record);
    r->scene->graph = graph;
    sn_read_body(r, sn_record_get(record, "body"), sn_record_get(record, "palette"));
    sn_read_curve_names(r, sn_record_get(record, "curves"));
    sn_read_rig_options(r, record);
    sn_read_inputs(r, sn_record_get(record, "inputs"), graph);
    sn_read_clips(r, sn_record_get(record, "clips"));
    if (r->context->is_out_of_memory) return; // the rest looks clips up, and some may lack names
    sn_read_slots(r, sn_record_get(record, "slots"));
    sn_read_layers(r, sn_record_get(record, "layers"), graph);
    sn_read_modifiers(r, sn_record_get(record, "modifiers"), SN_NONE, graph);
    sn_imply_feet(r, graph);
    sn_read_lods(r->context, sn_record_get(record, "lod"), graph);
}

// Each graph of the chain over those before it, or NULL.
static const sn_value *merge_chain(sn_graph_reader *r, sn_lineage *lineage) {
    sn_context *context = r->context;
    const sn_document *document = r->document;
    const sn_value *merged = NULL;
    for (int32_t i = 0; i < document->root_count; i++) {
        const sn_value *root = document->roots[i];
        if (root->kind != SN_VALUE_MAP) {
            sn_report_error(context, root->place,
                            "a graph is a mapping that begins with `sinew: 1`");
            return NULL;
        }
        if (!sn_check_version(context, root, i > 0)) return NULL;
        root = sn_take_in_profiles(context, document, merged, root);
        if (!root) return NULL;
        root = sn_expand_clip_sets(r, root);
        if (!root) return NULL;
        merged = merged ? sn_overlay(context, merged, root) : root;
        if (!merged) return NULL;
        sn_add_generation(context, lineage, root, merged);
    }
    return merged;
}

// The baker counts only the states that are left.
static bool check_removed_states(sn_context *context, const sn_document *document,
                                 const sn_lineage *lineage) {
    int32_t count = 0;
    for (int kind = SN_HANDLE_STATE; kind < SN_HANDLE_KINDS; kind++) {
        count += lineage->handles[kind].count;
    }
    return lineage->count == 1 || count <= SN_MAX_STATES ||
           SN_FAIL(context, sn_in_file(document->path),
                   "with those of its bases, the graph has more than the limit of %d states",
                   SN_MAX_STATES);
}

bool sn_read_document(sn_context *context, const sn_document *document, sn_scene *scene) {
    sn_scene_graph *graph = SN_NEW(context, sn_scene_graph, 1);
    sn_lineage *lineage = SN_NEW(context, sn_lineage, 1);
    sn_graph_reader r = {.context = context, .document = document, .scene = scene};
    const sn_value *root = graph && lineage ? merge_chain(&r, lineage) : NULL;
    if (!root || !check_removed_states(context, document, lineage)) return false;
    graph->lineage = lineage;
    sn_record record;
    if (!sn_open_record(context, (sn_field){.node = root}, &graph_keys, &record)) return false;

    *scene = (sn_scene){0};
    read_sections(&r, &record, graph);
    scene->file = document->path;
    scene->format = "graph";
    bool is_sound = context->error_count == document->errors_before;
    r.is_past_checking |= document->filter != NULL;
    if (!is_sound) sn_check_the_rest(&r);
    sn_sort_messages(context, lineage->files, lineage->count);
    return is_sound;
}
