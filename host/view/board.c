#include "view/board.h"

#include "visibility/visibility.h"

#include <math.h>

typedef struct Figure {
    tw_object object;
    tw_pose pose;
    int32_t layer;
} Figure;

typedef VEC(Figure) Figures;

static uint32_t variant_at(tw_cell cell, int32_t variants) {
    uint32_t mixed = (uint32_t)cell.x * 0x9e3779b1U ^ (uint32_t)cell.y * 0x85ebca77U;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6dU;
    return variants > 1 ? (mixed >> 16) % (uint32_t)variants : 0;
}

static void draw_ground(Canvas *canvas, Box box, const Visual *visual, tw_cell cell, bool faces) {
    Sprite sprite = faces && visual->face.sheet ? visual->face : visual->sprite;
    sprite.column += (int32_t)variant_at(cell, visual->variants);
    VEC_PUSH(canvas->strokes, (Stroke){STROKE_FIGURE, box, visual->colour, .opacity = 1, .scale = 1,
                                       .visual = visual, .sprite = sprite});
}

/* A wall shows its front unless a wall, or what is unknown, is below it. */
static bool shows_face(const World *world, tw_cell cell, tw_name terrain) {
    const GridCell *below = world_cell(world, (tw_cell){cell.x, cell.y + 1, cell.level});
    if (!below || !below->terrain)
        return !world_viewer(world);
    if (below->terrain == terrain)
        return false;
    const Visual *visual = visual_of_terrain(world->catalog, below->terrain);
    return !visual || !visual->face.sheet;
}

static void draw_cell(Canvas *canvas, const Camera *camera, tw_cell cell) {
    tw_name terrain = world_cell(canvas->world, cell)->terrain;
    const Visual *visual = terrain ? visual_of_terrain(canvas->world->catalog, terrain) : NULL;
    const Box box = {camera->x + cell.x * camera->across, camera->y + cell.y * camera->down,
                     camera->across, camera->down};
    if (visual && visual->under)
        draw_ground(canvas, box, visual->under, cell, false);
    if (visual)
        draw_ground(canvas, box, visual, cell,
                    visual->face.sheet && shows_face(canvas->world, cell, terrain));
    else if (terrain)
        canvas_fill(canvas, box, PLATE, 1);
}

static void draw_tile(Canvas *canvas, const Camera *camera, const tw_tile *tile) {
    Box box = camera_box(camera, tile->x, tile->y);
    if (tile->flags & TW_OWN_TERRAIN) {
        const tw_cell cell = {(box.x - camera->x) / camera->across,
                              (box.y - camera->y) / camera->down, camera->from.level};
        if (camera_sees(camera, cell))
            draw_cell(canvas, camera, cell);
        return;
    }
    const Box far = camera_box(camera, tile->x + tile->width, tile->y + tile->height);
    box.w = far.x - box.x;
    box.h = far.y - box.y;
    const float angle = isfinite(tile->angle) ? (float)fmod(tile->angle, 360) : 0;
    if (tile->flags & TW_FILLED)
        canvas_fill(canvas, box, tile->tint & 0xffffff, tile->opacity);
    else
        VEC_PUSH(canvas->strokes, (Stroke){STROKE_TILE, box, .opacity = tile->opacity,
                                           .angle = angle, .tile = tile});
}

Stroke figure_stroke(const Canvas *canvas, const Camera *camera, const tw_pose *pose,
                     Heading heading, const char *name) {
    const Visual *visual = catalog_get(canvas->world->catalog, TW_SPACE_VISUAL, pose->visual);
    Stroke stroke = {STROKE_FIGURE,
                     canvas_is_text(canvas) ? camera_box(camera, roundf(pose->x), pose->y)
                                            : camera_box(camera, pose->x, pose->y),
                     pose->colour,
                     pose->tint,
                     pose->opacity,
                     .scale = pose->scale,
                     .angle = pose->angle,
                     .glow = pose->glow,
                     .text = name,
                     .visual = visual};
    if (!visual)
        return stroke;
    const tw_cell way = heading.direction
                            ? cell_neighbour(SQUARE_8, (tw_cell){0}, heading.direction)
                            : (tw_cell){0};
    stroke.sprite = visual->sprite;
    stroke.sprite.column += (int32_t)((uint32_t)pose->frame % (uint32_t)visual->frames);
    stroke.mirrored = visual->facing == FACING_MIRROR && heading.left;
    if (visual->facing == FACING_ROWS)
        stroke.sprite.row += way.x < 0 ? 1 : way.x > 0 ? 2 : way.y < 0 ? 3 : 0;
    if (visual->facing == FACING_TURN)
        stroke.angle += atan2f((float)way.y, (float)way.x) * 180 / (float)M_PI;
    return stroke;
}

