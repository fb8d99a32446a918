#include "turn/cue.h"

#include "world/schema_build.h"

enum { MOST_VALUES = 256 }; /* in one wording */

/* The place among the arguments of a "name" or "name: type", or -1 after an error. */
static ptrdiff_t read_placeholder(Catalog *catalog, MessageType *type, const char *inside,
                                  bool declares) {
    Arena *arena = &catalog->arena;
    const size_t length = strcspn(inside, ":");
    const char *name = trimmed(arena, inside, length);
    const char *spec = inside[length] ? inside + length + 1 : NULL;
    if (!is_identifier(name)) {
        catalog_error(catalog, "'{%s}' names no argument; write {NAME} or {NAME: TYPE}", inside);
        return -1;
    }
    const Field *field = schema_field(&type->args, name);
    if (!field && declares) {
        schema_add(catalog, &type->args, name, spec ? spec : "int64");
        field = schema_field(&type->args, name);
    } else if (!field) {
        catalog_error(catalog, "the message '%s' has no argument '%s'; %s", type->decl.name, name,
                      schema_hint(&type->args, arena, name));
    } else if (spec) {
        Schema again = {0};
        schema_add(catalog, &again, name, spec);
        if (again.fields.count && again.fields.items[0].type != field->type &&
            !(type_is_integer(field->type) && type_is_integer(again.fields.items[0].type)))
            catalog_error(catalog, "the argument '%s' already has the type %s; write {%s}", name,
                          field_type_text(arena, field), name);
    }
    return field ? field - type->args.fields.items : -1;
}

/* Finds the argument of each placeholder. A name that is new is declared, or else an error. */
static void read_wording(Catalog *catalog, MessageType *type, const char *wording, bool declares) {
    Arena *arena = &catalog->arena;
    type->wording = wording;
    type->placeholders.count = 0;
    size_t braces = 0;
    for (const char *brace; (brace = strpbrk(wording, "{}"));) {
        if (braces++ == MOST_VALUES) {
            catalog_error(catalog, "this text is over the limit of %d values; give fewer",
                          MOST_VALUES);
            break;
        }
        if (brace[1] == *brace) {
            wording = brace + 2;
            continue;
        }
        const char *close = *brace == '{' ? strpbrk(brace + 1, "{}") : NULL;
        if (!close || *close != '}') {
            catalog_error(catalog,
                          "the '%c' at '%.20s' has no partner; write {NAME}, or '%c%c' for the "
                          "brace itself",
                          *brace, brace, *brace, *brace);
            break;
        }
        const char *inside = arena_slice(arena, brace + 1, (size_t)(close - brace - 1));
        const ptrdiff_t argument = read_placeholder(catalog, type, inside, declares);
        if (argument >= 0)
            VEC_PUSH_IN(arena, type->placeholders, argument);
        wording = close + 1;
    }
}

MessageType *message_declare(Catalog *catalog, const char *key, const char *wording) {
    MessageType *type = DECLARE(catalog, TW_SPACE_MESSAGE, key, MessageType, 0);
    read_wording(catalog, type, arena_string(&catalog->arena, wording ? wording : ""), true);
    return type;
}

void message_reword(Catalog *catalog, MessageType *type, const char *wording) {
    read_wording(catalog, type, wording, false);
}

void object_title(Text *out, const World *world, tw_object object) {
    tw_name kind_name = (tw_name)world_attribute(world, object, ATTR_KIND);
    tw_name name = (tw_name)world_attribute(world, object, ATTR_NAME);
    const Kind *kind = catalog_get(world->catalog, TW_SPACE_KIND, kind_name);
    if (kind && kind->title)
        text_add(out, kind->title);
    else
        text_add(out, name || kind_name ? catalog_text(world->catalog, name ? name : kind_name)
                                        : TW_WORDS("something"));
}

/* Notes each object, cell and number, even in a list, so that a seat's view can blank the value at
 * this `place` if it holds one that the seat may not know. */
static void print_argument(Text *out, World *world, const Field *field, const void *row,
                           size_t place) {
    const Pool *pool = world->catalog->pool;
    const bool is_list = field->type == TW_LIST;
    const tw_list list = is_list ? tw_to_list(field_load(field, row, 0)) : (tw_list){0};
    const Field item = field_of_type(field->name, is_list ? field->item_type : field->type);
    text_add(out, is_list && !list.count ? "none" : "");
    for (uint32_t i = 0; i < (is_list ? list.count : field->length); i++) {
        const tw_value value = is_list ? list_items(pool, list)[i] : field_load(field, row, i);
        text_add(out, i ? ", " : "");
        if (item.type == TW_OBJECT)
            object_title(out, world, value);
        else
            value_print(out, AS_TEXT, pool, world, &item, value);
        if (item.type == TW_OBJECT || item.type == TW_CELL || type_is_number(item.type))
            world_note_mention(world, item.type, value, place);
    }
}

/* One for each placeholder. */
static Words values_of(Engine *engine, const MessageType *type, const void *row) {
    CLEANUP(vec_free) Text text = {0};
    Words values = {0};
    EACH (argument, type->placeholders) {
        text_cut(&text, 0);
        print_argument(&text, &engine->world, &type->args.fields.items[*argument], row,
                       values.count);
        VEC_PUSH_IN(&engine->scratch, values, arena_string(&engine->scratch, text_string(&text)));
    }
    return values;
}

static bool starts_with_text(const MessageType *type) {
    return type->placeholders.count && type->wording[0] == '{' && type->wording[1] != '{' &&
           type->args.fields.items[type->placeholders.items[0]].type == TW_TEXT;
}

tw_message cue_declare_message(tw_ctx *tw, const char *key, const char *wording) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_declare_message");
    return (tw_message){catalog ? message_declare(catalog, key, wording)->decl.id : 0};
}

