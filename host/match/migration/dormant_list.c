/* Listing what lies dormant, and erasing it. */
#include "match/migration/dormant.h"
#include "match/migration/names_in_use.h"
#include "world/journal.h"
#include "world/known.h"

const char *dormant_sort_name(DormantSort sort) {
    static const char *const names[] = {"part",    "field",  "kind",      "terrain",
                                        "ability", "secret", "visibility"};
    return names[sort];
}

static bool has(const DormantList *list, DormantSort sort, tw_name name) {
    EACH (each, *list)
        if (each->sort == sort && each->name == name)
            return true;
    return false;
}

typedef struct Lister {
    const Catalog *catalog;
    Arena *arena;
    DormantList list;
} Lister;

static void add(Lister *lister, DormantSort sort, tw_name name) {
    if (name && !has(&lister->list, sort, name))
        VEC_PUSH_IN(lister->arena, lister->list,
                    (Dormant){sort, name, catalog_text(lister->catalog, name)});
}

static int by_sort_and_text(const void *first, const void *second) {
    const Dormant *a = first;
    const Dormant *b = second;
    return a->sort != b->sort ? COMPARE(a->sort, b->sort) : strcmp(a->text, b->text);
}

static void add_parts(Lister *lister, const NamesInUse *in_use, bool unused) {
    EACH_DECL (const Part, part, lister->catalog, TW_SPACE_PART) {
        if (part->dormant && (unused || bitset_has(&in_use->parts, part->decl.id)))
            add(lister, DORMANT_PART, part->decl.id);
        if (!part->dormant && part->secrecy_kept)
            add(lister, DORMANT_SECRET, part->decl.id);
        EACH (field, part->schema.fields)
            if (field->dormant && !part->dormant)
                add(lister, DORMANT_FIELD, field->path);
    }
}

/* A save of format 1 may use some of which it has no definition. */
static void add_kinds(Lister *lister, DormantSort sort, tw_space space, const Bitset *used) {
    EACH_DECL (const Kind, kind, lister->catalog, space)
        if (kind->dormant)
            add(lister, sort, kind->decl.id);
    EACH_SLOT (name, used)
        if (!catalog_get(lister->catalog, space, name))
            add(lister, sort, name);
}

static void add_abilities(Lister *lister, const Kind *kind) {
    const Catalog *catalog = lister->catalog;
    const AbilityLists *lists = (void *)kind_row(kind, catalog_rules(catalog)->abilities);
    for (int grants = 0; lists && !kind->dormant && grants <= 1; grants++) {
        const tw_list list = grants ? lists->grants : lists->own;
        for (uint32_t i = 0; i < list.count; i++)
            if (!catalog_get(catalog, TW_SPACE_ABILITY,
                             (tw_name)list_items(catalog->pool, list)[i]))
                add(lister, DORMANT_ABILITY, (tw_name)list_items(catalog->pool, list)[i]);
    }
}

DormantList dormant_list(const State *state, bool unused, Arena *arena) {
    Lister lister = {.catalog = state->catalog, .arena = arena};
    CLEANUP(names_in_use_free) NamesInUse in_use = names_in_use(state);
    add_parts(&lister, &in_use, unused);
    add_kinds(&lister, DORMANT_KIND, TW_SPACE_KIND, &in_use.kinds);
    add_kinds(&lister, DORMANT_TERRAIN, TW_SPACE_TERRAIN, &in_use.terrains);
    EACH_DECL (const Decl, kind, state->catalog, TW_SPACE_KIND)
        add_abilities(&lister, state_kind(state, state->catalog, kind->id));
    EACH (name, catalog_rules(state->catalog)->lost_visibilities)
        add(&lister, DORMANT_VISIBILITY, *name);
    VEC_SORT(lister.list, by_sort_and_text);
    return lister.list;
}

typedef struct Eraser {
    const World *world;
    const DormantList *list;
    Record record;
} Eraser;

static bool is_mark_of(const Eraser *eraser, const Change *mark) {
    const FieldPath *path = field_path(eraser->world->catalog, mark->id);
    return mark->index ? has(eraser->list, DORMANT_ABILITY, mark->id)
                       : has(eraser->list, DORMANT_FIELD, mark->id) ||
                             has(eraser->list, DORMANT_PART, path ? path->part->decl.id : mark->id);
}

/* Rewrites the landmarks that a seat remembers of a cell, given a change of any one of them. Those
 * that stay move up, since the unused pairs must come last. */
static void erase_landmarks(Eraser *eraser, Change change) {
    const tw_name *old = world_known(eraser->world, change.id, tw_to_cell(change.object))->facts;
    Known now = {0};
    size_t next = KNOWN_LANDMARKS;
    for (size_t pair = KNOWN_LANDMARKS; pair < KNOWN_LARGE_KIND; pair += 2) {
        if (!has(eraser->list, DORMANT_KIND, old[pair])) {
            now.facts[next++] = old[pair];
            now.facts[next++] = old[pair + 1];
        }
    }
    if (!has(eraser->list, DORMANT_KIND, old[KNOWN_LARGE_KIND]))
        for (size_t fact = KNOWN_LARGE_KIND; fact < KNOWN_FACTS; fact++)
            now.facts[fact] = old[fact];
    for (change.index = KNOWN_LANDMARKS; change.index < KNOWN_FACTS; change.index++) {
        change.before = old[change.index];
        change.after = now.facts[change.index];
        VEC_PUSH(eraser->record.changes, change);
    }
}

/* The world is described as changes from nothing, so the inverse of each takes a fact away. */
static void gather_erasures(void *data, Changes *some) {
    Eraser *eraser = data;
    EACH (change, *some) {
        const int32_t space = change_value_space(change);
        const bool named =
            space >= 0 && has(eraser->list, space == TW_SPACE_KIND ? DORMANT_KIND : DORMANT_TERRAIN,
                              (tw_name)change->after);
        if (named && change->op == CHANGE_FIELD)
            VEC_PUSH(eraser->record.changes, (Change){.op = CHANGE_LIFE,
                                                      .object = change->object,
                                                      .after = change->object >> 32 | DEAD});
        else if (named && change->op == CHANGE_KNOWN && space == TW_SPACE_KIND)
            erase_landmarks(eraser, *change);
        else if (named || (change->op == CHANGE_OWNED && is_mark_of(eraser, change)) ||
                 (change->op == CHANGE_PART && has(eraser->list, DORMANT_PART, change->id)))
            VEC_PUSH(eraser->record.changes, change_inverse(*change));
    }
}

void dormant_erase(State *state, const DormantList *list) {
    Eraser eraser = {.world = &state->engine.world, .list = list};
    world_stream(&state->engine.world, gather_erasures, &eraser);
    record_play(&state->engine, &eraser.record, false, NULL);
    record_free(&eraser.record);
    history_clear(state_history(state));
    state->needs_snapshot = true;
    if (state->brought)
        dormant_erase(state->brought, list);
}
