/* The values of expressions. Arithmetic has 64 bits, and fails rather than wrap. */
#include "wide.h"

#include <sight/sight.h>
#include <space/space.h>

enum { FARTHEST_CELL = (1 << 23) - 1 };

tw_value run_fail(Run *run, const char *cause, const char *cure) {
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

static tw_value arithmetic(Run *run, Op op, tw_value a, tw_value b) {
    tw_value result = 0;
    bool overflow = false;
    if (op == OP_ADD)
        overflow = __builtin_add_overflow(a, b, &result);
    else if (op == OP_SUBTRACT)
        overflow = __builtin_sub_overflow(a, b, &result);
    else if (op == OP_MULTIPLY)
        overflow = __builtin_mul_overflow(a, b, &result);
    else if (!b)
        return run_zero_divisor(run);
    else if (b == -1) /* the least number over -1 would trap */
        overflow = op == OP_DIVIDE && __builtin_sub_overflow(0, a, &result);
    else
        result = op == OP_DIVIDE ? a / b : a % b;
    return overflow ? run_overflow(run) : result;
}

static tw_value roll(Run *run, tw_dice dice, tw_value low, tw_value high) {
    if (low > high || low < INT32_MIN || high > INT32_MAX)
        return run_fail(run, "roll() has an impossible range",
                        "give the lower number first, and keep both within 32 bits");
    return tw_roll(run->tw, dice, (int32_t)low, (int32_t)high);
}

static tw_value cell(Run *run, tw_value x, tw_value y) {
    if (x < -FARTHEST_CELL || x > FARTHEST_CELL || y < -FARTHEST_CELL || y > FARTHEST_CELL)
        return run_fail(run, "cell() is beyond any map", "give smaller numbers");
    return tw_from_cell(
        (tw_cell){(int32_t)x, (int32_t)y, run->here.level < 0 ? 0 : run->here.level});
}

static tw_value distance(Run *run, tw_cell a, tw_cell b) {
    return a.level < 0 || b.level < 0 ? TW_FAR : tw_distance(run->tw, a, b);
}

static bool sees(Run *run, tw_slot slot, tw_object viewer, tw_cell cell) {
    const sight_table *sight = tw_table(run->tw, slot);
    return sight->sees_cell(run->tw, viewer, cell);
}

static bool is_vacant(Run *run, const Expr *expr) {
    const space_table *space = tw_table(run->tw, (tw_slot){expr->id});
    const tw_cell place = tw_to_cell(evaluate(run, expr->right));
    return space->is_open(run->tw, place) && !space->blocker(run->tw, place);
}

tw_objects evaluate_near(Run *run, const Expr *near) {
    const tw_cell centre = tw_to_cell(evaluate(run, near->left));
    const tw_value steps = evaluate(run, near->right);
    if (steps < 0)
        return (tw_objects){0};
    return tw_find_near(run->tw, centre, steps < TW_FAR ? (int32_t)steps : TW_FAR,
                        (tw_filter){near->id}, run->self);
}

static tw_value binary(Run *run, const Expr *expr) {
    const bool by_order = expr->op <= OP_AT_LEAST && (expr->left->wide || expr->right->wide);
    tw_value a = by_order ? wide_compare(run, expr->left, expr->right) : evaluate(run, expr->left);
    tw_value b = by_order ? 0 : evaluate(run, expr->right);
    switch (expr->op) {
    case OP_EQUAL: return a == b;
    case OP_UNEQUAL: return a != b;
    case OP_LESS: return a < b;
    case OP_AT_MOST: return a <= b;
    case OP_MORE: return a > b;
    case OP_AT_LEAST: return a >= b;
    case OP_MIN: return a < b ? a : b;
    case OP_MAX: return a > b ? a : b;
    case OP_ROLL: return roll(run, (tw_dice){expr->id}, a, b);
    case OP_CELL: return cell(run, a, b);
    case OP_DISTANCE: return distance(run, tw_to_cell(a), tw_to_cell(b));
    case OP_TOWARD: return tw_toward(run->tw, tw_to_cell(a), tw_to_cell(b));
    case OP_SEES: return sees(run, (tw_slot){expr->id}, a, tw_to_cell(b));
    default: return arithmetic(run, expr->op, a, b);
    }
}

static tw_value target(const Run *run, const Expr *expr) {
    const tw_target *given = &run->targets[expr->value];
    return expr->type == TW_OBJECT ? given->object
           : expr->type == TW_CELL ? tw_from_cell(given->cell)
                                   : given->direction;
}

/* A cell of zeroes is on the map, so a field that is not there must not read as one. */
tw_value evaluate_bits(Run *run, const Expr *expr) {
    if (expr->op == OP_ARGUMENT)
        return tw_get_arg(run->tw, expr->word);
    tw_object owner = evaluate(run, expr->left);
    if (expr->type == TW_CELL &&
        !(expr->part.id ? tw_has(run->tw, owner, expr->part) : tw_alive(run->tw, owner)))
        return tw_from_cell(TW_NOWHERE);
    return tw_read(run->tw, owner, (tw_field){expr->id});
}

tw_value evaluate(Run *run, const Expr *expr) {
    tw_ctx *tw = run->tw;
    if (expr->wide)
        return wide_as_signed(run, expr);
    switch (expr->op) {
    case OP_CONSTANT: return expr->value;
    case OP_SELF: return run->self;
    case OP_ACTOR: return run->actor;
    case OP_ITEM: return run->item;
    case OP_ABILITY: return run->ability;
    case OP_IT: return run->it;
    case OP_HERE: return tw_from_cell(run->here);
    case OP_TARGET: return target(run, expr);
    case OP_NAMED: return tw_named(tw, expr->id);
    case OP_ARGUMENT:
    case OP_FIELD: return evaluate_bits(run, expr);
    case OP_UNSIGNED: return wide_as_unsigned(run, expr->left);
    case OP_WHERE: return tw_from_cell(tw_where(tw, evaluate(run, expr->left)));
    case OP_HAS: return tw_has(tw, evaluate(run, expr->left), (tw_part){expr->id});
    case OP_RAISED: return tw_raised(tw, evaluate(run, expr->left), (tw_trigger){expr->id});
    case OP_COUNT: return (tw_value)tw_find(tw, (tw_filter){expr->id}, run->self).count;
    case OP_MATCHES:
        return tw_matches(tw, evaluate(run, expr->left), (tw_filter){expr->id}, run->self);
    case OP_NEAR: return (tw_value)evaluate_near(run, expr).count;
    case OP_VACANT: return is_vacant(run, expr);
    case OP_NOT: return !evaluate(run, expr->left);
    case OP_AND: return evaluate(run, expr->left) && evaluate(run, expr->right);
    case OP_OR: return evaluate(run, expr->left) || evaluate(run, expr->right);
    default: return binary(run, expr);
    }
}
