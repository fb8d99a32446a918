/* The server's loop. Each round takes at most one line from each peer. */
#include "net/server.h"

#include "match/seat_views.h"
#include "os/clock.h"

enum {
    MOST_STRANGERS = 64, /* peers who have yet to say hello */
    HELLO_MS = 10000,
    MOST_WAITING = 64, /* lines */
    MOST_UNSENT = 1 << 20,
    IDLE_MS = 250,
    THOUGHT_MS = 10
};

static const char *seat_name(const Server *server, tw_name seat) {
    return names_text(&server->match->pool->names, seat);
}

void peer_drop(Server *server, Peer *peer, const char *why, bool retry) {
    Connection *connection = &peer->connection;
    Arena arena = {0};
    if (connection->fd < 0)
        return;
    if (why) {
        text_add(&connection->out, "{\"type\":\"bye\"");
        text_json_member(&connection->out, "error", why);
        text_format(&connection->out, ",\"retry\":%s}\n", retry ? "true" : "false");
    }
    connection_flush(connection);
    connection_close(connection);
    /* Strangers are not logged, or anyone could fill the log. */
    if (peer->guest.seat)
        print_line(stderr, "%s: %s%s %s%s", address_text(&arena, &peer->from),
                   peer->guest.plays ? "" : "a watcher of ", seat_name(server, peer->guest.seat),
                   why ? "was dropped: " : "left", why ? why : "");
    peer->guest = (Guest){0};
    arena_free(&arena);
}

void peer_send(Server *server, Peer *peer, const char *lines) {
    if (connection_unsent(&peer->connection) > MOST_UNSENT + 2 * peer->largest)
        peer_drop(server, peer, "it does not read what it is sent", true);
    if (peer->connection.fd < 0)
        return;
    peer->largest = GREATER(peer->largest, strlen(lines));
    text_add(&peer->connection.out, lines);
}

SeatUpdates *server_updates(Server *server, tw_name seat) {
    EACH (updates, server->seats)
        if (updates->seat == seat)
            return updates;
    return NULL;
}

bool server_has_bot(const Server *server, tw_name seat) {
    return seating_sort(server->thinker->seating, server->match->state->catalog, seat) ==
           CONTROLLER_BOT;
}

static void free_updates(Server *server) {
    EACH (updates, server->seats)
        updates_free(updates);
    VEC_FREE(server->seats);
}

static void renew_updates(Server *server) {
    Match *match = server->match;
    Report report = {0};
    char view[VIEW_ID_LENGTH + 1] = "";
    if (!random_hex(view, VIEW_ID_LENGTH, &report))
        notices_add(&match->notices, true, "%s", report_text(&report));
    report_free(&report);
    free_updates(server);
    EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT) {
        VEC_PUSH(server->seats, (SeatUpdates){.seat = seat->id});
        updates_reset(&server->seats.items[server->seats.count - 1], match, view,
                      number_for_seat(&server->unseen, seat->id, server->number));
    }
    EACH (peer, server->peers)
        if (peer->guest.seat && !server_updates(server, peer->guest.seat))
            peer_drop(server, peer, "the game has this seat no longer", false);
}

/* A seat's own command always counts, or it could be run twice under one number. */
static bool keep_from(Server *server, const SeatUpdates *updates) {
    Match *match = server->match;
    if (updates->seat == server->asker || updates_has_news(updates, match))
        return false;
    Report report = {0};
    bool kept = unseen_log_add(&server->unseen, (Unseen){server->number, updates->seat}, &report);
    if (report.count)
        notices_add(&match->notices, true, "%s", report_text(&report));
    report_free(&report);
    return kept;
}

void server_publish(Server *server) {
    Match *match = server->match;
    text_cut(&match->said, 0);
    if (!server->reset && server->number == match_number(match))
        return;
    bool anew = server->reset || server->number + 1 != match_number(match);
    server->reset = false;
    server->number = match_number(match);
    if (anew)
        renew_updates(server);
    EACH (updates, server->seats) {
        if (!anew && keep_from(server, updates))
            continue;
        Text view = {0};
        const char *news = anew ? NULL : updates_follow(updates, match);
        EACH (peer, server->peers) {
            if (peer->guest.seat != updates->seat)
                continue;
            if (anew && !view.count)
                updates_catch_up(updates, match, -1, "", &view);
            peer_send(server, peer, anew ? text_string(&view) : news);
            peer_send(server, peer, updates_turn(updates, match, peer->guest.plays));
        }
        VEC_FREE(view);
    }
}

