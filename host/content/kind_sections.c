/* [kind] and [terrain]: from entries, and those of what they extend, to ready-made rows. */
#include "content/section_readers.h"
#include "world/footprint.h"

typedef struct Inheritance {
    Catalog *catalog;
    tw_space space;
    Section merged;
    NameList done;  /* the sections whose entries are in `merged` */
    NameList trail; /* those that are being visited, to find cycles */
} Inheritance;

static void inherit_from(Inheritance *in, const Section *section);

static void inherit_parent(Inheritance *in, const Section *child, const char *word) {
    Catalog *catalog = in->catalog;
    tw_name id = catalog_id(catalog, word);
    const Section *parent =
        config_section(catalog, space_name(catalog, in->space), catalog_text(catalog, id));
    catalog->origin = section_last(child, "extends")->origin;
    if (!parent)
        catalog_require(catalog, in->space, word);
    else if (name_list_has(&in->trail, id))
        catalog_error(catalog, "'%s' extends '%s', which leads back to it; break the cycle",
                      child->name, word);
    else if (in->trail.count == DEEPEST_NESTING)
        catalog_error(catalog, "'%s' is over the limit of %d levels of extends; use fewer",
                      child->name, DEEPEST_NESTING);
    else if (!name_list_has(&in->done, id))
        inherit_from(in, parent);
}

static void inherit_from(Inheritance *in, const Section *section) {
    Arena *arena = &in->catalog->arena;
    tw_name id = catalog_id(in->catalog, section->name);
    VEC_PUSH_IN(arena, in->trail, id);
    Words parents = section_list(in->catalog, section, "extends");
    EACH (parent, parents)
        inherit_parent(in, section, *parent);
    in->trail.count--;
    VEC_PUSH_IN(arena, in->done, id);
    EACH (entry, section->entries)
        if (!same(entry->key, "extends") && !same(entry->key, "was"))
            VEC_PUSH_IN(arena, in->merged.entries, *entry);
}

Section section_inherit(Catalog *catalog, tw_space space, const Section *section,
                        NameList *lineage) {
    Inheritance in = {catalog, space, .merged = {.name = section->name, .origin = section->origin}};
    inherit_from(&in, section);
    for (size_t i = in.done.count; lineage && i-- > 0;)
        VEC_PUSH_IN(&catalog->arena, *lineage, in.done.items[i]);
    return in.merged;
}

static uint8_t *give_part(Catalog *catalog, Kind *kind, tw_name id) {
    const Part *part = catalog_get(catalog, TW_SPACE_PART, id);
    if (!part_is_stored(part)) {
        catalog_error(
            catalog,
            part->sort == PART_OBJECT
                ? "'%s' is no part to give; use the keys name, side, seat, facing, visual and size"
                : "'%s' is an interface; give a part that implements it",
            part->decl.name);
        return NULL;
    }
    if (!kind_row(kind, id)) {
        uint8_t *row = arena_copy(&catalog->arena, part->schema.initial, part->schema.size);
        VEC_PUSH_IN(&catalog->arena, kind->parts, (KindPart){part, row});
    }
    return kind_row(kind, id);
}

static void set_field(Catalog *catalog, Kind *kind, const IniEntry *entry) {
    const char *name = arena_slice(&catalog->arena, entry->key, strcspn(entry->key, "."));
    const char *field_name = entry->key + strlen(name) + 1;
    const Part *part = catalog_require(catalog, TW_SPACE_PART, name);
    uint8_t *row = part ? give_part(catalog, kind, part->decl.id) : NULL;
    const Field *field = row ? schema_field(&part->schema, field_name) : NULL;
    if (field)
        entry_assign(catalog, entry, field, row);
    else if (row)
        catalog_error(catalog, "the part '%s' has no field '%s'; %s", name, field_name,
                      schema_hint(&part->schema, &catalog->arena, field_name));
}

