/* What must hold of the visibility filter in any game, tried on random maps in random play. */
#include "match/seat_views.h"
#include "support/fog_game.h"
#include "turn/objects.h"
#include "view/playback.h"
#include "visibility/seat_view_state.h"
#include "world/journal.h"

/* Nothing leads past the wall in column 16. */
enum { WIDTH = 24, HEIGHT = 11, VAULT = 17, COMMANDS = 80 };

static int games(void) { return getenv("TURNWISE_SOAK") ? 600 : 6; }

/* The variant decides the vault, and where ghosts are. */
static Match *random_game(uint64_t seed, uint64_t variant, bool scout, const char *ini) {
    static const char glyphs[] = "..................................#######++!!rro";
    Text map = {0};
    uint64_t hidden = variant;
    for (int y = 0; y < HEIGHT; y++, text_add(&map, "\n")) {
        for (int x = 0; x < WIDTH; x++) {
            int glyph = (uint8_t)glyphs[rig_random(x < VAULT ? &seed : &hidden, sizeof glyphs - 1)];
            glyph = x == VAULT - 1              ? '#'
                    : x == 7 && y == 5          ? '@'
                    : scout && x == 2 && y == 2 ? 'B'
                                                : glyph;
            glyph = glyph == '.' && rig_random(&hidden, 30) == 0 ? 'g' : glyph;
            text_format(&map, "%c", glyph);
        }
    }
    Match *match = fog_open(text_string(&map), variant, ini);
    VEC_FREE(map);
    return match;
}

/* Mostly a legal move, of which steps are likeliest. Unless `anything`, none that rolls the true
 * dice or hands the turn over. */
static const char *random_command(Match *match, Arena *arena, uint64_t *random, bool anything) {
    static const char *const others[] = {
        "undo",          "undo",          "undo",           "redo",          "undo 2",
        "use step left", "use dig right", "use hit 20,3,1", "use hit rat#9", "use open door#7"};
    const Words legal = split(arena, rig_do(match, "legal"), "\n");
    for (;;) {
        if (!legal.count || rig_random(random, 6) == 0)
            return others[rig_random(random, COUNT_OF(others))];
        const char *line = legal.items[rig_random(random, (uint32_t)legal.count)];
        bool barred = !anything && (same(line, "use gamble") || same(line, "use pass"));
        if (!barred && (after_prefix(line, "use step") || rig_random(random, 3) == 0))
            return line;
    }
}

static void append_reply(Text *out, Match *match, const char *line) {
    Reply reply = {0};
    command_run(match, NULL, line, NULL, &reply);
    text_format(out, "> %s\n%d %s\n%s\n%s\n%s", line, reply.ok, text_string(&reply.text),
                text_string(&reply.json), report_text(&reply.error), text_string(&match->said));
    text_cut(&match->said, 0);
    reply_free(&reply);
}

/* Every command that the language has, well and badly put, and more for each object and move. */
static void interrogate(Text *out, Match *match, uint64_t random) {
    static const char *const lines[] = {"find",
                                        "find inside=hero",
                                        "count brain",
                                        "map 0",
                                        "map 1",
                                        "get game.match.seed",
                                        "show game",
                                        "get ghost@3,3,1.mind.thought",
                                        "why hero.health.hp",
                                        "preview use gamble",
                                        "preview use hit 20,3,1",
                                        "recall 20,3,1",
                                        "spawn rat 1,1",
                                        "level 1",
                                        "expect count > 9"};
    Arena arena = {0};
    const Words names = command_names(match, &arena);
    EACH (name, names)
        if (!same(*name, "undo") && !same(*name, "redo") && !same(*name, "reload") &&
            !same(*name, "help"))
            append_reply(out, match, *name);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        append_reply(out, match, lines[i]);
    for (int slot = 0; slot < 40; slot++)
        append_reply(out, match, arena_format(&arena, "show object#%d", slot));
    const Words objects = split(&arena, rig_do(match, "find"), "\n");
    EACH (object, objects)
        append_reply(out, match, arena_format(&arena, "show %s", *object));
    const Words legal = split(&arena, rig_do(match, "legal"), "\n");
    for (int i = 0; legal.count && i < 3; i++)
        append_reply(out, match,
                     arena_format(&arena, "preview %s",
                                  legal.items[rig_random(&random, (uint32_t)legal.count)]));
    arena_free(&arena);
}

