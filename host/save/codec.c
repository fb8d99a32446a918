#include "save/codec.h"

#include "base/hash.h"
#include "world/journal.h"

#include <endian.h>

void saved_names_read(SavedNames *saved, Names *names, const char *text) {
    const tw_name name = names_intern_temporary(names, text);
    VEC_PUSH(saved->read, name);
    name_map_set(&saved->number_of, names, name, ++saved->last);
}

void saved_names_keep(const SavedNames *saved, Names *names) {
    EACH (name, saved->read)
        names_intern(names, names_text(names, *name));
}

void saved_names_clear_unwritten(SavedNames *saved) {
    EACH (text, saved->unwritten)
        free(*text);
    saved->unwritten.count = 0;
}

void saved_names_free(SavedNames *saved) {
    saved_names_clear_unwritten(saved);
    VEC_FREE(saved->unwritten);
    VEC_FREE(saved->read);
    free(saved->number_of.items);
}

Codec codec_reader(Pool *pool, SavedNames *names, const void *bytes, size_t size) {
    Codec codec = {.pool = pool, .names = names, .damaged = true};
    uint64_t sum;
    if (size >= sizeof sum) {
        codec.at = bytes;
        codec.end = codec.at + size - sizeof sum;
        memcpy(&sum, codec.end, sizeof sum);
        codec.damaged = le64toh(sum) != hash_bytes(bytes, size - sizeof sum);
    }
    return codec;
}

void codec_add_checksum(Codec *codec) {
    uint64_t sum = htole64(hash_bytes(text_string(codec->out), codec->out->count));
    text_bytes(codec->out, (const char *)&sum, sizeof sum);
}

enum { LONGEST_NUMBER = 10 };

/* Returns its end. */
static inline char *put_number(char *at, int64_t number) {
    uint64_t bits = (uint64_t)number << 1 ^ (uint64_t)(number >> 63);
    for (; bits >= 0x80; bits >>= 7)
        *at++ = (char)(bits | 0x80);
    *at++ = (char)bits;
    return at;
}

/* Where to put this many numbers. */
static inline char *room_for(Text *out, size_t numbers) {
    VEC_RESERVE(*out, out->count + numbers * LONGEST_NUMBER + 1);
    return out->items + out->count;
}

static inline void write_number(Text *out, int64_t number) {
    const char *end = put_number(room_for(out, 1), number);
    out->count = (size_t)(end - out->items);
}

static int64_t read_number(Codec *codec) {
    uint64_t bits = 0;
    for (unsigned shift = 0; !(codec->damaged |= codec->at == codec->end || shift > 63);
         shift += 7) {
        bits |= (uint64_t)(*codec->at & 0x7f) << shift;
        if (*codec->at++ < 0x80)
            break;
    }
    return codec->damaged ? 0 : (int64_t)(bits >> 1 ^ (0 - (bits & 1)));
}

int64_t code_number(Codec *codec, int64_t number) {
    if (!codec->out)
        return read_number(codec);
    write_number(codec->out, number);
    return number;
}

static int64_t code_within(Codec *codec, int64_t number, int64_t most) {
    number = code_number(codec, number);
    codec->damaged |= number < 0 || number > most;
    return codec->damaged ? 0 : number;
}

size_t code_count(Codec *codec, size_t count) {
    return (size_t)code_within(codec, (int64_t)count,
                               codec->out ? INT64_MAX : codec->end - codec->at);
}

static NOT_INLINE uint32_t add_name(SavedNames *saved, const Names *names, tw_name name) {
    if (!names_has(names, name))
        return 0;
    name_map_set(&saved->number_of, names, name, ++saved->last);
    VEC_PUSH(saved->unwritten, mem_string(names_text(names, name)));
    return saved->last;
}

/* A name's number in the save's table, to which it is added if need be. */
static inline uint32_t number_of(const Codec *codec, tw_name name) {
    const uint32_t number = name_map_get(&codec->names->number_of, name);
    return LIKELY(number || !name) ? number : add_name(codec->names, &codec->pool->names, name);
}

tw_name code_name(Codec *codec, tw_name name) {
    const SavedNames *saved = codec->names;
    if (!codec->out) {
        const int64_t number = code_within(codec, 0, (int64_t)saved->read.count);
        return number ? saved->read.items[number - 1] : 0;
    }
    write_number(codec->out, number_of(codec, name));
    return name;
}

/* It may be null. One that is read is on the heap. */
static void code_string(Codec *codec, char **string) {
    size_t size = code_count(codec, *string ? strlen(*string) + 1 : 0);
    if (size && codec->out) {
        text_bytes(codec->out, *string, size);
    } else if (size && !(codec->damaged |=
                         size > (size_t)(codec->end - codec->at) || codec->at[size - 1])) {
        *string = mem_string((const char *)codec->at);
        codec->at += size;
    }
}

