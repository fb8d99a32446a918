/* The widgets of each sort of screen, for a window of 960 by 600 points or a terminal. */
#include "story.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DOT_SPACING = 22 };

typedef struct {
    tw_ctx *tw;
    const tw_panel *panel;
    const Screen *screen;
    bool asks;        /* the game waits at this screen; else the player has only opened it */
    bool in_terminal; /* where pictures would only take room */
} Drawing;

/* For a button that has the focus so that it can be read about, but does nothing. */
static const char idle_command[] = "view page 0";

static const char *words(const Drawing *drawing, const hud_template *pattern) {
    return script_fill(drawing->tw, pattern, drawing->panel->actor);
}

static void end(tw_ctx *tw) { TW_SHOW(tw, .sort = TW_END); }

static void spring(tw_ctx *tw) { TW_SHOW(tw, .flags = TW_GROWS); }

static void button(tw_ctx *tw, const char *text, const char *key, const char *command) {
    TW_SHOW(tw, .sort = TW_BUTTON, .text = text, .key = key, .command = command,
            .flags = TW_CENTRED);
}

static Availability availability(const Drawing *drawing, const Option *option) {
    return story_offers(drawing->tw, drawing->screen, option);
}

static const char *command_of(const Drawing *drawing, const Option *option) {
    if (availability(drawing, option) != OPEN || (!option->command && !drawing->asks))
        return NULL;
    return option->command
               ? option->command
               : tw_format(drawing->tw, "choose %s", tw_text(drawing->tw, option->name));
}

static const char *price_of(const Drawing *drawing, tw_value price) {
    const char *currency = drawing->screen->currency;
    return tw_format(drawing->tw, "%" PRId64 "%s%s", price, *currency ? " " : "", currency);
}

/* A dialogue's get digits for keys. Returns how many can be pressed. */
static int show_options(const Drawing *drawing) {
    const Screen *screen = drawing->screen;
    int shown = 0;
    for (uint32_t i = 0; i < screen->option_count; i++) {
        const Option *option = screen->options[i];
        const char *command = command_of(drawing, option);
        const bool numbered = screen->sort == DIALOGUE && shown < 9 && command;
        if (availability(drawing, option) < TOO_DEAR)
            continue;
        shown += command != NULL;
        TW_SHOW(drawing->tw, .sort = TW_BUTTON, .text = words(drawing, option->text),
                .hint = words(drawing, option->about), .command = command, .visual = option->visual,
                .key = option->key ? option->key
                       : numbered  ? tw_format(drawing->tw, "%d", shown)
                                   : NULL,
                .flags = (command ? 0 : TW_FAINT) | (screen->sort == DIALOGUE ? 0 : TW_CENTRED));
    }
    return shown;
}

/* The buttons that leave a screen. Where a level ends, options take the place of the usual ones. */
static void show_way_out(const Drawing *drawing, int options) {
    tw_ctx *tw = drawing->tw;
    const Screen *screen = drawing->screen;
    if (!drawing->asks) {
        const bool has_next = screen_named(screen->script, screen->next);
        button(tw, screen->leave ? words(drawing, screen->leave) : TW_WORDS("Back"), "escape",
               has_next ? tw_format(tw, "view open %s", tw_text(tw, screen->next)) : "view close");
    } else if (story_may_continue(tw, screen)) {
        button(tw, screen->leave ? words(drawing, screen->leave) : TW_WORDS("Continue"), "c",
               "choose continue");
    } else if (story_ends_at(tw, screen) && !options) {
        if (story_has_next_level(tw))
            button(tw, TW_WORDS("Next level"), NULL, "level next");
        else if (tw_has_won(tw, story_screens(tw)->seat) && !(drawing->panel->flags & TW_JOINED))
            button(tw, TW_WORDS("New game"), NULL, "view new");
        button(tw, TW_WORDS("Play it again"), NULL, "restart");
        button(tw, TW_WORDS("Menu"), NULL, "view open menu");
    }
}

static void show_title(const Drawing *drawing, uint32_t flags) {
    const Screen *screen = drawing->screen;
    if (screen->title || screen->sort == TITLE)
        TW_SHOW(drawing->tw, .sort = TW_TITLE, .flags = flags,
                .text = screen->title ? words(drawing, screen->title) : drawing->panel->game);
}

static void show_picture(const Drawing *drawing, tw_name visual, int32_t width, int32_t height) {
    if (visual && !drawing->in_terminal)
        TW_SHOW(drawing->tw, .sort = TW_IMAGE, .visual = visual, .width = width, .height = height);
}

