/* What a key or a click means just now: to the console, a popup, the aim, a button or a binding. */
#include "ui/player.h"

#include <math.h>

enum { MOST_INTENTS = 64, SCROLL_STEP = 4 };

static void keep(Player *player, Intent intent) {
    intent.early = player->intents.count || playback_busy(&player->stage.playback);
    /* A held key must not go on acting after it is let go. */
    if (player->intents.count < (intent.input.repeated ? 1U : MOST_INTENTS))
        VEC_PUSH(player->intents, intent);
    else
        free(intent.command);
}

/* These are about the playing itself, and so cannot wait for its end. */
static bool acts_at_once(const Player *player, const char *command) {
    return command && !player->intents.count &&
           (after_prefix(command, "view zoom") || after_prefix(command, "view speed") ||
            (same(command, "view skip") && playback_busy(&player->stage.playback)));
}

static char *command_of(const Hotspot *hotspot, int x) {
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
    Stage *stage = &player->stage;
    const Hotspot *hotspot = scene_hotspot(&stage->scene, input->x, input->y);
    const tw_widget *widget = hotspot ? hotspot->widget : NULL;
    tw_cell cell = hotspot ? TW_NOWHERE : camera_cell(&stage->camera, input->x, input->y);
    for (int i = 0; widget && stage_popup_button(stage, i); i++)
        stage->focus = stage_popup_button(stage, i) == widget ? i : stage->focus;
    if (widget && widget_is_slider(widget) && input->sort == INPUT_DRAG && !player->intents.count)
        keep(player, (Intent){.command = command_of(hotspot, input->x)});
    const Box box = hotspot ? hotspot->box : (Box){0};
    if (!tw_same_cell(cell, player->pointed) || memcmp(&box, &player->pointed_box, sizeof box) != 0)
        stage->playback.dirty = true;
    if (!tw_same_cell(cell, player->pointed)) {
        player->aim_stale = true;
        player->clicked = TW_NOWHERE;
        if (player->aim.ability)
            aim_point(&player->aim, cell);
    }
    player->pointed = cell;
    player->pointed_box = box;
}

static void scroll(Stage *stage, bool up) {
    size_t *above = stage->showing.places[TW_POPUP].count ? &stage->popup_scroll : &stage->scroll;
    *above = up ? *above - LESSER(*above, SCROLL_STEP) : *above + SCROLL_STEP;
    stage->playback.dirty = true;
}

static void press_mouse(Player *player, const Input *input) {
    Stage *stage = &player->stage;
    const Hotspot *hotspot = scene_hotspot(&stage->scene, input->x, input->y);
    bool wheel = after_prefix(input->key, "wheel");
    bool left = same(input->key, "click");
    tw_cell cell = hotspot ? TW_NOWHERE : camera_cell(&stage->camera, input->x, input->y);
    if (left && question_absorbs(player, input))
        return;
    if (wheel && (stage->opened || box_holds(stage->side, input->x, input->y)))
        scroll(stage, same(input->key, "wheel-up"));
    else if (left && hotspot && hotspot->widget && hotspot->widget->command)
        keep(player, (Intent){.command = command_of(hotspot, input->x)});
    else if (left && !hotspot && stage->view->debugging && !player->aim.ability)
        debugger_inspect_cell(&player->debugger, stage, cell);
    else if (acts_at_once(player, session_binding(player->session, input->key)))
        player_give(player, session_binding(player->session, input->key), false);
    else if (!left || !hotspot)
        keep(player, (Intent){*input, .cell = cell});
}

static void end_journey(Player *player) {
    free(player->repeat);
    player->repeat = NULL;
}

static const char *keyed(const Widgets *widgets, const char *key) {
    EACH (widget, *widgets)
        if (widget->command && widget->key && same(widget->key, key))
            return widget->command;
    return NULL;
}

/* By the game's own [keys] or panels, and not as one of the keys that every game has or as an
 * ability's digit. */
static bool is_games_own(const Player *player, const char *key) {
    EACH (binding, catalog_content(player_catalog(player))->keys)
        if (same(binding->key, key))
            return binding->origin.file;
    for (tw_panel_place place = 0; place <= TW_POPUP; place++)
        EACH (widget, player->stage.showing.places[place])
            if (widget->command && widget->key && !widget->ability && same(widget->key, key))
                return true;
    return false;
}

static bool has_use(const Player *player, const char *key) {
    return session_binding(player->session, key) || is_games_own(player, key) ||
           keyed(&player->overlay.offers, key) || keyed(&player->overlay.options, key);
}

/* The key that was pressed, or the one that it stands in for. */
static const char *key_meant(const Player *player, const Input *input, bool early) {
    const char *key = input->key;
    const char *other = input->stand_in;
    if (!*other)
        return key;
    const Widgets *popup = &player->stage.showing.places[TW_POPUP];
    if (!input->keypad && player->stage.opened && keyed(popup, other) && !keyed(popup, key))
        return other;
    if (!input->keypad)
        return !is_games_own(player, key) && (has_use(player, other) || !has_use(player, key))
                   ? other
                   : key;
    /* A step that was meant for the game must not pick from a list that has just come up. */
    if (keyed(popup, key) || keyed(&player->overlay.options, key))
        return early || input->repeated ? other : key;
    return is_games_own(player, key) && !has_use(player, other) ? key : other;
}

