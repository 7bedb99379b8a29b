// Each variable has a range and a point in it. Goals narrow the ranges; where the point still fails
// one, the search tries both answers to one of its tests. A comparison of sums or of two inputs is
// first assumed, and then made good by halving ranges.
#include "check/solver.h"

#include "base/scalar.h"
#include "check/list.h"

#include <float.h>

enum { MAX_SPLITS = 1500, MAX_PINNED_SPLITS = 150, MAX_DEPTH = 4000, MAX_EFFORT = 2000000 };

// What to put back: a variable's range and point, or for SN_NONE the end of an assumption.
struct sn_narrowing {
    int32_t variable;
    float low, high, point;
    sn_formula assumed;
};

typedef struct range {
    float low, high;
} range;

static bool make_room(sn_context *context, void *items, int32_t count, int32_t *room, size_t size) {
    if (count < *room) return true;
    if (!sn_make_room(context, items, count, size)) return false;
    *room = count ? 2 * count : 1;
    return true;
}

bool sn_start_solver(sn_model *model, sn_solver *solver) {
    size_t count = (size_t)model->variable_count;
    float *floats = SN_NEW(model->context, float, 4 * count);
    if (!floats) return false;
    *solver = (sn_solver){.model = model,
                          .solution = floats,
                          .low = floats + count,
                          .high = floats + 2 * count,
                          .point = floats + 3 * count};
    for (size_t i = 0; i < count; i++) {
        solver->low[i] = model->variables[i].min;
        solver->high[i] = model->variables[i].max;
        solver->point[i] = model->variables[i].initial;
    }
    return true;
}

void sn_prefer(sn_solver *solver, const float *values) {
    for (int32_t i = 0; i < solver->model->variable_count; i++) {
        solver->point[i] = (float)sn_clamp(values[i], solver->low[i], solver->high[i]);
    }
}

void sn_suppose(sn_solver *solver, sn_formula goal) {
    solver->model->formulas.effort++;
    if (goal != SN_TRUE && make_room(solver->model->context, &solver->goals, solver->goal_count,
                                     &solver->goal_room, sizeof *solver->goals)) {
        solver->goals[solver->goal_count++] = goal;
    }
}

// The number of the fewest decimals in the range, at the end that is nearer to `from`.
static float round_within(range r, float from) {
    double scale = 1;
    for (int decimals = 0; decimals < 9; decimals++, scale *= 10) {
        double nearest = from < r.low ? floor(r.low * scale) : ceil(r.high * scale);
        for (int further = 0; further < 2; further++) {
            float value = (float)((nearest + (from < r.low ? further : -further)) / scale);
            if (value >= r.low && value <= r.high) return value + 0.0f;
        }
    }
    return from < r.low ? r.low : r.high;
}

static bool remember(sn_solver *s, sn_narrowing narrowing) {
    if (!make_room(s->model->context, &s->trail, s->trail_count, &s->trail_room, sizeof *s->trail))
        return false;
    s->trail[s->trail_count++] = narrowing;
    return true;
}

static void narrow(sn_solver *s, int32_t v, range r) {
    if (!remember(s, (sn_narrowing){v, s->low[v], s->high[v], s->point[v], SN_FALSE})) return;
    s->low[v] = r.low;
    s->high[v] = r.high;
    if (s->point[v] < r.low || s->point[v] > r.high) s->point[v] = round_within(r, s->point[v]);
}

static void undo(sn_solver *s, int32_t count) {
    while (s->trail_count > count) {
        const sn_narrowing *old = &s->trail[--s->trail_count];
        if (old->variable == SN_NONE) {
            s->assumed_count--;
            continue;
        }
        s->low[old->variable] = old->low;
        s->high[old->variable] = old->high;
        s->point[old->variable] = old->point;
    }
}

// Rounding never changes an order, so the extremes lie at the corners.
static range range_of(sn_formulas *formulas, sn_term term, const float *low, const float *high) {
    const sn_formula_node *node = sn_node_at(formulas, term);
    formulas->effort += 2;
    if (node->kind == SN_TERM_VARIABLE) return (range){low[node->a], high[node->a]};
    if (node->kind < SN_TERM_ADD) return (range){node->value, node->value};
    sn_formula_kind kind = (sn_formula_kind)node->kind;
    range a = range_of(formulas, node->a, low, high), b = range_of(formulas, node->b, low, high);
    if (kind == SN_TERM_DIVIDE && b.low < 0 && b.high >= 0) return (range){-FLT_MAX, FLT_MAX};
    // Just above 0 a quotient may be anything up to what 0 itself gives, so 0 serves as a corner.
    const float corners[] = {sn_calculate(kind, a.low, b.low), sn_calculate(kind, a.low, b.high),
                             sn_calculate(kind, a.high, b.low), sn_calculate(kind, a.high, b.high)};
    range r = {corners[0], corners[0]};
    for (int i = 1; i < 4; i++) {
        r = (range){(float)sn_min(r.low, corners[i]), (float)sn_max(r.high, corners[i])};
    }
    if (kind == SN_TERM_MULTIPLY && node->a == node->b && r.low < 0) r.low = 0;
    return r;
}

