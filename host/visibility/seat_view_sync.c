/* Keeping a seat view up. It is compared with the truth only where an action or a new scan may have
 * left them apart, and always in an order that the seat could work out for itself. */
#include "turn/vision.h"
#include "visibility/mask.h"
#include "visibility/seat_view_state.h"
#include "world/journal.h"
#include "world/known.h"

static void gather_all_seen(SeatView *seat_view) {
    EACH (object, seat_view->real)
        if (*object)
            bitset_put(&seat_view->objects, slot_of(*object), true);
    EACH_SLOT (slot, &seat_view->visible_set->objects)
        bitset_put(&seat_view->objects, slot, true);
    VEC_APPEND_IN(NULL, seat_view->cells, seat_view->scanned_cells);
    seat_view->scanned_cells.count = 0;
    EACH (seen, seat_view->visible_set->cells.cells) {
        VEC_PUSH(seat_view->cells, seen->cell);
        VEC_PUSH(seat_view->scanned_cells, seen->cell);
    }
    seat_view->scans = seat_view->visible_set->scans;
}

/* As the seat view stands. If an object is about to come into it, the notes are gone through
 * anyway. */
static bool may_pass(const SeatView *seat_view, const Record *record, const Change *note) {
    if (note->op != NOTE_CUE)
        return note->op == NOTE_MESSAGE;
    const tw_object object = record->cues.items[note->id].cue.object;
    return !object || seat_view_shown(seat_view, object);
}

/* Returns whether there are cues or messages that it may get. Under fog, a change of terrain always
 * brings a new scan. */
static bool gather_changed(SeatView *seat_view, const Record *record) {
    const Catalog *catalog = seat_view->truth->world.catalog;
    bool notes = false;
    for (; seat_view->read < record->changes.count; seat_view->read++) {
        const Change *change = &record->changes.items[seat_view->read];
        if (change->op >= NOTE_STEP) {
            notes |= may_pass(seat_view, record, change);
            continue;
        }
        const Part *part = changed_part(catalog, change);
        bool learnt = change->op == CHANGE_KNOWN && change->id == seat_view->seat;
        if (part && part->sort == PART_DICE)
            continue;
        bool changes_hands =
            change->op == CHANGE_FIELD && (change->id == ATTR_SEAT || change->id == ATTR_INSIDE);
        if (changes_hands)
            seat_view_touch_contents(seat_view, slot_of(change->object));
        seat_view->masks_stale |= changes_hands || (learnt && change->index == KNOWN_TERRAIN) ||
                                  (part && mask_of(catalog, part->decl.id));
        if (change->op == CHANGE_LIFE || change->op == CHANGE_PART || change->op == CHANGE_FIELD)
            seat_view_touch(seat_view, slot_of(change->object));
        else if (learnt || (change->op == CHANGE_TERRAIN && !seat_view->visible_set))
            VEC_PUSH(seat_view->cells, change->object);
    }
    if (seat_view->masks_stale)
        seat_view_touch_masked(seat_view);
    return notes;
}

/* Whatever an action does in sight is one step, which says nothing of the action. */
static void end_step(SeatView *seat_view) {
    World *perceived = &seat_view->engine.world;
    Changes *changes = &seat_view->record.changes;
    size_t count = changes->count;
    VEC_PUSH(*changes, (Change){.op = NOTE_STEP, .id = (tw_name)seat_view->record.steps.count + 1});
    journal_changes(perceived, 0, changes);
    seat_view_interleave_cues(seat_view, count + 1);
    if (changes->count > count + 1)
        VEC_PUSH(seat_view->record.steps, (Action){.op = STEP_COMMAND});
    else
        changes->count = count;
    world_forget(perceived);
    world_settle(perceived);
    perceived->observed = false;
}

void seat_view_sync(SeatView *seat_view, const Record *record, bool replayed) {
    if (!seat_view->truth->world.hides) {
        seat_view_copy_changes(seat_view, record);
        end_step(seat_view);
        return;
    }
    size_t from = seat_view->read;
    const World *world = &seat_view->truth->world;
    seat_view->visible_set =
        world->has_fog ? vision_visible_set(seat_view->truth, seat_view->seat) : NULL;
    bool scanned = seat_view->visible_set && seat_view->scans != seat_view->visible_set->scans;
    if (scanned)
        gather_all_seen(seat_view);
    if (!gather_changed(seat_view, record) && !scanned && !seat_view->objects.count &&
        !seat_view->cells.count && seat_view->engine.world.levels.count == world->levels.count)
        return;
    seat_view_add_levels(seat_view);
    seat_view_show_objects(seat_view);
    seat_view->masks_stale = false;
    seat_view_pass_notes(seat_view, record, from, replayed);
    EACH (object, seat_view->leaving)
        seat_view_remove(seat_view, *object);
    seat_view->leaving.count = 0;
    seat_view_show_cells(seat_view);
    end_step(seat_view);
}

