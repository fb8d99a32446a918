/* What the script, the prompt and the screen share: the match, local or at a server, and giving it
 * commands. */
#ifndef HOST_UI_SESSION_H
#define HOST_UI_SESSION_H

#include "bots/turns.h"
#include "net/client.h"
#include "os/streams.h"
#include "ui/line_input.h"
#include "view/terminal/terminal.h"
#include "view/view.h"

#include <signal.h>

/* What a player's screen keeps through a crash of the host. Zeroed is a fresh start. */
typedef struct ScreenState {
    ViewState view;
    TerminalModes terminal;
    bool in_overlay; /* the screen is asking which abilities are legal */
} ScreenState;

/* What the player is told of the game's saves, and which of them they ask for. */
typedef struct SaveMenu {
    Widgets while_untouched, once_played; /* TW_SAVES, before and after the match's first command */
    size_t loadable;                      /* how many buttons each has */
    size_t chosen;                        /* from 0, once the player leaves with LOADING_GAME */
    Pictures pictures;                    /* that the buttons name */
    const char *picture; /* where that of the match's own autosave belongs, or null */

    /* For the slots. The last two make the menu anew, and so free what it held. */
    bool (*has_slot)(void *games, const char *name);
    bool (*write_slot)(void *games, const char *name, Report *report);
    bool (*delete_slot)(void *games, size_t index, Report *report);
    void *games;
    /* Set by the screen: writes a thumbnail of the game, if it is in a window. */
    void (*photograph)(void *player, const char *path);
    void *player;
} SaveMenu;

typedef struct Session {
    OpenGame *game;
    Match *match;                /* the game's */
    volatile sig_atomic_t *stop; /* not 0 once a signal has asked the host to end */
    CommandTracker *tracker;     /* these three outlive a crash of the host */
    ScreenState *screen_state;
    LineInput *lines;
    FILE *out; /* for results; a plugin's own printing goes to standard error */
    bool json;
    bool at_prompt; /* a person reads what is printed, and no script */
    Thinker thinker;
    Client *client;  /* null unless the match is a server's, of which `match` is then a replica */
    SaveMenu *saves; /* null unless a player at a screen can start or load another game */
} Session;

/* Runs a command. If it is the one that killed the last host, it is reported as failed instead. */
void session_command(Session *session, const char *line, Reply *reply);
/* An English text as this player reads it, for printing. */
const char *session_words(const Session *session, Arena *arena, const char *text);
/* Prints the match's notices on standard error, and forgets them. A prompt has only those that a
 * screen would show. */
void session_print_notices(Session *session);
/* For a client: waits for its move or the end of the game. A watcher does not wait. */
void session_await_move(Session *session);
/* The command that makes a move which has been aimed. */
const char *session_move_command(const Session *session, const Move *move, Arena *arena);
/* Fills an empty list with the seat's legal uses of one ability, or with null of all. For this and
 * the next two, a client takes the server's word. */
void session_legal_uses(const Session *session, const Ability *only, Moves *moves);
bool session_has_ability(const Session *session, tw_object actor, const Ability *ability);
/* Why an actor, or with 0 the seat, has no use of an ability, in a player's words. */
const char *session_refusal(const Session *session, tw_object actor, const Ability *ability,
                            Arena *arena);
/* How a command names an object on the board. A client's ids mean nothing to its server. */
const char *session_object_word(const Session *session, tw_object object, Arena *arena);
/* The command that [keys] gives a key, or null. */
const char *session_binding(const Session *session, const char *key);
/* Whether a move has been made, and the game has more to come. */
bool session_under_way(const Session *session);
/* Whether the match is as a new game would be. */
bool session_untouched(const Session *session);
Widgets session_saves(const Session *session); /* the listing TW_SAVES */
/* What a new game would keep or replace, as a sentence; or null. */
const char *session_new_game_note(const Session *session);
bool session_new_game_loses(const Session *session); /* an old autosave, or a match that has none */
/* What to ask a person before giving a line that would lose progress; null for any other line. */
const char *session_question(const Session *session, const char *line);

#endif
