// Actors with more of a body than acting.h gives them.
#ifndef SN_TESTS_CREATURES_H
#define SN_TESTS_CREATURES_H

#include "support/acting.h"

// From a file of the project's, such as "examples/hero/hero.yaml".
player play_file(sn_context *context, const char *path, const sn_bake_options *options);

// A spine with `pairs` pairs of limbs, of nine joints each, so that a pose has several tiles. Each
// limb's tip has a socket. Its layers fade, blend, mirror, mask and add, in both spaces. The text
// has no `sinew:` line, and `more` goes at its end.
const char *crab_graph(sn_context *context, uint64_t seed, int pairs, const char *more);
player play_crab(sn_context *context, uint64_t seed, int pairs, const char *more);

#endif