static void show_lines(const Drawing *drawing, uint32_t flags) {
    const Screen *screen = drawing->screen;
    for (const Line *line = screen->lines; line < screen->lines + screen->line_count; line++)
        TW_SHOW(drawing->tw, .text = words(drawing, line->text),
                .detail = words(drawing, line->detail), .flags = flags);
}

static bool has_saves(tw_ctx *tw) {
    tw_widget listed;
    for (uint32_t i = 0; tw_listed(tw, TW_SAVES, i, &listed); i++)
        if (listed.sort != TW_LINE)
            return true;
    return false;
}

static void draw_title(const Drawing *drawing) {
    tw_ctx *tw = drawing->tw;
    const uint32_t flags = drawing->panel->flags;
    spring(tw);
    show_picture(drawing, drawing->screen->picture, 0, 96);
    show_title(drawing, TW_LARGE);
    spring(tw);
    TW_SHOW(tw, .sort = TW_COLUMN, .width = 300, .flags = TW_FRAMED | TW_CENTRED);
    show_lines(drawing, TW_FAINT);
    if (flags & (TW_UNDER_WAY | TW_JOINED))
        button(tw, TW_WORDS("Continue"), "c", "view close");
    if (!(flags & TW_JOINED))
        button(tw, TW_WORDS("New game"), "n", "view new");
    if (has_saves(tw))
        button(tw, TW_WORDS("Saved games"), "s", "view open saved_games");
    show_options(drawing);
    button(tw, TW_WORDS("Settings"), "o", "view open settings");
    button(tw, TW_WORDS("Help"), "?", "view open help");
    button(tw, TW_WORDS("Quit"), "q", "view quit");
    end(tw);
}

/* Whoever spoke last on one side, up to a line; or null. */
static const Speaker *last_speaker(const Screen *screen, uint32_t page, bool on_right) {
    for (uint32_t i = screen->line_count ? page + 1 : 0; i--;)
        if (screen->lines[i].speaker && screen->lines[i].speaker->on_right == on_right)
            return screen->lines[i].speaker;
    return NULL;
}

static void show_portraits(const Drawing *drawing, uint32_t page, const Speaker *speaking) {
    tw_ctx *tw = drawing->tw;
    TW_SHOW(tw, .sort = TW_ROW, .width = 780);
    for (int right = 0; right < 2; right++) {
        const Speaker *speaker = last_speaker(drawing->screen, page, right);
        if (right)
            TW_SHOW(tw, .sort = TW_IMAGE, .visual = drawing->screen->picture, .height = 192);
        TW_SHOW(tw, .sort = TW_IMAGE, .visual = speaker ? speaker->visual : 0, .width = 192,
                .height = 192, .flags = speaker == speaking ? 0 : TW_FAINT);
    }
    end(tw);
}

static void show_paging(tw_ctx *tw, uint32_t page, uint32_t last) {
    TW_SHOW(tw, .sort = TW_ROW);
    TW_SHOW(tw, .sort = TW_BUTTON, .text = TW_WORDS("Next"), .flags = TW_BESIDE,
            .command = tw_format(tw, "view page %d", page + 1));
    TW_SHOW(tw, .sort = TW_LINE);
    if (page)
        TW_SHOW(tw, .sort = TW_BUTTON, .text = TW_WORDS("Back"), .key = "b", .flags = TW_BESIDE,
                .command = tw_format(tw, "view page %d", page - 1));
    TW_SHOW(tw, .sort = TW_BUTTON, .text = TW_WORDS("Skip"), .key = "s", .flags = TW_BESIDE,
            .command = tw_format(tw, "view page %d", last));
    end(tw);
}

static void draw_dialogue(const Drawing *drawing) {
    tw_ctx *tw = drawing->tw;
    const Screen *screen = drawing->screen;
    const uint32_t last = screen->line_count ? screen->line_count - 1 : 0;
    const uint32_t page =
        (uint32_t)drawing->panel->page < last ? (uint32_t)drawing->panel->page : last;
    const Line line = screen->line_count ? screen->lines[page] : (Line){0};
    show_title(drawing, 0);
    spring(tw);
    if (!drawing->in_terminal && (page < last || screen->option_count <= 4))
        show_portraits(drawing, page, line.speaker);
    TW_SHOW(tw, .sort = TW_COLUMN, .width = 820,
            .flags = TW_FRAMED | (page == last && screen->option_count > 6 ? TW_SCROLLS : 0));
    if (line.speaker)
        TW_SHOW(tw, .text = words(drawing, line.speaker->title), .colour = line.speaker->colour,
                .flags = TW_LARGE | (line.speaker->colour ? 0 : TW_ACTIVE));
    TW_SHOW(tw, .text = words(drawing, line.text), .detail = words(drawing, line.detail),
            .height = page < last ? (line.speaker ? 60 : 90) : 40);
    if (page < last)
        show_paging(tw, page, last);
    else
        show_way_out(drawing, show_options(drawing));
    end(tw);
}

