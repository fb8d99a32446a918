/* The ABI tables that this layer provides. Each is defined beside what it exposes. */
#ifndef HOST_TURN_TABLES_H
#define HOST_TURN_TABLES_H

#include <turnwise/plugin.h>

extern const tw_core_1 core_table;
extern const tw_world_1 world_table;
extern const tw_grid_1 grid_table;
extern const tw_queue_1 queue_table;
extern const tw_abilities_1 abilities_table;
extern const tw_processors_1 processors_table;
extern const tw_events_1 events_table;
extern const tw_turns_1 turns_table;

#endif
