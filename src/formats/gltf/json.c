#include "formats/gltf/json.h"

#include "scene/text/text.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_MESSAGE = 1024 };

static sn_place place_at(const sn_json_document *document, const char *at) {
    if (!document->binary) return sn_place_in_text(&document->text, at);
    return sn_at_byte(document->text.file, (size_t)((const uint8_t *)at - document->binary));
}

static bool refuse_syntax(sn_json_document *document, sn_json_fault fault) {
    document->failed = true;
    if (fault.at == document->text.end) {
        return SN_FAIL(document->context, place_at(document, fault.at),
                       "the JSON ends early; the file is cut short, so copy or export it again");
    }
    return SN_FAIL(document->context, place_at(document, fault.at),
                   "the JSON is not valid: %s; correct it or export the file again", fault.what);
}

bool sn_json_open(sn_json_document *document, sn_json *root) {
    const sn_plain_text *text = &document->text;
    sn_json_fault fault;
    const char *zero = memchr(text->begin, 0, (size_t)(text->end - text->begin));
    if (zero) {
        document->failed = true;
        return SN_FAIL(document->context, place_at(document, zero),
                       "the JSON has a zero byte; the file is damaged, so copy or export it again");
    }
    document->memory = sn_scratch_of(document->context);
    document->root = sn_parse_json(&document->memory, text, &fault);
    *root = (sn_json){.document = document, .value = document->root};
    return document->root || refuse_syntax(document, fault);
}

void sn_json_close(sn_json_document *document) {
    sn_context_free(&document->memory);
    document->root = NULL;
}

typedef struct path {
    char text[256]; // "meshes[0].primitives"
} path;

static void add_step(path *to, const char *key, size_t index) {
    const size_t used = strlen(to->text), room = sizeof to->text - used;
    if (key) {
        snprintf(to->text + used, room, "%s%s", used ? "." : "", key);
    } else {
        snprintf(to->text + used, room, "[%zu]", index);
    }
}

// A value lies in the last of its container's items that begins no later.
static path path_of(sn_json json) {
    path found = {""};
    for (const sn_json_node *node = json.document->root;
         json.parent->at && node->at != json.parent->at;) {
        size_t i = 0;
        while (i + 1 < (size_t)node->count && node->items[i + 1].at &&
               node->items[i + 1].at <= json.parent->at)
            i++;
        node = &node->items[i];
        add_step(&found, node->key, i);
    }
    add_step(&found, json.key, json.index);
    return found;
}

// Where the value begins or, if it is missing, where its parent does.
static const char *start_of(sn_json json) {
    const sn_json_node *node =
        json.key ? sn_node_member(json.parent, json.key) : sn_node_item(json.parent, json.index);
    if (!node) node = json.parent;
    return node && node->at ? node->at : json.document->root->at;
}

SN_PRINTF(3, 0)
static void say(sn_json json, bool is_error, const char *format, va_list arguments) {
    sn_json_document *document = json.document;
    if (document->failed) return;
    document->failed = is_error;
    // Finding the place takes a pass over the file, which a warning that is not kept can spare.
    const bool is_kept = is_error || document->context->warning_count < SN_MAX_MESSAGES;
    const path where = is_kept && json.parent ? path_of(json) : (path){"the file"};
    char message[LONGEST_MESSAGE];
    vsnprintf(message, sizeof message, format, arguments);
    (is_error ? sn_report_error : sn_warn)(
        document->context, place_at(document, is_kept ? start_of(json) : document->text.begin),
        "%s %s", where.text, message);
}

void sn_json_report(sn_json json, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(json, true, format, arguments);
    va_end(arguments);
}

void sn_json_warn(sn_json json, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say(json, false, format, arguments);
    va_end(arguments);
}

// Whether there is a value to read; one of the wrong type is a fault.
static bool holds(sn_json json, bool has_type, const char *type) {
    if (!json.value || !sn_json_ok(json)) return false;
    return has_type || SN_JSON_FAIL(json, "must be %s", type);
}

