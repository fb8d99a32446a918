/* Copying objects and the game's parts out of one level's world, and into the next one's. */
#include "content/campaign_keys.h"
#include "match/campaign.h"
#include "world/directions.h"
#include "world/journal.h"
#include "world/ownership.h"

typedef struct Copying {
    const World *from;
    World *to;
    Objects copies; /* by the slot of the original; 0 for one that stays behind */
} Copying;

static Copying begin_copying(const World *from, World *to) {
    Copying copying = {.from = from, .to = to};
    VEC_PUSH(copying.copies, TW_GAME);
    VEC_REACH(copying.copies, from->slots.count);
    return copying;
}

static Renumbering renumbering_of(const Copying *copying) {
    return (Renumbering){copying->to->catalog->pool, copying->from->geometry,
                         copying->to->geometry};
}

static tw_object copy_of(const Copying *copying, tw_object original) {
    return world_alive(copying->from, original) ? copying->copies.items[slot_of(original)] : 0;
}

/* A cleared item keeps its place, since another list may run beside this one. */
static tw_value translate_list(const Copying *copying, tw_list originals) {
    Pool *pool = copying->to->catalog->pool;
    tw_list list = {0};
    for (uint32_t i = 0; i < originals.count; i++)
        list = list_push(pool, list, copy_of(copying, list_items(pool, originals)[i]));
    return tw_from_list(list);
}

static void copy_marks(const Copying *copying, tw_object original, const Part *only) {
    CLEANUP(vec_free) Changes marks = {0};
    world_describe_owned(copying->from, original, &marks);
    EACH (mark, marks) {
        const FieldPath *path = field_path(copying->to->catalog, mark->id);
        const tw_name part = mark->index != OWNED_VALUE
                                 ? catalog_rules(copying->to->catalog)->abilities
                             : path ? path->part->decl.id
                                    : mark->id;
        if (!only || part == only->decl.id)
            world_set_owned(copying->to, copy_of(copying, original), mark->index, mark->id, true);
    }
}

static void copy_part(const Copying *copying, tw_object original, const Column *source) {
    const Schema *schema = &source->part->schema;
    const tw_object copy = copy_of(copying, original);
    Column *column = world_column(copying->to, source->id);
    uint8_t *row = world_edit(copying->to, column, copy);
    row = row ? row : world_add(copying->to, column, copy, schema->initial);
    EACH (field, schema->fields) {
        for (uint32_t i = 0; i < field->length; i++) {
            tw_value value = field_load(field, column_row(source, slot_of(original)), i);
            if (field->type == TW_OBJECT)
                value = copy_of(copying, value);
            else if (field->item_type == TW_OBJECT)
                value = translate_list(copying, tw_to_list(value));
            field_store(field, row, i, value);
        }
    }
}

static void copy_game_part(const Copying *copying, const Column *column) {
    copy_part(copying, TW_GAME, column);
    row_renumber(renumbering_of(copying), &column->part->schema,
                 world_edit(copying->to, world_column(copying->to, column->id), TW_GAME));
    copy_marks(copying, TW_GAME, column->part);
}

/* All but their names and cells. They are spawned in the order of their slots, which is also that
 * of a holder's contents. */
static void copy_objects(Copying *copying, const Bitset *slots) {
    const World *from = copying->from;
    EACH_SLOT (slot, slots)
        if (slot)
            copying->copies.items[slot] = world_spawn(copying->to, NULL);
    EACH_SLOT (slot, slots) {
        if (!slot)
            continue;
        const tw_object original = handle_at(from, slot);
        const tw_object copy = copying->copies.items[slot];
        const tw_object holder = copy_of(copying, world_attribute(from, original, ATTR_INSIDE));
        for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
            if (attribute != ATTR_NAME && world_label(from, slot, attribute))
                world_set_label(copying->to, copy, attribute, world_label(from, slot, attribute));
        if (holder)
            world_place(copying->to, copy, ATTR_INSIDE, holder);
        EACH_PART (column, from, slot)
            copy_part(copying, original, column);
        object_renumber(renumbering_of(copying), copying->to, copy);
        copy_marks(copying, original, NULL);
    }
}