/* Setting a field gives its part, which only `parts -=` takes away again. */
static void read_parts(Catalog *catalog, Kind *kind, const Section *merged) {
    EACH (entry, merged->entries) {
        catalog->origin = entry->origin;
        if (strchr(entry->key, '.'))
            set_field(catalog, kind, entry);
        if (!same(entry->key, "parts") || entry->op != INI_REMOVE)
            continue;
        const Words taken = split(&catalog->arena, entry->value, ",");
        EACH (name, taken)
            VEC_KEEP(each, kind->parts, strcasecmp(each->part->decl.name, *name) != 0);
    }
    NameList listed = section_names(catalog, merged, "parts", TW_SPACE_PART);
    EACH (id, listed)
        if (catalog_get(catalog, TW_SPACE_PART, *id))
            give_part(catalog, kind, *id);
}

static void read_abilities(Catalog *catalog, Kind *kind, const Section *merged, const char *key) {
    NameList names = section_names(catalog, merged, key, TW_SPACE_ABILITY);
    if (!names.count)
        return;
    AbilityLists *lists = (void *)give_part(catalog, kind, catalog_rules(catalog)->abilities);
    tw_list *list = same(key, "grants") ? &lists->grants : &lists->own;
    EACH (name, names)
        *list = list_push(catalog->pool, *list, *name);
}

static void read_attribute(Catalog *catalog, Kind *kind, const Section *merged,
                           Attribute attribute) {
    const Field *field = field_path(catalog, attribute)->field;
    tw_value value = section_value(catalog, merged, field->name, type_name(field->type), 0);
    kind->attributes[attribute] = value;
    if (value && (attribute == ATTR_SEAT || attribute == ATTR_VISUAL))
        catalog_need(catalog, attribute == ATTR_SEAT ? TW_SPACE_SEAT : TW_SPACE_VISUAL,
                     catalog_text(catalog, (tw_name)value));
    else if (value)
        field_check_name(catalog, field, catalog_text(catalog, (tw_name)value));
}

static void read_size(Catalog *catalog, Kind *kind, const Section *merged) {
    const char *text = section_text(catalog, merged, "size");
    const tw_name size = text && !is_none(text) ? catalog_id(catalog, text) : 0;
    if (size_is_valid(catalog, size))
        kind->attributes[ATTR_SIZE] = size_simplified(catalog, size);
    else
        catalog_error(catalog, "'%s' is no size; " SIZE_HINT, text);
}

/* Unlike other lists, `carries` may name a kind twice: two potions are two objects. */
static void read_carried(Catalog *catalog, Kind *kind, const Section *merged) {
    section_names(catalog, merged, "carries", TW_SPACE_KIND);
    tw_list carried = {0};
    Field list = field_of_type("carries", TW_LIST);
    list.item_type = TW_NAME;
    EACH (entry, merged->entries)
        if (same(entry->key, "carries"))
            entry_assign(catalog, entry, &list, &carried);
    for (uint32_t i = 0; i < carried.count; i++)
        VEC_PUSH_IN(&catalog->arena, kind->carries, (tw_name)list_items(catalog->pool, carried)[i]);
}

/* What the game has whether or not its sections say so. A wrong part of the profile is reported
 * where that is read. */
static void complete_game(Catalog *catalog, Kind *game) {
    const Campaign *campaign = &catalog_content(catalog)->campaign;
    game->attributes[ATTR_NAME] = game->decl.id;
    give_part(catalog, game, catalog_rules(catalog)->turn);
    give_part(catalog, game, catalog_rules(catalog)->match);
    if (campaign->part)
        give_part(catalog, game, campaign->part);
    EACH (id, campaign->profile) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, *id);
        if (part && part_is_stored(part))
            give_part(catalog, game, *id);
    }
}

static void fill_kind(Catalog *catalog, Kind *kind, const Section *merged) {
    section_check_plain_keys(catalog, merged,
                             "extends was parts abilities grants carries name side seat facing "
                             "visual size title PART.FIELD");
    read_parts(catalog, kind, merged);
    read_abilities(catalog, kind, merged, "abilities");
    read_abilities(catalog, kind, merged, "grants");
    read_carried(catalog, kind, merged);
    for (Attribute attribute = ATTR_NAME; attribute < ATTR_SIZE; attribute++)
        read_attribute(catalog, kind, merged, attribute);
    read_size(catalog, kind, merged);
    kind->title = section_text(catalog, merged, "title");
    if (same(kind->decl.name, "game"))
        complete_game(catalog, kind);
}

