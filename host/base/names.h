/* Interned strings. A name's number is the id of whatever is declared under it; it never changes
 * while the process lives, and is never hashed or saved. 0 is the empty string. */
#ifndef HOST_BASE_NAMES_H
#define HOST_BASE_NAMES_H

#include "base/memory.h"

#include <turnwise/types.h>

typedef struct NameEntry {
    const char *text;
    uint64_t hash; /* of the text, so the same in every process */
} NameEntry;

typedef struct Names {
    Arena arena;
    VEC(NameEntry) entries;
    tw_name *buckets;
    size_t bucket_count;
} Names;

void names_init(Names *names);
void names_free(Names *names);
tw_name names_intern(Names *names, const char *text);
tw_name names_find(const Names *names, const char *text); /* 0 if it was never interned */

/* A number that is no name reads as "", since plugins can store any number in a field. */
static inline const NameEntry *names_entry(const Names *names, tw_name name) {
    return &names->entries.items[name < names->entries.count ? name : 0];
}

static inline const char *names_text(const Names *names, tw_name name) {
    return names_entry(names, name)->text;
}

#endif
