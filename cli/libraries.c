#include "libraries.h"

#include "sinew/library.h"
#include "sinew/retarget.h"

// `clip_count` runs on, so that too many are refused before any library is attached.
static bool open_library(const cli_source *source, const char *path, int64_t *clip_count,
                         cli_source *library) {
    const bool is_read = source_read(source->session, path, library);
    library->is_library = true;
    if (!is_read || !source_bake(library, true)) return false;
    return (*clip_count += sn_clip_count(library->pack)) <= SN_MAX_KNOWN_CLIPS ||
           SN_FAIL(source->session->context, sn_in_file(path),
                   "does not fit %s: with its libraries a pack can know %d clips", source->path,
                   SN_MAX_KNOWN_CLIPS);
}

// If it succeeds, the source owns the library's pack.
static bool attach(cli_source *source, cli_source *library) {
    sn_error error;
    if (!sn_attach_retargeted(source->pack, library->pack, &error)) {
        return SN_FAIL(source->session->context, sn_in_file(library->path), "does not fit %s: %s",
                       source->path, error.message);
    }
    source->libraries.items[source->libraries.count++] =
        (sn_script_library){library->path, library->pack};
    library->pack = NULL;
    return true;
}

bool attach_libraries(cli_source *source, bool no_mesh) {
    const cli_list *paths = &source->session->settings.libraries;
    if (source->libraries.count == paths->count) return true;
    source->libraries.items = SN_NEW(source->session->context, sn_script_library, paths->count);
    cli_source *opened = SN_NEW(source->session->context, cli_source, paths->count);
    if (!source->libraries.items || !opened || !source_bake(source, no_mesh)) return false;
    source->libraries.pack = source->pack;
    int64_t clip_count = sn_clip_count(source->pack);
    bool are_open = true;
    for (int32_t i = 0; i < paths->count && clip_count <= SN_MAX_KNOWN_CLIPS; i++)
        are_open &= open_library(source, paths->items[i], &clip_count, &opened[i]);
    bool done = are_open;
    for (int32_t i = 0; i < paths->count; i++) {
        if (are_open) done &= attach(source, &opened[i]);
        source_close(&opened[i]);
    }
    return done;
}
