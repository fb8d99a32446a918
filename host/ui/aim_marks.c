/* Showing the player where to aim, and what would come of it. */
#include "turn/cue.h"
#include "ui/player.h"
#include "view/preview_marks.h"

enum { MOST_HINTS = 64 };

static void mark_picks(Player *player, const Aim *aim, uint32_t flags) {
    for (size_t i = 0; i < aim->moves.count; i++)
        if (!i || !tw_same_cell(aim_cell(aim, i), aim_cell(aim, i - 1)))
            VEC_PUSH_IN(&player->aim_arena, player->overlay.marks,
                        (tw_widget){.sort = TW_MARK, .cell = aim_cell(aim, i), .flags = flags});
}

/* Returns what the move under the cursor would say, if picking it is all that is left to do. */
static const char *mark_cursor(Player *player, const Aim *aim) {
    Arena *arena = &player->aim_arena;
    Text said = {0};
    const Use *use = &aim->moves.items[aim->cursor].use;
    bool last = aim->stage + 1 == PICK_TARGET + aim->ability->target_count;
    if (last && player->session->client)
        client_preview(player->session->client, use, arena, &player->overlay.marks, &said);
    else if (last && !player->wary)
        preview_use(player_match(player), NULL, *use, arena, &player->overlay.marks, &said);
    VEC_PUSH_IN(
        arena, player->overlay.marks,
        (tw_widget){.sort = TW_MARK, .cell = aim_cell(aim, aim->cursor), .flags = TW_ACTIVE});
    const char *copy = arena_string(arena, said.items);
    VEC_FREE(said);
    return copy;
}

static void list_picks(Player *player, const Aim *aim) {
    Arena *arena = &player->aim_arena;
    Widgets *popup = &player->overlay.popup;
    VEC_PUSH_IN(arena, *popup,
                (tw_widget){.sort = TW_HEADING,
                            .text = ability_title(arena, aim->ability),
                            .colour = ACCENT});
    for (size_t i = 0; i < aim->moves.count; i++) {
        Text title = {0};
        object_title(&title, aim->world, aim_object(aim, i));
        const tw_widget button = {.sort = TW_BUTTON,
                                  .text = arena_string(arena, text_string(&title)),
                                  .key = digit_key(arena, popup->count - 1),
                                  .command = arena_format(arena, "view pick %zu", i),
                                  .object = aim_object(aim, i)};
        if (!aim_repeats(aim, i))
            VEC_PUSH_IN(arena, *popup, button);
        VEC_FREE(title);
    }
}

/* Where a click would count, for a game that is played by clicking. */
static void hint_at_clicks(Player *player) {
    const Catalog *catalog = player_catalog(player);
    const char *bound = session_binding(player->session, "click");
    Words words;
    const Ability *ability =
        bound ? ability_of_line(catalog, &player->aim_arena, bound, &words) : NULL;
    if (!ability || words.count || ability->target_count != 1 ||
        ability->targets[0].type == TW_DIRECTION ||
        name_list_has(&catalog_content(catalog)->view.repeat, ability->decl.id))
        return;
    Aim hint = {0};
    Text ignored = {0};
    if (aim_begin(&hint, player->session, ability, words, &ignored) && !aim_complete(&hint) &&
        !hint.listing && hint.moves.count <= MOST_HINTS) {
        mark_picks(player, &hint, TW_FAINT);
        if (!tw_same_cell(player->pointed, player->clicked) && aim_point(&hint, player->pointed))
            mark_cursor(player, &hint);
    }
    aim_end(&hint);
    VEC_FREE(ignored);
}

static void show_aiming(Player *player, const Aim *aim) {
    Overlay *overlay = &player->overlay;
    Arena *arena = &player->aim_arena;
    mark_picks(player, aim, 0);
    VEC_PUSH_IN(
        arena, overlay->marks,
        (tw_widget){.sort = TW_MARK, .cell = aim->last, .flags = TW_ACTIVE, .colour = GOOD});
    const char *said = mark_cursor(player, aim);
    overlay->aim = aim_cell(aim, aim->cursor);
    overlay->prompt = arena_format(
        arena, "%s%s: %s", ability_title(arena, aim->ability),
        aim->stage == PICK_ACTOR && aim->ability->target_count ? ", by whom" : "",
        !aim->ability->target_count ? "press Return, or click who does it; Esc cancels"
        : said                      ? said
        : aim_wants_direction(aim)  ? "click or press an arrow; Esc cancels"
                                   : "click, or aim with the arrows and press Return; Esc cancels");
}

void aim_show(Player *player) {
    const Aim *aim = &player->aim;
    Overlay *overlay = &player->overlay;
    arena_free(&player->aim_arena);
    overlay->marks = overlay->popup = (Widgets){0};
    overlay->aim = TW_NOWHERE;
    overlay->prompt = NULL;
    EACH (offer, overlay->offers)
        offer->flags = aim->ability && offer->ability == aim->ability->decl.id
                           ? offer->flags | TW_ACTIVE
                           : offer->flags & ~(uint32_t)TW_ACTIVE;
    if (player_match(player)->running)
        overlay->prompt = "Step mode: a command is in progress";
    else if (aim->ability && aim->listing)
        list_picks(player, aim);
    else if (aim->ability)
        show_aiming(player, aim);
    else if (!player->wary && !player->thinking && !overlay->options.count)
        hint_at_clicks(player);
}
