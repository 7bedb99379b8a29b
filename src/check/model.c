#include "check/model.h"

#include "check/list.h"

int32_t sn_add_variable(sn_model *model, sn_variable variable) {
    variable.input = model->variable_count;
    if (variable.kind == SN_VARIABLE_BOOL || sn_is_trigger(&variable)) variable.max = 1;
    bool added = SN_APPEND(model->context, model->variables, model->variable_count, variable);
    return added ? variable.input : SN_NONE;
}

int32_t sn_add_phase(sn_model *model, sn_phase phase) {
    phase.sibling = model->states[phase.state].first_phase;
    if (!SN_APPEND(model->context, model->phases, model->phase_count, phase)) return SN_NONE;
    return model->states[phase.state].first_phase = model->phase_count - 1;
}

const char *sn_unique_label(sn_context *context, sn_name_index *counts, int32_t scope,
                            const char *name) {
    if (!name[0]) name = "(unnamed)";
    const char *key = SN_TEXT(context, "%d/%s", scope, name);
    int32_t earlier = sn_name_find(counts, key), count = earlier == SN_NONE ? 1 : earlier + 1;
    sn_name_set(context, counts, key, count);
    return count == 1 ? name : SN_TEXT(context, "%s #%d", name, count);
}

void sn_label_model(sn_model *model) {
    sn_context *context = model->context;
    sn_name_index names = {0}, arrows = {0};
    for (sn_model_layer *l = model->layers; l < SN_END(model->layers, model->layer_count); l++) {
        l->label = sn_unique_label(context, &names, SN_NONE, l->name);
    }
    for (int32_t i = 0; i < model->state_count; i++) {
        sn_model_state *state = &model->states[i];
        state->label = sn_unique_label(context, &names, state->layer, state->name);
    }
    for (int32_t i = 0; i < model->arrow_count; i++) {
        sn_arrow *arrow = &model->arrows[i];
        const char *ends = SN_TEXT(context, "%s -> %s", arrow->from[0] ? arrow->from : "(unnamed)",
                                   arrow->to[0] ? arrow->to : "(unnamed)");
        arrow->label = sn_unique_label(context, &arrows, arrow->layer, ends);
    }
}

sn_formula sn_is_on(sn_model *model, int32_t variable) {
    return sn_not(sn_at_most(&model->formulas, variable, model->variables[variable].kind, 0));
}

void sn_note_moment(sn_standing *standing, sn_time wait) {
    int32_t at = 0;
    while (at < standing->moment_count && standing->moments[at] < wait) at++;
    if (wait <= 0 || at == SN_MAX_MOMENTS) return;
    if (at < standing->moment_count && standing->moments[at] == wait) return;
    if (standing->moment_count < SN_MAX_MOMENTS) standing->moment_count++;
    for (int32_t i = standing->moment_count - 1; i > at; i--) {
        standing->moments[i] = standing->moments[i - 1];
    }
    standing->moments[at] = wait;
}
