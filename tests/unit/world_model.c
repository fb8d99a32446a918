/* Random operations on the world, checked against a naive model of it. */
#include "support/rig.h"
#include "world/journal.h"

enum { SLOTS = 700, PARTS = 4, SIDE = 8 };

static const char ini[] = "[part small]\nv = int\n[part wide]\nv = int64\npad = int[9]\n"
                          "[part tiny]\nv = uint8\n[part label]\n[kind a]\nsmall.v = 7\n"
                          "[kind b]\nextends = a\nside = red\nparts = label\n[terrain wall]\n";
static const char *const part_names[PARTS] = {"small", "wide", "tiny", "label"};

typedef struct {
    bool alive, red, has[PARTS];
    int kind, holder, cell; /* a holder of 0 and a cell of -1 are none */
    uint32_t generation;
    tw_value values[PARTS];
} Thing;

typedef struct {
    Thing things[SLOTS];
    bool freed[SLOTS];
    bool wall[SIDE * SIDE];
} Model;

typedef struct {
    Match *match;
    World *world;
    Model model;
    uint64_t random;
} Trial;

static tw_object handle(const Trial *t, int slot) {
    return (tw_object)t->model.things[slot].generation << 32 | slot;
}

static tw_cell cell_of(int index) {
    return index < 0 ? TW_NOWHERE : (tw_cell){index % SIDE, index / SIDE, 0};
}

static tw_name id(const Trial *t, const char *name) {
    return names_intern(&t->match->pool->names, name);
}

static Column *column(const Trial *t, int part) {
    return world_column(t->world, id(t, part_names[part]));
}

static void model_delete(Model *model, int slot) {
    for (int other = 2; other < SLOTS; other++)
        if (model->things[other].alive && model->things[other].holder == slot)
            model_delete(model, other);
    model->things[slot].alive = false;
    model->freed[slot] = true;
}

static void spawn(Trial *t) {
    int slot = 2;
    while (slot < SLOTS && (t->model.things[slot].alive || t->model.freed[slot]))
        slot++;
    if (slot == SLOTS)
        return;
    int kind = (int)rig_random(&t->random, 3);
    Thing *thing = &t->model.things[slot];
    *thing = (Thing){
        true, kind == 2, {kind > 0, false, false, kind == 2}, kind, 0, -1, thing->generation + 1,
        {7}};
    const Kind *prefab = catalog_find(t->world->catalog, TW_SPACE_KIND,
                                      kind == 1 ? "a"
                                      : kind    ? "b"
                                                : "");
    assert_int_equal(world_spawn(t->world, prefab), handle(t, slot));
}

static void change_part(Trial *t, int slot, bool remove) {
    Thing *thing = &t->model.things[slot];
    int part = (int)rig_random(&t->random, PARTS);
    Column *own = column(t, part);
    if (remove && thing->has[part])
        world_remove(t->world, own, handle(t, slot));
    uint8_t *row = remove ? NULL : world_edit(t->world, own, handle(t, slot));
    assert_int_equal(row != NULL, !remove && thing->has[part]);
    if (!remove && !row)
        row = world_add(t->world, own, handle(t, slot), own->part->schema.initial);
    thing->has[part] = !remove;
    thing->values[part] = rig_random(&t->random, 200);
    if (row && own->size)
        field_store(own->part->schema.fields.items, row, 0, thing->values[part]);
}

static void put_inside(Trial *t, int slot, int holder) {
    bool possible = t->model.things[holder].alive;
    for (int outer = holder; possible && outer; outer = t->model.things[outer].holder)
        possible = outer != slot;
    if (!t->model.things[holder].generation)
        return;
    assert_int_equal(world_can_place(t->world, handle(t, slot), ATTR_INSIDE, handle(t, holder)),
                     possible);
    if (possible) {
        world_set(t->world, handle(t, slot), ATTR_INSIDE, handle(t, holder));
        t->model.things[slot].holder = holder;
        t->model.things[slot].cell = -1;
    }
}

