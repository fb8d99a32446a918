/* Pointing at a unit by the part of its sprite that stands over the cell behind it. */
#include "ui/player.h"

typedef struct SpriteSearch {
    const View *view;
    const World *world;
    Pixel pointer;
    tw_cell found;
    int depth; /* of what was found, in pixels down the screen */
} SpriteSearch;

/* A tile has empty margins, so only the middle half of the ground's width counts. */
static void try_sprite(SpriteSearch *search, tw_object object) {
    const Canvas *canvas = &search->view->canvas;
    const Camera *camera = &search->view->camera;
    const World *world = search->world;
    const tw_cell cell = world_where(world, object);
    if (!camera_sees(camera, cell))
        return;
    const Ground ground =
        ground_at(canvas, camera, board_point(world, cell), world_size(world, object));
    const int top = figure_box(canvas, camera, visual_of_object(world, object), ground).y;
    const int depth = ground.box.y + ground.box.h / 2;
    const Box body = {ground.box.x + ground.box.w / 4, top, ground.box.w / 2, depth - top};
    if (depth > search->depth && box_holds(body, search->pointer.x, search->pointer.y)) {
        search->found = cell;
        search->depth = depth;
    }
}

tw_cell sprite_pick(const Player *player, tw_cell cell, int x, int y) {
    const Selection *selection = &player->selection;
    if (cell.level < 0 || !selection->units.count || !player->view.camera.by_depth)
        return cell;
    const World *world = player_world(player);
    Aim aim = player->aim; /* a copy, since pointing moves its cursor */
    if (selection_unit_at(selection, world, cell) ||
        (aim.ability ? aim_point(&aim, cell) : selection_click_at(selection, world, cell) != NULL))
        return cell;
    SpriteSearch search = {&player->view, world, {x, y}, cell, 0};
    EACH (unit, selection->units)
        try_sprite(&search, *unit);
    for (size_t i = 0; aim.ability && i < aim.moves.count; i++)
        try_sprite(&search, aim_object(&aim, i));
    EACH (move, selection->clicks)
        if (!aim.ability && move->use.ability->targets[0].type == TW_OBJECT)
            try_sprite(&search, move->use.targets[0].object);
    return search.found;
}
