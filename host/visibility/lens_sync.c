/* Keeping a view up. It is compared with the truth only where an action or a new look may have
 * left them apart, and always in an order that the seat could work out for itself. */
#include "turn/mask.h"
#include "turn/vision.h"
#include "visibility/lens_state.h"
#include "world/journal.h"
#include "world/known.h"

static void gather_all_seen(Lens *lens) {
    EACH (object, lens->real)
        if (*object)
            bitset_put(&lens->objects, slot_of(*object), true);
    EACH_SLOT (slot, &lens->outlook->objects)
        bitset_put(&lens->objects, slot, true);
    EACH (cell, lens->looked_at)
        VEC_PUSH(lens->cells, *cell);
    lens->looked_at.count = 0;
    EACH (seen, lens->outlook->cells.cells) {
        VEC_PUSH(lens->cells, seen->cell);
        VEC_PUSH(lens->looked_at, seen->cell);
    }
    lens->looks = lens->outlook->looks;
}

/* For a new view: every cell that the seat remembers; with no fog, every cell and object. */
static void gather_known(Lens *lens) {
    const World *world = &lens->truth->world;
    EACH (level, world->levels) {
        tw_cell cell = {0, 0, (int32_t)(level - world->levels.items)};
        for (; (level->memories.count || !world->has_fog) && cell.y < level->extent.height;
             cell.y++)
            for (cell.x = 0; cell.x < level->extent.width; cell.x++)
                if (!world->has_fog || memcmp(world_known(world, lens->seat, cell),
                                              &(const Known){0}, sizeof(Known)) != 0)
                    VEC_PUSH(lens->cells, tw_from_cell(cell));
    }
    if (!world->has_fog)
        EACH_SLOT (slot, &world->alive)
            bitset_put(&lens->objects, slot, true);
}

/* The part that a change adds, removes or sets a field of; or null. */
static const Part *part_changed(const Catalog *catalog, const Change *change) {
    if (change->op == CHANGE_PART)
        return catalog_get(catalog, TW_SPACE_PART, change->id);
    const FieldPath *path = change->op == CHANGE_FIELD ? field_path(catalog, change->id) : NULL;
    return path ? path->part : NULL;
}

/* As the view stands. If an object is about to come into it, the notes are gone through anyway. */
static bool may_pass(const Lens *lens, const Record *record, const Change *note) {
    if (note->op != NOTE_CUE)
        return note->op == NOTE_MESSAGE;
    const tw_object object = record->cues.items[note->id].cue.object;
    return !object || lens_shown(lens, object);
}

/* Returns whether there are cues or messages that it may get. Under fog, a change of terrain always
 * brings a new look. */
static bool gather_changed(Lens *lens, const Record *record) {
    const Catalog *catalog = lens->truth->world.catalog;
    bool notes = false;
    for (; lens->read < record->changes.count; lens->read++) {
        const Change *change = &record->changes.items[lens->read];
        if (change->op >= NOTE_STEP) {
            notes |= may_pass(lens, record, change);
            continue;
        }
        const Part *part = part_changed(catalog, change);
        bool learnt = change->op == CHANGE_KNOWN && change->id == lens->seat;
        if (part && part->sort == PART_DICE)
            continue;
        bool changes_hands =
            change->op == CHANGE_FIELD && (change->id == ATTR_SEAT || change->id == ATTR_INSIDE);
        if (changes_hands)
            lens_touch_contents(lens, slot_of(change->object));
        lens->masks_stale |= changes_hands || (learnt && change->index == KNOWN_TERRAIN) ||
                             (part && mask_of(catalog, part->decl.id));
        if (change->op == CHANGE_LIFE || change->op == CHANGE_PART || change->op == CHANGE_FIELD)
            lens_touch(lens, slot_of(change->object));
        else if (learnt || (change->op == CHANGE_TERRAIN && !lens->outlook))
            VEC_PUSH(lens->cells, change->object);
    }
    if (lens->masks_stale)
        lens_touch_masked(lens);
    return notes;
}

/* Whatever an action does in sight is one step, which says nothing of the action. */
static void seal(Lens *lens) {
    World *view = &lens->view.world;
    Changes *changes = &lens->record.changes;
    size_t count = changes->count;
    VEC_PUSH(*changes, (Change){.op = NOTE_STEP, .id = (tw_name)lens->record.steps.count + 1});
    journal_changes(view, 0, changes);
    lens_interleave_cues(lens, count + 1);
    if (changes->count > count + 1)
        VEC_PUSH(lens->record.steps, (Action){.op = STEP_COMMAND});
    else
        changes->count = count;
    world_forget(view);
    world_settle(view);
    view->observed = false;
}

