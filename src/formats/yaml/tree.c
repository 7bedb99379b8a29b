#include "formats/yaml/tree.h"

#include "formats/typed_text.h"
#include "formats/yaml/source.h"
#include "scene/text/name_index.h"

#include <string.h>

typedef struct builder {
    sn_context *context;
    yaml_parser_t parser;
    yaml_event_t event;
    sn_yaml_cursor start, cursor;
    int32_t size; // so far, with aliases written out
    sn_name_index anchors;
    int32_t anchored_count;
    sn_value_item *anchored;
} builder;

static bool next_event(builder *b) {
    yaml_event_delete(&b->event);
    if (yaml_parser_parse(&b->parser, &b->event)) return true;
    sn_yaml_report_syntax(b->context, &b->parser, b->start);
    return false;
}

static sn_place event_place(const builder *b) {
    return sn_yaml_place(b->start.place.file, b->event.start_mark);
}

static bool count_in(builder *b, int32_t size, int32_t depth) {
    b->size += size;
    if (b->size > SN_MAX_VALUES) {
        return SN_FAIL(b->context, event_place(b),
                       "the file holds more than the limit of %d values, with aliases written out",
                       SN_MAX_VALUES);
    }
    if (depth > SN_MAX_VALUE_DEPTH) {
        return SN_FAIL(b->context, event_place(b), "this is nested deeper than the limit of %d",
                       SN_MAX_VALUE_DEPTH);
    }
    return true;
}

static bool append(sn_context *context, sn_value_item **items, int32_t *count, sn_value_item item) {
    sn_value_item *grown = sn_grow(context, *items, (size_t)*count, sizeof item);
    if (!grown) return false;
    grown[(*count)++] = item;
    *items = grown;
    return true;
}

static bool is_one_of(const char *text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(text, words[i]) == 0) return true;
    }
    return false;
}

// YAML's own tags change nothing here, since each key says what kind of value it takes.
static bool is_core_tag(const char *tag) {
    static const char prefix[] = "tag:yaml.org,2002:";
    static const char *const names[] = {"str", "int", "float", "bool", "seq", "map"};
    return strncmp(tag, prefix, sizeof prefix - 1) == 0 &&
           is_one_of(tag + sizeof prefix - 1, names, SN_COUNT_OF(names));
}

static sn_value *begin_node(builder *b, sn_value_kind kind, const yaml_char_t *anchor,
                            const yaml_char_t *tag) {
    sn_value *node = SN_NEW(b->context, sn_value, 1);
    if (!node) return NULL;
    *node = (sn_value){.kind = kind, .place = event_place(b), .text = ""};
    if (tag && !is_core_tag((const char *)tag)) {
        sn_report_error(b->context, node->place, SN_YAML_NOT_ADVICE);
        node->kind = SN_VALUE_FAULTY;
    }
    if (!anchor) return node;
    const char *name = sn_format(b->context, "%s", (const char *)anchor);
    bool done = name && sn_name_set(b->context, &b->anchors, name, b->anchored_count) &&
                append(b->context, &b->anchored, &b->anchored_count, (sn_value_item){NULL, node});
    return done ? node : NULL;
}

static const sn_value *read_scalar(builder *b) {
    static const char *const nothing[] = {"", "~", "null", "Null", "NULL"};
    const yaml_event_t *event = &b->event;
    const char *text = (const char *)event->data.scalar.value;
    size_t length = event->data.scalar.length;
    sn_value *node =
        begin_node(b, SN_VALUE_TEXT, event->data.scalar.anchor, event->data.scalar.tag);
    if (!node) return NULL;
    node->size = 1 + (int32_t)(length / 64);
    if (!count_in(b, node->size, 0)) return NULL;
    if (node->kind == SN_VALUE_FAULTY) return node;

    sn_yaml_enter_scalar(&b->cursor, event);
    node->place = b->cursor.place;
    node->plain = event->data.scalar.plain_implicit;
    if (strlen(text) != length) {
        sn_report_error(b->context, node->place, "a text cannot hold the character \\0");
        node->kind = SN_VALUE_FAULTY;
    } else if (node->plain && is_one_of(text, nothing, SN_COUNT_OF(nothing))) {
        node->kind = SN_VALUE_EMPTY;
        node->is_null = length > 0;
        node->hash_follows = length == 0 && sn_yaml_hash_follows(b->cursor.at);
    } else {
        node->text = sn_copy_text(b->context, text, length);
    }
    return node->text ? node : NULL;
}

