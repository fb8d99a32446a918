/* The functions behind the commands, once call_begin has succeeded. Private to this folder.
 * Each file here calls only those above it. */
#ifndef HOST_COMMANDS_HANDLERS_H
#define HOST_COMMANDS_HANDLERS_H

#include "commands/call.h"

/* move_commands.c */
bool prepare_use(CommandCall *call, CommandRequest *request);
bool prepare_choose(CommandCall *call, CommandRequest *request);
bool prepare_play(CommandCall *call, CommandRequest *request);
bool run_legal(CommandCall *call);

/* edit_commands.c */
bool prepare_set(CommandCall *call, CommandRequest *request);
bool prepare_spawn(CommandCall *call, CommandRequest *request);
bool prepare_delete(CommandCall *call, CommandRequest *request);
bool prepare_send(CommandCall *call, CommandRequest *request);
bool prepare_refresh(CommandCall *call, CommandRequest *request);

/* time_out.c */
bool prepare_time_out(CommandCall *call, CommandRequest *request);

/* request.c */
bool call_prepare(CommandCall *call, CommandRequest *request); /* fails without MAKES_REQUEST */
bool run_preview(CommandCall *call);
bool run_retry(CommandCall *call);

/* match_commands.c */
bool run_undo(CommandCall *call);
bool run_step(CommandCall *call);
bool run_level(CommandCall *call);
bool run_reload(CommandCall *call);
bool run_save(CommandCall *call);
bool run_dormant(CommandCall *call);
bool run_discard(CommandCall *call);

/* query_commands.c */
bool run_get(CommandCall *call);
bool run_show(CommandCall *call);
bool run_ask(CommandCall *call);
bool run_find(CommandCall *call);
bool run_map(CommandCall *call);
bool run_queue(CommandCall *call);
bool run_hash(CommandCall *call);
bool run_result(CommandCall *call);

/* why.c */
bool run_why(CommandCall *call);

/* dispatch.c */
bool call_run(CommandCall *call); /* any command but `expect` */

/* expect.c */
bool run_expect(CommandCall *call);

#endif
