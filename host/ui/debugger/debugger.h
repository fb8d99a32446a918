/* The debugger: the queue, an inspector and the plugins' times beside the board, and under it the
 * history and a console. It changes the game only by commands. */
#ifndef HOST_UI_DEBUGGER_DEBUGGER_H
#define HOST_UI_DEBUGGER_DEBUGGER_H

#include "commands/command.h"
#include "view/view.h"

typedef enum Tab { TAB_QUEUE, TAB_OBJECT, TAB_PLUGINS, TAB_GAME, TAB_COUNT } Tab;

typedef struct PluginTime {
    double last, total; /* in milliseconds */
} PluginTime;

/* Zeroed is new. */
typedef struct Debugger {
    Tab tab;
    tw_object inspected;
    Arena arena; /* of its widgets */

    Meter meter;
    VEC(PluginTime) times; /* by the plugin's name; the host's are first */
    size_t turns;          /* that have been timed */

    bool typing; /* the console has the keys */
    Text line;
    size_t caret;
    Notices output;
    size_t answered; /* how many of its lines are of the last command typed */
    size_t scrolled; /* how many lines of output are below those shown */
    Notices history;
    size_t recalled; /* how far back in it */
} Debugger;

void debugger_free(Debugger *debugger);
bool debugger_choose_tab(Debugger *debugger, const char *name);
/* Inspects an object at a cell: the next, if one there is inspected already. */
void debugger_inspect_cell(Debugger *debugger, View *view, tw_cell cell);
/* Called before and after each command. */
void debugger_start_timing(Debugger *debugger, Match *match, bool wanted);
void debugger_stop_timing(Debugger *debugger, Match *match, bool ok);
/* Adds itself to an overlay, with widgets that last until the next call. */
void debugger_show(Debugger *debugger, const View *view, Overlay *overlay);

/* inspector.c */
void inspector_show(Arena *arena, const World *world, tw_object object, Widgets *widgets);

/* console.c */
void debugger_print(Debugger *debugger, const char *lines, bool bad);
/* Gives the console the keys, and a line to be finished. */
void debugger_offer_line(Debugger *debugger, const char *line);
/* False if the key is not the console's. A line that is entered is in the arena. */
bool debugger_type(Debugger *debugger, Match *match, const Input *input, Arena *arena,
                   const char **entered);
void debugger_show_console(Debugger *debugger, size_t lines, Widgets *widgets);

/* completion.c: the words that could end a line, whose last word is the start of them. */
Words completions(Match *match, const char *line, Arena *arena);

#endif
