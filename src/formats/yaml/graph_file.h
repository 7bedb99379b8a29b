// Graph files: YAML that names a character, or writes one in place, and says how it moves.
#ifndef SN_FORMATS_YAML_GRAPH_FILE_H
#define SN_FORMATS_YAML_GRAPH_FILE_H

#include "formats/files.h"
#include "scene/convert.h"

// How a graph file's models are read. It is passed in because the importer includes this reader.
typedef bool sn_model_importer(sn_reader *reader, const char *path, sn_place named_at,
                               sn_conversion conversion, sn_scene *scene);

bool sn_read_graph_file(sn_reader *reader, const sn_file *file, sn_model_importer *import_model,
                        sn_scene *scene);

#endif
