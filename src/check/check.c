#include "check/check.h"

#include "bake/bake.h"
#include "check/graph/graph.h"
#include "check/list.h"
#include "check/rive/rive.h"
#include "formats/import.h"
#include "formats/rive/read.h"
#include "scene/failure.h"
#include "scene/graph/sequencer.h"
#include "scene/text/paths.h"
#include "system/files.h"

static sn_place place_of(sn_context *context, const sn_message *message) {
    sn_place place = {.line = message->line, .column = message->column};
    if (message->line == 0) return place;
    const char *tail = SN_TEXT(context, ":%d:%d: ", message->line, message->column);
    if (message->place_length > strlen(tail))
        place.file = sn_copy_text(context, message->text, message->place_length - strlen(tail));
    return place;
}

// The baker reports each as `no state "x" ...`. Returns that much, or NULL for another mistake.
static const char *missing_name(sn_context *context, const char *text) {
    static const char *const starts[] = {
        "no state \"",  "no state or tag \"", "no input \"",         "no clip \"",
        "no window \"", "no layer \"",        "no clip of state \"", "no state that this",
        "no label \"",  "no group \"",        "no role \"",          "no earlier spell \"",
        "state \""};
    for (size_t i = 0; i < SN_COUNT_OF(starts); i++) {
        if (strncmp(text, starts[i], strlen(starts[i])) != 0) continue;
        if (text[0] == 's' && !strstr(text, "is in another machine")) return NULL;
        return sn_copy_text(context, text, strcspn(text, ";"));
    }
    return NULL;
}

// The baker refuses a sequencer's spin. Returns false for another mistake.
static bool report_spin(sn_context *scratch, sn_file_report *report, const char *text,
                        sn_place place) {
    if (strncmp(text, SN_FRAMELESS "\"", strlen(SN_FRAMELESS) + 1) != 0) return false;
    const char *name = text + strlen(SN_FRAMELESS) + 1, *end = strstr(name, "\", ");
    const char *group = sn_copy_text(scratch, name, end ? (size_t)(end - name) : strlen(name));
    sn_finding *finding =
        group ? sn_add_finding(report, SN_RULE_SPIN, SN_NONE, SN_NONE, group, place) : NULL;
    if (!finding) return true;
    sn_add_finding_state(report, finding, group, SN_NONE);
    finding->message = SN_TEXT(report->context, "There is %s.", text);
    finding->advice = "Until then the graph cannot be baked, and its states are not checked.";
    return true;
}

static void report_mistakes(sn_context *scratch, sn_file_report *report) {
    bool is_told = false; // one reason for not reading a file is enough
    for (const sn_message *m = scratch->messages; m; m = m->next) {
        if (!m->is_error) continue;
        const sn_place place = place_of(scratch, m);
        const char *text = m->text + m->place_length, *name = missing_name(scratch, text);
        if (report_spin(scratch, report, text, place)) continue;
        if (!name) {
            // A binary's place, or that of a file which the graph names, is part of the reason.
            size_t own = strlen(report->path);
            bool is_own = strncmp(m->text, report->path, own) == 0 && m->text[own] == ':';
            if (!is_told)
                sn_report_unread(report, place,
                                 m->line  ? text
                                 : is_own ? m->text + own + 2
                                          : m->text);
            is_told = true;
            continue;
        }
        sn_finding *finding =
            sn_add_finding(report, SN_RULE_BAD_REFERENCE, SN_NONE, SN_NONE, name, place);
        if (!finding) return;
        finding->message =
            SN_TEXT(report->context, "There is %s%s", text[0] == 's' ? "a wrong name: " : "", text);
        finding->advice = "Correct the name. Until then the graph cannot be baked, and its states "
                          "are not checked.";
    }
}

static bool check_pack(sn_context *scratch, const void *bytes, size_t size, const sn_scene *scene,
                       sn_file_report *report) {
    sn_error error;
    sn_pack *pack = sn_pack_view_named(report->path, bytes, size, NULL, &error);
    bool done = pack ? sn_check_pack(pack, scene, report)
                     : sn_pass_on_failure(scratch, (sn_place){0}, &error);
    sn_pack_close(pack);
    return done;
}

