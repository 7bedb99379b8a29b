#include "command.h"
#include "json.h"
#include "system/process.h"
#include "table.h"
#include "view/changes.h"
#include "view/server.h"

#include <stdlib.h>
#include <string.h>

enum { MILLISECONDS_BETWEEN_LOOKS = 100 };

static void report(const cli_session *session, const char *key, const char *value,
                   const char *words) {
    if (session->settings.json) {
        cli_json *json = &(cli_json){.context = session->context};
        open_object(json, NULL);
        put_text(json, key, value);
        close_object(json);
    } else {
        print_padded(value, 0);
        puts(words);
    }
    fflush(stdout);
}

static bool write_page(cli_session *session, const cli_page *page, const cli_edition *edition) {
    const char *output = session->settings.output;
    for (const char *path = NULL; (path = next_path(edition, path));) {
        if (!sn_remember_path(&session->reader, path)) return false;
    }
    if (!edition->is_sound || !session_may_write(session, output)) return false;
    char *html = fill_page(page, edition, false);
    const bool is_written = html ? sn_write_file(session->context, output, html, strlen(html))
                                 : sn_out_of_memory(session->context);
    free(html);
    if (is_written)
        report(session, "file", output, ": open it in any browser; it needs no other file");
    return is_written;
}

static bool look_out_for_all(cli_lookout *lookout, const cli_edition *edition) {
    for (const char *path = NULL; (path = next_path(edition, path));) {
        if (!look_out_for(lookout, path)) return false;
    }
    return true;
}

// Until a signal ends the program, or the system fails it.
static bool keep_serving(cli_session *session, const cli_page *page, cli_edition *edition,
                         cli_lookout *lookout) {
    cli_server server = {page, edition, .port = (unsigned)session->settings.port};
    if (!look_out_for_all(lookout, edition) || !start_server(session, &server)) return false;
    char address[32];
    snprintf(address, sizeof address, "http://127.0.0.1:%u/", server.port);
    report(session, "url", address, " shows it, and follows your edits. Ctrl-C stops.");
    if (!session->settings.no_open) sn_open_browser(address);
    for (;;) {
        serve(&server, MILLISECONDS_BETWEEN_LOOKS);
        if (!have_files_changed(lookout)) continue;
        if (!renew_edition(session, edition) || !look_out_for_all(lookout, edition)) break;
        if (edition->is_sound) fprintf(stderr, "%s: baked again\n", session->name);
    }
    stop_server(&server);
    return false;
}

static bool run_view(cli_session *session) {
    resume_edition(session);
    const cli_settings *settings = &session->settings;
    if (settings->output && !sn_has_extension(settings->output, ".html"))
        return MISUSE(session, "\"%s\" must end in .html", settings->output);
    if (settings->output && settings->port)
        return MISUSE(session, "--port is for serving, and -o writes a file instead");
    cli_page page;
    cli_edition edition = {0};
    cli_lookout lookout = {.context = session->context};
    sn_file file; // a mistake in it is shown on the page, but a mistake in its name here
    const bool done = sn_read_file(&session->reader, settings->files[0], (sn_place){0}, &file) &&
                      find_page(session, &page) && look_out_for(&lookout, settings->files[0]) &&
                      renew_edition(session, &edition) &&
                      (settings->output ? write_page(session, &page, &edition)
                                        : keep_serving(session, &page, &edition, &lookout));
    free_edition(&edition);
    return done;
}

const cli_command view_command = {.name = "view",
                                  .arguments = "FILE",
                                  .summary = "See it and steer it in a browser, as you edit it",
                                  .example = "sinew view hero.yaml",
                                  .bit = FOR_VIEW,
                                  .run = run_view};
