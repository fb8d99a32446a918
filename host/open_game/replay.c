#include "open_game/replay.h"

#include "commands/command.h"
#include "match/migration/migrate.h"
#include "match/seat_views.h"
#include "open_game/overrides.h"
#include "open_game/save_manifest.h"
#include "world/difference.h"
#include "world/journal.h"

#include <inttypes.h>

/* The commands from one snapshot or change of code up to the next. */
typedef struct Segment {
    int64_t after, last;
    const Snapshot *base; /* that its state is read from; null if the save no longer has it */
    bool borrowed; /* `base` is a later start with the same hash, which may have other layouts */
    bool is_start;
    bool outdated; /* the game has changed since, so today's code need not play it alike */
} Segment;

typedef struct Run {
    Replay *replay;
    Match *match;
    Reloader *reloader;
    Save *save;
    Catalog *catalog; /* today's, until a live state takes it */
    State *recorded;
    Report *report;
    ReplayOutcome outcome;
} Run;

static void keep_first(void *data, const char *text, const char *json) {
    (void)json;
    if (!((Text *)data)->count)
        text_add(data, text);
}

static bool is_comparable(const Change *change, const State *state, const State *other) {
    const FieldPath *own =
        change->op == CHANGE_FIELD ? field_path(state->catalog, change->id) : NULL;
    const FieldPath *its = own ? field_path(other->catalog, change->id) : NULL;
    return !own || (its && its->field->type == own->field->type &&
                    its->field->item_type == own->field->item_type);
}

/* A world as changes from nothing, less the fields that cannot be compared with the other's. */
static Changes describe(const State *state, const State *other) {
    Changes all = {0};
    world_describe(&state->engine.world, &all);
    VEC_KEEP(change, all, is_comparable(change, state, other));
    return all;
}

static bool differs(Run *run, const char *when) {
    const State *live = run->match->state;
    CLEANUP(vec_free) Changes recorded = describe(run->recorded, live);
    CLEANUP(vec_free) Changes now = describe(live, run->recorded);
    CLEANUP(vec_free) Changes between = changes_between(live->catalog, &recorded, &now);
    CLEANUP(vec_free) Text first = {0};
    changes_print(&live->engine.world, &between, keep_first, &first);
    report_add(run->report, (Origin){run->save->path, 0}, "%s differs (saved -> replayed): %s",
               when,
               first.count ? text_string(&first)
                           : "the waiting actions, or a part's fields, are not the same");
    run->outcome = REPLAY_DIFFERS;
    return false;
}

static bool continues_after_pause(const Run *run) {
    return !run->replay->pause || run->replay->pause(run->replay->data);
}

static bool run_entry(Run *run, const LogEntry *entry, const char *when) {
    CLEANUP(reply_free) Reply reply = {0};
    /* A log holds only moves and edits; a forged one must not reach `save` or the like. */
    if (command_is_logged(entry->text))
        command_run(run->match, NULL, entry->sort == LOG_RETRY ? "retry" : entry->text, NULL,
                    &reply);
    else
        report_add(&reply.error, NO_ORIGIN, "no log holds such a command");
    if (!reply.ok) {
        report_add(run->report, (Origin){run->save->path, 0}, "%s is refused now: %s", when,
                   report_text(&reply.error));
        run->outcome = REPLAY_DIFFERS;
    }
    return reply.ok;
}

static bool check_entry(void *data, const LogEntry *entry) {
    Run *run = data;
    if (!save_apply(run->save, run->recorded, entry, run->report)) {
        run->outcome = REPLAY_UNREADABLE;
        return false;
    }
    CLEANUP(vec_free) Text when = {0};
    text_format(&when, "command %" PRId64 " (%s)", entry->number, entry->text);
    bool same_hash =
        run_entry(run, entry, text_string(&when)) &&
        (engine_hash(match_engine(run->match)) == entry->hash || differs(run, text_string(&when)));
    run->replay->checked += same_hash;
    bool going = same_hash && continues_after_pause(run);
    text_cut(&run->match->said, 0);
    return going;
}

/* The last live state's catalog serves again, unless it keeps something dormant for that state. */
static Catalog *todays_catalog(Run *run, bool for_start) {
    const State *live = run->match->state;
    if (!run->catalog && for_start && live && !live->catalog->has_dormant)
        return live->catalog;
    Catalog *catalog = run->catalog ? run->catalog : reloader_rebuild(run->reloader, run->report);
    run->catalog = NULL;
    if (catalog)
        catalog_content(catalog)->debug = true;
    return catalog;
}

/* Null if it cannot be had. It takes the catalog over only if it can. */
static State *migrated_state(Run *run, const Segment *segment, Catalog *catalog) {
    State *state = save_read_state(run->save, segment->base, segment->after, NULL, run->report);
    if (state && migrate_check(state, catalog, NULL, run->report)) {
        migrate_apply(state, catalog);
        return state;
    }
    state_free(state);
    return NULL;
}

/* A level's start is played again, with what the save says was brought to it. After a swap, the
 * live state picks up from the saved one. */
