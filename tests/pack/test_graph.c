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

TEST(each_kind_of_damage_is_named) {
    sn_baked baked = bake_graph(
        context,
        machine(context,
                "a: {blend: x, points: [{at: 0, play: loop}, {at: 1, play: short}]}, b: once",
                "{from: any, to: b, when: go and x > 1, at: 0.5, fade: 0.1}"));
    const sn_graph *graph = &view_resealed(context, baked, NULL)->graph;
    REFUSED(inputs[0].slot, int32_t, 1000, "an input's");
    REFUSED(inputs[0].initial[0], float, NAN, "an input's");
    REFUSED(inputs[0].type, uint32_t, 9, "an input's");
    REFUSED(layers[0].entry, int32_t, 2, "a layer's");
    REFUSED(layers[0].any_count, int32_t, 2, "list of transitions");
    REFUSED(states[1].motion, int32_t, 2, "a state's");
    REFUSED(states[1].name, sn_name, 1 << 20, "a state's");
    REFUSED(motions[0].blend_slot, int32_t, SN_NONE, "a motion's clips");
    REFUSED(motions[0].speed, int32_t, INT32_MIN, "a motion's timing");
    REFUSED(motions[0].fps, double, 0, "a motion's timing");
    REFUSED(points[1].at, float, 0, "a motion's clips");
    REFUSED(points[1].clip, int32_t, 8, "a motion's clips");
    REFUSED(transitions[0].target, int32_t, -1, "a wrong state");
    REFUSED(excepted[0], int32_t, 2, "a wrong state");
    REFUSED(transitions[0].at.amount, double, NAN, "timing is wrong");
    REFUSED(transitions[0].ease.x1, float, 2, "timing is wrong");
    REFUSED(transitions[0].op_count, int32_t, 4, "condition is wrong"); // leaves two values
    REFUSED(ops[0].op, uint16_t, SN_OP_AND, "condition is wrong");
    REFUSED(ops[0].index, int32_t, 2, "condition is wrong");
    REFUSED(ops[2].constant, float, INFINITY, "condition is wrong");
}

TEST(mutated_graph_is_refused_or_plays_safely) {
    static const uint32_t words[] = {0,          1,          2,          3,          7,
                                     0xffffffff, 0x7fffffff, 0x80000000, 0x7fc00000, 0x7f7fffff,
                                     0x3f800000, 0x42c00000, 1000000};
    int refused = 0, played = 0;
    for (uint64_t round = 0; round < 40; round++) {
        uint64_t seed = round;
        sn_baked baked = bake_graph(context, random_graph(context, &seed, ANY_GRAPH));
        const sn_section_entry *table = (const void *)((const sn_pack_header *)baked.bytes + 1);
        for (int i = 0; i < 200; i++) {
            sn_section_entry entry =
                table[SN_SECTION_INPUTS +
                      pick_below(&seed, SN_SECTION_EXCEPTED - SN_SECTION_INPUTS + 1)];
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
    RUN_TESTS(CASE(each_kind_of_damage_is_named), CASE(mutated_graph_is_refused_or_plays_safely));
}
