/* Showing the selected unit, where a click would take it, whom it would hit, and the outcome. */
#include "ui/player.h"

enum { REACH = 0x58b0ff, REACH_DOT = 0x1d56b8, READY = 0x4c8a50 };

const char *player_preview(Player *player, const Use *use) {
    Arena *arena = &player->aim_arena;
    Text said = {0};
    if (player->session->client)
        client_preview(player->session->client, use, arena, &player->overlay.marks, &said);
    else if (!player->skips_checks)
        preview_use(player_match(player), NULL, *use, arena, &player->overlay.marks, &said);
    return arena_take_text(arena, &said);
}

static void mark_object(Player *player, tw_object object, uint32_t flags, uint32_t colour) {
    if (object)
        ADD_WIDGET(&player->aim_arena, player->overlay.marks, .sort = TW_MARK, .object = object,
                   .flags = flags, .colour = colour);
}

static void mark_target(Player *player, const Use *use, uint32_t flags, uint32_t colour) {
    if (use->ability->targets[0].type == TW_OBJECT)
        mark_object(player, use->targets[0].object, flags, colour);
    else
        ADD_WIDGET(&player->aim_arena, player->overlay.marks, .sort = TW_MARK,
                   .cell = use->targets[0].cell, .flags = flags, .colour = colour);
}

void selection_mark_unit(Player *player) {
    mark_object(player, player->selection.unit, TW_ACTIVE, player_content(player)->theme.good);
}

/* Tints each cell on which a click gives a move, and returns the titles of their abilities. */
static const char *mark_clicks(Player *player, const World *world) {
    const Selection *selection = &player->selection;
    Arena *arena = &player->aim_arena;
    const char *titles = "";
    EACH (move, selection->clicks) {
        const Use *use = &move->use;
        const tw_cell cell = use->targets[0].cell;
        if (move == selection->clicks.items || move[-1].use.ability != use->ability)
            titles = *titles ? arena_format(arena, TW_WORDS("%s or %s"), titles,
                                            ability_title(arena, use->ability))
                             : ability_title(arena, use->ability);
        if (selection_click_at(selection, world, cell) != use)
            continue;
        const bool hits = has_enemy_at(world, use->actor, cell);
        mark_target(player, use, hits ? TW_ALERT : 0, REACH);
        /* A tint alone is hard to make out on a chequered board. */
        if (!hits && !canvas_is_text(&player->view.canvas))
            mark_target(player, use, TW_FAINT, REACH_DOT);
    }
    return titles;
}

/* The prompt for a selected unit that a click can do nothing with. */
static const char *why_no_click(Player *player) {
    Arena *arena = &player->aim_arena;
    const tw_object unit = player->selection.unit;
    const Abilities abilities = click_abilities(player->session, arena);
    if (selection_can_act(&player->selection, unit))
        return TW_WORDS("Pick an ability");
    for (size_t i = abilities.count; i-- > 0;)
        if (session_has_ability(player->session, unit, abilities.items[i]))
            return arena_format(arena, "%s: %s", ability_title(arena, abilities.items[i]),
                                session_refusal(player->session, unit, abilities.items[i], arena));
    return TW_WORDS("It cannot act now");
}

void selection_marks_make(Player *player) {
    const Selection *selection = &player->selection;
    const World *world = player_world(player);
    Overlay *overlay = &player->overlay;
    Arena *arena = &player->aim_arena;
    const char *titles = mark_clicks(player, world);
    EACH (unit, selection->units)
        if (!selection->unit && selection_can_act(selection, *unit))
            mark_object(player, *unit, TW_ACTIVE, READY);
    selection_mark_unit(player);
    overlay->aim = selection->cursor;
    const tw_cell cell = selection->cursor.level >= 0                     ? selection->cursor
                         : tw_same_cell(player->pointed, player->clicked) ? TW_NOWHERE
                                                                          : player->pointed;
    const Use *use = selection_click_at(selection, world, cell);
    const tw_object pointed = selection_unit_at(selection, world, cell);
    const char *said = use && use->ability->target_count == 1 ? player_preview(player, use) : "";
    if (use)
        mark_target(player, use, TW_ACTIVE, player_content(player)->theme.accent);
    else if (pointed != selection->unit)
        mark_object(player, pointed, TW_ACTIVE, player_content(player)->theme.accent);
    if (!selection->unit)
        overlay->prompt = !selection->moves.count ? TW_WORDS("None of yours can act")
                          : player_uses_pad(player)
                              ? TW_WORDS("Choose one of yours with the D-pad and A, or press RB")
                          : player_uses_touch(player)
                              ? TW_WORDS("Tap one of yours")
                              : TW_WORDS("Click one of yours, or press Tab");
    else if (!selection->clicks.count)
        overlay->prompt = why_no_click(player);
    else if (*said)
        overlay->prompt = arena_format(arena, "%s: %s", ability_title(arena, use->ability), said);
    else
        overlay->prompt = how_to_pick(player, use ? ability_title(arena, use->ability) : titles);
}
