/* Joining shards, and refusing any set of them that is not exactly one run. */
#include "bots/arena/results.h"

#include <inttypes.h>

typedef struct Shard {
    int64_t number;
    const char *path;
} Shard;

typedef VEC(Shard) Shards;

/* Null unless it has been given. */
static const char *path_of(const Shards *seen, int64_t number) {
    EACH (shard, *seen)
        if (shard->number == number)
            return shard->path;
    return NULL;
}

static bool belongs(const Results *part, const char *path, const Results *first, const Shards *seen,
                    Report *report) {
    const Origin origin = {path, 0};
    int64_t matches = 0;
    EACH (point, part->points)
        matches += point->matches;
    if (seen->count && (!same(part->digest, first->digest) || part->shards != first->shards ||
                        part->points.count != first->points.count))
        return report_add(report, origin,
                          "it is of another run than %s; give every shard the same game, plugins, "
                          "flags and N",
                          seen->items[0].path);
    if (path_of(seen, part->shard))
        return report_add(report, origin, "it is shard %" PRId64 ", as is %s; give each once",
                          part->shard, path_of(seen, part->shard));
    const int64_t due = (part->planned + part->shards - part->shard) / part->shards;
    return matches == due ||
           report_add(report, origin, "it has %" PRId64 " of its %" PRId64 " matches; run it again",
                      matches, due);
}

static void add_shard(Results *results, const Results *part) {
    for (size_t i = 0; i < part->points.count; i++)
        tally_add(&results->points.items[i], &results->arena, &part->points.items[i]);
    EACH (failure, part->failures)
        results_add_failure(results, failure->match, failure->error);
}

bool results_merge(Results *results, const Words *paths, Report *report) {
    CLEANUP(vec_free) Shards seen = {0};
    EACH (path, *paths) {
        Results part = {0};
        if (results_read(&part, *path, report) && belongs(&part, *path, results, &seen, report)) {
            if (seen.count) {
                add_shard(results, &part);
            } else {
                *results = part;
                part.arena = (Arena){0};
            }
            VEC_PUSH(seen, (Shard){part.shard, *path});
        }
        arena_free(&part.arena);
    }
    size_t whole = 0;
    while (path_of(&seen, (int64_t)whole + 1))
        whole++;
    if (!report->count && (int64_t)whole < results->shards)
        report_add(report, (Origin){"turnwise", 0},
                   "only %zu of the %" PRId64
                   " shards are given, and the first one missing is %zu; "
                   "give them all",
                   seen.count, results->shards, whole + 1);
    results->shard = results->shards = 0;
    return !report->count;
}
