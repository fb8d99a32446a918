#include "mask.h"

#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    return (*(const tw_value *)a > *(const tw_value *)b) -
           (*(const tw_value *)a < *(const tw_value *)b);
}

/* Those whose terrain the seat knows, and knows to be the map's own: no others show their tiles. */
static tw_list known_cells(tw_ctx *tw, tw_name seat, const Layout *layout) {
    const Scenery *scenery = layout->scenery;
    const tw_cells seen = tw_recall_all(tw, seat, scenery->level);
    tw_value *known = tw_scratch(tw, seen.count * sizeof *known);
    uint32_t count = 0;
    for (size_t i = 0; i < seen.count; i++) {
        const tw_cell cell = seen.items[i], tile = tile_of_cell(layout, cell);
        int64_t index = index_of(scenery, tile.x, tile.y);
        if (index >= 0 &&
            tw_recall(tw, seat, cell) == tw_item(tw, scenery->terrains, (uint32_t)index))
            known[count++] = index;
    }
    if (layout->tiling.orientation == STAGGERED)
        qsort(known, count, sizeof *known, ascending);
    return tw_splice(tw, (tw_list){0}, 0, 0, known, count);
}

/* Appends to `to` the item of each of the cells, from a grid of items that starts at `first` and
 * lies moved by `shift`. */
static tw_list with_items_at(tw_ctx *tw, const Scenery *scenery, tw_list to, tw_list grid,
                             uint32_t first, tw_cell shift) {
    tw_value *items = tw_scratch(tw, scenery->cells.count * sizeof *items);
    for (uint32_t i = 0; grid.count && i < scenery->cells.count; i++) {
        tw_value cell = tw_item(tw, scenery->cells, i);
        int64_t index =
            index_of(scenery, cell % scenery->width - shift.x, cell / scenery->width - shift.y);
        items[i] = index < 0 ? 0 : tw_item(tw, grid, first + (uint32_t)index);
    }
    return tw_splice(tw, to, to.count, 0, items, scenery->cells.count);
}

/* A hidden layer is seen by no one. */
static tw_list known_tiles(tw_ctx *tw, const Layout *layout) {
    const Scenery *scenery = layout->scenery;
    tw_list known = {0};
    for (uint32_t layer = 0; layer < scenery->layers.count; layer++) {
        Look look;
        Detail detail;
        read_record(tw, scenery->looks, layer, &look, MEMBERS(Look));
        read_record(tw, scenery->layer_details, layer, &detail, MEMBERS(Detail));
        known = with_items_at(tw, scenery, known, look.opacity > 0 ? scenery->tiles : (tw_list){0},
                              layer * scenery->terrains.count, layer_shift(layout, &look, &detail));
    }
    return known;
}

/* Whether the seat knows a tile that comes within a box, on a map that is not orthogonal. */
static bool knows_a_tile_in(tw_ctx *tw, tw_name seat, const Layout *layout, Point middle,
                            Point half) {
    const Scenery *scenery = layout->scenery;
    int32_t left = scenery->width, top = scenery->height, right = -1, bottom = -1;
    for (int corner = 0; corner < 4; corner++) {
        const tw_cell tile = tile_at(layout, (Point){middle.x + (corner % 2 ? half.x : -half.x),
                                                     middle.y + (corner / 2 ? half.y : -half.y)});
        left = (int32_t)fmin(left, within(tile.x - 1, scenery->width));
        top = (int32_t)fmin(top, within(tile.y - 1, scenery->height));
        right = (int32_t)fmax(right, within(tile.x + 1, scenery->width));
        bottom = (int32_t)fmax(bottom, within(tile.y + 1, scenery->height));
    }
    for (tw_cell tile = {left, top, scenery->level}; tile.y <= bottom; tile.y++) {
        for (tile.x = left; tile.x <= right; tile.x++) {
            const Point own = tile_middle(layout, tile);
            const Point nearest = {
                fmax(middle.x - half.x + 0.5, fmin(own.x, middle.x + half.x - 0.5)),
                fmax(middle.y - half.y + 0.5, fmin(own.y, middle.y + half.y - 0.5))};
            if (tw_same_cell(tile_at(layout, nearest), tile) &&
                tw_recall(tw, seat, cell_of_tile(layout, tile)))
                return true;
        }
    }
    return false;
}

/* Whether the seat knows a cell under it. An image layer has no size, and is under them all. */
static bool is_glimpsed(tw_ctx *tw, tw_name seat, const Layout *layout, const Stamp *stamp,
                        const Detail *detail) {
    const Scenery *scenery = layout->scenery;
    const Point half = {stamp->width / 2.0, stamp->height / 2.0};
    const Point a = turned(half, exact(0, detail->degrees));
    const Point b = turned((Point){half.x, -half.y}, exact(0, detail->degrees));
    double x = stamp->look.x + half.x, across = fmax(fabs(a.x), fabs(b.x));
    double y = stamp->look.y + half.y, down = fmax(fabs(a.y), fabs(b.y));
    if (!stamp->width || !stamp->height)
        return true;
    if (layout->tiling.orientation != ORTHOGONAL)
        return knows_a_tile_in(tw, seat, layout, (Point){x, y}, (Point){across, down});
    int32_t left = within(whole_of((x - across) / scenery->tile_width), scenery->width);
    int32_t right = within(whole_of((x + across - 1) / scenery->tile_width), scenery->width);
    int32_t top = within(whole_of((y - down) / scenery->tile_height), scenery->height);
    int32_t bottom = within(whole_of((y + down - 1) / scenery->tile_height), scenery->height);
    for (tw_cell cell = {left, top, scenery->level}; cell.y <= bottom; cell.y++)
        for (cell.x = left; cell.x <= right; cell.x++)
            if (tw_recall(tw, seat, cell))
                return true;
    return false;
}

static void keep_known_stamps(tw_ctx *tw, tw_name seat, Scenery *scenery, const Layout *layout) {
    tw_list stamps = {0}, details = {0};
    for (uint32_t i = 0; i < scenery->stamps.count / MEMBERS(Stamp); i++) {
        Stamp stamp;
        Detail detail;
        read_record(tw, scenery->stamps, i, &stamp, MEMBERS(Stamp));
        read_record(tw, scenery->stamp_details, i, &detail, MEMBERS(Detail));
        if (stamp.look.opacity > 0 && is_glimpsed(tw, seat, layout, &stamp, &detail)) {
            push_record(tw, &stamps, &stamp, MEMBERS(Stamp));
            push_record(tw, &details, &detail, MEMBERS(Detail));
        }
    }
    scenery->stamps = stamps;
    scenery->stamp_details = details;
}

tw_status mask_scenery(tw_ctx *tw, const tw_masking *masking, const Tiling *tiling) {
    Scenery *scenery = masking->row;
    const Layout layout = layout_of(scenery, tiling);
    if (!is_whole(scenery) || scenery->masked)
        return TW_REFUSED;
    scenery->cells = known_cells(tw, masking->seat, &layout);
    scenery->tiles = known_tiles(tw, &layout);
    scenery->terrains =
        with_items_at(tw, scenery, (tw_list){0}, scenery->terrains, 0, (tw_cell){0});
    keep_known_stamps(tw, masking->seat, scenery, &layout);
    scenery->skipped = scenery->ignored = (tw_list){0};
    scenery->masked = true;
    return TW_OK;
}
