/* A whole game in one plugin, which calls every function of every table. Ann and Bob earn coins
 * until one has `[every] goal`. What does not hold fails the command, with its line. */
#include <turnwise/plugin.h>

TW_PLUGIN("every", "1.0.0", "");
TW_CONTENT("[patch kind coin]\nparts += soft\n");

#define HOLDS(condition) ((condition) ? TW_OK : tw_fail(tw, "every.c:%d", __LINE__))
#define NAME(text) tw_intern(tw, text)
#define CELL(x, y) ((tw_cell){x, y, 0})

typedef struct {
    int32_t coins;
    int32_t slots[2];
    tw_list log;
} Purse;

typedef struct {
    int32_t amount;
} Amount;

typedef struct {
    int32_t goal;
} Settings;

typedef struct {
    int32_t (*twice)(int32_t number);
} Sums;

static tw_part purse, soft, rich;
static tw_field coins, slots;
static tw_filter misers, anything;
static tw_dice dice;
static tw_action pay, settle;
static tw_trigger halt;
static tw_name earn;
static tw_phase interest;
static tw_event price, paid;
static tw_message earned;
static tw_behaviour glint;
static tw_slot sums;

static int32_t twice(int32_t number) { return 2 * number; }

/* Content and maps. */

static tw_status read_mint(tw_ctx *tw, const tw_section *section) {
    HOLDS(strcmp(section->name, "copper") == 0 && section->entry_count == 1);
    const tw_entry *entry = tw_section_entry(tw, 0);
    if (strcmp(entry->key, "worth") != 0)
        tw_fail_unknown(tw, TW_SPACE_FIELD, entry->key, NULL);
    int32_t *worth = tw_keep(tw, sizeof *worth);
    *worth = (int32_t)tw_section_value(tw, 0, "int 1..9");
    HOLDS(*worth == 2 && strcmp(entry->value, "2") == 0 && strcmp(entry->op, "=") == 0);
    tw_value parsed = 0;
    HOLDS(tw_parse_value(tw, "the worth", "1.5", "fixed", &parsed) && parsed == 3 * TW_ONE / 2);
    tw_check_name(tw, TW_SPACE_PART, "object", "visual", "miser");
    HOLDS(tw_type_of(tw, TW_SPACE_PART, "purse", "log") == TW_LIST);
    HOLDS(tw_traits_of(tw, TW_SPACE_EVENT, "price") & TW_IS_QUESTION);
    return HOLDS(tw_declared(tw, TW_SPACE_ABILITY, "earn") && !tw_declared(tw, TW_SPACE_PART, "x"));
}

static tw_status load_map(tw_ctx *tw, const tw_map *map) {
    if (strcmp(map->text, "every\n") != 0)
        return TW_REFUSED;
    const char *width = tw_map_file(tw, "width.txt");
    if (!width)
        return TW_FAILED;
    tw_at_line(tw, 1);
    HOLDS(map->number == 1 && tw_add_level(tw, width[0] - '0', 2) == 0);
    for (int32_t x = 0; x < 4; x++)
        tw_set_terrain(tw, CELL(x, 0), NAME("floor"));
    tw_value side;
    const tw_field field = tw_parse_field(tw, "object.side", "red", &side);
    const tw_object ann = TW_SPAWN(tw, NAME("miser"), CELL(0, 0), {"object.name", NAME("ann")});
    const tw_object bob = tw_spawn(tw, NAME("miser"), CELL(2, 0));
    tw_write(tw, ann, field, side);
    tw_write(tw, ann, TW_SEAT, tw_seat(tw, 0));
    tw_write(tw, bob, TW_CALLED, NAME("bob"));
    tw_write(tw, bob, TW_SIDE, NAME("blue"));
    return tw_write(tw, bob, TW_SEAT, tw_seat(tw, 1));
}

/* Abilities, actions and events. */

static tw_status offer_cells(tw_ctx *tw, const tw_use *use) {
    HOLDS(use->target_count == 0);
    for (int32_t x = 0; x < 4; x++)
        tw_candidate(tw, (tw_target){.cell = CELL(x, 0)});
    return TW_OK;
}

