#ifndef SN_CLI_DEPFILE_H
#define SN_CLI_DEPFILE_H

#include "formats/files.h"

// Fills `output`, which has its path, with one Make rule: `target` depends on every file that
// `reader` has read.
bool make_depfile(const sn_reader *reader, const char *target, sn_output *output);

#endif
