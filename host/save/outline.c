/* A catalog's outline in a save. Every list is in the order of names, so two catalogs that hold the
 * same things have the same outline whatever the load order. */
#include "save/codec.h"
#include "turn/ability.h"
#include "turn/processor.h"
#include "visibility/mask.h"
#include "visibility/visibility.h"
#include "world/schema_build.h"

typedef VEC(const Decl *) Decls;

static const tw_space kind_spaces[] = {TW_SPACE_KIND, TW_SPACE_TERRAIN};

static Schema *arguments_of(tw_space space, void *decl) {
    return space == TW_SPACE_ABILITY     ? &((Ability *)decl)->target_schema
           : space == TW_SPACE_PROCESSOR ? &((Processor *)decl)->params
                                         : &((ActionType *)decl)->args;
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(const Decl *const *)a)->name, (*(const Decl *const *)b)->name);
}

static void put_text(Codec *codec, const char *text) {
    code_name(codec, names_intern(&codec->pool->names, text));
}

static Decls sorted_space(Arena *arena, const Catalog *catalog, tw_space space) {
    Decls decls = {0};
    EACH_DECL (const Decl, decl, catalog, space)
        if (space != TW_SPACE_PART || part_is_stored((const Part *)decl))
            VEC_PUSH_IN(arena, decls, decl);
    VEC_SORT(decls, by_name);
    return decls;
}

static Decls begin_space(Codec *codec, Arena *arena, const Catalog *catalog, tw_space space) {
    const Decls decls = sorted_space(arena, catalog, space);
    code_count(codec, decls.count);
    return decls;
}

static void encode_schema(Codec *codec, Arena *arena, const Schema *schema) {
    code_count(codec, schema->fields.count);
    EACH (field, schema->fields) {
        put_text(codec, field->name);
        put_text(codec, field_type_text(arena, field));
    }
    code_row(codec, schema, schema->initial);
}

static int by_part_name(const void *a, const void *b) {
    return strcmp(((const KindPart *)a)->part->decl.name, ((const KindPart *)b)->part->decl.name);
}

static void encode_rows(Codec *codec, Arena *arena, const KindParts *parts) {
    KindParts sorted = {0};
    VEC_APPEND_IN(arena, sorted, *parts);
    VEC_SORT(sorted, by_part_name);
    code_count(codec, sorted.count);
    EACH (each, sorted) {
        code_name(codec, each->part->decl.id);
        code_row(codec, &each->part->schema, each->row);
    }
}

static void encode_kind(Codec *codec, Arena *arena, const Kind *kind) {
    code_name(codec, kind->decl.id);
    for (Attribute attribute = ATTR_SIDE; attribute < ATTR_SIZE; attribute++)
        (attribute == ATTR_FACING ? code_number(codec, kind->attributes[attribute])
                                  : code_name(codec, (tw_name)kind->attributes[attribute]));
    encode_rows(codec, arena, &kind->parts);
}

static void put_names(Codec *codec, const NameList *names) {
    code_count(codec, names->count);
    EACH (name, *names)
        code_name(codec, *name);
}

static void encode_part_standing(Codec *codec, const Catalog *catalog, const Part *part) {
    code_number(codec, part->dormant);
    code_number(codec, part_promised_secrecy(part));
    code_number(codec,
                (part->was_masked || mask_in_force(catalog, part->decl.id)) + part->hides_object);
    EACH (field, part->schema.fields)
        code_number(codec, field->dormant + field->passed_over);
}

static int by_text(const void *a, const void *b, void *catalog) {
    return strcmp(catalog_text(catalog, *(const tw_name *)a),
                  catalog_text(catalog, *(const tw_name *)b));
}

static void put_sorted_names(Codec *codec, Arena *arena, const Catalog *catalog, NameList names) {
    if (names.count) {
        names.items = arena_copy(arena, names.items, names.count * sizeof(tw_name));
        qsort_r(names.items, names.count, sizeof(tw_name), by_text, (void *)catalog);
    }
    put_names(codec, &names);
}

/* The standing is what format 2 adds to an outline: terrains, lineages, what is dormant or
 * secret, and the shape by which directions are numbered. Like the rest, it must outlast the
 * declarations that it came from. */
