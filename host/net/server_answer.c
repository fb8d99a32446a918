/* What a peer's lines mean: its hello, and then commands. */
#include "commands/command_table.h"
#include "net/server.h"

enum { MOST_WATCHERS = 32 }; /* of one seat */

static void write_welcome(Text *out, const Server *server, Guest guest) {
    const Catalog *catalog = server->match->state->catalog;
    message_begin(out, "welcome");
    json_integer(out, "protocol", PROTOCOL);
    json_string(out, "game", server->match->game_name);
    json_string(out, "seat", catalog_text(catalog, guest.seat));
    json_bool(out, "plays", guest.plays);
    encode_geometry(out, match_engine(server->match)->world.geometry);
    json_array(out, "seats");
    EACH (updates, server->seats)
        json_string(out, NULL, catalog_text(catalog, updates->seat));
    json_array_end(out);
    message_end(out);
}

/* A player's new connection takes over, since the old one may be dead and not yet known to be. */
static bool make_room(Server *server, Guest guest) {
    size_t others = 0;
    EACH (other, server->peers) {
        if (other->guest.seat != guest.seat || other->guest.plays != guest.plays)
            continue;
        if (guest.plays)
            peer_drop(server, other, "this seat was joined from somewhere else", false);
        others++;
    }
    return others < MOST_WATCHERS;
}

/* Returns why it is turned away, or null. */
static const char *greet(Server *server, Peer *peer, const char *line, Arena *arena, Text *out) {
    const Words words = split(arena, line, " \t");
    int64_t protocol;
    int64_t number = -1;
    if (words.count < 2 || !same(words.items[0], "hello") ||
        !parse_integer(words.items[1], &protocol))
        return "the first line must be: hello 1 TOKEN [NUMBER VIEW]";
    if (protocol != PROTOCOL)
        return "this server speaks only protocol 1";
    if (words.count != 3 && (words.count != 5 || !parse_integer(words.items[3], &number)))
        return "write: hello 1 TOKEN [NUMBER VIEW]";
    const Token *token = tokens_find(&server->tokens, words.items[2]);
    SeatUpdates *updates = token ? server_updates(server, token->guest.seat) : NULL;
    if (!updates)
        return "that is no token of this match; ask whoever runs the server";
    if (token->guest.plays && server_has_bot(server, updates->seat))
        return "a bot has this seat";
    if (!make_room(server, token->guest))
        return "this seat has all the watchers that it can have";
    peer->guest = token->guest;
    peer_log(server, peer, "joined", "");
    /* The welcome goes at once, since a large view takes a while to write. */
    write_welcome(&peer->connection.out, server, peer->guest);
    connection_flush(&peer->connection);
    updates_catch_up(updates, server->match, number, words.count == 5 ? words.items[4] : "",
                     peer->packed, out);
    text_add(out, updates_turn(updates, server->match, peer->guest.plays));
    return NULL;
}

/* Whether the server gave it of its own accord, as it does `time_out`. */
static bool is_servers(const char *command) {
    return command_flags(command) & DEBUG_ONLY || strstr(command, STAND_IN_COMMENT);
}

static bool note_sort(void *stale, const LogEntry *entry) {
    *(const char **)stale = entry->sort == LOG_UNDO   ? "undo"
                            : entry->sort == LOG_REDO ? "redo"
                            : is_servers(entry->text) ? "server"
                                                      : "move";
    return true;
}

/* Reads "@NUMBER[:VIEW]". If the match has moved on since, it reports that and returns what came
 * first, as the reply's `stale` names it. */
static const char *check_guard(Server *server, Peer *peer, const char *guard, const char *command,
                               Arena *arena, Report *report) {
    const Words parts = split(arena, guard, ":");
    const SeatUpdates *updates = server_updates(server, peer->guest.seat);
    const char *stale = "view";
    int64_t number;
    if (!parts.count || parts.count > 2 || !parse_integer(parts.items[0], &number) || number < 0) {
        report_add(report, NO_ORIGIN, "write: @NUMBER[:VIEW] COMMAND");
        return NULL;
    }
    if (number < updates->number) {
        const int64_t next = number_in_save(&server->unseen, updates->seat, number + 1);
        save_each_command(server->game->save, next - 1, next, note_sort, (void *)&stale, NULL);
    }
    if (number == updates->number &&
        (parts.count == 1 || !strchr(command, '#') || same(parts.items[1], updates->view_id)))
        return NULL;
    report_add(report, NO_ORIGIN, "the match has moved on since that was given; look again");
    return stale;
}

