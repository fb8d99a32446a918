/* Terrain, laid flat on its cell or standing up as a wall or a sprite. */
#include "view/board.h"

#include "visibility/visibility.h"

enum { LEAST_LINED_HEX = 32 }; /* in pixels */

static const Visual *visual_at(const World *world, tw_cell cell) {
    const GridCell *found = world_cell(world, cell);
    return found && found->terrain ? visual_of_terrain(world->catalog, found->terrain) : NULL;
}

static Sprite variant_at(const Visual *visual, Sprite sprite, tw_cell cell) {
    if (visual->variants == 1)
        return sprite;
    uint32_t mixed = (uint32_t)cell.x * 0x9e3779b1U ^ (uint32_t)cell.y * 0x85ebca77U;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6dU;
    sprite.column += (int32_t)((mixed >> 16) % (uint32_t)visual->variants);
    return sprite;
}

static ALWAYS_INLINE Stroke terrain_stroke(const Visual *visual, Sprite sprite, tw_cell cell,
                                           Box box) {
    return (Stroke){STROKE_FIGURE,
                    box,
                    visual->colour,
                    .opacity = 1,
                    .scale = 1,
                    .visual = visual,
                    .sprite = variant_at(visual, sprite, cell)};
}

/* A line is left between hexes, since the picture's own edges are cut away. */
Facet cell_facet(const Projection *projection, Box box) {
    const Tiling tiling = projection->tiling;
    if (!tiling.shape)
        return facet_parallelogram((Pixel){box.x + box.w / 2, box.y}, (Pixel){box.w / 2, box.h / 2},
                                   (Pixel){-box.w / 2, box.h / 2});
    const int line = box.w >= LEAST_LINED_HEX;
    const Box picture = box_inset(box, -box.w / 14, -box.h / 14);
    return (Facet){outline_inset(outline_moved(projection->outline, box.x, box.y), line, line),
                   {picture.x, picture.y},
                   {picture.w, 0},
                   {0, picture.h}};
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
int wall_height(Tiling tiling) {
    return tiling.isometric ? tiling.height * 7 / 16 : tiling_figure_width(tiling) * 5 / 16;
}

int terrain_height(const World *world, const Camera *camera, tw_cell cell) {
    const Visual *visual = standing_terrain(world, camera, cell);
    return !visual || is_upright(visual) ? 0 : wall_height(camera->projection.tiling);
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

static ALWAYS_INLINE void draw_flat(Canvas *canvas, const Camera *camera, const Visual *visual,
                                    tw_cell cell, Box box) {
    const bool faces = visual->face.sheet && tiling_is_rectangular(camera->projection.tiling) &&
                       shows_face(canvas->world, camera, cell);
    const Sprite sprite = faces ? visual->face : visual->sprite;
    if (!is_upright(visual)) {
        lay_on_cell(canvas, camera, terrain_stroke(visual, sprite, cell, box));
        return;
    }
    /* Ground is as wide as its cell, where a figure may be less. */
    const Box upright = figure_box(canvas, camera, visual, (Ground){box, box.w});
    VEC_PUSH(canvas->strokes, terrain_stroke(visual, sprite, cell, upright));
}

void terrain_draw_cell(Canvas *canvas, const Camera *camera, tw_cell cell) {
    const World *world = canvas->world;
    const tw_name terrain = world_cell(world, cell)->terrain;
    const Box box = projection_cell_box(&camera->projection, cell);
    if (!terrain || (camera->by_depth && !boxes_meet(box, camera->box)))
        return;
    const Visual *visual = visual_of_terrain(world->catalog, terrain);
    if (visual && visual->under)
        draw_flat(canvas, camera, visual->under, cell, box);
    if (!visual)
        lay_on_cell(canvas, camera, (Stroke){STROKE_FILL, box, canvas->theme->plate, .opacity = 1});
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
    const Ground ground = {projection_cell_box(&camera->projection, cell), camera->unit};
    Stroke stroke =
        terrain_stroke(visual, visual->sprite, cell, figure_box(canvas, camera, visual, ground));
    stroke.shade = fog_shade(canvas, camera, cell);
    VEC_PUSH(canvas->strokes, stroke);
}

void terrain_draw(Canvas *canvas, const Camera *camera) {
    /* Tiles for diamonds and hexes seldom keep to the outline, so terrain under them would show. */
    if (!camera->map_pictured || cells_are_boxes(canvas, camera))
        EACH_CELL_FROM (cell, camera->from, camera->to)
            terrain_draw_cell(canvas, camera, cell);
}
