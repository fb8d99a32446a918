/* Declared parts, the interfaces over them, and their fields by path ("life.hp"). */
#ifndef HOST_WORLD_PART_H
#define HOST_WORLD_PART_H

#include "world/catalog.h"

/* Triggers and random streams are parts too, so nothing else has to hash, save or undo them. */
typedef enum PartSort {
    PART_PLAIN,
    PART_TRIGGER,
    PART_DICE,
    PART_INTERFACE, /* stores nothing; its schema lists the values it shows */
    PART_OBJECT     /* stores nothing; its schema lists the attributes */
} PartSort;

/* The fields of the part `object`, by the ids of their paths. */
typedef enum Attribute {
    ATTR_AT = 1,
    ATTR_INSIDE,
    ATTR_KIND,
    ATTR_NAME,
    ATTR_SIDE,
    ATTR_SEAT,
    ATTR_FACING,
    ATTR_VISUAL,
    ATTR_SIZE,
    ATTR_END
} Attribute;

/* Which seats a part is kept from, whatever else they see of its object. Saves hold the number. */
typedef enum Secrecy { SECRET_FROM_NONE, SECRET_FROM_OTHERS, SECRET_FROM_ALL } Secrecy;

typedef struct Part {
    Decl decl;
    PartSort sort;
    Secrecy secrecy;
    bool secrecy_kept;  /* `secrecy` is stricter than content asks, because of the next two */
    Secrecy promised;   /* the strictest that content has asked during the match */
    bool was_masked;    /* it has had a mask during the match */
    bool always_masked; /* it has a mask that applies whether or not there is fog */
    bool hides_object;  /* its mask hides whole objects, or did so before the mask went away */
    Schema schema;
    bool dormant;       /* its plugin is gone, but objects still have it */
    bool has_listeners; /* that follow one of its fields */
    bool watched;       /* it has those, or ranges to check after a write */
    const char *implements;
    NameList implementers; /* of an interface */
    NameList takes;        /* its events */
    uint32_t revision;
    tw_status (*migrate)(tw_ctx *tw, const tw_migration *migration);
    void *user;
} Part;

typedef struct FieldPath {
    Decl decl;
    Part *part;
    const Field *field;
    VEC(struct FieldPath *) aliases; /* of an interface's value, one for each implementer */
    VEC(const struct Listener *) listeners;
} FieldPath;

static inline bool part_is_stored(const Part *part) { return part->sort < PART_INTERFACE; }

static inline Secrecy part_promised_secrecy(const Part *part) {
    return part->secrecy_kept ? part->promised : part->secrecy;
}

static inline const FieldPath *field_path(const Catalog *catalog, tw_name path) {
    return catalog_get(catalog, TW_SPACE_FIELD, path);
}

/* For a field of one of the catalog's own parts, which always has a path. */
static inline const FieldPath *path_of_field(const Catalog *catalog, const Field *field) {
    return catalog->spaces[TW_SPACE_FIELD].by_id.items[field->path];
}

/* Declares the parts that the world itself relies on. */
void parts_declare_host(Catalog *catalog);
Part *part_declare(Catalog *catalog, const char *name, PartSort sort, Schema schema,
                   uint32_t flags);
Part *part_declare_interface(Catalog *catalog, const tw_interface_desc *desc);
/* Declares the stream's part unless it exists, and returns its id. */
tw_name part_declare_dice(Catalog *catalog, const char *name);
/* Keeps a part of an earlier catalog readable. */
void part_declare_dormant(Catalog *catalog, const Part *old);
/* Adds a field of an earlier layout to the end of a part. False if the row would be too large. */
bool part_add_dormant_field(Catalog *catalog, Part *part, const Schema *from, const Field *old);
/* Once every part is declared: joins interfaces to their implementers. */
void parts_link(Catalog *catalog);

#endif
