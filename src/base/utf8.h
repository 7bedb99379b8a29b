#ifndef SN_BASE_UTF8_H
#define SN_BASE_UTF8_H

#include <stddef.h>

// The bytes in the character at `text`, or 0 if they are not well-formed UTF-8.
size_t sn_utf8_length(const char *text, size_t size);

#endif
