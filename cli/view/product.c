#include "view/product.h"

#include "check/findings.h"
#include "commands/info.h"
#include "json.h"

#include <string.h>

enum { LONGEST_QUOTE = 400 };

static void put_base64(cli_json *json, const char *key, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    begin_value(json, key);
    putchar('"');
    char text[4096];
    size_t length = 0;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            text[length++] = (char)(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=');
        if (length < sizeof text && at + 3 < size) continue;
        fwrite(text, 1, length, stdout);
        length = 0;
    }
    putchar('"');
}

static bool put_pack(cli_json *json, const cli_source *source) {
    sn_file file = {.bytes = source->baked.bytes, .size = source->baked.size};
    if (source->is_pack &&
        !sn_read_file(&source->session->reader, source->path, (sn_place){0}, &file))
        return false;
    put_base64(json, "pack", file.bytes, file.size);
    return true;
}

static const char *kind_of(const cli_source *source) {
    if (source->rive) return "rive";
    return source->is_pack ? "pack" : source->scene.graph ? "graph" : "model";
}

static bool put_findings(cli_json *json, const cli_source *source) {
    sn_checkup checkup = {.reader = &source->session->reader};
    if (!sn_check_path(&checkup, source->path)) return false;
    sn_weigh_findings(&checkup);
    begin_value(json, "check");
    put_checkup(&checkup);
    return true;
}

static bool put_source(cli_source *source) {
    cli_json *json = &(cli_json){.context = source->session->context};
    if (!source_bake(source, false)) return false;
    open_object(json, NULL);
    put_text(json, "kind", kind_of(source));
    if (!put_pack(json, source)) return false;
    begin_value(json, "info");
    if (!describe_source(source)) return false;
    if (!source->rive && source_machine_count(source) == 0) {
        put_text(json, "check", NULL);
    } else if (!put_findings(json, source)) {
        return false;
    }
    close_object(json);
    return true;
}

bool put_product(cli_session *session) {
    return with_source(session, put_source);
}

// The file that the message begins with, of those that were read; or NULL.
static const char *path_in(const sn_reader *reader, const sn_message *message) {
    for (int32_t i = 0; i < reader->path_count; i++) {
        const size_t length = strlen(reader->paths[i]);
        if (length <= message->place_length && message->text[length] == ':' &&
            strncmp(message->text, reader->paths[i], length) == 0)
            return reader->paths[i];
    }
    return NULL;
}

static const char *line_of(sn_context *context, const char *path, int32_t line) {
    sn_context aside = sn_scratch_of(context);
    sn_file file;
    const char *at = NULL;
    if (line > 0 && sn_read_file(&(sn_reader){.context = &aside}, path, (sn_place){0}, &file))
        at = (const char *)file.bytes;
    for (; at && line > 1; line--) {
        at = strchr(at, '\n');
        if (at) at++;
    }
    const size_t length = at ? strcspn(at, "\r\n") : 0;
    const char *text =
        sn_copy_text(context, at ? at : "", length < LONGEST_QUOTE ? length : LONGEST_QUOTE);
    sn_context_free(&aside);
    return text;
}

static void put_messages(cli_json *json, const sn_reader *reader, bool errors) {
    open_array(json, errors ? "errors" : "warnings");
    for (const sn_message *m = reader->context->messages; m; m = m->next) {
        if (m->is_error != errors) continue;
        const char *path = path_in(reader, m), *words = m->text + (path ? m->place_length : 0);
        open_object(json, NULL);
        put_text(json, "file", path ? sn_file_name(path) : "");
        put_integer(json, "line", m->line);
        put_integer(json, "column", m->column);
        put_text(json, "message", words + strspn(words, ": "));
        put_text(json, "text", path ? line_of(reader->context, path, m->line) : "");
        close_object(json);
    }
    close_array(json);
}

void put_notes(cli_session *session) {
    cli_json *json = &(cli_json){.context = session->context};
    open_object(json, NULL);
    put_text(json, "name", sn_file_name(session->settings.files[0]));
    put_messages(json, &session->reader, true);
    put_messages(json, &session->reader, false);
    close_object(json);
}