static const sn_value *read_alias(builder *b, int32_t depth) {
    const char *name = (const char *)b->event.data.alias.anchor;
    int32_t index = sn_name_find(&b->anchors, name);
    const sn_value *node = index == SN_NONE ? NULL : b->anchored[index].value;
    if (!node) {
        sn_report_unknown(b->context, event_place(b), &b->anchors, "earlier anchor", name);
    } else if (node->size == 0) { // not yet closed
        sn_report_error(b->context, event_place(b), "*%s stands inside the value that it names",
                        name);
    } else {
        return count_in(b, node->size, depth + node->depth) ? node : NULL;
    }
    return count_in(b, 1, 0) ? begin_node(b, SN_VALUE_FAULTY, NULL, NULL) : NULL;
}

static bool is_merge(const sn_value *key) {
    return key->plain && strcmp(key->text, "<<") == 0;
}

// Drops the items whose keys are no names or are repeated, and indexes the rest.
static bool check_keys(sn_context *context, sn_value *map, sn_name_index *keys) {
    int32_t kept = 0;
    for (int32_t i = 0; i < map->count; i++) {
        const sn_value *key = map->items[i].key;
        if (key->kind == SN_VALUE_FAULTY) continue;
        int32_t first = sn_name_find(keys, key->text);
        if (!key->text[0]) {
            sn_report_error(context, key->place, "a key must be a name%s",
                            key->kind == SN_VALUE_EMPTY ? "; to call something null, quote it"
                                                        : "");
        } else if (first != SN_NONE) {
            sn_place was = map->items[first].key->place;
            sn_report_error(context, key->place, "`%s` is given twice; the first is at %d:%d",
                            key->text, was.line, was.column);
        } else {
            if (!sn_name_set(context, keys, key->text, kept)) return false;
            map->items[kept++] = map->items[i];
        }
    }
    map->count = kept;
    return true;
}

// A map's own keys win over merged ones, and an earlier merge over a later.
static bool merge(sn_context *context, sn_value *map, sn_name_index *keys, const sn_value *source) {
    if (source->kind != SN_VALUE_MAP) {
        if (source->kind == SN_VALUE_FAULTY) return true;
        sn_report_error(context, source->place, "`<<` takes a mapping, or a list of mappings");
        return true;
    }
    for (int32_t i = 0; i < source->count; i++) {
        sn_value_item item = source->items[i];
        if (sn_name_find(keys, item.key->text) != SN_NONE) continue;
        if (!sn_name_set(context, keys, item.key->text, 0)) return false;
        if (!append(context, &map->items, &map->count, item)) return false;
    }
    return true;
}

static bool merge_all(sn_context *context, sn_value *map, sn_name_index *keys) {
    const sn_value written = *map;
    map->items = NULL;
    map->count = 0;
    bool done = true;
    for (int32_t i = 0; done && i < written.count; i++) {
        sn_value_item item = written.items[i];
        if (!is_merge(item.key)) {
            done = append(context, &map->items, &map->count, item);
        } else if (item.value->kind != SN_VALUE_LIST) {
            done = merge(context, map, keys, item.value);
        } else {
            for (int32_t j = 0; done && j < item.value->count; j++) {
                done = merge(context, map, keys, item.value->items[j].value);
            }
        }
    }
    return done;
}

