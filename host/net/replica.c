/* Applying a server's changes in the client's world, and a record of them for its spectator. */
#include "net/replica.h"
#include "world/journal.h"
#include "world/known.h"
#include "world/store.h"

enum { MOST_REPLICATED = 1 << 20, DEEPEST_HOLDING = 64 };

static World *world_of(const Replica *replica) { return &match_engine(replica->match)->world; }

static void apply(Replica *replica, Record *record, Change change) {
    change_apply(world_of(replica), &change);
    world_forget(world_of(replica));
    if (record)
        VEC_PUSH(record->changes, change);
}

static void take_life(Replica *replica, Record *record, const cJSON *item, bool spawn) {
    tw_object object = replica_get(replica, item, "object", TW_OBJECT);
    if (slot_of(object) >= MOST_REPLICATED)
        replica->problem = "too many objects";
    else if (slot_of(object) && (spawn || world_alive(world_of(replica), object)))
        apply(replica, record,
              (Change){.op = CHANGE_LIFE,
                       .object = object,
                       .after = (object >> 32) | (spawn ? 0 : DEAD)});
}

static void take_part(Replica *replica, Record *record, const cJSON *item, bool add) {
    const Rules *rules = catalog_rules(world_of(replica)->catalog);
    tw_name part = replica_name(replica, item, "part");
    if (part != rules->turn && part != rules->match)
        apply(replica, record,
              (Change){.op = CHANGE_PART,
                       .id = part,
                       .object = replica_get(replica, item, "object", TW_OBJECT),
                       .after = add});
}

static int height_of(const World *world, uint32_t slot) {
    int height = 0;
    EACH_IN_RING (inner, world, world->objects.items[slot].contents) {
        int own = height_of(world, inner);
        height = GREATER(height, own);
    }
    return height + 1;
}

/* Depth is limited because deleting an object recurses through what it holds. */
static bool nests_too_deep(const World *world, tw_object object, tw_object holder) {
    int depth = height_of(world, slot_of(object));
    for (; holder; holder = world_attribute(world, holder, ATTR_INSIDE))
        depth++;
    return depth > DEEPEST_HOLDING;
}

static void take_field(Replica *replica, Record *record, const cJSON *item, const char *sort) {
    const World *world = world_of(replica);
    Change change = {.op = CHANGE_FIELD,
                     .id = replica_name(replica, item, "field"),
                     .index = (uint16_t)replica_get(replica, item, "index", TW_UINT16),
                     .object = replica_get(replica, item, "object", TW_OBJECT)};
    const FieldPath *path = field_path(world->catalog, change.id);
    if (!path || world_resolve(world, change.object, path) != path ||
        change.index >= path->field->length)
        return;
    change.after = change.before = world_read(world, change.object, path, change.index);
    const Field *field = path->field;
    bool fits = same(sort, "set")
                    ? replica_value(replica, field, json_get(item, "new"), &change.after)
                : same(sort, "append")
                    ? replica_append(replica, field, item, &change.after)
                    : replica_splice(replica, field, json_get(item, "edits"), &change.after);
    if (fits && !(change.id == ATTR_INSIDE && change.after &&
                  nests_too_deep(world, change.object, change.after)))
        apply(replica, record, change);
}

static void take_level(Replica *replica, Record *record, const cJSON *item) {
    const tw_extent extent = {(int32_t)replica_get(replica, item, "width", TW_UINT16),
                              (int32_t)replica_get(replica, item, "height", TW_UINT16)};
    if (extent.width && extent.height && !world_can_add_level(world_of(replica), extent))
        replica->problem = "too many cells";
    else
        apply(replica, record,
              (Change){.op = CHANGE_LEVEL,
                       .id = (tw_name)replica_get(replica, item, "level", TW_UINT16),
                       .after = level_value(extent,
                                            extent.width ? replica_geometry(item) : NO_GEOMETRY)});
}

