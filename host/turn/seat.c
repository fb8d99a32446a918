#include "turn/seat.h"

#include "turn/run.h"
#include "turn/sealed.h"

const ChoiceArgs *seat_choice(const Engine *engine) {
    const Queue *queue = &engine->queue;
    bool waits = queue_count(queue) && queue_at(queue, 0)->op == ACT_CHOICE;
    return waits ? (const void *)queue_at(queue, 0)->args.bytes : NULL;
}

tw_name seat_to_move(const Engine *engine) {
    const ChoiceArgs *choice = seat_choice(engine);
    if (choice)
        return choice->seat;
    /* An edit, or another turn order while the round lay dormant, may have changed turn.seat. */
    const SealedRound *round = sealed_round(engine);
    const tw_name seat = engine_turn(engine)->seat;
    return round && round->waiting.count && !sealed_awaits(engine, seat)
               ? (tw_name)list_items(engine_pool(engine), round->waiting)[0]
               : seat;
}

bool seat_seals(const Engine *engine) { return sealed_round(engine) && !seat_choice(engine); }

tw_name seat_of_move(const Engine *engine, const Move *move) {
    const tw_name seat = seat_seals(engine)
                             ? (tw_name)world_attribute(&engine->world, move->use.actor, ATTR_SEAT)
                             : 0;
    return sealed_awaits(engine, seat) ? seat : seat_to_move(engine);
}

bool seat_has_move(const Engine *engine, tw_name seat) {
    if (engine_turn(engine)->over && !seat_choice(engine))
        return false;
    return seat_seals(engine) ? sealed_awaits(engine, seat) : seat == seat_to_move(engine);
}

void seat_actors(const Engine *engine, Objects *actors) {
    const World *world = &engine->world;
    const TurnState *turn = engine_turn(engine);
    if (world_alive(world, turn->actor))
        VEC_PUSH(*actors, turn->actor);
    else
        EACH_SLOT (slot, world_group(world, ATTR_SEAT, turn->seat))
            VEC_PUSH(*actors, handle_at(world, slot));
}

tw_object seat_first_actor(const Engine *engine) {
    const World *world = &engine->world;
    const TurnState *turn = engine_turn(engine);
    if (world_alive(world, turn->actor))
        return turn->actor;
    const uint32_t slot = bitset_next(world_group(world, ATTR_SEAT, turn->seat), 0);
    return slot == BITSET_END ? 0 : handle_at(world, slot);
}

const char *seat_on_level(const Engine *engine, tw_object actor, Arena *arena, const char *word) {
    int32_t level = world_where(&engine->world, actor).level;
    size_t length = strcspn(word, ".");
    const char *comma = memchr(word, ',', length);
    if (level <= 0 || !comma || strcspn(comma + 1, ",.") != strcspn(comma + 1, "."))
        return word;
    return arena_format(arena, "%.*s,%d%s", (int)length, word, level, word + length);
}

tw_object seat_default_actor(const Engine *engine, const Ability *ability, tw_object item) {
    CLEANUP(vec_free) Objects actors = {0};
    seat_actors(engine, &actors);
    tw_object chosen = actors.count ? actors.items[0] : 0;
    EACH (actor, actors) {
        if (ability_is_held(engine, &(Use){ability, *actor, item, {{0}}})) {
            chosen = *actor;
            break;
        }
    }
    return chosen;
}

static bool add_moves(Engine *engine, const Use *use, void *data) {
    const MoveList *list = data;
    if ((!list->only || use->ability == list->only) && seat_can_pay(engine, use) == TW_OK)
        ability_list_legal(engine, use, list);
    return !engine->failed;
}

tw_status seat_legal_uses(Engine *engine, const Ability *only, Moves *moves) {
    const World *world = &engine->world;
    const TurnState turn = *engine_turn(engine);
    MoveList list = {moves, moves->count, only};
    engine->failed = false;
    if (turn.over)
        return TW_OK;
    if (world_alive(world, turn.actor))
        ability_each_held(engine, turn.actor, add_moves, &list);
    else
        EACH_SLOT (slot, world_group(world, ATTR_SEAT, turn.seat))
            if (!ability_each_held(engine, handle_at(world, slot), add_moves, &list))
                break;
    return engine_status(engine);
}

tw_status seat_legal(Engine *engine, Moves *moves) {
    const ChoiceArgs *choice = seat_choice(engine);
    engine->failed = false;
    for (uint32_t i = 0; choice && i < choice->options.count; i++)
        VEC_PUSH(*moves,
                 (Move){.option = (tw_name)list_items(engine_pool(engine), choice->options)[i]});
    return choice ? TW_OK : seat_legal_uses(engine, NULL, moves);
}

tw_status seat_legal_checked(Engine *engine, Moves *moves) {
    seat_legal(engine, moves);
    EACH (move, *moves) {
        const Ability *ability = move->use.ability;
        if (engine->failed || !ability || !ability->trusted ||
            ability_call(engine, &move->use, IN_CHECK) != TW_REFUSED)
            continue;
        Frame frame = {.decl = &ability->decl, .callback = IN_CANDIDATES};
        CLEANUP(vec_free) Text text = {0};
        move_print(&text, engine, move);
        frame_enter(engine, &frame);
        engine_fail(
            engine,
            "it offered '%s', which its check refuses (%s); offer less, or take away TW_EXACT",
            text_string(&text), text_string(&engine->reason));
        frame_leave(engine, &frame, TW_FAILED);
    }
    return engine_status(engine);
}

