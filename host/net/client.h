/* A connection to a served match, which reconnects by itself. One command awaits a reply at a time.
 */
#ifndef HOST_NET_CLIENT_H
#define HOST_NET_CLIENT_H

#include "commands/command.h"
#include "net/connection.h"
#include "net/player_status.h"
#include "net/protocol.h"
#include "net/replica.h"
#include "view/screen.h"

#include <signal.h>

typedef struct Client {
    const char *server, *token;        /* as the player gave them */
    const volatile sig_atomic_t *stop; /* ends any wait */
    Address address;
    Connection connection;
    cJSON *welcome; /* the server's first message */
    bool plays;
    Replica replica;

    int64_t number; /* of the last command that the replica has had; -1 before any seat view */
    char view_id[VIEW_ID_LENGTH + 1];
    tw_name mover;            /* none once the game is over */
    bool current;             /* it is connected, and has the turn that goes with `number` */
    uint64_t news;            /* grows whenever any of this changes */
    double lost_at, retry_at; /* times; `lost_at` is 0 while it is connected */
    Report ending;            /* why it has given up, once it has */

    PlayerStatuses players; /* as of `players_at`, and in `players_arena` */
    double players_at;
    Arena players_arena;

    Text asked;         /* the line that awaits its reply, or nothing */
    const char *effect; /* "move", "undo" or "redo", as `stale` would name it once run; or null */
    bool resent;        /* it has been sent again, after reconnecting */
    bool answered;      /* `reply` is for client_take_reply */
    Reply reply;

    Text previewed;       /* the command that was last asked about, if nothing has happened since */
    cJSON *preview;       /* the answer to that, or null */
    bool preview_pending; /* an answer is on its way */
    uint64_t preview_count; /* how many have come */
} Client;

/* Waits for the server's welcome. Either way, the client needs closing. */
bool client_open(Client *client, const char *server, const char *token,
                 const volatile sig_atomic_t *stop, Report *report);
/* Waits until an empty match, which is to outlast the client, holds the seat view. */
bool client_attach(Client *client, Match *match, Report *report);
void client_close(Client *client);

/* Takes what has come, after waiting up to `wait_ms` for something, and reconnects if need be. */
void client_poll(Client *client, int wait_ms);
/* Sends a command, again if the connection breaks. It may be answered at once. */
void client_ask(Client *client, const char *line);
bool client_take_reply(Client *client, Reply *reply);
/* As preview_use, but worked out by the server. It adds nothing until the answer has come, which
 * `preview_count` tells; call it again then. In client_preview.c. */
void client_preview(Client *client, const Use *use, Arena *arena, Widgets *marks, Text *said);

/* client_players.c */
void client_take_players(Client *client, const cJSON *message);
/* The lines of TW_PLAYERS, with the time that is left just now. */
Widgets client_list_players(const Client *client, Arena *arena);

static inline bool client_has_move(const Client *client) {
    return client->current && client->plays && client->mover == client->replica.seat;
}

#endif
