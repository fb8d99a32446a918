#include "mask.h"

/* Those whose terrain the seat knows, and knows to be the map's own: no others show their tiles. */
static tw_list known_cells(tw_ctx *tw, tw_name seat, const Scenery *scenery) {
    const tw_cells seen = tw_recall_all(tw, seat, scenery->level);
    tw_value *known = tw_scratch(tw, seen.count * sizeof *known);
    uint32_t count = 0;
    for (size_t i = 0; i < seen.count; i++) {
        const tw_cell cell = seen.items[i];
        int64_t index = index_of(scenery, cell.x, cell.y);
        if (index >= 0 &&
            tw_recall(tw, seat, cell) == tw_item(tw, scenery->terrains, (uint32_t)index))
            known[count++] = index;
    }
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
static tw_list known_tiles(tw_ctx *tw, const Scenery *scenery) {
    tw_list known = {0};
    for (uint32_t layer = 0; layer < scenery->layers.count; layer++) {
        Look look;
        Detail detail;
        read_record(tw, scenery->looks, layer, &look, MEMBERS(Look));
        read_record(tw, scenery->layer_details, layer, &detail, MEMBERS(Detail));
        known = with_items_at(tw, scenery, known, look.opacity > 0 ? scenery->tiles : (tw_list){0},
                              layer * scenery->terrains.count, shift_of(scenery, &look, &detail));
    }
    return known;
}

/* Whether the seat knows a cell under it. An image layer has no size, and is under them all. */
static bool is_glimpsed(tw_ctx *tw, tw_name seat, const Scenery *scenery, const Stamp *stamp,
                        const Detail *detail) {
    const Point half = {stamp->width / 2.0, stamp->height / 2.0};
    const Point a = turned(half, exact(0, detail->degrees));
    const Point b = turned((Point){half.x, -half.y}, exact(0, detail->degrees));
    double x = stamp->look.x + half.x, across = fmax(fabs(a.x), fabs(b.x));
    double y = stamp->look.y + half.y, down = fmax(fabs(a.y), fabs(b.y));
    int32_t left = within(whole_of((x - across) / scenery->tile_width), scenery->width);
    int32_t right = within(whole_of((x + across - 1) / scenery->tile_width), scenery->width);
    int32_t top = within(whole_of((y - down) / scenery->tile_height), scenery->height);
    int32_t bottom = within(whole_of((y + down - 1) / scenery->tile_height), scenery->height);
    for (tw_cell cell = {left, top, scenery->level}; cell.y <= bottom; cell.y++)
        for (cell.x = left; cell.x <= right; cell.x++)
            if (tw_recall(tw, seat, cell))
                return true;
    return !stamp->width || !stamp->height;
}

static void keep_known_stamps(tw_ctx *tw, tw_name seat, Scenery *scenery) {
    tw_list stamps = {0}, details = {0};
    for (uint32_t i = 0; i < scenery->stamps.count / MEMBERS(Stamp); i++) {
        Stamp stamp;
        Detail detail;
        read_record(tw, scenery->stamps, i, &stamp, MEMBERS(Stamp));
        read_record(tw, scenery->stamp_details, i, &detail, MEMBERS(Detail));
        if (stamp.look.opacity > 0 && is_glimpsed(tw, seat, scenery, &stamp, &detail)) {
            push_record(tw, &stamps, &stamp, MEMBERS(Stamp));
            push_record(tw, &details, &detail, MEMBERS(Detail));
        }
    }
    scenery->stamps = stamps;
    scenery->stamp_details = details;
}

tw_status mask_scenery(tw_ctx *tw, const tw_masking *masking) {
    Scenery *scenery = masking->row;
    if (!is_whole(scenery) || scenery->masked)
        return TW_REFUSED;
    scenery->cells = known_cells(tw, masking->seat, scenery);
    scenery->tiles = known_tiles(tw, scenery);
    scenery->terrains =
        with_items_at(tw, scenery, (tw_list){0}, scenery->terrains, 0, (tw_cell){0});
    keep_known_stamps(tw, masking->seat, scenery);
    scenery->skipped = scenery->ignored = (tw_list){0};
    scenery->masked = true;
    return TW_OK;
}
