/* What an arena's matches came to. All of it is sums of whole numbers, so results can be merged in
 * any order, and JSON carries them from a worker or a shard with nothing lost. */
#ifndef HOST_BOTS_ARENA_RESULTS_H
#define HOST_BOTS_ARENA_RESULTS_H

#include "base/report.h"

typedef struct Count {
    const char *name;
    int64_t value;
} Count;

typedef VEC(Count) Counts; /* in the order of their first mention */

/* The final scores of a seat, or of all the seats that one bot has. Each match adds one number,
 * the sum over those seats, since their scores in one match are not independent. */
typedef struct Score {
    const char *name;
    int64_t seats;
    double sum, squares; /* whole numbers, which add up exactly in any order below 2^53 */
} Score;

typedef VEC(Score) Scores; /* in the order of their first mention */

typedef struct Uses {
    const char *ability;
    Counts by_bot;
} Uses;

typedef struct Tally {
    int64_t value; /* of the key that is swept */
    int64_t matches, draws, unfinished, failed;
    int64_t moves, shortest, longest; /* of the matches that did not fail */
    int64_t shared;                   /* the matches that several seats won */
    Counts wins, seat_wins;           /* a match counts once for each bot, or seat, that won it */
    Scores scores, seat_scores;
    VEC(Uses) uses; /* by name */
} Tally;

typedef struct Failure {
    int64_t match;
    const char *error;
} Failure;

typedef struct Results {
    Arena arena;
    const char *game, *seats, *seed;
    const char *sweep;     /* the key, or null */
    const char *digest;    /* of all that decides how the matches go */
    int64_t planned;       /* matches, over all points and shards */
    int64_t shard, shards; /* 0 for a whole run */
    VEC(Tally) points;     /* one, with no sweep */
    VEC(Failure) failures; /* by match */
} Results;

/* A share, with its 95% Wilson interval. */
typedef struct Rate {
    double share, low, high;
} Rate;

/* A mean, with its 95% interval by Student's t. That takes two matches. */
typedef struct Mean {
    double value, low, high;
    bool has_interval;
} Mean;

/* results.c */

void counts_add(Counts *counts, Arena *arena, const char *name, int64_t value);
int64_t counts_get(const Counts *counts, const char *name);
/* The one of a name, which is added if there is none. */
Score *scores_entry(Scores *scores, Arena *arena, const char *name);
void tally_add_uses(Tally *tally, Arena *arena, const char *ability, const char *bot, int64_t uses);
void tally_add(Tally *sum, Arena *arena, const Tally *more);
void results_add_failure(Results *results, int64_t match, const char *error);
Tally results_total(const Results *results, Arena *arena);
static inline int64_t tally_played(const Tally *tally) { return tally->matches - tally->failed; }
Rate tally_rate(const Tally *tally, int64_t count);
Mean tally_mean_score(const Tally *tally, const Score *score);
double tally_mean_length(const Tally *tally);

/* results_json.c */

void tally_write(Text *json, const Tally *tally);
bool tally_read(Tally *tally, Arena *arena, const char *json);
void results_write(Text *json, const Results *results);
bool results_read(Results *results, const char *path, Report *report); /* of a shard */

/* merge.c */

/* Joins the files that all the shards of one run wrote, into results that are zeroed. */
bool results_merge(Results *results, const Words *paths, Report *report);

/* results_text.c and results_plot.c */

void results_table(Text *out, const Results *results);
void results_csv(Text *out, const Results *results);
void results_plot(Text *svg, const Results *results); /* of a sweep */

#endif
