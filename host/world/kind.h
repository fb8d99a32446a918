/* Prefabs: the kinds that objects are spawned from, terrains, and how sides stand to each other. */
#ifndef HOST_WORLD_KIND_H
#define HOST_WORLD_KIND_H

#include "world/part.h"

typedef struct KindPart {
    const Part *part;
    uint8_t *row;
} KindPart;

/* A kind, or a terrain, which uses only `parts` and the visual. */
typedef struct Kind {
    Decl decl;
    const char *title; /* what messages call it, or null */
    NameList lineage;  /* itself and all that it extends */
    NameList carries;  /* kinds spawned inside it */
    VEC(KindPart) parts;
    tw_value attributes[ATTR_END]; /* from ATTR_NAME on */
} Kind;

/* Different sides are hostile unless either of them says otherwise. */
typedef struct Side {
    Decl decl;
    NameList allied, neutral;
} Side;

uint8_t *kind_row(const Kind *kind, tw_name part); /* null if it lacks the part */
tw_relation side_relation(const Catalog *catalog, tw_name a, tw_name b);

#endif
