/* turnwise mods */
#include "cli/cli.h"
#include "turn/ability.h"
#include "turn/event.h"

typedef struct Listing {
    Text text, json;
} Listing;

static void add_group(Listing *listing, const char *label, const Words *names) {
    if (!names->count)
        return;
    text_format(&listing->text, "    %-11s", label);
    text_format(&listing->json, "%s\"%s\":[",
                ends_with(text_string(&listing->json), "{") ? "" : ",", label);
    EACH (name, *names) {
        bool last = name + 1 == names->items + names->count;
        text_format(&listing->text, " %s%s", *name, last ? "\n" : ",");
        text_json(&listing->json, *name);
        text_add(&listing->json, last ? "]" : ",");
    }
}

static bool is_of(const Decl *decl, const Build *build) {
    return decl->plugin && decl->plugin->build == build;
}

static void add_declarations(Listing *listing, Arena *arena, const Catalog *catalog,
                             const Build *build) {
    static const tw_space spaces[] = {TW_SPACE_PART,      TW_SPACE_ABILITY,   TW_SPACE_ACTION,
                                      TW_SPACE_PROCESSOR, TW_SPACE_PHASE,     TW_SPACE_EVENT,
                                      TW_SPACE_MESSAGE,   TW_SPACE_BEHAVIOUR, TW_SPACE_TABLE,
                                      SPACE_TURN_ORDER,   SPACE_MAP_FORMAT,   SPACE_SECTION};
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        Words names = {0};
        EACH_DECL (const Decl, decl, catalog, spaces[i])
            if (is_of(decl, build))
                VEC_PUSH_IN(arena, names, decl->name);
        add_group(listing, space_name(spaces[i]), &names);
    }
    Words heard = {0};
    EACH (each, catalog->rules->listeners) {
        const char *subject = (*each)->event ? (*each)->event : (*each)->changed;
        if (is_of(&(*each)->decl, build) && !words_have(&heard, subject))
            VEC_PUSH_IN(arena, heard, subject);
    }
    add_group(listing, "listens to", &heard);
    Words wrapped = {0};
    EACH (wrap, catalog->rules->wraps)
        if (is_of(&(*wrap)->decl, build))
            VEC_PUSH_IN(arena, wrapped, (*wrap)->decl.name);
    add_group(listing, "wraps", &wrapped);
}

static int list_mods(Options *options, Session *session) {
    Library *library = &session->match->library;
    Listing listing = {0};
    text_add(&listing.json, "{\"ok\":true,\"value\":{\"plugins\":[");
    EACH (each, library->builds) {
        const Build *build = *each;
        text_format(&listing.text, "%s %s (%s)\n", build->manifest.name, build->manifest.version,
                    build->file);
        text_add(&listing.json, each == library->builds.items ? "{" : ",{");
        text_json_member(&listing.json, "name", build->manifest.name);
        text_json_member(&listing.json, "version", build->manifest.version);
        text_json_member(&listing.json, "file", build->file);
        text_add(&listing.json, ",\"declares\":{");
        add_declarations(&listing, &options->arena, session->match->state->catalog, build);
        text_add(&listing.json, "}}");
    }
    text_add(&listing.json, "],\"refused\":[");
    EACH (source, library->sources) {
        if (!(*source)->refusal)
            continue;
        text_format(&listing.text, "refused %s\n", (*source)->refusal);
        text_add(&listing.json, ends_with(text_string(&listing.json), "[") ? "{" : ",{");
        text_json_member(&listing.json, "file", (*source)->path);
        text_json_member(&listing.json, "reason", (*source)->refusal);
        text_add(&listing.json, "}");
    }
    text_add(&listing.json, "]}}\n");
    const Text *chosen = session->json ? &listing.json : &listing.text;
    print_line(session->out, "%.*s", (int)GREATER(chosen->count, 1) - 1, text_string(chosen));
    notices_clear(&library->notices);
    VEC_FREE(listing.text);
    VEC_FREE(listing.json);
    return EXIT_FINE;
}

int cli_mods(Options *options) {
    return with_match(options, options->arguments.items[0], list_mods);
}
