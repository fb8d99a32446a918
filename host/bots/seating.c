#include "bots/seating.h"

#include "content/spaces.h"

enum { MOST_ITERATIONS = 1000000000, MOST_SECONDS = 86400 };

static bool parse_budget(Controller *controller, Arena *arena, const char *text) {
    size_t digits = strspn(text, "0123456789");
    const char *unit = text + digits;
    int64_t number;
    if (!parse_integer(arena_slice(arena, text, digits), &number) || number < 1 ||
        number > MOST_ITERATIONS)
        return false;
    controller->iterations = *unit ? 0 : number;
    controller->ms = same(unit, "ms") ? number : same(unit, "s") ? 1000 * number : 0;
    return controller->iterations ||
           (controller->ms && controller->ms <= (int64_t)1000 * MOST_SECONDS);
}

static const char *parse_controller(Controller *controller, Arena *arena, const char *word) {
    const char *equals = strchr(word, '=');
    controller->seat = equals ? trimmed(arena, word, (size_t)(equals - word)) : NULL;
    controller->label = equals ? trimmed(arena, equals + 1, strlen(equals + 1)) : word;
    controller->name = trimmed(arena, controller->label, strcspn(controller->label, ":"));
    controller->sort = same(controller->name, "local")    ? CONTROLLER_LOCAL
                       : same(controller->name, "remote") ? CONTROLLER_REMOTE
                                                          : CONTROLLER_BOT;
    const char *colon = strchr(controller->label, ':');
    if (!is_identifier(controller->name) || (equals && !is_identifier(controller->seat)))
        return "local, remote or a bot for each seat, as in local,mcts or white=mcts";
    if (colon &&
        (controller->sort != CONTROLLER_BOT || !parse_budget(controller, arena, colon + 1)))
        return "a budget only after a bot, and as in mcts:1000, mcts:200ms or mcts:2s";
    return NULL;
}

const char *seating_parse(Seating *seating, Arena *arena, const char *text) {
    seating->text = text;
    seating->controllers.count = 0;
    for (const char *rest = text;; rest++) {
        Controller controller = {0};
        size_t length = strcspn(rest, ",");
        const char *wanted =
            parse_controller(&controller, arena, lower_case(trimmed(arena, rest, length)));
        if (wanted)
            return wanted;
        EACH (other, seating->controllers) {
            if (!other->seat != !controller.seat)
                return "a seat's name before every player, or before none";
            if (controller.seat && same(other->seat, controller.seat))
                return "each seat only once";
        }
        VEC_PUSH_IN(arena, seating->controllers, controller);
        rest += length;
        if (!*rest)
            return NULL;
    }
}

Words seating_bots(const Seating *seating, Arena *arena) {
    Words names = {0};
    EACH (controller, seating->controllers)
        if (controller->sort == CONTROLLER_BOT)
            words_add_new(arena, &names, controller->name);
    return names;
}

/* The bundled bots are loaded only when they are asked for. */
bool controller_check_bot(const Controller *controller, const Catalog *catalog, Origin origin,
                          Report *report) {
    if (controller->sort != CONTROLLER_BOT || catalog_find(catalog, SPACE_BOT, controller->name))
        return true;
    CLEANUP(arena_free) Arena arena = {0};
    Words known = split(&arena, "random greedy minimax mcts", " ");
    EACH_DECL (const Decl, bot, catalog, SPACE_BOT)
        words_add_new(&arena, &known, bot->name);
    return report_add(report, origin, "there is no bot '%s'; give one of: %s", controller->name,
                      words_joined(&arena, &known));
}

bool seating_check(const Seating *seating, const Catalog *catalog, Report *report) {
    const Origin flag = {seating->source ? seating->source : "--seats", 0};
    size_t errors = report->count;
    CLEANUP(arena_free) Arena arena = {0};
    Words names = {0};
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT)
        VEC_PUSH_IN(&arena, names, seat->name);
    const char *seats = words_joined(&arena, &names);
    /* The game's own list is for all its seats, of which a match may have fewer. */
    if (!seating->source &&
        seating->controllers.count > catalog->spaces[TW_SPACE_SEAT].in_order.count)
        report_add(report, flag, "there are more players than seats; the game has: %s", seats);
    EACH (controller, seating->controllers) {
        if (controller->seat && !words_have(&names, controller->seat))
            report_add(report, flag, "there is no seat '%s'; the game has: %s", controller->seat,
                       seats);
        if (controller->sort == CONTROLLER_REMOTE && seating->others != CONTROLLER_REMOTE)
            report_add(report, flag, "a remote player needs a server; use turnwise serve");
        controller_check_bot(controller, catalog, flag, report);
    }
    return report->count == errors;
}

const Controller *seating_find(const Seating *seating, const Catalog *catalog, tw_name seat) {
    size_t seats = catalog->spaces[TW_SPACE_SEAT].in_order.count;
    for (size_t i = 0; i < seating->controllers.count; i++) {
        const Controller *controller = &seating->controllers.items[i];
        const Decl *own = controller->seat ? catalog_find(catalog, TW_SPACE_SEAT, controller->seat)
                          : i < seats
                              ? catalog_nth(catalog, TW_SPACE_SEAT, (i + seating->rotation) % seats)
                              : NULL;
        if (own && own->id == seat)
            return controller;
    }
    return NULL;
}

ControllerSort seating_sort(const Seating *seating, const Catalog *catalog, tw_name seat) {
    const Controller *controller = seating_find(seating, catalog, seat);
    return controller ? controller->sort : seating->others;
}
