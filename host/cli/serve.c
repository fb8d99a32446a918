/* turnwise serve */
#include "cli/subcommands.h"
#include "net/server.h"
#include "os/file.h"
#include "os/random.h"
#include "recovery/supervisor.h"

/* The supervisor holds it, so that the port stays open when a host crashes. */
typedef struct Listener {
    int socket;
    Address address;
} Listener;

static bool check_seats(const Host *host, Report *report) {
    const Catalog *catalog = host->game.match.state->catalog;
    size_t remote = 0;
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT) {
        ControllerSort sort = seating_sort(&host->options->seating, catalog, seat->id);
        remote += sort == CONTROLLER_REMOTE;
        if (sort == CONTROLLER_LOCAL)
            return report_add(report, (Origin){"--seats", 0},
                              "a server has no screen for '%s'; make it remote, and join it",
                              seat->name);
    }
    return remote || report_add(report, (Origin){"--seats", 0},
                                "no seat is remote; for bots alone there are run and arena");
}

static void announce(const Host *host, const Server *server, const Address *bound) {
    const Catalog *catalog = host->game.match.state->catalog;
    const char *address = address_text(&host->options->arena, bound);
    CLEANUP(vec_free) Text json = {0};
    CLEANUP(vec_free) Text words = {0};
    text_format(&words, "serving %s on %s", host->wanted.game, address);
    json_object(answer_begin(&json), "value");
    json_string(&json, "address", address);
    for (int plays = 1; plays >= 0; plays--) {
        json_object(&json, plays ? "play" : "watch");
        EACH (token, server->tokens) {
            tw_name seat = token->guest.seat;
            if (token->guest.plays != plays || !seat_is_in_match(catalog, seat) ||
                (plays &&
                 seating_sort(&host->options->seating, catalog, seat) != CONTROLLER_REMOTE))
                continue;
            json_string(&json, catalog_text(catalog, seat), token->text);
            text_format(&words, "\nto %s %s: turnwise join %s --token %s", plays ? "play" : "watch",
                        catalog_text(catalog, seat), address, token->text);
        }
        json_object_end(&json);
    }
    json_object_end(&json);
    json_object_end(&json);
    print_line(host->session.out, "%s", text_string(host->options->json ? &json : &words));
    fflush(host->session.out);
    if (!address_is_loopback(bound))
        print_line(stderr,
                   "%s: nothing is encrypted, not even the tokens; on a network that you "
                   "do not trust, go through SSH or TLS",
                   address);
}

static void print_result(Host *host) {
    CLEANUP(reply_free) Reply reply = {0};
    command_run(&host->game.match, NULL, "result", NULL, &reply);
    CLEANUP(vec_free) Text json = {0};
    json_literal(answer_begin(&json), "value", "%s", text_string(&reply.json));
    json_object_end(&json);
    if (host->options->json || engine_turn(match_engine(&host->game.match))->over)
        print_line(host->session.out, "%s", text_string(host->options->json ? &json : &reply.text));
}

static const char *tokens_path(Options *options, const char *save) {
    return arena_format(&options->arena, "%s.tokens", save);
}

typedef struct KeptFlag {
    const char *name, *value; /* null if it was not given */
} KeptFlag;

enum { KEPT_FLAGS = 3 };

/* The flags that a server which is started again goes on with. */
static KeptFlag kept_flag(const Options *options, size_t index) {
    const KeptFlag all[KEPT_FLAGS] = {{"seats", options->seating.text},
                                      {"clock", options->clock},
                                      {"stand-in", options->stand_in.text}};
    return all[index];
}

static Words flags_to_keep(Options *options) {
    Words lines = {0};
    for (size_t i = 0; i < KEPT_FLAGS; i++) {
        const KeptFlag flag = kept_flag(options, i);
        if (flag.value)
            VEC_PUSH_IN(&options->arena, lines,
                        arena_format(&options->arena, "--%s %s", flag.name, flag.value));
    }
    return lines;
}