void cue_say(tw_ctx *tw, tw_name audience, tw_message id, const tw_arg *args, size_t count) {
    Engine *engine = engine_of(tw);
    const MessageType *type = engine_reach(engine, MAY_WRITE, TW_SPACE_MESSAGE, id.id, "tw_say");
    const void *row = type && engine->record
                          ? engine_fill_row(engine, &type->decl, &type->args, args, count)
                          : NULL;
    if (!row || (audience && !engine_find(engine, TW_SPACE_SEAT, audience, "tw_say")))
        return;
    world_note(&engine->world, NOTE_MESSAGE, engine->record->messages.count);
    const Arena mark = engine->scratch;
    const Words values = values_of(engine, type, row);
    Message message = {id.id, audience, .as_written = starts_with_text(type)};
    message_word(&message, type->wording, &values);
    VEC_PUSH(engine->record->messages, message);
    arena_rewind(&engine->scratch, mark);
}

void cue_announce(Engine *engine, const char *wording, const char *value) {
    if (!engine->record)
        return;
    world_note(&engine->world, NOTE_MESSAGE, engine->record->messages.count);
    Message message = {0};
    message_word(&message, wording, &(Words){&value, 1, 1});
    VEC_PUSH(engine->record->messages, message);
}

tw_behaviour cue_behaviour_named(tw_ctx *tw, const char *name) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_behaviour_named");
    return (tw_behaviour){catalog ? DECLARE(catalog, SPACE_CUE, name, Decl, TW_REPLACES)->id : 0};
}

/* Adds a cue to the record, which must be kept, for the caller to fill in where it lies. */
static inline Cue *new_cue(Engine *engine) {
    Record *record = engine->record;
    world_note(&engine->world, NOTE_CUE, record->cues.count);
    VEC_PUSH(record->cues, (Cue){.cue.size = sizeof(tw_cue),
                                 .ability = engine->action->ability,
                                 .actor = engine->action->actor});
    return &record->cues.items[record->cues.count - 1];
}

void cue_note(Engine *engine, Cue cue) {
    if (!engine->record)
        return;
    cue.cue.size = sizeof cue.cue;
    cue.actor = engine->action->actor;
    *new_cue(engine) = cue;
}

/* Whether or not there is a view, since a command must do the same with none. */
static inline bool is_valid_cue(Engine *engine, const tw_cue *cue) {
    return check_flags(engine, cue->flags, TW_BESIDE, "TW_CUE") &&
           (LIKELY(catalog_get(engine->world.catalog, SPACE_CUE, cue->behaviour.id)) ||
            engine_find(engine, TW_SPACE_BEHAVIOUR, cue->behaviour.id, "TW_CUE"));
}

void cue_add(tw_ctx *tw, const tw_cue *given) {
    Engine *engine = engine_of(tw);
    tw_cue cue;
    if (!engine_may(engine, MAY_WRITE, "TW_CUE") ||
        !(given = engine_borrow(engine, &cue, sizeof cue, given, "TW_CUE")) ||
        !is_valid_cue(engine, given) || !engine->record)
        return;
    tw_cue *own = &new_cue(engine)->cue;
    *own = *given;
    own->size = sizeof *own;
    /* As a field would hold them, so that no difference between them overflows. */
    const tw_value from = tw_from_cell(given->from), to = tw_from_cell(given->to);
    const bool placed = from || to || !given->object;
    own->from = placed ? tw_to_cell(from) : world_where(&engine->world, given->object);
    own->to = placed ? tw_to_cell(to) : own->from;
}

static void take_payload(Cue *cue, const Event *event, const void *row) {
    for (size_t i = event->fields.fields.count; i-- > 0;) {
        const Field *field = &event->fields.fields.items[i];
        tw_value value = field_load(field, row, 0);
        if (type_is_integer(field->type))
            cue->cue.amount = (int32_t)GREATER(LESSER(value, INT32_MAX), INT32_MIN);
        else if (field->type == TW_NAME)
            cue->detail = (tw_name)value;
        else if (field->type == TW_CELL)
            *(field == event->from ? &cue->cue.from : &cue->cue.to) = tw_to_cell(value);
    }
}

size_t cue_event(Engine *engine, const Event *event, tw_object object, const void *row) {
    if (!engine->record || event == engine_rules(engine)->used)
        return 0;
    tw_cell from = world_where(&engine->world, engine->action->actor);
    tw_cell to = world_where(&engine->world, object);
    Cue *cue = new_cue(engine);
    cue->cue.object = object;
    cue->cue.from = from.level == to.level ? from : to;
    cue->cue.to = to;
    cue->cue.behaviour.id = event->decl.id;
    cue->event = true;
    take_payload(cue, event, row);
    return engine->record->cues.count;
}

void cue_event_heard(Engine *engine, size_t number, const Event *event, const void *row) {
    Cue *cue = &engine->record->cues.items[number - 1];
    if (row)
        take_payload(cue, event, row);
    else
        cue->cue.behaviour.id = 0;
}

void cue_use(Engine *engine, const Use *use) {
    if (!engine->record)
        return;
    const Ability *ability = use->ability;
    tw_cell from = world_where(&engine->world, use->actor);
    tw_cell to = from;
    for (size_t i = 0; i < ability->target_count; i++)
        to = target_is_value(ability->targets[i].type) ? to : use->targets[i].cell;
    Cue *cue = new_cue(engine);
    cue->cue.object = use->actor;
    cue->cue.from = from.level < 0 ? to : from;
    cue->cue.to = to;
    cue->cue.behaviour.id = engine_rules(engine)->used->decl.id;
    cue->detail = cue->ability = ability->decl.id;
    cue->event = true;
}
