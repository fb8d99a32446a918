/* Making a server's changes in the client's world, and a record of them for its spectator. */
#include "net/mirror.h"
#include "open_game/game.h"
#include "world/journal.h"
#include "world/known.h"
#include "world/store.h"

enum { MOST_MIRRORED = 1 << 20, DEEPEST_HOLDING = 64 };

static World *world_of(const Mirror *mirror) { return &match_engine(mirror->match)->world; }

static tw_value member(Mirror *mirror, const cJSON *item, const char *key, tw_type type) {
    return mirror_as(mirror, type, json_at(item, key));
}

static void make(Mirror *mirror, Record *record, Change change) {
    change_apply(world_of(mirror), &change);
    world_forget(world_of(mirror));
    if (record)
        VEC_PUSH(record->changes, change);
}

static void take_life(Mirror *mirror, Record *record, const cJSON *item, bool spawn) {
    tw_object object = member(mirror, item, "object", TW_OBJECT);
    if (slot_of(object) >= MOST_MIRRORED)
        mirror->problem = "too many objects";
    else if (slot_of(object) && (spawn || world_alive(world_of(mirror), object)))
        make(mirror, record,
             (Change){.op = CHANGE_LIFE,
                      .object = object,
                      .after = (object >> 32) | (spawn ? 0 : DEAD)});
}

