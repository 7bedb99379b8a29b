// Files that users bring but that Sinew does not read.
#ifndef SN_FORMATS_FOREIGN_H
#define SN_FORMATS_FOREIGN_H

#include "formats/plain_text.h"

// What the file seems to be and the way out, to follow its name: "is a zip archive; unpack it".
// NULL if it is of no kind known here.
const char *sn_describe_foreign(const sn_plain_text *text);

#endif