static bool holds_at(sn_formulas *formulas, sn_formula formula, const float *point) {
    const sn_formula_node *node = sn_node_of(formulas, formula);
    formulas->effort++;
    bool holds = false;
    if (node->kind == SN_FORMULA_AT_MOST) {
        holds = point[node->a] <= node->value;
    } else if (node->kind == SN_FORMULA_AND) {
        holds = holds_at(formulas, node->a, point) && holds_at(formulas, node->b, point);
    } else if (node->kind == SN_FORMULA_ORDER) {
        holds = range_of(formulas, node->a, point, point).low <=
                range_of(formulas, node->b, point, point).low;
    }
    return holds != (formula & 1);
}

static sn_answer order_in_ranges(const sn_solver *s, const sn_formula_node *node) {
    range a = range_of(&s->model->formulas, node->a, s->low, s->high),
          b = range_of(&s->model->formulas, node->b, s->low, s->high);
    return a.high <= b.low ? SN_YES : a.low > b.high ? SN_NO : SN_PERHAPS;
}

// What has been assumed of one term against a constant also settles it against others.
static sn_answer order_from(const sn_formulas *formulas, const sn_formula_node *node,
                            sn_formula assumed) {
    const sn_formula_node *known = sn_node_of(formulas, assumed);
    bool is_strict = assumed & 1;
    sn_term less = is_strict ? known->b : known->a, more = is_strict ? known->a : known->b;
    if (node->a == less && node->b == more) return SN_YES;
    if (node->a == more && node->b == less) return is_strict ? SN_NO : SN_PERHAPS;
    const sn_formula_node *a = sn_node_at(formulas, node->a), *b = sn_node_at(formulas, node->b),
                          *floor = sn_node_at(formulas, less), *roof = sn_node_at(formulas, more);
    if (roof->kind == SN_TERM_CONSTANT) {
        if (node->a == less && b->kind == SN_TERM_CONSTANT && roof->value <= b->value)
            return SN_YES;
        if (node->b == less && a->kind == SN_TERM_CONSTANT && roof->value < a->value) return SN_NO;
    }
    if (floor->kind == SN_TERM_CONSTANT) {
        if (node->b == more && a->kind == SN_TERM_CONSTANT && a->value <= floor->value)
            return SN_YES;
        if (node->a == more && b->kind == SN_TERM_CONSTANT && b->value < floor->value) return SN_NO;
    }
    return SN_PERHAPS;
}

static sn_answer order_of(const sn_solver *s, const sn_formula_node *node) {
    sn_answer answer = order_in_ranges(s, node);
    for (int32_t i = 0; answer == SN_PERHAPS && s->assumed_count && i < s->trail_count; i++) {
        s->model->formulas.effort++;
        if (s->trail[i].variable != SN_NONE) continue;
        answer = order_from(&s->model->formulas, node, s->trail[i].assumed);
    }
    return answer;
}

// Throughout the ranges.
static sn_answer value_of(const sn_solver *s, sn_formula formula) {
    const sn_formula_node *node = sn_node_of(&s->model->formulas, formula);
    s->model->formulas.effort++;
    sn_answer answer = SN_NO;
    if (node->kind == SN_FORMULA_AT_MOST) {
        answer = s->high[node->a] <= node->value ? SN_YES
                 : s->low[node->a] > node->value ? SN_NO
                                                 : SN_PERHAPS;
    } else if (node->kind == SN_FORMULA_AND) {
        answer = value_of(s, node->a);
        sn_answer second = answer == SN_NO ? SN_NO : value_of(s, node->b);
        if (second != SN_YES) answer = second;
    } else if (node->kind == SN_FORMULA_ORDER) {
        answer = order_of(s, node);
    }
    return answer == SN_PERHAPS ? answer : (sn_answer)((int)answer ^ (formula & 1));
}