static tw_status refuse_with_options(Engine *engine, const ChoiceArgs *choice,
                                     const char *problem) {
    const Catalog *catalog = engine->world.catalog;
    CLEANUP(vec_free) Text options = {0};
    field_print(&options, AS_TEXT, catalog->pool, NULL,
                schema_field(&catalog_rules(catalog)->choice_args, "options"), choice);
    engine_refuse(engine, "%s%s must choose one of: %s", problem,
                  catalog_text(catalog, choice->seat), text_string(&options));
    return TW_REFUSED;
}

static tw_status submit_answer(Engine *engine, tw_name option) {
    const ChoiceArgs *choice = seat_choice(engine);
    if (!choice)
        return engine_refuse(engine, "there is nothing to choose");
    if (list_find(engine_pool(engine), choice->options, option) < 0)
        return refuse_with_options(engine, choice, "that is no option; ");
    queue_pop(&engine->queue);
    Action then = *queue_pop(&engine->queue);
    then.extra = option;
    *queue_push_front(&engine->queue) = then;
    return TW_OK;
}

static tw_status check_turn(Engine *engine, tw_object actor) {
    const World *world = &engine->world;
    const TurnState *turn = engine_turn(engine);
    const char *seat = catalog_text(world->catalog, turn->seat);
    if (seat_choice(engine))
        return refuse_with_options(engine, seat_choice(engine), "first ");
    if (turn->over)
        return engine_refuse(engine, "the game is over");
    if (!actor)
        return engine_refuse(engine, "the seat '%s' has nothing to act with", seat);
    if (sealed_round(engine))
        return sealed_awaits(engine, (tw_name)world_attribute(world, actor, ATTR_SEAT))
                   ? TW_OK
                   : engine_refuse_for(engine, actor, "is not under a seat that has yet to move");
    if (actor == turn->actor)
        return TW_OK;
    if (world_attribute(world, actor, ATTR_SEAT) != turn->seat || !turn->seat)
        return engine_refuse_for(engine, actor, "is not under the seat to move, '%s'", seat);
    return world_alive(world, turn->actor)
               ? engine_refuse_for(engine, actor, "must wait for its turn")
               : TW_OK;
}

static tw_status submit_sealed(Engine *engine, void *use) { return sealed_submit(engine, use); }

tw_status seat_submit(Engine *engine, const Move *move) {
    if (!move->use.ability)
        return submit_answer(engine, move->option);
    Use use = move->use;
    tw_status status = check_turn(engine, use.actor);
    if (status == TW_OK && sealed_round(engine))
        return engine_perform(engine, submit_sealed, &use);
    if (status == TW_OK)
        status = ability_check_actor(engine, &use);
    if (status == TW_OK)
        status = seat_can_pay(engine, &use);
    if (status == TW_OK)
        status = ability_queue_use(engine, TW_APPEND, &use, (tw_trigger){0},
                                   engine_rules(engine)->by_seat);
    if (status == TW_OK && use.ability->cost)
        status = seat_queue_turn(engine, use.actor, use.ability->cost);
    return status;
}

tw_status seat_play(Engine *engine, const Move *move) {
    tw_status status = seat_submit(engine, move);
    if (status == TW_OK && engine_has_work(engine))
        status = engine_step(engine);
    return status == TW_OK ? engine_run(engine) : status;
}

static tw_status use_listed(Engine *engine, void *use) { return ability_use_listed(engine, use); }

/* With nothing before it in the queue, the use runs without being put there. */
tw_status seat_play_listed(Engine *engine, const Move *move) {
    const Use *use = &move->use;
    if (queue_count(&engine->queue) || sealed_round(engine))
        return seat_play(engine, move);
    if (!engine_spend(engine) ||
        (use->ability->cost && seat_queue_turn(engine, use->actor, use->ability->cost) != TW_OK))
        return TW_FAILED;
    const Action *outer = engine->action;
    const tw_name id = use->ability->decl.id;
    const Action action = {.owner = use->actor,
                           .actor = use->actor,
                           .item = use->item,
                           .ability = id,
                           .type = id,
                           .extra = engine_rules(engine)->by_seat,
                           .op = ACT_USE};
    engine->action = &action;
    const tw_status status = engine_perform(engine, use_listed, (void *)use);
    engine->action = outer;
    return status == TW_OK ? engine_run(engine) : status;
}

void move_print(Text *out, const Engine *engine, const Move *move) {
    const World *world = &engine->world;
    const Use *use = &move->use;
    const Ability *ability = use->ability;
    if (!ability) {
        text_format(out, "choose %s", catalog_text(world->catalog, move->option));
        return;
    }
    text_format(out, "use %s", ability->decl.name);
    for (size_t i = 0; i < ability->target_count; i++) {
        text_add(out, " ");
        value_print(out, AS_TEXT, engine_pool(engine), world,
                    &ability->target_schema.fields.items[i],
                    target_value(ability->targets[i].type, &use->targets[i]));
        if (ability->targets[i].type == TW_CELL && !use->targets[i].cell.level &&
            world_where(world, use->actor).level > 0)
            text_add(out, ",0");
    }
    Use plain = {ability, use->actor, 0, {{0}}};
    ability_is_held(engine, &plain);
    bool with = use->item && use->item != plain.item;
    if (use->actor != seat_default_actor(engine, ability, with ? use->item : 0)) {
        text_add(out, " by ");
        object_print(out, world, use->actor);
    }
    if (with) {
        text_add(out, " with ");
        object_print(out, world, use->item);
    }
}
