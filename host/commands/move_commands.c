/* The commands `use`, `choose` and `legal`. */
#include "commands/handlers.h"
#include "match/preview.h"
#include "match/seat_views.h"

static const char *targets_wanted(const CommandCall *call, const Ability *ability) {
    const char *text = arena_format(call->arena, "use %s", ability->decl.name);
    for (size_t i = 0; i < ability->target_count; i++) {
        tw_type type = ability->targets[i].type;
        text = arena_format(call->arena, "%s %s", text,
                            type == TW_CELL     ? "X,Y"
                            : type == TW_OBJECT ? "OBJECT"
                                                : "DIRECTION");
    }
    return text;
}

/* Any sort of target may be given as a direction, a cell or an object, if that singles it out. */
static bool read_target(CommandCall *call, Use *use, size_t index, const char *word) {
    const World *world = &call->engine->world;
    const TargetSpec *spec = &use->ability->targets[index];
    tw_target *target = &use->targets[index];
    tw_cell from = world_where(world, use->actor);
    word = seat_on_level(call->engine, use->actor, call->arena, word);
    target->direction = compass_step(world->geometry, from, compass_named(word));
    if (target->direction) {
        target->cell = cell_neighbour(world->geometry, from, target->direction);
    } else if (!cell_parse(word, &target->cell)) {
        if (!object_parse(&call->reading, word, &target->object))
            return spec->type == TW_OBJECT || !is_identifier(word)
                       ? call_parsed(call, false)
                       : call_fail(call, "'%s' is no %s; write: %s", word, type_name(spec->type),
                                   targets_wanted(call, use->ability));
        target->cell = world_where(world, target->object);
    }
    if (spec->type == TW_DIRECTION && !target->direction) {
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

bool prepare_use(CommandCall *call, CommandRequest *request) {
    Engine *engine = call->engine;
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
    if (!use->actor)
        use->actor = seat_default_actor(engine, use->ability, use->item);
    for (size_t i = 0; use->actor && i < targets.count; i++)
        if (!read_target(call, use, i, targets.items[i]))
            return false;
    return true;
}

bool prepare_choose(CommandCall *call, CommandRequest *request) {
    const char *option = call_word(call);
    request->move.option = option ? names_find(&call->match->pool->names, option) : 0;
    return option ? call_end(call) : call_usage(call);
}

bool run_legal(CommandCall *call) {
    Engine *engine = call->engine;
    Moves moves = {0};
    const SeatView *seat_view =
        call_on_seat_view(call) ? match_seat_view(call->match, call->guest) : NULL;
    bool its_move = !seat_view || seat_view->seat == seat_to_move(engine);
    bool ok = call_end(call) && (!its_move || seat_legal_checked(engine, &moves) == TW_OK ||
                                 call_fail(call, "%s", text_string(&engine->reason)));
    reply_list(call->reply);
    EACH (move, moves) {
        if (seat_view && !preview_is_real(seat_view, move))
            continue;
        Text text = {0};
        move_print(&text, engine, move);
        reply_item(call->reply, arena_take_text(call->arena, &text), NULL);
    }
    VEC_FREE(moves);
    return ok;
}
