// The libraries that --library names.
#ifndef SN_CLI_LIBRARIES_H
#define SN_CLI_LIBRARIES_H

#include "source.h"

// Bakes the source if there are any, and attaches them, once. One that is no pack is baked as a
// library. They are closed with the source.
bool attach_libraries(cli_source *source, bool no_mesh);

#endif
