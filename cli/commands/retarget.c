#include "bake/plain/plain.h"
#include "command.h"
#include "formats/gltf/write.h"
#include "formats/listing.h"
#include "report/map.h"
#include "scene/clip/names.h"
#include "source.h"
#include "system/files.h"
#include "table.h"

#include <string.h>

typedef struct retargeting {
    cli_source *target;
    int32_t clip_count;
    sn_scene_clip *clips;
    sn_name_index names;
    int32_t map_count;
    cli_map *maps; // one for each skeleton among the sources
    bool names_by_file;
} retargeting;

static bool refuse_pack(const cli_source *source) {
    return !source->is_pack ||
           SN_FAIL(source->session->context, sn_in_file(source->path),
                   "is a baked pack, which has lost its source curves; give the file that it was "
                   "baked from, or play it on another rig with --library");
}

// A graph's events may name sockets of its own rig.
static bool drop_sockets(sn_context *context, sn_clip_options *options) {
    sn_scene_event *events = SN_NEW(context, sn_scene_event, options->event_count);
    for (int32_t i = 0; events && i < options->event_count; i++) {
        events[i] = options->events[i];
        events[i].socket = (sn_word){0};
    }
    options->events = events;
    return events != NULL;
}

static bool add_clip(retargeting *job, const sn_retargeter *r, int32_t index) {
    sn_context *context = r->context;
    const char *name = job->names_by_file
                           ? sn_name_clip_of_set(context, &r->source, index, "", &job->names)
                           : r->source.clips[index].name;
    if (job->clip_count == SN_MAX_CLIPS)
        return SN_FAIL(context, r->place, "there are more than the limit of %d clips",
                       SN_MAX_CLIPS);
    job->clips = sn_grow(context, job->clips, (size_t)job->clip_count, sizeof *job->clips);
    if (!name || !job->clips || !sn_name_set(context, &job->names, name, 0)) return false;
    sn_scene_clip *clip = &job->clips[job->clip_count++];
    if (!sn_carry_clip(r, index, clip)) return false;
    clip->name = name;
    clip->options.is_streamed = false;
    clip->options.fallback = (sn_word){0};
    return drop_sockets(context, &clip->options);
}

static bool note_map(retargeting *job, const sn_retargeter *r) {
    for (int32_t i = 0; i < job->map_count; i++) {
        if (!is_same_map(&job->maps[i].retargeter, r)) continue;
        job->maps[i].file_count++;
        return true;
    }
    job->maps = sn_grow(r->context, job->maps, (size_t)job->map_count, sizeof *job->maps);
    if (job->maps) job->maps[job->map_count++] = (cli_map){*r, 1};
    return job->maps != NULL;
}

static bool add_scene(retargeting *job, const cli_source *source) {
    const cli_settings *settings = &source->session->settings;
    const sn_scene *scene = &source->scene;
    sn_context *context = source->session->context;
    const sn_retarget_options options = {.when = SN_RETARGET_ALWAYS,
                                         .is_y_up = settings->up != UP_NOT_GIVEN};
    int32_t only = SN_NONE;
    sn_retargeter r;
    if ((settings->clip && !source_find_clip(source, settings->clip, &only)) ||
        !sn_open_retargeter(context, scene, &job->target->scene, &options, sn_in_file(source->path),
                            &r) ||
        !note_map(job, &r))
        return false;
    for (int32_t i = 0; settings->output && i < scene->clip_count; i++) {
        const bool is_left_out =
            scene->clips[i].options.is_slot || (job->names_by_file && sn_is_empty_take(scene, i));
        if ((only == SN_NONE ? !is_left_out : i == only) && !add_clip(job, &r, i)) return false;
    }
    return true;
}

static bool add_file(retargeting *job, const char *path) {
    cli_source source;
    const bool done = source_read(job->target->session, path, &source) && refuse_pack(&source) &&
                      add_scene(job, &source);
    source_close(&source);
    return done;
}

