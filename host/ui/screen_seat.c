/* The main loop of a player at a window or a terminal: keys and clicks become commands, one at a
 * time as playback catches up. */
#include "base/hash.h"
#include "match/seat_views.h"
#include "ui/player.h"

enum { QUEUED_SPEED_UP = 3, THINKING_MS = 12 };

static void poll_game(Player *player) {
    Match *match = player_match(player);
    const Catalog *before = match->state->catalog;
    if (player->session->client)
        player_poll_server(player);
    else
        game_poll(player->session->game, false);
    settings_follow(player);
    player->skips_checks &= match->state->catalog == before;
    player->view.state->debugging &= catalog_content(match->state->catalog)->debug;
    player->debugger.typing &= player->view.state->debugging;
    if (match->state->catalog != before)
        player_note_change(player);
    if (match->notices.count) {
        aim_end(&player->aim);
        player->offers_stale = true;
    }
    EACH (notice, match->notices)
        debugger_print(&player->debugger, notice->text, notice->bad);
}

static bool may_pick(const Player *player) {
    return player->has_figures && !player->wait_reason && !player->aim.ability &&
           !player->skips_checks && !player->overlay.options.count &&
           !player_match(player)->running;
}

static void refresh_overlay(Player *player) {
    ScreenState *kept = player->session->screen_state;
    player->aim_stale |= player->has_figures != (player->view.panels.figures.count > 0);
    player->has_figures = player->view.panels.figures.count;
    if (!player->offers_stale && !player->aim_stale)
        return;
    kept->in_overlay = true;
    if (player->offers_stale)
        move_buttons_make(player);
    aim_marks_make(player);
    player->overlay.picks.open.count = 0;
    if (may_pick(player))
        picks_offer(player);
    kept->in_overlay = player->offers_stale = player->aim_stale = false;
    player->view.playback.dirty = true;
}

/* Players who share a screen that hides nothing share one side of the board too. */
static bool sits_on_far_side(const Player *player) {
    const Session *session = player->session;
    const tw_name seat = session->client ? session->client->replica.seat
                         : session->match->watcher
                             ? session->match->watcher
                             : bots_only_local_seat(&session->thinker, session->match);
    return name_list_has(&player_content(player)->view.turned, seat);
}

/* Has the screen drawn again whenever they read differently, as a clock does each second. */
static Widgets list_players(Player *player) {
    const Widgets lines = client_list_players(player->session->client, &player->scratch);
    uint64_t digest = 0;
    EACH (line, lines)
        digest = hash_pair(digest, hash_bytes(line->detail, strlen(line->detail)), line->flags);
    player->view.playback.dirty |= digest != player->players_shown;
    player->players_shown = digest;
    return lines;
}

/* While playback is busy, nothing can be aimed at yet. */
static Overlay overlay_now(Player *player) {
    Overlay overlay = player->overlay;
    overlay.joined = player->session->client;
    overlay.seat = overlay.joined ? player->session->client->replica.seat : 0;
    overlay.turned = sits_on_far_side(player);
    overlay.players = overlay.joined ? list_players(player) : (Widgets){0};
    overlay.lister = (Lister){player_list_settings, player};
    overlay.saves = session_saves(player->session);
    overlay.pictures = player->session->saves ? player->session->saves->pictures : (Pictures){0};
    if (playback_busy(&player->view.playback)) {
        overlay.marks = overlay.popup = overlay.options = (Widgets){0};
        overlay.picks.open.count = 0;
        overlay.prompt = NULL;
        overlay.aim = TW_NOWHERE;
    }
    confirmation_show(player, &overlay);
    if (!overlay.prompt && player->wait_reason && !playback_busy(&player->view.playback))
        overlay.prompt = player->wait_reason;
    if (player->view.state->debugging && player->view.playback.dirty)
        debugger_show(&player->debugger, &player->view, &overlay);
    return overlay;
}

/* Repeats the last command, unless another seat is now to move or a rule has interrupted it. */
static void give_again(Player *player) {
    char *line = player->repeat;
    player->repeat = NULL;
    if (seat_to_move(match_seen(player_match(player))) == player->repeat_seat &&
        !name_list_has(&player->view.playback.interrupted, player->repeat_seat))
        player_give(player, line, false);
    free(line);
}

/* Bots wait for a menu to close, and while the debugger has gone back in the history. */
static bool bot_may_think(const Player *player) {
    const Match *match = player_match(player);
    return bot_is_due(&player->session->thinker, match) && !view_is_covered(&player->view) &&
           !(player->view.state->debugging && history_redoable(state_history(match->state)));
}

static void let_bot_think(Player *player) {
    if (bots_take_turn(&player->session->thinker, player->session->game, player->session->tracker,
                       THINKING_MS) != BOT_MOVED)
        return;
    text_cut(&player_match(player)->said, 0);
    player->offers_stale = true;
}

