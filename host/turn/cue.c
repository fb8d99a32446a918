#include "turn/cue.h"

#include "turn/tables.h"
#include "world/schema_build.h"

/* Takes the text up to the next "{name: type}", and then that. Returns false at the end. */
static bool next_placeholder(Arena *arena, const char **wording, Text *plain, Words *inside) {
    const char *open = strchr(*wording, '{');
    const char *close = open ? strchr(open, '}') : NULL;
    if (plain)
        text_bytes(plain, *wording, close ? (size_t)(open - *wording) : strlen(*wording));
    if (!close)
        return false;
    *inside = split(arena, arena_slice(arena, open + 1, (size_t)(close - open - 1)), ":");
    if (!inside->count)
        VEC_PUSH_IN(arena, *inside, "");
    *wording = close + 1;
    return true;
}

MessageType *message_declare(Catalog *catalog, const char *key, const char *wording) {
    MessageType *type = DECLARE(catalog, TW_SPACE_MESSAGE, key, MessageType, 0);
    wording = type->wording = arena_string(&catalog->arena, wording ? wording : "");
    for (Words inside; next_placeholder(&catalog->arena, &wording, NULL, &inside);)
        if (!schema_field(&type->args, inside.items[0]))
            schema_add(catalog, &type->args, inside.items[0],
                       inside.count > 1 ? inside.items[1] : "int64");
    return type;
}

void message_reword(Catalog *catalog, MessageType *type, const char *wording) {
    type->wording = wording;
    for (Words inside; next_placeholder(&catalog->arena, &wording, NULL, &inside);)
        if (!schema_field(&type->args, inside.items[0]))
            catalog_error(catalog, "the message '%s' has no argument '%s'; %s", type->decl.name,
                          inside.items[0],
                          schema_hint(&type->args, &catalog->arena, inside.items[0]));
}

void object_title(Text *out, const World *world, tw_object object) {
    tw_name kind_name = (tw_name)world_attribute(world, object, ATTR_KIND);
    tw_name name = (tw_name)world_attribute(world, object, ATTR_NAME);
    const Kind *kind = catalog_get(world->catalog, TW_SPACE_KIND, kind_name);
    if (kind && kind->title)
        text_add(out, kind->title);
    else
        text_add(out, name || kind_name ? catalog_text(world->catalog, name ? name : kind_name)
                                        : "something");
}

static char *worded(Engine *engine, const MessageType *type, const void *row) {
    Text text = {0};
    const char *wording = type->wording;
    for (Words inside; next_placeholder(&engine->scratch, &wording, &text, &inside);) {
        const Field *field = schema_field(&type->args, inside.items[0]);
        if (field->type == TW_OBJECT)
            object_title(&text, &engine->world, field_load(field, row, 0));
        else
            field_print(&text, AS_TEXT, engine_pool(engine), &engine->world, field, row);
    }
    return text.items;
}

static tw_message declare_message(tw_ctx *tw, const char *key, const char *wording) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_declare_message");
    return (tw_message){catalog ? message_declare(catalog, key, wording)->decl.id : 0};
}

static void say(tw_ctx *tw, tw_name audience, tw_message id, const tw_arg *args, size_t count) {
    Engine *engine = engine_of(tw);
    const MessageType *type = engine_may(engine, MAY_WRITE, "tw_say")
                                  ? engine_find(engine, TW_SPACE_MESSAGE, id.id, "tw_say")
                                  : NULL;
    const void *row = type ? engine_fill_row(engine, &type->decl, &type->args, args, count) : NULL;
    if (!row || !engine->record)
        return;
    world_note(&engine->world, NOTE_MESSAGE, engine->record->messages.count);
    VEC_PUSH(engine->record->messages, (Message){id.id, audience, worded(engine, type, row)});
}

static tw_behaviour declare_behaviour(tw_ctx *tw, const tw_behaviour_desc *given) {
    tw_behaviour_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_BEHAVIOUR");
    if (!catalog)
        return (tw_behaviour){0};
    Behaviour *behaviour = DECLARE(catalog, TW_SPACE_BEHAVIOUR, desc.name, Behaviour, desc.flags);
    const char *owner = arena_format(&catalog->arena, "the behaviour '%s'", behaviour->decl.name);
    behaviour->params = schema_from_struct(catalog, owner, &desc.params);
    behaviour->state = schema_from_struct(catalog, owner, &desc.state);
    behaviour->frame = desc.frame;
    behaviour->user = desc.user;
    if (!desc.frame)
        catalog_error(catalog, "%s has no `frame`; give it one", owner);
    return (tw_behaviour){behaviour->decl.id};
}

static void add_cue(tw_ctx *tw, const tw_cue *given) {
    Engine *engine = engine_of(tw);
    tw_cue cue;
    if (!engine_may(engine, MAY_WRITE, "TW_CUE") ||
        !engine_take(engine, &cue, sizeof cue, given, "TW_CUE") || !engine->record)
        return;
    cue.size = sizeof cue;
    world_note(&engine->world, NOTE_CUE, engine->record->cues.count);
    VEC_PUSH(engine->record->cues, cue);
}

static void raise_done(tw_ctx *tw) {
    bool *done = engine_detail(engine_of(tw), IN_BEHAVIOUR, "tw_done");
    if (done)
        *done = true;
}

tw_status behaviour_run(Engine *picture, const Behaviour *behaviour, tw_frame frame, bool *done) {
    Frame call = {.decl = &behaviour->decl,
                  .callback = IN_BEHAVIOUR,
                  .rights = MAY_READ,
                  .schema = &behaviour->params,
                  .row = frame.params,
                  .detail = done};
    frame.size = sizeof frame;
    frame.user = behaviour->user;
    *done = picture->failed = false;
    picture->pulse->beats++;
    frame_enter(picture, &call);
    return frame_leave(picture, &call, behaviour->frame(&picture->abi, &frame));
}

const tw_view_1 view_table = {declare_message, say, declare_behaviour, add_cue, raise_done};
