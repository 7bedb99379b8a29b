// A record is `Name: value, value { children }`. Lines mean nothing, but that a comment runs from
// ";" to the end of one.
#include "formats/fbx/fbx.h"
#include "formats/fbx/syntax.h"
#include "scene/text/decimal.h"

enum { IN_WORD, GAP, MARK };

static const uint8_t classes[256] = {
    [' '] = GAP,  ['\t'] = GAP, ['\r'] = GAP, ['\n'] = GAP, [','] = GAP, [0] = MARK,
    [';'] = MARK, [':'] = MARK, ['"'] = MARK, ['{'] = MARK, ['}'] = MARK};

bool sn_fbx_is_in_word(char c) {
    return classes[(uint8_t)c] == IN_WORD;
}

static const char *skip_gaps(const char *at, const char *end) {
    while (at < end) {
        if (*at == ';') {
            while (at < end && !sn_is_line_end(*at)) at++;
        } else if (classes[(uint8_t)*at] == GAP) {
            at++;
        } else if (at[0] == '\xc2' && at[1] == '\xa0') {
            at += 2; // a no-break space
        } else {
            break;
        }
    }
    return at < end ? at : end;
}

static const char *skip_word(const char *at, const char *end) {
    while (at < end && classes[(uint8_t)*at] == IN_WORD) at++;
    return at;
}

static const char *closing_quote(const char *at, const char *end) {
    return memchr(at + 1, '"', (size_t)(end - at - 1));
}

bool sn_is_ascii_fbx(const sn_plain_text *text) {
    return sn_begins_with(text->begin, text->end, "; FBX") ||
           sn_begins_with(skip_gaps(text->begin, text->end), text->end, "FBXHeaderExtension:");
}

static uint64_t id_of(const char *at, const char *end) {
    const bool is_negative = *at == '-';
    uint64_t id = 0;
    for (at += is_negative; at < end && *at >= '0' && *at <= '9'; at++) {
        id = id * 10 + (uint64_t)(*at - '0');
    }
    return is_negative ? 0 - id : id;
}

sn_fbx_value sn_fbx_next_ascii(sn_fbx_text *values) {
    const char *end = values->at + values->size, *at = skip_gaps(values->at, end), *after = end;
    sn_fbx_value value = {.text = {at, 0}};
    if (at < end && *at == '"') {
        after = closing_quote(at, end) + 1;
        value = (sn_fbx_value){.kind = SN_FBX_TEXT, .text = {at + 1, (size_t)(after - at - 2)}};
    } else if (at < end) {
        const char *number_end = sn_scan_decimal(at + (*at == '*'), &value.number);
        after = skip_word(number_end ? number_end : at, end);
        value.text.size = (size_t)(after - at);
        if (after == number_end) {
            value.kind = *at == '*' ? SN_FBX_ARRAY : SN_FBX_NUMBER;
            value.id = id_of(at, after);
        } else {
            value.kind = SN_FBX_WORD;
            value.number = (uint8_t)*at;
        }
    }
    *values = (sn_fbx_text){after, (size_t)(end - after)};
    return value;
}

// Steps over values, up to a brace, the next record's name or the end. Returns NULL for a fault.
static const char *skip_values(sn_fbx_document *document, const char *at) {
    const char *end = document->text.end;
    while ((at = skip_gaps(at, end)) < end && *at != '{' && *at != '}') {
        if (*at == '"') {
            const char *quote = closing_quote(at, end);
            if (!quote) {
                sn_fbx_report(document, at, "this text has no closing quote; " SN_FBX_DAMAGED);
                return NULL;
            }
            at = quote + 1;
            continue;
        }
        const char *after = skip_word(at, end);
        if (after == at) {
            sn_fbx_report(document, at, "expected a value or a name, not %s; " SN_FBX_DAMAGED,
                          *at ? "a colon" : "a NUL byte");
            return NULL;
        }
        if (*after == ':') break;
        at = after;
    }
    return at;
}

static const char *refuse_short(sn_fbx_document *document, const char *name, const char *colon) {
    const sn_fbx_text text = {name, (size_t)(colon - name)};
    sn_fbx_report(document, document->text.end,
                  "the file is cut short inside %.*s; copy or export it again", SN_FBX_QUOTE(text));
    return NULL;
}

// Returns what follows the parent's closing brace, or NULL.
static const char *parse_children(sn_fbx_document *document, sn_fbx_record *parent, const char *at,
                                  int depth) {
    const char *end = document->text.end;
    if (depth > SN_FBX_MAX_NESTING) {
        sn_fbx_report(document, at, "records are nested more than %d deep, the limit",
                      SN_FBX_MAX_NESTING);
        return NULL;
    }
    for (sn_fbx_record **link = &parent->child; (at = skip_gaps(at, end)) < end;) {
        if (*at == '}' && depth > 0) return at + 1;
        const char *colon = skip_word(at, end);
        if (colon == at || *colon != ':') {
            sn_fbx_text found = {at, colon == at ? 1 : (size_t)(colon - at)};
            sn_fbx_report(document, at,
                          "expected a name and a colon, not \"%.*s\"; " SN_FBX_DAMAGED,
                          SN_FBX_QUOTE(found));
            return NULL;
        }
        const sn_fbx_text name = {at, (size_t)(colon - at)};
        sn_fbx_record *record = *link = sn_fbx_new_record(document, at, name, depth);
        const char *stop = record ? skip_values(document, colon + 1) : NULL;
        if (!stop) return NULL;
        if (skip_gaps(colon + 1, end) == end) return refuse_short(document, at, colon);
        record->values = (sn_fbx_text){colon + 1, (size_t)(stop - colon - 1)};
        at = stop < end && *stop == '{' ? parse_children(document, record, stop + 1, depth + 1)
                                        : stop;
        if (!at) return NULL;
        link = &record->next;
    }
    if (depth == 0) return end;
    return refuse_short(document, parent->name.at, parent->name.at + parent->name.size);
}

// For a file whose header has no version. Since version 7 an object begins with its number.
static double guess_version(sn_fbx_document *document) {
    const sn_fbx_record *objects = sn_fbx_child(document, &document->root, "Objects");
    if (!objects || !objects->child) return 7400;
    sn_fbx_text values = objects->child->values;
    return sn_fbx_next(document, &values).kind == SN_FBX_NUMBER ? 7400 : 6100;
}

bool sn_fbx_parse_ascii(sn_fbx_document *document) {
    if (!parse_children(document, &document->root, document->text.begin, 0)) return false;
    const sn_fbx_record *header = sn_fbx_child(document, &document->root, "FBXHeaderExtension");
    double version = sn_fbx_number(document, header, "FBXVersion", guess_version(document));
    return sn_fbx_check_version(document, header ? header->name.at : NULL, version);
}
