/* The commands that only look. */
#include "commands/console.h"
#include "match/seat_views.h"
#include "turn/event.h"
#include "visibility/seat_view_state.h"
#include "world/journal.h"

#include <inttypes.h>

static bool parse_index(Reading *reading, const char *bracket, const Field *field, int64_t *index) {
    if (ends_with(bracket, "]") &&
        parse_integer(arena_slice(reading->arena, bracket + 1, strlen(bracket) - 2), index) &&
        *index >= 0 && *index < field->length)
        return true;
    return reading_fail(reading, "%s has no element %s; give [0] to [%u]", field->name, bracket,
                        field->length - 1);
}

bool place_parse(Reading *reading, const char *text, Place *place) {
    const Catalog *catalog = reading->world->catalog;
    const char *dot = strchr(text, '.');
    if (!dot || !strchr(dot + 1, '.'))
        return reading_fail(
            reading, "'%s' names no value; write OBJECT.PART.FIELD, such as hero.life.hp", text);
    const char *holder = arena_slice(reading->arena, text, (size_t)(dot - text));
    const char *name = arena_slice(reading->arena, dot + 1, strcspn(dot + 1, "["));
    if (!object_parse(reading, holder, &place->object))
        return false;
    const FieldPath *path = catalog_find(catalog, TW_SPACE_FIELD, name);
    if (!path)
        return reading_fail(reading, "%s",
                            catalog_unknown(catalog, reading->arena, TW_SPACE_FIELD, name));
    if (path->field->dormant)
        return reading_fail(reading, "%s lies dormant; its values wait until it is declared again",
                            path->decl.name);
    place->path = world_resolve(reading->world, place->object, path);
    if (!place->path)
        return reading_fail(reading, "%s has no %s; 'show %s' lists what it has", holder,
                            path->part->decl.name, holder);
    place->index = -1;
    return !strchr(dot, '[') ||
           parse_index(reading, strchr(dot, '['), place->path->field, &place->index);
}

static void place_print(Text *out, Style style, const World *world, const Place *place) {
    const Field *field = place->path->field;
    if (place->index < 0 && field->length > 1)
        field_print(out, style, world->catalog->pool, world, field,
                    world_get(world, place->object, place->path->part->decl.id));
    else
        value_print(
            out, style, world->catalog->pool, world, field,
            world_read(world, place->object, place->path, (uint32_t)GREATER(place->index, 0)));
}

bool console_place(Console *console, Place *place) {
    Reading reading = console_reading(console);
    const char *text = console_word(console);
    if (!text || console_word(console))
        return console_usage(console);
    return place_parse(&reading, console_on_level(console, text), place) ||
           console_fail(console, "%s", reading.error);
}

bool run_get(Console *console) {
    const World *world = &console->engine->world;
    Place place = {0};
    if (!console_place(console, &place) || !place.path)
        return false;
    place_print(&console->reply->text, AS_TEXT, world, &place);
    place_print(&console->reply->json, AS_JSON, world, &place);
    return true;
}

static void show_part(Reply *reply, const World *world, tw_object object, const Part *part) {
    text_format(&reply->text, "%s%s%s", reply->text.count ? "\n" : "", part->decl.name,
                part->dormant ? " (dormant)" : "");
    text_add(&reply->json, reply->json.count ? "," : "{");
    text_json(&reply->json, part->decl.name);
    text_add(&reply->json, ":{");
    EACH (field, part->schema.fields) {
        if (field->dormant)
            break;
        const Place place = {object, path_of_field(world->catalog, field), -1};
        text_format(&reply->text, " %s=", field->name);
        place_print(&reply->text, AS_TEXT, world, &place);
        text_add(&reply->json, field == part->schema.fields.items ? "" : ",");
        text_json(&reply->json, field->name);
        text_add(&reply->json, ":");
        place_print(&reply->json, AS_JSON, world, &place);
    }
    text_add(&reply->json, "}");
}

bool run_show(Console *console) {
    const World *world = &console->engine->world;
    tw_object object;
    if (!console_object(console, console_word(console), &object) || !console_end(console))
        return false;
    EACH_DECL (const Part, part, world->catalog, TW_SPACE_PART)
        if (part->sort != PART_INTERFACE && world_has(world, object, part))
            show_part(console->reply, world, object, part);
    text_add(&console->reply->json, "}");
    return true;
}

bool console_event(Console *console, tw_object *object, const Event **event, void **row) {
    const Catalog *catalog = console->match->state->catalog;
    if (console->words.count < 3)
        return console_usage(console);
    if (!console_object(console, console_word(console), object))
        return false;
    const char *name = console_word(console);
    *event = catalog_find(catalog, TW_SPACE_EVENT, name);
    if (!*event)
        return console_fail(console, "%s",
                            catalog_unknown(catalog, console->arena, TW_SPACE_EVENT, name));
    const Schema *fields = &(*event)->fields;
    *row = arena_copy(console->arena, fields->initial, fields->size);
    for (const char *word; (word = console_word(console));) {
        const char *key = arena_slice(console->arena, word, strcspn(word, "="));
        const Field *field = schema_field(fields, key);
        Reading reading = console_reading(console);
        if (!word[strlen(key)])
            return console_usage(console);
        if (!field)
            return console_fail(console, "the event '%s' has no field '%s'; %s", name, key,
                                schema_hint(fields, console->arena, key));
        if (!field_assign(&reading, field, *row, INI_SET, word + strlen(key) + 1))
            return console_fail(console, "%s", reading.error);
    }
    return true;
}

