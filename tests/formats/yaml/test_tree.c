#include "formats/yaml/tree.h"
#include "support/typed.h"

#include <string.h>

static const sn_value *parse_bytes(sn_context *context, const void *bytes, size_t size) {
    sn_file file = typed_file(context, bytes, size);
    return sn_yaml_parse(context, &file);
}

static const sn_value *parse(sn_context *context, const char *text) {
    const sn_value *root = parse_bytes(context, text, strlen(text));
    assert_done(context, root && context->error_count == 0);
    return root;
}

// "key=value@line:column " for each item of a map.
static const char *outline(sn_context *context, const sn_value *map) {
    const char *all = "";
    for (int32_t i = 0; map && i < map->count; i++) {
        const sn_value *value = map->items[i].value;
        all = sn_format(context, "%s%s=%s@%d:%d ", all, map->items[i].key->text, value->text,
                        value->place.line, value->place.column);
    }
    return all;
}

TEST(a_text_stands_at_its_first_character) {
    const char *text = "a: one\nb: \"two\"\né: 'x'\nd: &anchor  \"y\"\ne: >-\n  far\nf: !!str 3\n";
    assert_string_equal(outline(context, parse(context, text)),
                        "a=one@1:4 b=two@2:5 é=x@3:5 d=y@4:14 e=far@6:3 f=3@7:10 ");
}

TEST(encodings_and_line_ends_change_nothing) {
    static const char *const texts[] = {"a: é\nb: 2", "\357\273\277a: é\r\nb: 2\r\n",
                                        "a: é\rb: 2\r", "a:\302\240é\302\240\nb: 2",
                                        "a:\té  \nb: 2 # c\n---\n"};
    static const char little[] = "\xff\xfe"
                                 "a\0:\0 \0\xe9\0\r\0\n\0b\0:\0 \0"
                                 "2\0";
    const char *expected = "a=é@1:4 b=2@2:4 ";
    for (size_t i = 0; i < SN_COUNT_OF(texts); i++) {
        assert_string_equal(outline(context, parse(context, texts[i])), expected);
    }
    char big[sizeof little - 1];
    for (size_t i = 0; i < sizeof big; i++) big[i] = little[i ^ 1];
    assert_string_equal(outline(context, parse_bytes(context, little, sizeof big)), expected);
    assert_string_equal(outline(context, parse_bytes(context, big, sizeof big)), expected);
    assert_null(parse_bytes(context, big, sizeof big - 1));
    assert_contains(messages_of(context), "typed: byte 20: this cannot be read as UTF-16");
}

TEST(own_keys_win_over_merged_ones_and_earlier_merges_over_later) {
    const sn_value *root = parse(context, "- &a {x: 1, y: 1}\n"
                                          "- &b {y: 2, z: 2}\n"
                                          "- {w: 3, <<: [*a, *b], x: 3}\n"
                                          "- {\"<<\": 4}\n");
    assert_string_equal(outline(context, root->items[2].value),
                        "w=3@3:7 y=1@1:16 z=2@2:16 x=3@3:27 ");
    assert_string_equal(outline(context, root->items[3].value), "<<=4@4:10 ");
}

TEST(an_alias_means_the_latest_anchor_of_its_name) {
    assert_string_equal(outline(context, parse(context, "a: &x 1\nb: &x 2\nc: *x")),
                        "a=1@1:7 b=2@2:7 c=2@2:7 ");
}

static bool read_tree(sn_context *context, const sn_file *file, const void *user) {
    (void)user;
    return sn_yaml_parse(context, file) && context->error_count == 0;
}

TEST(yaml_traps_are_explained_where_they_stand) {
    static const mistake mistakes[] = {
        {"a: 1\nb: 2\n^a: 3", "`a` is given twice; the first is at 1:1"},
        {"{a: 1, \"^a\": 3}", "`a` is given twice"},
        {"when: ^!grounded", "write `not`"},
        {"when: ^! grounded", "write `not`"},
        {"when: ^!a and b", "write `not`"},
        {"when: ^!!a", "write `not`"},
        {"when: ^!(a or b)", "write `not`"},
        {"{when: ^!grounded}", "write `not`"},
        {"{when: ^!grounded, fade: 1}", "write `not`"},
        {"a: {play: ^#2}\nb: 1", "put a value such as \"#2\" in quotes"},
        {"a:\n^\tb: 1", "indent with spaces"},
        {"a:\n  b: 1\n  ^\tc: 1", "indent with spaces"},
        {"a: 1\n^---\nb: 2", "a second YAML document"},
        {"# no %TAG here\n^%TAG !a! tag:a:\n---\na: 1", "remove this `%TAG`"},
        {"a: &walk 1\nb: ^*wlak", "no earlier anchor \"wlak\"; did you mean \"walk\"?"},
        {"a: &x [1, ^*x]", "*x stands inside the value that it names"},
        {"^```yaml\na: 1\n```", "Markdown's code fence"},
        {"<<: ^3", "`<<` takes a mapping"},
        {"{^[a]: 1}", "a key must be a name"},
        {"^null: 1", "to call something null, quote it"},
        {"a: \"^x\\0y\"", "cannot hold the character"},
        {"a: caf^\xe9", "this is not UTF-8"},
        {"a: é^\x01", "a control character (1)"},
        {"a: é^\x7f", "control characters are not allowed"},
        {"a: b^: c", "quote text that has `: `"},
        {"a: [1, 2\nb^: 3", "that begins at 1:4; a comma or a closing bracket is missing"},
        {"a: \"b\n^", "a closing quote is missing"},
        {"a: \"C:^\\models\"", "write paths with `/`"},
    };
    check_mistakes(read_tree, NULL, "", mistakes, SN_COUNT_OF(mistakes));
}

static const sn_value *parse_nested(sn_context *context, size_t depth) {
    char *text = sn_alloc(context, 2, depth);
    memset(text, '[', depth);
    memset(text + depth, ']', depth);
    return parse_bytes(context, text, 2 * depth);
}

TEST(nesting_is_limited) {
    assert_non_null(parse_nested(context, SN_MAX_VALUE_DEPTH));
    assert_null(parse_nested(context, 1000000));
    assert_string_equal(messages_of(context),
                        "typed:1:65: this is nested deeper than the limit of 64\n");
}

// Each line is a list of `width` aliases of the line before.
static const sn_value *parse_chain(sn_context *context, int lines, int width) {
    const char *text = "- &a0 x\n";
    for (int i = 1; i < lines; i++) {
        text = sn_format(context, "%s- &a%d [", text, i);
        for (int j = 0; j < width; j++) text = sn_format(context, "%s*a%d,", text, i - 1);
        text = sn_format(context, "%s]\n", text);
    }
    return parse_bytes(context, text, strlen(text));
}

TEST(aliases_count_as_written_out) {
    assert_non_null(parse_chain(context, 6, 10)); // 111,111 values on the last line
    assert_null(parse_chain(context, 30, 10));
    assert_contains(messages_of(context),
                    "typed:7:20: the file holds more than the limit of 500000");
    assert_null(parse_chain(context, 70, 1));
    assert_contains(messages_of(context), "typed:65:9: this is nested deeper");
}

int main(void) {
    RUN_TESTS(CASE(a_text_stands_at_its_first_character),
              CASE(encodings_and_line_ends_change_nothing),
              CASE(own_keys_win_over_merged_ones_and_earlier_merges_over_later),
              CASE(an_alias_means_the_latest_anchor_of_its_name),
              CASE(yaml_traps_are_explained_where_they_stand), CASE(nesting_is_limited),
              CASE(aliases_count_as_written_out));
}
