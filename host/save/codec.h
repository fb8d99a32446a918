/* A save's blobs: state and records as bytes that depend on no process, layout or plugin.
 * Numbers are zigzag varints, and names are numbers in the save's own table. */
#ifndef HOST_SAVE_CODEC_H
#define HOST_SAVE_CODEC_H

#include "base/name_map.h"
#include "match/state.h"

/* A save's table of names. Number 0 is the empty name. The table keeps no text from being freed:
 * one that is freed and made again gets a second number. */
typedef struct SavedNames {
    NameList read; /* by number, less 1: those that the file had when it was opened */
    NameMap number_of;
    uint32_t last;         /* the highest number */
    VEC(char *) unwritten; /* the texts of the highest numbers, which the file lacks */
} SavedNames;

/* Adds the next name of the file. Blobs that use it must be read before text is next collected. */
void saved_names_read(SavedNames *saved, Names *names, const char *text);
/* Makes those names permanent, so that blobs may be read at any time. */
void saved_names_keep(const SavedNames *saved, Names *names);
void saved_names_clear_unwritten(SavedNames *saved);
void saved_names_free(SavedNames *saved);

/* One codec reads or writes, so that each layout is spelt out once. After a read has gone wrong,
 * all that follow give zero. */
typedef struct Codec {
    Pool *pool;
    SavedNames *names;
    Text *out; /* null when reading */
    const uint8_t *at, *end;
    bool damaged;
} Codec;

/* Whether a part that format 2 adds to the end of a blob is to be written, or is there to read. */
static inline bool codec_has_more(const Codec *codec) {
    return codec->out || (!codec->damaged && codec->at < codec->end);
}

/* A blob ends in a checksum of the rest. */
Codec codec_reader(Pool *pool, SavedNames *names, const void *bytes, size_t size);
void codec_add_checksum(Codec *codec);

/* Each of these writes its argument and returns it, or ignores it and returns what it reads. */
int64_t code_number(Codec *codec, int64_t number);
size_t code_count(Codec *codec, size_t count); /* of things that each take at least a byte */
tw_name code_name(Codec *codec, tw_name name);
/* Each of these writes its argument, or reads into it. */
void code_row(Codec *codec, const Schema *schema, uint8_t *row);
void code_record(Codec *codec, const Catalog *catalog, Record *record);
/* What decides who may undo a record. It ends a blob, since format 1 has none of it. */
void code_undo_facts(Codec *codec, Record *record);
void code_history(Codec *codec, const Catalog *catalog, History *history);

/* A catalog's outline is its layouts and kinds, with no code: all that is needed to hold a world
 * and to migrate it. */
void encode_outline(Codec *codec, const State *state);
Catalog *decode_outline(Codec *codec);
/* What tells one start from another: the seed, the level and what was brought. */
void code_start(Codec *codec, State *state);
/* That, the map, the world and the queue. */
void code_snapshot(Codec *codec, State *state);

#endif
