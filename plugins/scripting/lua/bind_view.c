/* Messages and cues, and the behaviour processors that animate cues. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "fields.h"
#include "layout.h"
#include "members.h"
#include "text.h"
#include "values.h"

enum { STEPS_PER_NOTE = 100 }; /* a message or a cue, which the history keeps */

static int declare_message(lua_State *L) {
    const char *key = check_spelling(L, 1, "a message");
    tw_declare_message(host_of(L), key, to_text(L, 2, "the wording"));
    return 0;
}

static int say(lua_State *L) {
    const tw_name message = check_name(L, 1, "the message"), seat = to_name(L, 3, "the seat");
    const Arguments values = to_arguments(L, 2, TW_SPACE_MESSAGE, message);
    charge(L, STEPS_PER_NOTE);
    tw_say(host_of(L), seat, (tw_message){message}, values.items, values.count);
    return 0;
}

static int words(lua_State *L) {
    luaL_checktype(L, 1, LUA_TSTRING);
    lua_settop(L, 1);
    return 1;
}

static int plural(lua_State *L) {
    luaL_checktype(L, 2, LUA_TSTRING);
    luaL_checktype(L, 3, LUA_TSTRING);
    lua_pushvalue(L, TW_PLURAL(luaL_checkinteger(L, 1), 2, 3));
    return 1;
}

static int as_typed(lua_State *L) {
    lua_pushfstring(L, TW_AS_TYPED("%s"), to_text(L, 1, "the text"));
    return 1;
}

static int declare_cue(lua_State *L) {
    tw_behaviour_named(host_of(L), check_spelling(L, 1, "a cue"));
    return 0;
}

static int cue(lua_State *L) {
    tw_cue cue = {.size = sizeof cue, .behaviour = {check_name(L, 1, "the cue")}};
    check_members(L, 2, "Cue");
    cue.object = object_member(L, 2, "object");
    cue.amount = int_member(L, 2, "amount");
    cue.flags = flag_member(L, 2, "beside", TW_BESIDE);
    const tw_cell from = cell_member(L, 2, "from"), to = cell_member(L, 2, "to");
    const tw_cell own = tw_where(host_of(L), cue.object);
    if (from.level >= 0 || to.level >= 0) {
        cue.from = from.level >= 0 ? from : own.level >= 0 ? own : to;
        cue.to = to.level >= 0 ? to : cue.from;
    }
    charge(L, STEPS_PER_NOTE);
    host_of(L)->view->cue(host_of(L), &cue);
    return 0;
}

typedef struct Behaviour {
    Script *script;
    int frame;
    const Layout *params, *state;
} Behaviour;

static void push_pose(lua_State *L, const tw_pose *pose) {
    lua_createtable(L, 0, 10);
    set_float_member(L, "x", pose->x);
    set_float_member(L, "y", pose->y);
    set_float_member(L, "height", pose->height);
    set_float_member(L, "way_x", pose->way_x);
    set_float_member(L, "way_y", pose->way_y);
    set_float_member(L, "way_height", pose->way_height);
    set_float_member(L, "scale", pose->scale);
    set_float_member(L, "opacity", pose->opacity);
    set_float_member(L, "angle", pose->angle);
    set_float_member(L, "glow", pose->glow);
    set_member(L, "colour", TW_COLOUR, pose->colour);
    set_member(L, "tint", TW_COLOUR, pose->tint);
    set_member(L, "visual", TW_NAME, pose->visual);
    set_member(L, "frame", TW_INT32, pose->frame);
}

/* But for its text, which only tw_draw copies. */
static void read_pose(lua_State *L, int table, tw_pose *pose) {
    check_members(L, table, "Pose");
    pose->x = float_member(L, table, "x", 0);
    pose->y = float_member(L, table, "y", 0);
    pose->height = float_member(L, table, "height", 0);
    pose->way_x = float_member(L, table, "way_x", 0);
    pose->way_y = float_member(L, table, "way_y", 0);
    pose->way_height = float_member(L, table, "way_height", 0);
    pose->scale = float_member(L, table, "scale", 1);
    pose->opacity = float_member(L, table, "opacity", 1);
    pose->angle = float_member(L, table, "angle", 0);
    pose->glow = float_member(L, table, "glow", 0);
    if (has_member(L, table, "colour"))
        pose->colour = (uint32_t)value_member(L, table, "colour", TW_COLOUR);
    pose->tint = (uint32_t)value_member(L, table, "tint", TW_COLOUR);
    pose->visual = name_member(L, table, "visual");
    pose->frame = (int32_t)value_member(L, table, "frame", TW_UINT16);
}

