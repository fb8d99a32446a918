/* Changes by name, which depend on no layout, so that a client's copy of the game may differ. */
#include "net/wire.h"
#include "world/journal.h"
#include "world/store.h"
#include "world/value_text.h"

typedef struct Writer {
    Text *out;
    const Catalog *catalog;
    const World *world; /* that is being described, or null */
    bool any;           /* a change has been begun, and is yet to be closed */
    Bitset told[3];     /* by name: the kinds, terrains and visuals whose look this list has had */
} Writer;

void wire_value(Text *out, const Catalog *catalog, tw_type type, tw_value value) {
    const Field field = field_of_type("", type);
    if (type != TW_OBJECT)
        value_print(out, AS_JSON, catalog->pool, NULL, &field, value);
    else if (value)
        text_format(out, "\"#%u:%u\"", slot_of(value), (uint32_t)(value >> 32));
    else
        text_add(out, "null");
}

void wire_name(Text *out, const Catalog *catalog, tw_name name) {
    wire_value(out, catalog, TW_NAME, name);
}

static void begin(Writer *writer, const char *sort) {
    text_format(writer->out, "%s{\"change\":\"%s\"", writer->any ? "}," : "[", sort);
    writer->any = true;
}

static void put(Writer *writer, const char *key, tw_type type, tw_value value) {
    text_format(writer->out, ",\"%s\":", key);
    wire_value(writer->out, writer->catalog, type, value);
}

/* For a client with no art of its own. Only what is seen is described. */
static void tell_look(Writer *writer, tw_space space, tw_name name) {
    const Catalog *catalog = writer->catalog;
    Bitset *told = &writer->told[space == TW_SPACE_KIND ? 0 : space == TW_SPACE_TERRAIN ? 1 : 2];
    const Kind *kind = space == TW_SPACE_VISUAL ? NULL : catalog_get(catalog, space, name);
    const Visual *visual = space == TW_SPACE_TERRAIN ? visual_of_terrain(catalog, name)
                                                     : catalog_get(catalog, TW_SPACE_VISUAL, name);
    for (size_t i = 0; !visual && kind && i < kind->lineage.count; i++)
        visual = catalog_get(catalog, TW_SPACE_VISUAL, kind->lineage.items[i]);
    if (!visual || bitset_has(told, name))
        return;
    bitset_put(told, name, true);
    begin(writer, "look");
    text_json_member(writer->out, "of",
                     kind ? space == TW_SPACE_KIND ? "kind" : "terrain" : "visual");
    put(writer, "name", TW_NAME, name);
    text_json_member(writer->out, "glyph", visual->glyph);
    put(writer, "colour", TW_COLOUR, visual->colour);
    put(writer, "ground", TW_COLOUR, visual->ground);
    put(writer, "layer", TW_INT32, visual->layer);
}

static void write_list(Writer *writer, tw_type type, tw_list list) {
    const tw_value *items = list_items(writer->catalog->pool, list);
    text_add(writer->out, ",\"new\":[");
    for (uint32_t i = 0; items && i < list.count; i++) {
        text_add(writer->out, i ? "," : "");
        wire_value(writer->out, writer->catalog, type, items[i]);
    }
    text_add(writer->out, "]");
}

static void write_field(Writer *writer, const Change *change) {
    const Field *field = field_path(writer->catalog, change->id)->field;
    if (change->id == ATTR_KIND || change->id == ATTR_VISUAL)
        tell_look(writer, change->id == ATTR_KIND ? TW_SPACE_KIND : TW_SPACE_VISUAL,
                  (tw_name)change->after);
    begin(writer, "set");
    put(writer, "object", TW_OBJECT, change->object);
    put(writer, "field", TW_NAME, change->id);
    if (field->length > 1)
        put(writer, "index", TW_INT32, change->index);
    if (field->type == TW_LIST)
        write_list(writer, field->item_type, tw_to_list(change->after));
    else
        put(writer, "new", field->type, change->after);
}

static void write_change(Writer *writer, const Change *change) {
    if (change->op == CHANGE_LIFE) {
        begin(writer, change->after & DEAD ? "delete" : "spawn");
        put(writer, "object", TW_OBJECT, change->object);
    } else if (change->op == CHANGE_PART) {
        begin(writer, change->after ? "add" : "remove");
        put(writer, "object", TW_OBJECT, change->object);
        put(writer, "part", TW_NAME, change->id);
    } else if (change->op == CHANGE_FIELD && change->presence != FIELD_LEAVES) {
        write_field(writer, change);
    } else if (change->op == CHANGE_TERRAIN) {
        tell_look(writer, TW_SPACE_TERRAIN, (tw_name)change->after);
        begin(writer, "terrain");
        put(writer, "at", TW_CELL, change->object);
        put(writer, "new", TW_NAME, change->after);
    } else if (change->op == CHANGE_KNOWN) {
        begin(writer, "sight");
        put(writer, "at", TW_CELL, change->object);
        put(writer, "new", TW_BOOL, change->after);
    } else if (change->op == CHANGE_LEVEL) {
        begin(writer, "level");
        put(writer, "level", TW_INT32, change->id);
        put(writer, "width", TW_INT32, value_extent(change->after).width);
        put(writer, "height", TW_INT32, value_extent(change->after).height);
    }
}

static void write_cue(Writer *writer, const Cue *cue) {
    if (!cue->cue.behaviour.id)
        return;
    begin(writer, cue->event ? "event" : "cue");
    put(writer, "name", TW_NAME, cue->cue.behaviour.id);
    put(writer, "object", TW_OBJECT, cue->cue.object);
    put(writer, "from", TW_CELL, tw_from_cell(cue->cue.from));
    put(writer, "to", TW_CELL, tw_from_cell(cue->cue.to));
    put(writer, "amount", TW_INT32, cue->cue.amount);
    put(writer, "detail", TW_NAME, cue->detail);
    put(writer, "ability", TW_NAME, cue->ability);
    put(writer, "beside", TW_BOOL, cue->cue.flags & TW_BESIDE);
}

static void finish(Writer *writer) {
    text_add(writer->out, writer->any ? "}]" : "[]");
    for (size_t i = 0; i < COUNT_OF(writer->told); i++)
        bitset_free(&writer->told[i]);
}

void wire_record(Text *out, const Catalog *catalog, const Record *record) {
    Writer writer = {.out = out, .catalog = catalog};
    EACH (change, record->changes) {
        if (change->op == NOTE_STEP) {
            begin(&writer, "step");
        } else if (change->op == NOTE_CUE) {
            write_cue(&writer, &record->cues.items[change->id]);
        } else if (change->op == NOTE_MESSAGE) {
            begin(&writer, "message");
            text_json_member(out, "text", record->messages.items[change->id].text);
        } else {
            write_change(&writer, change);
        }
    }
    finish(&writer);
}

static void write_some(void *data, Changes *some) {
    Writer *writer = data;
    EACH (change, *some)
        if (change->op != CHANGE_LIFE || world_alive(writer->world, change->object))
            write_change(writer, change);
}

void wire_world(Text *out, const World *world) {
    Writer writer = {.out = out, .catalog = world->catalog, .world = world};
    world_stream(world, write_some, &writer);
    finish(&writer);
}
