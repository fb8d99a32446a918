/* The commands that play: moves, and moving through the history and the levels. */
#include "commands/console.h"
#include "match/preview.h"
#include "match/seat_views.h"
#include "world/difference.h"

static const char *targets_wanted(const Console *console, const Ability *ability) {
    const char *text = arena_format(console->arena, "use %s", ability->decl.name);
    for (size_t i = 0; i < ability->target_count; i++) {
        tw_type type = ability->targets[i].type;
        text = arena_format(console->arena, "%s %s", text,
                            type == TW_CELL     ? "X,Y"
                            : type == TW_OBJECT ? "OBJECT"
                                                : "DIRECTION");
    }
    return text;
}

/* Any sort of target may be given as a direction, a cell or an object, where that singles it out.
 */
static bool read_target(Console *console, Use *use, size_t index, const char *word) {
    const World *world = &console->engine->world;
    const TargetSpec *spec = &use->ability->targets[index];
    tw_target *target = &use->targets[index];
    tw_cell from = world_where(world, use->actor);
    word = seat_on_level(console->engine, use->actor, console->arena, word);
    target->direction = direction_named(word);
    if (target->direction) {
        target->cell = cell_neighbour(from, target->direction);
    } else if (!cell_parse(word, &target->cell)) {
        Reading reading = console_reading(console);
        if (!object_parse(&reading, word, &target->object))
            return spec->type == TW_OBJECT || !is_identifier(word)
                       ? console_fail(console, "%s", reading.error)
                       : console_fail(console, "'%s' is no %s; write: %s", word,
                                      type_name(spec->type), targets_wanted(console, use->ability));
        target->cell = world_where(world, target->object);
    }
    if (spec->type == TW_DIRECTION && !target->direction) {
        target->direction = cell_toward(world->catalog->geometry, from, target->cell);
        if (!target->direction ||
            !tw_same_cell(cell_neighbour(from, target->direction), target->cell))
            return console_fail(console, "%s is not next to the actor; give a direction", word);
    }
    if (spec->type == TW_OBJECT && !target->object) {
        target->object = filter_first_at(world, spec->filter, use->actor, target->cell);
        target->object =
            target->object ? target->object : filter_first_at(world, NULL, 0, target->cell);
        return target->object || console_fail(console, "there is nothing at %s", word);
    }
    return true;
}

bool prepare_use(Console *console, CommandRequest *request) {
    Engine *engine = console->engine;
    Use *use = &request->move.use;
    const char *name = console_word(console);
    if (!name)
        return console_usage(console);
    use->ability = catalog_find(engine->world.catalog, TW_SPACE_ABILITY, name);
    if (!use->ability)
        return console_fail(
            console, "%s",
            catalog_unknown(engine->world.catalog, console->arena, TW_SPACE_ABILITY, name));
    Words targets = {0};
    while (console->next < console->words.count) {
        tw_object *named = console_take(console, "by")     ? &use->actor
                           : console_take(console, "with") ? &use->item
                                                           : NULL;
        if (named && !console_object(console, console_word(console), named))
            return false;
        if (!named)
            VEC_PUSH_IN(console->arena, targets, console_word(console));
    }
    if (targets.count != use->ability->target_count)
        return console_fail(console, "%s takes %zu target%s; write: %s", use->ability->decl.name,
                            use->ability->target_count, use->ability->target_count == 1 ? "" : "s",
                            targets_wanted(console, use->ability));
    if (!use->actor)
        use->actor = seat_default_actor(engine, use->ability, use->item);
    for (size_t i = 0; use->actor && i < targets.count; i++)
        if (!read_target(console, use, i, targets.items[i]))
            return false;
    return true;
}

bool prepare_choose(Console *console, CommandRequest *request) {
    const char *option = console_word(console);
    request->move.option = option ? names_find(&console->match->pool->names, option) : 0;
    return option ? console_end(console) : console_usage(console);
}

bool run_undo(Console *console) {
    Match *match = console->match;
    const char *word = console_word(console);
    int64_t count = 1;
    if ((word && (!parse_integer(word, &count) || count < 0)) || console_word(console))
        return console_usage(console);
    if (!guest_may_move(console->guest, &console->reply->error))
        return false;
    if (match->running && count > 0 &&
        (size_t)count - 1 <= history_undoable(&match->state->history)) {
        match_abandon(match);
        count--;
    }
    return !count || match_undo(match, console->guest, same(console->command->name, "undo"),
                                (size_t)count, &console->reply->error);
}

