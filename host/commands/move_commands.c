/* The commands `use`, `choose`, `play` and `legal`. */
#include "commands/handlers.h"
#include "match/preview.h"
#include "match/seat_views.h"
#include "turn/notation.h"
#include "world/footprint.h"

static const char *targets_wanted(const CommandCall *call, const Ability *ability) {
    const char *text = arena_format(call->arena, "use %s", ability->decl.name);
    for (size_t i = 0; i < ability->target_count; i++) {
        tw_type type = ability->targets[i].type;
        text = arena_format(call->arena, "%s %s", text,
                            type == TW_CELL     ? "X,Y"
                            : type == TW_OBJECT ? "OBJECT"
                            : type == TW_NAME   ? "NAME"
                            : type == TW_INT64  ? "NUMBER"
                                                : "DIRECTION");
    }
    return text;
}

/* A target on the map may be given as a direction, a cell or an object, if that singles it out. */
static bool read_target(CommandCall *call, Use *use, size_t index, const char *word) {
    const World *world = &call->engine->world;
    const TargetSpec *spec = &use->ability->targets[index];
    tw_target *target = &use->targets[index];
    if (target_is_value(spec->type))
        return call_value_target(call, spec, word, target);
    word = seat_on_level(call->engine, use->actor, call->arena, word);
    target->direction =
        compass_step(world->geometry, world_where(world, use->actor), compass_named(word));
    if (target->direction) {
        target->cell = world_beside(world, use->actor, target->direction);
    } else if (!cell_parse(word, &target->cell)) {
        if (!object_parse(&call->reading, word, &target->object))
            return spec->type == TW_OBJECT || !is_identifier(word)
                       ? call_parsed(call, false)
                       : call_fail(call, "'%s' is no %s; write: %s", word, type_name(spec->type),
                                   targets_wanted(call, use->ability));
        target->cell = world_gap(world, use->actor, target->object).to;
    }
    if (spec->type == TW_DIRECTION && !target->direction) {
        const tw_cell from = world_nearest(world, use->actor, target->cell);
        target->direction = cell_toward(world->geometry, from, target->cell);
        if (!target->direction ||
            !tw_same_cell(cell_neighbour(world->geometry, from, target->direction), target->cell))
            return call_fail(call, "%s is not next to the actor; give a direction", word);
    }
    if (spec->type == TW_OBJECT && !target->object) {
        target->object = filter_first_at(world, spec->filter, use->actor, target->cell);
        target->object =
            target->object ? target->object : filter_first_at(world, NULL, 0, target->cell);
        return target->object || call_fail(call, "there is nothing at %s", word);
    }
    return true;
}

static bool read_targets(CommandCall *call, Use *use, const Words *words) {
    for (size_t i = 0; use->actor && i < words->count; i++)
        if (!read_target(call, use, i, words->items[i]))
            return false;
    return true;
}

/* Reports nothing. A check that fails counts as passed, so that making the move reports it. */
static bool is_legal_for(const CommandCall *call, Use use, tw_object actor, const Words *targets) {
    Engine *engine = call->engine;
    CLEANUP(reply_free) Reply unheard = {0};
    CommandCall trial = *call;
    trial.reply = &unheard;
    use.actor = actor;
    engine->failed = false;
    const bool legal = ability_is_held(engine, &use) && read_targets(&trial, &use, targets) &&
                       seat_can_pay(engine, &use) != TW_REFUSED &&
                       ability_check(engine, &use) != TW_REFUSED;
    engine->failed = false;
    return legal;
}

/* For a use with no `by`: the seat's first object that has the ability, unless that one cannot make
 * the move and just one other can. */
static bool find_actor(CommandCall *call, Use *use, const Words *targets) {
    Engine *engine = call->engine;
    CLEANUP(vec_free) Objects actors = {0};
    Words able = {0};
    seat_actors(engine, &actors);
    use->actor = seat_default_actor(engine, use->ability, use->item);
    if (actors.count > 1 && !is_legal_for(call, *use, use->actor, targets)) {
        EACH (actor, actors) {
            if (is_legal_for(call, *use, *actor, targets)) {
                use->actor = *actor;
                VEC_PUSH_IN(call->arena, able, object_text(call->arena, &engine->world, *actor));
            }
        }
    }
    return able.count < 2 ||
           call_fail(call, "%zu objects can do that; say which, as with 'by %s' or 'by %s'",
                     able.count, able.items[0], able.items[1]);
}

