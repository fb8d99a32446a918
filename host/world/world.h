/* The state of a game: objects, their parts and attributes, and the grid.
 * Every write goes into the journal. Nothing here sends events or knows a rule; handles are taken
 * to be alive and ids to be declared, unless a function says otherwise. */
#ifndef HOST_WORLD_WORLD_H
#define HOST_WORLD_WORLD_H

#include "base/name_map.h"
#include "world/change.h"
#include "world/column.h"
#include "world/kind.h"
#include "world/visible_set.h"

/* Set in a slot's generation word while no object lives there. No handle has this bit. */
#define DEAD 0x80000000U
#define NOWHERE tw_from_cell(TW_NOWHERE)

enum { MOST_OBJECTS = 1 << 24, MOST_LEVELS = 4096, MOST_CELLS = 1 << 24, LONGEST_SIDE = 1 << 15 };
enum { MOST_CELLS_IN_ALL = 1 << 26 };

enum { MASK_BITS = 32 };

/* What adding a part needs to know of an object, kept together so that it costs one cache miss. */
typedef struct Slot {
    uint32_t generation;
    uint32_t parts; /* the bits, modulo MASK_BITS, of the columns that it is in, and maybe more */
} Slot;

/* Kept apart from the Object, which is large, so that spawning and deleting need not touch that. */
typedef struct SlotKind {
    tw_name kind : 31;
    uint32_t has_attributes : 1; /* or ownership marks; if clear, deleting skips the Object */
} SlotKind;

/* Links are slots. Slot 0 is the game, which is never linked, so 0 is also none. */
typedef struct Object {
    tw_value at;
    uint32_t holder;         /* its slot plus 1, since the game can hold things */
    uint32_t next, previous; /* a ring, in slot order, of all at its cell or in its holder */
    uint32_t contents;
    tw_name labels[ATTR_END - ATTR_NAME]; /* the attributes from ATTR_NAME on */
} Object;

typedef struct GridCell {
    tw_name terrain;
    uint32_t first; /* 0 if nothing stands there; else read it with ring_first or EACH_IN_RING */
} GridCell;

/* Set in GridCell.first where a large object stands. The rest is an index of World.large_cells. */
#define HAS_LARGE 0x80000000U

/* Who stands on a cell that a large object covers. Large objects are in no cell's ring. */
typedef struct LargeCell {
    tw_value cell;
    uint32_t first;      /* of the ring of the small ones */
    VEC(uint32_t) large; /* slots, in order */
} LargeCell;

typedef struct SeatMemory {
    tw_name seat;
    struct Known *cells;
    Bitset known; /* the numbers, row by row, of the cells that have any fact */
    Bitset large; /* and of those that have a large landmark */
} SeatMemory;

typedef struct Level {
    tw_extent extent;
    Geometry geometry; /* that its map brought; usually none, and then the catalog's holds */
    GridCell *cells;
    VEC(SeatMemory) memories; /* of the seats that have seen any of it */
} Level;

typedef VEC(tw_object) Objects;

/* See ownership.h. */
typedef struct OwnedMark {
    tw_name name;
    uint16_t sort;
} OwnedMark;

typedef VEC(OwnedMark) OwnedMarks;

/* What filter_block last found. It is updated once the world's revision has changed. */
typedef struct CachedBlock {
    const struct Filter *filter;
    tw_object origin;
    tw_cell corner;
    bool incremental; /* the members from `moved` on are in use, as they are in a small world */
    uint64_t revision, cells;
    uint64_t moved;                    /* as World.moved, since this was updated */
    uint64_t matches[PAGE_SLOTS / 64]; /* the slots that the next two count */
    uint16_t counts[64 + 1];           /* how many are in each cell, and last outside the block */
    uint8_t cell_of[PAGE_SLOTS];
} CachedBlock;

/* A row of the catalog's, as world_content_row has renumbered it for some hexes. */
typedef struct ContentRow {
    const uint8_t *original;
    uint8_t *copy;
    uint32_t size;
    Geometry geometry;
} ContentRow;

