/* Everything that plugins and INI files have declared, by space and name.
 * A catalog is built whole, beside the one in use, and does not change once a game runs on it. */
#ifndef HOST_WORLD_CATALOG_H
#define HOST_WORLD_CATALOG_H

#include "world/geometry.h"
#include "world/schema.h"

#include <turnwise/plugin.h>

/* The spaces that plugins cannot name follow those that they can. Each later layer numbers its own
 * on from WORLD_SPACES. */
enum { SPACE_FILTER = TW_SPACE_VISUAL + 1, SPACE_SIDE, WORLD_SPACES, MOST_SPACES = 40 };

/* The first member of everything declared. */
typedef struct Decl {
    const char *name; /* in lower case */
    tw_name id;
    Origin origin;
    const struct PluginDecl *plugin; /* null for the host and for INI */
} Decl;

typedef struct PluginDecl {
    Decl decl;
    Schema settings; /* its initial values are the configured ones */
} PluginDecl;

typedef struct Need {
    tw_space space;
    const char *name;
    Origin origin;
} Need;

/* A declaration with the flag TW_REPLACES, and the one whose place it took. */
typedef struct Replacement {
    tw_space space;
    const Decl *winner, *loser;
} Replacement;

typedef VEC(tw_name) NameList;

typedef struct SpaceType {
    const char *name;
    uint32_t flags;   /* that a declaration may have, besides TW_REPLACES */
    bool of_sections; /* its declarations are types of section, for a "name of TYPE" field */
} SpaceType;

typedef struct Teardown {
    void (*call)(void *data);
    void *data;
} Teardown;

/* Later layers extend it, as the first member of a struct of their own. */
typedef struct Catalog {
    Arena arena;
    Pool *pool;
    Geometry geometry; /* that the game asks for; play goes by its world's */
    struct {
        VEC(void *) by_id;
        VEC(void *) in_order;
    } spaces[MOST_SPACES];
    const SpaceType *space_types; /* MOST_SPACES of them, with no name past the last in use */
    tw_ctx abi;                   /* the tables that its plugins are given */
    VEC(Replacement) replacements;
    VEC(Teardown) teardowns; /* called when it is freed, the last first */
    bool has_dormant;        /* it holds something of one match's own, such as what lies dormant */

    /* While it is being built: where errors go, and who is declaring. */
    Report *report;
    Origin origin;
    const PluginDecl *plugin;
    VEC(Need) needs;
    const char *unlisted_plugins; /* for a hint: the game's own that are not loaded, or null */
} Catalog;

/* `size` is that of the struct that extends it. */
Catalog *catalog_new(size_t size, const SpaceType *space_types, Pool *pool, Report *report);
void catalog_free(Catalog *catalog);
void catalog_mark_held(const Catalog *catalog);

static inline void *catalog_get(const Catalog *catalog, tw_space space, tw_name id) {
    return id < catalog->spaces[space].by_id.count ? catalog->spaces[space].by_id.items[id] : NULL;
}

static inline const char *catalog_text(const Catalog *catalog, tw_name name) {
    return names_text(&catalog->pool->names, name);
}

/* Visits a space in the order of declaration, including what is declared meanwhile. */
#define EACH_DECL(Type, item, catalog, space)                                                      \
    for (size_t item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                   \
        for (__typeof__(Type) *(item); ((item) = catalog_nth(catalog, space, item##_index));       \
             item##_index++)

static inline void *catalog_nth(const Catalog *catalog, tw_space space, size_t index) {
    return index < catalog->spaces[space].in_order.count
               ? catalog->spaces[space].in_order.items[index]
               : NULL;
}

tw_name catalog_id(Catalog *catalog, const char *name); /* interns it in lower case */
void *catalog_find(const Catalog *catalog, tw_space space, const char *name);
const char *space_name(const Catalog *catalog, tw_space space);
/* "no kind is called 'gobin'; did you mean 'goblin'?" */
const char *catalog_unknown(const Catalog *catalog, Arena *arena, tw_space space, const char *name);

/* The rest is for building. Errors are reported at `catalog->origin`. */

PRINTF(2, 3) bool catalog_error(Catalog *catalog, const char *format, ...);
/* Returns `size` zeroed bytes that begin with a Decl. After an error they are in no space. */
NEVER_NULL void *catalog_declare(Catalog *catalog, tw_space space, const char *name, size_t size,
                                 uint32_t flags);
/* As catalog_declare, under a name that the host made up and that need not be an identifier. */
NEVER_NULL void *catalog_insert(Catalog *catalog, tw_space space, const char *name, size_t size);
#define DECLARE(catalog, space, name, Type, flags)                                                 \
    ((Type *)catalog_declare(catalog, space, name, sizeof(Type), flags))

/* Finds what must exist by now, or reports it and returns null. */
void *catalog_require(Catalog *catalog, tw_space space, const char *name);
/* Notes what must exist by the time of catalog_check_needs. */
tw_name catalog_need(Catalog *catalog, tw_space space, const char *name);
void catalog_check_needs(Catalog *catalog);

bool name_list_has(const NameList *list, tw_name name);

#endif
