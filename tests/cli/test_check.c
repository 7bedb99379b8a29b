#include "support/rive_files.h"
#include "support/running.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEAD                                                                                       \
    "sinew: 1\nname: Hero\nrig: [{name: root}]\ninputs: {hit: trigger, spare: 0}\n"                \
    "clips: {idle: {duration: 1, loop: true}}\nlayers:\n- name: base\n  states:\n"

// The trap is on line 10.
static const char trapped[] = HEAD
    "    stand: idle\n    stun: idle\n  transitions:\n  - {from: stand, to: stun, when: hit}\n";

static json_t *report_of(sn_context *context, int status, const char *line) {
    const run_result result = run_sinew(context, sn_format(context, "%s --json", line));
    assert_int_equal(result.status, status);
    static json_t *last;
    json_decref(last);
    last = json_loads(result.out, 0, NULL);
    assert_non_null(last);
    return last;
}

static void make_folder(sn_context *context, const char *name) {
    assert_int_equal(mkdir(scratch_path(context, name), 0777), 0);
}

TEST(a_finding_has_the_contracts_fields_and_a_witness_that_plays) {
    scratch_text(context, "hero.yaml", trapped);
    json_t *report = json_of(context, "check hero.yaml"),
           *trap = value_at(report, "files/0/findings/0");
    assert_string_equal(text_at(report, "status"), "available");
    assert_string_equal(text_at(report, "files/0/tier"), "graph");
    assert_int_equal(number_at(report, "files/0/bytes"), strlen(trapped));
    static const char *const fields[][2] = {{"rule", "MO-NO-EXIT"},
                                            {"severity", "warning"},
                                            {"machine", "Hero"},
                                            {"layer", "base"},
                                            {"states/0", "stun"},
                                            {"witness", "1 hit\n"},
                                            {"name", "hero.yaml:MO-NO-EXIT:base:stun"}};
    for (size_t i = 0; i < SN_COUNT_OF(fields); i++)
        assert_string_equal(text_at(trap, fields[i][0]), fields[i][1]);
    assert_int_equal(number_at(trap, "line"), 10);
    scratch_text(context, "w.script", text_at(trap, "witness"));
    assert_string_equal(
        text_at(json_lines_of(context, "play hero.yaml --script w.script"), "50/layers/0/state"),
        "stun");
    assert_contains(output_of(context, "check hero.yaml"), "from stand to stun when hit");
    assert_contains(run_sinew(context, "bake hero.yaml -o hero.snp").err,
                    "hero.yaml:10:5: MO-NO-EXIT");
    assert_string_equal(text_at(json_of(context, "check hero.snp"), "files/0/findings/0/witness"),
                        "1 hit\n");
    output_of(context, "graph hero.yaml -o hero.dot");
    assert_contains(scratch_bytes(context, "hero.dot", NULL), "MO-NO-EXIT");
}

// Each `hit` leads one state on, so state n is n steps away.
TEST(only_a_finding_has_a_witness_of_over_a_hundred_steps) {
    const char *states = "", *transitions = "";
    for (int i = 1; i <= 101; i++) {
        states = sn_format(context, "%s    s%d: idle\n", states, i);
        transitions =
            sn_format(context, "%s  - {from: s%d, to: s%d, when: hit}\n", transitions, i - 1, i);
    }
    scratch_text(
        context, "chain.yaml",
        sn_format(context, HEAD "    s0: idle\n%s  transitions:\n%s", states, transitions));
    json_t *file = value_at(report_of(context, 0, "check chain.yaml"), "files/0");
    json_t *listed = value_at(file, "machines/0/layers/0/states");
    assert_contains(text_at(listed, "100/witness"), "\n100 hit\n");
    assert_string_equal(text_at(listed, "101/entered"), "yes");
    assert_null(json_object_get(value_at(listed, "101"), "witness"));
    assert_contains(text_at(file, "findings/0/witness"), "\n101 hit\n");
}

