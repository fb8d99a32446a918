#include "view/playback.h"

#include "match/seat_views.h"
#include "turn/event.h"
#include "world/journal.h"

void playback_log(Playback *playback, const char *lines, bool bad) {
    size_t added = notices_add_lines(&playback->log, LOG_LINES, bad, lines);
    playback->fresh += added;
    playback->dirty |= added > 0;
}

Heading playback_heading(const Playback *playback, tw_object object) {
    uint32_t slot = slot_of(object);
    bool known = slot < playback->headings.count && playback->headings.items[slot].object == object;
    Heading heading = known ? playback->headings.items[slot] : (Heading){0};
    tw_value facing = world_attribute(&playback->shown.world, object, ATTR_FACING);
    heading.direction = facing ? (tw_direction)facing : heading.direction;
    return heading;
}

tw_pose playback_pose(const Playback *playback, tw_object object) {
    const PosedObject *posed = posed_find(&playback->animations.posed_objects, object);
    return posed ? posed->pose : resting_pose(&playback->shown.world, object);
}

tw_name playback_size(const Playback *playback, tw_object object) {
    const PosedObject *posed = posed_find(&playback->animations.posed_objects, object);
    return posed ? posed->size : world_size(&playback->shown.world, object);
}

static void set_heading(Playback *playback, tw_object object, tw_cell from, tw_cell to) {
    const Geometry geometry = playback->shown.world.geometry;
    /* On squares a figure may face a diagonal, even where a cell has four neighbours. */
    tw_direction direction = cell_toward(geometry_is_hex(geometry) ? geometry : SQUARE_8, from, to);
    if (!direction || !world_alive(&playback->shown.world, object))
        return;
    VEC_REACH(playback->headings, slot_of(object));
    const Heading old = playback_heading(playback, object);
    const tw_point start = board_point(&playback->shown.world, from);
    const tw_point end = board_point(&playback->shown.world, to);
    const tw_point way = {end.x - start.x, end.y - start.y};
    const bool parallel = way.x * old.last.y == way.y * old.last.x;
    playback->headings.items[slot_of(object)] =
        (Heading){direction, way, parallel ? old.earlier : old.last, object};
}

static void apply(Playback *playback, const Change *change) {
    if (change->op == CHANGE_FIELD && change->id == ATTR_AT)
        set_heading(playback, change->object, tw_to_cell(change->before),
                    tw_to_cell(change->after));
    else if (change->op == CHANGE_FIELD && change->id == ATTR_FACING && change->after)
        set_heading(playback, change->object, (tw_cell){0},
                    cell_neighbour(playback->shown.world.geometry, (tw_cell){0},
                                   (tw_direction)change->after));
    change_apply(&playback->shown.world, change);
}

static void settle(Playback *playback) {
    world_forget(&playback->shown.world);
    world_settle(&playback->shown.world);
    playback->dirty = true;
}

static void copy_some(void *data, Changes *changes) {
    Playback *playback = data;
    EACH (change, *changes)
        change_apply(&playback->shown.world, change);
    settle(playback);
}

static void drop_entries(Playback *playback) {
    EACH (message, playback->messages)
        free(*message);
    playback->entries.count = playback->cues.count = playback->messages.count = playback->next = 0;
}

/* The shown world jumps to the present. Animations hold only names, so they survive a reload. */
static void on_reset(void *data, const Changes *grid) {
    Playback *playback = data;
    World *shown = &playback->shown.world;
    for (size_t i = playback->next; i < playback->entries.count; i++) {
        const Change *entry = &playback->entries.items[i];
        if (entry->op == NOTE_MESSAGE)
            playback_log(playback, playback->messages.items[entry->id], false);
        else if (grid && entry->op < NOTE_STEP)
            change_apply(shown, entry);
    }
    drop_entries(playback);
    World kept = {0};
    if (grid)
        world_move_grid(&kept, shown);
    engine_free(&playback->shown);
    engine_init(&playback->shown, playback->match->state->catalog,
                match_engine(playback->match)->heartbeat);
    world_move_grid(shown, &kept);
    if (grid)
        EACH (change, *grid)
            change_apply(shown, change);
    (grid ? world_stream_objects : world_stream)(&match_seen(playback->match)->world, copy_some,
                                                 playback);
}

/* What has been translated is marked, so that the canvas does not take it for English. */
static char *shown_text(const Playback *playback, const Message *message) {
    CLEANUP(arena_free) Arena arena = {0};
    const Language *language = playback->match->language;
    const char *text = message_in(language, &arena, message);
    text = message->as_written ? text : with_capital(language, &arena, text);
    return mem_string(language ? as_typed(&arena, text) : text);
}

static void on_changed(void *data, const Record *record, size_t from) {
    Playback *playback = data;
    uint32_t last_step = 0;
    VEC_PUSH(playback->entries, (Change){.op = NOTE_STEP});
    for (size_t i = from; i < record->changes.count; i++) {
        Change entry = record->changes.items[i];
        if (entry.op == NOTE_STEP) {
            bool starts =
                entry.id > last_step && record->steps.items[entry.id - 1].op != STEP_LISTENER;
            last_step = GREATER(last_step, entry.id);
            if (!starts)
                continue;
        } else if (entry.op == NOTE_CUE) {
            VEC_PUSH(playback->cues, record->cues.items[entry.id]);
            entry.id = (tw_name)playback->cues.count - 1;
        } else if (entry.op == NOTE_MESSAGE) {
            VEC_PUSH(playback->messages, shown_text(playback, &record->messages.items[entry.id]));
            entry.id = (tw_name)playback->messages.count - 1;
        }
        VEC_PUSH(playback->entries, entry);
    }
}

