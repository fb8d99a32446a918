/* Dividing the screen among the board, the panels, the debugger, the prompt and the notices. */
#include "content/confine.h"
#include "turn/visibility.h"
#include "view/map_images.h"

static void append(Arena *arena, Widgets *to, const Widgets *more) {
    EACH (widget, *more)
        VEC_PUSH_IN(arena, *to, *widget);
}

static void run_panels(Stage *stage, const Overlay *overlay, tw_panel_place place) {
    const Camera *camera = &stage->camera;
    const Scene *scene = &stage->scene;
    const char *title = scene->world->catalog->content->title;
    const tw_panel given = {
        .flags = (playback_busy(&stage->playback) ? TW_PLAYING : 0U) |
                 (overlay->under_way ? TW_UNDER_WAY : 0U) | (overlay->joined ? TW_JOINED : 0U),
        .game = title ? title : stage->playback.match->options.game,
        .actor = stage->actor,
        .from = camera->from,
        .to = camera->to,
        .pointer = overlay->aim.level >= 0
                       ? overlay->aim
                       : camera_cell(camera, scene->pointer_x, scene->pointer_y)};
    panels_run(&stage->playback.picture, place, given, &stage->showing);
    /* A button's command may be a mod's text. */
    EACH (widget, stage->showing.places[place])
        if (widget->command && command_names_file(widget->command))
            widget->command = NULL;
}

