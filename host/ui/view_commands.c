/* `view ...`: the commands of the screen itself, which never reach the game or its save. */
#include "os/file.h"
#include "ui/player.h"

/* False with no report stands for the usage. */
typedef bool (*ViewCommand)(Player *player, const char *rest, Report *report);

static bool zoom(Player *player, const char *rest, Report *report) {
    (void)report;
    int *zoom = &player->stage.view->zoom;
    *zoom = same(rest, "reset") ? 0 : *zoom + same(rest, "in") - same(rest, "out");
    return same(rest, "in") || same(rest, "out") || same(rest, "reset");
}

static bool speed(Player *player, const char *rest, Report *report) {
    int now = stage_speed(&player->stage);
    int64_t wanted = now >= INSTANT_SPEED ? 50 : now >= 400 ? INSTANT_SPEED : 2 * now;
    if (!same(rest, "next") &&
        (!parse_integer(rest, &wanted) || wanted < LEAST_SPEED || wanted > INSTANT_SPEED))
        return false;
    player->stage.view->speed = (int)wanted;
    report_add(report, NO_ORIGIN, wanted == INSTANT_SPEED ? "No animation" : "Speed %d%%",
               (int)wanted);
    return true;
}

static bool skip(Player *player, const char *rest, Report *report) {
    (void)rest, (void)report;
    playback_skip(&player->stage.playback);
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
    aim_end(&player->aim);
    player->aim_stale = true;
    player->stage.opened = panel->decl.id;
    player->stage.popup_scroll = 0;
    player->stage.focus = 0;
    return true;
}

static bool close_panel(Player *player, const char *rest, Report *report) {
    (void)rest, (void)report;
    aim_end(&player->aim);
    player->aim_stale = true;
    player->stage.opened = 0;
    return true;
}

static bool pick(Player *player, const char *rest, Report *report) {
    int64_t move;
    if (!player->aim.ability)
        return report_add(report, NO_ORIGIN, "there is no list to pick from");
    if (!parse_integer(rest, &move) || (uint64_t)move >= player->aim.moves.count)
        return false;
    aim_pick_move(&player->aim, (size_t)move);
    player->stage.focus = 0;
    player_fire(player);
    return true;
}

static bool confirm(Player *player, const char *rest, Report *report) {
    (void)rest;
    char *line = player->question.command;
    if (!line)
        return report_add(report, NO_ORIGIN, "there is nothing to confirm");
    player->question.command = NULL;
    player->stage.opened = 0;
    player_give_confirmed(player, line);
    free(line);
    return true;
}

static bool new_game(Player *player, const char *rest, Report *report) {
    (void)rest;
    if (player->session->client)
        return report_add(report, NO_ORIGIN,
                          "a server holds one match; another takes a new server");
    const Session *session = player->session;
    bool needless = session_untouched(session) && !session_new_game_loses(session);
    player->leaving = needless ? STAYING : STARTING_NEW_GAME;
    return true;
}

static bool load_game(Player *player, const char *rest, Report *report) {
    SaveMenu *saves = player->session->saves;
    size_t count = saves ? saves->loadable : 0;
    int64_t number;
    if (!parse_integer(rest, &number))
        return false;
    if (number < 1 || (uint64_t)number > count)
        return report_add(report, NO_ORIGIN, "there is no saved game %lld; the list has %zu",
                          (long long)number, count);
    saves->chosen = (size_t)number - 1;
    player->leaving = LOADING_GAME;
    return true;
}

static bool quit(Player *player, const char *rest, Report *report) {
    (void)rest, (void)report;
    player->leaving = QUITTING;
    return true;
}

static bool find_object(const World *world, const char *name, tw_object *object, Report *report) {
    Arena arena = {0};
    Reading reading = {world->catalog->pool, world, &arena, NULL};
    tw_object found = 0;
    bool ok = *name && (same(name, "none") || object_parse(&reading, name, &found) ||
                        report_add(report, NO_ORIGIN, "%s", reading.error));
    *object = ok ? found : *object;
    arena_free(&arena);
    return ok;
}

static bool follow(Player *player, const char *rest, Report *report) {
    return find_object(&player->stage.playback.picture.world, rest, &player->stage.followed,
                       report);
}