static void encode_standing(Codec *codec, Arena *arena, const State *state) {
    const Catalog *catalog = state->catalog;
    Decls decls = begin_space(codec, arena, catalog, TW_SPACE_TERRAIN);
    EACH (decl, decls)
        encode_kind(codec, arena, (const Kind *)*decl);
    for (size_t i = 0; i < COUNT_OF(kind_spaces); i++) {
        decls = sorted_space(arena, catalog, kind_spaces[i]);
        EACH (decl, decls) {
            const Kind *kind = kind_spaces[i] == TW_SPACE_KIND
                                   ? state_kind(state, catalog, (*decl)->id)
                                   : (const Kind *)*decl;
            put_text(codec, kind->title ? kind->title : "");
            code_name(codec, (tw_name)kind->attributes[ATTR_SIZE]);
            put_names(codec, &kind->lineage);
            encode_rows(codec, arena, &kind->former);
        }
    }
    decls = sorted_space(arena, catalog, TW_SPACE_PART);
    EACH (decl, decls)
        encode_part_standing(codec, catalog, (const Part *)*decl);
    put_sorted_names(codec, arena, catalog, visibilities_of_match(catalog, arena));
    put_sorted_names(codec, arena, catalog, catalog_rules(catalog)->arrivals);
    code_number(codec, geometry_shape(catalog->geometry));
}

void encode_outline(Codec *codec, const State *state) {
    const Catalog *catalog = state->catalog;
    CLEANUP(arena_free) Arena arena = {0};
    code_number(codec, catalog_content(catalog)->history);
    code_number(codec, catalog_content(catalog)->history_mb);
    Decls decls = begin_space(codec, &arena, catalog, TW_SPACE_PART);
    EACH (decl, decls) {
        const Part *part = (const Part *)*decl;
        code_name(codec, part->decl.id);
        code_number(codec, part->sort);
        code_number(codec, part->revision);
        encode_schema(codec, &arena, &part->schema);
    }
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        decls = begin_space(codec, &arena, catalog, action_spaces[i].space);
        EACH (decl, decls) {
            code_name(codec, (*decl)->id);
            encode_schema(codec, &arena,
                          arguments_of(action_spaces[i].space,
                                       catalog_get(catalog, action_spaces[i].space, (*decl)->id)));
        }
    }
    decls = begin_space(codec, &arena, catalog, TW_SPACE_KIND);
    EACH (decl, decls)
        encode_kind(codec, &arena, state_kind(state, catalog, (*decl)->id));
    encode_standing(codec, &arena, state);
}

static const char *take_text(Codec *codec) {
    return names_text(&codec->pool->names, code_name(codec, 0));
}

static Schema decode_schema(Codec *codec, Catalog *catalog) {
    Schema schema = {0};
    for (size_t count = code_count(codec, 0); count && !codec->damaged; count--) {
        const char *name = take_text(codec);
        schema_add(catalog, &schema, name, take_text(codec));
        codec->damaged |= catalog->report->count > 0;
    }
    code_row(codec, &schema, schema.initial);
    return schema;
}

static void decode_part(Codec *codec, Catalog *catalog) {
    const char *name = take_text(codec);
    int64_t sort = code_number(codec, 0);
    int64_t revision = code_number(codec, 0);
    const Schema schema = decode_schema(codec, catalog);
    codec->damaged |= sort < PART_PLAIN || sort >= PART_INTERFACE;
    if (!codec->damaged)
        part_declare(catalog, name, (PartSort)sort, schema, 0)->revision = (uint32_t)revision;
}

static void decode_rows(Codec *codec, Catalog *catalog, KindParts *parts) {
    for (size_t count = code_count(codec, 0); count; count--) {
        const Part *part = catalog_find(catalog, TW_SPACE_PART, take_text(codec));
        if ((codec->damaged |= !part || !part_is_stored(part)))
            return;
        uint8_t *row = arena_alloc(&catalog->arena, part->schema.size);
        code_row(codec, &part->schema, row);
        VEC_PUSH_IN(&catalog->arena, *parts, (KindPart){part, row});
    }
}

