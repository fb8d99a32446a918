#include "view/view.h"

#include "os/clock.h"
#include "os/streams.h"
#include "view/audio.h"

enum { FRAME_MS = 16, IDLE_MS = 50, BRIEF_MS = 2500, NOTICE_MS = 9000, MOST_TOASTS = 4 };

void view_open(View *view, Screen *screen, Match *match, ViewState *state) {
    *view = (View){.state = state,
                   .canvas = {.screen = screen, .pointer_x = -1, .pointer_y = -1},
                   .screen_focus = -1,
                   .last = clock_ms()};
    playback_open(&view->playback, match);
}

static void drop_toasts(View *view, double until, bool brief) {
    size_t kept = 0;
    for (size_t i = 0; i < view->toasts.count; i++) {
        const Toast toast = view->toasts.items[i];
        if (toast.until <= until || (brief && toast.brief) || view->toasts.count - i > MOST_TOASTS)
            free(toast.text);
        else
            view->toasts.items[kept++] = toast;
    }
    view->playback.dirty |= kept < view->toasts.count;
    view->toasts.count = kept;
}

void view_close(View *view) {
    drop_toasts(view, clock_ms() + NOTICE_MS, true);
    VEC_FREE(view->toasts);
    VEC_FREE(view->glides);
    VEC_FREE(view->typed);
    notices_clear(&view->told);
    canvas_free(&view->canvas);
    playback_close(&view->playback);
}

void view_drop_brief_toasts(View *view) { drop_toasts(view, 0, true); }

void view_toast(View *view, const char *text, bool bad, bool brief) {
    if (!*text)
        return;
    EACH (toast, view->toasts)
        toast->until = strcasecmp(toast->text, text) == 0 ? 0 : toast->until;
    char *own = mem_string(text);
    /* A refusal is a sentence, unless it starts with notation such as e4 or with a file and line.
     * A notice may start with a file's name. */
    const bool has_place = own[strcspn(own, ": ")] == ':';
    if (brief && bad && !has_place && !is_digit(own[strspn(own, "abcdefghijklmnopqrstuvwxyz")]))
        capitalised(own);
    VEC_PUSH(view->toasts, (Toast){own, bad, brief, clock_ms() + (brief ? BRIEF_MS : NOTICE_MS)});
    drop_toasts(view, 0, false);
    view->playback.dirty = true;
}

int32_t view_setting(const View *view, SettingId id) {
    const char *chosen =
        view->settings ? settings_get(view->settings, SETTINGS_VIEW, setting_types[id].name) : NULL;
    int32_t value = catalog_content(view->playback.match->state->catalog)->view.defaults[id];
    if (chosen)
        setting_parse(id, chosen, &value, NO_ORIGIN, NULL);
    return value;
}

static void show_notices(View *view, Notices *notices) {
    const bool debug = catalog_content(view->playback.match->state->catalog)->debug;
    /* A good notice usually means that an error has been fixed, so errors then fade at once. */
    if (notices->count && !notices->items[0].bad)
        EACH (toast, view->toasts)
            toast->until =
                toast->bad && !toast->brief ? LESSER(toast->until, clock_ms() + 500) : toast->until;
    EACH (notice, *notices) {
        const char *words = notice_words(notice, debug);
        if (words)
            view_toast(view, words, notice->bad, false);
        if (!view->canvas.screen->has_stderr)
            print_line(stderr, "%s", notice->text);
    }
    notices_clear(notices);
}

void view_tick(View *view, double speed_up) {
    Playback *playback = &view->playback;
    Screen *screen = view->canvas.screen;
    double now = clock_ms();
    view->clock += (now - view->last) * speed_up * view_speed(view) / 100;
    view->last = now;
    playback->dirty |= view->canvas.language != playback->match->language;
    /* The opening animations would be missed behind the title menu. */
    if (!view->opened && !view->opened_screen)
        playback_play_opening(playback);
    if (view_speed(view) >= INSTANT_SPEED && playback_busy(playback))
        playback_skip(playback);
    playback_advance(playback, view->clock);
    audio_play_effects(view);
    show_notices(view, &playback->match->notices);
    show_notices(view, &playback->animations.failures);
    show_notices(view, &screen->problems);
    drop_toasts(view, now, false);
}

Input view_show(View *view, const Overlay *overlay, bool eager) {
    Playback *playback = &view->playback;
    Canvas *canvas = &view->canvas;
    if (playback->dirty || (view->redraw_at > 0 && view->last >= view->redraw_at)) {
        view_lay_out(view, overlay);
        canvas->screen->draw(canvas->screen, &canvas->strokes);
    }
    playback->dirty = false;
    audio_play_music(view);
    bool moving = eager || playback_busy(playback) || playback->animations.running.count ||
                  playback->animations.drawn.count;
    int left = moving ? FRAME_MS - (int)(clock_ms() - view->last)
                      : GREATER(canvas->screen->idle_ms, IDLE_MS);
    if (view->redraw_at > 0)
        left = (int)LESSER(left, GREATER(view->redraw_at - clock_ms() + 1, FRAME_MS));
    const Input input = canvas->screen->wait(canvas->screen, GREATER(left, 1), &playback->dirty);
    if (input.sort == INPUT_PAN) {
        view->camera.pan = (Pixel){view->camera.pan.x + input.x, view->camera.pan.y + input.y};
        playback->dirty = true;
    }
    if (input.sort >= INPUT_MOUSE) {
        canvas->pointer_x = input.x;
        canvas->pointer_y = input.y;
    }
    return input;
}

bool view_play_through(View *view, double linger_ms, const char *prompt) {
    const Overlay overlay = {.prompt = prompt, .aim = TW_NOWHERE};
    view->playback.dirty = true;
    for (double until = clock_ms() + linger_ms;
         playback_busy(&view->playback) || clock_ms() < until;) {
        view_tick(view, 1);
        const Input input = view_show(view, &overlay, false);
        if (input.sort == INPUT_QUIT || is_among(input.key, " escape pad-b "))
            return false;
    }
    return true;
}
