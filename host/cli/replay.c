/* turnwise replay */
#include "open_game/replay.h"

#include "cli/subcommands.h"
#include "open_game/save_manifest.h"

#include <inttypes.h>

enum { BETWEEN_COMMANDS_MS = 200, AT_THE_END_MS = 5000 };

typedef struct Viewer {
    Match *match;
    Screen *window;
    View view;
    ViewState state;
    bool closed;
} Viewer;

static bool show(void *data) {
    Viewer *viewer = data;
    if (!viewer->view.state)
        view_open(&viewer->view, viewer->window, viewer->match, &viewer->state);
    viewer->closed =
        !view_play_through(&viewer->view, BETWEEN_COMMANDS_MS, TW_WORDS("Replay: Esc ends it"));
    return !viewer->closed;
}

static bool find_game(Options *options, const char *path, MatchOptions *wanted, Report *report) {
    SaveManifest saved;
    if (!save_manifest_read(path, &options->arena, &saved, report))
        return false;
    const char *game = save_manifest_game(&saved);
    return game ? match_options_bundled(options, game, wanted, report)
                : report_add(report, (Origin){path, 0}, "holds no game");
}

static void print_outcome(const Session *session, const Replay *replay, ReplayOutcome outcome,
                          const Report *report) {
    if (session->json) {
        CLEANUP(vec_free) Text json = {0};
        json_object(&json, NULL);
        json_bool(&json, "ok", !outcome);
        json_object(&json, "value");
        json_integer(&json, "checked", replay->checked);
        json_integer(&json, "skipped", replay->skipped);
        json_object_end(&json);
        if (outcome)
            json_string(&json, "error", report_text(report));
        json_object_end(&json);
        fprintf(session->out, "%s\n", text_string(&json));
        return;
    }
    if (outcome != REPLAY_UNREADABLE && (replay->checked || !replay->skipped))
        fprintf(session->out, "%" PRId64 " command%s replayed to the same hash\n", replay->checked,
                replay->checked == 1 ? "" : "s");
    if (replay->skipped)
        fprintf(session->out,
                "%" PRId64
                " %s could not be checked: they were played before a change of mods or INI files\n",
                replay->skipped, replay->checked ? "more" : "commands");
}

static int replay_with(Options *options, const MatchOptions *wanted, Screen *window,
                       Report *report) {
    OpenGame opened;
    Session session = {
        .game = &opened, .match = &opened.match, .out = output_claim(), .json = options->json};
    Viewer viewer = {.match = &opened.match, .window = window};
    Replay replay = {.pause = window ? show : NULL, .data = &viewer};
    game_init(&opened, wanted, &options->store);
    ReplayOutcome outcome = replay_run(&replay, &opened, options->arguments.items[0], report);
    if (viewer.view.state && !viewer.closed)
        view_play_through(&viewer.view, AT_THE_END_MS,
                          outcome ? TW_WORDS("It differs here") : TW_WORDS("The end"));
    if (viewer.view.state)
        view_close(&viewer.view);
    print_notices(&session.match->notices);
    print_outcome(&session, &replay, outcome, report);
    const int status = output_close(session.out, EXIT_FINE);
    game_close(&opened);
    return outcome == REPLAY_DIFFERS ? EXIT_REFUSED : outcome ? EXIT_UNUSABLE : status;
}

int cli_replay(Options *options, Report *report) {
    MatchOptions wanted;
    if (!find_game(options, options->arguments.items[0], &wanted, report) ||
        !build_store_open(&options->store, report))
        return EXIT_UNUSABLE;
    WindowPlace place = {0};
    Screen *window = options->window ? window_open(&place, report) : NULL;
    int status =
        options->window && !window ? EXIT_UNUSABLE : replay_with(options, &wanted, window, report);
    if (window)
        window->close(window);
    return status;
}
