#include "match/replay.h"

#include "match/command.h"
#include "match/ingredients.h"
#include "match/lens.h"
#include "match/migrate.h"
#include "world/difference.h"
#include "world/journal.h"

#include <inttypes.h>

typedef struct Run {
    Replay *replay;
    Match *match;
    Save *save;
    Catalog *catalog; /* today's, which each live state borrows in turn */
    State *recorded;
    Report *report;
    ReplayOutcome outcome;
} Run;

static void keep_first(void *data, const char *text, const char *json) {
    (void)json;
    if (!((Text *)data)->count)
        text_add(data, text);
}

/* Both worlds as changes from nothing, less the fields that cannot be compared. */
static Changes describe(const State *state, const State *other) {
    Changes all = {0};
    world_describe(&state->engine.world, &all);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        const Change *change = &all.items[i];
        const FieldPath *own =
            change->op == CHANGE_FIELD ? field_path(state->catalog, change->id) : NULL;
        const FieldPath *its = own ? field_path(other->catalog, change->id) : NULL;
        if (!own || (its && its->field->type == own->field->type &&
                     its->field->item_type == own->field->item_type))
            all.items[kept++] = *change;
    }
    all.count = kept;
    return all;
}

static bool differs(Run *run, const char *when) {
    const State *live = run->match->state;
    Changes recorded = describe(run->recorded, live);
    Changes now = describe(live, run->recorded);
    Changes between = changes_between(live->catalog, &recorded, &now);
    Text first = {0};
    changes_print(&live->engine.world, &between, keep_first, &first);
    report_add(run->report, (Origin){run->save->path, 0}, "%s differs (saved -> replayed): %s",
               when,
               first.count ? text_string(&first)
                           : "the waiting actions, or a part's fields, are not the same");
    VEC_FREE(first);
    VEC_FREE(between);
    VEC_FREE(now);
    VEC_FREE(recorded);
    run->outcome = REPLAY_DIFFERS;
    return false;
}

static bool go_on(const Run *run) {
    return !run->replay->pause || run->replay->pause(run->replay->data);
}

static bool run_entry(Run *run, const LogEntry *entry, const char *when) {
    Reply reply = {.ok = true};
    if (entry->sort == LOG_RETRY)
        command_run(run->match, "undo", NULL, &reply);
    /* A log holds only moves and edits; a forged one must not reach `save` or the like. */
    if (reply.ok && command_is_logged(entry->text))
        command_run(run->match, entry->text, NULL, &reply);
    else
        reply.ok = report_add(&reply.error, NO_ORIGIN, "no log holds such a command");
    if (!reply.ok) {
        report_add(run->report, (Origin){run->save->path, 0}, "%s is refused now: %s", when,
                   report_text(&reply.error));
        run->outcome = REPLAY_DIFFERS;
    }
    bool ok = reply.ok;
    reply_free(&reply);
    return ok;
}

static bool check_entry(void *data, const LogEntry *entry) {
    Run *run = data;
    if (!save_apply(run->save, run->recorded, entry, run->report)) {
        run->outcome = REPLAY_UNREADABLE;
        return false;
    }
    Text when = {0};
    text_format(&when, "command %" PRId64 " (%s)", entry->number, entry->text);
    bool same_hash =
        run_entry(run, entry, text_string(&when)) &&
        (engine_hash(match_engine(run->match)) == entry->hash || differs(run, text_string(&when)));
    VEC_FREE(when);
    run->replay->checked += same_hash;
    bool going = same_hash && go_on(run);
    text_cut(&run->match->said, 0);
    return going;
}

/* A match's start is played again; after a swap, the live state picks up from the snapshot. */
static State *live_state(Run *run, const Snapshot *snapshot, Report *report) {
    State *state;
    if (snapshot->reason == SNAPSHOT_START) {
        state = state_new(run->catalog, NULL);
        state->setup = setup_copy(&run->recorded->setup);
        if (state_start(state, report))
            return state;
        state->catalog = NULL;
    } else {
        state = save_read_snapshot(run->save, snapshot, NULL, report);
        if (state && migrate_check(state, run->catalog, report)) {
            migrate_apply(state, run->catalog);
            return state;
        }
    }
    state_free(state);
    return NULL;
}

/* `outdated`: a later swap changed the game, so today's code need not be that of this stretch. */
static bool check_stretch(Run *run, const Snapshot *snapshot, int64_t last, bool outdated) {
    state_free(run->recorded);
    run->match->companion = run->recorded =
        save_read_snapshot(run->save, snapshot, NULL, run->report);
    if (!run->recorded) {
        run->outcome = REPLAY_UNREADABLE;
        return false;
    }
    Report problem = {0};
    State *live = live_state(run, snapshot, outdated ? &problem : run->report);
    report_free(&problem);
    if (live)
        match_adopt(run->match, live);
    bool starts_alike = live && engine_hash(&live->engine) == engine_hash(&run->recorded->engine);
    if (!starts_alike && outdated) {
        run->replay->skipped += last - snapshot->after;
        return true;
    }
    if (!live)
        run->outcome = REPLAY_DIFFERS;
    if (!starts_alike)
        return live &&
               differs(run, snapshot->reason == SNAPSHOT_START ? "the start"
                                                               : "the state after the last swap");
    return go_on(run) &&
           save_each_command(run->save, snapshot->after, last, check_entry, run, run->report);
}

static void check_all(Run *run, Arena *arena) {
    Snapshots all = save_snapshots(run->save, arena);
    Snapshots marks = {0};
    EACH (snapshot, all)
        if (snapshot->reason != SNAPSHOT_PERIODIC)
            VEC_PUSH_IN(arena, marks, *snapshot);
    for (size_t i = 0; i < marks.count; i++) {
        const Snapshot *next = i + 1 < marks.count ? &marks.items[i + 1] : NULL;
        bool outdated = false;
        for (size_t later = i + 1; later < marks.count; later++)
            outdated |= marks.items[later].reason == SNAPSHOT_CHANGE;
        if (!check_stretch(run, &marks.items[i], next ? next->after : run->save->commands,
                           outdated))
            return;
    }
}

ReplayOutcome replay_run(Replay *replay, Match *match, const char *path, Report *report) {
    Run run = {replay, match,      save_open(path, SAVE_EXISTING, &match->pool, report), NULL, NULL,
               report, REPLAY_SAME};
    run.catalog = run.save ? library_refresh(&match->library, false, NULL, NULL, report) : NULL;
    if (run.catalog) {
        Arena arena = {0};
        const Ingredients saved = save_ingredients(run.save, &arena);
        ingredients_compare(match, &saved);
        run.catalog->content->debug = match->options.any_undo = true;
        match_watch_as(match, WATCH_EVERYTHING);
        check_all(&run, &arena);
        arena_free(&arena);
    }
    match->companion = NULL;
    state_free(run.recorded);
    if (!match->state)
        catalog_free(run.catalog);
    save_close(run.save);
    return run.outcome == REPLAY_SAME && report->count ? REPLAY_UNREADABLE : run.outcome;
}
