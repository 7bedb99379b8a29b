#include "formats/fbx/fbx.h"

#include "formats/allowance.h"
#include "formats/fbx/reading.h"

static bool read_document(sn_reader *reader, sn_plain_text text, bool is_binary, sn_scene *scene) {
    static bool (*const steps[])(sn_fbx *) = {
        sn_fbx_read_settings, sn_fbx_read_nodes,  sn_fbx_find_forms, sn_fbx_read_takes,
        sn_fbx_make_joints,   sn_fbx_make_meshes, sn_fbx_make_clips, sn_fbx_name_omissions};
    const uint64_t earned = SN_FBX_BUDGET_FOR_EACH_BYTE * (uint64_t)(text.end - text.begin);
    sn_fbx_document document = {.context = reader->context,
                                .scratch = sn_scratch_of(reader->context),
                                .arrays = sn_scratch_of(reader->context),
                                .text = text,
                                .is_binary = is_binary,
                                .budget = sn_allowance(reader, earned),
                                .budget_note = sn_allowance_note(reader)};
    sn_fbx fbx = {.document = &document, .reader = reader, .scene = scene};
    *scene = (sn_scene){.file = text.file, .format = "fbx"};
    bool done = sn_fbx_open(&document) && sn_fbx_read_objects(&document, &fbx.objects);
    for (size_t i = 0; done && i < SN_COUNT_OF(steps); i++) {
        done = steps[i](&fbx) && !document.failed;
    }
    sn_settle_allowance(reader, earned, document.spent);
    sn_fbx_close(&document);
    return done;
}

bool sn_read_binary_fbx(sn_reader *reader, const sn_file *file, sn_scene *scene) {
    const char *begin = (const char *)file->bytes;
    return read_document(reader, (sn_plain_text){file->path, begin, begin + file->size}, true,
                         scene);
}

bool sn_read_ascii_fbx(sn_reader *reader, const sn_plain_text *text, sn_scene *scene) {
    return read_document(reader, *text, false, scene);
}
