#include "view/web/window.h"

#include "os/clock.h"
#include "os/file.h"
#include "view/pad.h"
#include "view/raster/renderer.h"
#include "view/web/device.h"
#include "view/web/imports.h"

#include <math.h>

/* Of the fonts that `export` has taken from the system. */
#define FONT_FOLDER "/turnwise/fonts"

enum { MOST_PADS = 4, IDLE_MS = 500 };
/* In points. A window that is narrower or lower than this has smaller points. */
enum { LEAST_SIDE = 420 };

/* In the order of EVENT_SORTS in worker.js. */
typedef enum EventSort {
    EVENT_SIZE,       /* `x` by `y` pixels, with `code` thousandths of one to a CSS pixel */
    EVENT_FULLSCREEN, /* `code` is 1 if it is, 0 if it is not, and -1 if it cannot be */
    EVENT_TOUCH,      /* `code` is 1 if the player has touch in place of a mouse */
    EVENT_LOADED,     /* images or fonts have been decoded; `code` is 1 for fonts */
    EVENT_KEY,        /* `name`, or else the character `code`, which stands in for `x` */
    EVENT_KEYPAD,     /* the key labelled `x`, which types `code` */
    EVENT_PRESS,      /* the button `name` of the mouse */
    EVENT_POINT,
    EVENT_DRAG,
    EVENT_PAN,
    EVENT_PAD_BUTTON, /* controller `x` has its button `code` down if `y` */
    EVENT_PAD_AXIS    /* or its axis at `y` thousandths */
} EventSort;

typedef struct Event {
    int32_t sort, x, y, code, modifiers, repeated;
    char name[16];
} Event;

typedef struct Window {
    Renderer renderer;
    Device device;
    Pad pads[MOST_PADS];
    Event size;
    int wait_ms;
} Window;

static Metrics measure(Screen *screen, float scale) {
    Window *window = (Window *)screen;
    const Event size = window->size;
    const float own = fminf((float)size.code / 1000, (float)LESSER(size.x, size.y) / LEAST_SIDE);
    return renderer_resize(&window->renderer, size.x, size.y, fmaxf(scale > 0 ? scale : own, 0.5F));
}

static void draw(Screen *screen, const Strokes *strokes) {
    renderer_draw(&((Window *)screen)->renderer, strokes);
}

static void set_fullscreen(Screen *screen, bool wanted) {
    (void)screen;
    page_setFullscreen(wanted);
}

static Input key_input(const Event *event) {
    const unsigned modifiers = (unsigned)event->modifiers;
    const uint32_t code = (uint32_t)event->code;
    Input input = event->sort == EVENT_KEYPAD ? input_keypad((char)event->x, code, modifiers)
                  : code                      ? input_typed(code, (uint32_t)event->x, modifiers)
                                              : input_named(event->name, modifiers);
    input.repeated = event->repeated;
    return input;
}

static Input take_event(Window *window, const Event *event, bool *stale) {
    *stale |= event->sort <= EVENT_LOADED;
    switch ((EventSort)event->sort) {
    case EVENT_SIZE: window->size = *event; break;
    case EVENT_FULLSCREEN:
        window->renderer.screen.fullscreen = event->code > 0;
        window->renderer.screen.set_fullscreen = event->code < 0 ? NULL : set_fullscreen;
        break;
    case EVENT_TOUCH: window->renderer.screen.has_touch = event->code; break;
    case EVENT_LOADED:
        if (event->code)
            renderer_forget_text(&window->renderer);
        break;
    case EVENT_KEY:
    case EVENT_KEYPAD: return key_input(event);
    case EVENT_PRESS: return input_mouse(INPUT_MOUSE, event->name, event->x, event->y);
    case EVENT_POINT: return input_mouse(INPUT_POINT, "", event->x, event->y);
    case EVENT_DRAG: return input_mouse(INPUT_DRAG, "", event->x, event->y);
    case EVENT_PAN: return input_mouse(INPUT_PAN, "", event->x, event->y);
    case EVENT_PAD_BUTTON:
        pad_set_button(&window->pads[event->x % MOST_PADS], (PadButton)event->code, event->y);
        break;
    case EVENT_PAD_AXIS:
        pad_set_axis(&window->pads[event->x % MOST_PADS], (PadAxis)event->code,
                     (float)event->y / 1000);
        break;
    }
    return (Input){0};
}

