// From a graph as its author wrote it to the pack's graph sections.
#ifndef SN_BAKE_GRAPH_COMPILE_H
#define SN_BAKE_GRAPH_COMPILE_H

#include "bake/writer.h"
#include "scene/scene.h"

// Reports every mistake that it can find before it fails. A scene without layers gets one, "base",
// that has no states.
bool sn_compile_graph(sn_context *context, const sn_scene *scene, sn_writer *writer);

#endif
