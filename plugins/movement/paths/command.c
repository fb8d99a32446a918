#include "command.h"

#include "paths.h"

#include <inttypes.h>

enum { LONGEST_CELL = sizeof ",\"32767,32767,4095\"", LONGEST_COST = 32 };

/* To four decimals, with no zeros at the end. */
static void print_cost(char text[LONGEST_COST], tw_value cost) {
    tw_value decimals = (cost % TW_ONE * 10000 + TW_ONE / 2) / TW_ONE;
    int length = snprintf(text, LONGEST_COST, "%" PRId64 ".%04" PRId64,
                          cost / TW_ONE + decimals / 10000, decimals % 10000);
    while (text[length - 1] == '0')
        length--;
    text[length - (text[length - 1] == '.')] = '\0';
}

/* `head`, then the cells with `between` between them, then `tail`. */
static const char *print_cells(tw_ctx *tw, paths_route route, const char *head, const char *between,
                               const char *tail) {
    size_t room = strlen(head) + (size_t)route.count * LONGEST_CELL + strlen(tail) + 1;
    char *text = tw_scratch(tw, room), *at = stpcpy(text, head);
    for (const tw_cell *cell = route.cells; cell < route.cells + route.count; cell++) {
        at = stpcpy(at, cell > route.cells ? between : "");
        at += snprintf(at, room - (size_t)(at - text), "%d,%d", cell->x, cell->y);
        if (cell->level)
            at += snprintf(at, room - (size_t)(at - text), ",%d", cell->level);
    }
    stpcpy(at, tail);
    return text;
}

static tw_status read_cell(tw_ctx *tw, const char *word, tw_cell *cell) {
    tw_value value;
    if (tw_parse(tw, word, TW_CELL, &value) != TW_OK)
        return TW_REFUSED;
    *cell = tw_to_cell(value);
    tw_extent extent = tw_level_extent(tw, cell->level);
    if (!extent.width)
        return tw_refuse(tw, "%s is on no level of the map", word);
    if (cell->x < 0 || cell->x >= extent.width || cell->y < 0 || cell->y >= extent.height)
        return tw_refuse(tw, "%s is off the map, whose cells go from 0,0 to %d,%d", word,
                         extent.width - 1, extent.height - 1);
    return TW_OK;
}

static tw_status run(tw_ctx *tw, const tw_query *query) {
    tw_cell from, to;
    if (query->count != 2 || read_cell(tw, query->words[0], &from) != TW_OK ||
        read_cell(tw, query->words[1], &to) != TW_OK)
        return TW_REFUSED;
    const paths_table *paths = tw_table(tw, TW_ID(table, PATHS_TABLE));
    paths_route route = paths->find(tw, PATHS_QUERY(), from, to);
    if (!route.count)
        return tw_answer(tw, "none", "null");
    char cost[LONGEST_COST], head[2 * LONGEST_COST];
    print_cost(cost, route.cost);
    snprintf(head, sizeof head, "%s\n", cost);
    const char *text = print_cells(tw, route, head, " ", "");
    snprintf(head, sizeof head, "{\"cost\":%s,\"cells\":[\"", cost);
    return tw_answer(tw, text, print_cells(tw, route, head, "\",\"", "\"]}"));
}

void declare_path_command(tw_ctx *tw) {
    TW_COMMAND(tw, .name = "path", .usage = "X,Y X,Y",
               .summary = "the shortest path between two cells", .run = run);
}
