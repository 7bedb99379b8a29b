// What every test includes. Tests run in the project's root.
#ifndef SN_TESTS_TESTING_H
#define SN_TESTS_TESTING_H

#include "scene/context.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

// A test gets a fresh `context`, which is freed after it.
#define TEST(name)                                                                                 \
    static void name##_body(sn_context *context);                                                  \
    static void name(void **state) {                                                               \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(__attribute__((unused)) sn_context *context)

#define CASE(name) cmocka_unit_test_setup_teardown(name, test_begin, test_end)

#define RUN_TESTS(...)                                                                             \
    const struct CMUnitTest tests[] = {__VA_ARGS__};                                               \
    return cmocka_run_group_tests(tests, NULL, NULL)

int test_begin(void **state);
int test_end(void **state);

// Unlike cmocka's own, this fails on NaN.
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

// Fails with the context's messages unless `done`.
#define assert_done(context, done) check_done(context, done, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);
void check_done(sn_context *context, bool done, const char *file, int line);

// Every message so far, one to a line.
const char *messages_of(sn_context *context);

// Whether the real files in ../shared/assets are there. A program that needs them returns
// TEST_SKIPPED from `main` if not, which CTest reports as a skip.
bool have_assets(void);
#define ASSETS "../shared/assets/"
#define TEST_SKIPPED 77

// A path in a folder of this test's own, which is removed after it.
const char *scratch_path(sn_context *context, const char *name);

// Writes a file there, and returns its path.
const char *scratch_file(sn_context *context, const char *name, const void *bytes, size_t size);
const char *scratch_text(sn_context *context, const char *name, const char *text);

#endif
