#include "header.h"

#include "draw/prose.h"
#include "scene/name_index.h"
#include "scene/text.h"
#include "session.h"
#include "sinew/sinew.h"
#include "sinew/sockets.h"

#include <ctype.h>
#include <string.h>

typedef struct constant {
    const char *identifier;
    const char *name;    // NULL for the count that ends an enum
    const char *heading; // of the enum that it begins, or NULL
    int32_t value;
    bool clashes;
} constant;

typedef struct header {
    sn_context *context;
    const sn_pack *pack;
    const char *prefix;
    size_t count;
    constant *constants;
    sn_name_index taken; // each identifier, with the last number that was put after it
} header;

static uint32_t code_point(const char *text, size_t length) {
    uint32_t point = (unsigned char)text[0] & (0xffu >> (length + 1));
    for (size_t i = 1; i < length; i++) point = point << 6 | ((unsigned char)text[i] & 0x3f);
    return point;
}

// Adds the words of `name` in capitals, an underscore before each: "isBlocking" is IS_BLOCKING. A
// character beyond ASCII is a word of its own, such as U00E9.
static void say_words(sn_prose *words, const char *name) {
    int last = 0;
    for (size_t left = strlen(name), length; left > 0; name += length, left -= length) {
        length = sn_utf8_length(name, left);
        int letter = length == 1 && isalnum(*name) ? *name : 0;
        bool begins_word = !last || !letter || (islower(last) && isupper(letter));
        const char *gap = begins_word && words->length > 0 ? "_" : "";
        if (letter) sn_say(words, "%s%c", gap, toupper(letter));
        if (length > 1) sn_say(words, "%sU%04X", gap, code_point(name, length));
        if (length == 0) length = 1;
        last = letter;
    }
}

static const char *choose_prefix(sn_context *context, const sn_pack *pack, const char *path) {
    const char *name = sn_get_pack_info(pack).name, *file = file_name(path);
    if (!name[0]) name = sn_copy_text(context, file, strcspn(file, "."));
    sn_prose words = {.context = context};
    say_words(&words, name ? name : "");
    const char *prefix = sn_format(context, "%s_", sn_said(&words));
    if (!prefix) return NULL;
    bool is_ours = strncmp(prefix, "SN_", 3) == 0;
    if (isalpha(prefix[0]) && !is_ours) return prefix;
    return sn_format(context, "GRAPH_%s", words.length ? prefix : "");
}

static bool add(header *all, constant item) {
    constant *constants = sn_grow(all->context, all->constants, all->count, sizeof *constants);
    if (!constants || !item.identifier) return false;
    all->constants = constants;
    constants[all->count++] = item;
    return true;
}

typedef struct family {
    const char *kind, *heading;
    int32_t count, layer; // the layer is that of states
    const char *(*name_of)(const sn_pack *pack, int32_t layer, int32_t index);
} family;

static bool add_family(header *all, family group) {
    for (int32_t i = 0; i <= group.count; i++) {
        const char *name = i < group.count ? group.name_of(all->pack, group.layer, i) : NULL;
        sn_prose words = {.context = all->context};
        sn_say(&words, "%s%s", all->prefix, group.kind);
        size_t stem = words.length;
        say_words(&words, name ? name : "count");
        if (words.length == stem) sn_say(&words, "_%d", i);
        if (!add(all, (constant){words.text, name, i == 0 ? group.heading : NULL, .value = i}))
            return false;
    }
    return true;
}

static const char *input_name(const sn_pack *pack, int32_t layer, int32_t index) {
    return (void)layer, sn_get_input(pack, index).name;
}

static const char *layer_name(const sn_pack *pack, int32_t layer, int32_t index) {
    return (void)layer, sn_get_layer(pack, index).name;
}

static const char *label_name(const sn_pack *pack, int32_t layer, int32_t index) {
    return (void)layer, sn_label_name(pack, index);
}

static const char *clip_name(const sn_pack *pack, int32_t layer, int32_t index) {
    return (void)layer, sn_get_clip(pack, index).name;
}