static void admit(Server *server) {
    Peer arrival = {.since = clock_ms()};
    for (int i = 0; i < MOST_STRANGERS / 4 &&
                    (arrival.connection.fd = socket_accept(server->listener, &arrival.from)) >= 0;
         i++)
        VEC_PUSH(server->peers, arrival);
    size_t strangers = 0;
    for (size_t i = server->peers.count; i-- > 0;) {
        Peer *peer = &server->peers.items[i];
        if (peer->guest.seat || peer->connection.fd < 0)
            continue;
        if (++strangers > MOST_STRANGERS || arrival.since - peer->since > HELLO_MS)
            peer_drop(server, peer, "it did not say hello in time", true);
    }
}

static void receive(Server *server, Peer *peer) {
    const Connection *connection = &peer->connection;
    if (connection->fd < 0 || connection->ended || !connection_receive(&peer->connection))
        return;
    size_t lines = 0;
    size_t length = 0;
    for (size_t i = connection->taken; i < connection->in.count && length <= LONGEST_COMMAND; i++) {
        lines += connection->in.items[i] == '\n';
        length = connection->in.items[i] == '\n' ? 0 : length + 1;
    }
    if (length > LONGEST_COMMAND)
        peer_drop(server, peer, "a line was over 4096 bytes", false);
    else if (lines > MOST_WAITING)
        peer_drop(server, peer, "over 64 lines were waiting; wait for the replies", false);
}

static void wait_for_work(Server *server, bool eager) {
    const Watch *watch = &server->game->reloader.watch;
    VEC(Awaited) sources = {0};
    VEC_PUSH(sources, (Awaited){server->listener, .read = true});
    VEC_PUSH(sources, (Awaited){watch->fd, .read = true});
    EACH (peer, server->peers) {
        Connection *connection = &peer->connection;
        VEC_PUSH(sources, (Awaited){connection->fd, !connection->ended,
                                    connection_unsent(connection) > 0, false});
        eager |= connection_has_line(connection);
    }
    int due = watch_timeout(watch);
    wait_for_any(sources.items, sources.count,
                 eager     ? 0
                 : due < 0 ? IDLE_MS
                           : LESSER(due, IDLE_MS));
    VEC_FREE(sources);
}

static void flush_and_sweep(Server *server) {
    size_t kept = 0;
    EACH (peer, server->peers) {
        Connection *connection = &peer->connection;
        connection_flush(connection);
        if (connection->error || (connection->ended && !connection_has_line(connection) &&
                                  !connection_unsent(connection)))
            peer_drop(server, peer, NULL, false);
        if (connection->fd >= 0)
            server->peers.items[kept++] = *peer;
    }
    server->peers.count = kept;
}

static bool is_finished(const Server *server) {
    EACH (peer, server->peers)
        if (peer->guest.plays)
            return false;
    EACH (updates, server->seats)
        if (!updates->told_end && !server_has_bot(server, updates->seat))
            return false;
    return engine_turn(match_engine(server->match))->over;
}

static void on_reset(void *server) { ((Server *)server)->reset = true; }

/* A client sends again what had no reply, and that must not kill this host too. */
static void note_fatal_command(Server *server) {
    CommandTracker *tracker = server->tracker;
    if (tracker->in_command && match_number(server->match) == tracker->saved_before)
        server->fatal = mem_string(tracker->command);
    tracker->in_command = false;
}

void server_run(Server *server) {
    Match *match = server->match;
    const Decl *first = catalog_nth(match->state->catalog, TW_SPACE_SEAT, 0);
    match->spectator = (Spectator){.reset = on_reset, .data = server};
    match_watch_as(match, first->id);
    note_fatal_command(server);
    server_publish(server);
    while (!*server->stop && !is_finished(server)) {
        print_notices(&match->notices);
        wait_for_work(server, bot_is_due(server->thinker, match));
        game_poll(server->game, false);
        server_publish(server);
        admit(server);
        EACH (peer, server->peers) {
            receive(server, peer);
            server_answer(server, peer);
        }
        flush_and_sweep(server);
        bots_take_turn(server->thinker, server->game, server->tracker, THOUGHT_MS);
        server_publish(server);
    }
    EACH (peer, server->peers)
        peer_drop(server, peer, *server->stop ? "the server is stopping" : "the match is over",
                  *server->stop);
    match->spectator = (Spectator){0};
    free_updates(server);
    free(server->fatal);
    VEC_FREE(server->peers);
}
