/* The seats at other machines: an authoritative host that never waits for any of them. */
#ifndef HOST_NET_SERVER_H
#define HOST_NET_SERVER_H

#include "net/feed.h"
#include "net/link.h"
#include "net/numbering.h"
#include "net/tokens.h"
#include "open_game/game.h"
#include "ui/session.h"

typedef struct Caller {
    Link link;
    Address from;
    double since;
    Guest guest;    /* no seat until it has said hello */
    size_t largest; /* of what it has been sent at once */
} Caller;

typedef struct Server {
    Session *session;
    int listener;
    Tokens tokens;
    Numbering numbering;
    VEC(Caller) callers; /* those that are dropped stay, closed, until the end of the round */
    VEC(Feed) feeds;
    int64_t number; /* of the last command that the feeds have had */
    tw_name asker;  /* the seat whose client gave the command that is being published, or 0 */
    bool reset;     /* the views are new ones */
    char *fatal;    /* the command that killed the last host, until it is given again */
} Server;

/* server.c. Serves until the game is over and its players have left. */
void server_run(Server *server);
/* Tells each client what its seat has seen since the last call. */
void server_publish(Server *server);
Feed *server_feed(Server *server, tw_name seat); /* null if there is no such seat */
bool server_has_bot(const Server *server, tw_name seat);
void caller_send(Server *server, Caller *caller, const char *lines);
/* With `retry`, the client is told that it may come back. With no reason, it is told nothing. */
void caller_drop(Server *server, Caller *caller, const char *why, bool retry);

/* server_lines.c: answers a caller's next line, if it has come. */
void caller_attend(Server *server, Caller *caller);

#endif
