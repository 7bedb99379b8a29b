#include "draw/stream.h"

#include <stdlib.h>
#include <string.h>

bool sn_stream_write(sn_stream *stream, const void *bytes, size_t size) {
    if (stream->size + size >= stream->capacity) {
        const size_t capacity = 2 * (stream->size + size) + 1;
        char *grown = realloc(stream->bytes, capacity);
        if (!grown) return false;
        stream->bytes = grown;
        stream->capacity = capacity;
    }
    memcpy(stream->bytes + stream->size, bytes, size);
    stream->size += size;
    return true;
}

bool sn_stream_close(sn_context *context, sn_stream *stream, bool encoded, sn_drawing *drawing) {
    bool whole = stream->bytes && encoded;
    drawing->size = stream->size;
    drawing->bytes =
        whole ? (const uint8_t *)sn_copy_text(context, stream->bytes, stream->size) : NULL;
    free(stream->bytes);
    if (!whole) return sn_out_of_memory(context);
    return drawing->bytes != NULL;
}
