#include "draw/graph/look.h"

#define FONT "fontname=\"Helvetica,Arial,sans-serif\""
#define WARNING "#d0021b"
#define NOTE "#8a6d00"

const sn_label_style sn_heading_style = {INK, 14, 60, .bold = true, .at_left = true};
const sn_label_style sn_name_style = {INK, 12, 24, .bold = true};
const sn_label_style sn_detail_style = {FAINT, 9, .columns = 34};
const sn_label_style sn_condition_style = {INK, 10, .columns = 26};
const sn_label_style sn_timing_style = {TIMED, 10, .columns = 26};

void sn_put_preamble(sn_prose *out, const char *title) {
    sn_prose label = {.context = out->context};
    sn_label_paragraph(&label, (sn_label_style){INK, 20, 60, .bold = true}, title);
    sn_say(out, "digraph sinew {\n graph [");
    sn_put_label(out, &label);
    sn_say(out, ", labelloc=t, labeljust=l, " FONT ", rankdir=LR, compound=true, bgcolor=white, "
                "pad=0.2, nodesep=0.3, ranksep=0.4, nslimit=8];\n"
                " node [shape=box, style=\"rounded,filled\", fillcolor=white, color=\"#8d97a8\", "
                "margin=\"0.12,0.05\", " FONT "];\n"
                " edge [color=\"#566072\", arrowsize=0.7, " FONT "];\n");
}

const char *sn_add_remarks(const sn_subject *subject, sn_spot spot, sn_prose *label) {
    bool has_note = false, has_warning = false;
    for (int32_t i = 0; i < subject->remark_count; i++) {
        const sn_remark *remark = &subject->remarks[i];
        if (remark->spot.state != spot.state || remark->spot.arrow != spot.arrow) continue;
        if (!subject->pack && remark->spot.layer != spot.layer) continue;
        sn_label_style style = {remark->is_note ? NOTE : WARNING, 10, 30, .bold = true};
        sn_label_paragraph(label, style, remark->text);
        *(remark->is_note ? &has_note : &has_warning) = true;
    }
    return has_warning ? ", color=\"" WARNING "\", penwidth=2.2"
           : has_note  ? ", color=\"" NOTE "\", penwidth=1.6"
                       : "";
}

sn_census sn_take_census(const sn_subject *subject) {
    enum { COMPULSORY_STATES = 3 };
    if (subject->pack)
        return (sn_census){subject->pack->graph.state_count, subject->pack->graph.arrow_count};
    sn_census census = {0};
    for (int32_t l = 0; subject->machine && l < subject->machine->layer_count; l++) {
        const sn_rive_layer *layer = &subject->machine->layers[l];
        census.state_count += layer->state_count - COMPULSORY_STATES;
        for (int32_t s = 0; s < layer->state_count; s++)
            census.arrow_count += layer->states[s].transition_count;
    }
    return census;
}
