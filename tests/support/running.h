// Runs the program that the environment variable SINEW names, in the test's scratch folder.
#ifndef SN_TESTS_RUNNING_H
#define SN_TESTS_RUNNING_H

#include "support/testing.h"

#include <jansson.h>

typedef struct run_result {
    int status;
    const char *out, *err;
} run_result;

typedef struct run_setting {
    const char *variable, *value; // one more for its environment
    const char *stdout_path;      // a file that exists, in place of `out`
    bool stdout_closed;           // a pipe that nobody reads
    bool on_terminal;             // stderr, for a few lines
} run_setting;

// Spaces separate the words of `line`, except between single quotes. Fails if it is killed.
run_result run_sinew(sn_context *context, const char *line);
run_result run_sinew_with(sn_context *context, run_setting setting, const char *line);

// Fails unless it exits with 0. Returns stdout.
const char *output_of(sn_context *context, const char *line);

// Fails unless it exits with `status` and leaves stdout empty. Returns stderr.
const char *failure_of(sn_context *context, int status, const char *line);

// These add --json. The second gives an array, with a value for each line. Neither needs freeing.
json_t *json_of(sn_context *context, const char *line);
json_t *json_lines_of(sn_context *context, const char *line);

// `path` is keys and indices, as in "joints/1/name". These fail unless it leads to such a value.
json_t *value_at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
const char *text_at(json_t *json, const char *path);
size_t count_at(json_t *json, const char *path);

#define assert_numbers(json, path, tolerance, ...)                                                 \
    check_numbers(json, path, (const double[]){__VA_ARGS__},                                       \
                  SN_COUNT_OF(((const double[]){__VA_ARGS__})), tolerance, __FILE__, __LINE__)

void check_numbers(json_t *json, const char *path, const double *expected, size_t count,
                   double tolerance, const char *file, int line);

// A file in the scratch folder, with a 0 after it; `size` may be NULL.
const char *scratch_bytes(sn_context *context, const char *name, size_t *size);
bool scratch_exists(sn_context *context, const char *name);

// "arm.bvh": base at the origin, elbow 1 above it, and an End Site 1 above that. In its 1 s the
// elbow turns 90 degrees about Z.
void write_arm(sn_context *context);

// "hero.yaml": root, with head 1 above it. The layer `base` goes from `stand` (the loop idle) to
// `strike` (the 0.5 s of lunge, in which root moves 1 along Z) on `attack`, and back at its end;
// and to `move` (a blend of idle and walk) while `speed` is above 0.
void write_hero(sn_context *context);

// "model.gltf", from what `build_gltf` takes.
void write_model(sn_context *context, const char *members);

#endif