static tw_status check_earn(tw_ctx *tw, const tw_use *use) {
    return tw_distance(tw, tw_where(tw, use->actor), use->targets[0].cell) == 1
               ? TW_OK
               : tw_refuse(tw, "%d is too far", use->targets[0].cell.x);
}

static tw_status use_earn(tw_ctx *tw, const tw_use *use) {
    const Amount *base = use->params;
    const Amount asked = {(int32_t)tw_ask(tw, use->actor, price, "amount", base->amount)};
    TW_CUE(tw, .behaviour = glint, .object = use->actor, .amount = asked.amount);
    TW_SAY(tw, 0, earned, {"who", use->actor}, {"amount", asked.amount});
    return tw_yield(tw, pay, use->actor, &asked);
}

static tw_status refresh_earn(tw_ctx *tw, const tw_use *use) {
    return tw_write_at(tw, use->actor, slots, 0, 77);
}

static tw_status tip(tw_ctx *tw, const tw_use *use) {
    const tw_status status = tw_inner(tw);
    return status == TW_OK ? tw_append(tw, pay, use->actor, NULL) : status;
}

static tw_status run_pay(tw_ctx *tw, const tw_act *act) {
    const tw_cause cause = tw_get_cause(tw);
    HOLDS(cause.actor == act->owner && cause.ability == earn && !cause.item);
    return TW_SEND(tw, act->owner, paid, {"amount", ((const Amount *)act->args)->amount});
}

static tw_status hear_paid(tw_ctx *tw, const tw_heard *heard) {
    Purse *own = tw_edit(tw, heard->object, purse);
    own->coins += (int32_t)tw_get_arg(tw, "amount");
    own->log = tw_push(tw, own->log, tw_get_arg(tw, "amount"));
    return HOLDS(heard->event.id == paid.id);
}

static tw_status hear_price(tw_ctx *tw, const tw_heard *heard) {
    const Sums *table = tw_table(tw, sums);
    tw_amend(tw, "amount", table->twice((int32_t)tw_get_arg(tw, "amount")));
    return HOLDS(heard->user == &sums);
}

static tw_status hear_coins(tw_ctx *tw, const tw_heard *heard) {
    const tw_value now = tw_get_arg(tw, "new");
    const tw_name seat = tw_read_name(tw, heard->object, TW_SEAT);
    tw_set_score(tw, seat, now);
    if (now >= ((const Settings *)tw_settings(tw))->goal)
        tw_end_game(tw, seat);
    return tw_write_at(tw, heard->object, slots, 1, now);
}

static tw_status use_haggle(tw_ctx *tw, const tw_use *use) {
    return TW_ASK_SEAT(tw, .seat = tw_read_name(tw, use->actor, TW_SEAT), .prompt = "How much?",
                       .options = "much, little", .owner = use->actor, .then = settle);
}

static tw_status run_settle(tw_ctx *tw, const tw_act *act) {
    ((Purse *)tw_edit(tw, act->owner, purse))->coins += act->answer == NAME("much") ? 30 : 1;
    return tw_queue_turn_order(tw);
}

/* Processors and the turn order. */

static tw_status pay_each(tw_ctx *tw, const tw_process *process) {
    return tw_write(tw, process->object, coins, tw_read(tw, process->object, coins) + 1);
}

static tw_status pay_all(tw_ctx *tw, const tw_process *process) {
    const Purse *before = tw_bulk_get(tw, purse);
    Purse *after = tw_bulk_edit(tw, purse);
    for (uint32_t i = 0; i < process->count; i++)
        after[i].coins = before[i].coins + ((const Amount *)process->params)->amount;
    return TW_OK;
}

static tw_status next_turn(tw_ctx *tw, const tw_turn *turn) {
    if (!turn->cost)
        return TW_OK;
    const bool first = tw_read_name(tw, turn->actor, TW_SEAT) == tw_seat(tw, 0);
    tw_give_turn(tw, tw_seat(tw, first), 0);
    return TW_RUN(tw, .phase = interest);
}

