/* The table "sight/1": fields of view and lines of sight. Needs the plugin `sight`.
 * All of it is [read]. What it hands out is in tw_scratch memory. For what a seat remembers, see
 * tw_recall and tw_remember. */
#ifndef PLUGIN_SIGHT_H
#define PLUGIN_SIGHT_H

#include <turnwise/plugin.h>

#define SIGHT_TABLE "sight/1"

/* A rectangle around a centre, row by row. TW_IN_SIGHT marks a cell whose middle can be seen, or an
 * opaque one of which any of the face can; TW_REMEMBERED one that only shows an edge. */
typedef struct sight_field {
    tw_cell corner;
    tw_extent extent;
    uint32_t reserved;
    const uint8_t *fog;
} sight_field;

/* The cells from one to another, without the first and with the last. */
typedef struct sight_line {
    const tw_cell *cells;
    uint32_t count;
    uint32_t reach; /* how many can be got to: up to and with the first that is opaque */
} sight_line;

typedef struct sight_table {
    /* Whether its terrain, or an object that stands there, is `opaque`. */
    bool (*is_opaque)(tw_ctx *tw, tw_cell cell);
    /* Whether nothing opaque lies between two cells of a level. It is the same both ways. */
    bool (*is_clear)(tw_ctx *tw, tw_cell from, tw_cell to);
    /* Of the two straightest lines, the one that gets further. Empty unless both cells are on one
     * level of the grid. */
    sight_line (*line)(tw_ctx *tw, tw_cell from, tw_cell to);
    /* All that can be seen within a circle, or on hexes within so many steps. For a cell that is
     * not opaque, it agrees with is_clear. */
    sight_field (*field)(tw_ctx *tw, tw_cell centre, int32_t radius);
    /* Whether a cell is within a viewer's `sight.radius`, with a clear line. A viewer without the
     * part has a radius of 1. A large one sees from each of its cells. */
    bool (*sees_cell)(tw_ctx *tw, tw_object viewer, tw_cell cell);
    /* The same for any of an object's cells, unless the object is `invisible`. */
    bool (*sees)(tw_ctx *tw, tw_object viewer, tw_object object);
} sight_table;

/* The table, or null without the plugin: for a caller to which `sight` is optional. Since ABI 1.1.
 */
static inline const sight_table *sight_if_loaded(tw_ctx *tw) {
    const tw_slot slot = TW_OPTIONAL_ID(tw, table, SIGHT_TABLE);
    return slot.id ? (const sight_table *)tw_table(tw, slot) : NULL;
}

static inline bool sight_field_has(const sight_field *field, tw_cell cell) {
    int64_t x = (int64_t)cell.x - field->corner.x;
    int64_t y = (int64_t)cell.y - field->corner.y;
    return cell.level == field->corner.level && x >= 0 && x < field->extent.width && y >= 0 &&
           y < field->extent.height && field->fog[y * field->extent.width + x] == TW_IN_SIGHT;
}

/* The shortest clear line from any of some cells to any cell of an object; its distance is TW_FAR
 * if there is none. Of equals it is the one in the lowest direction, as straight ones come first.
 * With a null table, every line is clear. Since ABI 1.1. */
static inline tw_gap sight_gap(tw_ctx *tw, const sight_table *sight, tw_cells from, tw_object to) {
    const tw_cells ends = tw_cells_of(tw, to);
    tw_gap best = {{0, 0, -1}, {0, 0, -1}, TW_FAR};
    for (size_t i = 0; i < from.count; i++) {
        for (size_t k = 0; k < ends.count; k++) {
            const tw_gap gap = {from.items[i], ends.items[k],
                                tw_distance(tw, from.items[i], ends.items[k])};
            const bool better =
                gap.distance == best.distance
                    ? tw_toward(tw, gap.from, gap.to) < tw_toward(tw, best.from, best.to)
                    : gap.distance < best.distance;
            if (better && (!sight || sight->is_clear(tw, gap.from, gap.to)))
                best = gap;
        }
    }
    return best;
}

#endif
