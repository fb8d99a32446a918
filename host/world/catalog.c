#include "world/catalog.h"

enum { LONGEST_NAME = 127 };

Catalog *catalog_new(size_t size, const SpaceType *space_types, Pool *pool, Report *report) {
    Catalog *catalog = mem_zeroed(1, size);
    catalog->space_types = space_types;
    catalog->pool = pool;
    catalog->report = report;
    catalog->geometry = SQUARE_4;
    return catalog;
}

void catalog_free(Catalog *catalog) {
    if (!catalog)
        return;
    for (size_t i = catalog->teardowns.count; i-- > 0;)
        catalog->teardowns.items[i].call(catalog->teardowns.items[i].data);
    arena_free(&catalog->arena);
    free(catalog);
}

static void mark_block(void *pool, const void *bytes, size_t size) { pool_mark(pool, bytes, size); }

void catalog_mark_held(const Catalog *catalog) {
    arena_visit(&catalog->arena, mark_block, catalog->pool);
}

tw_name catalog_id(Catalog *catalog, const char *name) {
    const Arena mark = catalog->arena;
    tw_name id = names_intern(&catalog->pool->names,
                              lower_case(arena_string(&catalog->arena, name ? name : "")));
    arena_rewind(&catalog->arena, mark);
    return id;
}

void *catalog_find(const Catalog *catalog, tw_space space, const char *name) {
    char lower[2 * LONGEST_NAME + 2];
    if (!name || strlen(name) >= sizeof lower)
        return NULL;
    memcpy(lower, name, strlen(name) + 1);
    return catalog_get(catalog, space, names_find(&catalog->pool->names, lower_case(lower)));
}

const char *space_name(const Catalog *catalog, tw_space space) {
    return catalog->space_types[space].name;
}

/* What to do about an unknown name that is near to no other. */
static const char *cure_for_unknown(const Catalog *catalog, Arena *arena, tw_space space,
                                    const char *name) {
    if (space == SPACE_SIDE)
        return "check the spelling, or give it a [side] section";
    EACH_DECL (const Decl, path, catalog, TW_SPACE_FIELD) {
        const int part_length = (int)strcspn(path->name, ".");
        if (!path->name[part_length] || !same(path->name + part_length + 1, name))
            continue;
        if (space == TW_SPACE_FIELD)
            return arena_format(arena, "did you mean '%s'?", path->name);
        if (space == TW_SPACE_PART)
            return arena_format(arena, "it is a field of the part '%.*s'", part_length, path->name);
    }
    if (catalog->unlisted_plugins)
        return arena_format(arena,
                            "check the spelling, or add the plugin that declares it to [game] "
                            "plugins, which leaves out %s",
                            catalog->unlisted_plugins);
    return "check the spelling, or load the plugin that declares it";
}

const char *catalog_unknown(const Catalog *catalog, Arena *arena, tw_space space,
                            const char *name) {
    Nearest nearest = {.wrong = name};
    EACH_DECL (const Decl, decl, catalog, space)
        nearest_offer(&nearest, decl->name);
    const char *cure = cure_for_unknown(catalog, arena, space, name);
    return arena_format(arena, "no %s is called '%s'; %s", space_name(catalog, space), name,
                        nearest_hint(&nearest, arena, cure));
}

bool catalog_error(Catalog *catalog, const char *format, ...) {
    va_list args;
    va_start(args, format);
    report_vadd(catalog->report, catalog->origin, format, args);
    va_end(args);
    return false;
}

static Decl *new_decl(Catalog *catalog, tw_name id, size_t size) {
    Decl *decl = arena_alloc(&catalog->arena, size);
    *decl = (Decl){catalog_text(catalog, id), id, catalog->origin, catalog->plugin};
    return decl;
}

void *catalog_insert(Catalog *catalog, tw_space space, const char *name, size_t size) {
    Decl *decl = new_decl(catalog, names_intern(&catalog->pool->names, name), size);
    VEC_REACH_IN(&catalog->arena, catalog->spaces[space].by_id, decl->id);
    void *replaced = catalog->spaces[space].by_id.items[decl->id];
    catalog->spaces[space].by_id.items[decl->id] = decl;
    if (replaced && space != TW_SPACE_FIELD)
        VEC_PUSH_IN(&catalog->arena, catalog->replacements, (Replacement){space, decl, replaced});
    if (!replaced)
        VEC_PUSH_IN(&catalog->arena, catalog->spaces[space].in_order, decl);
    else
        EACH (each, catalog->spaces[space].in_order)
            if (*each == replaced)
                *each = decl;
    return decl;
}

static const char *declarer(Catalog *catalog, const Decl *decl) {
    const char *place = origin_text(&catalog->arena, decl->origin);
    return decl->plugin && !decl->origin.line
               ? arena_format(&catalog->arena, "plugin '%s' (%s)", decl->plugin->decl.name, place)
               : place;
}

void *catalog_declare(Catalog *catalog, tw_space space, const char *name, size_t size,
                      uint32_t flags) {
    tw_name id = catalog_id(catalog, name);
    name = catalog_text(catalog, id);
    const Decl *earlier = catalog_get(catalog, space, id);
    bool valid = space == TW_SPACE_TABLE ? *name != '\0' : is_identifier(name);
    const uint32_t wrong_flags = flags & ~(TW_REPLACES | catalog->space_types[space].flags);
    Decl *unlisted = new_decl(catalog, id, size);
    if (!valid || strlen(name) > LONGEST_NAME)
        catalog_error(catalog,
                      "'%s' cannot name a %s; use up to %d letters, digits, '_' and '-', starting "
                      "with a letter",
                      name, space_name(catalog, space), LONGEST_NAME);
    else if (wrong_flags)
        catalog_error(catalog, "the %s '%s' cannot have the flags 0x%x; see its descriptor",
                      space_name(catalog, space), name, wrong_flags);
    else if (earlier && !earlier->origin.file)
        catalog_error(catalog, "the %s '%s' is the host's own; choose another name",
                      space_name(catalog, space), name);
    else if (earlier && !(flags & TW_REPLACES))
        catalog_error(catalog, "the %s '%s' is defined by both %s and %s; rename one%s",
                      space_name(catalog, space), name, declarer(catalog, earlier),
                      declarer(catalog, unlisted),
                      catalog->origin.line ? "" : ", or give the second the flag TW_REPLACES");
    else
        return catalog_insert(catalog, space, name, size);
    return unlisted;
}

void *catalog_require(Catalog *catalog, tw_space space, const char *name) {
    void *decl = catalog_find(catalog, space, name);
    if (!decl)
        catalog_error(catalog, "%s", catalog_unknown(catalog, &catalog->arena, space, name));
    return decl;
}

tw_name catalog_need(Catalog *catalog, tw_space space, const char *name) {
    tw_name id = catalog_id(catalog, name);
    VEC_PUSH_IN(&catalog->arena, catalog->needs,
                (Need){space, catalog_text(catalog, id), catalog->origin});
    return id;
}

void catalog_check_needs(Catalog *catalog) {
    EACH (need, catalog->needs) {
        catalog->origin = need->origin;
        catalog_require(catalog, need->space, need->name);
    }
    catalog->needs.count = 0;
}

bool name_list_has(const NameList *list, tw_name name) {
    EACH (each, *list)
        if (*each == name)
            return true;
    return false;
}
