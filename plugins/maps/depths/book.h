/* What the sections [spawns] and [depth] declare. It is only read once loading is over. */
#ifndef DEPTHS_BOOK_H
#define DEPTHS_BOOK_H

#include <turnwise/plugin.h>

enum { UNSET = -1, DEEPEST = 999 };

typedef struct Span {
    int32_t low, high;
} Span;

typedef enum Sort { NOTHING, KIND, TERRAIN, TABLE } Sort;
typedef enum Place { AWAY, ANYWHERE, FARTHEST } Place;

/* NAME = NUMBER[, group A..B][, depth A..B][, anywhere | farthest] */
typedef struct Spawn {
    tw_name name;
    Sort sort;
    const struct Table *table;
    int32_t number; /* in a table its weight, and in a depth how many times */
    Span group, depths;
    Place place;
} Spawn;

typedef struct Table {
    struct Table *next;
    tw_name name;
    Spawn *spawns;
    size_t count;
    const struct Table *lacks; /* while loading: the last table that it was found not to lead to */
} Table;

typedef enum Measure {
    WIDTH,
    HEIGHT,
    ROOMS,
    SMALLEST_ROOM,
    LARGEST_ROOM,
    LOOPS,
    DOOR_CHANCE,
    RAGGED,
    QUIET,
    MEASURE_COUNT
} Measure;

typedef enum Role { FLOOR_TERRAIN, WALL_TERRAIN, EDGE_TERRAIN, DOOR_KIND, HERO_KIND, ROLES } Role;

typedef struct Depth {
    struct Depth *next;
    int32_t number; /* 0 for [depth all] */
    tw_name title;
    int32_t measures[MEASURE_COUNT];
    tw_name roles[ROLES];
    Table contents;
    tw_dice dice;
} Depth;

typedef struct Book {
    Table *tables;
    Depth *depths;
} Book;

/* spawns.c */
void spawns_set_up(tw_ctx *tw, Book *book);
/* False, having failed the load, if the text is no number in the range. */
bool number_read(tw_ctx *tw, const char *what, const char *text, Span range, int32_t *number);
/* Adds an entry, or replaces the one of its name. The table must have room. */
void spawn_read(tw_ctx *tw, const Book *book, Table *table, const tw_entry *entry);
/* Follows tables, by weight, down to a kind, a terrain or nothing. */
Spawn spawn_draw(tw_ctx *tw, tw_dice dice, Spawn from, int32_t depth);
const Table *table_named(const Book *book, tw_name name);

/* depth_section.c */
void depth_sections_set_up(tw_ctx *tw, Book *book);
/* A depth over [depth all] and the defaults, in scratch memory; or null, having failed. */
const Depth *depth_numbered(tw_ctx *tw, const Book *book, int32_t number);
int32_t depth_last(const Book *book);

#endif
