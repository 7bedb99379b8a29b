// One reading of the viewed file, as the JSON that the page takes.
#ifndef SN_CLI_VIEW_EDITION_H
#define SN_CLI_VIEW_EDITION_H

#include "session.h"

// Its texts are on the heap. Starts zeroed.
typedef struct cli_edition {
    int64_t version;
    bool is_sound;
    char *product; // the members that describe the last sound reading, or NULL
    char *notes;   // those with the errors and warnings of the last reading
    char *paths;   // each file that it read or missed, with a 0 after each
    size_t paths_size;
} cli_edition;

// Reads, bakes and checks the session's file, and prints its messages. That happens in a process of
// its own, so that nothing a file holds can end or swell the server. Returns false only if the
// system refuses that.
bool renew_edition(cli_session *session, cli_edition *edition);

// To be called before anything is read. Where that process is a new run of the command, this does
// its work and ends it.
void resume_edition(const cli_session *session);

// The first for NULL, and NULL after the last.
const char *next_path(const cli_edition *edition, const char *path);

void free_edition(cli_edition *edition);

// One JSON object without a '<', so that it may stand in a script element. On the heap, or NULL.
char *edition_data(const cli_edition *edition, bool is_live);

#endif