static bool adopt_live_state(Run *run, const Segment *segment) {
    const bool migrates = !segment->is_start || run->recorded->brought;
    Catalog *catalog = todays_catalog(run, !migrates);
    if (!catalog)
        return false;
    State *state = migrates ? migrated_state(run, segment, catalog) : NULL;
    bool ok = state || !migrates;
    if (ok && segment->is_start) {
        State *saved = state;
        state = state_new(catalog, NULL);
        state->setup = setup_copy(&run->recorded->setup);
        if (saved) {
            state->brought = saved->brought;
            saved->brought = NULL;
            saved->catalog = NULL;
            state_free(saved);
        }
        ok = state_start(state, run->report);
        state->catalog = ok ? catalog : NULL;
    }
    if (ok) {
        match_adopt(run->match, state);
        return true;
    }
    state_free(state);
    if (!run->match->state || catalog != run->match->state->catalog)
        catalog_free(catalog);
    return false;
}

static bool check_segment(Run *run, const Segment *segment) {
    state_free(run->recorded);
    run->match->companion = run->recorded =
        save_read_state(run->save, segment->base, segment->after, NULL, run->report);
    if (!run->recorded || !adopt_live_state(run, segment)) {
        run->outcome = run->recorded ? REPLAY_DIFFERS : REPLAY_UNREADABLE;
        return false;
    }
    if (engine_hash(match_engine(run->match)) != engine_hash(&run->recorded->engine))
        return differs(run, segment->is_start ? "the start" : "the state after the last swap");
    return continues_after_pause(run) && save_each_command(run->save, segment->after, segment->last,
                                                           check_entry, run, run->report);
}

/* An outdated segment is checked for as long as it plays alike, and the rest of it is skipped. */
static bool check_or_skip(Run *run, const Segment *segment) {
    const int64_t checked = run->replay->checked;
    Report *report = run->report;
    CLEANUP(report_free) Report ignorable = {0};
    run->report = segment->outdated ? &ignorable : report;
    bool going = !segment->base || check_segment(run, segment);
    if (segment->outdated &&
        (run->outcome == REPLAY_DIFFERS || (run->outcome && segment->borrowed))) {
        run->outcome = REPLAY_SAME;
        going = true;
    } else if (ignorable.count) {
        report_add_all(report, &ignorable);
    }
    if (going)
        run->replay->skipped += segment->last - segment->after - (run->replay->checked - checked);
    run->report = report;
    return going;
}

/* The snapshot that holds a row's state: itself, or a later start just like it; or null. */
static const Snapshot *holder_of(const Snapshot *row, const Snapshot *end) {
    for (const Snapshot *each = row; each < end; each++)
        if (each->has_state &&
            (each == row || (each->hash == row->hash && each->reason == SNAPSHOT_START &&
                             row->reason == SNAPSHOT_START)))
            return each;
    return NULL;
}

static void check_all(Run *run, Arena *arena) {
    const Snapshots all = save_snapshots(run->save, arena);
    Snapshots rows = {0};
    size_t last_change = 0;
    EACH (snapshot, all) {
        if (snapshot->reason == SNAPSHOT_CHANGE || snapshot->reason == SNAPSHOT_CODE)
            last_change = rows.count;
        if (snapshot->reason != SNAPSHOT_PERIODIC)
            VEC_PUSH_IN(arena, rows, *snapshot);
    }
    Snapshot base = {0};
    bool borrowed = false;
    for (size_t i = 0; i < rows.count; i++) {
        const Snapshot *row = &rows.items[i];
        if (row->reason != SNAPSHOT_CODE) {
            const Snapshot *holder = holder_of(row, rows.items + rows.count);
            base = holder ? *holder : (Snapshot){0};
            base.after = row->after;
            borrowed = holder != row;
        }
        const Segment segment = {.base = base.has_state ? &base : NULL,
                                 .after = row->after,
                                 .last = i + 1 < rows.count ? row[1].after : run->save->commands,
                                 .borrowed = borrowed,
                                 .is_start = row->reason == SNAPSHOT_START,
                                 .outdated = i < last_change};
        if (!check_or_skip(run, &segment))
            return;
    }
}

ReplayOutcome replay_run(Replay *replay, OpenGame *game, const char *path, Report *report) {
    Match *match = &game->match;
    Run run = {replay, match, &game->reloader, save_open(path, SAVE_EXISTING, match->pool, report),
               .report = report};
    CLEANUP(arena_free) Arena arena = {0};
    const SaveManifest saved = run.save ? save_read_manifest(run.save, &arena) : (SaveManifest){0};
    run.catalog = run.save ? overrides_load_game(game, &saved, NULL, report) : NULL;
    if (run.catalog) {
        saved_names_keep(&run.save->names, &match->pool->names);
        save_manifest_compare(game, &saved);
        match->any_undo = true;
        match_watch_as(match, WATCH_EVERYTHING);
        check_all(&run, &arena);
    }
    match->companion = NULL;
    state_free(run.recorded);
    catalog_free(run.catalog);
    save_close(run.save);
    return run.outcome == REPLAY_SAME && report->count ? REPLAY_UNREADABLE : run.outcome;
}
