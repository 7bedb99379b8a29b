// For tests of a graph's variants.
#ifndef SN_TESTS_FAMILIES_H
#define SN_TESTS_FAMILIES_H

#include "support/acting.h"

// Reads and bakes a file. The pack needs no closing.
const sn_pack *pack_of_file(sn_context *context, const char *path);

// Fails unless each handle of `base`, up to `clip_count` clips, has the same name in `variant` or
// is of a state or a clip that was removed.
void assert_shares_handles(const sn_pack *base, const sn_pack *variant, int32_t clip_count);

// Runs a crowd of these packs in a seeded order, with seeded values for the first `input_count`
// inputs. Fails unless every actor has the events, hashes and matrices that it has alone.
void assert_mixes_in_a_crowd(sn_context *context, const sn_pack *const *packs, int32_t pack_count,
                             int32_t input_count);

#endif