bool run_ask(Console *console) {
    Engine *engine = console->engine;
    tw_object object = 0;
    const Event *event = NULL;
    void *row = NULL;
    if (!console_event(console, &object, &event, &row) || !event)
        return false;
    if (!event->question || !event->fields.fields.count)
        return console_fail(console, "'%s' is no question with an answer; use 'send'",
                            event->decl.name);
    engine->failed = false;
    if (event_send(engine, event, object, row) != TW_OK)
        return console_fail(console, "%s", text_string(&engine->reason));
    field_print(&console->reply->text, AS_TEXT, console->match->pool, &engine->world,
                event->fields.fields.items, row);
    field_print(&console->reply->json, AS_JSON, console->match->pool, &engine->world,
                event->fields.fields.items, row);
    return true;
}

/* Terms such as `hostile` and `within` are seen from the object that is to act. */
bool console_find(Console *console, Objects *found) {
    const Engine *engine = console->engine;
    Reading reading = console_reading(console);
    Filter filter = {0};
    if (!filter_compile(&reading, engine->world.catalog, console_rest(console), &filter))
        return console_fail(console, "%s", reading.error);
    filter_find(&engine->world, &filter, seat_first_actor(engine), found);
    return true;
}

bool run_find(Console *console) {
    Objects found = {0};
    Text name = {0};
    bool ok = console_find(console, &found);
    if (same(console->command->name, "count")) {
        text_format(&console->reply->text, "%zu", found.count);
        text_format(&console->reply->json, "%zu", found.count);
    } else {
        reply_list(console->reply);
        EACH (object, found) {
            text_cut(&name, 0);
            object_print(&name, &console->engine->world, *object);
            reply_item(console->reply, text_string(&name), NULL);
        }
    }
    VEC_FREE(name);
    VEC_FREE(found);
    return ok;
}

void reply_lines(const Console *console, Text *lines) {
    reply_list(console->reply);
    for (const char *at = text_string(lines); *at; at += *at == '\n') {
        size_t length = strcspn(at, "\n");
        reply_item(console->reply, arena_slice(console->arena, at, length), NULL);
        at += length;
    }
    VEC_FREE(*lines);
}

bool run_map(Console *console) {
    const Engine *engine = console->engine;
    const char *word = console_word(console);
    int64_t level = level_in_play(engine);
    if ((word && !parse_integer(word, &level)) || console_word(console))
        return console_usage(console);
    if ((uint64_t)level >= engine->world.levels.count)
        return console_fail(console,
                            "the grid has no level %" PRId64 "; it has %zu, counted from 0", level,
                            engine->world.levels.count);
    Text rows = {0};
    map_print(&rows, &engine->world, (int32_t)level);
    reply_lines(console, &rows);
    return true;
}

bool run_queue(Console *console) {
    const Engine *engine = console->engine;
    Text lines = {0};
    size_t count = queue_count(&engine->queue);
    for (size_t i = 0; i < (console_is_in_view(console) ? LESSER(count, 1) : count); i++) {
        if (!action_is_dropped(&engine->world, queue_at(&engine->queue, i))) {
            action_print(&lines, &engine->world, queue_at(&engine->queue, i));
            text_add(&lines, "\n");
        }
    }
    reply_lines(console, &lines);
    return console_end(console);
}

/* A new view's ids depend only on what it holds, and so does its hash. */
static uint64_t hash_of_view(Match *match, const Guest *guest) {
    SeatView *seat_view =
        seat_view_new(match_engine(match), match_seat_view(match, guest)->seat, false);
    uint64_t hash = world_hash(&seat_view->view.world);
    seat_view_free(seat_view);
    return hash;
}

bool run_hash(Console *console) {
    reply_string(console->reply, arena_format(console->arena, "%016" PRIx64,
                                              console_is_in_view(console)
                                                  ? hash_of_view(console->match, console->guest)
                                                  : engine_hash(console->engine)));
    return console_end(console);
}

bool run_result(Console *console) {
    const Engine *engine = console->engine;
    const TurnState *turn = engine_turn(engine);
    Reply *reply = console->reply;
    result_print(&reply->text, engine);
    text_add(&reply->text, turn->over ? "" : "playing");
    text_format(&reply->json, "{\"over\":%s,\"winner\":", turn->over ? "true" : "false");
    value_print(&reply->json, AS_JSON, engine_pool(engine), NULL,
                field_path(engine->world.catalog, ATTR_SEAT)->field, turn->winner);
    text_add(&reply->json, "}");
    return console_end(console);
}
