/* Showing the player where to aim, and what would come of it. */
#include "turn/cue.h"
#include "ui/player.h"

enum { MOST_HINTS = 64 };

static void mark_picks(Player *player, const Aim *aim, uint32_t flags) {
    for (size_t i = 0; i < aim->moves.count; i++)
        if (!i || !tw_same_cell(aim_cell(aim, i), aim_cell(aim, i - 1)))
            ADD_WIDGET(&player->aim_arena, player->overlay.marks, .sort = TW_MARK,
                       .cell = aim_cell(aim, i), .object = aim_object(aim, i), .flags = flags);
}

/* Previews the move under the cursor if this is the last pick, and returns its messages. */
static const char *mark_cursor(Player *player, const Aim *aim) {
    const bool last = aim->step + 1 == PICK_TARGET + aim->ability->target_count;
    const char *said = last ? player_preview(player, &aim->moves.items[aim->cursor].use) : "";
    ADD_WIDGET(&player->aim_arena, player->overlay.marks, .sort = TW_MARK,
               .cell = aim_cell(aim, aim->cursor), .object = aim_object(aim, aim->cursor),
               .flags = TW_ACTIVE);
    return said;
}

/* The visual SIDE_NAME, by the actor's side, or else NAME. */
static tw_name icon_of_name(const Aim *aim, Arena *arena, const char *name) {
    const Catalog *catalog = aim->world->catalog;
    const tw_value side = world_attribute(aim->world, aim->moves.items[0].use.actor, ATTR_SIDE);
    const Decl *visual =
        catalog_find(catalog, TW_SPACE_VISUAL,
                     arena_format(arena, "%s_%s", catalog_text(catalog, (tw_name)side), name));
    visual = visual ? visual : catalog_find(catalog, TW_SPACE_VISUAL, name);
    return visual ? visual->id : 0;
}

static void list_picks(Player *player, const Aim *aim) {
    Arena *arena = &player->aim_arena;
    Widgets *popup = &player->overlay.popup;
    for (size_t i = 0; i < aim->moves.count; i++) {
        if (aim_repeats(aim, i))
            continue;
        tw_widget button = {.sort = TW_BUTTON,
                            .key = digit_key(arena, popup->count - 1),
                            .command = arena_format(arena, "view pick %zu", i),
                            .object = aim_object(aim, i)};
        if (button.object) {
            Text title = {0};
            object_title(&title, aim->world, button.object);
            button.text = arena_take_text(arena, &title);
        } else {
            const char *name = catalog_text(aim->world->catalog, (tw_name)aim_value(aim, i));
            button.text = sentence_case(arena_string(arena, name));
            button.visual = icon_of_name(aim, arena, name);
        }
        VEC_PUSH_IN(arena, *popup, button);
    }
}

/* The nearest move, one way or the other from the cursor, that has another number; else the end. */
static size_t next_number(const Aim *aim, bool onward) {
    const size_t end = onward ? aim->moves.count - 1 : 0;
    size_t move = aim->cursor;
    while (move != end && aim_value(aim, move) == aim_value(aim, aim->cursor))
        move = onward ? move + 1 : move - 1;
    return move;
}

/* A range may be too long to list, so its number is set with a slider and then picked. */
static void show_slider(Player *player, const Aim *aim) {
    Arena *arena = &player->aim_arena;
    Widgets *popup = &player->overlay.popup;
    const long long number = aim_value(aim, aim->cursor);
    ADD_WIDGET(arena, *popup, .sort = TW_BUTTON, .key = TW_WORDS("return"),
               .text = arena_format(arena, "%s %lld", ability_title(arena, aim->ability), number),
               .command = arena_format(arena, "view pick %zu", aim->cursor));
    ADD_WIDGET(arena, *popup, .sort = TW_BAR, .command = "view point",
               .text = arena_format(arena, TW_WORDS("%lld to %lld"), (long long)aim_value(aim, 0),
                                    (long long)aim_value(aim, aim->moves.count - 1)),
               .detail = arena_format(arena, "%lld", number), .value = (tw_value)aim->cursor,
               .max = (tw_value)aim->moves.count - 1);
    ADD_WIDGET(arena, *popup, .sort = TW_BUTTON, .text = TW_WORDS("Less"), .key = "left",
               .flags = TW_BESIDE,
               .command = arena_format(arena, "view point %zu", next_number(aim, false)));
    ADD_WIDGET(arena, *popup, .sort = TW_BUTTON, .text = TW_WORDS("More"), .key = "right",
               .flags = TW_BESIDE,
               .command = arena_format(arena, "view point %zu", next_number(aim, true)));
    const char *said = mark_cursor(player, aim);
    player->overlay.prompt = *said ? said : NULL;
}

