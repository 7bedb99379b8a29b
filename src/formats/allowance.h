// How much a model may decode to: so much for each of its bytes, and a grant whatever its size. The
// models of one graph share the grant, or many small ones could ask for any amount.
#ifndef SN_FORMATS_ALLOWANCE_H
#define SN_FORMATS_ALLOWANCE_H

#include "base/scalar.h"
#include "formats/files.h"

#define SN_GRANT ((int64_t)128 << 20)
#define SN_MAX_ALLOWANCE ((uint64_t)8 << 30)

// `earned` is what the model's own size gives it.
static inline uint64_t sn_allowance(const sn_reader *reader, uint64_t earned) {
    const uint64_t all =
        earned + (uint64_t)(SN_GRANT - sn_clamp_int(reader->overdraft, 0, SN_GRANT));
    return all < SN_MAX_ALLOWANCE ? all : SN_MAX_ALLOWANCE;
}

// Follows "the limit for a file of this size".
static inline const char *sn_allowance_note(const sn_reader *reader) {
    return reader->overdraft > 0 ? " after the graph's other models" : "";
}

// Once a model has been read, or refused.
static inline void sn_settle_allowance(sn_reader *reader, uint64_t earned, uint64_t spent) {
    reader->overdraft += (int64_t)spent - (int64_t)earned;
}

#endif