static void decode_kind(Codec *codec, Catalog *catalog, tw_space space) {
    Kind *kind = DECLARE(catalog, space, take_text(codec), Kind, 0);
    VEC_PUSH_IN(&catalog->arena, kind->lineage, kind->decl.id);
    for (Attribute attribute = ATTR_SIDE; attribute < ATTR_SIZE; attribute++)
        kind->attributes[attribute] =
            attribute == ATTR_FACING ? code_number(codec, 0) : code_name(codec, 0);
    decode_rows(codec, catalog, &kind->parts);
}

static NameList take_names(Codec *codec, Arena *arena) {
    NameList names = {0};
    for (size_t count = code_count(codec, 0); count; count--)
        VEC_PUSH_IN(arena, names, code_name(codec, 0));
    return names;
}

static void decode_part_standing(Codec *codec, const Rules *rules, Part *part) {
    part->dormant = code_number(codec, 0);
    const int64_t secrecy = code_number(codec, 0);
    const int64_t masking = code_number(codec, 0);
    part->was_masked = masking;
    part->hides_object = masking > 1;
    const bool public = part->decl.id == rules->turn || part->decl.id == rules->match;
    codec->damaged |= secrecy < SECRET_FROM_NONE || secrecy > SECRET_FROM_ALL ||
                      (public && (secrecy || part->was_masked));
    part->secrecy = codec->damaged ? SECRET_FROM_NONE : (Secrecy)secrecy;
    EACH (field, part->schema.fields) {
        const int64_t standing = code_number(codec, 0);
        field->dormant = standing;
        field->passed_over = standing > 1;
    }
}

static void decode_standing(Codec *codec, Catalog *catalog) {
    for (size_t count = code_count(codec, 0); count && !codec->damaged; count--)
        decode_kind(codec, catalog, TW_SPACE_TERRAIN);
    for (size_t i = 0; i < COUNT_OF(kind_spaces); i++) {
        EACH_DECL (Kind, kind, catalog, kind_spaces[i]) {
            const char *title = take_text(codec);
            kind->title = *title ? title : NULL;
            kind->attributes[ATTR_SIZE] = code_name(codec, 0);
            kind->lineage = take_names(codec, &catalog->arena);
            decode_rows(codec, catalog, &kind->former);
        }
    }
    EACH_DECL (Part, part, catalog, TW_SPACE_PART)
        if (part_is_stored(part))
            decode_part_standing(codec, catalog_rules(catalog), part);
    catalog_rules(catalog)->lost_visibilities = take_names(codec, &catalog->arena);
    catalog_rules(catalog)->arrivals = take_names(codec, &catalog->arena);
    const int64_t shape = code_number(codec, 0);
    codec->damaged |= shape < TW_SQUARES || shape > TW_EVEN_COLUMNS;
    if (shape != TW_SQUARES && !codec->damaged)
        catalog->geometry = (Geometry)(SQUARE_8 + shape);
}

Catalog *decode_outline(Codec *codec) {
    const size_t largest = sizeof(union {
        ActionType action;
        Ability ability;
        Processor processor;
    });
    CLEANUP(report_free) Report report = {0};
    Catalog *catalog = content_catalog_new(codec->pool, &report);
    rules_begin_bare(catalog);
    int64_t history = code_number(codec, 0);
    catalog_content(catalog)->history = (int32_t)LESSER(GREATER(history, 0), INT32_MAX);
    int64_t history_mb = code_number(codec, 0);
    catalog_content(catalog)->history_mb = (int32_t)LESSER(GREATER(history_mb, 0), INT32_MAX);
    for (size_t count = code_count(codec, 0); count && !codec->damaged; count--)
        decode_part(codec, catalog);
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        for (size_t count = code_count(codec, 0); count && !codec->damaged; count--) {
            void *decl =
                catalog_declare(catalog, action_spaces[i].space, take_text(codec), largest, 0);
            *arguments_of(action_spaces[i].space, decl) = decode_schema(codec, catalog);
        }
    }
    for (size_t count = code_count(codec, 0); count && !codec->damaged; count--)
        decode_kind(codec, catalog, TW_SPACE_KIND);
    if (codec_has_more(codec))
        decode_standing(codec, catalog);
    const char *const host_parts[] = {"turn", "match", "abilities"};
    for (size_t i = 0; i < COUNT_OF(host_parts); i++)
        codec->damaged |= !catalog_find(catalog, TW_SPACE_PART, host_parts[i]);
    codec->damaged |= report.count > 0;
    catalog->report = NULL;
    return catalog;
}
