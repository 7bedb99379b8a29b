// A pack's graph is untrusted even when its checksum is right.
#include "pack/pack.h"
#include "support/random_graph.h"

#include <math.h>
#include <string.h>

static const sn_pack *view_resealed(sn_context *context, sn_baked baked, sn_error *error) {
    ((sn_pack_header *)baked.bytes)->checksum = sn_pack_checksum(baked.bytes, baked.size);
    return view_in_context(context, baked.bytes, baked.size, error);
}

static void assert_refused(sn_context *context, sn_baked baked, const void *field,
                           const void *value, size_t size, const char *message) {
    unsigned char before[8];
    memcpy(before, field, size);
    memcpy((void *)field, value, size);
    sn_error error;
    assert_null(view_resealed(context, baked, &error));
    assert_int_equal(error.status, SN_ERROR_CORRUPT);
    assert_contains(error.message, message);
    memcpy((void *)field, before, size);
}

#define REFUSED(field, type, value, message)                                                       \
    assert_refused(context, baked, &graph->field, &(type){value}, sizeof(type), message)

// Something in every section. The states are a, m, m/b, m/c, then the second layer's.
static const char every_part[] =
    "inputs: {x: {type: number, smooth: 0.1}, y: 0, go: {type: trigger, buffer: 0.1}, on: true, v: "
    "[0, 0, 1]}\n"
    "masks: {upper: {arm: 1}}\n"
    "sockets: {hand: {joint: arm}}\n"
    "clips:\n"
    "  walk: {duration: 1, loop: true, windows: {w: [0.2, 0.7]}, events: [\n"
    "    {at: 0.1, name: left, type: footstep, socket: hand, data: {loud: 2}},\n"
    "    {at: 0.6, name: right, type: footstep}]}\n"
    "  pong: {duration: 0.8, loop: pingpong, events: [{at: 0.3, name: tick}]}\n"
    "  once: {duration: 0.5}\n"
    "  leap: {duration: 0.5, root_motion: true, keys: {root: {move_z: [[0, 0], [0.5, 1]]}}}\n"
    "layers:\n"
    "- name: base\n"
    "  states:\n"
    "    a: {blend: x, sync: footstep, match_speed: v, points: [{at: 0, play: walk}, {at: 1, play: "
    "pong}]}\n"
    "    m:\n"
    "      enter: [hello]\n"
    "      states:\n"
    "        b: {blend: [x, y], mirror: on, points: [{at: [0, 0], play: walk},\n"
    "            {at: [1, 0], play: leap, speed: y}, {at: [0, 1], play: pong}]}\n"
    "        c: {blend: [x, y], kind: directional, sync: none, spread: {phase: 1}, points: [\n"
    "            {at: [0, 1], play: walk}, {at: [1, 0], random: [once, leap]}]}\n"
    "      transitions: [{from: b, to: c, at: 0.2, via: inertia, fade: 0.1}, {from: c, to: b, at: "
    "end}]\n"
    "  transitions:\n"
    "  - {from: a, to: m, when: go and x > 1, at: 0.5, fade: 0.1}\n"
    "  - {from: a, to: m, during: w, fade: 0.2, sync: footstep}\n"
    "  - {from: m, to: a, after: 1.5, fade: 20%, offset: 10%}\n"
    "- {name: arms, mask: upper, mode: additive, weight: y, follow: base, states: {p: pong, q: "
    "{play: once, time: x}},\n"
    "   transitions: [{from: p, to: q, when: base.m}, {from: q, to: p, when: go}]}\n";

