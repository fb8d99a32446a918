/* How the `view ...` commands are written. ui/ runs them; they are described here so that a game's
 * keys and buttons can be checked without a screen. */
#ifndef HOST_COMMANDS_VIEW_SYNTAX_H
#define HOST_COMMANDS_VIEW_SYNTAX_H

#include "content/setting_types.h"

typedef enum ViewVerb {
    VIEW_ZOOM,
    VIEW_SPEED,
    VIEW_SKIP,
    VIEW_FOLLOW,
    VIEW_TURN,
    VIEW_OPEN,
    VIEW_CLOSE,
    VIEW_PAGE,
    VIEW_FOCUS,
    VIEW_SELECT,
    VIEW_POINT,
    VIEW_PICK,
    VIEW_CONFIRM,
    VIEW_NEW,
    VIEW_LOAD,
    VIEW_SAVE,
    VIEW_DELETE,
    VIEW_SET,
    VIEW_BIND,
    VIEW_MOD,
    VIEW_QUIT,
    VIEW_SCREENSHOT,
    VIEW_DEBUGGER,
    VIEW_INSPECT,
    VIEW_CONSOLE,
    VIEW_STEPPING,
    VIEW_SEEK,
    VIEW_REVEAL,
    VIEW_VERB_COUNT
} ViewVerb;

typedef struct ViewSyntax {
    const char *name, *usage;
    bool debug;    /* barred by [game] debug = off */
    bool verbatim; /* its argument is a text, whose case matters */
} ViewSyntax;

extern const ViewSyntax view_syntax[VIEW_VERB_COUNT];

/* Null if a line is not for the view; or else what follows "view". A bare "quit" is for it too. */
const char *view_line(const char *line);
/* Moves `*line` on to the verb's argument. VIEW_VERB_COUNT if it starts with no verb. */
ViewVerb view_verb(const char **line);
/* Both in one, for a whole line. `rest` may be null. */
ViewVerb view_verb_of_line(const char *line, const char **rest);
/* The message for a line that starts with no verb. */
const char *view_verb_unknown(Arena *arena, const char *line);

#endif
