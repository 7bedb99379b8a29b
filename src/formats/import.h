// From any file that Sinew reads to a scene. The format is told by the content.
#ifndef SN_FORMATS_IMPORT_H
#define SN_FORMATS_IMPORT_H

#include "formats/files.h"
#include "scene/convert.h"

// As `sn_read_file`, but a large file is first looked through for counts beyond their limits.
bool sn_read_source(sn_reader *reader, const char *path, sn_place named_at, sn_file *file);

// A glTF, VRM, BVH or graph file, or the first artboard of a Rive file. Anything else gets a
// message that says what it seems to be.
bool sn_import(sn_reader *reader, const sn_file *file, sn_conversion conversion, sn_scene *scene);

// The same for a file that a graph names at `named_at`, which may not itself be a graph.
bool sn_import_model(sn_reader *reader, const char *path, sn_place named_at,
                     sn_conversion conversion, sn_scene *scene);

#endif
