/* The ability `announce`: an attack on some cells that is shown now and lands at the attacker's
 * next turn, on whoever is there by then. The cells are kept as seen from the attacker, so they
 * move with it. The question `threat` (amount) says what is announced against an object. */
#include <life/life.h>

TW_PLUGIN("announce", "1.0.0", "needs = phases, space, life, physics");

typedef struct {
    int32_t range, radius, damage, force;
    tw_name type;
    bool line; /* it also takes in the cells on the way to its target */
} Params;

typedef struct {
    tw_name ability, type;
    int32_t q, r; /* the target, in axial coordinates from the attacker's top left cell */
    int32_t radius, damage, force;
    bool line;
    bool overdue; /* a round has ended since */
} Announced;

typedef struct {
    uint32_t colour;
} Look;

#define ANNOUNCED TW_ID(part, "announced")

static tw_cell target_of(tw_ctx *tw, tw_object attacker, const Announced *own) {
    return tw_add_offset(tw_grid_shape(tw), tw_where(tw, attacker), (tw_axial){own->q, own->r});
}

/* The cells that would be struck now, each once. An attacker spares its own. */
static tw_cells area_of(tw_ctx *tw, tw_object attacker) {
    const Announced *own = tw_get(tw, attacker, ANNOUNCED);
    const tw_cells body = tw_cells_of(tw, attacker);
    if (!own || !body.count || life_is_dead(tw, attacker))
        return (tw_cells){0};
    const tw_cell target = target_of(tw, attacker, own),
                  from = tw_nearest_cell(tw, attacker, target);
    const tw_cells blast = tw_cells_within(tw, target, own->radius);
    const int32_t steps = own->line ? tw_line_steps(tw, from, target) : 0;
    tw_cell *cells = tw_scratch(tw, (blast.count + (size_t)steps) * sizeof *cells);
    size_t count = 0;
    for (int32_t step = 1; step < steps; step++) {
        const tw_cell cell = tw_line_cell(tw, from, target, step, false);
        if (tw_terrain(tw, cell) && !tw_includes_cell(blast, cell) && !tw_includes_cell(body, cell))
            cells[count++] = cell;
    }
    for (size_t i = 0; i < blast.count; i++)
        if (!tw_includes_cell(body, blast.items[i]))
            cells[count++] = blast.items[i];
    return (tw_cells){cells, count};
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    if (tw_has(tw, use->actor, ANNOUNCED))
        return tw_refuse(tw, "it has already announced an attack");
    return use->targets[0].direction ? TW_OK : tw_refuse(tw, "it cannot aim at itself");
}

static tw_status announce(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    const tw_axial aim =
        tw_offset(tw_grid_shape(tw), tw_where(tw, use->actor), use->targets[0].cell);
    *(Announced *)tw_add(tw, use->actor, ANNOUNCED) = (Announced){.ability = use->ability,
                                                                  .type = params->type,
                                                                  .q = (int32_t)aim.q,
                                                                  .r = (int32_t)aim.r,
                                                                  .radius = params->radius,
                                                                  .damage = params->damage,
                                                                  .force = params->force,
                                                                  .line = params->line};
    TW_SAY(tw, 0, TW_ID(message, "announces"), {"attacker", use->actor}, {"ability", use->ability});
    return TW_OK;
}

/* All that stand on some cells, each once. */
static tw_objects standing_on(tw_ctx *tw, tw_cells cells) {
    size_t most = 0, count = 0;
    tw_objects *found = tw_scratch(tw, cells.count * sizeof *found);
    for (size_t i = 0; i < cells.count; i++) {
        found[i] = tw_find_near(tw, cells.items[i], 0, (tw_filter){0}, 0);
        most += found[i].count;
    }
    tw_object *all = tw_scratch(tw, most * sizeof *all);
    for (size_t i = 0; i < cells.count; i++) {
        for (const tw_object *each = found[i].items; each < found[i].items + found[i].count;
             each++) {
            size_t place = 0;
            while (place < count && all[place] != *each)
                place++;
            all[place] = *each;
            count += place == count;
        }
    }
    return (tw_objects){all, count};
}

static tw_status run_strike(tw_ctx *tw, const tw_act *act) {
    const tw_object attacker = act->owner;
    if (!tw_has(tw, attacker, ANNOUNCED))
        return TW_OK;
    const Announced own = *(const Announced *)tw_get(tw, attacker, ANNOUNCED);
    const tw_cell target = target_of(tw, attacker, &own);
    const tw_cells area = area_of(tw, attacker);
    const tw_direction away = tw_toward(tw, tw_nearest_cell(tw, attacker, target), target);
    tw_remove(tw, attacker, ANNOUNCED);
    tw_set_cause(tw, TW_DESC(tw_cause, .ability = own.ability, .actor = attacker));
    if (!area.count || TW_SEND(tw, attacker, TW_ID(event, "lands"), {"ability", own.ability},
                               {"at", tw_from_cell(target)}) != TW_OK)
        return TW_OK;
    const tw_objects victims = standing_on(tw, area);
    for (size_t i = 0; i < victims.count; i++) {
        if (own.damage && tw_has(tw, victims.items[i], TW_ID(part, "damageable")))
            TW_SEND(tw, victims.items[i], TW_ID(event, "damage"), {"amount", own.damage},
                    {"type", own.type});
        if (own.force)
            TW_SEND(tw, victims.items[i], TW_ID(event, "push"), {"direction", away},
                    {"force", own.force});
    }
    return TW_OK;
}

static tw_status strike_before_acting(tw_ctx *tw, const tw_process *process) {
    return tw_yield(tw, TW_ID(action, "land_attack"), process->object, NULL);
}

