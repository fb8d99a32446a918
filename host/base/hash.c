#include "base/hash.h"

#include <endian.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_bytes(const void *bytes, size_t size) { return XXH3_64bits(bytes, size); }

uint64_t hash_pair(uint64_t key, uint64_t a, uint64_t b) {
    const uint64_t words[2] = {htole64(a), htole64(b)};
    return XXH3_64bits_withSeed(words, sizeof words, key);
}
