/* The game's name, its menu, its help and its result. */
#include "panels.h"

enum { SAVES_WIDTH = 440 }; /* in points */

static void button(tw_ctx *tw, const char *text, const char *key, const char *command) {
    TW_SHOW(tw, .sort = TW_BUTTON, .text = text, .key = key, .command = command);
}

const char *key_of(tw_ctx *tw, const char *command) {
    tw_widget binding;
    for (uint32_t i = 0; tw_listed(tw, TW_KEYS, i, &binding); i++)
        if (strcmp(binding.command, command) == 0)
            return binding.key;
    return NULL;
}

static tw_status draw_name(tw_ctx *tw, const tw_panel *panel) {
    TW_SHOW(tw, .sort = TW_TITLE, .text = panel->game);
    return TW_OK;
}

static tw_status draw_shortcuts(tw_ctx *tw, const tw_panel *panel) {
    const bool by_controller = panel->flags & TW_CONTROLLER;
    static const char *const shortcuts[][2] = {{TW_WORDS("Undo"), "undo"},
                                               {TW_WORDS("Help"), "view open help"},
                                               {TW_WORDS("Menu"), "view open menu"}};
    for (size_t i = 0; i < sizeof shortcuts / sizeof *shortcuts; i++) {
        const char *key = key_of(tw, shortcuts[i][1]);
        if (key)
            TW_SHOW(tw, .sort = TW_BUTTON, .text = shortcuts[i][0], .command = shortcuts[i][1],
                    .key = by_controller ? key : NULL,
                    .hint =
                        by_controller || !*key ? NULL : tw_format(tw, TW_WORDS("Or press %s"), key),
                    .flags = TW_BESIDE);
    }
    return TW_OK;
}

/* Finds the first widget of a sort in TW_SAVES. */
static bool first_of_saves(tw_ctx *tw, tw_widget_sort sort, tw_widget *widget) {
    for (uint32_t i = 0; tw_listed(tw, TW_SAVES, i, widget); i++)
        if (widget->sort == sort)
            return true;
    return false;
}

static tw_status draw_menu(tw_ctx *tw, const tw_panel *panel) {
    const HudSettings *settings = tw_settings(tw);
    if (!(panel->flags & TW_OPENED))
        return TW_OK;
    TW_SHOW(tw, .sort = TW_TITLE, .text = panel->game, .visual = settings->emblem);
    TW_SHOW(tw, .text = tw_format(tw, "%s\n ", tw_text(tw, settings->about)), .flags = TW_FAINT);
    if (panel->flags & (TW_UNDER_WAY | TW_JOINED))
        button(tw, TW_WORDS("Continue"), "c", "view close");
    if (!(panel->flags & TW_JOINED))
        button(tw, TW_WORDS("New game"), "n", "view new");
    tw_widget listed;
    if (first_of_saves(tw, TW_ENTRY, &listed))
        button(tw, TW_WORDS("Save game"), "v", "view open save_game");
    if (first_of_saves(tw, TW_BUTTON, &listed))
        button(tw, TW_WORDS("Saved games"), "s", "view open saved_games");
    button(tw, TW_WORDS("Settings"), "o", "view open settings");
    button(tw, TW_WORDS("Help"), "?", "view open help");
    button(tw, TW_WORDS("Quit"), "q", "view quit");
    if (first_of_saves(tw, TW_LINE, &listed))
        TW_SHOW(tw, .text = tw_format(tw, " \n%s", listed.text), .flags = listed.flags);
    return TW_OK;
}

/* A popup is as wide as the column that it starts with. */
static void show_wide_title(tw_ctx *tw, const char *title) {
    TW_SHOW(tw, .sort = TW_COLUMN, .width = SAVES_WIDTH);
    TW_SHOW(tw, .sort = TW_TITLE, .text = title);
    TW_SHOW(tw, .sort = TW_END);
}

/* The whole row is the button. */
static void show_saved_game(tw_ctx *tw, const tw_widget *listed, const char *command) {
    TW_SHOW(tw, .sort = TW_ROW, .command = command);
    if (listed->picture)
        TW_SHOW(tw, .sort = TW_IMAGE, .picture = listed->picture, .width = 112, .height = 70);
    TW_SHOW(tw, .sort = TW_COLUMN);
    TW_SHOW(tw, .text = listed->text);
    TW_SHOW(tw, .text = listed->detail, .flags = TW_FAINT);
    TW_SHOW(tw, .sort = TW_END);
    TW_SHOW(tw, .sort = TW_END);
}

