/* Masks: a plugin edits the copy of a part that a seat's view gets. */
#ifndef HOST_VISIBILITY_MASK_H
#define HOST_VISIBILITY_MASK_H

#include "turn/engine.h"

enum { SPACE_MASK = TURN_SPACES, SPACE_SAMPLER, VISIBILITY_SPACES };

/* Its name is its part's. */
typedef struct Mask {
    Decl decl;
    tw_status (*edit)(tw_ctx *tw, const tw_masking *masking);
    void *user;
    bool only_in_fog, hides_object;
} Mask;

static inline const Mask *mask_of(const Catalog *catalog, tw_name part) {
    return catalog_get(catalog, SPACE_MASK, part);
}

/* The same, but null for one that does not apply in this game. */
static inline const Mask *mask_in_force(const Catalog *catalog, tw_name part) {
    const Mask *mask = mask_of(catalog, part);
    return mask && (!mask->only_in_fog || catalog_nth(catalog, SPACE_VISIBILITY, 0)) ? mask : NULL;
}

/* Edits a copy of an object's row. False if the seat is to have none of the part. */
bool mask_apply(Engine *engine, const Mask *mask, tw_name seat, tw_object object, uint8_t *row);

/* Whether a mask hides an object from a seat, or hides something that holds it. */
bool mask_hides_object(Engine *engine, tw_name seat, tw_object object);

/* Its share of the `visibility` table. */
void mask_declare(tw_ctx *tw, const tw_mask_desc *given);

#endif
