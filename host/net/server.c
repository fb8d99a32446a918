/* The server's loop. Each round takes at most one line from each peer. */
#include "net/server.h"

#include "match/campaign.h"
#include "match/seat_views.h"
#include "os/clock.h"

enum {
    MOST_UNGREETED = 64, /* peers who have yet to say hello */
    HELLO_MS = 10000,
    MOST_WAITING = 64, /* lines */
    IDLE_MS = 250,
    BOT_SLICE_MS = 10
};

static void accept_peers(Server *server) {
    Peer arrival = {.since = clock_ms()};
    for (int i = 0; i < MOST_UNGREETED / 4; i++) {
        arrival.connection.fd = socket_accept(server->listener, &arrival.from);
        if (arrival.connection.fd < 0)
            break;
        VEC_PUSH(server->peers, arrival);
    }
    size_t ungreeted = 0;
    for (size_t i = server->peers.count; i-- > 0;) {
        Peer *peer = &server->peers.items[i];
        if (peer->guest.seat || peer->connection.fd < 0)
            continue;
        if (++ungreeted > MOST_UNGREETED || arrival.since - peer->since > HELLO_MS)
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
    CLEANUP(vec_free) VEC(Awaited) sources = {0};
    VEC_PUSH(sources, (Awaited){server->listener, .read = true});
    VEC_PUSH(sources, (Awaited){watch->fd, .read = true});
    EACH (peer, server->peers) {
        Connection *connection = &peer->connection;
        VEC_PUSH(sources, (Awaited){connection->fd, !connection->ended,
                                    connection_unsent(connection) > 0, false});
        eager |= connection_has_line(connection);
    }
    int due = eager ? 0 : watch_timeout(watch);
    wait_for_any(sources.items, sources.count, due < 0 ? IDLE_MS : LESSER(due, IDLE_MS));
}

static void flush_and_sweep(Server *server) {
    EACH (peer, server->peers) {
        Connection *connection = &peer->connection;
        connection_flush(connection);
        if (connection->error || (connection->ended && !connection_has_line(connection) &&
                                  !connection_unsent(connection)))
            peer_drop(server, peer, NULL, false);
    }
    VEC_KEEP(peer, server->peers, peer->connection.fd >= 0);
}

/* A match that has a clock does not wait for an absent player to fetch the result. */
static bool is_finished(const Server *server) {
    EACH (peer, server->peers)
        if (peer->guest.plays)
            return false;
    EACH (updates, server->seats)
        if (!updates->told_end && !server_has_bot(server, updates->seat) && !server->clock.started)
            return false;
    return engine_turn(match_engine(server->match))->over &&
           !campaign_may_go_on(match_engine(server->match));
}

static void on_reset(void *server, const Changes *grid) {
    (void)grid;
    ((Server *)server)->reset = true;
}

/* A client resends the command that killed the last host, which must not kill this one too. */
static void note_fatal_command(Server *server) {
    CommandTracker *tracker = server->tracker;
    if (tracker->in_command && match_saved_commands(server->match) == tracker->saved_before)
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
        turn_clock_tick(&server->clock, match);
        game_poll(server->game, false);
        server_publish(server);
        server_go_on(server);
        accept_peers(server);
        EACH (peer, server->peers) {
            receive(server, peer);
            server_answer(server, peer);
        }
        flush_and_sweep(server);
        server_enforce_clock(server);
        server_publish_players(server);
        server_let_bots_think(server, BOT_SLICE_MS);
        server_publish_players(server);
    }
    EACH (peer, server->peers)
        peer_drop(server, peer, *server->stop ? "the server is stopping" : "the match is over",
                  *server->stop);
    match->spectator = (Spectator){0};
    server_free_updates(server);
    VEC_FREE(server->last_players);
    free(server->fatal);
    VEC_FREE(server->peers);
}
