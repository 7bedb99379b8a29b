#include "draw/graph/label.h"

#include <string.h>

enum { MAX_LINES = 8, LONGEST_WORD = 48, MAX_LINE_BYTES = 4 * 256 };

static void escape_in_label(sn_prose *out, char character) {
    // Graphviz expands its own escapes, such as \N, after it has read the markup.
    if (character == '\\') {
        sn_say(out, "\\\\");
    } else {
        sn_say(out, "&#%d;", character);
    }
}

// The bytes in the first line of `text`.
static size_t line_length(const char *text, int columns) {
    size_t length = 0, last_space = 0;
    for (int column = 0; text[length] && length < MAX_LINE_BYTES; length++) {
        if (((unsigned char)text[length] & 0xc0) == 0x80) continue;
        if (text[length] == ' ') last_space = length;
        if (++column > columns && last_space > 0) return last_space;
        if (column > columns && column > LONGEST_WORD) break;
    }
    return length;
}

static void add_line(sn_prose *label, sn_label_style style, const char *text) {
    sn_say(label, "<TR><TD%s><FONT COLOR=\"%s\" POINT-SIZE=\"%d\">%s",
           style.at_left ? " ALIGN=\"LEFT\"" : "", style.color, style.size,
           style.bold ? "<B>" : "");
    sn_say_escaped(label, text, "\\<>&\"]", escape_in_label);
    sn_say(label, "%s</FONT></TD></TR>", style.bold ? "</B>" : "");
}

void sn_label_paragraph(sn_prose *label, sn_label_style style, const char *text) {
    for (int count = 0; *(text += strspn(text, " ")); count++) {
        if (count == MAX_LINES) {
            add_line(label, style, "\xe2\x80\xa6");
            return;
        }
        char line[MAX_LINE_BYTES + 1] = {0};
        size_t length = line_length(text, style.columns);
        add_line(label, style, memcpy(line, text, length));
        text += length;
    }
}

void sn_put_label(sn_prose *out, const sn_prose *label) {
    if (label->length == 0) {
        sn_say(out, "label=\"\"");
        return;
    }
    sn_say(out, "label=<<TABLE BORDER=\"0\" CELLSPACING=\"0\" CELLPADDING=\"1\">%s</TABLE>>",
           sn_said(label));
}