void lens_sync(Lens *lens, const Record *record, bool replayed) {
    if (!lens->truth->world.hides) {
        lens_copy_changes(lens, record);
        seal(lens);
        return;
    }
    size_t from = lens->read;
    const World *world = &lens->truth->world;
    lens->outlook = world->has_fog ? vision_outlook(lens->truth, lens->seat) : NULL;
    bool looked = lens->outlook && lens->looks != lens->outlook->looks;
    if (looked)
        gather_all_seen(lens);
    if (!gather_changed(lens, record) && !looked && !lens->objects.count && !lens->cells.count &&
        lens->view.world.levels.count == world->levels.count)
        return;
    lens_add_levels(lens);
    lens_show_objects(lens);
    lens->masks_stale = false;
    lens_pass_notes(lens, record, from, replayed);
    EACH (object, lens->leaving)
        lens_remove(lens, *object);
    lens->leaving.count = 0;
    lens_show_cells(lens);
    seal(lens);
}

/* The action that takes the answer, so that a choice can be previewed. */
static Action masked_answer(Lens *lens, const Action *action) {
    const Schema *schema = action_schema(lens->view.world.catalog, action);
    Pool *pool = engine_pool(&lens->view);
    Action masked = *action;
    masked.owner = lens_shown(lens, action->owner);
    masked.actor = lens_shown(lens, action->actor);
    masked.item = lens_shown(lens, action->item);
    masked.trigger = masked.parent = 0;
    masked.raises = 0;
    if (!schema || !masked.owner)
        return (Action){0};
    Arena arena = {0};
    uint8_t *row = arena_copy(&arena, action_args(pool, action, schema->size), schema->size);
    lens_translate_row(lens, schema, row);
    action_set_args(pool, &masked, row, schema->size);
    arena_free(&arena);
    return masked;
}

void lens_sync_queue(Lens *lens) {
    const Queue *true_queue = &lens->truth->queue;
    const ChoiceArgs *choice = seat_choice(lens->truth);
    Queue *queue = &lens->view.queue;
    queue->head = queue->tail;
    /* That another seat has a choice on its own turn would tell of a move out of sight. */
    const TurnState *turn = engine_turn(lens->truth);
    if (!choice || (choice->seat != lens->seat && choice->seat == turn->seat && !turn->over))
        return;
    bool own = choice->seat == lens->seat && queue_count(true_queue) > 1;
    const ChoiceArgs shown = own ? *choice : (ChoiceArgs){.seat = choice->seat};
    Action waiting = {.op = ACT_CHOICE, .owner = TW_GAME};
    action_set_args(engine_pool(&lens->view), &waiting, &shown, sizeof shown);
    *queue_push_back(queue) = waiting;
    *queue_push_back(queue) = own ? masked_answer(lens, queue_at(true_queue, 1)) : (Action){0};
}

Lens *lens_new(Engine *truth, tw_name seat, bool true_ids) {
    const Catalog *catalog = truth->world.catalog;
    Lens *lens = mem_zeroed(1, sizeof *lens);
    *lens = (Lens){.seat = seat, .true_ids = true_ids, .truth = truth};
    World *view = &lens->view.world;
    engine_init(&lens->view, catalog, &truth->abi, truth->pulse);
    view->hides = view->has_fog = false;
    VEC_PUSH(lens->shown, world_spawn(view, NULL));
    VEC_PUSH(lens->real, TW_GAME);
    if (truth->world.has_fog)
        world_add(view, world_column(view, catalog->rules->vision), TW_GAME,
                  &(VisionState){seat, 0});
    if (truth->world.hides)
        gather_known(lens);
    else
        lens_copy_world(lens);
    lens_sync(lens, &(const Record){0}, false);
    lens_sync_queue(lens);
    record_free(&lens->record);
    return lens;
}

void lens_free(Lens *lens) {
    engine_free(&lens->view);
    record_free(&lens->record);
    record_free(&lens->unheard);
    prediction_free(&lens->prediction);
    bitset_free(&lens->objects);
    bitset_free(&lens->stale);
    VEC_FREE(lens->shown);
    VEC_FREE(lens->real);
    VEC_FREE(lens->looked_at);
    VEC_FREE(lens->leaving);
    VEC_FREE(lens->cells);
    free(lens);
}
