/* The seats at other machines: an authoritative host that never waits for any of them. */
#ifndef HOST_NET_SERVER_H
#define HOST_NET_SERVER_H

#include "bots/turns.h"
#include "net/connection.h"
#include "net/seat_updates.h"
#include "net/tokens.h"
#include "net/unseen_log.h"
#include "open_game/game.h"
#include "os/streams.h"

#include <signal.h>

typedef struct Peer {
    Connection connection;
    Address from;
    double since;
    Guest guest;    /* no seat until it has said hello */
    size_t largest; /* of what it has been sent at once */
} Peer;

typedef struct Server {
    OpenGame *game;
    Match *match; /* the game's */
    Thinker *thinker;
    CommandTracker *tracker;
    const volatile sig_atomic_t *stop; /* not 0 once a signal has asked the host to end */
    int listener;
    Tokens tokens;
    UnseenLog unseen;
    VEC(Peer) peers; /* those that are dropped stay, closed, until the end of the round */
    VEC(SeatUpdates) seats;
    int64_t number; /* of the last command that the seats have had */
    tw_name asker;  /* the seat whose client gave the command that is being published, or 0 */
    bool reset;     /* the views are new ones */
    char *fatal;    /* the command that killed the last host, until it is given again */
} Server;

/* server.c. Serves until the game is over and its players have left. */
void server_run(Server *server);
/* Tells each client what its seat has seen since the last call. */
void server_publish(Server *server);
SeatUpdates *server_updates(Server *server, tw_name seat); /* null if there is no such seat */
bool server_has_bot(const Server *server, tw_name seat);
void peer_send(Server *server, Peer *peer, const char *lines);
/* With `retry`, the client is told that it may come back. With no reason, it is told nothing. */
void peer_drop(Server *server, Peer *peer, const char *why, bool retry);

/* server_lines.c: answers a peer's next line, if it has come. */
void server_answer(Server *server, Peer *peer);

#endif
