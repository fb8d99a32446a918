/* Where a figure on the board is drawn, how large, and facing which way. */
#include "view/board.h"

#include "world/footprint.h"

#include <math.h>

static Ground large_ground(const World *world, const Camera *camera, tw_point point, tw_name size) {
    const Projection *projection = &camera->projection;
    const Footprint footprint = footprint_at(world, size, (tw_cell){0});
    const tw_point first = board_point(world, (tw_cell){0});
    Box box = projection_box(projection, point);
    EACH (cell, footprint) {
        const tw_point own = board_point(world, *cell);
        const tw_point place = {point.x + own.x - first.x, point.y + own.y - first.y};
        box = box_union(box, projection_box(projection, place));
    }
    /* Both sides of a footprint of diamonds run across the screen. */
    const tw_extent extent = size_extent(world->catalog, size);
    return (Ground){box, projection->tiling.isometric && !projection->tiling.shape
                             ? camera->unit * (extent.width + extent.height) / 2
                             : camera->unit * extent.width};
}

Ground ground_at(const Canvas *canvas, const Camera *camera, tw_point point, tw_name size) {
    return size ? large_ground(canvas->world, camera, point, size)
                : (Ground){projection_box(&camera->projection, point), camera->unit};
}

Ground ground_under(const Canvas *canvas, const Camera *camera, const tw_pose *pose, tw_name size) {
    const Tiling tiling = camera->projection.tiling;
    const bool is_text = canvas_is_text(canvas);
    const tw_point point = {is_text && !tiling.shape ? roundf(pose->x) : pose->x, pose->y};
    Ground ground = ground_at(canvas, camera, point, size);
    ground.box.y -= (int)lroundf(pose->height * (float)(is_text ? tiling.height : camera->unit));
    return ground;
}

static int scaled(int pixels, int size, int for_pixels) {
    return (int)lround((double)pixels * size / for_pixels);
}

Box figure_box(const Canvas *canvas, const Camera *camera, const Visual *visual, Ground ground) {
    const Box box = ground.box;
    const Tiling tiling = camera->projection.tiling;
    const Sheet *sheet = visual ? visual->sprite.sheet : NULL;
    const bool rectangular = tiling_is_rectangular(tiling);
    if (canvas_is_text(canvas) || (!sheet && rectangular))
        return box;
    const int room = ground.width;
    const tw_extent tile = sheet ? sheet->tile : (tw_extent){1, 1};
    const int size = sheet && sheet->cell ? camera->unit : room;
    const int pixels = sheet && sheet->cell ? sheet->cell : tile.width;
    const int width = GREATER(scaled(tile.width, size, pixels), 1);
    const int height = GREATER(scaled(tile.height, size, pixels), 1);
    const Pixel middle = {box.x + box.w / 2, box.y + box.h / 2};
    if (sheet && visual->anchored)
        return (Box){middle.x - scaled(visual->anchor_x, size, pixels),
                     middle.y - scaled(visual->anchor_y, size, pixels), width, height};
    const int feet = rectangular        ? box.y + box.h
                     : tiling.isometric ? middle.y + room * 3 / 16
                                        : middle.y + room * 7 / 16;
    return (Box){middle.x - width / 2, feet - height, width, height};
}

static float degrees_of(tw_point way) {
    const float degrees = atan2f(way.y, way.x) * 180 / (float)M_PI;
    return isfinite(degrees) ? degrees : 0;
}

/* On the screen. */
static tw_point step_toward(const World *world, const Camera *camera, tw_direction direction) {
    const tw_point from = board_point(world, (tw_cell){0});
    const tw_point to =
        board_point(world, cell_neighbour(world->geometry, (tw_cell){0}, direction));
    return projection_way(&camera->projection, (tw_point){to.x - from.x, to.y - from.y});
}

/* Of a sheet's four rows: down, left, right and up. Where no step is straight up or down the
 * screen, those two rows serve for one axis of the board, so that all four are used. */
static int32_t facing_row(const Camera *camera, tw_point way) {
    if (camera->projection.tiling.isometric && way.x * way.y < 0)
        way.x = 0;
    return way.x < 0 ? 1 : way.x > 0 ? 2 : way.y < 0 ? 3 : 0;
}

static void turn_to_face(Stroke *stroke, const World *world, const Camera *camera, Heading heading,
                         Box ground) {
    const Facing facing = stroke->visual->facing;
    if (facing == FACING_ROWS)
        stroke->sprite.row += facing_row(camera, step_toward(world, camera, heading.direction));
    if (facing == FACING_TURN && heading.direction)
        stroke->angle += degrees_of(step_toward(world, camera, heading.direction));
    if (facing != FACING_MIRROR)
        return;
    const float last = projection_way(&camera->projection, heading.last).x;
    stroke->mirrored =
        (last != 0 ? last : projection_way(&camera->projection, heading.earlier).x) < 0;
    if (stroke->mirrored)
        stroke->box.x = 2 * ground.x + ground.w - stroke->box.x - stroke->box.w;
}

Stroke figure_stroke(const Canvas *canvas, const Playback *playback, const Camera *camera,
                     tw_object object, const tw_pose *pose) {
    const World *world = canvas->world;
    const Visual *visual = catalog_get(world->catalog, TW_SPACE_VISUAL, pose->visual);
    const Ground ground =
        ground_under(canvas, camera, pose, object ? playback_size(playback, object) : 0);
    const tw_name kind = (tw_name)world_attribute(world, object, ATTR_KIND);
    Stroke stroke = {STROKE_FIGURE,
                     figure_box(canvas, camera, visual, ground),
                     pose->colour,
                     pose->tint,
                     pose->opacity,
                     .scale = pose->scale,
                     .angle = pose->angle,
                     .glow = pose->glow,
                     .text = catalog_text(world->catalog, kind),
                     .visual = visual};
    if (!visual)
        return stroke;
    stroke.sprite = visual->sprite;
    stroke.phase = slot_of(object);
    stroke.sprite.column += (int32_t)((uint32_t)pose->frame % (uint32_t)visual->frames);
    tw_point way = projection_way(&camera->projection, (tw_point){pose->way_x, pose->way_y});
    way.y -= pose->way_height * (float)camera->unit;
    if (way.x != 0 || way.y != 0)
        stroke.angle += degrees_of(way);
    if (object && visual->facing)
        turn_to_face(&stroke, world, camera, playback_heading(playback, object), ground.box);
    return stroke;
}
