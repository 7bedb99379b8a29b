// Nodes and clusters go by number, so that users' names appear in labels alone.
#include "draw/graph/arrows.h"
#include "draw/graph/graph.h"
#include "draw/graph/label.h"
#include "draw/wording.h"

#include <string.h>

#define INK "#1f2530"
#define FAINT "#6b7585"
#define TIMED "#1f6fb2"
#define ANY "#c2570c"
#define FONT "fontname=\"Helvetica,Arial,sans-serif\""

static const sn_label_style title_style = {INK, 20, 60, .bold = true};
static const sn_label_style heading_style = {INK, 14, 60, .bold = true, .at_left = true};
static const sn_label_style subheading_style = {FAINT, 10, 60, .at_left = true};
static const sn_label_style name_style = {INK, 12, 24, .bold = true};
static const sn_label_style detail_style = {FAINT, 9, .columns = 34};
static const sn_label_style condition_style = {INK, 10, .columns = 26};
static const sn_label_style bundle_style = {ANY, 10, .columns = 26};
static const sn_label_style timing_style = {TIMED, 10, .columns = 26};

typedef struct diagram {
    const sn_pack *pack;
    const sn_graph *graph;
    sn_prose *out;
    sn_context *context;
    sn_arrow_facts *facts;
    bool *has_any; // of each machine, by its number
} diagram;

// A nested machine has its state's number, and the layers' own come after those.
static int32_t machine_number(const diagram *page, int32_t layer, int32_t state) {
    return state == SN_NONE ? page->graph->state_count + layer : state;
}

static bool is_machine(const diagram *page, int32_t state) {
    return state != SN_NONE && page->graph->states[state].motion == SN_NONE;
}

static const char *length_words(const diagram *page, const sn_motion_record *motion) {
    const sn_node_record *node = &page->graph->nodes[motion->node];
    sn_prose words = {.context = page->context};
    if (node->kind == SN_NODE_CLIP)
        sn_say(&words, "%.4g s", sn_to_seconds(page->pack->clips.records[node->clip].duration));
    if (node->kind != SN_NODE_NONE && motion->loop != SN_LOOP_ONCE) {
        sn_say_item(&words, motion->loop == SN_LOOP_REPEAT ? "loops" : "ping-pongs");
    }
    return sn_said(&words);
}

static void put_state(const diagram *page, int32_t index) {
    const sn_state_record *state = &page->graph->states[index];
    const sn_motion_record *motion = &page->graph->motions[state->motion];
    const char *name = sn_own_name(page->pack, index),
               *plays = sn_state_words(page->context, page->pack, state);
    sn_prose label = {.context = page->context};
    sn_label_paragraph(&label, name_style, name);
    if (strcmp(plays, name) != 0) sn_label_paragraph(&label, detail_style, plays);
    sn_label_paragraph(&label, detail_style, length_words(page, motion));
    if (state->terminal) sn_label_paragraph(&label, detail_style, "terminal");

    const char *look =
        motion->loop == SN_LOOP_ONCE ? "" : ", fillcolor=\"#e2effb\", color=\"#6f9fca\"";
    if (page->graph->nodes[motion->node].kind == SN_NODE_NONE) look = ", style=\"rounded,dashed\"";
    if (state->terminal) look = ", peripheries=2, fillcolor=\"#fbe6e4\", color=\"#b9554b\"";
    sn_say(page->out, "  s%d [", index);
    sn_put_label(page->out, &label);
    sn_say(page->out, "%s];\n", look);
}

// An arrow to a nested machine aims at its entry mark, and stops at its border.
static void put_node_name(const diagram *page, int32_t state) {
    sn_say(page->out, "%s%d", is_machine(page, state) ? "entry" : "s", state);
}