static tw_status draw_saves(tw_ctx *tw, const tw_panel *panel) {
    if (!(panel->flags & TW_OPENED))
        return TW_OK;
    show_wide_title(tw, TW_WORDS("Saved games"));
    tw_widget listed;
    if (!first_of_saves(tw, TW_BUTTON, &listed))
        TW_SHOW(tw, .text = TW_WORDS("Nothing has been saved yet."), .flags = TW_FAINT);
    bool has_slots = false;
    for (uint32_t i = 0; tw_listed(tw, TW_SAVES, i, &listed); i++) {
        has_slots |= listed.sort == TW_BUTTON && listed.value;
        if (listed.sort == TW_BUTTON)
            show_saved_game(tw, &listed, listed.command);
    }
    if (has_slots)
        button(tw, TW_WORDS("Delete one"), "d", "view open delete_game");
    button(tw, TW_WORDS("Back"), "escape", "view open menu");
    return TW_OK;
}

static tw_status draw_saving(tw_ctx *tw, const tw_panel *panel) {
    if (!(panel->flags & TW_OPENED))
        return TW_OK;
    show_wide_title(tw, TW_WORDS("Save game"));
    tw_widget listed;
    if (first_of_saves(tw, TW_ENTRY, &listed)) {
        tw_show(tw, &listed);
        button(tw, TW_WORDS("Save"), NULL, listed.command);
    }
    for (uint32_t i = 0, shown = 0; tw_listed(tw, TW_SAVES, i, &listed); i++) {
        if (listed.sort != TW_BUTTON || !listed.value)
            continue;
        if (!shown++)
            TW_SHOW(tw, .sort = TW_HEADING, .text = TW_WORDS("Or replace"));
        show_saved_game(tw, &listed, tw_format(tw, "view save %s", listed.text));
    }
    button(tw, TW_WORDS("Back"), "escape", "view open menu");
    return TW_OK;
}

static tw_status draw_deleting(tw_ctx *tw, const tw_panel *panel) {
    if (!(panel->flags & TW_OPENED))
        return TW_OK;
    show_wide_title(tw, TW_WORDS("Delete a saved game"));
    tw_widget listed;
    for (uint32_t i = 0; tw_listed(tw, TW_SAVES, i, &listed); i++)
        if (listed.sort == TW_BUTTON && listed.value)
            show_saved_game(tw, &listed, tw_format(tw, "view delete %d", (int)listed.value));
    button(tw, TW_WORDS("Back"), "escape", "view open saved_games");
    return TW_OK;
}

static bool is_offered(tw_ctx *tw, const char *command) {
    tw_widget offer;
    for (uint32_t i = 0; tw_listed(tw, TW_OFFERS, i, &offer); i++)
        if (strcmp(offer.command, command) == 0)
            return true;
    return false;
}

/* So that a controller or a finger can give what only the keyboard has a key for. */
static void show_other_commands(tw_ctx *tw) {
    tw_widget line;
    for (uint32_t i = 0, shown = 0; tw_listed(tw, TW_KEYS, i, &line); i++) {
        if (*line.key || is_offered(tw, line.command) || strchr(line.command, '|'))
            continue;
        if (!shown++)
            TW_SHOW(tw, .sort = TW_HEADING, .text = TW_WORDS("More commands"));
        TW_SHOW(tw, .sort = TW_BUTTON, .text = line.text, .command = line.command,
                .flags = TW_BESIDE);
    }
}

/* Whether a key is an arrow, and its action is named after it, as "Move left" is. */
static bool goes_its_way(tw_ctx *tw, const tw_widget *line) {
    const char *space = strrchr(line->text, ' ');
    return tw_direction_named(tw, line->key) && space && strcmp(space + 1, line->key) == 0;
}

static tw_status draw_help(tw_ctx *tw, const tw_panel *panel) {
    if (!(panel->flags & TW_OPENED))
        return TW_OK;
    const bool by_controller = panel->flags & TW_CONTROLLER;
    TW_SHOW(tw, .sort = TW_TITLE, .text = TW_WORDS("How to play"));
    TW_SHOW(tw, .text = tw_text(tw, ((const HudSettings *)tw_settings(tw))->about));
    TW_SHOW(tw, .sort = TW_HEADING, .text = TW_WORDS("Controls"));
    tw_widget line;
    int arrows = 0;
    for (uint32_t i = 0; tw_listed(tw, TW_KEYS, i, &line); i++)
        arrows += goes_its_way(tw, &line);
    for (uint32_t i = 0; tw_listed(tw, TW_KEYS, i, &line); i++) {
        if (arrows == 4 && goes_its_way(tw, &line)) {
            const char *space = strrchr(line.text, ' ');
            if (strcmp(line.key, "left") != 0)
                continue;
            line.text = tw_format(tw, "%.*s", (int)(space - line.text), line.text);
            line.key = by_controller ? TW_WORDS("D-pad") : TW_WORDS("arrows");
        }
        if (*line.key)
            TW_SHOW(tw, .text = line.text, .key = line.key, .flags = TW_BESIDE);
    }
    for (uint32_t i = 0; tw_listed(tw, TW_OFFERS, i, &line); i++)
        if (line.key && !by_controller && !key_of(tw, line.command))
            TW_SHOW(tw, .text = line.text, .key = line.key, .flags = TW_BESIDE);
    TW_SHOW(tw, .text = " ");
    TW_SHOW(tw, .sort = TW_BUTTON, .text = TW_WORDS("Back"), .key = "escape",
            .command = "view close", .flags = TW_BESIDE);
    show_other_commands(tw);
    return TW_OK;
}