typedef struct World {
    const Catalog *catalog;
    VEC(Slot) slots;
    VEC(Column *) column_of; /* by the part's id */
    Changes journal;
    VEC(uint8_t) old_rows;
    uint64_t revision;  /* from 1; grows with each write that a filter could notice */
    bool observed;      /* since this was last cleared, something watched was written */
    bool unsettled;     /* world_settle has work */
    bool has_fog;       /* some plugin says what a seat sees, and this is not a seat's view */
    bool masks_objects; /* some part's `hides_object` is set */
    bool hides;         /* it has fog, a secret or a mask, and is not a seat's view */

    VEC(Object) objects;
    SlotKind *slot_kinds;
    VEC(Column *) columns; /* by their bits */
    VEC(uint32_t) used;    /* for every MASK_BITS columns, those that have had a member */
    Bitset alive, vacant;
    uint32_t least_vacant;        /* no slot below it is vacant */
    bool needs_compaction;        /* a column has rows to move between actions */
    VEC(uint32_t) freed;          /* slots that become vacant when the action ends */
    VEC(Bitset) groups[ATTR_END]; /* by name, for kinds, sides and seats */
    NameList sides;               /* all that have been in use */
    NameMap named;                /* slots, plus 1 */
    VEC(OwnedMarks) owned;        /* by slot, up to the last that has had any */
    VEC(Level) levels;
    Geometry geometry; /* of all levels: the first one's own, or else the catalog's */
    Geometry expected; /* if set, it holds in place of the catalog's until there is a level */
    VEC(LargeCell) large_cells;
    Bitset large;       /* the objects that have a size */
    bool recalls_large; /* some seat has remembered a large landmark */
    bool attributes_watched;
    uint64_t moved; /* the slots, modulo 64, that have changed place, until `blocks` are told */
    uint32_t next_block;
    CachedBlock blocks[4];

    VEC(ContentRow) content_rows;

    VEC(VisibleSet) visible_sets; /* in the order of the seats */
    bool sight_is_current;        /* `visible_sets` are up to date */
    bool memory_is_current;       /* what the seats remember includes those */
} World;

static inline uint32_t slot_of(tw_object object) { return (uint32_t)object; }

static inline tw_object handle_at(const World *world, uint32_t slot) {
    return (tw_object)(world->slots.items[slot].generation & ~DEAD) << 32 | slot;
}

/* Takes any number. */
static inline bool world_alive(const World *world, tw_object object) {
    return LIKELY(slot_of(object) < world->slots.count) &&
           LIKELY((tw_object)world->slots.items[slot_of(object)].generation == object >> 32);
}

/* Null unless a stored part has this id. */
static inline Column *world_column(const World *world, tw_name part) {
    return part < world->column_of.count ? world->column_of.items[part] : NULL;
}

/* Null if the object is dead or lacks the part. */
static inline uint8_t *world_row(const World *world, const Column *column, tw_object object) {
    return world_alive(world, object) && bitset_has(&column->has, slot_of(object))
               ? column_row(column, slot_of(object))
               : NULL;
}

/* Whether an object whose slot is in a dense page is alive and has the part. */
static inline bool world_has_dense(const World *world, const Column *column, tw_object object) {
    const uint32_t slot = slot_of(object);
    return LIKELY(column->has.layers[0].items[slot / 64] >> slot % 64 & 1) &&
           LIKELY(world->slots.items[slot].generation == (uint32_t)(object >> 32));
}

static inline const void *world_get(const World *world, tw_object object, tw_name part) {
    return world_row(world, world_column(world, part), object);
}

/* By its x and y alone. */
static inline bool extent_has(tw_extent extent, tw_cell cell) {
    return (uint32_t)cell.x < (uint32_t)extent.width && (uint32_t)cell.y < (uint32_t)extent.height;
}

/* Null off the grid. */
static inline GridCell *world_cell(const World *world, tw_cell cell) {
    if ((size_t)cell.level >= world->levels.count)
        return NULL;
    const Level *level = &world->levels.items[cell.level];
    const bool inside = extent_has(level->extent, cell);
    return inside ? level->cells + (ptrdiff_t)cell.y * level->extent.width + cell.x : NULL;
}

static inline tw_name world_label(const World *world, uint32_t slot, Attribute attribute) {
    return attribute == ATTR_KIND ? world->slot_kinds[slot].kind
                                  : world->objects.items[slot].labels[attribute - ATTR_NAME];
}

