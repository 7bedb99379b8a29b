#include "bake/bake.h"
#include "formats/script.h"
#include "support/typed.h"

#include <string.h>

enum { SPEED, GROUNDED, ATTACK, TARGET, SPACED, AT_SIGN };

static sn_pack *open_pack(sn_context *context) {
    sn_scene scene = graph_from(context, "sinew: 1\n"
                                         "inputs: {speed: 0, grounded: true, attack: trigger,\n"
                                         "  target: vector, left hand: 0, '@\"é#': trigger}\n"
                                         "layers: [{name: body, play: none}]\n");
    sn_baked baked;
    assert_done(context, sn_bake(context, &scene, &(sn_bake_options){0}, &baked));
    sn_pack *pack = sn_pack_view(baked.bytes, baked.size, NULL, NULL);
    assert_non_null(pack);
    return pack;
}

static sn_script script_from(sn_context *context, const char *text) {
    sn_pack *pack = open_pack(context);
    sn_file file = typed_file(context, text, strlen(text));
    sn_script script;
    bool done = sn_read_script(context, &file, pack, &script);
    sn_pack_close(pack);
    assert_done(context, done);
    return script;
}

static const char every_form[] = "\xef\xbb\xbf# a title\r\n"
                                 "\r\n"
                                 "1 speed 2.5          # a number\r\n"
                                 "  2\ttarget\t0 1.5 -2\r\n"
                                 "3 grounded false#no space\r\n"
                                 "4 grounded 1\r\n"
                                 "5 attack\r\n"
                                 "6 \"left hand\" 1e1\r\n"
                                 "7 \"@\\\"é#\"\r\n"
                                 "8 @dt 3.5";

TEST(each_type_of_input_takes_its_values) {
    static const struct {
        sn_input input;
        float value[3];
    } expected[] = {{SPEED, {2.5f}}, {TARGET, {0, 1.5f, -2}}, {GROUNDED, {0}}, {GROUNDED, {1}},
                    {ATTACK, {1}},   {SPACED, {10}},          {AT_SIGN, {1}}};
    sn_script script = script_from(context, every_form);
    assert_int_equal(script.count, 8);
    for (size_t i = 0; i < SN_COUNT_OF(expected); i++) {
        const sn_happening *happening = &script.happenings[i];
        assert_int_equal(happening->step, i + 1);
        assert_int_equal(happening->kind, SN_HAPPEN_INPUT);
        assert_int_equal(happening->input, expected[i].input);
        assert_memory_equal(happening->value, expected[i].value, sizeof happening->value);
    }
    assert_int_equal(script.happenings[7].kind, SN_HAPPEN_DT);
    assert_int_equal(script.happenings[7].duration, SN_SECOND * 7 / 2);
}

TEST(a_step_saves_then_restores_then_follows_the_file) {
    sn_script script =
        script_from(context, "10 speed 1\n10 @restore\n10 @dt 0\n9 attack\n10 speed 2\n10 @save\n");
    static const sn_happening_kind kinds[] = {SN_HAPPEN_INPUT, SN_HAPPEN_SAVE, SN_HAPPEN_RESTORE,
                                              SN_HAPPEN_INPUT, SN_HAPPEN_DT,   SN_HAPPEN_INPUT};
    assert_int_equal(script.count, 6);
    for (int i = 0; i < 6; i++) assert_int_equal(script.happenings[i].kind, kinds[i]);
    assert_int_equal(script.happenings[0].input, ATTACK);
    assert_near(script.happenings[5].value[0], 2, 0);
}

TEST(a_script_may_be_empty) {
    assert_int_equal(script_from(context, "").count, 0);
    assert_string_equal(messages_of(context), "typed: is empty, so no input changes\n");
    assert_int_equal(script_from(context, " \n# nothing").count, 0);
}

static bool read_with(sn_context *context, const sn_file *file, const void *pack) {
    return sn_read_script(context, file, pack, &(sn_script){0});
}

TEST(each_mistake_gets_its_place_and_a_way_out) {
    static const mistake mistakes[] = {
        {"^speed 2", "a line reads STEP NAME [VALUE...]"},
        {"^1.5 attack", "\"1.5\" is not a step's number"},
        {"^-1 attack", "is not a step's number"},
        {"^0 attack", "steps are counted from 1"},
        {"^99999999999999999999 attack", "up to 1000000000"},
        {"1^", "must follow the step"},
        {"1 ^sped 2", "no input \"sped\"; did you mean \"speed\"?"},
        {"1 ^left hand 2", "in double quotes: \"left hand\""},
        {"1 ^\"left hand 2", "this quote is never closed"},
        {"1 \"left hand\"^2", "put a space after the quote"},
        {"1 ^speed", "\"speed\" takes one number"},
        {"1 speed 1 ^2 3 4 5 6", "takes one number"},
        {"1 speed ^2,5", "write decimals with a point"},
        {"1 speed ^nan", "\"nan\" is not a number"},
        {"1 ^target 1 2", "takes three numbers"},
        {"1 grounded ^2", "neither true nor false"},
        {"1 \"@\\\"é#\" ^true", "takes no value, since it is a trigger"},
        {"1 ^@svae", "no command \"@svae\"; did you mean \"@save\"?"},
        {"1 @save ^now", "takes no value"},
        {"1 @dt ^-1", "from 0 to 3600 seconds"},
        {"1 @dt ^3601", "from 0 to 3600 seconds"},
        {"5 @save\n4 ^@restore", "put a `@save` on an earlier step"},
        {"1 ^@lod 2", "`@lod` is not supported by this version of Sinew"},
        {"1 ^@freeze 8f", "`@freeze` is not supported by this version of Sinew"},
        {"1 ^body.request walk", "a layer's verb, is not supported by this version of Sinew"},
    };
    sn_pack *pack = open_pack(context);
    check_mistakes(read_with, pack, "1 attack\r\n", mistakes, SN_COUNT_OF(mistakes));
    sn_pack_close(pack);
}

TEST(every_faulty_line_is_reported) {
    static const char text[] = "1 sped 1\n2 attack\n3 \"open\n4 speed x\n";
    sn_pack *pack = open_pack(context);
    sn_file file = typed_file(context, text, sizeof text - 1);
    assert_false(read_with(context, &file, pack));
    sn_pack_close(pack);
    assert_int_equal(context->error_count, 3);
    assert_contains(messages_of(context), "typed:4:9: ");
}

TEST(a_damaged_script_is_read_or_refused_with_a_place) {
    sn_pack *pack = open_pack(context);
    sn_file file = typed_file(context, every_form, sizeof every_form - 1);
    assert_in_range(read_damaged(read_with, pack, &file, 5000), 100, 4000);
    sn_pack_close(pack);
}

int main(void) {
    RUN_TESTS(CASE(each_type_of_input_takes_its_values),
              CASE(a_step_saves_then_restores_then_follows_the_file), CASE(a_script_may_be_empty),
              CASE(each_mistake_gets_its_place_and_a_way_out), CASE(every_faulty_line_is_reported),
              CASE(a_damaged_script_is_read_or_refused_with_a_place));
}
