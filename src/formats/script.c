#include "formats/script.h"

#include "formats/typed_text.h"
#include "scene/name_index.h"

#include <stdlib.h>
#include <string.h>

#define MAX_STEP_NUMBER 1000000000

// A step, a name, three values, and one more to complain about.
enum { MAX_TOKENS = 6 };

typedef struct token {
    const char *text;
    sn_place place;
    bool quoted;
} token;

typedef struct script_line {
    int32_t count;
    token tokens[MAX_TOKENS];
} script_line;

typedef struct entry {
    sn_happening happening;
    sn_place place;
} entry;

typedef struct script_reader {
    sn_context *context;
    const sn_pack *pack;
    sn_name_index inputs, commands;
    const char *at;
    sn_place place; // of `at`
    char *words;    // where the next token's text goes
} script_reader;

static char take(script_reader *r) {
    char c = *r->at++;
    if ((*r->at & 0xc0) != 0x80) r->place.column++;
    return c;
}

static bool at_any_of(const script_reader *r, const char *characters) {
    return strchr(characters, *r->at) != NULL; // so also at the text's end
}

static bool read_quoted(script_reader *r, sn_place start) {
    take(r);
    while (!at_any_of(r, "\"\n")) {
        if (r->at[0] == '\\' && (r->at[1] == '"' || r->at[1] == '\\')) take(r);
        *r->words++ = take(r);
    }
    if (*r->at != '"') return SN_FAIL(r->context, start, "this quote is never closed");
    take(r);
    return at_any_of(r, " \t#\n") || SN_FAIL(r->context, r->place, "put a space after the quote");
}

static bool split_line(script_reader *r, script_line *line) {
    for (line->count = 0; line->count < MAX_TOKENS; line->count++) {
        while (*r->at == ' ' || *r->at == '\t') take(r);
        if (at_any_of(r, "#\n")) break;
        token *word = &line->tokens[line->count];
        *word = (token){r->words, r->place, *r->at == '"'};
        if (word->quoted && !read_quoted(r, word->place)) return false;
        while (!at_any_of(r, " \t#\n")) *r->words++ = take(r);
        *r->words++ = 0;
        word->place.column += word->quoted;
    }
    return true;
}

static void next_line(script_reader *r) {
    r->at += strcspn(r->at, "\n");
    if (*r->at) r->at++;
    r->place.line++;
    r->place.column = 1;
}

static bool read_step(sn_context *context, const token *word, int64_t *step) {
    if (!word->text[0] || word->text[strspn(word->text, "0123456789")]) {
        return SN_FAIL(context, word->place,
                       "\"%.80s\" is not a step's number; a line reads STEP NAME [VALUE...], as in "
                       "`30 speed 2.5`",
                       word->text);
    }
    *step = strtoll(word->text, NULL, 10);
    if (*step >= 1 && *step <= MAX_STEP_NUMBER) return true;
    return SN_FAIL(context, word->place, "steps are counted from 1, up to %d", MAX_STEP_NUMBER);
}

static bool check_value_count(sn_context *context, const script_line *line, int32_t count,
                              const char *wanted) {
    const token *name = &line->tokens[1];
    if (line->count == 2 + count) return true;
    sn_place place = line->count > 2 + count ? line->tokens[2 + count].place : name->place;
    return SN_FAIL(context, place, "\"%s\" takes %s", name->text, wanted);
}

static bool read_number(sn_context *context, const token *word, double *number) {
    return sn_parse_number(word->text, number) ||
           SN_FAIL(context, word->place, "\"%.80s\" is not a number%s", word->text,
                   sn_number_advice(word->text));
}

static bool read_bool(sn_context *context, const token *word, double *number) {
    bool flag = strcmp(word->text, "1") == 0;
    if (!flag && strcmp(word->text, "0") != 0 && !sn_parse_bool(word->text, &flag)) {
        return SN_FAIL(context, word->place, "\"%.80s\" is neither true nor false", word->text);
    }
    *number = flag;
    return true;
}

static bool read_command(script_reader *r, const script_line *line, sn_happening *happening) {
    const token *name = &line->tokens[1], *value = &line->tokens[2];
    if (strcmp(name->text, "@lod") == 0 || strcmp(name->text, "@freeze") == 0) {
        return SN_FAIL(r->context, name->place, "`%s`" SN_NOT_SUPPORTED, name->text);
    }
    int32_t kind = sn_name_find(&r->commands, name->text);
    if (kind == SN_NONE) {
        sn_report_unknown(r->context, name->place, &r->commands, "command", name->text);
        return false;
    }
    happening->kind = (sn_happening_kind)kind;
    if (kind != SN_HAPPEN_DT) return check_value_count(r->context, line, 0, "no value");
    double seconds = 0;
    if (!check_value_count(r->context, line, 1, "one number: the step's length in seconds") ||
        !read_number(r->context, value, &seconds)) {
        return false;
    }
    happening->duration = sn_seconds(seconds);
    return (seconds >= 0 && happening->duration <= SN_MAX_STEP) ||
           SN_FAIL(r->context, value->place, "a step lasts from 0 to 3600 seconds");
}

static bool is_layer_verb(const sn_pack *pack, const char *name) {
    const char *dot = strrchr(name, '.');
    for (int32_t i = 0; dot && i < sn_layer_count(pack); i++) {
        const char *layer = sn_get_layer(pack, i).name;
        size_t length = strlen(layer);
        if (length == (size_t)(dot - name) && strncmp(layer, name, length) == 0) return true;
    }
    return false;
}

