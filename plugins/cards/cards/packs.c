#include "packs.h"

#include "piles.h"

enum { MOST_IN_PACK = 1024, LONGEST_WORD = 64 };

/* The items of a key's list, in lower case. One that is not given has a single empty item. */
typedef struct Items {
    char (*words)[LONGEST_WORD];
    size_t count;
    uint32_t entry;
} Items;

const Pack *pack_named(const Packs *packs, tw_name name) {
    const Pack *pack = packs->first;
    while (pack && pack->name != name)
        pack = pack->next;
    return pack;
}

Face face_of(tw_ctx *tw, tw_object card) {
    const Card *own = tw_get(tw, card, CARD_PART);
    return (Face){.kind = tw_read_name(tw, card, TW_KIND), .suit = own->suit, .rank = own->rank};
}

bool face_fits(const Face *face, const Face *card) {
    return (face->rank == card->rank || face->frame < 0) &&
           (face->suit == card->suit || !face->suit) && face->kind == card->kind;
}

tw_object face_spawn(tw_ctx *tw, const Face *face, tw_object pile, int32_t place) {
    tw_arg values[6] = {{"object.inside", pile},
                        {"card.pile", place < 0 ? 0 : pile},
                        {"card.place", place < 0 ? 0 : place}};
    size_t count = 3;
    if (face->suit)
        values[count++] = (tw_arg){"card.suit", face->suit};
    if (face->frame >= 0)
        values[count++] = (tw_arg){"card.rank", face->rank};
    if (face->name && !tw_named(tw, face->name))
        values[count++] = (tw_arg){"object.name", face->name};
    return tw->world->spawn(tw, face->kind, TW_NOWHERE, values, count);
}

static tw_status fill_pile(tw_ctx *tw, const tw_heard *heard) {
    const Pack *pack =
        pack_named(heard->user, ((const Pile *)tw_get(tw, heard->object, PILE_PART))->pack);
    for (size_t i = 0; pack && i < pack->count; i++)
        if (!face_spawn(tw, &pack->faces[i], heard->object, -1))
            return TW_FAILED;
    if (pack && tw_has(tw, heard->object, PILE_PART))
        pile_shuffle(tw, heard->object);
    return TW_OK;
}

static bool is_number(const char *word) { return *word >= '0' && *word <= '9'; }

static void read_items(tw_ctx *tw, const tw_entry *entry, Items *items) {
    if (*entry->op == '-') {
        tw_fail(tw, "'-=' does not apply to %s; give the whole list with '='", entry->key);
        return;
    }
    items->count = *entry->op == '=' || !*items->words[0] ? 0 : items->count;
    for (const char *at = entry->value; *(at += strspn(at, ", \t"));) {
        at += *at == '+' && is_number(at + 1);
        size_t length = strcspn(at, ",");
        const char *next = at + length;
        while (at[length - 1] == ' ' || at[length - 1] == '\t')
            length--;
        if (length >= LONGEST_WORD || items->count == MOST_IN_PACK) {
            tw_fail(tw, "%s takes up to %d items of up to %d bytes", entry->key, MOST_IN_PACK,
                    LONGEST_WORD - 1);
            break;
        }
        char *word = items->words[items->count++];
        for (word[length] = '\0'; length--;)
            word[length] = (char)(at[length] >= 'A' && at[length] <= 'Z' ? at[length] + ('a' - 'A')
                                                                         : at[length]);
        at = next;
    }
    if (!items->count)
        *items->words[items->count++] = '\0';
}

static int32_t read_number(tw_ctx *tw, const char *what, const char *word, const char *type) {
    tw_value number = 0;
    tw_parse_value(tw, what, word, type, &number);
    return (int32_t)number;
}

static tw_name read_name(tw_ctx *tw, const char *what, const char *word) {
    tw_value name = 0;
    if (*word)
        tw_parse_value(tw, what, word, "name", &name);
    return (tw_name)name;
}

/* Appends a number whole, a French suit as its sign, and any other word as its initial. */
static void add_to_label(char label[static LONGEST_WORD], const char *word) {
    static const char *const signs[][2] = {
        {"clubs", "♣"}, {"diamonds", "♦"}, {"hearts", "♥"}, {"spades", "♠"}};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        word = strcmp(word, signs[i][0]) == 0 ? signs[i][1] : word;
    int length = *word != '\0';
    while (is_number(word) ? is_number(word + length) : (word[length] & 0xc0) == 0x80)
        length++;
    char *end = label + strlen(label);
    snprintf(end, LONGEST_WORD / 2, "%.*s", length, word);
    *end = (char)(*end >= 'a' && *end <= 'z' ? *end - ('a' - 'A') : *end);
}

