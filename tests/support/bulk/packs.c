#include "bake/bake.h"
#include "formats/import.h"
#include "pack/pack.h"
#include "sinew/library.h"
#include "support/bulk/bulk.h"

sn_file as_library(sn_context *context, sn_file written, int64_t n) {
    (void)n;
    sn_scene scene;
    sn_baked baked;
    if (!sn_import(&(sn_reader){.context = context}, &written, (sn_conversion){0}, &scene) ||
        !sn_bake(context, &scene, &(sn_bake_options){.is_library = true}, &baked))
        return (sn_file){0};
    return (sn_file){written.path, baked.bytes, baked.size};
}

// Baking each would take far longer than giving the clips of one other identities.
sn_file as_libraries(sn_context *context, sn_file written, int64_t n) {
    const sn_file file = as_library(context, written, n);
    sn_pack *pack = file.bytes ? sn_pack_view(file.bytes, file.size, NULL, NULL) : NULL;
    bool done = pack != NULL;
    for (int copy = 1; done && copy <= SN_MAX_KNOWN_CLIPS / pack->clips.count; copy++) {
        for (int32_t i = 0; i < pack->clips.count; i++)
            ((sn_clip_record *)pack->clips.records)[i].identity += 1;
        ((sn_pack_header *)file.bytes)->checksum = sn_pack_checksum(file.bytes, file.size);
        const char *name = sn_format(context, "%d", copy);
        const char *path = name ? sn_path_beside(context, written.path, name) : NULL;
        done = path && sn_write_file(context, path, file.bytes, file.size);
    }
    sn_pack_close(pack);
    return done ? (sn_file){written.path, written.bytes, written.size} : (sn_file){0};
}
