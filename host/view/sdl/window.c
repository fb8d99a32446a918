/* The window: opening it, its size and scale, and its events. */
#include "os/environment.h"
#include "view/raster/renderer.h"
#include "view/sdl/controllers.h"
#include "view/sdl/device.h"
#include "view/sdl/framebuffer.h"
#include "view/sdl/keys.h"
#include "view/sdl/sound.h"
#include "view/sdl/thumbnail.h"

#include <SDL_image.h>
#include <math.h>

enum { USUAL_WIDTH = 1280, USUAL_HEIGHT = 800, LEAST_WIDTH = 640, LEAST_HEIGHT = 400 };

typedef struct Window {
    Renderer renderer;
    SDL_Window *sdl;
    WindowPlace *place;
    Framebuffer frame;
    SdlDevice device;
    Keyboard keyboard;
    Controllers controllers;
    Speaker speaker;
    float density; /* how many pixels the display has for each that a usual one has */
    float ratio;   /* of the pixels drawn to those in which the window is measured */
} Window;

/* With no memory for its pixels, the frame has no renderer and nothing is drawn. */
static void fit_frame(Window *window) {
    if (!window->device.fonts || !framebuffer_is_outdated(&window->frame))
        return;
    textures_drop(&window->renderer.textures);
    framebuffer_renew(&window->frame);
    window->device.renderer = window->frame.renderer;
}

/* On X11, SDL wakes its own wait with a message to the window over a second connection. If the
 * server sees the window destroyed first, Xlib ends the process. Showing a frame waits for the
 * server. */
static void let_server_catch_up(Window *window) {
    fit_frame(window);
    for (int round = 0; round < 3 && window->frame.renderer; round++) {
        framebuffer_show(&window->frame);
        SDL_Delay(2);
    }
}

static void close_window(Screen *screen) {
    Window *window = (Window *)screen;
    let_server_catch_up(window);
    speaker_close(&window->speaker);
    controllers_close(&window->controllers);
    renderer_close(&window->renderer);
    fonts_close(window->device.fonts);
    IMG_Quit();
    framebuffer_close(&window->frame);
    if (window->sdl)
        SDL_DestroyWindow(window->sdl);
    SDL_Quit();
    notices_clear(&screen->problems);
    free(window);
}

static Metrics measure(Screen *screen, float scale) {
    Window *window = (Window *)screen;
    WindowPlace place;
    int width = 0;
    int height = 0;
    fit_frame(window);
    SDL_GetWindowPosition(window->sdl, &place.x, &place.y);
    SDL_GetWindowSize(window->sdl, &place.width, &place.height);
    screen->fullscreen = SDL_GetWindowFlags(window->sdl) & SDL_WINDOW_FULLSCREEN;
    if (!screen->fullscreen)
        *window->place = place;
    SDL_GetRendererOutputSize(window->device.renderer, &width, &height);
    window->ratio = (float)width / (float)GREATER(place.width, 1);
    return renderer_resize(&window->renderer, width, height,
                           scale > 0           ? fmaxf(scale, 0.5F)
                           : window->ratio > 1 ? window->ratio
                                               : window->density);
}

static Input mouse_input(const Window *window, InputSort sort, const char *key, int x, int y) {
    return input_mouse(sort, key, (int)((float)x * window->ratio), (int)((float)y * window->ratio));
}

