// Lays a layer's nested machines out as one list, each before the states inside it.
#include "bake/graph/compiler.h"

#include <string.h>

static bool join_set(sn_context *context, sn_compiler_layer *layer, const char *name,
                     int32_t state) {
    int32_t index = sn_name_find(&layer->set_names, name);
    if (index == SN_NONE) {
        index = layer->set_names.count;
        layer->sets = sn_grow(context, layer->sets, (size_t)index, sizeof *layer->sets);
        if (!layer->sets || !sn_name_set(context, &layer->set_names, name, index)) return false;
        layer->sets[index] = (sn_state_set){.first_word = SN_NONE};
    }
    sn_state_set *set = &layer->sets[index];
    if (set->member_count > 0 && set->members[set->member_count - 1] == state) return true;
    set->members = sn_grow(context, set->members, (size_t)set->member_count, sizeof *set->members);
    if (set->members) set->members[set->member_count++] = state;
    return set->members != NULL;
}

// A state answers to its tags, and to its path as seen from each machine around it.
static bool join_sets(const sn_compiler *compiler, sn_compiler_layer *layer, int32_t index) {
    const sn_compiler_state *state = &compiler->states[index];
    for (int32_t outer = compiler->records[index].parent; outer != SN_NONE;
         outer = compiler->records[outer].parent) {
        const char *tail = state->path + strlen(compiler->states[outer].path) + 1;
        if (!join_set(compiler->context, layer, tail, index)) return false;
    }
    for (int32_t i = 0; i < state->source->tag_count; i++) {
        if (!join_set(compiler->context, layer, state->source->tags[i].text, index)) return false;
    }
    return join_set(compiler->context, layer, state->path, index);
}

static bool declare_machine(sn_compiler *compiler, sn_compiler_layer *layer, int32_t parent) {
    const sn_graph_machine *machine = sn_machine_of(compiler, layer, parent);
    for (int32_t i = 0; machine && i < machine->state_count; i++) {
        const sn_graph_state *source = &machine->states[i];
        int32_t index = compiler->state_count++;
        const char *path = parent == SN_NONE
                               ? source->name.text
                               : sn_format(compiler->context, "%s/%s",
                                           compiler->states[parent].path, source->name.text);
        if (!path) return false;
        compiler->states[index] = (sn_compiler_state){.source = source, .path = path};
        compiler->records[index] = (sn_state_record){.parent = parent,
                                                     .entry = index,
                                                     .motion = SN_NONE,
                                                     .terminal = source->terminal,
                                                     .timer = SN_NONE};
        sn_word name = {source->name.text[0] ? path : "", source->name.place};
        sn_declare(compiler, &layer->paths, "state", name, index);
        if (!join_sets(compiler, layer, index) || !declare_machine(compiler, layer, index)) {
            return false;
        }
        compiler->states[index].end = compiler->state_count;
    }
    return true;
}

bool sn_declare_states(sn_compiler *compiler, sn_compiler_layer *layer) {
    layer->first_state = compiler->state_count;
    bool done = declare_machine(compiler, layer, SN_NONE);
    layer->end = compiler->state_count;
    return done;
}

// A machine's `speed` and `mirror` apply to all that is inside it. A node has room for a constant
// speed or an input's, and for one input that mirrors.
static void inherit(const sn_compiler *compiler, const sn_graph_motion *outer,
                    sn_graph_motion *motion) {
    sn_graph_number *speed = &motion->speed, *mirror = &motion->mirror;
    bool outer_is_plain = !outer->speed.input.text && outer->speed.constant == 1;
    if (!speed->input.text && (speed->constant == 1 || motion->kind == SN_MOTION_NONE)) {
        *speed = outer->speed;
    } else if (!speed->input.text && !outer->speed.input.text) {
        speed->constant *= outer->speed.constant;
    } else if (!outer_is_plain) {
        sn_report_error(compiler->context, motion->place,
                        "this state and the machine around it both have a `speed`, and one is an "
                        "input; give each state its own instead");
    }
    if (mirror->input.text && outer->mirror.input.text) {
        sn_report_error(compiler->context, motion->place,
                        "this state and the machine around it are both mirrored by an input; "
                        "remove one `mirror`");
    }
    if (outer->mirror.input.text) mirror->input = outer->mirror.input;
    mirror->constant = (mirror->constant != 0) != (outer->mirror.constant != 0);
}

static void compile_actions(sn_compiler *compiler, const sn_scene_event *events, int32_t count,
                            int32_t *first) {
    *first = SN_NEXT_RECORD(compiler, SN_SECTION_EVENTS, sn_event_record);
    for (int32_t i = 0; i < count; i++) sn_compile_event(compiler, &events[i]);
}

static int32_t compile_machine(sn_compiler *compiler, const sn_compiler_layer *layer, int32_t owner,
                               const sn_graph_motion *outer);

static void compile_state(sn_compiler *compiler, const sn_compiler_layer *layer, int32_t index,
                          const sn_graph_motion *outer) {
    sn_compiler_state *state = &compiler->states[index];
    sn_state_record *record = &compiler->records[index];
    const sn_graph_state *source = state->source;
    record->name = sn_write_name(compiler->writer, state->path);
    record->label = sn_label_of(compiler, state->path);
    record->enter_count = source->enter_count;
    record->exit_count = source->exit_count;
    compile_actions(compiler, source->enter, source->enter_count, &record->first_enter);
    compile_actions(compiler, source->exit, source->exit_count, &record->first_exit);

    sn_graph_motion motion = source->motion;
    if (outer) inherit(compiler, outer, &motion);
    if (motion.kind != SN_MOTION_STATES) {
        record->motion = sn_compile_motion(compiler, layer, &motion, &state->timing);
        return;
    }
    sn_refuse_state_keys(compiler, &motion, "put it on the states inside this machine");
    if (motion.machine->state_count == 0) {
        sn_report_error(compiler->context, source->name.place,
                        "machine \"%s\" has no states; add one, or make it `none`", state->path);
        return;
    }
    record->entry = compile_machine(compiler, layer, index, &motion);
}

// Returns the innermost state that entering the machine plays.
static int32_t compile_machine(sn_compiler *compiler, const sn_compiler_layer *layer, int32_t owner,
                               const sn_graph_motion *outer) {
    int32_t first = owner == SN_NONE ? layer->first_state : owner + 1;
    int32_t end = owner == SN_NONE ? layer->end : compiler->states[owner].end;
    sn_word name = sn_machine_of(compiler, layer, owner)->entry;
    int32_t entry = name.text ? sn_resolve_state(compiler, layer, owner, name) : SN_NONE;
    if (entry != SN_NONE && (entry < first || entry >= end)) {
        sn_report_error(compiler->context, name.place,
                        "\"%s\" is outside machine \"%s\"; its `entry` is one of its own states",
                        name.text, compiler->states[owner].path);
        entry = SN_NONE;
    }
    for (int32_t i = first; i < end; i = compiler->states[i].end) {
        compile_state(compiler, layer, i, outer);
    }
    return first == end ? SN_NONE : compiler->records[entry == SN_NONE ? first : entry].entry;
}

int32_t sn_compile_states(sn_compiler *compiler, const sn_compiler_layer *layer) {
    return compile_machine(compiler, layer, SN_NONE, NULL);
}
