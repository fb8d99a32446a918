/* Terrain, laid flat on its cell or standing up as a wall or a sprite, and the tiles of panels. */
#include "view/board.h"

#include "visibility/visibility.h"

#include <math.h>

static const Visual *visual_at(const World *world, tw_cell cell) {
    const GridCell *found = world_cell(world, cell);
    return found && found->terrain ? visual_of_terrain(world->catalog, found->terrain) : NULL;
}

static Stroke terrain_stroke(const Visual *visual, Sprite sprite, tw_cell cell, Box box) {
    uint32_t mixed = (uint32_t)cell.x * 0x9e3779b1U ^ (uint32_t)cell.y * 0x85ebca77U;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6dU;
    sprite.column +=
        visual->variants > 1 ? (int32_t)((mixed >> 16) % (uint32_t)visual->variants) : 0;
    return (Stroke){STROKE_FIGURE,   box,        visual->colour,
                    .opacity = 1,    .scale = 1, .visual = visual,
                    .sprite = sprite};
}

/* A square picture on the cell that has this box: turned with a diamond, or cut out to a hex. A
 * line is left between hexes, since the picture's own edges are cut away. */
static Facet cell_facet(const Projection *projection, Box box) {
    const Tiling tiling = projection->tiling;
    if (!tiling.shape)
        return facet_parallelogram((Pixel){box.x + box.w / 2, box.y}, (Pixel){box.w / 2, box.h / 2},
                                   (Pixel){-box.w / 2, box.h / 2});
    const int line = box.w >= 2 * 16;
    const Box picture = box_inset(box, -box.w / 14, -box.h / 14);
    return (Facet){outline_inset(outline_moved(projection->outline, box.x, box.y), line, line),
                   {picture.x, picture.y},
                   {picture.w, 0},
                   {0, picture.h}};
}

static void lay_on_cell(Canvas *canvas, const Camera *camera, Stroke stroke) {
    if (cells_are_boxes(canvas, camera))
        VEC_PUSH(canvas->strokes, stroke);
    else
        canvas_lay(canvas, stroke, cell_facet(&camera->projection, stroke.box));
}

static bool is_upright(const Visual *visual) { return visual->anchored && visual->sprite.sheet; }

const Visual *standing_terrain(const World *world, const Camera *camera, tw_cell cell) {
    /* Where a map has its own picture, the game's terrain stays under that. */
    const Visual *visual =
        camera->by_depth && !camera->map_pictured ? visual_at(world, cell) : NULL;
    if (visual && is_upright(visual))
        return visual->layer > 0 ? visual : NULL;
    return visual && visual->face.sheet && !tiling_is_rectangular(camera->projection.tiling)
               ? visual
               : NULL;
}

/* Less than half of a cell's height, so that the middle of the cell behind stays in sight. */
int terrain_height(const World *world, const Camera *camera, tw_cell cell) {
    const Tiling tiling = camera->projection.tiling;
    const Visual *visual = standing_terrain(world, camera, cell);
    return !visual || is_upright(visual) ? 0
           : tiling.isometric            ? tiling.height * 7 / 16
                                         : camera->unit * 5 / 16;
}

/* On rectangles, a wall shows its front unless a wall, or what is unknown, is below it. */
static bool shows_face(const World *world, const Camera *camera, tw_cell cell) {
    cell.y += camera->projection.down.y < 0 ? -1 : 1;
    const GridCell *below = world_cell(world, cell);
    if (!below || !below->terrain)
        return !world_viewer(world);
    const Visual *visual = visual_at(world, cell);
    return !visual || !visual->face.sheet;
}

static void draw_flat(Canvas *canvas, const Camera *camera, const Visual *visual, tw_cell cell,
                      Box box) {
    const bool faces = visual->face.sheet && tiling_is_rectangular(camera->projection.tiling) &&
                       shows_face(canvas->world, camera, cell);
    Stroke stroke = terrain_stroke(visual, faces ? visual->face : visual->sprite, cell, box);
    if (!is_upright(visual)) {
        lay_on_cell(canvas, camera, stroke);
        return;
    }
    Camera whole_cells = *camera; /* ground is as wide as its cell, where a figure may be less */
    whole_cells.unit = visual->sprite.sheet->cell ? camera->unit : box.w;
    stroke.box = figure_box(canvas, &whole_cells, visual, box);
    VEC_PUSH(canvas->strokes, stroke);
}

