/* A player at a window or a terminal: their state, and the files that act on it, each of which
 * calls only those before it. */
#ifndef HOST_UI_PLAYER_H
#define HOST_UI_PLAYER_H

#include "turn/refusal.h"
#include "ui/aim.h"
#include "ui/debugger/debugger.h"
#include "ui/selection.h"

/* What pressing a button does besides giving its command. */
typedef enum Press {
    PRESS_CLOSES, /* its popup, if it is on one */
    PRESS_STAYS
} Press;

/* A key or a click that waits for playback to catch up. A click keeps the cell, figure or command
 * that was under it at the time. */
typedef struct QueuedInput {
    Input input;
    tw_cell cell;
    tw_object object; /* of the figure that was clicked, or 0 */
    char *command;    /* or null */
    Press press;      /* of the button that has the command */
    tw_name front;    /* the popup or screen that was in front when it was made, or 0 */
    bool early;       /* it was made while the screen was behind the game */
} QueuedInput;

/* What the player is being asked before progress is lost. */
typedef struct Confirmation {
    char *command; /* which awaits a yes; null if nothing is asked */
    const char *text;
    int pointer_x, pointer_y; /* where the mouse was when it came up */
    bool clicked;
    tw_name over; /* the popup to go back to afterwards, or 0 */
} Confirmation;

typedef enum Leaving { STAYING, QUITTING, STARTING_NEW_GAME, LOADING_GAME } Leaving;

typedef struct Player {
    Session *session;
    View view;
    Debugger debugger;
    Arena scratch; /* emptied before each round of the loop */
    VEC(QueuedInput) queue;
    tw_name held_front;      /* the `front` of the last key to go down, which its repeats keep */
    char *repeat;            /* the command to give again, or null */
    tw_name repeat_seat;     /* the seat that gave it */
    const char *wait_reason; /* the prompt while the move is a bot's or elsewhere, or null */
    char *asked;             /* the command that a server has yet to answer, or null */
    uint64_t players_shown;  /* a digest of the list of players on the screen */
    uint64_t news;           /* the client's, as of the last poll */
    Aim aim;
    tw_cell last_aimed; /* the last pick of the last move that was aimed */
    Selection selection;
    tw_cell pointed; /* under the mouse: a cell or nowhere, and the box of a widget or none */
    Box pointed_box;
    bool looking;    /* a controller's right stick has put `pointed` where it is */
    tw_cell clicked; /* `pointed` at the last command: no preview until the mouse leaves it */
    Overlay overlay;
    Arena offers_arena, aim_arena;
    tw_name digits[10]; /* the ability that each was last given to */
    bool skips_checks;  /* a check has crashed the host, so none is run until the player asks */
    bool offers_stale, aim_stale;
    bool has_figures; /* the screen had some when picks were last offered */
    bool at_title;    /* the menu on which the game opened is still up */
    Confirmation confirmation;
    char *rebinding; /* the command that is to get the next key, or null */
    Leaving leaving;
} Player;

static inline Match *player_match(const Player *player) { return player->session->match; }

static inline const Catalog *player_catalog(const Player *player) {
    return player_match(player)->state->catalog;
}

/* The world as the player's seat sees it now, which playback may have yet to show. */
static inline const World *player_world(const Player *player) {
    return &match_seen(player_match(player))->world;
}

static inline const Content *player_content(const Player *player) {
    return catalog_content(player_catalog(player));
}

static inline PlayerSettings *player_settings(const Player *player) {
    return player->session->game->options.settings;
}

static inline void setting_store(Player *player, SettingsSection section, const char *key,
                                 const char *value) {
    settings_store(player_settings(player), section,
                   &(IniEntries){&(IniEntry){.key = key, .value = value}, 1, 1},
                   &player_match(player)->notices);
}

static inline const char *player_binding(const Player *player, const char *key) {
    return session_binding(player->session, key);
}

static inline bool player_key_gives(const Player *player, const char *key, const char *command) {
    const char *bound = player_binding(player, key);
    return bound && same(bound, command);
}

static inline void player_stop_repeating(Player *player) {
    free(player->repeat);
    player->repeat = NULL;
}

