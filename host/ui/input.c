/* What a key or a click means just now: to the console, a popup, the aim, a button or a binding. */
#include "ui/player.h"

#include <math.h>

enum { MOST_QUEUED = 64 };

/* Tells apart what can be in front of the board, or 0 for nothing. */
static tw_name front_now(const View *view) {
    enum { UNOPENED_POPUP = OPENED_BY_OVERLAY - 1 };
    return view->opened                 ? view->opened
           : view->panels.screen        ? view->panels.screen
           : view_popup_button(view, 0) ? UNOPENED_POPUP
                                        : 0;
}

static void enqueue(Player *player, QueuedInput queued) {
    queued.early = player->queue.count || playback_busy(&player->view.playback);
    queued.front = queued.input.repeated ? player->held_front : front_now(&player->view);
    if (queued.input.sort == INPUT_KEY)
        player->held_front = queued.front;
    /* A held key must not go on acting after it is let go. */
    if (player->queue.count < (queued.input.repeated ? 1U : MOST_QUEUED))
        VEC_PUSH(player->queue, queued);
    else
        free(queued.command);
}

/* These control playback, and so cannot wait for its end. */
static bool acts_at_once(const Player *player, const char *command) {
    return command && !player->queue.count && !player->rebinding &&
           !view_is_covered(&player->view) &&
           (after_prefix(command, "view zoom") || after_prefix(command, "view speed") ||
            (same(command, "view skip") && playback_busy(&player->view.playback)));
}

static char *hotspot_command(const Hotspot *hotspot, int x) {
    const tw_widget *widget = hotspot->widget;
    Text line = {0};
    text_add(&line, widget->command);
    if (widget_is_slider(widget))
        text_format(
            &line, " %lld",
            llround((double)widget->max * (x - hotspot->box.x) / GREATER(hotspot->box.w - 1, 1)));
    return line.items;
}

static void point(Player *player, const Input *input) {
    View *view = &player->view;
    const Hotspot *hotspot = canvas_hotspot(&view->canvas, input->x, input->y);
    const tw_widget *widget = hotspot ? hotspot->widget : NULL;
    tw_cell cell = hotspot ? TW_NOWHERE : camera_cell(&view->camera, input->x, input->y);
    cell = sprite_pick(player, cell, input->x, input->y);
    /* A click ends typing, except on the button that gives what has been typed. The wheel moves
     * no focus, or a popup would scroll back to it. */
    const tw_widget *entry = view->typing ? view_popup_button(view, view->focus) : NULL;
    const bool takes_focus =
        widget && widget->command && !after_prefix(input->key, "wheel") &&
        (!entry || (input->sort == INPUT_MOUSE && !same(widget->command, entry->command)));
    for (int i = 0; takes_focus && view_popup_button(view, i); i++)
        view->focus = view_popup_button(view, i) == widget ? i : view->focus;
    if (widget && widget_is_slider(widget) && input->sort == INPUT_DRAG && !player->queue.count)
        enqueue(player,
                (QueuedInput){.command = hotspot_command(hotspot, input->x), .press = PRESS_STAYS});
    const Box box = hotspot ? hotspot->box : (Box){0};
    if (!tw_same_cell(cell, player->pointed)) {
        view->playback.dirty = player->aim_stale = true;
        player->clicked = player->selection.cursor = TW_NOWHERE;
        if (player->aim.ability)
            aim_point(&player->aim, cell);
    }
    if (memcmp(&box, &player->pointed_box, sizeof box) != 0) {
        view->playback.dirty = true;
        player->overlay.picks.pointed = hotspot_object(hotspot);
    }
    player->pointed = cell;
    player->pointed_box = box;
}

/* Whether a screen's first button turns to the next page, as a click beside it then does too. */
static bool turns_page(Player *player) {
    const View *view = &player->view;
    const tw_widget *first =
        view->panels.screen && !view->opened ? view_popup_button(view, 0) : NULL;
    const long long page = view->opened_screen ? view->opened_page : view->game_page;
    return first &&
           same(first->command, arena_format(&player->scratch, "view page %lld", page + 1));
}

