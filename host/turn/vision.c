#include "turn/vision.h"

#include "turn/secret.h"

/* One seat's outlook, being brought up to date. */
typedef struct Update {
    Engine *engine;
    Outlook *outlook;
    bool news; /* the seat has learnt of something that was there before */
} Update;

static bool would_see(const Update *update, uint32_t slot) {
    const World *world = &update->engine->world;
    const Outlook *outlook = update->outlook;
    const Object *object = &world->objects.items[slot];
    if (world->slots.items[slot].generation & DEAD)
        return false;
    if (!slot || bitset_has(&outlook->revealed, slot))
        return true;
    bool in_sight = object->holder ? bitset_has(&outlook->objects, object->holder - 1)
                                   : cell_set_get(&outlook->cells, object->at) == TW_IN_SIGHT;
    return in_sight && visibility_shows(update->engine, outlook->seat, handle_at(world, slot), 0);
}

/* Returns whether the object has come into sight. What it holds comes and goes with it. */
static bool reconsider(Update *update, uint32_t slot) {
    const World *world = &update->engine->world;
    bool seen = would_see(update, slot);
    if (seen == bitset_has(&update->outlook->objects, slot))
        return false;
    bitset_put(&update->outlook->objects, slot, seen);
    EACH_IN_RING (item, world, world->objects.items[slot].contents)
        reconsider(update, item);
    return seen;
}

static void empty(Bitset *set) {
    EACH_SLOT (slot, set)
        bitset_put(set, slot, false);
}

static void look(Update *update) {
    const World *world = &update->engine->world;
    Outlook *outlook = update->outlook;
    const Outlook last = *outlook;
    outlook->cells = last.cells_before;
    outlook->cells_before = last.cells;
    outlook->objects = last.objects_before;
    outlook->objects_before = last.objects;
    outlook->looks++;
    cell_set_clear(&outlook->cells);
    empty(&outlook->objects);
    empty(&outlook->revealed);
    if (!world_alive(world, TW_GAME))
        return;
    visibility_look(update->engine, outlook);
    reconsider(update, 0);
    EACH_SLOT (slot, &outlook->revealed)
        reconsider(update, slot);
    EACH (seen, outlook->cells.cells)
        EACH_IN_RING (slot, world, world_cell(world, tw_to_cell(seen->cell))->first)
            reconsider(update, slot);
}

static void look_and_remember(Update *update) {
    const Outlook *outlook = update->outlook;
    look(update);
    EACH (seen, outlook->cells.cells)
        if (visibility_remember(update->engine, outlook->seat, tw_to_cell(seen->cell), seen->fog))
            update->news |= cell_set_get(&outlook->cells_before, seen->cell) < seen->fog;
    EACH_SLOT (slot, &outlook->objects)
        update->news |= !bitset_has(&outlook->objects_before, slot);
}

static void look_for_all(Engine *engine, void (*how)(Update *update)) {
    World *world = &engine->world;
    EACH_DECL (const Decl, seat, world->catalog, TW_SPACE_SEAT) {
        VEC_REACH(world->outlooks, seat_index);
        world->outlooks.items[seat_index].seat = seat->id;
        how(&(Update){engine, &world->outlooks.items[seat_index], false});
    }
    world->looked = true;
}

void vision_prepare(Engine *engine) {
    if (!engine->world.remembered)
        look_for_all(engine, look_and_remember);
    engine->world.remembered = true;
}

const Outlook *vision_outlook(Engine *engine, tw_name seat) {
    if (!engine->world.looked)
        look_for_all(engine, look);
    const Outlook *outlook = engine->world.outlooks.items;
    while (outlook->seat != seat)
        outlook++;
    return outlook;
}

/* Whether a look depends on a part that the object has, or on the part that it has `lost`. */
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

static bool holds_what_matters(const World *world, const Outlook *outlook, uint32_t slot) {
    EACH_IN_RING (item, world, world->objects.items[slot].contents)
        if (bitset_has(&outlook->revealed, item) || is_followed(world, handle_at(world, item), 0) ||
            holds_what_matters(world, outlook, item))
            return true;
    return false;
}

static bool is_of_object(const Change *entry) {
    return entry->op == CHANGE_LIFE || entry->op == CHANGE_FIELD || entry->op >= OBJECT_MADE;
}

