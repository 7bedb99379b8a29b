#include "formats/fbx/syntax.h"

#include "base/scalar.h"
#include "formats/allowance.h"
#include "scene/scene.h"

#include <stdarg.h>
#include <stdio.h>

enum { OLDEST_VERSION = 6000, NEWEST_VERSION = 7700 };

// Nodes and takes are counted here, so that the rest of a file with too many is never parsed.
const sn_fbx_limit *sn_fbx_count_record(sn_fbx_counts *counts, sn_fbx_text name, int depth) {
    static const sn_fbx_limit records = {"records", SN_FBX_MAX_RECORDS},
                              nodes = {"nodes", SN_MAX_JOINTS}, takes = {"takes", SN_MAX_CLIPS};
    if (++counts->records > records.most) return &records;
    if (depth == 0) {
        counts->is_in_objects = sn_fbx_is(name, "Objects");
        counts->is_in_takes = sn_fbx_is(name, "Takes");
    }
    if (depth != 1) return NULL;
    counts->nodes += counts->is_in_objects && sn_fbx_is(name, "Model");
    counts->stacks += counts->is_in_objects && sn_fbx_is(name, "AnimationStack");
    counts->takes += counts->is_in_takes && sn_fbx_is(name, "Take");
    if (counts->stacks > takes.most || counts->takes > takes.most) return &takes;
    return counts->nodes > nodes.most ? &nodes : NULL;
}

sn_fbx_record *sn_fbx_new_record(sn_fbx_document *document, const char *at, sn_fbx_text name,
                                 int depth) {
    const sn_fbx_limit *passed = sn_fbx_count_record(&document->counts, name, depth);
    if (passed) sn_fbx_report(document, at, SN_FBX_TOO_MANY, passed->most, passed->what);
    sn_fbx_record *record = SN_FBX_SCRATCH(document, sn_fbx_record, 1);
    if (record) record->name = name;
    return record;
}

bool sn_fbx_open(sn_fbx_document *document) {
    // This byte keeps the first block alive from one rewinding to the next.
    if (!SN_FBX_PASSING(document, char, 1)) return false;
    return document->is_binary ? sn_fbx_parse_binary(document) : sn_fbx_parse_ascii(document);
}

void sn_fbx_close(sn_fbx_document *document) {
    sn_fbx_close_inflater(document);
    sn_context_free(&document->scratch);
    sn_context_free(&document->arrays);
}

bool sn_fbx_check_version(sn_fbx_document *document, const char *at, double version) {
    if (version < OLDEST_VERSION || version >= 10000) {
        return SN_FBX_FAIL(document, at,
                           "this is FBX version %.0f, and Sinew reads 6100 to 7700; export it as "
                           "FBX 2020 or any since 2006",
                           version);
    }
    document->version = (int32_t)version;
    if (version > NEWEST_VERSION) {
        SN_FBX_WARN(document, at, "FBX version %d is newer than Sinew, and is read as %d",
                    document->version, NEWEST_VERSION);
    }
    return true;
}

sn_place sn_fbx_place(const sn_fbx_document *document, const char *at) {
    const sn_plain_text *text = &document->text;
    if (!at) return sn_in_file(text->file);
    if (document->is_binary) return sn_at_byte(text->file, (size_t)(at - text->begin));
    // Finding a line is slow, and further warnings are only counted.
    bool is_wasted = !document->failed && document->context->warning_count >= SN_MAX_MESSAGES;
    return is_wasted ? sn_in_file(text->file) : sn_place_in_text(text, at);
}

void sn_fbx_report(sn_fbx_document *document, const char *at, const char *format, ...) {
    if (document->failed) return;
    document->failed = true;
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    sn_report_error(document->context, sn_fbx_place(document, at), "%s", text);
}

