#include "bake/graph/compiler.h"

// These keep every stored amount within what the loader takes.
#define MAX_FRAMES 1e9
#define MAX_PASSES 1e6

// A transition with several sources is stored once for each, so that a state has one list to read.
typedef struct listed {
    int32_t transition;
    struct listed *next;
} listed;

typedef struct transition_list {
    listed *first, *last;
} transition_list;

typedef struct layer_compiler {
    const sn_compiler *compiler;
    const sn_compiler_layer *layer;
    sn_transition_record *records; // in the author's order
    transition_list any, *own;
} layer_compiler;

static sn_moment compile_time(const sn_compiler *compiler, const sn_graph_time *time,
                              const char *key) {
    static const struct {
        sn_moment_unit unit;
        double most;
        const char *limit;
    } units[] = {
        [SN_TIME_ABSENT] = {SN_MOMENT_ABSENT, 0, ""},
        [SN_TIME_SECONDS] = {SN_MOMENT_TICKS, 86400, "a day"},
        [SN_TIME_FRAMES] = {SN_MOMENT_FRAMES, MAX_FRAMES, "a billion frames"},
        [SN_TIME_SHARE] = {SN_MOMENT_SHARE, MAX_PASSES, "a million passes"},
    };
    if (time->unit == SN_TIME_ABSENT) return (sn_moment){0};
    if (time->amount >= 0 && time->amount <= units[time->unit].most) {
        double amount =
            time->unit == SN_TIME_SECONDS ? (double)sn_seconds(time->amount) : time->amount;
        return (sn_moment){amount, units[time->unit].unit};
    }
    sn_report_error(compiler->context, time->place, "`%s` must be from 0 to %s", key,
                    units[time->unit].limit);
    return (sn_moment){0};
}

static bool is_past_the_end(const layer_compiler *work, const sn_graph_time *at, int32_t state) {
    const sn_graph_motion *motion =
        &work->layer->source->states[state - work->layer->first_state].motion;
    if (at->unit == SN_TIME_ABSENT || motion->kind == SN_MOTION_NONE) return false;
    if (at->unit == SN_TIME_SHARE) return at->amount > 1;
    if (motion->kind != SN_MOTION_PLAY) return false;
    int32_t index = sn_scene_find_clip(work->compiler->scene, motion->clip.text);
    if (index == SN_NONE) return false;
    const sn_scene_clip *clip = &work->compiler->scene->clips[index];
    double seconds = at->unit == SN_TIME_FRAMES ? at->amount / clip->fps : at->amount;
    return sn_seconds(seconds) > clip->duration * (clip->loop == SN_LOOP_PINGPONG ? 2 : 1);
}

static void append(const layer_compiler *work, transition_list *list, int32_t transition) {
    listed *item = SN_NEW(work->compiler->context, listed, 1);
    if (!item) return;
    item->transition = transition;
    *(list->last ? &list->last->next : &list->first) = item;
    list->last = item;
}

static void add_source(layer_compiler *work, int32_t transition, sn_word name) {
    sn_context *context = work->compiler->context;
    int32_t state = sn_resolve_state(work->compiler, work->layer, name);
    if (state == SN_NONE) return;
    transition_list *list = &work->own[state - work->layer->first_state];
    if (list->last && list->last->transition == transition) {
        sn_report_error(context, name.place, "`from` lists \"%s\" twice; remove one", name.text);
        return;
    }
    append(work, list, transition);
    const sn_graph_time *at = &work->layer->source->transitions[transition].at;
    if (is_past_the_end(work, at, state)) {
        sn_warn(context, at->place,
                "this `at` lies past the end of state \"%s\", and counts as its end; to wait "
                "longer, use `after`",
                name.text);
    }
}

static void except(const layer_compiler *work, sn_transition_record *record, int32_t state) {
    sn_writer *writer = work->compiler->writer;
    if (record->excepted_count++ == 0) {
        record->first_excepted = SN_NEXT_RECORD(work->compiler, SN_SECTION_EXCEPTED, int32_t);
    }
    sn_write(writer, SN_SECTION_EXCEPTED, &state, sizeof state);
}

static void compile_sources(layer_compiler *work, int32_t index) {
    const sn_graph_transition *transition = &work->layer->source->transitions[index];
    sn_transition_record *record = &work->records[index];
    if (!transition->from_any) {
        for (int32_t i = 0; i < transition->from_count; i++) {
            add_source(work, index, transition->from[i]);
        }
        if (transition->except_count == 0) return;
        sn_report_error(work->compiler->context, transition->except->place,
                        "`except` is only for `from: any`");
        return;
    }
    append(work, &work->any, index);
    if (!transition->restart) except(work, record, record->target);
    for (int32_t i = 0; i < transition->except_count; i++) {
        except(work, record, sn_resolve_state(work->compiler, work->layer, transition->except[i]));
    }
}

static void compile_transition(layer_compiler *work, int32_t index) {
    const sn_compiler *compiler = work->compiler;
    const sn_graph_transition *transition = &work->layer->source->transitions[index];
    sn_transition_record *record = &work->records[index];
    record->target = sn_resolve_state(compiler, work->layer, transition->to);
    compile_sources(work, index);
    if (transition->when.text) sn_compile_condition(compiler, transition->when, record);
    record->at = compile_time(compiler, &transition->at, "at");
    record->after = compile_time(compiler, &transition->after, "after");
    record->fade = compile_time(compiler, &transition->fade, "fade");
    record->ease.kind = transition->ease.kind;
    if (transition->ease.kind == SN_EASE_BEZIER) record->ease = transition->ease;
}

static void write_list(const layer_compiler *work, transition_list list, int32_t *first,
                       int32_t *count) {
    *first = SN_NEXT_RECORD(work->compiler, SN_SECTION_TRANSITIONS, sn_transition_record);
    for (const listed *item = list.first; item; item = item->next, ++*count) {
        sn_write(work->compiler->writer, SN_SECTION_TRANSITIONS, &work->records[item->transition],
                 sizeof *work->records);
    }
}

void sn_compile_transitions(const sn_compiler *compiler, const sn_compiler_layer *layer,
                            sn_layer_record *record, sn_state_record *states) {
    const sn_graph_layer *source = layer->source;
    layer_compiler work = {
        .compiler = compiler,
        .layer = layer,
        .records = SN_NEW(compiler->context, sn_transition_record, source->transition_count),
        .own = SN_NEW(compiler->context, transition_list, source->state_count)};
    if (!work.records || !work.own) return;
    for (int32_t i = 0; i < source->transition_count; i++) compile_transition(&work, i);

    write_list(&work, work.any, &record->first_any, &record->any_count);
    for (int32_t i = 0; i < source->state_count; i++) {
        write_list(&work, work.own[i], &states[i].first_transition, &states[i].transition_count);
    }
}
