// `--design`: one line of .design/STATE.md and one section of DESIGN-VERIFICATION.md. Every other
// byte of both stays as it is.
#include "check/check.h"
#include "check/list.h"
#include "draw/prose.h"
#include "scene/text/text.h"
#include "system/files.h"

#include <errno.h>

#define BLOCK_START "<connections>"
#define BLOCK_END "</connections>"
#define SECTION_START "<!-- sinew check: begin -->"
#define SECTION_END "<!-- sinew check: end -->"

typedef struct page {
    sn_context *context;
    const char *path;
    const char *old, *eol; // all of it as it was, and how its lines end
    sn_prose *out;
} page;

static bool open_page(sn_context *context, const char *folder, const char *name, page *p) {
    *p = (page){.context = context, .path = SN_TEXT(context, "%s/%s", folder, name), .old = ""};
    if (sn_exists(p->path) || errno != ENOENT) {
        sn_file file;
        if (!sn_read_file(&(sn_reader){.context = context}, p->path, (sn_place){0}, &file))
            return false;
        p->old = (const char *)file.bytes;
        if (strlen(p->old) != file.size)
            return SN_FAIL(context, sn_in_file(p->path), "is not UTF-8 text, so it is left alone");
    }
    const char *end = strchr(p->old, '\n');
    p->eol = end && end > p->old && end[-1] == '\r' ? "\r\n" : "\n";
    p->out = SN_NEW(context, sn_prose, 1);
    if (p->out) p->out->context = context;
    return p->out != NULL;
}

static const char *next_line(const char *at) {
    at += strcspn(at, "\n");
    return at + (*at != 0);
}

