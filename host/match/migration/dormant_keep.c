/* Keeping the declarations of what lies dormant in a new catalog. */
#include "match/migration/dormant.h"

#include "match/migration/convert.h"
#include "match/migration/kind_edits.h"
#include "match/migration/names_in_use.h"
#include "visibility/mask.h"
#include "visibility/visibility.h"

typedef struct Keeper {
    const State *state;
    const Catalog *from;
    Catalog *to;
    const NameList *discarded;
    Renames renames;
    bool revives;       /* some dormant part or ability is declared again */
    NameList withdrawn; /* dormant parts that kinds are not to go on giving */
    NamesInUse in_use;
    bool scanned; /* `in_use` has been filled, which most changes of content never need */
} Keeper;

static const NamesInUse *in_use(Keeper *k) {
    if (!k->scanned)
        k->in_use = names_in_use(k->state);
    k->scanned = true;
    return &k->in_use;
}

static bool is_discarded(const Keeper *k, tw_name name) {
    return k->discarded && name_list_has(k->discarded, name);
}

/* Whether something that the new catalog lacks is kept. If so, that catalog `has_dormant`. */
static bool keeps(const Keeper *k, tw_name name) {
    const bool kept = !is_discarded(k, name);
    k->to->has_dormant |= kept;
    return kept;
}

static tw_status do_nothing(tw_ctx *tw, const tw_act *act) {
    (void)tw;
    (void)act;
    return TW_OK;
}

static void keep_actions(const Keeper *k) {
    for (size_t i = 0; i < COUNT_OF(action_spaces); i++) {
        EACH_DECL (const Decl, old, k->from, action_spaces[i].space) {
            const Action action = {.op = action_spaces[i].op & 0xfU, .type = old->id};
            if (action_schema(k->to, &action))
                continue;
            ActionType *type =
                catalog_insert(k->to, action_spaces[i].gone, old->name, sizeof *type);
            type->args = schema_copy(&k->to->arena, action_schema(k->from, &action));
            type->run = do_nothing;
        }
    }
}

/* The arrivals are the parts and abilities that were first declared in mid-match. */
static void note_arrivals(const Keeper *k) {
    NameList *arrivals = &catalog_rules(k->to)->arrivals;
    VEC_APPEND_IN(&k->to->arena, *arrivals, catalog_rules(k->from)->arrivals);
    EACH_DECL (const Part, part, k->to, TW_SPACE_PART)
        if (part_is_stored(part) && !catalog_get(k->from, TW_SPACE_PART, part->decl.id) &&
            !name_list_has(arrivals, part->decl.id))
            VEC_PUSH_IN(&k->to->arena, *arrivals, part->decl.id);
    EACH_DECL (const Decl, ability, k->to, TW_SPACE_ABILITY)
        if (!action_schema(k->from, &(const Action){.op = ACT_USE, .type = ability->id}) &&
            !name_list_has(arrivals, ability->id))
            VEC_PUSH_IN(&k->to->arena, *arrivals, ability->id);
    k->to->has_dormant |= arrivals->count > 0;
}

static bool revives_any(const Keeper *k) {
    EACH_DECL (const Part, old, k->from, TW_SPACE_PART)
        if (old->dormant && catalog_get(k->to, TW_SPACE_PART, old->decl.id))
            return true;
    EACH_DECL (const Decl, old, k->from, SPACE_GONE_ABILITY)
        if (catalog_get(k->to, TW_SPACE_ABILITY, old->id))
            return true;
    return false;
}

/* Whether something that is leaving came in mid-match, and leaves just as something dormant is
 * declared again. That is how a misspelt name is corrected, which must leave no trace. */
static bool was_stand_in(const Keeper *k, tw_name name) {
    return k->revives && name_list_has(&catalog_rules(k->from)->arrivals, name);
}

static bool is_untouched_stand_in(Keeper *k, const Part *old) {
    if (old->dormant || !was_stand_in(k, old->decl.id))
        return false;
    EACH (field, old->schema.fields)
        if (bitset_has(&in_use(k)->changed, field->path))
            return false;
    return true;
}

/* A rename that was first made without its `was` is put right by adding that, as long as the new
 * field has nothing of its own to lose. */
static void apply_late_was(Keeper *k, const Part *old, const Part *part) {
    EACH (field, part->schema.fields) {
        const Field *source = field->was ? schema_field(&old->schema, field->was) : NULL;
        field->takes_over = source && source->dormant && !source->passed_over &&
                            !schema_field(&part->schema, field->was) &&
                            !bitset_has(&in_use(k)->changed, field->path);
    }
}