// Narrows as far as the formula leaves no choice. False if it cannot hold.
static bool force(sn_solver *s, sn_formula formula) {
    const sn_formula_node *node = sn_node_of(&s->model->formulas, formula);
    if (node->kind == SN_FORMULA_AND) {
        if (!(formula & 1)) return force(s, node->a) && force(s, node->b);
        sn_answer first = value_of(s, node->a);
        if (first != SN_PERHAPS) return first == SN_NO || force(s, sn_not(node->b));
        return value_of(s, node->b) != SN_YES || force(s, sn_not(node->a));
    }
    sn_answer answer = value_of(s, formula);
    if (answer != SN_PERHAPS) return answer == SN_YES;
    if (node->kind == SN_FORMULA_ORDER) {
        s->assumed_count += remember(s, (sn_narrowing){.variable = SN_NONE, .assumed = formula});
    } else if (formula & 1) {
        narrow(s, node->a, (range){nextafterf(node->value, INFINITY), s->high[node->a]});
    } else {
        narrow(s, node->a, (range){s->low[node->a], node->value});
    }
    return true;
}

// An open test that the point fails and that would help the formula to hold, or SN_FALSE.
static sn_formula wanted_test(const sn_solver *s, sn_formula formula) {
    const sn_formula_node *node = sn_node_of(&s->model->formulas, formula);
    if (holds_at(&s->model->formulas, formula, s->point) || value_of(s, formula) != SN_PERHAPS)
        return SN_FALSE;
    if (node->kind != SN_FORMULA_AND) return formula;
    sn_formula test = wanted_test(s, node->a ^ (formula & 1));
    return test != SN_FALSE ? test : wanted_test(s, node->b ^ (formula & 1));
}

// Floats in their order, as integers.
static int64_t rank_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits >> 31 ? -(int64_t)(bits & 0x7fffffff) : bits;
}