// The first line from `at` on that begins with the mark, outside fenced code; a sentence may
// mention one too.
static const char *find_mark(const char *at, const char *mark) {
    bool is_code = false;
    for (at += strncmp(at, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; *at; at = next_line(at)) {
        const char *word = at + strspn(at, " \t");
        if (strncmp(word, "```", 3) == 0) is_code = !is_code && strstr(word + 3, "```");
        if (!is_code && strncmp(word, mark, strlen(mark)) == 0) return word;
    }
    return NULL;
}

static void copy(const page *p, const char *from, const char *to) {
    sn_say(p->out, "%.*s", (int)(to - from), from);
}

// Copies it all, and leaves an empty line before what is to follow.
static void copy_for_appending(const page *p) {
    const size_t length = strlen(p->old);
    sn_say(p->out, "%s", p->old);
    if (length > 0) sn_say(p->out, "%s%s", p->old[length - 1] == '\n' ? "" : p->eol, p->eol);
}

static bool write_state(const page *p, const char *status) {
    const char *start = find_mark(p->old, BLOCK_START), *eol = p->eol;
    if (!start) {
        copy_for_appending(p);
        sn_say(p->out, BLOCK_START "%srive: %s%s" BLOCK_END "%s", eol, status, eol, eol);
        return true;
    }
    const char *end = strstr(start, BLOCK_END), *copied = p->old;
    if (!end)
        return SN_FAIL(p->context, sn_in_file(p->path),
                       BLOCK_START " is never closed; add " BLOCK_END);
    for (const char *line = start + strlen(BLOCK_START); line < end; line = next_line(line)) {
        const char *key = line + strspn(line, " \t-*");
        if (strncmp(key, "rive:", 5) != 0) continue;
        copy(p, copied, key);
        sn_say(p->out, "rive: %s", status);
        copied = key + strcspn(key, "\r\n");
        if (copied > end) copied = end;
    }
    if (copied == p->old) {
        for (copied = end; copied[-1] == ' ' || copied[-1] == '\t';) copied--;
        copy(p, p->old, copied);
        sn_say(p->out, "%srive: %s%s", copied[-1] == '\n' ? "" : eol, status, eol);
    }
    sn_say(p->out, "%s", copied);
    return true;
}

// As Markdown that shows just that text, on one line.
static void put_text(const page *p, const char *text) {
    char *printable = sn_copy_text(p->context, text, strlen(text));
    if (!printable) return;
    sn_make_printable(printable);
    for (const char *c = printable; *c; c++) {
        if (*c == '<' || *c == '>' || *c == '&') {
            sn_say(p->out, "&%s;", *c == '<' ? "lt" : *c == '>' ? "gt" : "amp");
        } else {
            sn_say(p->out, "%s%c", strchr("\\`*_[]#|~$", *c) ? "\\" : "", *c);
        }
    }
}

static void put_item(const page *p, const char *lead, const char *text) {
    sn_say(p->out, "- %s", lead);
    put_text(p, text);
    sn_say(p->out, "%s", p->eol);
}

static void put_file(const page *p, const sn_file_report *r) {
    sn_context *context = p->context;
    sn_say(p->out, "%s### ", p->eol);
    put_text(p, r->path);
    sn_say(p->out, "%s%s%zu bytes, tier `%s`: ", p->eol, p->eol, r->bytes, sn_tier_of(r));
    if (r->was_walked) {
        sn_say(p->out, "%d state machine%s read and walked, with %d finding%s.", r->machine_count,
               r->machine_count == 1 ? "" : "s", r->finding_count,
               r->finding_count == 1 ? "" : "s");
    } else if (r->machine_count > 0) {
        sn_say(p->out, "not all its state machines could be walked. Review those by hand.");
    } else {
        sn_say(p->out, "only its magic bytes and size were checked. Review its states by hand.");
    }
    sn_say(p->out, "%s%s", p->eol, r->finding_count + r->doubt_count ? p->eol : "");
    for (const sn_finding *f = r->findings; f < SN_END(r->findings, r->finding_count); f++) {
        const char *line =
            f->place.line ? SN_TEXT(context, ", line %d of %s", f->place.line, f->place.file) : "";
        put_item(p,
                 SN_TEXT(context, "**%s** (%s) in ", sn_rule_id(f->rule),
                         f->is_accepted ? "accepted" : sn_severity_name(f->severity)),
                 SN_TEXT(context, "%s%s: %s %s", sn_whereabouts(r, f->machine, f->layer), line,
                         f->message, f->advice));
    }
    for (const sn_doubt_report *d = r->doubts; d < SN_END(r->doubts, r->doubt_count); d++)
        put_item(p, "**Undecided** in ",
                 SN_TEXT(context, "%s: %s", sn_whereabouts(r, d->machine, d->layer), d->message));
}

static void put_section(const page *p, const sn_checkup *c) {
    const char *eol = p->eol;
    sn_say(p->out, SECTION_START "%s## Motion verification%s%s", eol, eol, eol);
    sn_say(p->out,
           "Written by `sinew check`. Status: `%s`. Blockers: %d. Warnings: %d. Notes: %d.%s",
           sn_checkup_status(c), sn_count_findings(c, SN_BLOCKER), sn_count_findings(c, SN_WARNING),
           sn_count_findings(c, SN_NOTE), eol);
    if (c->file_count == 0)
        sn_say(p->out, "No .riv or graph file was found, so nothing was checked.%s", eol);
    if (c->dependency_count + c->skip_count > 0) sn_say(p->out, "%s", eol);
    for (const sn_dependency *d = c->dependencies; d < SN_END(c->dependencies, c->dependency_count);
         d++)
        put_item(p, "Dependency: ", SN_TEXT(p->context, "%s, in %s", d->name, d->file));
    for (const sn_aside *s = c->skips; s < SN_END(c->skips, c->skip_count); s++)
        put_item(p, "Not checked: ", SN_TEXT(p->context, "%s: %s", s->place.file, s->text));
    for (int32_t i = 0; i < c->file_count; i++) put_file(p, &c->files[i]);
    sn_say(p->out, "%s" SECTION_END, eol);
}

static bool write_verification(const page *p, const sn_checkup *checkup) {
    const char *start = find_mark(p->old, SECTION_START);
    const char *end = start ? find_mark(start, SECTION_END) : NULL;
    if (start && !end)
        return SN_FAIL(p->context, sn_in_file(p->path),
                       SECTION_START " is never closed; add " SECTION_END);
    start ? copy(p, p->old, start) : copy_for_appending(p);
    put_section(p, checkup);
    sn_say(p->out, "%s", end ? end + strlen(SECTION_END) : p->eol);
    return true;
}

// A file that would not change is not touched.
static bool save(sn_context *context, const page *pages, const char *folder) {
    sn_output outputs[2];
    int32_t count = 0;
    for (const page *p = pages; p < pages + 2; p++) {
        const char *text = sn_said(p->out);
        if (strcmp(p->old, text) != 0)
            outputs[count++] = (sn_output){p->path, text, p->out->length};
    }
    return sn_write_folder(context, SN_TEXT(context, "%s/.design", folder), outputs, count);
}

bool sn_write_design(const sn_checkup *checkup, const char *folder) {
    sn_context *context = checkup->reader->context;
    if (!sn_is_folder(folder))
        return SN_FAIL(context, sn_in_file(folder), "is no folder; --design takes a project's");
    page pages[2] = {0};
    bool done = open_page(context, folder, ".design/STATE.md", &pages[0]) &&
                open_page(context, folder, "DESIGN-VERIFICATION.md", &pages[1]) &&
                write_state(&pages[0], sn_checkup_status(checkup)) &&
                write_verification(&pages[1], checkup);
    return done && !context->is_out_of_memory && save(context, pages, folder);
}
