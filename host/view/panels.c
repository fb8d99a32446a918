/* Running the game's panels, for the widgets and tiles of a frame. */
#include "content/confine.h"
#include "view/map_images.h"

static void append(Arena *arena, Widgets *to, const Widgets *more) {
    EACH (widget, *more)
        VEC_PUSH_IN(arena, *to, *widget);
}

/* In cells, of a stretch of pixels. A cell has no size until the camera is first aimed. */
static float middle_of(int start, int length, int cell_size) {
    return cell_size ? ((float)start + (float)length / 2) / (float)cell_size : 0;
}

static void run_panels(Stage *stage, const Overlay *overlay, tw_panel_place place) {
    const Camera *camera = &stage->camera;
    const Scene *scene = &stage->scene;
    const char *title = catalog_content(scene->world->catalog)->title;
    const tw_panel given = {
        .flags = (playback_busy(&stage->playback) ? TW_PLAYING : 0U) |
                 (overlay->under_way ? TW_UNDER_WAY : 0U) | (overlay->joined ? TW_JOINED : 0U),
        .game = title ? title : stage->playback.match->game_name,
        .actor = stage->actor,
        .from = camera->from,
        .to = camera->to,
        .pointer = overlay->aim.level >= 0
                       ? overlay->aim
                       : camera_cell(camera, scene->pointer_x, scene->pointer_y),
        .middle_x = middle_of(camera->box.x - camera->x, camera->box.w, camera->across),
        .middle_y = middle_of(camera->box.y - camera->y, camera->box.h, camera->down),
        .clock = (int64_t)stage->last};
    panels_run(&stage->playback.picture, place, given, &stage->showing);
    /* A button's command may be a mod's text. */
    EACH (widget, stage->showing.places[place]) {
        if (widget->command && command_names_file(widget->command)) {
            report_add(&stage->showing.failures, NO_ORIGIN,
                       "a button cannot write a file that it names; bind a key to '%.60s'",
                       widget->command);
            widget->command = NULL;
        }
    }
}

static void begin_showing(Stage *stage, const Overlay *overlay) {
    const Playback *playback = &stage->playback;
    Showing *showing = &stage->showing;
    *showing = (Showing){.arena = &stage->scene.arena,
                         .listings = {[TW_OFFERS] = overlay->offers,
                                      [TW_OPTIONS] = overlay->options,
                                      [TW_KEYS] = overlay->keys,
                                      [TW_SAVES] = overlay->saves},
                         .opened = stage->opened,
                         .measure = map_image_extent,
                         .data = stage};
    for (size_t i = 0; i < playback->log.count; i++) {
        const Notice *line = &playback->log.items[i];
        VEC_PUSH_IN(showing->arena, showing->listings[TW_MESSAGES],
                    (tw_widget){.text = line->text,
                                .flags = i + playback->fresh < playback->log.count ? TW_FAINT
                                         : line->bad                               ? TW_ALERT
                                                                                   : 0});
    }
}

void panels_tell_failures(Stage *stage) {
    Words lines = split(&stage->scene.arena, report_text(&stage->showing.failures), "\n");
    EACH (line, lines) {
        size_t told = stage->told.count;
        report_add(&stage->told, NO_ORIGIN, "%s", *line);
        if (stage->told.count > told && told < LOG_LINES)
            notices_add(&stage->scene.screen->problems, true, "%s", *line);
    }
    report_free(&stage->showing.failures);
}

void panels_gather(Stage *stage, const Overlay *overlay) {
    Arena *arena = &stage->scene.arena;
    Widgets *places = stage->showing.places;
    begin_showing(stage, overlay);
    append(arena, &places[TW_BESIDE_BOARD], &overlay->tools);
    append(arena, &places[TW_POPUP], &overlay->popup);
    for (tw_panel_place place = 0; place < TW_BOARD; place++)
        if (place == TW_POPUP ? !overlay->popup.count : !overlay->tools_only)
            run_panels(stage, overlay, place);
    stage->opened = places[TW_POPUP].count ? stage->opened : 0;
}

void panels_gather_board(Stage *stage, const Overlay *overlay) {
    run_panels(stage, overlay, TW_BOARD);
    map_images_locate(stage, &stage->showing.tiles);
    stage->redraw_at = 0;
    EACH (tile, stage->showing.tiles)
        if (tile->until > 0 && (stage->redraw_at <= 0 || (double)tile->until < stage->redraw_at))
            stage->redraw_at = (double)tile->until;
}
