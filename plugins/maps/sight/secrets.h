/* The section [secret PART], for this plugin only. */
#ifndef PLUGIN_SIGHT_SECRETS_H
#define PLUGIN_SIGHT_SECRETS_H

#include <turnwise/plugin.h>

void declare_secrets(tw_ctx *tw);

#endif
