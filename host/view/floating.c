/* What may lie over the board: the prompt, a hint, the popup and the notices. */
#include "view/stage.h"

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

/* Only when the focus has moved, so that Page Down can still scroll away from it. */
static void scroll_to_focus(Stage *stage, Box room) {
    const Widgets *widgets = &stage->showing.places[TW_POPUP];
    const tw_widget *focused = stage_popup_button(stage, stage->focus);
    bool moved = stage->focus != stage->focus_drawn;
    stage->focus_drawn = stage->focus;
    if (!moved || !focused)
        return;
    size_t place = (size_t)(focused - widgets->items);
    size_t *first = &stage->popup_scroll;
    for (*first = stage->focus ? LESSER(*first, place) : 0; *first < place; ++*first) {
        const Widgets up_to_it = {widgets->items + *first, place + 1 - *first, 0};
        if (scene_widgets_height(&stage->scene, room.w, &up_to_it) <= room.h)
            break;
    }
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
    scroll_to_focus(stage, box_inset(box, pad_x, pad_y));
    stage->popup_scroll = cut ? LESSER(stage->popup_scroll, widgets->count - 1) : 0;
    const Widgets shown = {widgets->items + stage->popup_scroll,
                           widgets->count - stage->popup_scroll, 0};
    scene_widgets(scene, box_inset(box, pad_x, pad_y), &shown, ALIGN_MIDDLE);
    if (cut)
        scene_line(scene, (Box){box.x, box.y + box.h - pad_y, box.w, pad_y}, "Page Down for more",
                   (Lettering){FACE_SMALL, FAINT, ALIGN_MIDDLE, false});
}

void floating_draw(Stage *stage, const Overlay *overlay, Box line) {
    Scene *scene = &stage->scene;
    draw_prompt(scene, line, pointed_hint(scene) ? NULL : overlay->prompt, ACCENT);
    draw_popup(stage, stage->opened != 0);
    if (pointed_hint(scene))
        draw_hint(scene, line, pointed_hint(scene));
    draw_toasts(stage, line.y + line.h);
}