static bool is_no_undo_or_redo(void *unused, const LogEntry *entry) {
    (void)unused;
    return entry->sort != LOG_UNDO && entry->sort != LOG_REDO;
}

/* It asks the log and not the line, which may hold an undo in quotes or inside an `expect`. */
static bool has_moved_since(const Server *server, int64_t commands) {
    const int64_t now = match_saved_commands(server->match);
    return now > commands &&
           save_each_command(server->game->save, commands, now, is_no_undo_or_redo, NULL, NULL);
}

static void run(Server *server, Peer *peer, const char *command, Arena *arena, Reply *reply) {
    const Guest guest = peer->guest;
    if (server->fatal && same(server->fatal, command)) {
        report_add(&reply->error, NO_ORIGIN, "a plugin failed, and the command was taken back");
        free(server->fatal);
        server->fatal = NULL;
        server->tracker->progress++;
        if (command_is_move(command) && guest.plays &&
            seat_has_move(match_engine(server->match), guest.seat))
            match_reopen_failed_round(server->match, &reply->error);
        server_publish(server);
        return;
    }
    const char *after_players = after_word(command, "players");
    if (after_players && !*after_players) {
        server_list_players(server, reply);
        return;
    }
    const int64_t commands = match_saved_commands(server->match);
    bots_run_command(server->thinker, server->match, server->tracker, &guest, command, reply);
    if (!reply->ok) {
        const char *refusal = reply->broke || reply->error.has_place ? FAULT_WORDS
                              : guest.plays ? command_refusal_text(server->match, &guest, command,
                                                                   &reply->error, arena)
                                            : NULL;
        text_cut(&reply->text, 0);
        text_add(&reply->text, refusal ? refusal : "");
    }
    if (has_moved_since(server, commands))
        server_follow_move(server, guest.seat);
    server->asker = guest.seat;
    server_publish(server);
    server->asker = 0;
    server_go_on(server);
}

/* An error that has a place may name the server's files, so only the server's log gets it. */
static void withhold_place(Server *server, Report *error) {
    if (!error->has_place)
        return;
    server_note_failure(server, error);
    report_add(error, NO_ORIGIN,
               "it failed, and was taken back; whoever runs the server is told why");
}

static void answer_command(Server *server, Peer *peer, const char *line, size_t length,
                           Arena *arena, Text *out) {
    CLEANUP(reply_free) Reply reply = {0};
    size_t guard = *line == '@' ? strcspn(line, " \t") : 0;
    const char *command = line + guard + strspn(line + guard, " \t");
    const char *stale = guard ? check_guard(server, peer, arena_slice(arena, line + 1, guard - 1),
                                            command, arena, &reply.error)
                              : NULL;
    if (strlen(line) != length)
        report_add(&reply.error, NO_ORIGIN, "this line holds a zero byte; send UTF-8");
    if (!reply.error.count)
        run(server, peer, command, arena, &reply);
    withhold_place(server, &reply.error);
    message_begin(out, "reply");
    reply_write(out, &reply);
    if (reply.ok || reply.text.count)
        json_string(out, "text", text_string(&reply.text));
    if (stale)
        json_string(out, "stale", stale);
    message_end(out);
}

void server_answer(Server *server, Peer *peer) {
    size_t length;
    const char *taken = connection_take_line(&peer->connection, &length);
    peer->packed |= taken && same(taken, ASK_FOR_PACKED);
    peer->wants_players |= taken && same(taken, ASK_FOR_PLAYERS);
    if (!taken || command_is_blank(taken))
        return;
    CLEANUP(arena_free) Arena arena = {0};
    const char *line = arena_string(&arena, taken); /* the peer may be dropped meanwhile */
    const char *refusal = NULL;
    CLEANUP(vec_free) Text out = {0};
    if (!peer->guest.seat) {
        refusal = greet(server, peer, line, &arena, &out);
    } else if (after_prefix(line, ASK_FOR_PREVIEW)) {
        encode_preview(&out, server->match, &peer->guest, after_prefix(line, ASK_FOR_PREVIEW));
        match_collect_garbage(server->match);
    } else {
        answer_command(server, peer, line, length, &arena, &out);
    }
    if (refusal)
        peer_drop(server, peer, refusal, false);
    else
        peer_send(server, peer, text_string(&out));
}
