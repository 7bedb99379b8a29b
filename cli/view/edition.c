#include "view/edition.h"

#include "system/process.h"
#include "view/product.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { PRODUCT, NOTES, PATHS, PARTS };
_Static_assert((int)PARTS == (int)SN_STREAM_COUNT, "work apart has so many files");

static const char no_product[] =
    "\"kind\": \"graph\", \"pack\": null, \"info\": null, \"check\": null";
static const char notes_of_a_crash[] =
    "\"name\": \"\", \"warnings\": [], \"errors\": [{\"file\": \"\", \"line\": 0, \"column\": 0, "
    "\"message\": \"the reading of this file was cut short\", \"text\": \"\"}]";

static void put_paths(const sn_reader *reader) {
    for (int32_t i = 0; i < reader->path_count; i++) printf("%s%c", reader->paths[i], 0);
    if (reader->missing) printf("%s%c", reader->missing, 0);
}

static int write_parts(const void *user, FILE *const parts[PARTS]) {
    const cli_session *parent = user;
    sn_context context = {0};
    cli_session session = {.context = &context,
                           .reader = {&context, .allow_outside = parent->reader.allow_outside},
                           .settings = parent->settings,
                           .name = parent->name};
    session.settings.json = true;
    bool is_sound = sn_send_output_to(parts[PRODUCT]) && put_product(&session);
    if (sn_send_output_to(parts[NOTES])) put_notes(&session);
    if (sn_send_output_to(parts[PATHS])) put_paths(&session.reader);
    return session_finish(&session, is_sound);
}

void resume_edition(const cli_session *session) {
    sn_resume_apart(write_parts, session);
}

// With a 0 after it.
static char *text_of(FILE *file, size_t *size) {
    const long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : -1;
    char *text = length >= 0 && fseek(file, 0, SEEK_SET) == 0 ? malloc((size_t)length + 1) : NULL;
    if (!text) return NULL;
    *size = fread(text, 1, (size_t)length, file);
    text[*size] = 0;
    return text;
}

// Of the object in `file`, which ends with "}\n".
static char *members_of(FILE *file) {
    size_t size = 0;
    char *text = text_of(file, &size);
    if (text && size > 3) {
        memmove(text, text + 1, size - 3);
        text[size - 3] = 0;
        return text;
    }
    free(text);
    return NULL;
}

static void replace(char **text, char *with) {
    free(*text);
    *text = with;
}

static bool read_in_child(const cli_session *session, FILE *const *parts, cli_edition *edition) {
    const sn_ending ending = sn_run_apart(write_parts, session, parts);
    if (ending == SN_NOT_STARTED) return false;
    edition->version++;
    edition->is_sound = ending == SN_SUCCEEDED;
    if (edition->is_sound) replace(&edition->product, members_of(parts[PRODUCT]));
    replace(&edition->notes, ending != SN_CRASHED ? members_of(parts[NOTES]) : NULL);
    edition->paths_size = 0;
    replace(&edition->paths, text_of(parts[PATHS], &edition->paths_size));
    return edition->paths && (edition->product || !edition->is_sound) &&
           (edition->notes || ending == SN_CRASHED);
}

bool renew_edition(cli_session *session, cli_edition *edition) {
    FILE *parts[PARTS] = {sn_temporary_file(), sn_temporary_file(), sn_temporary_file()};
    const bool is_read =
        parts[PRODUCT] && parts[NOTES] && parts[PATHS] && read_in_child(session, parts, edition);
    const int cause = errno;
    for (int i = 0; i < PARTS; i++) {
        if (parts[i]) fclose(parts[i]);
    }
    return is_read || SN_FAIL(session->context, sn_in_file(session->name),
                              "cannot bake in a process of its own: %s", strerror(cause));
}

const char *next_path(const cli_edition *edition, const char *path) {
    path = path ? path + strlen(path) + 1 : edition->paths;
    return path && path < edition->paths + edition->paths_size ? path : NULL;
}

void free_edition(cli_edition *edition) {
    free(edition->product);
    free(edition->notes);
    free(edition->paths);
}

// JSON has a '<' only inside a string, where it may be escaped.
#define ESCAPED_ANGLE "\\u003c"

static size_t size_in_html(const char *json) {
    size_t size = strlen(json);
    for (; (json = strchr(json, '<')); json++) size += strlen(ESCAPED_ANGLE) - 1;
    return size;
}

// Returns the new end.
static char *write_for_html(char *end, const char *json) {
    for (size_t run; *json; json += run + (json[run] != 0)) {
        run = strcspn(json, "<");
        end = (char *)memcpy(end, json, run) + run;
        if (json[run]) end += sprintf(end, ESCAPED_ANGLE);
    }
    return end;
}

char *edition_data(const cli_edition *edition, bool is_live) {
    char opening[64];
    snprintf(opening, sizeof opening, "{\"version\": %" PRId64 ", \"live\": %s, ", edition->version,
             is_live ? "true" : "false");
    const char *const pieces[] = {opening, edition->notes ? edition->notes : notes_of_a_crash, ", ",
                                  edition->product ? edition->product : no_product, "}"};
    size_t size = 0;
    for (size_t i = 0; i < SN_COUNT_OF(pieces); i++) size += size_in_html(pieces[i]);
    char *data = malloc(size + 1), *end = data;
    if (!data) return NULL;
    for (size_t i = 0; i < SN_COUNT_OF(pieces); i++) end = write_for_html(end, pieces[i]);
    *end = 0;
    return data;
}
