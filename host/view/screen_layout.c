/* Dividing the screen among the board, the panels, the debugger and the prompt. */
#include "os/environment.h"
#include "view/labels.h"
#include "view/view.h"
#include "visibility/visibility.h"

/* Takes a strip as high as its widgets from the top or bottom of what is left, but no more than
 * half. */
static Box take_strip(Canvas *canvas, Box *left, const Widgets *widgets, bool top) {
    int height = canvas_widgets_height(canvas, left->w - 2 * span(canvas, 10, 1), widgets);
    height = LESSER(height ? height + 2 * span(canvas, 8, 0) : 0, left->h / 2);
    const Box strip = {left->x, top ? left->y : left->y + left->h - height, left->w, height};
    left->y += top ? height : 0;
    left->h -= height;
    return strip;
}

static void draw_panel(Canvas *canvas, Box box, const Widgets *widgets, Align align, int margin) {
    canvas_fill(canvas, box, canvas->theme->panel, 1);
    VEC_PUSH(canvas->hotspots, (Hotspot){box, NULL});
    canvas_widgets(canvas, box_inset(box, span(canvas, margin + 2, 1), span(canvas, margin, 0)),
                   widgets, align);
}

/* How many of the widgets go in the first of two columns: as many as fit, or fewer so that the
 * second starts at a heading, if the first is then more than half full. */
static size_t first_column(Canvas *canvas, Box box, const Widgets *all) {
    Widgets first = {.items = all->items};
    size_t fitting = 0;
    size_t before_heading = 0;
    for (int height = 0; height <= box.h && first.count < all->count;) {
        const tw_widget *next = all->items + first.count;
        fitting = first.count;
        if (next->sort == TW_HEADING && height > box.h / 2)
            before_heading = first.count;
        first.count = (size_t)(widget_after(next) - all->items);
        height = canvas_widgets_height(canvas, box.w, &first);
    }
    return before_heading ? before_heading : fitting;
}

/* Under the board, the side's widgets flow through two columns. */
static void draw_side_below(Canvas *canvas, Box side, const Widgets *all) {
    const int gap = span(canvas, 10, 0);
    Box column = box_inset(side, gap, gap);
    draw_panel(canvas, side, &(const Widgets){0}, ALIGN_LEFT, 0);
    canvas_fill(canvas, (Box){side.x, side.y, side.w, span(canvas, 1, 0)}, canvas->theme->edge, 1);
    if (canvas_widgets_height(canvas, column.w, all) <= column.h) {
        canvas_widgets(canvas, column, all, ALIGN_LEFT);
        return;
    }
    column.w = (column.w - gap) / 2;
    const size_t count = first_column(canvas, column, all);
    canvas_widgets(canvas, column, &(const Widgets){all->items, count, 0}, ALIGN_LEFT);
    column.x += column.w + gap;
    canvas_widgets(canvas, column, &(const Widgets){all->items + count, all->count - count, 0},
                   ALIGN_LEFT);
}

static void draw_side(View *view, const Widgets *all) {
    Canvas *canvas = &view->canvas;
    if (!all->count)
        return;
    /* A phone has no room for the game's name. */
    view->scroll += !view->scroll && canvas_is_small(canvas) && all->items->sort == TW_TITLE;
    const Widgets shown = widgets_from(all, &view->scroll);
    if (canvas_is_upright(canvas)) {
        draw_side_below(canvas, view->side, &shown);
        return;
    }
    draw_panel(canvas, view->side, &shown, ALIGN_LEFT, 14);
    canvas_fill(canvas, (Box){view->side.x, view->side.y, span(canvas, 1, 0), view->side.h},
                canvas->theme->edge, 1);
}

/* Takes the side panels' room from what is left. */
static Box take_side(Canvas *canvas, Box *left, const Overlay *overlay, bool is_empty) {
    const Box all = *left;
    if (canvas_is_upright(canvas)) {
        left->h -= is_empty ? 0 : LESSER(span(canvas, 260, 0), all.h / 3);
        return (Box){0, left->h, all.w, all.h - left->h};
    }
    const int width = overlay->tools.count      ? span(canvas, 440, 46)
                      : canvas_is_small(canvas) ? span(canvas, 250, 0)
                                                : span(canvas, 290, 28);
    left->w -= is_empty ? 0 : LESSER(width, all.w / 2);
    return (Box){left->w, 0, all.w - left->w, all.h};
}