static void draw_cell(Canvas *canvas, const Camera *camera, tw_cell cell) {
    const World *world = canvas->world;
    const tw_name terrain = world_cell(world, cell)->terrain;
    const Box box = projection_cell_box(&camera->projection, cell);
    if (!terrain || !boxes_meet(box, camera->box))
        return;
    const Visual *visual = visual_of_terrain(world->catalog, terrain);
    if (visual && visual->under)
        draw_flat(canvas, camera, visual->under, cell, box);
    if (!visual)
        lay_on_cell(canvas, camera, (Stroke){STROKE_FILL, box, PLATE, .opacity = 1});
    else if (!camera->by_depth || !standing_terrain(world, camera, cell))
        draw_flat(canvas, camera, visual, cell, box);
}

/* The side of a wall that rises from one of its near edges, lit from the left. It shows the lower
 * part of the visual's face, whose top is the wall's own top as seen from the front. */
static void draw_wall_side(Canvas *canvas, const Camera *camera, Stroke stroke, Pixel left,
                           Pixel right, int height) {
    const Pixel along = {right.x - left.x, right.y - left.y};
    Facet facet = facet_parallelogram((Pixel){left.x, left.y - height}, along, (Pixel){0, height});
    facet.down.y = height * 8 / 5;
    facet.origin.y = left.y - facet.down.y;
    /* A hex's sides are narrow, so each shows half of the face. */
    if (camera->projection.tiling.shape) {
        facet.across = (Pixel){2 * along.x, 2 * along.y};
        if (along.y < 0)
            facet.origin = (Pixel){facet.origin.x - along.x, facet.origin.y - along.y};
    }
    stroke.shade += (1 - stroke.shade) * (along.y < 0 ? 0.45F : 0.15F);
    canvas_lay(canvas, stroke, facet);
}

static void draw_wall(Canvas *canvas, const Camera *camera, const Visual *visual, tw_cell cell) {
    const Projection *projection = &camera->projection;
    const Outline base = projection_cell_outline(projection, cell);
    const int height = terrain_height(canvas->world, camera, cell);
    Box box = projection_cell_box(projection, cell);
    Stroke stroke = terrain_stroke(visual, visual->face, cell, box);
    stroke.shade = fog_shade(canvas, camera, cell);
    for (int i = 0; i < base.count; i++) {
        const Pixel a = base.corners[i];
        const Pixel b = base.corners[(i + 1) % base.count];
        if (a.x == b.x || a.y + b.y <= 2 * box.y + box.h)
            continue;
        tw_cell beyond = projection_pick(projection, (a.x + b.x) / 2, (a.y + b.y) / 2 + 1);
        beyond.level = cell.level;
        if (!terrain_height(canvas->world, camera, beyond))
            draw_wall_side(canvas, camera, stroke, a.x < b.x ? a : b, a.x < b.x ? b : a, height);
    }
    box.y -= height;
    Stroke top = terrain_stroke(visual, visual->sprite, cell, box);
    top.shade = stroke.shade;
    Facet facet = cell_facet(projection, box);
    facet.outline = outline_moved(base, 0, -height);
    canvas_lay(canvas, top, facet);
}

void standing_terrain_draw(Canvas *canvas, const Camera *camera, tw_cell cell) {
    const Visual *visual = visual_at(canvas->world, cell);
    if (!is_upright(visual)) {
        draw_wall(canvas, camera, visual, cell);
        return;
    }
    const Box ground = projection_cell_box(&camera->projection, cell);
    Stroke stroke =
        terrain_stroke(visual, visual->sprite, cell, figure_box(canvas, camera, visual, ground));
    stroke.shade = fog_shade(canvas, camera, cell);
    VEC_PUSH(canvas->strokes, stroke);
}