// A failure has its reason in the reader's context if the file is to blame.
static bool walk_file(sn_reader *reader, sn_file_report *report) {
    sn_context *scratch = reader->context;
    sn_file file;
    if (!sn_read_source(reader, report->path, (sn_place){0}, &file)) return false;
    if (sn_is_rive(&file)) {
        sn_rive rive;
        report->format = "rive";
        return sn_read_rive(scratch, &file, &rive) && sn_check_rive(&rive, report);
    }
    if (sn_is_pack(&file)) {
        report->format = "pack";
        return check_pack(scratch, file.bytes, file.size, NULL, report);
    }
    if (sn_has_extension(report->path, ".riv")) {
        return SN_FAIL(scratch, sn_in_file(report->path),
                       "it is not a Rive file, since it does not begin with \"RIVE\"");
    }
    sn_scene scene = {0};
    sn_baked baked;
    bool is_read = sn_import(reader, &file, (sn_conversion){0}, &scene);
    if (scene.graph || is_read) report->format = scene.graph ? "graph" : "model";
    if (is_read && !scene.graph) return report->was_walked = true;
    return is_read &&
           sn_bake(scratch, &scene, &(sn_bake_options){.no_mesh = true, .no_poses = true},
                   &baked) &&
           check_pack(scratch, baked.bytes, baked.size, &scene, report);
}

// A pack holds meshes and poses, which a budget for a web page is not about.
static void check_budget(const sn_check_options *options, sn_file_report *report) {
    const double budget = options->budget_kb > 0 ? options->budget_kb : SN_USUAL_BUDGET_KB;
    const bool is_exempt = options->budget_kb == 0 && (strcmp(report->format, "pack") == 0 ||
                                                       strcmp(report->format, "model") == 0);
    if (is_exempt || (double)report->bytes <= budget * 1024) return;
    sn_finding *finding =
        sn_add_finding(report, SN_RULE_BUDGET, SN_NONE, SN_NONE, "", (sn_place){0});
    if (!finding) return;
    finding->message =
        SN_TEXT(report->context, "The file has %zu bytes (%.1f KB), and its budget is %g KB.",
                report->bytes, (double)report->bytes / 1024, budget);
    finding->advice = "Make it smaller, as by leaving out embedded images and fonts, or raise "
                      "--budget-kb.";
}

int32_t sn_note_file(sn_context *context, sn_key_set *files, const char *path) {
    sn_disk_entry entry;
    if (!sn_look_up(path, &entry) && !sn_look_up_link(path, &entry)) return SN_NONE;
    files->context = context;
    files->key_size = sizeof entry.identity;
    return sn_add_key(files, entry.identity);
}

bool sn_check_file(sn_checkup *checkup, const char *path) {
    sn_context *context = checkup->reader->context, scratch = sn_scratch_of(context);
    sn_reader reader = {.context = &scratch, .allow_outside = checkup->reader->allow_outside};
    sn_file_report report = {
        .context = context, .path = SN_TEXT(context, "%s", path), .format = "unknown"};
    const int32_t errors = context->error_count;
    sn_disk_entry entry;
    if (sn_look_up(path, &entry) && entry.kind == SN_ENTRY_FILE) report.bytes = (size_t)entry.size;
    if (!walk_file(&reader, &report)) report_mistakes(&scratch, &report);
    check_budget(&checkup->options, &report);
    for (int32_t i = 0; i < reader.path_count; i++) {
        if (i > 0 && report.was_walked) sn_note_file(context, &checkup->bases, reader.paths[i]);
        (void)SN_APPEND(context, checkup->reader->paths, checkup->reader->path_count,
                        SN_TEXT(context, "%s", reader.paths[i]));
    }
    sn_context_free(&scratch);
    return SN_APPEND(context, checkup->files, checkup->file_count, report) &&
           context->error_count == errors;
}

static bool bars_reachability(const sn_file_report *report, const sn_finding *finding) {
    if (!report->was_walked && report->machine_count == 0) return finding->rule != SN_RULE_BUDGET;
    return finding->rule == SN_RULE_HEADER || finding->rule == SN_RULE_UNREACHABLE ||
           finding->rule == SN_RULE_NO_EXIT;
}

void sn_weigh_findings(sn_checkup *checkup) {
    const sn_check_options *options = &checkup->options;
    for (sn_file_report *r = checkup->files; r < SN_END(checkup->files, checkup->file_count); r++) {
        for (sn_finding *f = r->findings; f < SN_END(r->findings, r->finding_count); f++) {
            if (f->severity == SN_WARNING && !f->is_accepted &&
                (options->is_strict || (options->must_be_reachable && bars_reachability(r, f))))
                f->severity = SN_BLOCKER;
        }
    }
}

int32_t sn_count_findings(const sn_checkup *checkup, sn_severity severity) {
    int32_t count = 0;
    for (int32_t i = 0; i < checkup->file_count; i++) {
        for (int32_t k = 0; k < checkup->files[i].finding_count; k++) {
            const sn_finding *finding = &checkup->files[i].findings[k];
            count += finding->severity == severity && !finding->is_accepted;
        }
    }
    return count;
}

const char *sn_checkup_status(const sn_checkup *checkup) {
    for (int32_t i = 0; i < checkup->file_count; i++) {
        if (!checkup->files[i].was_walked) return "unavailable";
    }
    return checkup->file_count + checkup->dependency_count > 0 ? "available" : "not_configured";
}
