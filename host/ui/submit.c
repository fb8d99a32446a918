/* From a line, an aim or a click to a command, and telling the player how it went. */
#include "ui/player.h"

static void tell(Player *player, const char *text, bool bad, bool typed) {
    debugger_print(&player->debugger, text, bad);
    if (!typed)
        view_toast(&player->view, text, bad, true);
}

/* The commands whose refusals are worded for players. Those of the rest are for a game's author. */
static bool refuses_in_players_words(const char *line) {
    const ViewVerb verb = view_verb_of_line(line, NULL);
    return verb == VIEW_SAVE || verb == VIEW_DELETE || verb == VIEW_SELECT || verb == VIEW_SET ||
           verb == VIEW_MOD || after_word(line, "use") || after_word(line, "undo") ||
           after_word(line, "redo");
}

/* With debug off, a player is spared those, a failure, a usage and any error that has a place. A
 * fault is also printed, so that it can be copied. */
static const char *fit_for_player(const Player *player, const char *line, const Report *report,
                                  bool broke) {
    const char *error = report_text(report);
    const bool is_fault = broke || report->has_place;
    const bool is_shown =
        player_content(player)->debug ||
        (!is_fault && refuses_in_players_words(line) && !strstr(error, "write: "));
    if ((is_fault || !is_shown) && !player->view.canvas.screen->has_stderr)
        print_line(stderr, "%s", error);
    return is_shown ? error : is_fault ? FAULT_WORDS : TW_WORDS("That cannot be done now.");
}

/* The reply comes later, so that the screen never waits for the network. */
static bool ask_server(Player *player, const char *line) {
    if (player->asked) {
        tell(player, TW_WORDS("the last command has yet to reach the server"), true, false);
        return false;
    }
    player_stop_aiming(player);
    view_drop_brief_toasts(&player->view);
    player->view.playback.fresh = 0;
    player->clicked = player->pointed;
    player->asked = mem_string(line);
    client_ask(player->session->client, line);
    return true;
}

static bool run_command(Player *player, const char *line, bool typed) {
    Match *match = player_match(player);
    Playback *playback = &player->view.playback;
    CLEANUP(reply_free) Reply reply = {0};
    const State *before = match->state;
    size_t fresh = playback->fresh;
    const bool has_crashed = player->session->tracker->in_command;
    aim_end(&player->aim);
    EACH (offer, player->overlay.offers)
        offer->flags &= ~(uint32_t)TW_ACTIVE;
    view_drop_brief_toasts(&player->view);
    playback->fresh = 0;
    debugger_start_timing(&player->debugger, match, player->view.state->debugging);
    session_command(player->session, line, &reply);
    debugger_stop_timing(&player->debugger, match, reply.ok);
    if (match->state != before)
        selection_forget_ids(&player->selection);
    if (match->state != before && !after_prefix(line, "reload")) {
        notices_clear(&playback->log);
        player->view.game_screen = 0;
    }
    if (reply.ok && playback->log.count && after_prefix(line, "undo") &&
        !same(playback->log.items[playback->log.count - 1].text, TW_WORDS("(undone)")))
        playback_log(playback, TW_WORDS("(undone)"), false);
    player->clicked = player->pointed;
    playback->fresh = reply.ok ? playback->fresh : fresh;
    text_cut(&match->said, 0);
    bool ok = reply.ok;
    const char *refusal =
        ok || typed || reply.broke || has_crashed
            ? NULL
            : command_refusal_text(match, NULL, line, &reply.error, &player->scratch);
    refusal = ok || refusal
                  ? refusal
                  : fit_for_player(player, line, &reply.error, reply.broke || has_crashed);
    /* The debugger already shows what a step did. */
    tell(player, ok ? text_string(&reply.text) : refusal, !ok,
         typed || (ok && player->view.state->debugging));
    player->offers_stale = true;
    return ok;
}

