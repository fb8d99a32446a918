/* Large objects in a map that is drawn cell by cell, for any such map format. It needs no plugin.
 * The format spawns an object unless the cell continues one, marks the cell either way, and at the
 * end checks the marks. */
#ifndef PLUGIN_TEXTMAP_H
#define PLUGIN_TEXTMAP_H

#include <turnwise/plugin.h>

#include <stdlib.h>

/* Whether a cell that names a large kind belongs to one that is already placed.
 * That is so in its footprint, and in the block of rows and columns that it would have on squares.
 */
static inline bool textmap_continues_large(tw_ctx *tw, tw_cell cell, tw_name kind) {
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

/* A cell on which a map draws a large kind. */
typedef struct textmap_mark {
    tw_cell cell;
    tw_name kind;     /* 0 for an object that is not drawn cell by cell */
    tw_object object; /* spawned there; 0 where the mark continues an earlier one */
    int64_t line;     /* of the map's file */
} textmap_mark;

typedef struct textmap_marks {
    textmap_mark *items; /* in scratch memory */
    size_t count, capacity;
} textmap_marks;

/* `marks` starts zeroed. */
static inline void textmap_add_mark(tw_ctx *tw, textmap_marks *marks, textmap_mark mark) {
    if (marks->count == marks->capacity) {
        marks->capacity = 2 * marks->capacity + 16;
        textmap_mark *items = (textmap_mark *)tw_scratch(tw, marks->capacity * sizeof mark);
        if (marks->count)
            memcpy(items, marks->items, marks->count * sizeof mark);
        marks->items = items;
    }
    marks->items[marks->count++] = mark;
}

static inline int textmap_compare_marks_(const void *first, const void *second) {
    const textmap_mark *a = (const textmap_mark *)first, *b = (const textmap_mark *)second;
    return a->cell.level != b->cell.level ? a->cell.level - b->cell.level
           : a->cell.y != b->cell.y       ? a->cell.y - b->cell.y
           : a->cell.x != b->cell.x       ? a->cell.x - b->cell.x
           : a->kind != b->kind           ? (a->kind < b->kind ? -1 : 1)
                                          : (a->object > b->object) - (a->object < b->object);
}

/* Whether a cell has a mark of the same kind as `start` that spawned nothing. */
static inline bool textmap_is_continued_(textmap_marks sorted, const textmap_mark *start, int32_t x,
                                         int32_t y) {
    const textmap_mark key = {{x, y, start->cell.level}, start->kind, 0, 0};
    return bsearch(&key, sorted.items, sorted.count, sizeof key, textmap_compare_marks_) != NULL;
}

/* What an object may not start on at a cell, in words, or null. The terrain of its top left cell
 * suits it even if that is solid, as the sea does a ship. */
static inline const char *textmap_obstacle_(tw_ctx *tw, const textmap_mark *start, tw_cell cell,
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

static inline const char *textmap_cells_text_(tw_ctx *tw, tw_cells cells) {
    const char *text = "";
    for (size_t i = 0; i < cells.count; i++)
        text = tw_format(tw, "%s%s%d,%d", text, i ? " " : "", cells.items[i].x, cells.items[i].y);
    return text;
}

static inline tw_status textmap_check_start_(tw_ctx *tw, textmap_marks sorted,
                                             const textmap_mark *start, tw_part solid) {
    const tw_cell at = start->cell;
    const tw_name size = tw_read_name(tw, start->object, TW_SIZE);
    const tw_name drawn_size = start->kind ? tw_kind_size(tw, start->kind) : size;
    const tw_cells drawn = tw_footprint(tw, drawn_size, at), cells = tw_footprint(tw, size, at);
    const int32_t width = tw_text(tw, drawn_size)[0] - '0';
    int32_t in_footprint = 1, in_block = 1;
    for (int32_t i = 1; (size_t)i < drawn.count; i++) {
        in_footprint += textmap_is_continued_(sorted, start, drawn.items[i].x, drawn.items[i].y);
        in_block += textmap_is_continued_(sorted, start, at.x + i % width, at.y + i / width);
    }
    const bool is_whole = (size_t)in_footprint == drawn.count || (size_t)in_block == drawn.count;
    const bool is_alone = in_footprint == 1 && in_block == 1 &&
                          !textmap_is_continued_(sorted, start, at.x - 1, at.y) &&
                          !textmap_is_continued_(sorted, start, at.x, at.y - 1);
    const char *kind = tw_text(tw, tw_read_name(tw, start->object, TW_KIND));
    tw_at_line(tw, (int32_t)start->line);
    if (!is_whole && !is_alone)
        return tw_fail(tw,
                       "the %s at %d,%d is drawn on only some of its cells; erase it, or draw it "
                       "on all of %s",
                       kind, at.x, at.y, textmap_cells_text_(tw, drawn));
    for (size_t i = 1; i < cells.count; i++) {
        const tw_cell cell = cells.items[i];
        /* Whoever draws a whole block does not expect it to cover anything outside that. */
        const char *obstacle = textmap_is_continued_(sorted, start, cell.x, cell.y)
                                   ? NULL
                                   : textmap_obstacle_(tw, start, cell, solid, is_whole);
        if (obstacle)
            return tw_fail(tw,
                           "the %s at %d,%d covers %s, but %d,%d is %s; clear those cells for it, "
                           "or move it",
                           kind, at.x, at.y, textmap_cells_text_(tw, cells), cell.x, cell.y,
                           obstacle);
    }
    return TW_OK;
}

/* Once a map is laid out: fails at the line of an object that is drawn in part, or that covers an
 * obstacle on a cell where it is not drawn. `solid` is zeroed if the game has no such label. */
static inline tw_status textmap_check_marks(tw_ctx *tw, textmap_marks marks, tw_part solid) {
    if (marks.count)
        qsort(marks.items, marks.count, sizeof *marks.items, textmap_compare_marks_);
    for (size_t i = 0; i < marks.count; i++)
        if (marks.items[i].object && tw_read(tw, marks.items[i].object, TW_SIZE) &&
            textmap_check_start_(tw, marks, &marks.items[i], solid) != TW_OK)
            return TW_FAILED;
    return TW_OK;
}

#endif
