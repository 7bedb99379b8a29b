#include "support/testing.h"

#include "formats/files.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct test_state {
    sn_context context; // first, so that a test's context leads back here
    char folder[1024];
} test_state;

int test_begin(void **state) {
    *state = calloc(1, sizeof(test_state));
    return *state ? 0 : 1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int test_end(void **state) {
    test_state *test = *state;
    int failure = test->folder[0] ? nftw(test->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS) : 0;
    sn_context_free(&test->context);
    free(test);
    return failure;
}

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%s is %.10g, not %.10g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("no \"%s\" in:\n%s\n", part, text);
    _fail(file, line);
}

void check_done(sn_context *context, bool done, const char *file, int line) {
    if (done) return;
    print_error("failed with:\n%s", messages_of(context));
    _fail(file, line);
}

const char *messages_of(sn_context *context) {
    const char *all = "";
    for (const sn_message *message = context->messages; message; message = message->next) {
        all = sn_format(context, "%s%s\n", all, message->text);
    }
    return all;
}

bool have_assets(void) {
    if (access(ASSETS "expected", R_OK) == 0) return true;
    printf("skipped: " ASSETS " is not there\n");
    return false;
}

const char *scratch_path(sn_context *context, const char *name) {
    test_state *test = (test_state *)context;
    if (!test->folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(test->folder, sizeof test->folder, "%s/sinew-XXXXXX", parent ? parent : P_tmpdir);
        assert_non_null(mkdtemp(test->folder));
    }
    return sn_format(context, "%s/%s", test->folder, name);
}

const char *scratch_file(sn_context *context, const char *name, const void *bytes, size_t size) {
    const char *path = scratch_path(context, name);
    assert_done(context, sn_write_file(context, path, bytes, size));
    return path;
}

const char *scratch_text(sn_context *context, const char *name, const char *text) {
    return scratch_file(context, name, text, strlen(text));
}
