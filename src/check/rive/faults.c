// MO-BAD-REFERENCE and MO-UNUSED in a .riv, which need no walking.
#include "check/rive/front.h"

// Types and properties by which other things than states play a timeline.
enum {
    NESTED_TIMELINE = 97,
    NESTED_ARTBOARD_ID = 197,
    NESTED_ANIMATION_ID = 198,
    JOYSTICK_X_ID = 301,
    JOYSTICK_Y_ID = 302
};

typedef struct audit {
    const sn_rive *rive;
    const sn_rive_artboard *artboard;
    int32_t index, first_machine;
    sn_file_report *report;
} audit;

static const char *state_fault(sn_context *context, const sn_rive_fault *fault, const char *state) {
    switch (fault->kind) {
    case SN_RIVE_BAD_CONDITION_INPUT:
        return SN_TEXT(
            context,
            "A condition on a transition from \"%s\" names input %d, which is missing or of "
            "another type. Rive drops the condition, so the transition is taken without it.",
            state, fault->id);
    case SN_RIVE_BAD_MEMBER_INPUT:
        return SN_TEXT(context,
                       "A timeline of the blend \"%s\" is weighed by no number input. Rive drops "
                       "it from the blend.",
                       state);
    case SN_RIVE_BAD_BLEND_INPUT:
        return SN_TEXT(
            context,
            "The blend \"%s\" names input %d, which is missing or is no number, so it stays at 0.",
            state, fault->id);
    case SN_RIVE_BAD_TIMELINE:
        return SN_TEXT(context,
                       "\"%s\" plays timeline %d, which is not there. Rive plays an empty second "
                       "in its place.",
                       state, fault->id);
    default:
        return SN_TEXT(context, "An action of \"%s\" reports object %d, which is no event.", state,
                       fault->id);
    }
}

static void report_state_fault(const audit *a, const sn_rive_fault *fault) {
    static const char *const subjects[] = {"condition", "member", "blend", "timeline", "event"};
    sn_context *context = a->report->context;
    const int32_t machine = a->first_machine + fault->machine;
    const sn_rive_layer *layer = fault->layer == SN_RIVE_NONE
                                     ? NULL
                                     : &a->artboard->machines[fault->machine].layers[fault->layer];
    const char *state =
        layer && fault->state != SN_RIVE_NONE ? layer->states[fault->state].name : NULL;
    sn_finding *finding = sn_add_finding(
        a->report, SN_RULE_BAD_REFERENCE, machine,
        layer && a->report->machines[machine].layer_count ? fault->layer : SN_NONE,
        SN_TEXT(context, "%s of %s", subjects[fault->kind], state ? state : "a listener"),
        sn_at_byte(NULL, fault->byte));
    if (!finding) return;
    if (state) sn_add_finding_state(a->report, finding, state, fault->state);
    finding->transition = fault->transition;
    finding->message = state_fault(context, fault, state ? state : "a listener");
    finding->advice = "Choose it again in Rive's editor, or remove it.";
}

static void report_lost_tracks(const audit *a, const sn_rive_fault *fault) {
    sn_context *context = a->report->context;
    const char *name = a->artboard->timelines[fault->timeline].name;
    sn_finding *finding = sn_add_finding(
        a->report, SN_RULE_BAD_REFERENCE, SN_NONE, SN_NONE,
        SN_TEXT(context, "%s:timeline %s", a->artboard->name, name), sn_at_byte(NULL, fault->byte));
    if (!finding) return;
    finding->message = SN_TEXT(
        context,
        "Timeline \"%s\" of artboard \"%s\" has keys that name a missing interpolator, so Rive "
        "drops all that it keys on %d object%s.",
        name, a->artboard->name, fault->id, fault->id == 1 ? "" : "s");
    finding->advice = "Set those keys' easing again in Rive's editor, and export again.";
}

static void mark_input(bool *is_used, const sn_rive_operand *operand) {
    if (operand->source == SN_RIVE_FROM_INPUT) is_used[operand->index] = true;
}

static void mark_state(const sn_rive_state *state, bool *inputs, bool *timelines) {
    mark_input(inputs, &state->parameter);
    for (const sn_rive_member *m = state->members; m < SN_END(state->members, state->member_count);
         m++) {
        mark_input(inputs, &m->weight);
        if (m->timeline != SN_RIVE_NONE) timelines[m->timeline] = true;
    }
    for (int32_t i = 0; i < state->transition_count; i++) {
        const sn_rive_transition *t = &state->transitions[i];
        for (int32_t c = 0; c < t->condition_count; c++) mark_input(inputs, &t->conditions[c].left);
    }
}

