#include "findings.h"

#include "check/graph/graph.h"

bool check_source(const cli_source *source, sn_file_report *report) {
    *report = (sn_file_report){
        .context = source->session->context, .path = source->path, .format = "graph"};
    return sn_check_pack(source->pack, source->is_pack ? NULL : &source->scene, report);
}

bool warn_of_findings(const cli_source *source) {
    sn_file_report report;
    if (!check_source(source, &report)) return false;
    for (const sn_finding *f = report.findings; f < report.findings + report.finding_count; f++) {
        if (f->severity == SN_NOTE) continue;
        sn_warn(report.context, f->place, "%s in %s: %s %s", sn_rule_id(f->rule),
                sn_whereabouts(&report, f->machine, f->layer), f->message, f->advice);
    }
    return true;
}
