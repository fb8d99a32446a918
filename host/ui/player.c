/* The player's loop: keys and clicks become commands, one at a time as playback catches up. */
#include "ui/player.h"
#include "os/clock.h"

enum { HURRY = 3, THINKING_MS = 12 };

static void take_news(Player *player) {
    Match *match = player_match(player);
    const Catalog *before = match->state->catalog;
    if (player->session->client)
        remote_take_news(player);
    else
        game_poll(player->session->game, false);
    player->wary &= match->state->catalog == before;
    player->stage.view->debugging &= catalog_content(match->state->catalog)->debug;
    player->debugger.typing &= player->stage.view->debugging;
    if (match->state->catalog != before || match->notices.count) {
        aim_end(&player->aim);
        player->offers_stale = true;
    }
    EACH (notice, match->notices)
        debugger_print(&player->debugger, notice->text, notice->bad);
}

static void bring_up_to_date(Player *player) {
    ScreenState *kept = player->session->screen_state;
    if (!player->offers_stale && !player->aim_stale)
        return;
    kept->in_overlay = true;
    if (player->offers_stale)
        offers_make(player);
    aim_show(player);
    kept->in_overlay = player->offers_stale = player->aim_stale = false;
    player->stage.playback.dirty = true;
}

/* While playback is busy, nothing can be aimed at yet. */
static Overlay overlay_now(Player *player) {
    Overlay overlay = player->overlay;
    overlay.joined = player->session->client;
    overlay.saves = session_saves(player->session);
    if (playback_busy(&player->stage.playback)) {
        overlay.marks = overlay.popup = overlay.options = (Widgets){0};
        overlay.prompt = NULL;
        overlay.aim = TW_NOWHERE;
    }
    question_show(player, &overlay);
    if (!overlay.prompt && player->thinking && !playback_busy(&player->stage.playback))
        overlay.prompt = player->thinking;
    if (player->stage.view->debugging && player->stage.playback.dirty)
        debugger_show(&player->debugger, &player->stage, &overlay);
    return overlay;
}

/* Never for another who plays at the same screen, nor once a rule has interrupted the seat. */
static void give_again(Player *player) {
    char *line = player->repeat;
    player->repeat = NULL;
    if (seat_to_move(match_seen(player_match(player))) == player->traveller &&
        !name_list_has(&player->stage.playback.interrupted, player->traveller))
        player_give(player, line, false);
    free(line);
}

/* Bots wait for a menu to close, and for a debugger to come back from the past. */
static bool bot_may_think(const Player *player) {
    const Match *match = player_match(player);
    return bot_is_due(&player->session->thinker, match) && !player->stage.opened &&
           !(player->stage.view->debugging && history_redoable(&match->state->history));
}

static void let_bot_think(Player *player) {
    if (bots_take_turn(&player->session->thinker, player->session->game, player->session->tracker,
                       THINKING_MS) != BOT_MOVED)
        return;
    text_cut(&player_match(player)->said, 0);
    player->offers_stale = true;
}

static void run(Player *player) {
    Stage *stage = &player->stage;
    while (!*player->session->stop && player->leaving == STAYING) {
        player->at_title &= stage->opened && stage->opened != OPENED_BY_SEAT;
        take_news(player);
        bots_watch_local(&player->session->thinker, player->session->match);
        stage_tick(stage, player->intents.count ? HURRY : player->repeat ? 2 : 1);
        bool awaited = player->asked && player->session->client->lost_at <= 0;
        bool busy = awaited || playback_busy(&stage->playback);
        if (!busy)
            bring_up_to_date(player);
        const Overlay overlay = overlay_now(player);
        /* An intent is read against the scene, which must be today's. */
        if (!busy && player->intents.count) {
            if (stage->playback.dirty)
                stage_compose(stage, &overlay);
            player_take_intent(player);
            continue;
        }
        const Input input = stage_show(
            stage, &overlay, awaited || (!busy && (player->repeat || bot_may_think(player))));
        player_receive(player, &input);
        if (!busy && bot_may_think(player))
            let_bot_think(player);
        else if (!busy && player->repeat)
            give_again(player);
    }
}

Leaving seat_player(Session *session, Screen *screen, bool at_title) {
    Player player = {.session = session,
                     .offers_stale = true,
                     .at_title = at_title,
                     .wary = session->screen_state->in_overlay,
                     .overlay.aim = TW_NOWHERE,
                     .pointed = TW_NOWHERE};
    stage_open(&player.stage, screen, session->match, &session->screen_state->view);
    player.stage.opened = at_title ? names_find(&session->match->pool->names, "menu") : 0;
    if (at_title && session_under_way(session) &&
        !catalog_get(player_catalog(&player), SPACE_PANEL, player.stage.opened))
        notices_add(&session->match->notices, false, "continuing the last game");
    if (session->tracker->in_command) {
        player_give(&player, session->tracker->command, false);
        stage_drop_brief_toasts(&player.stage); /* the notice of the recovery says more */
    }
    run(&player);
    EACH (intent, player.intents)
        free(intent->command);
    VEC_FREE(player.intents);
    free(player.repeat);
    free(player.asked);
    free(player.question.command);
    aim_end(&player.aim);
    arena_free(&player.offers_arena);
    arena_free(&player.aim_arena);
    debugger_free(&player.debugger);
    stage_close(&player.stage);
    return player.leaving;
}

bool stage_watch(Stage *stage, double linger_ms, const char *prompt) {
    const Overlay overlay = {.prompt = prompt, .aim = TW_NOWHERE};
    stage->playback.dirty = true;
    for (double until = clock_ms() + linger_ms;
         playback_busy(&stage->playback) || clock_ms() < until;) {
        stage_tick(stage, 1);
        const Input input = stage_show(stage, &overlay, false);
        if (input.sort == INPUT_QUIT || same(input.key, "escape"))
            return false;
    }
    return true;
}
