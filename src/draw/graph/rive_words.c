#include "draw/graph/rive_words.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_NAMED_MEMBERS = 6, MAX_STATES_COMPARED = 1024 };

const char *sn_rive_state_name(sn_context *context, const sn_rive_layer *layer, int32_t state) {
    const char *name = layer->states[state].name;
    bool is_shared = layer->state_count > MAX_STATES_COMPARED || !name[0];
    for (int32_t i = 0; !is_shared && i < layer->state_count; i++) {
        is_shared = i != state && strcmp(layer->states[i].name, name) == 0;
    }
    const char *numbered = is_shared ? sn_format(context, "%s #%d", name, state) : NULL;
    return numbered ? numbered : name;
}

const char *sn_rive_loop_word(sn_rive_loop loop) {
    return loop == SN_RIVE_LOOP ? "loop" : loop == SN_RIVE_PING_PONG ? "pingpong" : "once";
}

static const sn_rive_variable *variable_of(const sn_rive_wording *w,
                                           const sn_rive_operand *operand) {
    return operand->source == SN_RIVE_FROM_INPUT  ? &w->machine->inputs[operand->index]
           : operand->source == SN_RIVE_FROM_DATA ? &w->artboard->data[operand->index]
                                                  : NULL;
}

// `other` is what it is compared with, whose enum names a constant.
static void say_operand(const sn_rive_wording *w, sn_prose *out, const sn_rive_operand *operand,
                        const sn_rive_variable *other) {
    const sn_rive_variable *variable = variable_of(w, operand);
    double value = operand->value;
    if (variable) {
        sn_say(out, "%s%s", variable->name,
               operand->converter == SN_RIVE_NONE ? "" : " (converted)");
    } else if (operand->source == SN_RIVE_FROM_CELL) {
        const sn_rive_cell *cell = &w->artboard->cells[operand->index];
        sn_say(out, "(property %" PRIu32 " of component %d)", cell->property, cell->component);
    } else if (operand->source == SN_RIVE_FROM_ELSEWHERE) {
        sn_say(out, "(outer data)");
    } else if (operand->type == SN_RIVE_ENUM && other && value < other->choice_count) {
        sn_say(out, "%s", other->choices[(int32_t)value]);
    } else if (operand->type == SN_RIVE_BOOL || operand->type == SN_RIVE_STRING) {
        sn_say(out, "%s",
               operand->type == SN_RIVE_STRING ? "(a text)"
               : value != 0                    ? "true"
                                               : "false");
    } else if (operand->type == SN_RIVE_COLOR) {
        sn_say(out, "#%08" PRIx32, (uint32_t)value);
    } else {
        sn_say(out, "%g", value);
    }
}

static void say_condition(const sn_rive_wording *w, sn_prose *out, const sn_rive_condition *c) {
    static const char *const operators[] = {"==", "!=", "<=", ">=", "<", ">"};
    if (c->test != SN_RIVE_COMPARE && c->test != SN_RIVE_FIRED) {
        sn_say(out, "%s",
               c->test == SN_RIVE_ALWAYS  ? "true"
               : c->test == SN_RIVE_NEVER ? "false"
                                          : "(a script or the focus)");
        return;
    }
    bool is_flag = c->test == SN_RIVE_COMPARE && c->right.type == SN_RIVE_BOOL &&
                   c->right.source == SN_RIVE_CONSTANT;
    if (is_flag && (c->op == SN_RIVE_EQUAL) != (c->right.value != 0)) sn_say(out, "not ");
    say_operand(w, out, &c->left, NULL);
    if (c->test == SN_RIVE_FIRED && c->left.type != SN_RIVE_TRIGGER) sn_say(out, " changes");
    if (c->test == SN_RIVE_FIRED || is_flag) return;
    sn_say(out, " %s ", operators[c->op]);
    say_operand(w, out, &c->right, variable_of(w, &c->left));
}

const char *sn_rive_condition_words(const sn_rive_wording *w,
                                    const sn_rive_transition *transition) {
    sn_prose words = {.context = w->context};
    for (int32_t i = 0; i < transition->condition_count; i++) {
        if (i > 0) sn_say(&words, " and ");
        say_condition(w, &words, &transition->conditions[i]);
    }
    return sn_said(&words);
}

const char *sn_rive_state_words(const sn_rive_wording *w, const sn_rive_state *state) {
    sn_prose words = {.context = w->context};
    if (state->kind == SN_RIVE_PLAIN && state->members->timeline != SN_RIVE_NONE) {
        const sn_rive_timeline *timeline = sn_rive_timeline_of(w->artboard, state->members);
        float speed = state->speed * timeline->speed;
        sn_say(&words, "%.4g s", timeline->length);
        if (speed != 1) sn_say_item(&words, "speed %g", speed);
        if (timeline->loop == SN_RIVE_LOOP) sn_say_item(&words, "loops");
        if (timeline->loop == SN_RIVE_PING_PONG) sn_say_item(&words, "ping-pongs");
    }
    if (state->kind == SN_RIVE_BLEND_1D) {
        sn_say(&words, "by ");
        say_operand(w, &words, &state->parameter, NULL);
    }
    for (int32_t i = 0; state->kind != SN_RIVE_PLAIN && i < state->member_count; i++) {
        const char *name = sn_rive_timeline_of(w->artboard, &state->members[i])->name;
        if (i <= MAX_NAMED_MEMBERS)
            sn_say_item(&words, "%s", i < MAX_NAMED_MEMBERS ? name : "and more");
    }
    if (state->is_random) sn_say_item(&words, "leaves at random");
    return sn_said(&words);
}

static void say_span(sn_prose *out, const char *what, uint32_t amount, bool is_percent) {
    sn_say_item(out, "%s %.7g%s", what, is_percent ? amount : amount / 1000.0,
                is_percent ? "%" : " s");
}

const char *sn_rive_exit_words(const sn_rive_wording *w, const sn_rive_state *owner,
                               const sn_rive_transition *transition) {
    sn_prose words = {.context = w->context};
    if (sn_rive_exit_member(owner, transition) != SN_RIVE_NONE) {
        say_span(&words, "at", transition->exit_time, transition->is_exit_percent);
    }
    return sn_said(&words);
}

const char *sn_rive_mix_words(const sn_rive_wording *w, const sn_rive_state *owner,
                              const sn_rive_transition *transition) {
    sn_prose words = {.context = w->context};
    if (transition->is_disabled) sn_say_item(&words, "disabled");
    if (transition->duration) {
        say_span(&words, "fade", transition->duration, transition->is_duration_percent);
    }
    if (owner->is_random) sn_say_item(&words, "weight %" PRIu32, transition->weight);
    return sn_said(&words);
}
