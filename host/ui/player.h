/* The seat at a window or a terminal: what its input, its offers and its commands share. */
#ifndef HOST_UI_PLAYER_H
#define HOST_UI_PLAYER_H

#include "ui/aim.h"
#include "ui/debugger.h"
#include "ui/session.h"

/* Something that the player did, which waits until playback has caught up. A click has become the
 * cell or the command that was under it then. */
typedef struct Intent {
    Input input;
    tw_cell cell;
    char *command; /* or null */
    bool early;    /* before the player could see what it would meet */
} Intent;

enum { QUESTION_WIDGETS = 5 };

/* What the player is being asked before progress is lost. */
typedef struct Question {
    char *command; /* which awaits a yes; null if nothing is asked */
    const char *text;
    tw_widget widgets[QUESTION_WIDGETS];
    int pointer_x, pointer_y; /* where the mouse was when it came up */
    bool clicked;
} Question;

typedef struct Player {
    Session *session;
    Stage stage;
    Debugger debugger;
    VEC(Intent) intents;
    char *repeat;         /* the command to give again, or null */
    tw_name traveller;    /* the seat that gave it */
    const char *thinking; /* the prompt while the move is a bot's or elsewhere, or null */
    char *asked;          /* the command that a server has yet to answer, or null */
    uint64_t news;        /* as of the last look at the client */
    Aim aim;
    tw_cell pointed; /* under the mouse: a cell or nowhere, and the box of a widget or none */
    Box pointed_box;
    tw_cell clicked; /* where it was at the last command, which gets no preview until it leaves */
    Overlay overlay;
    Arena offers_arena, aim_arena;
    tw_name digits[10]; /* the ability that each was last given to */
    bool wary;          /* a check has crashed the host, so none is run until the player asks */
    bool offers_stale, aim_stale;
    bool at_title; /* the menu on which the game opened is still up */
    Question question;
    Leaving leaving;
} Player;

static inline Match *player_match(const Player *player) { return player->session->match; }

static inline const Catalog *player_catalog(const Player *player) {
    return player_match(player)->state->catalog;
}

/* submit.c */

/* Any line: one for the view, a `use` to be aimed, or a command. False if it was refused. */
bool player_give(Player *player, const char *line, bool typed);
/* The same for one that the player has been asked about. */
void player_give_confirmed(Player *player, const char *line);
/* Acts on a server's reply to a line, and frees it. */
void player_hear(Player *player, const char *line, Reply *reply);
/* Gives the move that has been aimed, if it is complete. */
void player_fire(Player *player);
/* Gives the first of a key's alternatives that is not refused. */
void player_press(Player *player, const char *key, const char *binding);
/* Gives the first of a binding's alternatives that makes sense at a cell. */
void player_click(Player *player, const char *binding, tw_cell cell);
/* The ability of a line that starts "use NAME", or null. `words` gets what follows. */
const Ability *ability_of_line(const Catalog *catalog, Arena *arena, const char *line,
                               Words *words);

/* input.c */

/* Acts on an input at once, or keeps it for later. */
void player_receive(Player *player, const Input *input);
/* Acts on the oldest that was kept. */
void player_take_intent(Player *player);

/* question.c */

/* If a line would lose progress, asks the player about it and returns true. */
bool question_ask(Player *player, const char *line);
/* Whether a click is the second of a double click that brought the question up, and so no answer.
 */
bool question_absorbs(Player *player, const Input *click);
/* Adds the question to the overlay, or forgets it if its popup has been closed. */
void question_show(Player *player, Overlay *overlay);

/* remote_seat.c */
void remote_take_news(Player *player);

/* view_commands.c. `line` is what follows "view". */
bool view_command(Player *player, const char *line, Report *report);

const char *digit_key(Arena *arena, size_t index); /* "1" to "0"; null after those */

/* offers.c and aim_marks.c: the overlay's shares. Both run plugins' checks. */
void offers_make(Player *player);
void aim_show(Player *player);

#endif
