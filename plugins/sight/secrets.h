/* The section [secret PART], for this plugin only. */
#ifndef PLUGIN_SIGHT_SECRETS_H
#define PLUGIN_SIGHT_SECRETS_H

#include <turnwise/plugin.h>

void declare_secrets(tw_ctx *tw);
/* Whether the object, or something that holds it, is under the seat. */
bool is_with_seat(tw_ctx *tw, tw_object object, tw_name seat);

#endif
