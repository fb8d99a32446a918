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

/* A server that is started again gives the seats to whoever had them. */
static bool recall_seats(Options *options, Report *report) {
    if (options->seating.text || !options->save || !file_exists(options->save))
        return true;
    const char *path = tokens_path(options, options->save);
    const char *seats = tokens_seats(&options->arena, path);
    const char *wanted = seats ? seating_parse(&options->seating, &options->arena, seats) : NULL;
    if (wanted)
        return report_add(report, (Origin){path, 0}, "its --seats needs %s; give --seats anew",
                          wanted);
    if (seats)
        print_line(stderr, "%s: going on with --seats %s", path, seats);
    return true;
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
    bool ready =
        check_seats(host, report) &&
        tokens_open(&server.tokens, host->game.match.state->catalog,
                    tokens_path(host->options, save), host->game.continued,
                    host->options->seating.text, report) &&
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
    VEC_FREE(server.unseen.entries);
    return host_close(host, ready ? EXIT_FINE : report_print(report, EXIT_UNUSABLE));
}

int cli_serve(Options *options, Report *report) {
    MatchOptions wanted;
    Listener listener;
    options->seating.others = CONTROLLER_REMOTE;
    VEC_PUSH_IN(&options->arena, options->overrides, "game.debug=off");
    if (!recall_seats(options, report) ||
        !match_options(options, options->arguments.items[0], &wanted, report))
        return EXIT_UNUSABLE;
    wanted.served = true;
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