static inline void player_stop_aiming(Player *player) {
    aim_end(&player->aim);
    player->aim_stale = true;
}

/* Drops what was worked out from the match, whose objects or content may be others now. */
static inline void player_note_change(Player *player) {
    selection_forget_ids(&player->selection);
    aim_end(&player->aim);
    player->offers_stale = player->view.playback.dirty = true;
}

/* `unit` is one of the selection's, or 0 to let go. */
static inline void player_select(Player *player, tw_object unit) {
    player_stop_aiming(player);
    selection_set(&player->selection, player->session, unit);
    player->offers_stale = true;
}

static inline bool player_uses_pad(const Player *player) {
    return player->view.canvas.screen->pad_in_use;
}

static inline bool player_uses_touch(const Player *player) {
    return screen_is_touched(player->view.canvas.screen);
}

/* The prompt for picking among cells or figures. */
static inline const char *how_to_pick(Player *player, const char *what) {
    return arena_format(&player->aim_arena,
                        player_uses_pad(player) ? TW_WORDS("%s: choose with the D-pad, and press A")
                        : player_uses_touch(player)
                            ? TW_WORDS("%s: tap to choose")
                            : TW_WORDS("%s: click, or use the arrows and Return"),
                        what);
}

static inline bool key_confirms(const char *key) { return is_among(key, " return space "); }

/* The key of a list's entry: "1" to "0", and null after those. */
static inline const char *digit_key(Arena *arena, size_t index) {
    return index < 10 ? arena_format(arena, "%zu", (index + 1) % 10) : NULL;
}

/* The one that has a command for this key, or null. */
static inline const tw_widget *widget_of_key(const Widgets *widgets, const char *key) {
    EACH (widget, *widgets)
        if (widget->command && widget->key && same(widget->key, key))
            return widget;
    return NULL;
}

/* key_list.c. The first key of the keyboard, or of a controller, that has just this command. */
const char *key_bound_to(const Player *player, const char *command, bool of_pad); /* or null */
/* How a binding is named on the device that the player is using; null if it is of the other. A
 * controller gives a key by the button that stands in for it, so with no such button that is "", as
 * it is by touch. */
const char *key_in_use(Player *player, const Binding *binding);
bool binding_is_of_use(const Player *player, const Binding *binding); /* to this player, now */
void key_list_make(Player *player); /* fills the overlay's `keys` */

/* move_buttons.c: updates the selection, and fills the overlay with a button for each ability or
 * option, and the list of keys. This and those that make marks run plugins' checks. */
void move_buttons_make(Player *player);
bool ability_has_button(const Player *player, const Ability *ability);
/* What to show for the refusal that an ability's checks have just given. If they failed, the error
 * becomes a notice too. */
const char *refusal_to_show(Player *player, const char *refusal);
/* selection_marks.c */
const char *player_preview(Player *player, const Use *use); /* marks it; returns its messages */
void selection_mark_unit(Player *player);
void selection_marks_make(Player *player); /* and the prompt */
/* aim_marks.c: the marks, the list and the prompt of aiming and of the selection. */
void aim_marks_make(Player *player);

/* slot_commands.c */
bool slot_load(Player *player, const char *rest, Report *report);
bool slot_save(Player *player, const char *name, Report *report);
bool slot_delete(Player *player, const char *rest, Report *report);
/* What to ask before a line that replaces or deletes a slot, and its name; null for any other. */
const char *slot_question(const Session *session, const char *line, const char **name);

/* confirmation.c */
/* If a line would lose progress, asks the player about it and returns true. */
bool confirmation_ask(Player *player, const char *line);
/* Whether a click is only the second of a double click that brought the question up. */
bool confirmation_absorbs(Player *player, const Input *click);
/* Adds the question to the overlay, or forgets it if its popup has been closed. */
void confirmation_show(Player *player, Overlay *overlay);

/* player_keys.c */
/* Makes the catalog's `keys` anew. A chosen key whose command is no action of the game has no
 * effect, and nor has a fixed one. */
void player_keys_apply(Player *player);
/* Whether a key opens the menu or works the cursor, so that the player cannot give it another use.
 */
bool key_is_fixed(const Content *content, const char *key);
/* By the game's own [keys] or panels, and not as one that every game has or as an ability's digit.
 */
