#ifndef SN_DRAW_GRAPH_MATRIX_H
#define SN_DRAW_GRAPH_MATRIX_H

#include "draw/graph/graph.h"

// The chart's section on events: which states fire which, and then each firing in full.
bool sn_put_event_matrix(const sn_pack *pack, sn_prose *out);

#endif