static void show_popup(Player *player, const Aim *aim) {
    Arena *arena = &player->aim_arena;
    ADD_WIDGET(arena, player->overlay.popup, .sort = TW_HEADING,
               .text = ability_title(arena, aim->ability),
               .colour = player_content(player)->theme.accent);
    ADD_WIDGET(arena, player->overlay.marks, .sort = TW_MARK, .cell = aim->last, .flags = TW_ACTIVE,
               .colour = player_content(player)->theme.good);
    (aim_type(aim) == TW_INT64 ? show_slider : list_picks)(player, aim);
}

/* Where a click would count, for a game that is played by clicking. */
static void hint_at_clicks(Player *player) {
    const Catalog *catalog = player_catalog(player);
    const char *bound = player_binding(player, "click");
    Words words;
    const Ability *ability =
        bound ? ability_of_line(catalog, &player->aim_arena, bound, &words) : NULL;
    if (!ability || words.count || ability->target_count != 1 ||
        ability->targets[0].type == TW_DIRECTION ||
        name_list_has(&catalog_content(catalog)->view.repeat, ability->decl.id))
        return;
    Aim hint = {0};
    if (!aim_begin(&hint, player->session, ability, words, &player->aim_arena) &&
        !aim_complete(&hint) && !hint.listing && hint.moves.count <= MOST_HINTS) {
        mark_picks(player, &hint, TW_FAINT);
        if (!tw_same_cell(player->pointed, player->clicked) && aim_point(&hint, player->pointed))
            mark_cursor(player, &hint);
    }
    aim_end(&hint);
}

static void show_aiming(Player *player, const Aim *aim) {
    Overlay *overlay = &player->overlay;
    Arena *arena = &player->aim_arena;
    mark_picks(player, aim, 0);
    selection_mark_unit(player);
    ADD_WIDGET(arena, overlay->marks, .sort = TW_MARK, .cell = aim->last, .flags = TW_ACTIVE,
               .colour = player_content(player)->theme.good);
    const char *said = mark_cursor(player, aim);
    overlay->aim = aim_cell(aim, aim->cursor);
    const char *what = arena_format(
        arena,
        aim->step == PICK_ACTOR && aim->ability->target_count ? TW_WORDS("%s, by whom") : "%s",
        ability_title(arena, aim->ability));
    overlay->prompt =
        *said && aim->ability->target_count
            ? arena_format(arena, "%s: %s", what, said)
            : arena_format(
                  arena,
                  player_uses_pad(player)
                      ? TW_WORDS("%s: aim with the D-pad and press A; B cancels")
                  : player_uses_touch(player) ? TW_WORDS("%s: tap to choose; ← cancels")
                  : !aim->ability->target_count
                      ? TW_WORDS("%s: press Return, or click who does it; Esc cancels")
                  : aim_wants_direction(aim)
                      ? TW_WORDS("%s: click or press an arrow; Esc cancels")
                      : TW_WORDS("%s: click, or aim with the arrows and press Return; Esc cancels"),
                  what);
}

static void show_free_cursor(Player *player) {
    Overlay *overlay = &player->overlay;
    overlay->aim = player->pointed;
    ADD_WIDGET(&player->aim_arena, overlay->marks, .sort = TW_MARK, .cell = player->pointed,
               .flags = TW_ACTIVE, .colour = player_content(player)->theme.ink);
    if (!overlay->prompt)
        overlay->prompt = TW_WORDS("A picks; B goes back");
}

void aim_marks_make(Player *player) {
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
        overlay->prompt = TW_WORDS("Step mode: a command is in progress");
    else if (aim->ability && aim->listing)
        show_popup(player, aim);
    else if (aim->ability)
        show_aiming(player, aim);
    else if (player->selection.units.count && !overlay->options.count)
        selection_marks_make(player);
    else if (!player->skips_checks && !player->wait_reason && !overlay->options.count)
        hint_at_clicks(player);
    player->looking &= !aim->ability;
    if (player->looking)
        show_free_cursor(player);
}