static void put_marks(const diagram *page, int32_t number, int32_t machine, int32_t entry) {
    const sn_state_record *states = page->graph->states;
    int32_t target = entry;
    while (states[target].parent != machine && states[target].parent != SN_NONE &&
           states[states[target].parent].entry == entry) {
        target = states[target].parent;
    }
    sn_say(page->out,
           "  entry%d [shape=point, width=0.14, color=\"" INK "\", fillcolor=\"" INK "\"];\n",
           number);
    if (page->has_any[number]) {
        sn_say(page->out,
               "  any%d [label=\"any\", shape=ellipse, style=filled, width=0.6, height=0.36, "
               "fontsize=11, "
               "fontcolor=\"" ANY "\", color=\"" ANY "\", fillcolor=\"#fff1e3\"];\n",
               number);
    }
    sn_say(page->out, "  entry%d -> ", number);
    put_node_name(page, target);
    sn_say(page->out, " [weight=4");
    if (is_machine(page, target)) sn_say(page->out, ", lhead=cluster%d", target);
    sn_say(page->out, "];\n");
}

static void put_bundle(const diagram *page, int32_t index) {
    const sn_arrow_record *arrows = &page->graph->arrows[index];
    sn_prose label = {.context = page->context};
    for (int32_t i = 0; i < page->facts[index].bundle; i++) {
        sn_label_paragraph(&label, bundle_style,
                           sn_name_in(page->pack, page->graph->states[arrows[i].from].name));
    }
    sn_say(page->out, "  from%d [", index);
    sn_put_label(page->out, &label);
    sn_say(page->out,
           ", height=0.3, margin=\"0.08,0.03\", color=\"" ANY "\", fillcolor=\"#fff1e3\"];\n");
}

// `machine` is SN_NONE for the layer's own.
static void put_machine(const diagram *page, int32_t layer_index, int32_t machine) {
    const sn_layer_record *layer = &page->graph->layers[layer_index];
    int32_t number = machine_number(page, layer_index, machine);
    bool is_layer = machine == SN_NONE;
    sn_prose label = {.context = page->context};
    sn_label_paragraph(&label, is_layer ? heading_style : name_style,
                       is_layer ? sn_name_in(page->pack, layer->name)
                                : sn_own_name(page->pack, machine));
    if (is_layer)
        sn_label_paragraph(&label, subheading_style,
                           sn_layer_words(page->context, page->pack, layer));
    if (!is_layer && page->graph->states[machine].terminal)
        sn_label_paragraph(&label, detail_style, "terminal");
    sn_say(page->out, " subgraph cluster%d {\n  graph [", number);
    sn_put_label(page->out, &label);
    sn_say(page->out, ", labeljust=l, margin=14, style=\"rounded,filled\", %s];\n",
           is_layer ? "color=\"#d3d8e0\", fillcolor=\"#f7f8fa\""
                    : "color=\"#a9b1bf\", fillcolor=\"#eceff4\"");
    for (int32_t i = layer->first_state; i < layer->first_state + layer->state_count; i++) {
        if (page->graph->states[i].parent != machine) continue;
        if (is_machine(page, i)) {
            put_machine(page, layer_index, i);
        } else {
            put_state(page, i);
        }
    }
    for (int32_t i = 0; i < page->graph->arrow_count; i++) {
        const sn_arrow_record *arrow = &page->graph->arrows[i];
        if (page->facts[i].bundle > 1 && arrow->layer == layer_index && arrow->machine == machine)
            put_bundle(page, i);
    }
    int32_t entry = is_layer ? layer->entry : page->graph->states[machine].entry;
    if (entry != SN_NONE) put_marks(page, number, machine, entry);
    sn_say(page->out, " }\n");
}

static sn_prose label_arrow(const diagram *page, int32_t index, bool names_source) {
    const sn_arrow_record *arrow = &page->graph->arrows[index];
    const sn_arrow_facts *facts = &page->facts[index];
    sn_prose label = {.context = page->context}, notes = label;
    sn_label_paragraph(&label, condition_style, sn_name_in(page->pack, arrow->when));
    if (facts->sample) {
        sn_label_paragraph(&label, timing_style,
                           sn_timing_words(page->context, page->pack, facts->sample));
        sn_label_paragraph(&label, detail_style, sn_fade_words(page->context, facts->sample));
    }
    if (names_source)
        sn_say_item(&notes, "from anywhere in %s", sn_own_name(page->pack, arrow->from));
    if (facts->varies) sn_say_item(&notes, "times vary by state");
    if (facts->restarts) sn_say_item(&notes, "restarts");
    if (facts->exception_count > 0) sn_say_item(&notes, "except %s", sn_said(&facts->exceptions));
    sn_label_paragraph(&label, detail_style, sn_said(&notes));
    return label;
}

