#include "source.h"

#include "base/scalar.h"
#include "formats/import.h"
#include "formats/rive/read.h"
#include "pack/pack.h"
#include "rive/choice.h"
#include "scene/failure.h"
#include "scene/graph/graph.h"
#include "scene/text/text.h"
#include "sinew/sockets.h"

#include <string.h>

enum { MAX_LISTED_CLIPS = 24 };

static bool view_pack(cli_source *source, const void *bytes, size_t size) {
    sn_error error;
    sn_pack_desc desc = {.isa = source->session->settings.isa};
    source->pack = sn_pack_view_named(source->path, bytes, size, &desc, &error);
    return source->pack || sn_pass_on_failure(source->session->context, (sn_place){0}, &error);
}

bool refuse_source_options(cli_session *session, const char *path) {
    const cli_settings *settings = &session->settings;
    const struct {
        const char *name;
        bool given;
    } options[] = {
        {"scale", settings->scale > 0},         {"up", settings->up != UP_NOT_GIVEN},
        {"tolerance", settings->tolerance > 0}, {"preset", settings->preset != PRESET_NOT_GIVEN},
        {"shell", settings->shell > 0},         {"exact", settings->exact}};
    for (size_t i = 0; i < SN_COUNT_OF(options); i++) {
        if (!options[i].given) continue;
        return MISUSE(session,
                      "--%s does not apply to \"%s\", a pack that is already baked; use it on the "
                      "file that the pack was baked from",
                      options[i].name, path);
    }
    return true;
}

static bool read_source(cli_session *session, const char *path, bool is_outline,
                        cli_source *source) {
    *source = (cli_source){.session = session, .path = path, .is_outline = is_outline};
    sn_file file;
    if (!sn_read_source(&session->reader, path, (sn_place){0}, &file)) return false;
    if (sn_is_rive(&file)) return rive_read(source, &file);
    if (!refuse_rive_options(source)) return false;
    source->is_pack = sn_is_pack(&file);
    if (source->is_pack) {
        return refuse_source_options(session, path) && view_pack(source, file.bytes, file.size);
    }
    sn_conversion conversion = {session->settings.scale, session->settings.up == UP_Z};
    return sn_import(&session->reader, &file, conversion, &source->scene);
}

bool source_read(cli_session *session, const char *path, cli_source *source) {
    return read_source(session, path, false, source);
}

void source_close(cli_source *source) {
    sn_pack_close(source->pack);
    source->pack = NULL;
    while (source->libraries.count > 0)
        sn_pack_close(source->libraries.items[--source->libraries.count].pack);
}

bool with_source(cli_session *session, bool (*use)(cli_source *source)) {
    cli_source source;
    bool done = source_read(session, session->settings.files[0], &source) && use(&source);
    source_close(&source);
    return done;
}

bool with_outline(cli_session *session, bool (*use)(cli_source *source)) {
    cli_source source;
    bool done = read_source(session, session->settings.files[0], true, &source) && use(&source);
    source_close(&source);
    return done;
}

// NULL if one thread will do, or if no more can be had: the pack is the same.
static sn_pool *pool_for(const cli_source *source) {
    const uint64_t given = source->session->settings.bake_threads;
    const int64_t wanted = given ? (int64_t)given : sn_processor_count();
    const int32_t count = (int32_t)sn_clamp_int(source->scene.clip_count, 1, wanted);
    return count > 1 ? sn_pool_create(&(sn_pool_desc){.thread_count = count}, NULL) : NULL;
}

sn_bake_options source_bound(const cli_source *source) {
    const cli_settings *settings = &source->session->settings;
    return (sn_bake_options){.tolerance = settings->tolerance,
                             .shell = settings->shell,
                             .preset = settings->preset == PRESET_MOBILE ? SN_PRESET_MOBILE
                                                                         : SN_PRESET_DESKTOP};
}

bool source_bake(cli_source *source, bool no_mesh) {
    if (source->pack) return true;
    cli_session *session = source->session;
    sn_pool *pool = pool_for(source);
    sn_bake_options options = source_bound(source);
    options.jobs = sn_pool_jobs(pool);
    options.no_mesh = no_mesh;
    options.no_poses = session->settings.no_poses;
    options.is_library = source->is_library;
    options.chosen_clips = source->chosen_clips;
    options.progress = progress_update;
    options.user = &session->progress;
    progress_begin(&session->progress, "baking");
    bool baked = sn_bake(session->context, &source->scene, &options, &source->baked);
    sn_pool_destroy(pool);
    session_show_messages(session);
    return baked && view_pack(source, source->baked.bytes, source->baked.size);
}