/* The cards of one kind and suit. Each is named after its suit, or else its kind, and its rank. */
static void add_suit(tw_ctx *tw, Pack *pack, Face face, const Items *ranks, bool named) {
    const char *suit = tw_text(tw, face.suit);
    tw_section_entry(tw, ranks->entry);
    for (size_t i = 0; i < ranks->count; i++) {
        const char *rank = ranks->words[i];
        char label[LONGEST_WORD] = "";
        char name[2 * LONGEST_WORD];
        face.frame = *rank ? (int32_t)i : -1;
        face.rank = is_number(rank) ? read_number(tw, "a rank", rank, "int 0..1000000")
                                    : face.rank + (read_name(tw, "a rank", rank) != 0);
        add_to_label(label, rank);
        add_to_label(label, suit);
        face.label = *label ? tw_text(tw, tw_intern(tw, label)) : NULL;
        snprintf(name, sizeof name, "%s_%s", *suit ? suit : tw_text(tw, face.kind), rank);
        face.name = named && *rank ? tw_intern(tw, name) : 0;
        pack->faces[pack->count++] = face;
    }
}

/* An item is "KIND" or "COPIES KIND". */
static void add_kind(tw_ctx *tw, Pack *pack, char *item, const Items *suits, const Items *ranks,
                     bool only) {
    char *gap = is_number(item) ? strpbrk(item, " \t") : NULL;
    if (gap)
        *gap++ = '\0';
    const size_t copies =
        gap ? (size_t)read_number(tw, "a number of copies", item, "int 1..1024") : 1;
    const tw_name kind = tw_need(tw, TW_SPACE_KIND,
                                 gap     ? gap + strspn(gap, " \t")
                                 : *item ? item
                                         : "card");
    if (pack->count + copies * suits->count * ranks->count > MOST_IN_PACK) {
        tw_fail(tw, "a pack cannot have over %d cards", MOST_IN_PACK);
        return;
    }
    for (size_t i = 0; i < copies * suits->count; i++) {
        tw_section_entry(tw, suits->entry);
        add_suit(tw, pack,
                 (Face){.kind = kind, .suit = read_name(tw, "a suit", suits->words[i / copies])},
                 ranks, only && copies == 1);
    }
}

static tw_status read_pack(tw_ctx *tw, const tw_section *section) {
    static const char *const keys[] = {"cards", "suits", "ranks"};
    enum { CARDS, SUITS, RANKS, KEYS };
    Items lists[KEYS];
    if (!section->entry_count)
        return tw_fail(tw, "the pack '%s' has no cards; give `cards`, or `suits` and `ranks`",
                       section->name);
    for (size_t key = 0; key < KEYS; key++)
        lists[key] = (Items){tw_scratch(tw, (size_t)MOST_IN_PACK * LONGEST_WORD), 1, 0};
    for (uint32_t i = 0; i < section->entry_count; i++) {
        const tw_entry *entry = tw_section_entry(tw, i);
        size_t key = 0;
        while (key < KEYS && strcmp(entry->key, keys[key]) != 0)
            key++;
        if (key == KEYS)
            return tw_fail(tw, "[pack] has no key '%s'; it takes cards, suits and ranks",
                           entry->key);
        lists[key].entry = i;
        read_items(tw, entry, &lists[key]);
    }
    Packs *packs = section->user;
    Pack *pack = tw_keep(tw, sizeof *pack);
    *pack = (Pack){packs->first, tw_intern(tw, section->name),
                   tw_keep(tw, MOST_IN_PACK * sizeof(Face)), 0};
    packs->first = pack;
    for (size_t i = 0; i < lists[CARDS].count; i++) {
        tw_section_entry(tw, lists[CARDS].entry);
        add_kind(tw, pack, lists[CARDS].words[i], &lists[SUITS], &lists[RANKS],
                 lists[CARDS].count == 1);
    }
    return TW_OK;
}

Packs *packs_declare(tw_ctx *tw) {
    Packs *packs = tw_keep(tw, sizeof *packs);
    TW_SECTION(tw, .name = "pack", .read = read_pack, .user = packs);
    TW_LISTEN(tw, .event = "spawned", .filter = "pile", .order = -999, .hear = fill_pile,
              .user = packs);
    return packs;
}
