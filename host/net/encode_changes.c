/* A seat view's changes as JSON. Fields go by name, so a client's copy of the game may differ. */
#include "net/protocol.h"
#include "visibility/seat_view_state.h"
#include "world/journal.h"
#include "world/store.h"
#include "world/value_text.h"

/* A shorter list is always sent whole. */
enum { LEAST_SPLICED = 64 };
/* A packed seat view goes on in another message after this many bytes. */
enum { PIECE_BYTES = 1 << 18 };

typedef struct Writer {
    Text *out;
    const Catalog *catalog;
    const World *world;

    bool open;      /* the last change is yet to be closed */
    bool step_due;  /* a step has begun; it is sent only if a change of it follows */
    Bitset sent[3]; /* by name: the kinds, terrains and visuals whose art is in this array */

    /* For a whole seat view. */
    int64_t number;
    const char *id;
    bool packed;
    size_t start;           /* of the message, in `out` */
    tw_cell first_cell;     /* of `terrains` */
    VEC(tw_value) terrains; /* those of adjacent cells in a row, yet to be packed */
} Writer;

void message_begin(Text *out, const char *type) {
    json_object(out, NULL);
    json_string(out, "type", type);
}

void message_end(Text *out) {
    json_object_end(out);
    text_add(out, "\n");
}

void encode_geometry(Text *out, Geometry geometry) {
    json_integer(out, "neighbours", geometry_neighbours(geometry));
    if (geometry_is_hex(geometry))
        json_string(out, "stagger", stagger_name(geometry));
}

void encode_value(Text *out, const char *key, const World *world, tw_type type, tw_value value) {
    const Field field = field_of_type("", type);
    CLEANUP(vec_free) Text text = {0};
    if (type == TW_OBJECT && value) {
        text_format(&text, "#%u:%u", slot_of(value), (uint32_t)(value >> 32));
        json_string(out, key, text_string(&text));
    } else {
        value_json(out, key, world->catalog->pool, world, &field, value);
    }
}

static void begin_view(Writer *writer, bool continues) {
    writer->start = writer->out->count;
    message_begin(writer->out, "view");
    json_integer(writer->out, "number", writer->number);
    json_string(writer->out, "view", writer->id);
    if (continues)
        json_bool(writer->out, "continues", true);
    json_array(writer->out, "changes");
}

/* Closes the change before it, if there is one. */
static void begin(Writer *writer, const char *sort) {
    if (writer->step_due) {
        writer->step_due = false;
        begin(writer, "step");
    }
    if (writer->open)
        json_object_end(writer->out);
    if (writer->packed && writer->out->count - writer->start > PIECE_BYTES) {
        json_array_end(writer->out);
        json_bool(writer->out, "more", true);
        message_end(writer->out);
        begin_view(writer, true);
    }
    writer->open = true;
    json_object(writer->out, NULL);
    json_string(writer->out, "change", sort);
}

static void put(Writer *writer, const char *key, tw_type type, tw_value value) {
    encode_value(writer->out, key, writer->world, type, value);
}

static void put_items(Writer *writer, const char *key, tw_type type, const tw_value *items,
                      uint32_t count) {
    json_array(writer->out, key);
    for (uint32_t i = 0; items && i < count; i++)
        put(writer, NULL, type, items[i]);
    json_array_end(writer->out);
}

/* The `look` change, for a client with no art of its own. Only what the seat sees is described. */
static void write_art(Writer *writer, tw_space space, tw_name name) {
    const Catalog *catalog = writer->catalog;
    Bitset *sent = &writer->sent[space == TW_SPACE_KIND ? 0 : space == TW_SPACE_TERRAIN ? 1 : 2];
    const Kind *kind = space == TW_SPACE_VISUAL ? NULL : catalog_get(catalog, space, name);
    const Visual *visual = space == TW_SPACE_TERRAIN ? visual_of_terrain(catalog, name)
                                                     : visual_of_kind(catalog, kind, name);
    if (!visual || bitset_has(sent, name))
        return;
    bitset_put(sent, name, true);
    begin(writer, "look");
    json_string(writer->out, "of", kind ? space == TW_SPACE_KIND ? "kind" : "terrain" : "visual");
    put(writer, "name", TW_NAME, name);
    json_string(writer->out, "glyph", visual->glyph);
    put(writer, "colour", TW_COLOUR, visual->colour);
    put(writer, "ground", TW_COLOUR, visual->ground);
    put(writer, "layer", TW_INT32, visual->layer);
}