static bool keep_fields(Keeper *k, const Part *old, Part *part, Report *report) {
    apply_late_was(k, old, part);
    /* A later revision's hook has already taken what it needs from the fields that it drops. */
    const bool consumed = migration_has_hook(old, part) && part->revision > old->revision;
    EACH (field, old->schema.fields) {
        if (schema_field(&part->schema, field->name) ||
            field_heir(&old->schema, field, &part->schema) || (consumed && !field->dormant) ||
            !bitset_has(&in_use(k)->fields, field->path) || !keeps(k, field->path))
            continue;
        if (!part_add_dormant_field(k->to, part, &old->schema, field))
            return report_add(report, part->decl.origin,
                              "the part '%s' has no room for its dormant field '%s' within the "
                              "limit of %d bytes; make it smaller",
                              part->decl.name, field->name, LARGEST_ROW);
    }
    return true;
}

static void keep_secrecy(const Keeper *k, const Part *old, Part *part) {
    if (is_discarded(k, part->decl.id))
        return;
    part->promised = part_promised_secrecy(old);
    part->was_masked = old->was_masked || mask_in_force(k->from, old->decl.id);
    part->hides_object |= old->hides_object && !mask_of(k->to, part->decl.id);
    const bool unmasked = part->was_masked && !part->dormant && !mask_of(k->to, part->decl.id);
    const Secrecy needed = unmasked ? SECRET_FROM_ALL : part->promised;
    part->secrecy_kept = needed > part->secrecy;
    part->promised = GREATER(part->promised, part->secrecy);
    part->secrecy = GREATER(part->secrecy, needed);
    k->to->has_dormant |= part->secrecy_kept;
}

static bool keep_parts(Keeper *k, Report *report) {
    EACH_DECL (const Part, old, k->from, TW_SPACE_PART) {
        if (!part_is_stored(old))
            continue;
        if (!catalog_get(k->to, TW_SPACE_PART, old->decl.id) && keeps(k, old->decl.id)) {
            part_declare_dormant(k->to, old);
            if (is_untouched_stand_in(k, old))
                VEC_PUSH_IN(&k->to->arena, k->withdrawn, old->decl.id);
        }
        Part *part = catalog_get(k->to, TW_SPACE_PART, old->decl.id);
        if (!part || !part_is_stored(part))
            continue;
        keep_secrecy(k, old, part);
        const bool of_host = !part->decl.origin.file && !part->dormant;
        if (!of_host && !keep_fields(k, old, part, report))
            return false;
    }
    return true;
}

static void keep_visibilities(const Keeper *k) {
    Arena *arena = &k->to->arena;
    const NameList names = visibilities_of_match(k->from, arena);
    EACH (name, names)
        if (!catalog_get(k->to, SPACE_VISIBILITY, *name) && keeps(k, *name))
            VEC_PUSH_IN(arena, catalog_rules(k->to)->lost_visibilities, *name);
}

/* In the new catalog's layout. Its row is null if `old` is, or if that catalog has no such part. */
static KindPart converted(const Keeper *k, const KindPart *old) {
    const Part *part = old ? catalog_get(k->to, TW_SPACE_PART, old->part->decl.id) : NULL;
    if (!part || !part_is_stored(part))
        return (KindPart){0};
    uint8_t *row = arena_alloc(&k->to->arena, part->schema.size);
    row_convert(k->to->pool, &old->part->schema, old->row, &part->schema, row, &(Loss){0});
    return (KindPart){part, row};
}

/* Adds those of an old kind's parts that the new one lacks. If the old kind `gave` one, and the
 * kind or the part is dormant, it is still given; otherwise it is noted as a former part. */
static void keep_lacking(const Keeper *k, const KindParts *old, bool gave, Kind *kind) {
    EACH (each, *old) {
        const KindPart own =
            kind_row(kind, each->part->decl.id) ? (KindPart){0} : converted(k, each);
        if (!own.row)
            continue;
        const bool gives = gave && (kind->dormant || own.part->dormant) &&
                           !name_list_has(&k->withdrawn, own.part->decl.id);
        KindParts *into = gives ? &kind->parts : &kind->former;
        VEC_PUSH_IN(&k->to->arena, *into, own);
    }
}

static tw_list with_dormant_abilities(const Keeper *k, tw_list old, tw_list now) {
    Pool *pool = k->to->pool;
    for (uint32_t i = 0; i < old.count; i++) {
        const tw_name name = (tw_name)list_items(pool, old)[i];
        const bool withdrawn =
            was_stand_in(k, name) && catalog_get(k->from, TW_SPACE_ABILITY, name);
        if (!catalog_get(k->to, TW_SPACE_ABILITY, name) && !withdrawn && keeps(k, name))
            now = list_insert_as_in(pool, now, old, i);
    }
    return now;
}

