/* The `events` table, and the joining of listeners to what they listen to. */
#include "turn/event.h"
#include "turn/tables.h"
#include "world/schema_build.h"

#include <inttypes.h>

Event *event_declare(Catalog *catalog, const char *name, Schema fields, uint32_t flags) {
    Event *event = DECLARE(catalog, TW_SPACE_EVENT, name, Event, flags);
    event->fields = fields;
    event->from = schema_field(&fields, "from");
    event->question = flags & TW_QUESTION;
    EACH (field, fields.fields) {
        event->has_numbers |= field_is_number(field);
        /* So that a name from tw_text is recognised by its address. */
        field->name = catalog_text(catalog, catalog_id(catalog, field->name));
    }
    return event;
}

static tw_event declare(tw_ctx *tw, const tw_event_desc *given) {
    tw_event_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_EVENT");
    if (!catalog)
        return (tw_event){0};
    Schema fields = schema_from_text(catalog, desc.fields);
    return (tw_event){event_declare(catalog, desc.name, fields, desc.flags)->decl.id};
}

static void add_listener(tw_ctx *tw, const tw_listener_desc *given) {
    tw_listener_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_LISTEN");
    if (!catalog)
        return;
    if (!desc.hear || !desc.event == !desc.changed) {
        catalog_error(catalog, "a listener needs `hear`, and either `event` or `changed`");
        return;
    }
    Arena *arena = &catalog->arena;
    tw_name id = catalog_id(catalog, desc.name ? desc.name : catalog->plugin->decl.name);
    const Listener listener = {
        .decl = {catalog_text(catalog, id), id, catalog->origin, catalog->plugin},
        .order = desc.order,
        .sequence = catalog_rules(catalog)->listeners.count,
        .event = arena_string(arena, desc.event),
        .changed = arena_string(arena, desc.changed),
        .filter = filter_declare(catalog, desc.filter),
        .held = filter_declare(catalog, desc.held),
        .hear = desc.hear,
        .user = desc.user,
    };
    VEC_PUSH_IN(arena, catalog_rules(catalog)->listeners,
                arena_copy(arena, &listener, sizeof listener));
}

static int by_order(const void *a, const void *b) {
    const Listener *x = *(const Listener *const *)a;
    const Listener *y = *(const Listener *const *)b;
    int order = COMPARE(x->order, y->order);
    order = order ? order : strcmp(x->decl.plugin->decl.name, y->decl.plugin->decl.name);
    return order ? order : COMPARE(x->sequence, y->sequence);
}

static void watch(Catalog *catalog, FieldPath *path, const Listener *listener) {
    VEC_PUSH_IN(&catalog->arena, path->listeners, listener);
    path->part->watched = path->part->has_listeners = true;
}

static void link_observer(Catalog *catalog, Listener *listener) {
    FieldPath *path = catalog_require(catalog, TW_SPACE_FIELD, listener->changed);
    if (!path)
        return;
    Field single = *path->field;
    single.length = 1;
    const char *type =
        type_is_integer(single.type) ? "int64" : field_type_text(&catalog->arena, &single);
    schema_add(catalog, &listener->change, "old", type);
    schema_add(catalog, &listener->change, "new", type);
    schema_add(catalog, &listener->change, "index", "int");
    watch(catalog, path, listener);
    EACH (alias, path->aliases)
        watch(catalog, *alias, listener);
}

void listeners_link(Catalog *catalog) {
    VEC_SORT(catalog_rules(catalog)->listeners, by_order);
    EACH (each, catalog_rules(catalog)->listeners) {
        Listener *listener = *each;
        catalog->origin = listener->decl.origin;
        Event *event =
            listener->event ? catalog_require(catalog, TW_SPACE_EVENT, listener->event) : NULL;
        if (event)
            VEC_PUSH_IN(&catalog->arena, event->listeners, listener);
        if (listener->changed)
            link_observer(catalog, listener);
    }
}

static tw_status send(tw_ctx *tw, tw_object object, tw_event id, tw_arg *args, size_t count) {
    Engine *engine = engine_of(tw);
    const Event *event = engine_reach(engine, MAY_READ, TW_SPACE_EVENT, id.id, "tw_send");
    if (!event || (!event->question && !engine_may(engine, MAY_WRITE, "tw_send")))
        return TW_FAILED;
    return event_send_args(engine, event, object, args, count);
}

static const Field *argument(Engine *engine, const char *name, const char *function) {
    static const Schema none;
    const Schema *schema = engine->frame->schema ? engine->frame->schema : &none;
    const Field *field = name ? schema_field(schema, name) : NULL;
    if (!field)
        engine_fail(engine, "%s: there is no field '%s' here; %s", function, name ? name : "",
                    schema_hint(schema, &engine->scratch, name ? name : ""));
    return field;
}

NOT_INLINE static tw_value get_arg_slowly(tw_ctx *tw, const char *name) {
    const Field *field = argument(engine_of(tw), name, "tw_get_arg");
    return field ? field_load(field, engine_of(tw)->frame->row, 0) : 0;
}

static tw_value get_arg(tw_ctx *tw, const char *name) {
    const Frame *frame = engine_of(tw)->frame;
    const Field *field = LIKELY(frame->schema && name) ? schema_guess(frame->schema, name) : NULL;
    return LIKELY(field) ? field_load(field, frame->row, 0) : get_arg_slowly(tw, name);
}

static void amend(tw_ctx *tw, const char *name, tw_value value) {
    Engine *engine = engine_of(tw);
    const Field *field =
        engine_detail(engine, IN_LISTENER, "tw_amend") ? argument(engine, name, "tw_amend") : NULL;
    engine->amends++;
    if (field && field_holds(engine_pool(engine), field, value))
        field_store(field, (void *)engine->frame->row, 0, value);
    else if (field)
        engine_fail(engine, "tw_amend: '%s' cannot hold %" PRId64, name, value);
}

const tw_events_1 events_table = {declare, add_listener, send, get_arg, amend};
