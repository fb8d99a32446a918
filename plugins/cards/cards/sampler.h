/* The sampler `cards`: deals the cards that a seat has not seen to the places that it cannot see.
 */
#ifndef CARDS_SAMPLER_H
#define CARDS_SAMPLER_H

#include "packs.h"

void sampler_declare(tw_ctx *tw, const Packs *packs);

#endif