bool sn_fbx_spend(sn_fbx_document *document, const char *at, uint64_t count, size_t size) {
    if (count > SN_MAX_ALLOWANCE ||
        count * size > document->budget + document->leeway - document->spent) {
        return SN_FBX_FAIL(document, at,
                           "the decoded data passes %d MiB, the limit for a file of this size%s; "
                           "check the lengths of its takes, or split the model",
                           (int)(document->budget >> 20), document->budget_note);
    }
    document->spent += count * size;
    return !document->failed;
}

void *sn_fbx_alloc(sn_fbx_document *document, sn_context *from, uint64_t count, size_t size) {
    if (!sn_fbx_spend(document, NULL, count, size)) return NULL;
    void *memory = sn_alloc(from, (size_t)count, size);
    document->failed |= !memory;
    return memory;
}

const sn_fbx_record *sn_fbx_child(sn_fbx_document *document, const sn_fbx_record *record,
                                  const char *name) {
    if (!record || document->failed) return NULL;
    const sn_fbx_text wanted = {name, strlen(name)};
    const sn_fbx_record *child = record->child;
    uint64_t steps = 0;
    for (; child && !sn_fbx_equal(child->name, wanted); child = child->next) steps++;
    return sn_fbx_spend(document, record->name.at, steps, 1) ? child : NULL;
}

const sn_fbx_record *sn_fbx_sibling(const sn_fbx_record *record) {
    const sn_fbx_record *next = record ? record->next : NULL;
    while (next && !sn_fbx_equal(next->name, record->name)) next = next->next;
    return next;
}

sn_fbx_value sn_fbx_next(const sn_fbx_document *document, sn_fbx_text *values) {
    if (values->size == 0) return (sn_fbx_value){.text = *values};
    return document->is_binary ? sn_fbx_next_binary(document, values) : sn_fbx_next_ascii(values);
}

static bool is_usable(double number) {
    return islessequal(fabs(number), SN_FBX_MAX_NUMBER);
}

static void refuse_value(sn_fbx_document *document, sn_fbx_value value) {
    if (value.kind == SN_FBX_NUMBER) {
        sn_fbx_report(document, value.text.at,
                      "a number is NaN, infinite or beyond 1e19; " SN_FBX_DAMAGED);
    } else if (document->is_binary) {
        sn_fbx_report(document, value.text.at, "expected a number; " SN_FBX_DAMAGED);
    } else {
        sn_fbx_report(document, value.text.at, "expected a number, not \"%.*s\"",
                      SN_FBX_QUOTE(value.text));
    }
}

static bool is_letter(sn_fbx_value value) {
    return value.kind == SN_FBX_WORD && value.text.size == 1;
}

double sn_fbx_next_number(sn_fbx_document *document, sn_fbx_text *values, double otherwise) {
    sn_fbx_value value = sn_fbx_next(document, values);
    if (value.kind == SN_FBX_NUMBER && is_usable(value.number)) return value.number;
    if (value.kind != SN_FBX_ABSENT) refuse_value(document, value);
    return otherwise;
}

double sn_fbx_number(sn_fbx_document *document, const sn_fbx_record *record, const char *name,
                     double otherwise) {
    const sn_fbx_record *child = sn_fbx_child(document, record, name);
    if (!child) return otherwise;
    sn_fbx_text values = child->values;
    return sn_fbx_next_number(document, &values, otherwise);
}

sn_fbx_text sn_fbx_string(sn_fbx_document *document, const sn_fbx_record *record,
                          const char *name) {
    const sn_fbx_record *child = sn_fbx_child(document, record, name);
    sn_fbx_text values = child ? child->values : (sn_fbx_text){0};
    sn_fbx_value value = sn_fbx_next(document, &values);
    return value.kind == SN_FBX_TEXT ? value.text : (sn_fbx_text){0};
}

