// A pack's graph, or a Rive machine, on paper: the state diagram, and the charts of timings and
// events.
#ifndef SN_DRAW_GRAPH_GRAPH_H
#define SN_DRAW_GRAPH_GRAPH_H

#include "draw/prose.h"
#include "formats/rive/model.h"
#include "pack/pack.h"

// Graphviz's time grows much faster than the graph. DOT has no limit.
#define SN_MAX_DRAWN_STATES 200
#define SN_MAX_DRAWN_ARROWS 400

#define SN_MAX_CHART_ROWS 200000

// In a pack: one of the graph's states, with `arrow` SN_NONE, or one of its arrows, with `state`
// SN_NONE; `layer` is not needed. In a Rive machine: a layer's state, and perhaps the transition of
// that state that `arrow` counts.
typedef struct sn_spot {
    int32_t layer, state, arrow;
} sn_spot;

// A few words that the diagram shows on a state or an arrow, which it then draws in their colour.
typedef struct sn_remark {
    sn_spot spot;
    const char *text;
    bool is_note; // and not a warning
} sn_remark;

typedef struct sn_subject {
    const sn_pack *pack; // or NULL, for a Rive machine
    const char *file;    // for messages
    const char *title;
    const sn_rive_artboard *artboard;
    const sn_rive_machine *machine; // may be NULL for a chart
    int32_t remark_count;
    const sn_remark *remarks;
} sn_subject;

typedef struct sn_census {
    int32_t state_count, arrow_count;
} sn_census;

// Rive's entry, any and exit states do not count.
sn_census sn_take_census(const sn_subject *subject);

// The diagram in Graphviz's language. The graph must have states.
bool sn_draw_dot(const sn_subject *subject, sn_prose *out);

// The same, laid out by the program `dot` on the PATH.
bool sn_draw_svg(const sn_subject *subject, sn_prose *out);

// Markdown. A pack without a graph gets the chart of its clips.
bool sn_draw_chart(const sn_subject *subject, sn_prose *out);

#endif
