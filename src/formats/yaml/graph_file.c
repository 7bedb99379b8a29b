#include "formats/yaml/graph_file.h"

#include "document/document.h"
#include "formats/yaml/tree.h"

typedef struct neighbours {
    sn_reader *reader;
    sn_model_importer *import_model;
    const char *path;
} neighbours;

static bool load_model(void *user, sn_word file, sn_conversion conversion, sn_scene *scene) {
    const neighbours *n = user;
    const char *path = sn_path_beside(n->reader->context, n->path, file.text);
    return path && n->import_model(n->reader, path, file.place, conversion, scene);
}

bool sn_read_graph_file(sn_reader *reader, const sn_file *file, sn_model_importer *import_model,
                        sn_scene *scene) {
    neighbours n = {reader, import_model, file->path};
    sn_document document = {.path = file->path,
                            .load_model = load_model,
                            .user = &n,
                            .errors_before = reader->context->error_count};
    document.root = sn_yaml_parse(reader->context, file);
    return document.root && sn_read_document(reader->context, &document, scene);
}