/* The `look` change. It is used only where the client has no art of its own. */
static void take_art(Replica *replica, const cJSON *item, Arena *arena) {
    Catalog *catalog = replica->match->state->catalog;
    const char *of = json_get_text(arena, item, "of");
    tw_name name = replica_name(replica, item, "name");
    tw_space space = same(of, "kind") ? TW_SPACE_KIND : TW_SPACE_TERRAIN;
    Kind *kind = same(of, "visual") ? NULL : replica_declare(replica, space, name, sizeof(Kind));
    if (kind && !kind->lineage.count)
        VEC_PUSH_IN(&catalog->arena, kind->lineage, name);
    const bool has_own = visual_of_kind(catalog, kind, name) ||
                         (kind && space == TW_SPACE_TERRAIN && visual_of_terrain(catalog, name));
    Visual *visual =
        has_own ? NULL : replica_declare(replica, TW_SPACE_VISUAL, name, sizeof(Visual));
    if (!visual)
        return;
    const char *glyph = json_get_text(arena, item, "glyph");
    uint32_t code;
    visual->glyph = visual->label = arena_slice(
        &catalog->arena, glyph, *glyph >= 0 && *glyph < ' ' ? 0 : utf8_read(glyph, &code));
    visual->colour = (uint32_t)replica_get(replica, item, "colour", TW_COLOUR);
    visual->ground = (uint32_t)replica_get(replica, item, "ground", TW_COLOUR);
    visual->layer = (int32_t)replica_get(replica, item, "layer", TW_INT8);
    visual->frames = visual->variants = 1;
}

static tw_cell on_grid(Replica *replica, const cJSON *item, const char *key) {
    tw_cell cell = tw_to_cell(replica_get(replica, item, key, TW_CELL));
    return world_cell(world_of(replica), cell) ? cell : TW_NOWHERE;
}

static void take_terrains(Replica *replica, Record *record, const cJSON *item) {
    tw_value terrains[MOST_LETTERS];
    const uint32_t count = replica_unpack(replica, TW_NAME, item, terrains);
    tw_cell cell = on_grid(replica, item, "at");
    for (uint32_t i = 0; i < count && world_cell(world_of(replica), cell); i++, cell.x++)
        apply(replica, record,
              (Change){.op = CHANGE_TERRAIN, .object = tw_from_cell(cell), .after = terrains[i]});
}

static void take_cue(Replica *replica, Record *record, const cJSON *item, bool event) {
    const Cue cue = {{.size = sizeof cue.cue,
                      .flags = replica_get(replica, item, "beside", TW_BOOL) ? TW_BESIDE : 0,
                      .object = replica_get(replica, item, "object", TW_OBJECT),
                      .from = on_grid(replica, item, "from"),
                      .to = on_grid(replica, item, "to"),
                      .behaviour = {replica_name(replica, item, "name")},
                      .amount = (int32_t)replica_get(replica, item, "amount", TW_INT32)},
                     replica_name(replica, item, "detail"),
                     replica_name(replica, item, "ability"),
                     event,
                     0};
    VEC_PUSH(record->changes, (Change){.op = NOTE_CUE, .id = (tw_name)record->cues.count});
    VEC_PUSH(record->cues, cue);
}

static Message take_message(const cJSON *item, Arena *arena) {
    Message message = {.as_written = cJSON_IsTrue(json_get(item, "as_written"))};
    const bool has_wording = json_get(item, "wording");
    Words values = {0};
    if (!has_wording)
        VEC_PUSH_IN(arena, values, json_get_text(arena, item, "text"));
    EACH_JSON (value, json_get(item, "values"))
        VEC_PUSH_IN(arena, values, json_as_text(arena, value));
    message_word(&message, has_wording ? json_get_text(arena, item, "wording") : "{text}", &values);
    return message;
}