static Input input_of(Window *window, const SDL_Event *event) {
    static const char *const buttons[] = {"", "click", "middle-click", "right-click"};
    int x;
    int y;
    switch (event->type) {
    case SDL_QUIT: return (Input){.sort = INPUT_QUIT};
    case SDL_WINDOWEVENT:
        window->frame.lost |= event->window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
        return (Input){0};
    case SDL_KEYDOWN: return keyboard_press(&window->keyboard, &event->key);
    case SDL_TEXTINPUT: return keyboard_text(&window->keyboard, &event->text);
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
static Input wait_for_event(Window *window, int timeout_ms, bool *stale) {
    Input input = {0};
    SDL_Event event;
    for (int got = SDL_WaitEventTimeout(&event, timeout_ms); got;
         got = (!input.sort || input.sort >= INPUT_POINT) && SDL_PollEvent(&event)) {
        *stale |= event.type == SDL_WINDOWEVENT;
        const Input next = input_of(window, &event);
        input = next.sort ? next : input;
    }
    return input;
}

static Input wait_for_input(Screen *screen, int timeout_ms, bool *stale) {
    Window *window = (Window *)screen;
    speaker_close_if_idle(&window->speaker);
    *stale |= renderer_refresh(&window->renderer);
    Input input = keyboard_next(&window->keyboard);
    /* A controller cannot be waited for, so the wait is cut in pieces while there is one. */
    for (int left = timeout_ms; !input.sort && left > 0 && !*stale;) {
        input = controllers_poll(&window->controllers);
        const int piece = window->controllers.count ? LESSER(left, PAD_POLL_MS) : left;
        input = input.sort ? input : wait_for_event(window, piece, stale);
        left -= piece;
    }
    return input;
}

static void draw(Screen *screen, const Strokes *strokes) {
    Window *window = (Window *)screen;
    if (window->device.renderer)
        renderer_draw(&window->renderer, strokes);
    framebuffer_show(&window->frame);
}

static void play(Screen *screen, const Sound *sound, int volume) {
    speaker_play(&((Window *)screen)->speaker, sound, volume, &screen->problems);
}

static void play_music(Screen *screen, const Sound *music, int volume) {
    speaker_play_music(&((Window *)screen)->speaker, music, volume, &screen->problems);
}

static bool screenshot(Screen *screen, const char *path, Report *report) {
    SDL_Surface *shown = ((Window *)screen)->frame.pixels;
    SDL_Surface *copy = shown ? SDL_ConvertSurfaceFormat(shown, SDL_PIXELFORMAT_RGB24, 0) : NULL;
    bool ok = (copy && IMG_SavePNG(copy, path) == 0) ||
              report_add(report, (Origin){path, 0}, "cannot be written: %s", SDL_GetError());
    SDL_FreeSurface(copy);
    return ok;
}

static void thumbnail(Screen *screen, const char *path) {
    SDL_Surface *shown = ((Window *)screen)->frame.pixels;
    if (shown)
        thumbnail_write(shown, path);
}

static void set_theme(Screen *screen, const Theme *theme) {
    Window *window = (Window *)screen;
    if (renderer_set_theme(&window->renderer, theme))
        fonts_set_theme(window->device.fonts, theme, &screen->problems);
    const Bitmap icon = renderer_new_icon(&window->renderer, theme);
    if (!icon.pixels)
        return;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        icon.pixels, icon.width, icon.height, 32, 4 * icon.width, SDL_PIXELFORMAT_ARGB8888);
    SDL_SetWindowIcon(window->sdl, surface);
    SDL_FreeSurface(surface);
    free(icon.pixels);
}

/* SDL does nothing if it is the same. */
static void set_title(Screen *screen, const char *title) {
    SDL_SetWindowTitle(((Window *)screen)->sdl, title);
}

static void set_fullscreen(Screen *screen, bool fullscreen) {
    SDL_SetWindowFullscreen(((Window *)screen)->sdl,
                            fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

/* With no display SDL quietly picks a driver that shows nothing, which only a test asks for. */
static bool start_video(Report *report) {
    bool asked = environment_value("SDL_VIDEODRIVER");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* In software the pixels are the same on every machine, and X11 loads no graphics driver. */
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    if ((asked || environment_value("DISPLAY") || environment_value("WAYLAND_DISPLAY")) &&
        SDL_Init(SDL_INIT_VIDEO) == 0 &&
        (asked || (!same(SDL_GetCurrentVideoDriver(), "offscreen") &&
                   !same(SDL_GetCurrentVideoDriver(), "dummy"))))
        return true;
    return report_add(report, NO_ORIGIN, "there is no display");
}

static SDL_Rect usable_bounds(void) {
    SDL_Rect usable = {.w = USUAL_WIDTH, .h = USUAL_HEIGHT};
    SDL_GetDisplayUsableBounds(0, &usable);
    /* Wayland does not tell how much of the display its bars take. */
    if (same(SDL_GetCurrentVideoDriver(), "wayland"))
        usable = (SDL_Rect){.w = usable.w * 7 / 8, .h = usable.h * 7 / 8};
    return usable;
}

static bool create(Window *window, Report *report) {
    WindowPlace place = *window->place;
    const SDL_Rect usable = usable_bounds();
    window->density = display_density();
    controllers_start();
    if (!place.width)
        place = (WindowPlace){SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                              LESSER((int)(USUAL_WIDTH * window->density), usable.w),
                              LESSER((int)(USUAL_HEIGHT * window->density), usable.h)};
    window->sdl = SDL_CreateWindow("Turnwise", place.x, place.y, place.width, place.height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window->sdl || !framebuffer_open(&window->frame, window->sdl))
        return report_add(report, NO_ORIGIN, "no window will open: %s", SDL_GetError());
    window->device.renderer = window->frame.renderer;
    SDL_SetWindowMinimumSize(window->sdl, LESSER((int)(LEAST_WIDTH * window->density), usable.w),
                             LESSER((int)(LEAST_HEIGHT * window->density), usable.h));
    window->device.fonts = fonts_open(report);
    return window->device.fonts;
}

Screen *window_open(WindowPlace *place, Report *report) {
    Window *window = mem_zeroed(1, sizeof *window);
    *window =
        (Window){.renderer.screen = {close_window, measure, .wait = wait_for_input, .draw = draw,
                                     .play = play, .screenshot = screenshot, .thumbnail = thumbnail,
                                     .set_theme = set_theme, .set_title = set_title,
                                     .play_music = play_music, .set_fullscreen = set_fullscreen},
                 .place = place,
                 .device = sdl_device(),
                 .ratio = 1};
    renderer_open(&window->renderer, &window->device.device);
    if (start_video(report) && create(window, report))
        return &window->renderer.screen;
    close_window(&window->renderer.screen);
    return NULL;
}
