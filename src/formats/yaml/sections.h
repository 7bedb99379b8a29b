// The readers of a graph file's sections, and what they share. Mistakes are counted in the context.
#ifndef SN_FORMATS_YAML_SECTIONS_H
#define SN_FORMATS_YAML_SECTIONS_H

#include "formats/yaml/fields.h"
#include "formats/yaml/graph_file.h"
#include "scene/name_index.h"

// A file that the graph names, as it was read.
typedef struct sn_model {
    bool readable;
    sn_scene scene;
    sn_name_index clips;
} sn_model;

typedef struct sn_graph_reader {
    sn_context *context;
    sn_reader *files;
    sn_model_importer *import_model;
    const char *path;
    sn_scene *scene;
    int32_t errors_before; // in the context, from other files
    bool has_rig;          // whether the file gives one, as `character` or `rig`
    bool rig_is_faulty;    // then no name is looked up in it, since each would be one more error
    sn_model character;    // without clips, for a rig in place
    sn_name_index joints;
    sn_name_index model_names;
    sn_model *models;
} sn_graph_reader;

// The file that a record's `file`, `scale` and `up` name.
bool sn_read_model(sn_graph_reader *r, const sn_record *record, sn_model *model);

// The joint that `name` names, or SN_NONE.
int32_t sn_look_up_joint(sn_graph_reader *r, sn_word name);

void sn_read_character(sn_graph_reader *r, sn_field field);
void sn_read_rig(sn_graph_reader *r, sn_field field);
void sn_read_body(sn_graph_reader *r, sn_field body, sn_field palette);
void sn_read_clips(sn_graph_reader *r, sn_field field);

// Fills the clip's offsets. Without `has_duration`, the clip ends at its last key.
void sn_read_keys(sn_graph_reader *r, sn_field field, bool has_duration, sn_scene_clip *clip);

// A time in seconds, in the clip's frames or as a share of its duration.
bool sn_read_clip_time(sn_context *context, sn_field field, const sn_scene_clip *clip,
                       bool has_duration, sn_time *time);

void sn_read_inputs(sn_context *context, sn_field field, sn_scene_graph *graph);
void sn_read_layers(sn_context *context, sn_field field, sn_scene_graph *graph);

#endif
