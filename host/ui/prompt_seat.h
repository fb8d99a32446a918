/* A person who types commands at a prompt, and is shown the map in text. */
#ifndef HOST_UI_PROMPT_SEAT_H
#define HOST_UI_PROMPT_SEAT_H

#include "ui/session.h"

int seat_prompt(Session *session); /* returns the exit status */

#endif
