/* Whole numbers in an expression that reads a uint64 field. They go below 0 and above INT64_MAX, so
 * each is a sign and 64 bits. */
#ifndef RULES_WIDE_H
#define RULES_WIDE_H

#include "run.h"

/* -1, 0 or 1 as the left operand is less than, equal to or more than the right. */
int wide_compare(Run *run, const Expr *left, const Expr *right);
/* The value as a signed number, or as the bits of a uint64. Each fails if it does not fit. */
tw_value wide_as_signed(Run *run, const Expr *expr);
tw_value wide_as_unsigned(Run *run, const Expr *expr);

#endif