/* The action that takes the answer, so that a choice can be previewed. */
static Action masked_answer(SeatView *seat_view, const Action *action) {
    const Schema *schema = action_schema(seat_view->engine.world.catalog, action);
    Pool *pool = engine_pool(&seat_view->engine);
    Action masked = *action;
    masked.owner = seat_view_shown(seat_view, action->owner);
    masked.actor = seat_view_shown(seat_view, action->actor);
    masked.item = seat_view_shown(seat_view, action->item);
    masked.trigger = masked.parent = 0;
    masked.raises = 0;
    if (!schema || !masked.owner)
        return (Action){0};
    CLEANUP(arena_free) Arena arena = {0};
    uint8_t *row = arena_copy(&arena, action_args(pool, action, schema->size), schema->size);
    seat_view_translate_row(seat_view, schema, row);
    action_set_args(pool, &masked, row, schema->size);
    return masked;
}

void seat_view_sync_queue(SeatView *seat_view) {
    const Queue *true_queue = &seat_view->truth->queue;
    const ChoiceArgs *choice = seat_choice(seat_view->truth);
    Queue *queue = &seat_view->engine.queue;
    queue->head = queue->tail;
    /* That another seat has a choice on its own turn would tell of a move out of sight. */
    const TurnState *turn = engine_turn(seat_view->truth);
    if (!choice || (choice->seat != seat_view->seat && choice->seat == turn->seat && !turn->over))
        return;
    bool own = choice->seat == seat_view->seat && queue_count(true_queue) > 1;
    const ChoiceArgs shown = own ? *choice : (ChoiceArgs){.seat = choice->seat};
    Action waiting = {.op = ACT_CHOICE, .owner = TW_GAME};
    action_set_args(engine_pool(&seat_view->engine), &waiting, &shown, sizeof shown);
    *queue_push_back(queue) = waiting;
    *queue_push_back(queue) = own ? masked_answer(seat_view, queue_at(true_queue, 1)) : (Action){0};
}

/* With no grid yet, and only the game. */
static SeatView *empty_seat_view(Engine *truth, tw_name seat, bool true_ids) {
    const Catalog *catalog = truth->world.catalog;
    SeatView *seat_view = mem_zeroed(1, sizeof *seat_view);
    *seat_view = (SeatView){.seat = seat, .true_ids = true_ids, .truth = truth};
    World *perceived = &seat_view->engine.world;
    engine_init(&seat_view->engine, catalog, truth->heartbeat);
    perceived->hides = perceived->has_fog = false;
    VEC_PUSH(seat_view->shown, world_spawn(perceived, NULL));
    VEC_PUSH(seat_view->real, TW_GAME);
    if (truth->world.has_fog)
        world_add(perceived, world_column(perceived, catalog_rules(catalog)->vision), TW_GAME,
                  &(VisionState){seat, 0});
    return seat_view;
}

static void sync_first(SeatView *seat_view) {
    const World *world = &seat_view->truth->world;
    if (!world->hides)
        seat_view_copy_objects(seat_view);
    else if (!world->has_fog)
        EACH_SLOT (slot, &world->alive)
            bitset_put(&seat_view->objects, slot, true);
    seat_view_sync(seat_view, &(const Record){0}, false);
    seat_view_sync_queue(seat_view);
}

SeatView *seat_view_new(Engine *truth, tw_name seat, bool true_ids) {
    SeatView *seat_view = empty_seat_view(truth, seat, true_ids);
    if (truth->world.has_fog)
        for (size_t level = 0; level < truth->world.levels.count; level++)
            world_list_known(&truth->world, seat, (int32_t)level, &seat_view->cells);
    else
        seat_view_copy_terrain(seat_view);
    sync_first(seat_view);
    record_free(&seat_view->record);
    return seat_view;
}

SeatView *seat_view_borrow(SeatView *lender) {
    SeatView *borrower = empty_seat_view(lender->truth, lender->seat, false);
    World *lent = &lender->engine.world;
    VEC_APPEND_IN(NULL, borrower->scanned_cells, lender->scanned_cells);
    EACH_SLOT (slot, &lent->alive)
        if (!seat_view_real(lender, handle_at(lent, slot)))
            VEC_PUSH(borrower->cells, lent->objects.items[slot].at);
    world_move_grid(&borrower->engine.world, lent);
    sync_first(borrower);
    return borrower;
}

/* The borrower's first sync changes the grid only if a `look` has come to say something else. */
void seat_view_give_back(SeatView *borrower, SeatView *lender) {
    for (size_t i = borrower->record.changes.count; i-- > 0;) {
        const Change undone = change_inverse(borrower->record.changes.items[i]);
        if (undone.op == CHANGE_TERRAIN || undone.op == CHANGE_KNOWN)
            change_apply(&borrower->engine.world, &undone);
    }
    world_move_grid(&lender->engine.world, &borrower->engine.world);
    seat_view_free(borrower);
}

void seat_view_free(SeatView *seat_view) {
    engine_free(&seat_view->engine);
    record_free(&seat_view->record);
    record_free(&seat_view->unheard);
    prediction_free(&seat_view->prediction);
    bitset_free(&seat_view->objects);
    bitset_free(&seat_view->stale);
    bitset_free(&seat_view->masked);
    VEC_FREE(seat_view->hiders.kinds);
    VEC_FREE(seat_view->shown);
    VEC_FREE(seat_view->real);
    VEC_FREE(seat_view->scanned_cells);
    VEC_FREE(seat_view->leaving);
    VEC_FREE(seat_view->cells);
    free(seat_view);
}
