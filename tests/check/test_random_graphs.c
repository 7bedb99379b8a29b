// The verifier against a search of the real runtime by brute force: from every place that an actor
// comes to, every value of the inputs, for steps of several lengths. SINEW_GRAPHS sets how many,
// and SINEW_FIRST_SEED where they begin.
#include "actor/actor.h"
#include "logic/step.h"
#include "support/checking.h"
#include "support/small_graph.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_COUNT = 500, MAX_VALUATIONS = 40 };

// In halves of the grid. The first two also make the tables in which cycles are sought.
static const int step_lengths[] = {0, 1, 2, 3, 4, 5, 6, 7, 9};

typedef unsigned state_set;

typedef struct outcome {
    int32_t place;
    state_set entered[SMALL_LAYERS];
    unsigned halted, late; // a bit for each layer
} outcome;

typedef struct place {
    void *block;
    int states[SMALL_LAYERS];
    outcome next[MAX_VALUATIONS][2];
} place;

typedef struct truth {
    state_set entered, takes[SMALL_STATES];
    state_set spins, halts; // halted in at every step, and entered in a step that halts

    state_set flickers, alternates; // with no clip's end on any layer, and on this one
} truth;

typedef struct brute {
    sn_context *context;
    const small_graph *graph;
    sn_actor *actor;
    size_t size;
    int valuation_count, valuations[MAX_VALUATIONS][SMALL_INPUTS];
    sn_key_set keys;
    place **places;
    truth truths[SMALL_LAYERS];
} brute;

static void list_valuations(brute *b) {
    static const int counts[] = {5, 2, 2, 2};
    for (int code = 0; code < MAX_VALUATIONS; code++) {
        bool matters = true;
        for (int i = 0, rest = code; i < SMALL_INPUTS; rest /= counts[i++]) {
            b->valuations[b->valuation_count][i] = rest % counts[i];
            matters &= b->graph->reads[i] || rest % counts[i] == 0;
        }
        b->valuation_count += matters;
    }
}

// All that decides what can follow. The inputs do not, since each step sets them.
static int32_t find_place(brute *b, const int *states) {
    const sn_logic *logic = &b->actor->logic;
    int64_t key[SMALL_LAYERS * 3 + 1] = {(int64_t)logic->triggers[1]};
    for (int i = 0; i < b->graph->layer_count; i++) {
        const sn_odometer *odometer = sn_odometer_of(logic, i);
        key[3 * i + 1] = states[i] * 256 + logic->layers[i].pending;
        key[3 * i + 2] = logic->layers[i].playheads[0].position;
        key[3 * i + 3] =
            odometer ? sn_clamp_int(odometer->played, 0, sn_seconds(0.6) * SN_SPEED_UNIT) : 0;
    }
    const int32_t count = b->keys.count, index = sn_add_key(&b->keys, key);
    if (index < count) return index;
    b->places = sn_grow(b->context, b->places, (size_t)count, sizeof(place *));
    place *p = b->places[index] = SN_NEW(b->context, place, 1);
    p->block = memcpy(sn_alloc(b->context, b->size, 1), logic->state, b->size);
    memcpy(p->states, states, sizeof p->states);
    return index;
}

static outcome take_step(brute *b, const place *from, const int *values, int halves) {
    int states[SMALL_LAYERS];
    memcpy(states, from->states, sizeof states);
    memcpy(b->actor->logic.state, from->block, b->size);
    sn_resume_logic(&b->actor->logic);
    sn_set_number(b->actor, SMALL_X, (float)values[SMALL_X] / 2);
    sn_set_bool(b->actor, SMALL_ON, values[SMALL_ON]);
    if (values[SMALL_GO]) sn_fire(b->actor, SMALL_GO);
    if (values[SMALL_HIT]) sn_fire(b->actor, SMALL_HIT);
    sn_event items[512];
    sn_events events = {items, SN_COUNT_OF(items), 0};
    assert_false(sn_advance(b->actor, halves * sn_seconds(SMALL_GRID / 2), &events).unfinished);
    outcome o = {0};
    for (const sn_event *e = items; e < SN_END(items, events.count); e++) {
        if (e->type != SN_EVENT_ENTER) continue;
        const int layer = e->layer, to = e->name[2] - '0';
        if (states[layer] >= 0) {
            const small_way *way = &b->graph->layers[layer].ways[states[layer]][to];
            assert_true(way->arrow);
            b->truths[layer].takes[states[layer]] |= 1u << to;
            o.late |= (unsigned)way->is_late << layer;
        }
        b->truths[layer].entered |= o.entered[layer] |= 1u << to;
        states[layer] = to;
    }
    for (int i = 0; i < b->graph->layer_count; i++)
        o.halted |= (unsigned)(b->actor->logic.layers[i].pending != 0) << i;
    for (int i = 0; i < b->graph->layer_count; i++)
        b->truths[i].halts |= o.halted >> i & 1 ? o.entered[i] : 0;
    o.place = find_place(b, states);
    return o;
}

