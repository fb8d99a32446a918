#include "layout.h"

static bool in_columns(const Layout *layout) { return layout->tiling.stagger >= TW_ODD_COLUMNS; }

/* 1 if the tile 0,0 is shifted. */
static int64_t first_shift(const Layout *layout) {
    return tw_is_shifted(layout->tiling.stagger, (tw_cell){0});
}

/* A place in diagonal steps from that of an unshifted tile 0,0. */
typedef struct Steps {
    int64_t across, down;
} Steps;

static Steps steps_to(const Layout *layout, tw_cell tile) {
    const int64_t x = tile.x, y = tile.y, shift = tw_is_shifted(layout->tiling.stagger, tile);
    if (layout->tiling.orientation == ISOMETRIC)
        return (Steps){x - y, x + y};
    return in_columns(layout) ? (Steps){x, 2 * y + shift} : (Steps){2 * x + shift, y};
}

/* The straight sides of a hex, as a width or a height. */
static Point hex_sides(const Layout *layout) {
    const double side = layout->tiling.hex_side;
    return in_columns(layout) ? (Point){side, 0} : (Point){0, side};
}

/* Tiled rounds those of staggered tiles down to whole pixels. */
Point diagonal_step(const Layout *layout) {
    const Point sides = hex_sides(layout);
    const Point step = {(layout->scenery->tile_width + sides.x) / 2,
                        (layout->scenery->tile_height + sides.y) / 2};
    if (layout->tiling.orientation == ISOMETRIC)
        return step;
    return (Point){fmax(1, floor(step.x)), fmax(1, floor(step.y))};
}

Point tile_size(const Layout *layout) {
    if (layout->tiling.orientation == ORTHOGONAL)
        return (Point){layout->scenery->tile_width, layout->scenery->tile_height};
    const Point step = diagonal_step(layout), sides = hex_sides(layout);
    return (Point){fmax(1, 2 * step.x - sides.x), fmax(1, 2 * step.y - sides.y)};
}

Point tile_middle(const Layout *layout, tw_cell tile) {
    const Scenery *scenery = layout->scenery;
    if (layout->tiling.orientation == ORTHOGONAL)
        return (Point){(tile.x + 0.5) * scenery->tile_width, (tile.y + 0.5) * scenery->tile_height};
    const Steps steps = steps_to(layout, tile);
    const Point step = diagonal_step(layout), sides = hex_sides(layout);
    return (Point){(double)(steps.across + 1) * step.x - sides.x / 2,
                   (double)(steps.down + 1) * step.y - sides.y / 2};
}

/* 0 at a tile's middle, and 1 on its outline. */
static double outward(const Layout *layout, tw_cell tile, Point pixel) {
    const Point middle = tile_middle(layout, tile);
    const Point step = diagonal_step(layout), sides = hex_sides(layout);
    const double x = fabs(pixel.x - middle.x), y = fabs(pixel.y - middle.y);
    const Point half = {fmax(0.5, step.x - sides.x / 2), fmax(0.5, step.y - sides.y / 2)};
    if (in_columns(layout))
        return fmax(y / half.y, (x + y / half.y * (step.x - sides.x)) / half.x);
    return fmax(x / half.x, (y + x / half.x * (step.y - sides.y)) / half.y);
}

tw_cell tile_at(const Layout *layout, Point pixel) {
    const Scenery *scenery = layout->scenery;
    if (layout->tiling.orientation == ORTHOGONAL)
        return (tw_cell){whole_of(pixel.x / scenery->tile_width),
                         whole_of(pixel.y / scenery->tile_height), scenery->level};
    const Point step = diagonal_step(layout);
    const double across = pixel.x / step.x, down = pixel.y / step.y;
    if (layout->tiling.orientation == ISOMETRIC)
        return (tw_cell){whole_of((down + across - 1) / 2), whole_of((down - across + 1) / 2),
                         scenery->level};
    const tw_cell last = {whole_of(in_columns(layout) ? across : across / 2),
                          whole_of(in_columns(layout) ? down / 2 : down), scenery->level};
    tw_cell best = last;
    for (int i = 1; i < 4; i++) {
        const tw_cell other = {last.x - i % 2, last.y - i / 2, last.level};
        best = outward(layout, other, pixel) < outward(layout, best, pixel) ? other : best;
    }
    return best;
}

Point scenery_offset(const Layout *layout) {
    const Point own =
        tile_middle(layout, (tw_cell){layout->scenery->left, layout->scenery->top, 0});
    const Point first = tile_middle(layout, (tw_cell){0});
    return (Point){own.x - first.x, own.y - first.y};
}

/* Of the box around all the middles of a staggered map's tiles. */
static Steps far_corner(const Layout *layout) {
    const int64_t width = layout->scenery->width, height = layout->scenery->height;
    return in_columns(layout) ? (Steps){width - 1, 2 * height - 1}
                              : (Steps){2 * width - 1, height - 1};
}

/* How far across the tile at the top right is, through which the cells' row 0 runs. */
static int64_t top_right(const Layout *layout) {
    const int64_t across = far_corner(layout).across;
    return across - (across + first_shift(layout)) % 2;
}

tw_extent level_extent_of(const Layout *layout) {
    if (layout->tiling.orientation != STAGGERED)
        return (tw_extent){layout->scenery->width, layout->scenery->height};
    const Steps far = far_corner(layout);
    return (tw_extent){(int32_t)((far.across + far.down - first_shift(layout)) / 2 + 1),
                       (int32_t)((far.down + top_right(layout)) / 2 + 1)};
}

tw_cell cell_of_tile(const Layout *layout, tw_cell tile) {
    if (layout->tiling.orientation != STAGGERED)
        return tile;
    const Steps steps = steps_to(layout, tile);
    return (tw_cell){(int32_t)((steps.down + steps.across) >> 1),
                     (int32_t)((steps.down - steps.across + top_right(layout)) >> 1), tile.level};
}

tw_cell tile_of_cell(const Layout *layout, tw_cell cell) {
    if (layout->tiling.orientation != STAGGERED)
        return cell;
    const int64_t sum = 2 * (int64_t)cell.x + first_shift(layout);
    const int64_t difference = 2 * (int64_t)cell.y - top_right(layout);
    const int64_t across = (sum - difference) / 2, down = (sum + difference) / 2;
    return in_columns(layout) ? (tw_cell){(int32_t)across, (int32_t)(down >> 1), cell.level}
                              : (tw_cell){(int32_t)(across >> 1), (int32_t)down, cell.level};
}
