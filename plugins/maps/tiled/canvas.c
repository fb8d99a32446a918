#include "canvas.h"

Box tile_box(const Layout *layout, tw_cell tile) {
    const Point middle = tile_middle(layout, tile);
    const Point size = tile_size(layout);
    return (Box){middle.x - size.x / 2, middle.y - size.y / 2, size.x, size.y};
}

Box box_around(Box a, Box b) {
    const double x = fmin(a.x, b.x), y = fmin(a.y, b.y);
    return (Box){x, y, fmax(a.x + a.width, b.x + b.width) - x,
                 fmax(a.y + a.height, b.y + b.height) - y};
}

tw_cell corner_tile(const Canvas *canvas, int corner) {
    const tw_panel *panel = canvas->panel;
    return tile_of_cell(canvas->layout,
                        (tw_cell){corner % 2 ? panel->to.x : panel->from.x,
                                  corner / 2 ? panel->to.y : panel->from.y, panel->from.level});
}

static void set_tiling(Canvas *canvas) {
    const Layout *layout = canvas->layout;
    const bool hexes = layout->tiling.orientation == HEXAGONAL;
    const bool columns = layout->tiling.stagger >= TW_ODD_COLUMNS;
    const Box first = tile_box(layout, tile_of_cell(layout, (tw_cell){0}));
    const Point step = diagonal_step(layout);
    canvas->origin = hexes ? (Point){0} : (Point){first.x, first.y};
    canvas->unit =
        (Point){hexes && columns ? step.x : first.width, hexes && !columns ? step.y : first.height};
    tw_set_tiling(canvas->tw,
                  TW_DESC(tw_tiling,
                          hexes                 ? TW_HEXAGONAL
                          : is_diamonds(layout) ? TW_ISOMETRIC
                                                : TW_ORTHOGONAL,
                          (int32_t)first.width, (int32_t)first.height, layout->tiling.hex_side));
}

static void find_view(Canvas *canvas) {
    const Layout *layout = canvas->layout;
    const tw_panel *panel = canvas->panel;
    const tw_extent extent = level_extent_of(layout);
    Box view = tile_box(layout, corner_tile(canvas, 0));
    for (int corner = 1; corner < 4; corner++)
        view = box_around(view, tile_box(layout, corner_tile(canvas, corner)));
    /* The rows or columns between the corners may be shifted otherwise than theirs. */
    if (layout->tiling.orientation == HEXAGONAL)
        view = (Box){view.x - canvas->unit.x / 2, view.y - canvas->unit.y / 2,
                     view.width + canvas->unit.x, view.height + canvas->unit.y};
    const bool left = panel->from.x == 0, right = panel->to.x == extent.width - 1;
    const bool top = panel->from.y == 0, bottom = panel->to.y == extent.height - 1;
    /* Among diamonds, each edge of the level runs toward two sides of the screen. */
    const bool slanted = is_diamonds(layout);
    canvas->view = view;
    canvas->least = (Point){left || (slanted && bottom) ? -INFINITY : view.x,
                            top || (slanted && left) ? -INFINITY : view.y};
    canvas->most = (Point){right || (slanted && top) ? INFINITY : view.x + view.width,
                           bottom || (slanted && right) ? INFINITY : view.y + view.height};
}

Canvas open_canvas(tw_ctx *tw, const tw_panel *panel, const Layout *layout) {
    const Scenery *scenery = layout->scenery;
    Canvas canvas = {tw, scenery, layout, panel,
                     .sources = tw_scratch(tw, scenery->images.count * sizeof(Source))};
    set_tiling(&canvas);
    find_view(&canvas);
    for (uint32_t i = 0; i < scenery->images.count; i++) {
        read_record(tw, scenery->sheets, i, &canvas.sources[i].sheet, MEMBERS(Sheet));
        read_record(tw, scenery->scalings, i, &canvas.sources[i].scaling, 1);
    }
    return canvas;
}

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

Piece piece_of(const Canvas *canvas, int32_t sheet, int32_t number) {
    const Source *source = source_of(canvas, sheet);
    if (!source)
        return (Piece){0};
    const Sheet *cut = &source->sheet;
    int64_t width = cut->tile_width ? cut->tile_width : source->extent.width;
    int64_t height = cut->tile_height ? cut->tile_height : source->extent.height;
    if (width <= 0 || height <= 0 || cut->spacing < 0)
        return (Piece){0};
    int64_t columns =
        ((int64_t)source->extent.width - cut->left + cut->spacing) / (width + cut->spacing);
    int64_t left = columns > 0 ? cut->left + number % columns * (width + cut->spacing) : -1;
    int64_t top = columns > 0 ? cut->top + number / columns * (height + cut->spacing) : -1;
    if (left < 0 || top < 0 || left + width > source->extent.width ||
        top + height > source->extent.height)
        return (Piece){0};
    return (Piece){source,       sheet,          number,         (int32_t)left,
                   (int32_t)top, (int32_t)width, (int32_t)height};
}

Piece piece_for_gid(const Canvas *canvas, uint32_t gid) {
    int32_t id = (int32_t)(gid & ~FLIP_BITS), low = 0;
    for (int32_t high = canvas->scenery->numbered_sheets; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (canvas->sources[middle].sheet.first_gid <= id)
            low = middle + 1;
        else
            high = middle;
    }
    int32_t first = low ? canvas->sources[low - 1].sheet.first_gid : 0;
    return first > 0 ? piece_of(canvas, low - 1, id - first) : (Piece){0};
}