static void keep_abilities(const Keeper *k, const Kind *old, Kind *kind) {
    const Part *part = catalog_get(k->to, TW_SPACE_PART, catalog_rules(k->to)->abilities);
    AbilityLists *before = (void *)converted(k, kind_parts_find(&old->parts, part->decl.id)).row;
    AbilityLists *own = (void *)kind_row(kind, part->decl.id);
    if (!before)
        return;
    const AbilityLists lists = {
        with_dormant_abilities(k, before->own, own ? own->own : (tw_list){0}),
        with_dormant_abilities(k, before->grants, own ? own->grants : (tw_list){0})};
    *(own ? own : before) = lists;
    if (!own && (lists.own.count || lists.grants.count))
        VEC_PUSH_IN(&k->to->arena, kind->parts, (KindPart){part, (uint8_t *)before});
}

/* A kind goes on giving the dormant fields, parts and abilities that it gave, so that for its
 * objects it has not changed. `old` may be null. */
static void keep_within_kind(const Keeper *k, const Kind *old, Kind *kind) {
    Arena *arena = &k->to->arena;
    EACH (each, kind->parts) {
        const Schema *schema = &each->part->schema;
        if (!schema_has_dormant(schema))
            continue;
        const tw_name id = each->part->decl.id;
        uint8_t *row = old ? converted(k, kind_last_part(old, id)).row : NULL;
        row = row ? row : arena_copy(arena, schema->initial, schema->size);
        EACH (field, schema->fields)
            if (!field->dormant)
                field_copy(field, row, each->row);
        each->row = row;
    }
    if (!old)
        return;
    keep_abilities(k, old, kind);
    keep_lacking(k, &old->parts, true, kind);
    keep_lacking(k, &old->former, false, kind);
}

static const Kind *previous_kind(const Keeper *k, tw_space space, const Kind *kind) {
    if (space == TW_SPACE_KIND && same(kind->decl.name, "game")) {
        const int32_t level = k->state->setup.level;
        return kind == game_kind(k->to, level) ? game_kind(k->from, level) : NULL;
    }
    const Kind *old = catalog_get(k->from, space, kind->decl.id);
    EACH (rename, k->renames)
        if (!old && rename->space == space && rename->now == kind->decl.id)
            old = catalog_get(k->from, space, rename->old);
    return old;
}

static void declare_dormant_kind(const Keeper *k, tw_space space, const Kind *old) {
    Arena *arena = &k->to->arena;
    Kind *kind = catalog_insert(k->to, space, old->decl.name, sizeof *kind);
    kind->dormant = true;
    kind->title = arena_string(arena, old->title);
    for (Attribute attribute = ATTR_SIDE; attribute < ATTR_END; attribute++)
        kind->attributes[attribute] = old->attributes[attribute];
    EACH (name, old->lineage)
        VEC_PUSH_IN(arena, kind->lineage, renamed(&k->renames, space, *name));
    keep_lacking(k, &old->parts, true, kind);
    keep_lacking(k, &old->former, false, kind);
}

/* Returns whether any lies dormant. */
static bool keep_kinds(Keeper *k, tw_space space) {
    EACH_DECL (Kind, kind, k->to, space)
        keep_within_kind(k, previous_kind(k, space, kind), kind);
    bool any = false;
    EACH_DECL (const Kind, old, k->from, space) {
        const tw_name id = old->decl.id;
        if (catalog_get(k->to, space, id) || renamed(&k->renames, space, id) != id)
            continue;
        const NamesInUse *used = in_use(k);
        if ((bitset_has(space == TW_SPACE_KIND ? &used->kinds : &used->terrains, id) ||
             bitset_has(&used->values, id)) &&
            keeps(k, id)) {
            declare_dormant_kind(k, space, old);
            any = true;
        }
    }
    return any;
}

bool dormant_keep(const State *state, Catalog *catalog, const NameList *discarded, Report *report) {
    Keeper k = {.state = state, .from = state->catalog, .to = catalog, .discarded = discarded};
    k.renames = renames_between(k.from, catalog, &catalog->arena);
    catalog->origin = NO_ORIGIN;
    k.revives = revives_any(&k);
    note_arrivals(&k);
    keep_actions(&k);
    keep_visibilities(&k);
    const bool ok = keep_parts(&k, report);
    if (ok) {
        EACH (level, catalog_content(catalog)->levels)
            keep_within_kind(&k, previous_kind(&k, TW_SPACE_KIND, level->game), level->game);
        keep_kinds(&k, TW_SPACE_TERRAIN);
        /* A filter lists the kinds that it takes: `kind=monster` must go on taking these. */
        if (keep_kinds(&k, TW_SPACE_KIND))
            filters_relink(catalog, report);
    }
    names_in_use_free(&k.in_use);
    return ok;
}
