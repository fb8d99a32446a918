#include "view/playback.h"

#include "turn/cue.h"
#include "world/convert.h"
#include "world/journal.h"

static void drop_beats(Playback *playback) {
    EACH (beat, playback->beats) {
        free(beat->changes.items);
        free(beat->cues.items);
        free(beat->said.items);
    }
    playback->beats.count = playback->played = 0;
}

static void apply(void *data, Changes *changes) {
    Playback *playback = data;
    World *world = &playback->picture.world;
    EACH (change, *changes)
        change_apply(world, change);
    world_forget(world);
    world_settle(world);
    playback->dirty = true;
}

void playback_log(Playback *playback, const char *lines, bool bad) {
    Notices *log = &playback->log;
    for (size_t length; *lines; lines += length + (lines[length] != '\0')) {
        length = strcspn(lines, "\n");
        const char *last = log->count ? log->items[log->count - 1].text : "";
        if (bad && strlen(last) == length && strncmp(last, lines, length) == 0)
            continue;
        if (log->count == LOG_LINES) {
            free(log->items[0].text);
            memmove(log->items, log->items + 1, --log->count * sizeof *log->items);
        }
        notices_add(log, bad, "%.*s", (int)length, lines);
    }
    playback->dirty = true;
}

/* The picture jumps to the present. Animations hold only names, so they go on in any new code. */
static void on_reset(void *data) {
    Playback *playback = data;
    for (; playback->played < playback->beats.count; playback->played++)
        playback_log(playback, text_string(&playback->beats.items[playback->played].said), false);
    drop_beats(playback);
    engine_free(&playback->picture);
    engine_init(&playback->picture, playback->match->state->catalog, &content_table,
                playback->match->options.pulse);
    world_stream(&match_engine(playback->match)->world, apply, playback);
}

static void on_changed(void *data, const Record *record, size_t from) {
    Playback *playback = data;
    uint32_t last_step = 0;
    VEC_PUSH(playback->beats, (Beat){0});
    for (size_t i = from; i < record->changes.count; i++) {
        const Change *change = &record->changes.items[i];
        if (change->op == NOTE_STEP && change->id > last_step) {
            last_step = change->id;
            if (record->steps.items[last_step - 1].op != STEP_LISTENER)
                VEC_PUSH(playback->beats, (Beat){0});
        }
        Beat *beat = &playback->beats.items[playback->beats.count - 1];
        if (change->op < NOTE_STEP)
            VEC_PUSH(beat->changes, *change);
        else if (change->op == NOTE_CUE)
            VEC_PUSH(beat->cues, record->cues.items[change->id]);
        else if (change->op == NOTE_MESSAGE)
            text_format(&beat->said, "%s\n", record->messages.items[change->id].text);
    }
}

static void on_mark_lists(void *data) {
    Playback *playback = data;
    world_mark_lists(&playback->picture.world);
    EACH (animation, playback->animations)
        pool_mark(&playback->match->pool, animation->state, animation->layout.size);
    EACH (beat, playback->beats)
        pool_mark(&playback->match->pool, beat->changes.items,
                  beat->changes.count * sizeof(Change));
}

void playback_open(Playback *playback, Match *match) {
    *playback = (Playback){.match = match};
    match->spectator = (Spectator){on_changed, on_reset, on_mark_lists, playback};
    on_reset(playback);
}

void playback_close(Playback *playback) {
    playback->match->spectator = (Spectator){0};
    drop_beats(playback);
    engine_free(&playback->picture);
    notices_clear(&playback->log);
    VEC_FREE(playback->beats);
    EACH (animation, playback->animations)
        arena_free(&animation->arena);
    VEC_FREE(playback->animations);
}

static tw_pose resting_pose(const World *world, tw_object object, const Visual *visual) {
    tw_cell cell = world_where(world, object);
    return (tw_pose){
        sizeof(tw_pose), visual ? visual->colour : 0xd8dee9, (float)cell.x, (float)cell.y, 1, 1};
}

static const Animation *animation_of(const Playback *playback, tw_object object) {
    EACH (animation, playback->animations)
        if (animation->cue.object == object)
            return animation;
    return NULL;
}

