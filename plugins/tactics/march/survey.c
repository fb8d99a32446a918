#include "survey.h"

#include <sight/sight.h>

enum { WIDEST_ZONE = 8 };

void survey_declare(tw_ctx *tw) {
    TW_EVENT(tw, .name = "zone", .flags = TW_QUESTION, .fields = "mover: object, radius: int");
}

Survey survey_begin(tw_ctx *tw, tw_object mover, tw_name seat) {
    return (Survey){.tw = tw,
                    .mover = mover,
                    .size = tw_read_name(tw, mover, TW_SIZE),
                    .seat = seat,
                    .body = tw_cells_of(tw, mover),
                    .start = tw_where(tw, mover)};
}

/* A plan that went round what the seat cannot see would give that away. */
static bool is_known(const Survey *survey, tw_objects eyes, tw_object object) {
    tw_ctx *tw = survey->tw;
    if (!eyes.count || tw_read_name(tw, object, TW_SEAT) == survey->seat ||
        tw_has(tw, object, TW_OPTIONAL_ID(tw, part, "revealed")))
        return true;
    const sight_table *sight = sight_if_loaded(tw);
    for (size_t i = 0; i < eyes.count; i++)
        if (tw_read_name(tw, eyes.items[i], TW_SEAT) == survey->seat &&
            sight->sees(tw, eyes.items[i], object))
            return true;
    return false;
}

static uint8_t *marks_at(const Survey *survey, tw_cell cell) {
    const int32_t side = 2 * survey->radius + 1;
    const int32_t x = cell.x - survey->start.x + survey->radius;
    const int32_t y = cell.y - survey->start.y + survey->radius;
    return survey->marks && x >= 0 && x < side && y >= 0 && y < side ? &survey->marks[y * side + x]
                                                                     : NULL;
}

static void mark(const Survey *survey, tw_cells cells, uint8_t marks) {
    for (size_t i = 0; i < cells.count; i++) {
        uint8_t *own = marks_at(survey, cells.items[i]);
        if (own)
            *own |= marks;
    }
}

static void mark_zone(const Survey *survey, tw_objects eyes, tw_object holder) {
    tw_ctx *tw = survey->tw;
    tw_arg answer[] = {{"radius", 0}, {"mover", survey->mover}};
    if (tw_send(tw, holder, TW_ID(event, "zone"), answer, 2) != TW_OK || answer[0].value <= 0 ||
        !is_known(survey, eyes, holder))
        return;
    const int32_t radius = answer[0].value < WIDEST_ZONE ? (int32_t)answer[0].value : WIDEST_ZONE;
    const tw_cells cells = tw_cells_of(tw, holder);
    for (size_t i = 0; i < cells.count; i++)
        mark(survey, tw_cells_within(tw, cells.items[i], radius), ZONE);
}

void survey_objects(Survey *survey, int32_t steps, bool passes_allies) {
    tw_ctx *tw = survey->tw;
    survey->radius = steps + (int32_t)survey->body.count - 1;
    const size_t side = 2 * (size_t)survey->radius + 1;
    survey->marks = tw_scratch(tw, side * side);
    const tw_objects eyes = survey->seat && sight_if_loaded(tw)
                                ? tw_find(tw, TW_ID(filter, "seat=*"), 0)
                                : (tw_objects){0};
    const tw_objects bodies =
        tw_find_around(tw, survey->mover, steps, TW_ID(filter, "solid other"), survey->mover);
    for (const tw_object *each = bodies.items; each < bodies.items + bodies.count; each++)
        if (is_known(survey, eyes, *each))
            mark(survey, tw_cells_of(tw, *each),
                 passes_allies && tw_relation_of(tw, survey->mover, *each) == TW_ALLIED ? TAKEN
                                                                                        : CLOSED);
    const tw_objects enemies = tw_find_around(tw, survey->mover, steps + WIDEST_ZONE,
                                              TW_ID(filter, "hostile"), survey->mover);
    for (size_t i = 0; i < enemies.count; i++)
        mark_zone(survey, eyes, enemies.items[i]);
}

static int32_t cost_of_cell(Survey *survey, tw_cell cell) {
    const tw_name terrain = tw_recall(survey->tw, survey->seat, cell);
    const size_t index = terrain % CACHED_TERRAINS;
    if (survey->terrains[index].name != terrain) {
        survey->terrains[index].name = terrain;
        survey->terrains[index].cost = cost_of_terrain(survey->tw, survey->mover, terrain);
    }
    return survey->terrains[index].cost;
}

Place survey_place(Survey *survey, tw_cell at) {
    const tw_cells cells =
        survey->size ? tw_footprint(survey->tw, survey->size, at) : (tw_cells){&at, 1};
    Place place = {1, 0};
    for (size_t i = 0; i < cells.count; i++) {
        const int32_t cost = cost_of_cell(survey, cells.items[i]);
        /* What it already stands on does not hold it fast. */
        if (cost == IMPASSABLE && !tw_includes_cell(survey->body, cells.items[i]))
            return (Place){IMPASSABLE, CLOSED};
        const uint8_t *marks = marks_at(survey, cells.items[i]);
        place.cost = cost > place.cost ? cost : place.cost;
        place.marks |= marks ? *marks : 0;
    }
    return place;
}