void source_need_only_clip(cli_source *source, int32_t clip) {
    sn_scene *scene = &source->scene;
    // In a graph one clip can decide another's root motion.
    if (scene->graph) return;
    // The first clip may count toward the height, and so toward every clip's tolerance.
    for (int32_t i = scene->rest_is_no_pose ? 1 : 0; i < scene->clip_count; i++) {
        if (i != clip) scene->clips[i].track_count = scene->clips[i].offset_count = 0;
    }
}

int32_t source_machine_count(const cli_source *source) {
    if (!source->is_pack) return source->scene.graph ? source->scene.graph->layer_count : 0;
    const sn_layer_info first = sn_get_layer(source->pack, 0);
    return first.state_count > 0 || first.driver != SN_DRIVER_MACHINE ? sn_layer_count(source->pack)
                                                                      : 0;
}

static bool has_clips_in_pack(const cli_source *source) {
    return source->is_pack || source->libraries.count > 0;
}

int32_t source_clip_count(const cli_source *source) {
    return has_clips_in_pack(source) ? sn_get_pack_info(source->pack).clip_count
                                     : source->scene.clip_count;
}

const char *source_clip_name(const cli_source *source, int32_t clip) {
    return has_clips_in_pack(source) ? sn_get_clip(source->pack, clip).name
                                     : source->scene.clips[clip].name;
}

const char *source_list_clips(const cli_source *source) {
    sn_context *context = source->session->context;
    int32_t count = source_clip_count(source);
    const char *list = "";
    for (int32_t i = 0; list && i < count && i < MAX_LISTED_CLIPS; i++) {
        const char *name = source_clip_name(source, i), *comma = i ? ", " : "";
        list = name[0] ? sn_format(context, "%s%s\"%.60s\"", list, comma, name)
                       : sn_format(context, "%s%s\"#%d\"", list, comma, i);
    }
    if (list && count > MAX_LISTED_CLIPS) {
        list = sn_format(context, "%s and %d more that \"sinew info\" lists", list,
                         count - MAX_LISTED_CLIPS);
    }
    return list ? list : "";
}

bool source_find_clip(const cli_source *source, const char *name, int32_t *clip) {
    int32_t count = source_clip_count(source);
    *clip = has_clips_in_pack(source) ? sn_find_clip(source->pack, name)
                                      : sn_scene_find_clip(&source->scene, name);
    if (*clip == SN_NONE) *clip = sn_parse_index(name, count);
    if (*clip != SN_NONE) return true;

    sn_context *context = source->session->context;
    sn_place place = sn_in_file(source->path);
    if (count == 0) return SN_FAIL(context, place, "no clip \"%s\"; it has no clips", name);
    if (name[0] == '#') {
        return SN_FAIL(context, place, "no clip \"%s\"; they go from #0 to #%d", name, count - 1);
    }
    sn_hint hint = {.wanted = name};
    for (int32_t i = 0; i < count; i++) sn_hint_offer(&hint, source_clip_name(source, i));
    if (sn_hint_text(&hint)[0]) {
        return SN_FAIL(context, place, "no clip \"%s\"%s", name, sn_hint_text(&hint));
    }
    return SN_FAIL(context, place, "no clip \"%s\"; it has %s", name, source_list_clips(source));
}

typedef const char *name_getter(const sn_pack *pack, int32_t index);

static bool find_named(const cli_source *source, const char *what, name_getter *name_of,
                       int32_t count, const char *name, int32_t *found) {
    for (*found = 0; *found < count; ++*found) {
        if (strcmp(name_of(source->pack, *found), name) == 0) return true;
    }
    *found = sn_parse_index(name, count);
    if (*found != SN_NONE) return true;

    sn_hint hint = {.wanted = name};
    for (int32_t i = 0; i < count; i++) sn_hint_offer(&hint, name_of(source->pack, i));
    const char *advice = sn_hint_text(&hint);
    if (!advice[0]) advice = count ? "; \"sinew info\" lists them" : "; it has none";
    return SN_FAIL(source->session->context, sn_in_file(source->path), "no %s \"%s\"%s", what, name,
                   advice);
}

static const char *joint_name(const sn_pack *pack, int32_t joint) {
    return sn_get_joint(pack, joint).name;
}

static const char *socket_name(const sn_pack *pack, int32_t socket) {
    return sn_get_socket(pack, socket).name;
}

bool source_find_joint(const cli_source *source, const char *name, int32_t *joint) {
    int32_t count = sn_get_pack_info(source->pack).joint_count;
    return find_named(source, "joint", joint_name, count, name, joint);
}

bool source_find_socket(const cli_source *source, const char *name, int32_t *socket) {
    return find_named(source, "socket", socket_name, sn_socket_count(source->pack), name, socket);
}
