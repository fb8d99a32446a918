/* Random games of Reversi with the bundled plugin, against the same games in boardgame.io. */
#include "bench/bench.h"
#include "os/file.h"

#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GAMES = 100 };

typedef struct Playouts {
    OpenGame opened;
    unsigned moves, sum; /* of our last games */
    int socket;          /* to the peer */
    FILE *answers;
} Playouts;

static double our_games(void *data) {
    Playouts *playouts = data;
    Engine *engine = match_engine(&playouts->opened.match);
    Moves legal = {0};
    uint32_t dice = 1;
    playouts->moves = playouts->sum = 0;
    double start = bench_cpu_ns();
    for (int game = 0; game < GAMES; game++) {
        const Transaction transaction = engine_begin(engine, NULL);
        for (; !engine_turn(engine)->over; playouts->moves++) {
            legal.count = 0;
            dice = dice * 1664525 + 1013904223;
            if (seat_legal(engine, &legal) != TW_OK || !legal.count ||
                seat_play_listed(engine, &legal.items[(dice >> 16) % legal.count]) != TW_OK)
                bench_fail("a game of Reversi went wrong");
        }
        const tw_value *scores = list_items(engine_pool(engine), engine_turn(engine)->scores);
        playouts->sum = (playouts->sum * 67 + (unsigned)scores[0]) * 67 + (unsigned)scores[1];
        engine_rollback(engine, &transaction);
        match_collect_garbage(&playouts->opened.match);
    }
    VEC_FREE(legal);
    return (bench_cpu_ns() - start) / 1e3 / playouts->moves;
}

static double peer_games(void *data) {
    Playouts *playouts = data;
    double spent;
    unsigned moves;
    unsigned sum;
    dprintf(playouts->socket, "%d\n", GAMES);
    if (fscanf(playouts->answers, "%lf %u %u", &spent, &moves, &sum) != 3)
        bench_fail("boardgame.io gave no answer");
    if (moves != playouts->moves || sum != playouts->sum)
        bench_fail("our games of Reversi differ from boardgame.io's");
    return spent / 1e3 / moves;
}

/* Returns 0 if Node or the package is missing. */
static pid_t start_peer(Bench *bench, Playouts *playouts) {
    Arena *arena = &bench->arena;
    const char *modules = path_join(arena, bench->build, "peers/node_modules");
    int ends[2];
    if (!folder_exists(path_join(arena, modules, "boardgame.io")) ||
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return 0;
    char *words[] = {"node", BENCH_SOURCES "/peers/reversi.js", NULL};
    char *environment[] = {"NODE_ENV=production", arena_format(arena, "NODE_PATH=%s", modules),
                           NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child;
    bool started = posix_spawnp(&child, "node", &actions, NULL, words, environment) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!started) {
        close(ends[0]);
        return 0;
    }
    playouts->socket = ends[0];
    playouts->answers = fdopen(ends[0], "r");
    return child;
}

static void bench_playout(Bench *bench) {
    Playouts playouts;
    pid_t peer = bench_wants(bench, "playout") ? start_peer(bench, &playouts) : 0;
    if (!peer) {
        bench_skip(bench, "playout", "boardgame.io is not installed; ./run bench gets it with npm");
        return;
    }
    bench_open_game(bench, &playouts.opened, "reversi", NULL, NULL);
    bench_pair(bench, "playout", "us", (Contender){our_games, &playouts},
               (Contender){peer_games, &playouts}, "boardgame.io; search");
    fclose(playouts.answers);
    waitpid(peer, NULL, 0);
    game_close(&playouts.opened);
}

BENCH_SUITE(bench_playout)
