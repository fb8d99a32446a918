#include "ui/session.h"

#include "match/campaign.h"
#include "match/seat_views.h"
#include "turn/refusal.h"

enum { WAIT_MS = 250 };

const char *session_words(const Session *session, Arena *arena, const char *text) {
    return unmarked(arena, translate(session->match->language, arena, text));
}

void session_print_notices(Session *session) {
    Match *match = session->match;
    CLEANUP(arena_free) Arena arena = {0};
    const bool all = !session->at_prompt || catalog_content(match->state->catalog)->debug;
    EACH (notice, match->notices)
        if (notice_words(notice, all))
            print_line(stderr, "%s", session_words(session, &arena, notice_words(notice, all)));
    notices_clear(&match->notices);
}

void session_await_move(Session *session) {
    Client *client = session->client;
    client_poll(client, 0);
    while (!*session->stop && !client->ending.count &&
           (!client->current || (client->plays && client->mover && !client_has_move(client))))
        client_poll(client, WAIT_MS);
}

void session_command(Session *session, const char *line, Reply *reply) {
    if (!session->client) {
        bots_run_command(&session->thinker, session->match, session->tracker, NULL, line, reply);
        return;
    }
    if (session->tracker->in_command) {
        report_add(&reply->error, NO_ORIGIN, "%s; look whether the server had the command",
                   session->tracker->fault);
    } else {
        session->tracker->in_command = true;
        client_ask(session->client, line);
        while (!client_take_reply(session->client, reply) && !*session->stop)
            client_poll(session->client, WAIT_MS);
    }
    tracker_end(session->tracker, session->match);
}

const char *session_move_command(const Session *session, const Move *move, Arena *arena) {
    if (session->client) {
        const char *offered = replica_command(&session->client->replica, &move->use);
        return offered ? offered : "use";
    }
    Text line = {0};
    move_print(&line, match_seen(session->match), move);
    return arena_take_text(arena, &line);
}

void session_legal_uses(const Session *session, const Ability *only, Moves *moves) {
    if (!session->client) {
        if (seat_legal_uses(match_seen(session->match), only, moves) != TW_OK)
            moves->count = 0;
        return;
    }
    EACH (offered, session->client->replica.offered)
        if (!only || offered->ability == only)
            VEC_APPEND_IN(NULL, *moves, offered->moves);
}

/* The server's reason why an actor that has an ability cannot use it, or null. */
static const char *servers_reason(const Offered *offered, tw_object actor) {
    for (size_t i = 0; offered && i < offered->unable.count; i++)
        if (offered->unable.items[i].actor == actor)
            return offered->unable.items[i].reason;
    return NULL;
}

bool session_has_ability(const Session *session, tw_object actor, const Ability *ability) {
    if (!session->client)
        return ability_is_listed(match_seen(session->match), ability->decl.id, actor,
                                 &(tw_object){0});
    const Offered *offered = replica_offered(&session->client->replica, ability);
    return offered_to(offered, actor) || servers_reason(offered, actor);
}

const char *session_refusal(const Session *session, tw_object actor, const Ability *ability,
                            Arena *arena) {
    Engine *engine = match_seen(session->match);
    Use use = {.ability = ability, .actor = actor};
    if (!session->client) {
        use.actor = actor ? actor : seat_default_actor(engine, ability, 0);
        return refusal_of_ability(engine, arena, use);
    }
    const Offered *offered = replica_offered(&session->client->replica, ability);
    const char *reason = actor ? servers_reason(offered, actor) : offered ? offered->reason : NULL;
    if (reason && client_has_move(session->client))
        return arena_string(arena, reason);
    return refusal_text(&engine->world, arena,
                        engine_turn(engine)->over           ? REFUSED_GAME_OVER
                        : !client_has_move(session->client) ? REFUSED_NOT_YOUR_MOVE
                        : actor                             ? REFUSED_UNABLE
                                                            : REFUSED_NO_ACTOR,
                        &use, 0);
}

