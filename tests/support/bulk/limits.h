// The rows of the table in docs/limits.md, each with inputs that go beyond it.
#ifndef SN_TESTS_LIMITS_H
#define SN_TESTS_LIMITS_H

#include "support/bulk/bulk.h"

#include <string.h>

#define MEMORY_CAP 1000000000 // bytes of address space, under which each is refused

typedef struct excess {
    recipe recipe;
    const char *says; // a part of the refusal, with $ for the limit
    // By default one more than the limit, and then the limit itself is accepted.
    int64_t n;
    const char *command;  // by default `bake FILE -o a.snp`
    const char *blamed;   // how the refusal begins; by default with a line or a byte of FILE
    bool is_warning;      // and the command goes on
    bool is_slow_to_make; // so only the benchmark does
} excess;

typedef struct stated_limit {
    const char *what;
    int64_t most;
    excess excesses[10]; // up to one that says nothing
} stated_limit;

extern const stated_limit stated_limits[];
extern const size_t stated_limit_count;

static inline int64_t size_of_excess(const stated_limit *limit, const excess *e) {
    return e->n ? e->n : limit->most + 1;
}

static inline const char *words_of_excess(sn_context *context, const stated_limit *limit,
                                          const excess *e) {
    const int before = (int)strcspn(e->says, "$");
    if (!e->says[before]) return e->says;
    return sn_format(context, "%.*s%lld%s", before, e->says, (long long)limit->most,
                     e->says + before + 1);
}

static inline const char *command_of_excess(sn_context *context, const excess *e) {
    return e->command ? e->command : sn_format(context, "bake %s -o a.snp", e->recipe.file);
}

#endif
