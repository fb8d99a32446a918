/* A game's usual panels: here the ability bar, a choice's options, the players and the messages; in
 * menus.c the menu, the help and the result; in settings.c the player's settings; and in readouts.c
 * the values that `[readout]` sections show. */
#include "panels.h"

#include <strings.h>

TW_PLUGIN("hud", "1.0.0", "optional = cooldown");

typedef struct {
    int32_t lines;
} LogParams;

const char *hud_capitalised(tw_ctx *tw, const char *text) {
    return *text >= 'a' && *text <= 'z' ? tw_format(tw, "%c%s", *text - 'a' + 'A', text + 1) : text;
}

int index_among(const char *word, const char *choices) {
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, " ");
        if (strlen(word) == length && strncasecmp(word, choices, length) == 0)
            return index;
        choices += length + (choices[length] != '\0');
    }
    return -1;
}

static tw_status draw_abilities(tw_ctx *tw, const tw_panel *panel) {
    tw_widget offer;
    bool icons = false;
    if (panel->flags & TW_CONTROLLER && tw_listed(tw, TW_OFFERS, 0, &offer) &&
        key_of(tw, "view focus"))
        TW_SHOW(tw, .sort = TW_BUTTON, .key = key_of(tw, "view focus"), .flags = TW_BESIDE);
    for (uint32_t i = 0; tw_listed(tw, TW_OFFERS, i, &offer); i++)
        icons |= offer.visual != 0;
    const tw_event cooldown = TW_OPTIONAL_ID(tw, event, "cooldown");
    for (uint32_t i = 0; tw_listed(tw, TW_OFFERS, i, &offer); i++) {
        tw_arg left[] = {{"ability", offer.ability}, {"turns", 0}};
        if (cooldown.id)
            tw_send(tw, panel->actor, cooldown, left, 2);
        offer.value = left[1].value;
        offer.flags |= TW_BESIDE;
        offer.visual = icons && !offer.visual ? offer.ability : offer.visual;
        if (offer.detail)
            offer.hint =
                tw_format(tw, "%s%s%s", offer.hint ? offer.hint : "", offer.hint ? " · " : "",
                          tw_format(tw, TW_WORDS("Not now: %s"), offer.detail));
        tw_show(tw, &offer);
    }
    return TW_OK;
}

static tw_status draw_choice(tw_ctx *tw, const tw_panel *panel) {
    (void)panel;
    tw_widget option;
    for (uint32_t i = 0; tw_listed(tw, TW_OPTIONS, i, &option); i++)
        tw_show(tw, &option);
    return TW_OK;
}

static tw_status draw_players(tw_ctx *tw, const tw_panel *panel) {
    (void)panel;
    tw_widget line;
    for (uint32_t i = 0; tw_listed(tw, TW_PLAYERS, i, &line); i++) {
        if (!i)
            TW_SHOW(tw, .sort = TW_HEADING, .text = TW_WORDS("Players"));
        line.text = hud_capitalised(tw, line.text);
        tw_show(tw, &line);
    }
    return TW_OK;
}

static tw_status draw_messages(tw_ctx *tw, const tw_panel *panel) {
    tw_widget line;
    uint32_t count = 0;
    while (tw_listed(tw, TW_MESSAGES, count, &line))
        count++;
    uint32_t most = (uint32_t)((const LogParams *)panel->params)->lines;
    if (count)
        TW_SHOW(tw, .sort = TW_HEADING, .text = TW_WORDS("Messages"));
    for (uint32_t i = count > most ? count - most : 0; tw_listed(tw, TW_MESSAGES, i, &line); i++) {
        line.flags |= TW_SPARE;
        tw_show(tw, &line);
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_SETTINGS(tw, HudSettings, TW_FIELD_AS(HudSettings, about, "text"),
                TW_FIELD_AS(HudSettings, won, "text"), TW_FIELD_AS(HudSettings, lost, "text"),
                TW_FIELD_AS(HudSettings, emblem, "name of visual"),
                TW_FIELD(HudSettings, levels, true));
    TW_PANEL(tw, .name = "abilities", .place = TW_BELOW_BOARD, .draw = draw_abilities);
    TW_PANEL(tw, .name = "choice", .place = TW_POPUP, .draw = draw_choice);
    TW_PANEL(tw, .name = "players", .order = -80, .draw = draw_players);
    TW_PANEL(tw, .name = "messages", .order = 100, .draw = draw_messages,
             .params = TW_SCHEMA(LogParams, TW_FIELD_AS(LogParams, lines, "int 1..200 = 30")));
    menus_declare(tw);
    settings_declare(tw);
    readouts_declare(tw);
}
