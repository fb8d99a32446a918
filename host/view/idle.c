/* Idle animation: sprites that step through their frames while nothing else moves them. */
#include "view/canvas.h"

static bool is_resting(const Stroke *stroke) {
    const Visual *visual = stroke->visual;
    return stroke->sort == STROKE_FIGURE && visual && visual->idle.count &&
           stroke->sprite.sheet == visual->sprite.sheet &&
           stroke->sprite.column == visual->sprite.column &&
           (visual->facing == FACING_ROWS || stroke->sprite.row == visual->sprite.row);
}

/* All step at multiples of their `idle_time`, so that a crowd needs no more frames than one does.
 */
double canvas_play_idle(Canvas *canvas, double now) {
    const Box all = {0, 0, canvas->metrics.width, canvas->metrics.height};
    double soonest = 0;
    EACH (stroke, canvas->strokes) {
        if (!is_resting(stroke) || canvas_is_text(canvas) || !boxes_meet(stroke->box, all))
            continue;
        const Visual *visual = stroke->visual;
        const uint8_t *frames = visual->idle.items;
        const size_t count = visual->idle.count;
        const uint64_t step = (uint64_t)now / (uint64_t)visual->idle_time;
        const size_t place = (step + stroke->phase) % count;
        size_t held = 1;
        while (held < count && frames[(place + held) % count] == frames[place])
            held++;
        stroke->sprite.column += frames[place];
        const double next = (double)(step + held) * visual->idle_time;
        soonest = held < count && (soonest == 0 || next < soonest) ? next : soonest;
    }
    return soonest;
}
