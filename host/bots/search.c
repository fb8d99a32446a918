#include "bots/search.h"

#include "base/hash.h"
#include "turn/sealed.h"
#include "visibility/sampler.h"

enum { DEFAULT_ITERATIONS = 1000, MOST_PLAYS = 20000, MOST_RESERVED = 256 << 20 };

static uint64_t mix(uint64_t sum, uint64_t more) {
    sum = (sum ^ more) * 0x9e3779b97f4a7c15U;
    return sum ^ sum >> 29;
}

static tw_ply ply_of(const Move *move) {
    const Use *use = &move->use;
    const Ability *ability = use->ability;
    uint64_t sum = mix(1, (uint64_t)(ability ? ability->decl.id : 0) << 32 | move->option);
    sum = mix(mix(sum, (uint64_t)use->actor), (uint64_t)use->item);
    for (size_t i = 0; ability && i < ability->target_count; i++)
        sum = mix(sum, (uint64_t)target_value(ability->targets[i].type, &use->targets[i]));
    return sum ? sum : 1;
}

static Position *here(const Search *search) { return &search->line.items[search->line.count - 1]; }

static bool list_moves(Search *search, Arena *arena) {
    Position *position = here(search);
    bool ok = seat_legal(search->engine, &search->moves) == TW_OK;
    search->moves.count = ok ? search->moves.count : position->first;
    size_t count = search->moves.count - position->first;
    tw_ply *plies = arena_alloc(arena, count * sizeof *plies);
    for (size_t i = 0; i < count; i++)
        plies[i] = ply_of(&search->moves.items[position->first + i]);
    position->plies = (tw_plies){plies, count};
    search->engine->failed = false;
    return ok;
}

static const Move *move_at(const Search *search, const Position *position, tw_ply ply) {
    for (size_t i = 0; i < position->plies.count; i++)
        if (position->plies.items[i] == ply)
            return &search->moves.items[position->first + i];
    return NULL;
}

const Move *search_move(const Search *search, tw_ply ply) {
    return move_at(search, search->line.items, ply);
}

bool search_begin(Search *search, Engine *engine, Decision *decision) {
    *search = (Search){.engine = engine, .decision = decision, .seat = seat_to_move(engine)};
    VEC_PUSH(search->line, (Position){0});
    bool ok = list_moves(search, &search->arena);
    tw_plies *plies = &here(search)->plies;
    EACH (ply, decision->barred) {
        const Move *move = search_move(search, *ply);
        if (!move)
            continue;
        size_t index = (size_t)(move - search->moves.items);
        search->moves.items[index] = search->moves.items[--search->moves.count];
        ((tw_ply *)plies->items)[index] = plies->items[--plies->count];
    }
    return ok;
}

void search_end(Search *search) {
    VEC_FREE(search->moves);
    VEC_FREE(search->line);
    arena_free(&search->arena);
}

static void step_back(Search *search) {
    engine_rollback(search->engine, &here(search)->way_back);
    search->moves.count = here(search)->first;
    search->line.count--;
}

uint32_t decision_random(Decision *decision, uint32_t count) {
    return count ? (uint32_t)(hash_pair(decision->dice, decision->rolls++, 0) % count) : 0;
}

void decision_free(Decision *decision) {
    arena_free(&decision->arena);
    VEC_FREE(decision->barred);
    *decision = (Decision){0};
}

/* It runs one level deep, as a try does, so that storage is not repacked under it. */
bool search_iterate(Search *search, const Bot *bot, Report *report) {
    Engine *engine = search->engine;
    Decision *decision = search->decision;
    if (!decision->memory && bot->desc.memory)
        decision->memory = arena_alloc(&decision->arena, bot->desc.memory);
    const tw_thought thought = {sizeof thought, seat_to_move(engine), bot->desc.user,
                                decision->memory, decision->iterations++};
    const Transaction start =
        engine_begin_with_other_dice(engine, NULL, decision->dice, decision->rolls++);
    Frame frame = {.decl = &bot->decl, .callback = IN_BOT, .rights = MAY_READ, .detail = search};
    search->plays = 0;
    engine->heartbeat->beats++;
    engine->depth++;
    engine->quiet = true;
    frame_enter(engine, &frame);
    tw_status status =
        samplers_fill(engine, thought.seat) ? bot->desc.think(&engine->abi, &thought) : TW_FAILED;
    decision->decided = status == TW_DECIDED;
    status = frame_leave(engine, &frame, decision->decided ? TW_OK : status);
    bool ok =
        status != TW_FAILED || report_add(report, NO_ORIGIN, "%s", text_string(&engine->reason));
    engine->quiet = false;
    engine->depth--;
    while (search->line.count > 1)
        step_back(search);
    engine_rollback(engine, &start);
    return ok;
}

static void declare(tw_ctx *tw, const tw_bot_desc *given) {
    tw_bot_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_BOT");
    if (!catalog)
        return;
    Bot *bot = DECLARE(catalog, SPACE_BOT, desc.name, Bot, desc.flags);
    bot->desc = desc;
    bot->desc.name = NULL;
    bot->desc.iterations = desc.iterations ? desc.iterations : DEFAULT_ITERATIONS;
    if (!desc.think)
        catalog_error(catalog, "the bot '%s' has no `think`; give it one", bot->decl.name);
    if (desc.memory > MOST_RESERVED)
        catalog_error(catalog, "the bot '%s' asks for over 256 MiB; ask for less", bot->decl.name);
}

