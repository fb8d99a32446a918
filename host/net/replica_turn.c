/* What the server offers the seat, in the shapes that aiming and the ability bar use. */
#include "net/replica.h"
#include "world/footprint.h"

static void keep_text(Catalog *catalog, const char **own, const char *text) {
    if (!*own || !same(*own, text))
        *own = *text ? arena_string(&catalog->arena, text) : NULL;
}

/* The client's copy of an ability is never run. It gets the server's title, help and targets. */
static const Ability *take_ability(Replica *replica, const cJSON *item) {
    Catalog *catalog = replica->match->state->catalog;
    const cJSON *types = json_get(item, "targets");
    Ability *ability = replica_declare(replica, TW_SPACE_ABILITY,
                                       replica_name(replica, item, "name"), sizeof(Ability));
    if (!ability || cJSON_GetArraySize(types) > TW_MAX_TARGETS || replica_offered(replica, ability))
        return NULL;
    keep_text(catalog, &ability->title, json_get_text(&replica->arena, item, "title"));
    keep_text(catalog, &ability->about, json_get_text(&replica->arena, item, "about"));
    ability->unlisted = cJSON_IsFalse(json_get(item, "listed"));
    ability->target_count = 0;
    EACH_JSON (each, types) {
        tw_type type = cJSON_IsString(each) ? type_named(each->valuestring) : TW_CELL;
        ability->targets[ability->target_count++].type =
            type == TW_OBJECT || type == TW_DIRECTION || target_is_value(type) ? type : TW_CELL;
    }
    return ability;
}

static bool take_use(Replica *replica, const cJSON *item, Use *use) {
    const World *world = &match_engine(replica->match)->world;
    use->actor = replica_as(replica, TW_OBJECT, cJSON_GetArrayItem(item, 1));
    use->item = replica_as(replica, TW_OBJECT, cJSON_GetArrayItem(item, 2));
    bool ok = world_alive(world, use->actor) && (!use->item || world_alive(world, use->item));
    for (size_t i = 0; i < use->ability->target_count; i++) {
        tw_type type = use->ability->targets[i].type;
        tw_target *target = &use->targets[i];
        *target = target_from_value(
            type, replica_as(replica, type, cJSON_GetArrayItem(item, 3 + (int)i)));
        if (type == TW_OBJECT)
            target->cell = world_gap(world, use->actor, target->object).to;
        if (type == TW_DIRECTION)
            target->cell = world_beside(world, use->actor, target->direction);
        ok &= type == TW_OBJECT ? world_alive(world, target->object)
              : type == TW_CELL ? world_cell(world, target->cell) != NULL
                                : type == TW_INT64 || target_value(type, target);
    }
    return ok;
}

static void take_offer(Replica *replica, const cJSON *item, const Words *legal) {
    Arena *arena = &replica->arena;
    Offered offered = {take_ability(replica, item), .reason = json_get_text(arena, item, "reason")};
    if (!offered.ability)
        return;
    EACH_JSON (each, json_get(item, "uses")) {
        Use use = {.ability = offered.ability};
        uint64_t index = (uint64_t)json_as_integer(cJSON_GetArrayItem(each, 0));
        if (index < legal->count && take_use(replica, each, &use)) {
            VEC_PUSH_IN(arena, offered.moves, (Move){.use = use});
            VEC_PUSH_IN(arena, offered.commands, legal->items[index]);
        }
    }
    EACH_JSON (each, json_get(item, "unable"))
        VEC_PUSH_IN(arena, offered.unable,
                    (Unable){replica_get(replica, each, "actor", TW_OBJECT),
                             json_get_text(arena, each, "reason")});
    VEC_PUSH_IN(arena, replica->offered, offered);
}

/* As in a seat view, a waiting choice is all that the queue holds. */
static void take_choice(Replica *replica, const cJSON *turn, const Words *legal) {
    Engine *engine = match_engine(replica->match);
    Pool *pool = engine_pool(engine);
    ChoiceArgs choice = {
        replica->seat, (tw_name)replica_as(replica, TW_TEXT, json_get(turn, "prompt")), {0}};
    EACH (command, *legal) {
        cJSON option = {.type = cJSON_String,
                        .valuestring =
                            arena_string(&replica->arena, after_prefix(*command, "choose "))};
        if (option.valuestring)
            choice.options = list_push(pool, choice.options, replica_as(replica, TW_NAME, &option));
    }
    engine->queue.head = engine->queue.tail;
    if (!choice.options.count)
        return;
    Action waiting = {.op = ACT_CHOICE, .owner = TW_GAME};
    action_set_args(pool, &waiting, &choice, sizeof choice);
    *queue_push_back(&engine->queue) = waiting;
}

void replica_take_turn(Replica *replica, const cJSON *turn) {
    const cJSON *abilities = json_get(turn, "abilities");
    /* Between its moves the seat's abilities stay in their places, with nothing to aim at. */
    Replica old = *replica;
    replica->arena = (Arena){0};
    memset(&replica->offered, 0, sizeof replica->offered);
    for (size_t i = 0; !abilities && i < old.offered.count; i++)
        VEC_PUSH_IN(&replica->arena, replica->offered,
                    (Offered){old.offered.items[i].ability, .reason = "it is not your move"});
    arena_free(&old.arena);
    Words legal = {0};
    EACH_JSON (each, json_get(turn, "legal")) {
        const char *text = cJSON_IsString(each) ? each->valuestring : "";
        VEC_PUSH_IN(&replica->arena, legal,
                    arena_slice(&replica->arena, text, strcspn(text, "\r\n")));
    }
    EACH_JSON (each, abilities)
        take_offer(replica, each, &legal);
    take_choice(replica, turn, &legal);
}

const Offered *replica_offered(const Replica *replica, const Ability *ability) {
    EACH (offered, replica->offered)
        if (offered->ability == ability)
            return offered;
    return NULL;
}

bool offered_to(const Offered *offered, tw_object actor) {
    for (size_t i = 0; offered && i < offered->moves.count; i++)
        if (offered->moves.items[i].use.actor == actor)
            return true;
    return false;
}

const char *replica_command(const Replica *replica, const Use *use) {
    const Offered *offered = replica_offered(replica, use->ability);
    for (size_t i = 0; offered && i < offered->moves.count; i++) {
        const Use *own = &offered->moves.items[i].use;
        if (own->actor == use->actor && own->item == use->item &&
            !memcmp(own->targets, use->targets, use->ability->target_count * sizeof(tw_target)))
            return offered->commands.items[i];
    }
    return NULL;
}