static bool refuse_name(script_reader *r, const script_line *line) {
    const token *name = &line->tokens[1];
    if (is_layer_verb(r->pack, name->text)) {
        return SN_FAIL(r->context, name->place, "`%s`, a layer's verb," SN_NOT_SUPPORTED,
                       name->text);
    }
    if (r->inputs.count == 0) {
        return SN_FAIL(r->context, name->place,
                       "no input \"%s\"; only a graph with `inputs` has any", name->text);
    }
    const char *joined =
        line->count > 2 ? sn_format(r->context, "%s %s", name->text, line->tokens[2].text) : NULL;
    if (joined && sn_name_find(&r->inputs, joined) != SN_NONE) {
        return SN_FAIL(r->context, name->place, "put a name with spaces in double quotes: \"%s\"",
                       joined);
    }
    sn_report_unknown(r->context, name->place, &r->inputs, "input", name->text);
    return false;
}

static bool read_input(script_reader *r, const script_line *line, sn_happening *happening) {
    static const struct {
        int32_t count;
        const char *wanted;
    } values[] = {[SN_INPUT_NUMBER] = {1, "one number"},
                  [SN_INPUT_BOOL] = {1, "one value, true or false"},
                  [SN_INPUT_TRIGGER] = {0, "no value, since it is a trigger"},
                  [SN_INPUT_VECTOR] = {3, "three numbers, as in `0 1.6 2`"}};
    happening->kind = SN_HAPPEN_INPUT;
    happening->input = sn_name_find(&r->inputs, line->tokens[1].text);
    if (happening->input == SN_NONE) return refuse_name(r, line);
    sn_input_type type = sn_get_input(r->pack, happening->input).type;
    if (!check_value_count(r->context, line, values[type].count, values[type].wanted)) return false;
    if (type == SN_INPUT_TRIGGER) happening->value[0] = 1;
    for (int32_t i = 0; i < values[type].count; i++) {
        const token *word = &line->tokens[2 + i];
        double value = 0;
        if (!(type == SN_INPUT_BOOL ? read_bool : read_number)(r->context, word, &value)) {
            return false;
        }
        happening->value[i] = (float)value;
    }
    return true;
}

static bool read_line(script_reader *r, entry *out) {
    script_line line = {0};
    if (!split_line(r, &line) || line.count == 0) return false;
    if (!read_step(r->context, &line.tokens[0], &out->happening.step)) return false;
    if (line.count == 1) {
        return SN_FAIL(r->context, r->place,
                       "an input's name, or a command such as @dt, must follow the step");
    }
    const token *name = &line.tokens[1];
    out->place = name->place;
    bool is_command = name->text[0] == '@' && !name->quoted;
    return (is_command ? read_command : read_input)(r, &line, &out->happening);
}

static int rank_of(const entry *e) {
    return e->happening.kind == SN_HAPPEN_SAVE ? 0 : e->happening.kind == SN_HAPPEN_RESTORE ? 1 : 2;
}

// Lines differ, so there are no ties.
static int compare_entries(const void *first, const void *second) {
    const entry *a = first, *b = second;
    if (a->happening.step != b->happening.step)
        return a->happening.step < b->happening.step ? -1 : 1;
    return rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : a->place.line - b->place.line;
}

static void put_in_order(sn_context *context, entry *entries, int32_t count, sn_script *script) {
    *script = (sn_script){count, SN_NEW(context, sn_happening, count)};
    if (!script->happenings || count == 0) return;
    qsort(entries, (size_t)count, sizeof *entries, compare_entries);
    bool saved = false;
    for (int32_t i = 0; i < count; i++) {
        script->happenings[i] = entries[i].happening;
        saved |= entries[i].happening.kind == SN_HAPPEN_SAVE;
        if (entries[i].happening.kind != SN_HAPPEN_RESTORE || saved) continue;
        sn_report_error(context, entries[i].place,
                        "there is nothing to restore; put a `@save` on an earlier step");
    }
}

static bool index_names(script_reader *r) {
    bool done = sn_name_set(r->context, &r->commands, "@dt", SN_HAPPEN_DT) &&
                sn_name_set(r->context, &r->commands, "@save", SN_HAPPEN_SAVE) &&
                sn_name_set(r->context, &r->commands, "@restore", SN_HAPPEN_RESTORE);
    for (sn_input i = 0; done && i < sn_input_count(r->pack); i++) {
        done = sn_name_set(r->context, &r->inputs, sn_get_input(r->pack, i).name, i);
    }
    return done;
}

bool sn_read_script(sn_context *context, const sn_file *file, const sn_pack *pack,
                    sn_script *script) {
    int32_t errors_before = context->error_count, count = 0;
    script_reader r = {.context = context,
                       .pack = pack,
                       .at = sn_decode_text(context, file),
                       .place = {.file = file->path, .line = 1, .column = 1}};
    char *words = r.at ? sn_alloc(context, strlen(r.at) + MAX_TOKENS, 1) : NULL;
    if (!words || !index_names(&r)) return false;
    entry *entries = NULL;
    for (; *r.at; next_line(&r)) {
        entry line = {.happening = {.input = SN_NONE}};
        r.words = words;
        if (!read_line(&r, &line)) continue;
        entries = sn_grow(context, entries, (size_t)count, sizeof *entries);
        if (!entries) return false;
        entries[count++] = line;
    }
    if (file->size == 0) sn_warn(context, sn_in_file(file->path), "is empty, so no input changes");
    put_in_order(context, entries, count, script);
    return context->error_count == errors_before;
}
