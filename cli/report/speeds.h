// The ground speed that each clip was made for, which is where a blend by speed should have it.
// Clips that stand are left out, and a pack has none, since they are measured on the source.
#ifndef SN_CLI_REPORT_SPEEDS_H
#define SN_CLI_REPORT_SPEEDS_H

#include "source.h"

void print_speeds(const cli_source *source);

#endif