static const char *who_wins(tw_ctx *tw, tw_name first) {
    const tw_list all = tw_to_list(tw_has(tw, TW_GAME, TW_ID(part, "shared_win"))
                                       ? tw_read(tw, TW_GAME, TW_ID(field, "shared_win.seats"))
                                       : 0);
    if (all.count < 2)
        return first ? hud_capitalised(tw, tw_format(tw, TW_WORDS("%s wins"), tw_text(tw, first)))
                     : TW_WORDS("Nobody wins");
    const char *others = "";
    const char *last = "";
    for (uint32_t i = 0; i < all.count; i++) {
        others = tw_format(tw, "%s%s%s", others, *others ? ", " : "", last);
        last = hud_capitalised(tw, tw_text(tw, (tw_name)tw_item(tw, all, i)));
    }
    return tw_format(tw, TW_WORDS("%s and %s win"), others, last);
}

/* The part `campaign` is declared only in a game that is one, and after every plugin's set-up. */
static bool is_campaign(tw_ctx *tw) { return tw_declared(tw, TW_SPACE_FIELD, "campaign.go"); }

static tw_value of_campaign(tw_ctx *tw, const char *path) {
    return is_campaign(tw) ? tw_read(tw, TW_GAME, (tw_field){tw_intern(tw, path)}) : 0;
}

static bool has_next_level(tw_ctx *tw, bool won) {
    return !of_campaign(tw, "campaign.last") &&
           (of_campaign(tw, "campaign.next") ||
            (won && tw_read(tw, TW_GAME, TW_ID(field, "match.level")) <
                        tw_read(tw, TW_GAME, TW_ID(field, "match.levels"))));
}

static tw_status draw_result(tw_ctx *tw, const tw_panel *panel) {
    const HudSettings *settings = tw_settings(tw);
    if (!tw_read(tw, TW_GAME, TW_ID(field, "turn.over")) || panel->flags & TW_PLAYING)
        return TW_OK;
    tw_name seat = tw_read_name(tw, TW_GAME, TW_ID(field, "turn.winner"));
    tw_name words = seat ? settings->won : settings->lost;
    TW_SHOW(tw, .sort = TW_TITLE, .flags = seat ? 0 : TW_ALERT,
            .text = words ? tw_text(tw, words) : who_wins(tw, seat));
    if (panel->flags & TW_JOINED && !is_campaign(tw)) {
        button(tw, TW_WORDS("Quit"), NULL, "view quit");
        return TW_OK;
    }
    bool by_levels = is_campaign(tw) ||
                     (settings->levels && tw_read(tw, TW_GAME, TW_ID(field, "match.levels")) > 1);
    if (by_levels && has_next_level(tw, seat))
        button(tw, TW_WORDS("Next level"), key_of(tw, "level next"), "level next");
    else if (!by_levels || (seat && !(panel->flags & TW_JOINED)))
        button(tw, TW_WORDS("New game"), NULL, "view new");
    if (by_levels)
        button(tw, TW_WORDS("Play it again"), key_of(tw, "restart"), "restart");
    if (!seat && key_of(tw, "undo"))
        button(tw, TW_WORDS("Undo"), key_of(tw, "undo"), "undo");
    button(tw, TW_WORDS("Menu"), key_of(tw, "view open menu"), "view open menu");
    return TW_OK;
}

void menus_declare(tw_ctx *tw) {
    TW_PANEL(tw, .name = "name", .order = -100, .draw = draw_name);
    TW_PANEL(tw, .name = "shortcuts", .order = -90, .draw = draw_shortcuts);
    TW_PANEL(tw, .name = "menu", .place = TW_POPUP, .draw = draw_menu);
    TW_PANEL(tw, .name = "saved_games", .place = TW_POPUP, .draw = draw_saves);
    TW_PANEL(tw, .name = "save_game", .place = TW_POPUP, .draw = draw_saving);
    TW_PANEL(tw, .name = "delete_game", .place = TW_POPUP, .draw = draw_deleting);
    TW_PANEL(tw, .name = "help", .place = TW_POPUP, .draw = draw_help);
    TW_PANEL(tw, .name = "result", .place = TW_POPUP, .draw = draw_result);
}
