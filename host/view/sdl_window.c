#include "view/sdl_window.h"

#include <stdio.h>

enum { PANEL_WIDTH = 300, PROMPT_HEIGHT = 40, PROMPT_SIZE = 14 };

/* With no display SDL quietly picks a driver that shows nothing, which only a test asks for. */
static bool start_video(Report *report) {
    bool asked = getenv("SDL_VIDEODRIVER");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if ((asked || getenv("DISPLAY") || getenv("WAYLAND_DISPLAY")) &&
        SDL_Init(SDL_INIT_VIDEO) == 0 &&
        (asked || (!same(SDL_GetCurrentVideoDriver(), "offscreen") &&
                   !same(SDL_GetCurrentVideoDriver(), "dummy"))))
        return true;
    return report_add(report, NO_ORIGIN, "there is no display");
}

Window *window_open(const char *title, WindowPlace place, Report *report) {
    Window *window = mem_zeroed(1, sizeof *window);
    if (!place.width)
        place = (WindowPlace){SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 1024, 640};
    if (start_video(report)) {
        window->sdl = SDL_CreateWindow(title, place.x, place.y, place.width, place.height,
                                       SDL_WINDOW_RESIZABLE);
        if (!window->sdl)
            report_add(report, NO_ORIGIN, "no window will open: %s", SDL_GetError());
    }
    if (window->sdl && canvas_open(&window->canvas, window->sdl, report)) {
        SDL_SetWindowMinimumSize(window->sdl, 640, 400);
        return window;
    }
    window_close(window);
    return NULL;
}

void window_close(Window *window) {
    canvas_close(&window->canvas);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    free(window->buttons.items);
    free(window);
}

WindowPlace window_place(const Window *window) {
    WindowPlace place;
    SDL_GetWindowPosition(window->sdl, &place.x, &place.y);
    SDL_GetWindowSize(window->sdl, &place.width, &place.height);
    return place;
}

static Input key_input(const SDL_KeyboardEvent *event) {
    Input input = {.sort = INPUT_KEY, .repeated = event->repeat};
    SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    bool modifier = key >= SDLK_LCTRL && key <= SDLK_RGUI;
    snprintf(input.key, sizeof input.key, "%s", SDL_GetKeyName(key));
    lower_case(input.key);
    return modifier || event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI) ? (Input){0} : input;
}

static Input click_input(const Window *window, const SDL_MouseButtonEvent *event) {
    const SDL_Point point = {event->x, event->y};
    if (event->button != SDL_BUTTON_LEFT)
        return (Input){.sort = INPUT_KEY, .key = "escape"};
    for (size_t i = 0; i < window->buttons.count; i++)
        if (SDL_PointInRect(&point, &window->buttons.items[i]))
            return (Input){.sort = INPUT_BUTTON, .button = i};
    if (!window->tile || !SDL_PointInRect(&point, &window->board) || point.x < window->origin.x ||
        point.y < window->origin.y)
        return (Input){0};
    return (Input){.sort = INPUT_CELL,
                   .cell = {(point.x - window->origin.x) / window->tile,
                            (point.y - window->origin.y) / window->tile, window->level}};
}

Input window_wait(Window *window, int timeout_ms, bool *stale) {
    SDL_Event event;
    for (int got = SDL_WaitEventTimeout(&event, timeout_ms); got; got = SDL_PollEvent(&event)) {
        *stale |= event.type == SDL_WINDOWEVENT;
        Input input = event.type == SDL_QUIT              ? (Input){.sort = INPUT_QUIT}
                      : event.type == SDL_KEYDOWN         ? key_input(&event.key)
                      : event.type == SDL_MOUSEBUTTONDOWN ? click_input(window, &event.button)
                                                          : (Input){0};
        if (input.sort)
            return input;
    }
    return (Input){0};
}

void window_draw(Window *window, const Playback *playback, const Overlay *overlay) {
    Canvas *canvas = &window->canvas;
    SDL_Rect all = {0};
    SDL_GetRendererOutputSize(canvas->renderer, &all.w, &all.h);
    canvas_fill(canvas, all, BACKGROUND, 1);
    window->board = (SDL_Rect){0, 0, all.w - PANEL_WIDTH, all.h - PROMPT_HEIGHT};
    SDL_RenderSetClipRect(canvas->renderer, &window->board);
    board_draw(window, playback, overlay);
    banner_draw(window, overlay);
    SDL_RenderSetClipRect(canvas->renderer, NULL);

    const char *help = playback->picture.world.catalog->content->help;
    const char *prompt = overlay->prompt ? overlay->prompt : help ? help : "";
    SDL_Rect line = {16, window->board.h, window->board.w - 32, PROMPT_HEIGHT};
    line.y += (PROMPT_HEIGHT - canvas_text(canvas, prompt, PROMPT_SIZE, line, TW_NO_COLOUR)) / 2;
    canvas_text(canvas, prompt, PROMPT_SIZE, line, overlay->prompt ? ACCENT : FAINT);
    panel_draw(window, (SDL_Rect){window->board.w, 0, PANEL_WIDTH, all.h}, playback, overlay);
    SDL_RenderPresent(canvas->renderer);
}
