#ifndef SN_CLI_COMMAND_H
#define SN_CLI_COMMAND_H

#include "session.h"

// One bit for each command, so that an option can name all those that take it.
enum {
    FOR_INFO = 1 << 0,
    FOR_BAKE = 1 << 1,
    FOR_POSE = 1 << 2,
    FOR_PLAY = 1 << 3,
    FOR_RENDER = 1 << 4,
    FOR_BENCH = 1 << 5,
    FOR_GRAPH = 1 << 6,
    FOR_DIFF = 1 << 7,
    FOR_CHECK = 1 << 8,
    FOR_LINK = 1 << 9,
    FOR_EXPORT = 1 << 10,
    FOR_RETARGET = 1 << 11,
    FOR_MATCH = 1 << 12,
    FOR_VIEW = 1 << 13,
    FOR_INIT = 1 << 14,
    FOR_ALL = (1 << 15) - 1
};

typedef struct cli_command {
    const char *name, *arguments, *summary;
    const char *example;
    unsigned bit;
    bool takes_many_files, needs_output;
    bool lists_files; // those after the first may be patterns, which it expands itself
    bool (*run)(cli_session *session);
} cli_command;

extern const cli_command info_command, bake_command, pose_command, play_command, render_command,
    check_command, graph_command, export_command, bench_command, diff_command, match_command,
    link_command, retarget_command, view_command, init_command;

// In the order of the help.
extern const cli_command *const all_commands[];
extern const size_t command_count;

// NULL if there is none.
const cli_command *command_named(const char *name);

#endif
