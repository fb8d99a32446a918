#include "turn/behaviour.h"

#include "base/hash.h"
#include "world/schema_build.h"

#include <math.h>

enum { MOST_DRAWN = 1 << 16, LARGEST_SCALE = 16 };

/* In the order in which they follow a behaviour's own parameters. */
enum { KEY_DURATION, KEY_DELAY, KEY_EASING, KEY_BESIDE, KEY_COUNT };

typedef struct Easing {
    Decl decl;
    float (*ease)(float time);
} Easing;

static float linear(float t) { return t; }
static float ease_in(float t) { return t * t; }
static float ease_out(float t) { return t * (2 - t); }
static float ease_in_out(float t) { return t * t * (3 - 2 * t); }

/* Overshoots by a tenth, and settles. */
static float ease_back(float t) { return 1 + (t - 1) * (t - 1) * (2.7F * (t - 1) + 1.7F); }

/* Falls, and rebounds once. */
static float ease_bounce(float t) {
    return t < 0.7F ? t * t / 0.49F : 1 - 4 * (t - 0.7F) * (1 - t);
}

void easings_declare(Catalog *catalog) {
    static const struct {
        const char *name;
        float (*ease)(float time);
    } all[] = {{"linear", linear},      {"in", ease_in},     {"out", ease_out},
               {"in_out", ease_in_out}, {"back", ease_back}, {"bounce", ease_bounce}};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        DECLARE(catalog, SPACE_EASING, all[i].name, Easing, 0)->ease = all[i].ease;
}

static void add_timing(Catalog *catalog, Schema *params, const tw_behaviour_desc *desc) {
    Arena *arena = &catalog->arena;
    const char *easing = desc->easing ? desc->easing : "linear";
    catalog_require(catalog, SPACE_EASING, easing);
    schema_add(catalog, params, "duration",
               arena_format(arena, "int 0..10000 = %d", desc->duration));
    schema_add(catalog, params, "delay", "int 0..10000");
    schema_add(catalog, params, "easing", arena_format(arena, "name of easing = %s", easing));
    schema_add(catalog, params, "beside", desc->flags & TW_BESIDE ? "bool = yes" : "bool");
}

Timing behaviour_timing(const Catalog *catalog, const Behaviour *behaviour, const void *params) {
    const Field *keys = behaviour->params.fields.items + behaviour->params.fields.count - KEY_COUNT;
    const Easing *easing =
        catalog_get(catalog, SPACE_EASING, (tw_name)field_load(&keys[KEY_EASING], params, 0));
    return (Timing){(float)field_load(&keys[KEY_DURATION], params, 0),
                    (float)field_load(&keys[KEY_DELAY], params, 0), easing ? easing->ease : linear,
                    field_load(&keys[KEY_BESIDE], params, 0)};
}

tw_behaviour behaviour_declare(tw_ctx *tw, const tw_behaviour_desc *given) {
    tw_behaviour_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_BEHAVIOUR");
    if (!catalog)
        return (tw_behaviour){0};
    Behaviour *behaviour = DECLARE(catalog, TW_SPACE_BEHAVIOUR, desc.name, Behaviour, desc.flags);
    const char *owner = arena_format(&catalog->arena, "the behaviour '%s'", behaviour->decl.name);
    behaviour->params = schema_from_struct(catalog, owner, &desc.params);
    add_timing(catalog, &behaviour->params, &desc);
    behaviour->state = schema_from_struct(catalog, owner, &desc.state);
    behaviour->per_cell = desc.flags & TW_PER_CELL;
    behaviour->frame = desc.frame;
    behaviour->user = desc.user;
    if (!desc.frame)
        catalog_error(catalog, "%s has no `frame`; give it one", owner);
    return (tw_behaviour){behaviour->decl.id};
}

void behaviour_done(tw_ctx *tw, bool linger) {
    Performance *performance = engine_detail(engine_of(tw), IN_BEHAVIOUR, "tw_done");
    if (performance) {
        performance->done = true;
        performance->lingers = linger;
    }
}

/* What is no number becomes the least. */
static float within(float value, float least, float most) {
    return value > least ? LESSER(value, most) : least;
}

/* A behaviour may give any number at all; the view gets only those that it can draw. */
static void tame(tw_pose *pose) {
    pose->x = within(pose->x, -LONGEST_SIDE, 2 * LONGEST_SIDE);
    pose->y = within(pose->y, -LONGEST_SIDE, 2 * LONGEST_SIDE);
    pose->scale = within(pose->scale, 0, LARGEST_SCALE);
    pose->opacity = within(pose->opacity, 0, 1);
    pose->glow = within(pose->glow, 0, 1);
    pose->angle = isfinite(pose->angle) ? fmodf(pose->angle, 360) : 0;
}

void behaviour_draw(tw_ctx *tw, const tw_pose *given) {
    Engine *engine = engine_of(tw);
    Performance *performance = engine_detail(engine, IN_BEHAVIOUR, "tw_draw");
    tw_pose pose;
    if (!performance || !engine_take(engine, &pose, sizeof pose, given, "tw_draw"))
        return;
    if (performance->drawn->count == MOST_DRAWN) {
        engine_fail(engine, "a frame has over %d figures; draw fewer", MOST_DRAWN);
        return;
    }
    tame(&pose);
    pose.text = arena_string(performance->arena, pose.text);
    VEC_PUSH_IN(performance->arena, *performance->drawn, pose);
}

void behaviour_play_sound(tw_ctx *tw, tw_name sound) {
    Performance *performance = engine_detail(engine_of(tw), IN_BEHAVIOUR, "tw_play_sound");
    if (performance && engine_find(engine_of(tw), SPACE_SOUND, sound, "tw_play_sound") &&
        !name_list_has(performance->sounds, sound))
        VEC_PUSH(*performance->sounds, sound);
}

float behaviour_scatter(tw_ctx *tw) {
    Performance *performance = engine_detail(engine_of(tw), IN_BEHAVIOUR, "tw_scatter");
    return performance ? (float)(hash_pair(performance->seed, performance->scattered++, 0) >> 40) /
                             (float)(1 << 24)
                       : 0;
}

tw_status behaviour_run(Engine *picture, const Behaviour *behaviour, tw_frame frame,
                        Performance *performance) {
    Frame call = {.decl = &behaviour->decl,
                  .callback = IN_BEHAVIOUR,
                  .rights = MAY_READ,
                  .schema = &behaviour->params,
                  .row = frame.params,
                  .detail = performance};
    frame.size = sizeof frame;
    frame.user = behaviour->user;
    picture->failed = false;
    picture->heartbeat->beats++;
    frame_enter(picture, &call);
    tw_status status = frame_leave(picture, &call, behaviour->frame(&picture->abi, &frame));
    tame(frame.pose);
    return status;
}
