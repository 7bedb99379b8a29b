// Gives labels and states the numbers that the graph shares with its variants.
#include "bake/graph/compiler.h"

void sn_compile_lineage(sn_compiler *compiler) {
    const sn_lineage *lineage = compiler->graph->lineage;
    if (!lineage) return;
    const sn_name_index *labels = &lineage->handles[SN_HANDLE_LABEL];
    for (int32_t i = 0; i < labels->count; i++) sn_label_of(compiler, labels->entries[i].name);
    for (int32_t i = 0; i < lineage->count; i++) {
        sn_write(compiler->writer, SN_SECTION_LINEAGE, &lineage->generations[i].fingerprint,
                 sizeof(uint64_t));
    }
}

void sn_compile_handles(const sn_compiler *compiler, const sn_compiler_layer *layer,
                        sn_layer_record *record) {
    static const sn_name_index none;
    const sn_lineage *lineage = compiler->graph->lineage;
    const sn_name_index *shared =
        lineage ? &lineage->handles[SN_HANDLE_STATE + layer->index] : &none;
    int32_t *states = SN_NEW(compiler->context, int32_t, shared->count + record->state_count);
    if (!states) return;
    int32_t count = 0;
    while (count < shared->count) states[count++] = SN_NONE;
    for (int32_t i = layer->first_state; i < layer->end; i++) {
        int32_t handle = sn_name_find(shared, compiler->states[i].path);
        if (handle == SN_NONE) handle = count++;
        states[handle] = i;
        compiler->records[i].handle = (uint16_t)handle;
    }
    record->first_handle = SN_NEXT_RECORD(compiler, SN_SECTION_STATE_HANDLES, int32_t);
    record->handle_count = count;
    sn_write(compiler->writer, SN_SECTION_STATE_HANDLES, states, (size_t)count * sizeof *states);
}
