#ifndef SN_CLI_DEPFILE_H
#define SN_CLI_DEPFILE_H

#include "formats/files.h"

// Writes one Make rule to `path`: `target` depends on every file that `reader` has read.
bool write_depfile(const sn_reader *reader, const char *path, const char *target);

#endif