// In place; returns the new size.
static size_t unescape(char *text, size_t size) {
    static const struct {
        const char *written;
        char meant;
    } escapes[] = {{"&quot;", '"'}, {"&cr;", '\r'}, {"&lf;", '\n'}};
    size_t out = 0;
    for (size_t i = 0; i < size; i++) {
        char c = text[i];
        for (size_t e = 0; c == '&' && e < SN_COUNT_OF(escapes); e++) {
            if (!sn_begins_with(text + i, text + size, escapes[e].written)) continue;
            c = escapes[e].meant;
            i += strlen(escapes[e].written) - 1;
        }
        text[out++] = c;
    }
    return out;
}

const char *sn_fbx_keep_text(sn_fbx_document *document, sn_fbx_text text) {
    char *copy = text.size ? SN_FBX_SCRATCH(document, char, text.size + 1) : NULL;
    if (!copy) return "";
    memcpy(copy, text.at, text.size);
    size_t size = document->is_binary ? text.size : unescape(copy, text.size);
    const char *kept = sn_name_from_bytes(document->context, copy, size);
    document->failed |= !kept;
    return kept ? kept : "";
}

// No value takes less than two bytes, with its type or its comma.
static size_t most_values(const sn_fbx_document *document, sn_fbx_text values) {
    if (!document->is_binary) return values.size / 2 + 1;
    size_t count = 0;
    while (sn_fbx_next(document, &values).kind != SN_FBX_ABSENT) count++;
    return count;
}

static sn_fbx_array gather(sn_fbx_document *document, sn_fbx_text values, size_t room,
                           sn_fbx_care care) {
    sn_fbx_array array = {SN_FBX_PASSING(document, double, room), 0};
    while (array.items && array.count < room) {
        sn_fbx_value value = sn_fbx_next(document, &values);
        if (value.kind == SN_FBX_ABSENT) break;
        if (value.kind == SN_FBX_NUMBER || (care == SN_FBX_RAW && is_letter(value))) {
            array.items[array.count++] = value.number;
        } else if (care == SN_FBX_LENIENT && value.kind == SN_FBX_WORD) {
            array.items[array.count++] = 0; // NaN, as some C library spells it
        } else {
            refuse_value(document, value);
            break;
        }
    }
    return array;
}

// It is written "*3 { a: 1,2,3 }".
static sn_fbx_array gather_counted(sn_fbx_document *document, const sn_fbx_record *record,
                                   double stated, sn_fbx_care care) {
    sn_fbx_text values = record->child ? record->child->values : (sn_fbx_text){0};
    size_t room = (size_t)sn_clamp(stated + 1, 0, (double)most_values(document, values));
    sn_fbx_array array = gather(document, values, room, care);
    if ((double)array.count != stated) {
        sn_fbx_report(
            document, record->name.at, "%.*s states %.0f values, but has %s; " SN_FBX_DAMAGED,
            SN_FBX_QUOTE(record->name), stated, (double)array.count < stated ? "fewer" : "more");
    }
    return array;
}

sn_fbx_array sn_fbx_numbers(sn_fbx_document *document, const sn_fbx_record *record,
                            sn_fbx_care care) {
    if (!record) return (sn_fbx_array){0};
    sn_fbx_text rest = record->values;
    sn_fbx_value first = sn_fbx_next(document, &rest);
    sn_fbx_array array;
    if (first.kind != SN_FBX_ARRAY) {
        array = gather(document, record->values, most_values(document, record->values), care);
    } else if (document->is_binary) {
        array = sn_fbx_unpack_array(document, first);
    } else {
        array = gather_counted(document, record, first.number, care);
    }
    for (size_t i = 0; care != SN_FBX_RAW && i < array.count; i++) {
        if (is_usable(array.items[i])) continue;
        array.items[i] = 0;
        if (care == SN_FBX_LENIENT) continue;
        sn_fbx_report(document, record->name.at,
                      "value %zu of %.*s is NaN, infinite or beyond 1e19; " SN_FBX_DAMAGED, i,
                      SN_FBX_QUOTE(record->name));
    }
    return document->failed ? (sn_fbx_array){0} : array;
}