TEST(only_what_is_asked_for_blocks_and_never_a_note_or_an_accepted_finding) {
    scratch_text(context, "hero.yaml", trapped);
    json_t *report =
        report_of(context, 1, "check hero.yaml --must-have reachability --budget-kb 0.1");
    static const char *const severities[] = {"blocker", "note", "warning"};
    for (int i = 0; i < 3; i++)
        assert_string_equal(text_at(report, sn_format(context, "files/0/findings/%d/severity", i)),
                            severities[i]);
    scratch_text(
        context, "ok.txt",
        "# meant\r\n  hero.yaml:MO-NO-EXIT:base:stun \r\n\r\nhero.yaml:MO-SPIN:base:stun\r\n");
    report = report_of(context, 0, "check ./hero.yaml --strict --accept ok.txt");
    assert_int_equal(count_at(report, "files/0/accepted"), 1);
    assert_int_equal(count_at(report, "stale"), 1);
    assert_int_equal(number_at(report, "stale/0/line"), 4);
    report_of(context, 1, "check hero.yaml --strict --accept ok.txt --budget-kb 0.1");
    assert_contains(failure_of(context, 2, "check hero.yaml --must-have all"), "reachability");
    assert_contains(failure_of(context, 1, "check gone.riv"), "gone.riv");
}

TEST(a_finding_lies_in_the_file_that_wrote_it) {
    scratch_text(context, "base.yaml", trapped);
    scratch_text(context, "more.yaml",
                 "extends: base.yaml\nlayers:\n- name: base\n  states: {lost: idle}\n");
    json_t *findings = value_at(json_of(context, "check more.yaml"), "files/0/findings");
    assert_string_equal(text_at(findings, "0/file"), "more.yaml");
    assert_int_equal(number_at(findings, "0/line"), 4);
    assert_string_equal(text_at(findings, "1/file"), "base.yaml");
    assert_int_equal(number_at(findings, "1/line"), 10);
}

TEST(what_cannot_be_read_gets_the_header_tier) {
    scratch_text(context, "bad.yaml",
                 HEAD "    stand: idel\n  transitions:\n  - {from: stand, to: stnd}\n  - {from: "
                      "stand, to: stand, when: hti}\n");
    json_t *report = report_of(context, 0, "check bad.yaml");
    assert_string_equal(text_at(report, "status"), "unavailable");
    assert_string_equal(text_at(report, "files/0/tier"), "header");
    static const int lines[] = {9, 11, 12};
    for (int i = 0; i < 3; i++) {
        assert_string_equal(text_at(report, sn_format(context, "files/0/findings/%d/rule", i)),
                            "MO-BAD-REFERENCE");
        assert_int_equal(number_at(report, sn_format(context, "files/0/findings/%d/line", i)),
                         lines[i]);
    }
    static const char *const contents[] = {"", "RIVE", "RIVE\x07\x01\x01\x01", "<html>"};
    for (size_t i = 0; i < SN_COUNT_OF(contents); i++) {
        scratch_text(context, "a.riv", contents[i]);
        assert_contains(output_of(context, "check a.riv"),
                        "only the header tier ran (magic and size). Review");
        report = report_of(context, 1, "check a.riv --must-have reachability");
        assert_string_equal(text_at(report, "files/0/findings/0/rule"), "MO-HEADER");
    }
}

TEST(a_folder_is_probed) {
    make_folder(context, "app");
    assert_string_equal(text_at(json_of(context, "check app"), "status"), "not_configured");
    make_folder(context, "app/node_modules");
    scratch_text(context, "app/node_modules/a.riv", "RIVE");
    scratch_text(context, "app/lint.yml", "extends: default\nnote: sinew\n");
    scratch_text(context, "app/package.json",
                 "{\"description\": \"rive-react\", \"dependencies\": {\"drive-react\": \"1\"}}");
    assert_int_equal(symlink("..", scratch_path(context, "app/up")), 0);
    json_t *report = json_of(context, "check app");
    assert_string_equal(text_at(report, "status"), "not_configured");
    assert_string_equal(text_at(report, "skipped/0/file"), "app/up");

    scratch_text(context, "app/package.json",
                 "{\"devDependencies\": {\"@rive-app/canvas\": \"2\"}}");
    report = json_of(context, "check app");
    assert_string_equal(text_at(report, "status"), "available");
    assert_string_equal(text_at(report, "dependencies/0/name"), "@rive-app/canvas");

    make_folder(context, "app/ui");
    scratch_text(context, "app/ui/b.RIV", "RIVE");
    scratch_text(context, "app/hero.yaml", trapped);
    assert_int_equal(symlink("hero.yaml", scratch_path(context, "app/same.yaml")), 0);
    report = json_of(context, "check app app/hero.yaml");
    assert_int_equal(count_at(report, "files"), 2);
    assert_string_equal(text_at(report, "files/1/file"), "app/ui/b.RIV");
    assert_string_equal(text_at(report, "status"), "unavailable");
}

