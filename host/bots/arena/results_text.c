/* Results as a table for a person, and as CSV. */
#include "bots/arena/results.h"

#include <inttypes.h>
#include <stdio.h>

static int widest(const Counts *counts, int least) {
    EACH (count, *counts)
        least = GREATER(least, (int)strlen(count->name));
    return least;
}

/* One bot has every seat and every win, so only the seats' wins say anything. */
static bool is_mirror_match(const Tally *tally) { return tally->wins.count == 1; }

static void table_of_wins(Text *out, const Tally *tally, const char *heading, const Counts *wins,
                          int width) {
    text_format(out, "\n%-*s     wins     rate   95%% interval\n", width, heading);
    EACH (count, *wins) {
        const Rate rate = tally_rate(tally, count->value);
        text_format(out, "%-*s %8" PRId64 "   %5.1f%%   %.1f to %.1f%%\n", width, count->name,
                    count->value, 100 * rate.share, 100 * rate.low, 100 * rate.high);
    }
}

/* False for a game that keeps no score. */
static bool has_scores(const Tally *tally) {
    EACH (score, tally->seat_scores)
        if (score->squares > 0)
            return true;
    return false;
}

static void table_of_scores(Text *out, const Tally *tally, const char *heading,
                            const Scores *scores, int width) {
    text_format(out, "\n%-*s        mean score   95%% interval\n", width, heading);
    EACH (score, *scores) {
        const Mean mean = tally_mean_score(tally, score);
        text_format(out, "%-*s %17.2f", width, score->name, mean.value);
        if (mean.has_interval)
            text_format(out, "   %.2f to %.2f", mean.low, mean.high);
        text_add(out, "\n");
    }
}

static void table_of_uses(Text *out, const Tally *tally, int width) {
    const int column = widest(&tally->wins, 8);
    text_format(out, "\n%-*s", width, "uses a match");
    EACH (bot, tally->wins)
        text_format(out, " %*s", column, bot->name);
    EACH (uses, tally->uses) {
        text_format(out, "\n%-*s", width, uses->ability);
        EACH (bot, tally->wins)
            text_format(out, " %*.2f", column,
                        (double)counts_get(&uses->by_bot, bot->name) / (double)tally_played(tally));
    }
    text_add(out, "\n");
}

static void sweep_cells(Text *out, const Tally *point, const Counts *columns, const Counts *wins) {
    EACH (column, *columns) {
        const Rate rate = tally_rate(point, counts_get(wins, column->name));
        text_format(out, "  %*.0f%% (%3.0f to %3.0f)", widest(columns, 17) - 14, 100 * rate.share,
                    100 * rate.low, 100 * rate.high);
    }
}

static void table_of_sweep(Text *out, const Results *results, const Tally *total) {
    const Counts bots = is_mirror_match(total) ? (Counts){0} : total->wins;
    text_format(out, "\nWin rates by %s, with 95%% intervals\n%8s", results->sweep, "value");
    EACH (seat, total->seat_wins)
        text_format(out, "  %*s", widest(&total->seat_wins, 17), seat->name);
    EACH (bot, bots)
        text_format(out, "  %*s", widest(&bots, 17), bot->name);
    text_add(out, "   draws    moves\n");
    EACH (point, results->points) {
        text_format(out, "%8" PRId64, point->value);
        sweep_cells(out, point, &total->seat_wins, &point->seat_wins);
        sweep_cells(out, point, &bots, &point->wins);
        text_format(out, " %7" PRId64 " %8.1f\n", point->draws, tally_mean_length(point));
    }
}

void results_table(Text *out, const Results *results) {
    CLEANUP(arena_free) Arena arena = {0};
    const Tally total = results_total(results, &arena);
    int width = widest(&total.wins, widest(&total.seat_wins, 12));
    EACH (uses, total.uses)
        width = GREATER(width, (int)strlen(uses->ability));
    text_format(out,
                "%s, seed %s: %" PRId64 " match%s; %" PRId64 " with no winner, %" PRId64
                " unfinished, %" PRId64 " failed\n",
                results->game, results->seed, total.matches, total.matches == 1 ? "" : "es",
                total.draws, total.unfinished, total.failed);
    if (tally_played(&total)) {
        text_format(out, "Length: %.1f moves on average, from %" PRId64 " to %" PRId64 "\n",
                    tally_mean_length(&total), total.shortest, total.longest);
        if (total.shared)
            text_format(out, "Won by several seats, and counted for each: %" PRId64 "\n",
                        total.shared);
        if (!is_mirror_match(&total))
            table_of_wins(out, &total, "bot", &total.wins, width);
        table_of_wins(out, &total, "seat", &total.seat_wins, width);
        if (has_scores(&total) && !is_mirror_match(&total))
            table_of_scores(out, &total, "bot", &total.scores, width);
        if (has_scores(&total))
            table_of_scores(out, &total, "seat", &total.seat_scores, width);
        table_of_uses(out, &total, width);
    }
    if (tally_played(&total) && results->sweep)
        table_of_sweep(out, results, &total);
}

/* Names are identifiers, with perhaps a budget, so none needs quotes. */
static void csv_row(Text *out, const char *value, const Tally *tally, const char *measure,
                    const char *name, const char *ability, int64_t count) {
    bool is_share = !*ability && !same(measure, "moves");
    const Rate rate = tally_rate(tally, count);
    text_format(out, "%s,%s,%s,%s,%" PRId64 ",%" PRId64 ",%.4f,", value, measure, name, ability,
                count, tally_played(tally), rate.share);
    if (is_share)
        text_format(out, "%.4f,%.4f\n", rate.low, rate.high);
    else
        text_add(out, ",\n");
}

static void csv_scores(Text *out, const char *value, const Tally *tally, const char *measure,
                       const Scores *scores) {
    EACH (score, *scores) {
        const Mean mean = tally_mean_score(tally, score);
        text_format(out, "%s,%s,%s,,%.0f,%" PRId64 ",%.4f,", value, measure, score->name,
                    score->sum, tally_played(tally), mean.value);
        text_format(out, mean.has_interval ? "%.4f,%.4f\n" : ",\n", mean.low, mean.high);
    }
}

void results_csv(Text *out, const Results *results) {
    text_add(out, "value,measure,name,ability,count,matches,per_match,low,high\n");
    EACH (point, results->points) {
        char value[24] = "";
        if (results->sweep)
            snprintf(value, sizeof value, "%" PRId64, point->value);
        EACH (bot, point->wins)
            if (!is_mirror_match(point))
                csv_row(out, value, point, "wins", bot->name, "", bot->value);
        EACH (seat, point->seat_wins)
            csv_row(out, value, point, "seat_wins", seat->name, "", seat->value);
        if (has_scores(point) && !is_mirror_match(point))
            csv_scores(out, value, point, "scores", &point->scores);
        if (has_scores(point))
            csv_scores(out, value, point, "seat_scores", &point->seat_scores);
        if (point->shared)
            csv_row(out, value, point, "shared", "", "", point->shared);
        csv_row(out, value, point, "draws", "", "", point->draws);
        csv_row(out, value, point, "unfinished", "", "", point->unfinished);
        text_format(out, "%s,failed,,,%" PRId64 ",%" PRId64 ",,,\n", value, point->failed,
                    point->matches);
        csv_row(out, value, point, "moves", "", "", point->moves);
        EACH (uses, point->uses)
            EACH (bot, uses->by_bot)
                csv_row(out, value, point, "uses", bot->name, uses->ability, bot->value);
    }
}
