#ifndef SN_CLI_RIVE_INFO_H
#define SN_CLI_RIVE_INFO_H

#include "source.h"

// What `info` prints of a .riv: every artboard, and the rig of the chosen one.
bool rive_describe(cli_source *source);

#endif
