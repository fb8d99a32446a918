/* Terrain defence. What stands on `defence`, or behind `shelter`, takes less damage from others, or
 * may dodge it. The question `defence` (by, percent) says how well an object is defended. */
#include <turnwise/plugin.h>

TW_PLUGIN("defence", "1.0.0", "needs = life");

typedef struct {
    int32_t percent;
} Protection;

typedef struct {
    bool dodges;     /* the percentage is a chance to take nothing, and not a share to be spared */
    tw_list ignores; /* types of damage */
} Settings;

/* A part that terrain and objects alike may have. */
typedef struct {
    tw_part part;
    tw_filter things;
} Source;

static Source ground, shelter;

/* The best that a cell's terrain and objects give, other than the object that is defended. */
static int32_t percent_at(tw_ctx *tw, Source source, tw_cell cell, tw_object defended) {
    const Protection *terrain = tw_terrain_part_at(tw, cell, source.part);
    int32_t best = terrain ? terrain->percent : 0;
    const tw_objects things = tw_find_near(tw, cell, 0, source.things, defended);
    for (size_t i = 0; i < things.count; i++) {
        const Protection *own = tw_get(tw, things.items[i], source.part);
        best = own->percent > best ? own->percent : best;
    }
    return best;
}

static int32_t ground_percent(tw_ctx *tw, tw_object object) {
    const tw_cells cells = tw_cells_of(tw, object);
    int32_t sum = 0;
    for (size_t i = 0; i < cells.count; i++)
        sum += percent_at(tw, ground, cells.items[i], object);
    return cells.count ? sum / (int32_t)cells.count : 0;
}

/* A shelter counts if it is next to the object, on the side of a distant attacker and nearer to it.
 */
static int32_t shelter_percent(tw_ctx *tw, tw_object object, tw_object attacker) {
    const tw_gap gap = tw_gap_between(tw, object, attacker);
    if (gap.distance <= 1 || gap.distance == TW_FAR)
        return 0;
    int32_t best = 0;
    const tw_direction facing = tw_toward(tw, gap.from, gap.to);
    for (int32_t turns = -1; turns <= 1; turns++) {
        const tw_cell cell = tw_neighbour(tw, gap.from, tw_turned(tw, facing, turns));
        const int32_t percent = tw_distance(tw, cell, gap.to) < gap.distance
                                    ? percent_at(tw, shelter, cell, object)
                                    : 0;
        best = percent > best ? percent : best;
    }
    return best;
}

static tw_status answer(tw_ctx *tw, const tw_heard *heard) {
    const int32_t under = ground_percent(tw, heard->object);
    const int32_t beside = shelter_percent(tw, heard->object, tw_get_arg(tw, "by"));
    tw_amend(tw, "percent", under > beside ? under : beside);
    return TW_OK;
}

static bool is_ignored(tw_ctx *tw, tw_list types, tw_value type) {
    for (uint32_t i = 0; i < types.count; i++)
        if (tw_item(tw, types, i) == type)
            return true;
    return false;
}

static tw_status defend(tw_ctx *tw, const tw_heard *heard) {
    const Settings *settings = tw_settings(tw);
    const tw_object attacker = tw_get_cause(tw).actor;
    const tw_value amount = tw_get_arg(tw, "amount");
    if (amount <= 0 || !attacker || attacker == heard->object ||
        is_ignored(tw, settings->ignores, tw_get_arg(tw, "type")))
        return TW_OK;
    tw_arg asked[] = {{"percent", 0}, {"by", attacker}};
    if (tw_send(tw, heard->object, TW_ID(event, "defence"), asked, 2) != TW_OK ||
        asked[0].value <= 0)
        return TW_OK;
    const tw_value percent = asked[0].value;
    if (percent < 100 && !settings->dodges) {
        const tw_value left = (amount * (100 - percent) + 50) / 100;
        tw_amend(tw, "amount", left ? left : 1);
        return TW_OK;
    }
    if (percent < 100 && tw_roll(tw, TW_ID(dice, "defence"), 1, 100) > percent)
        return TW_OK;
    TW_SAY(tw, 0, TW_ID(message, "dodges"), {"victim", heard->object});
    tw_send(tw, heard->object, TW_ID(event, "dodged"), NULL, 0);
    return tw_refuse(tw, "it misses");
}

/* What the cell under the pointer gives. */
static tw_status draw(tw_ctx *tw, const tw_panel *panel) {
    const int32_t under = percent_at(tw, ground, panel->pointer, 0);
    const int32_t beside = percent_at(tw, shelter, panel->pointer, 0);
    char text[32];
    snprintf(text, sizeof text, under ? TW_WORDS("Defence %d%%") : TW_WORDS("Shelter %d%%"),
             under ? under : beside);
    if (under || beside)
        TW_SHOW(tw, .sort = TW_MARK, .cell = panel->pointer, .text = text);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    ground = (Source){
        TW_PART(tw, "defence", Protection, TW_FIELD_AS(Protection, percent, "int 0..100 = 50")),
        tw_make_filter(tw, "defence other")};
    shelter = (Source){
        TW_PART(tw, "shelter", Protection, TW_FIELD_AS(Protection, percent, "int 0..100 = 50")),
        tw_make_filter(tw, "shelter other")};
    TW_EVENT(tw, .name = "defence", .flags = TW_QUESTION, .fields = "by: object, percent: int");
    TW_EVENT(tw, .name = "dodged");
    tw_declare_message(tw, "dodges", "{victim: object} is not hit");
    TW_SETTINGS(tw, Settings, TW_FIELD(Settings, dodges, false),
                TW_FIELD_AS(Settings, ignores, "list of name = fire"));
    TW_LISTEN(tw, .event = "defence", .order = -100, .hear = answer);
    TW_LISTEN(tw, .event = "damage", .filter = "damageable", .order = -110, .hear = defend);
    TW_PANEL(tw, .name = "defence", .place = TW_BOARD, .draw = draw);
}
