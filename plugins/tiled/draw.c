#include "draw.h"

/* How many cells beyond the view a tile may lie and still reach into it. */
enum { OVERHANG = 16 };

typedef struct {
    Sheet sheet;
    const char *image; /* null until it is first needed */
    tw_extent extent;
} Source;

typedef struct {
    tw_ctx *tw;
    const Scenery *scenery;
    Source *sources;
    tw_cell from, to;
} Canvas;

/* Null if there is no such sheet, or its image cannot be read. */
static const Source *source_of(const Canvas *canvas, int32_t number) {
    tw_ctx *tw = canvas->tw;
    if (number < 0 || (uint32_t)number >= canvas->scenery->images.count)
        return NULL;
    Source *source = &canvas->sources[number];
    if (!source->image) {
        source->image =
            tw_text(tw, (tw_name)tw_item(tw, canvas->scenery->images, (uint32_t)number));
        source->extent = *source->image ? tw_image_extent(tw, source->image) : (tw_extent){0};
    }
    return source->extent.width ? source : NULL;
}

/* Fills in all but where the tile goes; false if the image has no such piece. */
static bool cut(const Source *source, int32_t number, uint32_t flips, Look look, tw_tile *tile) {
    const Sheet *sheet = &source->sheet;
    int64_t width = sheet->tile_width ? sheet->tile_width : source->extent.width;
    int64_t height = sheet->tile_height ? sheet->tile_height : source->extent.height;
    if (width <= 0 || height <= 0 || sheet->spacing < 0)
        return false;
    int64_t columns = sheet->columns
                          ? sheet->columns
                          : ((int64_t)source->extent.width - sheet->left + sheet->spacing) /
                                (width + sheet->spacing);
    int64_t left = columns > 0 ? sheet->left + number % columns * (width + sheet->spacing) : -1;
    int64_t top = columns > 0 ? sheet->top + number / columns * (height + sheet->spacing) : -1;
    if (left < 0 || top < 0 || left + width > source->extent.width ||
        top + height > source->extent.height)
        return false;
    *tile = (tw_tile){.size = sizeof *tile,
                      .flags = (flips & FLIP_ACROSS ? TW_FLIP_ACROSS : 0U) |
                               (flips & FLIP_DOWN ? TW_FLIP_DOWN : 0U) |
                               (flips & FLIP_DIAGONAL ? TW_FLIP_DIAGONAL : 0U) |
                               (sheet->key >= 0 ? TW_KEYED : 0U) |
                               (look.tint != 0xffffff ? TW_TINTED : 0U),
                      .image = source->image,
                      .left = (int32_t)left,
                      .top = (int32_t)top,
                      .columns = (int32_t)width,
                      .rows = (int32_t)height,
                      .opacity = (float)look.opacity / 255,
                      .key = (uint32_t)sheet->key & 0xffffff,
                      .tint = (uint32_t)look.tint};
    return true;
}

/* Draws a tile at a rectangle of the map's pixels, moved by its sheet's offset. */
static void put(const Canvas *canvas, const Source *source, tw_tile *tile, double x, double y,
                int32_t width, int32_t height) {
    double across = canvas->scenery->tile_width, down = canvas->scenery->tile_height;
    tile->x = (float)((x + source->sheet.x) / across);
    tile->y = (float)((y + source->sheet.y) / down);
    tile->width = (float)(width / across);
    tile->height = (float)(height / down);
    tw_draw_tile(canvas->tw, tile);
}

static int32_t sheet_for(const Canvas *canvas, int32_t gid) {
    int32_t low = 0;
    for (int32_t high = canvas->scenery->numbered_sheets; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (canvas->sources[middle].sheet.first_gid <= gid)
            low = middle + 1;
        else
            high = middle;
    }
    return low - 1;
}

