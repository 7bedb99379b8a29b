// This process and others, as posix/ and windows/ give them. A failure sets `errno`.
#ifndef SN_SYSTEM_PROCESS_H
#define SN_SYSTEM_PROCESS_H

#include "system/files.h"

#include <stdio.h>

// Makes the standard streams carry bytes as they are, and a failed write to one no more than that.
// Returns the `count` arguments in UTF-8, or NULL for want of memory.
char **sn_begin_program(int *count, char **arguments);

// Whether `*.fbx` has become the files' names before the program sees it.
bool sn_shell_expands_patterns(void);

bool sn_find_own_program(char path[SN_PATH_ROOM]);
long sn_process_number(void);

// The path that an environment variable holds, perhaps in `room`; or NULL if it is empty.
const char *sn_path_in_variable(const char *name, char room[SN_PATH_ROOM]);
void sn_unset_variable(const char *name);

bool sn_goes_to_terminal(FILE *stream);
bool sn_shows_colour(FILE *stream);

// Of the write to standard output that has just failed: whether nobody reads the pipe any more.
bool sn_was_pipe_closed(void);

// Neither Ctrl-C nor another signal ends the process during `work`. Returns what that does.
bool sn_run_undisturbed(bool (*work)(void *user), void *user);

// Binary, and gone once it is closed.
FILE *sn_temporary_file(void);
bool sn_send_output_to(FILE *file);

typedef enum sn_ending {
    SN_NOT_STARTED,
    SN_SUCCEEDED,
    SN_FAILED,
    SN_CRASHED,
    SN_TIMED_OUT // and was ended
} sn_ending;

enum { SN_INPUT, SN_OUTPUT, SN_ERRORS, SN_STREAM_COUNT };

// Runs a program on the PATH, with temporary files as its streams. It reads its input from the
// start.
sn_ending sn_run_program(const char *name, const char *plain_word,
                         FILE *const streams[SN_STREAM_COUNT], int most_seconds);

// Writes into temporary files, and returns an exit status below 3.
typedef int sn_work_apart(const void *user, FILE *const files[SN_STREAM_COUNT]);

// Does the work in a process of its own. Windows cannot copy a process, so there the program starts
// again with the same arguments, and must come to `sn_resume_apart` with the same work.
sn_ending sn_run_apart(sn_work_apart *work, const void *user, FILE *const files[SN_STREAM_COUNT]);

// Returns at once, unless this process was started for the work; then it never does.
void sn_resume_apart(sn_work_apart *work, const void *user);

// In the one that BROWSER names, or the user's usual one, if there is any.
void sn_open_browser(const char *address);

#endif
