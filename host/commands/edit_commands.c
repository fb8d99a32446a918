/* The commands that change the world directly, for debugging and for setting up a test. */
#include "commands/handlers.h"
#include "turn/event.h"
#include "turn/objects.h"

/* The arguments of any of them, from when it is prepared until its body runs. */
typedef struct Edit {
    Reply *reply;
    FieldRef ref;
    const Kind *kind;
    tw_cell cell;
    tw_name name;
    const Event *event;
    void *row;
    Objects objects;
} Edit;

static Edit *new_edit(const CommandCall *call, CommandRequest *request, CommandBody body) {
    Edit *edit = ARENA_NEW(call->arena, Edit);
    edit->reply = call->reply;
    request->body = body;
    request->data = edit;
    return edit;
}

static tw_status set(Engine *engine, void *data) {
    const Edit *edit = data;
    const Field field = field_ref_alone(&edit->ref);
    tw_status status = TW_OK;
    for (uint32_t i = 0; i < field.length && status == TW_OK; i++)
        status = engine_write(engine, edit->ref.object, edit->ref.path,
                              i + (uint32_t)GREATER(edit->ref.index, 0),
                              field_load(&field, edit->row, i));
    return status;
}

bool prepare_set(CommandCall *call, CommandRequest *request) {
    Edit *edit = new_edit(call, request, set);
    const char *rest = call_rest(call);
    size_t length = strcspn(rest, "=");
    if (!rest[length] || !length)
        return call_usage(call);
    IniOp op = rest[length - 1] == '+' ? INI_ADD : rest[length - 1] == '-' ? INI_REMOVE : INI_SET;
    const char *value = trimmed(call->arena, rest + length + 1, strlen(rest + length + 1));
    const Word *last = &call->words.items[call->words.count - 1];
    const char *start = rest + length + 1 + strspn(rest + length + 1, " \t");
    if (*value == '"' && last->start <= start)
        value = last->start == start ? last->text : strchr(last->text, '=') + 1;
    if (!call_field_ref(call, trimmed(call->arena, rest, length - (op != INI_SET)), &edit->ref))
        return false;
    const Field field = field_ref_alone(&edit->ref);
    edit->row = arena_alloc(call->arena, (size_t)field.length * type_size(field.type));
    field_store(&field, edit->row, 0,
                world_read(&call->engine->world, edit->ref.object, edit->ref.path, 0));
    return call_parsed(call, field_assign(&call->reading, &field, edit->row, op, value));
}

static tw_status spawn(Engine *engine, void *data) {
    const Edit *edit = data;
    tw_arg values[2];
    size_t count = 0;
    if (edit->name)
        values[count++] = (tw_arg){"object.name", edit->name};
    if (edit->ref.object)
        values[count++] = (tw_arg){"object.inside", edit->ref.object};
    tw_object object = engine_spawn(engine, edit->kind, edit->cell, values, count);
    reply_string(edit->reply, object_text(&engine->scratch, &engine->world, object));
    return engine_status(engine);
}

bool prepare_spawn(CommandCall *call, CommandRequest *request) {
    Edit *edit = new_edit(call, request, spawn);
    const char *kind = call_word(call);
    const char *where = call_word(call);
    bool named = call_take(call, "as");
    const char *name = named ? call_word(call) : "none";
    if (!where || !name || call_word(call))
        return call_usage(call);
    edit->kind = call_declared(call, TW_SPACE_KIND, kind);
    tw_value value;
    if (!edit->kind ||
        !call_parsed(call, value_parse(&call->reading, field_path(call->catalog, ATTR_NAME)->field,
                                       name, &value)))
        return false;
    edit->name = (tw_name)value;
    edit->cell = TW_NOWHERE;
    if (is_digit(where[*where == '-']) &&
        (!cell_parse(call_on_level(call, where), &edit->cell) || edit->cell.level < 0))
        return call_fail(call, "'%s' is no cell; write X,Y or X,Y,LEVEL", where);
    return edit->cell.level >= 0 || strcasecmp(where, "nowhere") == 0 ||
           call_object(call, where, &edit->ref.object);
}

static tw_status erase(Engine *engine, void *data) {
    return engine_delete(engine, ((const Edit *)data)->ref.object);
}

bool prepare_delete(CommandCall *call, CommandRequest *request) {
    Edit *edit = new_edit(call, request, erase);
    return call_object(call, call_word(call), &edit->ref.object) && call_end(call);
}

/* A veto is an outcome like any other, and what the vetoing listener did stands. */
static tw_status send(Engine *engine, void *data) {
    const Edit *edit = data;
    if (event_send(engine, edit->event, edit->ref.object, edit->row) == TW_REFUSED)
        reply_string(edit->reply,
                     arena_format(&engine->scratch, "vetoed: %s", text_string(&engine->reason)));
    return engine_status(engine);
}

bool prepare_send(CommandCall *call, CommandRequest *request) {
    Edit *edit = new_edit(call, request, send);
    edit->event = call_event(call, &edit->ref.object, &edit->row);
    return edit->event;
}

static tw_status refresh(Engine *engine, void *data) {
    const Edit *edit = data;
    for (size_t i = 0; i < edit->objects.count; i++)
        engine_queue(engine, TW_YIELD, ACT_REFRESH, edit->name, edit->objects.items[i]);
    return engine_status(engine);
}

bool prepare_refresh(CommandCall *call, CommandRequest *request) {
    Edit *edit = new_edit(call, request, refresh);
    if (call->words.count < 3)
        return call_usage(call);
    const char *name = call_word(call);
    const Ability *ability = catalog_find(call->catalog, TW_SPACE_ABILITY, name);
    if (strcasecmp(name, "all") != 0 && !call_declared(call, TW_SPACE_ABILITY, name))
        return false;
    edit->name = ability ? ability->decl.id : 0;
    return call_find(call, &edit->objects);
}
