// The AnimationTree. Each layer is a state machine, mixed over those before it. Each state is its
// motion on a timeline of one second, so that a blend's clips keep in phase, then a speed and a
// seek.
#include "engines/godot/tscn.h"

#include <math.h>
#include <string.h>

enum { MOST_POINTS = 64, COLUMNS = 4 };

static int32_t put_clip(sn_tscn *t, size_t index, bool loops) {
    const int32_t id = sn_begin_resource(t, "AnimationNodeAnimation");
    sn_say(&t->out,
           "animation = &\"%s\"\nuse_custom_timeline = true\ntimeline_length = 1.0\n"
           "stretch_time_scale = true\nstart_offset = 0.0\nloop_mode = %d\n",
           sn_text_in(sn_item_in(t->graph, "clips", index), "name"), loops);
    return id;
}

// Godot's plane needs a triangle. Points in a row make a line instead, along `axis`.
static bool lies_in_a_row(const json_t *node, double axis[2]) {
    const json_t *first = sn_item_in(node, "points", 0), *second = sn_item_in(node, "points", 1);
    axis[0] = 1, axis[1] = 0;
    if (!sn_text_in(node, "y")[0] || !second) return true;
    const double x = sn_number_in(first, "x"), y = sn_number_in(first, "y");
    const double dx = sn_number_in(second, "x") - x, dy = sn_number_in(second, "y") - y;
    axis[0] = dx / hypot(dx, dy), axis[1] = dy / hypot(dx, dy);
    SN_EACH (point, node, "points") {
        const double px = sn_number_in(point, "x") - x, py = sn_number_in(point, "y") - y;
        if (fabs(px * axis[1] - py * axis[0]) > 1e-5 * hypot(px, py)) return false;
    }
    return true;
}

static void put_place(sn_tscn *t, bool is_line, const double at[2]) {
    if (is_line) sn_say(&t->out, "%.9g\n", at[0]);
    if (!is_line) sn_say(&t->out, "Vector2(%.9g, %.9g)\n", at[0], at[1]);
}

static int32_t put_space(sn_tscn *t, const json_t *node, const int32_t *children) {
    double axis[2], low[2] = {0, 0}, high[2] = {1, 1};
    const bool is_line = lies_in_a_row(node, axis);
    const int32_t id =
        sn_begin_resource(t, is_line ? "AnimationNodeBlendSpace1D" : "AnimationNodeBlendSpace2D");
    if (!is_line && sn_count_in(node, "triangles")) sn_say(&t->out, "auto_triangles = false\n");
    SN_EACH (point, node, "points") {
        double at[2] = {sn_number_in(point, "x"), sn_number_in(point, "y")};
        if (is_line) at[0] = at[0] * axis[0] + at[1] * axis[1];
        for (int i = 0; i < 2; i++) low[i] = fmin(low[i], at[i]), high[i] = fmax(high[i], at[i]);
        sn_say(&t->out,
               "blend_point_%zu/node = SubResource(\"%d\")\nblend_point_%zu/pos = ", point_index,
               children[point_index], point_index);
        put_place(t, is_line, at);
    }
    if (!is_line && sn_count_in(node, "triangles")) {
        SN_EACH (corner, node, "triangles") {
            sn_say(&t->out, "%s%d", corner_index ? ", " : "triangles = PackedInt32Array(",
                   (int)json_integer_value(corner));
        }
        sn_say(&t->out, ")\n");
    }
    sn_say(&t->out, "min_space = ");
    put_place(t, is_line, low);
    sn_say(&t->out, "max_space = ");
    put_place(t, is_line, high);
    sn_say(&t->out, "%s = %s\n", is_line ? "value_label" : "x_label",
           sn_gd_quote(t->context, sn_text_in(node, "x")));
    if (!is_line) sn_say(&t->out, "y_label = %s\n", sn_gd_quote(t->context, sn_text_in(node, "y")));
    if (is_line) sn_say(&t->out, "metadata/axis = Vector2(%.9g, %.9g)\n", axis[0], axis[1]);
    sn_say(&t->out, "sync = true\n");
    return id;
}

