/* What every seat at this machine shares: the match, and what must outlive a crash of the host. */
#ifndef HOST_UI_SESSION_H
#define HOST_UI_SESSION_H

#include "bots/bot.h"
#include "commands/command.h"
#include "net/client.h"
#include "os/streams.h"
#include "view/stage.h"
#include "view/terminal/terminal.h"

#include <signal.h>
#include <stdio.h>

enum { LONGEST_LINE = 1 << 20 };

/* In memory that a supervisor hands from one host to the next. Zeroed is a fresh start. */
typedef struct RestartState {
    volatile sig_atomic_t stop; /* a signal has asked the host to end */
    uint64_t progress;          /* inputs taken, by which restarts are bounded */
    bool any_failed;
    bool stepping;
    ViewState view;
    TerminalModes terminal;

    bool in_overlay; /* the screen is asking which abilities are legal */
    bool in_bot;
    bool in_command;
    int64_t saved_before; /* how many commands the save had when this one began */
    char command[4096];
    char opener[4096]; /* the same, or in step mode the command that is being stepped through */
    char fault[2048];  /* why the last host died; "" once that has been told */

    int32_t line;     /* how many have been finished */
    int32_t line_run; /* the last, from 1, whose command has been run */
    bool ended, after_cr, overlong;
    size_t start, end; /* of what is unread in `input` */
    char input[LONGEST_LINE + 1];
} RestartState;

/* What the player is told of the game's saves, and which of them they ask for. */
typedef struct SaveMenu {
    Widgets while_untouched, once_played; /* TW_SAVES, before and after the match's first command */
    size_t loadable;                      /* how many buttons each has */
    size_t chosen;                        /* from 0, once the player leaves with LOADING_GAME */
} SaveMenu;

typedef struct Session {
    Match *match;
    RestartState *restart_state;
    FILE *out; /* for results; a plugin's own printing goes to standard error */
    bool json;
    Thinker thinker;
    Client *client;  /* null unless the match is a server's, of which `match` is then a mirror */
    SaveMenu *saves; /* null unless a player at a screen can start or load another game */
} Session;

/* Runs a command. If it is the one that killed the last host, it is reported as failed instead. */
void session_command(Session *session, const Guest *guest, const char *line, Reply *reply);
/* Prints the match's notices on standard error, and forgets them. */
void session_print_notices(Session *session);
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

/* bot_seat.c */

/* Keeps the view with the local players. */
void session_watch(Session *session);
/* "white (mcts)", or null if no bot is to move. */
const char *session_bot_to_move(const Session *session, Arena *arena);
Thinking session_think(Session *session, double ms);
/* As command_run, but it makes no move for a bot, and a bare undo or redo passes over bots' moves.
 */
void session_command_beside_bots(Session *session, const Guest *guest, const char *line,
                                 const char *fault, Reply *reply);

/* remote_seat.c, for a session that has a client. The first two wait. */

void remote_command(Session *session, const char *line, Reply *reply);
void remote_await_move(Session *session); /* or the end of the game; a watcher does not wait */
/* Why the player cannot move just now, or null. */
const char *remote_status(const Client *client, Arena *arena);

/* line_seat.c and prompt_seat.c. These return the exit status. */

/* Commands from a script's text, or with none from standard input. */
int seat_script(Session *session, const char *path, const char *text);
/* The same for a person, with the map and a prompt. */
int seat_prompt(Session *session);

/* player.c */

typedef enum Leaving { STAYING, QUITTING, STARTING_NEW_GAME, LOADING_GAME } Leaving;

/* Keys and clicks, from the game's menu on if `at_title`. */
Leaving seat_player(Session *session, Screen *screen, bool at_title);
/* Shows a stage until it is idle and a while longer; false if the viewer has had enough. */
bool stage_watch(Stage *stage, const RestartState *restart_state, double linger_ms,
                 const char *prompt);

#endif
