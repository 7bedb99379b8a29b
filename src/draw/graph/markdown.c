#include "draw/graph/markdown.h"

#include <ctype.h>
#include <string.h>

enum { FRAME_RATE = 60 };

static void escape_markup(sn_prose *out, char character) {
    if (character == '<' || character == '&' || character == '\\') {
        sn_say(out, "&#%d;", character); // readers disagree on a backslash before these
    } else {
        sn_say(out, "\\%c", character);
    }
}

// An underscore between letters or digits is no markup, and names are full of them.
static bool has_loose_underscore(const char *text) {
    for (const char *at = strchr(text, '_'); at; at = strchr(at + 1, '_')) {
        if (at == text || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)at[1]))
            return true;
    }
    return false;
}

void sn_md_text(sn_prose *out, const char *text) {
    static const char special[] = "_\\`*[]<&|~#$";
    sn_say_escaped(out, text, special + !has_loose_underscore(text), escape_markup);
}

void sn_md_cell(sn_prose *out, const char *text) {
    sn_say(out, "| ");
    sn_md_text(out, text);
    if (text[0]) sn_say(out, " ");
}

void sn_md_end_row(sn_prose *out) {
    sn_say(out, "|\n");
}

// With at most `decimals`, and no zeros at the end.
static void say_number(sn_prose *out, double number, int decimals) {
    sn_say(out, "%.*f", decimals, number);
    if (out->failed) return;
    while (out->text[out->length - 1] == '0') out->text[--out->length] = 0;
    if (out->text[out->length - 1] == '.') out->text[--out->length] = 0;
}

static void put_span(sn_prose *out, double from, double to, int decimals) {
    sn_say(out, "| ");
    say_number(out, from, decimals);
    if (to != from) {
        sn_say(out, " to ");
        say_number(out, to, decimals);
    }
    sn_say(out, " ");
}

void sn_md_times(sn_prose *out, double from, double to) {
    put_span(out, from, to, 4);
    put_span(out, from * FRAME_RATE, to * FRAME_RATE, 2);
}

void sn_md_table(sn_prose *out, const char *const *headings, size_t count) {
    sn_say(out, "\n");
    for (size_t i = 0; i < count; i++) sn_md_cell(out, headings[i]);
    sn_md_end_row(out);
    for (size_t i = 0; i < count; i++) sn_md_cell(out, "---");
    sn_md_end_row(out);
}
