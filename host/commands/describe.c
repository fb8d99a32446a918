/* The game in words and glyphs, as the terminal, the window and the commands all show it. */
#include "base/json.h"
#include "commands/command.h"

/* With no visual to give a glyph, an object shows the first letter of its kind. */
static const char *glyph_at(const World *world, const GridCell *cell) {
    const Visual *top = visual_of_terrain(world->catalog, cell->terrain);
    const char *glyph = top && *top->glyph ? top->glyph : cell->terrain ? "." : " ";
    int32_t layer = INT32_MIN;
    EACH_IN_RING (slot, world, cell->first) {
        const Visual *visual = visual_of_object(world, handle_at(world, slot));
        const char *own = visual
                              ? visual->glyph
                              : catalog_text(world->catalog, world_label(world, slot, ATTR_KIND));
        if (*own && (visual ? visual->layer : 0) >= layer) {
            layer = visual ? visual->layer : 0;
            glyph = own;
        }
    }
    return glyph;
}

void map_print(Text *out, const World *world, int32_t level) {
    tw_extent extent =
        (size_t)level < world->levels.count ? world->levels.items[level].extent : (tw_extent){0};
    for (tw_cell cell = {0, 0, level}; cell.y < extent.height; cell.y++) {
        for (cell.x = 0; cell.x < extent.width; cell.x++) {
            const char *glyph = glyph_at(world, world_cell(world, cell));
            uint32_t code;
            text_bytes(out, glyph, utf8_read(glyph, &code));
        }
        text_add(out, "\n");
    }
}

int32_t level_in_play(const Engine *engine) {
    int32_t level = world_where(&engine->world, seat_first_actor(engine)).level;
    return GREATER(level, 0);
}

void result_print(Text *out, const Engine *engine) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words winners = seat_winners(engine, &arena);
    for (size_t i = 0; i < winners.count; i++)
        text_format(out, "%s%s",
                    !i                      ? ""
                    : i + 1 < winners.count ? ", "
                                            : " and ",
                    winners.items[i]);
    if (engine_turn(engine)->over)
        text_add(out, !winners.count ? "nobody wins" : winners.count == 1 ? " wins" : " win");
}

void winners_write(Text *json, const Engine *engine) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words winners = seat_winners(engine, &arena);
    if (winners.count > 1)
        json_strings(json, "winners", &winners);
}