/* Whether a press may repeat with no new event. */
static bool is_held(const Pad *pad) {
    return pad->leaning[0] || pad->leaning[1] || memchr(pad->down, true, sizeof pad->down);
}

static Input next_input(Screen *screen, int timeout_ms, bool *stale) {
    Window *window = (Window *)screen;
    Input input = {0};
    for (Event event; !input.sort && page_nextEvent(&event);)
        input = take_event(window, &event, stale);
    for (size_t i = 0; !input.sort && i < MOST_PADS; i++) {
        input = pad_next(&window->pads[i], clock_ms());
        timeout_ms = is_held(&window->pads[i]) ? LESSER(timeout_ms, PAD_POLL_MS) : timeout_ms;
    }
    window->wait_ms = input.sort || *stale ? WINDOW_NOT_WAITING : timeout_ms;
    return input;
}

int window_take_wait(Screen *screen) {
    Window *window = (Window *)screen;
    const int wait_ms = window->wait_ms;
    window->wait_ms = WINDOW_NOT_WAITING;
    return wait_ms;
}

/* Returns its number in the page, which is not 0. */
static uint32_t load_sound(const Sound *sound) {
    const Asset *asset = &sound->asset;
    const uint32_t id = (uint32_t)asset->digest | 1;
    page_loadSound(id, asset->path, asset->bytes, asset->size);
    return id;
}

static void play(Screen *screen, const Sound *sound, int volume) {
    (void)screen;
    page_playSound(load_sound(sound), volume);
}

static void play_music(Screen *screen, const Sound *music, int volume) {
    (void)screen;
    page_playMusic(music ? load_sound(music) : 0, volume, music ? music->fade : 0,
                   music && music->loops);
}

static void set_fonts(const Theme *theme) {
    CLEANUP(arena_free) Arena arena = {0};
    Words files = folder_list(&arena, FONT_FOLDER, "");
    VEC_APPEND_IN(&arena, files, theme->font_files);
    EACH (path, files)
        page_addFont(*path);
    for (Face face = 0; face < FACE_COUNT; face++)
        page_setFace((int)face, face_families(theme, face), face_is_bold(face));
}

static void set_theme(Screen *screen, const Theme *theme) {
    Renderer *renderer = &((Window *)screen)->renderer;
    if (renderer_set_theme(renderer, theme))
        set_fonts(theme);
    const Bitmap icon = renderer_new_icon(renderer, theme);
    if (icon.pixels)
        page_setIcon(icon.pixels, icon.width, icon.height);
    free(icon.pixels);
    page_setColour("background", theme->background);
    page_setColour("panel", theme->panel);
    page_setColour("plate", theme->plate);
    page_setColour("edge", theme->edge);
    page_setColour("ink", theme->ink);
    page_setColour("accent", theme->accent);
    page_setColour("alert", theme->alert);
}

/* It is never closed, but ends with its worker. */
Screen *window_open(WindowPlace *place, Report *report) {
    (void)place;
    (void)report;
    Window *window = mem_zeroed(1, sizeof *window);
    window->renderer.screen = (Screen){.measure = measure,
                                       .wait = next_input,
                                       .draw = draw,
                                       .play = play,
                                       .play_music = play_music,
                                       .thumbnail = canvas_write_thumbnail,
                                       .set_theme = set_theme,
                                       .idle_ms = IDLE_MS,
                                       .cannot_quit = true};
    window->device = canvas_device();
    renderer_open(&window->renderer, &window->device);
    next_input(&window->renderer.screen, WINDOW_NOT_WAITING, &(bool){false}); /* for its size */
    return &window->renderer.screen;
}