bool prepare_use(CommandCall *call, CommandRequest *request) {
    Use *use = &request->move.use;
    const char *name = call_word(call);
    if (!name)
        return call_usage(call);
    use->ability = call_declared(call, TW_SPACE_ABILITY, name);
    if (!use->ability)
        return false;
    Words targets = {0};
    while (call->next < call->words.count) {
        tw_object *named = call_take(call, "by")     ? &use->actor
                           : call_take(call, "with") ? &use->item
                                                     : NULL;
        if (named && !call_object(call, call_word(call), named))
            return false;
        if (!named)
            VEC_PUSH_IN(call->arena, targets, call_word(call));
    }
    if (targets.count != use->ability->target_count)
        return call_fail(call, "%s takes %zu target%s; write: %s", use->ability->decl.name,
                         use->ability->target_count, use->ability->target_count == 1 ? "" : "s",
                         targets_wanted(call, use->ability));
    return (use->actor || find_actor(call, use, &targets)) && read_targets(call, use, &targets);
}

bool prepare_choose(CommandCall *call, CommandRequest *request) {
    const char *option = call_word(call);
    request->move.option = option ? names_find(&call->match->pool->names, option) : 0;
    return option ? call_end(call) : call_usage(call);
}

static const SeatView *seat_view_of(const CommandCall *call) {
    return call_on_seat_view(call) ? match_seat_view(call->match, call->guest) : NULL;
}

static bool is_givers_move(const CommandCall *call) {
    const SeatView *seat_view = seat_view_of(call);
    return !seat_view || seat_view->seat == seat_to_move(call->engine);
}

/* The moves that the giver may make, and the text of each, in the call's arena. */
static bool list_legal(const CommandCall *call, bool in_notation, Moves *moves, Words *texts) {
    Engine *engine = call->engine;
    const SeatView *seat_view = seat_view_of(call);
    if (!is_givers_move(call))
        return true;
    CLEANUP(vec_free) Moves all = {0};
    seat_legal_checked(engine, &all);
    EACH (move, all) {
        if (engine->failed || (seat_view && !preview_is_real(seat_view, move)))
            continue;
        Text text = {0};
        if (in_notation)
            notation_print(&text, engine, move);
        else
            move_print(&text, engine, move);
        VEC_PUSH_IN(call->arena, *moves, *move);
        VEC_PUSH_IN(call->arena, *texts, arena_take_text(call->arena, &text));
    }
    return !engine->failed || call_fail_by_rule(call);
}

bool run_legal(CommandCall *call) {
    Moves moves = {0};
    Words texts = {0};
    const bool in_notation = call_take(call, "notation");
    if (!call_end(call) || !list_legal(call, in_notation, &moves, &texts))
        return false;
    reply_list(call->reply);
    EACH (text, texts)
        reply_item(call->reply, *text, NULL);
    return true;
}

/* A word typed alone is taken for a move, so it may have been meant as a command. */
static bool refuse_text(const CommandCall *call, const char *text) {
    const Engine *engine = call->engine;
    Nearest nearest = {.wrong = text};
    const Command *command = command_find(call->catalog, call->arena, &nearest);
    if (command)
        return call_fail(call, "'%.60s' is no legal move; for the command, write: %s%s%s", text,
                         command->name, *command->usage ? " " : "", command->usage);
    const char *hint = nearest_hint(&nearest, call->arena, NULL);
    if (hint)
        return call_fail(call, "'%.60s' is no legal move; %s", text, hint);
    if (engine_turn(engine)->over && !seat_choice(engine))
        return call_fail(call, "the game is over");
    return is_givers_move(call)
               ? call_fail(call, "'%.60s' is no legal move; 'legal notation' lists them", text)
               : call_fail(call, "it is the move of '%s'",
                           catalog_text(call->catalog, seat_to_move(engine)));
}

static Moves moves_written(const CommandCall *call, const Moves *moves, const Words *texts,
                           const char *text, int (*compare)(const char *a, const char *b)) {
    Moves found = {0};
    for (size_t i = 0; i < moves->count; i++)
        if (compare(texts->items[i], text) == 0)
            VEC_PUSH_IN(call->arena, found, moves->items[i]);
    return found;
}

/* Letter case counts only where it tells two moves apart, as in chess's Bxc3 and bxc3. */
bool prepare_play(CommandCall *call, CommandRequest *request) {
    const char *text = call_word(call);
    if (!text)
        return call_usage(call);
    for (const char *word; (word = call_word(call));)
        text = arena_format(call->arena, "%s %s", text, word);
    Moves moves = {0};
    Words texts = {0};
    if (!guest_may_move(call->guest, &call->reply->error) ||
        !list_legal(call, true, &moves, &texts))
        return false;
    Moves found = moves_written(call, &moves, &texts, text, strcmp);
    if (!found.count)
        found = moves_written(call, &moves, &texts, text, strcasecmp);
    if (!found.count)
        return refuse_text(call, text);
    Text command = {0};
    request->move = found.items[0];
    move_print(&command, call->engine, &request->move);
    request->text = arena_take_text(call->arena, &command);
    return found.count == 1 ||
           call_fail(call, "'%.60s' could be any of %zu moves; give one as a command, such as '%s'",
                     text, found.count, request->text);
}