static void take_part(Mirror *mirror, Record *record, const cJSON *item, bool add) {
    const Rules *rules = world_of(mirror)->catalog->rules;
    tw_name part = (tw_name)member(mirror, item, "part", TW_NAME);
    if (part != rules->turn && part != rules->match)
        make(mirror, record,
             (Change){.op = CHANGE_PART,
                      .id = part,
                      .object = member(mirror, item, "object", TW_OBJECT),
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

/* Deleting an object recurses through what it holds. */
static bool nests_too_deep(const World *world, tw_object object, tw_object holder) {
    int depth = height_of(world, slot_of(object));
    for (; holder; holder = world_attribute(world, holder, ATTR_INSIDE))
        depth++;
    return depth > DEEPEST_HOLDING;
}

static void take_field(Mirror *mirror, Record *record, const cJSON *item, bool splice) {
    const World *world = world_of(mirror);
    Change change = {.op = CHANGE_FIELD,
                     .id = (tw_name)member(mirror, item, "field", TW_NAME),
                     .index = (uint16_t)member(mirror, item, "index", TW_UINT16),
                     .object = member(mirror, item, "object", TW_OBJECT)};
    const FieldPath *path = field_path(world->catalog, change.id);
    if (!path || world_resolve(world, change.object, path) != path ||
        change.index >= path->field->length)
        return;
    change.after = change.before = world_read(world, change.object, path, change.index);
    bool fits = splice ? mirror_splice(mirror, path->field, json_at(item, "edits"), &change.after)
                       : mirror_value(mirror, path->field, json_at(item, "new"), &change.after);
    if (fits && !(change.id == ATTR_INSIDE && change.after &&
                  nests_too_deep(world, change.object, change.after)))
        make(mirror, record, change);
}

static void take_level(Mirror *mirror, Record *record, const cJSON *item) {
    const tw_extent extent = {(int32_t)member(mirror, item, "width", TW_UINT16),
                              (int32_t)member(mirror, item, "height", TW_UINT16)};
    int64_t cells = (int64_t)extent.width * extent.height;
    EACH (level, world_of(mirror)->levels)
        cells += (int64_t)level->extent.width * level->extent.height;
    if (cells > MOST_CELLS)
        mirror->problem = "too many cells";
    else
        make(mirror, record,
             (Change){.op = CHANGE_LEVEL,
                      .id = (tw_name)member(mirror, item, "level", TW_UINT16),
                      .after = extent_value(extent)});
}

/* The client's own art comes first. */
static void take_look(Mirror *mirror, const cJSON *item, Arena *arena) {
    Catalog *catalog = mirror->match->state->catalog;
    const char *of = json_text(arena, item, "of");
    tw_name name = (tw_name)member(mirror, item, "name", TW_NAME);
    tw_space space = same(of, "kind") ? TW_SPACE_KIND : TW_SPACE_TERRAIN;
    Kind *kind = same(of, "visual") ? NULL : mirror_declare(mirror, space, name, sizeof(Kind));
    if (kind && !kind->lineage.count)
        VEC_PUSH_IN(&catalog->arena, kind->lineage, name);
    bool has_own = catalog_get(catalog, TW_SPACE_VISUAL, name) ||
                   (kind && space == TW_SPACE_TERRAIN && visual_of_terrain(catalog, name));
    for (size_t i = 0; kind && i < kind->lineage.count; i++)
        has_own |= catalog_get(catalog, TW_SPACE_VISUAL, kind->lineage.items[i]) != NULL;
    Visual *visual = has_own ? NULL : mirror_declare(mirror, TW_SPACE_VISUAL, name, sizeof(Visual));
    if (!visual)
        return;
    const char *glyph = json_text(arena, item, "glyph");
    uint32_t code;
    visual->glyph = visual->label = arena_slice(
        &catalog->arena, glyph, *glyph >= 0 && *glyph < ' ' ? 0 : utf8_read(glyph, &code));
    visual->colour = (uint32_t)member(mirror, item, "colour", TW_COLOUR);
    visual->ground = (uint32_t)member(mirror, item, "ground", TW_COLOUR);
    visual->layer = (int32_t)member(mirror, item, "layer", TW_INT8);
    visual->frames = visual->variants = 1;
}

static tw_cell on_grid(Mirror *mirror, const cJSON *item, const char *key) {
    tw_cell cell = tw_to_cell(member(mirror, item, key, TW_CELL));
    return world_cell(world_of(mirror), cell) ? cell : TW_NOWHERE;
}

static void take_cue(Mirror *mirror, Record *record, const cJSON *item, bool event) {
    const Cue cue = {{.size = sizeof cue.cue,
                      .flags = member(mirror, item, "beside", TW_BOOL) ? TW_BESIDE : 0,
                      .object = member(mirror, item, "object", TW_OBJECT),
                      .from = on_grid(mirror, item, "from"),
                      .to = on_grid(mirror, item, "to"),
                      .behaviour = {(tw_name)member(mirror, item, "name", TW_NAME)},
                      .amount = (int32_t)member(mirror, item, "amount", TW_INT32)},
                     (tw_name)member(mirror, item, "detail", TW_NAME),
                     (tw_name)member(mirror, item, "ability", TW_NAME),
                     event,
                     0};
    VEC_PUSH(record->changes, (Change){.op = NOTE_CUE, .id = (tw_name)record->cues.count});
    VEC_PUSH(record->cues, cue);
}

static void take_note(Mirror *mirror, Record *record, const cJSON *item, const char *sort,
                      Arena *arena) {
    if (same(sort, "step")) {
        VEC_PUSH(record->steps, (Action){.op = STEP_COMMAND});
        VEC_PUSH(record->changes, (Change){.op = NOTE_STEP, .id = (tw_name)record->steps.count});
    } else if (same(sort, "cue") || same(sort, "event")) {
        take_cue(mirror, record, item, same(sort, "event"));
    } else if (same(sort, "message")) {
        const char *text = json_text(arena, item, "text");
        VEC_PUSH(record->changes,
                 (Change){.op = NOTE_MESSAGE, .id = (tw_name)record->messages.count});
        VEC_PUSH(record->messages, (Message){.text = mem_string(text)});
        text_format(&mirror->match->said, "%s\n", text);
    }
}

static void take_change(Mirror *mirror, Record *record, const cJSON *item, Arena *arena) {
    const char *sort = json_text(arena, item, "change");
    if (same(sort, "set") || same(sort, "splice"))
        take_field(mirror, record, item, same(sort, "splice"));
    else if (same(sort, "spawn") || same(sort, "delete"))
        take_life(mirror, record, item, same(sort, "spawn"));
    else if (same(sort, "add") || same(sort, "remove"))
        take_part(mirror, record, item, same(sort, "add"));
    else if (same(sort, "terrain"))
        make(mirror, record,
             (Change){.op = CHANGE_TERRAIN,
                      .object = member(mirror, item, "at", TW_CELL),
                      .after = member(mirror, item, "new", TW_NAME)});
    else if (same(sort, "sight"))
        make(mirror, record,
             (Change){.op = CHANGE_KNOWN,
                      .index = KNOWN_IN_SIGHT,
                      .id = mirror->seat,
                      .object = member(mirror, item, "at", TW_CELL),
                      .after = member(mirror, item, "new", TW_BOOL) ? mirror->seat : 0});
    else if (same(sort, "level"))
        take_level(mirror, record, item);
    else if (same(sort, "look"))
        take_look(mirror, item, arena);
    else if (record)
        take_note(mirror, record, item, sort, arena);
}

static void take_changes(Mirror *mirror, Record *record, const cJSON *changes) {
    Arena arena = {0};
    arena_alloc(&arena, 1);
    const Arena mark = arena;
    for (const cJSON *item = changes ? changes->child : NULL; item && !mirror->problem;
         item = item->next) {
        take_change(mirror, record, item, &arena);
        arena_rewind(&arena, mark);
    }
    arena_free(&arena);
    world_settle(world_of(mirror));
}

/* The game and the host's parts of it are there whatever the server says. */
void mirror_reset(Mirror *mirror, const cJSON *changes) {
    Match *match = mirror->match;
    const Catalog *catalog = match->state->catalog;
    engine_free(match_engine(match));
    engine_init(match_engine(match), catalog, &content_tables, game_of(match)->options.heartbeat);
    world_of(mirror)->hides = world_of(mirror)->has_fog = false;
    world_spawn(world_of(mirror), NULL);
    const tw_name parts[] = {catalog->rules->turn, catalog->rules->match};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        make(mirror, NULL,
             (Change){.op = CHANGE_PART, .id = parts[i], .object = TW_GAME, .after = 1});
    take_changes(mirror, NULL, changes);
    match_reset_spectator(match);
}

void mirror_follow(Mirror *mirror, const cJSON *changes) {
    const Spectator *spectator = &mirror->match->spectator;
    Record record = {0};
    take_changes(mirror, &record, changes);
    if (spectator->changed)
        spectator->changed(spectator->data, &record, 0);
    record_free(&record);
    match_collect_lists(mirror->match);
}
