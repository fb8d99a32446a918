/* The panel `settings`: pages of the host's listings, under a row of tabs. */
#include "panels.h"

enum { WIDTH = 560, HEIGHT = 424, KEY_WIDTH = 100 }; /* in points */

typedef enum { GENERAL, KEYS, LANGUAGE, MODS, PAGE_COUNT } Page;

static const struct {
    const char *title, *heading;
    tw_listing listing;
} pages[PAGE_COUNT] = {
    [GENERAL] = {TW_WORDS("General"), TW_WORDS("Sound and picture"), TW_PLAYER_SETTINGS},
    [KEYS] = {TW_WORDS("Controls"), TW_WORDS("Pick an action, and press its new key"), TW_BINDINGS},
    [LANGUAGE] = {TW_WORDS("Language"), TW_WORDS("Pick a language"), TW_LANGUAGES},
    [MODS] = {TW_WORDS("Mods"), TW_WORDS("A mod that is off keeps its data"), TW_MODS}};

static void end(tw_ctx *tw) { TW_SHOW(tw, .sort = TW_END); }

/* A page with nothing to choose has no tab. */
static void show_tabs(tw_ctx *tw, Page shown) {
    tw_widget listed;
    TW_SHOW(tw, .sort = TW_ROW);
    for (Page page = 0; page < PAGE_COUNT; page++) {
        if (!tw_listed(tw, pages[page].listing, page == LANGUAGE, &listed))
            continue;
        TW_SHOW(tw, .sort = TW_ROW, .command = tw_format(tw, "view page %d", page));
        TW_SHOW(tw, .text = pages[page].title,
                .flags = TW_CENTRED | (page == shown ? TW_ACTIVE : TW_FAINT));
        end(tw);
    }
    end(tw);
}

/* The whole row is the button. */
static void show_choice(tw_ctx *tw, const tw_panel *panel, Page page, const tw_widget *listed) {
    const bool active = listed->flags & TW_ACTIVE;
    TW_SHOW(tw, .sort = TW_ROW, .command = listed->command, .flags = TW_STAYS);
    TW_SHOW(tw, .text = listed->text, .flags = listed->flags & (TW_FAINT | TW_ALERT | TW_ACTIVE),
            .detail = page == KEYS                 ? NULL
                      : page == LANGUAGE && active ? "✓"
                                                   : listed->detail);
    if (page == GENERAL) {
        TW_SHOW(tw, .text = "›", .flags = TW_FAINT | TW_BESIDE);
    } else if (page == KEYS && active) {
        TW_SHOW(tw, .text = TW_WORDS("Press a key or a button"), .flags = TW_ACTIVE | TW_BESIDE);
    } else if (page == KEYS) {
        if (!(panel->flags & TW_CONTROLLER))
            TW_SHOW(tw, .key = listed->key, .width = KEY_WIDTH);
        TW_SHOW(tw, .key = listed->detail, .width = KEY_WIDTH);
    }
    end(tw);
}

static tw_status draw_settings(tw_ctx *tw, const tw_panel *panel) {
    if (!(panel->flags & TW_OPENED))
        return TW_OK;
    const Page page = panel->page < PAGE_COUNT ? (Page)panel->page : GENERAL;
    bool waits_for_key = false;
    tw_widget listed;
    TW_SHOW(tw, .sort = TW_COLUMN, .width = WIDTH, .height = HEIGHT);
    TW_SHOW(tw, .sort = TW_TITLE, .text = TW_WORDS("Settings"));
    show_tabs(tw, page);
    TW_SHOW(tw, .sort = TW_HEADING, .text = pages[page].heading);
    TW_SHOW(tw, .sort = TW_COLUMN, .flags = TW_SCROLLS);
    for (uint32_t i = 0; tw_listed(tw, pages[page].listing, i, &listed); i++) {
        waits_for_key |= page == KEYS && listed.flags & TW_ACTIVE;
        if (listed.sort == TW_BAR)
            tw_show(tw, &listed);
        else
            show_choice(tw, panel, page, &listed);
    }
    end(tw);
    TW_SHOW(tw, .sort = TW_ROW);
    if (page == KEYS)
        TW_SHOW(tw, .sort = TW_BUTTON, .text = TW_WORDS("Restore defaults"),
                .command = "view bind defaults", .flags = TW_STAYS | TW_CENTRED);
    TW_SHOW(tw, .sort = TW_BUTTON, .text = waits_for_key ? TW_WORDS("Cancel") : TW_WORDS("Back"),
            .key = "escape", .command = "view open menu", .flags = TW_CENTRED);
    end(tw);
    end(tw);
    return TW_OK;
}

void settings_declare(tw_ctx *tw) {
    TW_PANEL(tw, .name = "settings", .place = TW_POPUP, .draw = draw_settings);
}
