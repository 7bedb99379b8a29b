// Reading and writing whole files, for the tools.
#ifndef SN_FORMATS_FILES_H
#define SN_FORMATS_FILES_H

#include "scene/clip/filter.h"
#include "scene/context.h"
#include "scene/text/name_index.h"

#define SN_MAX_FILE_SIZE 0x7fffffffu

typedef struct sn_file {
    const char *path;
    const uint8_t *bytes; // aligned to 16, with a 0 after the last
    size_t size;
} sn_file;

// Whether both paths lead to one file that exists, through whatever links.
bool sn_is_one_file(const char *a, const char *b);

bool sn_is_pack(const sn_file *file);

// One command's reading. It remembers each path, for depfiles. Start with `{.context = context}`.
typedef struct sn_reader {
    sn_context *context;
    bool allow_outside;           // whether a model's side files may lie outside its folder
    bool wants_finishes;          // whether to read more of a material than its base colour
    const sn_clip_filter *filter; // for graphs; may be NULL
    int32_t path_count;
    const char **paths;
    sn_name_index remembered; // those paths
    int32_t listed_count;     // entries of folders, which `sn_list_files` limits
    int64_t overdraft;        // what a graph's models have decoded to, less what their sizes allow
    const char *missing;      // the last that could not be opened, or NULL
} sn_reader;

// Adds to `paths`, without copying.
bool sn_remember_path(sn_reader *reader, const char *path);

// `named_at` is where another file named this one; its `file` is NULL if the user did.
bool sn_read_file(sn_reader *reader, const char *path, sn_place named_at, sn_file *file);

// `relative` as seen from the folder that holds `file`. An absolute path stays as it is.
const char *sn_path_beside(sn_context *context, const char *file, const char *relative);

// Replaces `path` in one step, so that a failure leaves what was there whole. It keeps its mode.
bool sn_write_file(sn_context *context, const char *path, const void *bytes, size_t size);

typedef struct sn_output {
    const char *path;
    const void *bytes;
    size_t size;
} sn_output;

// The same for several: none is replaced until all have been written out beside their places.
// Nothing is written once the context has run out of memory, as a part may then be missing.
bool sn_write_files(sn_context *context, const sn_output *outputs, int32_t count);

// The same, but first makes `folder` if it is missing, and then only if all goes well.
bool sn_write_folder(sn_context *context, const char *folder, const sn_output *outputs,
                     int32_t count);

#endif
