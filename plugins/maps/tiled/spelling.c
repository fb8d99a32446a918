/* Telling a misspelt terrain or kind from a class that a tileset has for its own ends. */
#include "map.h"

#include <stdio.h>

/* Among shorter names, nearly any two are alike. */
enum { SHORTEST_NAME = 3, LONGEST_NAME = 64, MOST_SPELLINGS = 1000 };

void declare_spelling(tw_ctx *tw) {
    tw_declare_message(tw, "tiled_misspelt",
                       "the map's '{name: text}' has no effect; did you mean '{meant: text}'?");
}

/* A declared name that differs by one letter, or by two that are exchanged; else null. */
static const char *near_miss(tw_ctx *tw, tw_space space, const char *name) {
    const int length = (int)strlen(name);
    if (length < SHORTEST_NAME || length > LONGEST_NAME || strpbrk(name, "0123456789"))
        return NULL;
    char other[LONGEST_NAME + 2];
    for (int at = 0; at <= length; at++) {
        for (int cut = 0; cut <= 2 && at + cut <= length; cut++) {
            /* The terminator stands for putting nothing in. */
            static const char letters[] = "abcdefghijklmnopqrstuvwxyz_-";
            for (size_t i = 0; i < (cut == 2 ? 1 : sizeof letters); i++) {
                const char put[] = {(char)(cut == 2 ? name[at + 1] : letters[i]),
                                    (char)(cut == 2 ? name[at] : '\0'), '\0'};
                snprintf(other, sizeof other, "%.*s%s%s", at, name, put, name + at + cut);
                if (strlen(other) >= SHORTEST_NAME && tw_declared(tw, space, other))
                    return join(tw, other, strlen(other), "", "");
            }
        }
    }
    return NULL;
}

void check_spelling(Map *map, const Node *node, tw_space space, const char *name) {
    tw_ctx *tw = map->reader.tw;
    size_t count = 0;
    for (const Spelling *each = map->spellings; each; each = each->next)
        if (++count == MOST_SPELLINGS || (each->space == space && same(each->name, name)))
            return;
    Spelling *spelling = tw_scratch(tw, sizeof *spelling);
    *spelling = (Spelling){name, space, map->spellings};
    map->spellings = spelling;
    const char *meant = near_miss(tw, space, name);
    if (meant && map->settings.strict)
        fail_at(&map->reader, node,
                "the game has no %s '%s'; did you mean '%s'? If not, give another class, or set "
                "[tiled] strict = no",
                space == TW_SPACE_KIND ? "kind" : "terrain", name, meant);
    else if (meant)
        TW_SAY(tw, 0, TW_ID(message, "tiled_misspelt"), {"name", tw_intern(tw, name)},
               {"meant", tw_intern(tw, meant)});
}
