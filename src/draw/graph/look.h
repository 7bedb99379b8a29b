// What every diagram shares: its colours, its preamble, and how remarks are marked on it.
#ifndef SN_DRAW_GRAPH_LOOK_H
#define SN_DRAW_GRAPH_LOOK_H

#include "draw/graph/graph.h"
#include "draw/graph/label.h"

#define INK "#1f2530"
#define FAINT "#6b7585"
#define TIMED "#1f6fb2"
#define ANY "#c2570c"

// Attributes, each with a comma before it.
#define LOOK_OF_LAYER ", color=\"#d3d8e0\", fillcolor=\"#f7f8fa\""
#define LOOK_OF_LOOP ", fillcolor=\"#e2effb\", color=\"#6f9fca\""
#define LOOK_OF_NOTHING ", style=\"rounded,dashed\""
#define LOOK_OF_ENTRY ", shape=point, width=0.14, color=\"" INK "\", fillcolor=\"" INK "\""
#define LOOK_OF_ANY                                                                                \
    ", shape=ellipse, style=filled, width=0.6, height=0.36, fontsize=11, fontcolor=\"" ANY         \
    "\", color=\"" ANY "\", fillcolor=\"#fff1e3\""
#define LOOK_FROM_ANY ", color=\"" ANY "\", style=dashed"
#define LOOK_OF_UNCONDITIONAL ", color=\"#7fa9d0\""

extern const sn_label_style sn_heading_style, sn_name_style, sn_detail_style, sn_condition_style,
    sn_timing_style;

void sn_put_preamble(sn_prose *out, const char *title);

// Adds the remarks on a state or an arrow to its label. Returns the attributes that mark it, which
// go last; "" if there are none.
const char *sn_add_remarks(const sn_subject *subject, sn_spot spot, sn_prose *label);

// These draw the subject's Rive machine.
bool sn_draw_rive_dot(const sn_subject *subject, sn_prose *out);
bool sn_draw_rive_chart(const sn_subject *subject, sn_prose *out);

#endif
