/* Drawing the words: the side panel with status, buttons and log, and the banner over the map. */
#include "match/command.h"
#include "view/sdl_window.h"

enum {
    PADDING = 18,
    TITLE_SIZE = 22,
    TEXT_SIZE = 15,
    LOG_SIZE = 13,
    BANNER_SIZE = 30,
    RULE = 0x2c313f
};

static void write_line(Canvas *canvas, SDL_Rect *column, const char *text, int size,
                       uint32_t colour) {
    column->y += canvas_text(canvas, text, size, *column, colour);
}

static void draw_rule(const Canvas *canvas, SDL_Rect *column) {
    canvas_fill(canvas, (SDL_Rect){column->x, column->y + 10, column->w, 1}, RULE, 1);
    column->y += 21;
}

static void draw_status(Canvas *canvas, SDL_Rect *column, const Playback *playback) {
    const Engine *picture = &playback->picture;
    const Content *content = picture->world.catalog->content;
    write_line(canvas, column, content->title ? content->title : playback->match->options.game,
               TITLE_SIZE, ACCENT);
    write_line(canvas, column, catalog_text(picture->world.catalog, engine_match(picture)->title),
               LOG_SIZE, FAINT);
    column->y += 8;
    EACH (line, content->status) {
        Text text = {0};
        status_print(&text, &picture->world, *line);
        if (text.count)
            write_line(canvas, column, text_string(&text), TEXT_SIZE, INK);
        VEC_FREE(text);
    }
}

static void draw_buttons(Window *window, SDL_Rect *column, const Overlay *overlay) {
    Canvas *canvas = &window->canvas;
    const SDL_Point cell = canvas_metrics(canvas, TEXT_SIZE);
    window->buttons.count = 0;
    EACH (button, overlay->buttons) {
        const SDL_Rect row = {column->x - 6, column->y, column->w + 12, cell.y + 6};
        int key_width = cell.x * (int)strlen(button->key) + 12;
        if (button->active)
            canvas_fill(canvas, row, ACCENT, 0.15F);
        canvas_fill(canvas, (SDL_Rect){column->x, row.y + 2, key_width, row.h - 4}, RULE, 1);
        canvas_text(canvas, button->key, TEXT_SIZE,
                    (SDL_Rect){column->x + 6, row.y + 4, column->w, 0},
                    button->enabled ? ACCENT : FAINT);
        canvas_text(canvas, button->label, TEXT_SIZE,
                    (SDL_Rect){column->x + key_width + 10, row.y + 4, 4096, 0},
                    button->enabled ? INK : FAINT);
        VEC_PUSH(window->buttons, row);
        column->y += row.h;
    }
}

/* As many of the latest lines as fit, the older ones fainter. */
static void draw_log(Canvas *canvas, SDL_Rect column, int bottom, const Notices *log) {
    size_t first = log->count;
    for (int height = 0; first > 0; first--) {
        height +=
            canvas_text(canvas, log->items[first - 1].text, LOG_SIZE, column, TW_NO_COLOUR) + 3;
        if (column.y + height > bottom && first < log->count)
            break;
    }
    for (size_t i = first; i < log->count; i++) {
        write_line(canvas, &column, log->items[i].text, LOG_SIZE,
                   log->items[i].bad    ? ALARM
                   : i + 3 < log->count ? FAINT
                                        : INK);
        column.y += 3;
    }
}

void panel_draw(Window *window, SDL_Rect area, const Playback *playback, const Overlay *overlay) {
    Canvas *canvas = &window->canvas;
    SDL_Rect column = {area.x + PADDING, area.y + PADDING, area.w - 2 * PADDING, 0};
    canvas_fill(canvas, area, PANEL, 1);
    draw_status(canvas, &column, playback);
    draw_rule(canvas, &column);
    draw_buttons(window, &column, overlay);
    if (overlay->buttons.count)
        draw_rule(canvas, &column);
    draw_log(canvas, column, area.y + area.h - PADDING, &playback->log);
}

static void write_centred(Canvas *canvas, SDL_Rect *band, const char *text, int size,
                          uint32_t colour) {
    int width = LESSER(canvas_metrics(canvas, size).x * (int)strlen(text), band->w);
    band->y += canvas_text(canvas, text, size,
                           (SDL_Rect){band->x + (band->w - width) / 2, band->y, width, 0}, colour) +
               6;
}

void banner_draw(Window *window, const Overlay *overlay) {
    if (!overlay->banner)
        return;
    /* A question stands in the middle; a result keeps out of the way of the final position. */
    SDL_Rect band = overlay->banner_hint
                        ? (SDL_Rect){0, window->board.h / 2 - 54, window->board.w, 108}
                        : (SDL_Rect){0, 0, window->board.w, 60};
    canvas_fill(&window->canvas, band, BACKGROUND, 0.88F);
    band.y += overlay->banner_hint ? 18 : 12;
    write_centred(&window->canvas, &band, overlay->banner, BANNER_SIZE, ACCENT);
    write_centred(&window->canvas, &band, overlay->banner_hint ? overlay->banner_hint : "",
                  TEXT_SIZE, INK);
}
