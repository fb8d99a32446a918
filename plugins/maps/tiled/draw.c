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
    layer.shift = layer_shift(canvas->layout, &layer.look, &layer.detail);
    return layer;
}

/* The top left of a layer or a stamp, where parallax has brought it. */
static Point corner_of(const Canvas *canvas, const Look *look, const Detail *detail) {
    const Scenery *scenery = canvas->scenery;
    double x = canvas->origin.x + canvas->panel->middle_x * canvas->unit.x - scenery->origin_x;
    double y = canvas->origin.y + canvas->panel->middle_y * canvas->unit.y - scenery->origin_y;
    return (Point){exact(look->x, detail->x) + exact(0, detail->lag_x) * x,
                   exact(look->y, detail->y) + exact(0, detail->lag_y) * y};
}

/* A tile's place in `terrains`, or -1 if it has none. */
static int64_t place_of(const Canvas *canvas, tw_cell tile) {
    const Scenery *scenery = canvas->scenery;
    int64_t index = index_of(scenery, tile.x, tile.y);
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

static bool has_changed(const Canvas *canvas, tw_cell tile) {
    int64_t place = place_of(canvas, tile);
    return tw_terrain(canvas->tw, cell_of_tile(canvas->layout, tile)) !=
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

/* A tile stands on the bottom left corner of its box. */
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
    const Orientation orientation = (Orientation)canvas->layout->tiling.orientation;
    const double degrees =
        orientation != HEXAGONAL ? 0 : (gid & FLIP_DIAGONAL ? 60 : 0) + (gid & TURN_120 ? 120 : 0);
    gid &= orientation == HEXAGONAL ? ~FLIP_DIAGONAL : ~0U;
    const double width = gid & FLIP_DIAGONAL ? size.y : size.x;
    const double height = gid & FLIP_DIAGONAL ? size.x : size.y;
    const Box own = tile_box(canvas->layout, (tw_cell){x, y, 0});
    /* Tiled rounds the size of staggered tiles down to an even number. */
    const double bottom =
        own.y + (orientation >= STAGGERED ? scenery->tile_height & ~1 : own.height);
    draw_piece(canvas, piece, gid, &layer->look,
               (Box){corner.x + own.x, corner.y + bottom - height, width, height}, degrees);
}

typedef struct {
    int32_t left, top, right, bottom;
} Range;

/* The tiles of a layer with this corner that may reach into the view. */
static Range tiles_near_view(const Canvas *canvas, Point corner) {
    const Scenery *scenery = canvas->scenery;
    int64_t reach = 2LL + (scenery->overhang > LEAST_OVERHANG ? scenery->overhang : LEAST_OVERHANG);
    Range range = {INT32_MAX, INT32_MAX, 0, 0};
    for (int i = 0; i < 4; i++) {
        const Point middle = tile_middle(canvas->layout, corner_tile(canvas, i));
        const tw_cell tile =
            tile_at(canvas->layout, (Point){middle.x - corner.x, middle.y - corner.y});
        range = (Range){(int32_t)fmin(range.left, within(tile.x - reach, scenery->width)),
                        (int32_t)fmin(range.top, within(tile.y - reach, scenery->height)),
                        (int32_t)fmax(range.right, within(tile.x + reach, scenery->width)),
                        (int32_t)fmax(range.bottom, within(tile.y + reach, scenery->height))};
    }
    return range;
}

static void draw_in_render_order(const Canvas *canvas, const TileLayer *layer, Point corner,
                                 Range range) {
    const Scenery *scenery = canvas->scenery;
    for (int32_t row = 0; row <= range.bottom - range.top; row++)
        for (int32_t column = 0; column <= range.right - range.left; column++)
            draw_cell(canvas, layer, corner,
                      scenery->leftward ? range.right - column : range.left + column,
                      scenery->upward ? range.bottom - row : range.top + row);
}

/* Down the screen, whose rows are the map's diagonals. */
static void draw_diagonals(const Canvas *canvas, const TileLayer *layer, Point corner,
                           Range range) {
    for (int32_t sum = range.left + range.top; sum <= range.right + range.bottom; sum++)
        for (int32_t x = (int32_t)fmax(range.left, sum - range.bottom);
             x <= range.right && sum - x >= range.top; x++)
            draw_cell(canvas, layer, corner, x, sum - x);
}

/* Down the screen too: in each row of the map, the tiles that are shifted come second. */
static void draw_staggered(const Canvas *canvas, const TileLayer *layer, Point corner,
                           Range range) {
    for (int32_t half = 2 * range.top; half <= 2 * range.bottom + 1; half++)
        for (int32_t x = range.left; x <= range.right; x++)
            if (tw_is_shifted(canvas->layout->tiling.stagger, (tw_cell){x, half / 2, 0}) ==
                half % 2)
                draw_cell(canvas, layer, corner, x, half / 2);
}

static void draw_layer(const Canvas *canvas, uint32_t number) {
    const TileLayer layer = read_layer(canvas, number);
    if (layer.look.opacity <= 0)
        return;
    const Point corner = corner_of(canvas, &layer.look, &layer.detail);
    const Range range = tiles_near_view(canvas, corner);
    switch (canvas->layout->tiling.orientation) {
    case ORTHOGONAL: draw_in_render_order(canvas, &layer, corner, range); break;
    case ISOMETRIC: draw_diagonals(canvas, &layer, corner, range); break;
    default: draw_staggered(canvas, &layer, corner, range);
    }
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

/* Whether a tile's image cannot be read, or, unless the map is `painted`, there is no tile. */
static bool lacks_picture(const Canvas *canvas, const TileLayer *layers, tw_cell tile,
                          bool painted) {
    for (uint32_t i = 0; i < canvas->scenery->layers.count; i++) {
        uint32_t gid = gid_over(canvas, &layers[i], tile);
        if (gid && !piece_for_gid(canvas, gid).source)
            return true;
        painted |= gid != 0;
    }
    return !painted;
}

/* Brings the game's own terrain back, where no tile is going to show it. */
static void uncover_terrain(const Canvas *canvas, bool painted) {
    const tw_panel *panel = canvas->panel;
    TileLayer *layers = tw_scratch(canvas->tw, canvas->scenery->layers.count * sizeof *layers);
    for (uint32_t i = 0; i < canvas->scenery->layers.count; i++)
        layers[i] = read_layer(canvas, i);
    for (tw_cell cell = panel->from; cell.y <= panel->to.y; cell.y++)
        for (cell.x = panel->from.x; cell.x <= panel->to.x; cell.x++)
            if (has_changed(canvas, tile_of_cell(canvas->layout, cell)) ||
                lacks_picture(canvas, layers, tile_of_cell(canvas->layout, cell), painted))
                tw_draw_tile(canvas->tw, TW_DESC(tw_tile, .flags = TW_OWN_TERRAIN,
                                                 .x = (float)cell.x, .y = (float)cell.y));
}

/* Over the box around the tiles, which those at the corners and next to them decide. */
static void draw_background(const Canvas *canvas) {
    const Scenery *scenery = canvas->scenery;
    Box box = tile_box(canvas->layout, (tw_cell){0});
    for (int i = 0; i < 16; i++) {
        const int x = i % 4, y = i / 4;
        const tw_cell tile = {within(x < 2 ? x : scenery->width + x - 4, scenery->width),
                              within(y < 2 ? y : scenery->height + y - 4, scenery->height), 0};
        box = box_around(box, tile_box(canvas->layout, tile));
    }
    box = in_host_units(canvas, box);
    tw_draw_tile(canvas->tw,
                 TW_DESC(tw_tile, .flags = TW_FILLED, .x = (float)box.x, .y = (float)box.y,
                         .width = (float)box.width, .height = (float)box.height,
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

void draw_scenery(tw_ctx *tw, const tw_panel *panel, const Layout *layout) {
    const Scenery *scenery = layout->scenery;
    if (panel->from.level != scenery->level || !is_whole(scenery))
        return;
    const Canvas canvas = open_canvas(tw, panel, layout);
    if (scenery->background)
        draw_background(&canvas);
    /* Hidden layers, which only give terrain, may lie under the picture that a map is painted as.
     */
    uint32_t layer = 0;
    while (layer < scenery->layers.count && read_layer(&canvas, layer).look.opacity <= 0)
        layer++;
    uint32_t stamps = draw_stamps(&canvas, 0, layer);
    const bool painted = scenery->background || stamps;
    if (painted || layout->tiling.orientation != ORTHOGONAL)
        uncover_terrain(&canvas, painted);
    while (layer < scenery->layers.count) {
        draw_layer(&canvas, layer++);
        stamps = draw_stamps(&canvas, stamps, layer);
    }
}