static void assert_alike(Text *a, Text *b, int game) {
    const char *first = text_string(a);
    const char *second = text_string(b);
    size_t at = 0;
    while (first[at] && first[at] == second[at])
        at++;
    at = first[at] == second[at] ? SIZE_MAX : at - LESSER(at, 200);
    if (at != SIZE_MAX)
        fail_msg("in game %d, one seat got:\n%.400s\nand the other:\n%.400s", game, first + at,
                 second + at);
    text_cut(a, 0);
    text_cut(b, 0);
}

/* Changes whatever the hero does not see at this moment, nearby too. */
static tw_status disturb(Engine *engine, void *data) {
    Match *match = data;
    tw_ctx *tw = &engine->abi;
    uint64_t random = engine_hash(engine);
    const sight_field field =
        fog_sight(match)->field(tw, tw_where(tw, tw_named(tw, tw_intern(tw, "hero"))), 5);
    for (tw_cell cell = {0, 0, 1}; cell.y < HEIGHT; cell.y++) {
        for (cell.x = 0; cell.x < WIDTH; cell.x++) {
            const tw_cell in = {cell.x - field.corner.x, cell.y - field.corner.y, 0};
            bool dark = in.x < 0 || in.y < 0 || in.x >= field.extent.width ||
                        in.y >= field.extent.height || !field.fog[in.y * field.extent.width + in.x];
            if (dark)
                tw_set_terrain(tw, cell, tw_intern(tw, rig_random(&random, 2) ? "wall" : "moss"));
            if (!sight_field_has(&field, cell) && rig_random(&random, 3) == 0) {
                tw_delete(tw, tw_first_at(tw, cell, (tw_filter){0}, 0));
                tw_spawn(tw, tw_intern(tw, rig_random(&random, 2) ? "ogre" : "potion"), cell);
            }
        }
    }
    return TW_OK;
}

static tw_status do_nothing(Engine *engine, void *data) {
    (void)engine, (void)data;
    return TW_OK;
}

static void worlds_that_differ_only_unseen_give_the_same_output(void **state) {
    (void)state;
    size_t cues = 0;
    for (int game = 0; game < games(); game++) {
        Match *twins[2];
        Witness witnesses[2];
        Text replies[2] = {{0}};
        uint64_t random = (uint64_t)game;
        for (int i = 0; i < 2; i++) {
            twins[i] = random_game((uint64_t)game, 2 * random + 1 + (uint64_t)i, false,
                                   "[game]\ndebug = off\n");
            twins[i]->any_undo = game % 2;
            witness_open(&witnesses[i], twins[i]);
        }
        for (int command = 0; command < COMMANDS; command++) {
            Arena arena = {0};
            const char *line = random_command(twins[0], &arena, &random, false);
            bool disturbs = command % 10 == 9;
            for (int i = 0; i < 2; i++) {
                append_reply(&replies[i], twins[i], line);
                if (disturbs)
                    fog_edit(twins[i], i ? disturb : do_nothing, twins[i]);
                if (command % 5 == 4)
                    interrogate(&replies[i], twins[i], random);
                if (disturbs) {
                    rig_do(twins[i], "undo");
                    fog_edit(twins[i], do_nothing, NULL); /* so that it cannot be redone */
                }
            }
            cues += strstr(text_string(&witnesses[0].heard), "cue ") != NULL;
            assert_int_not_equal(engine_hash(match_engine(twins[0])),
                                 engine_hash(match_engine(twins[1])));
            assert_alike(&witnesses[0].heard, &witnesses[1].heard, game);
            assert_alike(&replies[0], &replies[1], game);
            arena_free(&arena);
        }
        for (int i = 0; i < 2; i++) {
            witness_close(&witnesses[i]);
            rig_close(twins[i]);
            VEC_FREE(replies[i]);
        }
    }
    assert_true(cues > (size_t)games() * COMMANDS / 4);
}