static float of_rank(int64_t rank) {
    uint32_t bits = rank < 0 ? (uint32_t)-rank | 0x80000000 : (uint32_t)rank;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

enum { MAX_UNKNOWNS = 16 };

typedef struct unknowns {
    int32_t count, variables[MAX_UNKNOWNS];
} unknowns;

static void gather_unknowns(const sn_solver *s, int32_t index, unknowns *found) {
    const sn_formula_node *node = sn_node_at(&s->model->formulas, index);
    if (node->kind == SN_FORMULA_ORDER || node->kind >= SN_TERM_ADD) {
        gather_unknowns(s, node->a, found);
        gather_unknowns(s, node->b, found);
    }
    if (node->kind != SN_TERM_VARIABLE || s->low[node->a] == s->high[node->a]) return;
    for (int32_t i = 0; i < found->count; i++) {
        if (found->variables[i] == node->a) return;
    }
    if (found->count < MAX_UNKNOWNS) found->variables[found->count++] = node->a;
}

static sn_answer search(sn_solver *s, int depth);

static sn_answer search_within(sn_solver *s, int32_t variable, range r, int depth) {
    int32_t mark = s->trail_count;
    narrow(s, variable, r);
    sn_answer answer = search(s, depth + 1);
    undo(s, mark);
    return answer;
}

// A solution mostly needs just one input to move, which halving finds at once.
static bool solve_by_one(sn_solver *s, const unknowns *u, int depth) {
    const int32_t splits_left = s->splits_left, mark = s->trail_count;
    bool solved = false;
    s->is_pinned = true;
    for (int32_t moving = 0; !solved && moving < u->count; moving++) {
        for (int32_t i = 0; i < u->count; i++) {
            float at = s->point[u->variables[i]];
            if (i != moving) narrow(s, u->variables[i], (range){at, at});
        }
        s->splits_left = MAX_PINNED_SPLITS;
        solved = search(s, depth + 1) == SN_YES;
        undo(s, mark);
    }
    s->is_pinned = false;
    s->splits_left = splits_left - 10;
    return solved;
}

static sn_answer either(sn_answer first, sn_answer second) {
    return second == SN_NO ? first : second;
}

static sn_answer make_good(sn_solver *s, sn_formula assumed, int depth) {
    unknowns u = {0};
    gather_unknowns(s, assumed >> 1, &u);
    if (u.count == 0) return SN_NO;
    if (--s->splits_left < 0) return SN_PERHAPS;
    s->has_split = true;
    if (u.count > 1 && !s->is_pinned && solve_by_one(s, &u, depth)) return SN_YES;
    int32_t widest = u.variables[0];
    for (int32_t i = 1; i < u.count; i++) {
        int32_t v = u.variables[i];
        if (rank_of(s->high[v]) - rank_of(s->low[v]) >
            rank_of(s->high[widest]) - rank_of(s->low[widest]))
            widest = v;
    }
    int64_t low = rank_of(s->low[widest]), middle = low + (rank_of(s->high[widest]) - low) / 2;
    const range halves[] = {{s->low[widest], of_rank(middle)},
                            {of_rank(middle + 1), s->high[widest]}};
    int nearer = s->point[widest] > halves[0].high;
    sn_answer first = search_within(s, widest, halves[nearer], depth);
    return first == SN_YES ? first
                           : either(first, search_within(s, widest, halves[!nearer], depth));
}

static sn_answer search_given(sn_solver *s, sn_formula test, int depth) {
    int32_t mark = s->trail_count;
    sn_answer answer = force(s, test) ? search(s, depth + 1) : SN_NO;
    undo(s, mark);
    return answer;
}

// The caller undoes what this narrows.
static sn_answer search(sn_solver *s, int depth) {
    sn_formulas *formulas = &s->model->formulas;
    if (depth > MAX_DEPTH || formulas->effort > s->last_effort) return SN_PERHAPS;
    sn_formula failed = SN_TRUE;
    for (int32_t before = -1; before != s->trail_count;) {
        before = s->trail_count;
        failed = SN_TRUE;
        // The newest goal is the likeliest to fail. One that the point meets can wait.
        for (int32_t i = s->goal_count - 1; i >= 0; i--) {
            if (holds_at(formulas, s->goals[i], s->point)) continue;
            if (!force(s, s->goals[i])) return SN_NO;
            failed = s->goals[i];
        }
    }
    if (failed == SN_TRUE) {
        memcpy(s->solution, s->point, (size_t)s->model->variable_count * sizeof *s->point);
        return SN_YES;
    }
    sn_formula test = wanted_test(s, failed), unmet = SN_TRUE;
    for (int32_t i = 0; s->assumed_count && i < s->trail_count; i++) {
        sn_formula assumed = s->trail[i].assumed;
        if (s->trail[i].variable != SN_NONE || holds_at(formulas, assumed, s->point)) continue;
        if (value_of(s, assumed) == SN_NO) return SN_NO;
        unmet = assumed;
    }
    if (test == SN_FALSE) return unmet == SN_TRUE ? SN_PERHAPS : make_good(s, unmet, depth);
    sn_answer first = search_given(s, test, depth);
    return first == SN_YES ? first : either(first, search_given(s, sn_not(test), depth));
}

static bool serves(sn_solver *s, int32_t variable, float value) {
    const float before = s->solution[variable];
    bool holds = value >= s->low[variable] && value <= s->high[variable];
    s->solution[variable] = value;
    for (int32_t i = 0; holds && i < s->goal_count; i++) {
        holds = holds_at(&s->model->formulas, s->goals[i], s->solution);
    }
    if (!holds) s->solution[variable] = before;
    return holds;
}

// Halving ends on numbers such as 1e-45, which nobody would want to read.
static void round_solution(sn_solver *s) {
    static const float plain[] = {0, 1, -1, 2, -2, 0.5f, -0.5f, 10, -10};
    for (int32_t v = 0; v < s->model->variable_count; v++) {
        bool is_round = s->solution[v] == s->point[v];
        for (size_t i = 0; !is_round && i < SN_COUNT_OF(plain); i++)
            is_round = serves(s, v, plain[i]);
        double scale = 1;
        for (int decimals = 0; !is_round && decimals < 4; decimals++, scale *= 10) {
            is_round = serves(s, v, (float)(ceil(s->solution[v] * scale) / scale)) ||
                       serves(s, v, (float)(floor(s->solution[v] * scale) / scale));
        }
    }
}

sn_answer sn_solve(sn_solver *solver) {
    solver->model->formulas.effort += 4 + solver->model->variable_count / 16;
    solver->last_effort = solver->model->formulas.effort + MAX_EFFORT;
    solver->splits_left = MAX_SPLITS;
    solver->has_split = false;
    sn_answer answer = search(solver, 0);
    undo(solver, 0);
    if (answer == SN_YES && solver->has_split) round_solution(solver);
    return answer;
}

sn_answer sn_solve_with(sn_solver *solver, sn_formula goal) {
    int32_t mark = solver->goal_count;
    sn_suppose(solver, goal);
    sn_answer answer = sn_solve(solver);
    solver->goal_count = mark;
    return answer;
}

void sn_suppose_if_able(sn_solver *solver, sn_formula goal) {
    if (goal > SN_TRUE && sn_solve_with(solver, goal) == SN_YES) sn_suppose(solver, goal);
}
