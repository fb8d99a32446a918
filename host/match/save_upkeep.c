/* Looking after the file of an open match's save. */
#include "match/match.h"

void match_tend_save(Match *match) {
    if (match->save)
        save_file_rest(match->save->file);
}
