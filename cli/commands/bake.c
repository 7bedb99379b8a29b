#include "check/findings.h"
#include "choice.h"
#include "command.h"
#include "depfile.h"
#include "formats/listing.h"
#include "header.h"
#include "report/clips.h"
#include "scene/clip/names.h"
#include "scene/retarget/retarget.h"
#include "source.h"
#include "table.h"

#include <string.h>

static bool refuse_pack(const cli_source *source) {
    if (!source->is_pack) return true;
    return SN_FAIL(source->session->context, sn_in_file(source->path),
                   "is already a pack; bake the file that it was made from");
}

// As a graph's `files` does.
static bool name_by_file(sn_context *context, const sn_scene *scene, sn_scene *more) {
    sn_name_index taken = {0};
    sn_scene_clip *clips = SN_NEW(context, sn_scene_clip, more->clip_count);
    if (!sn_index_clips(context, scene, &taken)) return false;
    for (int32_t i = 0; clips && i < more->clip_count; i++) {
        clips[i] = more->clips[i];
        clips[i].name = sn_name_clip_of_set(context, more, i, "", &taken);
        if (!clips[i].name) return false;
    }
    if (clips) more->clips = clips;
    return clips != NULL;
}

static bool is_mixamo_take(const sn_scene *scene) {
    return scene->clip_count == 1 && strcmp(scene->clips->name, "mixamo.com") == 0;
}

static bool add_clips_of(cli_session *session, sn_scene *scene, const char *path, bool is_of_set) {
    const sn_retarget_options options = {.is_y_up = session->settings.up != UP_NOT_GIVEN};
    cli_source more;
    bool added = source_read(session, path, &more) && refuse_pack(&more);
    if (added && (is_of_set || is_mixamo_take(&more.scene)))
        added = name_by_file(session->context, scene, &more.scene);
    added = added && sn_add_clips_of(session->context, scene, &more.scene, &options);
    source_close(&more);
    return added;
}

// A file, a folder or a pattern. The character may lie among the clips.
static bool add_argument(cli_source *source, const char *argument) {
    cli_session *session = source->session;
    sn_file_list list;
    if (!sn_list_files(&session->reader, argument, (sn_place){0}, &list)) return false;
    const bool is_set = strcmp(list.names[0], argument) != 0;
    for (int32_t i = 0; i < list.count; i++) {
        if (is_set && sn_is_one_file(list.names[i], source->path)) continue;
        if (!add_clips_of(session, &source->scene, list.names[i], is_set)) return false;
    }
    return true;
}

// A library of the later files leaves the first one's clips out, so their names are free meanwhile.
static bool add_later_clips(cli_source *source) {
    cli_session *session = source->session;
    const cli_settings *settings = &session->settings;
    sn_scene *scene = &source->scene;
    const sn_scene_clip *own = scene->clips;
    const int32_t apart =
        settings->is_library && settings->clips.count == 0 ? scene->clip_count : 0;
    sn_scene_clip *clips = SN_NEW(session->context, sn_scene_clip, scene->clip_count);
    if (!clips) return false;
    for (int32_t i = 0; i < scene->clip_count; i++) clips[i] = own[i];
    for (int32_t i = 0; i < apart; i++) clips[i].name = "";
    scene->clips = clips;
    session->reader.filter = NULL; // its numbers are the first file's
    for (int32_t i = 1; i < settings->file_count; i++) {
        if (!add_argument(source, settings->files[i])) return false;
    }
    for (int32_t i = 0; i < apart; i++) scene->clips[i].name = own[i].name;
    return true;
}

static bool check_side_output(cli_session *session, const char *option, const char *path,
                              const char *other, const char *extension) {
    if (!path) return true;
    const char *pack = session->settings.output;
    if (!path[0] || is_same_file(session->context, path, pack) ||
        (other && is_same_file(session->context, path, other))) {
        return MISUSE(session, "--%s needs a name of its own, such as \"%s.%s\"", option, pack,
                      extension);
    }
    return session_may_write(session, path);
}

static bool check_outputs(cli_session *session) {
    const cli_settings *settings = &session->settings;
    return session_may_write(session, settings->output) &&
           check_side_output(session, "depfile", settings->depfile, NULL, "d") &&
           check_side_output(session, "header", settings->header, settings->depfile, "h");
}

