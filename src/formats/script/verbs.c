#include "formats/script/verbs.h"

#include "document/spelling.h"
#include "pack/motions.h"
#include "scene/text.h"

#include <string.h>

#define THEN_FADE ", and then perhaps a fade in seconds"

static const struct {
    const char *name;
    int32_t least, most;
    const char *wanted;
} verbs[] = {
    [SN_HAPPEN_PLAY] = {"play", 1, 2,
                        "a clip's name (in quotes, if it is such as \"#2\")" THEN_FADE},
    [SN_HAPPEN_LOOP] = {"loop", 1, 2,
                        "a clip's name (in quotes, if it is such as \"#2\")" THEN_FADE},
    [SN_HAPPEN_STOP] = {"stop", 0, 1, "a fade in seconds, or no value"},
    [SN_HAPPEN_GOTO] = {"goto", 1, 2, "a state's name" THEN_FADE},
    [SN_HAPPEN_SEEK] = {"seek", 1, 1, "one time, in seconds"},
    [SN_HAPPEN_SPEED] = {"speed", 1, 1, "one number"},
    [SN_HAPPEN_PAUSE] = {"pause", 0, 0, "no value"},
    [SN_HAPPEN_RESUME] = {"resume", 0, 0, "no value"},
    [SN_HAPPEN_REVERSE] = {"reverse", 0, 0, "no value"},
    [SN_HAPPEN_WEIGHT] = {"weight", 1, 1, "one number, from 0 to 1"},
};

bool sn_verb_reader_init(sn_context *context, const sn_pack *pack, sn_verb_reader *r) {
    *r = (sn_verb_reader){.context = context, .clip_count = sn_get_pack_info(pack).clip_count};
    bool done = true;
    for (int32_t i = SN_HAPPEN_PLAY; done && i < (int32_t)SN_COUNT_OF(verbs); i++) {
        done = sn_name_set(context, &r->verbs, verbs[i].name, i);
    }
    for (int32_t i = 0; done && i < r->clip_count; i++) {
        done = sn_name_add(context, &r->clips, sn_get_clip(pack, i).name, i);
    }
    for (int32_t i = 0; done && i < sn_layer_count(pack); i++) {
        sn_layer_info layer = sn_get_layer(pack, i);
        done = sn_name_set(context, &r->layers, layer.name, i);
        for (int32_t state = 0; done && state < layer.state_count; state++) {
            done = sn_name_set(context, &r->states[i], sn_state_name(pack, i, state), state);
        }
    }
    return done;
}

static int32_t find_layer(const sn_verb_reader *r, const char *name, size_t length) {
    for (int32_t i = 0; i < r->layers.count; i++) {
        const sn_named *layer = &r->layers.entries[i];
        if (strncmp(layer->name, name, length) == 0 && !layer->name[length]) return layer->value;
    }
    return SN_NONE;
}

bool sn_looks_like_verb(const sn_verb_reader *r, const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && (find_layer(r, name, (size_t)(dot - name)) != SN_NONE ||
                   sn_name_find(&r->verbs, dot + 1) != SN_NONE);
}

static bool refuse_verb(const sn_verb_reader *r, const sn_script_word *name, const char *verb) {
    sn_place place = name->place;
    for (const char *c = name->text; c < verb; c++) place.column += (*c & 0xc0) != 0x80;
    if (strcmp(verb, "request") == 0) {
        return SN_FAIL(r->context, place, "`request`, a layer's verb," SN_NOT_SUPPORTED);
    }
    sn_hint hint = {.wanted = verb};
    for (int32_t i = 0; i < r->verbs.count; i++) sn_hint_offer(&hint, r->verbs.entries[i].name);
    return SN_FAIL(r->context, place, "a layer has no verb \"%.80s\"%s", verb,
                   *sn_hint_text(&hint) ? sn_hint_text(&hint)
                                        : "; choose from play, loop, stop, goto, seek, speed, "
                                          "pause, resume, reverse and weight");
}

