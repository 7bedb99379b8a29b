// The report as SARIF 2.1.0.
#include "check/check.h"
#include "check/list.h"
#include "scene/text/text.h"
#include "system/files.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

static json_t *string_of(sn_context *context, const char *text) {
    json_t *string = json_string(text);
    char *repaired = string ? NULL : sn_copy_text(context, text, strlen(text));
    if (repaired) sn_make_printable(repaired);
    return repaired ? json_string(repaired) : string;
}

// In a message, brackets would begin a link and braces a placeholder.
static json_t *message_of(sn_context *context, const char *text) {
    char *escaped = sn_alloc(context, 2 * strlen(text) + 1, 1);
    for (char *end = escaped; end && *text; *end++ = *text++) {
        if (*text == '[' || *text == ']') *end++ = '\\';
        if (*text == '{' || *text == '}') *end++ = *text;
    }
    return json_pack("{so}", "text", string_of(context, sn_text_or_blank(escaped)));
}

static const char *uri_of(sn_context *context, const char *path) {
    const size_t root = sn_root_length(path), drive = root > 0 && path[0] != '/' ? 2 : 0;
    const char *scheme = root == 0 ? "" : drive ? "file:///" : root > 1 ? "file:" : "file://";
    char *encoded = sn_alloc(context, 3 * strlen(path) + 1, 1), *end = encoded;
    for (const unsigned char *c = (const unsigned char *)path + drive; end && *c; c++) {
        bool is_plain = ((*c | 32) >= 'a' && (*c | 32) <= 'z') || strchr("0123456789-._~/", *c);
        end += snprintf(end, 4, is_plain ? "%c" : "%%%02X", *c);
    }
    return SN_TEXT(context, "%s%.*s%s", scheme, (int)drive, path, sn_text_or_blank(encoded));
}

static json_t *locations_of(sn_context *context, sn_place place) {
    json_t *region = place.line > 0   ? json_pack("{sisi}", "startLine", place.line, "startColumn",
                                                place.column > 0 ? place.column : 1)
                     : place.has_byte ? json_pack("{sI}", "byteOffset", (json_int_t)place.byte)
                                      : NULL;
    return json_pack("[{s{s{ss}so*}}]", "physicalLocation", "artifactLocation", "uri",
                     uri_of(context, place.file), "region", region);
}

static json_t *result_of(sn_context *context, const sn_file_report *report, const sn_finding *f) {
    static const char *const levels[] = {"note", "warning", "error"};
    json_t *result =
        json_pack("{sssisssosos{so}}", "ruleId", sn_rule_id(f->rule), "ruleIndex", (int)f->rule,
                  "level", levels[f->severity], "message",
                  message_of(context, SN_TEXT(context, "%s %s", f->message, f->advice)),
                  "locations", locations_of(context, f->place), "partialFingerprints",
                  "sinewName/v1", string_of(context, f->name));
    json_t *properties = json_pack("{ss}", "tier", sn_tier_of(report));
    if (f->machine != SN_NONE) {
        const sn_machine_report *machine = &report->machines[f->machine];
        json_object_set_new(properties, "machine", string_of(context, machine->label));
        if (f->layer != SN_NONE)
            json_object_set_new(properties, "layer",
                                string_of(context, machine->layers[f->layer].label));
    }
    if (f->witness && !f->witness->is_early)
        json_object_set_new(properties, "witness",
                            string_of(context, sn_script_of(context, f->witness)));
    json_object_set_new(result, "properties", properties);
    if (f->is_accepted)
        json_object_set_new(result, "suppressions", json_pack("[{ss}]", "kind", "external"));
    return result;
}

static void notify(sn_context *context, json_t *notices, const char *level, sn_place place,
                   const char *text) {
    json_array_append_new(notices, json_pack("{sssoso}", "level", level, "message",
                                             message_of(context, text), "locations",
                                             locations_of(context, place)));
}

// What was not checked.
static json_t *notices_of(sn_context *context, const sn_checkup *checkup) {
    json_t *notices = json_array();
    for (const sn_file_report *r = checkup->files; r < SN_END(checkup->files, checkup->file_count);
         r++) {
        for (const sn_doubt_report *d = r->doubts; d < SN_END(r->doubts, r->doubt_count); d++) {
            notify(context, notices, "warning", sn_in_file(r->path),
                   SN_TEXT(context, "Undecided in %s: %s", sn_whereabouts(r, d->machine, d->layer),
                           d->message));
        }
    }
    for (const sn_aside *s = checkup->skips; s < SN_END(checkup->skips, checkup->skip_count); s++)
        notify(context, notices, "warning", s->place,
               SN_TEXT(context, "Not checked: %s.", s->text));
    for (const sn_aside *s = checkup->stale; s < SN_END(checkup->stale, checkup->stale_count); s++)
        notify(context, notices, "note", s->place,
               SN_TEXT(context, "No finding is named %s", s->text));
    return notices;
}

const char *sn_sarif_of(const sn_checkup *checkup) {
    sn_context *context = checkup->reader->context;
    json_t *rules = json_array(), *results = json_array();
    for (sn_rule rule = 0; rule < SN_RULE_COUNT; rule++) {
        json_array_append_new(rules, json_pack("{sss{ss}s{ss}}", "id", sn_rule_id(rule),
                                               "shortDescription", "text", sn_rule_meaning(rule),
                                               "defaultConfiguration", "level",
                                               rule == SN_RULE_UNUSED ? "note" : "warning"));
    }
    bool is_whole = true;
    for (const sn_file_report *r = checkup->files; r < SN_END(checkup->files, checkup->file_count);
         r++) {
        for (int32_t i = 0; i < r->finding_count; i++)
            is_whole &= json_array_append_new(results, result_of(context, r, &r->findings[i])) == 0;
    }
    json_t *log = json_pack("{sssss[{s{s{ssssso}}s[{sbso}]sssos{ss}}]}", "$schema", SCHEMA,
                            "version", "2.1.0", "runs", "tool", "driver", "name", "sinew",
                            "version", sn_version(), "rules", rules, "invocations",
                            "executionSuccessful", 1, "toolExecutionNotifications",
                            notices_of(context, checkup), "columnKind", "unicodeCodePoints",
                            "results", results, "properties", "status", sn_checkup_status(checkup));
    char *dumped = is_whole ? json_dumps(log, JSON_INDENT(2)) : NULL;
    const char *text = dumped ? sn_format(context, "%s\n", dumped) : NULL;
    if (!dumped) sn_report_no_memory(context);
    free(dumped);
    json_decref(log);
    return text;
}