/* Below 0, 0 or above 0, as the frame is of an earlier tile than the piece, of it, or of a later.
 */
static int64_t read_frame(const Canvas *canvas, uint32_t index, const Piece *piece, Frame *frame) {
    if (index >= canvas->scenery->frames.count / MEMBERS(Frame))
        return 1;
    read_record(canvas->tw, canvas->scenery->frames, index, frame, MEMBERS(Frame));
    return frame->sheet != piece->sheet ? (int64_t)frame->sheet - piece->sheet
                                        : (int64_t)frame->tile - piece->number;
}

/* What the piece shows at this moment, and the panel's clock when that changes, if it does. */
static Piece frame_now(const Canvas *canvas, Piece piece, int64_t *until) {
    Frame frame;
    uint32_t first = 0;
    for (uint32_t high = canvas->scenery->frames.count / MEMBERS(Frame); first < high;) {
        uint32_t middle = first + (high - first) / 2;
        if (read_frame(canvas, middle, &piece, &frame) < 0)
            first = middle + 1;
        else
            high = middle;
    }
    int64_t cycle = 0;
    for (uint32_t i = first; read_frame(canvas, i, &piece, &frame) == 0; i++) {
        if (frame.duration <= 0)
            return piece_of(canvas, frame.shown_sheet, frame.shown_tile);
        cycle += frame.duration;
    }
    if (!cycle)
        return piece;
    int64_t clock = canvas->panel->clock;
    for (*until = clock - clock % cycle; *until <= clock; *until += frame.duration)
        read_frame(canvas, first++, &piece, &frame);
    return piece_of(canvas, frame.shown_sheet, frame.shown_tile);
}

/* Where the piece comes to lie in a box, with its sheet's offset, which scales and turns too. */
static Box fitted(const Piece *piece, bool diagonal, Box box, double degrees) {
    Point scale = {(diagonal ? box.height : box.width) / piece->width,
                   (diagonal ? box.width : box.height) / piece->height};
    if (piece->source->scaling & KEEPS_ASPECT)
        scale.x = scale.y = fmin(scale.x, scale.y);
    Point offset = {piece->source->sheet.x * scale.x, piece->source->sheet.y * scale.y};
    offset = degrees != 0 ? turned(offset, degrees) : offset;
    double width = diagonal ? piece->height * scale.y : piece->width * scale.x;
    double height = diagonal ? piece->width * scale.x : piece->height * scale.y;
    return (Box){box.x + (box.width - width) / 2 + offset.x,
                 box.y + (box.height - height) / 2 + offset.y, width, height};
}

/* Takes the quarter turns out of an angle, since flips are exact and cost nothing to draw. */
static double turn_by_flips(double degrees, uint32_t *flips, Box *box) {
    long quarters = lround(degrees / 90);
    for (long i = 0; i < (quarters % 4 + 4) % 4; i++) {
        *flips = (*flips & FLIP_DOWN ? 0 : FLIP_ACROSS) | (*flips & FLIP_ACROSS ? FLIP_DOWN : 0) |
                 (~*flips & FLIP_DIAGONAL);
        double moved = (box->width - box->height) / 2;
        *box = (Box){box->x + moved, box->y - moved, box->height, box->width};
    }
    return degrees - 90 * (double)quarters;
}

static bool is_in_view(const Canvas *canvas, Box box, double degrees) {
    double spare = degrees != 0 ? (box.width + box.height) / 2 : 0;
    return box.x + box.width + spare > canvas->least.x && box.x - spare < canvas->most.x &&
           box.y + box.height + spare > canvas->least.y && box.y - spare < canvas->most.y;
}

Box in_host_units(const Canvas *canvas, Box box) {
    const Point origin = canvas->origin, unit = canvas->unit;
    return (Box){(box.x - origin.x) / unit.x, (box.y - origin.y) / unit.y, box.width / unit.x,
                 box.height / unit.y};
}

void draw_piece(const Canvas *canvas, Piece piece, uint32_t flips, const Look *look, Box box,
                double degrees) {
    int64_t until = 0;
    piece = frame_now(canvas, piece, &until);
    if (!piece.source)
        return;
    box = fitted(&piece, flips & FLIP_DIAGONAL, box, degrees);
    degrees = turn_by_flips(degrees, &flips, &box);
    if (!is_in_view(canvas, box, degrees))
        return;
    box = in_host_units(canvas, box);
    int32_t key = piece.source->sheet.key;
    tw_draw_tile(canvas->tw,
                 TW_DESC(tw_tile,
                         .flags = (flips & FLIP_ACROSS ? TW_FLIP_ACROSS : 0U) |
                                  (flips & FLIP_DOWN ? TW_FLIP_DOWN : 0U) |
                                  (flips & FLIP_DIAGONAL ? TW_FLIP_DIAGONAL : 0U) |
                                  (key >= 0 ? TW_KEYED : 0U) |
                                  (look->tint != 0xffffff ? TW_TINTED : 0U),
                         .image = piece.source->image, .left = piece.left, .top = piece.top,
                         .columns = piece.width, .rows = piece.height, .x = (float)box.x,
                         .y = (float)box.y, .width = (float)box.width, .height = (float)box.height,
                         .opacity = (float)look->opacity / 255, .key = (uint32_t)key & 0xffffff,
                         .tint = (uint32_t)look->tint, .angle = degrees, .until = until));
}
