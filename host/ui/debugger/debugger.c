#include "ui/debugger/debugger.h"

#include "match/seat_views.h"
#include "os/clock.h"

enum { MOST_ACTIONS = 200 };

static const char *const tab_names[TAB_COUNT] = {"Queue", "Object", "Plugins", "Game"};

void debugger_free(Debugger *debugger) {
    arena_free(&debugger->arena);
    VEC_FREE(debugger->meter.spent);
    VEC_FREE(debugger->times);
    VEC_FREE(debugger->line);
    notices_clear(&debugger->output);
    notices_clear(&debugger->history);
}

bool debugger_choose_tab(Debugger *debugger, const char *name) {
    for (Tab tab = 0; tab < TAB_COUNT; tab++) {
        if (strcasecmp(tab_names[tab], name) == 0) {
            debugger->tab = tab;
            return true;
        }
    }
    return false;
}

void debugger_inspect_cell(Debugger *debugger, View *view, tw_cell cell) {
    const World *world = &match_engine(view->playback.match)->world;
    const GridCell *there = world_cell(world, cell);
    uint32_t first = there ? there->first : 0;
    uint32_t chosen = ring_first(world, first);
    EACH_IN_RING (slot, world, first)
        if (handle_at(world, slot) == debugger->inspected && ring_next(world, first, slot))
            chosen = ring_next(world, first, slot);
    debugger->inspected = handle_at(world, chosen);
    debugger->tab = TAB_OBJECT;
    view->scroll = 0;
    view->playback.dirty = true;
}

void debugger_start_timing(Debugger *debugger, Match *match, bool wanted) {
    debugger->meter.clock_ms = clock_ms;
    debugger->meter.since = clock_ms();
    match_engine(match)->meter = wanted ? &debugger->meter : NULL;
}

/* Times add up over the commands of a stepped turn. A command that ran no plugin is no turn. */
void debugger_stop_timing(Debugger *debugger, Match *match, bool ok) {
    Engine *engine = match_engine(match);
    Meter *meter = &debugger->meter;
    if (engine->meter)
        meter_charge(engine);
    engine->meter = NULL;
    if (match->running)
        return;
    if (ok && meter->spent.count > 1) {
        VEC_REACH(debugger->times, meter->spent.count);
        for (size_t i = 0; i < debugger->times.count; i++) {
            PluginTime *time = &debugger->times.items[i];
            time->total += time->last = i < meter->spent.count ? meter->spent.items[i] : 0;
        }
        debugger->turns++;
    }
    meter->spent.count = 0;
}

static void add_button(Arena *arena, Widgets *widgets, const Catalog *catalog, const char *text,
                       const char *command, uint32_t flags) {
    const char *key = NULL;
    EACH (binding, catalog_content(catalog)->keys)
        key = !key && same(binding->command, command) ? binding->key : key;
    ADD_WIDGET(arena, *widgets, .sort = TW_BUTTON, .text = text, .command = command, .key = key,
               .flags = TW_BESIDE | flags);
}

static void add_action(Arena *arena, Widgets *widgets, const World *world, const Action *action,
                       const char *prefix, uint32_t flags) {
    Text text = {0};
    text_add(&text, prefix);
    action_print(&text, world, action);
    size_t skipped = action->op == STEP_LISTENER ? strlen("listener ") : 0;
    const tw_object owner = world_alive(world, action->owner) ? action->owner : TW_GAME;
    ADD_WIDGET(arena, *widgets, .text = arena_take_text(arena, &text) + skipped,
               .command = arena_format(arena, "view inspect %s", object_text(arena, world, owner)),
               .flags = WIDGET_MONO | flags);
}

/* The record's step, from 1, that is its last action; those after it are that one's listeners. */
static size_t last_action(const Record *record) {
    size_t last = record->steps.count;
    while (last && record->steps.items[last - 1].op == STEP_LISTENER)
        last--;
    return last;
}

