/* What a command did: its steps, changes, cues and messages, in one order. Undo, preview, saves,
 * `why` and the view all read this. */
#ifndef HOST_TURN_RECORD_H
#define HOST_TURN_RECORD_H

#include "turn/message.h"
#include "turn/queue.h"

#include <turnwise/view.h>

/* A cue that a rule gave, or that stands for an event, whose name is then its `behaviour`. */
typedef struct Cue {
    tw_cue cue;
    tw_name detail;  /* the event's first name */
    tw_name ability; /* of the cause */
    bool event;
    tw_object actor; /* of the cause; a seat view does not pass it on */
} Cue;

/* One number of a payload, as one listener found it and left it, for `why`. A question leaves
 * only those that were changed. */
typedef struct Amendment {
    uint32_t delivery; /* the same for all the listeners of one sending */
    uint32_t step;     /* the listener's own, or for a question the asker's */
    tw_name event, listener, plugin;
    bool question;
    uint64_t field; /* its key, which outlives the layout */
    tw_object item; /* that listened for its holder, or 0 */
    tw_value before, after;
} Amendment;

typedef VEC(Amendment) Amendments;

/* A record's size in bytes: what undo needs, and its `story` of steps, cues and messages, which a
 * save leaves out. */
typedef struct Weight {
    size_t undo, story;
} Weight;

/* Zeroed is empty. */
typedef struct Record {
    char *command;
    tw_name mover;   /* whose move it was; none for an edit, or if an old save does not say */
    bool revealed;   /* the mover learnt something from it that it could not have known before */
    bool rolled;     /* dice were rolled in it, as far as the mover can tell */
    Changes changes; /* its notes give the place of each of the next three */
    Actions steps;
    VEC(Cue) cues;
    VEC(Message) messages;
    Amendments amendments;
    QueueDelta queue;
    size_t journal_end; /* while it is in an engine's backlog: where its entries end */
    Weight weight;      /* once it is in a history */
} Record;

void record_free(Record *record);
/* These two empty a record but leave it its room, unless that is huge, for the next command. */
void record_clear(Record *record);
Record record_take(Record *record); /* returns what it held, with no room to spare */
void record_mark_held(const Record *record, Pool *pool);
/* A step and those that set it off, innermost first, with repeats counted. `step` is from 1. */
void record_print_chain(Text *out, const World *world, const Record *record, uint32_t step,
                        const char *separator);

#endif
