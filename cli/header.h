// A pack's numbers as C constants, so that a game needs no names at run time.
#ifndef SN_CLI_HEADER_H
#define SN_CLI_HEADER_H

#include "formats/files.h"
#include "sinew/pack.h"

// Fills `output`, which has its path. That gives the prefix if the graph has no name.
bool make_header(sn_context *context, const sn_pack *pack, sn_output *output);

#endif
