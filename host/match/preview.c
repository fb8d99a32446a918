#include "match/preview.h"

#include "match/certainty.h"
#include "match/seat_views.h"
#include "match/undo_policy.h"
#include "turn/refusal.h"
#include "world/dice.h"

typedef enum Depth { CHECK_ONLY, FIRST_ACTION, WHOLE_COMMAND } Depth;

static tw_status run(Engine *engine, const CommandRequest *request, Depth depth) {
    Use use = request->move.use;
    const bool checked_at_once = seat_seals(engine);
    tw_status status = request->body ? engine_perform(engine, request->body, request->data)
                                     : seat_submit(engine, &request->move);
    if (status == TW_OK && depth == CHECK_ONLY)
        return use.ability && !checked_at_once ? ability_check(engine, &use) : TW_OK;
    if (status == TW_OK && !request->body && engine_has_work(engine))
        status = engine_step(engine);
    return status == TW_OK && depth == WHOLE_COMMAND ? engine_run(engine) : status;
}

/* Only a debugger may know what the dice will show. */
static bool rolls_other_dice(const Match *match, const Engine *engine) {
    return engine != match_engine(match) || !catalog_content(match->state->catalog)->debug;
}

Transaction preview_begin(const Match *match, Engine *engine, Record *record) {
    /* On a seat view, the length of the history would tell of moves out of sight. */
    const uint64_t position =
        engine == match_engine(match) ? state_history(match->state)->done : engine_hash(engine);
    return engine_begin_with_other_dice(engine, record, 0, position);
}

/* Runs a command and rolls it back, leaving only the record. */
static tw_status preview(Match *match, Engine *engine, const CommandRequest *request, Depth depth,
                         Record *record, Report *report) {
    const Transaction transaction = rolls_other_dice(match, engine)
                                        ? preview_begin(match, engine, record)
                                        : engine_begin(engine, record);
    bool ok = run(engine, request, depth) == TW_OK;
    const bool failed = engine->failed;
    if (!ok)
        refusal_report(engine, report);
    engine_rollback(engine, &transaction);
    return ok ? TW_OK : failed ? TW_FAILED : TW_REFUSED;
}

static bool is_its_move(const SeatView *seat_view, const Move *seen, Report *report) {
    const Engine *engine = &seat_view->engine;
    const Catalog *catalog = engine->world.catalog;
    if (seat_to_move(engine) != seat_view->seat)
        return report_add(report, NO_ORIGIN, "it is the move of '%s'",
                          catalog_text(catalog, seat_to_move(engine)));
    return seat_of_move(engine, seen) == seat_view->seat ||
           report_add(report, NO_ORIGIN, "that is a move of '%s', not of '%s'",
                      catalog_text(catalog, seat_of_move(engine, seen)),
                      catalog_text(catalog, seat_view->seat));
}

tw_object move_to_true_ids(const SeatView *seat_view, Move *move) {
    Use *use = &move->use;
    tw_object *objects[2 + COUNT_OF(use->targets)] = {&use->actor, &use->item};
    size_t count = 2;
    for (size_t i = 0; use->ability && i < use->ability->target_count; i++)
        if (use->ability->targets[i].type == TW_OBJECT)
            objects[count++] = &use->targets[i].object;
        else if (!target_is_value(use->ability->targets[i].type))
            use->targets[i].object = 0;
    tw_object missing = 0;
    for (size_t i = 0; i < count; i++) {
        const tw_object shown = *objects[i];
        *objects[i] = seat_view_real(seat_view, shown);
        missing = missing || *objects[i] ? missing : shown;
    }
    return missing;
}

bool preview_is_real(const SeatView *seat_view, const Move *seen) {
    Move move = *seen;
    return !move_to_true_ids(seat_view, &move);
}

tw_status preview_admit(Match *match, SeatView *seat_view, const Move *seen, Move *move,
                        Report *report) {
    if (!is_its_move(seat_view, seen, report))
        return TW_REFUSED;
    *move = *seen;
    const tw_object missing = move_to_true_ids(seat_view, move);
    if (missing) {
        CLEANUP(vec_free) Text name = {0};
        object_print(&name, &seat_view->engine.world, missing);
        report_add(report, NO_ORIGIN, "%s is out of sight", text_string(&name));
        return TW_REFUSED;
    }
    return preview(match, &seat_view->engine, &(const CommandRequest){.move = *seen}, CHECK_ONLY,
                   NULL, report);
}

bool preview_refusal(Match *match, Engine *seen_engine, const Move *seen, Report *report) {
    return preview(match, seen_engine, &(const CommandRequest){.move = *seen}, FIRST_ACTION, NULL,
                   report) != TW_OK;
}

/* A preview does not list the rolls of other dice, changes to what seats remember, or how a sealed
 * move is kept. */
static void drop_bookkeeping(const Catalog *catalog, bool other_dice, Changes *changes) {
    const Part *sealed = catalog_get(catalog, TW_SPACE_PART, catalog_rules(catalog)->sealed_moves);
    VEC_KEEP(change, *changes,
             change->op < CHANGE_KNOWN && !(sealed && changed_part(catalog, change) == sealed) &&
                 !(other_dice && change_is_roll(catalog, change)));
}

/* The action that takes an answer may hold a secret, or the result of a roll. */
static bool may_preview_answer(const Match *match, Report *report) {
    return !seat_choice(match_engine(match)) || !undo_bars(match).reveal ||
           choice_hides_nothing(match) ||
           report_add(
               report, NO_ORIGIN,
               "what comes of this choice may depend on something hidden, so it has no preview");
}

static bool submit_move(Engine *engine, const void *request) {
    return seat_submit(engine, &((const CommandRequest *)request)->move) == TW_OK;
}

tw_status match_preview(Match *match, const CommandRequest *request, Changes *changes,
                        bool *partial, Report *report) {
    SeatView *seat_view = request->in_seat_view ? match_seat_view(match, request->guest) : NULL;
    Engine *engine = seat_view ? &seat_view->engine : match_engine(match);
    Record record = {0};
    Move move;
    tw_status status =
        seat_view ? preview_admit(match, seat_view, &request->move, &move, report) : TW_OK;
    if (status == TW_OK && seat_view && !may_preview_answer(match, report))
        return TW_REFUSED;
    if (status == TW_OK)
        status = preview(match, engine, request, WHOLE_COMMAND, &record, report);
    if (status == TW_OK) {
        Certainty certainty = certainty_find(seat_view, submit_move, request);
        *partial = certainty_apply(&certainty, match->state->catalog, &record);
        *changes = record.changes;
        record.changes = (Changes){0};
        drop_bookkeeping(match->state->catalog, rolls_other_dice(match, engine), changes);
    }
    record_free(&record);
    return status;
}
