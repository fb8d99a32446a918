/* What rules put in the record for the view: messages, and cues for behaviours. */
#ifndef HOST_TURN_CUE_H
#define HOST_TURN_CUE_H

#include "turn/ability.h"
#include "turn/event.h"

typedef struct MessageType {
    Decl decl;
    Schema args;
    const char *wording;
    VEC(ptrdiff_t) placeholders; /* the index of the argument that each stands for */
} MessageType;

MessageType *message_declare(Catalog *catalog, const char *key, const char *wording);
/* Gives a message other words, which may use the arguments that it has. */
void message_reword(Catalog *catalog, MessageType *type, const char *wording);
/* What a player calls an object: its kind's title, its name, or its kind. */
void object_title(Text *out, const World *world, tw_object object);

/* These do nothing unless a record is kept. */
/* A message of the host's, to everyone. Its wording has one placeholder. */
void cue_announce(Engine *engine, const char *wording, const char *value);
void cue_note(Engine *engine, Cue cue);
/* For an event that a visual binds. Returns the cue's number, from 1, or 0. */
size_t cue_event(Engine *engine, const Event *event, tw_object object, const void *row);
/* Once it has been delivered: takes the amended values, or with no row drops the cue. */
void cue_event_heard(Engine *engine, size_t number, const Event *event, const void *row);
/* For a use that is about to run. */
void cue_use(Engine *engine, const Use *use);

/* The functions of the `view` table that rules call. */
tw_message cue_declare_message(tw_ctx *tw, const char *key, const char *wording);
void cue_say(tw_ctx *tw, tw_name audience, tw_message id, const tw_arg *args, size_t count);
tw_behaviour cue_behaviour_named(tw_ctx *tw, const char *name);
void cue_add(tw_ctx *tw, const tw_cue *given);

#endif
