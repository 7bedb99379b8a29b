#include "command.h"
#include "formats/import.h"
#include "init/starter.h"
#include "json.h"
#include "scene/failure.h"
#include "source.h"
#include "system/files.h"
#include "table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// The real path of the folder that holds `file`, with a slash at its end.
static const char *trace_folder(sn_context *context, const char *file) {
    const char *folder = sn_path_beside(context, file, ".");
    char traced[SN_PATH_ROOM];
    if (!folder || !sn_trace_path(folder, traced)) return NULL;
    return sn_format(context, "%s%s", traced, traced[strlen(traced) - 1] == '/' ? "" : "/");
}

// `file` as seen from the folder that will hold `graph`.
static const char *path_from(sn_context *context, const char *graph, const char *file) {
    const char *here = trace_folder(context, graph),
               *to = here ? trace_folder(context, file) : NULL;
    if (!to) {
        sn_report_error(context, sn_in_file(graph), "cannot be written: %s", strerror(errno));
        return NULL;
    }
    const char *there = sn_format(context, "%s%s", to, sn_file_name(file));
    size_t shared = 0;
    for (size_t i = 0; there && here[i] && here[i] == there[i]; i++) {
        if (here[i] == '/') shared = i + 1;
    }
    if (!there || shared < sn_root_length(there)) return there; // on another drive
    const char *path = there + shared;
    for (size_t i = shared; path && here[i]; i++) {
        if (here[i] == '/') path = sn_format(context, "../%s", path);
    }
    return path;
}

// As if the text were at `path`. The messages go to `context`.
static sn_pack *bake_text(const cli_session *session, sn_context *context, const char *path,
                          const sn_prose *text) {
    sn_reader reader = {context, .allow_outside = session->reader.allow_outside};
    const sn_file file = {path, (const uint8_t *)sn_said(text), text->length};
    sn_scene scene;
    sn_baked baked;
    const bool is_baked =
        !text->failed && sn_import(&reader, &file, (sn_conversion){0}, &scene) &&
        sn_bake(context, &scene, &(sn_bake_options){.no_poses = true, .no_mesh = true}, &baked);
    if (!is_baked) return NULL;
    sn_error error;
    sn_pack *pack = sn_pack_view(baked.bytes, baked.size, NULL, &error);
    if (!pack) sn_pass_on_failure(context, sn_in_file(path), &error);
    return pack;
}

// What the survey says of the model has been said, and its own lines are not the user's. Returns
// how many warnings any graph of this model gets.
static int32_t pass_on_news(cli_session *session, const char *path, const sn_context *survey) {
    int32_t warnings = survey->warning_count;
    for (const sn_message *m = survey->messages; m; m = m->next) {
        const bool is_of_graph = strncmp(m->text, path, strlen(path)) == 0;
        if (!m->is_error && is_of_graph && m->line > 0) {
            warnings--;
        } else if (m->is_error || is_of_graph) {
            sn_repeat_message(session->context, m);
        }
    }
    return warnings;
}

static bool bakes_cleanly(const cli_session *session, sn_context *aside, const char *path,
                          const cli_starter *starter, const sn_pack *survey, int32_t allowed) {
    const int32_t before = aside->warning_count;
    sn_prose text = {.context = aside};
    write_starter(starter, survey, &text);
    sn_pack *trial = bake_text(session, aside, path, &text);
    const bool is_clean = trial && aside->warning_count - before <= allowed;
    sn_pack_close(trial);
    return is_clean;
}

// Steps are not kept together if they do not pair up, as in raw captures. Feet are left out for a
// body that has none, or whose gaits show no steps.
static bool write_graph(cli_session *session, const char *path, cli_starter *starter,
                        sn_prose *graph) {
    sn_context aside = sn_scratch_of(session->context);
    sn_prose text = {.context = &aside};
    write_survey(starter, &text);
    sn_pack *survey = bake_text(session, &aside, path, &text);
    const int32_t allowed = pass_on_news(session, path, &aside);
    if (survey) {
        starter->footing = FOOTING_IN_STEP;
        while (starter->footing > FOOTING_NONE &&
               !bakes_cleanly(session, &aside, path, starter, survey, allowed))
            starter->footing--;
        write_starter(starter, survey, graph);
    }
    sn_pack_close(survey);
    sn_context_free(&aside);
    return survey && !graph->failed;
}

static void report(const cli_session *session, const char *path) {
    if (session->settings.json) {
        cli_json *json = &(cli_json){.context = session->context};
        open_object(json, NULL);
        put_text(json, "file", path);
        put_warnings(json);
        close_object(json);
        return;
    }
    printf("Wrote it. Next: sinew view ");
    print_padded(path, 0);
    putchar('\n');
}

static bool start_graph(cli_source *source) {
    cli_session *session = source->session;
    const cli_settings *settings = &session->settings;
    if (source->is_pack || source->rive || source->scene.graph) {
        return SN_FAIL(
            session->context, sn_in_file(source->path),
            "has its own logic already; init takes a model: .glb .gltf .vrm .fbx or .bvh");
    }
    const char *name = sn_file_name(source->path);
    const char *path = settings->output ? settings->output
                                        : sn_format(session->context, "%.*s.yaml",
                                                    (int)sn_stem_length(name), name);
    if (!path) return false;
    if (sn_exists(path))
        return SN_FAIL(session->context, sn_in_file(path),
                       "exists already; delete it, or give another name with -o");
    cli_starter starter = {path_from(session->context, path, source->path), settings->scale,
                           .is_z_up = settings->up == UP_Z};
    sn_prose graph = {.context = session->context};
    if (!starter.file || !write_graph(session, path, &starter, &graph) ||
        !sn_write_file(session->context, path, graph.text, graph.length))
        return false;
    if (source->scene.clip_count == 0) {
        sn_warn(session->context, sn_in_file(source->path),
                "has no clips, so it stands in its rest pose; the graph can take them from another "
                "file, as in `idle: {file: moves.glb, from: Idle, loop: true}`");
    }
    report(session, path);
    return true;
}

static bool run_init(cli_session *session) {
    return with_outline(session, start_graph);
}

const cli_command init_command = {.name = "init",
                                  .arguments = "MODEL",
                                  .summary =
                                      "Write a first graph from a character's clips, ready to view",
                                  .example = "sinew init Knight.glb",
                                  .bit = FOR_INIT,
                                  .run = run_init};
