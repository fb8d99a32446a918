/* The commands that change the world directly, for debugging and for setting up a test. */
#include "commands/console.h"
#include "turn/event.h"
#include "turn/objects.h"

typedef struct Edit {
    Reply *reply;
    Place place;
    const Kind *kind;
    tw_cell cell;
    tw_name name;
    const Event *event;
    void *row;
    tw_objects objects;
} Edit;

static Edit *new_edit(const Console *console, CommandRequest *request, CommandBody body) {
    Edit *edit = ARENA_NEW(console->arena, Edit);
    edit->reply = console->reply;
    request->body = body;
    request->data = edit;
    return edit;
}

/* The field as it is to be read into `row`: on its own, and only one element if that is named. */
static Field field_alone(const Place *place) {
    Field field = *place->path->field;
    field.offset = 0;
    field.length = place->index < 0 ? field.length : 1;
    return field;
}

static tw_status set(Engine *engine, void *data) {
    const Edit *edit = data;
    const Field field = field_alone(&edit->place);
    tw_status status = TW_OK;
    for (uint32_t i = 0; i < field.length && status == TW_OK; i++)
        status = engine_write(engine, edit->place.object, edit->place.path,
                              i + (uint32_t)GREATER(edit->place.index, 0),
                              field_load(&field, edit->row, i));
    return status;
}

bool prepare_set(Console *console, CommandRequest *request) {
    Edit *edit = new_edit(console, request, set);
    const char *rest = console_rest(console);
    size_t length = strcspn(rest, "=");
    if (!rest[length] || !length)
        return console_usage(console);
    IniOp op = rest[length - 1] == '+' ? INI_ADD : rest[length - 1] == '-' ? INI_REMOVE : INI_SET;
    const char *value = trimmed(console->arena, rest + length + 1, strlen(rest + length + 1));
    const Word *last = &console->words.items[console->words.count - 1];
    const char *start = rest + length + 1 + strspn(rest + length + 1, " \t");
    if (*value == '"' && last->start <= start)
        value = last->start == start ? last->text : strchr(last->text, '=') + 1;
    Reading reading = console_reading(console);
    if (!place_parse(
            &reading,
            console_on_level(console, trimmed(console->arena, rest, length - (op != INI_SET))),
            &edit->place))
        return console_fail(console, "%s", reading.error);
    const Field field = field_alone(&edit->place);
    edit->row = arena_alloc(console->arena, (size_t)field.length * type_size(field.type));
    field_store(&field, edit->row, 0,
                world_read(reading.world, edit->place.object, edit->place.path, 0));
    return field_assign(&reading, &field, edit->row, op, value) ||
           console_fail(console, "%s", reading.error);
}

static tw_status spawn(Engine *engine, void *data) {
    const Edit *edit = data;
    tw_arg values[2];
    size_t count = 0;
    if (edit->name)
        values[count++] = (tw_arg){"object.name", edit->name};
    if (edit->place.object)
        values[count++] = (tw_arg){"object.inside", edit->place.object};
    tw_object object = engine_spawn(engine, edit->kind, edit->cell, values, count);
    Text name = {0};
    object_print(&name, &engine->world, object);
    reply_string(edit->reply, text_string(&name));
    VEC_FREE(name);
    return engine_status(engine);
}

bool prepare_spawn(Console *console, CommandRequest *request) {
    Edit *edit = new_edit(console, request, spawn);
    const Catalog *catalog = console->match->state->catalog;
    const char *kind = console_word(console);
    const char *where = console_word(console);
    bool named = console_take(console, "as");
    const char *name = named ? console_word(console) : "none";
    if (!where || !name || console_word(console))
        return console_usage(console);
    edit->kind = catalog_find(catalog, TW_SPACE_KIND, kind);
    if (!edit->kind)
        return console_fail(console, "%s",
                            catalog_unknown(catalog, console->arena, TW_SPACE_KIND, kind));
    Reading reading = console_reading(console);
    tw_value value;
    if (!value_parse(&reading, field_path(catalog, ATTR_NAME)->field, name, &value))
        return console_fail(console, "%s", reading.error);
    edit->name = (tw_name)value;
    edit->cell = TW_NOWHERE;
    if (is_digit(where[*where == '-']) &&
        (!cell_parse(console_on_level(console, where), &edit->cell) || edit->cell.level < 0))
        return console_fail(console, "'%s' is no cell; write X,Y or X,Y,LEVEL", where);
    return edit->cell.level >= 0 || strcasecmp(where, "nowhere") == 0 ||
           console_object(console, where, &edit->place.object);
}

static tw_status erase(Engine *engine, void *data) {
    return engine_delete(engine, ((const Edit *)data)->place.object);
}

bool prepare_delete(Console *console, CommandRequest *request) {
    Edit *edit = new_edit(console, request, erase);
    return console_object(console, console_word(console), &edit->place.object) &&
           console_end(console);
}

/* A veto is an outcome like any other, and what the vetoing listener did stands. */
static tw_status send(Engine *engine, void *data) {
    const Edit *edit = data;
    if (event_send(engine, edit->event, edit->place.object, edit->row) == TW_REFUSED)
        reply_string(edit->reply,
                     arena_format(&engine->scratch, "vetoed: %s", text_string(&engine->reason)));
    return engine_status(engine);
}

bool prepare_send(Console *console, CommandRequest *request) {
    Edit *edit = new_edit(console, request, send);
    return console_event(console, &edit->place.object, &edit->event, &edit->row);
}

static tw_status refresh(Engine *engine, void *data) {
    const Edit *edit = data;
    for (size_t i = 0; i < edit->objects.count; i++)
        engine_queue(engine, TW_YIELD, ACT_REFRESH, edit->name, edit->objects.items[i]);
    return engine_status(engine);
}

bool prepare_refresh(Console *console, CommandRequest *request) {
    Edit *edit = new_edit(console, request, refresh);
    const Catalog *catalog = console->match->state->catalog;
    if (console->words.count < 3)
        return console_usage(console);
    const char *name = console_word(console);
    const Ability *ability = catalog_find(catalog, TW_SPACE_ABILITY, name);
    if (!ability && strcasecmp(name, "all") != 0)
        return console_fail(console, "%s",
                            catalog_unknown(catalog, console->arena, TW_SPACE_ABILITY, name));
    edit->name = ability ? ability->decl.id : 0;
    Objects found = {0};
    bool ok = console_find(console, &found);
    edit->objects = (tw_objects){
        arena_copy(console->arena, found.items, found.count * sizeof(tw_object)), found.count};
    VEC_FREE(found);
    return ok;
}
