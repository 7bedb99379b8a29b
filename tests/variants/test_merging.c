// A variant must play as the graph that its author would have written out in full.
#include "support/running.h"

#include <string.h>

typedef struct merging {
    const char *base, *variant, *whole;
} merging;

// Hashes and ids depend on the numbering, in which a variant keeps what it has removed.
static const char *behaviour_of(sn_context *context, const char *file) {
    json_t *take = json_lines_of(
        context, sn_format(context, "play %s --script s --rate 10 --steps 40 --joints #1", file));
    for (size_t i = 0; i < json_array_size(take); i++) {
        json_t *step = json_array_get(take, i), *events = value_at(step, "events");
        json_object_del(step, "hash");
        json_object_del(step, "logic_hash");
        for (size_t k = 0; k < json_array_size(events); k++) {
            json_object_del(json_array_get(events, k), "id");
        }
    }
    json_t *info = json_of(context, sn_format(context, "info %s", file));
    static const char *const keys[] = {"name", "joints", "inputs", "sockets", "masks", "meshes"};
    for (size_t i = 0; i < SN_COUNT_OF(keys); i++) json_array_append(take, value_at(info, keys[i]));
    size_t size = json_dumpb(take, NULL, 0, 0);
    char *text = sn_alloc(context, size + 1, 1);
    json_dumpb(take, text, size, 0);
    output_of(context, sn_format(context, "graph %s -o g.dot", file));
    return sn_format(context, "%s\n%s", scratch_bytes(context, "g.dot", NULL), text);
}

// `top` begins the base and the whole graph. Each text stands between `before` and `after`.
static void check_mergings(sn_context *context, const char *top, const char *before,
                           const char *after, const merging *cases, size_t count) {
    write_arm(context);
    scratch_text(context, "s", "5 go\n15 go\n25 go\n");
    for (const merging *c = cases; c < cases + count; c++) {
        const char *files[] = {"base.yaml", "variant.yaml", "whole.yaml"};
        const char *texts[] = {c->base, c->variant, c->whole};
        for (int i = 0; i < 3; i++) {
            const char *start = i == 1 ? "extends: base.yaml\n" : top;
            scratch_text(context, files[i],
                         sn_format(context, "%s%s%s%s\n", start, before, texts[i], after));
        }
        if (strcmp(behaviour_of(context, files[1]), behaviour_of(context, files[2])) != 0) {
            fail_msg("%s\nover %s\nis not %s", c->variant, c->base, c->whole);
        }
    }
}

#define CHECK(top, before, after, cases)                                                           \
    check_mergings(context, "sinew: 1\nname: G\n" top, before, after, cases, SN_COUNT_OF(cases))

#define RIG "rig: [{name: base}, {name: elbow, parent: base, at: [0, 1, 0]}]\n"
#define INPUTS "inputs: {go: trigger, x: 0.3, y: 0.6}\n"
#define CLIPS                                                                                      \
    "clips:\n"                                                                                     \
    "  a: {duration: 1, loop: true, keys: {elbow: {move_x: [[0, 0], [1, 1]]}}}\n"                  \
    "  b: {duration: 0.7, loop: true, keys: {elbow: {move_y: [[0, 0], [0.7, 1]]}}}\n"              \
    "  c: {duration: 0.4, keys: {elbow: {move_z: [[0, 0], [0.4, 1]]}}}\n"
#define STILL "layers: [{play: none}]\n"
#define LINE "blend: x, points: [{at: 0, play: a}, {at: 1, play: b}]"
#define PLANE "points: [{at: [0, 1], play: a}, {at: [1, 0], play: b}]"