TEST(sarif_has_each_finding_at_its_place) {
    scratch_text(context, "my hero.yaml", trapped);
    report_of(context, 1, "check 'my hero.yaml' --strict --sarif out.sarif");
    json_t *log = json_loads(scratch_bytes(context, "out.sarif", NULL), 0, NULL),
           *result = value_at(log, "runs/0/results/0");
    assert_string_equal(text_at(log, "version"), "2.1.0");
    assert_string_equal(text_at(log, sn_format(context, "runs/0/tool/driver/rules/%d/id",
                                               (int)number_at(result, "ruleIndex"))),
                        "MO-NO-EXIT");
    assert_string_equal(text_at(result, "level"), "error");
    assert_string_equal(text_at(result, "locations/0/physicalLocation/artifactLocation/uri"),
                        "my%20hero.yaml");
    assert_int_equal(number_at(result, "locations/0/physicalLocation/region/startLine"), 10);
    json_decref(log);
    assert_contains(failure_of(context, 2, "check 'my hero.yaml' --sarif 'my hero.yaml'"),
                    "would destroy");
}

TEST(design_changes_one_line_of_the_state) {
    static const char *const cases[][2] = {
        {NULL, "<connections>\nrive: available\n</connections>\n"},
        {"rive: mine\r\n<connections>\r\nfigma: on\r\n  rive: old\r\n</connections>\r\nend",
         "rive: mine\r\n<connections>\r\nfigma: on\r\n  rive: available\r\n</connections>\r\nend"},
        {"<connections>\r\ndrive: x\r\n</connections>",
         "<connections>\r\ndrive: x\r\nrive: available\r\n</connections>"},
        {"<connections></connections>\n", "<connections>\nrive: available\n</connections>\n"},
        {"see <connections>",
         "see <connections>\n\n<connections>\nrive: available\n</connections>\n"}};
    scratch_text(context, "hero.yaml", trapped);
    for (size_t i = 0; i < SN_COUNT_OF(cases); i++) {
        if (cases[i][0]) scratch_text(context, ".design/STATE.md", cases[i][0]);
        for (int run = 0; run < 2; run++) {
            output_of(context, "check . --design .");
            assert_string_equal(scratch_bytes(context, ".design/STATE.md", NULL), cases[i][1]);
        }
    }
}

TEST(design_rewrites_its_own_section_and_names_stay_text) {
    scratch_text(context, "hero.yaml",
                 HEAD "    a: idle\n    \"<!-- sinew check: end --> *b*\": idle\n");
    scratch_text(context, "DESIGN-VERIFICATION.md", "# Mine\r\n\xff");
    output_of(context, "check hero.yaml --design .");
    const char *first = scratch_bytes(context, "DESIGN-VERIFICATION.md", NULL);
    assert_memory_equal(first, "# Mine\r\n\xff\r\n\r\n<!--", 17);
    assert_contains(first, "&lt;!-- sinew check: end --&gt; \\*b\\*");
    for (const char *at = first; (at = strchr(at, '\n')); at++) assert_int_equal(at[-1], '\r');
    const char *edited = sn_format(context, "%s## After\nmore", first);
    scratch_text(context, "DESIGN-VERIFICATION.md", edited);
    output_of(context, "check hero.yaml --design . --budget-kb 0.01");
    assert_contains(scratch_bytes(context, "DESIGN-VERIFICATION.md", NULL), "MO-BUDGET");
    output_of(context, "check hero.yaml --design .");
    assert_string_equal(scratch_bytes(context, "DESIGN-VERIFICATION.md", NULL), edited);

    scratch_text(context, ".design/STATE.md", "<connections>\n");
    assert_contains(failure_of(context, 1, "check hero.yaml --design . --budget-kb 0.01"),
                    "never closed");
    assert_string_equal(scratch_bytes(context, "DESIGN-VERIFICATION.md", NULL), edited);
}

