#include "match/campaign.h"

#include "turn/seat.h"

const CampaignState *campaign_state(const Engine *engine) {
    const tw_name part = catalog_content(engine->world.catalog)->campaign.part;
    return part ? world_get(&engine->world, TW_GAME, part) : NULL;
}

bool campaign_lies_dormant(const Engine *engine) {
    const Part *part = catalog_find(engine->world.catalog, TW_SPACE_PART, CAMPAIGN_PART);
    return part && part->dormant && world_has(&engine->world, TW_GAME, part);
}

int64_t campaign_next_level(const Engine *engine) {
    const CampaignState *campaign = campaign_state(engine);
    if (campaign && (campaign->last || campaign->next))
        return campaign->last ? 0 : campaign->next;
    return (int64_t)engine_match(engine)->level + 1;
}

bool campaign_may_go_on(const Engine *engine) {
    const CampaignState *campaign = campaign_state(engine);
    const TurnState *turn = engine_turn(engine);
    const int64_t next = campaign_next_level(engine);
    return campaign && next && next <= engine_match(engine)->levels && !seat_choice(engine) &&
           (campaign->go || (turn->over && (turn->winner || campaign->next)));
}
