// Text that exporters write. It may be large and need not be UTF-8, so it is read where it lies,
// and a line and column are worked out only for a message.
#ifndef SN_FORMATS_PLAIN_TEXT_H
#define SN_FORMATS_PLAIN_TEXT_H

#include "formats/files.h"

// After `sn_open_text` the byte at `end` may be read, and is a space or a control character.
typedef struct sn_plain_text {
    const char *file;
    const char *begin, *end;
} sn_plain_text;

// Turns UTF-16 into UTF-8, and trims it. Other text stays in the file's bytes.
bool sn_open_text(sn_context *context, const sn_file *file, sn_plain_text *text);

// Leaves out a byte-order mark, and white space, NULs and Ctrl-Z at the end.
void sn_trim_text(sn_plain_text *text);

// Lines end with LF, CRLF or CR. Columns count characters.
sn_place sn_place_in_text(const sn_plain_text *text, const char *at);

// Whether the text at `at` begins with `word`, whatever the case of its ASCII letters.
bool sn_begins_with(const char *at, const char *end, const char *word);

static inline bool sn_is_line_end(char c) {
    return c == '\n' || c == '\r';
}

// The bytes of the space at `at`, or 0. A line's end is none; a no-break space, which text copied
// from a web page has, is one.
static inline size_t sn_space_length(const char *at) {
    if (*at == ' ' || *at == '\t' || *at == '\v' || *at == '\f') return 1;
    return at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0;
}

// Past spaces, line ends, and comments that begin with "#" or "//".
const char *sn_skip_blanks(const char *at, const char *end);

// A copy in UTF-8. Bytes that are not UTF-8 already are taken as Latin-1.
const char *sn_name_from_bytes(sn_context *context, const char *bytes, size_t size);

#endif