/* An ability listed in [view] repeat is given again until the actor is at its target. */
static void repeat_if_wanted(Player *player, const char *line, tw_name ability,
                             const Words *words) {
    const Engine *engine = match_seen(player_match(player));
    tw_cell goal;
    const tw_object unit = player->selection.unit;
    bool arrived =
        words->count && cell_parse(words->items[0], &goal) &&
        tw_same_cell(goal, world_where(&engine->world, unit ? unit : seat_first_actor(engine)));
    if (!arrived && !engine_turn(engine)->over && !player_match(player)->running &&
        name_list_has(&player_content(player)->view.repeat, ability))
        player->repeat = mem_string(line);
}

static void take_reply(Player *player, Reply *reply) {
    Words words;
    const Ability *ability =
        ability_of_line(player_catalog(player), &player->scratch, player->asked, &words);
    tell(player,
         reply->ok || reply->text.count
             ? text_string(&reply->text)
             : fit_for_player(player, player->asked, &reply->error, false),
         !reply->ok, false);
    if (reply->ok && ability && !player->queue.count && client_has_move(player->session->client))
        repeat_if_wanted(player, player->asked, ability->decl.id, &words);
    reply_free(reply);
    free(player->asked);
    player->asked = NULL;
}

/* Whether the server still offers every move that the aim could lead to. */
static bool aim_is_offered(const Aim *aim, const Client *client) {
    EACH (move, aim->moves)
        if (aim->step >= PICK_TARGET + aim->ability->target_count ||
            !replica_command(&client->replica, &move->use))
            return false;
    return !client->ending.count;
}

void player_poll_server(Player *player) {
    Client *client = player->session->client;
    Reply reply;
    uint64_t preview_count = client->preview_count;
    const char *view_id = arena_string(&player->scratch, client->view_id);
    client_poll(client, 0);
    player->aim_stale |= client->preview_count != preview_count;
    text_cut(&player_match(player)->said, 0);
    if (!same(view_id, client->view_id)) { /* its objects may have other ids */
        player->overlay.picks.picked.count = 0;
        player_note_change(player);
    }
    if (player->news != client->news) {
        if (!aim_is_offered(&player->aim, client))
            aim_end(&player->aim);
        player->offers_stale = true;
    }
    player->news = client->news;
    if (client_take_reply(client, &reply))
        take_reply(player, &reply);
}

static bool start_aiming(Player *player, const Ability *ability, Words words, bool typed) {
    if (player->wait_reason) {
        tell(player, player->wait_reason, true, typed);
        return false;
    }
    Arena *arena = &player->scratch;
    const char *refusal = aim_begin(&player->aim, player->session, ability, words, arena);
    if (refusal)
        tell(player,
             arena_format(arena, "%s: %s", ability_title(arena, ability),
                          refusal_to_show(player, refusal)),
             true, typed);
    else if (player_uses_pad(player))
        aim_resume(&player->aim, player->last_aimed);
    player->aim_stale = true;
    player->view.focus = 0;
    return !refusal;
}

static bool give(Player *player, const char *given, bool typed, bool may_aim) {
    /* A copy, since a reload frees the bindings. */
    const char *line = trimmed(&player->scratch, given, strlen(given));
    const char *for_view = view_line(line);
    Words words;
    const Ability *ability =
        ability_of_line(player_catalog(player), &player->scratch, line, &words);
    const Engine *engine = match_seen(player_match(player));
    tw_name id = ability ? ability->decl.id : 0;
    if (ability) {
        player->repeat_seat = seat_to_move(engine);
        player->view.playback.interrupted.count = 0;
    }
    bool ok;
    if (for_view) {
        CLEANUP(report_free) Report report = {0};
        const char *then = NULL;
        ok = view_command(player, for_view, &then, &report);
        if (then)
            give(player, then, false, false);
        tell(player, ok ? report_text(&report) : fit_for_player(player, line, &report, false), !ok,
             typed);
    } else if (ability && may_aim && !seat_choice(engine) && !player_match(player)->running &&
               (targets_given(&words) < ability->target_count || !words.count)) {
        ok = start_aiming(player, ability, words, typed);
        player_give_aimed(player);
    } else if (player->session->client) {
        ok = ask_server(player, line);
    } else if ((ok = run_command(player, line, typed))) {
        repeat_if_wanted(player, line, id, &words);
    }
    player->view.playback.dirty = true;
    return ok;
}