/* A view with no ids: each cell's fog and terrain, and a sum over its objects' kinds and values. */
static void describe(Text *out, const World *view) {
    for (int32_t level = 0; level < (int32_t)view->levels.count; level++) {
        for (tw_cell cell = {0, 0, level}; world_cell(view, cell); cell.y++, cell.x = 0)
            for (; world_cell(view, cell); cell.x++)
                text_format(out, "%d:%u ", world_fog(view, cell), world_cell(view, cell)->terrain);
        text_add(out, "\n");
    }
    uint64_t sum = 0;
    EACH_SLOT (slot, &view->alive) {
        tw_object object = handle_at(view, slot);
        uint64_t own = (uint64_t)tw_from_cell(world_where(view, object)) * 31 +
                       !view->objects.items[slot].holder;
        for (Attribute attribute = ATTR_KIND; attribute < ATTR_END; attribute++)
            own = own * 1000003 + world_label(view, slot, attribute);
        EACH_PART (column, view, slot) {
            own = own * 1000003 + column->id;
            EACH (field, column->part->schema.fields) {
                tw_value value = field_load(field, column_row(column, slot), 0);
                own = own * 1000003 + (uint64_t)(field->type == TW_OBJECT
                                                     ? tw_from_cell(world_where(view, value))
                                                 : field->type == TW_LIST ? tw_to_list(value).count
                                                                          : value);
            }
        }
        sum += own * own;
    }
    text_format(out, "%u objects, %llx\n", view->alive.count, (unsigned long long)sum);
}

/* By lines of sight, which share no code with the fields that the filter is given. */
static void assert_shows_all_in_sight(Match *match) {
    tw_ctx *tw = &match_engine(match)->abi;
    const World *world = &match_engine(match)->world;
    const SeatView *seat_view = match_seat_view(match, NULL);
    uint32_t first = bitset_next(&world->groups[ATTR_SEAT].items[seat_view->seat], 0);
    tw_object eye = first == BITSET_END ? 0 : handle_at(world, first); /* the scout may be dead */
    EACH_SLOT (slot, &world->alive) {
        tw_object object = handle_at(world, slot);
        tw_object shown = seat_view_shown(seat_view, object);
        tw_object holder = world_attribute(world, object, ATTR_INSIDE);
        if (slot && (holder || !fog_sight(match)->is_opaque(tw, tw_where(tw, object))))
            assert_int_equal(shown != 0,
                             holder ? holder == eye : fog_sight(match)->sees(tw, eye, object));
        if (shown && seat_view->true_ids)
            assert_int_equal(shown, object);
    }
}

static void a_picture_kept_by_records_is_the_view_made_afresh(void **state) {
    (void)state;
    for (int game = 0; game < games(); game++) {
        Match *match =
            random_game((uint64_t)game, 1, true, game % 2 ? "" : "[game]\ndebug = off\n");
        match->any_undo = game % 3;
        Witness witness;
        Text kept = {0};
        Text fresh = {0};
        uint64_t random = (uint64_t)game;
        witness_open(&witness, match);
        for (int command = 0; command < COMMANDS; command++) {
            Arena arena = {0};
            bool steps = game % 4 == 1 && command % 2;
            const char *line = random_command(match, &arena, &random, true);
            match->stepping = steps;
            append_reply(&kept, match, line);
            if (match->running)
                append_reply(&kept, match, "step");
            if (steps)
                append_reply(&kept, match,
                             match->running && command % 3 == 0 ? "undo" : "step off");
            text_cut(&kept, 0);
            assert_int_equal(world_hash(&witness.picture), world_hash(&match_seen(match)->world));
            assert_shows_all_in_sight(match);
            SeatView *seat_view =
                seat_view_new(match_engine(match), seat_to_move(match_engine(match)), false);
            describe(&kept, &witness.picture);
            describe(&fresh, &seat_view->engine.world);
            assert_alike(&kept, &fresh, game);
            seat_view_free(seat_view);
            arena_free(&arena);
        }
        witness_close(&witness);
        rig_close(match);
        VEC_FREE(kept);
        VEC_FREE(fresh);
    }
}

static void assert_cells_hold_their_objects(const World *world) {
    uint32_t placed = 0;
    EACH_SLOT (slot, &world->alive)
        placed += world->objects.items[slot].at != NOWHERE;
    for (tw_cell cell = {0}; world_cell(world, cell); cell.y = 0, cell.level++) {
        for (; world_cell(world, cell); cell.x = 0, cell.y++) {
            for (; world_cell(world, cell); cell.x++) {
                EACH_IN_RING (slot, world, world_cell(world, cell)->first) {
                    assert_int_equal(world->objects.items[slot].at, tw_from_cell(cell));
                    assert_true(slot >= world_cell(world, cell)->first);
                    placed--;
                }
            }
        }
    }
    assert_int_equal(placed, 0);
}