static void drop_pending_input(Player *player) {
    EACH (queued, player->queue)
        free(queued->command);
    VEC_FREE(player->queue);
    player_stop_repeating(player);
    player_stop_aiming(player);
}

/* Keys that were pressed ahead were meant for the level that has ended. */
static void go_on(Player *player) {
    if (!game_go_on(player->session->game))
        return;
    drop_pending_input(player);
    player->view.game_screen = 0;
    player->offers_stale = true;
}

bool player_step(Player *player) {
    View *view = &player->view;
    if (*player->session->stop || player->leaving != STAYING)
        return false;
    arena_free(&player->scratch);
    player->at_title &= (view->opened || view->opened_screen) && view->opened != OPENED_BY_OVERLAY;
    poll_game(player);
    bots_watch_local(&player->session->thinker, player->session->match);
    view_tick(view, player->queue.count ? QUEUED_SPEED_UP : player->repeat ? 2 : 1);
    bool awaited = player->asked && player->session->client->lost_at <= 0;
    bool busy = awaited || playback_busy(&view->playback);
    if (!busy && game_is_leaving_level(player->session->game)) {
        go_on(player);
        return true;
    }
    if (!busy)
        refresh_overlay(player);
    const Overlay overlay = overlay_now(player);
    /* An input is interpreted by what is on the screen, so that must be up to date. */
    if (!busy && player->queue.count) {
        if (view->playback.dirty)
            view_lay_out(view, &overlay);
        player_take_queued(player);
        return true;
    }
    const Input input =
        view_show(view, &overlay, awaited || (!busy && (player->repeat || bot_may_think(player))));
    player_receive(player, &input);
    if (!busy && bot_may_think(player))
        let_bot_think(player);
    else if (!busy && player->repeat)
        give_again(player);
    return true;
}

/* A game opens on its screen `title`, or else on its menu. False if it has neither. */
static bool open_title(Player *player) {
    const Panel *title = catalog_find(player_catalog(player), SPACE_PANEL, "title");
    const Panel *menu = catalog_find(player_catalog(player), SPACE_PANEL, "menu");
    if (title && title->enabled && title->place == TW_SCREEN)
        player->view.opened_screen = title->decl.id;
    else if (menu)
        player->view.opened = menu->decl.id;
    return player->view.opened_screen || menu;
}

/* Of the game itself, without the menu that is over it. */
static void photograph(void *data, const char *path) {
    Player *player = data;
    View *view = &player->view;
    Screen *screen = view->canvas.screen;
    if (!screen->thumbnail)
        return;
    const tw_name opened_screen = view->opened_screen;
    view->opened = view->opened_screen = player->confirmation.over = 0;
    playback_skip(&view->playback);
    view_drop_brief_toasts(view);
    const Overlay overlay = overlay_now(player);
    view_lay_out(view, &overlay);
    screen->draw(screen, &view->canvas.strokes);
    screen->thumbnail(screen, path);
    view->opened_screen = opened_screen;
}

void player_begin(Player *player, Session *session, Screen *screen, bool at_title) {
    *player = (Player){.session = session,
                       .offers_stale = true,
                       .at_title = at_title,
                       .skips_checks = session->screen_state->in_overlay,
                       .overlay.aim = TW_NOWHERE,
                       .pointed = TW_NOWHERE};
    view_open(&player->view, screen, session->match, &session->screen_state->view);
    player->view.settings = player_settings(player);
    settings_follow(player);
    if (at_title && !open_title(player) && session_under_way(session)) {
        notices_add(&session->match->notices, false, TW_WORDS("continuing the last game"));
        notices_tell_players(&session->match->notices, NULL);
    }
    if (session->tracker->in_command) {
        player_give(player, session->tracker->command, false);
        view_drop_brief_toasts(&player->view); /* the notice of the recovery says more */
    }
    SaveMenu *saves = session->saves;
    if (saves) {
        saves->photograph = photograph;
        saves->player = player;
    }
}

Leaving player_end(Player *player) {
    const Session *session = player->session;
    const SaveMenu *saves = session->saves;
    if (saves && saves->picture && !session_untouched(session) && !*session->stop)
        photograph(player, saves->picture);
    drop_pending_input(player);
    VEC_FREE(player->overlay.picks.picked);
    VEC_FREE(player->overlay.picks.open);
    free(player->asked);
    free(player->rebinding);
    free(player->confirmation.command);
    selection_free(&player->selection);
    arena_free(&player->offers_arena);
    arena_free(&player->aim_arena);
    arena_free(&player->scratch);
    debugger_free(&player->debugger);
    view_close(&player->view);
    return player->leaving;
}
