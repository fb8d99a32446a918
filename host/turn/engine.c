#include "turn/engine.h"

#include "world/directions.h"
#include "world/schema_build.h"

#include <inttypes.h>

void engine_init_bare(Engine *engine, const Catalog *catalog, Heartbeat *heartbeat) {
    *engine = (Engine){
        .abi = catalog->abi,
        .frame = &engine->host_frame,
        .heartbeat = heartbeat ? heartbeat : &engine->own_heartbeat,
        .action = &engine->no_action,
        .host_frame = {.rights = ALL_GAME_RIGHTS},
    };
    arena_alloc(&engine->scratch, 1); /* so that the first block is never given back */
}

void engine_init(Engine *engine, const Catalog *catalog, Heartbeat *heartbeat) {
    engine_init_bare(engine, catalog, heartbeat);
    engine_bind(engine, catalog);
}

void engine_bind(Engine *engine, const Catalog *catalog) {
    World *world = &engine->world;
    engine->abi = catalog->abi; /* a catalog that was read from a save has none */
    engine->parsed = NULL;
    world_bind(world, catalog);
    world->has_fog = catalog_nth(catalog, SPACE_VISIBILITY, 0) != NULL;
    world->hides = world->has_fog;
    world->masks_objects = false;
    EACH_DECL (const Part, part, catalog, TW_SPACE_PART) {
        world->masks_objects |= part->hides_object;
        world->hides |=
            part->secrecy != SECRET_FROM_NONE || part->always_masked || part->hides_object;
    }
}

void *engine_edit_game(Engine *engine, tw_name part) {
    World *world = &engine->world;
    Column *column = world_column(world, part);
    uint8_t *row = world_edit(world, column, TW_GAME);
    return row ? row : world_add(world, column, TW_GAME, column->part->schema.initial);
}

void engine_free(Engine *engine) {
    world_free(&engine->world);
    queue_free(&engine->queue);
    arena_free(&engine->scratch);
    arena_free(&engine->parsed_arena);
    EACH (record, engine->backlog)
        record_free(record);
    VEC_FREE(engine->backlog);
    VEC_FREE(engine->yielded);
    VEC_FREE(engine->urgent);
    VEC_FREE(engine->found);
    VEC_FREE(engine->dying);
    VEC_FREE(engine->candidates);
    VEC_FREE(engine->reason);
}

static const char *const callback_names[] = {
    "host",     "set-up",       "section",       "map format", "action",    "check of",
    "use of",   "refresh of",   "candidates of", "look at",    "processor", "bulk processor",
    "listener", "turn order",   "behaviour",     "panel",      "command",   "visibility",
    "bot",      "migration of", "notation of"};

tw_status engine_fail(Engine *engine, const char *format, ...) {
    va_list args;
    va_start(args, format);
    if (engine->building) {
        report_vadd(engine->building->report, engine->building->origin, format, args);
    } else if (!engine->failed) {
        const Decl *decl = engine->frame->decl;
        Text text = {0};
        if (decl && engine->frame->callback != IN_MAP_FORMAT) {
            if (decl->origin.line)
                text_format(&text, "%s:%d: ", decl->origin.file, decl->origin.line);
            text_format(&text,
                        "plugin '%s', %s '%s': ", decl->plugin ? decl->plugin->decl.name : "host",
                        callback_names[engine->frame->callback], decl->name);
        }
        text_vformat(&text, format, args);
        free(engine->reason.items);
        engine->reason = text;
        engine->failed = true;
    }
    va_end(args);
    return TW_FAILED;
}

tw_status engine_refuse_for(Engine *engine, tw_object object, const char *format, ...) {
    if (engine->failed)
        return TW_FAILED;
    text_cut(&engine->reason, 0);
    if (engine->quiet)
        return TW_REFUSED;
    engine->reason_is_plain = false;
    if (object) {
        object_print(&engine->reason, &engine->world, object);
        text_add(&engine->reason, " ");
    }
    va_list args;
    va_start(args, format);
    text_vformat(&engine->reason, format, args);
    va_end(args);
    return TW_REFUSED;
}

tw_status engine_fail_in_chain(Engine *engine, const char *problem, const char *cure) {
    CLEANUP(vec_free) Text chain = {0};
    if (engine->record && !engine->failed)
        record_print_chain(&chain, &engine->world, engine->record, engine->step, " <- ");
    engine_fail(engine, "%s%s%s; %s", problem, chain.count ? ", in the chain: " : "",
                text_string(&chain), cure);
    return TW_FAILED;
}

tw_status engine_overspent(Engine *engine) {
    if (engine->failed)
        return TW_FAILED;
    const char *problem = arena_format(
        &engine->scratch, "the command went over its budget of %" PRId64 " actions and events",
        engine_rules(engine)->budget);
    return engine_fail_in_chain(engine, problem, "end the chain, or raise [game] budget");
}

void engine_too_deep(Engine *engine) {
    engine_fail_in_chain(engine, "events and uses went over 64 deep",
                         "break the loop, or yield an action, which takes no depth");
}