/* What the tour looks at. */

static void tour_world(tw_ctx *tw, tw_object self, tw_object other) {
    const tw_object coin = tw_spawn(tw, NAME("coin"), TW_NOWHERE);
    HOLDS(tw_alive(tw, coin) && tw_has(tw, coin, soft) && !tw_get(tw, coin, purse));
    HOLDS(((Purse *)tw_add(tw, coin, purse))->coins == 1 && tw_has(tw, coin, rich));
    tw_remove(tw, coin, purse);
    HOLDS(!tw_matches(tw, coin, misers, 0) && tw_find(tw, misers, 0).count == 2);
    HOLDS(tw_move_into(tw, coin, self) == TW_OK && tw_read(tw, coin, TW_INSIDE) == self);
    HOLDS(tw_read_name(tw, coin, TW_KIND) == NAME("coin") && !tw_read(tw, coin, TW_FACING));
    HOLDS(tw_read_name(tw, self, TW_VISUAL) == NAME("miser"));
    HOLDS(tw_relation_of(tw, self, other) == TW_HOSTILE && !tw_relation_of(tw, self, coin));
    tw_delete(tw, coin);
    HOLDS(!tw_alive(tw, coin) && strcmp(tw_text(tw, earn), "earn") == 0);
    const tw_value items[] = {5, 6};
    const tw_list list = tw_splice(tw, (tw_list){0}, 0, 0, items, 2);
    const int32_t roll = tw_roll(tw, dice, 3, 4);
    HOLDS(list.count == 2 && tw_item(tw, list, 1) == 6 && (roll == 3 || roll == 4));
    HOLDS(tw_read_at(tw, TW_GAME, slots, 1) == 0 && strcmp(tw_title(tw, TW_GAME), "") != 0);
}

static void tour_grid(tw_ctx *tw, tw_object self) {
    const tw_direction right = tw_direction_named(tw, "right");
    const tw_cell here = tw_where(tw, self);
    HOLDS(tw_directions(tw) == 4 && tw_toward(tw, CELL(0, 0), CELL(3, 0)) == right);
    HOLDS(tw_same_cell(tw_neighbour(tw, CELL(0, 1), right), CELL(1, 1)));
    HOLDS(tw_level_extent(tw, 0).width == 4 && tw_terrain(tw, here) == NAME("floor"));
    HOLDS(tw_terrain_part_at(tw, here, soft) && !tw_terrain_part(tw, NAME("pit"), soft));
    tw_name *terrains = tw_scratch(tw, 2 * sizeof *terrains);
    tw_read_terrain(tw, here, (tw_extent){1, 2}, terrains);
    HOLDS(terrains[0] == NAME("floor") && !terrains[1]);
    HOLDS(tw_first_at(tw, here, anything, 0) == self && tw_move(tw, self, here) == TW_OK);
    HOLDS(tw_find_near(tw, CELL(1, 0), 1, misers, 0).count == 2);
    HOLDS(tw_match_block(tw, CELL(0, 0), misers, 0) == 5);
    const tw_cell below = {0, 0, tw_add_level(tw, 2, 1)};
    tw_set_terrain(tw, below, NAME("floor"));
    tw_set_terrain(tw, tw_neighbour(tw, below, right), NAME("floor"));
    tw_remember(tw, tw_seat(tw, 0), below);
    HOLDS(tw_recall(tw, tw_seat(tw, 0), below) == NAME("floor"));
}

static tw_status count_coins(tw_ctx *tw, const tw_use *tried) {
    *(tw_value *)tried->user = tw_read(tw, tried->actor, coins);
    return TW_OK;
}

