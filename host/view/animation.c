#include "view/animation.h"

#include "turn/event.h"

/* The reactions of the object's visual and of the causing ability's. False if there is neither. */
static bool reactions_to(const World *world, const Cue *cue, const Reaction *reactions[2]) {
    const Catalog *catalog = world->catalog;
    const Visual *own = visual_of_object(world, cue->cue.object);
    const Visual *cause = visual_of_ability(catalog, cue->ability);
    reactions[0] = visual_reaction(catalog, own, cue);
    reactions[1] = cause == own ? NULL : visual_reaction(catalog, cause, cue);
    return reactions[0] || reactions[1];
}

static bool is_beside(const Catalog *catalog, const Cue *cue, const Play *play) {
    return cue->cue.flags & TW_BESIDE ||
           behaviour_timing(catalog, play->behaviour, play->params).beside;
}

bool animations_react(const World *world, const Cue *cue) {
    return reactions_to(world, cue, (const Reaction *[2]){0});
}

void animations_start(Animations *animations, Engine *shown, const Cue *cue, double now) {
    const World *world = &shown->world;
    const Reaction *reactions[2];
    if (!reactions_to(world, cue, reactions))
        return;
    animations->serial++;
    for (size_t i = 0; i < COUNT_OF(reactions); i++) {
        for (size_t k = 0; reactions[i] && k < reactions[i]->plays.count; k++) {
            const Play *play = &reactions[i]->plays.items[k];
            Animation animation = {.cue = cue->cue,
                                   .behaviour = play->behaviour->decl.id,
                                   .serial = animations->serial,
                                   .began = now,
                                   .moves_object =
                                       !cue->event ||
                                       cue->cue.behaviour.id == engine_rules(shown)->moved->decl.id,
                                   .beside = is_beside(world->catalog, cue, play)};
            kept_row_set(&animation.arena, &animation.params, &play->behaviour->params,
                         play->params);
            VEC_PUSH(animations->running, animation);
        }
    }
    posed_update(posed_add(&animations->posed_objects, world, cue->cue.object), world);
}

void animations_end(Animations *animations) {
    EACH (animation, animations->running)
        arena_free(&animation->arena);
    animations->running.count = animations->posed_objects.count = 0;
    animations->drawn.count = animations->levels.count = 0;
    animations->ran = 0;
}

void animations_free(Animations *animations) {
    animations_end(animations);
    arena_free(&animations->arena);
    notices_clear(&animations->failures);
    VEC_FREE(animations->running);
    VEC_FREE(animations->posed_objects);
    VEC_FREE(animations->sounds);
}

void animations_mark_held(const Animations *animations, Pool *pool) {
    EACH (animation, animations->running) {
        pool_mark(pool, animation->params.row, animation->params.layout.size);
        pool_mark(pool, animation->state.row, animation->state.layout.size);
    }
    Names *names = &pool->names;
    names_mark(names, animations->running.items, animations->running.count * sizeof(Animation));
    names_mark(names, animations->posed_objects.items,
               animations->posed_objects.count * sizeof(PosedObject));
    names_mark(names, animations->drawn.items, animations->drawn.count * sizeof(tw_pose));
    names_mark(names, animations->sounds.items, animations->sounds.count * sizeof(tw_name));
}

bool animations_hold(const Animations *animations) {
    EACH (animation, animations->running)
        if (!animation->done)
            return true;
    return false;
}

bool animations_hold_object(const Animations *animations, tw_object object) {
    EACH (animation, animations->running)
        if (!animation->done && animation->cue.object == object)
            return true;
    return false;
}

bool animations_block(const Animations *animations) {
    EACH (animation, animations->running)
        if (!animation->done && !animation->beside)
            return true;
    return false;
}

bool animations_admit(const Animations *animations, const World *world, const Cue *cue) {
    const Reaction *reactions[2];
    const bool any = reactions_to(world, cue, reactions);
    for (size_t i = 0; i < COUNT_OF(reactions); i++)
        for (size_t k = 0; reactions[i] && k < reactions[i]->plays.count; k++)
            if (!is_beside(world->catalog, cue, &reactions[i]->plays.items[k]))
                return !animations_hold(animations);
    return !any || !animations_hold_object(animations, cue->cue.object);
}