static sn_json child(sn_json parent, sn_json_node *value, const char *key, size_t index) {
    return (sn_json){parent.document, sn_node_is(value, SN_JSON_NULL) ? NULL : value, parent.value,
                     key, index};
}

// Whatever lies under a missing value is that same missing value, so a message names the first.
static sn_json missing(sn_json json) {
    json.value = NULL;
    return json;
}

sn_json sn_json_member(sn_json object, const char *key) {
    if (!holds(object, sn_node_is(object.value, SN_JSON_OBJECT), "an object"))
        return missing(object);
    return child(object, sn_node_member(object.value, key), key, 0);
}

sn_json sn_json_extension(sn_json object, const char *name) {
    return sn_json_member(sn_json_member(object, "extensions"), name);
}

int32_t sn_json_count(sn_json list) {
    if (!holds(list, sn_node_is(list.value, SN_JSON_LIST), "a list")) return 0;
    return list.value->count;
}

sn_json sn_json_item(sn_json list, int32_t index) {
    if (index < 0 || index >= sn_json_count(list)) return missing(list);
    return child(list, sn_node_item(list.value, (size_t)index), NULL, (size_t)index);
}

sn_json sn_json_required(sn_json json) {
    if (!json.value) sn_json_report(json, "is missing");
    return json;
}

const char *sn_json_text(sn_json json, const char *otherwise) {
    bool present = holds(json, sn_node_is(json.value, SN_JSON_TEXT), "a string");
    return present ? sn_node_text(json.value) : otherwise;
}

bool sn_json_flag(sn_json json, bool otherwise) {
    bool present = holds(json, sn_node_is(json.value, SN_JSON_FLAG), "true or false");
    return present ? json.value->number != 0 : otherwise;
}

double sn_json_number(sn_json json, double otherwise) {
    if (!holds(json, sn_node_is(json.value, SN_JSON_NUMBER), "a number")) return otherwise;
    double number = sn_node_number(json.value);
    if (fabs(number) <= FLT_MAX) return number;
    sn_json_report(json, "is too large for a 32-bit float");
    return otherwise;
}

void sn_json_numbers(sn_json list, int32_t count, double *numbers) {
    if (!list.value) return;
    int32_t found = sn_json_count(list);
    if (found != count) sn_json_report(list, "must have %d numbers, not %d", count, found);
    for (int32_t i = 0; i < count; i++) {
        numbers[i] = sn_json_number(sn_json_required(sn_json_item(list, i)), numbers[i]);
    }
}

size_t sn_json_size(sn_json json, size_t most) {
    double number = sn_json_number(json, 0);
    if (number >= 0 && number <= (double)most && number == floor(number)) return (size_t)number;
    sn_json_report(json, "must be a whole number from 0 to %zu, not %.15g", most, number);
    return 0;
}

int32_t sn_json_index(sn_json json, sn_json list) {
    int32_t index = (int32_t)sn_json_size(json, INT32_MAX), count = sn_json_count(list);
    if (json.value && index >= count) {
        sn_json_report(json, "is %d, but \"%s\" has %d %s", index, list.key, count,
                       count == 1 ? "entry" : "entries");
    }
    return json.value && sn_json_ok(json) ? index : SN_NONE;
}

int sn_json_choice(sn_json json, const char *const *names) {
    sn_hint hint = {.wanted = sn_json_text(json, names[0])};
    for (int i = 0; names[i]; i++) {
        if (strcmp(hint.wanted, names[i]) == 0) return i;
    }
    for (int i = 0; names[i]; i++) sn_hint_offer(&hint, names[i]);
    sn_json_report(json, "is \"%s\", which glTF does not define%s", hint.wanted,
                   sn_hint_text(&hint));
    return 0;
}

const char *sn_json_copy_text(sn_json json) {
    const char *text = sn_json_text(json, "");
    const char *copy = sn_copy_text(json.document->context, text, strlen(text));
    if (!copy) json.document->failed = true;
    return copy ? copy : "";
}

const char *sn_json_name(sn_json object) {
    return sn_json_copy_text(sn_json_member(object, "name"));
}
