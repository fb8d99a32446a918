/* `view ...`: the commands of the screen itself, which never reach the game or its save. */
#include "ui/player.h"

#include "os/file.h"

/* In this file, returning false with an empty report has the command's usage told. */

static bool speed(Player *player, const char *rest, Report *report) {
    if (!setting_change(player, SETTING_SPEED, rest, NULL))
        return false;
    const int wanted = view_speed(&player->view);
    report_add(report, NO_ORIGIN,
               wanted == INSTANT_SPEED ? TW_WORDS("No animation") : TW_WORDS("Speed %d%%"), wanted);
    return true;
}

static bool open_panel(Player *player, const char *rest, Report *report) {
    const Panel *panel = catalog_find(player_catalog(player), SPACE_PANEL, rest);
    if (!panel)
        return *rest && report_add(report, NO_ORIGIN,
                                   "this game has no panel '%s'; the plugin hud has "
                                   "a menu and help",
                                   rest);
    if (!panel->enabled)
        return report_add(report, NO_ORIGIN, "the panel '%s' is switched off", rest);
    player_stop_aiming(player);
    if (panel->place == TW_SCREEN) {
        player->view.opened_screen = panel->decl.id;
        player->view.opened = 0;
    } else if (player->view.opened_screen && same(rest, "menu")) {
        player->view.opened = 0; /* a popup over the title leads back to that */
    } else {
        view_open_popup(&player->view, panel->decl.id);
    }
    return true;
}

static bool turn_page(View *view, const char *rest) {
    int *page = !view->panels.screen || view->opened ? &view->page
                : view->opened_screen                ? &view->opened_page
                                                     : &view->game_page;
    int64_t wanted = (int64_t)*page + same(rest, "next") - same(rest, "previous");
    if (wanted == *page && (!parse_integer(rest, &wanted) || wanted < 0))
        return false;
    *page = (int)LESSER(GREATER(wanted, 0), INT32_MAX);
    return true;
}

static bool point(Player *player, const char *rest, Report *report) {
    int64_t move;
    if (!player->aim.ability)
        return report_add(report, NO_ORIGIN, "there is no list to pick from");
    if (!parse_integer(rest, &move) || (uint64_t)move >= player->aim.moves.count)
        return false;
    player->aim.cursor = (size_t)move;
    player->view.focus = 0;
    player->aim_stale = true;
    return true;
}

static bool pick(Player *player, const char *rest, const char **then, Report *report) {
    if (!point(player, rest, report))
        return false;
    aim_pick_move(&player->aim, player->aim.cursor);
    if (aim_complete(&player->aim))
        *then =
            session_move_command(player->session, &player->aim.moves.items[0], &player->scratch);
    return true;
}

static bool confirm(Player *player, const char **then, Report *report) {
    if (!player->confirmation.command)
        return report_add(report, NO_ORIGIN, "there is nothing to confirm");
    *then = arena_string(&player->scratch, player->confirmation.command);
    free(player->confirmation.command);
    player->confirmation.command = NULL;
    if (view_verb_of_line(*then, NULL) != VIEW_DELETE)
        player->confirmation.over = 0;
    player->view.opened = 0;
    return true;
}

static bool new_game(Player *player, Report *report) {
    if (player->session->client)
        return report_add(report, NO_ORIGIN,
                          "a server holds one match; another takes a new server");
    const Session *session = player->session;
    bool needless = session_untouched(session) && !session_new_game_loses(session);
    player->view.opened_screen = 0;
    player->leaving = needless ? STAYING : STARTING_NEW_GAME;
    return true;
}

static bool find_object(Player *player, const World *world, const char *name, tw_object *object,
                        Report *report) {
    Reading reading = {world->catalog->pool, world, .arena = &player->scratch};
    tw_object found = 0;
    if (!*name || (!same(name, "none") && !object_parse(&reading, name, &found)))
        return *name && report_add(report, NO_ORIGIN, "%s", reading.error);
    *object = found;
    return true;
}

static bool select_unit(Player *player, const char *rest, Report *report) {
    const Selection *selection = &player->selection;
    const bool steps = same(rest, "next") || same(rest, "previous");
    tw_object unit = steps ? selection_next(selection, same(rest, "previous")) : 0;
    if (!player_content(player)->view.select)
        return report_add(report, NO_ORIGIN, "this game has no units; [view] select names them");
    if (!steps && !find_object(player, player_world(player), rest, &unit, report))
        return false;
    if (steps && !unit)
        return report_add(report, NO_ORIGIN, TW_WORDS("no unit of yours can act now"));
    if (unit && !objects_have(&selection->units, unit))
        return report_add(report, NO_ORIGIN, TW_WORDS("that unit cannot be selected now"));
    player_select(player, unit);
    return true;
}

