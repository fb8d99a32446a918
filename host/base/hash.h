/* The 64-bit hashes behind names, file digests, the state hash and the dice: all XXH3. */
#ifndef HOST_BASE_HASH_H
#define HOST_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>

uint64_t hash_bytes(const void *bytes, size_t size);
uint64_t hash_pair(uint64_t key, uint64_t a, uint64_t b);

#endif
