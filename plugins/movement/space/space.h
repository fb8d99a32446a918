/* The table "space/1": what stands in the way, and stepping. Needs the plugin `space`. */
#ifndef PLUGIN_SPACE_H
#define PLUGIN_SPACE_H

#include <turnwise/plugin.h>

#include <stdlib.h>

#define SPACE_TABLE "space/1"

typedef struct space_table {
    /* Whether the cell has terrain that is not `solid`. */
    bool (*is_open)(tw_ctx *tw, tw_cell cell);
    /* The first `solid` object at the cell, or 0. */
    tw_object (*blocker)(tw_ctx *tw, tw_cell cell);
    /* Whether the terrain allows a step that way. It may not cut a square's corner. */
    bool (*is_passable)(tw_ctx *tw, tw_cell from, tw_direction direction);
    /* Moves an object, whatever is there, and cues `slide`. */
    tw_status (*slide)(tw_ctx *tw, tw_object object, tw_cell to);
} space_table;

/* The functions below ask the table on behalf of an object of any size. All are [read].
 * Since ABI 1.1. */

/* What a step would meet. */
typedef struct space_step {
    tw_cell to;          /* the object's top left cell after it */
    uint32_t passable;   /* whether the terrain allows it */
    tw_objects blockers; /* if so, the `solid` objects in the way, each once */
} space_step;

/* The cells of a footprint from which a step leads out of it. */
static inline tw_cells space_front(tw_ctx *tw, tw_cells footprint, tw_direction direction) {
    tw_cell *front = (tw_cell *)tw_scratch(tw, footprint.count * sizeof *front);
    tw_cells found = {front, 0};
    for (size_t i = 0; i < footprint.count; i++)
        if (!tw_includes_cell(footprint, tw_neighbour(tw, footprint.items[i], direction)))
            front[found.count++] = footprint.items[i];
    return found;
}

/* Only the cells that it would enter count, so one that has grown into a wall can walk out. */
static inline space_step space_large_step_(tw_ctx *tw, const space_table *space, tw_object object,
                                           tw_direction direction) {
    const tw_cells front = space_front(tw, tw_cells_of(tw, object), direction);
    tw_object *blockers = (tw_object *)tw_scratch(tw, front.count * sizeof *blockers);
    space_step step = {
        tw_neighbour(tw, tw_where(tw, object), direction), front.count > 0, {blockers, 0}};
    for (size_t i = 0; i < front.count; i++)
        step.passable = step.passable && space->is_passable(tw, front.items[i], direction);
    for (size_t i = 0; step.passable && i < front.count; i++) {
        tw_object other = space->blocker(tw, tw_neighbour(tw, front.items[i], direction));
        for (size_t k = 0; k < step.blockers.count; k++)
            other = blockers[k] == other ? 0 : other;
        if (other)
            blockers[step.blockers.count++] = other;
    }
    return step;
}

static inline space_step space_small_step_(tw_ctx *tw, const space_table *space, tw_cell from,
                                           tw_direction direction, tw_cell to) {
    space_step step = {to, space->is_passable(tw, from, direction), {NULL, 0}};
    const tw_object other = step.passable ? space->blocker(tw, to) : 0;
    if (other) {
        tw_object *kept = (tw_object *)tw_scratch(tw, sizeof *kept);
        *kept = other;
        step.blockers.items = kept;
        step.blockers.count = 1;
    }
    return step;
}

/* What an object would meet in one step. */
static inline space_step space_look(tw_ctx *tw, const space_table *space, tw_object object,
                                    tw_direction direction) {
    if (tw_read(tw, object, TW_SIZE))
        return space_large_step_(tw, space, object, direction);
    const tw_cell from = tw_where(tw, object);
    return space_small_step_(tw, space, from, direction, tw_neighbour(tw, from, direction));
}

/* The same, and quicker, for the actor of a use whose first target is a direction. */
static inline space_step space_look_ahead(tw_ctx *tw, const space_table *space, const tw_use *use) {
    const tw_target *ahead = use->targets;
    return use->actor_size ? space_large_step_(tw, space, use->actor, ahead->direction)
                           : space_small_step_(tw, space, tw_where(tw, use->actor),
                                               ahead->direction, ahead->cell);
}

