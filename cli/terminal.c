#include "terminal.h"

#include "base/stopwatch.h"
#include "system/process.h"

#include <stdlib.h>

#define QUIET_SECONDS 0.25
#define REDRAW_SECONDS 0.1

enum { BAR_WIDTH = 24, LINE_WIDTH = 60 };

static bool takes_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && no_colour[0]) && sn_shows_colour(stream);
}

void print_styled(FILE *stream, cli_style style, const char *text) {
    static const char *const codes[] = {
        [STYLE_HEADING] = "1", [STYLE_WARNING] = "33", [STYLE_ERROR] = "31"};
    if (style != STYLE_PLAIN && takes_colour(stream)) {
        fprintf(stream, "\033[%sm%s\033[0m", codes[style], text);
    } else {
        fputs(text, stream);
    }
}

double seconds_now(void) {
    return (double)sn_nanoseconds() * 1e-9;
}

void progress_begin(cli_progress *progress, const char *doing) {
    progress_clear(progress);
    progress->doing = sn_goes_to_terminal(stderr) ? doing : NULL;
    progress->next_draw = seconds_now() + QUIET_SECONDS;
}

void progress_update(void *progress, int32_t done, int32_t total) {
    cli_progress *line = progress;
    if (!line->doing || total <= 0 || seconds_now() < line->next_draw) return;
    char bar[BAR_WIDTH + 1] = {0};
    for (int64_t i = 0; i < BAR_WIDTH; i++) {
        bar[i] = i * total < (int64_t)done * BAR_WIDTH ? '#' : '.';
    }
    fprintf(stderr, "\r%s [%s] %d/%d", line->doing, bar, done, total);
    line->drawn = true;
    line->next_draw = seconds_now() + REDRAW_SECONDS;
}

void progress_clear(cli_progress *progress) {
    if (progress->drawn) fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
    *progress = (cli_progress){0};
}
