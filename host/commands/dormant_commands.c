/* The commands `dormant` and `discard`. */
#include "commands/console.h"

#include <strings.h>

bool run_dormant(Console *console) {
    if (!console_end(console))
        return false;
    const State *state = console->match->state;
    const DormantList list = dormant_list(state, false, console->arena);
    reply_list(console->reply);
    EACH (each, list)
        reply_item(console->reply,
                   arena_format(console->arena, "%s %s", dormant_sort_name(each->sort),
                                catalog_text(state->catalog, each->name)),
                   NULL);
    return true;
}

bool run_discard(Console *console) {
    const char *name = console_word(console);
    if (!name || console_word(console))
        return console_usage(console);
    const State *state = console->match->state;
    const DormantList all = dormant_list(state, true, console->arena);
    DormantList chosen = {0};
    Nearest nearest = {.wrong = name};
    EACH (each, all) {
        const char *own = catalog_text(state->catalog, each->name);
        nearest_offer(&nearest, own);
        if (strcasecmp(name, "all") == 0 || strcasecmp(name, own) == 0)
            VEC_PUSH_IN(console->arena, chosen, *each);
    }
    if (!all.count)
        return console_fail(console, "nothing lies dormant");
    if (!chosen.count)
        return console_fail(console, "nothing dormant is called '%s'; %s", name,
                            nearest_hint(&nearest, console->arena, "'dormant' lists what is"));
    const Loader *loader = &console->match->loader;
    return loader->discard(loader->data, &chosen, &console->reply->error);
}