/* Whether the terrain allows a step, and nothing is in its way. */
static inline bool space_is_free(space_step step) { return step.passable && !step.blockers.count; }

/* Whether every cell that a size covers from `at` is open and, if `vacant`, has nothing solid. */
static inline bool space_has_room(tw_ctx *tw, const space_table *space, tw_name size, tw_cell at,
                                  bool vacant) {
    const tw_cells one = {&at, 1};
    const tw_cells cells = size ? tw_footprint(tw, size, at) : one;
    for (size_t i = 0; i < cells.count; i++)
        if (!space->is_open(tw, cells.items[i]) || (vacant && space->blocker(tw, cells.items[i])))
            return false;
    return cells.count > 0;
}

/* For a map format: whether a cell that names a large kind belongs to one that is already placed.
 * That is so in its footprint, and in the block of rows and columns that it would have on squares.
 */
static inline bool space_continues_large(tw_ctx *tw, tw_cell cell, tw_name kind) {
    const tw_name size = tw_kind_size(tw, kind);
    if (!size)
        return false;
    const char *sides = tw_text(tw, size); /* such as "3x2" */
    const int32_t width = sides[0] - '0', height = sides[2] - '0';
    const tw_filter any = {0};
    const tw_objects near = tw_find_near(tw, cell, width + height, any, 0);
    for (size_t i = 0; i < near.count; i++) {
        const tw_cell at = tw_where(tw, near.items[i]);
        const bool in_block =
            cell.x >= at.x && cell.x < at.x + width && cell.y >= at.y && cell.y < at.y + height;
        if (tw_read_name(tw, near.items[i], TW_KIND) == kind &&
            (in_block || tw_same_cell(tw_nearest_cell(tw, near.items[i], cell), cell)))
            return true;
    }
    return false;
}

/* The rest is how the bundled map formats check their large objects. It is no part of the API. */

/* A cell on which a map draws a large kind. */
typedef struct space_mark_ {
    tw_cell cell;
    tw_name kind;     /* 0 for an object that is not drawn cell by cell */
    tw_object object; /* spawned there; 0 where the mark continues an earlier one */
    int64_t line;     /* of the map's file */
} space_mark_;

typedef struct space_marks_ {
    space_mark_ *items; /* in scratch memory */
    size_t count, capacity;
} space_marks_;

static inline void space_add_mark_(tw_ctx *tw, space_marks_ *marks, space_mark_ mark) {
    if (marks->count == marks->capacity) {
        marks->capacity = 2 * marks->capacity + 16;
        space_mark_ *items = (space_mark_ *)tw_scratch(tw, marks->capacity * sizeof mark);
        if (marks->count)
            memcpy(items, marks->items, marks->count * sizeof mark);
        marks->items = items;
    }
    marks->items[marks->count++] = mark;
}

static inline int space_compare_marks_(const void *first, const void *second) {
    const space_mark_ *a = (const space_mark_ *)first, *b = (const space_mark_ *)second;
    return a->cell.level != b->cell.level ? a->cell.level - b->cell.level
           : a->cell.y != b->cell.y       ? a->cell.y - b->cell.y
           : a->cell.x != b->cell.x       ? a->cell.x - b->cell.x
           : a->kind != b->kind           ? (a->kind < b->kind ? -1 : 1)
                                          : (a->object > b->object) - (a->object < b->object);
}

/* Whether a cell has a mark of the same kind as `start` that spawned nothing. */
static inline bool space_is_continued_(space_marks_ sorted, const space_mark_ *start, int32_t x,
                                       int32_t y) {
    const space_mark_ key = {{x, y, start->cell.level}, start->kind, 0, 0};
    return bsearch(&key, sorted.items, sorted.count, sizeof key, space_compare_marks_) != NULL;
}

/* What an object may not start on at a cell, in words, or null. The terrain of its top left cell
 * suits it even if that is solid, as the sea does a ship. */
