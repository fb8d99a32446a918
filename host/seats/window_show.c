/* The window while nobody plays: under a question, or showing a replay. */
#include "base/clock.h"
#include "seats/player.h"

void draw_if_dirty(Window *window, Playback *playback, const Overlay *overlay) {
    if (playback->dirty)
        window_draw(window, playback, overlay);
    playback->dirty = false;
}

Answer window_ask(Session *session, Window *window, const char *question, const char *hint,
                  const char *no_key) {
    const Overlay overlay = {
        .cursor = TW_NOWHERE, .chosen = TW_NOWHERE, .banner = question, .banner_hint = hint};
    Playback playback;
    playback_open(&playback, session->match);
    Input input = {0};
    while (!session->carry->stop && input.sort != INPUT_QUIT && !same(input.key, "return") &&
           !same(input.key, no_key)) {
        draw_if_dirty(window, &playback, &overlay);
        input = window_wait(window, IDLE_MS, &playback.dirty);
    }
    playback_close(&playback);
    return same(input.key, "return") ? ANSWER_YES
           : same(input.key, no_key) ? ANSWER_NO
                                     : ANSWER_QUIT;
}

bool window_watch(Window *window, Playback *playback, const Carry *carry, double linger_ms,
                  const char *banner) {
    const Overlay overlay = {.cursor = TW_NOWHERE,
                             .chosen = TW_NOWHERE,
                             .prompt = "replay: Esc ends it",
                             .banner = banner};
    playback->dirty = true;
    for (double until = clock_ms() + linger_ms; playback_busy(playback) || clock_ms() < until;) {
        playback_advance(playback, clock_ms());
        draw_if_dirty(window, playback, &overlay);
        const Input input =
            window_wait(window, playback_busy(playback) ? FRAME_MS : IDLE_MS, &playback->dirty);
        if (carry->stop || input.sort == INPUT_QUIT || same(input.key, "escape"))
            return false;
    }
    return true;
}
