/* The values of expressions. Arithmetic has 64 bits, and fails rather than wrap.
 * Each operation has a small function of its own, since one switch for all of them would save and
 * restore every register at every node. */
#include "wide.h"

#include <sight/sight.h>
#include <space/space.h>

enum { FARTHEST_CELL = (1 << 23) - 1 };

__attribute__((cold, noinline)) tw_value run_fail(Run *run, const char *cause, const char *cure) {
    if (!run->failed)
        tw_fail(run->tw, "%s in '%.200s%s'; %s", cause, run->line,
                strlen(run->line) > 200 ? "..." : "", cure);
    run->failed = true;
    return 0;
}

tw_value run_overflow(Run *run) {
    return run_fail(run, "a number overflows 64 bits", "limit it with min() or max()");
}

tw_value run_zero_divisor(Run *run) {
    return run_fail(run, "division by zero", "test the divisor first, or use max(1, ...)");
}

static tw_value of_constant(Run *run, const Expr *expr) {
    (void)run;
    return expr->value;
}

static tw_value of_self(Run *run, const Expr *expr) {
    (void)expr;
    return run->self;
}

static tw_value of_it(Run *run, const Expr *expr) {
    (void)expr;
    return run->it;
}

static tw_value of_here(Run *run, const Expr *expr) {
    (void)expr;
    return tw_from_cell(run_with_here(run)->here);
}

static tw_value of_cause(Run *run, const Expr *expr) {
    run_with_cause(run);
    return expr->op == OP_ACTOR ? run->actor : expr->op == OP_ITEM ? run->item : run->ability;
}

static tw_value of_target(Run *run, const Expr *expr) {
    const tw_target *given = &run->targets[expr->value];
    return expr->type == TW_OBJECT      ? given->object
           : expr->type == TW_CELL      ? tw_from_cell(given->cell)
           : expr->type == TW_DIRECTION ? given->direction
                                        : tw_from_target(*given);
}

static tw_value of_named(Run *run, const Expr *expr) { return tw_named(run->tw, expr->id); }

static tw_value of_argument(Run *run, const Expr *expr) { return tw_get_arg(run->tw, expr->word); }

static tw_value of_field(Run *run, const Expr *expr) {
    const tw_object owner = evaluate(run, expr->left);
    return tw_read(run->tw, owner, (tw_field){expr->id});
}

tw_value evaluate_bits(Run *run, const Expr *expr) {
    return expr->op == OP_ARGUMENT ? of_argument(run, expr) : of_field(run, expr);
}

/* A cell of zeroes is on the map, so a field that is not there must not read as one. */
static tw_value of_cell_field(Run *run, const Expr *expr) {
    const tw_object owner = evaluate(run, expr->left);
    if (!(expr->part.id ? tw_has(run->tw, owner, expr->part) : tw_alive(run->tw, owner)))
        return tw_from_cell(TW_NOWHERE);
    return tw_read(run->tw, owner, (tw_field){expr->id});
}

static tw_value of_unsigned(Run *run, const Expr *expr) {
    return wide_as_unsigned(run, expr->left);
}

static tw_value of_where(Run *run, const Expr *expr) {
    return tw_from_cell(tw_where(run->tw, evaluate(run, expr->left)));
}

static tw_value of_has(Run *run, const Expr *expr) {
    return tw_has(run->tw, evaluate(run, expr->left), (tw_part){expr->id});
}

static tw_value of_raised(Run *run, const Expr *expr) {
    return tw_raised(run->tw, evaluate(run, expr->left), (tw_trigger){expr->id});
}

static tw_value of_count(Run *run, const Expr *expr) {
    return (tw_value)tw_find(run->tw, (tw_filter){expr->id}, run->self).count;
}

static tw_value of_matches(Run *run, const Expr *expr) {
    return tw_matches(run->tw, evaluate(run, expr->left), (tw_filter){expr->id}, run->self);
}

static tw_value of_vacant(Run *run, const Expr *expr) {
    const space_table *space = tw_table(run->tw, (tw_slot){expr->id});
    const tw_cell place = tw_to_cell(evaluate(run, expr->right));
    return space->is_open(run->tw, place) && !space->blocker(run->tw, place);
}

static tw_value of_between(Run *run, const Expr *expr) {
    return (uint64_t)evaluate(run, expr->left) - (uint64_t)expr->value <= expr->span;
}

static tw_value of_not(Run *run, const Expr *expr) { return !evaluate(run, expr->left); }

