/* Matches that stand alone, with no save and no reloader, and share one catalog. */
#include "abi/host_abi.h"
#include "open_game/game.h"
#include "os/file.h"
#include "support/rig.h"

enum { MATCHES = 1000, LINES_OF_PLAY = 8, ROUNDS = 12 };

/* Reversi, opened the usual way. It lends its catalog, and is never played. */
typedef struct Lender {
    Arena arena;
    Store store;
    OpenGame game;
} Lender;

static void open_reversi(Lender *lender) {
    const char *build = getenv("TURNWISE_BUILD");
    assert_non_null(build);
    const MatchOptions options = {
        .game = "reversi",
        .level = 1,
        .reloader = {.abi = &host_abi,
                     .game_file = path_join(&lender->arena, build, "games/reversi/game.ini"),
                     .bundled_plugins = path_join(&lender->arena, build, "plugins"),
                     .user_file = ""}};
    Report report = {0};
    assert_true(build_store_open(&lender->store, &report));
    game_init(&lender->game, &options, &lender->store);
    game_open(&lender->game, &report);
    assert_string_equal(report_text(&report), "");
}

static void close_reversi(Lender *lender) {
    game_close(&lender->game);
    build_store_close(&lender->store);
    arena_free(&lender->arena);
}

static void borrow(Match *match, const Match *lender) {
    Report report = {0};
    State *state = state_new(lender->state->catalog, NULL);
    state->borrows_catalog = true;
    state->setup = setup_copy(&lender->state->setup);
    assert_true(state_start(state, &report));
    *match = (Match){.pool = lender->pool};
    match_adopt(match, state);
}

/* Each `line` of play picks other moves. False once the game is over. */
static bool make_move(Match *match, size_t line) {
    Engine *engine = match_engine(match);
    if (engine_turn(engine)->over)
        return false;
    Moves moves = {0};
    Text text = {0};
    assert_int_equal(seat_legal(engine, &moves), TW_OK);
    assert_true(moves.count);
    move_print(&text, engine,
               &moves.items[line * (state_history(match->state)->done + 1) % moves.count]);
    rig_do(match, text_string(&text));
    VEC_FREE(text);
    VEC_FREE(moves);
    return true;
}

/* Where a line of play leads in a game with a catalog of its own. */
static uint64_t hash_alone(size_t line, int most_moves) {
    Lender own = {0};
    open_reversi(&own);
    for (int i = 0; i < most_moves && make_move(&own.game.match, line); i++)
        continue;
    const uint64_t hash = engine_hash(match_engine(&own.game.match));
    close_reversi(&own);
    return hash;
}

/* They take turns for some rounds, and then the first of each line is played to its end. */
static void a_thousand_matches_play_as_each_would_alone(void **state) {
    (void)state;
    Lender lender = {0};
    open_reversi(&lender);
    Match *matches = mem_zeroed(MATCHES, sizeof *matches);
    for (size_t i = 0; i < MATCHES; i++)
        borrow(&matches[i], &lender.game.match);
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < MATCHES; i++)
            make_move(&matches[i], i % LINES_OF_PLAY);
        for (size_t i = 0; i < MATCHES; i++)
            match_mark_held(&matches[i]);
        match_sweep_garbage(&lender.game.match);
    }
    for (size_t i = 0; i < LINES_OF_PLAY; i++)
        while (make_move(&matches[i], i))
            continue;
    uint64_t hashes[LINES_OF_PLAY];
    for (size_t line = 0; line < LINES_OF_PLAY; line++)
        hashes[line] = hash_alone(line, ROUNDS);
    assert_int_not_equal(hashes[0], hashes[1]);
    for (size_t i = 0; i < MATCHES; i++) {
        assert_int_equal(engine_hash(match_engine(&matches[i])),
                         i < LINES_OF_PLAY ? hash_alone(i, INT32_MAX) : hashes[i % LINES_OF_PLAY]);
        match_close(&matches[i]);
    }
    free(matches);
    close_reversi(&lender);
}

static void a_match_that_stands_alone_undoes_but_has_no_files(void **state) {
    (void)state;
    Lender lender = {0};
    Match match;
    open_reversi(&lender);
    borrow(&match, &lender.game.match);
    assert_true(make_move(&match, 0));
    rig_do(&match, "undo");
    assert_int_equal(engine_hash(match_engine(&match)),
                     engine_hash(match_engine(&lender.game.match)));
    assert_says(rig_refusal(&match, "save copy"), "keeps no save");
    const char *const loading[] = {"reload", "restart", "level 1", "discard all"};
    for (size_t i = 0; i < COUNT_OF(loading); i++)
        assert_says(rig_refusal(&match, loading[i]), "needs the game's files");
    match_close(&match);
    close_reversi(&lender);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_matches_play_as_each_would_alone),
        cmocka_unit_test(a_match_that_stands_alone_undoes_but_has_no_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
