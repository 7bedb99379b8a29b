#include "formats/gltf/views.h"

#include "formats/foreign.h"
#include "formats/gltf/meshopt.h"
#include "formats/gltf/uri.h"

// What a view, or a compressed stream, takes of a buffer.
typedef struct span {
    int32_t buffer;
    size_t offset, size;
} span;

static size_t byte_length(sn_json owner) {
    return sn_json_size(sn_json_required(sn_json_member(owner, "byteLength")), SN_GLTF_MAX_SIZE);
}

static bool read_span(const sn_gltf *gltf, sn_json owner, span *out) {
    out->buffer = sn_gltf_index(gltf, sn_json_required(sn_json_member(owner, "buffer")), "buffers");
    out->offset = sn_json_size(sn_json_member(owner, "byteOffset"), SN_GLTF_MAX_SIZE);
    out->size = byte_length(owner);
    size_t room = byte_length(sn_json_item(sn_gltf_list(gltf, "buffers"), out->buffer));
    if (out->offset + out->size > room) {
        sn_json_report(owner,
                       "runs past the end of buffers[%d]: it needs %zu bytes, and that has %zu; "
                       "export the file again",
                       out->buffer, out->offset + out->size, room);
    }
    return sn_json_ok(owner);
}

static bool has_data(const sn_gltf *gltf, int32_t index) {
    sn_json buffer = sn_json_item(sn_gltf_list(gltf, "buffers"), index);
    return sn_json_member(buffer, "uri").value || (index == 0 && gltf->binary_chunk.data);
}

// A side file that stands in for the real one may be long enough to pass for it.
static const char *describe_stand_in(sn_bytes bytes) {
    static const char *const starts[] = {"version https://git-lfs", "<!doctype html", "<html"};
    sn_plain_text text = {"", (const char *)bytes.data, (const char *)bytes.data + bytes.size};
    for (size_t i = 0; i < SN_COUNT_OF(starts); i++) {
        if (sn_begins_with(text.begin, text.end, starts[i])) return sn_describe_foreign(&text);
    }
    return NULL;
}

static bool load_buffer(sn_gltf *gltf, int32_t index) {
    if (gltf->buffers[index].data) return true;
    sn_json buffer = sn_json_item(sn_gltf_list(gltf, "buffers"), index);
    if (!has_data(gltf, index)) {
        return SN_JSON_FAIL(buffer, "has no \"uri\" and is not the binary chunk of a .glb, so its "
                                    "data is missing; export the file again");
    }
    sn_json uri = sn_json_member(buffer, "uri");
    sn_bytes bytes = gltf->binary_chunk;
    if (uri.value) {
        const char *fault;
        bytes = sn_gltf_load_uri(gltf, uri, &fault);
        if (!bytes.data) return SN_JSON_FAIL(uri, "%s", fault);
        fault = describe_stand_in(bytes);
        if (fault) return SN_JSON_FAIL(uri, "names a file that %s", fault);
    }
    if (bytes.size < byte_length(buffer)) {
        return SN_JSON_FAIL(buffer,
                            "states %zu bytes, but its data has %zu; that is cut short, so copy "
                            "or export it again",
                            byte_length(buffer), bytes.size);
    }
    gltf->buffers[index] = bytes;
    return true;
}

static sn_bytes load_span(sn_gltf *gltf, sn_json owner) {
    span part;
    if (!read_span(gltf, owner, &part) || !load_buffer(gltf, part.buffer)) return (sn_bytes){0};
    return (sn_bytes){gltf->buffers[part.buffer].data + part.offset, part.size};
}

static sn_bytes load_view(sn_gltf *gltf, sn_json view) {
    sn_json compression = sn_json_extension(view, "KHR_meshopt_compression");
    if (!compression.value) compression = sn_json_extension(view, "EXT_meshopt_compression");
    if (!compression.value) return load_span(gltf, view);

    span plain;
    sn_bytes stream = load_span(gltf, compression);
    if (!stream.data || !read_span(gltf, view, &plain)) return (sn_bytes){0};
    if (sn_meshopt_is_too_new(compression, stream) && has_data(gltf, plain.buffer)) {
        return load_span(gltf, view); // the fallback
    }
    return sn_meshopt_decode(gltf, compression, stream, plain.size);
}

sn_bytes sn_gltf_load_view(sn_gltf *gltf, int32_t view) {
    if (!gltf->views[view].data) {
        gltf->views[view] = load_view(gltf, sn_json_item(sn_gltf_list(gltf, "bufferViews"), view));
    }
    return gltf->views[view];
}

size_t sn_gltf_view_size(const sn_gltf *gltf, int32_t view) {
    return byte_length(sn_json_item(sn_gltf_list(gltf, "bufferViews"), view));
}

bool sn_gltf_read_views(sn_gltf *gltf) {
    sn_json buffers = sn_gltf_list(gltf, "buffers"), views = sn_gltf_list(gltf, "bufferViews");
    gltf->buffers = SN_GLTF_NEW(gltf, buffers, sn_bytes, sn_json_count(buffers));
    gltf->views = SN_GLTF_NEW(gltf, views, sn_bytes, sn_json_count(views));
    span unused;
    for (int32_t i = 0; i < sn_json_count(views); i++) {
        read_span(gltf, sn_json_item(views, i), &unused);
    }
    return sn_json_ok(views);
}
