/* tw_cancel: dropping the waiting actions of an object that is not deleted. */
#ifndef HOST_TURN_CANCEL_H
#define HOST_TURN_CANCEL_H

#include "turn/engine.h"

/* Only notes the wish, among the urgent actions, so that a refusal takes it back with them. */
void cancel_request(Engine *engine, tw_object owner);
/* Once the running action has succeeded, and before what it yielded joins the queue. */
void cancel_requested(Engine *engine);

#endif