static void show_last_action(Arena *arena, const Match *match, Widgets *widgets) {
    const History *history = state_history(match->state);
    const Record *record = match->running              ? &match->open
                           : history_undoable(history) ? &history->records.items[history->done - 1]
                                                       : NULL;
    if (!record)
        return;
    ADD_WIDGET(arena, *widgets, .sort = TW_HEADING,
               .text = match->running ? "Command in progress" : "Last command");
    ADD_WIDGET(arena, *widgets, .text = record->command, .flags = WIDGET_MONO);
    if (!match->running || !last_action(record))
        return;
    ADD_WIDGET(arena, *widgets, .sort = TW_HEADING, .text = "Current action");
    add_action(arena, widgets, &match_engine(match)->world,
               &record->steps.items[last_action(record) - 1], "", TW_ACTIVE);
}

static void show_listeners(Arena *arena, const Match *match, Widgets *widgets) {
    const Actions *steps = &match->open.steps;
    size_t first = match->running ? last_action(&match->open) : steps->count;
    if (first < steps->count)
        ADD_WIDGET(arena, *widgets, .sort = TW_HEADING, .text = "Heard during the current action");
    for (size_t i = first; i < LESSER(steps->count, first + MOST_ACTIONS); i++)
        add_action(arena, widgets, &match_engine(match)->world, &steps->items[i], "", TW_FAINT);
}

static const char *awaited_animation(Arena *arena, const Playback *playback) {
    const World *world = &playback->shown.world;
    EACH (animation, playback->animations.running)
        if (!animation->done)
            return arena_format(arena, "waits for the done trigger of '%s' on %s",
                                catalog_text(world->catalog, animation->behaviour),
                                object_text(arena, world, animation->cue.object));
    return "waits for the next step";
}

static const char *awaited(Arena *arena, const Playback *playback, size_t index) {
    const Engine *engine = match_engine(playback->match);
    const Action *action = queue_at(&engine->queue, index);
    if (action_is_dropped(&engine->world, action))
        return world_alive(&engine->world, action->owner) ? "is cancelled: its trigger was raised"
                                                          : "is cancelled: its owner is gone";
    if (action->op == ACT_CHOICE)
        return "waits for the seat to choose";
    return !index                   ? awaited_animation(arena, playback)
           : action->op == ACT_TURN ? "waits until nothing else does"
                                    : NULL;
}

static void show_queue(Arena *arena, const Playback *playback, Widgets *widgets) {
    const Match *match = playback->match;
    const Engine *engine = match_engine(match);
    const Catalog *catalog = engine->world.catalog;
    size_t count = queue_count(&engine->queue);
    ADD_WIDGET(arena, *widgets, .sort = TW_HEADING, .text = "Run");
    add_button(arena, widgets, catalog, "Step mode", "view stepping",
               match->stepping ? TW_ACTIVE : 0);
    add_button(arena, widgets, catalog, "Step", "step", match->running ? 0 : TW_FAINT);
    add_button(arena, widgets, catalog, "Retry", "retry", match->running ? TW_FAINT : 0);
    if (catalog_nth(catalog, SPACE_VISIBILITY, 0))
        add_button(arena, widgets, catalog, "See all", "view reveal",
                   match->watching == WATCH_EVERYTHING ? TW_ACTIVE : 0);
    show_last_action(arena, match, widgets);
    ADD_WIDGET(arena, *widgets, .sort = TW_HEADING,
               .text = arena_format(arena, "Waiting (%zu)", count));
    if (!count)
        ADD_WIDGET(arena, *widgets, .flags = TW_FAINT,
                   .text = match->stepping
                               ? "Give a command, then step through its actions."
                               : "In step mode, a command stops before each of its actions.");
    for (size_t i = 0; i < LESSER(count, MOST_ACTIONS); i++) {
        const Action *action = queue_at(&engine->queue, i);
        const char *reason = awaited(arena, playback, i);
        add_action(arena, widgets, &engine->world, action, arena_format(arena, "%zu. ", i + 1),
                   action_is_dropped(&engine->world, action) ? TW_FAINT : 0);
        if (reason)
            ADD_WIDGET(arena, *widgets, .text = arena_format(arena, "   %s", reason),
                       .flags = WIDGET_MONO | TW_FAINT);
    }
    show_listeners(arena, match, widgets);
}

