#include "table.h"

#include "piles.h"
#include "spots.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_SPREAD = 64, DEAL_MS = 22, TO_MOVE = 0xf2c14e, PLAIN = 0xe6e9f0 };

typedef struct {
    int32_t width, height; /* of a card's sprite, in pixels */
} Params;

typedef struct Content {
    const Packs *packs;
    const Spots *spots;
} Content;

typedef struct Point {
    int32_t x, y;
} Point;

/* A pile's place in this frame. */
typedef struct Placed {
    tw_object pile;
    Spot spot;
    Point middle;
    bool far;     /* it is in the upper half */
    bool upright; /* it is at the side, so its row runs down */
} Placed;

/* One frame. */
typedef struct Table {
    const tw_panel *panel;
    bool terminal;
    Point card, margin;
    Placed *piles;
    size_t count;
} Table;

/* A card that is to be drawn. */
typedef struct Shown {
    tw_object card; /* 0 for a back */
    const Face *face;
    int32_t place;
    uint64_t id;
} Shown;

static int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }
static int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }

/* Whole multiples of the sprite keep pixel art sharp. */
static Point card_size(const tw_panel *panel) {
    const Params *params = panel->params;
    if (panel->line == 1)
        return (Point){3, panel->height < 30 ? 2 : 3};
    const int32_t tenths =
        lesser(panel->height * 2 / params->height, panel->width * 10 / 7 / params->width);
    const int32_t scale = tenths < 10 ? greater(tenths, 5) : tenths / 10 * 10;
    return (Point){params->width * scale / 10, params->height * scale / 10};
}

/* How far round the table a seat is from the one at the bottom, in radians. */
static float angle_of(tw_ctx *tw, tw_name seat, tw_name bottom) {
    int32_t count = 0, steps = 0;
    for (tw_name each; (each = tw_seat(tw, (uint32_t)count)); count++)
        steps += (each == seat ? count : 0) - (each == bottom ? count : 0);
    return seat && bottom ? 2 * (float)M_PI * (float)steps / (float)count : 0;
}

static void place_piles(tw_ctx *tw, Table *table, const Spots *spots) {
    const tw_panel *panel = table->panel;
    const tw_objects piles = tw_find(tw, ALL_PILES, 0);
    const tw_name bottom = panel->seat ? panel->seat : tw_seat(tw, 0);
    const Point reach = {(panel->width - table->card.x) / 2 - table->margin.x,
                         (panel->height - table->card.y) / 2 - table->margin.y};
    table->piles = tw_scratch(tw, piles.count * sizeof(Placed));
    for (size_t i = 0; i < piles.count; i++) {
        const Spot spot = spot_of(tw, spots, piles, i);
        const float angle = angle_of(tw, pile_seat(tw, piles.items[i]), bottom);
        const float across = ((float)spot.x * cosf(angle) - (float)spot.y * sinf(angle)) / 100;
        const float down = ((float)spot.x * sinf(angle) + (float)spot.y * cosf(angle)) / 100;
        table->piles[table->count++] = (Placed){
            piles.items[i],
            spot,
            {panel->width / 2 + (int32_t)lroundf(fminf(fmaxf(across, -1), 1) * (float)reach.x),
             panel->height / 2 + (int32_t)lroundf(fminf(fmaxf(down, -1), 1) * (float)reach.y)},
            .far = (down < -0.01F),
            .upright = fabsf(sinf(angle)) > 0.8F};
    }
}

/* The first of the packs' faces that fits; their addresses are in the order of each pack. */
static const Face *find_face(tw_ctx *tw, const Packs *packs, tw_object card) {
    const Face own = face_of(tw, card);
    for (const Pack *pack = packs->first; pack; pack = pack->next)
        for (const Face *face = pack->faces; face < pack->faces + pack->count; face++)
            if (face_fits(face, &own))
                return face;
    return NULL;
}

static int by_face(const void *first, const void *second) {
    const Shown *a = first;
    const Shown *b = second;
    return a->face == b->face                        ? a->place - b->place
           : (uintptr_t)a->face < (uintptr_t)b->face ? -1
                                                     : 1;
}

/* From the bottom up. A hidden card has no identity, so its figure's id is only its pile and how
 * many hidden ones are below it. */
