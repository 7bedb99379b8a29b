// Packs that take libraries.
#ifndef SN_TESTS_SHELVING_H
#define SN_TESTS_SHELVING_H

#include "support/acting.h"

// From a graph as `bake_graph` takes it. These need no closing. `options` may be NULL.
sn_pack *open_graph(sn_context *context, const char *graph, const sn_bake_options *options);

// `clips` is what stands inside the {} of `clips:`.
sn_pack *open_library(sn_context *context, const char *clips);

void attach(sn_pack *pack, const sn_pack *library);

// NULL for the fallback.
void bind_slot(const player *p, const char *slot, const char *clip);

#endif