static tw_value of_and(Run *run, const Expr *expr) {
    return evaluate(run, expr->left) && evaluate(run, expr->right);
}

static tw_value of_or(Run *run, const Expr *expr) {
    return evaluate(run, expr->left) || evaluate(run, expr->right);
}

typedef struct Operands {
    tw_value a, b;
} Operands;

/* The left is evaluated first, since either may roll dice. */
static inline Operands operands(Run *run, const Expr *expr) {
    const tw_value a = evaluate(run, expr->left);
    return (Operands){a, evaluate(run, expr->right)};
}

static tw_value of_comparison(Run *run, const Expr *expr) {
    /* Whether it holds when the left is less than, equal to and more than the right. */
    static const bool holds[][3] = {
        [OP_EQUAL] = {0, 1, 0},   [OP_UNEQUAL] = {1, 0, 1}, [OP_LESS] = {1, 0, 0},
        [OP_AT_MOST] = {1, 1, 0}, [OP_MORE] = {0, 0, 1},    [OP_AT_LEAST] = {0, 1, 1}};
    if (expr->left->wide || expr->right->wide)
        return holds[expr->op][wide_compare(run, expr->left, expr->right) + 1];
    const Operands both = operands(run, expr);
    return holds[expr->op][(both.a >= both.b) + (both.a > both.b)];
}

static tw_value of_sum(Run *run, const Expr *expr) {
    Operands both = operands(run, expr);
    return __builtin_add_overflow(both.a, both.b, &both.a) ? run_overflow(run) : both.a;
}

static tw_value of_difference(Run *run, const Expr *expr) {
    Operands both = operands(run, expr);
    return __builtin_sub_overflow(both.a, both.b, &both.a) ? run_overflow(run) : both.a;
}

static tw_value of_product(Run *run, const Expr *expr) {
    Operands both = operands(run, expr);
    return __builtin_mul_overflow(both.a, both.b, &both.a) ? run_overflow(run) : both.a;
}

static tw_value of_division(Run *run, const Expr *expr) {
    const Operands both = operands(run, expr);
    if (!both.b)
        return run_zero_divisor(run);
    if (both.a == INT64_MIN && both.b == -1) /* which would trap */
        return expr->op == OP_DIVIDE ? run_overflow(run) : 0;
    return expr->op == OP_DIVIDE ? both.a / both.b : both.a % both.b;
}

static tw_value of_extreme(Run *run, const Expr *expr) {
    const Operands both = operands(run, expr);
    return (both.a < both.b) == (expr->op == OP_MIN) ? both.a : both.b;
}

static tw_value of_roll(Run *run, const Expr *expr) {
    const Operands range = operands(run, expr);
    if (range.a > range.b || range.a < INT32_MIN || range.b > INT32_MAX)
        return run_fail(run, "roll() has an impossible range",
                        "give the lower number first, and keep both within 32 bits");
    return tw_roll(run->tw, (tw_dice){expr->id}, (int32_t)range.a, (int32_t)range.b);
}

static inline tw_cell make_cell(Run *run, const Expr *expr) {
    const Operands at = operands(run, expr);
    if (at.a < -FARTHEST_CELL || at.a > FARTHEST_CELL || at.b < -FARTHEST_CELL ||
        at.b > FARTHEST_CELL)
        return tw_to_cell(run_fail(run, "cell() is beyond any map", "give smaller numbers"));
    const int32_t level = run_with_here(run)->here.level;
    return (tw_cell){(int32_t)at.a, (int32_t)at.b, level < 0 ? 0 : level};
}

static tw_value of_cell(Run *run, const Expr *expr) { return tw_from_cell(make_cell(run, expr)); }

/* Where two places are nearest. One that was given as an object is all of that object's cells. */
static tw_gap gap_of(Run *run, const Expr *expr) {
    tw_ctx *tw = run->tw;
    const bool from_object = expr->left->op == OP_WHERE, to_object = expr->right->op == OP_WHERE;
    const tw_value a = evaluate(run, from_object ? expr->left->left : expr->left);
    const tw_value b = evaluate(run, to_object ? expr->right->left : expr->right);
    if (from_object && to_object)
        return tw_gap_between(tw, a, b);
    const tw_cell from = from_object ? tw_nearest_cell(tw, a, tw_to_cell(b)) : tw_to_cell(a);
    const tw_cell to = to_object ? tw_nearest_cell(tw, b, from) : tw_to_cell(b);
    return (tw_gap){from, to, tw_distance(tw, from, to)};
}

