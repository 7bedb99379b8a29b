// A builder's life, the packs that it draws on, and the bake.
#include "builder/draft.h"

#include "bake/bake.h"
#include "base/error.h"
#include "base/float_mode.h"
#include "builder/unpack.h"
#include "document/document.h"

#include <float.h>
#include <stdlib.h>

static const char *name_of_pack(sn_builder *b, const sn_pack *pack) {
    int32_t count = b->pack_names.count;
    for (int32_t i = 0; i < count; i++) {
        if (b->packs[i] == pack) return b->pack_names.entries[i].name;
    }
    const char *name =
        b->base ? sn_format(&b->context, "pack %d of variant %d", count + 1, b->generation)
                : sn_format(&b->context, "pack %d", count + 1);
    const sn_pack **packs =
        sn_grow(&b->context, (void *)b->packs, (size_t)count, sizeof(sn_pack *));
    if (!name || !packs || !sn_name_set(&b->context, &b->pack_names, name, count)) return NULL;
    b->packs = packs;
    packs[count] = pack;
    return name;
}

void sn_put_source(sn_builder *b, sn_draft *to, const sn_source_desc *source) {
    SN_NEED_KNOWN(b, source);
    if (source->pack) sn_put_text(b, to, "file", name_of_pack(b, source->pack));
    sn_put_nonzero(b, to, "scale", source->scale);
    sn_put_text(b, to, "up", source->z_up ? "z" : NULL);
}

static void put_character(sn_builder *b, const sn_builder_desc *desc) {
    const sn_source_desc *source = &desc->character;
    b->subject = "character";
    if (source->pack) {
        sn_draft *character = sn_put_whole(b, b->root, "character");
        sn_put_source(b, character, source);
        sn_put_texts(b, character, "hide", desc->hide, desc->hide_count);
    } else if (!SN_IS_KNOWN(source)) {
        sn_refuse_unknown(b);
    } else if (source->scale != 0 || source->z_up || desc->hide_count != 0) {
        SN_MISUSE(b, "`pack` is NULL, so there is nothing to convert or hide");
    }
}

static void extend(sn_builder *b, const sn_builder *base) {
    if (base->generation + 1 == SN_MAX_GENERATIONS) {
        SN_MISUSE(b, "a chain of `extends` can have %d builders, and this is one more",
                  SN_MAX_GENERATIONS);
        return;
    }
    b->base = base;
    b->generation = base->generation + 1;
}

sn_builder *sn_builder_create(const sn_builder_desc *desc, sn_error *error) {
    sn_builder *b = calloc(1, sizeof *b);
    if (b) b->root = SN_NEW(&b->context, sn_draft, 1);
    if (!b || !b->root) {
        sn_builder_destroy(b);
        sn_set_error(error, SN_ERROR_MEMORY, "out of memory");
        return NULL;
    }
    sn_begin_call(b, "graph", desc ? desc->name : NULL);
    b->root->value = (sn_value){.kind = SN_VALUE_MAP, .place = sn_in_file(b->subject), .text = ""};
    sn_put_number(b, b->root, "sinew", 1);
    SN_NEED_KNOWN(b, desc);
    if (desc && desc->name && desc->name[0]) sn_put_text(b, b->root, "name", desc->name);
    if (desc && desc->extends) extend(b, desc->extends);
    if (desc) put_character(b, desc);
    sn_end_call(b);
    return b;
}

void sn_builder_destroy(sn_builder *b) {
    if (!b) return;
    sn_context_free(&b->context);
    sn_context_free(&b->baking);
    free(b);
}

static bool load_model(void *user, sn_word file, sn_scene *scene) {
    sn_builder *b = user;
    const sn_builder *owner = b;
    while (sn_name_find(&owner->pack_names, file.text) == SN_NONE) owner = owner->base;
    const sn_pack *pack = owner->packs[sn_name_find(&owner->pack_names, file.text)];
    return sn_unpack(&b->baking, pack, file.text, scene);
}

static bool check_bound(sn_context *context, const char *field, double metres) {
    return (metres >= 0 && metres <= FLT_MAX) ||
           SN_FAIL(context, sn_in_file("bake"), "`%s` needs a length above 0, or 0 for the default",
                   field);
}

static bool bake(sn_builder *b, const sn_bake_desc *desc, sn_baked *baked) {
    sn_context *context = &b->baking;
    sn_document document = {.path = b->root->value.place.file,
                            .root_count = b->generation + 1,
                            .load_model = load_model,
                            .user = b};
    for (const sn_builder *each = b; each; each = each->base) {
        document.roots[each->generation] = &each->root->value;
    }
    sn_bake_options options = {.tolerance = desc->tolerance,
                               .shell = desc->shell,
                               .preset = desc->preset,
                               .jobs = desc->jobs,
                               .no_mesh = desc->no_mesh,
                               .no_poses = desc->no_poses,
                               .is_library = desc->library};
    sn_scene scene;
    if (desc->preset != SN_PRESET_DESKTOP && desc->preset != SN_PRESET_MOBILE)
        return SN_FAIL(context, sn_in_file("bake"), "%d is not an sn_preset", (int)desc->preset);
    return check_bound(context, "tolerance", desc->tolerance) &&
           check_bound(context, "shell", desc->shell) &&
           sn_read_document(context, &document, &scene) &&
           sn_bake(context, &scene, &options, baked);
}

// The mistakes in the calls to a builder or to one of its bases, or NULL.
static const sn_context *misuses_of(const sn_builder *b) {
    while (b && b->context.error_count == 0) b = b->base;
    return b ? &b->context : NULL;
}

static const sn_context *messages_of(const sn_builder *b) {
    const sn_context *misuses = misuses_of(b);
    return misuses ? misuses : &b->baking;
}

static void explain(const sn_context *context, sn_error *error) {
    const sn_message *first = context->messages;
    while (first && !first->is_error) first = first->next;
    sn_status status = context->is_out_of_memory ? SN_ERROR_MEMORY : SN_ERROR_ARGUMENT;
    const char *text = first ? first->text : "out of memory";
    if (context->error_count > 1) {
        sn_set_error(error, status, "%.440s (and %d more: see sn_get_builder_message)", text,
                     context->error_count - 1);
    } else {
        sn_set_error(error, status, "%s", text);
    }
}

const void *sn_builder_bake(sn_builder *b, const sn_bake_desc *desc, size_t *size,
                            sn_error *error) {
    static const sn_bake_desc defaults;
    if (size) *size = 0;
    if (!b || !size) {
        sn_set_error(error, SN_ERROR_ARGUMENT, "sn_builder_bake: %s is NULL",
                     b ? "`size`" : "the builder");
        return NULL;
    }
    if (!SN_CHECK_KNOWN(desc, sn_bake_desc, error) ||
        (desc && !SN_CHECK_KNOWN(desc->jobs, sn_jobs, error)))
        return NULL;
    sn_context_free(&b->baking);
    sn_baked baked = {0};
    sn_float_mode host = sn_float_mode_enter();
    bool done = !misuses_of(b) && bake(b, desc ? desc : &defaults, &baked);
    sn_float_mode_leave(host);
    if (!done) {
        explain(messages_of(b), error);
        return NULL;
    }
    *size = baked.size;
    return baked.bytes;
}

sn_builder_message sn_get_builder_message(const sn_builder *b, int32_t index) {
    const sn_message *message = b && index >= 0 ? messages_of(b)->messages : NULL;
    for (; message && index > 0; index--) message = message->next;
    if (!message) return (sn_builder_message){.text = NULL};
    return (sn_builder_message){.text = message->text, .is_error = message->is_error};
}
