#include "view/changes.h"

#include "base/hash.h"
#include "system/files.h"

#include <string.h>

static uint64_t stamp_of(const char *path) {
    sn_disk_entry e;
    if (!sn_look_up(path, &e)) return 0;
    const uint64_t stamp = sn_hash(e.size, e.identity, sizeof e.identity);
    return sn_hash(stamp, e.changed, sizeof e.changed);
}

bool look_out_for(cli_lookout *lookout, const char *path) {
    if (sn_name_find(&lookout->known, path) != SN_NONE) return true;
    path = sn_copy_text(lookout->context, path, strlen(path));
    cli_stamped *files =
        sn_grow(lookout->context, lookout->files, (size_t)lookout->count, sizeof *files);
    if (!path || !files || !sn_name_set(lookout->context, &lookout->known, path, lookout->count))
        return false;
    lookout->files = files;
    files[lookout->count++] = (cli_stamped){path, stamp_of(path)};
    return true;
}

bool have_files_changed(cli_lookout *lookout) {
    const bool was_stirring = lookout->is_stirring;
    lookout->is_stirring = false;
    for (int32_t i = 0; i < lookout->count; i++) {
        const uint64_t stamp = stamp_of(lookout->files[i].path);
        lookout->is_stirring |= stamp != lookout->files[i].stamp;
        lookout->files[i].stamp = stamp;
    }
    return was_stirring && !lookout->is_stirring;
}