static tw_value of_distance(Run *run, const Expr *expr) { return gap_of(run, expr).distance; }

static tw_value of_toward(Run *run, const Expr *expr) {
    const tw_gap gap = gap_of(run, expr);
    return tw_toward(run->tw, gap.from, gap.to);
}

static tw_value of_direction(Run *run, const Expr *expr) {
    if (expr->left)
        return tw_turned(run->tw, (tw_direction)evaluate(run, expr->left), 0);
    return tw_compass_direction(run->tw, (tw_compass)expr->value);
}

static tw_value of_sees(Run *run, const Expr *expr) {
    const sight_table *sight = tw_table(run->tw, (tw_slot){expr->id});
    const tw_object viewer = evaluate(run, expr->left);
    if (expr->right->op != OP_WHERE)
        return sight->sees_cell(run->tw, viewer, tw_to_cell(evaluate(run, expr->right)));
    const tw_cells cells = tw_cells_of(run->tw, evaluate(run, expr->right->left));
    for (size_t i = 0; i < cells.count; i++)
        if (sight->sees_cell(run->tw, viewer, cells.items[i]))
            return true;
    return false;
}

static int32_t radius_of(Run *run, const Expr *near) {
    const tw_value steps = evaluate(run, near->right);
    return steps < 0 ? -1 : steps < TW_FAR ? (int32_t)steps : TW_FAR;
}

tw_objects evaluate_near(Run *run, const Expr *near) {
    const tw_filter filter = {near->id};
    if (near->left->op == OP_WHERE) {
        const tw_object object = evaluate(run, near->left->left);
        const int32_t steps = radius_of(run, near);
        return steps < 0 ? (tw_objects){0}
                         : tw_find_around(run->tw, object, steps, filter, run->self);
    }
    const tw_cell centre = near->left->op == OP_CELL ? make_cell(run, near->left)
                                                     : tw_to_cell(evaluate(run, near->left));
    const int32_t steps = radius_of(run, near);
    /* Most single cells have no match, and tw_first_at says so soonest. */
    if (steps < 0 || (!steps && !tw_first_at(run->tw, centre, filter, run->self)))
        return (tw_objects){0};
    return tw_find_near(run->tw, centre, steps, filter, run->self);
}

__attribute__((flatten)) static tw_value of_near(Run *run, const Expr *expr) {
    return (tw_value)evaluate_near(run, expr).count;
}

void expr_bind(Expr *expr) {
    static tw_value (*const functions[])(Run *, const Expr *) = {
        [OP_CONSTANT] = of_constant,
        [OP_BETWEEN] = of_between,
        [OP_SELF] = of_self,
        [OP_ACTOR] = of_cause,
        [OP_ITEM] = of_cause,
        [OP_ABILITY] = of_cause,
        [OP_IT] = of_it,
        [OP_HERE] = of_here,
        [OP_TARGET] = of_target,
        [OP_NAMED] = of_named,
        [OP_ARGUMENT] = of_argument,
        [OP_FIELD] = of_field,
        [OP_WHERE] = of_where,
        [OP_HAS] = of_has,
        [OP_RAISED] = of_raised,
        [OP_COUNT] = of_count,
        [OP_MATCHES] = of_matches,
        [OP_VACANT] = of_vacant,
        [OP_UNSIGNED] = of_unsigned,
        [OP_NOT] = of_not,
        [OP_AND] = of_and,
        [OP_OR] = of_or,
        [OP_EQUAL] = of_comparison,
        [OP_UNEQUAL] = of_comparison,
        [OP_LESS] = of_comparison,
        [OP_AT_MOST] = of_comparison,
        [OP_MORE] = of_comparison,
        [OP_AT_LEAST] = of_comparison,
        [OP_ADD] = of_sum,
        [OP_SUBTRACT] = of_difference,
        [OP_MULTIPLY] = of_product,
        [OP_DIVIDE] = of_division,
        [OP_REMAINDER] = of_division,
        [OP_MIN] = of_extreme,
        [OP_MAX] = of_extreme,
        [OP_ROLL] = of_roll,
        [OP_CELL] = of_cell,
        [OP_DISTANCE] = of_distance,
        [OP_TOWARD] = of_toward,
        [OP_DIRECTION] = of_direction,
        [OP_SEES] = of_sees,
        [OP_NEAR] = of_near,
    };
    expr->evaluate = expr->wide                                      ? wide_as_signed
                     : expr->op == OP_FIELD && expr->type == TW_CELL ? of_cell_field
                                                                     : functions[expr->op];
}
