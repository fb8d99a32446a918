#include "wide.h"

/* Zero is never negative. */
typedef struct Wide {
    bool negative;
    uint64_t size;
} Wide;

static Wide wide(bool negative, uint64_t size) { return (Wide){negative && size, size}; }

static int order(Wide a, Wide b) {
    if (a.negative != b.negative)
        return a.negative ? -1 : 1;
    return ((a.size > b.size) - (a.size < b.size)) * (a.negative ? -1 : 1);
}

static Wide sum(Run *run, Wide a, Wide b) {
    if (a.negative != b.negative)
        return a.size > b.size ? wide(a.negative, a.size - b.size)
                               : wide(b.negative, b.size - a.size);
    if (__builtin_add_overflow(a.size, b.size, &a.size))
        run_overflow(run);
    return a;
}

static Wide value_of(Run *run, const Expr *expr) {
    if (!expr->wide) {
        const tw_value value = evaluate(run, expr);
        return wide(value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value);
    }
    if (expr->op == OP_FIELD || expr->op == OP_ARGUMENT)
        return wide(false, (uint64_t)evaluate_bits(run, expr));
    const Wide a = value_of(run, expr->left);
    const Wide b = value_of(run, expr->right);
    uint64_t product;
    switch (expr->op) {
    case OP_MIN: return order(a, b) < 0 ? a : b;
    case OP_MAX: return order(a, b) > 0 ? a : b;
    case OP_ADD: return sum(run, a, b);
    case OP_SUBTRACT: return sum(run, a, wide(!b.negative, b.size));
    case OP_MULTIPLY:
        if (__builtin_mul_overflow(a.size, b.size, &product))
            run_overflow(run);
        return wide(a.negative != b.negative, product);
    default:
        if (!b.size)
            return wide(false, (uint64_t)run_zero_divisor(run));
        return expr->op == OP_DIVIDE ? wide(a.negative != b.negative, a.size / b.size)
                                     : wide(a.negative, a.size % b.size);
    }
}

int wide_compare(Run *run, const Expr *left, const Expr *right) {
    const Wide first = value_of(run, left);
    return order(first, value_of(run, right));
}

tw_value wide_as_signed(Run *run, const Expr *expr) {
    const Wide value = value_of(run, expr);
    if (value.size - value.negative > INT64_MAX)
        return run_overflow(run);
    return (tw_value)(value.negative ? 0 - value.size : value.size);
}

tw_value wide_as_unsigned(Run *run, const Expr *expr) {
    const Wide value = value_of(run, expr);
    return value.negative ? run_fail(run, "a uint64 cannot hold a number below 0",
                                     "test it first, or use max(0, ...)")
                          : (tw_value)value.size;
}