static tw_status use_tour(tw_ctx *tw, const tw_use *use) {
    const tw_object self = use->actor;
    const tw_object ann = tw_named(tw, NAME("ann"));
    tour_world(tw, self, self == ann ? tw_named(tw, NAME("bob")) : ann);
    tour_grid(tw, self);
    const tw_request *near =
        TW_REQUEST(.ability = earn, .actor = self, .targets = {{.cell = CELL(1, 0)}});
    const tw_request *far =
        TW_REQUEST(.ability = earn, .actor = self, .targets = {{.cell = CELL(1, 1)}});
    tw_value then = 0;
    HOLDS(tw_can(tw, near) == TW_OK && tw_can_any(tw, self, earn));
    HOLDS(tw_try(tw, near, count_coins, &then) == TW_OK && then == tw_read(tw, self, coins) + 5);
    HOLDS(tw_use_now(tw, far) == TW_REFUSED);
    /* Were these not cancelled, `pay` would fail for want of a cause. */
    tw_queue_use(tw, TW_YIELD, near, halt);
    tw_queue(tw, TW_URGENT, pay, self, NULL, halt);
    tw_raise(tw, self, halt);
    HOLDS(tw_raised(tw, self, halt));
    tw_lower(tw, self, halt);
    return tw_queue_refresh(tw, TW_APPEND, self, earn);
}

/* What seats see, ask and choose. */

static tw_status look(tw_ctx *tw, const tw_gaze *gaze) {
    for (uint32_t i = 0; i < gaze->own_count; i++)
        tw_reveal_cell(tw, tw_where(tw, gaze->own[i]), TW_IN_SIGHT);
    tw_reveal_cell(tw, CELL(1, 0), TW_REMEMBERED);
    const tw_objects all = tw_find(tw, misers, 0);
    for (size_t i = 0; i < all.count; i++)
        tw_reveal_object(tw, all.items[i]);
    return TW_OK;
}

static tw_status hide_log(tw_ctx *tw, const tw_masking *masking) {
    if (tw_read_name(tw, masking->object, TW_SEAT) != masking->seat)
        ((Purse *)masking->row)->log = (tw_list){0};
    return TW_OK;
}

static tw_status wealth(tw_ctx *tw, const tw_query *query) {
    tw_value object;
    if (query->count != 1 || tw_parse(tw, query->words[0], TW_OBJECT, &object) != TW_OK)
        return TW_REFUSED;
    const char *text = tw_field_text(tw, object, coins);
    return tw_answer(tw, text, text);
}

static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    const tw_plies moves = tw_legal(tw);
    const size_t first = tw_random(tw, (uint32_t)moves.count);
    tw_value *best = tw_reserve(tw, sizeof *best);
    HOLDS(tw_to_move(tw) == thought->seat && best && thought->memory && first < moves.count);
    for (size_t i = 0; best && i < moves.count; i++) {
        const tw_ply move = moves.items[(first + i) % moves.count];
        if (tw_play(tw, move) != TW_OK)
            continue;
        const tw_value lead = 1000 + tw_lead(tw, thought->seat);
        tw_take_back(tw);
        if (lead > *best) {
            *best = lead;
            tw_prefer(tw, move);
        }
    }
    return TW_DECIDED;
}

/* The screen. */

static tw_status play_glint(tw_ctx *tw, const tw_frame *frame) {
    const float scatter = tw_scatter(tw);
    HOLDS(frame->cue->amount == 4 && scatter >= 0 && scatter <= 1 && frame->state);
    tw_pose spark = *frame->pose;
    spark.text = "*";
    tw_draw(tw, &spark);
    tw_play_sound(tw, NAME("clink"));
    tw_done_at(tw, frame, 0.5F);
    if (frame->time >= 0.5F) {
        fputs("the glint is over\n", stderr);
        tw_done(tw);
    }
    return TW_OK;
}

static tw_status draw_panel(tw_ctx *tw, const tw_panel *panel) {
    tw_widget offer;
    for (uint32_t i = 0; tw_listed(tw, TW_OFFERS, i, &offer); i++)
        tw_show(tw, &offer);
    TW_SHOW(tw, .sort = TW_LINE, .text = panel->game);
    const tw_extent image = tw_image_extent(tw, "tile.png");
    if (image.width)
        tw_draw_tile(tw, TW_DESC(tw_tile, .image = "tile.png", .columns = image.width,
                                 .rows = image.height, .width = 1, .height = 1, .opacity = 1));
    return HOLDS(strcmp(panel->game, "Every") == 0);
}

