// The table in docs/limits.md is true: its numbers are the code's, and what goes beyond one is
// refused by name within the cap on memory. bench/limits times the same inputs.
#include "support/bulk/limits.h"
#include "support/models.h"
#include "support/running.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>

enum { MOST_TRIED_AT_THE_LIMIT = 4096 };

static const char *next_line(const char *at) {
    return at + strcspn(at, "\n") + (strchr(at, '\n') != NULL);
}

// With commas between its thousands.
static int64_t number_in(const char *cell) {
    int64_t number = 0;
    for (; (*cell >= '0' && *cell <= '9') || *cell == ','; cell++) {
        if (*cell != ',') number = 10 * number + (*cell - '0');
    }
    return number;
}

TEST(the_table_has_the_numbers_of_the_code) {
    const char *row = strstr((const char *)read_whole(context, "docs/limits.md").bytes,
                             "| of | what | at most |");
    assert_non_null(row);
    row = next_line(next_line(row));
    for (size_t i = 0; i < stated_limit_count; i++, row = next_line(row)) {
        const char *line = sn_copy_text(context, row, strcspn(row, "\n"));
        const char *what = sn_format(context, "| %s | ", stated_limits[i].what);
        assert_contains(line, what);
        if (number_in(strstr(line, what) + strlen(what)) != stated_limits[i].most)
            fail_msg("%s\nshould say %lld", line, (long long)stated_limits[i].most);
    }
    assert_int_equal(*row, '\n');
}

static run_result run_with(sn_context *context, const excess *e, int64_t n) {
    const char *folder = scratch_path(context, "");
    assert_true(write_recipe(&e->recipe, n, folder));
    const run_result result = run_sinew(context, command_of_excess(context, e));
    remove_bulk(folder);
    assert_int_equal(mkdir(folder, 0700), 0);
    return result;
}

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static bool has_its_place(sn_context *context, const excess *e, const char *message) {
    if (e->blamed) return begins_with(message, e->blamed);
    const char *file = sn_format(context, "%s:", e->recipe.file);
    return begins_with(message, file) &&
           (number_in(message + strlen(file)) > 0 || begins_with(message + strlen(file), " byte "));
}

static bool is_refused(sn_context *context, const stated_limit *limit, const excess *e) {
    const char *says = words_of_excess(context, limit, e);
    const run_result result = run_with(context, e, size_of_excess(limit, e));
    const char *first = sn_copy_text(context, result.err, strcspn(result.err, "\n"));
    if ((result.status == 0) == e->is_warning && strstr(first, says) &&
        has_its_place(context, e, first))
        return true;
    print_error("%s: wanted a place and \"%s\", not: %s\n", limit->what, says, first);
    return false;
}

static bool is_accepted(sn_context *context, const stated_limit *limit, const excess *e) {
    const run_result result = run_with(context, e, limit->most);
    if (result.status != 0) print_error("%s, at the limit: %.300s\n", limit->what, result.err);
    return result.status == 0;
}

TEST(what_is_beyond_a_limit_is_refused_with_its_place_under_the_cap) {
#ifdef SN_SANITIZED
    skip(); // a sanitizer reserves terabytes of addresses
#endif
    // The program inherits it.
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){MEMORY_CAP, MEMORY_CAP}), 0);
    int faults = 0;
    for (const stated_limit *l = stated_limits; l < stated_limits + stated_limit_count; l++) {
        assert_non_null(l->excesses->says);
        for (const excess *e = l->excesses; e->says; e++) {
            if (e->is_slow_to_make) continue;
            faults += !is_refused(context, l, e);
            if (e->n == 0 && l->most <= MOST_TRIED_AT_THE_LIMIT)
                faults += !is_accepted(context, l, e);
        }
    }
    assert_int_equal(faults, 0);
}

int main(void) {
    RUN_TESTS(CASE(the_table_has_the_numbers_of_the_code),
              CASE(what_is_beyond_a_limit_is_refused_with_its_place_under_the_cap));
}
