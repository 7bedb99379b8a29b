// Parses a condition by precedence climbing, checks its types, and writes its stack program.
#include "bake/graph/operands.h"

#include <string.h>

// The most of a condition that a message quotes.
#define MAX_QUOTED 80

typedef enum precedence {
    BINDS_OR,
    BINDS_AND,
    BINDS_NOT,
    BINDS_COMPARISON,
    BINDS_SUM,
    BINDS_PRODUCT,
    BINDS_SIGN
} precedence;

static const struct {
    precedence binds;
    sn_value_type takes; // unknown: either, but the same on both sides
    sn_value_type gives;
} operators[SN_OP_COUNT] = {
    [SN_OP_OR] = {BINDS_OR, SN_VALUE_TRUTH, SN_VALUE_TRUTH},
    [SN_OP_AND] = {BINDS_AND, SN_VALUE_TRUTH, SN_VALUE_TRUTH},
    [SN_OP_NOT] = {BINDS_NOT, SN_VALUE_TRUTH, SN_VALUE_TRUTH},
    [SN_OP_LESS] = {BINDS_COMPARISON, SN_VALUE_NUMBER, SN_VALUE_TRUTH},
    [SN_OP_LESS_OR_EQUAL] = {BINDS_COMPARISON, SN_VALUE_NUMBER, SN_VALUE_TRUTH},
    [SN_OP_GREATER] = {BINDS_COMPARISON, SN_VALUE_NUMBER, SN_VALUE_TRUTH},
    [SN_OP_GREATER_OR_EQUAL] = {BINDS_COMPARISON, SN_VALUE_NUMBER, SN_VALUE_TRUTH},
    [SN_OP_EQUAL] = {BINDS_COMPARISON, SN_VALUE_UNKNOWN, SN_VALUE_TRUTH},
    [SN_OP_NOT_EQUAL] = {BINDS_COMPARISON, SN_VALUE_UNKNOWN, SN_VALUE_TRUTH},
    [SN_OP_ADD] = {BINDS_SUM, SN_VALUE_NUMBER, SN_VALUE_NUMBER},
    [SN_OP_SUBTRACT] = {BINDS_SUM, SN_VALUE_NUMBER, SN_VALUE_NUMBER},
    [SN_OP_MULTIPLY] = {BINDS_PRODUCT, SN_VALUE_NUMBER, SN_VALUE_NUMBER},
    [SN_OP_DIVIDE] = {BINDS_PRODUCT, SN_VALUE_NUMBER, SN_VALUE_NUMBER},
    [SN_OP_NEGATE] = {BINDS_SIGN, SN_VALUE_NUMBER, SN_VALUE_NUMBER},
};

typedef struct parser {
    const sn_compiler *compiler;
    sn_word condition;
    sn_token token;
    const char *read_up_to; // the end of the token before it
    int32_t op_count;
    uint64_t reads;
    int nesting;
    bool lost; // after a mistake of syntax, of which a condition reports one
} parser;

// A part of the condition whose ops have been written.
typedef struct term {
    sn_value_type type;
    const char *start, *end;
} term;

static int quoted_length(const char *start, const char *end) {
    return end - start < MAX_QUOTED ? (int)(end - start) : MAX_QUOTED;
}

static void report(const parser *p, const char *start, const char *end, const char *what) {
    sn_report_error(p->compiler->context, sn_place_within(p->condition, start), "`%.*s` %s",
                    quoted_length(start, end), start, what);
}

static void stop_at_token(parser *p, const char *what) {
    const sn_token *token = &p->token;
    if (!p->lost) report(p, token->text, token->text + token->length, what);
    p->lost = true;
}

static void stop(parser *p, const char *at, const char *message) {
    if (!p->lost) {
        sn_report_error(p->compiler->context, sn_place_within(p->condition, at), "%s", message);
    }
    p->lost = true;
}

static void advance(parser *p) {
    p->read_up_to = p->token.text + p->token.length;
    p->token = sn_next_token(p->read_up_to);
    if (p->token.kind == SN_TOKEN_MISTAKE) stop_at_token(p, p->token.advice);
}

static void emit(parser *p, sn_op_record op) {
    if (++p->op_count > SN_MAX_CONDITION_OPS) {
        stop(p, p->condition.text,
             "this condition has more than 1024 values and operators; split it");
    }
    if (!p->lost && op.index >= 0) p->reads |= sn_op_reads(&op);
    sn_write(p->compiler->writer, SN_SECTION_CONDITIONS, &op, sizeof op);
}

static void require(const parser *p, term part, sn_value_type wanted) {
    if (p->lost || part.type == wanted || part.type == SN_VALUE_UNKNOWN ||
        wanted == SN_VALUE_UNKNOWN) {
        return;
    }
    report(p, part.start, part.end,
           wanted == SN_VALUE_TRUTH
               ? "is a number, where true or false is needed; compare it, as with `> 0`"
               : "is true or false, where a number is needed; use it alone, or with `not`");
}

