// The timings and events of a Rive artboard, and of one of its machines.
#include "draw/graph/look.h"
#include "draw/graph/markdown.h"
#include "draw/graph/rive_words.h"

static void put_heading(sn_prose *out, const char *start, const char *text) {
    sn_say(out, "%s", start);
    sn_md_text(out, text);
    sn_say(out, "\n");
}

static void put_row(sn_prose *out, const char *const *cells) {
    for (; *cells; cells++) sn_md_cell(out, *cells);
    sn_md_end_row(out);
}
#define PUT_ROW(out, ...) put_row(out, (const char *const[]){__VA_ARGS__, NULL})

static void put_timelines(const sn_rive_artboard *artboard, sn_prose *out) {
    sn_say(out, "\n## Timelines\n");
    SN_MD_TABLE(out, "timeline", "seconds", "frames at 60 Hz", "plays", "speed");
    for (int32_t i = 0; i < artboard->timeline_count; i++) {
        const sn_rive_timeline *timeline = &artboard->timelines[i];
        sn_md_cell(out, timeline->name);
        sn_md_times(out, timeline->length, timeline->length);
        PUT_ROW(out, sn_rive_loop_word(timeline->loop),
                sn_format(out->context, "%g", timeline->speed));
    }
}

static void put_layer(const sn_rive_wording *w, const sn_rive_layer *layer, sn_prose *out) {
    put_heading(out, "\n## Layer ", layer->name);
    SN_MD_TABLE(out, "from", "to", "when", "exit time", "how");
    for (int32_t s = 0; s < layer->state_count; s++) {
        const sn_rive_state *state = &layer->states[s];
        for (int32_t t = 0; t < state->transition_count; t++) {
            const sn_rive_transition *transition = &state->transitions[t];
            PUT_ROW(out, sn_rive_state_name(w->context, layer, s),
                    sn_rive_state_name(w->context, layer, transition->to),
                    sn_rive_condition_words(w, transition),
                    sn_rive_exit_words(w, state, transition),
                    sn_rive_mix_words(w, state, transition));
        }
    }
}

static void put_keyed_events(const sn_rive_artboard *artboard, const sn_rive_timeline *timeline,
                             sn_prose *out) {
    for (int32_t t = 0; t < timeline->track_count; t++) {
        const sn_rive_track *track = &timeline->tracks[t];
        for (int32_t k = 0; track->property == SN_RIVE_P_EVENT_TRIGGER && k < track->key_count;
             k++) {
            sn_md_cell(out, artboard->components[track->component].name);
            sn_md_cell(out, timeline->name);
            sn_md_cell(out, "a key");
            sn_md_times(out, track->keys[k].time, track->keys[k].time);
            sn_md_end_row(out);
        }
    }
}

static void put_actions(const sn_rive_artboard *artboard, const sn_rive_actions *actions,
                        const char *owner, sn_prose *out) {
    for (const sn_rive_action *a = actions->items; a && a < SN_END(actions->items, actions->count);
         a++) {
        if (a->effect != SN_RIVE_REPORT) continue;
        PUT_ROW(out, artboard->components[a->target].name, owner,
                a->is_at_end ? "its end" : "its start", "", "");
    }
}

static void put_layer_events(const sn_rive_wording *w, const sn_rive_layer *layer, sn_prose *out) {
    for (int32_t s = 0; s < layer->state_count; s++) {
        const sn_rive_state *state = &layer->states[s];
        const char *name = sn_rive_state_name(w->context, layer, s);
        put_actions(w->artboard, &state->actions, sn_format(w->context, "state %s", name), out);
        for (int32_t t = 0; t < state->transition_count; t++) {
            const sn_rive_transition *transition = &state->transitions[t];
            const char *to = sn_rive_state_name(w->context, layer, transition->to);
            put_actions(w->artboard, &transition->actions,
                        sn_format(w->context, "%s to %s", name, to), out);
        }
    }
}

bool sn_draw_rive_chart(const sn_subject *subject, sn_prose *out) {
    sn_rive_wording w = {out->context, subject->artboard, subject->machine};
    int32_t layer_count = w.machine ? w.machine->layer_count : 0;
    put_heading(out, "# ", subject->title);
    put_timelines(w.artboard, out);
    for (int32_t l = 0; l < layer_count; l++) put_layer(&w, &w.machine->layers[l], out);
    sn_say(out, "\n## Events\n");
    SN_MD_TABLE(out, "event", "in", "at", "seconds", "frames at 60 Hz");
    for (int32_t i = 0; i < w.artboard->timeline_count; i++) {
        put_keyed_events(w.artboard, &w.artboard->timelines[i], out);
    }
    for (int32_t l = 0; l < layer_count; l++) put_layer_events(&w, &w.machine->layers[l], out);
    return out->context->error_count == 0;
}