const char *session_object_word(const Session *session, tw_object object, Arena *arena) {
    const World *world = &match_seen(session->match)->world;
    if (!session->client || world_attribute(world, object, ATTR_NAME))
        return object_text(arena, world, object);
    const tw_cell cell = world_where(world, object);
    return arena_format(
        arena, "%s@%d,%d,%d",
        catalog_text(world->catalog, (tw_name)world_attribute(world, object, ATTR_KIND)), cell.x,
        cell.y, cell.level);
}

const char *session_binding(const Session *session, const char *key) {
    EACH (binding, catalog_content(session->match->state->catalog)->keys)
        if (same(binding->key, key) && binding_holds(binding, &match_engine(session->match)->world))
            return binding->command;
    return NULL;
}

bool session_under_way(const Session *session) {
    const Match *match = session->match;
    const Engine *engine = match_engine(match);
    const TurnState *turn = engine_turn(engine);
    /* A campaign may have an ending to show, or a lost level to play again. */
    bool finished = turn->over && !campaign_state(engine) &&
                    (engine_match(engine)->level >= engine_match(engine)->levels ||
                     (!turn->winner && match->state->setup.level == 1));
    return !finished &&
           (session->client || match_saved_commands(match) > 0 || match->state->setup.level > 1);
}

bool session_untouched(const Session *session) {
    const Match *match = session->match;
    return match_saved_commands(match) == 0 && match->state->setup.level == 1;
}

Widgets session_saves(const Session *session) {
    return !session->saves              ? (Widgets){0}
           : session_untouched(session) ? session->saves->while_untouched
                                        : session->saves->once_played;
}

const char *session_new_game_note(const Session *session) {
    const Widgets saves = session_saves(session);
    return saves.count && saves.items[0].sort == TW_LINE ? saves.items[0].text : NULL;
}

bool session_new_game_loses(const Session *session) {
    const Widgets saves = session_saves(session);
    return saves.count && saves.items[0].flags & TW_ALERT;
}

/* A campaign goes on from a level that was won, with all that has been bought or chosen since. */
static bool has_win_to_carry(const Engine *engine) {
    return campaign_state(engine) && engine_turn(engine)->over && engine_turn(engine)->winner;
}

/* The history may have been cut short, but the save has every command. */
static bool level_has_progress(const OpenGame *game) {
    const Match *match = &game->match;
    const History *history = state_history(match->state);
    if (engine_turn(match_engine(match))->over)
        return has_win_to_carry(match_engine(match));
    if (match->running || history_undoable(history) || history_redoable(history))
        return true;
    return game->save && game->save->commands > save_last_start(game->save);
}

const char *session_question(const Session *session, const char *line) {
    Match *match = session->match;
    int32_t now = match->state->setup.level;
    const Engine *engine = match_engine(match);
    const TurnState *turn = engine_turn(engine);
    if (session->client)
        return after_word(line, "restart") && campaign_state(engine) &&
                       (!turn->over || has_win_to_carry(engine))
                   ? TW_WORDS("Start again?")
                   : NULL;
    const char *rest;
    bool levels_behind = now > 1 && session_under_way(session) && (!turn->over || turn->winner);
    if (view_verb_of_line(line, &rest) == VIEW_NEW && !*rest)
        return level_has_progress(session->game) || levels_behind || session_new_game_loses(session)
                   ? TW_WORDS("Start a new game?")
                   : NULL;
    int32_t level = command_level_started(match, line);
    const char *which = after_word(line, "level");
    const bool goes_on = turn->over && which && after_word(which, "next");
    /* The next level would have to be earned again. */
    const bool undoes_win =
        level == now && turn->over && turn->winner && now < engine_match(engine)->levels;
    if (!level || goes_on || !(undoes_win || level_has_progress(session->game)))
        return NULL;
    return level == now ? TW_WORDS("Start again?") : TW_WORDS("Leave this level?");
}
