// Conditions as shared trees over 32-bit floats. Equal conditions are equal numbers.
#ifndef SN_CHECK_FORMULA_H
#define SN_CHECK_FORMULA_H

#include "check/key_set.h"

// Twice a node's index, and 1 more for its negation.
typedef int32_t sn_formula;
enum { SN_FALSE, SN_TRUE };

// The index of a node that is a number.
typedef int32_t sn_term;

typedef enum sn_formula_kind {
    SN_FORMULA_FALSE,
    SN_FORMULA_AT_MOST, // variable `a` <= `value`
    SN_FORMULA_ORDER,   // term `a` <= term `b`
    SN_FORMULA_AND,
    SN_TERM_CONSTANT,
    SN_TERM_VARIABLE,
    SN_TERM_ADD, // these four round and saturate as the runtime does
    SN_TERM_SUBTRACT,
    SN_TERM_MULTIPLY,
    SN_TERM_DIVIDE
} sn_formula_kind;

typedef enum sn_variable_kind {
    SN_VARIABLE_NUMBER,
    SN_VARIABLE_BOOL,
    SN_VARIABLE_CHOICE,   // a whole number that has a name
    SN_VARIABLE_TRIGGER,  // live for the first instant of a step
    SN_VARIABLE_BUFFERED, // a trigger that outlasts it, as one layer sees it
    SN_VARIABLE_STATE     // which state a layer is in
} sn_variable_kind;

enum {
    SN_READS_TRIGGER = 1 << SN_VARIABLE_TRIGGER | 1 << SN_VARIABLE_BUFFERED,
    SN_READS_STATE = 1 << SN_VARIABLE_STATE
};

// A condition that is larger, once written out, counts as one that cannot be read.
#define SN_MAX_FORMULA_SIZE 20000

typedef struct sn_formula_node {
    int32_t kind, a, b;
    float value;
    int32_t size;   // written out, up to SN_MAX_FORMULA_SIZE
    uint32_t reads; // a bit for each kind of variable in it
} sn_formula_node;

typedef struct sn_formulas {
    sn_key_set nodes;
    int64_t effort; // all work so far, in nodes visited: limits go by this, and never by the clock
} sn_formulas;

bool sn_start_formulas(sn_context *context, sn_formulas *formulas);

static inline const sn_formula_node *sn_node_at(const sn_formulas *formulas, int32_t index) {
    return (const sn_formula_node *)(const void *)formulas->nodes.keys + index;
}

static inline const sn_formula_node *sn_node_of(const sn_formulas *formulas, sn_formula formula) {
    return sn_node_at(formulas, formula >> 1);
}

static inline sn_formula sn_not(sn_formula formula) {
    return formula ^ 1;
}

sn_formula sn_and(sn_formulas *formulas, sn_formula a, sn_formula b);

static inline sn_formula sn_or(sn_formulas *formulas, sn_formula a, sn_formula b) {
    return sn_not(sn_and(formulas, sn_not(a), sn_not(b)));
}

sn_formula sn_at_most(sn_formulas *formulas, int32_t variable, sn_variable_kind kind, float bound);

// Of a variable that takes whole numbers; both ends count.
sn_formula sn_among(sn_formulas *formulas, int32_t variable, sn_variable_kind kind, int32_t first,
                    int32_t last);

sn_term sn_constant(sn_formulas *formulas, float value);
sn_term sn_number(sn_formulas *formulas, int32_t variable);
sn_term sn_arithmetic(sn_formulas *formulas, sn_formula_kind kind, sn_term a, sn_term b);

// a <= b, and a == b.
sn_formula sn_in_order(sn_formulas *formulas, sn_term a, sn_term b);
sn_formula sn_equal(sn_formulas *formulas, sn_term a, sn_term b);

float sn_calculate(sn_formula_kind kind, double a, double b);

// Returns what stands in for `literal`, a test of one variable as it occurs, negation included.
typedef sn_formula sn_literal_rule(const void *user, sn_formula literal,
                                   const sn_formula_node *test);

// Applies `rule` to each test of a variable whose kind is in `reads`. Numbers cannot be among them.
sn_formula sn_substitute(sn_formulas *formulas, sn_formula formula, uint32_t reads,
                         sn_literal_rule *rule, const void *user);

// What a literal comes to when its variable has this value.
static inline sn_formula sn_literal_at(sn_formula literal, const sn_formula_node *test,
                                       float value) {
    return (value <= test->value) ^ (literal & 1);
}

#endif