TEST(a_state_takes_another_kind_of_motion_and_keeps_the_rest) {
    static const merging cases[] = {
        {"a", "{speed: 2}", "{play: a, speed: 2}"},
        {"{play: a, speed: 2, enter: [hi]}", "b", "{play: b, speed: 2, enter: [hi]}"},
        {"{play: a, speed: 2}", "{speed: null}", "a"},
        {"{play: a, speed: 2}", "{" LINE "}", "{" LINE ", speed: 2}"},
        {"{" LINE ", sync: none}", "c", "c"},
        {"{" LINE "}", "{blend: y}", "{blend: y, points: [{at: 0, play: a}, {at: 1, play: b}]}"},
        {"{" LINE "}", "{random: [c]}", "{random: [c]}"},
        {"{blend: [x, y], kind: directional, " PLANE "}", "{" LINE "}", "{" LINE "}"},
        {"{play: a, start: 0.5}", "{states: {p: b}}", "{states: {p: b}}"},
        {"{states: {p: a, q: b}, entry: q, transitions: [{from: q, to: p, when: go}]}", "c", "c"},
        {"{play: a, enter: {name: hi, type: voice}}", "{enter: {name: ho}}",
         "{play: a, enter: [ho]}"},
        {"{play: a, match_speed: x}", "{time: y}", "{play: a, time: y}"},
    };
    CHECK(RIG INPUTS CLIPS, "layers: [{states: {s: ", "}}]", cases);
}

#define NEST "m: {states: {p: c, q: b}, transitions: [{from: p, to: q, at: end}]}"

TEST(layers_merge_by_name_and_transitions_follow_their_states) {
    static const merging cases[] = {
        {"{name: one, play: a}, {name: two, play: b}",
         "{name: new, play: c}, {name: two, weight: x}",
         "{name: one, play: a}, {name: two, play: b, weight: x}, {name: new, play: c}"},
        {"{play: a}", "{name: base, play: b}", "{play: b}"},
        {"{play: a, speed: 2, tags: [t]}", "{states: {s: b}}", "{states: {s: b}}"},
        {"{states: {s: a}, transitions: [{from: s, to: s, when: go}]}", "{play: none}",
         "{play: none}"},
        {"{states: {s: a, t: b}, transitions: [{from: s, to: t, when: go}]}",
         "{states: {u: c}, transitions: [{from: s, to: u, when: go}]}",
         "{states: {s: a, t: b, u: c}, transitions: [{from: s, to: u, when: go}]}"},
        {"{entry: t, states: {s: a, t: b, u: c}, transitions: [{from: s, to: t, when: go},"
         "{from: [t, s], to: u, when: go}, {from: t, to: s}, {from: any, except: t, to: s, at: "
         "end}]}",
         "{states: {t: ~}}",
         "{states: {s: a, u: c}, transitions: [{from: s, to: u, when: go},"
         "{from: any, to: s, at: end}]}"},
        {"{states: {s: a, " NEST
         "}, transitions: [{from: m/q, to: s}, {from: s, to: m, when: go}]}",
         "{states: {m: {states: {q: null}}}}",
         "{states: {s: a, m: {states: {p: c}}}, transitions: [{from: s, to: m, when: go}]}"},
        {"{states: {s: a, " NEST "}, transitions: [{from: m/q, to: m/p, when: go},"
         "{from: s, to: m/q, when: go}, {from: [m/p, m/q], to: s, at: end}]}",
         "{states: {m: c}}",
         "{states: {s: a, m: c}, transitions: [{from: s, to: m, when: go},"
         "{from: m, to: s, at: end}]}"},
    };
    CHECK(RIG INPUTS CLIPS, "layers: [", "]", cases);
}

#define KEYS "duration: 1, keys: {elbow: {move_x: [[0, 0], [1, 1]]}}"
#define TRAVEL "duration: 1, keys: {base: {move_z: [[0, 0], [1, 1]], move_x: [[0, 0], [1, 2]]}}"

