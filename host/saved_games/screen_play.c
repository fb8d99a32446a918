#include "saved_games/screen_play.h"

#include "os/random.h"

uint64_t fresh_seed(const Options *options) {
    uint32_t seed;
    return !options->has_seed && random_bytes(&seed, sizeof seed, NULL) ? seed : options->seed;
}

void screen_play_begin(ScreenPlay *play, SavedGames *games, Screen *screen, bool at_title) {
    *play = (ScreenPlay){games, screen, .failed = false};
    games->host->session.saves = &games->menu;
    saved_games_make_menu(games);
    player_begin(&play->player, &games->host->session, screen, at_title);
}

bool screen_play_step(ScreenPlay *play, Report *report) {
    if (player_step(&play->player))
        return true;
    SavedGames *games = play->games;
    Host *host = games->host;
    const Leaving leaving = player_end(&play->player);
    if (leaving == STARTING_NEW_GAME) {
        host->wanted.seed = fresh_seed(host->options);
        play->failed = !saved_games_start_new(games, report);
    } else if (leaving == LOADING_GAME) {
        play->failed = !saved_games_load(games, &games->loadable.items[games->menu.chosen], report);
    }
    if (!play->failed && (leaving == STARTING_NEW_GAME || leaving == LOADING_GAME)) {
        screen_play_begin(play, games, play->screen, false);
        return true;
    }
    host->session.saves = NULL;
    arena_free(&games->arena);
    return false;
}