static void operate(Trial *t, uint32_t spawn_share) {
    int slot = 2 + (int)rig_random(&t->random, SLOTS - 2);
    int place = (int)rig_random(&t->random, SIDE * SIDE);
    Thing *thing = &t->model.things[slot];
    uint32_t what = rig_random(&t->random, 20);
    if (rig_random(&t->random, 100) < spawn_share) {
        spawn(t);
    } else if (!thing->alive) {
        assert_false(world_alive(t->world, handle(t, slot)));
    } else if (what < 10) {
        change_part(t, slot, what < 3);
    } else if (what < 14) {
        world_set(t->world, handle(t, slot), ATTR_AT, tw_from_cell(cell_of(place)));
        thing->cell = place;
        thing->holder = 0;
    } else if (what == 14) {
        put_inside(t, slot, 2 + (int)rig_random(&t->random, SLOTS - 2));
    } else if (what == 15) {
        thing->red = !thing->red;
        world_set(t->world, handle(t, slot), ATTR_SIDE, thing->red ? id(t, "red") : 0);
    } else if (what == 16) {
        t->model.wall[place] = !t->model.wall[place];
        world_set_terrain(t->world, cell_of(place), id(t, t->model.wall[place] ? "wall" : "floor"));
    } else {
        world_delete(t->world, handle(t, slot));
        model_delete(&t->model, slot);
    }
}

static bool model_takes(const Thing *thing, size_t filter) {
    int steps = thing->cell < 0 ? 99 : abs(thing->cell % SIDE - 3) + abs(thing->cell / SIDE - 4);
    const bool answers[] = {
        thing->has[0] && !thing->has[3],   (thing->has[1] || thing->has[2]) && thing->red,
        thing->kind > 0 && !thing->has[1], thing->kind == 2 && steps <= 2,
        thing->has[2] && steps == 0,       thing->red && thing->has[1] && steps <= 30,
        thing->red && !thing->has[0],      thing->kind > 0 && !thing->red};
    return thing->alive && answers[filter];
}

static void check_words(const Trial *t, const Filter *filter, const Objects *found) {
    SlotWords words = {0};
    size_t next = 0;
    filter_find_words(t->world, filter, 0, &words);
    EACH (word, words) {
        for (uint64_t bits = word->bits; bits; bits &= bits - 1) {
            assert_true(next < found->count);
            assert_int_equal(word->number * 64 + lowest_bit(bits), slot_of(found->items[next++]));
        }
    }
    assert_int_equal(next, found->count);
    VEC_FREE(words);
}

/* The same few questions each time, so that an answer kept for too long would show. */
static void check_blocks(const Trial *t) {
    static const tw_cell corners[] = {{0, 0, 0}, {3, 2, 0}, {-2, -5, 0}, {0, 0, 1}};
    const Filter *filter = catalog_find(t->world->catalog, SPACE_FILTER, "wide side=red");
    assert_non_null(filter);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        uint64_t cells = 0;
        for (int slot = 2; slot < SLOTS; slot++) {
            const Thing *thing = &t->model.things[slot];
            const tw_cell at = cell_of(thing->cell);
            unsigned x = (unsigned)(at.x - corners[i].x);
            unsigned y = (unsigned)(at.y - corners[i].y);
            if (thing->alive && thing->has[1] && thing->red && at.level == corners[i].level &&
                x < 8 && y < 8)
                cells |= (uint64_t)1 << (y * 8 + x);
        }
        assert_int_equal(filter_block(t->world, filter, 0, &corners[i]), cells);
    }
}

static void declare_filter(tw_ctx *tw) { tw_make_filter(tw, "wide side=red"); }

static void check_filters(const Trial *t) {
    static const char *const texts[] = {"small !label",      "wide|tiny side=red",
                                        "kind=a !wide",      "kind=b within=2 at=3,4",
                                        "tiny at=3,4",       "hostile=good wide at=3,4 within=30",
                                        "allied=red !small", "kind=a neutral=red"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        Arena arena = {0};
        Filter filter = {0};
        Objects found = {0};
        assert_true(filter_compile(&(Reading){t->match->pool, t->world, .arena = &arena},
                                   t->world->catalog, texts[i], &filter));
        filter_find(t->world, &filter, 0, &found);
        size_t next = 0;
        for (int slot = 2; slot < SLOTS; slot++) {
            bool taken = model_takes(&t->model.things[slot], i);
            assert_int_equal(filter_matches(t->world, &filter, handle(t, slot), 0), taken);
            assert_int_equal(next < found.count && found.items[next] == handle(t, slot), taken);
            next += taken;
        }
        assert_int_equal(next, found.count);
        check_words(t, &filter, &found);
        VEC_FREE(found);
        arena_free(&arena);
    }
}

