/* Results as JSON, and back. */
#include "base/json.h"
#include "bots/arena/results.h"
#include "os/file.h"

#include <cJSON.h>

static void write_counts(Text *json, const char *key, const Counts *counts) {
    json_object(json, key);
    EACH (count, *counts)
        json_integer(json, count->name, count->value);
    json_object_end(json);
}

static void write_rates(Text *json, const char *key, const Tally *tally, const Counts *counts) {
    json_object(json, key);
    EACH (count, *counts) {
        const Rate rate = tally_rate(tally, count->value);
        json_object(json, count->name);
        json_literal(json, "rate", "%.4f", rate.share);
        json_literal(json, "low", "%.4f", rate.low);
        json_literal(json, "high", "%.4f", rate.high);
        json_object_end(json);
    }
    json_object_end(json);
}

/* The means, and under another key their intervals and the sums that `arena merge` needs. */
static void write_scores(Text *json, const char *key, const char *details_key, const Tally *tally,
                         const Scores *scores) {
    json_object(json, key);
    EACH (score, *scores)
        json_literal(json, score->name, "%.4f", tally_mean_score(tally, score).value);
    json_object_end(json);
    json_object(json, details_key);
    EACH (score, *scores) {
        const Mean mean = tally_mean_score(tally, score);
        json_object(json, score->name);
        json_literal(json, "low", mean.has_interval ? "%.4f" : "null", mean.low);
        json_literal(json, "high", mean.has_interval ? "%.4f" : "null", mean.high);
        json_integer(json, "seats", score->seats);
        json_literal(json, "sum", "%.0f", score->sum);
        json_literal(json, "squares", "%.0f", score->squares);
        json_object_end(json);
    }
    json_object_end(json);
}

static void write_tally_members(Text *json, const Tally *tally) {
    json_integer(json, "matches", tally->matches);
    write_counts(json, "wins", &tally->wins);
    write_rates(json, "rates", tally, &tally->wins);
    write_counts(json, "seat_wins", &tally->seat_wins);
    write_rates(json, "seat_rates", tally, &tally->seat_wins);
    write_scores(json, "scores", "score_intervals", tally, &tally->scores);
    write_scores(json, "seat_scores", "seat_score_intervals", tally, &tally->seat_scores);
    json_integer(json, "shared", tally->shared);
    json_integer(json, "draws", tally->draws);
    json_integer(json, "unfinished", tally->unfinished);
    json_integer(json, "failed", tally->failed);
    json_object(json, "length");
    json_literal(json, "mean", "%.2f", tally_mean_length(tally));
    json_integer(json, "shortest", tally->shortest);
    json_integer(json, "longest", tally->longest);
    json_integer(json, "total", tally->moves);
    json_object_end(json);
    json_object(json, "uses");
    EACH (uses, tally->uses)
        write_counts(json, uses->ability, &uses->by_bot);
    json_object_end(json);
}

void tally_write(Text *json, const Tally *tally) {
    json_object(json, NULL);
    write_tally_members(json, tally);
    json_object_end(json);
}

void results_write(Text *json, const Results *results) {
    CLEANUP(arena_free) Arena arena = {0};
    const Tally total = results_total(results, &arena);
    json_object(json, NULL);
    json_string(json, "game", results->game);
    json_string(json, "seats", results->seats);
    json_string(json, "seed", results->seed);
    json_string(json, "digest", results->digest);
    json_integer(json, "planned", results->planned);
    if (results->shards) {
        json_integer(json, "shard", results->shard);
        json_integer(json, "shards", results->shards);
    }
    write_tally_members(json, &total);
    json_array(json, "failures");
    EACH (failure, results->failures) {
        json_object(json, NULL);
        json_integer(json, "match", failure->match);
        json_string(json, "error", failure->error);
        json_object_end(json);
    }
    json_array_end(json);
    if (results->sweep) {
        json_string(json, "sweep", results->sweep);
        json_array(json, "points");
        EACH (point, results->points) {
            json_object(json, NULL);
            json_integer(json, "value", point->value);
            write_tally_members(json, point);
            json_object_end(json);
        }
        json_array_end(json);
    }
    json_object_end(json);
    text_add(json, "\n");
}

/* Notes the first member that is missing or wrong, and reads on. */
typedef struct Reader {
    Arena *arena;
    const char *wrong;
} Reader;

static const cJSON *member(Reader *reader, const cJSON *object, const char *key,
                           cJSON_bool (*is_right)(const cJSON *item)) {
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    if (is_right(item))
        return item;
    reader->wrong = reader->wrong ? reader->wrong : arena_string(reader->arena, key);
    return NULL;
}

static cJSON_bool is_whole(const cJSON *item) {
    return cJSON_IsNumber(item) && item->valuedouble >= -1e12 && item->valuedouble <= 1e12 &&
           item->valuedouble == (double)(int64_t)item->valuedouble;
}

static cJSON_bool is_count(const cJSON *item) { return is_whole(item) && item->valuedouble >= 0; }

static int64_t read_count(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *item = member(reader, object, key, is_count);
    return item ? (int64_t)item->valuedouble : 0;
}

static const char *read_string(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *item = member(reader, object, key, cJSON_IsString);
    return arena_string(reader->arena, item ? item->valuestring : "");
}

static Counts read_counts(Reader *reader, const cJSON *object, const char *key) {
    Counts counts = {0};
    const cJSON *all = member(reader, object, key, cJSON_IsObject);
    for (const cJSON *item = all ? all->child : NULL; item; item = item->next)
        counts_add(&counts, reader->arena, item->string, read_count(reader, all, item->string));
    return counts;
}

