#include "support/fog_game.h"

static const char content[] =
    "[game]\nseats = player, blue\n"
    "[terrain wall]\nparts = opaque, solid\n[terrain moss]\n[part solid]\n"
    "[kind body]\nparts = solid, health\n"
    "[patch kind hero]\nparts = solid, health, sight, mind\nsight.radius = 5\nhealth.hp = 1000\n"
    "abilities = step, hit, dig, open, take, drop, summon, gamble, ponder, descend, chart, pass\n"
    "[kind scout]\nextends = body\nseat = blue\nparts += sight\nabilities = step, pass\n"
    "[kind rat]\nextends = body\nparts += brain, mind\n"
    "[kind ghost]\nparts = brain, mind, invisible\n"
    "[kind ogre]\nextends = body\nparts += mind\n"
    "[kind hoard]\nparts = solid, invisible, landmark\n"
    "[kind door]\nparts = opaque, landmark, solid\n"
    "[kind potion]\nparts = landmark\n"
    "[secret mind]\n";

typedef struct {
    int32_t hp;
} Health;
typedef struct {
    tw_object foe;
    tw_list met;
    int32_t number, moves;
} Brain;
typedef struct {
    int32_t thought;
} Mind;

static const char *given_map;
static uint64_t given_variant;
static tw_part health, brain, mind, solid, opaque, invisible;
static tw_filter solids, brains, doors, potions;
static tw_action act, decide;
static tw_message hits, sniffs, creaks, whisper;
static tw_behaviour slide;
static tw_dice dice;

static tw_object spawn(tw_ctx *tw, const char *kind, tw_cell at) {
    return tw_spawn(tw, tw_intern(tw, kind), at);
}

static void furnish(tw_ctx *tw, char glyph, tw_cell at, uint64_t *random) {
    static const char *const kinds[] = {"scout", "door", "potion", "rat", "ghost", "ogre", "hoard"};
    static const char glyphs[] = "B+!rgoh";
    tw_set_terrain(tw, at, tw_intern(tw, glyph == '#' ? "wall" : "floor"));
    if (glyph == '@')
        tw_move(tw, tw_named(tw, tw_intern(tw, "hero")), at);
    tw_object object =
        strchr(glyphs, glyph) ? spawn(tw, kinds[strchr(glyphs, glyph) - glyphs], at) : 0;
    if (tw_has(tw, object, brain))
        ((Brain *)tw_edit(tw, object, brain))->number = at.y * 100 + at.x;
    if (tw_has(tw, object, mind)) {
        ((Mind *)tw_edit(tw, object, mind))->thought = (int32_t)rig_random(random, 100);
        for (uint32_t i = rig_random(random, 3); i > 0; i--)
            tw_move_into(tw, spawn(tw, "potion", TW_NOWHERE), object);
    }
}