static inline const char *space_obstacle_(tw_ctx *tw, const space_mark_ *start, tw_cell cell,
                                          tw_part solid, bool must_be_vacant) {
    const tw_name terrain = tw_terrain(tw, cell);
    if (terrain != tw_terrain(tw, start->cell) &&
        (!terrain || (solid.id && tw_terrain_part(tw, terrain, solid))))
        return terrain ? tw_text(tw, terrain) : "empty";
    const bool is_solid = solid.id && tw_has(tw, start->object, solid);
    const tw_filter any = {0};
    const tw_objects there = tw_find_near(tw, cell, 0, any, 0);
    for (size_t i = 0; i < there.count; i++)
        if (there.items[i] != start->object &&
            (must_be_vacant || (is_solid && tw_has(tw, there.items[i], solid))))
            return tw_format(tw, "the %s", tw_text(tw, tw_read_name(tw, there.items[i], TW_KIND)));
    return NULL;
}

static inline const char *space_cells_text_(tw_ctx *tw, tw_cells cells) {
    const char *text = "";
    for (size_t i = 0; i < cells.count; i++)
        text = tw_format(tw, "%s%s%d,%d", text, i ? " " : "", cells.items[i].x, cells.items[i].y);
    return text;
}

static inline tw_status space_check_start_(tw_ctx *tw, space_marks_ sorted,
                                           const space_mark_ *start, tw_part solid) {
    const tw_cell at = start->cell;
    const tw_name size = tw_read_name(tw, start->object, TW_SIZE);
    const tw_name drawn_size = start->kind ? tw_kind_size(tw, start->kind) : size;
    const tw_cells drawn = tw_footprint(tw, drawn_size, at), cells = tw_footprint(tw, size, at);
    const int32_t width = tw_text(tw, drawn_size)[0] - '0';
    int32_t in_footprint = 1, in_block = 1;
    for (int32_t i = 1; (size_t)i < drawn.count; i++) {
        in_footprint += space_is_continued_(sorted, start, drawn.items[i].x, drawn.items[i].y);
        in_block += space_is_continued_(sorted, start, at.x + i % width, at.y + i / width);
    }
    const bool is_whole = (size_t)in_footprint == drawn.count || (size_t)in_block == drawn.count;
    const bool is_alone = in_footprint == 1 && in_block == 1 &&
                          !space_is_continued_(sorted, start, at.x - 1, at.y) &&
                          !space_is_continued_(sorted, start, at.x, at.y - 1);
    const char *kind = tw_text(tw, tw_read_name(tw, start->object, TW_KIND));
    tw_at_line(tw, (int32_t)start->line);
    if (!is_whole && !is_alone)
        return tw_fail(tw,
                       "the %s at %d,%d is drawn on only some of its cells; erase it, or draw it "
                       "on all of %s",
                       kind, at.x, at.y, space_cells_text_(tw, drawn));
    for (size_t i = 1; i < cells.count; i++) {
        const tw_cell cell = cells.items[i];
        /* Whoever draws a whole block does not expect it to cover anything outside that. */
        const char *obstacle = space_is_continued_(sorted, start, cell.x, cell.y)
                                   ? NULL
                                   : space_obstacle_(tw, start, cell, solid, is_whole);
        if (obstacle)
            return tw_fail(tw,
                           "the %s at %d,%d covers %s, but %d,%d is %s; clear those cells for it, "
                           "or move it",
                           kind, at.x, at.y, space_cells_text_(tw, cells), cell.x, cell.y,
                           obstacle);
    }
    return TW_OK;
}

/* Once a map is laid out: fails at the line of an object that is drawn in part, or that covers an
 * obstacle on a cell where it is not drawn. `solid` is zeroed if the game has no such label. */
static inline tw_status space_check_marks_(tw_ctx *tw, space_marks_ marks, tw_part solid) {
    if (marks.count)
        qsort(marks.items, marks.count, sizeof *marks.items, space_compare_marks_);
    for (size_t i = 0; i < marks.count; i++)
        if (marks.items[i].object && tw_read(tw, marks.items[i].object, TW_SIZE) &&
            space_check_start_(tw, marks, &marks.items[i], solid) != TW_OK)
            return TW_FAILED;
    return TW_OK;
}

#endif