static bool add_sources(retargeting *job) {
    cli_session *session = job->target->session;
    const cli_settings *settings = &session->settings;
    for (int32_t i = 0; i + 1 < settings->file_count; i++) {
        sn_file_list list;
        if (!sn_list_files(&session->reader, settings->files[i], (sn_place){0}, &list))
            return false;
        const bool is_set = strcmp(list.names[0], settings->files[i]) != 0;
        job->names_by_file = is_set || settings->file_count > 2;
        for (int32_t k = 0; k < list.count; k++) {
            if (is_set && sn_is_one_file(list.names[k], job->target->path)) continue;
            if (!add_file(job, list.names[k])) return false;
        }
    }
    return job->clip_count > 0 || !settings->output ||
           SN_FAIL(session->context, sn_in_file(settings->files[0]),
                   "has no clips to retarget; the clips come first, and the character last");
}

// The character as it is, but with these clips and no graph.
static bool write_output(const retargeting *job, sn_output *output) {
    cli_source *target = job->target;
    cli_session *session = target->session;
    sn_scene *scene = &target->scene, plain;
    scene->clips = job->clips;
    scene->clip_count = job->clip_count;
    scene->first_clip = 0;
    scene->graph = NULL;
    if (sn_has_extension(output->path, ".snp")) {
        target->is_library = session->settings.is_library;
        if (!source_bake(target, session->settings.no_mesh)) return false;
        output->bytes = target->baked.bytes, output->size = target->baked.size;
    } else {
        const sn_bake_options bound = source_bound(target);
        if (!sn_make_plain(session->context, scene, &bound, SN_NONE, &plain) ||
            !sn_write_glb(session->context, &plain, output))
            return false;
    }
    return session_may_write(session, output->path) && sn_write_files(session->context, output, 1);
}

static void put_report(const retargeting *job, size_t size) {
    cli_json *json = &(cli_json){.context = job->target->session->context};
    open_object(json, NULL);
    put_unsigned(json, "bytes", size);
    open_array(json, "clips");
    for (int32_t i = 0; i < job->clip_count; i++) {
        open_object(json, NULL);
        put_text(json, "name", job->clips[i].name);
        put_seconds(json, "duration", job->clips[i].duration);
        close_object(json);
    }
    close_array(json);
    put_maps(json, job->maps, job->map_count);
    put_warnings(json);
    close_object(json);
}

static bool retarget(cli_source *target) {
    const cli_settings *settings = &target->session->settings;
    retargeting job = {.target = target};
    sn_output output = {.path = settings->output};
    if (!add_sources(&job) || (output.path && !write_output(&job, &output))) return false;
    session_show_messages(target->session);
    if (settings->json) put_report(&job, output.size);
    if (settings->json || settings->quiet) return true;
    print_maps(job.maps, job.map_count);
    if (!output.path) return true;
    putchar('\n');
    print_padded(output.path, 0);
    printf(": %d clip%s, %zu bytes\n", job.clip_count, plural(job.clip_count), output.size);
    return true;
}

static bool check_usage(cli_session *session) {
    const cli_settings *settings = &session->settings;
    if (settings->file_count < 2)
        return MISUSE(session, "TARGET is missing, as in \"%s\"", retarget_command.example);
    const char *output = settings->output, *target = settings->files[settings->file_count - 1];
    if (sn_is_folder(target))
        return MISUSE(session, "\"%s\" is a folder; the clips come first, and the character last",
                      target);
    const bool is_pack = output && sn_has_extension(output, ".snp");
    if (output && !is_pack && !sn_has_extension(output, ".glb"))
        return MISUSE(session, "the name after -o must end in .glb or .snp, not \"%s\"", output);
    return is_pack || !(settings->is_library || settings->no_mesh) ||
           MISUSE(session, "--%s is for a pack: -o OUT.snp",
                  settings->no_mesh ? "no-mesh" : "library");
}

// --scale and --up are the sources'. A target that needs them is given as a graph.
static bool run_retarget(cli_session *session) {
    if (!check_usage(session)) return false;
    cli_settings *settings = &session->settings;
    const cli_settings given = *settings;
    cli_source target;
    settings->scale = 0, settings->up = UP_NOT_GIVEN;
    bool done = source_read(session, given.files[given.file_count - 1], &target);
    *settings = given;
    done = done && refuse_pack(&target) && retarget(&target);
    source_close(&target);
    return done;
}

const cli_command retarget_command = {
    .name = "retarget",
    .arguments = "SOURCE... TARGET [-o OUT]",
    .summary = "Put the clips of files or folders on another rig, and print the map",
    .example = "sinew retarget mocap hero.glb -o moves.glb",
    .bit = FOR_RETARGET,
    .takes_many_files = true,
    .lists_files = true,
    .run = run_retarget};
