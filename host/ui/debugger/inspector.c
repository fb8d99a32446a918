/* The debugger's tab for one object. A click on a field or an event starts the command for it. */
#include "turn/event.h"
#include "ui/debugger/debugger.h"

typedef struct Inspection {
    Arena *arena;
    const World *world;
    tw_object object;
    const char *name;
    Widgets *widgets;
} Inspection;

static void add_field(const Inspection *in, const Field *field) {
    Arena *arena = in->arena;
    const FieldPath *path = path_of_field(in->world->catalog, field);
    const char *value = field_as_text(arena, in->world, in->object, path);
    ADD_WIDGET(in->arena, *in->widgets, .text = path->decl.name, .detail = value,
               .hint = arena_format(arena, "%s; click to change it", field_type_text(arena, field)),
               .command = arena_format(arena, "view console set %s.%s = %s", in->name,
                                       path->decl.name, value),
               .flags = WIDGET_MONO, .colour = 0x9fc3ff);
}

static void add_parts(const Inspection *in) {
    const Part *attributes = catalog_find(in->world->catalog, TW_SPACE_PART, "object");
    EACH (field, attributes->schema.fields) {
        tw_value value = world_attribute(in->world, in->object, field->path);
        if (value != (field->path == ATTR_AT ? NOWHERE : 0))
            add_field(in, field);
    }
    Words labels = {0};
    EACH_PART (column, in->world, slot_of(in->object)) {
        if (!column->part->schema.fields.count)
            VEC_PUSH_IN(in->arena, labels, column->part->decl.name);
        EACH (field, column->part->schema.fields)
            if (!field->dormant)
                add_field(in, field);
    }
    if (labels.count) {
        ADD_WIDGET(in->arena, *in->widgets, .sort = TW_HEADING, .text = "Labels");
        ADD_WIDGET(in->arena, *in->widgets, .text = words_joined(in->arena, &labels),
                   .flags = WIDGET_MONO);
    }
}

static bool hears(const Inspection *in, const Event *event) {
    EACH (listener, event->listeners)
        if ((*listener)->filter &&
            filter_matches(in->world, (*listener)->filter, in->object, in->object))
            return true;
    return in->object == TW_GAME && event->listeners.count && !event->listeners.items[0]->filter;
}

static void add_events(const Inspection *in) {
    size_t first = in->widgets->count;
    EACH_DECL (const Event, event, in->world->catalog, TW_SPACE_EVENT) {
        if (event->final || !hears(in, event))
            continue;
        if (in->widgets->count == first)
            ADD_WIDGET(in->arena, *in->widgets, .sort = TW_HEADING, .text = "Send an event");
        Text command = {0};
        text_format(&command, "view console %s %s %s", event->question ? "ask" : "send", in->name,
                    event->decl.name);
        row_print(&command, in->world, &event->fields, event->fields.initial);
        ADD_WIDGET(in->arena, *in->widgets, .sort = TW_BUTTON, .text = event->decl.name,
                   .command = arena_take_text(in->arena, &command),
                   .flags = TW_BESIDE | WIDGET_MONO);
    }
}

static void add_link(const Inspection *in, tw_object object) {
    const char *name = object_text(in->arena, in->world, object);
    ADD_WIDGET(in->arena, *in->widgets, .sort = TW_BUTTON, .text = name,
               .command = arena_format(in->arena, "view inspect %s", name),
               .flags = TW_BESIDE | WIDGET_MONO);
}

void inspector_show(Arena *arena, const World *world, tw_object object, Widgets *widgets) {
    if (!world_alive(world, object)) {
        ADD_WIDGET(arena, *widgets, .sort = TW_HEADING,
                   .text = object ? "It no longer exists" : "No object");
        ADD_WIDGET(arena, *widgets,
                   .text = "Click one on the board, or an empty cell for the game.",
                   .flags = TW_FAINT);
        return;
    }
    const Inspection in = {arena, world, object, object_text(arena, world, object), widgets};
    ADD_WIDGET(arena, *widgets, .sort = TW_HEADING, .text = in.name,
               .colour = catalog_content(world->catalog)->theme.accent);
    add_parts(&in);
    add_events(&in);
    uint32_t contents = world->objects.items[slot_of(object)].contents;
    tw_object holder = world_attribute(world, object, ATTR_INSIDE);
    if (contents)
        ADD_WIDGET(arena, *widgets, .sort = TW_HEADING, .text = "Holds");
    EACH_IN_RING (slot, world, contents)
        add_link(&in, handle_at(world, slot));
    if (holder) {
        ADD_WIDGET(arena, *widgets, .sort = TW_HEADING, .text = "Is held by");
        add_link(&in, holder);
    }
}
