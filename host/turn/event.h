/* Events and their listeners, and the listeners that follow a field. */
#ifndef HOST_TURN_EVENT_H
#define HOST_TURN_EVENT_H

#include "turn/engine.h"

typedef struct Listener {
    Decl decl; /* in no space: listeners may share a name */
    int32_t order;
    size_t sequence;
    const char *event, *changed;
    const Filter *filter, *held;
    Schema change; /* `old`, `new` and `index`, for one that follows a field */
    tw_status (*hear)(tw_ctx *tw, const tw_heard *heard);
    void *user;
} Listener;

typedef struct Event {
    Decl decl;
    Schema fields;
    const Field *from; /* the field of that name, where its cue starts; or null */
    bool question;
    bool has_numbers; /* so the record keeps what each listener made of them */
    bool final;       /* it cannot be vetoed */
    bool shown;       /* a visual binds it, so it leaves a cue */
    VEC(const Listener *) listeners;
} Event;

static inline bool event_matters(const Event *event) {
    return event->listeners.count || event->shown;
}

Event *event_declare(Catalog *catalog, const char *name, Schema fields, uint32_t flags);
void listeners_link(Catalog *catalog);

/* `row` is the payload, which listeners may amend. */
tw_status event_send(Engine *engine, const Event *event, tw_object object, void *row);
tw_status event_send_args(Engine *engine, const Event *event, tw_object object, tw_arg *args,
                          size_t count);
/* Tells the listeners of each field that differs from what it was at this point of the journal,
 * and then those of the fields that they changed. Fails if a value is then out of its range. */
tw_status notify_observers(Engine *engine, size_t from);

#endif
