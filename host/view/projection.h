/* The one mapping between cells and the screen, for all that draws or picks.
 *
 * A cell lies at a point of the board, which tw_position gives. The board goes to the screen by an
 * affine map, so a straight line between two points is straight on the screen too. */
#ifndef HOST_VIEW_PROJECTION_H
#define HOST_VIEW_PROJECTION_H

#include "view/outline.h"

#include <turnwise/grid.h>

/* The shape of a cell, and how the cells are laid out. */
typedef struct Tiling {
    tw_shape shape;
    bool isometric;    /* seen at a slant. Squares are then diamonds */
    bool turned;       /* by half a turn, as for the player across the table */
    int width, height; /* of the box around a cell */
    int side;          /* of a hex, the edge that it shares within its row or column */
} Tiling;

typedef struct Projection {
    Tiling tiling;
    Pixel origin;       /* the top left of the box of a cell at the point 0,0 */
    Pixel across, down; /* how far one more of x takes it, and one more of y */
    Outline outline;    /* of a cell, from the top left of its box */
} Projection;

static inline bool lies_in_rows(tw_shape shape) {
    return shape == TW_ODD_ROWS || shape == TW_EVEN_ROWS;
}

static inline bool lies_in_columns(tw_shape shape) { return shape >= TW_ODD_COLUMNS; }

static inline bool tiling_is_rectangular(Tiling tiling) {
    return !tiling.shape && !tiling.isometric;
}

/* How wide an upright figure is that fills one cell. */
int tiling_figure_width(Tiling tiling);

/* With its origin at 0,0. Sizes are rounded to those at which cells meet on whole pixels. */
Projection projection_make(Tiling tiling);
/* The box around a cell at a point, which may be any numbers at all. */
Box projection_box(const Projection *projection, tw_point point);
/* For a cell of a level, or near one. It is asked of every cell in every frame, so it is inline. */
static inline Box projection_cell_box(const Projection *projection, tw_cell cell) {
    const Tiling *tiling = &projection->tiling;
    if (tiling->shape)
        return projection_box(projection, tw_position(tiling->shape, cell));
    return (Box){projection->origin.x + cell.x * projection->across.x + cell.y * projection->down.x,
                 projection->origin.y + cell.x * projection->across.y + cell.y * projection->down.y,
                 tiling->width, tiling->height};
}
Outline projection_cell_outline(const Projection *projection, tw_cell cell);
/* The box around all the cells of a level. */
Box projection_bounds(const Projection *projection, tw_extent extent);
/* What an upright tile's place is measured in: a column and a row, or a diamond's box. */
Pixel projection_tile_unit(const Projection *projection);
/* How a displacement on the board looks on the screen, in pixels. */
tw_point projection_way(const Projection *projection, tw_point way);
/* The cell whose outline holds a pixel, on a board with no edge, and on level 0. */
tw_cell projection_pick(const Projection *projection, int x, int y);
/* The least and the greatest x and y of the cells that a box touches, likewise. Unless cells are
 * rectangles, the range may be a little wider. */
void projection_range(const Projection *projection, Box box, tw_cell *from, tw_cell *to);

#endif