static void draw_board(View *view, const Overlay *overlay, Box box) {
    Canvas *canvas = &view->canvas;
    const World *world = canvas->world;
    const Playback *playback = &view->playback;
    tw_object followed = world_named(world, catalog_content(world->catalog)->view.follow);
    followed = world_alive(world, view->followed) ? view->followed
               : followed                         ? followed
                                                  : view->actor;
    Camera *camera = &view->camera;
    PanelOutput *panels = &view->panels;
    const PanelOutput before = *panels;
    const Box room = labels_make_room(canvas, box);
    camera->turned = overlay->turned != view->state->turned;
    /* The board must not move under a mouse. */
    camera->cursor = canvas->screen->pad_in_use && overlay->aim.level >= 0 ? &overlay->aim : NULL;
    camera_aim(camera, canvas, playback, room, followed, &view->state->zoom);
    panels_gather_board(view, overlay);
    /* The panels were told what is in view by the last frame's tiling, so a new one runs them
     * again. */
    if (memcmp(&camera->map_tiling, &panels->tiling, sizeof panels->tiling) != 0) {
        camera->map_tiling = panels->tiling;
        panels->tiles.count = before.tiles.count;
        panels->figures.count = before.figures.count;
        panels->places[TW_BOARD].count = before.places[TW_BOARD].count;
        camera_aim(camera, canvas, playback, room, followed, &view->state->zoom);
        panels_gather_board(view, overlay);
    }
    camera->map_pictured = false;
    EACH (tile, panels->tiles)
        camera->map_pictured |= camera->tiles_upright && tile->image;
    VEC_APPEND_IN(&canvas->arena, panels->places[TW_BOARD], overlay->marks);
    board_draw(canvas, playback, camera, &panels->tiles, &panels->places[TW_BOARD]);
    labels_draw(canvas, camera);
    if (figures_draw(canvas, box, &panels->figures, &overlay->picks, &view->glides,
                     view_speed(view) >= INSTANT_SPEED ? -1 : view->clock))
        view_redraw_at(view, view->last);
    effects_draw(canvas, playback, camera);
}

/* The object for the camera and the panels, or 0 to keep the last. Under fog, it stays one of the
 * watching seat's while another seat moves. */
static tw_object actor_to_show(const View *view) {
    const World *world = &view->playback.shown.world;
    tw_name seat = world_viewer(world);
    if (!seat || seat == engine_turn(&view->playback.shown)->seat)
        return seat_first_actor(&view->playback.shown);
    if (world_attribute(world, view->actor, ATTR_SEAT) == seat ||
        seat >= world->groups[ATTR_SEAT].count)
        return 0;
    uint32_t slot = bitset_next(&world->groups[ATTR_SEAT].items[seat], 0);
    return slot == BITSET_END ? 0 : handle_at(world, slot);
}

static bool is_button(const Hotspot *hotspot) {
    return hotspot->widget && hotspot->widget->sort == TW_BUTTON;
}

/* As the buttons of an area can, whose image is smaller than they were placed for. */
static bool covers_a_button(const Canvas *canvas, const Hotspot *hotspot) {
    for (const Hotspot *under = canvas->hotspots.items; under < hotspot; under++)
        if (is_button(hotspot) && is_button(under) && boxes_meet(hotspot->box, under->box))
            return true;
    return false;
}

/* Returns whether there was room for all its widgets. */
static bool fill_window(Canvas *canvas, Box all, const Widgets *widgets, bool is_small) {
    const int margin = is_small ? 6 : 24;
    canvas->strokes.count = canvas->hotspots.count = 0;
    canvas_fill(canvas, all, canvas->theme->background, 1);
    VEC_PUSH(canvas->hotspots, (Hotspot){all, NULL});
    EACH (widget, *widgets)
        if (widget->flags & TW_BACKDROP)
            widget_draw_image(canvas, all, widget);
    canvas_widgets(canvas, box_inset(all, span(canvas, margin + 8, 1), span(canvas, margin, 0)),
                   widgets, ALIGN_MIDDLE);
    const tw_widget *last = widgets_from(widgets, &(size_t){SIZE_MAX}).items;
    bool has_last = last->flags & TW_BACKDROP;
    EACH (hotspot, canvas->hotspots) {
        if (hotspot->box.x + hotspot->box.w > all.w ||
            (is_small && covers_a_button(canvas, hotspot)))
            return false;
        has_last |= hotspot->widget == last;
    }
    return has_last;
}

/* A screen is laid out for 960 by 600 points, or on a phone for as many as that has, and scaled to
 * the window; and then made smaller for as long as it does not fit. */
