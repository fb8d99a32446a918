#include "bots/seating.h"

enum { MOST_ITERATIONS = 1000000000, MOST_SECONDS = 86400 };

static bool parse_budget(Sitter *sitter, Arena *arena, const char *text) {
    size_t digits = strspn(text, "0123456789");
    const char *unit = text + digits;
    int64_t number;
    if (!parse_integer(arena_slice(arena, text, digits), &number) || number < 1 ||
        number > MOST_ITERATIONS)
        return false;
    sitter->iterations = *unit ? 0 : number;
    sitter->ms = same(unit, "ms") ? number : same(unit, "s") ? 1000 * number : 0;
    return sitter->iterations || (sitter->ms && sitter->ms <= (int64_t)1000 * MOST_SECONDS);
}

static const char *parse_sitter(Sitter *sitter, Arena *arena, const char *word) {
    const char *equals = strchr(word, '=');
    sitter->seat = equals ? trimmed(arena, word, (size_t)(equals - word)) : NULL;
    sitter->label = equals ? trimmed(arena, equals + 1, strlen(equals + 1)) : word;
    sitter->name = trimmed(arena, sitter->label, strcspn(sitter->label, ":"));
    sitter->sort = same(sitter->name, "local")    ? SITTER_LOCAL
                   : same(sitter->name, "remote") ? SITTER_REMOTE
                                                  : SITTER_BOT;
    const char *colon = strchr(sitter->label, ':');
    if (!is_identifier(sitter->name) || (equals && !is_identifier(sitter->seat)))
        return "local, remote or a bot for each seat, as in local,mcts or white=mcts";
    if (colon && (sitter->sort != SITTER_BOT || !parse_budget(sitter, arena, colon + 1)))
        return "a budget only after a bot, and as in mcts:1000, mcts:200ms or mcts:2s";
    return NULL;
}

const char *seating_parse(Seating *seating, Arena *arena, const char *text) {
    seating->text = text;
    seating->sitters.count = 0;
    for (const char *rest = text;; rest++) {
        Sitter sitter = {0};
        size_t length = strcspn(rest, ",");
        const char *wanted = parse_sitter(&sitter, arena, lower_case(trimmed(arena, rest, length)));
        if (wanted)
            return wanted;
        EACH (other, seating->sitters) {
            if (!other->seat != !sitter.seat)
                return "a seat's name before every player, or before none";
            if (sitter.seat && same(other->seat, sitter.seat))
                return "each seat only once";
        }
        VEC_PUSH_IN(arena, seating->sitters, sitter);
        rest += length;
        if (!*rest)
            return NULL;
    }
}

Words seating_bots(const Seating *seating, Arena *arena) {
    Words names = {0};
    EACH (sitter, seating->sitters)
        if (sitter->sort == SITTER_BOT && !words_have(&names, sitter->name))
            VEC_PUSH_IN(arena, names, sitter->name);
    return names;
}

/* The bundled bots are loaded only when they are asked for. */
static void report_no_bot(const Catalog *catalog, Arena *arena, const char *name, Report *report) {
    Words known = split(arena, "random greedy minimax mcts", " ");
    EACH_DECL (const Decl, bot, catalog, SPACE_BOT)
        if (!words_have(&known, bot->name))
            VEC_PUSH_IN(arena, known, bot->name);
    report_add(report, (Origin){"--seats", 0}, "there is no bot '%s'; give one of: %s", name,
               words_joined(arena, &known));
}

bool seating_check(const Seating *seating, const Catalog *catalog, Report *report) {
    const Origin flag = {"--seats", 0};
    size_t errors = report->count;
    Arena arena = {0};
    Words names = {0};
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        VEC_PUSH_IN(&arena, names, seat->name);
    const char *seats = words_joined(&arena, &names);
    if (seating->sitters.count > catalog->spaces[TW_SPACE_SEAT].in_order.count)
        report_add(report, flag, "there are more players than seats; the game has: %s", seats);
    EACH (sitter, seating->sitters) {
        if (sitter->seat && !catalog_find(catalog, TW_SPACE_SEAT, sitter->seat))
            report_add(report, flag, "there is no seat '%s'; the game has: %s", sitter->seat,
                       seats);
        if (sitter->sort == SITTER_REMOTE && seating->others != SITTER_REMOTE)
            report_add(report, flag, "a remote player needs a server; use turnwise serve");
        if (sitter->sort == SITTER_BOT && !catalog_find(catalog, SPACE_BOT, sitter->name))
            report_no_bot(catalog, &arena, sitter->name, report);
    }
    arena_free(&arena);
    return report->count == errors;
}

const Sitter *seating_find(const Seating *seating, const Catalog *catalog, tw_name seat) {
    size_t seats = catalog->spaces[TW_SPACE_SEAT].in_order.count;
    for (size_t i = 0; i < seating->sitters.count; i++) {
        const Sitter *sitter = &seating->sitters.items[i];
        const Decl *own = sitter->seat ? catalog_find(catalog, TW_SPACE_SEAT, sitter->seat)
                          : i < seats
                              ? catalog_nth(catalog, TW_SPACE_SEAT, (i + seating->rotation) % seats)
                              : NULL;
        if (own && own->id == seat)
            return sitter;
    }
    return NULL;
}

SitterSort seating_sort(const Seating *seating, const Catalog *catalog, tw_name seat) {
    const Sitter *sitter = seating_find(seating, catalog, seat);
    return sitter ? sitter->sort : seating->others;
}
