// MO-DEAD-TRANSITION, and the reason for it.
#include "check/list.h"
#include "check/verdicts.h"

typedef struct fate {
    bool is_seen, is_possible, is_offered; // by some edge; the last from a state that is entered
    bool is_free;                          // some edge is not blocked
    int32_t edge;                          // the most telling one, counted from 1
    int rank;
} fate;

typedef struct reason {
    const char *why, *advice;
} reason;

static sn_formula with_lapsed_triggers(const void *user, sn_formula literal,
                                       const sn_formula_node *test) {
    (void)user;
    return sn_literal_at(literal, test, 0);
}

static reason blame_order(const sn_judge *j, int32_t index, sn_gate_set open) {
    const sn_model *model = j->inquiry->model;
    sn_solver *solver = &j->inquiry->solver;
    const sn_edge *edge = &model->edges[index];
    const sn_arrow *winner = NULL;
    sn_suppose(solver, edge->when);
    for (int32_t i = model->states[edge->from].first_edge;
         !winner && i < sn_end_of_betters(model, index); i++) {
        const sn_edge *better = &model->edges[i];
        if (sn_must_pass(better, open) && sn_solve_with(solver, sn_not(better->when)) == SN_NO)
            winner = &model->arrows[better->arrow];
    }
    solver->goal_count = 0;
    if (!winner) {
        return (reason){"whenever it holds, so does one of those that are tried before it",
                        "Move it ahead of them, or narrow their conditions."};
    }
    return (reason){SN_TEXT(j->report->context,
                            "\"%s\"%s%s%s is tried first, and holds whenever this one does",
                            winner->label, winner->terms[0] ? " (" : "", winner->terms,
                            winner->terms[0] ? ")" : ""),
                    "Move it ahead of that one, narrow that one's condition, or remove it."};
}

static reason reason_for(const sn_judge *j, const sn_arrow *arrow, const fate *f) {
    sn_model *model = j->inquiry->model;
    sn_solver *solver = &j->inquiry->solver;
    if (arrow->flaw) return (reason){arrow->flaw, "Remove it, or lead it to another state."};
    if (!f->edge) return (reason){"there is no state that it leaves", "Remove it."};
    const sn_edge *edge = &model->edges[f->edge - 1];
    sn_gate_set open;
    if (sn_solve_with(solver, edge->when) == SN_NO) {
        return (reason){"its condition holds for no values that the inputs can take",
                        "Correct the condition, or the range of an input."};
    }
    if (!sn_gates_with(model, edge, &open)) {
        return (reason){"the moment that it waits for never comes",
                        "Correct its timing, or the state's speed."};
    }
    if (!f->is_free) return blame_order(j, f->edge - 1, open);
    sn_formula later = sn_substitute(&model->formulas, edge->when, 1u << SN_VARIABLE_TRIGGER,
                                     with_lapsed_triggers, NULL);
    if (model->rules == SN_RULES_SINEW && edge->gates && sn_solve_with(solver, later) == SN_NO) {
        return (reason){"its trigger is live only as a step begins, and no step begins in that "
                        "state at a time when it could win",
                        "Give the trigger a `buffer`, or widen the timing."};
    }
    if (sn_node_of(&model->formulas, edge->when)->reads & SN_READS_STATE) {
        return (reason){"the layers never stand as it asks at a time when it could win",
                        "Correct the condition, or remove the transition."};
    }
    return (reason){"another transition always takes the layer away before this one can hold",
                    "Change the order, the conditions or the timing of the state's transitions."};
}

static void report_dead(const sn_judge *j, const sn_arrow *arrow, const fate *f) {
    const reason r = reason_for(j, arrow, f);
    sn_finding *finding = sn_add_finding(j->report, SN_RULE_DEAD_TRANSITION, j->machine, j->layer,
                                         arrow->label, arrow->place);
    if (!finding) return;
    sn_add_finding_state(j->report, finding, arrow->from, arrow->from_index);
    sn_add_finding_state(j->report, finding, arrow->to, arrow->to_index);
    finding->transition = arrow->index;
    finding->message =
        SN_TEXT(j->report->context, "\"%s\"%s%s%s is never taken: %s.", arrow->label,
                arrow->terms[0] ? " (" : "", arrow->terms, arrow->terms[0] ? ")" : "", r.why);
    finding->advice = r.advice;
}

static fate *gather_fates(const sn_judge *j) {
    const sn_inquiry *inquiry = j->inquiry;
    const sn_model *model = inquiry->model;
    const sn_model_layer *layer = &model->layers[j->layer];
    fate *fates = SN_NEW(model->context, fate, layer->arrow_count);
    for (int32_t e = sn_first_edge(model, j->layer); fates && e < sn_end_of_edges(model, j->layer);
         e++) {
        const sn_edge_facts *facts = &inquiry->edges[e];
        const bool is_offered = inquiry->states[model->edges[e].from].is_possible;
        const int rank =
            1 + (model->edges[e].when != SN_FALSE) + 2 * is_offered + 4 * !facts->is_blocked;
        fate *f = &fates[model->edges[e].arrow - layer->first_arrow];
        f->is_seen |= facts->is_seen;
        f->is_possible |= facts->is_possible;
        f->is_offered |= is_offered;
        f->is_free |= !facts->is_blocked;
        if (rank > f->rank) f->edge = e + 1, f->rank = rank;
    }
    return fates;
}

void sn_judge_arrows(const sn_judge *j, sn_layer_report *out) {
    const sn_model *model = j->inquiry->model;
    const sn_model_layer *layer = &model->layers[j->layer];
    sn_context *context = j->report->context;
    const fate *fates = gather_fates(j);
    out->arrows = SN_NEW(context, sn_arrow_report, layer->arrow_count);
    sn_name_list undecided = {0}, unread = {0};
    for (int32_t i = 0; fates && out->arrows && i < layer->arrow_count; i++) {
        const sn_arrow *arrow = &model->arrows[layer->first_arrow + i];
        const fate *f = &fates[i];
        sn_verdict taken = f->is_seen       ? SN_HAPPENS
                           : f->is_possible ? SN_UNDECIDED
                                            : SN_NEVER_HAPPENS;
        out->arrows[out->arrow_count++] = (sn_arrow_report){
            SN_TEXT(context, "%s", arrow->from), SN_TEXT(context, "%s", arrow->to),
            SN_TEXT(context, "%s", arrow->terms), arrow->is_off, taken};
        if (arrow->is_unread && f->is_possible) {
            sn_list_name(&unread, arrow->label);
        } else if (taken == SN_UNDECIDED) {
            sn_list_name(&undecided, arrow->label);
        }
        // One that only leaves a state that is never entered has that as its finding.
        if (taken == SN_NEVER_HAPPENS && !arrow->is_off && (f->is_offered || !f->is_free))
            report_dead(j, arrow, f);
    }
    if (undecided.count > 0 && unread.count == 0) {
        sn_add_doubt(j->report, j->machine, j->layer,
                     SN_TEXT(context,
                             "No script was found that takes %s, and no proof that none does.",
                             sn_spell_list(context, &undecided)));
    }
    if (unread.count > 0) {
        sn_add_doubt(
            j->report, j->machine, j->layer,
            SN_TEXT(context,
                    "The verifier cannot read all that %s ask%s for. It takes that part as "
                    "able to hold, and never as proof of a fault, so the layer may hide a trap, a "
                    "cycle or a dead transition.",
                    sn_spell_list(context, &unread), unread.count == 1 ? "s" : ""));
    }
}
