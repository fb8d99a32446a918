#include "bots/arena/results.h"

#include <math.h>

void counts_add(Counts *counts, Arena *arena, const char *name, int64_t value) {
    EACH (count, *counts) {
        if (same(count->name, name)) {
            count->value += value;
            return;
        }
    }
    VEC_PUSH_IN(arena, *counts, (Count){arena_string(arena, name), value});
}

int64_t counts_get(const Counts *counts, const char *name) {
    EACH (count, *counts)
        if (same(count->name, name))
            return count->value;
    return 0;
}

static int by_ability(const void *a, const void *b) {
    return strcmp(((const Uses *)a)->ability, ((const Uses *)b)->ability);
}

void tally_add_uses(Tally *tally, Arena *arena, const char *ability, const char *bot,
                    int64_t uses) {
    EACH (known, tally->uses) {
        if (same(known->ability, ability)) {
            counts_add(&known->by_bot, arena, bot, uses);
            return;
        }
    }
    Uses added = {arena_string(arena, ability), {0}};
    EACH (each, tally->wins)
        counts_add(&added.by_bot, arena, each->name, 0);
    counts_add(&added.by_bot, arena, bot, uses);
    VEC_PUSH_IN(arena, tally->uses, added);
    VEC_SORT(tally->uses, by_ability);
}

void tally_add(Tally *sum, Arena *arena, const Tally *more) {
    if (tally_played(more))
        sum->shortest = tally_played(sum) ? LESSER(sum->shortest, more->shortest) : more->shortest;
    sum->longest = GREATER(sum->longest, more->longest);
    sum->matches += more->matches;
    sum->draws += more->draws;
    sum->unfinished += more->unfinished;
    sum->failed += more->failed;
    sum->moves += more->moves;
    EACH (count, more->wins)
        counts_add(&sum->wins, arena, count->name, count->value);
    EACH (count, more->seat_wins)
        counts_add(&sum->seat_wins, arena, count->name, count->value);
    EACH (uses, more->uses)
        EACH (count, uses->by_bot)
            tally_add_uses(sum, arena, uses->ability, count->name, count->value);
}

void results_add_failure(Results *results, int64_t match, const char *error) {
    VEC_PUSH_IN(&results->arena, results->failures, (Failure){0});
    Failure *place = results->failures.items + results->failures.count - 1;
    for (; place > results->failures.items && place[-1].match > match; place--)
        place[0] = place[-1];
    *place = (Failure){match, arena_string(&results->arena, error)};
}

Tally results_total(const Results *results, Arena *arena) {
    Tally total = {0};
    EACH (point, results->points)
        tally_add(&total, arena, point);
    return total;
}

Rate tally_rate(const Tally *tally, int64_t count) {
    const double z = 1.959964;
    const double n = (double)tally_played(tally);
    if (n <= 0)
        return (Rate){0, 0, 1};
    double share = (double)count / n;
    double middle = (share + z * z / (2 * n)) / (1 + z * z / n);
    double half =
        z * sqrt(fmax(0, share * (1 - share)) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return (Rate){share, fmax(0, middle - half), fmin(1, middle + half)};
}

double tally_mean_length(const Tally *tally) {
    return tally_played(tally) ? (double)tally->moves / (double)tally_played(tally) : 0;
}