static void report_unused_inputs(const audit *a, int32_t index, bool *timelines) {
    sn_context *context = a->report->context;
    const sn_rive_machine *machine = &a->artboard->machines[index];
    bool *inputs = SN_NEW(context, bool, machine->input_count), is_unsure = false;
    for (const sn_rive_layer *l = machine->layers;
         inputs && l < SN_END(machine->layers, machine->layer_count); l++) {
        for (int32_t i = 0; i < l->state_count; i++) mark_state(&l->states[i], inputs, timelines);
        is_unsure |= l->has_unknown;
    }
    for (int32_t i = 0; inputs && !is_unsure && i < machine->input_count; i++) {
        const sn_rive_variable *input = &machine->inputs[i];
        if (inputs[i] || input->type == SN_RIVE_OTHER) continue;
        sn_finding *finding = sn_add_finding(a->report, SN_RULE_UNUSED, a->first_machine + index,
                                             SN_NONE, SN_TEXT(context, "input %s", input->name),
                                             sn_at_byte(NULL, input->byte));
        if (!finding) return;
        finding->message =
            SN_TEXT(context, "No condition or blend reads the input \"%s\".", input->name);
        finding->advice = "Use it, or remove it.";
    }
}

static void mark_timeline(const audit *a, const sn_rive_object *object, uint32_t key,
                          bool *timelines) {
    const int32_t id = sn_rive_get_id(object, key);
    if (id >= 0 && id < a->artboard->timeline_count) timelines[id] = true;
}

// By a joystick of its own, or by another artboard in which it is nested.
static void mark_other_players(const audit *a, bool *timelines) {
    for (const sn_rive_artboard *b = a->rive->artboards;
         b < SN_END(a->rive->artboards, a->rive->artboard_count); b++) {
        for (int32_t i = 0; i < b->component_count; i++) {
            const sn_rive_component *c = &b->components[i];
            if (b == a->artboard && c->object.type == SN_RIVE_T_JOYSTICK) {
                mark_timeline(a, &c->object, JOYSTICK_X_ID, timelines);
                mark_timeline(a, &c->object, JOYSTICK_Y_ID, timelines);
            }
            if (sn_rive_names_a(b, c->parent, SN_RIVE_T_NESTED_ARTBOARD) &&
                sn_rive_names_a(b, i, NESTED_TIMELINE) &&
                sn_rive_get_id(&b->components[c->parent].object, NESTED_ARTBOARD_ID) == a->index)
                mark_timeline(a, &c->object, NESTED_ANIMATION_ID, timelines);
        }
    }
}

// Without a machine, an artboard's timelines are there for the host to play.
static void report_unused(const audit *a) {
    sn_context *context = a->report->context;
    const sn_rive_artboard *artboard = a->artboard;
    bool *timelines = SN_NEW(context, bool, artboard->timeline_count);
    if (!timelines || artboard->machine_count == 0) return;
    for (int32_t i = 0; i < artboard->machine_count; i++) report_unused_inputs(a, i, timelines);
    if (!memchr(timelines, false, (size_t)artboard->timeline_count)) return;
    mark_other_players(a, timelines);
    for (int32_t i = 0; i < artboard->timeline_count; i++) {
        const sn_rive_timeline *timeline = &artboard->timelines[i];
        if (timelines[i]) continue;
        sn_finding *finding =
            sn_add_finding(a->report, SN_RULE_UNUSED, SN_NONE, SN_NONE,
                           SN_TEXT(context, "%s:timeline %s", artboard->name, timeline->name),
                           sn_at_byte(NULL, timeline->byte));
        if (!finding) return;
        finding->message =
            SN_TEXT(context, "Nothing in the file plays the timeline \"%s\" of artboard \"%s\".",
                    timeline->name, artboard->name);
        finding->advice = "Remove it, unless the host plays it by name.";
    }
}

void sn_report_rive_faults(const sn_rive *rive, int32_t artboard, int32_t first_machine,
                           sn_file_report *report) {
    const audit a = {rive, &rive->artboards[artboard], artboard, first_machine, report};
    for (const sn_rive_fault *f = a.artboard->faults;
         f < SN_END(a.artboard->faults, a.artboard->fault_count); f++) {
        if (f->kind == SN_RIVE_BAD_INTERPOLATOR) report_lost_tracks(&a, f);
        const bool is_repeat = f > a.artboard->faults && f->kind == f[-1].kind &&
                               f->machine == f[-1].machine && f->layer == f[-1].layer &&
                               f->state == f[-1].state && f->transition == f[-1].transition;
        if (f->kind <= SN_RIVE_BAD_EVENT && f->machine != SN_RIVE_NONE && !is_repeat)
            report_state_fault(&a, f);
    }
    report_unused(&a);
}
