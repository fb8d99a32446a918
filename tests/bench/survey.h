/* A batch of questions for the plugin `survey`, which puts them to `paths` and `sight`. */
#ifndef TESTS_BENCH_SURVEY_H
#define TESTS_BENCH_SURVEY_H

#include <turnwise/plugin.h>

typedef struct Question {
    tw_cell from, to;
    tw_value cost; /* the answer, for a path */
} Question;

/* The command `survey ADDRESS` takes one of these. */
typedef struct Survey {
    Question *questions;
    size_t count;
    int32_t radius; /* of the field around each `from`; 0 asks for paths */
    bool *seen;     /* if not null, gets each field as a square of 2 * radius + 1 cells a side */
    bool any_cost;  /* the query does not promise that its costs only rise */
} Survey;

struct Match;
void survey_ask(struct Match *match, const Survey *survey);

#endif
