#include "formats/gltf/tree.h"

#include "base/utf8.h"
#include "scene/text/decimal.h"

#include <setjmp.h>
#include <string.h>
#include <yajl/yajl_parse.h>

enum { MOST_SEARCHED = 32 }; // members; a larger object gets an index

// The items of every open container lie on the stack, each after the container itself.
typedef struct parser {
    sn_context *context;
    const sn_plain_text *text;
    yajl_handle yajl;
    sn_json_fault *fault;
    const char *taken; // the end of the last token
    const char *key;
    sn_json_node *stack;
    size_t count, capacity;
    int32_t depth, value_count;
    size_t opened[SN_MAX_JSON_DEPTH];
    jmp_buf no_memory;
} parser;

typedef struct yajl_block {
    size_t size;
    max_align_t bytes[];
} yajl_block;

// YAJL never checks what it is given, so its memory is the context's, and a lack of it leaps out.
static void *reallocate(void *user, void *old, size_t size) {
    parser *p = user;
    yajl_block *block = sn_alloc(p->context, 1, sizeof *block + size);
    if (!block) longjmp(p->no_memory, 1);
    block->size = size;
    const size_t old_size = old ? ((const yajl_block *)old - 1)->size : 0;
    if (old) memcpy(block->bytes, old, old_size < size ? old_size : size);
    return block->bytes;
}

static void *allocate(void *user, size_t size) {
    return reallocate(user, NULL, size);
}

static void leave_to_context(void *user, void *memory) {
    (void)user, (void)memory;
}

// Returns where the token that YAJL has just taken begins.
static const char *take_token(parser *p) {
    const char *at = p->taken;
    while (at < p->text->end && (*at == ',' || *at == ':' || (unsigned char)*at <= ' ')) at++;
    const char *end = p->text->begin + yajl_get_bytes_consumed(p->yajl);
    if (end > p->taken) p->taken = end;
    return at;
}

static int push(parser *p, sn_json_node node) {
    if (++p->value_count > SN_MAX_JSON_VALUES) {
        *p->fault = (sn_json_fault){node.at, "it has over 16777216 values, the limit"};
        return false;
    }
    if (p->count == p->capacity) {
        sn_json_node *stack = SN_NEW(p->context, sn_json_node, p->capacity = 2 * p->count + 256);
        if (!stack) return false;
        if (p->count > 0) memcpy(stack, p->stack, p->count * sizeof *stack);
        p->stack = stack;
    }
    node.key = p->key;
    p->key = NULL;
    p->stack[p->count++] = node;
    return true;
}

static int on_null(void *p) {
    return push(p, (sn_json_node){.type = SN_JSON_NULL, .at = take_token(p)});
}

static int on_flag(void *p, int value) {
    return push(p, (sn_json_node){.type = SN_JSON_FLAG, .at = take_token(p), .number = value != 0});
}

// Inside a container, a number lies in the text with something after it.
static int on_number(void *user, const char *digits, size_t length) {
    parser *p = user;
    sn_json_node node = {.type = SN_JSON_NUMBER, .at = take_token(p)};
    if (digits != node.at || length >= (size_t)(p->text->end - node.at))
        digits = sn_copy_text(p->context, digits, length);
    return digits && sn_scan_decimal(digits, &node.number) && push(p, node);
}

// YAJL lets overlong forms and surrogates through.
static const char *take_text(parser *p, const char *at, const unsigned char *bytes, size_t length) {
    for (size_t i = 0, size; i < length; i += size) {
        size = bytes[i] < 0x80 ? 1 : sn_utf8_length((const char *)bytes + i, length - i);
        if (size > 0) continue;
        *p->fault =
            (sn_json_fault){at + 1 + i < p->taken ? at + 1 + i : at, "a string is not UTF-8"};
        return NULL;
    }
    return sn_copy_text(p->context, (const char *)bytes, length);
}

static int on_text(void *p, const unsigned char *bytes, size_t length) {
    sn_json_node node = {.type = SN_JSON_TEXT, .count = (int32_t)length, .at = take_token(p)};
    node.text = take_text(p, node.at, bytes, length);
    return node.text && push(p, node);
}

static int on_key(void *user, const unsigned char *bytes, size_t length) {
    parser *p = user;
    p->key = take_text(p, take_token(p), bytes, length);
    return p->key != NULL;
}

