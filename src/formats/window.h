// Looks through a large file a piece at a time. Reading all of it into fresh memory takes several
// times as long, and may not fit.
#ifndef SN_FORMATS_WINDOW_H
#define SN_FORMATS_WINDOW_H

#include <stdbool.h>
#include <stddef.h>

enum { SN_WINDOW_SIZE = 1 << 16, SN_WINDOW_MARGIN = 512 };

// Starts with `path`, `descriptor` and `file_size` set.
typedef struct sn_file_window {
    const char *path;
    int descriptor;
    size_t file_size, offset, size; // the last two, of what it holds
    char bytes[SN_WINDOW_SIZE + 2 * SN_WINDOW_MARGIN];
} sn_file_window;

// The byte at `offset`, with SN_WINDOW_MARGIN more on each side, until the next call. What is not
// in the file, or is unreadable, is 0.
const char *sn_window_at(sn_file_window *window, size_t offset);

// Into memory of the caller's. Returns how many bytes it got.
size_t sn_copy_from_file(const sn_file_window *window, size_t offset, void *bytes, size_t size);

#endif