TEST(each_kind_of_damage_is_named) {
    sn_baked baked = bake_graph(context, every_part);
    const sn_graph *graph = &view_resealed(context, baked, NULL)->graph;
    REFUSED(inputs[0].slot, int32_t, 1000, "an input's");
    REFUSED(inputs[0].initial[0], float, NAN, "an input's");
    REFUSED(inputs[0].type, uint32_t, 9, "an input's");
    REFUSED(inputs[0].smooth, float, 1e-9f, "an input's");
    REFUSED(inputs[2].buffer, sn_time, -1, "an input's");
    REFUSED(layers[0].entry, int32_t, 1, "a layer's"); // a machine
    REFUSED(layers[1].mask, int32_t, 1, "a layer's");
    REFUSED(layers[1].leader, int32_t, 1, "a layer's");
    REFUSED(layers[1].handle_count, int32_t, 3, "the handles of");
    REFUSED(handled_states[0], int32_t, 4, "the handles of"); // in another layer
    REFUSED(handled_states[0], int32_t, SN_NONE, "the handles of");
    REFUSED(states[0].handle, uint16_t, 1, "the handles of");
    REFUSED(window_labels[0], int32_t, 1000, "a window's label");
    REFUSED(states[0].transition_count, int32_t, 100, "list of transitions");
    REFUSED(states[0].motion, int32_t, 5, "a state's");
    REFUSED(states[2].motion, int32_t, 0, "a state's name"); // that of another
    REFUSED(states[1].name, sn_name, 1 << 20, "a state's");
    REFUSED(states[1].timer, int32_t, 1, "a state's");
    REFUSED(states[1].entry, int32_t, 0, "a state's entry");
    REFUSED(states[2].parent, int32_t, 2, "a state's");
    REFUSED(states[4].parent, int32_t, 1, "a state's"); // in another layer
    REFUSED(states[0].is_timed, uint32_t, 0, "agree with its transitions");
    REFUSED(motions[0].flags, uint32_t, 0, "agree with its tree");
    REFUSED(motions[0].match_slot, int32_t, 5, "a motion's timing");
    REFUSED(motions[0].knot_count, int32_t, 1, "a motion's timing");
    REFUSED(motions[1].node, int32_t, 0, "or tree is wrong");
    REFUSED(nodes[0].slots[0], int32_t, SN_NONE, "a part of a motion");
    REFUSED(nodes[0].speed, int32_t, INT32_MIN, "a part of a motion");
    REFUSED(nodes[0].first_child, int32_t, 0, "a part of a motion"); // itself
    REFUSED(nodes[2].at[0], float, 0, "a part of a motion");
    REFUSED(nodes[2].clip, int32_t, 4, "a part of a motion");
    REFUSED(nodes[2].order, uint16_t, 0, "numbered wrongly");
    REFUSED(cells[0].corners[2], uint16_t, 3, "cells are wrong");
    REFUSED(knots[1], sn_time, SN_SECOND, "footstep times");
    REFUSED(knots[3], sn_time, INT64_MAX, "footstep times");
    REFUSED(transitions[0].target, int32_t, 1, "a wrong state");
    REFUSED(transitions[0].target, int32_t, 4, "a wrong state");
    REFUSED(transitions[0].scope, int32_t, 1, "a wrong state");
    REFUSED(transitions[0].timer, int32_t, 0, "timing is wrong");
    REFUSED(transitions[0].window, int32_t, 64, "timing is wrong");
    REFUSED(transitions[0].at.amount, double, NAN, "timing is wrong");
    REFUSED(transitions[0].ease.x1, float, 2, "timing is wrong");
    REFUSED(transitions[0].op_count, int32_t, 4, "condition is wrong"); // leaves two values
    REFUSED(ops[0].op, uint16_t, SN_OP_AND, "condition is wrong");
    REFUSED(ops[0].index, int32_t, 2, "condition is wrong");
    REFUSED(ops[2].constant, float, INFINITY, "condition is wrong");
    REFUSED(ops[5].index, int32_t, 1, "condition is wrong"); // past the sets
    REFUSED(scores[0].design_speed, float, -1, "a clip's score");
    REFUSED(cues[0].time, sn_time, SN_SECOND, "a clip's cues");
    REFUSED(cues[1].kind, uint32_t, SN_CUE_CLOSE, "a clip's cues");
    REFUSED(cues[3].time, sn_time, SN_SECOND + 1, "a clip's cues");
    REFUSED(events[0].sockets[1], int32_t, 1, "an event is wrong");
    REFUSED(fields[0].key, sn_name, 1 << 20, "a field");
    REFUSED(labels[0], sn_name, 1 << 20, "a label");
    REFUSED(arrows[0].to, int32_t, 4, "an arrow");
}

static uint64_t identity_with(sn_context *context, const char *old, const char *replacement) {
    const char *at = strstr(every_part, old);
    const char *text = sn_format(context, "%.*s%s%s", (int)(at - every_part), every_part,
                                 replacement, at + strlen(old));
    return play_graph(context, text).pack->graph.identity;
}

TEST(identity_is_of_the_logic_and_not_of_its_spelling) {
    uint64_t identity = identity_with(context, "", "");
    assert_true(identity_with(context, "layers:", "\n\nlayers:") == identity);
    assert_true(identity_with(context, "go and x > 1", "(go) and (x>1)") == identity);
    static const char *const changes[][2] = {
        {"x > 1", "x > 2"},       {"hello", "hullo"},
        {"loud", "soft"},         {"at: 0.3", "at: 0.4"},
        {"[0.5, 1]", "[0.5, 2]"}, {"once: {duration: 0.5", "once: {duration: 0.6"}};
    for (size_t i = 0; i < SN_COUNT_OF(changes); i++) {
        assert_true(identity_with(context, changes[i][0], changes[i][1]) != identity);
    }
}

TEST(mutated_graph_is_refused_or_plays_safely) {
    static const uint32_t words[] = {0,          1,          2,          3,          7,
                                     0xffffffff, 0x7fffffff, 0x80000000, 0x7fc00000, 0x7f7fffff,
                                     0x3f800000, 0x42c00000, 1000000};
    int refused = 0, played = 0;
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        sn_baked baked =
            bake_graph(context, round % 2 ? every_part : random_graph(context, &seed, ANY_GRAPH));
        const sn_section_entry *table = (const void *)((const sn_pack_header *)baked.bytes + 1);
        for (int i = 0; i < 200; i++) {
            sn_section_entry entry =
                table[SN_SECTION_INPUTS + pick_below(&seed, SN_SECTION_COUNT - SN_SECTION_INPUTS)];
            if (entry.size == 0) continue;
            uint32_t *word =
                (uint32_t *)baked.bytes + entry.offset / 4 + pick_below(&seed, entry.size / 4);
            uint32_t before = *word;
            *word = i % 2 ? words[pick_below(&seed, SN_COUNT_OF(words))]
                          : before ^ 1u << pick_below(&seed, 32);
            sn_mark mark = sn_context_mark(context);
            const sn_pack *pack = view_resealed(context, baked, NULL);
            if (pack) {
                player p = play_pack(context, pack);
                play_randomly(&p, &seed, 12);
            }
            ++*(pack ? &played : &refused);
            sn_context_rewind(context, mark);
            *word = before;
        }
    }
    assert_true(refused > 1000 && played > 1000);
}

int main(void) {
    RUN_TESTS(CASE(each_kind_of_damage_is_named),
              CASE(identity_is_of_the_logic_and_not_of_its_spelling),
              CASE(mutated_graph_is_refused_or_plays_safely));
}
