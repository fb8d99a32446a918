#include "view/behaviour_abi.h"

#include "base/hash.h"
#include "turn/cue.h"
#include "world/schema_build.h"

#include <math.h>

enum { MOST_DRAWN = 1 << 16, LARGEST_SCALE = 16 };

static tw_behaviour declare(tw_ctx *tw, const tw_behaviour_desc *given) {
    tw_behaviour_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_BEHAVIOUR");
    if (!catalog)
        return (tw_behaviour){0};
    Behaviour *behaviour = DECLARE(catalog, TW_SPACE_BEHAVIOUR, desc.name, Behaviour, desc.flags);
    const char *owner = arena_format(&catalog->arena, "the behaviour '%s'", behaviour->decl.name);
    behaviour->params = schema_from_struct(catalog, owner, &desc.params);
    behaviour_add_timing(catalog, &behaviour->params, &desc);
    behaviour->state = schema_from_struct(catalog, owner, &desc.state);
    behaviour->per_cell = desc.flags & TW_PER_CELL;
    behaviour->frame = desc.frame;
    behaviour->user = desc.user;
    if (!desc.frame)
        catalog_error(catalog, "%s has no `frame`; give it one", owner);
    return (tw_behaviour){behaviour->decl.id};
}

static void done(tw_ctx *tw, bool linger) {
    BehaviourOutput *output = engine_detail(engine_of(tw), IN_BEHAVIOUR, "tw_done");
    if (output) {
        output->done = true;
        output->lingers = linger;
    }
}

/* NaN becomes the least. */
static float within(float value, float least, float most) {
    return value > least ? LESSER(value, most) : least;
}

/* A behaviour may give any number at all; the view gets only those that it can draw. */
static void clamp_pose(tw_pose *pose) {
    pose->x = within(pose->x, -LONGEST_SIDE, 2 * LONGEST_SIDE);
    pose->y = within(pose->y, -LONGEST_SIDE, 2 * LONGEST_SIDE);
    pose->scale = within(pose->scale, 0, LARGEST_SCALE);
    pose->opacity = within(pose->opacity, 0, 1);
    pose->glow = within(pose->glow, 0, 1);
    pose->height = isfinite(pose->height) ? within(pose->height, -LONGEST_SIDE, LONGEST_SIDE) : 0;
    pose->angle = isfinite(pose->angle) ? fmodf(pose->angle, 360) : 0;
}

static void draw(tw_ctx *tw, const tw_pose *given) {
    Engine *engine = engine_of(tw);
    BehaviourOutput *output = engine_detail(engine, IN_BEHAVIOUR, "tw_draw");
    tw_pose pose;
    if (!output || !engine_take(engine, &pose, sizeof pose, given, "tw_draw"))
        return;
    if (output->drawn->count == MOST_DRAWN) {
        engine_fail(engine, "a frame has over %d figures; draw fewer", MOST_DRAWN);
        return;
    }
    clamp_pose(&pose);
    pose.text = arena_string(output->arena, pose.text);
    VEC_PUSH_IN(output->arena, *output->drawn, pose);
}

static void play_sound(tw_ctx *tw, tw_name sound) {
    BehaviourOutput *output = engine_detail(engine_of(tw), IN_BEHAVIOUR, "tw_play_sound");
    if (output && engine_find(engine_of(tw), SPACE_SOUND, sound, "tw_play_sound") &&
        !name_list_has(output->sounds, sound))
        VEC_PUSH(*output->sounds, sound);
}

static float scatter(tw_ctx *tw) {
    BehaviourOutput *output = engine_detail(engine_of(tw), IN_BEHAVIOUR, "tw_scatter");
    return output
               ? (float)(hash_pair(output->seed, output->scattered++, 0) >> 40) / (float)(1 << 24)
               : 0;
}

tw_status behaviour_run(Engine *shown, const Behaviour *behaviour, tw_frame frame,
                        BehaviourOutput *output) {
    Frame call = {.decl = &behaviour->decl,
                  .callback = IN_BEHAVIOUR,
                  .rights = MAY_READ,
                  .schema = &behaviour->params,
                  .row = frame.params,
                  .detail = output};
    frame.size = sizeof frame;
    frame.user = behaviour->user;
    shown->failed = false;
    shown->heartbeat->beats++;
    frame_enter(shown, &call);
    tw_status status = frame_leave(shown, &call, behaviour->frame(&shown->abi, &frame));
    clamp_pose(frame.pose);
    return status;
}

const tw_view_1 view_table = {
    cue_declare_message, cue_say, declare, cue_behaviour_named, cue_add, done, draw,
    play_sound,          scatter};