static const char *socket_name(const sn_pack *pack, int32_t layer, int32_t index) {
    return (void)layer, sn_get_socket(pack, index).name;
}

static bool add_states(header *all, int32_t index) {
    sn_layer_info layer = sn_get_layer(all->pack, index);
    sn_prose kind = {.context = all->context};
    sn_say(&kind, "STATE");
    say_words(&kind, layer.name);
    const char *heading = sn_format(
        all->context, "The states of layer %d, for sn_is_in_state and sn_go_to_state", index);
    return heading && add_family(all, (family){sn_said(&kind), heading, layer.state_count, index,
                                               sn_state_name});
}

static bool collect(header *all) {
    const sn_pack *pack = all->pack;
    const family families[] = {
        {"INPUT", "Inputs", sn_input_count(pack), .name_of = input_name},
        {"LAYER", "Layers", sn_layer_count(pack), .name_of = layer_name},
        {"EVENT", "Labels, for sn_event.label and sn_is_window_open", sn_label_count(pack),
         .name_of = label_name},
        {"CLIP", "Clips", sn_get_pack_info(pack).clip_count, .name_of = clip_name},
        {"SOCKET", "Sockets", sn_socket_count(pack), .name_of = socket_name}};
    for (size_t i = 0; i < SN_COUNT_OF(families); i++) {
        if (!add_family(all, families[i])) return false;
    }
    for (int32_t i = 0; i < sn_layer_count(pack); i++) {
        if (sn_get_layer(pack, i).state_count > 0 && !add_states(all, i)) return false;
    }
    return true;
}

static bool claim(header *all, constant *item) {
    item->clashes = sn_name_find(&all->taken, item->identifier) != SN_NONE;
    return item->clashes || sn_name_set(all->context, &all->taken, item->identifier, 1);
}

static bool number_clash(header *all, constant *item) {
    const char *stem = item->identifier;
    int32_t number = sn_name_find(&all->taken, stem);
    while (item->clashes) {
        item->identifier = sn_format(all->context, "%s_%d", stem, ++number);
        if (!item->identifier || !claim(all, item)) return false;
    }
    return sn_name_set(all->context, &all->taken, stem, number);
}

// Counts choose first and clashes last, so that no made-up identifier takes a name's own.
static bool settle_clashes(header *all) {
    constant *end = all->constants + all->count;
    bool done = true;
    for (constant *item = all->constants; item < end; item++)
        done &= item->name || claim(all, item);
    for (constant *item = all->constants; item < end; item++)
        done &= !item->name || claim(all, item);
    for (constant *item = all->constants; item < end; item++) done &= number_clash(all, item);
    return done;
}

static void escape_in_comment(sn_prose *text, char character) {
    sn_say(text, "\\%c", character);
}

static void say_constant(sn_prose *text, const constant *item) {
    if (item->heading) sn_say(text, "\n// %s.\nenum {\n", item->heading);
    sn_say(text, "    %s = %d", item->identifier, item->value);
    if (!item->name) {
        sn_say(text, "\n};\n");
        return;
    }
    // The closing quote keeps a backslash, or its trigraph, from the line's end.
    sn_say(text, ", // \"");
    sn_say_escaped(text, item->name, "\\\"", escape_in_comment);
    sn_say(text, "\"\n");
}

bool make_header(sn_context *context, const sn_pack *pack, sn_output *output) {
    header all = {context, pack, .prefix = choose_prefix(context, pack, output->path)};
    if (!all.prefix || !collect(&all) || !settle_clashes(&all)) return false;
    sn_prose text = {.context = context};
    sn_say(&text,
           "// Written by sinew bake. These numbers hold for the pack that was baked with them.\n");
    sn_say(&text, "#ifndef %sSINEW_CONSTANTS_H\n#define %sSINEW_CONSTANTS_H\n", all.prefix,
           all.prefix);
    for (size_t i = 0; i < all.count; i++) say_constant(&text, &all.constants[i]);
    sn_say(&text, "\n#endif\n");
    *output = (sn_output){output->path, text.text, text.length};
    return context->error_count == 0;
}