static int open_container(parser *p, sn_json_type type) {
    const char *at = take_token(p);
    if (p->depth == SN_MAX_JSON_DEPTH) {
        *p->fault = (sn_json_fault){at, "it nests over 2048 deep, the limit"};
        return false;
    }
    p->opened[p->depth++] = p->count;
    return push(p, (sn_json_node){.type = type, .at = at});
}

static int on_object(void *p) {
    return open_container(p, SN_JSON_OBJECT);
}

static int on_list(void *p) {
    return open_container(p, SN_JSON_LIST);
}

static bool index_keys(sn_context *context, sn_json_node *object) {
    sn_name_index *keys = object->count > MOST_SEARCHED ? SN_NEW(context, sn_name_index, 1) : NULL;
    object->keys = keys;
    for (int32_t i = 0; keys && i < object->count; i++) {
        if (!sn_name_set(context, keys, object->items[i].key, i)) return false;
    }
    return keys || object->count <= MOST_SEARCHED;
}

static int on_close(void *user) {
    parser *p = user;
    take_token(p);
    const size_t first = p->opened[--p->depth] + 1, count = p->count - first;
    sn_json_node *node = &p->stack[first - 1];
    node->count = (int32_t)count; // a file of 2 GiB holds fewer than INT32_MAX
    node->items = SN_NEW(p->context, sn_json_node, count);
    if (!node->items) return false;
    memcpy(node->items, node + 1, count * sizeof *node);
    p->count = first;
    return node->type == SN_JSON_LIST || index_keys(p->context, node);
}

// Its words, less the "parse error: " before them and the full stop after.
static void explain(parser *p) {
    unsigned char *message = yajl_get_error(p->yajl, 0, NULL, 0);
    const char *colon = message ? strstr((const char *)message, ": ") : NULL,
               *words = colon ? colon + 2 : "";
    size_t length = strlen(words);
    while (length > 0 && strchr(".\n", words[length - 1])) length--;
    const char *what = sn_copy_text(p->context, words, length);
    *p->fault = (sn_json_fault){take_token(p), what ? what : ""};
}

static bool parse(parser *p) {
    static const yajl_callbacks callbacks = {on_null,   on_flag, NULL,      NULL,
                                             on_number, on_text, on_object, on_key,
                                             on_close,  on_list, on_close};
    if (setjmp(p->no_memory)) return false;
    const sn_plain_text *text = p->text;
    p->yajl =
        yajl_alloc(&callbacks, &(yajl_alloc_funcs){allocate, reallocate, leave_to_context, p}, p);
    yajl_config(p->yajl, yajl_dont_validate_strings, 1);
    yajl_status status =
        yajl_parse(p->yajl, (const unsigned char *)text->begin, (size_t)(text->end - text->begin));
    if (status == yajl_status_error) explain(p);
    if (status == yajl_status_ok && (status = yajl_complete_parse(p->yajl)) == yajl_status_error)
        p->fault->at = text->end;
    return status == yajl_status_ok;
}

sn_json_node *sn_parse_json(sn_context *context, const sn_plain_text *text, sn_json_fault *fault) {
    parser *p = SN_NEW(context, parser, 1);
    *fault = (sn_json_fault){text->begin, "there is too little memory for it"};
    if (!p) return NULL;
    p->context = context, p->text = text, p->fault = fault, p->taken = text->begin;
    return parse(p) ? p->stack : NULL;
}

sn_json_node *sn_node_member(const sn_json_node *object, const char *key) {
    int32_t index = sn_node_count(object, SN_JSON_OBJECT) - 1;
    if (index >= 0 && object->keys) {
        index = sn_name_find(object->keys, key);
    } else {
        while (index >= 0 && (object->items[index].key[0] != key[0] ||
                              strcmp(object->items[index].key, key) != 0))
            index--;
    }
    return index >= 0 ? &object->items[index] : NULL;
}

bool sn_add_member(sn_context *context, sn_json_node *object, sn_json_node member) {
    sn_json_node *items = SN_NEW(context, sn_json_node, object->count + 1);
    if (!items) return false;
    for (int32_t i = 0; i < object->count; i++) items[i] = object->items[i];
    items[object->count++] = member;
    object->items = items;
    return index_keys(context, object);
}
