/* What the server sends unasked: each seat's updates, and the farewell to a peer that it drops. */
#include "net/server.h"

void peer_log(const Server *server, const Peer *peer, const char *event, const char *detail) {
    CLEANUP(arena_free) Arena arena = {0};
    print_line(stderr, "%s: %s%s %s%s", address_text(&arena, &peer->from),
               peer->guest.plays ? "" : "a watcher of ",
               names_text(&server->match->pool->names, peer->guest.seat), event, detail);
}

void peer_drop(Server *server, Peer *peer, const char *why, bool retry) {
    Connection *connection = &peer->connection;
    if (connection->fd < 0)
        return;
    if (why) {
        message_begin(&connection->out, "bye");
        json_string(&connection->out, "error", why);
        json_bool(&connection->out, "retry", retry);
        message_end(&connection->out);
    }
    connection_flush(connection);
    connection_close(connection);
    /* One that has not said hello is not logged, or anyone could fill the log. */
    if (peer->guest.seat)
        peer_log(server, peer, why ? "was dropped: " : "left", why ? why : "");
    peer->guest = (Guest){0};
}

enum { MOST_UNSENT = 1 << 20 };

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

void server_free_updates(Server *server) {
    EACH (updates, server->seats)
        updates_free(updates);
    VEC_FREE(server->seats);
}

void server_note_failure(Server *server, Report *report) {
    if (report->count)
        notices_add(&server->match->notices, true, "%s", report_text(report));
    report_free(report);
}

static void renew_updates(Server *server) {
    Match *match = server->match;
    Report report = {0};
    SeatUpdates fresh = {0};
    random_hex(fresh.view_id, VIEW_ID_LENGTH, &report);
    server_note_failure(server, &report);
    server_free_updates(server);
    EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT) {
        fresh.seat = seat->id;
        fresh.number = number_for_seat(&server->unseen, seat->id, server->number);
        VEC_PUSH(server->seats, fresh);
        updates_note_turn(&server->seats.items[server->seats.count - 1], match);
    }
    EACH (peer, server->peers)
        if (peer->guest.seat && !server_updates(server, peer->guest.seat))
            peer_drop(server, peer, "the game has this seat no longer", false);
}

/* Leaves the last command out of a seat's numbers if the seat saw nothing of it; returns whether it
 * did. A seat's own command always counts, or it could be run twice under one number. */
static bool hide_command(Server *server, const SeatUpdates *updates) {
    if (updates->seat == server->asker || updates_has_news(updates, server->match))
        return false;
    Report report = {0};
    bool hidden = unseen_log_add(&server->unseen, (Unseen){server->number, updates->seat}, &report);
    server_note_failure(server, &report);
    return hidden;
}

void server_publish(Server *server) {
    Match *match = server->match;
    text_cut(&match->said, 0);
    if (!server->reset && server->number == match_saved_commands(match))
        return;
    bool anew = server->reset || server->number + 1 != match_saved_commands(match);
    server->reset = false;
    server->number = match_saved_commands(match);
    if (anew)
        renew_updates(server);
    EACH (updates, server->seats) {
        if (!anew && hide_command(server, updates))
            continue;
        const int64_t told = anew ? -1 : updates->number;
        if (!anew)
            updates_follow(updates, match);
        Text news[2] = {{0}}; /* plain and packed */
        EACH (peer, server->peers) {
            if (peer->guest.seat != updates->seat)
                continue;
            Text *own = &news[peer->packed];
            if (!own->count)
                updates_catch_up(updates, match, told, anew ? "" : updates->view_id, peer->packed,
                                 own);
            peer_send(server, peer, text_string(own));
            peer_send(server, peer, updates_turn(updates, match, peer->guest.plays));
            peer->knows_players &= !server->clock.started; /* the command may have renewed a time */
        }
        VEC_FREE(news[false]);
        VEC_FREE(news[true]);
    }
}

void server_go_on(Server *server) {
    if (game_go_on(server->game))
        server_publish(server);
}