// The pack goes last, so that no failure follows its replacement.
static bool write_outputs(const cli_source *source, const void *bytes, size_t size) {
    cli_session *session = source->session;
    const cli_settings *settings = &session->settings;
    sn_output outputs[3];
    int32_t count = 0;
    if (settings->depfile) {
        outputs[count].path = settings->depfile;
        if (!make_depfile(&session->reader, settings->output, &outputs[count++])) return false;
    }
    if (settings->header) {
        outputs[count].path = settings->header;
        if (!make_header(source, &outputs[count++])) return false;
    }
    outputs[count++] = (sn_output){settings->output, bytes, size};
    return sn_write_files(session->context, outputs, count);
}

static void put_report(const cli_source *source) {
    cli_json *json = &(cli_json){.context = source->session->context};
    open_object(json, NULL);
    put_unsigned(json, "bytes", source->baked.size);
    put_double(json, "tolerance", source->baked.tolerance);
    put_double(json, "shell", source->baked.shell);
    put_clips(json, source->pack);
    put_warnings(json);
    close_object(json);
}

static void print_report(const cli_source *source) {
    print_padded(source->session->settings.output, 0);
    printf(": %s%zu bytes, with a tolerance of %.3g at %.3g from each joint\n",
           source->is_library ? "a library of " : "", source->baked.size, source->baked.tolerance,
           source->baked.shell);
    print_clips(source->session->context, source->pack);
}

static void put_list(cli_session *session, const char **words, int32_t count) {
    cli_json *json = &(cli_json){.context = session->context};
    open_object(json, NULL);
    open_array(json, "clips");
    for (int32_t i = 0; i < count; i++) {
        if (words[i]) put_text(json, NULL, words[i]);
    }
    close_array(json);
    open_array(json, "files");
    for (int32_t i = 0; i < session->reader.path_count; i++)
        put_text(json, NULL, session->reader.paths[i]);
    close_array(json);
    close_object(json);
}

static bool write_list(const cli_source *source) {
    const int32_t count = source->scene.clip_count;
    const char **words = words_for_clips(source, source->chosen_clips);
    size_t size = 0;
    for (int32_t i = 0; words && i < count; i++) size += words[i] ? strlen(words[i]) + 1 : 0;
    char *text = words ? sn_alloc(source->session->context, size + 1, 1) : NULL, *end = text;
    if (!text) return false;
    for (int32_t i = 0; i < count; i++) {
        if (words[i]) end += sprintf(end, "%s\n", words[i]);
    }
    if (!write_outputs(source, text, size)) return false;
    if (source->session->settings.json) put_list(source->session, words, count);
    return true;
}

static bool bake(cli_source *source) {
    const cli_settings *settings = &source->session->settings;
    if (!refuse_pack(source)) return false;
    const int32_t own_count = source->scene.clip_count;
    if (!add_later_clips(source)) return false;
    source->is_library = bakes_library(settings);
    source->chosen_clips = choose_clips(source, own_count);
    if (!source->chosen_clips || !check_outputs(source->session)) return false;
    if (settings->lists_clips) return write_list(source);
    if (!source_bake(source, settings->no_mesh) || !warn_of_findings(source)) return false;
    if (!write_outputs(source, source->baked.bytes, source->baked.size)) return false;
    if (settings->json || !settings->quiet) (settings->json ? put_report : print_report)(source);
    return true;
}

static bool run_bake(cli_session *session) {
    const cli_settings *settings = &session->settings;
    if (settings->header && (settings->lists_clips || bakes_library(settings))) {
        return MISUSE(session,
                      "--header is for a graph's own pack; a library has no handles, and its clips "
                      "get their numbers when it is attached");
    }
    session->reader.filter = filter_for(session);
    return with_source(session, bake);
}

const cli_command bake_command = {
    .name = "bake",
    .arguments = "FILE... -o OUT.snp",
    .summary = "Write a pack: the first FILE gives the rig, later ones and folders add clips",
    .example = "sinew bake hero.glb moves.glb -o hero.snp",
    .bit = FOR_BAKE,
    .takes_many_files = true,
    .lists_files = true,
    .needs_output = true,
    .run = run_bake};
