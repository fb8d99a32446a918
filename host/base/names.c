#include "base/names.h"

#include "base/hash.h"
#include "base/text.h"

enum { LEAST_GROWTH = 1 << 20, ENTRY_BYTES = 64, FEWEST_BUCKETS = 32 };

static uint32_t *bucket_of(const Names *names, const char *text, uint64_t hash) {
    for (size_t i = (size_t)hash;; i++) {
        uint32_t *bucket = &names->buckets[i & (names->bucket_count - 1)];
        const NameEntry *entry = &names->live.items[*bucket];
        if (!*bucket || (entry->hash == hash && same(entry->text, text)))
            return bucket;
    }
}

static void rehash(Names *names) {
    names->bucket_count = FEWEST_BUCKETS;
    while (names->bucket_count < names->live.count * 2)
        names->bucket_count *= 2;
    free(names->buckets);
    names->buckets = mem_zeroed(names->bucket_count, sizeof *names->buckets);
    for (uint32_t i = 1; i < names->live.count; i++)
        *bucket_of(names, names->live.items[i].text, names->live.items[i].hash) = i;
}

void names_init(Names *names) {
    *names = (Names){.dense = 1, .next = 1};
    VEC_PUSH(names->live, (NameEntry){.text = mem_string("")});
    rehash(names);
}

void names_free(Names *names) {
    EACH (entry, names->live)
        free(entry->text);
    VEC_FREE(names->live);
    VEC_FREE(names->by_address);
    free(names->buckets);
}

tw_name names_find(const Names *names, const char *text) {
    return names->live.items[*bucket_of(names, text, hash_bytes(text, strlen(text)))].name;
}

static tw_name intern(Names *names, const char *text, bool temporary) {
    if (!text || !*text)
        return 0;
    const size_t length = strlen(text);
    const uint64_t hash = hash_bytes(text, length);
    uint32_t *bucket = bucket_of(names, text, hash);
    if (*bucket) {
        names->live.items[*bucket].temporary &= temporary;
        return names->live.items[*bucket].name;
    }
    if (names->next == INT32_MAX) /* a kind has 31 bits; a new process numbers from 1 again */
        out_of_memory();
    const tw_name name = names->next++;
    *bucket = (uint32_t)names->live.count;
    VEC_PUSH(names->live, (NameEntry){mem_string(text), hash, name, temporary, false});
    names->dense += names->dense == name;
    names->growth += temporary ? ENTRY_BYTES + length : 0;
    if (names->live.count * 2 > names->bucket_count)
        rehash(names);
    return name;
}

tw_name names_intern(Names *names, const char *text) { return intern(names, text, false); }

tw_name names_intern_temporary(Names *names, const char *text) { return intern(names, text, true); }

static int compare_to_name(const void *name, const void *entry) {
    return COMPARE(*(const tw_name *)name, ((const NameEntry *)entry)->name);
}

NameEntry *names_search(const Names *names, tw_name name) {
    NameEntry *found =
        bsearch(&name, names->live.items, names->live.count, sizeof *found, compare_to_name);
    return found ? found : names->live.items;
}

bool names_collection_due(const Names *names) {
    return names->growth > LEAST_GROWTH + names->survived;
}

static uintptr_t address_of(const void *item) {
    return (uintptr_t)(*(NameEntry *const *)item)->text;
}

static int by_address(const void *a, const void *b) {
    return COMPARE(address_of(a), address_of(b));
}

void names_begin_collection(Names *names) {
    EACH (entry, names->live)
        if (entry->temporary)
            VEC_PUSH(names->by_address, entry);
    names->collecting = true;
    names->least_temporary = names->by_address.count ? names->by_address.items[0]->name : 0;
    VEC_SORT(names->by_address, by_address);
}

/* Marks the last text that starts at or before an address, if it reaches that far. */
static void mark_address(Names *names, uintptr_t address) {
    NameEntry **entries = names->by_address.items;
    if (address < address_of(entries))
        return;
    size_t low = 0;
    for (size_t high = names->by_address.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(address < address_of(&entries[middle]) ? &high : &low) = middle;
    }
    if (!entries[low]->marked)
        entries[low]->marked = address - address_of(&entries[low]) <= strlen(entries[low]->text);
}

/* The gaps between a plugin's statics are out of bounds to a sanitizer. */
__attribute__((no_sanitize("address"))) void names_mark(Names *names, const void *bytes,
                                                        size_t size) {
    if (!names->by_address.count)
        return;
    for (size_t at = -(uintptr_t)bytes % sizeof(tw_name); at + sizeof(tw_name) <= size;
         at += sizeof(tw_name)) {
        const void *word = (const char *)bytes + at;
        const tw_name name = *(const tw_name *)word;
        if (name >= names->least_temporary && name < names->next)
            names_search(names, name)->marked = true;
        if ((uintptr_t)word % sizeof(uintptr_t) == 0 && at + sizeof(uintptr_t) <= size)
            mark_address(names, *(const uintptr_t *)word);
    }
}

void names_sweep(Names *names) {
    if (!names->collecting)
        return;
    names->growth = names->survived = 0;
    EACH (entry, names->live) {
        if (entry->temporary && entry->marked) {
            names->survived += ENTRY_BYTES + strlen(entry->text);
        } else if (entry->temporary) {
            names->dense = LESSER(names->dense, entry->name);
            free(entry->text);
            entry->text = NULL;
        }
        entry->marked = false;
    }
    VEC_KEEP(entry, names->live, entry->text);
    rehash(names);
    VEC_FREE(names->by_address);
    names->collecting = false;
}
