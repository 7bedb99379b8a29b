// A pack's graph on paper: the state diagram, and the charts of timings and events.
#ifndef SN_DRAW_GRAPH_GRAPH_H
#define SN_DRAW_GRAPH_GRAPH_H

#include "draw/prose.h"
#include "pack/pack.h"

// Graphviz's time grows much faster than the graph. DOT has no limit.
#define SN_MAX_DRAWN_STATES 200
#define SN_MAX_DRAWN_ARROWS 400

#define SN_MAX_CHART_ROWS 200000

typedef struct sn_subject {
    const sn_pack *pack;
    const char *file; // for messages
    const char *title;
} sn_subject;

// The diagram in Graphviz's language. The graph must have states.
bool sn_draw_dot(const sn_subject *subject, sn_prose *out);

// The same, laid out by the program `dot` on the PATH.
bool sn_draw_svg(const sn_subject *subject, sn_prose *out);

// Markdown. A pack without a graph gets the chart of its clips.
bool sn_draw_chart(const sn_subject *subject, sn_prose *out);

#endif