static void show_about(const Drawing *drawing, const Option *option) {
    TW_SHOW(drawing->tw, .text = words(drawing, option->text), .flags = TW_LARGE | TW_ACTIVE);
    TW_SHOW(drawing->tw, .text = words(drawing, option->about));
}

/* Returns the one that has the focus, or null. */
static const Option *show_wares(const Drawing *drawing) {
    tw_ctx *tw = drawing->tw;
    const Option *focused = NULL;
    int32_t shown = 0;
    for (uint32_t i = 0; i < drawing->screen->option_count; i++) {
        const Option *option = drawing->screen->options[i];
        const Availability state = availability(drawing, option);
        const char *command = command_of(drawing, option);
        if (state < USED_UP)
            continue;
        focused = shown++ == drawing->panel->focus ? option : focused;
        TW_SHOW(tw, .sort = TW_ROW, .key = option->key,
                .command = command ? command : idle_command);
        TW_SHOW(tw, .text = words(drawing, option->text),
                .visual = drawing->in_terminal ? 0 : option->visual,
                .detail = state == USED_UP ? TW_WORDS("Sold out")
                          : option->price  ? price_of(drawing, option->price)
                                           : NULL,
                .flags = state == OPEN ? 0 : TW_FAINT);
        end(tw);
    }
    return focused;
}

static void draw_shop(const Drawing *drawing) {
    tw_ctx *tw = drawing->tw;
    const Screen *screen = drawing->screen;
    show_title(drawing, 0);
    TW_SHOW(tw, .sort = TW_ROW, .width = 820, .flags = TW_GROWS);
    TW_SHOW(tw, .sort = TW_COLUMN, .flags = TW_FRAMED | TW_GROWS);
    if (screen->purse.id)
        TW_SHOW(tw, .text = price_of(drawing, story_purse(tw, screen)),
                .flags = TW_LARGE | TW_ACTIVE);
    TW_SHOW(tw, .sort = TW_COLUMN, .flags = TW_SCROLLS);
    const Option *focused = show_wares(drawing);
    end(tw);
    show_way_out(drawing, 0);
    end(tw);
    TW_SHOW(tw, .sort = TW_COLUMN, .width = 300, .flags = TW_FRAMED | TW_GROWS | TW_CENTRED);
    show_picture(drawing, focused ? focused->visual : screen->picture, 144, 144);
    if (focused)
        show_about(drawing, focused);
    if (focused && availability(drawing, focused) == TOO_DEAR)
        TW_SHOW(tw, .text = TW_WORDS("You cannot afford it."), .flags = TW_ALERT);
    spring(tw);
    show_picture(drawing, focused ? screen->picture : 0, 96, 96);
    show_lines(drawing, TW_FAINT);
    end(tw);
    end(tw);
}

/* In thousandths. Those that are given no place go in a zigzag. */
static tw_cell place_of(const Screen *screen, const Option *option) {
    for (uint32_t i = 0; option->at.level < 0 && i < screen->option_count; i++)
        if (screen->options[i] == option)
            return (tw_cell){(int32_t)((2 * i + 1) * 500 / screen->option_count), i % 2 ? 350 : 650,
                             0};
    return (tw_cell){10 * option->at.x, 10 * option->at.y, option->at.level};
}

static void show_roads(const Drawing *drawing, const Option *option) {
    const tw_cell to = place_of(drawing->screen, option);
    for (uint32_t i = 0; i < option->after_count; i++) {
        const tw_cell from = place_of(drawing->screen, option->after[i]);
        const int dots =
            from.level < 0 ? 0 : (abs(to.x - from.x) + abs(to.y - from.y) / 2) / DOT_SPACING;
        for (int dot = 1; dot < dots; dot++)
            TW_SHOW(drawing->tw, .text = "•", .width = 20,
                    .x = from.x + (to.x - from.x) * dot / dots,
                    .y = from.y + (to.y - from.y) * dot / dots,
                    .flags = TW_CENTRED | TW_LARGE |
                             (story_has(drawing->tw, option->after[i]) ? TW_ACTIVE : 0));
    }
}

