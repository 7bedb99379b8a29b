#include "check/findings.h"
#include "json.h"

// Along a chain of states, all their scripts together would grow as the square of its length.
enum { MOST_STEPS_TO_A_STATE = 100 };

static void put_witness(cli_json *json, const sn_witness *witness) {
    sn_mark mark = sn_context_mark(json->context);
    if (witness && !witness->is_early)
        put_text(json, "witness", sn_script_of(json->context, witness));
    if (witness && witness->is_early) put_bool(json, "before_first_frame", true);
    sn_context_rewind(json->context, mark);
}

static void put_whereabouts(cli_json *json, const sn_file_report *r, int32_t index, int32_t layer) {
    const sn_machine_report *machine = index == SN_NONE ? NULL : &r->machines[index];
    put_text(json, "machine", machine ? machine->name : NULL);
    put_text(json, "layer", machine && layer != SN_NONE ? machine->layers[layer].name : NULL);
    if (machine && machine->artboard) {
        put_text(json, "artboard", machine->artboard);
        put_integer(json, "artboard_index", machine->artboard_index);
        put_integer(json, "machine_index", machine->index);
    }
    if (layer != SN_NONE) put_integer(json, "layer_index", layer);
}

static void put_finding(cli_json *json, const sn_file_report *r, const sn_finding *f) {
    open_object(json, NULL);
    put_text(json, "rule", sn_rule_id(f->rule));
    put_text(json, "severity", sn_severity_name(f->severity));
    put_whereabouts(json, r, f->machine, f->layer);
    open_array(json, "states");
    for (int32_t i = 0; i < f->state_count; i++) put_text(json, NULL, f->states[i]);
    close_array(json);
    open_array(json, "state_indices");
    for (int32_t i = 0; i < f->state_count; i++) put_integer(json, NULL, f->state_indices[i]);
    close_array(json);
    if (f->transition != SN_NONE) put_integer(json, "transition", f->transition);
    put_text(json, "message", f->message);
    put_text(json, "advice", f->advice);
    put_witness(json, f->witness);
    put_text(json, "name", f->name);
    put_text(json, "file", f->place.file);
    if (f->place.line > 0) {
        put_integer(json, "line", f->place.line);
        put_integer(json, "column", f->place.column);
    } else if (f->place.has_byte) {
        put_unsigned(json, "byte", f->place.byte);
    }
    close_object(json);
}

static void put_findings(cli_json *json, const char *key, const sn_file_report *r, bool accepted) {
    open_array(json, key);
    for (int32_t i = 0; i < r->finding_count; i++) {
        if (r->findings[i].is_accepted == accepted) put_finding(json, r, &r->findings[i]);
    }
    close_array(json);
}

static void put_layer(cli_json *json, const sn_layer_report *layer) {
    static const char *const verdicts[] = {"never", "yes", "undecided"};
    open_object(json, NULL);
    put_text(json, "name", layer->name);
    put_bool(json, "shortest", !layer->is_rough);
    open_array(json, "states");
    for (const sn_state_report *s = layer->states; s < SN_END(layer->states, layer->state_count);
         s++) {
        open_object(json, NULL);
        put_text(json, "name", s->name);
        put_integer(json, "index", s->index);
        put_text(json, "entered", verdicts[s->entered]);
        if (s->witness && s->witness->steps <= MOST_STEPS_TO_A_STATE) put_witness(json, s->witness);
        close_object(json);
    }
    close_array(json);
    close_object(json);
}

static void put_machine(cli_json *json, const sn_machine_report *machine) {
    open_object(json, NULL);
    put_text(json, "name", machine->name);
    if (machine->artboard) {
        put_text(json, "artboard", machine->artboard);
        put_integer(json, "artboard_index", machine->artboard_index);
        put_integer(json, "machine_index", machine->index);
    }
    open_array(json, "layers");
    for (int32_t i = 0; i < machine->layer_count; i++) put_layer(json, &machine->layers[i]);
    close_array(json);
    close_object(json);
}

static void put_file(cli_json *json, const sn_file_report *r) {
    open_object(json, NULL);
    put_text(json, "file", r->path);
    put_text(json, "tier", sn_tier_of(r));
    put_unsigned(json, "bytes", r->bytes);
    put_text(json, "format", r->format);
    put_findings(json, "findings", r, false);
    put_findings(json, "accepted", r, true);
    open_array(json, "undecided");
    for (const sn_doubt_report *d = r->doubts; d < SN_END(r->doubts, r->doubt_count); d++) {
        open_object(json, NULL);
        put_whereabouts(json, r, d->machine, d->layer);
        put_text(json, "message", d->message);
        close_object(json);
    }
    close_array(json);
    open_array(json, "assumptions");
    for (int32_t i = 0; i < r->assumption_count; i++) put_text(json, NULL, r->assumptions[i]);
    close_array(json);
    open_array(json, "machines");
    for (int32_t i = 0; i < r->machine_count; i++) put_machine(json, &r->machines[i]);
    close_array(json);
    close_object(json);
}

static void put_remarks(cli_json *json, const char *key, const char *text_key,
                        const sn_aside *remarks, int32_t count) {
    open_array(json, key);
    for (int32_t i = 0; i < count; i++) {
        open_object(json, NULL);
        put_text(json, "file", remarks[i].place.file);
        if (remarks[i].place.line > 0) put_integer(json, "line", remarks[i].place.line);
        put_text(json, text_key, remarks[i].text);
        close_object(json);
    }
    close_array(json);
}

void put_checkup(const sn_checkup *c) {
    cli_json *json = &(cli_json){.context = c->reader->context};
    open_object(json, NULL);
    put_text(json, "status", sn_checkup_status(c));
    open_array(json, "files");
    for (int32_t i = 0; i < c->file_count; i++) put_file(json, &c->files[i]);
    close_array(json);
    open_array(json, "dependencies");
    for (int32_t i = 0; i < c->dependency_count; i++) {
        open_object(json, NULL);
        put_text(json, "file", c->dependencies[i].file);
        put_text(json, "name", c->dependencies[i].name);
        close_object(json);
    }
    close_array(json);
    put_remarks(json, "skipped", "reason", c->skips, c->skip_count);
    put_remarks(json, "stale", "name", c->stale, c->stale_count);
    close_object(json);
}
