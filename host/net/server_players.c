/* Who is connected, and the time that they have left: the message `players`, and the query. */
#include "net/server.h"

bool server_has_player(const Server *server, tw_name seat) {
    EACH (peer, server->peers)
        if (peer->guest.plays && peer->guest.seat == seat)
            return true;
    return false;
}

bool server_is_late(const Server *server, tw_name seat) {
    return server->clock.started && !server_has_bot(server, seat) &&
           seat_has_move(match_engine(server->match), seat) &&
           !turn_clock_left_ms(&server->clock, seat);
}

static PlayerStatus status_of(const Server *server, tw_name seat) {
    const Catalog *catalog = server->match->state->catalog;
    const Controller *stand_in = server->thinker->stand_in;
    const bool is_bots = server_has_bot(server, seat);
    const bool to_move = seat_has_move(match_engine(server->match), seat);
    const bool timed = server->clock.turn_ms && to_move && !is_bots;
    return (PlayerStatus){
        .seat = catalog_text(catalog, seat),
        .bot = is_bots ? seating_find(server->thinker->seating, catalog, seat)->name : NULL,
        .stand_in = stand_in && server_is_late(server, seat) ? stand_in->name : NULL,
        .connected = server_has_player(server, seat),
        .to_move = to_move,
        .running = timed && server->clock.started,
        .ms_left = timed ? turn_clock_left_ms(&server->clock, seat) : -1};
}

static void write_players(Text *out, const char *key, const Server *server, bool with_times) {
    json_array(out, key);
    EACH (updates, server->seats) {
        const PlayerStatus status = status_of(server, updates->seat);
        json_object(out, NULL);
        json_string(out, "seat", status.seat);
        json_string(out, "bot", status.bot);
        json_bool(out, "connected", status.connected);
        json_bool(out, "to_move", status.to_move);
        if (status.ms_left >= 0) {
            json_integer(out, "ms_left", with_times ? status.ms_left : 0);
            json_bool(out, "running", status.running);
        }
        if (status.stand_in)
            json_string(out, "stand_in", status.stand_in);
        json_object_end(out);
    }
    json_array_end(out);
}

void server_list_players(const Server *server, Reply *reply) {
    CLEANUP(arena_free) Arena arena = {0};
    write_players(&reply->json, NULL, server, true);
    EACH (updates, server->seats) {
        const PlayerStatus status = status_of(server, updates->seat);
        text_format(&reply->text, "%s%s: %s", reply->text.count ? "\n" : "", status.seat,
                    player_status_text(&status, &arena));
    }
    reply->ok = true;
}

/* Clients count the time down by themselves, so its passing is no news. */
void server_publish_players(Server *server) {
    CLEANUP(vec_free) Text state = {0};
    CLEANUP(vec_free) Text message = {0};
    write_players(&state, NULL, server, false);
    if (!same(text_string(&state), text_string(&server->last_players))) {
        text_cut(&server->last_players, 0);
        text_add(&server->last_players, text_string(&state));
        EACH (peer, server->peers)
            peer->knows_players = false;
    }
    EACH (peer, server->peers) {
        if (!peer->guest.seat || !peer->wants_players || peer->knows_players)
            continue;
        if (!message.count) {
            message_begin(&message, "players");
            write_players(&message, "players", server, true);
            message_end(&message);
        }
        peer->knows_players = true;
        peer_send(server, peer, text_string(&message));
    }
}