void player_receive(Player *player, const Input *input) {
    if (input->sort == INPUT_KEY || input->sort == INPUT_MOUSE)
        end_journey(player);
    if (input->sort == INPUT_QUIT)
        player->leaving = QUITTING;
    if (input->sort >= INPUT_MOUSE)
        point(player, input);
    if (input->sort == INPUT_MOUSE)
        press_mouse(player, input);
    if (input->sort != INPUT_KEY)
        return;
    Screen *screen = player->stage.scene.screen;
    const char *key = key_meant(player, input, true);
    const char *bound = session_binding(player->session, key);
    if (screen->suspend && same(key, "ctrl+z") && !has_use(player, key))
        screen->suspend(screen);
    else if (!player->debugger.typing && acts_at_once(player, bound))
        player_give(player, bound, false);
    else
        keep(player, (Intent){*input, .cell = TW_NOWHERE});
}

/* A popup's button closes it, unless it opens another. */
static void press_button(Player *player, const char *command) {
    player->stage.opened = 0;
    player_give(player, command, false);
}

static bool key_in_popup(Player *player, const char *key, bool early) {
    Stage *stage = &player->stage;
    /* One that came by itself, such as the result, must not be answered by a key meant for the
     * game. */
    if (!stage->opened && !player->aim.ability && (early || same(key, "space")))
        return false;
    int count = 0;
    while (stage_popup_button(stage, count))
        count++;
    const char *command = keyed(&stage->showing.places[TW_POPUP], key);
    if (count && !command && (same(key, "return") || same(key, "space")))
        command = stage_popup_button(stage, stage->focus)->command;
    if (command)
        press_button(player, command);
    else if (count && (same(key, "up") || same(key, "down") || same(key, "tab")))
        stage->focus = (stage->focus + (*key == 'u' ? count - 1 : 1)) % count;
    else if ((count || stage->opened) && after_prefix(key, "page"))
        scroll(stage, same(key, "pageup"));
    else if (stage->opened && same(key, "escape"))
        stage->opened = 0;
    else
        return stage->opened;
    return true;
}

static bool key_in_aim(Player *player, const char *key) {
    Aim *aim = &player->aim;
    Arena arena = {0};
    Words words;
    const char *bound = session_binding(player->session, key);
    bound = bound ? bound : keyed(&player->overlay.offers, key);
    const Ability *ability =
        bound ? ability_of_line(player_catalog(player), &arena, bound, &words) : NULL;
    tw_direction direction =
        ability && words.count ? direction_named(words.items[0]) : direction_named(key);
    bool again = ability == aim->ability && !words.count && !direction;
    arena_free(&arena);
    if (same(key, "escape"))
        aim_end(aim);
    else if (same(key, "return") || same(key, "space") || again)
        aim_pick(aim, aim_cell(aim, aim->cursor));
    else if (direction && aim_wants_direction(aim))
        aim_pick_direction(aim, direction);
    else if (direction || same(key, "tab"))
        aim_move_cursor(aim, direction);
    else
        return false;
    player_fire(player);
    return true;
}

static void press_key(Player *player, const Input *input, bool early) {
    Stage *stage = &player->stage;
    const char *key = key_meant(player, input, early);
    char *entered = NULL;
    if (stage->view->debugging &&
        debugger_type(&player->debugger, player_match(player), input, &entered)) {
        if (entered)
            player_give(player, entered, true);
        free(entered);
        return;
    }
    stage_drop_brief_toasts(stage);
    const char *bound = session_binding(player->session, key);
    if (bound && (after_prefix(bound, "view screenshot") || after_prefix(bound, "view zoom"))) {
        player_give(player, bound, false); /* these leave a popup or an aim as it is */
        return;
    }
    if (key_in_popup(player, key, early) || (player->aim.ability && key_in_aim(player, key)))
        return;
    aim_end(&player->aim);
    player->aim_stale = true;
    const char *command = keyed(&player->overlay.options, key);
    command = command ? command : bound;
    for (tw_panel_place place = 0; !command && place < TW_POPUP; place++)
        command = keyed(&stage->showing.places[place], key);
    command = command ? command : keyed(&player->overlay.offers, key);
    if (command)
        player_press(player, key, command);
    else if (same(key, "pageup") || same(key, "pagedown"))
        scroll(stage, same(key, "pageup"));
}

static void click(Player *player, const char *button, tw_cell cell) {
    Aim *aim = &player->aim;
    const char *bound = session_binding(player->session, button);
    Arena arena = {0};
    Words words;
    bool aims_anew =
        bound && ability_of_line(player_catalog(player), &arena, bound, &words) == aim->ability;
    arena_free(&arena);
    if (!aim->ability || !same(button, "click")) {
        if (bound)
            player_click(player, bound, cell);
    } else if (aim_pick(aim, cell)) {
        player_fire(player);
    } else if (aims_anew) {
        player_click(player, bound, cell);
    }
}

void player_take_intent(Player *player) {
    const Intent intent = player->intents.items[0];
    memmove(player->intents.items, player->intents.items + 1,
            --player->intents.count * sizeof intent);
    end_journey(player); /* one that an earlier intent began */
    player->session->tracker->progress++;
    player->stage.playback.dirty = true;
    if (intent.command)
        press_button(player, intent.command);
    else if (intent.input.sort == INPUT_KEY)
        press_key(player, &intent.input, intent.early);
    else if (player->question.command && !same(intent.input.key, "click"))
        player->stage.opened = 0;
    else if (!player->question.command)
        click(player, intent.input.key, intent.cell);
    free(intent.command);
}