static void begin_showing(Stage *stage, const Overlay *overlay) {
    const Playback *playback = &stage->playback;
    Showing *showing = &stage->showing;
    *showing = (Showing){.arena = &stage->scene.arena,
                         .listings = {[TW_OFFERS] = overlay->offers,
                                      [TW_OPTIONS] = overlay->options,
                                      [TW_KEYS] = overlay->keys},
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

static void tell_failures(Stage *stage) {
    Words lines = split(&stage->scene.arena, report_text(&stage->showing.failures), "\n");
    EACH (line, lines) {
        size_t told = stage->told.count;
        report_add(&stage->told, NO_ORIGIN, "%s", *line);
        if (stage->told.count > told && told < LOG_LINES)
            notices_add(&stage->scene.screen->problems, true, "%s", *line);
    }
    report_free(&stage->showing.failures);
}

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

static const char *pointed_hint(const Scene *scene) {
    const Hotspot *pointed = scene_hotspot(scene, scene->pointer_x, scene->pointer_y);
    return pointed && pointed->widget ? pointed->widget->hint : NULL;
}

/* A hint or a prompt grows upward, over the board, if it takes more than its one line. */
static void draw_prompt(Scene *scene, Box strip, const char *text, uint32_t colour) {
    const tw_widget line = {.text = text, .colour = colour};
    const Widgets lines = {arena_copy(&scene->arena, &line, sizeof line), 1, 1};
    int more = scene_widgets_height(scene, strip.w - 2 * span(scene, 6, 1), &lines) -
               scene->metrics.line[FACE_BODY];
    strip.y -= more;
    strip.h += more;
    scene_fill(scene, strip, BACKGROUND, 1);
    VEC_PUSH(scene->hotspots, (Hotspot){strip, NULL});
    scene_widgets(scene, box_inset(strip, span(scene, 6, 1), span(scene, 4, 0)), &lines,
                  ALIGN_MIDDLE);
}

/* It takes no click, since it may lie over the very widget that it explains. */
static void draw_hint(Scene *scene, Box strip, const char *hint) {
    size_t hotspots = scene->hotspots.count;
    draw_prompt(scene, strip, hint, INK);
    scene->hotspots.count = hotspots;
}

/* Notices hang from the top of the board. Answers lie on the prompt's line, and so hide none of it.
 */
static void draw_toasts(Stage *stage, int bottom) {
    Scene *scene = &stage->scene;
    const Box board = stage->camera.box;
    int top = board.y + span(scene, 12, 0);
    EACH (toast, stage->toasts) {
        tw_widget line = {.text = toast->text};
        const Widgets lines = {arena_copy(&scene->arena, &line, sizeof line), 1, 1};
        int pad_x = span(scene, 12, 1);
        int pad_y = span(scene, 4, 0);
        int width = LESSER(scene_text_width(scene, FACE_BODY, toast->text), board.w - 4 * pad_x);
        int height = scene_widgets_height(scene, width, &lines);
        int taken = height + 2 * pad_y + span(scene, 6, 0);
        const Box text = {board.x + (board.w - width) / 2,
                          toast->brief ? bottom - height - pad_y : top + pad_y, width, height};
        scene_plate(scene, box_inset(text, -pad_x, -pad_y), toast->bad ? 0x3a1d22 : PLATE,
                    toast->bad ? ALERT : GOOD);
        scene_text(scene, text, toast->text, (Lettering){.colour = INK});
        *(toast->brief ? &bottom : &top) += toast->brief ? -taken : taken;
    }
}

const tw_widget *stage_popup_button(const Stage *stage, int index) {
    EACH (widget, stage->showing.places[TW_POPUP])
        if (widget->command && index-- == 0)
            return widget;
    return NULL;
}

static void draw_popup(Stage *stage, bool modal) {
    Scene *scene = &stage->scene;
    Widgets *widgets = &stage->showing.places[TW_POPUP];
    const Box all = {0, 0, scene->metrics.width, scene->metrics.height};
    const Box area = modal ? all : stage->camera.box;
    bool wide = false;
    stage->focus = stage_popup_button(stage, stage->focus) ? stage->focus : 0;
    EACH (widget, *widgets) {
        wide |= widget->flags & TW_BESIDE && widget->sort == TW_LINE;
        widget->flags |= widget == stage_popup_button(stage, stage->focus) ? TW_ACTIVE : 0;
    }
    stage->popup_scroll = widgets->count ? stage->popup_scroll : 0;
    if (!widgets->count)
        return;
    int pad_x = span(scene, 28, 2);
    int pad_y = span(scene, 24, 1);
    int width = LESSER(wide ? span(scene, 720, 76) : span(scene, 400, 40), area.w);
    int height =
        LESSER(scene_widgets_height(scene, width - 2 * pad_x, widgets) + 2 * pad_y, area.h);
    const Box box = {area.x + (area.w - width) / 2, area.y + (area.h - height) / (modal ? 2 : 8),
                     width, height};
    if (modal)
        scene_fill(scene, all, BACKGROUND, 0.7F);
    VEC_PUSH(scene->hotspots, (Hotspot){modal ? all : box, NULL});
    scene_fill(scene, (Box){box.x + span(scene, 6, 2), box.y + span(scene, 8, 1), box.w, box.h}, 0,
               0.4F);
    scene_plate(scene, box, PANEL, EDGE);
    bool cut = scene_widgets_height(scene, width - 2 * pad_x, widgets) > height - 2 * pad_y;
    stage->popup_scroll = cut ? LESSER(stage->popup_scroll, widgets->count - 1) : 0;
    const Widgets shown = {widgets->items + stage->popup_scroll,
                           widgets->count - stage->popup_scroll, 0};
    scene_widgets(scene, box_inset(box, pad_x, pad_y), &shown, ALIGN_MIDDLE);
    if (cut)
        scene_line(scene, (Box){box.x, box.y + box.h - pad_y, box.w, pad_y}, "Page Down for more",
                   (Lettering){FACE_SMALL, FAINT, ALIGN_MIDDLE, false});
}

static void draw_board(Stage *stage, const Overlay *overlay, Box box) {
    Scene *scene = &stage->scene;
    const World *world = scene->world;
    const Playback *playback = &stage->playback;
    tw_object followed = world_named(world, world->catalog->content->view.follow);
    followed = world_alive(world, stage->followed) ? stage->followed
               : followed                          ? followed
                                                   : stage->actor;
    camera_aim(&stage->camera, scene, playback, box, followed, &stage->view->zoom);
    run_panels(stage, overlay, TW_BOARD);
    map_images_locate(stage, &stage->showing.tiles);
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
                (float)picture->world.catalog->content->view.scale / TW_ONE);
    tw_object actor = actor_to_show(stage);
    stage->actor = actor ? actor : stage->actor;
    begin_showing(stage, overlay);
    append(&scene->arena, &places[TW_BESIDE_BOARD], &overlay->tools);
    append(&scene->arena, &places[TW_POPUP], &overlay->popup);
    for (tw_panel_place place = 0; place < TW_BOARD; place++)
        if (place == TW_POPUP ? !overlay->popup.count : !overlay->tools_only)
            run_panels(stage, overlay, place);
    stage->opened = places[TW_POPUP].count ? stage->opened : 0;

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
    const Box line = {left.x, left.y + left.h, left.w, prompt};
    draw_prompt(scene, line, pointed_hint(scene) ? NULL : overlay->prompt, ACCENT);
    draw_popup(stage, stage->opened != 0);
    if (pointed_hint(scene))
        draw_hint(scene, line, pointed_hint(scene));
    draw_toasts(stage, left.y + left.h + prompt);
    tell_failures(stage);
}
