/* Serving a match to clients over TCP. The server alone runs the rules, and never waits for one. */
#ifndef HOST_NET_SERVER_H
#define HOST_NET_SERVER_H

#include "bots/turns.h"
#include "net/connection.h"
#include "net/seat_updates.h"
#include "net/tokens.h"
#include "net/unseen_log.h"
#include "os/streams.h"

#include <signal.h>

typedef struct Peer {
    Connection connection;
    Address from;
    double since;   /* when it connected */
    Guest guest;    /* no seat until it has said hello */
    bool packed;    /* it has asked for packed views */
    size_t largest; /* the most bytes that it has been sent at once */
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
    int64_t number; /* the save's number for the last command that was published */
    tw_name asker;  /* the seat whose client gave the command that is being published, or 0 */
    bool reset;     /* the match has new seat views, which must be sent whole */
    char *fatal;    /* the command that killed the last host, until it is given again */
} Server;

/* server.c. Serves until the game is over and its players have left. */
void server_run(Server *server);

/* server_send.c */

/* Tells each client what its seat has seen since the last call. */
void server_publish(Server *server);
SeatUpdates *server_updates(Server *server, tw_name seat); /* null if there is no such seat */
bool server_has_bot(const Server *server, tw_name seat);
void server_free_updates(Server *server);
void peer_log(const Server *server, const Peer *peer, const char *event, const char *detail);
void peer_send(Server *server, Peer *peer, const char *lines);
/* With `retry`, the client is told that it may come back. With no reason, it is told nothing. */
void peer_drop(Server *server, Peer *peer, const char *why, bool retry);

/* server_answer.c: answers a peer's next line, if it has come. */
void server_answer(Server *server, Peer *peer);

#endif