static void assert_borrowed_view_is_a_new_one(Match *match, tw_name seat) {
    SeatView *lender = match_seat_view_of(match, seat);
    const World *lent = &lender->engine.world;
    const uint64_t before = world_hash(lent);
    SeatView *fresh = seat_view_new(match_engine(match), seat, false);
    SeatView *borrower = seat_view_borrow(lender);
    assert_int_equal(world_hash(&borrower->engine.world), world_hash(&fresh->engine.world));
    assert_cells_hold_their_objects(&borrower->engine.world);
    seat_view_give_back(borrower, lender);
    seat_view_free(fresh);
    assert_int_equal(world_hash(lent), before);
    assert_cells_hold_their_objects(lent);
}

/* Playback lags by a few commands, so that another seat may come to watch before it catches up. */
static void a_grid_that_is_handed_on_is_the_one_made_afresh(void **state) {
    (void)state;
    static const char *const others[] = {"retry", "undo 3", "redo 2", "use pass"};
    for (int game = 0; game < games(); game++) {
        Match *match =
            random_game((uint64_t)game, 1, true, game % 3 ? "" : "[game]\ndebug = off\n");
        match->any_undo = true;
        Playback playback;
        Text replies = {0};
        uint64_t random = (uint64_t)game;
        playback_open(&playback, match);
        for (int command = 0; command < COMMANDS; command++) {
            Arena arena = {0};
            append_reply(&replies, match,
                         command % 3 ? random_command(match, &arena, &random, true)
                                     : others[rig_random(&random, COUNT_OF(others))]);
            arena_free(&arena);
            assert_borrowed_view_is_a_new_one(match, seat_to_move(match_engine(match)));
            if (rig_random(&random, 2))
                continue;
            playback_skip(&playback);
            assert_int_equal(world_hash(&playback.shown.world),
                             world_hash(&match_seen(match)->world));
            assert_cells_hold_their_objects(&playback.shown.world);
        }
        playback_close(&playback);
        rig_close(match);
        VEC_FREE(replies);
    }
}

/* The log of a match that a seat watched, in a view's ids, is run again with nobody watching. Each
 * command is also tried with only the journal kept, as a search does. */
static void the_state_does_not_depend_on_who_watches(void **state) {
    (void)state;
    for (int game = 0; game < games(); game++) {
        Match *watched = random_game((uint64_t)game, 1, true, "[game]\ndebug = off\n");
        Match *bare = random_game((uint64_t)game, 1, true, "");
        Engine *engine = match_engine(bare);
        const History *history = state_history(watched->state);
        uint64_t random = (uint64_t)game;
        match_watch_as(bare, WATCH_EVERYTHING);
        bare->any_undo = true;
        watched->any_undo = game % 2;
        for (int command = 0; command < COMMANDS; command++) {
            Arena arena = {0};
            Reply reply = {0};
            const char *line = random_command(watched, &arena, &random, true);
            command_run(watched, NULL, line, NULL, &reply);
            bool moves = reply.ok && !after_prefix(line, "undo") && !same(line, "redo");
            line = moves ? history->records.items[history->done - 1].command : line;
            Moves legal = {0};
            seat_legal(engine, &legal);
            EACH (move, legal) {
                Text text = {0};
                move_print(&text, engine, move);
                if (moves && same(text_string(&text), line)) {
                    const Transaction transaction = engine_begin(engine, NULL);
                    assert_int_equal(seat_play(engine, move), TW_OK);
                    assert_int_equal(world_hash(&engine->world),
                                     engine_world_hash(match_engine(watched)));
                    engine_rollback(engine, &transaction);
                }
                VEC_FREE(text);
            }
            if (reply.ok)
                rig_do(bare, line);
            assert_int_equal(engine_hash(engine), engine_hash(match_engine(watched)));
            VEC_FREE(legal);
            reply_free(&reply);
            arena_free(&arena);
        }
        assert_int_equal(bare->seat_views.count, 0);
        rig_close(watched);
        rig_close(bare);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(worlds_that_differ_only_unseen_give_the_same_output),
        cmocka_unit_test(a_picture_kept_by_records_is_the_view_made_afresh),
        cmocka_unit_test(a_grid_that_is_handed_on_is_the_one_made_afresh),
        cmocka_unit_test(the_state_does_not_depend_on_who_watches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