// Under one valuation each place has one next, so every run ends in a circle.
static void find_circles(brute *b, int valuation, int length) {
    int32_t *visitors = SN_NEW(b->context, int32_t, b->keys.count);
    for (int32_t start = 0; start < b->keys.count; start++) {
        int32_t at = start;
        for (; !visitors[at]; at = b->places[at]->next[valuation][length].place)
            visitors[at] = start + 1;
        if (visitors[at] != start + 1) continue;
        outcome all = {.place = at};
        do {
            const outcome *o = &b->places[all.place]->next[valuation][length];
            all = (outcome){o->place,
                            {all.entered[0] | o->entered[0], all.entered[1] | o->entered[1]},
                            all.halted | o->halted,
                            all.late | o->late};
        } while (all.place != at);
        for (int i = 0; i < b->graph->layer_count; i++) {
            const state_set states = all.entered[i];
            if (all.halted >> i & 1) {
                // Other states may only lead into the cycle, but the one that it halts in is on it.
                if (length == 0) b->truths[i].spins |= 1u << b->places[at]->states[i];

            } else if ((states & (states - 1)) && length == 1 && !(all.late >> i & 1)) {
                b->truths[i].alternates |= states;
                if (!all.late && !all.halted) b->truths[i].flickers |= states;
            }
        }
    }
}

static void search(brute *b) {
    list_valuations(b);
    find_place(b, (const int[SMALL_LAYERS]){-1, -1});
    for (int32_t i = 0; i < b->keys.count; i++) {
        for (int v = 0; v < b->valuation_count; v++) {
            for (size_t d = 0; d < SN_COUNT_OF(step_lengths); d++) {
                const outcome o = take_step(b, b->places[i], b->valuations[v], step_lengths[d]);
                if (d < 2) b->places[i]->next[v][d] = o;
            }
        }
    }
    for (int v = 0; v < b->valuation_count; v++) {
        if (b->valuations[v][SMALL_GO] || b->valuations[v][SMALL_HIT]) continue;
        find_circles(b, v, 0);
        find_circles(b, v, 1);
    }
}

static state_set true_traps(const small_layer *layer, const truth *t) {
    state_set reach[SMALL_STATES], traps = 0;
    for (int s = 0; s < SMALL_STATES; s++) reach[s] = t->takes[s] | 1u << s;
    for (int via = 0; via < SMALL_STATES; via++) {
        for (int s = 0; s < SMALL_STATES; s++) reach[s] |= reach[s] >> via & 1 ? reach[via] : 0;
    }
    for (int s = 0; s < layer->state_count; s++) {
        bool is_trap = t->entered >> s & 1, answers = false;
        for (int m = 0; m < layer->state_count; m++) {
            if (!(reach[s] >> m & 1)) continue;
            is_trap &= reach[m] == reach[s] && !layer->is_terminal[m];
            for (int to = 0; to < layer->state_count; to++)
                answers |= (t->takes[m] >> to & 1) && layer->ways[m][to].asks;
        }
        if (is_trap && !((reach[s] & 1) && answers)) traps |= 1u << s;
    }
    return traps;
}

typedef struct tally {
    int graphs, undecided, contradicted, witnesses, findings[SN_RULE_COUNT];
} tally;

static int count_entries(sn_context *context, const player *p, int layer, int state) {
    const char *name = sn_format(context, "e%d%d ", layer, state);
    int count = 0;
    for (const char *at = p->events; (at = strstr(at, name)); at++) count++;
    return count;
}

static int state_named(const char *name) {
    return name[strlen(name) - 1] - '0';
}

// Three seconds more let a cycle come round several times.
static bool shows(sn_context *context, const checked *c, const sn_finding *f) {
    const player p = replay(context, c->pack, f->witness, f->rule == SN_RULE_NO_EXIT ? 0 : 180);
    int shown = 0;
    for (int32_t i = 0; i < f->state_count; i++) {
        if (f->rule == SN_RULE_NO_EXIT) {
            shown += strcmp(state_on(&p, f->layer), f->states[i]) == 0;
        } else {
            shown += count_entries(context, &p, f->layer, state_named(f->states[i])) >=
                     (f->rule == SN_RULE_SPIN ? 2 : 3);
        }
    }
    if (f->rule == SN_RULE_SPIN && !strstr(p.events, sn_format(context, "!%d ", f->layer)))
        return false;
    return shown >= (f->rule == SN_RULE_FLICKER ? 2 : 1);
}

