// A Rive transition asks for all of a few plain clauses, so a condition with `or` becomes several.
#include "formats/rive/writer/writing.h"

#define TOO_INVOLVED "a condition with so many alternatives"

enum { MAX_TRIGGERS = 6 };

typedef struct sn_rive_way way;

typedef struct speller {
    const sn_rive_writing *w;
    const sn_op_record *ops;
    const char *fault;
} speller;

// Where the operand that ends at `last` begins.
static int32_t start_of(const sn_op_record *ops, int32_t last) {
    for (int needed = 1;; last--) {
        needed += sn_operand_count(ops[last].op) - 1;
        if (needed == 0) return last;
    }
}

static const sn_input_record *input_at(speller *s, int32_t slot) {
    const sn_graph *graph = s->w->graph;
    const sn_input_record *input = graph->inputs;
    while (slot < input->slot || slot >= input->slot + sn_slots_of(input->type)) input++;
    if (sn_slots_of(input->type) > 1) s->fault = "a vector input";
    if (input->smooth > 0) s->fault = "an input with `smooth`";
    if (input->buffer > 0) s->fault = "a trigger with a `buffer`";
    return input;
}

static bool is_constant(const sn_op_record *ops, int32_t last, float *value) {
    if (ops[last].op == SN_OP_CONSTANT) *value = ops[last].constant;
    if (ops[last].op != SN_OP_NEGATE) return ops[last].op == SN_OP_CONSTANT;
    if (!is_constant(ops, last - 1, value)) return false;
    *value = -*value;
    return true;
}

static void add_way(speller *s, sn_rive_ways *ways, const way *first, const way *second) {
    if (ways->count == SN_RIVE_MAX_WAYS || first->count + second->count > SN_RIVE_MAX_CLAUSES) {
        s->fault = TOO_INVOLVED;
        return;
    }
    way *added = &ways->items[ways->count++];
    *added = *first;
    for (int32_t i = 0; i < second->count; i++) added->clauses[added->count++] = second->clauses[i];
}

static const way always = {0};

static void add_clause(speller *s, sn_rive_ways *ways, sn_rive_clause clause) {
    add_way(s, ways, &(way){1, {clause}}, &always);
}

static void spell_comparison(speller *s, int32_t last, bool negated, sn_rive_ways *ways) {
    // By `op` from SN_OP_LESS on: as it is, with its sides swapped, and then both of those negated.
    static const sn_rive_operator operators[][4] = {
        {SN_RIVE_LESS, SN_RIVE_GREATER, SN_RIVE_AT_LEAST, SN_RIVE_AT_MOST},
        {SN_RIVE_AT_MOST, SN_RIVE_AT_LEAST, SN_RIVE_GREATER, SN_RIVE_LESS},
        {SN_RIVE_GREATER, SN_RIVE_LESS, SN_RIVE_AT_MOST, SN_RIVE_AT_LEAST},
        {SN_RIVE_AT_LEAST, SN_RIVE_AT_MOST, SN_RIVE_LESS, SN_RIVE_GREATER},
        {SN_RIVE_EQUAL, SN_RIVE_EQUAL, SN_RIVE_NOT_EQUAL, SN_RIVE_NOT_EQUAL},
        {SN_RIVE_NOT_EQUAL, SN_RIVE_NOT_EQUAL, SN_RIVE_EQUAL, SN_RIVE_EQUAL},
    };
    int32_t right = last - 1, left = start_of(s->ops, right) - 1;
    bool swapped = s->ops[left].op != SN_OP_INPUT;
    sn_rive_clause clause = {.op = operators[s->ops[last].op - SN_OP_LESS][swapped + 2 * negated]};
    const sn_op_record *variable = &s->ops[swapped ? right : left];
    if (variable->op != SN_OP_INPUT ||
        !is_constant(s->ops, swapped ? left : right, &clause.value)) {
        s->fault = "arithmetic, or a comparison that is not of an input with a number";
        return;
    }
    clause.input = input_at(s, variable->index);
    if (clause.input->type == SN_INPUT_BOOL) {
        if (clause.op > SN_RIVE_NOT_EQUAL) s->fault = "a bool that is compared by size";
        clause.op =
            (clause.op == SN_RIVE_EQUAL) == (clause.value != 0) ? SN_RIVE_EQUAL : SN_RIVE_NOT_EQUAL;
    }
    add_clause(s, ways, clause);
}

static void spell(speller *s, int32_t last, bool negated, sn_rive_ways *ways);

