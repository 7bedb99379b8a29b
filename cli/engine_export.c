#include "engine_export.h"

#include "builder/unpack.h"
#include "engines/engines.h"
#include "json.h"
#include "source.h"
#include "system/files.h"
#include "table.h"

#include <string.h>

static void report(const cli_session *session, const sn_engine_assets *assets) {
    size_t size = 0;
    for (int32_t i = 0; i < assets->count; i++) size += assets->files[i].size;
    if (!session->settings.json) {
        print_padded(session->settings.output, 0);
        printf(": %d files, %zu bytes; README.md lists %d thing%s that did not carry over\n",
               assets->count, size, assets->loss_count, plural(assets->loss_count));
        return;
    }
    cli_json *json = &(cli_json){.context = session->context};
    open_object(json, NULL);
    put_unsigned(json, "bytes", size);
    open_array(json, "files");
    for (int32_t i = 0; i < assets->count; i++) put_text(json, NULL, assets->files[i].path);
    close_array(json);
    put_integer(json, "lost", assets->loss_count);
    put_warnings(json);
    close_object(json);
}

// The files' names are common ones, so a folder must have none of them unless it is an export.
static bool may_replace(cli_session *session, const sn_engine_assets *assets) {
    const char *taken = NULL;
    int32_t marks = 0;
    for (int32_t i = 0; i < assets->count; i++) {
        const char *path = assets->files[i].path, *name = sn_file_name(path);
        if (!session_may_write(session, path)) return false;
        if (!sn_exists(path)) continue;
        taken = path;
        marks += !strcmp(name, "graph.json") || !strcmp(name, "timing.md");
    }
    return !taken || marks == 2 ||
           MISUSE(session,
                  "\"%s\" is there already, and is no earlier export's; choose a new folder",
                  taken);
}

static bool save(cli_session *session, sn_engine_assets *assets) {
    const char *folder = session->settings.output;
    for (int32_t i = 0; i < assets->count; i++) {
        assets->files[i].path = sn_format(session->context, "%s/%s", folder, assets->files[i].path);
        if (!assets->files[i].path) return false;
    }
    return may_replace(session, assets) &&
           sn_write_folder(session->context, folder, assets->files, assets->count);
}

static bool export_source(cli_source *source) {
    cli_session *session = source->session;
    sn_context *context = session->context;
    if (source_machine_count(source) == 0) {
        return SN_FAIL(context, sn_in_file(source->path),
                       "has no states to hand to an engine; give a graph file with layers, or "
                       "export a .glb");
    }
    sn_scene character = source->scene;
    const char *file = sn_file_name(source->path);
    const char *title = sn_copy_text(context, file, strcspn(file, "."));
    sn_engine_assets assets;
    if (!title || !source_bake(source, true) ||
        (source->is_pack &&
         !sn_unpack_character(context, source->pack, source->path, &character)) ||
        !sn_make_engine_assets(context, sn_find_engine(session->settings.target), source->pack,
                               &character, title, &assets)) {
        return false;
    }
    session_show_messages(session);
    if (!save(session, &assets)) return false;
    report(session, &assets);
    return true;
}

bool export_for_engine(cli_session *session) {
    const char *target = session->settings.target;
    if (sn_find_engine(target) == SN_ENGINE_COUNT) {
        return MISUSE(session, "--target needs godot, unity or unreal, not \"%s\"", target);
    }
    session->reader.wants_finishes = true;
    return with_source(session, export_source);
}