/* Those that are yet to be won come first, so that one of them has the focus. */
static const Option *show_missions(const Drawing *drawing) {
    const Screen *screen = drawing->screen;
    const Option *focused = NULL;
    int32_t buttons = 0;
    for (uint32_t i = 0; i < 2 * screen->option_count; i++) {
        const Option *option = screen->options[i % screen->option_count];
        const bool done = story_has(drawing->tw, option);
        const char *command = command_of(drawing, option);
        const char *text = words(drawing, option->text);
        const tw_cell at = place_of(screen, option);
        if (done != (i >= screen->option_count) || availability(drawing, option) == HIDDEN)
            continue;
        focused = command && buttons++ == drawing->panel->focus ? option : focused;
        TW_SHOW(drawing->tw, .sort = TW_BUTTON,
                .text = done ? tw_format(drawing->tw, TW_WORDS("✓ %s"), text) : text,
                .command = command, .key = option->key, .width = drawing->in_terminal ? 180 : 150,
                .x = at.x, .y = at.y, .flags = TW_CENTRED | (command || done ? 0 : TW_FAINT));
    }
    return focused;
}

static void draw_map(const Drawing *drawing) {
    tw_ctx *tw = drawing->tw;
    const Screen *screen = drawing->screen;
    show_title(drawing, 0);
    TW_SHOW(tw, .sort = TW_AREA, .visual = screen->picture, .flags = TW_GROWS);
    for (uint32_t i = 0; i < screen->option_count; i++)
        if (availability(drawing, screen->options[i]) != HIDDEN)
            show_roads(drawing, screen->options[i]);
    const Option *focused = show_missions(drawing);
    end(tw);
    TW_SHOW(tw, .sort = TW_ROW, .height = 112, .flags = TW_FRAMED);
    show_picture(drawing, focused ? focused->visual : 0, 64, 64);
    TW_SHOW(tw, .sort = TW_COLUMN);
    if (focused)
        show_about(drawing, focused);
    else
        show_lines(drawing, 0);
    end(tw);
    TW_SHOW(tw, .sort = TW_COLUMN, .width = 180);
    show_way_out(drawing, 0);
    end(tw);
    end(tw);
}

static void draw_results(const Drawing *drawing) {
    tw_ctx *tw = drawing->tw;
    const Screen *screen = drawing->screen;
    const tw_objects all =
        screen->each.id ? tw_find(tw, screen->each, drawing->panel->actor) : (tw_objects){0};
    const bool is_long = screen->line_count + 3 * all.count / 2 > 9;
    if (!is_long) {
        spring(tw);
        show_picture(drawing, screen->picture, 0, 96);
    }
    show_title(drawing, TW_LARGE);
    TW_SHOW(tw, .sort = TW_COLUMN, .width = 480, .flags = TW_FRAMED | (is_long ? TW_GROWS : 0));
    TW_SHOW(tw, .sort = TW_COLUMN, .flags = is_long ? TW_SCROLLS : 0);
    show_lines(drawing, 0);
    for (size_t i = 0; i < all.count; i++)
        TW_SHOW(tw, .object = all.items[i],
                .text = screen->row.text ? script_fill(tw, screen->row.text, all.items[i])
                                         : tw_title(tw, all.items[i]),
                .detail = script_fill(tw, screen->row.detail, all.items[i]));
    end(tw);
    TW_SHOW(tw, .height = 6);
    show_way_out(drawing, show_options(drawing));
    end(tw);
    if (!is_long)
        spring(tw);
}

tw_status screen_draw(tw_ctx *tw, const tw_panel *panel) {
    static void (*const draw[])(const Drawing *drawing) = {[TITLE] = draw_title,
                                                           [DIALOGUE] = draw_dialogue,
                                                           [SHOP] = draw_shop,
                                                           [MAP] = draw_map,
                                                           [RESULTS] = draw_results};
    const Screen *screen = panel->user;
    const Screens *state = story_screens(tw);
    const Drawing drawing = {tw, panel, screen,
                             state->showing == screen->name &&
                                 (!panel->seat || panel->seat == state->seat),
                             panel->line == 1};
    if (!drawing.asks && !(panel->flags & TW_OPENED))
        return TW_OK;
    TW_SHOW(tw, .sort = TW_IMAGE, .visual = screen->backdrop, .flags = TW_BACKDROP);
    if (screen->has_music)
        tw_set_music(tw, screen->music);
    draw[screen->sort](&drawing);
    return TW_OK;
}