static Shown *cards_to_show(tw_ctx *tw, const Table *table, const Placed *placed, int32_t *count) {
    const Content *content = table->panel->user;
    const tw_name seat = table->panel->seat;
    const tw_objects cards = pile_cards(tw, placed->pile);
    const Pile *own = tw_get(tw, placed->pile, PILE_PART);
    const bool open =
        !placed->spot.closed || (own->hand && (!seat || pile_seat(tw, placed->pile) == seat));
    Shown *shown = tw_scratch(tw, cards.count * sizeof *shown);
    const size_t first = cards.count > MOST_SPREAD ? cards.count - MOST_SPREAD : 0;
    uint64_t hidden = 0;
    for (size_t i = 0; i < cards.count; i++) {
        const tw_object card = open && i >= first ? cards.items[i] : 0;
        const uint64_t id =
            cards.items[i] ? (uint64_t)cards.items[i] : (uint64_t)placed->pile ^ ++hidden << 48;
        shown[i] = (Shown){card, card ? find_face(tw, content->packs, card) : NULL, (int32_t)i, id};
    }
    *count = (int32_t)(cards.count - first);
    if (placed->spot.sorted)
        qsort(shown + first, (size_t)*count, sizeof *shown, by_face);
    return shown + first;
}

/* How far the last card is from the first. A row is as open as its room allows, but backs stay
 * close. */
static Point span_of(const Table *table, const Placed *placed, int32_t count, bool faces) {
    const tw_panel *panel = table->panel;
    if (!placed->spot.spread || count < 2)
        return (Point){0, 0};
    if (placed->upright) {
        const int32_t room = panel->height / 2 - table->card.y / 2;
        return (Point){0, lesser(greater(table->card.y / (faces ? 3 : 8), 1) * (count - 1), room)};
    }
    const int32_t half = lesser(placed->middle.x, panel->width - placed->middle.x);
    const int32_t room = 2 * half - table->card.x - (table->terminal ? 0 : 2 * table->margin.x);
    const int32_t wanted = table->terminal ? (faces ? 4 : 2) : table->card.x * (faces ? 6 : 2) / 10;
    return (Point){lesser(wanted * (count - 1), room), 0};
}

static Point corner_of(const Table *table, Point middle) {
    return (Point){middle.x - table->card.x / 2, middle.y - table->card.y / 2};
}

/* Where the cards of the first frame are dealt from. */
static Point deck_corner(tw_ctx *tw, const Table *table, const Placed *placed) {
    for (const Placed *each = table->piles; each < table->piles + table->count; each++)
        if (((const Pile *)tw_get(tw, each->pile, PILE_PART))->pack)
            return corner_of(table, each->middle);
    return corner_of(table, placed->middle);
}

static void dress(tw_ctx *tw, const Table *table, const Placed *placed, const Shown *shown,
                  tw_figure *figure) {
    const Face *face = shown->face;
    if (!shown->card) {
        figure->object = placed->pile;
        figure->visual = TW_ID(visual, "card_back");
        figure->text = table->terminal ? "·" : NULL;
        return;
    }
    const tw_name suit = face_of(tw, shown->card).suit;
    figure->object = shown->card;
    if (suit && !tw_read(tw, shown->card, TW_VISUAL) &&
        tw_declared(tw, TW_SPACE_VISUAL, tw_text(tw, suit)))
        figure->visual = suit;
    figure->frame = face ? greater(face->frame, 0) : 0;
    figure->text = face && face->label ? face->label : tw_title(tw, shown->card);
}

