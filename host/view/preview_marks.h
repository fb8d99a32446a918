/* Showing on the board what a use would do. The turn order is not run: what others would do in
 * answer is theirs to decide. */
#ifndef HOST_VIEW_PREVIEW_MARKS_H
#define HOST_VIEW_PREVIEW_MARKS_H

#include "match/preview.h"
#include "view/screen.h"

/* Marks what a use would do by itself, with dice of its own, and adds its messages to `said`. */
void preview_use(Match *match, const Guest *guest, Use use, Arena *arena, Widgets *marks,
                 Text *said);

#endif
