// Lines of text in Graphviz's HTML-like labels.
#ifndef SN_DRAW_GRAPH_LABEL_H
#define SN_DRAW_GRAPH_LABEL_H

#include "draw/prose.h"

typedef struct sn_label_style {
    const char *color;
    int size, columns; // in points, and in characters before a line breaks
    bool bold, at_left;
} sn_label_style;

// Adds a paragraph to `label`, wrapped at spaces, and cut short if it is very long. Adds nothing
// for "".
void sn_label_paragraph(sn_prose *label, sn_label_style style, const char *text);

// Writes the attribute `label` with those paragraphs.
void sn_put_label(sn_prose *out, const sn_prose *label);

#endif