static void spell_both(speller *s, int32_t left, int32_t right, bool negated, sn_rive_ways *ways) {
    sn_mark mark = sn_context_mark(s->w->context);
    sn_rive_ways *sides = SN_NEW(s->w->context, sn_rive_ways, 2);
    if (!sides) {
        s->fault = TOO_INVOLVED;
        return;
    }
    spell(s, left, negated, &sides[0]);
    spell(s, right, negated, &sides[1]);
    for (int32_t a = 0; a < sides[0].count; a++) {
        for (int32_t b = 0; b < sides[1].count; b++)
            add_way(s, ways, &sides[0].items[a], &sides[1].items[b]);
    }
    sn_context_rewind(s->w->context, mark);
}

// Adds the ways in which the operand that ends at `last` is true, or else false.
static void spell(speller *s, int32_t last, bool negated, sn_rive_ways *ways) {
    const sn_op_record *op = &s->ops[last];
    if (op->op == SN_OP_NOT) {
        spell(s, last - 1, !negated, ways);
    } else if (op->op == SN_OP_CONSTANT) {
        if ((op->constant != 0) != negated) add_way(s, ways, &always, &always);
    } else if (op->op == SN_OP_INPUT || op->op == SN_OP_TRIGGER) {
        const sn_input_record *input = input_at(s, op->index);
        if (op->op == SN_OP_TRIGGER && negated) s->fault = "`not` on a trigger";
        bool is_equal = (input->type == SN_INPUT_NUMBER) == negated;
        add_clause(s, ways,
                   (sn_rive_clause){input, is_equal ? SN_RIVE_EQUAL : SN_RIVE_NOT_EQUAL, 0});
    } else if (op->op == SN_OP_AND || op->op == SN_OP_OR) {
        int32_t left = start_of(s->ops, last - 1) - 1;
        if ((op->op == SN_OP_AND) != negated) {
            spell_both(s, left, last - 1, negated, ways);
        } else {
            spell(s, left, negated, ways);
            spell(s, last - 1, negated, ways);
        }
    } else if (op->op >= SN_OP_LESS && op->op <= SN_OP_NOT_EQUAL) {
        spell_comparison(s, last, negated, ways);
    } else {
        s->fault = op->op == SN_OP_IN_STATE ? "a condition on another layer's state" : "arithmetic";
    }
}

static bool asks_for(const way *asker, const sn_input_record *input) {
    for (int32_t i = 0; i < asker->count; i++) {
        if (asker->clauses[i].input == input) return true;
    }
    return false;
}

// Ours uses up every live trigger that it names, and Rive's only those that it asked for. So each
// way is first tried with every set of the other triggers, the larger sets before their subsets.
static void use_up_all_triggers(speller *s, const sn_rive_ways *plain, sn_rive_ways *ways) {
    way triggers = {0};
    for (const way *from = plain->items; from < SN_END(plain->items, plain->count); from++) {
        for (const sn_rive_clause *c = from->clauses; c < SN_END(from->clauses, from->count); c++) {
            if (c->input->type != SN_INPUT_TRIGGER || asks_for(&triggers, c->input)) continue;
            if (triggers.count == MAX_TRIGGERS) s->fault = TOO_INVOLVED;
            if (!s->fault) triggers.clauses[triggers.count++] = *c;
        }
    }
    for (int set = (1 << triggers.count) - 1; set >= 0; set--) {
        for (const way *from = plain->items; from < SN_END(plain->items, plain->count); from++) {
            way extra = {0};
            bool fits = true;
            int32_t size = 0; // of the set
            for (int t = 0; t < triggers.count; t++) {
                bool is_asked = asks_for(from, triggers.clauses[t].input), is_in_set = set >> t & 1;
                if (is_in_set && !is_asked) extra.clauses[extra.count++] = triggers.clauses[t];
                if (is_asked && !is_in_set) fits = false;
                size += is_in_set;
            }
            if (fits) add_way(s, ways, from, &extra);
            // One that asks for nothing but the set leaves no case for the rest.
            if (fits && from->count + extra.count == size) break;
        }
    }
}

const char *sn_rive_spell_condition(const sn_rive_writing *w,
                                    const sn_transition_record *transition, sn_rive_ways *ways) {
    speller s = {w, w->graph->ops + transition->first_op, NULL};
    sn_mark mark = sn_context_mark(w->context);
    sn_rive_ways *plain = SN_NEW(w->context, sn_rive_ways, 1);
    ways->count = 0;
    if (!plain) return TOO_INVOLVED;
    if (transition->op_count == 0) add_way(&s, plain, &always, &always);
    if (transition->op_count > 0) spell(&s, transition->op_count - 1, false, plain);
    if (!s.fault) use_up_all_triggers(&s, plain, ways);
    sn_context_rewind(w->context, mark);
    return s.fault;
}
