#include "draw.h"

#include "canvas.h"

/* In cells. An image may have grown since its tileset was saved. */
enum { LEAST_OVERHANG = 16 };
/* Of a repeating image, in one frame. */
enum { MOST_COPIES = 1 << 16 };

typedef struct {
    uint32_t first; /* of its items in `tiles` */
    Look look;
    Detail detail;
    tw_cell shift;
} TileLayer;

static TileLayer read_layer(const Canvas *canvas, uint32_t number) {
    const Scenery *scenery = canvas->scenery;
    TileLayer layer = {.first = number * scenery->terrains.count};
    read_record(canvas->tw, scenery->looks, number, &layer.look, MEMBERS(Look));
    read_record(canvas->tw, scenery->layer_details, number, &layer.detail, MEMBERS(Detail));
    layer.shift = shift_of(scenery, &layer.look, &layer.detail);
    return layer;
}

/* The top left of a layer or a stamp, where parallax has brought it. */
static Point corner_of(const Canvas *canvas, const Look *look, const Detail *detail) {
    const Scenery *scenery = canvas->scenery;
    double x = (double)canvas->panel->middle_x * scenery->tile_width - scenery->origin_x;
    double y = (double)canvas->panel->middle_y * scenery->tile_height - scenery->origin_y;
    return (Point){exact(look->x, detail->x) + exact(0, detail->lag_x) * x,
                   exact(look->y, detail->y) + exact(0, detail->lag_y) * y};
}

