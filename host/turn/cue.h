/* What rules put in the record for the view: messages, and cues for behaviours. */
#ifndef HOST_TURN_CUE_H
#define HOST_TURN_CUE_H

#include "turn/engine.h"

typedef struct MessageType {
    Decl decl;
    Schema args;
    const char *wording;
} MessageType;

typedef struct Behaviour {
    Decl decl;
    Schema params; /* its initial values are the configured ones */
    Schema state;
    tw_status (*frame)(tw_ctx *tw, const tw_frame *frame);
    void *user;
} Behaviour;

MessageType *message_declare(Catalog *catalog, const char *key, const char *wording);
/* Gives a message other words, which may use the arguments that it has. */
void message_reword(Catalog *catalog, MessageType *type, const char *wording);
/* What a player calls an object: its kind's title, its name, or its kind. */
void object_title(Text *out, const World *world, tw_object object);
/* Runs a behaviour for one frame, and says whether it raised its done trigger. */
tw_status behaviour_run(Engine *picture, const Behaviour *behaviour, tw_frame frame, bool *done);

#endif
