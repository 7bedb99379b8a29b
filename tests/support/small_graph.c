#include "support/small_graph.h"

#include "support/random_graph.h"

#define PICK(a, array) ((array)[pick_below(&(a)->seed, SN_COUNT_OF(array))])

typedef struct clip {
    const char *name;
    int length; // of a pass, in steps of the grid
    bool has_window;
} clip;

static const clip clips[] = {{"once", 2, true},  {"long", 3, true},  {"loop", 2, false},
                             {"lap", 3, true},   {"pong", 2, false}, {"none", 0, false},
                             {"loop", 2, false}, {"once", 2, true}};

typedef struct author {
    sn_context *context;
    uint64_t seed;
    small_graph graph;
    int layer;
    int nested; // the states from this one on lie in the machine `m`
    clip plays[SMALL_STATES];
} author;

static bool one_in(author *a, int count) {
    return pick_below(&a->seed, (size_t)count) == 0;
}

static const char *test_of(author *a, int input) {
    static const char *const numbers[] = {"x > 1",  "x < 1",  "x >= 1", "x <= 1",   "x == 1",
                                          "x != 1", "x >= 2", "x > 2",  "2 * x < 1"};
    if (input == SMALL_INPUTS) {
        const int other = 1 - a->layer;
        return sn_format(a->context, "%sl%d.s%d", one_in(a, 3) ? "not " : "", other,
                         pick_below(&a->seed, (size_t)a->graph.layers[other].state_count));
    }
    a->graph.reads[input] = true;
    if (input == SMALL_X) return PICK(a, numbers);
    if (input == SMALL_ON) return one_in(a, 2) ? "on" : "not on";
    return input == SMALL_HIT ? "hit" : one_in(a, 12) ? "not go" : "go";
}

// Two layers have fewer inputs, and the second is the likelier to ask about the first.
static int pick_input(author *a) {
    static const int alone[] = {SMALL_X,  SMALL_X,  SMALL_X,  SMALL_ON,
                                SMALL_ON, SMALL_GO, SMALL_GO, SMALL_HIT};
    if (a->graph.layer_count == 1) return PICK(a, alone);
    return one_in(a, a->layer ? 2 : 8) ? SMALL_INPUTS : one_in(a, 2) ? SMALL_ON : SMALL_GO;
}

static const char *random_condition(author *a) {
    const int first = pick_input(a), second = pick_input(a);
    const char *test = test_of(a, first);
    if (!one_in(a, 3)) return test;
    const char *joint = first != second && one_in(a, 3) ? "or" : "and";
    return sn_format(a->context, "%s %s %s", test, joint, test_of(a, second));
}

static const char *path_of(const author *a, int state) {
    return sn_format(a->context, "%ss%d", state >= a->nested ? "m/" : "", state);
}

typedef struct timing {
    const char *text;
    int steps; // of the grid; -1 for the end, and 0 for none
} timing;

// "" if it would be a second way between two states.
static const char *random_transition(author *a) {
    static const timing timings[] = {{"", 0},
                                     {"", 0},
                                     {"", 0},
                                     {"", 0},
                                     {"", 0},
                                     {", at: end", -1},
                                     {", at: end", -1},
                                     {", at: 0.2", 1},
                                     {", after: 0.2", 1},
                                     {", after: 0.6", 3}};
    small_layer *layer = &a->graph.layers[a->layer];
    const int count = layer->state_count, to = pick_below(&a->seed, (size_t)count);
    const int from = pick_below(&a->seed, (size_t)count);
    const bool is_any = one_in(a, 7), restarts = is_any && one_in(a, 4);
    const bool is_outer = !is_any && from >= a->nested && to < a->nested && one_in(a, 2);
    timing t = PICK(a, timings);
    if ((is_any || is_outer) && t.text[0] && t.text[3] == 'f' && a->nested < count) t = timings[0];
    const bool asks = t.steps ? one_in(a, 2) : !one_in(a, 12);
    bool leaves[SMALL_STATES] = {0};
    for (int s = 0; s < count; s++) {
        leaves[s] = is_any     ? !layer->is_terminal[s] && (s != to || restarts)
                    : is_outer ? s >= a->nested
                               : s == from;
        if (leaves[s] && layer->ways[s][to].arrow) return "";
    }
    layer->arrow_count++;
    for (int s = 0; s < count; s++) {
        const int length = a->plays[s].length;
        if (leaves[s])
            layer->ways[s][to] = (small_way){layer->arrow_count, asks,
                                             length > 0 && (t.steps < 0 || t.steps >= length)};
    }
    const bool waits = !is_any && !is_outer && a->plays[from].has_window && one_in(a, 5);
    const char *when = asks ? sn_format(a->context, ", when: %s", random_condition(a)) : "";
    const char *offset = one_in(a, 12) ? ", offset: 0.2" : "";
    return sn_format(a->context, "  - {from: %s, to: %s%s%s%s%s%s}\n",
                     is_any     ? "any"
                     : is_outer ? "m"
                                : path_of(a, from),
                     path_of(a, to), when, t.text, waits ? ", during: w" : "",
                     restarts ? ", restart: true" : "", offset);
}

static const char *random_layer(author *a) {
    small_layer *layer = &a->graph.layers[a->layer];
    const int count = layer->state_count;
    const char *text = sn_format(a->context, "- name: l%d\n  states:\n", a->layer);
    a->nested = count > 3 && one_in(a, 4) ? count - 2 : count;
    for (int s = 0; s < count; s++) {
        a->plays[s] = PICK(a, clips);
        layer->is_terminal[s] = one_in(a, 10);
        const char *speed = one_in(a, 10) ? ", speed: -1" : one_in(a, 30) ? ", speed: 0" : "";
        text =
            sn_format(a->context, "%s%s    %ss%d: {play: %s, enter: [e%d%d]%s%s}\n", text,
                      s == a->nested ? "    m:\n      states:\n" : "", s >= a->nested ? "    " : "",
                      s, a->plays[s].name, a->layer, s, a->plays[s].length ? speed : "",
                      layer->is_terminal[s] ? ", terminal: true" : "");
    }
    text = sn_format(a->context, "%s  transitions:\n", text);
    for (int i = 2 * count + pick_below(&a->seed, 6); i > 0; i--)
        text = sn_format(a->context, "%s%s", text, random_transition(a));
    return text;
}

small_graph make_small_graph(sn_context *context, uint64_t seed) {
    author a = {.context = context, .seed = seed};
    a.graph.layer_count = one_in(&a, 4) ? 2 : 1;
    for (int i = 0; i < a.graph.layer_count; i++)
        a.graph.layers[i].state_count = 2 + pick_below(&a.seed, a.graph.layer_count == 1 ? 5 : 2);
    a.graph.text =
        "inputs: {x: {min: 0, max: 2}, on: false, go: trigger, hit: {type: trigger, buffer: 0.2}}\n"
        "clips:\n"
        "  once: {duration: 0.4, windows: {w: [0.2, 0.4]}}\n"
        "  long: {duration: 0.6, windows: {w: [0.2, 0.4]}}\n"
        "  loop: {duration: 0.4, loop: true}\n"
        "  lap: {duration: 0.6, loop: true, windows: {w: [0.2, 0.4]}}\n"
        "  pong: {duration: 0.2, loop: pingpong}\n"
        "layers:\n";
    for (; a.layer < a.graph.layer_count; a.layer++)
        a.graph.text = sn_format(context, "%s%s", a.graph.text, random_layer(&a));
    return a.graph;
}
