// From a graph's tree of values to a scene.
#ifndef SN_DOCUMENT_DOCUMENT_H
#define SN_DOCUMENT_DOCUMENT_H

#include "document/value.h"
#include "scene/clip/filter.h"
#include "scene/convert.h"
#include "scene/file_list.h"

// Of one model, besides its own. Each is a copy of all its lengths.
#define SN_MAX_CONVERSIONS 16

typedef struct sn_document {
    const char *path; // what messages about the whole graph call it
    int32_t root_count;
    const sn_value *roots[SN_MAX_GENERATIONS]; // each extends the one before it
    // Where a file lies that a value names; NULL on failure. Without this, its name is taken as it
    // is.
    const char *(*locate)(void *user, sn_word file);
    // A text that is the same however the path to one file is spelt; NULL on failure. Without this,
    // the path serves.
    const char *(*identify)(void *user, const char *path);
    // Reads the model that a `character` or a clip's `file` names.
    bool (*load_model)(void *user, sn_word file, sn_scene *scene);
    // The files that a folder or a pattern stands for, sorted by their bytes, each as `locate`
    // takes it. Without this, a pattern is the name of one file.
    bool (*list_files)(void *user, sn_word pattern, sn_file_list *list);
    // Reads the file that a `profile` names; NULL on failure.
    const sn_value *(*load_tree)(void *user, sn_word file);
    void *user;
    const sn_clip_filter *filter; // NULL reads every clip
    // The context's errors before the tree was made. Any since then fail the reading.
    int32_t errors_before;
} sn_document;

// If anything is wrong, this also reports what the baker would have found, and puts it all in line
// order.
bool sn_read_document(sn_context *context, const sn_document *document, sn_scene *scene);

#endif
