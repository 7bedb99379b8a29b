// Text that people type, in graphs and scripts: its encodings, its numbers and its truth values.
#ifndef SN_FORMATS_TYPED_TEXT_H
#define SN_FORMATS_TYPED_TEXT_H

#include "formats/files.h"

#define SN_MAX_TYPED_SIZE (64u << 20)

#define SN_NOT_SUPPORTED " is not supported by this version of Sinew"

// A copy without its byte-order mark, and in UTF-8 if the mark was UTF-16's. NULL on failure.
char *sn_to_utf8(sn_context *context, const sn_file *file, size_t *size);

// UTF-8, or UTF-16 with a byte-order mark, as UTF-8 without the mark. Lines end in "\n", and there
// is no other control character but the tab. No-break spaces become spaces. NULL on failure.
const char *sn_decode_text(sn_context *context, const sn_file *file);

// Reads a decimal number that is finite as a float, and returns what follows it; or NULL.
const char *sn_scan_number(const char *text, double *number);

// The same for a whole text.
bool sn_parse_number(const char *text, double *number);

// What to append to a message about a text that is no number; often "".
const char *sn_number_advice(const char *text);

// true, yes or on; false, no or off. In any case.
bool sn_parse_bool(const char *text, bool *value);

#endif
