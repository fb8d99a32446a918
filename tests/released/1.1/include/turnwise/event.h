/* Events, questions and observed fields: how plugins act on each other without knowing each other.
 * Payloads are reached by name, so that no plugin depends on another's layout.
 *
 * The host sends `started` to TW_GAME once the map is loaded, and to any object `spawned`,
 * `moved` (from: cell, to: cell), `deleted`, `used` (ability: name) and, in a campaign,
 * `carried_in`. None can be vetoed. */
#ifndef TURNWISE_EVENT_H
#define TURNWISE_EVENT_H

#include "core.h"
#include "schema.h"

/* For an event's flags: its listeners can only read and amend, so a check may ask it. */
enum { TW_QUESTION = 1 << 2 };

typedef struct tw_event_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES, TW_QUESTION */
    const char *name;
    const char *fields; /* "amount: int = 1, type: name = blunt" */
} tw_event_desc;

/* What a listener receives. For a change, the fields are `old`, `new` and `index`. */
typedef struct tw_heard {
    uint32_t size;
    tw_event event; /* none for a change */
    void *user;
    tw_object object; /* to which it was sent */
    tw_object item;   /* for a listener with `held`, the item that listens */
} tw_heard;

typedef struct tw_listener_desc {
    uint32_t size;
    /* Lower goes first; then by plugin name, then as declared. By custom, what vetoes is below
     * -100, what amends is below 0, what carries the event out is 0, and what reacts is above. */
    int32_t order;
    const char *name;    /* shown by `why`; the plugin's if none */
    const char *event;   /* give an event, */
    const char *changed; /* or a field, heard after each action that left it different */
    const char *filter;  /* on the object */
    const char *held;    /* a filter: hear once for each item inside the object that it takes */
    tw_status (*hear)(tw_ctx *tw, const tw_heard *heard); /* tw_refuse vetoes the event */
    void *user;
} tw_listener_desc;

typedef struct tw_events_1 {
    tw_event (*declare)(tw_ctx *tw, const tw_event_desc *desc);
    void (*listen)(tw_ctx *tw, const tw_listener_desc *desc);
    tw_status (*send)(tw_ctx *tw, tw_object object, tw_event event, tw_arg *args, size_t count);
    tw_value (*get_arg)(tw_ctx *tw, const char *name);
    void (*amend)(tw_ctx *tw, const char *name, tw_value value);
} tw_events_1;

/* [setup] Declares an event from the members of a tw_event_desc, and returns its id:
 * TW_EVENT(tw, .name = "damage", .fields = "amount: int") */
#define TW_EVENT(tw, ...) (tw)->events->declare(tw, TW_DESC(tw_event_desc, __VA_ARGS__))

/* [setup] Listens to an event or to a field, from the members of a tw_listener_desc:
 * TW_LISTEN(tw, .event = "damage", .filter = "armour", .order = -10, .hear = soften) */
#define TW_LISTEN(tw, ...) (tw)->events->listen(tw, TW_DESC(tw_listener_desc, __VA_ARGS__))

/* [setup] Someone else's event; see tw_need. */
static inline tw_event tw_need_event(tw_ctx *tw, const char *name) {
    return (tw_event){tw_need(tw, TW_SPACE_EVENT, name)};
}

/* [write], or [read] for a question. Delivers an event at once, and leaves the amended values in
 * `args`. Returns TW_REFUSED if it was vetoed: a caller that returns that takes back all it did,
 * the vetoing listener's work included. Delivery stops if the object is deleted. */
static inline tw_status tw_send(tw_ctx *tw, tw_object object, tw_event event, tw_arg *args,
                                size_t count) {
    return tw->events->send(tw, object, event, args, count);
}
#define TW_SEND(tw, object, event, ...) tw_send(tw, object, event, TW_ARGS(__VA_ARGS__))

/* [read] Asks a question with one field set to `base`, and returns what the listeners made of it.
 */
static inline tw_value tw_ask(tw_ctx *tw, tw_object object, tw_event question, const char *field,
                              tw_value base) {
    tw_arg arg = {field, base};
    tw_send(tw, object, question, &arg, 1);
    return arg.value;
}

/* [read] A field of the event being heard; in other callbacks, an argument or parameter. */
static inline tw_value tw_get_arg(tw_ctx *tw, const char *name) {
    return tw->events->get_arg(tw, name);
}

/* In a listener: changes a field for the listeners that follow, and for the sender. */
static inline void tw_amend(tw_ctx *tw, const char *name, tw_value value) {
    tw->events->amend(tw, name, value);
}

#endif
