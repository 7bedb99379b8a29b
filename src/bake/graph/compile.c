#include "bake/graph/compile.h"

#include "bake/graph/compiler.h"

static bool check_counts(sn_context *context, const sn_scene_graph *graph) {
    if (graph->input_count > SN_MAX_INPUTS) {
        return SN_FAIL(context, graph->inputs[SN_MAX_INPUTS].name.place,
                       "a graph can have %d inputs, and this one has %d", SN_MAX_INPUTS,
                       graph->input_count);
    }
    int32_t room = SN_MAX_STATES;
    for (int32_t i = 0; i < graph->layer_count; i++) {
        const sn_graph_layer *layer = &graph->layers[i];
        if (layer->state_count > room) {
            return SN_FAIL(context, layer->states[room].name.place,
                           "a graph can have %d states, and this is one more", SN_MAX_STATES);
        }
        room -= layer->state_count;
    }
    return true;
}

// All of them before any transition, since a condition may name a state of a later layer.
static void declare_states(sn_compiler *compiler) {
    int32_t state_count = 0;
    for (int32_t i = 0; i < compiler->graph->layer_count; i++) {
        const sn_graph_layer *source = &compiler->graph->layers[i];
        sn_compiler_layer *layer = &compiler->layers[i];
        *layer = (sn_compiler_layer){.source = source, .first_state = state_count};
        sn_declare(compiler, &compiler->layer_names, "layer", source->name, i);
        if (i == SN_MAX_LAYERS) {
            sn_report_error(compiler->context, source->name.place,
                            "this version of Sinew plays one layer; remove layer \"%s\", or move "
                            "its states into the first",
                            source->name.text);
        }
        for (int32_t state = 0; state < source->state_count; state++) {
            sn_declare(compiler, &layer->states, "state", source->states[state].name,
                       state_count++);
        }
    }
}

static void compile_layer(const sn_compiler *compiler, const sn_compiler_layer *layer) {
    const sn_graph_layer *source = layer->source;
    sn_state_record *states = SN_NEW(compiler->context, sn_state_record, source->state_count);
    if (!states) return;
    sn_layer_record record = {.name = sn_write_name(compiler->writer, source->name.text),
                              .first_state = layer->first_state,
                              .state_count = source->state_count,
                              .entry = source->state_count > 0 ? layer->first_state : SN_NONE};
    if (source->entry.text) record.entry = sn_resolve_state(compiler, layer, source->entry);
    for (int32_t i = 0; i < source->state_count; i++) {
        states[i].name = sn_write_name(compiler->writer, source->states[i].name.text);
        states[i].motion = sn_compile_motion(compiler, &source->states[i].motion);
        states[i].terminal = source->states[i].terminal;
    }
    sn_compile_transitions(compiler, layer, &record, states);
    sn_write(compiler->writer, SN_SECTION_STATES, states,
             (size_t)source->state_count * sizeof *states);
    sn_write(compiler->writer, SN_SECTION_LAYERS, &record, sizeof record);
}

bool sn_compile_graph(sn_context *context, const sn_scene *scene, sn_writer *writer) {
    sn_graph_layer bare = {.name = {.text = "base"}};
    sn_scene_graph graph = scene->graph ? *scene->graph : (sn_scene_graph){0};
    if (graph.layer_count == 0) graph.layer_count = 1, graph.layers = &bare;
    if (!check_counts(context, &graph)) return false;

    int32_t errors_before = context->error_count;
    sn_compiler compiler = {.context = context,
                            .scene = scene,
                            .graph = &graph,
                            .writer = writer,
                            .slots = SN_NEW(context, int32_t, graph.input_count),
                            .layers = SN_NEW(context, sn_compiler_layer, graph.layer_count)};
    if (!compiler.slots || !compiler.layers) return false;
    sn_compile_inputs(&compiler);
    declare_states(&compiler);
    for (int32_t i = 0; i < graph.layer_count; i++) compile_layer(&compiler, &compiler.layers[i]);
    return context->error_count == errors_before;
}