static void on_mark_held(void *data) {
    Playback *playback = data;
    world_mark_held(&playback->shown.world);
    animations_mark_held(&playback->animations, playback->match->pool);
    pool_mark(playback->match->pool, playback->entries.items,
              playback->entries.count * sizeof(Change));
    pool_mark(playback->match->pool, playback->cues.items, playback->cues.count * sizeof(Cue));
}

/* The shown world is already as the start left it, so all its cues play side by side. */
static void add_opening_cue(Playback *playback, Cue cue) {
    const World *world = &playback->shown.world;
    if (playback->cues.count == MOST_OPENING_CUES || !animations_react(world, &cue))
        return;
    cue.cue.flags |= TW_BESIDE;
    VEC_PUSH(playback->entries, (Change){.op = NOTE_CUE, .id = (tw_name)playback->cues.count});
    VEC_PUSH(playback->cues, cue);
}

static void on_opening(void *data, const Record *record) {
    Playback *playback = data;
    const World *world = &playback->shown.world;
    const tw_name started = engine_rules(&playback->shown)->started->decl.id;
    EACH (message, record->messages) {
        char *text = shown_text(playback, message);
        playback_log(playback, text, false);
        free(text);
    }
    EACH (cue, record->cues) {
        if (!cue->event || cue->cue.behaviour.id != started) {
            add_opening_cue(playback, *cue);
            continue;
        }
        /* The event goes to the game alone, but any visual may bind it. */
        EACH_SLOT (slot, &world->alive) {
            Cue own = *cue;
            own.cue.object = handle_at(world, slot);
            own.cue.from = own.cue.to = world_where(world, own.cue.object);
            add_opening_cue(playback, own);
        }
    }
}

void playback_play_opening(Playback *playback) {
    match_show_opening(playback->match, on_opening, playback);
}

void playback_open(Playback *playback, Match *match) {
    *playback = (Playback){.match = match};
    match->spectator = (Spectator){on_changed, on_reset, on_mark_held, playback};
    on_reset(playback, NULL);
}

void playback_close(Playback *playback) {
    playback->match->spectator = (Spectator){0};
    drop_entries(playback);
    engine_free(&playback->shown);
    notices_clear(&playback->log);
    animations_free(&playback->animations);
    VEC_FREE(playback->entries);
    VEC_FREE(playback->cues);
    VEC_FREE(playback->messages);
    VEC_FREE(playback->headings);
    VEC_FREE(playback->interrupted);
}

/* While cues play side by side, an action may join them if it only adds more such cues, of other
 * objects. One that says something waits, so that messages stay in step with the animations. */
static bool may_begin(const Playback *playback) {
    const Animations *animations = &playback->animations;
    const Change *end = playback->entries.items + playback->entries.count;
    for (const Change *entry = &playback->entries.items[playback->next + 1];
         entry < end && entry->op != NOTE_STEP; entry++) {
        bool dies = entry->op == CHANGE_LIFE && entry->after & DEAD;
        if ((entry->op == NOTE_MESSAGE && animations_hold(animations)) ||
            (dies && animations_hold_object(animations, entry->object)) ||
            (entry->op == NOTE_CUE && !animations_admit(animations, &playback->shown.world,
                                                        &playback->cues.items[entry->id])))
            return false;
    }
    return true;
}

static void note_interruption(Playback *playback, const tw_cue *cue) {
    const World *world = &playback->shown.world;
    const tw_name seat = (tw_name)world_attribute(world, cue->object, ATTR_SEAT);
    if (seat && same(catalog_text(world->catalog, cue->behaviour.id), "interrupt") &&
        !name_list_has(&playback->interrupted, seat))
        VEC_PUSH(playback->interrupted, seat);
}

static void play_entry(Playback *playback, double now, bool animated) {
    const Change *entry = &playback->entries.items[playback->next++];
    const Cue *cue = entry->op == NOTE_CUE ? &playback->cues.items[entry->id] : NULL;
    if (cue && cue->event && cue->cue.behaviour.id == engine_rules(&playback->shown)->used->decl.id)
        set_heading(playback, cue->cue.object, cue->cue.from, cue->cue.to);
    if (cue && !cue->event)
        note_interruption(playback, &cue->cue);
    if (cue && animated)
        animations_start(&playback->animations, &playback->shown, cue, now);
    else if (entry->op == NOTE_MESSAGE)
        playback_log(playback, playback->messages.items[entry->id], false);
    else if (entry->op < NOTE_STEP)
        apply(playback, entry);
}

static void play_on(Playback *playback, double now, bool animated) {
    size_t first = playback->next;
    while (playback->next < playback->entries.count && !animations_block(&playback->animations) &&
           (playback->entries.items[playback->next].op != NOTE_STEP || may_begin(playback)))
        play_entry(playback, now, animated);
    if (playback->next != first)
        settle(playback);
    if (playback->next == playback->entries.count)
        drop_entries(playback);
}

void playback_advance(Playback *playback, double now) {
    Animations *animations = &playback->animations;
    playback->dirty |= animations->running.count || animations->drawn.count;
    /* A new animation has its first frame at once, so an instant one delays nothing. */
    animations_run(animations, &playback->shown, now);
    for (size_t before = SIZE_MAX; playback->entries.count && playback->next != before;) {
        before = playback->next;
        play_on(playback, now, true);
        animations_run_new(animations, &playback->shown, now);
    }
    animations_pose(animations, &playback->shown.world);
}

void playback_skip(Playback *playback) {
    animations_end(&playback->animations);
    play_on(playback, 0, false);
    playback->dirty = true;
}

bool playback_busy(const Playback *playback) {
    return playback->entries.count || animations_hold(&playback->animations);
}
