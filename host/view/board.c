#include "view/board.h"

#include "visibility/visibility.h"

#include <math.h>

typedef struct Standing {
    tw_object object;
    tw_pose pose;
    int32_t layer;
} Standing;

typedef VEC(Standing) Crowd;

static uint32_t variant_at(tw_cell cell, int32_t variants) {
    uint32_t mixed = (uint32_t)cell.x * 0x9e3779b1U ^ (uint32_t)cell.y * 0x85ebca77U;
    mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6dU;
    return variants > 1 ? (mixed >> 16) % (uint32_t)variants : 0;
}

static void draw_ground(Scene *scene, Box box, const Visual *visual, tw_cell cell, bool faces) {
    Sprite sprite = faces && visual->face.sheet ? visual->face : visual->sprite;
    sprite.column += (int32_t)variant_at(cell, visual->variants);
    VEC_PUSH(scene->strokes, (Stroke){STROKE_FIGURE, box, visual->colour, .opacity = 1, .scale = 1,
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

static void draw_cell(Scene *scene, const Camera *camera, tw_cell cell) {
    tw_name terrain = world_cell(scene->world, cell)->terrain;
    const Visual *visual = terrain ? visual_of_terrain(scene->world->catalog, terrain) : NULL;
    const Box box = {camera->x + cell.x * camera->across, camera->y + cell.y * camera->down,
                     camera->across, camera->down};
    if (visual && visual->under)
        draw_ground(scene, box, visual->under, cell, false);
    if (visual)
        draw_ground(scene, box, visual, cell,
                    visual->face.sheet && shows_face(scene->world, cell, terrain));
    else if (terrain)
        scene_fill(scene, box, PLATE, 1);
}

static void draw_terrain(Scene *scene, const Camera *camera) {
    for (tw_cell cell = camera->from; cell.y <= camera->to.y; cell.y++)
        for (cell.x = camera->from.x; cell.x <= camera->to.x; cell.x++)
            draw_cell(scene, camera, cell);
}

static void draw_tile(Scene *scene, const Camera *camera, const tw_tile *tile) {
    Box box = camera_box(camera, tile->x, tile->y);
    if (tile->flags & TW_OWN_TERRAIN) {
        const tw_cell cell = {(box.x - camera->x) / camera->across,
                              (box.y - camera->y) / camera->down, camera->from.level};
        if (camera_sees(camera, cell))
            draw_cell(scene, camera, cell);
        return;
    }
    const Box far = camera_box(camera, tile->x + tile->width, tile->y + tile->height);
    box.w = far.x - box.x;
    box.h = far.y - box.y;
    const float angle = isfinite(tile->angle) ? (float)fmod(tile->angle, 360) : 0;
    if (tile->flags & TW_FILLED)
        scene_fill(scene, box, tile->tint & 0xffffff, tile->opacity);
    else
        VEC_PUSH(scene->strokes, (Stroke){STROKE_TILE, box, .opacity = tile->opacity,
                                          .angle = angle, .tile = tile});
}

Stroke figure_stroke(const Scene *scene, const Camera *camera, const tw_pose *pose, Heading heading,
                     const char *name) {
    const Visual *visual = catalog_get(scene->world->catalog, TW_SPACE_VISUAL, pose->visual);
    Stroke stroke = {STROKE_FIGURE,
                     scene_is_text(scene) ? camera_box(camera, roundf(pose->x), pose->y)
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
    const tw_cell way =
        heading.direction ? cell_neighbour((tw_cell){0}, heading.direction) : (tw_cell){0};
    stroke.sprite = visual->sprite;
    stroke.sprite.column += (int32_t)((uint32_t)pose->frame % (uint32_t)visual->frames);
    stroke.mirrored = visual->facing == FACING_MIRROR && heading.left;
    if (visual->facing == FACING_ROWS)
        stroke.sprite.row += way.x < 0 ? 1 : way.x > 0 ? 2 : way.y < 0 ? 3 : 0;
    if (visual->facing == FACING_TURN)
        stroke.angle += atan2f((float)way.y, (float)way.x) * 180 / (float)M_PI;
    return stroke;
}

static void join(Crowd *crowd, Scene *scene, tw_object object, tw_pose pose) {
    const Visual *visual = catalog_get(scene->world->catalog, TW_SPACE_VISUAL, pose.visual);
    if (pose.opacity > 0 && pose.scale > 0)
        VEC_PUSH_IN(&scene->arena, *crowd, (Standing){object, pose, visual ? visual->layer : 0});
}

static int by_depth(const void *a, const void *b) {
    const Standing *x = a;
    const Standing *y = b;
    return x->layer != y->layer     ? COMPARE(x->layer, y->layer)
           : x->pose.y != y->pose.y ? COMPARE(x->pose.y, y->pose.y)
                                    : COMPARE(slot_of(x->object), slot_of(y->object));
}

/* Those in view, from the back to the front. */
static Crowd gather(Scene *scene, const Playback *playback, const Camera *camera) {
    const World *world = scene->world;
    Crowd crowd = {0};
    EACH (performer, playback->animations.performers)
        if (performer->level == camera->from.level)
            join(&crowd, scene, performer->object, performer->pose);
    for (tw_cell cell = camera->from; cell.y <= camera->to.y; cell.y++)
        for (cell.x = camera->from.x; cell.x <= camera->to.x; cell.x++)
            EACH_IN_RING (slot, world, world_cell(world, cell)->first)
                if (!performers_find(&playback->animations.performers, handle_at(world, slot)))
                    join(&crowd, scene, handle_at(world, slot),
                         resting_pose(world, handle_at(world, slot)));
    VEC_SORT(crowd, by_depth);
    return crowd;
}

/* A seat can know of an object at a cell that it has never seen. */
static bool is_in_the_dark(const World *world, tw_object object) {
    const tw_cell cell = world_where(world, object);
    return world_viewer(world) && world_cell(world, cell) && world_fog(world, cell) == TW_UNSEEN;
}

static void draw_objects(Scene *scene, const Playback *playback, const Camera *camera, Crowd crowd,
                         bool in_the_dark) {
    const World *world = scene->world;
    EACH (each, crowd) {
        if (is_in_the_dark(world, each->object) != in_the_dark)
            continue;
        tw_name kind = (tw_name)world_attribute(world, each->object, ATTR_KIND);
        VEC_PUSH(scene->strokes,
                 figure_stroke(scene, camera, &each->pose, playback_heading(playback, each->object),
                               catalog_text(world->catalog, kind)));
    }
}

/* What is only remembered is dim, and what is in sight grows dimmer away from the viewer. */
static void draw_fog(Scene *scene, const Camera *camera) {
    for (tw_cell cell = camera->from; cell.y <= camera->to.y; cell.y++) {
        for (cell.x = camera->from.x; cell.x <= camera->to.x; cell.x++) {
            tw_fog fog = world_fog(scene->world, cell);
            float away = hypotf((float)cell.x - camera->focus_x, (float)cell.y - camera->focus_y);
            float shade = fog == TW_UNSEEN       ? 1
                          : fog == TW_REMEMBERED ? 0.6F
                          : scene_is_text(scene) ? 0
                                                 : fminf((away - 3) * 0.05F, 0.3F);
            if (shade > 0)
                scene_fill(scene, camera_box(camera, (float)cell.x, (float)cell.y), BACKGROUND,
                           shade);
        }
    }
}

void board_draw(Scene *scene, const Playback *playback, const Camera *camera, const Tiles *tiles) {
    draw_terrain(scene, camera);
    for (size_t i = 0; i < tiles->count && !scene_is_text(scene); i++)
        draw_tile(scene, camera, &tiles->items[i]);
    const Crowd crowd = gather(scene, playback, camera);
    draw_objects(scene, playback, camera, crowd, false);
    if (!world_viewer(scene->world))
        return;
    draw_fog(scene, camera);
    draw_objects(scene, playback, camera, crowd, true);
}
