#include "base/names.h"

#include "base/hash.h"
#include "base/text.h"

static tw_name *bucket_of(const Names *names, const char *text, uint64_t hash) {
    for (size_t i = hash;; i++) {
        tw_name *bucket = &names->buckets[i & (names->bucket_count - 1)];
        const NameEntry *entry = &names->entries.items[*bucket];
        if (!*bucket || (entry->hash == hash && same(entry->text, text)))
            return bucket;
    }
}

static void rehash(Names *names, size_t bucket_count) {
    free(names->buckets);
    names->buckets = mem_zeroed(bucket_count, sizeof(tw_name));
    names->bucket_count = bucket_count;
    for (tw_name name = 1; name < names->entries.count; name++) {
        const NameEntry *entry = &names->entries.items[name];
        *bucket_of(names, entry->text, entry->hash) = name;
    }
}

void names_init(Names *names) {
    *names = (Names){0};
    VEC_PUSH(names->entries, (NameEntry){"", 0});
    rehash(names, 32);
}

void names_free(Names *names) {
    arena_free(&names->arena);
    VEC_FREE(names->entries);
    free(names->buckets);
}

tw_name names_find(const Names *names, const char *text) {
    return *bucket_of(names, text, hash_bytes(text, strlen(text)));
}

tw_name names_intern(Names *names, const char *text) {
    if (!text || !*text)
        return 0;
    uint64_t hash = hash_bytes(text, strlen(text));
    tw_name *bucket = bucket_of(names, text, hash);
    if (*bucket)
        return *bucket;
    tw_name name = *bucket = (tw_name)names->entries.count;
    VEC_PUSH(names->entries, (NameEntry){arena_string(&names->arena, text), hash});
    if (names->entries.count * 2 > names->bucket_count)
        rehash(names, names->bucket_count * 2);
    return name;
}
