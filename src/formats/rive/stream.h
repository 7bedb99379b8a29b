// The container of a .riv: its header, and then one object after another.
#ifndef SN_FORMATS_RIVE_STREAM_H
#define SN_FORMATS_RIVE_STREAM_H

#include "formats/files.h"
#include "formats/rive/object.h"

// More than any one type has.
enum { SN_RIVE_MAX_FIELDS = 96 };

typedef struct sn_rive_stream {
    sn_context *context;
    const sn_file *file;
    const uint8_t *at, *end;
    uint32_t minor_version;
    uint8_t *listed_wires; // by key, from the file's table of contents; NULL if that is empty
    sn_rive_field fields[SN_RIVE_MAX_FIELDS];
} sn_rive_stream;

bool sn_rive_open(sn_context *context, const sn_file *file, sn_rive_stream *stream);

// The object's fields last until the next call. It keeps only those that its type has.
bool sn_rive_next(sn_rive_stream *stream, sn_rive_object *object);

// Moves `*at` past a varuint. False if it runs past `end` or beyond 64 bits.
bool sn_rive_varuint(const uint8_t **at, const uint8_t *end, uint64_t *value);

#endif
