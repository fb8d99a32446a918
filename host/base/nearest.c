/* Finding the known spelling nearest to a wrong one. */
#include "base/text.h"

enum { LONGEST_COMPARED = 64 };

/* Edit distance, in which exchanging two neighbours is one edit. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns) {
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = LESSER(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = LESSER(best, cost[i - 1][j - 1] + ((a[i - 1] | 0x20) != (b[j - 1] | 0x20)));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = LESSER(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[rows][columns];
}

void nearest_offer(Nearest *nearest, const char *known) {
    size_t rows = strlen(nearest->wrong);
    size_t columns = strlen(known);
    if (rows > LONGEST_COMPARED || columns > LONGEST_COMPARED)
        return;
    size_t distance = edit_distance(nearest->wrong, rows, known, columns);
    if (distance <= GREATER(rows / 3, 1) && (!nearest->best || distance < nearest->distance)) {
        nearest->best = known;
        nearest->distance = distance;
    }
}

const char *nearest_hint(const Nearest *nearest, Arena *arena, const char *otherwise) {
    return nearest->best ? arena_format(arena, "did you mean '%s'?", nearest->best) : otherwise;
}
