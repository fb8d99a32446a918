/* Events, questions and listeners. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "fields.h"
#include "layout.h"
#include "members.h"
#include "text.h"
#include "values.h"

enum { STEPS_PER_EVENT = 20 };

typedef struct Listener {
    Script *script;
    int hear;
    const char *changed; /* the field that it watches, if it does */
} Listener;

/* As the host takes them: "amount: int = 1, type: name". */
static const char *spell_fields(lua_State *L) {
    const tw_schema *schema = &layout_read(L, 2, false)->schema;
    lua_pushliteral(L, "");
    for (uint32_t i = 0; i < schema->count; i++) {
        append_item(L, schema->fields[i].name);
        lua_pushfstring(L, ": %s", schema->fields[i].spec);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

static int declare(lua_State *L, uint32_t flags) {
    const char *name = check_spelling(L, 1, "an event");
    TW_EVENT(host_of(L), .name = name, .flags = flags, .fields = spell_fields(L));
    return 0;
}

static int declare_event(lua_State *L) { return declare(L, 0); }
static int declare_question(lua_State *L) { return declare(L, TW_QUESTION); }

static void push_change(lua_State *L, const char *path) {
    static const char *const sides[] = {"old", "new"};
    const FieldType holds = field_at_path(L, path).holds;
    lua_createtable(L, 0, 3);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        push_value(L, holds, tw_get_arg(host_of(L), sides[i]));
        lua_setfield(L, -2, sides[i]);
    }
    set_member(L, "index", TW_INT64, tw_get_arg(host_of(L), "index") + 1);
}

static int call_listener(lua_State *L) {
    const tw_heard *heard = call_of(L)->given;
    const Listener *listener = heard->user;
    if (listener->changed)
        push_change(L, listener->changed);
    else
        push_fields(L, TW_SPACE_EVENT, heard->event.id);
    push_object(L, heard->object);
    push_object(L, heard->item);
    return call_callback(L);
}

static tw_status on_hear(tw_ctx *tw, const tw_heard *heard) {
    const Listener *listener = heard->user;
    return call_run(&(Call){.tw = tw, .script = listener->script, .given = heard}, listener->hear,
                    call_listener);
}

static int add_listener(lua_State *L, bool watches) {
    tw_ctx *tw = host_of(L);
    const char *subject = tw_text(tw, tw_intern(tw, to_text(L, 1, "what is listened to")));
    check_members(L, 2, "Listener");
    Listener *listener = tw_keep(tw, sizeof *listener);
    *listener = (Listener){script_of(L), callback_member(L, 2, "hear"), watches ? subject : NULL};
    tw_listener_desc desc = {.size = sizeof desc,
                             .event = watches ? NULL : subject,
                             .changed = listener->changed,
                             .hear = listener->hear ? on_hear : NULL,
                             .user = listener};
    desc.order = int_member(L, 2, "order");
    desc.name = text_member(L, 2, "name");
    desc.filter = text_member(L, 2, "filter");
    desc.held = text_member(L, 2, "held");
    tw->events->listen(tw, &desc);
    return 0;
}

static int listen(lua_State *L) { return add_listener(L, false); }
static int watch(lua_State *L) { return add_listener(L, true); }

/* Pushes whether it passed, and if it did a table of the amended fields. */
static int deliver(lua_State *L, tw_name event) {
    const tw_object object = check_object(L, 1);
    const Arguments fields = to_arguments(L, 3, TW_SPACE_EVENT, event);
    charge(L, STEPS_PER_EVENT);
    const tw_status status =
        tw_send(host_of(L), object, (tw_event){event}, fields.items, fields.count);
    push_status(L, status);
    if (status != TW_OK)
        return 1;
    push_arguments(L, fields, TW_SPACE_EVENT, event);
    return 2;
}

static int send(lua_State *L) { return deliver(L, check_name(L, 2, "the event")); }

static int ask(lua_State *L) {
    const tw_name question = check_name(L, 2, "the question");
    const char *name = tw_text(host_of(L), question);
    if (tw_declared(host_of(L), TW_SPACE_EVENT, name) &&
        !(tw_traits_of(host_of(L), TW_SPACE_EVENT, name) & TW_IS_QUESTION))
        raise_error(L, "the event '%s' is no question; use :send", name);
    deliver(L, question);
    return 1;
}

static const Binding rows[] = {
    {"tw.event", "fun(name: string, fields: Fields?)", "Declares an event.", declare_event,
     WHEN_LOADING},
    {"tw.question", "fun(name: string, fields: Fields?)",
     "Declares an event whose listeners can only read and amend, so that a check may ask it.",
     declare_question, WHEN_LOADING},
    {"tw.listen", "fun(event: string, description: Listener)", "Listens to an event.", listen,
     WHEN_LOADING},
    {"tw.watch", "fun(field: string, description: Listener)",
     "Listens to a field such as `\"life.hp\"`, after each action that left it different. The "
     "event has `old`, `new` and `index`.",
     watch, WHEN_LOADING},
    {"Object.send",
     "fun(self: Object, event: string, fields: table<string, any>?): boolean, table<string, any>?",
     "Delivers an event at once. Returns false if it was vetoed, or else true and those fields as "
     "the listeners left them.",
     send, WHEN_WRITING},
    {"Object.ask",
     "fun(self: Object, question: string, fields: table<string, any>): table<string, any>|false",
     "Asks a question. Returns those fields as the listeners left them, or false if it was vetoed.",
     ask, WHEN_READING},
    {"Listener", NULL, "What hears an event."},
    {"Listener.hear", "fun(event: table<string, any>, object: Object, item: Object?): any, string?",
     "Assigning to a field of the event amends it, and refusing vetoes it."},
    {"Listener.filter", "string?", "For the object that it is sent to."},
    {"Listener.held", "string?", "A filter: it hears once for each such item inside the object."},
    {"Listener.order", "integer?",
     "Lower goes first. Veto below -100, amend below 0, and react above 0."},
    {"Listener.name", "string?", "What `why` calls it."},
    {NULL}};

const Topic event_topic = {"Events", rows, fields_open};