static int32_t put_motion(sn_tscn *t, const json_t *state, size_t index) {
    const json_t *motion = json_object_get(state, "motion");
    const json_t *node = sn_item_in(motion, "nodes", index);
    const size_t count = sn_count_in(node, "points");
    if (count == 0) return put_clip(t, sn_index_in(node, "clip"), sn_flag_in(motion, "loops"));
    if (count > MOST_POINTS) {
        return SN_FAIL(t->context, sn_in_file(t->source),
                       "state \"%s\" has a blend or a choice of %zu motions, and Godot allows %d",
                       sn_text_in(state, "name"), count, MOST_POINTS);
    }
    int32_t children[MOST_POINTS] = {0};
    SN_EACH (point, node, "points") {
        children[point_index] = put_motion(t, state, sn_index_in(point, "node"));
    }
    return put_space(t, node, children);
}

// `group` is "nodes" in a blend tree and "states" in a machine.
static void put_child(sn_tscn *t, const char *group, const char *name, const char *suffix,
                      int32_t resource, size_t column, size_t row) {
    sn_say(&t->out,
           "\"%s/%s%s/node\" = SubResource(\"%d\")\n\"%s/%s%s/position\" = Vector2(%zu, %zu)\n",
           group, name, suffix, resource, group, name, suffix, 260 * column, 180 * row);
}

static int32_t put_state(sn_tscn *t, const json_t *state) {
    const int32_t motion = put_motion(t, state, 0);
    const int32_t speed = sn_begin_resource(t, "AnimationNodeTimeScale");
    const int32_t seek = sn_begin_resource(t, "AnimationNodeTimeSeek");
    sn_say(&t->out, "explicit_elapse = false\n");
    const int32_t id = sn_begin_resource(t, "AnimationNodeBlendTree");
    put_child(t, "nodes", "motion", "", motion, 0, 0);
    put_child(t, "nodes", "speed", "", speed, 1, 0);
    put_child(t, "nodes", "seek", "", seek, 2, 0);
    sn_say(&t->out, "nodes/output/position = Vector2(780, 0)\nnode_connections = [&\"output\", 0, "
                    "&\"seek\", &\"seek\", 0, &\"speed\", &\"speed\", 0, &\"motion\"]\n");
    return id;
}

static const json_t *top_of(const json_t *state) {
    return sn_item_in(json_object_get(state, "motion"), "nodes", 0);
}

static bool plays_none(const json_t *state) {
    return !strcmp(sn_text_in(top_of(state), "kind"), "none");
}

// A blend counts as its first clip.
static double length_of(const sn_tscn *t, const json_t *state) {
    SN_EACH (node, json_object_get(state, "motion"), "nodes") {
        if (strcmp(sn_text_in(node, "kind"), "clip") != 0) continue;
        return sn_number_in(sn_item_in(t->graph, "clips", sn_index_in(node, "clip")), "length");
    }
    return 0;
}

static int32_t put_curve(sn_tscn *t, const json_t *transition, bool holds) {
    const size_t count = holds ? 2 : sn_count_in(transition, "ease");
    if (count == 0) return 0;
    const int32_t id = sn_begin_resource(t, "Curve");
    const double steps = (double)count - 1;
    double before = 0;
    for (size_t i = 0; i < count; i++) {
        const double now = holds ? 0 : json_number_value(sn_item_in(transition, "ease", i));
        const double next = holds ? 0 : json_number_value(sn_item_in(transition, "ease", i + 1));
        sn_say(&t->out, "%sVector2(%.9g, %.9g), %f, %f, 0, 0", i ? ", " : "_data = [",
               (double)i / steps, now, (now - before) * steps,
               i + 1 < count ? (next - now) * steps : 0);
        before = now;
    }
    sn_say(&t->out, "]\npoint_count = %zu\n", count);
    return id;
}

