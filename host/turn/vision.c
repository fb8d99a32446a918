#include "turn/vision.h"

#include "world/footprint.h"

static tw_status call(Engine *engine, const Visibility *visibility, tw_gaze gaze,
                      VisibleSet *revealing) {
    Frame frame = {.decl = &visibility->decl,
                   .callback = IN_VISIBILITY,
                   .rights = MAY_READ,
                   .detail = revealing};
    bool was_quiet = engine->quiet;
    gaze.size = sizeof gaze;
    gaze.user = visibility->user;
    engine->quiet = true;
    frame_enter(engine, &frame);
    tw_status status = (revealing ? visibility->look : visibility->shows)(&engine->abi, &gaze);
    engine->quiet = was_quiet;
    return frame_leave(engine, &frame, status);
}

static void ask_what_is_revealed(Engine *engine, VisibleSet *visible_set) {
    const World *world = &engine->world;
    CLEANUP(vec_free) Objects own = {0};
    EACH_SLOT (slot, world_group(world, ATTR_SEAT, visible_set->seat))
        VEC_PUSH(own, handle_at(world, slot));
    EACH (object, own)
        bitset_put(&visible_set->revealed, slot_of(*object), true);
    EACH_DECL (const Visibility, visibility, world->catalog, SPACE_VISIBILITY)
        if (visibility->look)
            call(engine, visibility,
                 (tw_gaze){
                     .seat = visible_set->seat, .own = own.items, .own_count = (uint32_t)own.count},
                 visible_set);
}

bool visibility_shows(Engine *engine, tw_name seat, tw_object object, tw_name part) {
    const tw_gaze gaze = {.seat = seat, .object = object, .part = {part}};
    EACH_DECL (const Visibility, visibility, engine->world.catalog, SPACE_VISIBILITY)
        if (visibility->shows && call(engine, visibility, gaze, NULL) != TW_OK)
            return false;
    return true;
}

/* Only the mover's count: a refused undo must not tell it that another seat has seen it. */
void visibility_count_reveal(Engine *engine, tw_name seat) {
    if (seat != engine_turn(engine)->seat)
        return;
    if (engine->record)
        engine->record->revealed = true;
    if (!engine_rules(engine)->reveal_bars_undo)
        return;
    VisionState *vision = engine_edit_game(engine, engine_rules(engine)->vision);
    vision->reveals++;
}

/* One seat's visible set, being brought up to date. */
typedef struct Update {
    Engine *engine;
    VisibleSet *visible_set;
    bool news; /* the seat has learnt of something that was there before */
} Update;

NOT_INLINE static bool sees_any_cell(const World *world, const VisibleSet *visible_set,
                                     tw_name size, tw_value at) {
    const Footprint footprint = footprint_at(world, size, tw_to_cell(at));
    EACH (cell, footprint)
        if (cell_set_get(&visible_set->cells, tw_from_cell(*cell)) == TW_IN_SIGHT)
            return true;
    return false;
}

static bool would_see(const Update *update, uint32_t slot) {
    const World *world = &update->engine->world;
    const VisibleSet *visible_set = update->visible_set;
    const Object *object = &world->objects.items[slot];
    if (world->slots.items[slot].generation & DEAD)
        return false;
    if (!slot || bitset_has(&visible_set->revealed, slot))
        return true;
    const tw_name size = world_label(world, slot, ATTR_SIZE);
    bool in_sight = object->holder ? bitset_has(&visible_set->objects, object->holder - 1)
                    : size         ? sees_any_cell(world, visible_set, size, object->at)
                                   : cell_set_get(&visible_set->cells, object->at) == TW_IN_SIGHT;
    return in_sight &&
           visibility_shows(update->engine, visible_set->seat, handle_at(world, slot), 0);
}

/* Returns whether the object has come into sight. What it holds comes and goes with it. */
static bool reconsider(Update *update, uint32_t slot) {
    const World *world = &update->engine->world;
    bool seen = would_see(update, slot);
    if (seen == bitset_has(&update->visible_set->objects, slot))
        return false;
    bitset_put(&update->visible_set->objects, slot, seen);
    EACH_IN_RING (item, world, world->objects.items[slot].contents)
        reconsider(update, item);
    return seen;
}

