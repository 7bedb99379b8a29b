#include "support/takes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *project_path(sn_context *context, const char *path) {
    char *absolute = realpath(path, NULL);
    assert_non_null(absolute);
    const char *kept = sn_format(context, "%s", absolute);
    free(absolute);
    return kept;
}

void bake_for_takes(sn_context *context, const char *graph_path) {
    run_result result = run_sinew(
        context, sn_format(context, "bake '%s' -o take.snp", project_path(context, graph_path)));
    assert_string_equal(result.err, "");
    assert_int_equal(result.status, 0);
}

json_t *take_of(sn_context *context, const char *script, const char *options) {
    scratch_text(context, "take.script", script);
    return json_lines_of(context,
                         sn_format(context, "play take.snp --script take.script %s", options));
}

json_t *take_of_file(sn_context *context, const char *script_path) {
    return json_lines_of(context, sn_format(context, "play take.snp --script '%s'",
                                            project_path(context, script_path)));
}

json_t *step_of(json_t *take, int step) {
    assert_in_range(step, 1, json_array_size(take));
    return json_array_get(take, (size_t)step - 1);
}

static json_t *layer_of(json_t *step, int layer) {
    return json_array_get(value_at(step, "layers"), (size_t)layer);
}

static const char *append(sn_context *context, const char *list, const char *name, size_t index) {
    return sn_format(context, "%s%s%s@%zu", list, *list ? " " : "", name, index + 1);
}

const char *states_in(sn_context *context, json_t *take, int layer) {
    const char *list = "", *last = "";
    for (size_t i = 0; i < json_array_size(take); i++) {
        const char *state = text_at(layer_of(json_array_get(take, i), layer), "state");
        if (strcmp(state, last) != 0) list = append(context, list, state, i);
        last = state;
    }
    return list;
}

const char *events_in(sn_context *context, json_t *take, const char *type) {
    const char *list = "";
    for (size_t i = 0; i < json_array_size(take); i++) {
        json_t *events = value_at(json_array_get(take, i), "events");
        for (size_t j = 0; j < json_array_size(events); j++) {
            json_t *event = json_array_get(events, j);
            if (strcmp(text_at(event, "type"), type) != 0) continue;
            list = append(context, list, text_at(event, "name"), i);
        }
    }
    return list;
}

bool shows_clip(json_t *take, int step, int layer, const char *clip) {
    int last = step ? step : (int)json_array_size(take);
    for (int i = step ? step : 1; i <= last; i++) {
        json_t *clips = value_at(layer_of(step_of(take, i), layer), "clips");
        for (size_t j = 0; j < json_array_size(clips); j++) {
            if (strcmp(text_at(json_array_get(clips, j), "name"), clip) == 0) return true;
        }
    }
    return false;
}

static double part_of(json_t *step, const char *joint, const char *field, int index) {
    json_t *parts = value_at(value_at(value_at(step, "joints"), joint), field);
    return number_at(json_array_get(parts, (size_t)index), "");
}

double position_of(json_t *step, const char *joint, int axis) {
    return part_of(step, joint, "position", axis);
}

double twist_of(json_t *step, const char *joint, int axis) {
    double half =
        atan2(part_of(step, joint, "rotation", axis), part_of(step, joint, "rotation", 3));
    return remainder(half * 360 / acos(-1), 360);
}