typedef struct Packed {
    tw_value legend[LONGEST_LEGEND];
    uint32_t legend_count, count;
    char letters[MOST_LETTERS + 1];
} Packed;

/* Takes as many of the first values as fit. */
static Packed pack(const tw_value *values, size_t count) {
    Packed packed = {0};
    while (packed.count < LESSER(count, MOST_LETTERS)) {
        uint32_t place = 0;
        while (place < packed.legend_count && packed.legend[place] != values[packed.count])
            place++;
        if (place == LONGEST_LEGEND)
            break;
        packed.legend[place] = values[packed.count];
        packed.legend_count += place == packed.legend_count;
        packed.letters[packed.count++] = (char)('a' + place);
    }
    return packed;
}

static void put_packed(Writer *writer, tw_type type, const Packed *packed) {
    put_items(writer, "legend", type, packed->legend, packed->legend_count);
    json_string(writer->out, "letters", packed->letters);
}

static void write_terrains(Writer *writer) {
    for (size_t done = 0; done < writer->terrains.count;) {
        const Packed packed = pack(writer->terrains.items + done, writer->terrains.count - done);
        for (uint32_t i = 0; i < packed.legend_count; i++)
            write_art(writer, TW_SPACE_TERRAIN, (tw_name)packed.legend[i]);
        begin(writer, "terrains");
        put(writer, "at", TW_CELL, tw_from_cell(writer->first_cell));
        put_packed(writer, TW_NAME, &packed);
        writer->first_cell.x += (int32_t)packed.count;
        done += packed.count;
    }
    writer->terrains.count = 0;
}

static void add_terrain(Writer *writer, tw_cell cell, tw_value terrain) {
    tw_cell next = writer->first_cell;
    next.x += (int32_t)writer->terrains.count;
    if (!tw_same_cell(cell, next)) {
        write_terrains(writer);
        writer->first_cell = cell;
    }
    VEC_PUSH(writer->terrains, terrain);
}

/* Whether a long list has only gained items, or only lost some. */
static bool is_splice(const Pool *pool, const Change *change) {
    const tw_list old = tw_to_list(change->before);
    const tw_list now = tw_to_list(change->after);
    if (change->presence != FIELD_STAYS || LESSER(old.count, now.count) < LEAST_SPLICED)
        return false;
    const tw_list shorter = old.count < now.count ? old : now;
    const tw_list longer = old.count < now.count ? now : old;
    const tw_value *wanted = list_items(pool, shorter);
    const tw_value *items = list_items(pool, longer);
    uint32_t found = 0;
    for (uint32_t i = 0; wanted && items && i < longer.count && found < shorter.count; i++)
        found += items[i] == wanted[found];
    return found == shorter.count;
}

static void write_edits(Writer *writer, tw_type type, tw_list old, tw_list now) {
    const tw_value *before = list_items(writer->catalog->pool, old);
    const tw_value *after = list_items(writer->catalog->pool, now);
    json_array(writer->out, "edits");
    for (uint32_t from = 0, to = 0; from < old.count || to < now.count;) {
        const uint32_t first_dropped = from;
        const uint32_t first_added = to;
        while (from < old.count && old.count > now.count &&
               (to == now.count || before[from] != after[to]))
            from++;
        while (to < now.count && (from == old.count || before[from] != after[to]))
            to++;
        if (from == first_dropped && to == first_added) {
            from++;
            to++;
            continue;
        }
        json_array(writer->out, NULL);
        json_integer(writer->out, NULL, first_dropped);
        json_integer(writer->out, NULL, from - first_dropped);
        put_items(writer, NULL, type, after + first_added, to - first_added);
        json_array_end(writer->out);
    }
    json_array_end(writer->out);
}