bool player_key_is_games(const Player *player, const char *key);
bool player_key_is_bound(const Player *player, const char *key); /* in any of those ways */

/* rebinding.c. These and the next take what follows the verb of a `view` command. */
bool rebinding_begin(Player *player, const char *rest, Report *report);
/* Whether an action was waiting for its key, and so has taken the input. */
bool rebinding_take(Player *player, const Input *input);
Widgets rebinding_list(const Player *player, Arena *arena);

/* mod_switches.c */
bool mod_switch(Player *player, const char *rest, Report *report);
Widgets mod_switch_list(const Player *player, Arena *arena);

/* settings_commands.c */
/* Puts the player's keys, language and fullscreen in force, once for each catalog. */
void settings_follow(Player *player);
bool setting_change(Player *player, SettingId id, const char *word, Report *report);
bool setting_set(Player *player, const char *rest, Report *report);
Widgets player_list_settings(void *player, tw_listing listing, Arena *arena); /* for a Lister */

/* view_commands.c. `line` is what follows "view". Some stand for a command of the game's, such as
 * an undo: they put it in `then` for the caller to give. */
bool view_command(Player *player, const char *line, const char **then, Report *report);

/* submit.c */
/* Any line: one for the view, a `use` to be aimed, or a command. False if it was refused. */
bool player_give(Player *player, const char *line, bool typed);
/* Gives the move that has been aimed, if it is complete. */
void player_give_aimed(Player *player);
/* Gives the first of a key's alternatives that is not refused. */
void player_press(Player *player, const char *key, const char *binding);
/* Gives the first of a binding's alternatives that makes sense at a cell. */
void player_click(Player *player, const char *binding, tw_cell cell);
/* Acts on what a server has sent: a change of the game, a preview, or the reply to a command. */
void player_poll_server(Player *player);

/* picks.c */
/* Notes in the overlay which figures can be picked. It runs plugins' checks. */
void picks_offer(Player *player);
/* Picks an object or puts it back, and gives the move if that completes one. */
void picks_toggle(Player *player, tw_object object);
/* The arrows go from one figure that can be picked to the next, and Return or Space picks it. */
void picks_take_key(Player *player, const char *key);

/* menu_input.c */
Press press_of(const tw_widget *widget);
void menu_press(Player *player, const char *command, Press press); /* gives a button's command */
/* Whether the entry that has the focus has taken a key. */
bool menu_type(Player *player, const Input *input);
void menu_slide(Player *player, const tw_widget *slider, bool up); /* by one step */
void menu_start_typing(View *view, const tw_widget *entry);
/* Whether a key works the popup or the screen, whatever it is bound to. */
bool menu_needs_key(const View *view, const char *key);
/* Whether the popup or the screen has taken a key. */
bool menu_take_key(Player *player, const char *key, bool early);

/* selection_input.c. False for a key, or a button of the mouse, that it has no use for. */
bool selection_take_key(Player *player, const char *key);
/* Acts on a mouse's button at a cell, for the aim, the selection or the button's binding. */
void player_click_button(Player *player, const char *button, tw_cell cell);

/* pad_input.c */
/* Notes whether the player has taken up a controller, or gone back to the keys or the mouse. */
void pad_notice_use(Player *player, const Input *input);
/* Acts on a controller's button and returns true; or else leaves in `input` the key that it means.
 */
bool pad_take_button(Player *player, Input *input);

/* sprite_pick.c. The cell that the player means by a pixel of `cell`. That is `cell` if it can be
 * picked; else the cell of the nearest unit or target whose sprite is there, if there is one. */
tw_cell sprite_pick(const Player *player, tw_cell cell, int x, int y);

/* input.c */
/* Acts on an input at once, or queues it until playback has caught up. */
void player_receive(Player *player, const Input *input);
void player_take_queued(Player *player); /* acts on the oldest that is queued */

/* screen_seat.c. A Player must not move. With `at_title`, they start at the game's menu. */
void player_begin(Player *player, Session *session, Screen *screen, bool at_title);
/* One round of the main loop, which waits only in Screen.wait. False once the player is leaving. */
bool player_step(Player *player);
Leaving player_end(Player *player);

#endif