/* A cell's place in `terrains` and in each layer's tiles, or -1 if they leave it out. */
static int64_t place_of(tw_ctx *tw, const Scenery *scenery, tw_cell cell) {
    int64_t index = (int64_t)cell.y * scenery->width + cell.x;
    if (!scenery->masked)
        return index;
    for (uint32_t low = 0, high = scenery->cells.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        tw_value found = tw_item(tw, scenery->cells, middle);
        if (found == index)
            return middle;
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

/* A tile stands on the bottom left corner of its cell. */
static void draw_cell(const Canvas *canvas, uint32_t first, Look look, tw_cell cell) {
    tw_ctx *tw = canvas->tw;
    const Scenery *scenery = canvas->scenery;
    tw_name terrain = tw_terrain(tw, cell);
    int64_t place = terrain || !scenery->masked ? place_of(tw, scenery, cell) : -1;
    if (place < 0)
        return;
    uint32_t index = (uint32_t)place;
    uint32_t gid = (uint32_t)tw_item(tw, scenery->tiles, first + index);
    int32_t id = (int32_t)(gid & ~FLIP_BITS);
    if (!id || terrain != tw_item(tw, scenery->terrains, index))
        return;
    const Source *source = source_of(canvas, sheet_for(canvas, id));
    tw_tile tile;
    if (!source || !cut(source, id - source->sheet.first_gid, gid, look, &tile))
        return;
    int32_t width = gid & FLIP_DIAGONAL ? tile.rows : tile.columns;
    int32_t height = gid & FLIP_DIAGONAL ? tile.columns : tile.rows;
    put(canvas, source, &tile, (double)cell.x * scenery->tile_width + look.x,
        (cell.y + 1.0) * scenery->tile_height + look.y - height, width, height);
}

static void draw_layer(const Canvas *canvas, uint32_t number) {
    const Scenery *scenery = canvas->scenery;
    Look look;
    read_record(canvas->tw, scenery->looks, number, &look, MEMBERS(Look));
    int64_t x = look.x / scenery->tile_width, y = look.y / scenery->tile_height;
    int32_t left = within(canvas->from.x - x - OVERHANG, scenery->width);
    int32_t right = within(canvas->to.x - x + OVERHANG, scenery->width);
    int32_t top = within(canvas->from.y - y - OVERHANG, scenery->height);
    int32_t bottom = within(canvas->to.y - y + OVERHANG, scenery->height);
    for (int32_t row = 0; look.opacity > 0 && row <= bottom - top; row++)
        for (int32_t column = 0; column <= right - left; column++)
            draw_cell(canvas, number * scenery->terrains.count, look,
                      (tw_cell){scenery->leftward ? right - column : left + column,
                                scenery->upward ? bottom - row : top + row, scenery->level});
}

static void draw_stamp(const Canvas *canvas, const Stamp *stamp) {
    const Source *source = stamp->look.opacity > 0 ? source_of(canvas, stamp->sheet) : NULL;
    tw_tile tile;
    if (!source || !cut(source, stamp->tile, (uint32_t)stamp->flips << 28, stamp->look, &tile))
        return;
    int32_t width = stamp->width ? stamp->width : tile.columns;
    int32_t height = stamp->height ? stamp->height : tile.rows;
    put(canvas, source, &tile, stamp->look.x, stamp->look.y, width, height);
}

void draw_scenery(tw_ctx *tw, const tw_panel *panel, const Scenery *scenery) {
    if (panel->from.level != scenery->level || !is_whole(scenery))
        return;
    Canvas canvas = {tw, scenery, tw_scratch(tw, scenery->images.count * sizeof(Source)),
                     panel->from, panel->to};
    for (uint32_t i = 0; i < scenery->images.count; i++)
        read_record(tw, scenery->sheets, i, &canvas.sources[i].sheet, MEMBERS(Sheet));
    uint32_t drawn = 0;
    for (uint32_t i = 0; i < scenery->stamps.count / MEMBERS(Stamp); i++) {
        Stamp stamp;
        read_record(tw, scenery->stamps, i, &stamp, MEMBERS(Stamp));
        while (drawn < scenery->layers.count && drawn < (uint32_t)stamp.layer)
            draw_layer(&canvas, drawn++);
        draw_stamp(&canvas, &stamp);
    }
    while (drawn < scenery->layers.count)
        draw_layer(&canvas, drawn++);
}
