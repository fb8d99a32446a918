#include "turn/refusal.h"

#include "language/wording.h"
#include "turn/cue.h"
#include "turn/seat.h"
#include "world/footprint.h"

static const struct {
    const char *key, *wording;
} refusals[REFUSAL_COUNT] = {
    [REFUSED_GAME_OVER] = {"refused_game_over", "the game is over"},
    [REFUSED_CHOOSE_FIRST] = {"refused_choose_first", "there is a choice to make first"},
    [REFUSED_NOT_YOUR_MOVE] = {"refused_not_your_move", "it is not your move"},
    [REFUSED_NO_ACTOR] = {"refused_no_actor", "you have nobody who can do that"},
    [REFUSED_NOT_YOURS] = {"refused_not_yours", "the {actor} is not yours to move"},
    [REFUSED_MUST_WAIT] = {"refused_must_wait", "the {actor} must wait for its turn"},
    [REFUSED_UNABLE] = {"refused_unable", "the {actor} cannot do that"},
    [REFUSED_NO_TARGET] = {"refused_no_target", "there is nothing to use it on"},
    [REFUSED_NOT_NOW] = {"refused_not_now", "the {actor} cannot do that now"},
    [REFUSED_OFF_MAP] = {"refused_off_map", "that is off the map"},
    [REFUSED_TOO_FAR] = {"refused_too_far", "that is too far away"},
    [REFUSED_TOO_NEAR] = {"refused_too_near", "that is too close"},
    [REFUSED_OCCUPIED] = {"refused_occupied", "the {target} is in the way"},
    [REFUSED_NOTHING_THERE] = {"refused_nothing_there", "nothing can be done there"},
    [REFUSED_NOT_ENEMY] = {"refused_not_enemy", "the {target} is not an enemy"},
    [REFUSED_NOT_ALLY] = {"refused_not_ally", "the {target} is not on your side"},
    [REFUSED_NOT_CARRIED] = {"refused_not_carried", "the {target} must be picked up first"},
    [REFUSED_ITSELF] = {"refused_itself", "the {actor} cannot do that to itself"},
    [REFUSED_WRONG_TARGET] = {"refused_wrong_target", "that cannot be done to the {target}"}};

void refusals_declare(Catalog *catalog) {
    for (Refusal each = 0; each < REFUSAL_COUNT; each++)
        message_reword(catalog,
                       message_declare(catalog, refusals[each].key, "{actor: text}{target: text}"),
                       refusals[each].wording);
}

const char *refusal_text(const World *world, Arena *arena, Refusal refusal, const Use *use,
                         tw_object target) {
    if (refusal >= REFUSED_NO_TARGET && use->ability && use->ability->refusal)
        return use->ability->refusal;
    const MessageType *type = catalog_find(world->catalog, TW_SPACE_MESSAGE, refusals[refusal].key);
    Text text = {0};
    Words values = {0};
    EACH (argument, type->placeholders) {
        object_title(&text, world, *argument ? target : use->actor);
        VEC_PUSH_IN(arena, values, arena_take_text(arena, &text));
    }
    wording_fill(&text, type->wording, &values);
    return arena_take_text(arena, &text);
}

static Refusal refusal_by_term(const Term *term) {
    if (term->sort == TERM_NEAR)
        return term->negated ? REFUSED_TOO_NEAR : REFUSED_TOO_FAR;
    if (term->negated)
        return REFUSED_WRONG_TARGET;
    if (term->sort == TERM_RELATION && term->relation != TW_NEUTRAL && !term->subject)
        return term->relation == TW_HOSTILE ? REFUSED_NOT_ENEMY : REFUSED_NOT_ALLY;
    return term->sort == TERM_INSIDE  ? REFUSED_NOT_CARRIED
           : term->sort == TERM_OTHER ? REFUSED_ITSELF
                                      : REFUSED_WRONG_TARGET;
}

static const char *refuse_object(const World *world, Arena *arena, const Use *use,
                                 const Filter *filter, tw_object object) {
    if (!world_alive(world, object))
        return refusal_text(world, arena, REFUSED_NOTHING_THERE, use, 0);
    const Term *term = filter ? filter_failed_term(world, filter, object, use->actor) : NULL;
    return term ? refusal_text(world, arena, refusal_by_term(term), use, object) : NULL;
}