TEST(a_clip_takes_another_source_and_keeps_the_rest) {
    static const merging cases[] = {
        {"arm", "{loop: true}", "{from: arm, loop: true}"},
        {"{" KEYS ", loop: true}", "arm", "{from: arm, loop: true}"},
        {"{" KEYS "}", "{file: arm.bvh}", "{file: arm.bvh}"},
        {"{from: Walking, loop: true}", "{file: arm.bvh}", "{file: arm.bvh, loop: true}"},
        {"{file: gone.bvh, scale: 2}", "arm", "arm"},
        {"{file: gone.bvh, scale: 2}", "{file: null, from: arm}", "arm"},
        {"{file: gone.bvh, from: x, range: [0, 0.5]}", "{" KEYS "}", "{" KEYS "}"},
        {"{" KEYS "}", "{keys: {elbow: {move_y: 1}}}",
         "{duration: 1, keys: {elbow: {move_x: [[0, 0], [1, 1]], move_y: 1}}}"},
        {"{from: arm, windows: {w: [0, 0.5], v: [0.1, 0.2]}, events: {at: 0, name: e, type: hit}}",
         "{windows: {v: null, u: [0.6, 1]}, events: {at: 1, name: f}}",
         "{from: arm, windows: {w: [0, 0.5], u: [0.6, 1]}, events: [{at: 1, name: f}]}"},
        {"{" TRAVEL ", root_motion: true}", "{in_place: true}", "{" TRAVEL ", in_place: true}"},
        {"{" TRAVEL ", root_motion: true}", "{in_place: false}", "{" TRAVEL ", root_motion: true}"},
        {"{" TRAVEL ", root_motion: {axes: z}}", "{root_motion: true}",
         "{" TRAVEL ", root_motion: {axes: z}}"},
        {"{" TRAVEL ", root_motion: {axes: z}}", "{root_motion: false}", "{" TRAVEL "}"},
    };
    CHECK("character: arm.bvh\n" INPUTS "layers: [{play: k}]\n", "clips: {k: ", "}", cases);
}

TEST(an_input_s_short_form_is_its_default_or_its_type) {
    static const merging cases[] = {
        {"2", "{smooth: 0.1}", "{default: 2, smooth: 0.1}"},
        {"{default: 2, max: 5}", "3", "{default: 3, max: 5}"},
        {"trigger", "{buffer: 0.2}", "{type: trigger, buffer: 0.2}"},
        {"[1, 2, 3]", "{space: world}", "{default: [1, 2, 3], space: world}"},
        {"{type: transform}", "[1, 2, 3]", "{type: transform, default: [1, 2, 3]}"},
    };
    CHECK(RIG STILL, "inputs: {go: trigger, i: ", "}", cases);
}

#define BODY "body: [{joint: elbow, box: 0.1}]\n"

TEST(the_rig_and_its_parts_merge) {
    static const merging cases[] = {
        {RIG BODY, "character: arm.bvh", "character: arm.bvh\n" BODY},
        {"character: gone.glb", RIG, RIG},
        {"character: arm.bvh", "character: {scale: 2}", "character: {file: arm.bvh, scale: 2}"},
        {"character: {scale: 2}", "character: arm.bvh", "character: {file: arm.bvh, scale: 2}"},
        {"character: {file: gone.glb, scale: 2, hide: [Hat]}", "character: arm.bvh",
         "character: arm.bvh"},
        {"character: {file: gone.glb, scale: 2, hide: [Hat]}", "character: {file: arm.bvh}",
         "character: {file: arm.bvh, scale: 2}"},
        {RIG "sockets: {s: base}", "sockets: {s: {capsule: 1}}",
         RIG "sockets: {s: {joint: base, capsule: 1}}"},
        {RIG "sockets: {s: {joint: base, capsule: 1}}", "sockets: {s: elbow}",
         RIG "sockets: {s: {joint: elbow, capsule: 1}}"},
        {RIG "masks: {m: [base]}", "masks: {m: {elbow: 0}}", RIG "masks: {m: {base: 1, elbow: 0}}"},
        {RIG "masks: {m: {base: 1}}", "masks: {m: [elbow]}", RIG "masks: {m: {elbow: 1}}"},
        {RIG "sockets: {s: base}", "sockets:\n  # s: elbow", RIG "sockets: {s: base}"},
        {RIG BODY, "body: null", RIG},
    };
    CHECK(INPUTS STILL, "", "", cases);
}

int main(void) {
    RUN_TESTS(CASE(a_state_takes_another_kind_of_motion_and_keeps_the_rest),
              CASE(layers_merge_by_name_and_transitions_follow_their_states),
              CASE(a_clip_takes_another_source_and_keeps_the_rest),
              CASE(an_input_s_short_form_is_its_default_or_its_type),
              CASE(the_rig_and_its_parts_merge));
}
