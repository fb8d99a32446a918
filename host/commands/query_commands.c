/* The commands that only read. */
#include "commands/handlers.h"
#include "match/seat_views.h"
#include "turn/event.h"
#include "visibility/seat_view_state.h"
#include "world/journal.h"

#include <inttypes.h>

static void field_ref_print(Text *out, Style style, const World *world, const FieldRef *ref) {
    const Field *field = ref->path->field;
    if (ref->index < 0 && field->length > 1)
        field_print(out, style, world->catalog->pool, world, field,
                    world_get(world, ref->object, ref->path->part->decl.id));
    else
        value_print(out, style, world->catalog->pool, world, field,
                    world_read(world, ref->object, ref->path, (uint32_t)GREATER(ref->index, 0)));
}

bool run_get(CommandCall *call) {
    const World *world = &call->engine->world;
    FieldRef ref = {0};
    if (!call_field_ref(call, call->words.count == 2 ? call_word(call) : NULL, &ref))
        return false;
    field_ref_print(&call->reply->text, AS_TEXT, world, &ref);
    field_ref_print(&call->reply->json, AS_JSON, world, &ref);
    return true;
}

static void show_part(Reply *reply, const World *world, tw_object object, const Part *part) {
    text_format(&reply->text, "%s%s%s", reply->text.count ? "\n" : "", part->decl.name,
                part->dormant ? " (dormant)" : "");
    json_object(&reply->json, part->decl.name);
    EACH (field, part->schema.fields) {
        if (field->dormant)
            break;
        const FieldRef ref = {object, path_of_field(world->catalog, field), -1};
        text_format(&reply->text, " %s=", field->name);
        field_ref_print(&reply->text, AS_TEXT, world, &ref);
        CLEANUP(vec_free) Text value = {0};
        field_ref_print(&value, AS_JSON, world, &ref);
        json_literal(&reply->json, field->name, "%s", text_string(&value));
    }
    json_object_end(&reply->json);
}

bool run_show(CommandCall *call) {
    const World *world = &call->engine->world;
    tw_object object;
    if (!call_object(call, call_word(call), &object) || !call_end(call))
        return false;
    json_object(&call->reply->json, NULL);
    EACH_DECL (const Part, part, world->catalog, TW_SPACE_PART)
        if (part->sort != PART_INTERFACE && world_has(world, object, part))
            show_part(call->reply, world, object, part);
    json_object_end(&call->reply->json);
    return true;
}

bool run_ask(CommandCall *call) {
    Engine *engine = call->engine;
    tw_object object = 0;
    void *row = NULL;
    const Event *event = call_event(call, &object, &row);
    if (!event)
        return false;
    if (!event->question || !event->fields.fields.count)
        return call_fail(call, "'%s' is no question with an answer; use 'send'", event->decl.name);
    engine->failed = false;
    if (event_send(engine, event, object, row) != TW_OK)
        return call_fail_by_rule(call);
    field_print(&call->reply->text, AS_TEXT, call->match->pool, &engine->world,
                event->fields.fields.items, row);
    field_print(&call->reply->json, AS_JSON, call->match->pool, &engine->world,
                event->fields.fields.items, row);
    return true;
}

bool run_find(CommandCall *call) {
    Objects found = {0};
    bool ok = call_find(call, &found);
    if (same(call->command->name, "count")) {
        text_format(&call->reply->text, "%zu", found.count);
        json_integer(&call->reply->json, NULL, (int64_t)found.count);
    } else {
        reply_list(call->reply);
        EACH (object, found)
            reply_item(call->reply, object_text(call->arena, &call->engine->world, *object), NULL);
    }
    return ok;
}

bool run_map(CommandCall *call) {
    const Engine *engine = call->engine;
    const char *word = call_word(call);
    int64_t level = level_in_play(engine);
    if ((word && !parse_integer(word, &level)) || call_word(call))
        return call_usage(call);
    if (!engine->world.levels.count)
        return call_fail(call, "this match has no map");
    if ((uint64_t)level >= engine->world.levels.count)
        return call_fail(call, "the grid has no level %" PRId64 "; it has %zu, counted from 0",
                         level, engine->world.levels.count);
    Text rows = {0};
    map_print(&rows, &engine->world, (int32_t)level);
    reply_lines(call->reply, &rows);
    return true;
}

bool run_queue(CommandCall *call) {
    const Engine *engine = call->engine;
    Text lines = {0};
    size_t count = queue_count(&engine->queue);
    for (size_t i = 0; i < (call_on_seat_view(call) ? LESSER(count, 1) : count); i++) {
        if (!action_is_dropped(&engine->world, queue_at(&engine->queue, i))) {
            action_print(&lines, &engine->world, queue_at(&engine->queue, i));
            text_add(&lines, "\n");
        }
    }
    reply_lines(call->reply, &lines);
    return call_end(call);
}

/* The seat view in use has ids that depend on its past. A new one's depend only on what it holds.
 */
static uint64_t hash_of_seat_view(Match *match, const Guest *guest) {
    SeatView *seat_view =
        seat_view_new(match_engine(match), match_seat_view(match, guest)->seat, false);
    uint64_t hash = world_hash(&seat_view->engine.world);
    seat_view_free(seat_view);
    return hash;
}

bool run_hash(CommandCall *call) {
    reply_string(call->reply,
                 arena_format(call->arena, "%016" PRIx64,
                              call_on_seat_view(call) ? hash_of_seat_view(call->match, call->guest)
                                                      : engine_hash(call->engine)));
    return call_end(call);
}

bool run_result(CommandCall *call) {
    const Engine *engine = call->engine;
    const TurnState *turn = engine_turn(engine);
    Reply *reply = call->reply;
    result_print(&reply->text, engine);
    text_add(&reply->text, turn->over ? "" : "playing");
    json_object(&reply->json, NULL);
    json_bool(&reply->json, "over", turn->over);
    json_string(&reply->json, "winner",
                turn->winner ? catalog_text(call->catalog, turn->winner) : NULL);
    winners_write(&reply->json, engine);
    json_object_end(&reply->json);
    return call_end(call);
}
