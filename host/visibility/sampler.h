/* Samplers: plugins fill a seat's view with a guess at what is hidden. */
#ifndef HOST_VISIBILITY_SAMPLER_H
#define HOST_VISIBILITY_SAMPLER_H

#include "visibility/mask.h"

static inline bool has_samplers(const Catalog *catalog) {
    return catalog_nth(catalog, SPACE_SAMPLER, 0);
}

/* Runs every sampler on a seat's view, within a transaction that has other dice and will be rolled
 * back. False if one failed, and the engine has the reason. */
bool samplers_fill(Engine *seen, tw_name seat);
/* The same with no luck: the samplers' rolls are the digits of `nth`. Raises `*ways` to the number
 * of ways in which those rolls could have come out, or to UINT32_MAX. So counting `nth` from 0 for
 * as long as it is below `*ways` gives every guess that there is. */
bool samplers_fill_nth(Engine *seen, tw_name seat, uint64_t nth, uint64_t *ways);

/* Its share of the `visibility` table. */
void sampler_declare(tw_ctx *tw, const tw_sampler_desc *given);

#endif
