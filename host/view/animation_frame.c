/* One frame of the behaviours that are running. */
#include "view/animation.h"
#include "world/convert.h"

#include <math.h>

/* Converts a row to a swapped behaviour's layout. A value that does not fit is simply reset. */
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

static tw_frame frame_at(const World *world, const Animation *animation, const Behaviour *behaviour,
                         Timing *timing, double now) {
    const tw_cue *cue = &animation->cue;
    const tw_point from = board_point(world, cue->from);
    const tw_point to = board_point(world, cue->to);
    float cells = hypotf(to.x - from.x, to.y - from.y);
    timing->duration *= behaviour->per_cell ? fminf(cells, 40) : 1;
    float elapsed = fmaxf((float)(now - animation->began) - timing->delay, 0);
    float time = elapsed < timing->duration ? elapsed / timing->duration : 1;
    return (tw_frame){.elapsed = elapsed,
                      .cue = cue,
                      .params = animation->params.row,
                      .time = time,
                      .progress = timing->ease(time)};
}

/* Gives the figures that a cue has just drawn their level. A cue that ends at a large object's top
 * left cell means the object, so its figures are moved to the middle of that. */
static void place_drawn(Animations *animations, const World *world, const tw_cue *cue,
                        const PosedObject *posed) {
    const tw_point to = board_point(world, cue->to);
    const tw_point middle =
        footprint_middle(world, to.x == posed->rest.x && to.y == posed->rest.y ? posed->size : 0);
    while (animations->levels.count < animations->drawn.count) {
        animations->drawn.items[animations->levels.count].x += middle.x;
        animations->drawn.items[animations->levels.count].y += middle.y;
        VEC_PUSH_IN(&animations->arena, animations->levels, cue->to.level);
    }
}

/* Runs one frame of it, and returns false once it is over. */
static bool run_frame(Animations *animations, Engine *shown, Animation *animation, double now) {
    const Catalog *catalog = shown->world.catalog;
    const Behaviour *behaviour = catalog_get(catalog, TW_SPACE_BEHAVIOUR, animation->behaviour);
    if (!behaviour)
        return false;
    PosedObject *posed = posed_find(&animations->posed_objects, animation->cue.object);
    Timing timing = behaviour_timing(
        catalog, behaviour,
        row_for(catalog->pool, &animation->arena, &animation->params, &behaviour->params));
    tw_frame frame = frame_at(&shown->world, animation, behaviour, &timing, now);
    bool delayed = now - animation->began < timing.delay;
    if (delayed && timing.duration == 0)
        return true;
    tw_pose pose = posed->pose;
    frame.pose = &pose;
    frame.state = row_for(catalog->pool, &animation->arena, &animation->state, &behaviour->state);
    Poses undrawn = {0};
    CLEANUP(vec_free) NameList unheard = {0};
    BehaviourOutput output = {.seed = animation->serial,
                              .arena = &animations->arena,
                              .drawn = delayed ? &undrawn : &animations->drawn,
                              .sounds = delayed ? &unheard : &animations->sounds};
    tw_status status = behaviour_run(shown, behaviour, frame, &output);
    place_drawn(animations, &shown->world, &animation->cue, posed);
    bool over = !delayed && output.done && !output.lingers;
    if (status == TW_OK && !over && frame.elapsed > timing.duration + BEHAVIOUR_TIMEOUT_MS)
        status =
            engine_fail(shown, "the behaviour '%s' was not done after %d ms; have it call tw_done",
                        behaviour->decl.name, (int)timing.duration + BEHAVIOUR_TIMEOUT_MS);
    if (status == TW_FAILED)
        notices_add(&animations->failures, true, "%s", text_string(&shown->reason));
    if (status != TW_OK || over)
        return false;
    /* Until its delay is over, it only holds the object at its starting place and size. */
    if (delayed)
        pose = (tw_pose){pose.size,
                         posed->pose.colour,
                         pose.x,
                         pose.y,
                         pose.scale,
                         pose.opacity,
                         .tint = posed->pose.tint,
                         .glow = posed->pose.glow,
                         .visual = posed->pose.visual,
                         .height = pose.height};
    animation->done |= !delayed && output.done;
    posed->pose = pose;
    return true;
}

void animations_run_new(Animations *animations, Engine *shown, double now) {
    size_t count = animations->running.count;
    EACH (posed, animations->posed_objects)
        posed_update(posed, &shown->world);
    animations->running.count = animations->ran;
    for (size_t i = animations->ran; i < count; i++) {
        Animation animation = animations->running.items[i];
        bool waits =
            (animation.began < 0 || animation.began == now) && must_wait(animations, &animation);
        animation.began = waits ? -1 : animation.began < 0 ? now : animation.began;
        if (waits || run_frame(animations, shown, &animation, now))
            animations->running.items[animations->running.count++] = animation;
        else
            arena_free(&animation.arena);
    }
    animations->ran = animations->running.count;
}

void animations_run(Animations *animations, Engine *shown, double now) {
    arena_free(&animations->arena);
    animations->drawn = (Poses){0};
    memset(&animations->levels, 0, sizeof animations->levels);
    animations->ran = 0;
    EACH (posed, animations->posed_objects)
        posed->pose = posed->begun;
    animations_run_new(animations, shown, now);
}

void animations_pose(Animations *animations, const World *world) {
    EACH (posed, animations->posed_objects)
        posed->playing = posed->across = posed->down = false;
    EACH (animation, animations->running) {
        PosedObject *posed = posed_find(&animations->posed_objects, animation->cue.object);
        posed->playing = true;
        const tw_point from = board_point(world, animation->cue.from);
        const tw_point to = board_point(world, animation->cue.to);
        posed->across |= animation->moves_object && from.x != to.x;
        posed->down |= animation->moves_object && from.y != to.y;
    }
    VEC_KEEP(posed, animations->posed_objects, posed->playing);
    EACH (posed, animations->posed_objects)
        posed_update(posed, world);
}
