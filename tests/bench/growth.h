/* The rows `tenfold_…`: what each thing costs when there are ten times as many. */
#ifndef TESTS_BENCH_GROWTH_H
#define TESTS_BENCH_GROWTH_H

#include "bench/bench.h"

typedef struct Growth {
    const char *name, *each;
    int size;
    double ns[2], bytes[2]; /* in all: at ten times the size, and at the size */
} Growth;

void growth_print(Bench *bench, const Growth *growth);
double bench_resident_bytes(void);

#endif
