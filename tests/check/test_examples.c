#include "support/checking.h"

#include <string.h>

static sn_checkup checkup_of(sn_context *context, const char *path) {
    sn_reader *reader = SN_NEW(context, sn_reader, 1);
    reader->context = context;
    sn_checkup checkup = {.reader = reader};
    assert_done(context, sn_check_path(&checkup, path));
    return checkup;
}

// The enemies' characters are outside files.
TEST(the_examples_are_clean_and_nothing_in_them_is_undecided) {
    const sn_checkup c = checkup_of(context, "examples");
    int walked = 0;
    for (const sn_file_report *r = c.files; r < SN_END(c.files, c.file_count); r++) {
        if (!r->was_walked && !have_assets() && strstr(r->path, "/variants/")) continue;
        assert_string_equal(findings_of(context, r), "");
        walked++;
    }
    assert_true(walked >= 4);
}

TEST(the_faulty_guard_has_the_faults_that_its_comments_name) {
    const sn_checkup c = checkup_of(context, "docs/faulty-guard.yaml");
    assert_string_equal(findings_of(context, c.files),
                        "UNREACHABLE run; NO-EXIT stun; DEAD-TRANSITION idle run; SPIN calm alert; "
                        "FLICKER open shut");
}

int main(void) {
    RUN_TESTS(CASE(the_examples_are_clean_and_nothing_in_them_is_undecided),
              CASE(the_faulty_guard_has_the_faults_that_its_comments_name));
}