static void begin_field(Writer *writer, const char *sort, const Change *change) {
    begin(writer, sort);
    put(writer, "object", TW_OBJECT, change->object);
    put(writer, "field", TW_NAME, change->id);
    if (field_path(writer->catalog, change->id)->field->length > 1)
        put(writer, "index", TW_INT32, change->index);
}

/* Empties the list first, since a part's default need not be empty. */
static void write_packed_list(Writer *writer, const Change *change, tw_type type) {
    const tw_list list = tw_to_list(change->after);
    const tw_value *items = list_items(writer->catalog->pool, list);
    begin_field(writer, "set", change);
    put_items(writer, "new", type, NULL, 0);
    for (uint32_t done = 0; items && done < list.count;) {
        const Packed packed = pack(items + done, list.count - done);
        begin_field(writer, "append", change);
        put_packed(writer, type, &packed);
        done += packed.count;
    }
}

static void write_field(Writer *writer, const Change *change) {
    const Field *field = field_path(writer->catalog, change->id)->field;
    if (field->dormant)
        return;
    if (change->id == ATTR_KIND || change->id == ATTR_VISUAL)
        write_art(writer, change->id == ATTR_KIND ? TW_SPACE_KIND : TW_SPACE_VISUAL,
                  (tw_name)change->after);
    const Pool *pool = writer->catalog->pool;
    const tw_list list = tw_to_list(change->after);
    if (writer->packed && field->type == TW_LIST && list.count > MOST_LETTERS) {
        write_packed_list(writer, change, field->item_type);
        return;
    }
    bool splice = field->type == TW_LIST && is_splice(pool, change);
    begin_field(writer, splice ? "splice" : "set", change);
    if (splice)
        write_edits(writer, field->item_type, tw_to_list(change->before), list);
    else if (field->type == TW_LIST)
        put_items(writer, "new", field->item_type, list_items(pool, list), list.count);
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
        write_art(writer, TW_SPACE_TERRAIN, (tw_name)change->after);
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
        encode_geometry(writer->out, writer->world->geometry);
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
    if (writer->open)
        json_object_end(writer->out);
    json_array_end(writer->out);
    for (size_t i = 0; i < COUNT_OF(writer->sent); i++)
        bitset_free(&writer->sent[i]);
}

static void write_message(Text *out, const Message *message) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words values = message_values(message, &arena);
    json_string(out, "text", message->text);
    json_string(out, "wording", message_wording(message));
    json_strings(out, "values", &values);
    if (message->as_written)
        json_bool(out, "as_written", true);
}

void encode_record(Text *out, const char *key, const SeatView *seat_view) {
    const World *world = &seat_view->engine.world;
    const Record *record = &seat_view->record;
    Writer writer = {.out = out, .catalog = world->catalog, .world = world};
    json_array(out, key);
    EACH (change, record->changes) {
        if (change->op == NOTE_STEP) {
            writer.step_due = true;
        } else if (change->op == NOTE_CUE) {
            write_cue(&writer, &record->cues.items[change->id]);
        } else if (change->op == NOTE_MESSAGE) {
            begin(&writer, "message");
            write_message(out, &record->messages.items[change->id]);
        } else {
            write_change(&writer, change);
        }
    }
    finish(&writer);
}

static void write_some(void *data, Changes *some) {
    Writer *writer = data;
    EACH (change, *some) {
        if (writer->packed && change->op == CHANGE_TERRAIN) {
            add_terrain(writer, tw_to_cell(change->object), change->after);
        } else if (change->op != CHANGE_LIFE || world_alive(writer->world, change->object)) {
            write_terrains(writer);
            write_change(writer, change);
        }
    }
    write_terrains(writer);
}

void encode_view(Text *out, int64_t number, const char *id, const World *world, bool packed) {
    Writer writer = {out,      world->catalog,  .world = world, .number = number,
                     .id = id, .packed = packed};
    begin_view(&writer, false);
    world_stream(world, write_some, &writer);
    finish(&writer);
    message_end(out);
    VEC_FREE(writer.terrains);
}