/* Null once the bot has failed, since playing on would clear the failure. */
static Search *search_of(tw_ctx *tw, const char *function) {
    return engine_of(tw)->failed ? NULL : engine_detail(engine_of(tw), IN_BOT, function);
}

static tw_plies legal(tw_ctx *tw) {
    Search *search = search_of(tw, "tw_legal");
    if (search && !here(search)->plies.items)
        list_moves(search, &search->engine->scratch);
    return search ? here(search)->plies : (tw_plies){0};
}

/* The rest of a sealed round is played at random, since a search that chose those moves would let
 * them answer the first. A seat that has no move in this view makes none. */
static tw_status finish_round(Search *search, uint32_t waiting) {
    Engine *engine = search->engine;
    CLEANUP(vec_free) Moves moves = {0};
    tw_status status = TW_OK;
    for (; status == TW_OK && waiting; waiting--) {
        moves.count = 0;
        status = seat_legal(engine, &moves);
        if (status == TW_OK && moves.count)
            status = seat_play(
                engine, &moves.items[decision_random(search->decision, (uint32_t)moves.count)]);
        else if (status == TW_OK && sealed_pass_over(engine, seat_to_move(engine)) == TW_OK)
            status = engine_run(engine);
    }
    return status;
}

static tw_status play_move(Search *search, const Move *move, bool listed) {
    Engine *engine = search->engine;
    const uint32_t others = seat_seals(engine) ? sealed_round(engine)->waiting.count - 1 : 0;
    tw_status status = listed ? seat_play_listed(engine, move) : seat_play(engine, move);
    if (status == TW_OK && others)
        status = finish_round(search, others);
    if (status == TW_OK && seat_seals(engine) && sealed_awaits(engine, search->seat))
        sealed_call_on(engine, search->seat);
    return status;
}

static tw_status play(tw_ctx *tw, tw_ply ply) {
    Engine *engine = engine_of(tw);
    Search *search = search_of(tw, "tw_play");
    if (!search)
        return TW_FAILED;
    const Move *move = legal(tw).count ? move_at(search, here(search), ply) : NULL;
    if (!move)
        return engine_fail(engine,
                           "tw_play was given no move of this position; take one from tw_legal");
    /* Each move is a sign of life, or a watchdog would blame a bot's loop on whichever rule ran. */
    if (++search->plays > MOST_PLAYS)
        return engine_fail(engine, "it played over %d moves in one iteration; do less in each",
                           MOST_PLAYS);
    engine->heartbeat->beats++;
    /* The moves to decide between were listed before this iteration's dice were chosen. */
    const bool listed = search->line.count > 1;
    VEC_PUSH(search->line, (Position){engine_begin(engine, NULL), search->moves.count, {0}});
    Frame frame = {.decl = engine->frame->decl, .rights = ALL_GAME_RIGHTS};
    frame_enter(engine, &frame);
    if (frame_leave(engine, &frame, play_move(search, move, listed)) == TW_OK)
        return TW_OK;
    step_back(search);
    return TW_REFUSED;
}

static void take_back(tw_ctx *tw) {
    Search *search = search_of(tw, "tw_take_back");
    if (search && search->line.count > 1)
        step_back(search);
    else if (search)
        engine_fail(search->engine, "tw_take_back has no move to take back; a refused one is none");
}

static tw_name to_move(tw_ctx *tw) {
    const Engine *engine = engine_of(tw);
    bool goes_on =
        search_of(tw, "tw_to_move") && (seat_choice(engine) || !engine_turn(engine)->over);
    return goes_on ? seat_to_move(engine) : 0;
}

static tw_value lead(tw_ctx *tw, tw_name seat) {
    Engine *engine = engine_of(tw);
    if (!search_of(tw, "tw_lead") || !engine_find(engine, TW_SPACE_SEAT, seat, "tw_lead"))
        return 0;
    const tw_list scores = engine_turn(engine)->scores;
    tw_value own = 0;
    tw_value best = 0;
    bool rivalled = false;
    EACH_DECL (const Decl, each, engine->world.catalog, TW_SPACE_SEAT) {
        tw_value score =
            each_index < scores.count ? list_items(engine_pool(engine), scores)[each_index] : 0;
        if (each->id == seat)
            own = score;
        else
            best = rivalled ? GREATER(best, score) : score;
        rivalled |= each->id != seat;
    }
    tw_value difference;
    return !__builtin_sub_overflow(own, best, &difference) ? difference
           : own > best                                    ? INT64_MAX
                                                           : INT64_MIN;
}

static uint32_t random_below(tw_ctx *tw, uint32_t count) {
    Search *search = search_of(tw, "tw_random");
    return search ? decision_random(search->decision, count) : 0;
}

static void *reserve(tw_ctx *tw, size_t size) {
    Search *search = search_of(tw, "tw_reserve");
    if (!search || size > MOST_RESERVED - search->decision->reserved)
        return NULL;
    search->decision->reserved += size;
    return arena_alloc(&search->decision->arena, size);
}

static void prefer(tw_ctx *tw, tw_ply ply) {
    Search *search = search_of(tw, "tw_prefer");
    if (search && search_move(search, ply))
        search->decision->preferred = ply;
    else if (search)
        engine_fail(search->engine, "tw_prefer was given no move of the position to decide");
}

const tw_bots_1 bots_table = {declare, legal,        play,    take_back, to_move,
                              lead,    random_below, reserve, prefer};
