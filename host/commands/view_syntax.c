#include "commands/view_syntax.h"

const ViewSyntax view_syntax[VIEW_VERB_COUNT] = {
    [VIEW_ZOOM] = {"zoom", "in|out|reset", false, false},
    [VIEW_SPEED] = {"speed", "PERCENT|next", false, false},
    [VIEW_SKIP] = {"skip", "", false, false},
    [VIEW_FOLLOW] = {"follow", "OBJECT|none", false, false},
    [VIEW_TURN] = {"turn", "", false, false},
    [VIEW_OPEN] = {"open", "PANEL", false, false},
    [VIEW_CLOSE] = {"close", "", false, false},
    [VIEW_PAGE] = {"page", "N|next|previous", false, false},
    [VIEW_FOCUS] = {"focus", "", false, false},
    [VIEW_SELECT] = {"select", "OBJECT|next|previous|none", false, false},
    [VIEW_POINT] = {"point", "N", false, false},
    [VIEW_PICK] = {"pick", "N", false, false},
    [VIEW_CONFIRM] = {"confirm", "", false, false},
    [VIEW_NEW] = {"new", "", false, false},
    [VIEW_LOAD] = {"load", "N", false, false},
    [VIEW_SAVE] = {"save", "NAME", false, true},
    [VIEW_DELETE] = {"delete", "N", false, false},
    [VIEW_SET] = {"set", "SETTING VALUE|next|previous|default", false, true},
    [VIEW_BIND] = {"bind", "N|defaults", false, false},
    [VIEW_MOD] = {"mod", "NAME on|off", false, false},
    [VIEW_QUIT] = {"quit", "", false, false},
    [VIEW_SCREENSHOT] = {"screenshot", "[FILE]", false, true},
    [VIEW_DEBUGGER] = {"debugger", "[queue|object|plugins|game]", true, false},
    [VIEW_INSPECT] = {"inspect", "OBJECT", true, false},
    [VIEW_CONSOLE] = {"console", "[TEXT]", true, true},
    [VIEW_STEPPING] = {"stepping", "", true, false},
    [VIEW_SEEK] = {"seek", "N", true, false},
    [VIEW_REVEAL] = {"reveal", "", true, false},
};

const char *view_line(const char *line) {
    return strcasecmp(line, "quit") == 0 ? line : after_word(line, "view");
}

ViewVerb view_verb(const char **line) {
    for (ViewVerb verb = 0; verb < VIEW_VERB_COUNT; verb++) {
        const char *rest = after_word(*line, view_syntax[verb].name);
        if (rest) {
            *line = rest;
            return verb;
        }
    }
    return VIEW_VERB_COUNT;
}

ViewVerb view_verb_of_line(const char *line, const char **rest) {
    rest = rest ? rest : &line;
    *rest = view_line(line);
    return *rest ? view_verb(rest) : VIEW_VERB_COUNT;
}

const char *view_verb_unknown(Arena *arena, const char *line) {
    Nearest nearest = {.wrong = arena_slice(arena, line, strcspn(line, " \t"))};
    Words names = {0};
    for (ViewVerb verb = 0; verb < VIEW_VERB_COUNT; verb++) {
        nearest_offer(&nearest, view_syntax[verb].name);
        VEC_PUSH_IN(arena, names, view_syntax[verb].name);
    }
    const char *all = arena_format(arena, "there are %s", words_joined(arena, &names));
    return arena_format(arena, "there is no 'view %.60s'; %s", nearest.wrong,
                        nearest_hint(&nearest, arena, all));
}
