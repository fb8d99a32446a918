/* The ABI as plugins get it: one table a topic, each from the layer that owns the topic. Whoever
 * opens a game hands it down, so that no layer has to name the tables of a later one. */
#ifndef HOST_ABI_HOST_ABI_H
#define HOST_ABI_HOST_ABI_H

#include <turnwise/plugin.h>

extern const tw_ctx host_abi;

#endif