// The script fades a layer that overrides in from `none` and out to it. The machine meanwhile
// shows only the other state, or the rest pose would show through.
static int32_t put_transition(sn_tscn *t, const json_t *layer, const json_t *from, size_t index) {
    const json_t *transition = sn_item_in(from, "transitions", index);
    const json_t *to = sn_item_in(layer, "states", sn_index_in(transition, "to"));
    const json_t *fade = json_object_get(transition, "fade");
    const bool overrides = strcmp(sn_text_in(layer, "mode"), "additive") != 0;
    const double seconds = sn_number_in(fade, "seconds") +
                           sn_number_in(fade, "share") * length_of(t, plays_none(from) ? to : from);
    const int32_t curve = put_curve(t, transition, overrides && plays_none(to));
    const int32_t id = sn_begin_resource(t, "AnimationNodeStateMachineTransition");
    sn_say(&t->out, "xfade_time = %.9g\nadvance_expression = %s\nmetadata/order = %zu\n",
           overrides && plays_none(from) ? 0 : seconds,
           sn_gd_quote(t->context, sn_gd_condition(t, transition)), index);
    if (curve) sn_say(&t->out, "xfade_curve = SubResource(\"%d\")\n", curve);
    return id;
}

// Godot has at most one transition from a state to another, and none to itself. So a state gets as
// many copies as that takes. This is the one that a transition out of a copy leads to, after
// `earlier` others between the same two states.
static size_t copy_reached(size_t from, size_t from_copy, size_t to, size_t earlier) {
    return earlier + (to == from && earlier >= from_copy);
}

// `counts` has a number for each state, of the transitions to it from the state in hand.
static void clear_counts(const json_t *from, size_t *counts) {
    SN_EACH (transition, from, "transitions") counts[sn_index_in(transition, "to")] = 0;
}

static const char *suffix_of(sn_context *context, size_t copy) {
    const char *suffix = copy ? sn_format(context, " %zu", copy + 1) : NULL;
    return suffix ? suffix : "";
}

static void list_transitions(sn_tscn *t, const json_t *layer, const size_t *last_copies,
                             size_t *counts, sn_prose *list) {
    SN_EACH (state, layer, "states") {
        clear_counts(state, counts);
        SN_EACH (transition, state, "transitions") {
            const size_t to_index = sn_index_in(transition, "to"), earlier = counts[to_index]++;
            const json_t *to = sn_item_in(layer, "states", to_index);
            for (size_t copy = 0; copy <= last_copies[state_index]; copy++) {
                const size_t reached = copy_reached(state_index, copy, to_index, earlier);
                sn_say(list, ",\n\"%s%s\", \"%s%s\", SubResource(\"%d\")", sn_text_in(state, "id"),
                       suffix_of(t->context, copy), sn_text_in(to, "id"),
                       suffix_of(t->context, reached),
                       put_transition(t, layer, state, transition_index));
            }
        }
    }
}

// For each state, the number of its last copy; NULL after a failure.
static const size_t *count_copies(const sn_tscn *t, const json_t *layer, size_t *counts) {
    size_t *last = SN_NEW(t->context, size_t, sn_count_in(layer, "states")), total = 0;
    if (!last) return NULL;
    SN_EACH (state, layer, "states") {
        clear_counts(state, counts);
        SN_EACH (transition, state, "transitions") {
            const size_t to = sn_index_in(transition, "to");
            const size_t copy = copy_reached(state_index, 0, to, counts[to]++);
            if (copy > last[to]) last[to] = copy;
        }
    }
    SN_EACH (state, layer, "states") {
        total += (last[state_index] + 1) * sn_count_in(state, "transitions");
    }
    if (total <= SN_MAX_ENGINE_PARTS) return last;
    sn_report_error(t->context, sn_in_file(t->source),
                    "layer \"%s\" would have %zu transitions in Godot, over the limit of %d",
                    sn_text_in(layer, "name"), total, SN_MAX_ENGINE_PARTS);
    return NULL;
}