bool run_legal(Console *console) {
    Engine *engine = console->engine;
    Moves moves = {0};
    const SeatView *seat_view =
        console_is_in_view(console) ? match_seat_view(console->match, console->guest) : NULL;
    bool its_move = !seat_view || seat_view->seat == seat_to_move(engine);
    bool ok = console_end(console) && (!its_move || seat_legal_checked(engine, &moves) == TW_OK ||
                                       console_fail(console, "%s", text_string(&engine->reason)));
    reply_list(console->reply);
    Text text = {0};
    EACH (move, moves) {
        if (seat_view && !preview_is_real(seat_view, move))
            continue;
        text_cut(&text, 0);
        move_print(&text, engine, move);
        reply_item(console->reply, text_string(&text), NULL);
    }
    VEC_FREE(text);
    VEC_FREE(moves);
    return ok;
}

/* Prepares the request of a line of its own, whose value is thrown away. */
static bool prepare_line(void *data, const char *line, CommandRequest *request) {
    const Console *outer = data;
    Console *console = ARENA_NEW(outer->arena, Console);
    if (!console_begin(console, outer, line, outer->reply))
        return false;
    request->text = console->line;
    request->guest = console->guest;
    request->in_view = console_is_in_view(console);
    return console->command->prepare
               ? console->command->prepare(console, request)
               : console_fail(
                     console,
                     "'%s' is not a command that changes the world; give use, choose, set, spawn, "
                     "delete, send or refresh",
                     console->command->name);
}

static bool reply_changes(const Console *console, bool ok, Changes *changes) {
    text_cut(&console->reply->text, 0);
    text_cut(&console->reply->json, 0);
    reply_list(console->reply);
    changes_print(&console->engine->world, changes, reply_item, console->reply);
    VEC_FREE(*changes);
    return ok;
}

bool run_preview(Console *console) {
    const char *line = console_rest(console);
    CommandRequest request = {0};
    Changes changes = {0};
    if (!*line)
        return console_usage(console);
    bool ok = prepare_line(console, line, &request) &&
              console_conclude(console, match_preview(console->match, &request, &changes,
                                                      &console->reply->error));
    if (request.in_view)
        console->engine = match_seen_by(console->match, console->guest);
    return reply_changes(console, ok, &changes);
}

bool run_retry(Console *console) {
    Changes changes = {0};
    bool ok = console_end(console) &&
              match_retry(console->match, prepare_line, console, &changes, &console->reply->error);
    return reply_changes(console, ok, &changes);
}

bool run_step(Console *console) {
    Match *match = console->match;
    Engine *engine = match_engine(match);
    bool on = console_take(console, "on");
    bool off = !on && console_take(console, "off");
    if (!console_end(console))
        return false;
    if (on || off) {
        match->stepping = on;
        return on || !match->running || match_step(match, true, &console->reply->error);
    }
    if (!match->running)
        return console_fail(console, "no action is waiting to run; give %sa command first",
                            match->stepping ? "" : "'step on' and ");
    Text action = {0};
    action_print(&action, &engine->world, queue_at(&engine->queue, 0));
    reply_string(console->reply, text_string(&action));
    VEC_FREE(action);
    return match_step(match, false, &console->reply->error);
}

int32_t console_level_wanted(Console *console) {
    int64_t level = console->match->state->setup.level;
    if (same(console->command->name, "restart"))
        return console_end(console) ? (int32_t)level : 0;
    char *word = arena_string(console->arena, console_word(console));
    if (word && (same(lower_case(word), "next") || same(word, "previous"))) {
        level += *word == 'n' ? 1 : -1;
    } else if (!word || !parse_integer(word, &level)) {
        console_usage(console);
        return 0;
    }
    int32_t levels = engine_match(match_engine(console->match))->levels;
    if (level < 1 || level > levels) {
        console_fail(console, "there is no level %lld; they go from 1 to %d", (long long)level,
                     levels);
        return 0;
    }
    return console_end(console) ? (int32_t)level : 0;
}

bool run_level(Console *console) {
    Match *match = console->match;
    int32_t level = console_level_wanted(console);
    return level && match->loader.restart(match->loader.data, level, match->state->setup.seed,
                                          &console->reply->error);
}

bool run_reload(Console *console) {
    if (!console_end(console))
        return false;
    console->match->loader.reload(console->match->loader.data);
    return true;
}

bool run_save(Console *console) {
    Match *match = console->match;
    Report *report = &console->reply->error;
    if (console->words.count < 2)
        return console_usage(console);
    const char *path = console->words.count == 2 ? console_word(console) : console_rest(console);
    if (match_saved_commands(match) < 0)
        return console_fail(console, "this match keeps no save");
    return match->saver.copy(match->saver.data, path, report);
}
