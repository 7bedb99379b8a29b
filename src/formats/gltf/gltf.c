#include "formats/gltf/gltf.h"

#include "formats/allowance.h"
#include "formats/gltf/asset.h"

#include <string.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static bool read_document(sn_gltf *gltf, sn_json_document *document) {
    static bool (*const steps[])(sn_gltf *) = {
        sn_gltf_check_support,   sn_gltf_read_views,   sn_gltf_read_accessors, sn_gltf_read_nodes,
        sn_gltf_check_claims,    sn_gltf_read_skins,   sn_gltf_read_materials, sn_gltf_read_meshes,
        sn_gltf_read_animations, sn_gltf_read_springs, sn_gltf_read_humanoid};
    gltf->context = document->context = gltf->reader->context;
    *gltf->scene = (sn_scene){.file = document->text.file, .format = "gltf"};
    bool done = sn_json_open(document, &gltf->root);
    for (size_t i = 0; done && i < SN_COUNT_OF(steps); i++) {
        done = steps[i](gltf) && !document->failed;
    }
    sn_settle_allowance(gltf->reader,
                        SN_GLTF_DECODED_FOR_EACH_BYTE * (gltf->input_bytes + gltf->side_files.size),
                        gltf->decoded_bytes);
    sn_json_close(document);
    return done;
}

bool sn_read_gltf(sn_reader *reader, const sn_plain_text *text, sn_scene *scene) {
    sn_gltf gltf = {
        .reader = reader, .scene = scene, .input_bytes = (uint64_t)(text->end - text->begin)};
    return read_document(&gltf, &(sn_json_document){.text = *text});
}

bool sn_is_glb(const sn_file *file) {
    return file->size >= 4 && memcmp(file->bytes, "glTF", 4) == 0;
}

static size_t word_at(const sn_file *file, size_t offset) {
    uint32_t word;
    memcpy(&word, file->bytes + offset, sizeof word);
    return word;
}

static bool check_header(sn_context *context, const sn_file *file) {
    size_t version = file->size < HEADER_SIZE ? 2 : word_at(file, 4);
    if (version != 2) {
        return SN_FAIL(context, sn_at_byte(file->path, 4),
                       "this is binary glTF %zu.0, and Sinew reads 2.0; export it as glTF 2.0%s",
                       version, version == 1 ? ", or convert it with gltf-pipeline" : "");
    }
    size_t length = file->size < HEADER_SIZE ? HEADER_SIZE : word_at(file, 8);
    return length <= file->size ||
           SN_FAIL(context, sn_at_byte(file->path, file->size),
                   "the file is cut short: its header needs %zu bytes, and it has %zu; copy or "
                   "export it again",
                   length, file->size);
}

// Takes the first chunk of each kind. Others belong to extensions.
static bool find_chunks(sn_context *context, const sn_file *file, sn_bytes *json,
                        sn_bytes *binary) {
    size_t end = word_at(file, 8);
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= end;) {
        sn_bytes chunk = {file->bytes + at + CHUNK_HEADER_SIZE, word_at(file, at)};
        if (chunk.size > end - at - CHUNK_HEADER_SIZE) {
            return SN_FAIL(context, sn_at_byte(file->path, at),
                           "a chunk of %zu bytes runs past the end at byte %zu; the file is "
                           "damaged, so copy or export it again",
                           chunk.size, end);
        }
        const uint8_t *kind = file->bytes + at + 4;
        if (!json->data && memcmp(kind, "JSON", 4) == 0) *json = chunk;
        if (!binary->data && memcmp(kind, "BIN", 4) == 0) *binary = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    return json->data ||
           SN_FAIL(context, sn_at_byte(file->path, HEADER_SIZE),
                   "there is no JSON chunk; the file is damaged, so copy or export it again");
}

bool sn_read_glb(sn_reader *reader, const sn_file *file, sn_scene *scene) {
    sn_gltf gltf = {.reader = reader, .scene = scene, .input_bytes = file->size};
    sn_bytes json = {0};
    if (!check_header(reader->context, file) ||
        !find_chunks(reader->context, file, &json, &gltf.binary_chunk)) {
        return false;
    }
    const char *begin = (const char *)json.data;
    sn_json_document document = {.text = {file->path, begin, begin + json.size},
                                 .binary = file->bytes};
    sn_trim_text(&document.text);
    return read_document(&gltf, &document);
}
