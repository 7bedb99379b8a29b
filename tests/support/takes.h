// A take is what `sinew play` prints for one script: a JSON array with a value for each step.
#ifndef SN_TESTS_TAKES_H
#define SN_TESTS_TAKES_H

#include "support/running.h"

// A path from the project's root, made absolute, since the command runs in the scratch folder.
const char *project_path(sn_context *context, const char *path);

// Bakes "take.snp", which the next two play. Fails on any warning.
void bake_for_takes(sn_context *context, const char *graph_path);
json_t *take_of(sn_context *context, const char *script, const char *options);
json_t *take_of_file(sn_context *context, const char *script_path);

// Steps count from 1, as in a script.
json_t *step_of(json_t *take, int step);

// The layer's states in turn, each with the first step after which it reads: "idle@1 block@5".
const char *states_in(sn_context *context, json_t *take, int layer);

// The events of one type, each with its step: "left@1 right@25".
const char *events_in(sn_context *context, json_t *take, const char *type);

// Whether the layer gives the clip any weight, on that step or, for step 0, on any.
bool shows_clip(json_t *take, int step, int layer, const char *clip);

// In model space. `axis` is 0 for X, 1 for Y and 2 for Z, and the joint must be among `--joints`.
double position_of(json_t *step, const char *joint, int axis);

// The turn about that axis in degrees, leaving out any swing of the axis itself.
double twist_of(json_t *step, const char *joint, int axis);

#endif