/* The objects that have this kind, side or seat. None are listed for the name 0. */
static inline const Bitset *world_group(const World *world, Attribute attribute, tw_name name) {
    static const Bitset empty;
    return name < world->groups[attribute].count ? &world->groups[attribute].items[name] : &empty;
}

/* The lowest slot above `slot` among all that stand on a LargeCell, or 0. */
uint32_t large_cell_next(const World *world, uint32_t first, uint32_t slot);

static inline uint32_t ring_first(const World *world, uint32_t first) {
    return UNLIKELY(first & HAS_LARGE) ? large_cell_next(world, first, 0) : first;
}

static inline uint32_t ring_next(const World *world, uint32_t first, uint32_t slot) {
    if (UNLIKELY(first & HAS_LARGE))
        return large_cell_next(world, first, slot);
    uint32_t next = world->objects.items[slot].next;
    return next == first ? 0 : next;
}

/* Visits a cell's or a holder's objects in canonical order. None may move meanwhile. A large
 * object is met at each of its cells. */
#define EACH_IN_RING(slot, world, first)                                                           \
    for (uint32_t(slot) = ring_first(world, first); (slot); (slot) = ring_next(world, first, slot))

/* The part that a change adds, removes or sets a field of; or null. */
static inline const Part *changed_part(const Catalog *catalog, const Change *change) {
    if (change->op == CHANGE_PART)
        return catalog_get(catalog, TW_SPACE_PART, change->id);
    const FieldPath *path = change->op == CHANGE_FIELD ? field_path(catalog, change->id) : NULL;
    return path ? path->part : NULL;
}

void world_free(World *world);
/* Moves to a catalog that has every part in use, laid out as its column now is. A zeroed world is
 * ready once it is bound, and the first object that is spawned in it is the game. */
void world_bind(World *world, const Catalog *catalog);

/* These three take dead handles too. */
bool world_has(const World *world, tw_object object, const Part *part);

static inline tw_cell world_where(const World *world, tw_object object) {
    if (!world_alive(world, object))
        return TW_NOWHERE;
    const Object *outermost = &world->objects.items[slot_of(object)];
    while (outermost->holder)
        outermost = &world->objects.items[outermost->holder - 1];
    return tw_to_cell(outermost->at);
}

static inline tw_value world_attribute(const World *world, tw_object object, Attribute attribute) {
    if (!world_alive(world, object))
        return attribute == ATTR_AT ? NOWHERE : 0;
    const Object *found = &world->objects.items[slot_of(object)];
    if (attribute == ATTR_AT)
        return found->at;
    if (attribute == ATTR_INSIDE)
        return found->holder ? handle_at(world, found->holder - 1) : 0;
    return world_label(world, slot_of(object), attribute);
}

/* The size of an object, or of whatever holds it: 0 for one cell. It takes a dead handle too. */
static inline tw_name world_size(const World *world, tw_object object) {
    if (LIKELY(!world->large.count) || !world_alive(world, object))
        return 0;
    uint32_t outermost = slot_of(object);
    while (world->objects.items[outermost].holder)
        outermost = world->objects.items[outermost].holder - 1;
    return world_label(world, outermost, ATTR_SIZE);
}

tw_object world_named(const World *world, tw_name name);
/* Whether an object is under a seat, or inside one that is. */
bool object_is_with_seat(const World *world, tw_object object, tw_name seat);
/* The first part of a slot whose bit is `from` or later, or null. */
Column *world_next_part(const World *world, uint32_t slot, uint32_t from);
#define EACH_PART(column, world, slot)                                                             \
    for (Column * (column) = world_next_part(world, slot, 0); (column);                            \
         (column) = world_next_part(world, slot, (column)->bit + 1))

/* The path that holds an object's value: through an interface, its implementer's. Null if the
 * object is dead or lacks the part. */
const FieldPath *world_resolve(const World *world, tw_object object, const FieldPath *path);
/* These take a resolved path. */
tw_value world_read(const World *world, tw_object object, const FieldPath *path, uint32_t index);
void world_write(World *world, tw_object object, const FieldPath *path, uint32_t index,
                 tw_value value);

/* Whether ATTR_AT or ATTR_INSIDE can take a value: a cell of the grid, or a living holder that is
 * not the object itself or within it. The game has no place. */
