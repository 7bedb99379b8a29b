// From a graph's tree of values to a scene.
#ifndef SN_DOCUMENT_DOCUMENT_H
#define SN_DOCUMENT_DOCUMENT_H

#include "document/value.h"
#include "scene/convert.h"

typedef struct sn_document {
    const char *path; // what messages about the whole graph call it
    const sn_value *root;
    // Reads the model that a `character` or a clip's `file` names.
    bool (*load_model)(void *user, sn_word file, sn_conversion conversion, sn_scene *scene);
    void *user;
    // The context's errors before the tree was made. Any since then fail the reading.
    int32_t errors_before;
} sn_document;

// If anything is wrong, this also reports what the baker would have found, and puts it all in line
// order.
bool sn_read_document(sn_context *context, const sn_document *document, sn_scene *scene);

#endif
