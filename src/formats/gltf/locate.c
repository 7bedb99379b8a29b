#include "formats/gltf/locate.h"

#include <stdio.h>
#include <string.h>

enum { MAX_DEPTH = 16 }; // deeper than anything that the reader looks at

typedef struct step {
    const char *key; // NULL in a list
    size_t index;
} step;

// Returns the length of the path from `node` down to `wanted`, with `depth` steps taken; or -1.
static int find_path(json_t *node, const json_t *wanted, step *path, int depth) {
    if (node == wanted) return depth;
    int found = -1;
    if (depth == MAX_DEPTH) return found;
    for (size_t i = 0; found < 0 && i < json_array_size(node); i++) {
        path[depth] = (step){NULL, i};
        found = find_path(json_array_get(node, i), wanted, path, depth + 1);
    }
    for (void *i = json_object_iter(node); found < 0 && i; i = json_object_iter_next(node, i)) {
        path[depth] = (step){json_object_iter_key(i), 0};
        found = find_path(json_object_iter_value(i), wanted, path, depth + 1);
    }
    return found;
}

// The text has been parsed, so all that follows can count on every bracket and quote to close.

static const char *skip_string(const char *at) {
    for (at++; *at != '"'; at++) at += *at == '\\';
    return at + 1;
}

static const char *skip_separators(const char *at) {
    return at + strspn(at, " \t\r\n:,");
}

// Stops at the comma or bracket after the value.
static const char *skip_value(const char *at) {
    for (size_t depth = 0; depth > 0 || !strchr(",]}", *at);) {
        if (*at == '[' || *at == '{') depth++;
        if (*at == ']' || *at == '}') depth--;
        at = *at == '"' ? skip_string(at) : at + 1;
    }
    return at;
}

// From a container's opening bracket to the value that `to` names; NULL if there is none.
static const char *take_step(const char *at, step to) {
    if (*at != (to.key ? '{' : '[')) return NULL; // a key spelled with escapes has led astray
    const char *found = NULL;
    at = skip_separators(at + 1);
    for (size_t index = 0; *at != ']' && *at != '}'; index++) {
        bool matches = index == to.index;
        if (to.key) {
            const char *after = skip_string(at);
            size_t length = (size_t)(after - at) - 2;
            matches = length == strlen(to.key) && memcmp(at + 1, to.key, length) == 0;
            at = skip_separators(after);
        }
        if (matches) found = at; // of two equal keys, the last counts
        at = skip_separators(skip_value(at));
    }
    return found;
}

static void append_step(sn_json_location *location, step next) {
    size_t used = strlen(location->path), room = sizeof location->path - used;
    if (next.key) {
        snprintf(location->path + used, room, "%s%s", used ? "." : "", next.key);
    } else {
        snprintf(location->path + used, room, "[%zu]", next.index);
    }
}

void sn_json_locate(sn_json json, sn_json_location *location) {
    *location = (sn_json_location){.at = skip_separators(json.document->text.begin)};
    step path[MAX_DEPTH + 1];
    // The search is for the parent, since every true, false and null is one object to jansson.
    int depth = json.parent ? find_path(json.document->root, json.parent, path, 0) : -1;
    if (depth < 0) return;
    path[depth++] = (step){json.key, json.index};

    const char *at = location->at;
    for (int i = 0; i < depth; i++) {
        append_step(location, path[i]);
        if (at) at = take_step(at, path[i]);
        if (at) location->at = at;
    }
}