static void push_frame(lua_State *L, const tw_frame *frame) {
    const Behaviour *behaviour = frame->user;
    lua_createtable(L, 0, 10);
    set_float_member(L, "elapsed", frame->elapsed);
    set_float_member(L, "time", frame->time);
    set_float_member(L, "progress", frame->progress);
    set_member(L, "object", TW_OBJECT, frame->cue->object);
    set_member(L, "from", TW_CELL, tw_from_cell(frame->cue->from));
    set_member(L, "to", TW_CELL, tw_from_cell(frame->cue->to));
    set_member(L, "amount", TW_INT32, frame->cue->amount);
    push_row(L, behaviour->params, frame->params);
    lua_setfield(L, -2, "params");
    push_row(L, behaviour->state, frame->state);
    lua_setfield(L, -2, "state");
    push_pose(L, frame->pose);
    lua_setfield(L, -2, "pose");
}

static int call_frame(lua_State *L) {
    const tw_frame *frame = call_of(L)->given;
    push_frame(L, frame);
    lua_pushvalue(L, -1);
    lua_insert(L, 1);
    lua_call(L, 1, 0);
    lua_getfield(L, 1, "pose");
    read_pose(L, 2, frame->pose);
    lua_getfield(L, 1, "state");
    to_row(L, -1, ((const Behaviour *)frame->user)->state, frame->state, true);
    if (frame->time >= 1)
        tw_done(host_of(L));
    return 0;
}

static tw_status on_frame(tw_ctx *tw, const tw_frame *frame) {
    const Behaviour *behaviour = frame->user;
    return call_run(
        &(Call){.tw = tw, .script = behaviour->script, .sort = CALL_BEHAVIOUR, .given = frame},
        behaviour->frame, call_frame);
}

static int declare_behaviour(lua_State *L) {
    tw_ctx *tw = host_of(L);
    tw_behaviour_desc desc = {.size = sizeof desc, .name = check_declaration(L, "Behaviour")};
    Behaviour *behaviour = desc.user = tw_keep(tw, sizeof *behaviour);
    behaviour->script = script_of(L);
    behaviour->frame = callback_member(L, 2, "frame");
    behaviour->params = layout_member(L, 2, "params");
    behaviour->state = layout_member(L, 2, "state");
    desc.flags = flag_member(L, 2, "replaces", TW_REPLACES);
    desc.flags |= flag_member(L, 2, "beside", TW_BESIDE);
    desc.flags |= flag_member(L, 2, "per_cell", TW_PER_CELL);
    desc.easing = text_member(L, 2, "easing");
    desc.duration = int_member(L, 2, "duration");
    desc.params = behaviour->params->schema;
    desc.state = behaviour->state->schema;
    desc.frame = behaviour->frame ? on_frame : NULL;
    tw->view->declare_behaviour(tw, &desc);
    return 0;
}

static int done(lua_State *L) {
    if (call_of(L)->sort != CALL_BEHAVIOUR)
        raise_error(L, "tw.done is for a behaviour's frame");
    if (lua_isnoneornil(L, 1))
        tw_done(host_of(L));
    else
        tw_done_at(host_of(L), call_of(L)->given, (float)luaL_checknumber(L, 1));
    return 0;
}

static int draw(lua_State *L) {
    tw_pose pose = {.size = sizeof pose, .colour = 0xffffff};
    read_pose(L, 1, &pose);
    pose.text = text_member(L, 1, "text");
    tw_draw(host_of(L), &pose);
    return 0;
}

static int play_sound(lua_State *L) {
    tw_play_sound(host_of(L), check_name(L, 1, "the sound"));
    return 0;
}