static tw_value code_value(Codec *codec, tw_type type, tw_type item_type, tw_value value) {
    if (type == TW_NAME || type == TW_TEXT)
        return code_name(codec, (tw_name)value);
    if (type != TW_LIST)
        return code_number(codec, value);
    tw_list list = codec->out ? tw_to_list(value) : (tw_list){0};
    const tw_value *items = list_items(codec->pool, list);
    size_t count = code_count(codec, items ? list.count : 0);
    for (size_t i = 0; i < count; i++) {
        const tw_value item = code_value(codec, item_type, TW_NO_TYPE, items ? items[i] : 0);
        list = codec->out ? list : list_push(codec->pool, list, item);
    }
    return tw_from_list(list);
}

void code_row(Codec *codec, const Schema *schema, uint8_t *row) {
    EACH (field, schema->fields) {
        for (uint32_t i = 0; i < field->length; i++) {
            tw_value value =
                code_value(codec, field->type, field->item_type, field_load(field, row, i));
            if (!codec->out)
                field_store(field, row, i, value);
        }
    }
}

/* As two small numbers, since most handles have a low slot and a low generation. */
static void code_object(Codec *codec, tw_object *object) {
    const int64_t low = code_number(codec, (int32_t)*object);
    const int64_t high = code_number(codec, *object >> 32);
    *object = (tw_object)((uint64_t)high << 32 | (uint32_t)low);
}

/* What a change's `before` and `after` are. Null for a field that the catalog lacks. */
static inline const Field *field_of_values(const Catalog *catalog, const Change *change) {
    static const Field name = {.type = TW_NAME};
    static const Field number = {.type = TW_INT64};
    if (change->op != CHANGE_FIELD)
        return change->op == CHANGE_TERRAIN || change->op == CHANGE_KNOWN ? &name : &number;
    const FieldPath *path = field_path(catalog, change->id);
    return path ? path->field : NULL;
}

static void code_values(Codec *codec, const Field *field, Change *change) {
    if (change->presence != FIELD_ARRIVES)
        change->before = code_value(codec, field->type, field->item_type, change->before);
    if (change->presence != FIELD_LEAVES)
        change->after = code_value(codec, field->type, field->item_type, change->after);
}

static void read_change(Codec *codec, const Catalog *catalog, Change *change) {
    const int64_t head = code_within(codec, 0, (1 << 21) - 1);
    *change = (Change){.op = (uint8_t)(head & 7),
                       .presence = (uint8_t)(head >> 3 & 3),
                       .index = (uint16_t)(head >> 5)};
    if (change->op == CHANGE_LEVEL)
        change->id = (tw_name)code_within(codec, 0, MOST_LEVELS);
    else if (change->op != CHANGE_LIFE && change->op != CHANGE_TERRAIN)
        change->id = code_name(codec, 0);
    code_object(codec, &change->object);
    const Field *field = field_of_values(catalog, change);
    codec->damaged |= change->op >= NOTE_STEP || change->presence > FIELD_LEAVES || !field;
    if (field)
        code_values(codec, field, change);
}

/* Changes are nearly all of a save, so they alone have a writer apart from their reader. */
static inline void write_change(Codec *codec, const Catalog *catalog, Change *change) {
    const Field *field = field_of_values(catalog, change);
    const bool plain = !field || (field->type != TW_LIST && !type_is_name(field->type));
    Text *out = codec->out;
    char *at =
        put_number(room_for(out, 6), change->op | change->presence << 3 | change->index << 5);
    if (change->op != CHANGE_LIFE && change->op != CHANGE_TERRAIN)
        at = put_number(at, change->op == CHANGE_LEVEL ? change->id : number_of(codec, change->id));
    at = put_number(put_number(at, (int32_t)change->object), change->object >> 32);
    if (plain && change->presence != FIELD_ARRIVES)
        at = put_number(at, change->before);
    if (plain && change->presence != FIELD_LEAVES)
        at = put_number(at, change->after);
    out->count = (size_t)(at - out->items);
    if (!plain)
        code_values(codec, field, change);
}

static void code_action(Codec *codec, const Catalog *catalog, Action *action) {
    action->op = (uint32_t)code_within(codec, action->op, ACT_TURN) & 0xfU;
    action->raises = (uint32_t)code_within(codec, action->raises, RAISES_MASK) & RAISES_MASK;
    tw_object *objects[] = {&action->owner, &action->actor, &action->item};
    tw_name *names[] = {&action->ability, &action->type, &action->extra, &action->trigger};
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        code_object(codec, objects[i]);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        *names[i] = code_name(codec, *names[i]);
    const Schema *schema = action_schema(catalog, action);
    if (!schema || !schema->size)
        return;
    uint8_t *row = mem_zeroed(schema->size, 1);
    if (codec->out)
        memcpy(row, action_args(codec->pool, action, schema->size), schema->size);
    code_row(codec, schema, row);
    if (!codec->out)
        action_set_args(codec->pool, action, row, schema->size);
    free(row);
}