/* A tile may give any number at all. */
static int pixels(float cells, int size) {
    return (int)lroundf(fminf(fmaxf(cells, -LONGEST_SIDE), 2 * LONGEST_SIDE) * (float)size);
}

static Box upright_box(const Camera *camera, const tw_tile *tile) {
    const Pixel unit = projection_tile_unit(&camera->projection);
    const int x = pixels(tile->x, unit.x);
    const int y = pixels(tile->y, unit.y);
    return (Box){camera->projection.origin.x + x, camera->projection.origin.y + y,
                 pixels(tile->x + tile->width, unit.x) - x,
                 pixels(tile->y + tile->height, unit.y) - y};
}

/* Where a corner of a tile that lies on the board comes to. `right` and `down` are 1 or -1. */
static Pixel tile_corner(const Camera *camera, const tw_tile *tile, float degrees, float right,
                         float down) {
    const float sine = sinf(degrees * (float)M_PI / 180);
    const float cosine = cosf(degrees * (float)M_PI / 180);
    const float x = right * tile->width / 2;
    const float y = down * tile->height / 2;
    const Box box = projection_box(
        &camera->projection, (tw_point){tile->x + (tile->width - 1) / 2 + x * cosine - y * sine,
                                        tile->y + (tile->height - 1) / 2 + x * sine + y * cosine});
    return (Pixel){box.x + box.w / 2, box.y + box.h / 2};
}

/* A tile that was made for squares, on a board that is seen otherwise. */
static Facet tile_facet(const Camera *camera, const tw_tile *tile, tw_cell cell, float degrees) {
    const Projection *projection = &camera->projection;
    if (projection->tiling.shape && tile->width == 1 && tile->height == 1)
        return cell_facet(projection, projection_cell_box(projection, cell));
    const Pixel origin = tile_corner(camera, tile, degrees, -1, -1);
    const Pixel right = tile_corner(camera, tile, degrees, 1, -1);
    const Pixel below = tile_corner(camera, tile, degrees, -1, 1);
    return facet_parallelogram(origin, (Pixel){right.x - origin.x, right.y - origin.y},
                               (Pixel){below.x - origin.x, below.y - origin.y});
}

static void draw_tile(Canvas *canvas, const Camera *camera, const tw_tile *tile) {
    const Tiling tiling = camera->projection.tiling;
    const tw_cell cell = {pixels(tile->x, 1), pixels(tile->y, 1), camera->from.level};
    if (tile->flags & TW_OWN_TERRAIN) {
        if (camera_sees(camera, cell))
            draw_cell(canvas, camera, cell);
        return;
    }
    const bool filled = tile->flags & TW_FILLED;
    const float degrees = isfinite(tile->angle) && !filled ? (float)fmod(tile->angle, 360) : 0;
    Stroke stroke = {filled ? STROKE_FILL : STROKE_TILE, upright_box(camera, tile),
                     tile->tint & 0xffffff, .opacity = tile->opacity, .tile = filled ? NULL : tile};
    if ((camera->tiles_upright || tiling_is_rectangular(tiling)) && !tiling.turned) {
        stroke.angle = degrees;
        if (stroke.box.w > 0 && stroke.box.h > 0 &&
            (degrees != 0 || boxes_meet(stroke.box, camera->box)))
            VEC_PUSH(canvas->strokes, stroke);
    } else {
        canvas_lay(canvas, stroke, tile_facet(camera, tile, cell, degrees));
    }
}

void ground_draw(Canvas *canvas, const Camera *camera, const Tiles *tiles) {
    EACH_CELL_FROM (cell, camera->from, camera->to)
        draw_cell(canvas, camera, cell);
    /* Tiles that were made for hexes or diamonds cannot be laid on any other grid. */
    if (!canvas_is_text(canvas) &&
        (camera->tiles_upright || camera->map_tiling.orientation == TW_ORTHOGONAL))
        EACH (tile, *tiles)
            draw_tile(canvas, camera, tile);
}