/* A `use` that names no actor is the selected unit's. */
static const char *by_selected_unit(Player *player, const char *line) {
    Arena *arena = &player->scratch;
    Words words;
    const Ability *ability = ability_of_line(player_catalog(player), arena, line, &words);
    const tw_object unit = player->selection.unit;
    if (!ability || !unit ||
        name_list_has(&player_content(player)->view.any_actor, ability->decl.id))
        return line;
    EACH (word, words)
        if (same(*word, "by"))
            return line;
    return arena_format(arena, "%s by %s", line, session_object_word(player->session, unit, arena));
}

bool player_give(Player *player, const char *line, bool typed) {
    return confirmation_ask(player, line) ||
           give(player, typed ? line : by_selected_unit(player, line), typed,
                !player->session->tracker->in_command);
}

static void give_move(Player *player, Move move) {
    give(player, session_move_command(player->session, &move, &player->scratch), false, false);
}

void player_give_aimed(Player *player) {
    player->aim_stale = true;
    const Aim *aim = &player->aim;
    /* A unit that was picked for an ability is selected by that. */
    const tw_object actor =
        aim->step > PICK_ACTOR && aim->ability->target_count ? aim->moves.items[0].use.actor : 0;
    if (actor != player->selection.unit && objects_have(&player->selection.units, actor)) {
        selection_set(&player->selection, player->session, actor);
        player->offers_stale = true;
    }
    if (!aim->ability || !aim_complete(aim))
        return;
    player->last_aimed = aim->last;
    give_move(player, aim->moves.items[0]);
}

void player_press(Player *player, const char *key, const char *binding) {
    const Words alternatives = key_commands(&player->scratch, key, binding);
    EACH (alternative, alternatives) {
        view_drop_brief_toasts(&player->view); /* the refusal of the one before */
        if (player_give(player, *alternative, false))
            break;
    }
}

/* Tries a click with one of a binding's alternatives; only the `last` tells why it fails. A lone
 * actor's use on a cell is given without listing the legal moves, which also gives the best reason.
 */
static bool click_with(Player *player, const Ability *ability, tw_cell cell, bool last) {
    if (player->wait_reason)
        return last && start_aiming(player, ability, (Words){0}, false);
    Engine *engine = match_seen(player_match(player));
    Aim *aim = &player->aim;
    CLEANUP(vec_free) Objects actors = {0};
    seat_actors(engine, &actors);
    Use use = {ability, seat_default_actor(engine, ability, 0), 0, {{.cell = cell}}};
    bool alone = actors.count == 1 && !player->session->client;
    if (alone && ability->target_count == 1 && ability->targets[0].type == TW_CELL) {
        bool legal = last || ability_check(engine, &use) == TW_OK;
        if (legal)
            give_move(player, (Move){.use = use});
        return legal;
    }
    bool aiming = last ? start_aiming(player, ability, (Words){0}, false)
                       : !aim_begin(aim, player->session, ability, (Words){0}, &player->scratch);
    if (!aiming || aim_complete(aim) || aim->listing || aim_pick(aim, cell))
        return aiming;
    tw_cell from = world_where(&engine->world, aim->moves.items[0].use.actor);
    if (last && aim_wants_direction(aim) &&
        aim_pick_direction(aim, cell_toward(engine->world.geometry, from, cell)))
        return true;
    aim_end(aim);
    if (last)
        tell(player, refusal_text(&engine->world, &player->scratch, REFUSED_NOTHING_THERE, &use, 0),
             true, false);
    return false;
}

void player_click(Player *player, const char *binding, tw_cell cell) {
    Words alternatives = split(&player->scratch, binding, "|");
    bool done = false;
    for (size_t i = 0; !done && i < alternatives.count; i++) {
        Words words;
        const Ability *ability = ability_of_line(player_catalog(player), &player->scratch,
                                                 alternatives.items[i], &words);
        if (!ability || words.count || !ability->target_count || player_match(player)->running)
            done = player_give(player, alternatives.items[i], false);
        else if (cell.level >= 0)
            done = click_with(player, ability, cell, i + 1 == alternatives.count);
    }
    player_give_aimed(player);
}