static bool screenshot(Player *player, const char *rest, Report *report) {
    Screen *screen = player->view.canvas.screen;
    if (!screen->screenshot)
        return report_add(report, NO_ORIGIN, "only a window can be photographed");
    const char *path = *rest ? rest : NULL;
    for (int number = 1; !path || (!*rest && file_exists(path)); number++)
        path = arena_format(&player->scratch, "%s-%d.png", player_match(player)->game_name, number);
    screen->draw(screen, &player->view.canvas.strokes);
    bool ok = screen->screenshot(screen, path, report);
    if (ok && player_content(player)->debug)
        report_add(report, NO_ORIGIN, "wrote %s", as_typed(&player->scratch, path));
    else if (ok)
        report_add(report, NO_ORIGIN, TW_WORDS("Screenshot saved"));
    return ok;
}

static bool show_debugger(Player *player, const char *rest) {
    View *view = &player->view;
    bool has_tab = debugger_choose_tab(&player->debugger, rest);
    view->state->debugging = *rest ? has_tab || view->state->debugging : !view->state->debugging;
    view->scroll = 0;
    player->debugger.typing &= view->state->debugging;
    return has_tab || !*rest;
}

static bool seek(Player *player, const char *rest, const char **then) {
    Match *match = player_match(player);
    int64_t wanted;
    if (!parse_integer(rest, &wanted) || wanted < 0)
        return false;
    int64_t away = wanted - (int64_t)history_undoable(state_history(match->state)) - match->running;
    if (away)
        *then = arena_format(&player->scratch, "%s %lld", away < 0 ? "undo" : "redo", llabs(away));
    return true;
}

static bool run_verb(Player *player, ViewVerb verb, const char *rest, const char **then,
                     Report *report) {
    View *view = &player->view;
    Match *match = player_match(player);
    int *zoom = &view->state->zoom;
    switch (verb) {
    case VIEW_ZOOM:
        *zoom = same(rest, "reset") ? 0 : *zoom + same(rest, "in") - same(rest, "out");
        return same(rest, "in") || same(rest, "out") || same(rest, "reset");
    case VIEW_SPEED: return speed(player, rest, report);
    case VIEW_SKIP: playback_skip(&view->playback); return true;
    case VIEW_FOLLOW:
        return find_object(player, &view->playback.shown.world, rest, &view->followed, report);
    case VIEW_TURN: view->state->turned = !view->state->turned; return true;
    case VIEW_OPEN: return open_panel(player, rest, report);
    case VIEW_CLOSE:
        player_stop_aiming(player);
        view->opened_screen = view->opened ? view->opened_screen : 0;
        view->opened = 0;
        return true;
    case VIEW_PAGE: return turn_page(view, rest);
    case VIEW_FOCUS:
        player_stop_aiming(player);
        panel_focus_begin(view);
        return true;
    case VIEW_SELECT: return select_unit(player, rest, report);
    case VIEW_POINT: return point(player, rest, report);
    case VIEW_PICK: return pick(player, rest, then, report);
    case VIEW_CONFIRM: return confirm(player, then, report);
    case VIEW_NEW: return new_game(player, report);
    case VIEW_LOAD: return slot_load(player, rest, report);
    case VIEW_SAVE: return slot_save(player, rest, report);
    case VIEW_DELETE: return slot_delete(player, rest, report);
    case VIEW_SET: return setting_set(player, rest, report);
    case VIEW_BIND: return rebinding_begin(player, rest, report);
    case VIEW_MOD: return mod_switch(player, rest, report);
    case VIEW_QUIT:
        player->leaving = view->canvas.screen->cannot_quit ? STAYING : QUITTING;
        return true;
    case VIEW_SCREENSHOT: return screenshot(player, rest, report);
    case VIEW_DEBUGGER: return show_debugger(player, rest);
    case VIEW_INSPECT:
        return find_object(player, &match_engine(match)->world, rest, &player->debugger.inspected,
                           report) &&
               show_debugger(player, "object");
    case VIEW_CONSOLE:
        view->state->debugging = true;
        debugger_offer_line(&player->debugger, rest);
        return true;
    case VIEW_STEPPING:
        *then = match->stepping ? "step off" : "step on";
        return match->stepping || show_debugger(player, "queue");
    case VIEW_SEEK: return seek(player, rest, then);
    case VIEW_REVEAL:
        player_note_change(player);
        match_watch_as(match, match->watching == WATCH_EVERYTHING ? WATCH_MOVER : WATCH_EVERYTHING);
        return true;
    case VIEW_VERB_COUNT: break;
    }
    return false;
}

bool view_command(Player *player, const char *line, const char **then, Report *report) {
    const ViewVerb verb = view_verb(&line);
    if (verb == VIEW_VERB_COUNT)
        return report_add(report, NO_ORIGIN, "%s", view_verb_unknown(&player->scratch, line));
    const ViewSyntax *syntax = &view_syntax[verb];
    if (syntax->debug && !player_content(player)->debug)
        return report_add(report, NO_ORIGIN, "'view %s' is barred by [game] debug = off",
                          syntax->name);
    const char *rest = syntax->verbatim ? line : lower_case(arena_string(&player->scratch, line));
    if ((*syntax->usage || !*rest) && run_verb(player, verb, rest, then, report))
        return true;
    return !report->count &&
           report_add(report, NO_ORIGIN, "write: view %s %s", syntax->name, syntax->usage);
}