// An arrow leaves a machine best from its last state, which tends to lie furthest along.
static int32_t last_within(const sn_graph *graph, int32_t machine) {
    int32_t last = machine;
    while (last + 1 < graph->state_count && sn_lies_within(graph, last + 1, machine)) last++;
    return last;
}

static void put_arrow(const diagram *page, int32_t index) {
    const sn_arrow_record *arrow = &page->graph->arrows[index];
    bool from_any = arrow->from == SN_NONE, from_bundle = page->facts[index].bundle > 1;
    bool from_machine = !from_bundle && is_machine(page, arrow->from);
    // Graphviz can clip an edge at a cluster only if its other end lies outside.
    bool clips_tail = from_machine && !sn_lies_within(page->graph, arrow->to, arrow->from);
    bool clips_head =
        is_machine(page, arrow->to) &&
        !sn_lies_within(page->graph, from_any || from_bundle ? arrow->machine : arrow->from,
                        arrow->to);
    sn_say(page->out, " ");
    if (from_any) {
        sn_say(page->out, "any%d", machine_number(page, arrow->layer, arrow->machine));
    } else if (from_bundle) {
        sn_say(page->out, "from%d", index);
    } else {
        put_node_name(page, clips_tail ? last_within(page->graph, arrow->from) : arrow->from);
    }
    sn_say(page->out, " -> ");
    put_node_name(page, arrow->to);
    sn_say(page->out, " [");
    sn_prose label = label_arrow(page, index, from_machine && !clips_tail);
    sn_put_label(page->out, &label);
    if (clips_tail) sn_say(page->out, ", ltail=cluster%d", arrow->from);
    if (clips_head) sn_say(page->out, ", lhead=cluster%d", arrow->to);
    if (from_any || from_bundle) {
        sn_say(page->out, ", color=\"" ANY "\", style=dashed");
    } else if (!sn_name_in(page->pack, arrow->when)[0]) {
        sn_say(page->out, ", color=\"#7fa9d0\"");
    }
    sn_say(page->out, "];\n");
}

static void put_preamble(const diagram *page, const char *title) {
    sn_prose label = {.context = page->context};
    sn_label_paragraph(&label, title_style, title);
    sn_say(page->out, "digraph sinew {\n graph [");
    sn_put_label(page->out, &label);
    sn_say(page->out,
           ", labelloc=t, labeljust=l, " FONT ", rankdir=LR, compound=true, bgcolor=white, "
           "pad=0.2, nodesep=0.3, ranksep=0.4, nslimit=8];\n"
           " node [shape=box, style=\"rounded,filled\", fillcolor=white, color=\"#8d97a8\", "
           "margin=\"0.12,0.05\", " FONT "];\n"
           " edge [color=\"#566072\", arrowsize=0.7, " FONT "];\n");
}

bool sn_draw_dot(const sn_subject *subject, sn_prose *out) {
    const sn_graph *graph = &subject->pack->graph;
    sn_context *context = out->context;
    diagram page = {subject->pack,
                    graph,
                    out,
                    context,
                    sn_study_arrows(context, subject->pack),
                    SN_NEW(context, bool, graph->state_count + graph->layer_count)};
    if (!page.facts || !page.has_any) return false;
    for (const sn_arrow_record *arrow = graph->arrows; arrow < graph->arrows + graph->arrow_count;
         arrow++) {
        if (arrow->from == SN_NONE)
            page.has_any[machine_number(&page, arrow->layer, arrow->machine)] = true;
    }
    put_preamble(&page, subject->title);
    // Graphviz stacks clusters from the bottom up.
    for (int32_t i = graph->layer_count - 1; i >= 0; i--) put_machine(&page, i, SN_NONE);
    for (int32_t i = 0; i < graph->arrow_count; i++) {
        if (page.facts[i].bundle > 0) put_arrow(&page, i);
    }
    sn_say(out, "}\n");
    return context->error_count == 0;
}
