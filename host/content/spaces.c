#include "content/content.h"

static const SpaceType space_types[MOST_SPACES] = {
    [TW_SPACE_PART] = {.name = "part"},
    [TW_SPACE_FIELD] = {.name = "field"},
    [TW_SPACE_KIND] = {.name = "kind"},
    [TW_SPACE_TERRAIN] = {.name = "terrain"},
    [TW_SPACE_ACTION] = {.name = "action", .flags = TW_PASSIVE},
    [TW_SPACE_ABILITY] = {.name = "ability", .flags = TW_FREE | TW_EXACT},
    [TW_SPACE_PROCESSOR] = {.name = "processor"},
    [TW_SPACE_PHASE] = {.name = "phase"},
    [TW_SPACE_EVENT] = {.name = "event", .flags = TW_QUESTION},
    [TW_SPACE_MESSAGE] = {.name = "message"},
    [TW_SPACE_BEHAVIOUR] = {.name = "behaviour", .flags = TW_BESIDE | TW_PER_CELL},
    [TW_SPACE_TABLE] = {.name = "table"},
    [TW_SPACE_SEAT] = {.name = "seat"},
    [TW_SPACE_VISUAL] = {.name = "visual"},
    [SPACE_FILTER] = {.name = "filter"},
    [SPACE_SIDE] = {.name = "side"},
    [SPACE_CUE] = {.name = "cue"},
    [SPACE_TURN_ORDER] = {.name = "turn order"},
    [SPACE_VISIBILITY] = {.name = "visibility"},
    [SPACE_GONE_ABILITY] = {.name = "ability"},
    [SPACE_GONE_PROCESSOR] = {.name = "processor"},
    [SPACE_MASK] = {.name = "mask", .flags = TW_ONLY_IN_FOG | TW_HIDES_OBJECT},
    [SPACE_SAMPLER] = {.name = "sampler"},
    [SPACE_SHEET] = {.name = "sheet"},
    [SPACE_SOUND] = {.name = "sound"},
    [SPACE_EASING] = {.name = "easing"},
    [SPACE_PANEL] = {.name = "panel"},
    [SPACE_COMMAND] = {.name = "command"},
    [SPACE_BOT] = {.name = "bot"},
    [SPACE_MAP_FORMAT] = {.name = "map format", .flags = TW_LAST_RESORT},
    [SPACE_SECTION] = {.name = "section", .flags = TW_SINGLE, .of_sections = true},
    [SPACE_PLUGIN] = {.name = "plugin"},
    [SPACE_MUSIC] = {.name = "music"},
};

Catalog *content_catalog_new(Pool *pool, Report *report) {
    return catalog_new(sizeof(Content), space_types, pool, report);
}
