/* Running the game's panels, for the widgets and tiles of a frame. */
#include "content/confine.h"
#include "view/audio.h"

typedef struct Located {
    const char *image, *path;
} Located;
typedef VEC(Located) LocatedList;

/* The whole path of an image that a panel names. Null, with a failure, if it may not be shown. */
static const char *locate(View *view, const char *image) {
    const Loader *loader = &view->playback.match->loader;
    return loader->find_image(loader->data, image, &view->canvas.arena, &view->panels.failures);
}

static tw_extent image_extent(void *data, const char *image) {
    View *view = data;
    Screen *screen = view->canvas.screen;
    const char *path = screen->image_extent ? locate(view, image) : NULL;
    return path ? screen->image_extent(screen, path) : (tw_extent){0};
}

/* As `locate`, but it looks for each image only once. */
static const char *locate_once(View *view, LocatedList *known, const char *image) {
    for (size_t i = known->count; i-- > 0;)
        if (same(known->items[i].image, image))
            return known->items[i].path;
    VEC_PUSH_IN(&view->canvas.arena, *known, (Located){image, locate(view, image)});
    return known->items[known->count - 1].path;
}

static bool is_quit_button(const tw_widget *widget) {
    return widget->sort == TW_BUTTON && widget->command &&
           view_verb_of_line(widget->command, NULL) == VIEW_QUIT;
}

const char *view_game_title(const View *view) {
    const char *title = catalog_content(view->canvas.world->catalog)->title;
    return title ? title : view->playback.match->game_name;
}

static void run_panels(View *view, const Overlay *overlay, tw_panel_place place) {
    const Camera *camera = &view->camera;
    const Canvas *canvas = &view->canvas;
    const tw_panel given = {
        .flags = (playback_busy(&view->playback) ? TW_PLAYING : 0U) |
                 (overlay->under_way ? TW_UNDER_WAY : 0U) | (overlay->joined ? TW_JOINED : 0U) |
                 (canvas->screen->pad_in_use ? TW_CONTROLLER : 0U),
        .game = view_game_title(view),
        .actor = view->actor,
        .from = camera->from,
        .to = camera->to,
        .pointer = overlay->aim.level >= 0
                       ? overlay->aim
                       : camera_cell(camera, canvas->pointer_x, canvas->pointer_y),
        .middle_x = camera->middle.x,
        .middle_y = camera->middle.y,
        .clock = (int64_t)view->last,
        .seat = overlay->seat ? overlay->seat : view->playback.match->watcher,
        .width = camera->box.w,
        .height = camera->box.h,
        .line = canvas->metrics.line[FACE_BOLD],
        .page = place != TW_SCREEN    ? view->page
                : view->opened_screen ? view->opened_page
                                      : view->game_page,
        .focus = place == TW_SCREEN && view->screen_focus >= 0 ? view->screen_focus : view->focus};
    panels_run(&view->playback.shown, place, given, &view->panels);
    if (canvas->screen->cannot_quit)
        VEC_KEEP(widget, view->panels.places[place], !is_quit_button(widget));
    /* A mod may have written the command, so it must not choose a file to write. */
    EACH (widget, view->panels.places[place]) {
        if (widget->command &&
            command_names_file(widget->sort == TW_ENTRY
                                   ? arena_format(view->panels.arena, "%s TEXT", widget->command)
                                   : widget->command)) {
            report_add(&view->panels.failures, NO_ORIGIN,
                       "a button cannot write a file that it names; bind a key to '%.60s'",
                       widget->command);
            widget->command = NULL;
        }
    }
}

static void begin_panels(View *view, const Overlay *overlay) {
    const Playback *playback = &view->playback;
    PanelOutput *panels = &view->panels;
    *panels = (PanelOutput){.arena = &view->canvas.arena,
                            .listings = {[TW_OFFERS] = overlay->offers,
                                         [TW_OPTIONS] = overlay->options,
                                         [TW_KEYS] = overlay->keys,
                                         [TW_SAVES] = overlay->saves,
                                         [TW_PLAYERS] = overlay->players},
                            .lister = overlay->lister,
                            .opened = view->opened,
                            .opened_screen = view->opened_screen,
                            .music = music_of_level(&playback->shown),
                            .measure = image_extent,
                            .data = view};
    for (size_t i = 0; i < playback->log.count; i++) {
        const Notice *line = &playback->log.items[i];
        const bool is_old = i + playback->fresh < playback->log.count;
        ADD_WIDGET(panels->arena, panels->listings[TW_MESSAGES], .text = line->text,
                   .flags = is_old      ? TW_FAINT
                            : line->bad ? TW_ALERT
                                        : 0);
    }
}

void panels_finish(View *view, const Overlay *overlay) {
    run_panels(view, overlay, TW_MUSIC);
    Words lines = split(&view->canvas.arena, report_text(&view->panels.failures), "\n");
    EACH (line, lines)
        notices_add_once(&view->canvas.screen->problems, &view->told, *line);
    report_free(&view->panels.failures);
}

/* One that has just come up starts afresh, and so is run again. The debugger hides it. */
static void gather_screen(View *view, const Overlay *overlay) {
    begin_panels(view, overlay);
    if (view->state->debugging)
        return;
    run_panels(view, overlay, TW_SCREEN);
    view->opened_screen = view->panels.screen == view->opened_screen ? view->opened_screen : 0;
    const bool is_new = !view->opened_screen && view->panels.screen != view->game_screen;
    if (view->panels.screen == view->screen_drawn && !is_new)
        return;
    view->screen_drawn = view->panels.screen;
    view->game_screen = is_new ? view->panels.screen : view->game_screen;
    view->game_page = is_new ? 0 : view->game_page;
    view->opened_page = 0;
    view->screen_focus = view->opened ? 0 : -1;
    view->panels.screen_scrollers = 0;
    if (!view->opened)
        focus_reset(view);
    report_free(&view->panels.failures);
    begin_panels(view, overlay);
    run_panels(view, overlay, TW_SCREEN);
}

void panels_gather(View *view, const Overlay *overlay) {
    Arena *arena = &view->canvas.arena;
    Widgets *places = view->panels.places;
    view->canvas.pictures = overlay->pictures;
    if (!view->opened && view->screen_focus >= 0) {
        view->focus = view->panels.screen ? view->screen_focus : view->focus;
        view->screen_focus = -1;
    }
    gather_screen(view, overlay);
    VEC_APPEND_IN(arena, places[TW_BESIDE_BOARD], overlay->tools);
    VEC_APPEND_IN(arena, places[TW_POPUP], overlay->popup);
    for (tw_panel_place place = 0; place < TW_BOARD; place++)
        if (place == TW_POPUP ? !overlay->popup.count
                              : !overlay->tools_only && !view->panels.screen)
            run_panels(view, overlay, place);
    view->opened = places[TW_POPUP].count ? view->opened : 0;
    focus_mark(view);
}

void panels_gather_board(View *view, const Overlay *overlay) {
    run_panels(view, overlay, TW_BOARD);
    /* Each tile gets its image's whole path, and those that may not be shown are dropped. */
    LocatedList known = {0};
    VEC_KEEP(tile, view->panels.tiles,
             !tile->image || (tile->image = locate_once(view, &known, tile->image)));
    EACH (tile, view->panels.tiles)
        view_redraw_at(view, (double)tile->until);
}