static tw_status build(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    int32_t width = (int32_t)strcspn(given_map, "\n");
    int32_t count = width * (int32_t)(strlen(given_map) / (size_t)(width + 1));
    int32_t *order = tw_scratch(tw, (size_t)count * sizeof *order);
    uint64_t random = given_variant;
    tw_add_level(tw, width, count / width);
    tw_write(tw, TW_GAME, (tw_field){tw_intern(tw, "match.seed")}, (tw_value)given_variant);
    for (int32_t i = 0; i < count; i++) {
        uint32_t other = rig_random(&random, (uint32_t)i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (int32_t i = 0; i < count; i++)
        furnish(tw, given_map[order[i] + order[i] / width],
                (tw_cell){order[i] % width, order[i] / width, 1}, &random);
    return TW_OK;
}

static tw_status check_free(tw_ctx *tw, tw_cell cell) {
    tw_object blocker = tw_first_at(tw, cell, solids, 0);
    if (blocker)
        return tw_refuse(tw, "the %s is in the way",
                         tw_text(tw, tw_read_name(tw, blocker, TW_KIND)));
    return tw_terrain(tw, cell) && !tw_terrain_part_at(tw, cell, solid) ? TW_OK
                                                                        : tw_refuse(tw, "a wall");
}

static tw_status can_enter(tw_ctx *tw, const tw_use *use) {
    return check_free(tw, use->targets[0].cell);
}

static tw_status walk(tw_ctx *tw, tw_object object, tw_cell to) {
    TW_CUE(tw, .behaviour = slide, .object = object, .from = tw_where(tw, object), .to = to);
    return tw_move(tw, object, to);
}

static tw_status step(tw_ctx *tw, const tw_use *use) {
    return walk(tw, use->actor, use->targets[0].cell);
}

static tw_status wound(tw_ctx *tw, tw_object by, tw_object victim) {
    TW_CUE(tw, .behaviour = slide, .object = victim, .from = tw_where(tw, by),
           .to = tw_where(tw, victim));
    TW_SAY(tw, 0, hits, {"a", by}, {"b", victim});
    if (--((Health *)tw_edit(tw, victim, health))->hp == 0)
        tw_delete(tw, victim);
    return TW_OK;
}

static tw_status hit(tw_ctx *tw, const tw_use *use) {
    return wound(tw, use->actor, use->targets[0].object);
}

/* Only within the first 16 columns. */
static tw_status dig(tw_ctx *tw, const tw_use *use) {
    tw_cell cell = use->targets[0].cell;
    if (cell.x > 15 || !tw_terrain(tw, cell))
        return tw_refuse(tw, "too hard");
    bool was_wall = tw_terrain_part_at(tw, cell, solid);
    tw_set_terrain(tw, cell, tw_intern(tw, was_wall ? "moss" : "wall"));
    return TW_OK;
}

static tw_status swing(tw_ctx *tw, tw_object door) {
    bool shut = tw_has(tw, door, opaque);
    for (size_t i = 0; i < 2; i++)
        shut ? tw_remove(tw, door, i ? opaque : solid) : (void)tw_add(tw, door, i ? opaque : solid);
    TW_SAY(tw, 0, creaks, {"at", tw_from_cell(tw_where(tw, door))});
    return tw_write(tw, door, TW_VISUAL, shut ? tw_intern(tw, "ajar") : 0);
}

static tw_status open_door(tw_ctx *tw, const tw_use *use) {
    return swing(tw, use->targets[0].object);
}

static tw_status take(tw_ctx *tw, const tw_use *use) {
    return tw_move_into(tw, use->targets[0].object, use->actor);
}

static tw_status drop(tw_ctx *tw, const tw_use *use) {
    return tw_move(tw, use->targets[0].object, tw_where(tw, use->actor));
}

static tw_status summon(tw_ctx *tw, const tw_use *use) {
    return spawn(tw, "potion", use->targets[0].cell) ? TW_OK : TW_FAILED;
}

static tw_status gamble(tw_ctx *tw, const tw_use *use) {
    ((Mind *)tw_edit(tw, use->actor, mind))->thought = tw_roll(tw, dice, 1, 1000000);
    return TW_OK;
}

static tw_status ponder(tw_ctx *tw, const tw_use *use) {
    return TW_ASK_SEAT(tw, .seat = tw_seat(tw, 0), .prompt = "Well?", .options = "yes, no",
                       .owner = use->actor, .then = decide);
}

static tw_status answer(tw_ctx *tw, const tw_act *action) {
    ((Health *)tw_edit(tw, action->owner, health))->hp += action->answer == tw_intern(tw, "yes");
    TW_SAY(tw, tw_seat(tw, 1), whisper, {"who", action->owner});
    return TW_OK;
}

/* Makes a level, stands in it for one action, and comes back. */
static tw_status descend(tw_ctx *tw, const tw_use *use) {
    const tw_cell cell = {0, 0, tw_add_level(tw, 2, 2)};
    tw_set_terrain(tw, cell, tw_intern(tw, "moss"));
    spawn(tw, "potion", cell);
    tw_value back = tw_from_cell(tw_where(tw, use->actor));
    tw_yield(tw, (tw_action){tw_intern(tw, "return")}, use->actor, &back);
    return tw_move(tw, use->actor, cell);
}

static tw_status go_back(tw_ctx *tw, const tw_act *action) {
    return tw_move(tw, action->owner, tw_to_cell(*(const tw_value *)action->args));
}

static tw_status chart(tw_ctx *tw, const tw_use *use) {
    tw_remember(tw, tw_read_name(tw, use->actor, TW_SEAT), (tw_cell){14, 1, 1});
    return TW_OK;
}

static tw_status pass(tw_ctx *tw, const tw_use *use) {
    tw_give_turn(tw, tw_seat(tw, tw_read_name(tw, use->actor, TW_SEAT) == tw_seat(tw, 0)), 0);
    return TW_OK;
}

/* What it does follows from its number and its count of moves, never from its slot. */
static tw_status roam(tw_ctx *tw, const tw_act *action) {
    tw_object self = action->owner;
    tw_object hero = tw_named(tw, tw_intern(tw, "hero"));
    Brain *own = tw_edit(tw, self, brain);
    uint64_t random = (uint64_t)own->number * 7919 + (uint64_t)own->moves++ * 104729;
    rig_random(&random, 1);
    tw_cell to = tw_neighbour(tw, tw_where(tw, self), 1 + (tw_direction)rig_random(&random, 8));
    tw_object door = tw_first_at(tw, to, doors, 0);
    tw_object potion = tw_first_at(tw, to, potions, 0);
    if (tw_has(tw, self, invisible)) {
        tw_roll(tw, dice, 1, 6);
        tw_delete(tw, spawn(tw, "ghost", to.x > 0 && tw_terrain(tw, to) ? to : TW_NOWHERE));
        TW_SAY(tw, 0, sniffs, {"number", own->number});
        return check_free(tw, to) == TW_OK ? walk(tw, self, to) : TW_OK;
    }
    if (tw_same_cell(to, tw_where(tw, hero)))
        return wound(tw, self, hero);
    tw_object other = tw_first_at(tw, to, brains, 0);
    if (other && own->met.count < 4)
        own->met = tw_push(tw, own->met, own->foe = other);
    TW_SAY(tw, 0, sniffs, {"number", own->number});
    if (door)
        return swing(tw, door);
    for (; potion; potion = tw_first_at(tw, to, potions, 0))
        tw_move_into(tw, potion, self);
    return check_free(tw, to) == TW_OK ? walk(tw, self, to) : TW_OK;
}

static tw_status next(tw_ctx *tw, const tw_turn *turn) {
    const tw_objects all = tw_find(tw, (tw_filter){0}, 0);
    for (int32_t last = -1; turn->cost;) {
        tw_object first = 0;
        int32_t least = INT32_MAX;
        for (size_t i = 0; i < all.count; i++) {
            const Brain *own = tw_get(tw, all.items[i], brain);
            if (own && own->number > last && own->number < least) {
                first = all.items[i];
                least = own->number;
            }
        }
        if (!first)
            break;
        last = least;
        tw_yield(tw, act, first, NULL);
    }
    return TW_OK;
}

static tw_status recall(tw_ctx *tw, const tw_query *query) {
    tw_value cell;
    if (query->count != 1 || tw_parse(tw, query->words[0], TW_CELL, &cell) != TW_OK)
        return TW_REFUSED;
    return tw_answer(tw, tw_text(tw, tw_recall(tw, tw_seat(tw, 0), tw_to_cell(cell))), NULL);
}

void fog_setup(tw_ctx *tw) {
    typedef struct {
        int64_t cell;
    } Return;
    rig_set_up_plugin(tw, "sight");
    health = TW_PART(tw, "health", Health, TW_FIELD(Health, hp, 3));
    brain = TW_PART(tw, "brain", Brain, TW_FIELD(Brain, foe, 0),
                    TW_FIELD_AS(Brain, met, "list of object"), TW_FIELD(Brain, number, 0),
                    TW_FIELD(Brain, moves, 0));
    mind = TW_PART(tw, "mind", Mind, TW_FIELD(Mind, thought, 0));
    solid = tw_need_part(tw, "solid");
    opaque = tw_need_part(tw, "opaque");
    invisible = tw_need_part(tw, "invisible");
    solids = tw_make_filter(tw, "solid");
    brains = tw_make_filter(tw, "brain solid");
    doors = tw_make_filter(tw, "kind=door");
    potions = tw_make_filter(tw, "kind=potion");
    dice = tw_make_dice(tw, "fate");
    slide = tw_behaviour_named(tw, "slide");
    hits = tw_declare_message(tw, "hits", "{a: object} hits {b: object}");
    sniffs = tw_declare_message(tw, "sniffs", "number {number} sniffs");
    creaks = tw_declare_message(tw, "creaks", "a door creaks at {at: cell}");
    whisper = tw_declare_message(tw, "whisper", "{who: object} has decided");
    act = TW_ACTION(tw, .name = "roam", .run = roam);
    decide = TW_ACTION(tw, .name = "decide", .run = answer);
    TW_ACTION(tw, .name = "return", .args = TW_SCHEMA(Return, TW_FIELD(Return, cell, 0)),
              .run = go_back);
    TW_ABILITY(tw, .name = "step", .targets = "direction", .check = can_enter, .use = step);
    TW_ABILITY(tw, .name = "hit", .targets = "health other within=12", .use = hit);
    TW_ABILITY(tw, .name = "dig", .targets = "direction", .use = dig);
    TW_ABILITY(tw, .name = "open", .targets = "kind=door within=8", .use = open_door);
    TW_ABILITY(tw, .name = "take", .targets = "kind=potion !inside within=2", .use = take);
    TW_ABILITY(tw, .name = "drop", .targets = "inside", .use = drop);
    TW_ABILITY(tw, .name = "summon", .targets = "direction", .check = can_enter, .use = summon);
    TW_ABILITY(tw, .name = "gamble", .use = gamble);
    TW_ABILITY(tw, .name = "ponder", .use = ponder);
    TW_ABILITY(tw, .name = "descend", .use = descend);
    TW_ABILITY(tw, .name = "chart", .use = chart);
    TW_ABILITY(tw, .name = "pass", .use = pass, .flags = TW_FREE);
    TW_LISTEN(tw, .event = "started", .order = 1, .hear = build);
    TW_TURN_ORDER(tw, .name = "roaming", .next = next);
    TW_COMMAND(tw, .name = "recall", .usage = "X,Y", .run = recall);
}

const char *fog_ini(const char *more) {
    static Text ini;
    text_cut(&ini, 0);
    text_format(&ini, "%s%s%s", strstr(more, "neighbours") ? "" : "[game]\nneighbours = 8\n",
                content, more);
    return text_string(&ini);
}

Match *fog_open(const char *map, uint64_t variant, const char *ini) {
    given_map = map;
    given_variant = variant;
    return rig_open(fog_setup, fog_ini(ini));
}

const sight_table *fog_sight(Match *match) {
    tw_ctx *tw = &match_engine(match)->abi;
    return tw_table(tw, (tw_slot){tw_intern(tw, SIGHT_TABLE)});
}

void fog_edit(Match *match, CommandBody body, void *data) {
    Report report = {0};
    match_do(match, &(const CommandRequest){.text = "edit", .body = body, .data = data}, &report);
    assert_string_equal(report_text(&report), "");
}
