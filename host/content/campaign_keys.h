/* The keys of [game] that say what outlasts a level or a match. */
#ifndef HOST_CONTENT_CAMPAIGN_KEYS_H
#define HOST_CONTENT_CAMPAIGN_KEYS_H

#include "content/content.h"

/* The host's parts of the game that are never carried, for is_among. */
#define PARTS_OF_ONE_LEVEL                                                                         \
    " turn match vision shared_win sealed_round sealed_moves " CAMPAIGN_PART " "

void campaign_declare(Catalog *catalog, const Section *section);
void campaign_read(Catalog *catalog, const Section *section);

#endif