static bool screenshot(Player *player, const char *rest, Report *report) {
    Screen *screen = player->stage.scene.screen;
    if (!screen->photograph)
        return report_add(report, NO_ORIGIN, "only a window can be photographed");
    Arena arena = {0};
    const char *path = *rest ? rest : NULL;
    for (int number = 1; !path || (!*rest && file_exists(path)); number++)
        path = arena_format(&arena, "%s-%d.png", player_match(player)->game_name, number);
    screen->draw(screen, &player->stage.scene.strokes);
    bool ok = screen->photograph(screen, path, report);
    if (ok)
        report_add(report, NO_ORIGIN, "wrote %s", path);
    arena_free(&arena);
    return ok;
}

static bool debugger(Player *player, const char *rest, Report *report) {
    (void)report;
    Stage *stage = &player->stage;
    bool has_tab = debugger_choose_tab(&player->debugger, rest);
    stage->view->debugging = *rest ? has_tab || stage->view->debugging : !stage->view->debugging;
    stage->scroll = 0;
    player->debugger.typing &= stage->view->debugging;
    return has_tab || !*rest;
}

static bool inspect(Player *player, const char *rest, Report *report) {
    return find_object(&match_engine(player_match(player))->world, rest,
                       &player->debugger.inspected, report) &&
           debugger(player, "object", report);
}

static bool console(Player *player, const char *rest, Report *report) {
    (void)report;
    player->stage.view->debugging = true;
    debugger_offer_line(&player->debugger, rest);
    return true;
}

static bool stepping(Player *player, const char *rest, Report *report) {
    (void)rest;
    bool on = !player_match(player)->stepping;
    if (on)
        debugger(player, "queue", report);
    player_give(player, on ? "step on" : "step off", false);
    return true;
}

static bool seek(Player *player, const char *rest, Report *report) {
    (void)report;
    int64_t wanted;
    if (!parse_integer(rest, &wanted) || wanted < 0)
        return false;
    const Match *match = player_match(player);
    int64_t away = wanted - (int64_t)history_undoable(&match->state->history) - match->running;
    Text line = {0};
    text_format(&line, "%s %lld", away < 0 ? "undo" : "redo", llabs(away));
    if (away)
        player_give(player, text_string(&line), false);
    VEC_FREE(line);
    return true;
}

static bool reveal(Player *player, const char *rest, Report *report) {
    (void)rest, (void)report;
    Match *match = player_match(player);
    aim_end(&player->aim);
    player->offers_stale = true;
    match_watch_as(match, match->watching == WATCH_EVERYTHING ? WATCH_MOVER : WATCH_EVERYTHING);
    return true;
}

static const ViewCommand commands[VIEW_VERB_COUNT] = {
    [VIEW_ZOOM] = zoom,         [VIEW_SPEED] = speed,     [VIEW_SKIP] = skip,
    [VIEW_FOLLOW] = follow,     [VIEW_OPEN] = open_panel, [VIEW_CLOSE] = close_panel,
    [VIEW_PICK] = pick,         [VIEW_CONFIRM] = confirm, [VIEW_NEW] = new_game,
    [VIEW_LOAD] = load_game,    [VIEW_QUIT] = quit,       [VIEW_SCREENSHOT] = screenshot,
    [VIEW_DEBUGGER] = debugger, [VIEW_INSPECT] = inspect, [VIEW_CONSOLE] = console,
    [VIEW_STEPPING] = stepping, [VIEW_SEEK] = seek,       [VIEW_REVEAL] = reveal,
};

static bool run_verb(Player *player, ViewVerb verb, char *rest, Report *report) {
    const ViewSyntax *syntax = &view_syntax[verb];
    if (syntax->debug && !catalog_content(player_catalog(player))->debug)
        return report_add(report, NO_ORIGIN, "'view %s' is barred by [game] debug = off",
                          syntax->name);
    if (!syntax->verbatim)
        lower_case(rest);
    return ((*syntax->usage || !*rest) && commands[verb](player, rest, report)) ||
           (!report->count &&
            report_add(report, NO_ORIGIN, "write: view %s %s", syntax->name, syntax->usage));
}

bool view_command(Player *player, const char *line, Report *report) {
    Arena arena = {0};
    const ViewVerb verb = view_verb(&line);
    bool ok = verb == VIEW_VERB_COUNT
                  ? report_add(report, NO_ORIGIN, "%s", view_verb_unknown(&arena, line))
                  : run_verb(player, verb, arena_string(&arena, line), report);
    arena_free(&arena);
    return ok;
}
