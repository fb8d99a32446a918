#include "abi/host_abi.h"

#include "bots/search.h"
#include "commands/plugin_command.h"
#include "content/content.h"
#include "turn/tables.h"
#include "view/behaviour_abi.h"
#include "view/panel_abi.h"
#include "visibility/visibility.h"

const tw_ctx host_abi = {&core_table,      &world_table,      &grid_table,   &queue_table,
                         &abilities_table, &processors_table, &events_table, &turns_table,
                         &view_table,      &content_table,    &panels_table, &bots_table,
                         &commands_table,  &visibility_table, &maps_table};