static void empty(Bitset *set) {
    EACH_SLOT (slot, set)
        bitset_put(set, slot, false);
}

static void scan(Update *update) {
    const World *world = &update->engine->world;
    VisibleSet *visible_set = update->visible_set;
    const VisibleSet last = *visible_set;
    visible_set->cells = last.cells_before;
    visible_set->cells_before = last.cells;
    visible_set->objects = last.objects_before;
    visible_set->objects_before = last.objects;
    visible_set->scans++;
    cell_set_clear(&visible_set->cells);
    empty(&visible_set->objects);
    empty(&visible_set->revealed);
    if (!world_alive(world, TW_GAME))
        return;
    ask_what_is_revealed(update->engine, visible_set);
    reconsider(update, 0);
    EACH_SLOT (slot, &visible_set->revealed)
        reconsider(update, slot);
    EACH (seen, visible_set->cells.cells)
        EACH_IN_RING (slot, world, world_cell(world, tw_to_cell(seen->cell))->first)
            reconsider(update, slot);
}

static void scan_and_remember(Update *update) {
    const VisibleSet *visible_set = update->visible_set;
    scan(update);
    EACH (seen, visible_set->cells.cells)
        if (visibility_remember(update->engine, visible_set->seat, tw_to_cell(seen->cell),
                                seen->fog))
            update->news |= cell_set_get(&visible_set->cells_before, seen->cell) < seen->fog;
    EACH_SLOT (slot, &visible_set->objects)
        update->news |= !bitset_has(&visible_set->objects_before, slot);
}

static void scan_for_all(Engine *engine, void (*how)(Update *update)) {
    World *world = &engine->world;
    EACH_DECL (const Decl, seat, world->catalog, TW_SPACE_SEAT) {
        VEC_REACH(world->visible_sets, seat_index);
        world->visible_sets.items[seat_index].seat = seat->id;
        how(&(Update){engine, &world->visible_sets.items[seat_index], false});
    }
    world->sight_is_current = true;
}

void vision_prepare(Engine *engine) {
    if (!engine->world.memory_is_current)
        scan_for_all(engine, scan_and_remember);
    engine->world.memory_is_current = true;
}

const VisibleSet *vision_visible_set(Engine *engine, tw_name seat) {
    if (!engine->world.sight_is_current)
        scan_for_all(engine, scan);
    const VisibleSet *visible_set = engine->world.visible_sets.items;
    while (visible_set->seat != seat)
        visible_set++;
    return visible_set;
}

/* Whether what a seat sees depends on a part that the object has, or on the part that it has
 * `lost`. */
static inline bool is_followed(const World *world, tw_object object, tw_name lost) {
    const bool alive = world_alive(world, object);
    EACH_DECL (const Visibility, visibility, world->catalog, SPACE_VISIBILITY) {
        if (alive && visibility->follows_all)
            return true;
        for (size_t i = 0; i < visibility->follows.count; i++) {
            const tw_name id = visibility->follows.items[i];
            if (id == lost ||
                (alive && bitset_has(&world->column_of.items[id]->has, slot_of(object))))
                return true;
        }
    }
    return false;
}

static bool holds_what_matters(const World *world, const VisibleSet *visible_set, uint32_t slot) {
    EACH_IN_RING (item, world, world->objects.items[slot].contents)
        if (bitset_has(&visible_set->revealed, item) ||
            is_followed(world, handle_at(world, item), 0) ||
            holds_what_matters(world, visible_set, item))
            return true;
    return false;
}

static bool is_of_object(const Change *entry) {
    return entry->op == CHANGE_LIFE || entry->op == CHANGE_FIELD || entry->op >= OBJECT_SPAWNED;
}

/* In the journal, only an attribute's change is a CHANGE_FIELD. A scan is also how a large landmark
 * is remembered and forgotten. */
