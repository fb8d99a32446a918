/* Half of all mutations swap one whole word or number for another. That keeps the syntax around it
 * sound, so that the input gets as far as the code that gives it a meaning. */
#include "fuzz.h"

#include <ctype.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);

static const char *const edges[] = {"0",
                                    "1",
                                    "-1",
                                    "2",
                                    "64",
                                    "128",
                                    "256",
                                    "4096",
                                    "32768",
                                    "65536",
                                    "16777216",
                                    "2147483647",
                                    "-2147483648",
                                    "4294967295",
                                    "1e308",
                                    "0.5",
                                    "none",
                                    "9223372036854775807",
                                    "-9223372036854775808"};

static bool in_word(uint8_t byte) { return isalnum(byte) || byte == '_'; }

/* The first word from a random place on; perhaps an empty one. */
static Bytes some_word(const uint8_t *bytes, size_t size, unsigned *seed) {
    size_t start = (size_t)rand_r(seed) % size;
    while (start < size && !in_word(bytes[start]))
        start++;
    size_t end = start;
    while (start && in_word(bytes[start - 1]))
        start--;
    while (end < size && in_word(bytes[end]))
        end++;
    return (Bytes){(const char *)bytes + start, end - start};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    if (!size || rand_r(&seed) % 2)
        return LLVMFuzzerMutate(bytes, size, room);
    const Bytes old = some_word(bytes, size, &seed);
    const char *edge = edges[(size_t)rand_r(&seed) % COUNT_OF(edges)];
    const Bytes other = old.size && is_digit(*old.bytes) ? (Bytes){edge, strlen(edge)}
                                                         : some_word(bytes, size, &seed);
    char word[64];
    if (other.size > sizeof word || size - old.size + other.size > room)
        return LLVMFuzzerMutate(bytes, size, room);
    memcpy(word, other.bytes, other.size);
    size_t at = (size_t)(old.bytes - (const char *)bytes);
    memmove(bytes + at + other.size, bytes + at + old.size, size - at - old.size);
    memcpy(bytes + at, word, other.size);
    return size - old.size + other.size;
}