static void check(const Trial *t) {
    for (int slot = 2; slot < SLOTS; slot++) {
        const Thing *thing = &t->model.things[slot];
        assert_int_equal(world_alive(t->world, handle(t, slot)), thing->alive);
        for (int part = 0; part < PARTS; part++) {
            const uint8_t *row = world_row(t->world, column(t, part), handle(t, slot));
            assert_int_equal(row != NULL, thing->alive && thing->has[part]);
            if (row && column(t, part)->size)
                assert_int_equal(field_load(column(t, part)->part->schema.fields.items, row, 0),
                                 thing->values[part]);
        }
        const Thing *outermost = thing;
        while (thing->alive && outermost->holder)
            outermost = &t->model.things[outermost->holder];
        assert_true(tw_same_cell(world_where(t->world, handle(t, slot)),
                                 cell_of(thing->alive ? outermost->cell : -1)));
    }
    for (int place = 0; place < SIDE * SIDE; place++)
        assert_int_equal(world_cell(t->world, cell_of(place))->terrain,
                         id(t, t->model.wall[place] ? "wall" : "floor"));
    check_filters(t);
    check_blocks(t);
}

/* Several actions, each of several operations. */
static void act(Trial *t, uint32_t spawn_share) {
    for (uint32_t actions = 1 + rig_random(&t->random, 4); actions; actions--) {
        for (uint32_t count = rig_random(&t->random, 60); count; count--) {
            operate(t, spawn_share);
            check_blocks(t);
        }
        engine_flush(match_engine(t->match));
        world_settle(t->world);
        memset(t->model.freed, 0, sizeof t->model.freed);
    }
}

static void run_trial(uint64_t seed) {
    enum { COMMANDS = 60 };
    Trial *t = mem_zeroed(1, sizeof *t);
    Model *models = mem_zeroed(COMMANDS + 1, sizeof *models);
    uint64_t hashes[COMMANDS + 1];
    *t = (Trial){.match = rig_open(declare_filter, ini), .random = seed};
    Engine *engine = match_engine(t->match);
    History *history = state_history(t->match->state);
    t->world = &engine->world;
    hashes[0] = engine_hash(engine);
    while (history->done < COMMANDS) {
        Record record = {0};
        const Transaction transaction = engine_begin(engine, &record);
        act(t, history->done < COMMANDS / 2 ? 40 : 3);
        check(t);
        assert_int_equal(engine->world_hash, world_hash(t->world));
        if (rig_random(&t->random, 3)) {
            engine_commit(engine, &transaction);
            history_push(history, t->match->state->catalog, &record);
            models[history->done] = t->model;
            hashes[history->done] = engine_hash(engine);
        } else {
            engine_rollback(engine, &transaction);
        }
        record_free(&record);
        if (history->done && !rig_random(&t->random, 6))
            history_move(history, engine, true, NULL);
        t->model = models[history->done];
        check(t);
        assert_int_equal(world_hash(t->world), hashes[history->done]);
    }
    for (int move = 0; move < 2 * COMMANDS; move++) {
        history_move(history, engine, move < COMMANDS, NULL);
        t->model = models[history->done];
        check(t);
        assert_int_equal(engine_hash(engine), hashes[history->done]);
        assert_true(!history->done || hashes[history->done] != hashes[0]);
    }
    rig_close(t->match);
    free(models);
    free(t);
}

static void agrees_with_the_model_through_rollback_undo_and_redo(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= (getenv("TURNWISE_SOAK") ? 100 : 4); seed++)
        run_trial(seed);
}

static void a_bitset_finds_its_members_across_all_layers(void **state) {
    (void)state;
    static const uint32_t members[] = {0, 63, 64, 4095, 4096, 262143, 262144, 1000000, 16777215};
    Bitset set = {0};
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        bitset_put(&set, members[i], true);
        bitset_put(&set, members[i] + 70000, true);
        bitset_put(&set, members[i] + 70000, false);
    }
    size_t seen = 0;
    EACH_SLOT (slot, &set)
        assert_int_equal(slot, members[seen++]);
    assert_int_equal(seen, COUNT_OF(members));
    assert_int_equal(set.count, seen);
    bitset_free(&set);
}

