/* The words that could come next in a command. */
#include "turn/event.h"
#include "ui/debugger/debugger.h"

enum { MOST_COMPLETIONS = 200 };

typedef struct Completer {
    const World *world;
    Arena *arena;
    const char *start;
    Words found;
} Completer;

static void offer(Completer *c, const char *word) {
    if (after_prefix(word, c->start) && c->found.count < MOST_COMPLETIONS)
        words_add_new(c->arena, &c->found, word);
}

static void offer_space(Completer *c, tw_space space) {
    EACH_DECL (const Decl, decl, c->world->catalog, space)
        offer(c, decl->name);
}

/* Those with no name are many, and are offered only once something is typed. */
static void offer_objects(Completer *c, const char *suffix) {
    EACH_SLOT (slot, &c->world->alive) {
        if (!*c->start && !world_label(c->world, slot, ATTR_NAME))
            continue;
        const char *name = object_text(c->arena, c->world, handle_at(c->world, slot));
        if (after_prefix(name, c->start))
            offer(c, arena_format(c->arena, "%s%s", name, suffix));
    }
}

static void offer_places(Completer *c) {
    size_t length = strcspn(c->start, ".");
    const char *name = arena_slice(c->arena, c->start, length);
    Reading reading = {c->world->catalog->pool, c->world, .arena = c->arena};
    tw_object object;
    if (!c->start[length])
        offer_objects(c, ".");
    else if (object_parse(&reading, name, &object))
        EACH_DECL (const FieldPath, path, c->world->catalog, TW_SPACE_FIELD)
            if (world_resolve(c->world, object, path))
                offer(c, arena_format(c->arena, "%s.%s", name, path->decl.name));
}

static void offer_for_event(Completer *c, const Words *before) {
    const Event *event = before->count > 2
                             ? catalog_find(c->world->catalog, TW_SPACE_EVENT, before->items[2])
                             : NULL;
    if (before->count == 1)
        offer_objects(c, "");
    else if (before->count == 2)
        offer_space(c, TW_SPACE_EVENT);
    for (size_t i = 0; event && i < event->fields.fields.count; i++)
        offer(c, arena_format(c->arena, "%s=", event->fields.fields.items[i].name));
}

Words completions(Match *match, const char *line, Arena *arena) {
    const char *space = strrchr(line, ' ');
    Completer c = {&match_engine(match)->world, arena, space ? space + 1 : line, {0}};
    Words before = split(arena, arena_slice(arena, line, (size_t)(c.start - line)), " ");
    while (before.count && is_among(before.items[0], " preview expect "))
        before = (Words){before.items + 1, before.count - 1, 0};
    const char *verb = before.count ? before.items[0] : "";
    if (!before.count) {
        const Words names = command_names(match, arena);
        EACH (name, names)
            offer(&c, *name);
        offer(&c, "view");
    } else if (before.count == 1 && is_among(verb, " use refresh spawn ")) {
        offer_space(&c, *verb == 's' ? TW_SPACE_KIND : TW_SPACE_ABILITY);
    } else if (before.count == 1 && same(verb, "view")) {
        for (ViewVerb each = 0; each < VIEW_VERB_COUNT; each++)
            offer(&c, view_syntax[each].name);
    } else if (before.count == 1 && is_among(verb, " get set why ")) {
        offer_places(&c);
    } else if (is_among(verb, " send ask ")) {
        offer_for_event(&c, &before);
    } else if (is_among(verb, " find count ")) {
        offer_space(&c, TW_SPACE_PART);
    } else {
        offer_objects(&c, "");
        for (tw_direction way = 1;
             same(verb, "use") && way <= geometry_neighbours(c.world->geometry); way++)
            offer(&c, direction_name(c.world->geometry, way));
    }
    VEC_SORT(c.found, compare_words);
    return c.found;
}
