// The joints and sockets that `play` was asked to print.
#ifndef SN_CLI_WATCH_H
#define SN_CLI_WATCH_H

#include "source.h"

typedef struct cli_watched {
    const char *key; // as the user spelt it
    int32_t index;
} cli_watched;

typedef struct cli_watch {
    const cli_source *source;
    bool of_sockets;
    int32_t count;
    cli_watched *items;
} cli_watch;

// Takes the first two fields, and fills the rest from names with commas between. `list` may be
// NULL.
bool watch_names(cli_watch *watch, const char *list);

// In model space.
sn_transform watched_transform(const cli_watch *watch, int32_t item, const sn_matrix *model);

#endif