bool world_can_place(const World *world, tw_object object, Attribute attribute, tw_value value);
bool world_can_add_level(const World *world, tw_extent extent);

/* Takes the lowest vacant slot; returns 0 if there are MOST_OBJECTS. The kind may be null. */
tw_object world_spawn(World *world, const Kind *kind);
void world_delete(World *world, tw_object object); /* with all that it holds */
void world_set_life(World *world, uint32_t slot, uint32_t generation);
/* Sets ATTR_AT or ATTR_INSIDE, and first clears the other. */
void world_place(World *world, tw_object object, Attribute attribute, tw_value value);
void world_set_label(World *world, tw_object object, Attribute attribute, tw_name name);

static inline void world_set(World *world, tw_object object, Attribute attribute, tw_value value) {
    if (attribute < ATTR_KIND)
        world_place(world, object, attribute, value);
    else
        world_set_label(world, object, attribute, (tw_name)value);
}

uint8_t *world_add(World *world, Column *column, tw_object object, const void *row);
void world_remove(World *world, Column *column, tw_object object);
void world_set_terrain(World *world, tw_cell cell, tw_name terrain);
/* Adds the next level, or with a zeroed extent takes the last one away. */
void world_set_level(World *world, uint32_t number, tw_extent extent, Geometry geometry);
/* Gives an empty world the geometry that its first level will have. NO_GEOMETRY takes that back. */
void world_expect_geometry(World *world, Geometry geometry);
/* Hands the grid, without its objects, to a world that has none, outside the journal. It costs
 * what the two have in objects. `from` may then only be freed, or be given the grid back. */
void world_move_grid(World *to, World *from);

/* Journals rows that lie side by side in a page, before they are changed. */
void world_journal_rows(World *world, ChangeOp op, const Column *column, tw_object first,
                        const uint8_t *rows, uint32_t count);

/* Journals a short row, if the journal has room; else returns false. */
static ALWAYS_INLINE bool world_journal_short_row(World *world, ChangeOp op, const Column *column,
                                                  tw_object object, const uint8_t *row) {
    const size_t end = world->journal.count;
    if (UNLIKELY(end >= world->journal.capacity))
        return false;
    Change *entry = &world->journal.items[end];
    const tw_name part = column->id;
    const uint32_t size = column->size;
    if (UNLIKELY(size != 4) && UNLIKELY(size > SHORT_ROW))
        return false;
    if (column->watched)
        world->observed = true;
    copy_short_row((uint8_t *)entry + offsetof(Change, before), row, size);
    entry->op = (uint8_t)op;
    entry->presence = FIELD_STAYS;
    entry->index = 0;
    entry->id = part;
    entry->object = object;
    world->journal.count = end + 1;
    return true;
}

static inline void world_journal_row(World *world, ChangeOp op, const Column *column,
                                     tw_object object, const uint8_t *row) {
    if (!world_journal_short_row(world, op, column, object, row))
        world_journal_rows(world, op, column, object, row, 1);
}

/* Null if the object is dead or lacks the part. */
static inline uint8_t *world_edit(World *world, const Column *column, tw_object object) {
    uint8_t *row = world_row(world, column, object);
    if (LIKELY(row))
        world_journal_row(world, ROW_EDITED, column, object, row);
    return row;
}

static inline void world_note(World *world, ChangeOp op, size_t number) {
    VEC_PUSH(world->journal, (Change){.op = (uint8_t)op, .id = (tw_name)number});
}

/* After a message's note: its value at this place, from 0, is an object, a cell or a number. */
static inline void world_note_mention(World *world, tw_type type, tw_value value, size_t place) {
    if (world->hides)
        VEC_PUSH(world->journal, (Change){.op = NOTE_MENTION,
                                          .id = (tw_name)type,
                                          .object = value,
                                          .before = (tw_value)place});
}

/* Ends an action: the slots that it freed, from `freed_from` on, may now be reused. */
void world_release(World *world, size_t freed_from);
/* As world_release of all, and repacks storage. No pointer to a row may be in use. */
void world_settle(World *world);
/* Takes back every write after the first `count` of the journal. */
void world_rollback(World *world, size_t count);
/* Makes every write final. */
void world_forget(World *world);

#endif