/* A record's steps, cues and messages change nothing, and are not saved. */
void code_record(Codec *codec, const Catalog *catalog, Record *record) {
    size_t count = 0;
    EACH (change, record->changes)
        count += change->op < NOTE_STEP;
    count = code_count(codec, count);
    if (!codec->out && count)
        VEC_REACH(record->changes, count - 1);
    const Changes changes = record->changes;
    EACH (change, changes) {
        if (!codec->out)
            read_change(codec, catalog, change);
        else if (change->op < NOTE_STEP)
            write_change(codec, catalog, change);
    }
    Actions *lists[] = {&record->queue.taken, &record->queue.front, &record->queue.back};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        count = code_count(codec, lists[i]->count);
        if (count)
            VEC_REACH(*lists[i], count - 1);
        EACH (action, *lists[i])
            code_action(codec, catalog, action);
    }
}

void code_undo_facts(Codec *codec, Record *record) {
    if (!codec_has_more(codec))
        return;
    record->mover = code_name(codec, record->mover);
    const int64_t flags = code_within(codec, record->revealed | record->rolled << 1, 3);
    record->revealed = flags & 1;
    record->rolled = flags & 2;
}

void code_history(Codec *codec, const Catalog *catalog, History *history) {
    size_t count = code_count(codec, history->records.count - history->first);
    history->done = history->first +
                    (size_t)code_within(codec, (int64_t)history_undoable(history), (int64_t)count);
    for (size_t i = history->first; i < history->first + count && !codec->damaged; i++) {
        VEC_REACH(history->records, i);
        code_string(codec, &history->records.items[i].command);
        code_record(codec, catalog, &history->records.items[i]);
        codec->damaged |= !history->records.items[i].command;
    }
    for (size_t i = history->first; i < history->records.count; i++)
        code_undo_facts(codec, &history->records.items[i]);
}

typedef struct WorldWriter {
    Codec *codec;
    const Catalog *catalog;
} WorldWriter;

static void write_changes(void *data, Changes *some) {
    const WorldWriter *writer = data;
    code_record(writer->codec, writer->catalog, &(Record){.changes = *some});
}

static void write_world(Codec *codec, const State *state) {
    world_stream(&state->engine.world, write_changes, &(WorldWriter){codec, state->catalog});
    CLEANUP(record_free) Record waiting = {0};
    for (size_t i = 0; i < queue_count(&state->engine.queue); i++)
        VEC_PUSH(waiting.queue.back, *queue_at(&state->engine.queue, i));
    code_record(codec, state->catalog, &waiting);
}

enum { MAP_GIVEN = 1, HAS_BROUGHT = 2 };

void code_start(Codec *codec, State *state) {
    Setup *setup = &state->setup;
    setup->seed = (uint64_t)code_number(codec, (int64_t)setup->seed);
    setup->level = (int32_t)code_within(codec, setup->level, INT32_MAX);
    const int64_t flags =
        code_within(codec, (setup->map_given ? MAP_GIVEN : 0) | (state->brought ? HAS_BROUGHT : 0),
                    MAP_GIVEN | HAS_BROUGHT);
    setup->map_given = flags & MAP_GIVEN;
    if (!(flags & HAS_BROUGHT))
        return;
    CLEANUP(record_free) Record brought = {0};
    if (codec->out)
        world_describe(&state->brought->engine.world, &brought.changes);
    code_record(codec, state->catalog, &brought);
    if (codec->out || codec->damaged)
        return;
    state->brought = state_new_brought(state->catalog);
    record_play(&state->brought->engine, &brought, false, NULL);
    codec->damaged |= !world_alive(&state->brought->engine.world, TW_GAME);
}

void code_snapshot(Codec *codec, State *state) {
    Setup *setup = &state->setup;
    code_start(codec, state);
    code_string(codec, &setup->map_path);
    code_string(codec, &setup->map_text);
    code_string(codec, &setup->map_files);
    if (codec->out)
        write_world(codec, state);
    while (!codec->out && !codec->damaged && codec->at < codec->end) {
        CLEANUP(record_free) Record some = {0};
        code_record(codec, state->catalog, &some);
        if (!codec->damaged)
            record_play(&state->engine, &some, false, NULL);
    }
}
