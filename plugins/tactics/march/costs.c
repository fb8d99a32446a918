#include "costs.h"

#include <strings.h>

/* One line of a section. */
typedef struct Cost {
    tw_name type, terrain;
    int32_t points;
    struct Cost *earlier;
} Cost;

static tw_status read_section(tw_ctx *tw, const tw_section *section) {
    Cost **last = section->user;
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        if (strcmp(entry->op, "=") != 0)
            return tw_fail(tw, "a cost takes no %s; write TERRAIN = POINTS, or TERRAIN = no",
                           entry->op);
        Cost *cost = tw_keep(tw, sizeof *cost);
        *cost = (Cost){tw_intern(tw, section->name), tw_need(tw, TW_SPACE_TERRAIN, entry->key),
                       IMPASSABLE, *last};
        if (strcasecmp(entry->value, "no") != 0)
            cost->points = (int32_t)tw_section_value(tw, i, "int 1..100");
        *last = cost;
    }
    return TW_OK;
}

static tw_status look_up(tw_ctx *tw, const tw_heard *heard) {
    const tw_name type = tw_read_name(tw, heard->object, TW_ID(field, "march.type"));
    const tw_name terrain = (tw_name)tw_get_arg(tw, "terrain");
    const Cost *cost = *(Cost *const *)heard->user;
    while (cost && (cost->type != type || cost->terrain != terrain))
        cost = cost->earlier;
    if (cost)
        tw_amend(tw, "cost", cost->points);
    return TW_OK;
}

static tw_value usual_cost(tw_ctx *tw, tw_name terrain) {
    if (tw_terrain_part(tw, terrain, TW_ID(part, "solid")))
        return IMPASSABLE;
    const tw_value rough = tw_terrain_field(tw, terrain, TW_ID(field, "rough.cost"), 0);
    return rough ? (rough + TW_ONE - 1) / TW_ONE : 1;
}

int32_t cost_of_terrain(tw_ctx *tw, tw_object mover, tw_name terrain) {
    if (!terrain)
        return IMPASSABLE;
    tw_arg answer[] = {{"cost", usual_cost(tw, terrain)}, {"terrain", terrain}};
    if (tw_send(tw, mover, TW_ID(event, "terrain_cost"), answer, 2) != TW_OK ||
        answer[0].value <= 0)
        return IMPASSABLE;
    return answer[0].value > MOST_POINTS ? MOST_POINTS + 1 : (int32_t)answer[0].value;
}

void costs_declare(tw_ctx *tw) {
    Cost **last = tw_keep(tw, sizeof(Cost *));
    TW_EVENT(tw, .name = "terrain_cost", .flags = TW_QUESTION,
             .fields = "terrain: name of terrain, cost: int");
    TW_SECTION(tw, .name = "movement", .read = read_section, .user = last);
    TW_LISTEN(tw, .event = "terrain_cost", .order = -100, .hear = look_up, .user = last);
}
