/* Interned strings. A name's number is the id of whatever is declared under it, and is never hashed
 * or saved. 0 is the empty string.
 *
 * A name is permanent, or else temporary: text made in play, which is freed once nothing holds it.
 * Numbers are given in rising order and never twice, so a freed one cannot come to mean other text.
 */
#ifndef HOST_BASE_NAMES_H
#define HOST_BASE_NAMES_H

#include "base/memory.h"

#include <turnwise/types.h>

typedef struct NameEntry {
    char *text;
    uint64_t hash; /* of the text, so the same in every process */
    tw_name name;
    bool temporary, marked;
} NameEntry;

typedef struct Names {
    VEC(NameEntry) live; /* in the order of their numbers */
    tw_name dense;       /* below this none has been freed, so a name is its index in `live` */
    tw_name next;
    uint32_t *buckets; /* indices in `live` */
    size_t bucket_count;
    size_t growth, survived; /* bytes of temporary names: made since the last sweep, left by it */

    bool collecting;
    tw_name least_temporary;
    VEC(NameEntry *) by_address; /* the temporary ones, while collecting */
} Names;

void names_init(Names *names);
void names_free(Names *names);
tw_name names_intern(Names *names, const char *text); /* it is permanent from then on */
tw_name names_intern_temporary(Names *names, const char *text);
tw_name names_find(const Names *names, const char *text); /* 0 if it is not interned */

NEVER_NULL NameEntry *names_search(const Names *names, tw_name name); /* use names_entry */

/* A number that is no name reads as "", since plugins can store any number in a field. */
static inline const NameEntry *names_entry(const Names *names, tw_name name) {
    return LIKELY(name < names->dense) ? &names->live.items[name] : names_search(names, name);
}

static inline bool names_has(const Names *names, uint64_t number) {
    return LIKELY(number < names->dense) || names_search(names, (tw_name)number)->name == number;
}

static inline const char *names_text(const Names *names, tw_name name) {
    return names_entry(names, name)->text;
}

/* Collecting: begin, mark all memory that may hold a temporary name, and sweep, with no interning
 * in between. Marking takes anything that looks like such a name, or like a pointer into its text,
 * for one. Outside a collection, marking and sweeping do nothing. */
bool names_collection_due(const Names *names);
void names_begin_collection(Names *names);
void names_mark(Names *names, const void *bytes, size_t size);
void names_sweep(Names *names);

#endif