static cJSON_bool is_sum(const cJSON *item) {
    return cJSON_IsNumber(item) && item->valuedouble >= -1e100 && item->valuedouble <= 1e100;
}

static double read_sum(Reader *reader, const cJSON *object, const char *key) {
    const cJSON *item = member(reader, object, key, is_sum);
    return item ? item->valuedouble : 0;
}

static Scores read_scores(Reader *reader, const cJSON *object, const char *key) {
    Scores scores = {0};
    const cJSON *all = member(reader, object, key, cJSON_IsObject);
    for (const cJSON *item = all ? all->child : NULL; item; item = item->next) {
        Score *score = scores_entry(&scores, reader->arena, item->string);
        score->seats = read_count(reader, item, "seats");
        score->sum = read_sum(reader, item, "sum");
        score->squares = read_sum(reader, item, "squares");
    }
    return scores;
}

/* Whether these can be the wins of so many matches, of which some had several winners. */
static bool adds_up(const Counts *wins, int64_t won, int64_t shared) {
    int64_t sum = 0;
    EACH (count, *wins)
        sum += count->value;
    return sum >= won && sum <= won + shared * (int64_t)wins->count;
}

static Tally read_tally(Reader *reader, const cJSON *object) {
    Tally tally = {.matches = read_count(reader, object, "matches")};
    tally.wins = read_counts(reader, object, "wins");
    tally.seat_wins = read_counts(reader, object, "seat_wins");
    tally.scores = read_scores(reader, object, "score_intervals");
    tally.seat_scores = read_scores(reader, object, "seat_score_intervals");
    tally.shared = read_count(reader, object, "shared");
    tally.draws = read_count(reader, object, "draws");
    tally.unfinished = read_count(reader, object, "unfinished");
    tally.failed = read_count(reader, object, "failed");
    const cJSON *length = member(reader, object, "length", cJSON_IsObject);
    tally.shortest = read_count(reader, length, "shortest");
    tally.longest = read_count(reader, length, "longest");
    tally.moves = read_count(reader, length, "total");
    const cJSON *uses = member(reader, object, "uses", cJSON_IsObject);
    for (const cJSON *item = uses ? uses->child : NULL; item; item = item->next) {
        const Counts by_bot = read_counts(reader, uses, item->string);
        EACH (count, by_bot)
            tally_add_uses(&tally, reader->arena, item->string, count->name, count->value);
    }
    int64_t won = tally.matches - tally.draws - tally.unfinished - tally.failed;
    if (!reader->wrong &&
        !(adds_up(&tally.wins, won, tally.shared) && adds_up(&tally.seat_wins, won, tally.shared)))
        reader->wrong = "matches";
    return tally;
}

bool tally_read(Tally *tally, Arena *arena, const char *json) {
    Reader reader = {arena, NULL};
    cJSON *root = UNLESS_EXHAUSTED(cJSON_Parse(json));
    *tally = read_tally(&reader, root);
    cJSON_Delete(root);
    return !reader.wrong;
}

static void read_results(Reader *reader, const cJSON *root, Results *results) {
    results->game = read_string(reader, root, "game");
    results->seats = read_string(reader, root, "seats");
    results->seed = read_string(reader, root, "seed");
    results->digest = read_string(reader, root, "digest");
    results->planned = read_count(reader, root, "planned");
    results->shard = read_count(reader, root, "shard");
    results->shards = read_count(reader, root, "shards");
    if (!reader->wrong && (!results->shard || results->shard > results->shards))
        reader->wrong = "shard";
    const cJSON *failures = member(reader, root, "failures", cJSON_IsArray);
    for (const cJSON *item = failures ? failures->child : NULL; item; item = item->next) {
        int64_t match = read_count(reader, item, "match");
        results_add_failure(results, match, read_string(reader, item, "error"));
    }
    if (!cJSON_HasObjectItem(root, "sweep")) {
        VEC_PUSH_IN(reader->arena, results->points, read_tally(reader, root));
        return;
    }
    results->sweep = read_string(reader, root, "sweep");
    const cJSON *points = member(reader, root, "points", cJSON_IsArray);
    for (const cJSON *item = points ? points->child : NULL; item; item = item->next) {
        Tally point = read_tally(reader, item);
        const cJSON *value = member(reader, item, "value", is_whole);
        point.value = value ? (int64_t)value->valuedouble : 0;
        VEC_PUSH_IN(reader->arena, results->points, point);
    }
}

bool results_read(Results *results, const char *path, Report *report) {
    const char *cure = "give what 'turnwise arena --shard K/N' printed";
    CLEANUP(vec_free) Text text = {0};
    Reader reader = {&results->arena, NULL};
    bool ok = file_read_text(path, &text, report);
    cJSON *root = ok ? UNLESS_EXHAUSTED(cJSON_ParseWithOpts(text_string(&text), NULL, true)) : NULL;
    if (ok && !cJSON_IsObject(root))
        ok = report_add(report, (Origin){path, 0}, "it is not one whole JSON object; %s", cure);
    if (ok)
        read_results(&reader, root, results);
    if (reader.wrong)
        ok = report_add(report, (Origin){path, 0}, "'%s' is missing or wrong; %s", reader.wrong,
                        cure);
    cJSON_Delete(root);
    return ok;
}
