/* What a controller's button means just now. Most stand in for a key, so that whatever the arrows,
 * Return and Esc reach, a controller does too. */
#include "ui/player.h"
#include "view/pad.h"

void pad_notice_use(Player *player, const Input *input) {
    View *view = &player->view;
    const bool by_pad = input->sort == INPUT_KEY && key_is_pad(input->key);
    if (input->sort < INPUT_KEY || by_pad == view->canvas.screen->pad_in_use)
        return;
    view->canvas.screen->pad_in_use = by_pad;
    player->offers_stale = view->playback.dirty = true;
    player->looking = false;
    if (by_pad && !view->on_panels) {
        view->canvas.pointer_x = view->canvas.pointer_y = -1;
        player->pointed = TW_NOWHERE;
    }
}

static const World *shown_world(const Player *player) { return &player->view.playback.shown.world; }

/* The cursor sets out from the selection's, or else from the actor or the middle of the view. */
static void move_free_cursor(Player *player, Compass way) {
    const Camera *camera = &player->view.camera;
    const World *world = shown_world(player);
    tw_cell from = player->looking                       ? player->pointed
                   : player->selection.cursor.level >= 0 ? player->selection.cursor
                                                         : world_where(world, player->view.actor);
    if (!world_cell(world, from) || from.level != camera->from.level)
        from = (tw_cell){(camera->from.x + camera->to.x) / 2, (camera->from.y + camera->to.y) / 2,
                         camera->from.level};
    const tw_cell to = cell_neighbour(
        SQUARE_4, from, direction_turned(SQUARE_4, (tw_direction)way, camera->turned ? 2 : 0));
    player->pointed = world_cell(world, to) ? to : from;
    player->looking = world_cell(world, player->pointed);
    player->clicked = player->selection.cursor = TW_NOWHERE;
}

/* The right stick moves a cursor over any cell, and A then clicks there. */
static bool take_as_mouse(Player *player, Input *input, const char *stand_in) {
    const char *look = after_prefix(input->key, "pad-look-");
    const Compass way = compass_named(look ? look : player->looking && stand_in ? stand_in : "");
    const bool was_looking = player->looking;
    player->aim_stale |= way || was_looking;
    if (way) {
        move_free_cursor(player, way);
        return true;
    }
    player->looking = false;
    const tw_cell cell = player->pointed;
    player->pointed = TW_NOWHERE;
    if (was_looking && same(input->key, "pad-a"))
        player_click_button(player, "click", cell);
    return was_looking && is_among(input->key, " pad-a pad-b ");
}

/* The key for a stick that points between two arrows, or null if the nearer arrow is to do. */
static const char *diagonal_key(const Player *player, Compass diagonal) {
    static const char *const corners[] = {"pageup", "pagedown", "end", "home"};
    const Tiling *tiling = &player->view.camera.projection.tiling;
    const size_t corner = (size_t)(diagonal - COMPASS_UP_RIGHT);
    if (tiling->isometric && !tiling->shape)
        return compass_name((Compass)(COMPASS_UP + corner));
    if (shown_world(player)->geometry == SQUARE_4)
        return NULL;
    const size_t on_board = tiling->turned ? corner ^ 2 : corner;
    const char *name = compass_name((Compass)(COMPASS_UP_RIGHT + on_board));
    const char *bound = player_binding(player, corners[on_board]);
    return bound && ends_with(bound, name)                        ? corners[on_board]
           : player->aim.ability || player->selection.units.count ? name
                                                                  : NULL;
}

/* In a game that has no use for Return or the arrows, they aim what a click would give. Where the
 * arrows walk, A goes to the abilities. */
static bool take_unused(Player *player, const char *key) {
    const char *left = player_binding(player, "left");
    const char *click = player_binding(player, "click");
    if (player->selection.units.count || player->has_figures || player_key_is_bound(player, key) ||
        !(same(key, "return") || compass_named(key)))
        return false;
    if (click && after_word(click, "use") && !(left && ends_with(left, " left")))
        player_press(player, "click", click);
    else if (same(key, "return") && player->overlay.offers.count)
        panel_focus_begin(&player->view);
    return true;
}

bool pad_take_button(Player *player, Input *input) {
    View *view = &player->view;
    view_drop_brief_toasts(view);
    const bool in_menu = view_is_covered(view) || view_popup_button(view, 0) || view->on_panels ||
                         player->debugger.typing;
    const bool on_board = !in_menu && !player->aim.ability;
    const char *key = view->opened && player_key_gives(player, input->key, "view open menu")
                          ? "escape"
                          : pad_stand_in(input->key);
    const bool is_bound = on_board && player_key_is_bound(player, input->key);
    if (on_board && (player->looking || !is_bound) && take_as_mouse(player, input, key))
        return true;
    if (!in_menu && !is_bound && after_prefix(input->key, "pad-look-"))
        return true; /* an aim has its own cursor */
    if (!key || is_bound || widget_of_key(view_front(view), input->key))
        return false;
    if (on_board && take_unused(player, key))
        return true;
    const char *diagonal =
        input->diagonal && !in_menu ? diagonal_key(player, input->diagonal) : NULL;
    key_spell(input->key, 0, diagonal ? diagonal : key);
    return false;
}