// NULL if they agree, as far as the verifier has not said that it is in doubt.
static const char *compare(sn_context *context, const brute *b, const checked *c, int index,
                           tally *sum) {
    const small_layer *layer = &b->graph->layers[index];
    const truth *t = &b->truths[index];
    const sn_layer_report *told = &c->report.machines->layers[index];
    state_set found[SN_RULE_COUNT] = {0};
    bool has_doubt = false;
    for (int32_t i = 0; i < c->report.doubt_count; i++)
        has_doubt |= c->report.doubts[i].layer == index;
    for (const sn_finding *f = c->report.findings;
         f < SN_END(c->report.findings, c->report.finding_count); f++) {
        if (f->layer != index) continue;
        sum->findings[f->rule]++;
        sum->witnesses += f->witness != NULL;
        if (f->witness && !shows(context, c, f))
            return sn_format(context, "the witness of %s", f->name);
        for (int32_t i = 0; f->rule != SN_RULE_DEAD_TRANSITION && i < f->state_count; i++)
            found[f->rule] |= 1u << state_named(f->states[i]);
    }
    for (int s = 0; s < layer->state_count; s++) {
        if (!told->states[s].witness) continue;
        const player p = replay(context, c->pack, told->states[s].witness, 0);
        sum->witnesses++;
        if (count_entries(context, &p, index, s) == 0)
            return sn_format(context, "the witness of s%d", s);
    }
    for (int arrow = 0; arrow < layer->arrow_count; arrow++) {
        bool is_taken = false;
        for (int i = 0; i < SMALL_STATES * SMALL_STATES; i++) {
            const int from = i / SMALL_STATES, to = i % SMALL_STATES;
            is_taken |= layer->ways[from][to].arrow == arrow + 1 && (t->takes[from] >> to & 1);
        }
        const sn_verdict taken = told->arrows[arrow].taken;
        if (taken == SN_UNDECIDED ? !has_doubt : is_taken != (taken == SN_HAPPENS))
            return sn_format(context, "transition %d, which is%s taken", arrow + 1,
                             is_taken ? "" : " not");
    }
    const state_set unreachable = ~t->entered & ((1u << layer->state_count) - 1),
                    traps = true_traps(layer, t);
    const struct {
        sn_rule rule;
        state_set least, most;
    } rules[] = {{SN_RULE_UNREACHABLE, unreachable, unreachable},
                 {SN_RULE_NO_EXIT, traps, traps},
                 {SN_RULE_SPIN, t->spins, t->halts},
                 {SN_RULE_FLICKER, t->flickers, t->alternates}};
    for (size_t i = 0; i < SN_COUNT_OF(rules); i++) {
        const state_set own = found[rules[i].rule];
        if ((own & ~rules[i].most) || (!has_doubt && (rules[i].least & ~own)))
            return sn_format(context, "%s on states 0x%x, not 0x%x", sn_rule_id(rules[i].rule), own,
                             rules[i].least);
    }
    return NULL;
}

static void try_seed(uint64_t seed, tally *sum) {
    sn_context context = {0};
    const small_graph graph = make_small_graph(&context, seed);
    const checked c = check_graph(&context, graph.text);
    brute b = {.context = &context,
               .graph = &graph,
               .actor = play_pack(&context, c.pack).actor,
               .size = sn_logic_size(&c.pack->graph),
               .keys = {.context = &context, .key_size = (SMALL_LAYERS * 3 + 1) * sizeof(int64_t)}};
    search(&b);
    sum->graphs++;
    sum->undecided += c.report.doubt_count > 0;
    const char *fault = NULL;
    int layer = 0;
    for (; !fault && layer < graph.layer_count; layer++)
        fault = compare(&context, &b, &c, layer, sum);
    sum->contradicted += fault != NULL;
    if (fault || (c.report.doubt_count > 0 && getenv("SINEW_SHOW_DOUBTS"))) {
        printf("seed %llu, layer l%d: %s\n%s%s\n\n", (unsigned long long)seed, layer - 1,
               fault ? fault : "undecided", strstr(graph.text, "layers:"),
               findings_of(&context, &c.report));
    }
    sn_context_free(&context);
}

TEST(the_verifier_agrees_with_brute_force_and_its_witnesses_replay) {
    const char *wanted = getenv("SINEW_GRAPHS");
    const long count = wanted ? strtol(wanted, NULL, 10) : USUAL_COUNT;
    tally sum = {0};
    const char *start = getenv("SINEW_FIRST_SEED");
    const uint64_t first = start ? strtoull(start, NULL, 10) : 1;
    for (long i = 0; i < count; i++) try_seed(first + (uint64_t)i, &sum);
    printf("%d graphs: %d contradicted, %d with an undecided question; %d witnesses replayed\n",
           sum.graphs, sum.contradicted, sum.undecided, sum.witnesses);
    for (sn_rule rule = SN_RULE_UNREACHABLE; rule <= SN_RULE_DEAD_TRANSITION; rule++) {
        printf("%s: %d\n", sn_rule_id(rule), sum.findings[rule]);
        assert_true(sum.findings[rule] > count / 50);
    }
    assert_int_equal(sum.contradicted, 0);
    // Doubts are allowed, but giving up on everything would also never be contradicted.
    assert_true(sum.undecided <= count / 50);
}

int main(void) {
    RUN_TESTS(CASE(the_verifier_agrees_with_brute_force_and_its_witnesses_replay));
}