/* `was` is not inherited: a kind that extends this one never had these names. */
static void read_earlier_names(Catalog *catalog, tw_space space, Kind *kind,
                               const Section *section) {
    const Words names = section_list(catalog, section, "was");
    EACH (name, names) {
        const tw_name id = catalog_id(catalog, *name);
        const char *game = space == TW_SPACE_KIND ? "game" : "";
        catalog->origin = section_last(section, "was")->origin;
        if (!is_identifier(*name) || id == kind->decl.id)
            catalog_error(catalog, "'%s' is no earlier name of the %s '%s'; write was = OLD_NAME",
                          *name, space_name(catalog, space), kind->decl.name);
        else if (same(kind->decl.name, game) || same(catalog_text(catalog, id), game))
            catalog_error(catalog, "the kind 'game' cannot be renamed; remove this line");
        EACH_DECL (const Kind, other, catalog, space)
            if (other != kind && name_list_has(&other->was, id))
                catalog_error(catalog, "both '%s' and '%s' were '%s'; keep `was` on one of them",
                              other->decl.name, kind->decl.name, *name);
        VEC_PUSH_IN(&catalog->arena, kind->was, id);
    }
}

void kind_declare(Catalog *catalog, const Section *section) {
    DECLARE(catalog, TW_SPACE_KIND, section->name, Kind, 0);
}

void kind_read(Catalog *catalog, const Section *section) {
    Kind *kind = catalog_find(catalog, TW_SPACE_KIND, section->name);
    if (kind) {
        const Section merged = section_inherit(catalog, TW_SPACE_KIND, section, &kind->lineage);
        fill_kind(catalog, kind, &merged);
        read_earlier_names(catalog, TW_SPACE_KIND, kind, section);
    }
}

Kind *kind_for_level(Catalog *catalog, const Section *level) {
    Kind *kind = ARENA_NEW(&catalog->arena, Kind);
    kind->decl = ((const Kind *)catalog_find(catalog, TW_SPACE_KIND, "game"))->decl;
    Section merged = section_inherit(catalog, TW_SPACE_KIND,
                                     config_section(catalog, "kind", "game"), &kind->lineage);
    EACH (entry, level->entries)
        if (strchr(entry->key, '.'))
            VEC_PUSH_IN(&catalog->arena, merged.entries, *entry);
    fill_kind(catalog, kind, &merged);
    return kind;
}

void terrain_declare(Catalog *catalog, const Section *section) {
    DECLARE(catalog, TW_SPACE_TERRAIN, section->name, Kind, 0);
}

void terrain_read(Catalog *catalog, const Section *section) {
    Kind *terrain = catalog_find(catalog, TW_SPACE_TERRAIN, section->name);
    if (!terrain)
        return;
    const Section merged = section_inherit(catalog, TW_SPACE_TERRAIN, section, &terrain->lineage);
    section_check_plain_keys(catalog, &merged, "extends was parts visual PART.FIELD");
    read_parts(catalog, terrain, &merged);
    read_attribute(catalog, terrain, &merged, ATTR_VISUAL);
    read_earlier_names(catalog, TW_SPACE_TERRAIN, terrain, section);
}

/* Each round marks the kinds that carry only marked kinds. One that is never marked carries
 * itself, or nests too deep. */
void kinds_check_carrying(Catalog *catalog) {
    CLEANUP(bitset_free) Bitset finite = {0};
    for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
        NameList marked = {0};
        EACH_DECL (const Kind, kind, catalog, TW_SPACE_KIND) {
            bool ends = !bitset_has(&finite, kind->decl.id);
            EACH (id, kind->carries)
                ends &= bitset_has(&finite, *id) || !catalog_get(catalog, TW_SPACE_KIND, *id);
            if (ends)
                VEC_PUSH_IN(&catalog->arena, marked, kind->decl.id);
        }
        EACH (id, marked)
            bitset_put(&finite, *id, true);
    }
    EACH_DECL (const Kind, kind, catalog, TW_SPACE_KIND) {
        catalog->origin = kind->decl.origin;
        if (!bitset_has(&finite, kind->decl.id))
            catalog_error(catalog,
                          "what the kind '%s' carries nests without end, or over the limit of %d "
                          "deep; break the chain",
                          kind->decl.name, DEEPEST_NESTING);
    }
}
