#include "formats/window.h"

#include "system/files.h"

#include <string.h>

size_t sn_copy_from_file(const sn_file_window *w, size_t offset, void *bytes, size_t size) {
    size_t done = 0;
    if (!sn_seek_file(w->descriptor, offset)) return 0;
    while (done < size) {
        const ptrdiff_t got = sn_read_some(w->descriptor, (char *)bytes + done, size - done);
        if (got <= 0) break;
        done += (size_t)got;
    }
    return done;
}

static void fill(sn_file_window *w, size_t offset) {
    const size_t missing = offset < SN_WINDOW_MARGIN ? SN_WINDOW_MARGIN - offset : 0;
    const size_t filled =
        missing + sn_copy_from_file(w, offset + missing - SN_WINDOW_MARGIN, w->bytes + missing,
                                    sizeof w->bytes - missing);
    memset(w->bytes, 0, missing);
    memset(w->bytes + filled, 0, sizeof w->bytes - filled);
    w->offset = offset;
    w->size = SN_WINDOW_SIZE;
}

const char *sn_window_at(sn_file_window *w, size_t offset) {
    if (offset < w->offset || offset - w->offset >= w->size) fill(w, offset);
    return w->bytes + SN_WINDOW_MARGIN + (offset - w->offset);
}