static void add_figure(Figures *figures, Canvas *canvas, tw_object object, tw_pose pose) {
    const Visual *visual = catalog_get(canvas->world->catalog, TW_SPACE_VISUAL, pose.visual);
    if (pose.opacity > 0 && pose.scale > 0)
        VEC_PUSH_IN(&canvas->arena, *figures, (Figure){object, pose, visual ? visual->layer : 0});
}

static int by_depth(const void *a, const void *b) {
    const Figure *x = a;
    const Figure *y = b;
    return x->layer != y->layer     ? COMPARE(x->layer, y->layer)
           : x->pose.y != y->pose.y ? COMPARE(x->pose.y, y->pose.y)
                                    : COMPARE(slot_of(x->object), slot_of(y->object));
}

/* From the back to the front. */
static Figures visible_figures(Canvas *canvas, const Playback *playback, const Camera *camera) {
    const World *world = canvas->world;
    Figures figures = {0};
    EACH (posed, playback->animations.posed_objects)
        if (posed->level == camera->from.level)
            add_figure(&figures, canvas, posed->object, posed->pose);
    for (tw_cell cell = camera->from; cell.y <= camera->to.y; cell.y++)
        for (cell.x = camera->from.x; cell.x <= camera->to.x; cell.x++)
            EACH_IN_RING (slot, world, world_cell(world, cell)->first)
                if (!posed_find(&playback->animations.posed_objects, handle_at(world, slot)))
                    add_figure(&figures, canvas, handle_at(world, slot),
                               resting_pose(world, handle_at(world, slot)));
    VEC_SORT(figures, by_depth);
    return figures;
}

/* A seat can know of an object at a cell that it has never seen. */
static bool is_in_the_dark(const World *world, tw_object object) {
    const tw_cell cell = world_where(world, object);
    return world_viewer(world) && world_cell(world, cell) && world_fog(world, cell) == TW_UNSEEN;
}

static void draw_objects(Canvas *canvas, const Playback *playback, const Camera *camera,
                         Figures figures, bool in_the_dark) {
    const World *world = canvas->world;
    EACH (each, figures) {
        if (is_in_the_dark(world, each->object) != in_the_dark)
            continue;
        tw_name kind = (tw_name)world_attribute(world, each->object, ATTR_KIND);
        VEC_PUSH(canvas->strokes, figure_stroke(canvas, camera, &each->pose,
                                                playback_heading(playback, each->object),
                                                catalog_text(world->catalog, kind)));
    }
}

/* What is only remembered is dim, and what is in sight grows dimmer away from the viewer. */
static void draw_fog(Canvas *canvas, const Camera *camera) {
    for (tw_cell cell = camera->from; cell.y <= camera->to.y; cell.y++) {
        for (cell.x = camera->from.x; cell.x <= camera->to.x; cell.x++) {
            tw_fog fog = world_fog(canvas->world, cell);
            float away = hypotf((float)cell.x - camera->focus_x, (float)cell.y - camera->focus_y);
            float shade = fog == TW_UNSEEN         ? 1
                          : fog == TW_REMEMBERED   ? 0.6F
                          : canvas_is_text(canvas) ? 0
                                                   : fminf((away - 3) * 0.05F, 0.3F);
            if (shade > 0)
                canvas_fill(canvas, camera_box(camera, (float)cell.x, (float)cell.y), BACKGROUND,
                            shade);
        }
    }
}

void board_draw(Canvas *canvas, const Playback *playback, const Camera *camera,
                const Tiles *tiles) {
    for (tw_cell cell = camera->from; cell.y <= camera->to.y; cell.y++)
        for (cell.x = camera->from.x; cell.x <= camera->to.x; cell.x++)
            draw_cell(canvas, camera, cell);
    for (size_t i = 0; i < tiles->count && !canvas_is_text(canvas); i++)
        draw_tile(canvas, camera, &tiles->items[i]);
    const Figures figures = visible_figures(canvas, playback, camera);
    draw_objects(canvas, playback, camera, figures, false);
    if (!world_viewer(canvas->world))
        return;
    draw_fog(canvas, camera);
    draw_objects(canvas, playback, camera, figures, true);
}
