#include "rollback/match.h"
#include "support/running.h"

#include <stdlib.h>

static sn_pack *baked(sn_context *context, const char *name, const char *options) {
    char *graph = realpath("examples/rollback/fighter.yaml", NULL);
    assert_non_null(graph);
    output_of(context, sn_format(context, "bake '%s' -o %s %s", graph, name, options));
    free(graph);
    sn_pack *pack = sn_pack_open(scratch_path(context, name), NULL, NULL);
    assert_non_null(pack);
    return pack;
}

static match_result play(sn_context *context, match_settings settings) {
    sn_pack *client_pack = baked(context, "client.snp", ""),
            *server_pack = baked(context, "server.snp", "--no-mesh");
    assert_true(sn_get_pack_info(client_pack).mesh_count > 0);
    assert_int_equal(sn_get_pack_info(server_pack).mesh_count, 0);
    settings.client_pack = client_pack, settings.server_pack = server_pack;
    settings.quality = (link_quality){.delay = 3, .jitter = 6, .loss = 10};
    match_result result;
    sn_error error;
    if (!play_match(&settings, &result, &error)) fail_msg("%s", error.message);
    sn_pack_close(client_pack);
    sn_pack_close(server_pack);
    return result;
}

TEST(all_agree_for_100000_steps_and_each_event_is_delivered_once) {
    const match_result r = play(context, (match_settings){.steps = 100000});
    const verdict *v = &r.verdict;
    assert_string_equal(v->desync, "");
    assert_int_equal(v->agreed, 100000);
    assert_int_equal(v->once[0], v->events);
    assert_int_equal(v->once[1], v->events);

    // It was a real fight, over a poor link.
    for (int depth = 1; depth <= 8; depth++) assert_true(r.rollbacks[depth] > 0);
    assert_true(v->events > 5000 && r.repeats > 1000 && r.lost > r.sent / 20 && r.reordered > 1000);
    for (const tally *t = v->tallies; t < v->tallies + 2; t++)
        assert_true(t->hits > 100 && t->blocks > 10 && t->wins > 5);
}

TEST(a_slip_is_caught_at_its_step_and_its_field_is_named) {
    const match_result r = play(
        context, (match_settings){
                     .steps = 3000, .flawed_step = 2000, .scripts = scratch_path(context, "peer")});
    assert_int_equal(r.verdict.agreed, 1999);
    assert_contains(r.verdict.desync, "step 2000, peer 1, wrestler 0: root.x: ");
    const run_result found = run_sinew(context, "diff server.snp peer0.script peer1.script");
    assert_int_equal(found.status, 1);
    assert_contains(found.out, "step 2000: root.x: ");
}

int main(void) {
    RUN_TESTS(CASE(all_agree_for_100000_steps_and_each_event_is_delivered_once),
              CASE(a_slip_is_caught_at_its_step_and_its_field_is_named));
}
