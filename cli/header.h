// A pack's numbers as C constants, so that a game needs no names at run time.
#ifndef SN_CLI_HEADER_H
#define SN_CLI_HEADER_H

#include "source.h"

// Fills `output`, which has its path. That gives the prefix if the graph has no name.
bool make_header(const cli_source *source, sn_output *output);

#endif
