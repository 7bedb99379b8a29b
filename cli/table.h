// Text for people, on stdout. Control characters in it come out as '?', so a file's names cannot
// steer the terminal.
#ifndef SN_CLI_TABLE_H
#define SN_CLI_TABLE_H

#include "scene/context.h"

typedef struct cli_table {
    sn_context *context;
    int32_t column_count;
    const char *const *headings; // one that begins with '>' aligns its column to the right
    size_t cell_count;
    char **cells;
} cli_table;

#define TABLE(memory, ...)                                                                         \
    ((cli_table){.context = (memory),                                                              \
                 .column_count = (int32_t)SN_COUNT_OF(((const char *const[]){__VA_ARGS__})),       \
                 .headings = (const char *const[]){__VA_ARGS__}})

// Cells fill the rows from the left.
void add_cell(cli_table *table, const char *format, ...) SN_PRINTF(2, 3);

// Prints an empty line and the table, or nothing if it has no rows.
void print_table(const cli_table *table);

// Prints `text`, then spaces up to `width` characters.
void print_padded(const char *text, int32_t width);

// How wide `text` prints.
int32_t text_width(const char *text);

// "s" unless `count` is 1.
const char *plural(int64_t count);

// Keeps a small negative number from printing as -0.0000.
double tidy(double number);

#endif