typedef struct PluginRow {
    const char *name, *file;
    PluginTime time;
} PluginRow;

static int by_time(const void *a, const void *b) {
    const PluginRow *x = a;
    const PluginRow *y = b;
    return x->time.total != y->time.total ? COMPARE(y->time.total, x->time.total)
                                          : strcmp(x->name, y->name);
}

static PluginTime time_of(const Debugger *debugger, tw_name plugin) {
    return plugin < debugger->times.count ? debugger->times.items[plugin] : (PluginTime){0};
}

static void show_plugins(Debugger *debugger, const Catalog *catalog, Widgets *widgets) {
    Arena *arena = &debugger->arena;
    VEC(PluginRow) rows = {0};
    VEC_PUSH_IN(arena, rows,
                (PluginRow){"(the host)", "Its own work: the record, the save and the hash",
                            time_of(debugger, 0)});
    EACH_DECL (const PluginDecl, plugin, catalog, SPACE_PLUGIN)
        VEC_PUSH_IN(arena, rows,
                    (PluginRow){arena_format(arena, "%s %s", plugin->decl.name,
                                             plugin_build(plugin)->manifest.version),
                                plugin_build(plugin)->file, time_of(debugger, plugin->decl.id)});
    VEC_SORT(rows, by_time);
    ADD_WIDGET(arena, *widgets, .sort = TW_HEADING,
               .text = debugger->turns
                           ? arena_format(arena, "Microseconds a turn, over %zu", debugger->turns)
                           : "Play a turn to time them");
    ADD_WIDGET(arena, *widgets, .text = "plugin", .detail = "last     mean",
               .flags = WIDGET_MONO | TW_FAINT);
    EACH (row, rows)
        ADD_WIDGET(arena, *widgets, .text = row->name, .hint = row->file,
                   .detail =
                       arena_format(arena, "%8.1f %8.1f", row->time.last * 1e3,
                                    row->time.total * 1e3 / (double)GREATER(debugger->turns, 1)),
                   .flags = WIDGET_MONO | (row->time.total > 0 ? 0 : TW_FAINT));
}

static void show_history(Arena *arena, const Match *match, Widgets *widgets) {
    const History *history = state_history(match->state);
    size_t done = history_undoable(history);
    ADD_WIDGET(arena, *widgets, .sort = TW_BAR, .command = "view seek", .colour = 0x6fa8ff,
               .text = done ? arena_format(arena, "History: %s",
                                           history->records.items[history->done - 1].command)
                            : "History",
               .hint = "Click or drag to go back and forth through the match",
               .value = (tw_value)done, .max = (tw_value)(done + history_redoable(history)));
}

void debugger_show(Debugger *debugger, const View *view, Overlay *overlay) {
    const Match *match = view->playback.match;
    const Engine *engine = match_engine(match);
    Arena *arena = &debugger->arena;
    arena_free(arena);
    for (Tab tab = 0; tab < TAB_COUNT; tab++)
        add_button(arena, &overlay->tools, engine->world.catalog, tab_names[tab],
                   arena_format(arena, "view debugger %s", tab_names[tab]),
                   tab == debugger->tab ? TW_ACTIVE : 0);
    overlay->tools_only = debugger->tab != TAB_GAME;
    if (debugger->tab == TAB_QUEUE)
        show_queue(arena, &view->playback, &overlay->tools);
    else if (debugger->tab == TAB_OBJECT)
        inspector_show(arena, &engine->world, debugger->inspected, &overlay->tools);
    else if (debugger->tab == TAB_PLUGINS)
        show_plugins(debugger, engine->world.catalog, &overlay->tools);
    /* The marks are the player's array: with no room left, a push copies them to this arena. */
    overlay->marks.capacity = overlay->marks.count;
    if (debugger->tab == TAB_OBJECT)
        ADD_WIDGET(arena, overlay->marks, .sort = TW_MARK, .flags = TW_ACTIVE, .colour = 0x6fa8ff,
                   .cell = TW_NOWHERE, .object = debugger->inspected);
    show_history(arena, match, &overlay->console);
    debugger_show_console(debugger, canvas_is_text(&view->canvas) ? 4 : 6, &overlay->console);
}
