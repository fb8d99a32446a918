/* Prefabs: the kinds that objects are spawned from, terrains, and how sides stand to each other. */
#ifndef HOST_WORLD_KIND_H
#define HOST_WORLD_KIND_H

#include "world/part.h"

typedef struct KindPart {
    const Part *part;
    uint8_t *row;
} KindPart;

typedef VEC(KindPart) KindParts;

/* A kind, or a terrain, which uses only `parts` and the visual. */
typedef struct Kind {
    Decl decl;
    const char *title; /* what messages call it, or null */
    NameList lineage;  /* itself and all that it extends */
    NameList carries;  /* kinds spawned inside it */
    NameList was;      /* its earlier names */
    bool dormant;      /* no longer declared, but still in use */
    KindParts parts;
    KindParts former; /* that it gave earlier in the match, which objects may have kept */
    tw_value attributes[ATTR_END]; /* from ATTR_NAME on */
} Kind;

/* Different sides are hostile unless either of them says otherwise. */
typedef struct Side {
    Decl decl;
    NameList allied, neutral;
} Side;

static inline const KindPart *kind_parts_find(const KindParts *parts, tw_name part) {
    for (size_t i = 0; i < parts->count; i++)
        if (parts->items[i].part->decl.id == part)
            return &parts->items[i];
    return NULL;
}

/* Null if it lacks the part. */
static inline uint8_t *kind_row(const Kind *kind, tw_name part) {
    const KindPart *found = kind_parts_find(&kind->parts, part);
    return found ? found->row : NULL;
}

/* The part as the kind gives it, or last gave it; or null. */
static inline const KindPart *kind_last_part(const Kind *kind, tw_name part) {
    const KindPart *found = kind_parts_find(&kind->parts, part);
    return found ? found : kind_parts_find(&kind->former, part);
}

/* Once the game's own content has a [side] section, `object.side` is a "name of side". */
static inline bool side_is_allowed(const Catalog *catalog, tw_name side) {
    return !side || !field_path(catalog, ATTR_SIDE)->field->refers ||
           catalog_get(catalog, SPACE_SIDE, side);
}

/* For two sides that differ, of which at least one has a section. */
tw_relation side_relation_as_declared(const Catalog *catalog, tw_name a, tw_name b);

static inline tw_relation side_relation(const Catalog *catalog, tw_name a, tw_name b) {
    if (!a || !b)
        return TW_NEUTRAL;
    if (a == b)
        return TW_ALLIED;
    return catalog_get(catalog, SPACE_SIDE, a) || catalog_get(catalog, SPACE_SIDE, b)
               ? side_relation_as_declared(catalog, a, b)
               : TW_HOSTILE;
}

#endif