static void take_note(Replica *replica, Record *record, const cJSON *item, const char *sort,
                      Arena *arena) {
    if (same(sort, "step")) {
        VEC_PUSH(record->steps, (Action){.op = STEP_COMMAND});
        VEC_PUSH(record->changes, (Change){.op = NOTE_STEP, .id = (tw_name)record->steps.count});
    } else if (same(sort, "cue") || same(sort, "event")) {
        take_cue(replica, record, item, same(sort, "event"));
    } else if (same(sort, "message")) {
        const Message message = take_message(item, arena);
        VEC_PUSH(record->changes,
                 (Change){.op = NOTE_MESSAGE, .id = (tw_name)record->messages.count});
        VEC_PUSH(record->messages, message);
        text_format(&replica->match->said, "%s\n",
                    unmarked(arena, message_in(replica->match->language, arena, &message)));
    }
}

static void take_change(Replica *replica, Record *record, const cJSON *item, Arena *arena) {
    const char *sort = json_get_text(arena, item, "change");
    if (same(sort, "set") || same(sort, "splice") || same(sort, "append"))
        take_field(replica, record, item, sort);
    else if (same(sort, "spawn") || same(sort, "delete"))
        take_life(replica, record, item, same(sort, "spawn"));
    else if (same(sort, "add") || same(sort, "remove"))
        take_part(replica, record, item, same(sort, "add"));
    else if (same(sort, "terrain"))
        apply(replica, record,
              (Change){.op = CHANGE_TERRAIN,
                       .object = replica_get(replica, item, "at", TW_CELL),
                       .after = replica_get(replica, item, "new", TW_NAME)});
    else if (same(sort, "terrains"))
        take_terrains(replica, record, item);
    else if (same(sort, "sight"))
        apply(replica, record,
              (Change){.op = CHANGE_KNOWN,
                       .index = KNOWN_IN_SIGHT,
                       .id = replica->seat,
                       .object = replica_get(replica, item, "at", TW_CELL),
                       .after = replica_get(replica, item, "new", TW_BOOL) ? replica->seat : 0});
    else if (same(sort, "level"))
        take_level(replica, record, item);
    else if (same(sort, "look"))
        take_art(replica, item, arena);
    else if (record)
        take_note(replica, record, item, sort, arena);
}

static void take_changes(Replica *replica, Record *record, const cJSON *changes) {
    CLEANUP(arena_free) Arena arena = {0};
    arena_alloc(&arena, 1);
    const Arena mark = arena;
    for (const cJSON *item = changes ? changes->child : NULL; item && !replica->problem;
         item = item->next) {
        take_change(replica, record, item, &arena);
        arena_rewind(&arena, mark);
    }
    world_settle(world_of(replica));
}

/* The game object, with the host's own parts, exists whatever the server says. */
static void clear(Replica *replica) {
    Match *match = replica->match;
    const Catalog *catalog = match->state->catalog;
    Heartbeat *heartbeat = match_engine(match)->heartbeat;
    engine_free(match_engine(match));
    engine_init(match_engine(match), catalog, heartbeat);
    world_of(replica)->hides = world_of(replica)->has_fog = false;
    world_spawn(world_of(replica), NULL);
    const tw_name parts[] = {catalog_rules(catalog)->turn, catalog_rules(catalog)->match};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        apply(replica, NULL,
              (Change){.op = CHANGE_PART, .id = parts[i], .object = TW_GAME, .after = 1});
}

void replica_take_view(Replica *replica, const cJSON *message) {
    if (!cJSON_IsTrue(json_get(message, "continues")))
        clear(replica);
    take_changes(replica, NULL, json_get(message, "changes"));
    if (!cJSON_IsTrue(json_get(message, "more")) && !replica->problem)
        match_reset_spectator(replica->match);
}

void replica_follow(Replica *replica, const cJSON *changes) {
    const Spectator *spectator = &replica->match->spectator;
    CLEANUP(record_free) Record record = {0};
    take_changes(replica, &record, changes);
    if (spectator->changed)
        spectator->changed(spectator->data, &record, 0);
    match_collect_garbage(replica->match);
}
