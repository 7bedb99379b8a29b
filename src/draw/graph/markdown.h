// The tables of a chart.
#ifndef SN_DRAW_GRAPH_MARKDOWN_H
#define SN_DRAW_GRAPH_MARKDOWN_H

#include "draw/prose.h"

// Users' text, such that no Markdown reader takes any of it for markup.
void sn_md_text(sn_prose *out, const char *text);

// A row is its cells, and then `sn_md_end_row`.
void sn_md_cell(sn_prose *out, const char *text);
void sn_md_end_row(sn_prose *out);

// Two cells: seconds, and frames at 60 Hz. They give a span unless `from` is `to`.
void sn_md_times(sn_prose *out, double from, double to);

// The first two lines of a table, after an empty one.
void sn_md_table(sn_prose *out, const char *const *headings, size_t count);
#define SN_MD_TABLE(out, ...)                                                                      \
    sn_md_table(out, (const char *const[]){__VA_ARGS__},                                           \
                SN_COUNT_OF(((const char *const[]){__VA_ARGS__})))

#endif
