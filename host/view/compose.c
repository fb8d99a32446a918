/* Dividing the screen among the board, the panels, the debugger and the prompt. */
#include "view/stage.h"
#include "visibility/visibility.h"

/* Takes a strip as high as its widgets from the top or bottom of what is left, but no more than
 * half. */
static Box take_strip(Scene *scene, Box *left, const Widgets *widgets, bool top) {
    int height = scene_widgets_height(scene, left->w - 2 * span(scene, 10, 1), widgets);
    height = LESSER(height ? height + 2 * span(scene, 8, 0) : 0, left->h / 2);
    const Box strip = {left->x, top ? left->y : left->y + left->h - height, left->w, height};
    left->y += top ? height : 0;
    left->h -= height;
    return strip;
}

static void draw_panel(Scene *scene, Box box, const Widgets *widgets, Align align, int margin) {
    scene_fill(scene, box, PANEL, 1);
    VEC_PUSH(scene->hotspots, (Hotspot){box, NULL});
    scene_widgets(scene, box_inset(box, span(scene, margin + 2, 1), span(scene, margin, 0)),
                  widgets, align);
}

static void draw_side(Stage *stage, Widgets *widgets) {
    Scene *scene = &stage->scene;
    if (!widgets->count)
        return;
    stage->scroll = LESSER(stage->scroll, widgets->count - 1);
    widgets->items += stage->scroll;
    widgets->count -= stage->scroll;
    draw_panel(scene, stage->side, widgets, ALIGN_LEFT, 14);
    scene_fill(scene, (Box){stage->side.x, stage->side.y, span(scene, 1, 0), stage->side.h}, EDGE,
               1);
}

static void draw_board(Stage *stage, const Overlay *overlay, Box box) {
    Scene *scene = &stage->scene;
    const World *world = scene->world;
    const Playback *playback = &stage->playback;
    tw_object followed = world_named(world, catalog_content(world->catalog)->view.follow);
    followed = world_alive(world, stage->followed) ? stage->followed
               : followed                          ? followed
                                                   : stage->actor;
    camera_aim(&stage->camera, scene, playback, box, followed, &stage->view->zoom);
    panels_gather_board(stage, overlay);
    board_draw(scene, playback, &stage->camera, &stage->showing.tiles);
    marks_draw(scene, playback, &stage->camera, &stage->showing.places[TW_BOARD]);
    marks_draw(scene, playback, &stage->camera, &overlay->marks);
    effects_draw(scene, playback, &stage->camera);
}

/* While another seat moves, a seat's view stays with an object of its own. */
static tw_object actor_to_show(const Stage *stage) {
    const World *world = &stage->playback.picture.world;
    tw_name seat = world_viewer(world);
    if (!seat || seat == engine_turn(&stage->playback.picture)->seat)
        return seat_first_actor(&stage->playback.picture);
    if (world_attribute(world, stage->actor, ATTR_SEAT) == seat ||
        seat >= world->groups[ATTR_SEAT].count)
        return 0;
    uint32_t slot = bitset_next(&world->groups[ATTR_SEAT].items[seat], 0);
    return slot == BITSET_END ? 0 : handle_at(world, slot);
}

void stage_compose(Stage *stage, const Overlay *overlay) {
    Scene *scene = &stage->scene;
    const Engine *picture = &stage->playback.picture;
    Widgets *places = stage->showing.places;
    scene_begin(scene, &picture->world,
                (float)catalog_content(picture->world.catalog)->view.scale / TW_ONE);
    tw_object actor = actor_to_show(stage);
    stage->actor = actor ? actor : stage->actor;
    panels_gather(stage, overlay);

    Box left = {0, 0, scene->metrics.width, scene->metrics.height};
    int side = !places[TW_BESIDE_BOARD].count ? 0
               : overlay->tools.count         ? span(scene, 440, 46)
                                              : span(scene, 290, 28);
    left.w -= LESSER(side, left.w / 2);
    stage->side = (Box){left.w, 0, scene->metrics.width - left.w, left.h};
    const Box console = take_strip(scene, &left, &overlay->console, false);
    const Box top = take_strip(scene, &left, &places[TW_ABOVE_BOARD], true);
    const Box bottom = take_strip(scene, &left, &places[TW_BELOW_BOARD], false);
    int prompt = scene->metrics.line[FACE_BODY] + 2 * span(scene, 4, 0);
    left.h -= prompt;

    draw_board(stage, overlay, left);
    draw_panel(scene, top, &places[TW_ABOVE_BOARD], ALIGN_MIDDLE, 8);
    draw_panel(scene, bottom, &places[TW_BELOW_BOARD], ALIGN_MIDDLE, 8);
    draw_panel(scene, console, &overlay->console, ALIGN_LEFT, 8);
    scene_fill(scene, (Box){console.x, console.y, console.w, console.h ? span(scene, 1, 0) : 0},
               EDGE, 1);
    Widgets shown = places[TW_BESIDE_BOARD];
    draw_side(stage, &shown);
    floating_draw(stage, overlay, (Box){left.x, left.y + left.h, left.w, prompt});
    panels_tell_failures(stage);
}
