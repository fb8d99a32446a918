/* One match of an arena, in its worker. */
#include "base/hash.h"
#include "bots/arena/tournament.h"

#include <inttypes.h>

enum { SLICE_MS = 50 };

const char *arena_match_save_path(const Tournament *tournament, Arena *arena, int64_t number) {
    return arena_format(arena, "%s/%s-%" PRId64 ".save", tournament->saves, tournament->wanted.game,
                        number);
}

const char *controller_key(const Seating *seating, const Controller *controller) {
    EACH (other, seating->controllers)
        if (same(other->name, controller->name) && !same(other->label, controller->label))
            return controller->label;
    return controller->name;
}

static void add_score(Score *score, tw_value points) {
    score->seats++;
    score->sum += (double)points;
    score->squares = score->sum * score->sum;
}

static void count_result(Tally *tally, Arena *arena, const Seating *seating, const Match *match) {
    const Catalog *catalog = match->state->catalog;
    const Engine *engine = match_engine(match);
    const TurnState *turn = engine_turn(engine);
    EACH_DECL (const Decl, seat, catalog, TW_SPACE_SEAT) {
        const char *bot = controller_key(seating, seating_find(seating, catalog, seat->id));
        const tw_value points =
            seat_index < turn->scores.count ? list_items(match->pool, turn->scores)[seat_index] : 0;
        add_score(scores_entry(&tally->scores, arena, bot), points);
        add_score(scores_entry(&tally->seat_scores, arena, seat->name), points);
        if (!seat_has_won(engine, seat->id))
            continue;
        counts_add(&tally->wins, arena, bot, !counts_get(&tally->wins, bot));
        counts_add(&tally->seat_wins, arena, seat->name, 1);
    }
    tally->shortest = tally->longest = tally->moves;
    tally->unfinished = !turn->over;
    tally->draws = turn->over && !tally->wins.count;
    tally->shared = tally->seat_wins.count > 1;
}

/* Abilities are listed before play, so that one which nobody uses shows in the results as 0. */
static bool list_ability(Engine *engine, const Use *use, void *abilities) {
    (void)engine;
    if (!use->ability->unlisted)
        VEC_PUSH(*(Words *)abilities, use->ability->decl.name);
    return true;
}

static void list_abilities(Tally *tally, Arena *arena, const Seating *seating, Match *match) {
    Engine *engine = match_engine(match);
    const World *world = &engine->world;
    EACH_SLOT (slot, &world->alive) {
        const Controller *controller =
            seating_find(seating, world->catalog, world_label(world, slot, ATTR_SEAT));
        CLEANUP(vec_free) Words held = {0};
        if (controller)
            ability_each_held(engine, handle_at(world, slot), list_ability, &held);
        EACH (ability, held)
            tally_add_uses(tally, arena, *ability, controller_key(seating, controller), 0);
    }
}

static void play(Thinker *thinker, Match *match, int64_t most_moves, Tally *tally, Arena *arena) {
    list_abilities(tally, arena, thinker->seating, match);
    while (tally->moves < most_moves && !thinker->troubles.count && bot_is_due(thinker, match)) {
        const char *bot = controller_key(thinker->seating, bot_to_move(thinker, match));
        if (bot_think(thinker, match, SLICE_MS) != BOT_MOVED)
            continue;
        tally->moves++;
        text_cut(&match->said, 0);
        if (thinker->ability)
            tally_add_uses(tally, arena, catalog_text(match->state->catalog, thinker->ability), bot,
                           1);
    }
    count_result(tally, arena, thinker->seating, match);
}

/* The nth match has the same seed and seats at every point, so that points differ by less luck. */
bool arena_match_play(const Tournament *tournament, OpenGame *game, int64_t number, Text *answer) {
    const uint64_t nth = (uint64_t)((number - 1) % tournament->matches);
    const uint64_t seed = hash_pair(0, tournament->wanted.seed, nth) >> 16;
    Seating seating = tournament->seating;
    seating.rotation = nth;
    CLEANUP(thinker_free) Thinker thinker = {.seating = &seating};
    Report *troubles = &thinker.troubles;
    CLEANUP(arena_free) Arena arena = {0};
    Tally tally = {.matches = 1};
    if (tournament->saves)
        game->save = save_open(arena_match_save_path(tournament, &arena, number), SAVE_OR_NEW,
                               &game->pool, troubles);
    if (!troubles->count && game_restart(game, tournament->wanted.level, seed, troubles))
        play(&thinker, &game->match, tournament->most_moves, &tally, &arena);
    save_close(game->save);
    game->save = NULL;
    bool ok = !troubles->count;
    if (ok)
        tally_write(answer, &tally);
    else
        text_add(answer, report_text(troubles));
    return ok;
}
