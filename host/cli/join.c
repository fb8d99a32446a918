/* turnwise join */
#include "cli/subcommands.h"
#include "os/environment.h"
#include "os/file.h"
#include "recovery/supervisor.h"
#include "ui/line_seat.h"
#include "ui/player.h"

/* Stands in for a game that is not installed. */
static const char bare_game[] = "[game]\nplugins = hud\n";

/* Sets `bare` if the game that the server names is not installed. */
static bool find_game(Host *host, const char *name, bool *bare, Report *report) {
    Options *options = host->options;
    if (match_options_bundled(options, name, &host->wanted, report))
        return true;
    if (options->game)
        return false;
    report_clear(report);
    const char *file = build_store_path(&host->options->store, &options->arena, 0, "game.ini");
    *bare = (file_exists(file) || file_create(file, bare_game, strlen(bare_game), report)) &&
            match_options(options, file, &host->wanted, report);
    host->wanted.game = name;
    return *bare;
}

static int take_seat(Host *host) {
    const Options *options = host->options;
    Session *session = &host->session;
    Screen *screen = host_open_window(host);
    if (!screen && !options->json && terminal_usable(session->out))
        screen = terminal_open(session->out, &session->screen_state->terminal);
    if (!screen)
        return options->json ? seat_script(session, NULL, NULL) : seat_prompt(session);
    Player player;
    player_begin(&player, session, screen, false);
    while (player_step(&player)) {
    }
    player_end(&player);
    screen->close(screen);
    return EXIT_FINE;
}

static int play_as_client(Host *host, Client *client, Report *report) {
    const char *said = json_get_text(&host->options->arena, client->welcome, "game");
    const char *name = is_identifier(said) && strlen(said) < 100 ? said : "unnamed";
    bool bare = false;
    if (!find_game(host, name, &bare, report))
        return EXIT_UNUSABLE;
    host->wanted.replica = host->wanted.reloader.debug_off = true;
    if (!host_open(host, NULL, report))
        return EXIT_UNUSABLE;
    if (bare) {
        notices_add(&host->game.match.notices, false,
                    "'%s' is not installed, so it is drawn in glyphs; --game takes its folder",
                    name);
        notices_tell_players(&host->game.match.notices,
                             TW_WORDS("This game is not installed, so it is drawn in letters."));
    }
    host->session.client = client;
    int status = client_attach(client, &host->game.match, report) ? take_seat(host) : EXIT_UNUSABLE;
    if (!report->count && client->ending.count && client->mover)
        report_add_all(report, &client->ending);
    return host_close(host, report->count ? EXIT_UNUSABLE : status);
}

static int join_in_host(Host *host, Report *report) {
    Client client;
    int status = client_open(&client, host->options->arguments.items[0], host->data,
                             &host->shared->stop, report)
                     ? play_as_client(host, &client, report)
                     : EXIT_UNUSABLE;
    client_close(&client);
    return status;
}

int cli_join(Options *options, Report *report) {
    char *token = arena_string(
        &options->arena, options->token ? options->token : environment_value("TURNWISE_TOKEN"));
    if (!token || !*token || token[strspn(token, "0123456789abcdef")])
        return program_error("join needs the hex digits of a token that the server printed; give "
                             "them with --token, or in TURNWISE_TOKEN");
    return supervise(options, &(const MatchOptions){0}, join_in_host, token, report);
}