static void draw_screen(View *view, const Overlay *overlay) {
    enum { MOST_TRIES = 8 };
    Canvas *canvas = &view->canvas;
    const Box all = {0, 0, canvas->metrics.width, canvas->metrics.height};
    const bool is_small = canvas_is_small(canvas);
    float scale = is_small ? canvas->metrics.scale
                           : LESSER((float)all.w / 960, (float)all.h / 600) * canvas->text_size;
    /* A popup has the screen's scale, and the one that sets the size of text must show it. */
    const bool sets_size = view->opened && view->panels.listings[TW_PLAYER_SETTINGS].count;
    for (int tries = 0; tries < (sets_size ? 1 : MOST_TRIES); tries++) {
        canvas->metrics = canvas->screen->measure(canvas->screen, scale);
        if (fill_window(canvas, all, &view->panels.places[TW_SCREEN], is_small) ||
            canvas_is_text(canvas))
            break;
        scale *= 0.88F;
    }
    view->side = (Box){0};
    view->camera.box = all;
    const int line = canvas->metrics.line[FACE_BODY] + 2 * span(canvas, 4, 0);
    popups_draw(view, overlay, (Box){0, all.h - line, all.w, line});
}

static void draw_game(View *view, const Overlay *overlay) {
    Canvas *canvas = &view->canvas;
    Widgets *places = view->panels.places;
    Box left = {0, 0, canvas->metrics.width, canvas->metrics.height};
    view->side = take_side(canvas, &left, overlay, !places[TW_BESIDE_BOARD].count);
    const Box console = take_strip(canvas, &left, &overlay->console, false);
    const Box top = take_strip(canvas, &left, &places[TW_ABOVE_BOARD], true);
    const Box bottom = take_strip(canvas, &left, &places[TW_BELOW_BOARD], false);
    int prompt = canvas->metrics.line[FACE_BODY] + 2 * span(canvas, 4, 0);
    left.h -= prompt;

    draw_board(view, overlay, left);
    draw_panel(canvas, top, &places[TW_ABOVE_BOARD], ALIGN_MIDDLE, 8);
    draw_panel(canvas, bottom, &places[TW_BELOW_BOARD], ALIGN_MIDDLE, 8);
    draw_panel(canvas, console, &overlay->console, ALIGN_LEFT, 8);
    canvas_fill(canvas, (Box){console.x, console.y, console.w, console.h ? span(canvas, 1, 0) : 0},
                canvas->theme->edge, 1);
    draw_side(view, &places[TW_BESIDE_BOARD]);
    popups_draw(view, overlay, (Box){left.x, left.y + left.h, left.w, prompt});
}

/* A client's has its seat too, since one person may have a window for each. */
static void name_window(View *view, const Overlay *overlay) {
    Canvas *canvas = &view->canvas;
    const char *game = translate(canvas->language, &canvas->arena, view_game_title(view));
    const char *seat = translate(canvas->language, &canvas->arena,
                                 catalog_text(canvas->world->catalog, overlay->seat));
    canvas->screen->set_title(canvas->screen, arena_format(&canvas->arena, "%s%s%s%s",
                                                           exported_name() ? "" : "Turnwise - ",
                                                           game, *seat ? " - " : "", seat));
}

void view_lay_out(View *view, const Overlay *overlay) {
    Canvas *canvas = &view->canvas;
    const Engine *shown = &view->playback.shown;
    canvas->language = view->playback.match->language;
    canvas_begin(canvas, &shown->world,
                 (float)catalog_content(shown->world.catalog)->view.scale / TW_ONE);
    canvas->text_size = (float)view_setting(view, SETTING_TEXT_SIZE) / 100;
    if (canvas->text_size != 1)
        canvas->metrics =
            canvas->screen->measure(canvas->screen, canvas->metrics.scale * canvas->text_size);
    if (canvas->screen->set_title)
        name_window(view, overlay);
    tw_object actor =
        world_alive(&shown->world, overlay->unit) ? overlay->unit : actor_to_show(view);
    view->actor = actor ? actor : view->actor;
    view->redraw_at = 0;
    panels_gather(view, overlay);
    (view->panels.screen ? draw_screen : draw_game)(view, overlay);
    panels_finish(view, overlay);
    canvas_slice_frames(canvas);
    if (view_speed(view) < INSTANT_SPEED)
        view_redraw_at(view, canvas_play_idle(canvas, view->last));
}
