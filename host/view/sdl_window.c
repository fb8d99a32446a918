/* The window: opening it, its size and scale, and its events. */
#include "view/sdl_canvas.h"
#include "view/sdl_sound.h"

#include <SDL_image.h>
#include <math.h>
#include <stdio.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 800 };

typedef struct Window {
    Screen screen;
    SDL_Window *sdl;
    WindowPlace *place;
    Canvas canvas;
    Speaker speaker;
    float density; /* how many pixels the display has for each that a usual one has */
    float ratio;   /* of the pixels drawn to those in which the window is measured */
    bool repeated; /* of the last key, whose character comes in an event of its own */
    char typed[SDL_TEXTINPUTEVENT_TEXT_SIZE]; /* what is left of such an event */
} Window;

/* On X11, SDL wakes its own wait with a message to the window over a second connection. If the
 * server sees the window destroyed first, Xlib ends the process. Showing a frame waits for the
 * server. */
static void let_server_catch_up(const Window *window) {
    for (int round = 0; round < 3 && window->canvas.renderer; round++) {
        SDL_RenderPresent(window->canvas.renderer);
        SDL_Delay(2);
    }
}

static void close_window(Screen *screen) {
    Window *window = (Window *)screen;
    let_server_catch_up(window);
    speaker_close(&window->speaker);
    stamps_close(&window->canvas.stamps);
    art_close(&window->canvas.art);
    if (window->canvas.renderer)
        SDL_DestroyRenderer(window->canvas.renderer);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    notices_clear(&screen->problems);
    free(window);
}

static Metrics measure(Screen *screen, float scale) {
    Window *window = (Window *)screen;
    WindowPlace *place = window->place;
    Metrics metrics = {0};
    SDL_GetWindowPosition(window->sdl, &place->x, &place->y);
    SDL_GetWindowSize(window->sdl, &place->width, &place->height);
    SDL_GetRendererOutputSize(window->canvas.renderer, &metrics.width, &metrics.height);
    window->ratio = (float)metrics.width / (float)GREATER(place->width, 1);
    metrics.scale = window->canvas.scale = scale > 0           ? fmaxf(scale, 0.5F)
                                           : window->ratio > 1 ? window->ratio
                                                               : window->density;
    for (Face face = 0; face < FACE_COUNT; face++)
        metrics.line[face] = canvas_line_height(&window->canvas, face);
    return metrics;
}

static int advance(Screen *screen, Face face, uint32_t code) {
    return canvas_advance(&((Window *)screen)->canvas, face, code);
}

/* Those that type a character come as text instead, as the keyboard's layout has them. */
static Input key_input(const SDL_KeyboardEvent *event) {
    static const char *const keypad[] = {"end",   "down", "pagedown", "left",  "",
                                         "right", "home", "up",       "pageup"};
    Input input = {.sort = INPUT_KEY, .repeated = event->repeat};
    SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    bool on_keypad = key >= SDLK_KP_1 && key <= SDLK_KP_9 && !(event->keysym.mod & KMOD_NUM);
    snprintf(input.key, sizeof input.key, "%s",
             on_keypad ? keypad[key - SDLK_KP_1] : SDL_GetKeyName(key));
    bool named = key_is_named(lower_case(input.key)) && key != SDLK_SPACE;
    return named && !(event->keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI)) ? input : (Input){0};
}

static Input next_typed(Window *window) {
    uint32_t code = 0;
    size_t length = utf8_read(window->typed, &code);
    Input input = length && code ? input_typed(code) : (Input){0};
    length = input.sort ? length : strlen(window->typed);
    memmove(window->typed, window->typed + length, sizeof window->typed - length);
    input.repeated = window->repeated;
    return input;
}

static Input mouse_input(const Window *window, InputSort sort, const char *key, int x, int y) {
    Input input = {sort, .x = (int)((float)x * window->ratio),
                   .y = (int)((float)y * window->ratio)};
    snprintf(input.key, sizeof input.key, "%s", key);
    return input;
}

static Input input_of(Window *window, const SDL_Event *event) {
    static const char *const buttons[] = {"", "click", "middle-click", "right-click"};
    int x;
    int y;
    switch (event->type) {
    case SDL_QUIT: return (Input){.sort = INPUT_QUIT};
    case SDL_KEYDOWN: window->repeated = event->key.repeat; return key_input(&event->key);
    case SDL_TEXTINPUT:
        memcpy(window->typed, event->text.text, sizeof window->typed);
        return next_typed(window);
    case SDL_MOUSEBUTTONDOWN:
        return mouse_input(window, INPUT_MOUSE,
                           event->button.button < COUNT_OF(buttons) ? buttons[event->button.button]
                                                                    : "",
                           event->button.x, event->button.y);
    case SDL_MOUSEWHEEL:
        SDL_GetMouseState(&x, &y);
        return mouse_input(window, event->wheel.y ? INPUT_MOUSE : INPUT_NONE,
                           event->wheel.y > 0 ? "wheel-up" : "wheel-down", x, y);
    case SDL_MOUSEMOTION:
        return mouse_input(window,
                           event->motion.state & SDL_BUTTON_LMASK ? INPUT_DRAG : INPUT_POINT, "",
                           event->motion.x, event->motion.y);
    default: return (Input){0};
    }
}

