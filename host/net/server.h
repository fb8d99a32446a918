/* Serving a match to clients over TCP. The server alone runs the rules, and never waits for one. */
#ifndef HOST_NET_SERVER_H
#define HOST_NET_SERVER_H

#include "bots/turns.h"
#include "net/connection.h"
#include "net/player_status.h"
#include "net/seat_updates.h"
#include "net/tokens.h"
#include "net/turn_clock.h"
#include "net/unseen_log.h"
#include "os/streams.h"

#include <signal.h>

typedef struct Peer {
    Connection connection;
    Address from;
    double since;       /* when it connected */
    Guest guest;        /* no seat until it has said hello */
    bool packed;        /* it has asked for packed views */
    bool wants_players; /* it has asked for the message `players` */
    bool knows_players; /* and has had the latest */
    size_t largest;     /* the most bytes that it has been sent at once */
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
    TurnClock clock;
    bool told_of_clock_file; /* that it cannot be written */
    Text last_players;       /* the last `players`, with no times in it */
    VEC(Peer) peers;         /* those that are dropped stay, closed, until the end of the round */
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
void server_go_on(Server *server); /* as game_go_on, and publishes the new level */
SeatUpdates *server_updates(Server *server, tw_name seat); /* null if there is no such seat */
bool server_has_bot(const Server *server, tw_name seat);
void server_free_updates(Server *server);
/* Makes a notice of any report, and frees it. */
void server_note_failure(Server *server, Report *report);
void peer_log(const Server *server, const Peer *peer, const char *event, const char *detail);
void peer_send(Server *server, Peer *peer, const char *lines);
/* With `retry`, the client is told that it may come back. With no reason, it is told nothing. */
void peer_drop(Server *server, Peer *peer, const char *why, bool retry);

/* server_players.c */

bool server_has_player(const Server *server, tw_name seat); /* who is connected */
bool server_is_late(const Server *server, tw_name seat);    /* it has a move, and no time */
/* Tells the clients that have asked for it who is connected, and their time, if that is news. */
void server_publish_players(Server *server);
void server_list_players(const Server *server, Reply *reply); /* answers the query `players` */

/* server_clock.c */

/* After a seat's move, and not an undo or a redo. */
void server_follow_move(Server *server, tw_name mover);
/* Starts the clock once all have joined. A seat whose time is up loses, or gets the stand-in. */
void server_enforce_clock(Server *server);
/* Lets a bot or the stand-in think, and publishes any move that it makes. */
void server_let_bots_think(Server *server, double ms);

/* server_answer.c: answers a peer's next line, if it has come. */
void server_answer(Server *server, Peer *peer);

#endif