/* Thinly spread over many pages, so that rows stay sparse, and are freed and used again. */
static void sparse_rows_keep_their_bytes_and_their_memory_is_bounded(void **state) {
    (void)state;
    enum { HELD = 300, SPREAD = 1 << 20 };
    for (uint32_t size = 1; size <= SHORT_ROW + 2; size++) {
        Column column = {.size = size};
        uint32_t held[HELD] = {0};
        uint64_t random = size;
        uint8_t bytes[SHORT_ROW + 2];
        for (uint32_t turn = 0; turn < 20 * HELD; turn++) {
            uint32_t *slot = &held[turn % HELD];
            for (uint32_t i = 0; i < size; i++)
                bytes[i] = (uint8_t)(*slot + i);
            if (*slot) {
                assert_memory_equal(column_row(&column, *slot), bytes, size);
                bitset_take(&column.has, *slot);
                if (!column_page(&column, *slot))
                    column_note_removal(&column);
            }
            do
                *slot = PAGE_SLOTS + rig_random(&random, SPREAD);
            while (bitset_has(&column.has, *slot));
            for (uint32_t i = 0; i < size; i++)
                bytes[i] = (uint8_t)(*slot + i);
            copy_row(column_claim(&column, *slot), bytes, size);
            bitset_add(&column.has, *slot);
            if (column.needs_compaction)
                column_compact(&column);
        }
        assert_in_range(column.sparse.chunks.count * CHUNK_ROWS, HELD, 4 * HELD);
        column_drop_rows(&column);
        bitset_free(&column.has);
    }
}

static void every_version_of_a_list_keeps_its_items(void **state) {
    (void)state;
    enum { VERSIONS = 400, LONGEST = 3 * VERSIONS };
    static tw_value items[VERSIONS][LONGEST];
    tw_list lists[VERSIONS] = {{0}};
    uint64_t random = 5;
    Pool pool;
    pool_init(&pool);
    for (uint32_t v = 1; v < VERSIONS; v++) {
        uint32_t from = rig_random(&random, 4) ? v - 1 : rig_random(&random, v);
        uint32_t length = lists[from].count;
        uint32_t index = rig_random(&random, 2) ? length : rig_random(&random, length + 1);
        uint32_t drop = rig_random(&random, LESSER(length - index, 2) + 1);
        uint32_t count = rig_random(&random, 4);
        const tw_value fresh[] = {v, -(tw_value)v, 7};
        lists[v] = list_splice(&pool, lists[from], index, drop, fresh, count);
        memcpy(items[v], items[from], index * sizeof(tw_value));
        memcpy(items[v] + index, fresh, count * sizeof(tw_value));
        memcpy(items[v] + index + count, items[from] + index + drop,
               (length - index - drop) * sizeof(tw_value));
        assert_int_equal(lists[v].count, length - drop + count);
    }
    tw_list unheld = list_push(&pool, (tw_list){0}, 1);
    pool_mark(&pool, lists, sizeof lists);
    pool_sweep(&pool);
    assert_null(list_items(&pool, unheld));
    for (size_t v = 0; v < VERSIONS; v++) {
        if (lists[v].count)
            assert_memory_equal(list_items(&pool, lists[v]), items[v],
                                lists[v].count * sizeof(tw_value));
        tw_list copy = list_splice(&pool, (tw_list){0}, 0, 0, items[v], lists[v].count);
        assert_int_equal(value_hash(&pool, TW_LIST, TW_INT64, tw_from_list(copy)),
                         value_hash(&pool, TW_LIST, TW_INT64, tw_from_list(lists[v])));
    }
    pool_free(&pool);
}

static void intern_others_first(tw_ctx *tw) {
    tw_intern(tw, "zebra");
    TW_LABEL(tw, "unused");
    tw_intern(tw, "fire");
}

static void the_hash_covers_names_and_values_but_no_ids(void **state) {
    (void)state;
    static const char bag[] =
        "[part bag]\nword = name\nwords = list of name\n[patch kind hero]\nparts = bag\n";
    char hashes[2][20];
    for (int i = 0; i < 2; i++) {
        Match *match = rig_open(i ? intern_others_first : NULL, bag);
        rig_do(match, "set hero.bag.word = fire");
        rig_do(match, "set hero.bag.words = ice, fire");
        memcpy(hashes[i], rig_do(match, "hash"), 17);
        rig_do(match, "set hero.bag.words = fire, ice");
        assert_string_not_equal(rig_do(match, "hash"), hashes[i]);
        rig_close(match);
    }
    assert_string_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_the_model_through_rollback_undo_and_redo),
        cmocka_unit_test(a_bitset_finds_its_members_across_all_layers),
        cmocka_unit_test(sparse_rows_keep_their_bytes_and_their_memory_is_bounded),
        cmocka_unit_test(every_version_of_a_list_keeps_its_items),
        cmocka_unit_test(the_hash_covers_names_and_values_but_no_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
