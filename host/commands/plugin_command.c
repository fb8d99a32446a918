#include "commands/plugin_command.h"

#include "turn/seat.h"

tw_status query_run(Engine *engine, const Query *query, const Words *words, Reply *reply) {
    const tw_query asked = {sizeof asked, (uint32_t)words->count, query->user, words->items,
                            seat_first_actor(engine)};
    Frame frame = {
        .decl = &query->decl, .callback = IN_COMMAND, .rights = MAY_READ, .detail = reply};
    engine->failed = false;
    text_cut(&engine->reason, 0);
    frame_enter(engine, &frame);
    return frame_leave(engine, &frame, query->run(&engine->abi, &asked));
}

static void declare(tw_ctx *tw, const tw_command_desc *given) {
    tw_command_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_COMMAND");
    if (!catalog)
        return;
    Query *query = DECLARE(catalog, SPACE_COMMAND, desc.name, Query, desc.flags);
    query->usage = arena_string(&catalog->arena, desc.usage ? desc.usage : "");
    query->summary = arena_string(&catalog->arena, desc.summary ? desc.summary : "");
    query->run = desc.run;
    query->user = desc.user;
    if (!desc.run)
        catalog_error(catalog, "the command '%s' has no `run`; give it one", query->decl.name);
}

static tw_status parse(tw_ctx *tw, const char *word, tw_type type, tw_value *value) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_READ, "tw_parse"))
        return TW_FAILED;
    if (!word || !value || type < TW_INT8 || type >= TW_LIST)
        return engine_fail(engine, "tw_parse needs a word, a type that is no list, and a value");
    Reading reading = {engine_pool(engine), &engine->world, .arena = &engine->scratch};
    const Field field = field_of_type("the word", type);
    if (type == TW_CELL || type == TW_OBJECT)
        word = seat_on_level(engine, seat_first_actor(engine), &engine->scratch, word);
    return value_parse(&reading, &field, word, value) ? TW_OK
                                                      : engine_refuse(engine, "%s", reading.error);
}

static tw_status give_answer(tw_ctx *tw, const char *text, const char *json) {
    Engine *engine = engine_of(tw);
    Reply *reply = engine_detail(engine, IN_COMMAND, "tw_answer");
    if (!reply)
        return TW_FAILED;
    if (json && !is_json_line(json))
        return engine_fail(engine, "tw_answer was given '%.60s'; give one JSON value on one line",
                           json);
    text_cut(&reply->text, 0);
    text_cut(&reply->json, 0);
    text_add(&reply->text, text ? text : "");
    if (json)
        text_add(&reply->json, json);
    else
        json_string(&reply->json, NULL, text_string(&reply->text));
    return TW_OK;
}

const tw_commands_1 commands_table = {declare, parse, give_answer};
