/* The flags that only `arena` has. */
#include "cli/cli.h"

enum { MOST_WORKERS = 512, MOST_SHARDS = 1000000, MOST_POINTS = 200, LARGEST = 1000000000 };

static bool parse_within(const char *text, int64_t least, int64_t most, int64_t *value) {
    return parse_integer(text, value) && *value >= least && *value <= most;
}

/* Cuts a text at a separator, and returns what follows, or null if there is none. */
static char *cut(char *text, const char *separator) {
    char *found = text ? strstr(text, separator) : NULL;
    if (found)
        *found = '\0';
    return found ? found + strlen(separator) : NULL;
}

static const char *take_shard(ArenaFlags *flags, char *text) {
    const char *count = cut(text, "/");
    return count && parse_within(count, 1, MOST_SHARDS, &flags->shards) &&
                   parse_within(text, 1, flags->shards, &flags->shard)
               ? NULL
               : "K/N, with K from 1 to N, as in 2/8";
}

static const char *take_sweep(ArenaFlags *flags, char *text) {
    if (flags->sweep)
        return "one key; vary any other with --set, a run for each value";
    char *first = cut(text, "=");
    char *last = cut(first, "..");
    const char *step = cut(last, ":");
    flags->sweep = text;
    if (!last || !strchr(text, '.') || !parse_within(first, -LARGEST, LARGEST, &flags->first) ||
        !parse_within(last, flags->first, LARGEST, &flags->last) ||
        !parse_within(step ? step : "1", 1, LARGEST, &flags->step))
        return "SECTION.KEY=A..B or A..B:STEP, in whole numbers with A no greater than B";
    return (flags->last - flags->first) / flags->step < MOST_POINTS
               ? NULL
               : "at most 200 values; give a step, as in 0..1000:50";
}

bool arena_takes_flag(Options *options, const char *name, const char *value, const char **wanted) {
    ArenaFlags *flags = &options->contest;
    *wanted = NULL;
    if (same(name, "csv")) {
        flags->csv = true;
    } else if (same(name, "shard")) {
        *wanted = take_shard(flags, arena_string(&options->arena, value));
    } else if (same(name, "sweep")) {
        *wanted = take_sweep(flags, arena_string(&options->arena, value));
    } else if (same(name, "plot")) {
        flags->plot = value;
        *wanted = ends_with(lower_case(arena_string(&options->arena, value)), ".svg")
                      ? NULL
                      : "a name that ends in .svg, since a plot is SVG";
    } else if (same(name, "saves")) {
        flags->saves = value;
        *wanted = *value ? NULL : "a value that is not empty";
    } else if (same(name, "workers")) {
        if (!parse_within(value, 1, MOST_WORKERS, &flags->workers))
            *wanted = "a whole number from 1 to 512";
    } else if (same(name, "only") || same(name, "moves")) {
        if (!parse_within(value, 1, LARGEST, same(name, "only") ? &flags->only : &flags->moves))
            *wanted = "a whole number from 1 to 1000000000";
    } else {
        return false;
    }
    return true;
}
