#include "formats/script/line.h"

#include "document/spelling.h"

#include <string.h>

static char take(sn_script_cursor *c) {
    char character = *c->at++;
    if ((*c->at & 0xc0) != 0x80) c->place.column++;
    return character;
}

static bool at_any_of(const sn_script_cursor *c, const char *characters) {
    return strchr(characters, *c->at) != NULL; // so also at the text's end
}

static bool read_quoted(sn_context *context, sn_script_cursor *c) {
    sn_place start = c->place;
    take(c);
    while (!at_any_of(c, "\"\n")) {
        if (c->at[0] == '\\' && (c->at[1] == '"' || c->at[1] == '\\')) take(c);
        *c->room++ = take(c);
    }
    if (*c->at != '"') return SN_FAIL(context, start, "this quote is never closed");
    take(c);
    if (*c->at == '.') return true; // as in "upper body".play
    return at_any_of(c, " \t#\n") || SN_FAIL(context, c->place, "put a space after the quote");
}

static bool split(sn_context *context, sn_script_cursor c, sn_script_line *line) {
    for (line->count = 0; line->count < SN_MAX_LINE_WORDS; line->count++) {
        while (*c.at == ' ' || *c.at == '\t') take(&c);
        if (at_any_of(&c, "#\n")) break;
        sn_script_word *word = &line->words[line->count];
        *word = (sn_script_word){c.room, c.place, *c.at == '"'};
        if (word->quoted && !read_quoted(context, &c)) return false;
        while (!at_any_of(&c, " \t#\n")) *c.room++ = take(&c);
        *c.room++ = 0;
        word->place.column += word->quoted;
    }
    line->end = c.place;
    return true;
}

bool sn_split_line(sn_context *context, sn_script_cursor *cursor, sn_script_line *line) {
    bool done = split(context, *cursor, line);
    cursor->at += strcspn(cursor->at, "\n");
    if (*cursor->at) cursor->at++;
    cursor->place.line++;
    return done;
}

bool sn_check_value_count(sn_context *context, const sn_script_line *line, int32_t least,
                          int32_t most, const char *wanted) {
    const sn_script_word *name = &line->words[1];
    if (line->count >= 2 + least && line->count <= 2 + most) return true;
    sn_place place = line->count > 2 + most ? line->words[2 + most].place : name->place;
    return SN_FAIL(context, place, "\"%s\" takes %s", name->text, wanted);
}

bool sn_word_number(sn_context *context, const sn_script_word *word, double *number) {
    return sn_parse_number(word->text, number) ||
           SN_FAIL(context, word->place, "\"%.80s\" is not a number%s", word->text,
                   sn_number_advice(word->text));
}
