// The diagram of a Rive machine.
#include "draw/graph/look.h"
#include "draw/graph/rive_words.h"

static bool is_target(const sn_rive_layer *layer, int32_t state) {
    for (int32_t s = 0; s < layer->state_count; s++) {
        for (int32_t t = 0; t < layer->states[s].transition_count; t++) {
            if (layer->states[s].transitions[t].to == state) return true;
        }
    }
    return false;
}

// Every layer has an any state and an exit, whether or not it uses them.
static bool is_shown(const sn_rive_layer *layer, int32_t state) {
    return (state != layer->any && state != layer->exit) ||
           layer->states[state].transition_count > 0 || is_target(layer, state);
}

static const char *look_of(const sn_rive_artboard *artboard, const sn_rive_state *state) {
    if (state->kind == SN_RIVE_ENTRY) return LOOK_OF_ENTRY;
    if (state->kind == SN_RIVE_ANY) return LOOK_OF_ANY;
    if (state->member_count == 0 || state->members->timeline == SN_RIVE_NONE)
        return LOOK_OF_NOTHING;
    return sn_rive_timeline_of(artboard, state->members)->loop == SN_RIVE_ONE_SHOT ? ""
                                                                                   : LOOK_OF_LOOP;
}

static void put_state(const sn_subject *subject, const sn_rive_wording *w, sn_spot spot,
                      sn_prose *out) {
    const sn_rive_layer *layer = &w->machine->layers[spot.layer];
    const sn_rive_state *state = &layer->states[spot.state];
    sn_prose label = {.context = out->context};
    sn_label_paragraph(&label, sn_name_style, sn_rive_state_name(out->context, layer, spot.state));
    sn_label_paragraph(&label, sn_detail_style, sn_rive_state_words(w, state));
    const char *mark = sn_add_remarks(subject, spot, &label);
    sn_say(out, "  s%d_%d [", spot.layer, spot.state);
    sn_put_label(out, &label);
    sn_say(out, "%s%s];\n", mark[0] ? "" : look_of(w->artboard, state), mark);
}

static void put_arrow(const sn_subject *subject, const sn_rive_wording *w, sn_spot spot,
                      sn_prose *out) {
    const sn_rive_state *owner = &w->machine->layers[spot.layer].states[spot.state];
    const sn_rive_transition *transition = &owner->transitions[spot.arrow];
    sn_prose label = {.context = out->context};
    sn_label_paragraph(&label, sn_condition_style, sn_rive_condition_words(w, transition));
    sn_label_paragraph(&label, sn_timing_style, sn_rive_exit_words(w, owner, transition));
    sn_label_paragraph(&label, sn_detail_style, sn_rive_mix_words(w, owner, transition));
    const char *mark = sn_add_remarks(subject, spot, &label);
    const char *look = transition->is_disabled            ? ", style=dotted"
                       : owner->kind == SN_RIVE_ANY       ? LOOK_FROM_ANY
                       : transition->condition_count == 0 ? LOOK_OF_UNCONDITIONAL
                                                          : "";
    sn_say(out, "  s%d_%d -> s%d_%d [", spot.layer, spot.state, spot.layer, transition->to);
    sn_put_label(out, &label);
    sn_say(out, "%s%s];\n", look, mark);
}

static void put_layer(const sn_subject *subject, const sn_rive_wording *w, int32_t index,
                      sn_prose *out) {
    const sn_rive_layer *layer = &w->machine->layers[index];
    sn_prose label = {.context = out->context};
    sn_label_paragraph(&label, sn_heading_style, layer->name);
    sn_say(out, " subgraph cluster%d {\n  graph [", index);
    sn_put_label(out, &label);
    sn_say(out, ", labeljust=l, margin=14, style=\"rounded,filled\"" LOOK_OF_LAYER "];\n");
    for (int32_t s = 0; s < layer->state_count; s++) {
        if (is_shown(layer, s)) put_state(subject, w, (sn_spot){index, s, SN_NONE}, out);
    }
    for (int32_t s = 0; s < layer->state_count; s++) {
        for (int32_t t = 0; t < layer->states[s].transition_count; t++) {
            put_arrow(subject, w, (sn_spot){index, s, t}, out);
        }
    }
    sn_say(out, " }\n");
}

bool sn_draw_rive_dot(const sn_subject *subject, sn_prose *out) {
    sn_rive_wording w = {out->context, subject->artboard, subject->machine};
    sn_put_preamble(out, subject->title);
    // Graphviz stacks clusters from the bottom up.
    for (int32_t l = w.machine->layer_count - 1; l >= 0; l--) put_layer(subject, &w, l, out);
    sn_say(out, "}\n");
    return out->context->error_count == 0;
}