TEST(a_witness_draws_the_lots_that_play_does) {
    enum { CHOICES = 12, IS_RANDOM = 1 };
    sn_rive_encoder e = start_puppet(context);
    add_puppet_machine(&e);
    PUT(&e, LAYER, TEXT(PART_NAME, "lots"));
    PUT(&e, ENTRY_STATE, SET(STATE_FLAGS, IS_RANDOM));
    for (int i = 0; i < CHOICES; i++) PUT(&e, TRANSITION, SET(STATE_TO, FIRST_ID + i));
    PUT_BARE(&e, ANY_STATE);
    PUT_BARE(&e, EXIT_STATE);
    for (int i = 0; i < CHOICES; i++) PUT(&e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_IDLE));
    scratch_file(context, "p.riv", e.bytes, e.size);
    json_t *trap = value_at(json_of(context, "check p.riv"), "files/0/findings/0");
    assert_string_equal(text_at(trap, "rule"), "MO-NO-EXIT");
    const double state = number_at(trap, "state_indices/0");
    scratch_text(context, "w.script", text_at(trap, "witness"));
    assert_near(
        number_at(json_lines_of(context, "play p.riv --script w.script"), "9/layers/0/state_index"),
        state, 0);
}

TEST(play_names_every_layer_that_spins) {
    scratch_text(
        context, "hero.yaml",
        HEAD "    a: idle\n    b: idle\n  transitions:\n"
             "  - {from: a, to: b, when: spare >= 1}\n  - {from: b, to: a, when: spare <= 1}\n");
    scratch_text(context, "w.script",
                 text_at(json_of(context, "check hero.yaml"), "files/0/findings/0/witness"));
    assert_contains(run_sinew(context, "play hero.yaml --script w.script").err,
                    "from step 1, layer \"base\" spins");
    scratch_text(context, "w.script", "1 spare 2\n3 spare 0\n5 @freeze 0.1\n6 base.goto b\n");
    assert_string_equal(run_sinew(context, "play hero.yaml --script w.script").err, "");

    sn_rive_encoder e = start_puppet(context);
    add_puppet_machine(&e);
    for (int layer = 0; layer < 2; layer++) {
        add_layer(&e, layer ? "second" : "first");
        for (int to = FIRST_ID + 1; to >= FIRST_ID; to--) {
            PUT(&e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_IDLE));
            PUT(&e, TRANSITION, SET(STATE_TO, to));
        }
    }
    scratch_file(context, "p.riv", e.bytes, e.size);
    const char *warnings = run_sinew(context, "play p.riv").err;
    assert_contains(warnings, "\"first\" spins");
    assert_contains(warnings, "\"second\" spins");
}

TEST(a_machine_that_is_not_walked_does_not_pass_for_one_that_is) {
    sn_rive_encoder e = start_puppet(context);
    add_puppet_machine(&e);
    add_layer(&e, "body");
    PUT(&e, TIMELINE_STATE, SET(STATE_TIMELINE, PUPPET_IDLE));
    PUT(&e, TRANSITION, SET(STATE_TO, ANY_ID));
    scratch_file(context, "p.riv", e.bytes, e.size);
    assert_contains(output_of(context, "check p.riv"),
                    "not all its state machines could be walked");
    json_t *report = report_of(context, 1, "check p.riv --must-have reachability");
    assert_string_equal(text_at(report, "status"), "unavailable");
    assert_string_equal(text_at(report, "files/0/tier"), "header");
    assert_string_equal(text_at(report, "files/0/findings/0/rule"), "MO-HEADER");
    assert_string_equal(text_at(report, "files/0/findings/0/machine"), "main");
}

int main(void) {
    RUN_TESTS(CASE(a_finding_has_the_contracts_fields_and_a_witness_that_plays),
              CASE(only_a_finding_has_a_witness_of_over_a_hundred_steps),
              CASE(only_what_is_asked_for_blocks_and_never_a_note_or_an_accepted_finding),
              CASE(a_witness_draws_the_lots_that_play_does),
              CASE(play_names_every_layer_that_spins),
              CASE(a_machine_that_is_not_walked_does_not_pass_for_one_that_is),
              CASE(a_finding_lies_in_the_file_that_wrote_it),
              CASE(what_cannot_be_read_gets_the_header_tier), CASE(a_folder_is_probed),
              CASE(sarif_has_each_finding_at_its_place), CASE(design_changes_one_line_of_the_state),
              CASE(design_rewrites_its_own_section_and_names_stay_text));
}