static bool recall_flags(Options *options, Report *report) {
    if (!options->save || !file_exists(options->save))
        return true;
    const char *path = tokens_path(options, options->save);
    for (size_t i = 0; i < KEPT_FLAGS; i++) {
        const KeptFlag flag = kept_flag(options, i);
        const char *value = flag.value ? NULL : tokens_flag(&options->arena, path, flag.name);
        const char *wanted = value ? flag_set(options, flag.name, value) : NULL;
        if (wanted)
            return report_add(report, (Origin){path, 0}, "its --%s needs %s; give --%s anew",
                              flag.name, wanted, flag.name);
        if (value)
            print_line(stderr, "%s: going on with --%s %s", path, flag.name, value);
    }
    return true;
}

/* After a fault, the stand-in may be gone and the game go on. */
static bool open_clock(Host *host, Server *server, const char *save, Report *report) {
    Options *options = host->options;
    const Controller *stand_in =
        options->stand_in.controllers.count ? options->stand_in.controllers.items : NULL;
    server->thinker->stand_in = stand_in;
    server->clock = (TurnClock){.turn_ms = options->clock_ms,
                                .path = arena_format(&options->arena, "%s.clock", save)};
    return (!stand_in || host->shared->restarts ||
            controller_check_bot(stand_in, server->match->state->catalog, (Origin){"--stand-in", 0},
                                 report)) &&
           turn_clock_open(&server->clock, server->match, host->game.continued, report);
}

static int serve_in_host(Host *host, Report *report) {
    const Listener *listener = host->data;
    if (!host_open(host, host->options->save, report))
        return EXIT_UNUSABLE;
    Server server = {.game = &host->game,
                     .match = host->session.match,
                     .thinker = &host->session.thinker,
                     .tracker = host->session.tracker,
                     .stop = host->session.stop,
                     .listener = listener->socket};
    const char *save = host->options->save ? host->options->save : host->wanted.save;
    const Words flags = flags_to_keep(host->options);
    bool ready =
        check_seats(host, report) && open_clock(host, &server, save, report) &&
        tokens_open(&server.tokens, host->game.match.state->catalog,
                    tokens_path(host->options, save), host->game.continued, &flags, report) &&
        unseen_log_open(&server.unseen, arena_format(&host->options->arena, "%s.unseen", save),
                        &host->game.pool.names, match_saved_commands(&host->game.match), report);
    if (ready && !host->shared->announced)
        announce(host, &server, &listener->address);
    host->shared->announced = true;
    if (ready && !ferror(host->session.out)) { /* else nobody has seen the tokens */
        server_run(&server);
        print_result(host);
    }
    VEC_FREE(server.tokens);
    VEC_FREE(server.clock.times);
    VEC_FREE(server.unseen.entries);
    return host_close(host, ready ? EXIT_FINE : report_print(report, EXIT_UNUSABLE));
}

int cli_serve(Options *options, Report *report) {
    MatchOptions wanted;
    Listener listener;
    options->seating.others = CONTROLLER_REMOTE;
    if (!recall_flags(options, report) ||
        !match_options(options, options->arguments.items[0], &wanted, report))
        return EXIT_UNUSABLE;
    if (options->stand_in.controllers.count && !options->clock)
        return program_error("a stand-in moves only when time runs out; give --clock too");
    EACH (bot, options->stand_in.controllers)
        words_add_new(&options->arena, &wanted.reloader.bots, bot->name);
    wanted.served = wanted.reloader.debug_off = true;
    /* All 64 bits, so that the dice seen so far do not give it away. */
    if (!options->has_seed && !random_bytes(&wanted.seed, sizeof wanted.seed, report))
        return EXIT_UNUSABLE;
    listener.socket =
        socket_listen(options->listen ? options->listen : "7447", &listener.address, report);
    if (listener.socket < 0)
        return EXIT_UNUSABLE;
    int status = supervise(options, &wanted, serve_in_host, &listener, report);
    socket_close(listener.socket);
    return status;
}