static void press_mouse(Player *player, const Input *input) {
    View *view = &player->view;
    const Hotspot *hotspot = canvas_hotspot(&view->canvas, input->x, input->y);
    bool wheel = after_prefix(input->key, "wheel");
    bool left = same(input->key, "click");
    const tw_widget *clicked = left && hotspot ? hotspot->widget : NULL;
    tw_cell cell = hotspot ? TW_NOWHERE : camera_cell(&view->camera, input->x, input->y);
    if (left && confirmation_absorbs(player, input))
        return;
    if (wheel && (view_is_covered(view) || box_holds(view->side, input->x, input->y)))
        view_scroll(view, same(input->key, "wheel-up"), true);
    else if (clicked && clicked->sort == TW_ENTRY)
        menu_start_typing(view, clicked);
    else if (clicked && clicked->command)
        enqueue(player, (QueuedInput){.command = hotspot_command(hotspot, input->x),
                                      .press = press_of(clicked)});
    else if (left && turns_page(player))
        enqueue(player, (QueuedInput){.command = mem_string(view_popup_button(view, 0)->command)});
    else if (left && hotspot_object(hotspot))
        enqueue(player, (QueuedInput){*input, .object = hotspot_object(hotspot)});
    else if (left && !hotspot && view->state->debugging && !player->aim.ability)
        debugger_inspect_cell(&player->debugger, view, cell);
    else if (acts_at_once(player, player_binding(player, input->key)))
        player_give(player, player_binding(player, input->key), false);
    else if (!left || !hotspot)
        enqueue(player, (QueuedInput){*input, .cell = cell});
}

static const char *command_of_key(const Widgets *widgets, const char *key) {
    const tw_widget *widget = widget_of_key(widgets, key);
    return widget ? widget->command : NULL;
}

/* The key that was pressed, or the one that it stands in for. */
static const char *key_meant(const Player *player, const Input *input, bool early) {
    const char *key = input->key;
    const char *other = input->stand_in;
    if (!*other)
        return key;
    const Widgets *popup = view_front(&player->view);
    if (!input->keypad && view_is_covered(&player->view) && command_of_key(popup, other) &&
        !command_of_key(popup, key))
        return other;
    if (!input->keypad)
        return !player_key_is_games(player, key) &&
                       (player_key_is_bound(player, other) || !player_key_is_bound(player, key))
                   ? other
                   : key;
    /* A step that was meant for the game must not pick from a list that has just come up. */
    if (command_of_key(popup, key) || command_of_key(&player->overlay.options, key))
        return early || input->repeated ? other : key;
    return player_key_is_games(player, key) && !player_key_is_bound(player, other) ? key : other;
}

void player_receive(Player *player, const Input *input) {
    pad_notice_use(player, input);
    player->view.on_panels &= input->sort < INPUT_MOUSE;
    if (input->sort == INPUT_KEY || input->sort == INPUT_MOUSE)
        player_stop_repeating(player);
    if (input->sort == INPUT_QUIT)
        player->leaving = QUITTING;
    if (input->sort >= INPUT_MOUSE)
        point(player, input);
    if (input->sort == INPUT_MOUSE)
        press_mouse(player, input);
    if (input->sort != INPUT_KEY)
        return;
    Screen *screen = player->view.canvas.screen;
    const char *key = key_meant(player, input, true);
    const char *bound = player_binding(player, key);
    if (!bound && same(key, "pad-rb")) /* it skips an animation, as Tab does */
        bound = player_binding(player, "tab");
    if (screen->suspend && same(key, "ctrl+z") && !player_key_is_bound(player, key))
        screen->suspend(screen);
    else if (!player->debugger.typing && acts_at_once(player, bound))
        player_give(player, bound, false);
    else
        enqueue(player, (QueuedInput){*input, .cell = TW_NOWHERE});
}

static bool key_in_aim(Player *player, const char *key) {
    Aim *aim = &player->aim;
    Words words;
    const char *bound = player_binding(player, key);
    bound = bound ? bound : command_of_key(&player->overlay.offers, key);
    const Ability *ability =
        bound ? ability_of_line(player_catalog(player), &player->scratch, bound, &words) : NULL;
    const Compass direction = compass_named(ability && words.count ? words.items[0] : key);
    bool again = ability == aim->ability && !words.count && !direction;
    if (same(key, "escape"))
        aim_end(aim);
    else if (key_confirms(key) || again)
        aim_pick(aim, aim_cell(aim, aim->cursor));
    /* A D-pad has too few ways for more than four neighbours, so there it moves the cursor. */
    else if (direction && aim_wants_direction(aim) &&
             (!player_uses_pad(player) || aim->world->geometry == SQUARE_4))
        aim_pick_compass(aim, direction);
    else if (direction || same(key, "tab"))
        aim_move_cursor(aim, direction);
    else
        return false;
    player_give_aimed(player);
    return true;
}