/* Of a run of movements of the mouse, only the last counts. */
static Input wait_for_input(Screen *screen, int timeout_ms, bool *stale) {
    Window *window = (Window *)screen;
    speaker_rest(&window->speaker);
    if (art_refresh(&window->canvas.art)) {
        stamps_drop(&window->canvas.stamps);
        *stale = true;
    }
    Input input = next_typed(window);
    SDL_Event event;
    for (int got = !input.sort && SDL_WaitEventTimeout(&event, timeout_ms); got;
         got = (!input.sort || input.sort >= INPUT_POINT) && SDL_PollEvent(&event)) {
        *stale |= event.type == SDL_WINDOWEVENT;
        const Input next = input_of(window, &event);
        input = next.sort ? next : input;
    }
    return input;
}

static void draw(Screen *screen, const Strokes *strokes) {
    Canvas *canvas = &((Window *)screen)->canvas;
    canvas_draw(canvas, strokes);
    SDL_RenderPresent(canvas->renderer);
}

static void play(Screen *screen, const Sound *sound) {
    speaker_play(&((Window *)screen)->speaker, sound, &screen->problems);
}

static tw_extent image_extent(Screen *screen, const char *path) {
    const Image *image = art_file(&((Window *)screen)->canvas.art, path);
    return image ? (tw_extent){image->surface->w, image->surface->h} : (tw_extent){0};
}

static bool photograph(Screen *screen, const char *path, Report *report) {
    SDL_Surface *shown = SDL_GetWindowSurface(((Window *)screen)->sdl);
    SDL_Surface *copy = shown ? SDL_ConvertSurfaceFormat(shown, SDL_PIXELFORMAT_RGB24, 0) : NULL;
    bool ok = (copy && IMG_SavePNG(copy, path) == 0) ||
              report_add(report, (Origin){path, 0}, "cannot be written: %s", SDL_GetError());
    SDL_FreeSurface(copy);
    return ok;
}

/* With no display SDL quietly picks a driver that shows nothing, which only a test asks for. */
static bool start_video(Report *report) {
    bool asked = getenv("SDL_VIDEODRIVER");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* In software the pixels are the same on every machine, and no graphics driver is loaded. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if ((asked || getenv("DISPLAY") || getenv("WAYLAND_DISPLAY")) &&
        SDL_Init(SDL_INIT_VIDEO) == 0 &&
        (asked || (!same(SDL_GetCurrentVideoDriver(), "offscreen") &&
                   !same(SDL_GetCurrentVideoDriver(), "dummy"))))
        return true;
    return report_add(report, NO_ORIGIN, "there is no display");
}

/* X11 measures windows in pixels however small they are; other systems scale them. */
static float display_density(void) {
    const char *desktop = getenv("GDK_SCALE");
    int64_t scale;
    float dots = 0;
    if (!same(SDL_GetCurrentVideoDriver(), "x11"))
        return 1;
    if (desktop && parse_integer(desktop, &scale) && scale >= 1 && scale <= 4)
        return (float)scale;
    SDL_GetDisplayDPI(0, NULL, &dots, NULL);
    return dots >= 140 ? fminf(roundf(dots / 48) / 2, 3) : 1;
}

static bool create(Window *window, const char *title, Report *report) {
    WindowPlace place = *window->place;
    SDL_Rect usable = {.w = USUAL_WIDTH, .h = USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &usable);
    window->density = display_density();
    if (!place.width)
        place = (WindowPlace){SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                              LESSER((int)(USUAL_WIDTH * window->density), usable.w),
                              LESSER((int)(USUAL_HEIGHT * window->density), usable.h)};
    window->sdl = SDL_CreateWindow(title, place.x, place.y, place.width, place.height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->sdl)
        window->canvas.renderer = SDL_CreateRenderer(window->sdl, -1, SDL_RENDERER_SOFTWARE);
    if (!window->canvas.renderer)
        return report_add(report, NO_ORIGIN, "no window will open: %s", SDL_GetError());
    SDL_SetWindowMinimumSize(window->sdl, 640, 400);
    return stamps_open(&window->canvas.stamps, window->canvas.renderer, report);
}

Screen *window_open(const char *title, WindowPlace *place, Report *report) {
    Window *window = mem_zeroed(1, sizeof *window);
    *window = (Window){{close_window, measure, advance, wait_for_input, draw, play, image_extent,
                        .photograph = photograph},
                       .place = place,
                       .canvas.art.problems = &window->screen.problems,
                       .ratio = 1};
    if (start_video(report) && create(window, title, report))
        return &window->screen;
    close_window(&window->screen);
    return NULL;
}