static int32_t put_machine(sn_tscn *t, const json_t *layer) {
    size_t *counts = SN_NEW(t->context, size_t, sn_count_in(layer, "states"));
    const size_t *last_copies = counts ? count_copies(t, layer, counts) : NULL;
    int32_t *states = SN_NEW(t->context, int32_t, sn_count_in(layer, "states"));
    if (!last_copies || !states) return 0;
    SN_EACH (state, layer, "states") states[state_index] = put_state(t, state);
    sn_prose list = {.context = t->context};
    sn_say(&list, "\"Start\", \"%s\", SubResource(\"%d\")",
           sn_text_in(sn_item_in(layer, "states", sn_index_in(layer, "entry")), "id"),
           sn_begin_resource(t, "AnimationNodeStateMachineTransition"));
    sn_say(&t->out, "advance_mode = 2\n");
    list_transitions(t, layer, last_copies, counts, &list);
    const int32_t id = sn_begin_resource(t, "AnimationNodeStateMachine");
    size_t place = 0;
    sn_say(&t->out,
           "states/Start/position = Vector2(0, 0)\nstates/End/position = Vector2(0, 180)\n");
    SN_EACH (state, layer, "states") {
        for (size_t copy = 0; copy <= last_copies[state_index]; copy++, place++) {
            put_child(t, "states", sn_text_in(state, "id"), suffix_of(t->context, copy),
                      states[state_index], 1 + place % COLUMNS, place / COLUMNS);
        }
    }
    sn_say(&t->out, "transitions = [%s]\n", sn_said(&list));
    return id;
}

static int32_t put_mixer(sn_tscn *t, const json_t *layer) {
    const bool adds = !strcmp(sn_text_in(layer, "mode"), "additive");
    const json_t *mask = json_object_get(layer, "mask");
    const int32_t id = sn_begin_resource(t, adds ? "AnimationNodeAdd2" : "AnimationNodeBlend2");
    sn_say(&t->out, "sync = true\n");
    if (sn_count_in(mask, "joints") == 0) return id;
    sn_prose paths = {.context = t->context};
    SN_EACH (joint, t->graph, "joints") {
        if (json_number_value(sn_item_in(mask, "joints", joint_index)) < 0.5) continue;
        sn_say_item(&paths, "\"" SN_SKELETON ":%s\"", sn_text_in(joint, "name"));
    }
    SN_EACH (morph, t->graph, "morphs") {
        if (json_number_value(sn_item_in(mask, "morphs", morph_index)) < 0.5) continue;
        sn_say_item(&paths, "\"" SN_SKELETON "/%s:%s\"", sn_text_in(morph, "mesh"),
                    sn_text_in(morph, "name"));
    }
    sn_say(&t->out, "filter_enabled = true\nfilters = [%s]\n", sn_said(&paths));
    return id;
}

int32_t sn_put_blend_tree(sn_tscn *t) {
    int32_t machines[SN_MAX_LAYERS] = {0}, mixers[SN_MAX_LAYERS] = {0};
    const int32_t rest = put_clip(t, sn_index_in(t->graph, "rest"), false);
    SN_EACH (layer, t->graph, "layers") {
        machines[layer_index] = put_machine(t, layer);
        mixers[layer_index] = put_mixer(t, layer);
    }
    const int32_t id = sn_begin_resource(t, "AnimationNodeBlendTree");
    sn_prose links = {.context = t->context};
    const char *below = "rest pose"; // no layer has a space in its id
    put_child(t, "nodes", below, " mix", rest, 0, 0);
    SN_EACH (layer, t->graph, "layers") {
        const char *name = sn_text_in(layer, "id");
        put_child(t, "nodes", name, " states", machines[layer_index], layer_index, 1);
        put_child(t, "nodes", name, " mix", mixers[layer_index], layer_index + 1, 0);
        sn_say(&links, "&\"%s mix\", 0, &\"%s mix\", &\"%s mix\", 1, &\"%s states\", ", name, below,
               name, name);
        below = name;
    }
    sn_say(&t->out,
           "nodes/output/position = Vector2(%zu, 0)\n"
           "node_connections = [%s&\"output\", 0, &\"%s mix\"]\n",
           260 * (sn_count_in(t->graph, "layers") + 1), sn_said(&links), below);
    return id;
}