static bool needs_scan(const World *world, const VisibleSet *visible_set, const Change *entry) {
    if (!is_of_object(entry))
        return entry->op == CHANGE_TERRAIN || entry->op == CHANGE_LEVEL;
    tw_name attribute = entry->op == CHANGE_FIELD ? entry->id : 0;
    return attribute == ATTR_SIZE || world_attribute(world, entry->object, ATTR_SIZE) ||
           (attribute == ATTR_SEAT && entry->before == visible_set->seat) ||
           (attribute == ATTR_INSIDE &&
            object_is_with_seat(world, entry->before, visible_set->seat)) ||
           object_is_with_seat(world, entry->object, visible_set->seat) ||
           is_followed(world, entry->object, entry->op == ROW_REMOVED ? entry->id : 0) ||
           ((attribute == ATTR_AT || attribute == ATTR_INSIDE) &&
            holds_what_matters(world, visible_set, slot_of(entry->object)));
}

/* Whether an entry can be no concern of the seat's: a note, or the step or edit of something that
 * is on its own, out of sight, and of no account to what it sees. Most of a large world's entries
 * are. */
static inline bool is_irrelevant(const World *world, const VisibleSet *visible_set,
                                 const Change *entry) {
    const bool step = entry->op == CHANGE_FIELD && entry->id == ATTR_AT;
    if (!step && entry->op != ROW_EDITED)
        return entry->op >= NOTE_STEP && entry->op <= NOTE_MENTION;
    const uint32_t slot = slot_of(entry->object);
    const Object *object = &world->objects.items[slot];
    const tw_name size = world_label(world, slot, ATTR_SIZE);
    if (UNLIKELY(size) && (sees_any_cell(world, visible_set, size, object->at) ||
                           (step && sees_any_cell(world, visible_set, size, entry->before))))
        return false;
    return slot && !object->holder && !object->contents && !world_label(world, slot, ATTR_SEAT) &&
           !bitset_has(&visible_set->objects, slot) && !bitset_has(&visible_set->revealed, slot) &&
           !cell_set_get(&visible_set->cells, object->at) &&
           !(step && cell_set_get(&visible_set->cells, entry->before)) &&
           !is_followed(world, entry->object, 0);
}

static void remember(const Update *update, tw_value cell) {
    if (cell_set_get(&update->visible_set->cells, cell) == TW_IN_SIGHT)
        visibility_remember(update->engine, update->visible_set->seat, tw_to_cell(cell),
                            TW_IN_SIGHT);
}

/* Remembering adds to the journal, which may move it. */
static void follow_objects(Update *update) {
    const World *world = &update->engine->world;
    EACH (i, update->visible_set->concerns)
        if (is_of_object(&world->journal.items[*i]))
            update->news |= reconsider(update, slot_of(world->journal.items[*i].object));
    EACH (i, update->visible_set->concerns) {
        const Change entry = world->journal.items[*i];
        if (is_of_object(&entry))
            remember(update, world_attribute(world, entry.object, ATTR_AT));
        if (entry.op == CHANGE_FIELD && entry.id == ATTR_AT)
            remember(update, entry.before);
    }
}

NOT_INLINE static void follow(Update *update) {
    const World *world = &update->engine->world;
    VisibleSet *visible_set = update->visible_set;
    bool again = false;
    EACH (i, visible_set->concerns) {
        const Change *entry = &world->journal.items[*i];
        again = again || needs_scan(world, visible_set, entry);
        /* What is made in sight is no news: take it as seen until it is reconsidered. */
        if (entry->op == CHANGE_LIFE || entry->op == OBJECT_SPAWNED) {
            bitset_put(&visible_set->objects, slot_of(entry->object), true);
            bitset_put(&visible_set->revealed, slot_of(entry->object), false);
        }
    }
    if (again)
        scan_and_remember(update);
    else
        follow_objects(update);
    if (update->news)
        visibility_count_reveal(update->engine, visible_set->seat);
}

void vision_follow(Engine *engine, size_t from) {
    World *world = &engine->world;
    size_t end = world->journal.count;
    if (from == end)
        return;
    EACH_DECL (const Decl, seat, world->catalog, TW_SPACE_SEAT) {
        VisibleSet *visible_set = &world->visible_sets.items[seat_index];
        visible_set->concerns.count = 0;
        for (size_t i = from; i < end; i++)
            if (!is_irrelevant(world, visible_set, &world->journal.items[i]))
                VEC_PUSH(visible_set->concerns, i);
        if (visible_set->concerns.count)
            follow(&(Update){engine, visible_set, false});
    }
}