static bool read_name(const sn_verb_reader *r, const sn_script_word *name, sn_happening *out) {
    const char *dot = strrchr(name->text, '.');
    size_t length = (size_t)(dot - name->text);
    out->layer = find_layer(r, name->text, length);
    if (out->layer == SN_NONE) {
        const char *layer = sn_copy_text(r->context, name->text, length);
        if (layer) sn_report_unknown(r->context, name->place, &r->layers, "layer", layer);
        return false;
    }
    int32_t kind = sn_name_find(&r->verbs, dot + 1);
    if (kind == SN_NONE) return refuse_verb(r, name, dot + 1);
    out->kind = (sn_happening_kind)kind;
    return true;
}

static bool read_subject(const sn_verb_reader *r, const sn_script_word *word, sn_happening *out) {
    bool is_state = out->kind == SN_HAPPEN_GOTO;
    const sn_name_index *names = is_state ? &r->states[out->layer] : &r->clips;
    out->index = sn_name_find(names, word->text);
    if (out->index == SN_NONE && !is_state) out->index = sn_parse_index(word->text, r->clip_count);
    if (out->index != SN_NONE) return true;
    sn_report_unknown(r->context, word->place, names, is_state ? "state" : "clip", word->text);
    return false;
}

static bool read_time(sn_context *context, const sn_script_word *word, sn_time most,
                      sn_time *time) {
    double seconds = 0;
    bool is_number = sn_parse_number(word->text, &seconds);
    *time = sn_seconds(seconds);
    return (is_number && seconds >= 0 && *time <= most) ||
           SN_FAIL(context, word->place, "\"%.80s\" is not a number of seconds from 0 to %g%s",
                   word->text, sn_to_seconds(most), sn_number_advice(word->text));
}

static bool read_factor(sn_context *context, const sn_script_word *word, double least, double most,
                        sn_happening *out) {
    double number = 0;
    if (!sn_word_number(context, word, &number)) return false;
    out->value[0] = (float)number;
    return (number >= least && number <= most) ||
           SN_FAIL(context, word->place, "a layer's %s runs from %g to %g", verbs[out->kind].name,
                   least, most);
}

bool sn_read_verb(const sn_verb_reader *r, const sn_script_line *line, sn_happening *out) {
    sn_context *context = r->context;
    const sn_script_word *values = &line->words[2];
    if (!read_name(r, &line->words[1], out)) return false;
    int32_t least = verbs[out->kind].least, most = verbs[out->kind].most;
    if (!sn_check_value_count(context, line, least, most, verbs[out->kind].wanted)) return false;
    switch (out->kind) {
    case SN_HAPPEN_SEEK: return read_time(context, values, SN_MAX_CLIP_DURATION, &out->duration);
    case SN_HAPPEN_SPEED: return read_factor(context, values, -SN_MAX_SPEED, SN_MAX_SPEED, out);
    case SN_HAPPEN_WEIGHT: return read_factor(context, values, 0, 1, out);
    default: break;
    }
    if (least > 0 && !read_subject(r, values, out)) return false;
    return line->count == 2 + least ||
           read_time(context, &values[least], SN_MAX_STEP, &out->duration);
}

typedef struct pace {
    float speeds[SN_MAX_LAYERS]; // that a resume returns to
    bool paused[SN_MAX_LAYERS];
} pace;

void sn_work_out_speeds(sn_script *script) {
    pace now = {0};
    for (int32_t i = 0; i < SN_MAX_LAYERS; i++) now.speeds[i] = 1;
    pace saved = now;
    for (sn_happening *h = script->happenings; h < script->happenings + script->count; h++) {
        float *speed = &now.speeds[h->layer];
        bool *paused = &now.paused[h->layer];
        switch (h->kind) {
        case SN_HAPPEN_SAVE: saved = now; continue;
        case SN_HAPPEN_RESTORE: now = saved; continue;
        case SN_HAPPEN_PAUSE: *paused = true; break;
        case SN_HAPPEN_RESUME: *paused = false; break;
        case SN_HAPPEN_REVERSE: *speed = -*speed; break;
        case SN_HAPPEN_SPEED:
            *paused = h->value[0] == 0;
            if (!*paused) *speed = h->value[0];
            break;
        default: continue;
        }
        h->value[0] = *paused ? 0 : *speed;
    }
}
