// `sinew check`: the verifier, from paths to reports.
#ifndef SN_CHECK_CHECK_H
#define SN_CHECK_CHECK_H

#include "check/report.h"
#include "formats/files.h"

#define SN_USUAL_BUDGET_KB 200

typedef struct sn_check_options {
    double budget_kb; // 0 is the usual one, which then leaves packs alone
    bool must_be_reachable, is_strict;
} sn_check_options;

typedef struct sn_dependency {
    const char *file, *name;
} sn_dependency;

// Something that was passed over, or a line of the accepted findings that matches none.
typedef struct sn_aside {
    sn_place place;
    const char *text;
} sn_aside;

// Starts as `{.reader = reader}`, whose context holds it all, and which notes each file read.
typedef struct sn_checkup {
    sn_reader *reader;
    sn_check_options options;
    int32_t file_count, dependency_count, skip_count, stale_count;
    sn_file_report *files;
    sn_dependency *dependencies; // on Rive's runtimes
    sn_aside *skips, *stale;
    sn_key_set seen;  // files, so that none is checked twice under two names
    sn_key_set bases; // those that a graph which was walked has drawn on
} sn_checkup;

// A file, or all that a folder holds. What is wrong with a file is a finding; only a path that is
// not there, or a lack of memory, is an error.
bool sn_check_path(sn_checkup *checkup, const char *path);
bool sn_check_file(sn_checkup *checkup, const char *path);

// The file's number in the set, whatever it is called; SN_NONE if it is not there.
int32_t sn_note_file(sn_context *context, sn_key_set *files, const char *path);

// Marks the findings that the file names.
bool sn_accept_findings(sn_checkup *checkup, const sn_file *file);

// Turns the warnings into blockers that the options ask for, unless they have been accepted.
void sn_weigh_findings(sn_checkup *checkup);

// Of those that have not been accepted.
int32_t sn_count_findings(const sn_checkup *checkup, sn_severity severity);

// "available", "unavailable" or "not_configured".
const char *sn_checkup_status(const sn_checkup *checkup);

// "graph" or "header".
static inline const char *sn_tier_of(const sn_file_report *report) {
    return report->was_walked ? "graph" : "header";
}

// SARIF 2.1.0, or NULL.
const char *sn_sarif_of(const sn_checkup *checkup);

// Updates `folder`/.design/STATE.md and `folder`/DESIGN-VERIFICATION.md, both or neither.
bool sn_write_design(const sn_checkup *checkup, const char *folder);

#endif