/* The blow may fell the seat's last unit, so the turn order has to look again. */
static tw_status strike_as_turn_opens(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    const tw_name seat = (tw_name)tw_get_arg(tw, "new");
    const tw_objects all = tw_find(tw, TW_ID(filter, "announced"), 0);
    bool any = false;
    for (size_t i = 0; seat && i < all.count; i++) {
        if (tw_read_name(tw, all.items[i], TW_SEAT) == seat) {
            tw_yield(tw, TW_ID(action, "land_attack"), all.items[i], NULL);
            any = true;
        }
    }
    return any ? tw_queue_turn_order(tw) : TW_OK;
}

/* For a seat that keeps the turn from round to round. */
static tw_status strike_as_round_ends(tw_ctx *tw, const tw_process *process) {
    Announced *own = tw_edit(tw, process->object, ANNOUNCED);
    if (own->overdue || !tw_seat(tw, 1))
        return tw_yield(tw, TW_ID(action, "land_attack"), process->object, NULL);
    own->overdue = true;
    return TW_OK;
}

static int32_t threat_to(tw_ctx *tw, tw_object object) {
    const tw_objects all = tw_find(tw, TW_ID(filter, "announced"), 0);
    const tw_cells body = all.count ? tw_cells_of(tw, object) : (tw_cells){0};
    tw_value amount = 0;
    for (size_t i = 0; i < all.count; i++) {
        const tw_cells area = area_of(tw, all.items[i]);
        bool struck = false;
        for (size_t k = 0; k < body.count; k++)
            struck |= tw_includes_cell(area, body.items[k]);
        amount += struck ? ((const Announced *)tw_get(tw, all.items[i], ANNOUNCED))->damage : 0;
    }
    return amount < INT32_MAX ? (int32_t)amount : INT32_MAX;
}

static tw_status answer(tw_ctx *tw, const tw_heard *heard) {
    tw_amend(tw, "amount", threat_to(tw, heard->object));
    return TW_OK;
}

/* Tints the cells, frames each target, and tags each victim with all that is coming to it. */
static tw_status draw(tw_ctx *tw, const tw_panel *panel) {
    const uint32_t colour = ((const Look *)panel->params)->colour;
    const tw_objects all = tw_find(tw, TW_ID(filter, "announced"), 0);
    for (const tw_object *each = all.items; each < all.items + all.count; each++) {
        const tw_cells area = area_of(tw, *each);
        for (size_t i = 0; i < area.count; i++)
            TW_SHOW(tw, .sort = TW_MARK, .cell = area.items[i], .colour = colour);
        if (area.count)
            TW_SHOW(tw, .sort = TW_MARK, .cell = target_of(tw, *each, tw_get(tw, *each, ANNOUNCED)),
                    .colour = colour, .flags = TW_ACTIVE);
    }
    const tw_objects victims =
        all.count ? tw_find(tw, TW_ID(filter, "damageable"), 0) : (tw_objects){0};
    for (const tw_object *each = victims.items; each < victims.items + victims.count; each++) {
        const int32_t amount = life_is_dead(tw, *each) ? 0 : threat_to(tw, *each);
        char text[16];
        snprintf(text, sizeof text, "-%d", amount);
        if (amount)
            TW_SHOW(tw, .sort = TW_MARK, .object = *each, .colour = colour, .text = text);
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "announced", Announced, TW_FIELD_AS(Announced, ability, "name"),
            TW_FIELD_AS(Announced, type, "name = physical"),
            TW_FIELD_AS(Announced, q, "int -1000..1000 = 0"),
            TW_FIELD_AS(Announced, r, "int -1000..1000 = 0"),
            TW_FIELD_AS(Announced, radius, "int 0..20 = 0"),
            TW_FIELD_AS(Announced, damage, "int 0.. = 0"),
            TW_FIELD_AS(Announced, force, "int 0..100 = 0"), TW_FIELD(Announced, line, false),
            TW_FIELD(Announced, overdue, false));
    TW_EVENT(tw, .name = "lands", .fields = "ability: name, at: cell");
    TW_EVENT(tw, .name = "threat", .flags = TW_QUESTION, .fields = "amount: int");
    tw_declare_message(tw, "announces", "{attacker: object} readies {ability: name}");
    TW_ACTION(tw, .name = "land_attack", .run = run_strike);
    TW_ABILITY(tw, .name = "announce", .targets = "cell within=$range", .check = check,
               .use = announce,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, range, "int 1..100 = 1"),
                                   TW_FIELD_AS(Params, radius, "int 0..20 = 0"),
                                   TW_FIELD_AS(Params, damage, "int 0.. = 3"),
                                   TW_FIELD_AS(Params, force, "int 0..100 = 0"),
                                   TW_FIELD_AS(Params, type, "name = physical"),
                                   TW_FIELD(Params, line, false)));
    TW_PROCESSOR(tw, .name = "land_attacks", .phase = "act", .filter = "announced !seat=*",
                 .before = "chase?, hunt?, tactician?", .each = strike_before_acting);
    TW_PROCESSOR(tw, .name = "land_late_attacks", .phase = "upkeep", .filter = "announced seat=*",
                 .each = strike_as_round_ends);
    TW_LISTEN(tw, .changed = "turn.seat", .hear = strike_as_turn_opens);
    TW_LISTEN(tw, .event = "threat", .order = -100, .hear = answer);
    TW_PANEL(tw, .name = "announced", .place = TW_BOARD, .draw = draw,
             .params = TW_SCHEMA(Look, TW_FIELD_AS(Look, colour, "colour = #ff5a3c")));
}