/* On the side of the pile that is toward the table's edge, but above a row that runs down. */
static void draw_caption(tw_ctx *tw, const Table *table, const Placed *placed, int32_t top,
                         int32_t bottom) {
    const tw_panel *panel = table->panel;
    const int32_t count = ((const Pile *)tw_get(tw, placed->pile, PILE_PART))->count;
    const tw_name seat = pile_seat(tw, placed->pile);
    const bool moves = seat && seat == tw_read_name(tw, TW_GAME, TW_ID(field, "turn.seat")) &&
                       !tw_read(tw, TW_GAME, TW_ID(field, "turn.over"));
    char text[128];
    const int length =
        snprintf(text, 100, "%s", placed->spot.titled ? tw_title(tw, placed->pile) : "");
    /* A terminal has too few lines for a row that runs down to be counted by eye. */
    if (count && (placed->spot.counted || (table->terminal && placed->spot.titled)))
        snprintf(text + lesser(length, 99), 16, "%s%d", length ? " " : "", count);
    *text = (char)(*text >= 'a' && *text <= 'z' ? *text - ('a' - 'A') : *text);
    const int32_t half = lesser(placed->middle.x, panel->width - placed->middle.x);
    tw_draw_figure(tw, TW_DESC(tw_figure, .text = text, .x = placed->middle.x - half,
                               .y = placed->upright || placed->far ? top - panel->line : bottom,
                               .width = 2 * half + table->terminal, .height = panel->line,
                               .colour = moves && placed->spot.titled ? TO_MOVE : PLAIN));
}

static void draw_pile(tw_ctx *tw, const Table *table, const Placed *placed) {
    int32_t count;
    const Shown *shown = cards_to_show(tw, table, placed, &count);
    bool faces = false;
    for (int32_t i = 0; i < count; i++)
        faces |= shown[i].card != 0;
    const Point span = span_of(table, placed, count, faces);
    const Point source = deck_corner(tw, table, placed);
    const Point corner = corner_of(table, placed->middle);
    const Point first = {corner.x - span.x / 2, corner.y - span.y / 2};
    const int32_t steps = greater(count - 1, 1);
    const bool is_dealt = count > 1 && placed->spot.spread;
    for (int32_t i = 0; i < count; i++) {
        tw_figure figure = {sizeof figure,
                            .id = shown[i].id,
                            .x = first.x + i * span.x / steps,
                            .y = first.y + i * span.y / steps,
                            .width = table->card.x,
                            .height = table->card.y,
                            .from_x = source.x,
                            .from_y = source.y,
                            .delay = is_dealt ? i * DEAL_MS : 0};
        dress(tw, table, placed, &shown[i], &figure);
        tw_draw_figure(tw, &figure);
    }
    draw_caption(tw, table, placed, first.y, first.y + span.y + table->card.y);
}

/* An outline shows where a stack belongs, and takes the click when it is empty. */
static void draw_base(tw_ctx *tw, const Table *table, const Placed *placed) {
    const Point corner = corner_of(table, placed->middle);
    if (!placed->spot.spread && !placed->spot.closed)
        tw_draw_figure(tw, TW_DESC(tw_figure, .visual = TW_ID(visual, "empty_pile"),
                                   .object = placed->pile, .x = corner.x, .y = corner.y,
                                   .width = table->card.x, .height = table->card.y));
}

static tw_status draw_table(tw_ctx *tw, const tw_panel *panel) {
    const Content *content = panel->user;
    Table table = {.panel = panel, .terminal = panel->line == 1, .card = card_size(panel)};
    table.margin = table.terminal ? (Point){3, 1} : (Point){panel->line, panel->line * 4 / 3};
    place_piles(tw, &table, content->spots);
    if (!tw_level_extent(tw, 0).width)
        tw_draw_figure(tw, TW_DESC(tw_figure, .visual = TW_ID(visual, "card_table"),
                                   .width = panel->width, .height = panel->height));
    for (size_t i = 0; i < table.count; i++)
        draw_base(tw, &table, &table.piles[i]);
    for (size_t i = 0; i < table.count; i++)
        draw_pile(tw, &table, &table.piles[i]);
    return TW_OK;
}

static tw_status take_time(tw_ctx *tw, const tw_frame *frame) {
    tw_done_at(tw, frame, 1);
    return TW_OK;
}

void table_declare(tw_ctx *tw, const Packs *packs) {
    Content *content = tw_keep(tw, sizeof *content);
    *content = (Content){packs, spots_declare(tw)};
    TW_BEHAVIOUR(tw, .name = "pause", .frame = take_time, .duration = 300);
    TW_PANEL(tw, .name = "cards", .place = TW_BOARD, .draw = draw_table, .user = content,
             .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, width, "int 8..1024 = 41"),
                                 TW_FIELD_AS(Params, height, "int 8..1024 = 57")));
}
