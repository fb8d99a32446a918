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

Score *scores_entry(Scores *scores, Arena *arena, const char *name) {
    EACH (score, *scores)
        if (same(score->name, name))
            return score;
    VEC_PUSH_IN(arena, *scores, (Score){.name = arena_string(arena, name)});
    return &scores->items[scores->count - 1];
}

static void scores_add(Scores *scores, Arena *arena, const Scores *more) {
    EACH (each, *more) {
        Score *score = scores_entry(scores, arena, each->name);
        score->seats = GREATER(score->seats, each->seats);
        score->sum += each->sum;
        score->squares += each->squares;
    }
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
    sum->shared += more->shared;
    scores_add(&sum->scores, arena, &more->scores);
    scores_add(&sum->seat_scores, arena, &more->seat_scores);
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

static const double z = 1.959964; /* the normal distribution's 97.5th percentile */

Rate tally_rate(const Tally *tally, int64_t count) {
    const double n = (double)tally_played(tally);
    if (n <= 0)
        return (Rate){0, 0, 1};
    double share = (double)count / n;
    double middle = (share + z * z / (2 * n)) / (1 + z * z / n);
    double half =
        z * sqrt(fmax(0, share * (1 - share)) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return (Rate){share, fmax(0, middle - half), fmin(1, middle + half)};
}

/* The same percentile of Student's t. Past the table, Fisher's expansion is within 0.2%. */
static double t_percentile(int64_t freedom) {
    static const double first[] = {12.7062, 4.3027, 3.1824, 2.7764};
    if ((size_t)freedom <= COUNT_OF(first))
        return first[freedom - 1];
    const double n = (double)freedom;
    const double z2 = z * z;
    return z * (1 + (z2 + 1) / (4 * n) + ((5 * z2 + 16) * z2 + 3) / (96 * n * n) +
                (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * n * n * n));
}

Mean tally_mean_score(const Tally *tally, const Score *score) {
    const int64_t played = tally_played(tally);
    if (played <= 0 || !score->seats)
        return (Mean){0};
    const double n = (double)played;
    const double mean = score->sum / n / (double)score->seats;
    if (played == 1)
        return (Mean){.value = mean};
    const double variance = fmax(0, score->squares - score->sum * score->sum / n) / (n - 1);
    const double half = t_percentile(played - 1) * sqrt(variance / n) / (double)score->seats;
    return (Mean){mean, mean - half, mean + half, true};
}

double tally_mean_length(const Tally *tally) {
    return tally_played(tally) ? (double)tally->moves / (double)tally_played(tally) : 0;
}