void engine_deny(Engine *engine, Right right, const char *function) {
    const Frame *frame = engine->frame;
    const char *why = right == MAY_DECLARE          ? "it belongs in tw_setup"
                      : frame->rights & MAY_DECLARE ? "no world exists during set-up"
                      : !frame->rights              ? "a migration sees only its part"
                      : frame->rights & MAY_EDIT    ? "a bulk processor may only edit parts"
                                                    : "this callback may only read";
    engine_fail(engine, "%s cannot be called here: %s", function, why);
}

tw_value engine_deny_read(Engine *engine, tw_name filter, const char *function) {
    if (engine_may(engine, MAY_READ, function) && filter)
        engine_unknown(engine, SPACE_FILTER, filter, function);
    return 0;
}

void *engine_detail(Engine *engine, Callback callback, const char *function) {
    if (engine->frame->callback == callback)
        return engine->frame->detail;
    engine_fail(engine, "%s cannot be called from this sort of callback", function);
    return NULL;
}

void engine_unknown(Engine *engine, tw_space space, tw_name id, const char *function) {
    const Catalog *catalog = engine_catalog(engine);
    if (!id)
        engine_fail(engine, "%s was given a %s that was never set; get its id with TW_ID", function,
                    space_name(catalog, space));
    else if (space == SPACE_FILTER && id == PARSED_FILTER)
        engine_fail(engine, "%s needs a filter that was made in set-up", function);
    else
        engine_fail(engine, "%s: %s", function,
                    catalog_unknown(catalog, &engine->scratch, space, catalog_text(catalog, id)));
}

bool engine_take(Engine *engine, void *copy, size_t size, const void *given, const char *function) {
    if (sized_copy(copy, size, given))
        return true;
    engine_fail(engine,
                "%s was given a struct that is null, has no `size`, or uses members of a later "
                "ABI; make it with TW_DESC and this host's headers",
                function);
    return false;
}

bool engine_give(Engine *engine, void *wanted, const void *own, size_t size, const char *function) {
    const uint32_t room = wanted ? *(const uint32_t *)wanted : 0;
    if (room < sizeof room || room > LARGEST_STRUCT) {
        engine_fail(engine, "%s was given a struct that is null or has no `size`", function);
        return false;
    }
    memcpy(wanted, own, LESSER(room, size));
    if (room > size)
        memset((uint8_t *)wanted + size, 0, room - size);
    *(uint32_t *)wanted = room;
    return true;
}

Catalog *engine_declaring(Engine *engine, void *copy, size_t size, const void *given,
                          const char *function) {
    bool ok = engine_may(engine, MAY_DECLARE, function) &&
              (!copy || engine_take(engine, copy, size, given, function));
    return ok ? engine->building : NULL;
}

/* `field` is null if there is none with the argument's name. */
RARE static void reject_argument(Engine *engine, const Decl *owner, const Schema *schema,
                                 const Field *field, const tw_arg *arg) {
    const char *name = arg && arg->name ? arg->name : "";
    if (arg && field)
        engine_fail(engine, "%s.%s cannot hold %" PRId64, owner->name, name, arg->value);
    else
        engine_fail(engine, "'%s' has no field '%s'; %s", owner->name, name,
                    schema_hint(schema, &engine->scratch, name));
}

uint8_t *engine_fill_row(Engine *engine, const Decl *owner, const Schema *schema,
                         const tw_arg *args, size_t count) {
    const Pool *pool = engine_pool(engine);
    uint8_t *row =
        arena_copy(&engine->scratch, world_initial_row(&engine->world, schema), schema->size);
    for (size_t i = 0; i < count; i++) {
        const Field *field = args && args[i].name ? schema_field(schema, args[i].name) : NULL;
        if (UNLIKELY(!field || !field_holds(pool, field, args[i].value))) {
            reject_argument(engine, owner, schema, field, args ? &args[i] : NULL);
            return NULL;
        }
        field_store(field, row, 0, args[i].value);
    }
    return row;
}

void meter_charge(Engine *engine) {
    Meter *meter = engine->meter;
    const Decl *running = engine->frame->decl;
    tw_name plugin = running && running->plugin ? running->plugin->decl.id : 0;
    double now = meter->clock_ms();
    VEC_REACH(meter->spent, plugin);
    meter->spent.items[plugin] += now - meter->since;
    meter->since = now;
}

tw_status frame_unusual_status(Engine *engine, tw_status status) {
    if (engine->building)
        return status;
    if (status != TW_OK && status != TW_REFUSED)
        engine_fail(engine, "it returned the status %d with no reason; return tw_fail(tw, ...)",
                    status);
    return engine->failed ? TW_FAILED : status;
}

tw_objects engine_take_found(Engine *engine) {
    static const tw_object none[1];
    size_t count = engine->found.count;
    if (!count)
        return (tw_objects){none, 0};
    engine->found.count = 0;
    return (tw_objects){
        arena_copy(&engine->scratch, engine->found.items, count * sizeof(tw_object)), count};
}

tw_objects engine_contents(Engine *engine, tw_object holder) {
    const World *world = &engine->world;
    if (!world->objects.items[slot_of(holder)].contents)
        return (tw_objects){0};
    EACH_IN_RING (slot, world, world->objects.items[slot_of(holder)].contents)
        VEC_PUSH(engine->found, handle_at(world, slot));
    return engine_take_found(engine);
}