/* In the journal, only an attribute's change is a CHANGE_FIELD. */
static bool calls_for_look(const World *world, const Outlook *outlook, const Change *entry) {
    if (!is_of_object(entry))
        return entry->op == CHANGE_TERRAIN || entry->op == CHANGE_LEVEL;
    tw_name attribute = entry->op == CHANGE_FIELD ? entry->id : 0;
    return (attribute == ATTR_SEAT && entry->before == outlook->seat) ||
           (attribute == ATTR_INSIDE && object_is_with_seat(world, entry->before, outlook->seat)) ||
           object_is_with_seat(world, entry->object, outlook->seat) ||
           is_followed(world, entry->object, entry->op == ROW_REMOVED ? entry->id : 0) ||
           ((attribute == ATTR_AT || attribute == ATTR_INSIDE) &&
            holds_what_matters(world, outlook, slot_of(entry->object)));
}

/* Whether an entry can be no concern of the seat's: a note, or the step or edit of something that
 * is on its own, out of sight, and of no account to a look. Most of a large world's entries are. */
static inline bool is_remote(const World *world, const Outlook *outlook, const Change *entry) {
    const bool step = entry->op == CHANGE_FIELD && entry->id == ATTR_AT;
    if (!step && entry->op != ROW_EDITED)
        return entry->op >= NOTE_STEP && entry->op <= NOTE_MENTION;
    const uint32_t slot = slot_of(entry->object);
    const Object *object = &world->objects.items[slot];
    return slot && !object->holder && !object->contents && !world_label(world, slot, ATTR_SEAT) &&
           !bitset_has(&outlook->objects, slot) && !bitset_has(&outlook->revealed, slot) &&
           !cell_set_get(&outlook->cells, object->at) &&
           !(step && cell_set_get(&outlook->cells, entry->before)) &&
           !is_followed(world, entry->object, 0);
}

static void remember(const Update *update, tw_value cell) {
    if (cell_set_get(&update->outlook->cells, cell) == TW_IN_SIGHT)
        visibility_remember(update->engine, update->outlook->seat, tw_to_cell(cell), TW_IN_SIGHT);
}

/* Remembering adds to the journal, which may move it. */
static void follow_objects(Update *update) {
    const World *world = &update->engine->world;
    EACH (i, update->outlook->concerns)
        if (is_of_object(&world->journal.items[*i]))
            update->news |= reconsider(update, slot_of(world->journal.items[*i].object));
    EACH (i, update->outlook->concerns) {
        const Change entry = world->journal.items[*i];
        if (is_of_object(&entry))
            remember(update, world_attribute(world, entry.object, ATTR_AT));
        if (entry.op == CHANGE_FIELD && entry.id == ATTR_AT)
            remember(update, entry.before);
    }
}

NOT_INLINE static void follow(Update *update) {
    const World *world = &update->engine->world;
    Outlook *outlook = update->outlook;
    bool again = false;
    EACH (i, outlook->concerns) {
        const Change *entry = &world->journal.items[*i];
        again = again || calls_for_look(world, outlook, entry);
        /* What is made in sight is no news: take it as seen until it is reconsidered. */
        if (entry->op == CHANGE_LIFE || entry->op == OBJECT_MADE) {
            bitset_put(&outlook->objects, slot_of(entry->object), true);
            bitset_put(&outlook->revealed, slot_of(entry->object), false);
        }
    }
    if (again)
        look_and_remember(update);
    else
        follow_objects(update);
    if (update->news)
        visibility_count_reveal(update->engine, outlook->seat);
}

void vision_follow(Engine *engine, size_t from) {
    World *world = &engine->world;
    size_t end = world->journal.count;
    if (from == end)
        return;
    EACH_DECL (const Decl, seat, world->catalog, TW_SPACE_SEAT) {
        Outlook *outlook = &world->outlooks.items[seat_index];
        outlook->concerns.count = 0;
        for (size_t i = from; i < end; i++)
            if (!is_remote(world, outlook, &world->journal.items[i]))
                VEC_PUSH(outlook->concerns, i);
        if (outlook->concerns.count)
            follow(&(Update){engine, outlook, false});
    }
}