/* A cell's place in `terrains`, or -1 if it has none. */
static int64_t place_of(const Canvas *canvas, tw_cell cell) {
    const Scenery *scenery = canvas->scenery;
    int64_t index = index_of(scenery, cell.x, cell.y);
    if (!scenery->masked)
        return index;
    for (uint32_t low = 0, high = scenery->cells.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        tw_value found = tw_item(canvas->tw, scenery->cells, middle);
        if (found == index)
            return middle;
        if (found < index)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

static bool has_changed(const Canvas *canvas, tw_cell cell) {
    int64_t place = place_of(canvas, cell);
    return tw_terrain(canvas->tw, cell) !=
           (place < 0 ? 0 : tw_item(canvas->tw, canvas->scenery->terrains, (uint32_t)place));
}

/* The tile that a layer's offset brings to a cell, which may be off the level; 0 for none. */
static uint32_t gid_over(const Canvas *canvas, const TileLayer *layer, tw_cell cell) {
    const Scenery *scenery = canvas->scenery;
    int64_t place = scenery->masked ? place_of(canvas, cell)
                                    : index_of(scenery, (int64_t)cell.x - layer->shift.x,
                                               (int64_t)cell.y - layer->shift.y);
    uint32_t gid =
        place < 0 || layer->look.opacity <= 0
            ? 0
            : (uint32_t)tw_item(canvas->tw, scenery->tiles, layer->first + (uint32_t)place);
    return gid & ~FLIP_BITS ? gid : 0;
}

/* A tile stands on the bottom left corner of its cell. */
static void draw_cell(const Canvas *canvas, const TileLayer *layer, Point corner, int32_t x,
                      int32_t y) {
    const Scenery *scenery = canvas->scenery;
    const tw_cell cell = {x + layer->shift.x, y + layer->shift.y, scenery->level};
    uint32_t gid = gid_over(canvas, layer, cell);
    bool stays = !layer->detail.lag_x && !layer->detail.lag_y;
    if (!gid || (stays && index_of(scenery, cell.x, cell.y) >= 0 && has_changed(canvas, cell)))
        return;
    const Piece piece = piece_for_gid(canvas, gid);
    if (!piece.source)
        return;
    const Point size = piece.source->scaling & FILLS_CELL
                           ? (Point){scenery->tile_width, scenery->tile_height}
                           : (Point){piece.width, piece.height};
    double width = gid & FLIP_DIAGONAL ? size.y : size.x;
    double height = gid & FLIP_DIAGONAL ? size.x : size.y;
    draw_piece(canvas, piece, gid, &layer->look,
               (Box){corner.x + (double)x * scenery->tile_width,
                     corner.y + (y + 1.0) * scenery->tile_height - height, width, height},
               0);
}

static void draw_layer(const Canvas *canvas, uint32_t number) {
    const Scenery *scenery = canvas->scenery;
    const tw_panel *panel = canvas->panel;
    const TileLayer layer = read_layer(canvas, number);
    const Point corner = corner_of(canvas, &layer.look, &layer.detail);
    int64_t x = whole_of(corner.x / scenery->tile_width);
    int64_t y = whole_of(corner.y / scenery->tile_height);
    int64_t reach = 1LL + (scenery->overhang > LEAST_OVERHANG ? scenery->overhang : LEAST_OVERHANG);
    int32_t left = within(panel->from.x - x - reach, scenery->width);
    int32_t right = within(panel->to.x - x + reach, scenery->width);
    int32_t top = within(panel->from.y - y - reach, scenery->height);
    int32_t bottom = within(panel->to.y - y + reach, scenery->height);
    for (int32_t row = 0; layer.look.opacity > 0 && row <= bottom - top; row++)
        for (int32_t column = 0; column <= right - left; column++)
            draw_cell(canvas, &layer, corner, scenery->leftward ? right - column : left + column,
                      scenery->upward ? bottom - row : top + row);
}

/* Moves a stretch to where its copies start to cover the view's, and returns how many that takes.
 * Copies of a single pixel are as good as one that is stretched. */
static int32_t repeat_over(double from, double room, double *start, double *length) {
    *start += floor((from - *start) / *length) * *length;
    *length = *length == 1 ? ceil(from + room - *start) : *length;
    return whole_of(ceil((from + room - *start) / *length));
}

static void draw_stamp(const Canvas *canvas, const Stamp *stamp, const Detail *detail) {
    const Piece piece =
        stamp->look.opacity > 0 ? piece_of(canvas, stamp->sheet, stamp->tile) : (Piece){0};
    const Point corner = corner_of(canvas, &stamp->look, detail);
    const Box view = canvas->view;
    Box box = {corner.x, corner.y, stamp->width ? exact(stamp->width, detail->width) : piece.width,
               stamp->height ? exact(stamp->height, detail->height) : piece.height};
    if (!piece.source || box.width < 1 || box.height < 1)
        return;
    int64_t columns =
        detail->repeats & REPEATS_ACROSS ? repeat_over(view.x, view.width, &box.x, &box.width) : 1;
    int64_t rows =
        detail->repeats & REPEATS_DOWN ? repeat_over(view.y, view.height, &box.y, &box.height) : 1;
    for (int64_t row = 0; row < rows && row * columns < MOST_COPIES; row++)
        for (int64_t column = 0; column < columns && column < MOST_COPIES; column++)
            draw_piece(canvas, piece, (uint32_t)stamp->flips << 28, &stamp->look,
                       (Box){box.x + (double)column * box.width, box.y + (double)row * box.height,
                             box.width, box.height},
                       exact(0, detail->degrees));
}

static bool lacks_picture(const Canvas *canvas, const TileLayer *layers, tw_cell cell) {
    for (uint32_t i = 0; i < canvas->scenery->layers.count; i++) {
        uint32_t gid = gid_over(canvas, &layers[i], cell);
        if (gid && !piece_for_gid(canvas, gid).source)
            return true;
    }
    return false;
}

/* Brings the game's own terrain back over the background, where no tile is going to show it. */
static void uncover_terrain(const Canvas *canvas) {
    const tw_panel *panel = canvas->panel;
    TileLayer *layers = tw_scratch(canvas->tw, canvas->scenery->layers.count * sizeof *layers);
    for (uint32_t i = 0; i < canvas->scenery->layers.count; i++)
        layers[i] = read_layer(canvas, i);
    for (tw_cell cell = panel->from; cell.y <= panel->to.y; cell.y++)
        for (cell.x = panel->from.x; cell.x <= panel->to.x; cell.x++)
            if (has_changed(canvas, cell) || lacks_picture(canvas, layers, cell))
                tw_draw_tile(canvas->tw, TW_DESC(tw_tile, .flags = TW_OWN_TERRAIN,
                                                 .x = (float)cell.x, .y = (float)cell.y));
}

static void draw_background(const Canvas *canvas) {
    const Scenery *scenery = canvas->scenery;
    tw_draw_tile(canvas->tw, TW_DESC(tw_tile, .flags = TW_FILLED, .width = (float)scenery->width,
                                     .height = (float)scenery->height,
                                     .opacity = (float)(scenery->background >> 24) / 255,
                                     .tint = scenery->background & 0xffffff));
}

/* Draws the stamps from number `next` that have no more tile layers below them than this, and
 * returns the number of the one after. */
static uint32_t draw_stamps(const Canvas *canvas, uint32_t next, uint32_t layers_below) {
    const Scenery *scenery = canvas->scenery;
    for (; next < scenery->stamps.count / MEMBERS(Stamp); next++) {
        Stamp stamp;
        Detail detail;
        read_record(canvas->tw, scenery->stamps, next, &stamp, MEMBERS(Stamp));
        if ((uint32_t)stamp.layer > layers_below)
            break;
        read_record(canvas->tw, scenery->stamp_details, next, &detail, MEMBERS(Detail));
        draw_stamp(canvas, &stamp, &detail);
    }
    return next;
}

void draw_scenery(tw_ctx *tw, const tw_panel *panel, const Scenery *scenery) {
    if (panel->from.level != scenery->level || !is_whole(scenery))
        return;
    const Canvas canvas = open_canvas(tw, panel, scenery);
    if (scenery->background)
        draw_background(&canvas);
    /* Hidden layers, which only give terrain, may lie under the picture that a map is painted as.
     */
    uint32_t layer = 0;
    while (layer < scenery->layers.count && read_layer(&canvas, layer).look.opacity <= 0)
        layer++;
    uint32_t stamps = draw_stamps(&canvas, 0, layer);
    if (scenery->background || stamps)
        uncover_terrain(&canvas);
    while (layer < scenery->layers.count) {
        draw_layer(&canvas, layer++);
        stamps = draw_stamps(&canvas, stamps, layer);
    }
}
