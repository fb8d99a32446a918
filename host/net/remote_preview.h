/* preview_use across the network. */
#ifndef HOST_NET_REMOTE_PREVIEW_H
#define HOST_NET_REMOTE_PREVIEW_H

#include "net/client.h"
#include "view/preview_marks.h"

/* Adds the line that answers `foresee`, for the match's guest. An illegal use has no marks. */
void remote_preview_write(Text *out, Match *match, const Guest *guest, const char *command);
/* Adds nothing until the server has answered. */
void remote_preview_show(Client *client, const Use *use, Arena *arena, Widgets *marks, Text *said);

#endif
