#include "base/hash.h"
#include "formats/typed_text.h"
#include "support/testing.h"

TEST(numbers_are_decimal_and_finite_as_floats) {
    static const struct {
        const char *text;
        double value;
    } good[] = {{"010", 10}, {"+1", 1}, {"-.5", -0.5}, {"5.", 5}, {"1E3", 1000}, {"1e-999", 0}};
    static const char *const bad[] = {"",     "-",  ".",  "nan", "inf", "-inf", "1,5", "1_000",
                                      "0x10", "1e", "1f", " 1",  "1 ",  "1e39", "--1", "1.2.3"};
    for (size_t i = 0; i < SN_COUNT_OF(good); i++) {
        double value = 7;
        assert_true(sn_parse_number(good[i].text, &value));
        assert_near(value, good[i].value, 0);
    }
    for (size_t i = 0; i < SN_COUNT_OF(bad); i++) {
        double value = 7;
        assert_false(sn_parse_number(bad[i], &value));
        assert_near(value, 7, 0);
    }
}

TEST(a_printed_number_reads_back_exactly) {
    uint64_t seed = 5;
    for (int i = 0; i < 2000; i++) {
        double number = (sn_random_unit(&seed) - 0.5) / sn_random_unit(&seed), read = 0;
        assert_true(sn_parse_number(sn_format(context, i % 2 ? "%.17g" : "%.16e", number), &read));
        assert_near(read, number, 0);
    }
}

TEST(a_file_over_the_limit_is_refused_unread) {
    sn_file file = {.path = "huge", .size = SN_MAX_TYPED_SIZE + 1};
    assert_null(sn_decode_text(context, &file));
    assert_string_equal(messages_of(context), "huge: is larger than the limit of 64 MiB\n");
}

int main(void) {
    RUN_TESTS(CASE(numbers_are_decimal_and_finite_as_floats),
              CASE(a_printed_number_reads_back_exactly),
              CASE(a_file_over_the_limit_is_refused_unread));
}
