/* One frame of the behaviours that are running. */
#include "view/animation.h"
#include "world/convert.h"

#include <math.h>

/* A value that a swapped behaviour cannot keep starts afresh: it is only for show. */
static void *row_for(Pool *pool, Arena *arena, KeptRow *kept, const Schema *layout) {
    if (!schema_same_layout(&kept->layout, layout)) {
        const KeptRow old = *kept;
        kept_row_set(arena, kept, layout, layout->initial);
        row_convert(pool, &old.layout, old.row, layout, kept->row, &(Loss){0});
    }
    return layout->size ? kept->row : NULL;
}

/* An object's cues of one name play one after another, as the steps of a long slide do. */
static bool must_wait(const Animations *animations, const Animation *animation) {
    EACH (earlier, animations->running)
        if (earlier->cue.object == animation->cue.object && !earlier->done && earlier->cue.object &&
            earlier->cue.behaviour.id == animation->cue.behaviour.id &&
            earlier->serial != animation->serial)
            return true;
    return false;
}

static tw_frame frame_at(const Animation *animation, const Behaviour *behaviour, Timing *timing,
                         double now) {
    const tw_cue *cue = &animation->cue;
    float cells = hypotf((float)(cue->to.x - cue->from.x), (float)(cue->to.y - cue->from.y));
    timing->duration *= behaviour->per_cell ? fminf(cells, 40) : 1;
    float elapsed = fmaxf((float)(now - animation->began) - timing->delay, 0);
    float time = elapsed < timing->duration ? elapsed / timing->duration : 1;
    return (tw_frame){.elapsed = elapsed,
                      .cue = cue,
                      .params = animation->params.row,
                      .time = time,
                      .progress = timing->ease(time)};
}

/* Runs one frame of it, and returns false once it is over. */
static bool perform(Animations *animations, Engine *picture, Animation *animation, double now) {
    const Catalog *catalog = picture->world.catalog;
    const Behaviour *behaviour = catalog_get(catalog, TW_SPACE_BEHAVIOUR, animation->behaviour);
    if (!behaviour)
        return false;
    Performer *performer = performers_find(&animations->performers, animation->cue.object);
    Timing timing = behaviour_timing(
        catalog, behaviour,
        row_for(catalog->pool, &animation->arena, &animation->params, &behaviour->params));
    tw_frame frame = frame_at(animation, behaviour, &timing, now);
    bool delayed = now - animation->began < timing.delay;
    if (delayed && timing.duration == 0)
        return true;
    tw_pose pose = performer->pose;
    frame.pose = &pose;
    frame.state = row_for(catalog->pool, &animation->arena, &animation->state, &behaviour->state);
    Poses undrawn = {0};
    NameList unheard = {0};
    Performance performance = {.seed = animation->serial,
                               .arena = &animations->arena,
                               .drawn = delayed ? &undrawn : &animations->drawn,
                               .sounds = delayed ? &unheard : &animations->sounds};
    tw_status status = behaviour_run(picture, behaviour, frame, &performance);
    VEC_FREE(unheard);
    while (animations->levels.count < animations->drawn.count)
        VEC_PUSH_IN(&animations->arena, animations->levels, animation->cue.to.level);
    bool over = !delayed && performance.done && !performance.lingers;
    if (status == TW_OK && !over && frame.elapsed > timing.duration + BEHAVIOUR_TIMEOUT_MS)
        status = engine_fail(picture,
                             "the behaviour '%s' was not done after %d ms; have it call tw_done",
                             behaviour->decl.name, (int)timing.duration + BEHAVIOUR_TIMEOUT_MS);
    if (status == TW_FAILED)
        notices_add(&animations->failures, true, "%s", text_string(&picture->reason));
    if (status != TW_OK || over)
        return false;
    /* Until its delay is over, it only holds the object at its starting place and size. */
    if (delayed)
        pose = (tw_pose){pose.size,
                         performer->pose.colour,
                         pose.x,
                         pose.y,
                         pose.scale,
                         pose.opacity,
                         .tint = performer->pose.tint,
                         .glow = performer->pose.glow,
                         .visual = performer->pose.visual};
    animation->done |= !delayed && performance.done;
    performer->pose = pose;
    return true;
}

void animations_run_new(Animations *animations, Engine *picture, double now) {
    size_t count = animations->running.count;
    EACH (performer, animations->performers)
        performer_rebase(performer, &picture->world);
    animations->running.count = animations->ran;
    for (size_t i = animations->ran; i < count; i++) {
        Animation animation = animations->running.items[i];
        bool waits =
            (animation.began < 0 || animation.began == now) && must_wait(animations, &animation);
        animation.began = waits ? -1 : animation.began < 0 ? now : animation.began;
        if (waits || perform(animations, picture, &animation, now))
            animations->running.items[animations->running.count++] = animation;
        else
            arena_free(&animation.arena);
    }
    animations->ran = animations->running.count;
}

void animations_run(Animations *animations, Engine *picture, double now) {
    arena_free(&animations->arena);
    animations->drawn = (Poses){0};
    memset(&animations->levels, 0, sizeof animations->levels);
    animations->ran = 0;
    EACH (performer, animations->performers)
        performer->pose = performer->begun;
    animations_run_new(animations, picture, now);
}

void animations_pose(Animations *animations, const World *world) {
    EACH (performer, animations->performers)
        performer->playing = performer->across = performer->down = false;
    EACH (animation, animations->running) {
        Performer *performer = performers_find(&animations->performers, animation->cue.object);
        performer->playing = true;
        performer->across |= animation->carries && animation->cue.from.x != animation->cue.to.x;
        performer->down |= animation->carries && animation->cue.from.y != animation->cue.to.y;
    }
    size_t kept = 0;
    for (size_t i = 0; i < animations->performers.count; i++) {
        if (animations->performers.items[i].playing) {
            performer_rebase(&animations->performers.items[i], world);
            animations->performers.items[kept++] = animations->performers.items[i];
        }
    }
    animations->performers.count = kept;
}