static void declare_state(tw_ctx *tw) {
    static const Sums table = {twice};
    tw_offer(tw, "sums/1", &table, 0);
    sums = tw_need_table(tw, "sums/1");
    TW_SETTINGS(tw, Settings, TW_FIELD(Settings, goal, 1));
    rich = TW_INTERFACE(tw, .name = "rich", .takes = "paid", .shows = "wealth: int");
    purse = tw_declare_part(
        tw, TW_DESC(tw_part_desc, .name = "purse", .implements = "rich wealth=coins",
                    .fields = TW_SCHEMA(Purse, TW_FIELD(Purse, coins, 1, .was = "gold"),
                                        TW_FIELD_AS(Purse, slots, "int"),
                                        TW_FIELD_AS(Purse, log, "list of int"))));
    soft = TW_LABEL(tw, "soft");
    coins = tw_need_field(tw, "purse.coins");
    slots = tw_need_field(tw, "purse.slots");
    misers = tw_make_filter(tw, "purse");
    dice = tw_make_dice(tw, "every");
    halt = tw_declare_trigger(tw, "halt");
}

static void declare_rules(tw_ctx *tw) {
    const tw_schema amount = TW_SCHEMA(Amount, TW_FIELD(Amount, amount, 1));
    pay = TW_ACTION(tw, .name = "pay", .args = amount, .run = run_pay);
    settle = TW_ACTION(tw, .name = "settle", .run = run_settle);
    earn = TW_ABILITY(tw, .name = "earn", .actor = "purse", .targets = "cell",
                      .params = TW_SCHEMA(Amount, TW_FIELD(Amount, amount, 2)), .check = check_earn,
                      .use = use_earn, .refresh = refresh_earn, .candidates = offer_cells);
    TW_WRAP(tw, .ability = "earn", .use = tip);
    TW_ABILITY(tw, .name = "tour", .use = use_tour);
    TW_ABILITY(tw, .name = "haggle", .flags = TW_FREE, .use = use_haggle);
    price = TW_EVENT(tw, .name = "price", .flags = TW_QUESTION, .fields = "amount: int");
    paid = TW_EVENT(tw, .name = "paid", .fields = "amount: int");
    TW_LISTEN(tw, .event = "price", .hear = hear_price, .user = &sums);
    TW_LISTEN(tw, .event = "paid", .filter = "purse", .hear = hear_paid);
    TW_LISTEN(tw, .changed = "purse.coins", .hear = hear_coins);
    interest = tw_declare_phase(tw, "interest");
    TW_PROCESSOR(tw, .name = "each", .phase = "interest", .filter = "purse", .each = pay_each);
    TW_PROCESSOR(tw, .name = "all", .phase = "interest", .after = "each", .filter = "purse",
                 .params = amount, .bulk = pay_all);
    TW_TURN_ORDER(tw, .name = "every", .next = next_turn);
}

void tw_setup(tw_ctx *tw) {
    declare_state(tw);
    declare_rules(tw);
    TW_SECTION(tw, .name = "mint", .read = read_mint);
    TW_MAP_FORMAT(tw, .name = "every", .load = load_map);
    TW_VISIBILITY(tw, .name = "every", .look = look);
    TW_MASK(tw, .part = "purse", .edit = hide_log);
    TW_COMMAND(tw, .name = "wealth", .usage = "OBJECT", .summary = "its coins", .run = wealth);
    TW_BOT(tw, .name = "every", .think = think, .memory = 8);
    earned = tw_declare_message(tw, "earned", "{who: object} earns {amount}");
    glint = tw_behaviour_named(tw, "glint");
    TW_BEHAVIOUR(tw, .name = "glint", .frame = play_glint, .duration = 50,
                 .state = TW_SCHEMA(Amount, TW_FIELD(Amount, amount, 0)));
    TW_PANEL(tw, .name = "every", .draw = draw_panel);
}
