/* What a click or a key does in a game whose units are selected. */
#include "ui/player.h"

static bool is_selecting(const Player *player) {
    return player->selection.units.count && !player_match(player)->running;
}

/* Gives the first of the click's abilities that the unit has, or for a cell with no enemy the last,
 * since a binding lists attacks before moves. It is given to be refused: the rules say best why. */
static void refuse_click(Player *player, const Ability *aimed, tw_cell cell) {
    const World *world = player_world(player);
    Arena *arena = &player->scratch;
    const tw_object unit = player->selection.unit;
    const Abilities abilities = click_abilities(player->session, arena);
    const Ability *ability = aimed;
    EACH (each, abilities)
        if (!aimed && session_has_ability(player->session, unit, *each) &&
            !(ability && has_enemy_at(world, unit, cell)))
            ability = *each;
    const tw_type type = ability && ability->target_count == 1 ? ability->targets[0].type : TW_NAME;
    if (type == TW_CELL || (type == TW_OBJECT && filter_first_at(world, NULL, 0, cell)))
        player_give(
            player,
            arena_format(arena, "use %s %d,%d,%d", ability->decl.name, cell.x, cell.y, cell.level),
            false);
    else
        view_toast(&player->view,
                   refusal_text(world, arena, REFUSED_NOTHING_THERE,
                                &(const Use){.ability = ability, .actor = unit}, 0),
                   true, true);
}

static bool take_click(Player *player, tw_cell cell) {
    Selection *selection = &player->selection;
    const World *world = player_world(player);
    const Ability *aimed = player->aim.ability;
    const Use *use = aimed ? NULL : selection_click_at(selection, world, cell);
    const tw_object unit = selection_unit_at(selection, world, cell);
    if (!is_selecting(player) || (aimed && !selection->unit && !unit))
        return false;
    view_drop_brief_toasts(&player->view);
    if (use) {
        const Ability *ability = use->ability;
        Words by = {0};
        VEC_PUSH_IN(&player->scratch, by, "by");
        VEC_PUSH_IN(&player->scratch, by, object_text(&player->scratch, world, use->actor));
        if (!aim_begin(&player->aim, player->session, ability, by, &player->scratch) &&
            !aim_complete(&player->aim))
            aim_pick(&player->aim, cell);
        player_give_aimed(player);
    } else if (unit || cell.level < 0) {
        player_select(player, unit);
    } else if (selection->unit) {
        refuse_click(player, aimed, cell);
    } else {
        const tw_object other =
            filter_first_at(world, player_content(player)->view.select, 0, cell);
        if (other)
            view_toast(&player->view,
                       refusal_text(world, &player->scratch,
                                    world_attribute(world, other, ATTR_SEAT) == selection->seat
                                        ? REFUSED_MUST_WAIT
                                        : REFUSED_NOT_YOURS,
                                    &(const Use){.actor = other}, 0),
                       true, true);
    }
    return true;
}

/* The cells that the arrows go between: the selected unit's targets, or else the units. */
static tw_cells cursor_stops(Player *player) {
    const Selection *selection = &player->selection;
    VEC(tw_cell) cells = {0};
    EACH (move, selection->clicks)
        VEC_PUSH_IN(&player->scratch, cells, move->use.targets[0].cell);
    EACH (unit, selection->units)
        if (!selection->clicks.count && selection_can_act(selection, *unit))
            VEC_PUSH_IN(&player->scratch, cells, world_where(player_world(player), *unit));
    return (tw_cells){cells.items, cells.count};
}

static void move_cursor(Player *player, Compass compass) {
    Selection *selection = &player->selection;
    const tw_cells stops = cursor_stops(player);
    const tw_cell from = selection->cursor.level >= 0 ? selection->cursor : selection->cell;
    if (from.level < 0 && stops.count) {
        selection->cursor = stops.items[0];
        return;
    }
    int64_t nearest = INT64_MAX;
    for (size_t i = 0; i < stops.count; i++) {
        const int64_t distance =
            distance_toward(player_world(player)->geometry, from, stops.items[i], compass);
        selection->cursor = distance < nearest ? stops.items[i] : selection->cursor;
        nearest = LESSER(nearest, distance);
    }
}

/* A key that the game binds stays the game's, unless it is for an ability that the unit lacks. */
static bool is_free(Player *player, const char *key) {
    for (tw_panel_place place = 0; place < TW_POPUP; place++)
        if (widget_of_key(&player->view.panels.places[place], key))
            return false;
    const char *bound = player_binding(player, key);
    const Ability *ability =
        bound ? ability_of_line(player_catalog(player), &player->scratch, bound, &(Words){0})
              : NULL;
    return !bound || (ability && compass_named(key) &&
                      !session_has_ability(player->session, player->selection.unit, ability));
}

/* The view command that a key stands for just now, or null. */
static const char *command_of(Player *player, const char *key, bool confirms) {
    const Selection *selection = &player->selection;
    if (same(key, "tab") ? player_key_gives(player, key, "view skip")
                         : confirms && !selection->unit && selection->cursor.level < 0)
        return "view select next";
    const bool can_let_go = selection->unit && selection->units.count > 1;
    return can_let_go && (same(key, "escape") || player_key_gives(player, key, "view close"))
               ? "view select none"
               : NULL;
}

bool selection_take_key(Player *player, const char *key) {
    const Selection *selection = &player->selection;
    if (!is_selecting(player))
        return false;
    const bool confirms = key_confirms(key) && is_free(player, key);
    const char *command = command_of(player, key, confirms);
    if (command)
        player_give(player, command, false);
    else if (confirms && selection->cursor.level >= 0)
        take_click(player, selection->cursor);
    else if (compass_named(key) && is_free(player, key))
        move_cursor(player, compass_named(key));
    else
        return false;
    player->aim_stale = true;
    return true;
}

static bool offers_aimed_ability(Player *player, const char *button, const char *binding) {
    const Words alternatives = key_commands(&player->scratch, button, binding);
    EACH (each, alternatives)
        if (ability_of_line(player_catalog(player), &player->scratch, *each, &(Words){0}) ==
            player->aim.ability)
            return true;
    return false;
}

/* A click that picks nothing starts the aim again, if that is what the button is bound to. */
void player_click_button(Player *player, const char *button, tw_cell cell) {
    Aim *aim = &player->aim;
    const char *bound = player_binding(player, button);
    const bool picking = aim->ability && same(button, "click");
    if (picking && aim_pick(aim, cell)) {
        player_give_aimed(player);
        return;
    }
    const bool taken = same(button, "click") ? take_click(player, cell)
                                             : !aim->ability && !player->view.opened &&
                                                   selection_take_key(player, button);
    if (!taken && bound && (!picking || offers_aimed_ability(player, button, bound)))
        player_click(player, bound, cell);
}
