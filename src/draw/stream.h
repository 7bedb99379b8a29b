// Collects what an encoder writes. Close it whether or not encoding succeeded.
#ifndef SN_DRAW_STREAM_H
#define SN_DRAW_STREAM_H

#include "draw/draw.h"

typedef struct sn_stream {
    char *bytes;
    size_t size, capacity;
} sn_stream;

// Starts zeroed.
bool sn_stream_write(sn_stream *stream, const void *bytes, size_t size);

// If `encoded`, moves the bytes into the context and `drawing`; otherwise reports the failure.
bool sn_stream_close(sn_context *context, sn_stream *stream, bool encoded, sn_drawing *drawing);

#endif