static const Binding rows[] = {
    {"tw.message", "fun(key: string, wording: string)",
     "Declares a message. Braces declare its values, whole numbers unless typed: "
     "`\"{victim: object} takes {amount}\"`.",
     declare_message, WHEN_LOADING},
    {"tw.say", "fun(message: string, values: table<string, any>?, seat: string?)",
     "Tells one seat, or everyone.", say, WHEN_WRITING},
    {"tw.words", "fun(text: string): string",
     "Marks a text or a format that a player reads, for translators, and returns it.", words,
     WHEN_ANY},
    {"tw.plural", "fun(count: integer, one: string, other: string): string",
     "Marks the two forms of a format, and returns the one for the count.", plural, WHEN_ANY},
    {"tw.as_typed", "fun(text: string): string",
     "Marks a player's own text, such as a name, so that it is never translated.", as_typed,
     WHEN_ANY},
    {"tw.cue_name", "fun(name: string)",
     "Declares a name to cue, which visuals bind as `on.NAME`. No behaviour need have it.",
     declare_cue, WHEN_LOADING},
    {"tw.cue", "fun(name: string, cue: Cue?)", "Asks the view to animate what is being done.", cue,
     WHEN_WRITING},
    {"tw.behaviour", "fun(name: string, description: Behaviour)",
     "Declares a behaviour, which animates a cue.", declare_behaviour, WHEN_LOADING},
    {"tw.done", "fun(time: number?)",
     "In a behaviour: ends it early. With a time from 0 to 1, playback moves on from then while "
     "the behaviour runs to its end.",
     done, WHEN_SPECIAL},
    {"tw.draw", "fun(pose: Pose)", "In a behaviour: draws one more figure in this frame.", draw,
     WHEN_SPECIAL},
    {"tw.play_sound", "fun(sound: string)", "In a behaviour: starts a `[sound NAME]`.", play_sound,
     WHEN_SPECIAL},
    {"Cue", NULL, "What is to be animated."},
    {"Cue.object", "Object?", "Whose visual plays it."},
    {"Cue.from", "Cell?", "By default the object's cell."},
    {"Cue.to", "Cell?", "By default the same as `from`."},
    {"Cue.amount", "integer?", "A number to show."},
    {"Cue.beside", "boolean?", "It plays beside others."},
    {"Behaviour", NULL, "An animation, which ends when its duration is over."},
    {"Behaviour.frame", "fun(frame: Frame)", "Runs once a frame. It cannot change the world."},
    {"Behaviour.duration", "integer?", "In milliseconds."},
    {"Behaviour.easing", "\"linear\"|\"in\"|\"out\"|\"in_out\"|\"back\"|\"bounce\"?",
     "How `progress` follows `time`."},
    {"Behaviour.params", "Fields?", "Set in `[behaviour NAME]` and in a visual's bindings."},
    {"Behaviour.state", "Fields?", "Kept from frame to frame of one cue."},
    {"Behaviour.beside", "boolean?", "It plays beside others."},
    {"Behaviour.per_cell", "boolean?", "Its duration is for each cell that the cue crosses."},
    {"Behaviour.replaces", "boolean?", "It takes the place of an earlier plugin's."},
    {"Frame", NULL, "What a behaviour gets."},
    {"Frame.pose", "Pose", "How the cue's object is drawn. Change it."},
    {"Frame.time", "number", "From 0 to 1 over the duration."},
    {"Frame.progress", "number", "The same, bent by the easing."},
    {"Frame.elapsed", "number", "Milliseconds since it began."},
    {"Frame.object", "Object?", "The cue's."},
    {"Frame.from", "Cell?", "The cue's."},
    {"Frame.to", "Cell?", "The cue's."},
    {"Frame.amount", "integer", "The cue's."},
    {"Frame.params", "table<string, any>", "Its parameters."},
    {"Frame.state", "table<string, any>", "Its state. Change it."},
    {"Pose", NULL, "How a figure is drawn."},
    {"Pose.x", "number", "In cells."},
    {"Pose.y", "number", "In cells."},
    {"Pose.height", "number?",
     "Above the board, in cells: up the screen, however the board is seen."},
    {"Pose.way_x", "number?",
     "With the next two, unless all are 0: turns a figure that is drawn pointing right to point "
     "this way."},
    {"Pose.way_y", "number?", "That way's y."},
    {"Pose.way_height", "number?", "That way's height."},
    {"Pose.scale", "number?", "By default 1."},
    {"Pose.opacity", "number?", "From 0 to 1."},
    {"Pose.angle", "number?", "In degrees, clockwise."},
    {"Pose.colour", "integer?", "Of a glyph, a shape or a text, as `0xff8800`."},
    {"Pose.tint", "integer?", "The colour that it is washed with."},
    {"Pose.glow", "number?", "How far, from 0 to 1."},
    {"Pose.visual", "string?", "With none, `tw.draw` draws the text, or else a square."},
    {"Pose.frame", "integer?", "Of the visual's sprite, from 0."},
    {"Pose.text", "string?", "For `tw.draw`."},
    {NULL}};

const Topic view_topic = {"Messages and animation", rows, NULL};