tw_pose playback_pose(const Playback *playback, tw_object object, const Visual *visual) {
    const Animation *animation = animation_of(playback, object);
    return animation && animation->began >= 0
               ? animation->pose
               : resting_pose(&playback->picture.world, object, visual);
}

/* A value that a swapped behaviour cannot keep starts afresh: it is only for show. */
static void *state_for(Pool *pool, Animation *animation, const Schema *layout) {
    if (!schema_same_layout(&animation->layout, layout)) {
        uint8_t *state = arena_alloc(&animation->arena, layout->size);
        row_convert(pool, &animation->layout, animation->state, layout, state, &(Loss){0});
        animation->layout = schema_copy(&animation->arena, layout);
        animation->state = state;
    }
    return layout->size ? animation->state : NULL;
}

/* Runs one frame of it, and returns false once it is over. */
static bool animate(Playback *playback, Animation *animation, double now) {
    const World *world = &playback->picture.world;
    const Visual *visual = visual_of_object(world, animation->cue.object);
    const Behaviour *behaviour =
        catalog_get(world->catalog, TW_SPACE_BEHAVIOUR, animation->cue.behaviour.id);
    const uint8_t *params = NULL;
    for (size_t i = 0; visual && behaviour && i < visual->behaviours.count; i++)
        params = visual->behaviours.items[i].id == behaviour->decl.id
                     ? visual->behaviours.items[i].params
                     : params;
    if (!params)
        return false;
    if (animation->began < 0)
        animation->began = now;
    animation->pose = resting_pose(world, animation->cue.object, visual);
    const tw_frame frame = {.elapsed = (float)(now - animation->began),
                            .cue = &animation->cue,
                            .params = params,
                            .pose = &animation->pose,
                            .state = state_for(world->catalog->pool, animation, &behaviour->state)};
    bool done;
    tw_status status = behaviour_run(&playback->picture, behaviour, frame, &done);
    if (status == TW_OK && !done && frame.elapsed > BEHAVIOUR_TIMEOUT_MS)
        status = engine_fail(&playback->picture,
                             "the behaviour '%s' was not done after %d ms; have it call tw_done",
                             behaviour->decl.name, BEHAVIOUR_TIMEOUT_MS);
    if (status == TW_FAILED)
        playback_log(playback, text_string(&playback->picture.reason), true);
    return status == TW_OK && !done;
}

static void animate_from(Playback *playback, size_t from, double now) {
    size_t count = playback->animations.count;
    playback->dirty |= count > from;
    playback->animations.count = from;
    for (size_t i = from; i < count; i++) {
        Animation animation = playback->animations.items[i];
        if (animation_of(playback, animation.cue.object) || animate(playback, &animation, now))
            playback->animations.items[playback->animations.count++] = animation;
        else
            arena_free(&animation.arena);
    }
}

/* While cues play side by side, a beat may join them if it only adds more such cues, of other
 * objects. One that says something waits, so that blows land in order. */
static bool may_begin(const Playback *playback, const Beat *beat) {
    if (!playback->animations.count)
        return true;
    EACH (animation, playback->animations)
        if (animation->solo)
            return false;
    EACH (cue, beat->cues)
        if (!(cue->flags & TW_BESIDE) || animation_of(playback, cue->object))
            return false;
    EACH (change, beat->changes)
        if (change->op == CHANGE_LIFE && change->after & DEAD)
            return false;
    return !beat->said.count;
}

void playback_advance(Playback *playback, double now) {
    animate_from(playback, 0, now);
    while (playback->played < playback->beats.count &&
           may_begin(playback, &playback->beats.items[playback->played])) {
        Beat *beat = &playback->beats.items[playback->played++];
        size_t first = playback->animations.count;
        apply(playback, &beat->changes);
        playback_log(playback, text_string(&beat->said), false);
        EACH (cue, beat->cues)
            VEC_PUSH(playback->animations,
                     (Animation){.cue = *cue, .began = -1, .solo = !(cue->flags & TW_BESIDE)});
        animate_from(playback, first, now);
    }
    if (playback->played == playback->beats.count)
        drop_beats(playback);
}

bool playback_busy(const Playback *playback) {
    return playback->beats.count || playback->animations.count;
}
