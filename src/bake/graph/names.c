#include "bake/graph/compiler.h"

#include "scene/text.h"

int32_t sn_resolve_input(const sn_compiler *compiler, sn_word name) {
    int32_t input = sn_name_find(&compiler->input_names, name.text);
    if (input == SN_NONE) {
        sn_report_unknown(compiler->context, name.place, &compiler->input_names, "input",
                          name.text);
    }
    return input;
}

// Searching for a near name is slow, and pointless once messages are no longer kept.
static bool wants_hints(const sn_compiler *compiler) {
    return compiler->context->error_count < SN_MAX_MESSAGES;
}

int32_t sn_resolve_state(const sn_compiler *compiler, const sn_compiler_layer *layer,
                         sn_word name) {
    int32_t state = sn_name_find(&layer->states, name.text);
    if (state != SN_NONE) return state;
    sn_hint hint = {.wanted = name.text};
    for (int32_t i = 0; wants_hints(compiler) && i < layer->states.count; i++) {
        sn_hint_offer(&hint, layer->states.entries[i].name);
    }
    sn_report_error(compiler->context, name.place, "no state \"%s\" in layer \"%s\"%s", name.text,
                    layer->source->name.text, sn_hint_text(&hint));
    return SN_NONE;
}

int32_t sn_resolve_clip(const sn_compiler *compiler, sn_word name) {
    const sn_scene *scene = compiler->scene;
    int32_t clip = sn_scene_find_clip(scene, name.text);
    if (clip != SN_NONE) return clip;
    sn_hint hint = {.wanted = name.text};
    for (int32_t i = 0; wants_hints(compiler) && i < scene->clip_count; i++) {
        sn_hint_offer(&hint, scene->clips[i].name);
    }
    const char *advice = scene->clip_count > 0 ? "; `sinew info` lists a character's clips"
                                               : "; the character has none, so add it to `clips`";
    sn_report_error(compiler->context, name.place, "no clip \"%s\"%s", name.text,
                    *sn_hint_text(&hint) ? sn_hint_text(&hint) : advice);
    return SN_NONE;
}

void sn_declare(const sn_compiler *compiler, sn_name_index *names, const char *what, sn_word name,
                int32_t value) {
    if (!name.text[0]) {
        sn_report_error(compiler->context, name.place, "this %s has no name; give it one", what);
    } else if (sn_name_find(names, name.text) != SN_NONE) {
        sn_report_error(compiler->context, name.place, "a second %s is named \"%s\"; rename one",
                        what, name.text);
    } else {
        sn_name_set(compiler->context, names, name.text, value);
    }
}