static const char *refuse_cell(const World *world, Arena *arena, const Use *use,
                               const TargetSpec *spec, tw_cell cell) {
    if (!world_cell(world, cell))
        return refusal_text(world, arena, REFUSED_OFF_MAP, use, 0);
    if (spec->range != TW_FAR &&
        cell_distance(world->geometry, world_nearest(world, use->actor, cell), cell) > spec->range)
        return refusal_text(world, arena, REFUSED_TOO_FAR, use, 0);
    const tw_object match = filter_first_at(world, spec->filter, use->actor, cell);
    if (!spec->filter || (match != 0) != spec->without)
        return NULL;
    return match ? refusal_text(world, arena, REFUSED_OCCUPIED, use, match)
                 : refuse_object(world, arena, use, spec->filter,
                                 filter_first_at(world, NULL, 0, cell));
}

/* REFUSAL_COUNT if the actor may act. */
static Refusal refusal_of_actor(Engine *engine, tw_name seat, Use *use) {
    const World *world = &engine->world;
    const TurnState *turn = engine_turn(engine);
    if (turn->over && !seat_choice(engine))
        return REFUSED_GAME_OVER;
    if (!seat_has_move(engine, seat))
        return REFUSED_NOT_YOUR_MOVE;
    if (seat_choice(engine))
        return REFUSED_CHOOSE_FIRST;
    if (!world_alive(world, use->actor))
        return REFUSED_NO_ACTOR;
    if (use->actor != turn->actor && world_attribute(world, use->actor, ATTR_SEAT) != seat)
        return REFUSED_NOT_YOURS;
    if (use->actor != turn->actor && world_alive(world, turn->actor) && !seat_seals(engine))
        return REFUSED_MUST_WAIT;
    return ability_check_actor(engine, use) == TW_OK ? REFUSAL_COUNT : REFUSED_UNABLE;
}

static bool reason_is_technical(const Engine *engine) {
    return !engine->failed && !(engine->reason.count && engine->reason_is_plain);
}

void refusal_report(const Engine *engine, Report *report) {
    report_add(report, NO_ORIGIN, "%s",
               engine->reason.count ? text_string(&engine->reason) : "it was refused");
    if (!report)
        return;
    report->technical = reason_is_technical(engine);
    report->has_place |= engine->failed;
}

const char *refusal_of_use(Engine *engine, Arena *arena, tw_name seat, Use use, bool technical) {
    const World *world = &engine->world;
    const Refusal refusal = refusal_of_actor(engine, seat, &use);
    if (refusal != REFUSAL_COUNT)
        return refusal_text(world, arena, refusal, &use, 0);
    const char *text = NULL;
    const bool can_pay = seat_can_pay(engine, &use) == TW_OK;
    engine->failed = false;
    for (size_t i = 0; can_pay && !text && i < use.ability->target_count; i++) {
        const TargetSpec *spec = &use.ability->targets[i];
        if (spec->type == TW_CELL)
            text = refuse_cell(world, arena, &use, spec, use.targets[i].cell);
        else if (spec->type == TW_OBJECT)
            text = refuse_object(world, arena, &use, spec->filter, use.targets[i].object);
    }
    return text || !technical ? text : refusal_text(world, arena, REFUSED_NOT_NOW, &use, 0);
}

const char *refusal_of_ability(Engine *engine, Arena *arena, Use use) {
    Refusal refusal =
        engine->failed ? REFUSAL_COUNT : refusal_of_actor(engine, seat_to_move(engine), &use);
    /* While a choice waits, the bar still tells what each ability lacks. */
    if (refusal == REFUSAL_COUNT || refusal == REFUSED_CHOOSE_FIRST) {
        const bool has_reason =
            engine->failed || seat_can_pay(engine, &use) != TW_OK || ability_explain(engine, &use);
        if (has_reason && !reason_is_technical(engine))
            return arena_string(arena, text_string(&engine->reason));
        refusal = has_reason ? REFUSED_NOT_NOW : REFUSED_NO_TARGET;
    }
    return refusal_text(&engine->world, arena, refusal, &use, 0);
}
