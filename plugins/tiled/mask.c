#include "mask.h"

/* Those whose terrain the seat knows, and knows to be the map's own: no others show their tiles. */
static tw_list known_cells(tw_ctx *tw, tw_name seat, const Scenery *scenery) {
    tw_list known = {0};
    uint32_t index = 0;
    for (tw_cell cell = {0, 0, scenery->level}; cell.y < scenery->height; cell.y++) {
        for (cell.x = 0; cell.x < scenery->width; cell.x++, index++) {
            tw_name terrain = tw_recall(tw, seat, cell);
            if (terrain && terrain == tw_item(tw, scenery->terrains, index))
                known = tw_push(tw, known, index);
        }
    }
    return known;
}

/* Of a list with an item for each cell of each layer, the items of some cells. */
static tw_list items_at(tw_ctx *tw, tw_list all, uint32_t area, tw_list cells) {
    tw_value *items = tw_scratch(tw, (size_t)(all.count / area) * cells.count * sizeof *items);
    uint32_t count = 0;
    for (uint32_t first = 0; first < all.count; first += area)
        for (uint32_t i = 0; i < cells.count; i++)
            items[count++] = tw_item(tw, all, first + (uint32_t)tw_item(tw, cells, i));
    return tw_splice(tw, (tw_list){0}, 0, 0, items, count);
}

/* Whether the seat knows a cell under it. An image layer has no size, and is under them all. */
static bool is_glimpsed(tw_ctx *tw, tw_name seat, const Scenery *scenery, const Stamp *stamp) {
    int64_t x = stamp->look.x, y = stamp->look.y;
    int32_t left = within(x / scenery->tile_width, scenery->width);
    int32_t right = within((x + stamp->width - 1) / scenery->tile_width, scenery->width);
    int32_t top = within(y / scenery->tile_height, scenery->height);
    int32_t bottom = within((y + stamp->height - 1) / scenery->tile_height, scenery->height);
    for (tw_cell cell = {left, top, scenery->level}; cell.y <= bottom; cell.y++)
        for (cell.x = left; cell.x <= right; cell.x++)
            if (tw_recall(tw, seat, cell))
                return true;
    return !stamp->width || !stamp->height;
}

static tw_list known_stamps(tw_ctx *tw, tw_name seat, const Scenery *scenery) {
    tw_list known = {0};
    for (uint32_t i = 0; i < scenery->stamps.count / MEMBERS(Stamp); i++) {
        Stamp stamp;
        read_record(tw, scenery->stamps, i, &stamp, MEMBERS(Stamp));
        if (stamp.look.opacity > 0 && is_glimpsed(tw, seat, scenery, &stamp))
            push_record(tw, &known, &stamp, MEMBERS(Stamp));
    }
    return known;
}

/* A hidden layer is seen by no one. */
static tw_list without_hidden_layers(tw_ctx *tw, const Scenery *scenery) {
    tw_list tiles = scenery->tiles;
    uint32_t each = scenery->cells.count;
    const tw_value *blank = tw_scratch(tw, each * sizeof *blank);
    for (uint32_t layer = 0; layer < scenery->layers.count; layer++) {
        Look look;
        read_record(tw, scenery->looks, layer, &look, MEMBERS(Look));
        if (look.opacity <= 0)
            tiles = tw_splice(tw, tiles, layer * each, each, blank, each);
    }
    return tiles;
}

tw_status mask_scenery(tw_ctx *tw, const tw_masking *masking) {
    Scenery *scenery = masking->row;
    if (!is_whole(scenery) || scenery->masked)
        return TW_REFUSED;
    uint32_t area = scenery->terrains.count;
    scenery->cells = known_cells(tw, masking->seat, scenery);
    scenery->terrains = items_at(tw, scenery->terrains, area, scenery->cells);
    scenery->tiles = items_at(tw, scenery->tiles, area, scenery->cells);
    scenery->tiles = without_hidden_layers(tw, scenery);
    scenery->stamps = known_stamps(tw, masking->seat, scenery);
    scenery->skipped = (tw_list){0};
    scenery->masked = true;
    return TW_OK;
}