static bool close_map(sn_context *context, sn_value *map) {
    sn_mark mark = sn_context_mark(context);
    sn_name_index keys = {0};
    if (!check_keys(context, map, &keys)) return false;
    if (sn_name_find(&keys, "<<") != SN_NONE) return merge_all(context, map, &keys);
    sn_context_rewind(context, mark);
    return true;
}

static const sn_value *read_node(builder *b, int32_t depth);

static const sn_value *read_items(builder *b, sn_value *node, int32_t depth) {
    bool is_map = b->event.type == YAML_MAPPING_START_EVENT;
    yaml_event_type_t end = is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
    int32_t size_before = b->size;
    if (!node || !count_in(b, 1, depth + 1)) return NULL;
    node->depth = 1;
    while (next_event(b)) {
        if (b->event.type == end) {
            node->size = b->size - size_before;
            return !is_map || close_map(b->context, node) ? node : NULL;
        }
        sn_value_item item = {0};
        if (is_map) {
            item.key = read_node(b, depth + 1);
            if (!item.key || !next_event(b)) return NULL;
        }
        item.value = read_node(b, depth + 1);
        if (!item.value || !append(b->context, &node->items, &node->count, item)) return NULL;
        if (item.value->depth >= node->depth) node->depth = item.value->depth + 1;
    }
    return NULL;
}

static const sn_value *read_node(builder *b, int32_t depth) {
    const yaml_event_t *event = &b->event;
    if (event->type == YAML_ALIAS_EVENT) return read_alias(b, depth);
    if (event->type == YAML_SCALAR_EVENT) return read_scalar(b);
    sn_value *node = event->type == YAML_MAPPING_START_EVENT
                         ? begin_node(b, SN_VALUE_MAP, event->data.mapping_start.anchor,
                                      event->data.mapping_start.tag)
                         : begin_node(b, SN_VALUE_LIST, event->data.sequence_start.anchor,
                                      event->data.sequence_start.tag);
    return read_items(b, node, depth);
}

// Empty documents, as a stray `---` makes them, are passed over.
static const sn_value *read_stream(builder *b) {
    const sn_value *root = NULL;
    while (next_event(b)) {
        if (b->event.type == YAML_STREAM_END_EVENT) {
            return root ? root : begin_node(b, SN_VALUE_EMPTY, NULL, NULL);
        }
        if (b->event.type != YAML_DOCUMENT_START_EVENT) continue;
        sn_place place = event_place(b);
        const sn_value *document = next_event(b) ? read_node(b, 0) : NULL;
        if (!document) return NULL;
        if (document->kind == SN_VALUE_EMPTY) continue;
        if (!root) {
            root = document;
            continue;
        }
        sn_report_error(b->context, place,
                        "a second YAML document begins here; a file holds one graph, so remove "
                        "the `---` or split the file");
        return root;
    }
    return NULL;
}

const sn_value *sn_yaml_parse(sn_context *context, const sn_file *file) {
    if (!sn_check_text_size(context, file->path, file->size, SN_MAX_GRAPH_SIZE)) return NULL;
    const char *text = sn_decode_text(context, file);
    if (!text) return NULL;
    sn_yaml_cursor start = {text, {.file = file->path, .line = 1, .column = 1}};
    // libyaml compares each of them with all before it, and copies one for each use.
    sn_place directive;
    if (sn_yaml_find_tag_directive(start, &directive)) {
        sn_report_error(context, directive, "a graph has no tags of its own; remove this `%%TAG`");
        return NULL;
    }
    builder b = {.context = context, .start = start, .cursor = start};
    if (!yaml_parser_initialize(&b.parser)) {
        sn_report_no_memory(context);
        return NULL;
    }
    yaml_parser_set_encoding(&b.parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&b.parser, (const unsigned char *)text, strlen(text));
    const sn_value *root = read_stream(&b);
    yaml_event_delete(&b.event);
    yaml_parser_delete(&b.parser);
    return root;
}
