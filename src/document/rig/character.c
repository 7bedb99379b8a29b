// The model files that a graph names, and the one that is its `character`.
#include "document/sections.h"

static const sn_vocabulary character_keys = {"a character",
                                             SN_WORDS("file", "scale", "up", "hide")};

static const sn_vocabulary up_axes = {"an up axis", SN_WORDS("y", "z")};

static bool index_clips(sn_context *context, sn_named_model *model) {
    for (int32_t i = 0; i < model->scene.clip_count; i++) {
        if (!sn_name_add(context, &model->clips, model->scene.clips[i].name, i)) return false;
    }
    return true;
}

// The one that is kept under `name`, until another is added. `is_new` if it has yet to be filled.
static sn_named_model *model_named(sn_graph_reader *r, const char *name, bool *is_new) {
    if (!name) return NULL;
    const int32_t index = sn_name_find(&r->model_names, name), count = r->model_names.count;
    *is_new = index == SN_NONE;
    if (!*is_new) return &r->models[index];
    sn_named_model *models = sn_grow(r->context, r->models, (size_t)count, sizeof *models);
    if (!models || !sn_name_set(r->context, &r->model_names, name, count)) return NULL;
    r->models = models;
    return &models[count];
}

static bool convert(sn_graph_reader *r, int32_t original, sn_word file, sn_conversion conversion,
                    sn_named_model *model) {
    bool is_new = false;
    sn_named_model *copy = model_named(
        r, sn_format(r->context, "as %d %a %d", original, conversion.scale, conversion.z_up),
        &is_new);
    if (!copy) return false;
    if (is_new) {
        if (r->models[original].conversion_count++ >= SN_MAX_CONVERSIONS) {
            return SN_FAIL(r->context, file.place,
                           "a file can be taken with %d different settings of `scale` and `up`, "
                           "and this is one more",
                           SN_MAX_CONVERSIONS);
        }
        *copy = r->models[original];
        copy->readable = sn_scene_convert(r->context, &copy->scene, conversion);
    }
    *model = *copy;
    return model->readable;
}

// A file is read once, and an unreadable one is reported once.
static bool load(sn_graph_reader *r, sn_word file, sn_conversion conversion,
                 sn_named_model *model) {
    const sn_document *document = r->document;
    if (document->locate) file.text = document->locate(document->user, file);
    const char *identity =
        file.text && document->identify ? document->identify(document->user, file.text) : file.text;
    bool is_new = false;
    sn_named_model *original =
        identity ? model_named(r, sn_format(r->context, "file %s", identity), &is_new) : NULL;
    if (!original) return false;
    if (is_new) {
        original->readable = document->load_model(document->user, file, &original->scene) &&
                             index_clips(r->context, original);
    }
    if (original->readable && (conversion.scale != 1 || conversion.z_up))
        return convert(r, (int32_t)(original - r->models), file, conversion, model);
    *model = *original;
    return model->readable;
}

bool sn_read_named_model(sn_graph_reader *r, const sn_record *record, sn_word file,
                         sn_named_model *model) {
    sn_context *context = r->context;
    sn_conversion conversion = {.scale = 1};
    int32_t errors_before = context->error_count;
    sn_field_positive(context, sn_record_get(record, "scale"), &conversion.scale);
    conversion.z_up = sn_field_choice(context, sn_record_get(record, "up"), &up_axes) == 1;
    return file.text && context->error_count == errors_before && load(r, file, conversion, model);
}

bool sn_read_model(sn_graph_reader *r, const sn_record *record, sn_named_model *model) {
    sn_word file = {0};
    sn_field_word(r->context, sn_record_need(r->context, record, "file"), "a path", &file);
    return sn_read_named_model(r, record, file, model);
}

// Editors show a mesh under its node's name, which is often not its own, so both serve.
static bool index_meshes(sn_context *context, const sn_scene *scene, sn_name_index *names) {
    for (int32_t i = 0; i < scene->mesh_count; i++) {
        const sn_scene_mesh *mesh = &scene->meshes[i];
        if (!sn_name_set(context, names, mesh->name, i)) return false;
        if (!sn_name_set(context, names, scene->joints[mesh->joint].name, i)) return false;
    }
    return true;
}

// Into new arrays, since the file's own scene is shared with the clips that name that file.
static void drop_meshes(sn_context *context, sn_scene *scene, const sn_name_index *hidden) {
    const sn_scene all = *scene;
    sn_scene_mesh *meshes = SN_NEW(context, sn_scene_mesh, all.mesh_count);
    sn_scene_geometry *geometries = SN_NEW(context, sn_scene_geometry, all.geometry_count);
    int32_t *number_of = SN_NEW(context, int32_t, all.geometry_count); // counted from 1
    if (!meshes || !geometries || !number_of) return;
    scene->meshes = meshes;
    scene->geometries = geometries;
    scene->mesh_count = scene->geometry_count = 0;
    for (int32_t i = 0; i < all.mesh_count; i++) {
        sn_scene_mesh mesh = all.meshes[i];
        if (sn_name_find(hidden, mesh.name) != SN_NONE) continue;
        if (sn_name_find(hidden, all.joints[mesh.joint].name) != SN_NONE) continue;
        if (number_of[mesh.geometry] == 0) {
            geometries[scene->geometry_count++] = all.geometries[mesh.geometry];
            number_of[mesh.geometry] = scene->geometry_count;
        }
        mesh.geometry = number_of[mesh.geometry] - 1;
        meshes[scene->mesh_count++] = mesh;
    }
}

static void hide_meshes(sn_graph_reader *r, sn_field field) {
    sn_context *context = r->context;
    sn_word *words = NULL;
    int32_t count = sn_field_words(context, field, "a mesh's name", &words);
    bool may_be_absent = field.node && field.node->is_left_over;
    sn_name_index names = {0}, hidden = {0};
    if (count == 0 || r->rig_is_faulty || !index_meshes(context, r->scene, &names)) return;
    for (int32_t i = 0; i < count; i++) {
        if (sn_name_find(&names, words[i].text) == SN_NONE && !may_be_absent) {
            sn_report_unknown(context, words[i].place, &names, "mesh", words[i].text);
        }
        sn_name_set(context, &hidden, words[i].text, i);
    }
    drop_meshes(context, r->scene, &hidden);
}

void sn_read_character(sn_graph_reader *r, sn_field field) {
    sn_field hide = {0};
    sn_record record;
    sn_word file;
    bool loaded = false;
    if (!sn_field_is(field, SN_VALUE_MAP)) {
        loaded = sn_field_word(r->context, field, "a path", &file) &&
                 load(r, file, (sn_conversion){.scale = 1}, &r->character);
    } else if (sn_open_record(r->context, field, &character_keys, &record)) {
        loaded = sn_read_model(r, &record, &r->character);
        hide = sn_record_get(&record, "hide");
    }
    r->rig_is_faulty = !loaded;
    if (loaded) *r->scene = r->character.scene;
    hide_meshes(r, hide);
}
