// What the parts of the graph compiler share. Each reports its mistakes and carries on, so that one
// run shows them all; what has been written by then is never used.
#ifndef SN_BAKE_GRAPH_COMPILER_H
#define SN_BAKE_GRAPH_COMPILER_H

#include "bake/writer.h"
#include "pack/graph.h"
#include "scene/graph.h"
#include "scene/name_index.h"

typedef struct sn_compiler_layer {
    const sn_graph_layer *source;
    int32_t first_state;
    sn_name_index states; // to indices in the whole graph
} sn_compiler_layer;

typedef struct sn_compiler {
    sn_context *context;
    const sn_scene *scene;
    const sn_scene_graph *graph;
    sn_writer *writer;
    sn_name_index input_names, layer_names;
    int32_t *slots; // of each input
    sn_compiler_layer *layers;
} sn_compiler;

// The index that the next record of a section will have.
#define SN_NEXT_RECORD(compiler, section, type)                                                    \
    ((int32_t)((compiler)->writer->sections[section].size / sizeof(type)))

// These report a name that is not there, and return SN_NONE.
int32_t sn_resolve_input(const sn_compiler *compiler, sn_word name);
int32_t sn_resolve_state(const sn_compiler *compiler, const sn_compiler_layer *layer, sn_word name);
int32_t sn_resolve_clip(const sn_compiler *compiler, sn_word name);

// Adds a name to `names`, and reports one that is empty or is already there.
void sn_declare(const sn_compiler *compiler, sn_name_index *names, const char *what, sn_word name,
                int32_t value);

void sn_compile_inputs(sn_compiler *compiler);

// Returns the motion's index.
int32_t sn_compile_motion(const sn_compiler *compiler, const sn_graph_motion *motion);

// Sets the transition's program.
void sn_compile_condition(const sn_compiler *compiler, sn_word condition,
                          sn_transition_record *transition);

// Sets the runs of transitions in `record` and in the layer's `states`.
void sn_compile_transitions(const sn_compiler *compiler, const sn_compiler_layer *layer,
                            sn_layer_record *record, sn_state_record *states);

#endif
