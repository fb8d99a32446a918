#include "view/animation.h"

#include "turn/event.h"
#include "world/convert.h"

#include <math.h>

tw_pose resting_pose(const World *world, tw_object object) {
    const Visual *visual = visual_of_object(world, object);
    tw_cell cell = world_where(world, object);
    return (tw_pose){.size = sizeof(tw_pose),
                     .colour = visual ? visual->colour : PLAIN_COLOUR,
                     .x = (float)cell.x,
                     .y = (float)cell.y,
                     .scale = 1,
                     .opacity = 1,
                     .tint = 0xffffff,
                     .visual = visual ? visual->decl.id : 0};
}

static Performer *find_performer(const Animations *animations, tw_object object) {
    EACH (performer, animations->performers)
        if (performer->object == object)
            return performer;
    return NULL;
}

const Performer *animations_performer(const Animations *animations, tw_object object) {
    return find_performer(animations, object);
}

/* Returns the pose at which it rests now, which is an unseen one if it has left the grid. */
static tw_pose catch_up(Performer *performer, const World *world) {
    bool placed = world_alive(world, performer->object) &&
                  world_attribute(world, performer->object, ATTR_AT) != NOWHERE;
    if (placed) {
        performer->rest = resting_pose(world, performer->object);
        performer->level = world_where(world, performer->object).level;
    }
    tw_pose rest = performer->rest;
    rest.opacity = placed;
    return rest;
}

/* The picture may change between a behaviour's frame and the drawing of it: what no behaviour has
 * touched follows. */
static void rebase(Performer *performer, const World *world) {
    const tw_pose rest = catch_up(performer, world);
    const tw_pose *old = &performer->begun;
    tw_pose *pose = &performer->pose;
    if (pose->x == old->x && pose->y == old->y) {
        pose->x = rest.x;
        pose->y = rest.y;
    }
    pose->opacity = pose->opacity == old->opacity ? rest.opacity : pose->opacity;
    pose->colour = pose->colour == old->colour ? rest.colour : pose->colour;
    pose->visual = pose->visual == old->visual ? rest.visual : pose->visual;
    performer->begun = rest;
}

static void keep_row(Arena *arena, KeptRow *kept, const Schema *layout, const void *row) {
    *kept = (KeptRow){schema_copy(arena, layout), arena_copy(arena, row, layout->size)};
}

/* A value that a swapped behaviour cannot keep starts afresh: it is only for show. */
static void *row_for(Pool *pool, Arena *arena, KeptRow *kept, const Schema *layout) {
    if (!schema_same_layout(&kept->layout, layout)) {
        const KeptRow old = *kept;
        keep_row(arena, kept, layout, layout->initial);
        row_convert(pool, &old.layout, old.row, layout, kept->row, &(Loss){0});
    }
    return layout->size ? kept->row : NULL;
}

static void reactions_to(const World *world, const Cue *cue, const Reaction *reactions[2]) {
    const Catalog *catalog = world->catalog;
    const Visual *own = visual_of_object(world, cue->cue.object);
    const Visual *cause = visual_of_ability(catalog, cue->ability);
    reactions[0] = visual_reaction(catalog, own, cue);
    reactions[1] = cause == own ? NULL : visual_reaction(catalog, cause, cue);
}

static bool is_beside(const Catalog *catalog, const Cue *cue, const Play *play) {
    return cue->cue.flags & TW_BESIDE ||
           behaviour_timing(catalog, play->behaviour, play->params).beside;
}

void animations_start(Animations *animations, Engine *picture, const Cue *cue, double now) {
    const World *world = &picture->world;
    const Reaction *reactions[2];
    reactions_to(world, cue, reactions);
    if (!reactions[0] && !reactions[1])
        return;
    animations->serial++;
    for (size_t i = 0; i < COUNT_OF(reactions); i++) {
        for (size_t k = 0; reactions[i] && k < reactions[i]->plays.count; k++) {
            const Play *play = &reactions[i]->plays.items[k];
            Animation animation = {.cue = cue->cue,
                                   .behaviour = play->behaviour->decl.id,
                                   .serial = animations->serial,
                                   .began = now,
                                   .carries =
                                       !cue->event || cue->cue.behaviour.id ==
                                                          engine_rules(picture)->moved->decl.id,
                                   .beside = is_beside(world->catalog, cue, play)};
            keep_row(&animation.arena, &animation.params, &play->behaviour->params, play->params);
            VEC_PUSH(animations->running, animation);
        }
    }
    Performer *performer = find_performer(animations, cue->cue.object);
    if (!performer) {
        const tw_pose rest = resting_pose(world, cue->cue.object);
        VEC_PUSH(animations->performers,
                 (Performer){cue->cue.object, rest, rest, rest, .level = -1});
        performer = &animations->performers.items[animations->performers.count - 1];
    }
    rebase(performer, world);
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
    Performer *performer = find_performer(animations, animation->cue.object);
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
        rebase(performer, &picture->world);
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
        Performer *performer = find_performer(animations, animation->cue.object);
        performer->playing = true;
        performer->across |= animation->carries && animation->cue.from.x != animation->cue.to.x;
        performer->down |= animation->carries && animation->cue.from.y != animation->cue.to.y;
    }
    size_t kept = 0;
    for (size_t i = 0; i < animations->performers.count; i++) {
        if (animations->performers.items[i].playing) {
            rebase(&animations->performers.items[i], world);
            animations->performers.items[kept++] = animations->performers.items[i];
        }
    }
    animations->performers.count = kept;
}

void animations_end(Animations *animations) {
    EACH (animation, animations->running)
        arena_free(&animation->arena);
    animations->running.count = animations->performers.count = 0;
    animations->drawn.count = animations->levels.count = 0;
    animations->ran = 0;
}

void animations_free(Animations *animations) {
    animations_end(animations);
    arena_free(&animations->arena);
    notices_clear(&animations->failures);
    VEC_FREE(animations->running);
    VEC_FREE(animations->performers);
    VEC_FREE(animations->sounds);
}

void animations_mark_lists(const Animations *animations, Pool *pool) {
    EACH (animation, animations->running) {
        pool_mark(pool, animation->params.row, animation->params.layout.size);
        pool_mark(pool, animation->state.row, animation->state.layout.size);
    }
}

bool animations_hold(const Animations *animations) {
    EACH (animation, animations->running)
        if (!animation->done)
            return true;
    return false;
}

bool animations_hold_object(const Animations *animations, tw_object object) {
    EACH (animation, animations->running)
        if (!animation->done && animation->cue.object == object)
            return true;
    return false;
}

bool animations_block(const Animations *animations) {
    EACH (animation, animations->running)
        if (!animation->done && !animation->beside)
            return true;
    return false;
}

bool animations_admit(const Animations *animations, const World *world, const Cue *cue) {
    const Reaction *reactions[2];
    reactions_to(world, cue, reactions);
    for (size_t i = 0; i < COUNT_OF(reactions); i++)
        for (size_t k = 0; reactions[i] && k < reactions[i]->plays.count; k++)
            if (!is_beside(world->catalog, cue, &reactions[i]->plays.items[k]))
                return !animations_hold(animations);
    return (!reactions[0] && !reactions[1]) || !animations_hold_object(animations, cue->cue.object);
}
