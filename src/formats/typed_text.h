// Text that people type, in graphs and scripts, and its encodings.
#ifndef SN_FORMATS_TYPED_TEXT_H
#define SN_FORMATS_TYPED_TEXT_H

#include "document/spelling.h"
#include "formats/files.h"

#define SN_MAX_TYPED_SIZE (64u << 20)
#define SN_MAX_GRAPH_SIZE (16u << 20) // YAML is far slower to parse than a script

// These refuse more than `most` bytes; the second, without reading the file.
bool sn_check_text_size(sn_context *context, const char *path, uint64_t size, uint32_t most);
bool sn_check_typed_file(sn_context *context, const char *path, uint32_t most);

// As `sn_read_file`, but one that is too large to be such a text is refused unread.
bool sn_read_typed_file(sn_reader *reader, const char *path, sn_file *file);

// What follows its byte-order mark, or a copy in UTF-8 if the mark is UTF-16's. NULL on failure.
const char *sn_to_utf8(sn_context *context, const sn_file *file, size_t *size);

// UTF-8, or UTF-16 with a byte-order mark, as UTF-8 without the mark. Lines end in "\n", and there
// is no other control character but the tab. No-break spaces become spaces. NULL on failure.
const char *sn_decode_text(sn_context *context, const sn_file *file);

#endif