static void stop_for_operator(parser *p) {
    const sn_token *t = &p->token;
    bool is_capitals = (t->length == 3 && memcmp(t->text, "AND", 3) == 0) ||
                       (t->length == 2 && memcmp(t->text, "OR", 2) == 0);
    stop_at_token(p, is_capitals ? "is written in lower case"
                                 : "needs an operator before it, such as `and`");
}

static term parse_from(parser *p, precedence least);

static sn_value_type parse_brackets(parser *p) {
    const char *opening = p->token.text;
    advance(p);
    sn_value_type type = parse_from(p, BINDS_OR).type;
    if (p->token.kind == SN_TOKEN_END) stop(p, opening, "this `(` is never closed");
    if (p->token.kind != SN_TOKEN_CLOSE) stop_for_operator(p);
    if (!p->lost) advance(p);
    return type;
}

static sn_value_type parse_prefixed(parser *p, sn_op op) {
    advance(p);
    require(p, parse_from(p, operators[op].binds), operators[op].takes);
    emit(p, (sn_op_record){.op = (uint16_t)op});
    return operators[op].gives;
}

static sn_value_type parse_single(parser *p) {
    sn_op_record op = {.op = SN_OP_CONSTANT, .constant = p->token.value};
    sn_value_type type = p->token.kind == SN_TOKEN_NUMBER ? SN_VALUE_NUMBER : SN_VALUE_TRUTH;
    if (p->token.kind == SN_TOKEN_NAME) {
        type = sn_resolve_operand(p->compiler, p->condition, p->token, &op);
    }
    emit(p, op);
    advance(p);
    if (op.op == SN_OP_IN_STATE && p->token.text == p->read_up_to && *p->token.text == '/') {
        stop_at_token(p, "divides; a nested state goes in quotes, as in base.'outer/inner'");
    }
    return type;
}

static sn_value_type parse_value(parser *p) {
    switch (p->token.kind) {
    case SN_TOKEN_NUMBER:
    case SN_TOKEN_TRUTH:
    case SN_TOKEN_NAME: return parse_single(p);
    case SN_TOKEN_OPEN: return parse_brackets(p);
    case SN_TOKEN_END: stop(p, p->read_up_to, "the condition ends where a value is needed"); break;
    default:
        if (p->token.op == SN_OP_NOT) return parse_prefixed(p, SN_OP_NOT);
        if (p->token.op == SN_OP_SUBTRACT) return parse_prefixed(p, SN_OP_NEGATE);
        stop_at_token(p, "stands where a value is needed");
    }
    return SN_VALUE_UNKNOWN;
}

static bool at_infix(const parser *p, precedence least) {
    return !p->lost && p->token.kind == SN_TOKEN_OPERATOR && p->token.op != SN_OP_NOT &&
           operators[p->token.op].binds >= least;
}

static term parse_infix(parser *p, term left) {
    sn_op op = p->token.op;
    precedence binds = operators[op].binds;
    sn_value_type takes = operators[op].takes;
    require(p, left, takes);
    advance(p);
    require(p, parse_from(p, binds + 1), takes == SN_VALUE_UNKNOWN ? left.type : takes);
    emit(p, (sn_op_record){.op = (uint16_t)op});
    if (binds == BINDS_COMPARISON && at_infix(p, BINDS_COMPARISON)) {
        stop_at_token(p, "follows another comparison; write `a < b and b < c` for `a < b < c`");
    }
    return (term){operators[op].gives, left.start, p->read_up_to};
}

// Each level holds at most one value on the stack, so this limit is also the program's depth.
static term parse_from(parser *p, precedence least) {
    term left = {SN_VALUE_UNKNOWN, p->token.text, p->token.text};
    if (++p->nesting > SN_MAX_CONDITION_DEPTH) {
        stop(p, p->token.text, "this condition is nested more than 32 deep; simplify it");
    }
    if (!p->lost) {
        left.type = parse_value(p);
        left.end = p->read_up_to;
    }
    while (at_infix(p, least)) left = parse_infix(p, left);
    p->nesting--;
    return left;
}

_Static_assert(SN_MAX_CONDITION_OPS == 1024 && SN_MAX_CONDITION_DEPTH == 32,
               "the messages above state these limits");

uint64_t sn_compile_condition(const sn_compiler *compiler, sn_word condition,
                              sn_transition_record *transition) {
    transition->first_op = SN_NEXT_RECORD(compiler, SN_SECTION_CONDITIONS, sn_op_record);
    parser p = {.compiler = compiler, .condition = condition, .token = {.text = condition.text}};
    advance(&p);
    term whole = parse_from(&p, BINDS_OR);
    if (p.token.kind == SN_TOKEN_CLOSE) stop_at_token(&p, "closes no `(`");
    if (p.token.kind != SN_TOKEN_END) stop_for_operator(&p);
    require(&p, whole, SN_VALUE_TRUTH);
    transition->op_count = p.op_count;
    return p.reads;
}
