/* Drawing the map: terrain, objects by layer, and the marks of aiming. */
#include "match/command.h"
#include "view/sdl_window.h"

#include <math.h>

enum { SMALLEST_TILE = 20, LARGEST_TILE = 72, MARGIN = 16 };

typedef struct Piece {
    tw_object object;
    const Visual *visual;
    int32_t layer;
} Piece;

/* A map that fits is centred; a larger one follows the point of interest up to its edges. */
static int origin_along(int room, int length, int tile, float focus) {
    if (length <= room)
        return (room - length) / 2;
    int wanted = room / 2 - (int)lroundf((focus + 0.5F) * (float)tile);
    return LESSER(GREATER(wanted, room - length), 0);
}

static float within_reason(float value) { return value > -1e5F && value < 1e5F ? value : 0; }

static void aim_camera(Window *window, const Playback *playback, tw_extent extent) {
    tw_object actor = seat_first_actor(&playback->picture);
    tw_pose focus = playback_pose(playback, actor);
    int fit = LESSER((window->board.w - 2 * MARGIN) / extent.width,
                     (window->board.h - 2 * MARGIN) / extent.height);
    window->tile = LESSER(GREATER(fit, SMALLEST_TILE), LARGEST_TILE);
    window->origin = (SDL_Point){origin_along(window->board.w, extent.width * window->tile,
                                              window->tile, within_reason(focus.x)),
                                 origin_along(window->board.h, extent.height * window->tile,
                                              window->tile, within_reason(focus.y))};
}

static SDL_Rect box_at(const Window *window, float x, float y, float scale) {
    float tile = (float)window->tile;
    int size = (int)lroundf(tile * fminf(fmaxf(scale, 0), 16));
    return (SDL_Rect){
        window->origin.x + (int)lroundf(within_reason(x) * tile) + (window->tile - size) / 2,
        window->origin.y + (int)lroundf(within_reason(y) * tile) + (window->tile - size) / 2, size,
        size};
}

static SDL_Rect cell_box(const Window *window, tw_cell cell) {
    return box_at(window, (float)cell.x, (float)cell.y, 1);
}

static uint32_t ink_on(uint32_t colour) {
    uint32_t brightness = (colour >> 16 & 0xff) * 3 + (colour >> 8 & 0xff) * 6 + (colour & 0xff);
    return brightness > 1100 ? BACKGROUND : INK;
}

static void draw_visual(Window *window, const Visual *visual, SDL_Rect box, uint32_t colour,
                        float opacity) {
    if (visual->shape)
        canvas_shape(&window->canvas, visual->shape, window->tile, box, colour, opacity);
    canvas_glyph(&window->canvas, visual->label, window->tile, box,
                 visual->shape ? ink_on(colour) : colour, opacity);
}

static void draw_terrain(Window *window, const World *world, tw_cell cell) {
    tw_name terrain = world_cell(world, cell)->terrain;
    const Visual *visual = visual_of_terrain(world->catalog, terrain);
    SDL_Rect box = cell_box(window, cell);
    if (terrain && (!visual || visual->ground != TW_NO_COLOUR))
        canvas_fill(&window->canvas, (SDL_Rect){box.x, box.y, box.w - 1, box.h - 1},
                    visual ? visual->ground : PANEL, 1);
    if (visual)
        draw_visual(window, visual, box, visual->colour, 1);
}

static void draw_sprite(Window *window, const Playback *playback, const Piece *sprite) {
    const World *world = &playback->picture.world;
    const Visual *visual = sprite->visual;
    tw_pose pose = playback_pose(playback, sprite->object);
    SDL_Rect box = box_at(window, pose.x, pose.y, pose.scale);
    if (visual && visual->ground != TW_NO_COLOUR)
        canvas_fill(&window->canvas, box, visual->ground, pose.opacity);
    if (visual)
        draw_visual(window, visual, box, pose.colour, pose.opacity);
    else
        canvas_glyph(&window->canvas,
                     catalog_text(world->catalog,
                                  (tw_name)world_attribute(world, sprite->object, ATTR_KIND)),
                     window->tile, box, pose.colour, pose.opacity);
}

static int by_layer(const void *a, const void *b) {
    const Piece *x = a;
    const Piece *y = b;
    return x->layer != y->layer ? COMPARE(x->layer, y->layer)
                                : COMPARE(slot_of(x->object), slot_of(y->object));
}

static void draw_marks(Window *window, const Overlay *overlay) {
    Canvas *canvas = &window->canvas;
    EACH (mark, overlay->marks) {
        if (mark->level == window->level && overlay->aiming)
            canvas_outline(canvas, cell_box(window, *mark), 2, ACCENT, 0.45F);
        else if (mark->level == window->level)
            canvas_shape(canvas, SHAPE_RING, window->tile, cell_box(window, *mark), INK, 0.25F);
    }
    if (overlay->chosen.level == window->level)
        canvas_outline(canvas, cell_box(window, overlay->chosen), 3, INK, 1);
    if (overlay->cursor.level == window->level)
        canvas_outline(canvas, cell_box(window, overlay->cursor), 3, ACCENT, 1);
}

void board_draw(Window *window, const Playback *playback, const Overlay *overlay) {
    const World *world = &playback->picture.world;
    window->level = level_in_play(&playback->picture);
    if ((size_t)window->level >= world->levels.count)
        return;
    tw_extent extent = world->levels.items[window->level].extent;
    aim_camera(window, playback, extent);
    /* A cell beyond each edge, for what is sliding in. */
    int tile = window->tile;
    tw_cell first = {GREATER(-window->origin.x / tile - 1, 0),
                     GREATER(-window->origin.y / tile - 1, 0), window->level};
    int32_t right = LESSER(first.x + window->board.w / tile + 4, extent.width);
    int32_t bottom = LESSER(first.y + window->board.h / tile + 4, extent.height);
    VEC(Piece) sprites = {0};
    for (tw_cell cell = first; cell.y < bottom; cell.y++) {
        for (cell.x = first.x; cell.x < right; cell.x++) {
            draw_terrain(window, world, cell);
            EACH_IN_RING (slot, world, world_cell(world, cell)->first) {
                const Visual *visual = visual_of_object(world, handle_at(world, slot));
                VEC_PUSH(sprites,
                         (Piece){handle_at(world, slot), visual, visual ? visual->layer : 0});
            }
        }
    }
    SDL_Rect level = {window->origin.x, window->origin.y, extent.width * tile,
                      extent.height * tile};
    SDL_IntersectRect(&level, &window->board, &level);
    SDL_RenderSetClipRect(window->canvas.renderer, &level);
    VEC_SORT(sprites, by_layer);
    EACH (sprite, sprites)
        draw_sprite(window, playback, sprite);
    VEC_FREE(sprites);
    SDL_RenderSetClipRect(window->canvas.renderer, &window->board);
    draw_marks(window, overlay);
}
