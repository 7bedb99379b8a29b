#include "support/checking.h"

#include "actor/actor.h"
#include "check/graph/graph.h"
#include "support/typed.h"

#include <string.h>

checked check_graph(sn_context *context, const char *graph) {
    sn_scene scene;
    sn_baked baked = {0};
    const sn_bake_options options = {.no_mesh = true, .no_poses = true};
    assert_done(context,
                read_graph(context, graph, &scene) && sn_bake(context, &scene, &options, &baked));
    checked c = {view_in_context(context, baked.bytes, baked.size, NULL),
                 {.context = context, .path = "g.yaml"}};
    assert_non_null(c.pack);
    assert_done(context, sn_check_pack(c.pack, &scene, &c.report));
    return c;
}

const char *findings_of(sn_context *context, const sn_file_report *report) {
    const char *text = "";
    for (const sn_finding *f = report->findings;
         f < SN_END(report->findings, report->finding_count); f++) {
        if (f->rule == SN_RULE_UNUSED) continue;
        text = sn_format(context, "%s%s%s", text, text[0] ? "; " : "", sn_rule_id(f->rule) + 3);
        for (int32_t i = 0; i < f->state_count; i++)
            text = sn_format(context, "%s %s", text, f->states[i]);
    }
    for (int32_t i = 0; i < report->doubt_count; i++)
        text = sn_format(context, "%s%s? %s", text, text[0] ? "; " : "", report->doubts[i].message);
    return text;
}

const sn_finding *finding_of(const sn_file_report *report, sn_rule rule) {
    for (int32_t i = 0; i < report->finding_count; i++) {
        if (report->findings[i].rule == rule) return &report->findings[i];
    }
    fail_msg("no %s", sn_rule_id(rule));
    return report->findings;
}

player replay(sn_context *context, const sn_pack *pack, const sn_witness *witness, int more) {
    const char *text = sn_script_of(context, witness);
    const sn_file file = typed_file(context, text, strlen(text));
    sn_script script = {0};
    assert_done(context, sn_read_script(context, &file, pack, &script));
    player p = play_pack(context, pack);
    sn_script_run run;
    assert_done(context, sn_begin_run(context, &script, pack, p.actor, sn_period(60), &run));
    for (int32_t i = 0; i < (witness->steps ? witness->steps : 1) + more; i++) {
        sn_begin_scripted_step(&run);
        sn_event items[64];
        for (bool goes_on = true; goes_on;) {
            sn_events events = {items, SN_COUNT_OF(items), 0};
            goes_on = sn_go_on_with_step(&run, &events);
            for (int32_t k = 0; k < events.count; k++) {
                if (items[k].type == SN_EVENT_ENTER)
                    p.events = sn_format(context, "%s%s ", p.events, items[k].name);
            }
        }
        for (int32_t layer = 0; layer < sn_layer_count(pack); layer++) {
            if (p.actor->logic.layers[layer].pending)
                p.events = sn_format(context, "%s!%d ", p.events, layer);
        }
    }
    return p;
}
