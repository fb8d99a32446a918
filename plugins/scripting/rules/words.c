/* Kept strings and spelling hints. */
#include "words.h"

enum { LONGEST_COMPARED = 64 };

char *keep_slice(tw_ctx *tw, const char *text, size_t length) {
    for (; length && (*text == ' ' || *text == '\t'); length--)
        text++;
    while (length && (text[length - 1] == ' ' || text[length - 1] == '\t'))
        length--;
    return memcpy(tw_keep(tw, length + 1), text, length);
}

char *keep_lower(tw_ctx *tw, const char *text, size_t length) {
    char *copy = keep_slice(tw, text, length);
    for (char *c = copy; *c; c++)
        if (*c >= 'A' && *c <= 'Z')
            *c = (char)(*c - 'A' + 'a');
    return copy;
}

const char *keep_joined(tw_ctx *tw, const char *first, const char *between, const char *second) {
    size_t size = strlen(first) + strlen(between) + strlen(second) + 1;
    char *joined = tw_keep(tw, size);
    snprintf(joined, size, "%s%s%s", first, between, second);
    return joined;
}

static size_t lesser(size_t a, size_t b) { return a < b ? a : b; }

/* Swapping two neighbours counts as one edit, as it is one slip of the fingers. */
__attribute__((nonnull)) static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strlen(a);
    size_t columns = strlen(b);
    if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED)
        return SIZE_MAX;
    size_t cost[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        size_t *row = cost[i % 3];
        const size_t *above = cost[(i + 2) % 3];
        for (size_t k = 0; k <= columns; k++) {
            row[k] = !i || !k ? i + k
                              : lesser(lesser(above[k], row[k - 1]) + 1,
                                       above[k - 1] + (a[i - 1] != b[k - 1]));
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
                row[k] = lesser(row[k], cost[(i + 1) % 3][k - 2] + 1);
        }
    }
    return cost[rows % 3][columns];
}

const char *nearest_word(const char *wrong, const char *const *known, size_t count) {
    const char *best = NULL;
    size_t least = 2 + strlen(wrong) / 5;
    for (size_t i = 0; i < count; i++) {
        size_t distance = edit_distance(wrong, known[i]);
        if (distance < least) {
            least = distance;
            best = known[i];
        }
    }
    return best;
}

const char *spelling_hint(tw_ctx *tw, const char *wrong, const char *const *known, size_t count) {
    const char *near = nearest_word(wrong, known, count);
    if (near)
        return keep_joined(tw, "did you mean '", near, "'?");
    const char *hint = count ? "use" : "declare it first";
    for (size_t i = 0; i < count; i++)
        hint = keep_joined(tw, hint, !i ? " " : i + 1 < count ? ", " : " or ", known[i]);
    return hint;
}

size_t word_index(const char *word, const char *const *known, size_t count) {
    size_t index = 0;
    while (index < count && !same(word, known[index]))
        index++;
    return index;
}