/* The game always stays, so what it holds goes only if the filter takes that itself. */
static bool is_kept(const World *world, const Filter *keep, tw_object object) {
    for (; object && object != TW_GAME; object = world_attribute(world, object, ATTR_INSIDE))
        if (filter_matches(world, keep, object, 0))
            return true;
    return false;
}

static void pack_objects(Copying *copying, const Bitset *slots) {
    const World *from = copying->from;
    copy_objects(copying, slots);
    EACH_SLOT (slot, slots) {
        const tw_object copy = copying->copies.items[slot];
        if (slot && world_label(from, slot, ATTR_NAME))
            world_set_label(copying->to, copy, ATTR_NAME, world_label(from, slot, ATTR_NAME));
        if (!world_attribute(copying->to, copy, ATTR_INSIDE) &&
            world_where(from, handle_at(from, slot)).level >= 0)
            world_place(copying->to, copy, ATTR_AT, tw_from_cell((tw_cell){0}));
    }
}

/* Nothing says whether a dormant part of the game was a kept one, and leaving it could lose it. */
static void pack_kept(const World *from, World *to) {
    const Campaign *campaign = &catalog_content(from->catalog)->campaign;
    Copying copying = begin_copying(from, to);
    CLEANUP(bitset_free) Bitset kept = {0};
    EACH_SLOT (slot, &from->alive)
        if (campaign->keep && is_kept(from, campaign->keep, handle_at(from, slot)))
            bitset_put(&kept, slot, true);
    pack_objects(&copying, &kept);
    EACH_PART (column, from, 0)
        if (name_list_has(&campaign->parts, column->id) ||
            (column->part->dormant && column->part->sort == PART_PLAIN &&
             !is_among(column->part->decl.name, PARTS_OF_ONE_LEVEL)))
            copy_game_part(&copying, column);
    VEC_FREE(copying.copies);
}

static void pack_all(const World *from, World *to) {
    Copying copying = begin_copying(from, to);
    pack_objects(&copying, &from->alive);
    EACH_PART (column, from, 0)
        copy_game_part(&copying, column);
    VEC_FREE(copying.copies);
}

static void pack_profile(const World *from, World *to) {
    Copying copying = begin_copying(from, to);
    EACH_PART (column, from, 0)
        if (name_list_has(&catalog_content(from->catalog)->campaign.profile, column->id))
            copy_game_part(&copying, column);
    VEC_FREE(copying.copies);
}

/* So that the profile's file improves on what the game's kind gives. */
static void begin_profile(World *world) {
    const Kind *game = catalog_find(world->catalog, TW_SPACE_KIND, "game");
    EACH (part, catalog_content(world->catalog)->campaign.profile)
        if (!world_get(world, TW_GAME, *part))
            world_add(world, world_column(world, *part), TW_GAME, kind_row(game, *part));
}

State *carry_out(const State *from, Catalog *catalog, LevelStart how) {
    const Campaign *campaign = &catalog_content(catalog)->campaign;
    const bool again = how == START_AGAIN && from->brought;
    if (!again && !campaign->profile.count && (!campaign->part || how == START_NEW_MATCH))
        return NULL;
    State *brought = state_new_brought(catalog);
    World *world = &brought->engine.world;
    world_spawn(world, NULL);
    world_set_level(world, 0, (tw_extent){1, 1}, CONTENT_GEOMETRY);
    if (again)
        pack_all(&from->brought->engine.world, world);
    if (how == START_ONWARD && campaign->part) {
        pack_kept(&from->engine.world, world);
        ((CampaignState *)engine_edit_game(&brought->engine, campaign->part))->from =
            from->setup.level;
    }
    if (how != START_NEW_MATCH)
        pack_profile(&from->engine.world, world);
    begin_profile(world);
    return brought;
}

Objects carry_in(World *world, const World *brought) {
    const tw_name campaign = catalog_content(world->catalog)->campaign.part;
    Copying copying = begin_copying(brought, world);
    copy_objects(&copying, &brought->alive);
    EACH_PART (column, brought, 0) {
        /* The rest of this part is the new level's to say. */
        CampaignState *own = column->id == campaign
                                 ? (void *)world_edit(world, world_column(world, campaign), TW_GAME)
                                 : NULL;
        if (own)
            own->from = ((const CampaignState *)(const void *)column_row(column, 0))->from;
        else
            copy_game_part(&copying, column);
    }
    return copying.copies;
}
