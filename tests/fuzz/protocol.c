/* The targets that read the protocol, on either side. Their only sockets are pairs of their own. */
#include "base/json.h"
#include "fuzz.h"
#include "match/seat_views.h"
#include "net/client.h"
#include "net/server.h"

#include <unistd.h>

enum { LARGEST_INPUT = 1 << 16 }; /* which a socket's buffer holds */

/* A connection on which the input has arrived. Returns the other end. */
static int connection_with(Connection *connection, Bytes input) {
    int ends[2];
    size_t size = LESSER(input.size, LARGEST_INPUT);
    PROMISE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0 &&
                write(ends[1], input.bytes, size) == (ssize_t)size,
            "there is no socket pair");
    shutdown(ends[1], SHUT_WR);
    *connection = (Connection){.fd = ends[0]};
    return ends[1];
}

static void check_sent(Connection *connection, Arena *arena) {
    const Words lines = split(arena, text_string(&connection->out), "\n");
    EACH (line, lines)
        PROMISE(is_json_line(*line), *line);
    text_cut(&connection->out, 0);
}

static bool serve(Server *server, Bytes input, Arena *arena) {
    Match *match = server->match;
    const Decl *seat = catalog_nth(match->state->catalog, TW_SPACE_SEAT, 0);
    VEC_PUSH_IN(arena, server->tokens,
                (Token){{seat->id, true}, "00000000000000000000000000000001"});
    VEC_PUSH_IN(arena, server->tokens,
                (Token){{seat->id, false}, "00000000000000000000000000000002"});
    VEC_REACH_IN(arena, server->peers, 0);
    Peer *peer = server->peers.items;
    int other_end = connection_with(&peer->connection, input);
    match_watch_as(match, seat->id);
    server_publish(server);
    connection_receive(&peer->connection);
    while (connection_has_line(&peer->connection)) {
        server_answer(server, peer);
        check_sent(&peer->connection, arena);
    }
    bool seated = peer->guest.seat;
    connection_close(&peer->connection);
    close(other_end);
    server_free_updates(server);
    return seated;
}

/* The input is what a client sends. */
bool fuzz_server(Bytes input, Arena *arena) {
    static CommandTracker tracker;
    const Table table = {.game = SMALL_GAME, .override = "game.debug=off", .served = true};
    Match *match = table_restart(&table);
    OpenGame *game = match->loader.data;
    Report report = {0};
    const char *path = build_store_path(game->reloader.store, arena, 0, "save");
    game->save = save_open(path, SAVE_SCRATCH, match->pool, &report);
    PROMISE(game->save, report_text(&report));
    Thinker thinker = {.seating = &(const Seating){0}};
    bool seated = serve(
        &(Server){
            .game = game, .match = match, .thinker = &thinker, .tracker = &tracker, .reset = true},
        input, arena);
    save_close(game->save);
    game->save = NULL;
    unlink(path);
    return seated;
}

static void look_at(const Replica *replica) {
    Text map = {0};
    map_print(&map, &match_engine(replica->match)->world, 0);
    VEC_FREE(map);
    EACH (offered, replica->offered)
        EACH (move, offered->moves)
            PROMISE(replica_command(replica, &move->use), offered->ability->decl.name);
}

/* The input is what a server sends. The client has a command out, and has been told to stop, so
 * that it reads what has come and never dials again. */
bool fuzz_client(Bytes input, Arena *arena) {
    static const sig_atomic_t stop = 1;
    Match *match = table_match(&(const Table){.game = SMALL_GAME, .override = "game.debug=off"});
    Catalog *catalog = table_rebuild(match, (Bytes){"", 0});
    match->state = state_new(catalog, NULL);
    Client client = {"input", "", &stop, .plays = true, .number = -1};
    int other_end = connection_with(&client.connection, input);
    Report report = {0};
    client_ask(&client, "use wait");
    client_poll(&client, 0);
    if (client.welcome && client.connection.fd >= 0) {
        client_attach(&client, match, &report);
        look_at(&client.replica);
    }
    PROMISE(!client.reply.json.count || is_json_line(text_string(&client.reply.json)),
            text_string(&client.reply.json));
    json_get_text(arena, client.preview, "text");
    bool has_view = client.number >= 0;
    client_close(&client);
    close(other_end);
    report_free(&report);
    return has_view;
}
