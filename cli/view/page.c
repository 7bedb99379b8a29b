#include "view/page.h"

#include "system/process.h"

#include <stdlib.h>
#include <string.h>

#define OPENING "<script type=\"application/json\" id=\"sinew-data\">"

static const char *path_of_page(sn_context *context) {
    static const char *const places[] = {"viewer/page.html", "../share/sinew/viewer.html"};
    char room[SN_PATH_ROOM], program[SN_PATH_ROOM];
    const char *given = sn_path_in_variable("SINEW_VIEWER", room);
    if (given) return sn_copy_text(context, given, strlen(given));
    if (!sn_find_own_program(program)) return NULL;
    for (size_t i = 0; i < SN_COUNT_OF(places); i++) {
        const char *path = sn_path_beside(context, program, places[i]);
        if (path && sn_may_read(path)) return path;
    }
    return NULL;
}

bool find_page(cli_session *session, cli_page *page) {
    const char *path = path_of_page(session->context);
    if (!path) {
        return SN_FAIL(session->context, sn_in_file(session->name),
                       "the viewer's page has not been built; run \"make web\", which needs "
                       "Node.js, or name one in SINEW_VIEWER");
    }
    sn_file file;
    if (!sn_read_file(&session->reader, path, (sn_place){0}, &file)) return false;
    const char *text = (const char *)file.bytes, *place = strstr(text, OPENING "null</script>");
    if (!place) return SN_FAIL(session->context, sn_in_file(path), "is not the viewer's page");
    place += strlen(OPENING);
    *page = (cli_page){sn_copy_text(session->context, text, (size_t)(place - text)),
                       place + strlen("null")};
    return page->before != NULL;
}

char *fill_page(const cli_page *page, const cli_edition *edition, bool is_live) {
    char *data = edition_data(edition, is_live);
    char *html =
        data ? malloc(strlen(page->before) + strlen(data) + strlen(page->after) + 1) : NULL;
    if (html) sprintf(html, "%s%s%s", page->before, data, page->after);
    free(data);
    return html;
}
