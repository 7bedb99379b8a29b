// The two sets of clips that docs/performance.md describes.
#ifndef SN_BENCH_SETS_H
#define SN_BENCH_SETS_H

#include "peer.h"
#include "scene/context.h"

// `name` is "ual" or "cmu". The caller closes `set->pack`.
bool load_set(sn_context *context, const char *assets, const char *name, sn_clip_memory memory,
              bench_set *set);

#endif