/* On a turned board, an arrow stands for the one that goes the same way on the screen. */
static const char *key_on_board(const Player *player, const char *key) {
    static const char *const arrows[] = {"left", "right", "up", "down"};
    for (size_t i = 0; player->view.camera.turned && i < COUNT_OF(arrows); i++)
        if (same(key, arrows[i]))
            return arrows[i ^ 1];
    return key;
}

/* After `view focus`. Any key that it has no use for ends that, and is then taken as usual. */
static bool key_on_panels(Player *player, const char *key) {
    View *view = &player->view;
    const Hotspot *focused = panel_focus_find(view);
    const tw_widget *widget = focused ? focused->widget : &(const tw_widget){0};
    const bool picks = widget->command && !widget_is_slider(widget) && key_confirms(key);
    if (widget_is_slider(widget) && is_among(key, " left right ")) {
        menu_slide(player, widget, same(key, "right"));
    } else if (compass_named(key) || same(key, "tab")) {
        panel_focus_move(view, compass_named(key));
    } else if (after_prefix(key, "page")) {
        view_scroll(view, same(key, "pageup"), false);
    } else {
        panel_focus_end(view);
        if (picks)
            menu_press(player, widget->command, PRESS_STAYS);
        return is_among(key, " return space escape ") ||
               player_key_gives(player, key, "view focus");
    }
    return true;
}

static void press_key(Player *player, Input *input, bool early) {
    View *view = &player->view;
    if (key_is_pad(input->key) && pad_take_button(player, input))
        return;
    const char *key = key_meant(player, input, early);
    const char *entered = NULL;
    if (view->state->debugging &&
        debugger_type(&player->debugger, player_match(player), input, &player->scratch, &entered)) {
        if (entered)
            player_give(player, command_from_typed(player_match(player), &player->scratch, entered),
                        true);
        return;
    }
    view_drop_brief_toasts(view);
    if (menu_type(player, input))
        return;
    const char *bound = player_binding(player, key);
    if (bound && !(view_is_covered(view) && menu_needs_key(view, key)) &&
        (after_prefix(bound, "view screenshot") || after_prefix(bound, "view zoom") ||
         after_prefix(bound, "view set"))) {
        player_give(player, bound, false); /* these leave a popup or an aim as it is */
        return;
    }
    if ((view->on_panels && key_on_panels(player, key)) || menu_take_key(player, key, early))
        return;
    key = key_on_board(player, key);
    if (player->aim.ability && key_in_aim(player, key))
        return;
    player_stop_aiming(player);
    if (selection_take_key(player, key))
        return;
    const char *command = command_of_key(&player->overlay.options, key);
    command = command ? command : player_binding(player, key);
    for (tw_panel_place place = 0; !command && place < TW_POPUP; place++)
        command = command_of_key(&view->panels.places[place], key);
    command = command ? command : command_of_key(&player->overlay.offers, key);
    if (command)
        player_press(player, key, command);
    else if (same(key, "pageup") || same(key, "pagedown"))
        view_scroll(view, same(key, "pageup"), false);
    else
        picks_take_key(player, key);
}

/* A held key must not work anything that has come up since it went down, nor may any other input
 * work such a screen of the game's. A menu that the player opens can be typed into ahead. */
static bool is_late(const View *view, const QueuedInput *queued) {
    return front_now(view) && front_now(view) != queued->front &&
           (queued->input.repeated || view_is_at_game_screen(view));
}

void player_take_queued(Player *player) {
    QueuedInput queued = player->queue.items[0];
    memmove(player->queue.items, player->queue.items + 1, --player->queue.count * sizeof queued);
    player_stop_repeating(player); /* an earlier input may have started a repeat */
    player->session->tracker->progress++;
    player->view.playback.dirty = true;
    if (is_late(&player->view, &queued) || rebinding_take(player, &queued.input)) {
        free(queued.command);
        return;
    }
    if (queued.command)
        menu_press(player, queued.command, queued.press);
    else if (queued.input.sort == INPUT_KEY)
        press_key(player, &queued.input, queued.early);
    else if (player->confirmation.command && !same(queued.input.key, "click"))
        player->view.opened = 0;
    else if (!player->confirmation.command && queued.object)
        picks_toggle(player, queued.object);
    else if (!player->confirmation.command && (!player->view.panels.screen || player->view.opened))
        player_click_button(player, queued.input.key,
                            sprite_pick(player, queued.cell, queued.input.x, queued.input.y));
    free(queued.command);
}
