/* The keys of a popup or a screen. The arrows, Return and Esc reach everything, so that a
 * controller does too. */
#include "ui/player.h"

#include <inttypes.h>

enum { SLIDER_STEPS = 20 };

Press press_of(const tw_widget *widget) {
    return widget->flags & TW_STAYS || widget_is_slider(widget) ? PRESS_STAYS : PRESS_CLOSES;
}

static const char *with_line(Player *player, const tw_widget *entry, const char *line) {
    return arena_format(&player->scratch, view_line(entry->command) ? "%s %s" : "%s \"%s\"",
                        entry->command, line ? line : "");
}

/* A button that has an entry's command gives it as the entry does, with the line that it shows. */
static const char *with_entry(Player *player, const char *command) {
    View *view = &player->view;
    EACH (entry, *view_front(view))
        if (entry->sort == TW_ENTRY && entry->command && same(entry->command, command)) {
            const bool is_edited = view->typing && entry == view_popup_button(view, view->focus);
            view->typing = false;
            return with_line(player, entry, is_edited ? text_string(&view->typed) : entry->detail);
        }
    return command;
}

void menu_press(Player *player, const char *command, Press press) {
    command = with_entry(player, command);
    const ViewVerb verb = view_verb_of_line(command, NULL);
    const tw_name popup = player->view.opened;
    /* `view close` would take the screen away too, if it found no popup. */
    if (press != PRESS_STAYS && verb != VIEW_CLOSE && verb != VIEW_PAGE)
        player->view.opened = 0;
    const bool ok = player_give(player, command, false);
    /* After a question or a refusal about a slot, the player is still among the saved games. */
    if (verb != VIEW_SAVE && verb != VIEW_DELETE)
        return;
    if (player->view.opened == OPENED_BY_OVERLAY)
        player->confirmation.over = popup;
    else if (!ok)
        player->view.opened = popup;
}

void menu_start_typing(View *view, const tw_widget *entry) {
    if (view->typing || entry != view_popup_button(view, view->focus))
        return;
    text_cut(&view->typed, 0);
    text_add(&view->typed, entry->detail ? entry->detail : "");
    view->typing = view->playback.dirty = true;
    view->focus_drawn = view->focus;
}

/* Returns the character that it removed, or 0. */
static uint32_t remove_last(Text *typed) {
    size_t at = typed->count;
    uint32_t code = 0;
    while (at && (typed->items[--at] & 0xc0) == 0x80) {
    }
    utf8_read(text_string(typed) + at, &code);
    text_cut(typed, at);
    return code;
}

/* A quote or a backslash would end the word that the line becomes. */
static void add_character(Text *typed, uint32_t code, tw_value most) {
    for (const char *at = text_string(typed); *at; utf8_take(&at))
        most--;
    if (most > 0 && !is_control(code) && code != '"' && code != '\\')
        text_code_point(typed, code);
}

static void step_last(Text *typed, bool forward) {
    static const char letters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- ";
    const size_t count = sizeof letters - 1;
    const uint32_t last = remove_last(typed);
    const char *found = last && last < 0x80 ? strchr(letters, (int)last) : NULL;
    const size_t next = found ? ((size_t)(found - letters) + (forward ? 1 : count - 1)) % count : 0;
    text_bytes(typed, &letters[next], 1);
}

static void enter(Player *player, const tw_widget *entry) {
    player->view.typing = false;
    menu_press(player, with_line(player, entry, text_string(&player->view.typed)), press_of(entry));
}

bool menu_type(Player *player, const Input *input) {
    View *view = &player->view;
    const tw_widget *entry = view_popup_button(view, view->focus);
    const char *key = input->key;
    if (!entry || entry->sort != TW_ENTRY)
        return false;
    if (!view->typing) {
        if (!input->code && !is_among(key, " return space backspace "))
            return false;
        menu_start_typing(view, entry);
        if (key_confirms(key))
            return true;
        if (!same(key, "backspace"))
            text_cut(&view->typed, 0);
    }
    if (same(key, "return"))
        enter(player, entry);
    else if (same(key, "escape") || same(key, "tab"))
        view->typing = false;
    else if (same(key, "backspace") || same(key, "left"))
        remove_last(&view->typed);
    else if (same(key, "up") || same(key, "down"))
        step_last(&view->typed, same(key, "down"));
    else
        add_character(&view->typed,
                      same(key, "right")   ? 'a'
                      : same(key, "space") ? ' '
                                           : input->code,
                      entry->max);
    return true;
}

void menu_slide(Player *player, const tw_widget *slider, bool up) {
    const tw_value most = GREATER(slider->max, 0);
    const tw_value step = GREATER(most / SLIDER_STEPS, 1);
    const tw_value now = LESSER(GREATER(slider->value, 0), most);
    menu_press(player,
               arena_format(&player->scratch, "%s %" PRId64, slider->command,
                            up ? now + LESSER(step, most - now) : now - LESSER(step, now)),
               PRESS_STAYS);
}

/* On a screen that the game has put up, its menu, its help and undo still work. */
static bool passes_screen(const Player *player, const char *key) {
    const char *bound = player_binding(player, key);
    return !player->view.opened && bound &&
           (player->view.opened_screen
                ? after_prefix(bound, "view debugger") || after_prefix(bound, "view console")
                : view_line(bound) || after_word(bound, "undo") || after_word(bound, "redo"));
}

bool menu_needs_key(const View *view, const char *key) {
    return is_among(key, " left right up down return space tab escape ") ||
           widget_of_key(view_front(view), key);
}

/* What Left gives on a button that goes through a setting's values, or null for any other. */
static const char *step_back(Arena *arena, const tw_widget *button) {
    const char *command = button->command;
    return after_prefix(command, "view set ") && ends_with(command, " next")
               ? arena_format(arena, "%.*sprevious", (int)(strlen(command) - strlen("next")),
                              command)
               : NULL;
}

bool menu_take_key(Player *player, const char *key, bool early) {
    View *view = &player->view;
    const bool covered = view_is_covered(view);
    /* What came up by itself, such as the result, must not be answered by a key meant for the game.
     */
    if (!covered && !player->aim.ability && (early || same(key, "space")))
        return false;
    const tw_widget *focused = view_popup_button(view, view->focus);
    const tw_widget *keyed = widget_of_key(view_front(view), key);
    if (view_is_at_game_screen(view) && same(key, "space") && !keyed &&
        player_key_is_games(player, key))
        return true;
    const bool across = covered && (same(key, "left") || same(key, "right"));
    const bool along = same(key, "up") || same(key, "down");
    if (keyed)
        menu_press(player, keyed->command, press_of(keyed));
    else if (focused && key_confirms(key) && !(covered && widget_is_slider(focused)))
        menu_press(player, focused->command, press_of(focused));
    else if (focused && across && widget_is_slider(focused))
        menu_slide(player, focused, same(key, "right"));
    else if (focused && across && step_back(&player->scratch, focused))
        menu_press(player,
                   same(key, "left") ? step_back(&player->scratch, focused) : focused->command,
                   PRESS_STAYS);
    else if (covered && along && !view_popup_button(view, 1))
        view_scroll(view, same(key, "up"), false);
    else if (focused && (across || along || same(key, "tab")))
        focus_move(view, compass_named(key));
    else if ((focused || covered) && after_prefix(key, "page"))
        view_scroll(view, same(key, "pageup"), false);
    else if (view->opened && same(key, "escape"))
        view->opened = 0;
    else
        return covered && !passes_screen(player, key);
    return true;
}
