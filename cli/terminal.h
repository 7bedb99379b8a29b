// Colour and progress, which appear only on a terminal.
#ifndef SN_CLI_TERMINAL_H
#define SN_CLI_TERMINAL_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum cli_style { STYLE_PLAIN, STYLE_HEADING, STYLE_WARNING, STYLE_ERROR } cli_style;

void print_styled(FILE *stream, cli_style style, const char *text);

// A clock that never goes back, from an arbitrary start.
double seconds_now(void);

// One line on stderr, drawn only once the work has lasted long enough to be noticed.
typedef struct cli_progress {
    const char *doing; // NULL while there is nothing to show, or nowhere to show it
    double next_draw;
    bool drawn;
} cli_progress;

void progress_begin(cli_progress *progress, const char *doing);

// Takes a `cli_progress`, in the form that the baker and the pictures call back.
void progress_update(void *progress, int32_t done, int32_t total);

void progress_clear(cli_progress *progress);

#endif
