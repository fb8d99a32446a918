/* Secrets: parts that the host itself keeps out of seats' views. */
#ifndef HOST_VISIBILITY_SECRET_H
#define HOST_VISIBILITY_SECRET_H

#include "turn/engine.h"

/* Once every part is declared: sets their secrecy, and reports each secret or mask on a part that
 * cannot be hidden. */
void secrets_link(Catalog *catalog);
/* A dormant part is among these: the `shows` or the mask that hid it may have left with it. */
static inline bool part_is_kept_from_all(const Part *part) {
    return part->sort == PART_DICE || part->dormant || part->secrecy == SECRET_FROM_ALL;
}

/* Whether an object's part is kept from a seat, whatever the visibilities say. */
bool part_is_kept_from(const World *world, const Part *part, tw_object object, tw_name seat);

/* Its share of the `visibility` table. */
void secret_declare(tw_ctx *tw, const char *part, tw_secrecy from);

#endif
