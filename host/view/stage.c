#include "view/stage.h"

#include "os/clock.h"

#include <stdio.h>

enum { FRAME_MS = 16, IDLE_MS = 50, BRIEF_MS = 2500, NOTICE_MS = 9000, MOST_TOASTS = 4 };

void stage_open(Stage *stage, Screen *screen, Match *match, ViewState *view) {
    *stage = (Stage){.view = view,
                     .scene = {.screen = screen, .pointer_x = -1, .pointer_y = -1},
                     .last = clock_ms()};
    playback_open(&stage->playback, match);
}

static void drop_toasts(Stage *stage, double until, bool brief) {
    size_t kept = 0;
    for (size_t i = 0; i < stage->toasts.count; i++) {
        const Toast toast = stage->toasts.items[i];
        if (toast.until <= until || (brief && toast.brief) || stage->toasts.count - i > MOST_TOASTS)
            free(toast.text);
        else
            stage->toasts.items[kept++] = toast;
    }
    stage->playback.dirty |= kept < stage->toasts.count;
    stage->toasts.count = kept;
}

void stage_close(Stage *stage) {
    drop_toasts(stage, clock_ms() + NOTICE_MS, true);
    VEC_FREE(stage->toasts);
    report_free(&stage->told);
    scene_free(&stage->scene);
    playback_close(&stage->playback);
}

void stage_drop_brief_toasts(Stage *stage) { drop_toasts(stage, 0, true); }

void stage_toast(Stage *stage, const char *text, bool bad, bool brief) {
    if (!*text)
        return;
    EACH (toast, stage->toasts)
        toast->until = strcasecmp(toast->text, text) == 0 ? 0 : toast->until;
    char *own = mem_string(text);
    /* A refusal is a sentence; a notice may start with a file's name. */
    if (brief && bad)
        capitalised(own);
    VEC_PUSH(stage->toasts, (Toast){own, bad, brief, clock_ms() + (brief ? BRIEF_MS : NOTICE_MS)});
    drop_toasts(stage, 0, false);
    stage->playback.dirty = true;
}

int stage_speed(const Stage *stage) {
    return stage->view->speed ? stage->view->speed
                              : catalog_content(stage->playback.picture.world.catalog)->view.speed;
}

static void tell(Stage *stage, Notices *notices) {
    /* Good news is most often of the mending of what was wrong. */
    if (notices->count && !notices->items[0].bad)
        EACH (toast, stage->toasts)
            toast->until =
                toast->bad && !toast->brief ? LESSER(toast->until, clock_ms() + 500) : toast->until;
    EACH (notice, *notices) {
        Text safe = {0};
        text_printable(&safe, notice->text);
        stage_toast(stage, notice->text, notice->bad, false);
        if (!stage->scene.screen->has_stderr)
            fprintf(stderr, "%s\n", text_string(&safe));
        VEC_FREE(safe);
    }
    notices_clear(notices);
}

void stage_tick(Stage *stage, double hurry) {
    Playback *playback = &stage->playback;
    Screen *screen = stage->scene.screen;
    double now = clock_ms();
    stage->clock += (now - stage->last) * hurry * stage_speed(stage) / 100;
    stage->last = now;
    /* Behind the title menu it would be missed. */
    if (!stage->opened)
        playback_play_opening(playback);
    if (stage_speed(stage) >= INSTANT_SPEED && playback_busy(playback))
        playback_skip(playback);
    playback_advance(playback, stage->clock);
    EACH (id, playback->animations.sounds) {
        const Sound *sound = catalog_get(playback->picture.world.catalog, SPACE_SOUND, *id);
        if (sound && screen->play && catalog_content(playback->picture.world.catalog)->view.sound)
            screen->play(screen, sound);
    }
    playback->animations.sounds.count = 0;
    tell(stage, &playback->match->notices);
    tell(stage, &playback->animations.failures);
    tell(stage, &screen->problems);
    drop_toasts(stage, now, false);
}

Input stage_show(Stage *stage, const Overlay *overlay, bool eager) {
    Playback *playback = &stage->playback;
    Scene *scene = &stage->scene;
    if (playback->dirty || (stage->redraw_at > 0 && stage->last >= stage->redraw_at)) {
        stage_compose(stage, overlay);
        scene->screen->draw(scene->screen, &scene->strokes);
    }
    playback->dirty = false;
    bool moving = eager || playback_busy(playback) || playback->animations.running.count ||
                  playback->animations.drawn.count;
    int left = moving ? FRAME_MS - (int)(clock_ms() - stage->last) : IDLE_MS;
    if (stage->redraw_at > 0)
        left = (int)LESSER(left, GREATER(stage->redraw_at - clock_ms() + 1, FRAME_MS));
    const Input input = scene->screen->wait(scene->screen, GREATER(left, 1), &playback->dirty);
    if (input.sort >= INPUT_MOUSE) {
        scene->pointer_x = input.x;
        scene->pointer_y = input.y;
    }
    return input;
}
