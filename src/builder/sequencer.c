#include "pack/sequencer/sequencer.h"
#include "builder/draft.h"

#include <string.h>

static void put_step(sn_builder *b, sn_draft *to, sn_root step) {
    const double parts[] = {step.x, step.y, step.z, sn_in_degrees(step.yaw)};
    if (sn_any_nonzero(parts, 4)) sn_put_numbers(b, to, "step", parts, 4);
}

static bool has_target(const sn_command_desc *command) {
    return command->opcode == SN_OPCODE_LOOP || command->opcode == SN_OPCODE_EXIT ||
           command->opcode == SN_OPCODE_JUMP;
}

static const char *effect_text(sn_builder *b, const char *name, int32_t number) {
    if (name && strpbrk(name, " \t"))
        SN_MISUSE(b, "a sound's name is one word, not \"%.80s\"", name);
    return name ? name : sn_format(&b->context, "%d", number);
}

// A label is named after the number of its command.
static const char *text_of(sn_builder *b, const sn_command_desc *c) {
    sn_context *context = &b->context;
    const char *name = sn_opcode_name((int32_t)c->opcode), *effect = NULL;
    switch (c->opcode) {
    case SN_OPCODE_LOOP: return sn_format(context, "loop %d %d", c->target, c->value);
    case SN_OPCODE_EXIT:
    case SN_OPCODE_JUMP: return sn_format(context, "%s %d", name, c->target);
    case SN_OPCODE_SOUND:
        effect = effect_text(b, c->name, c->value);
        return effect ? sn_format(context, "sound %s %d", effect, c->rate) : NULL;
    case SN_OPCODE_BREAKPOINT: return c->value ? "breakpoint on" : "breakpoint off";
    case SN_OPCODE_EVENT:
        return c->name ? sn_format(context, "event %s", c->name)
                       : sn_format(context, "event %d", c->value);
    case SN_OPCODE_DELAY:
        return c->value == SN_DELAY_HOLD ? "delay hold" : sn_format(context, "delay %d", c->value);
    default: return name;
    }
}

static void put_command(sn_builder *b, sn_draft *list, const sn_command_desc *command,
                        int32_t count) {
    SN_NEED_KNOWN(b, command);
    if (!sn_opcode_name((int32_t)command->opcode)) {
        SN_MISUSE(b, "%d is no opcode", (int)command->opcode);
    } else if (has_target(command) && !sn_is_index(command->target, (int64_t)count + 1)) {
        SN_MISUSE(b, "its `target` is %d, but the group has %d commands", command->target, count);
    } else if (command->opcode == SN_OPCODE_FRAME) {
        sn_draft *frame = sn_put_map(b, list, NULL);
        sn_put_number(b, frame, "frame", command->value);
        put_step(b, frame, command->step);
    } else {
        sn_put_text(b, list, NULL, text_of(b, command));
    }
}

static void put_commands(sn_builder *b, sn_draft *group, const sn_group_desc *desc) {
    const int32_t count = sn_usable_count(b, "commands", desc->commands, desc->command_count);
    sn_draft *list = sn_put_list(b, group, "do");
    bool *is_target = SN_NEW(&b->context, bool, (size_t)count + 1);
    for (int32_t i = 0; is_target && i < count; i++) {
        const sn_command_desc *command = &desc->commands[i];
        if (has_target(command) && sn_is_index(command->target, (int64_t)count + 1))
            is_target[command->target] = true;
    }
    for (int32_t i = 0; is_target && i <= count && !b->is_full; i++) {
        const char *subject = sn_narrow_subject(b, "commands", NULL, i);
        if (is_target[i]) sn_put_text(b, list, NULL, sn_format(&b->context, "%d:", i));
        if (i < count) put_command(b, list, &desc->commands[i], count);
        b->subject = subject;
    }
}

static void put_group(sn_builder *b, sn_draft *groups, const sn_group_desc *desc) {
    SN_NEED_KNOWN(b, desc);
    const char *key = sn_new_key(b, groups, desc->name);
    if (!key) return;
    sn_draft *group = sn_put_whole(b, groups, key);
    sn_put_nonzero(b, group, "speed", desc->speed);
    sn_put_amount(b, group, "priority", desc->priority);
    sn_put_flag(b, group, "interrupts", desc->interrupts);
    sn_put_flag(b, group, "terminal", desc->terminal);
    sn_put_texts(b, group, "tags", desc->tags, desc->tag_count);
    sn_put_text(b, group, "clip", desc->clip);
    sn_put_text(b, group, "morphs", desc->morphs);
    put_step(b, group, desc->step);
    put_commands(b, group, desc);
}

static void put_sounds(sn_builder *b, sn_draft *to, const sn_sequencer_desc *desc) {
    const int32_t count = sn_usable_count(b, "sounds", desc->sounds, desc->sound_count);
    sn_draft *sounds = sn_put_map(b, to, "sounds");
    for (const sn_sound_desc *s = desc->sounds; s < SN_END(desc->sounds, count); s++) {
        SN_NEED_KNOWN(b, s);
        const char *id = effect_text(b, s->name, s->id);
        sn_draft *swaps = id ? sn_branch(b, sounds, id, SN_VALUE_MAP) : NULL;
        const char *surface = swaps ? sn_new_key(b, swaps, s->surface) : NULL;
        if (surface) sn_put_text(b, swaps, surface, effect_text(b, s->effect_name, s->effect));
    }
}

void sn_put_sequencer(sn_builder *b, sn_draft *layer, const sn_sequencer_desc *desc) {
    SN_NEED_KNOWN(b, desc);
    sn_draft *to = sn_put_whole(b, layer, "sequencer");
    sn_put_nonzero(b, to, "rate", desc->rate);
    sn_put_text(b, to, "default", desc->default_group);
    sn_put_text(b, to, "clip", desc->clip);
    sn_put_text(b, to, "morphs", desc->morphs);
    sn_put_flag(b, to, "smooth", desc->smooth);
    sn_put_texts(b, to, "surfaces", desc->surfaces, desc->surface_count);
    sn_put_text(b, to, "surface", desc->surface);
    put_sounds(b, to, desc);
    const int32_t count = sn_usable_count(b, "groups", desc->groups, desc->group_count);
    sn_draft *groups = sn_put_map(b, to, "groups");
    for (int32_t i = 0; i < count; i++) {
        const char *subject = sn_narrow_subject(b, "group", desc->groups[i].name, i);
        put_group(b, groups, &desc->groups[i]);
        b->subject = subject;
    }
}
