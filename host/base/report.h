/* Errors, gathered so that all those in a file can be shown together.
 * Each is one line: "file:line: what is wrong; what to do". */
#ifndef HOST_BASE_REPORT_H
#define HOST_BASE_REPORT_H

#include "base/text.h"

typedef struct Origin {
    const char *file; /* or a plugin or a flag; null for no place */
    int32_t line;     /* from 1; 0 for none */
} Origin;

#define NO_ORIGIN ((Origin){0})

typedef struct Report {
    Text text; /* lines, with no new line after the last */
    size_t count;
    bool technical; /* it is a move's refusal, in words that are not for a player */
    bool has_place; /* some error names a file, a flag or a failed rule: it is for no player */
} Report;

/* Both return false, for callers that fail to pass on. A repeat of an earlier line is left out.
 * A null report drops the error: give one only to a function that never reads its report. */
PRINTF(3, 4) bool report_add(Report *report, Origin origin, const char *format, ...);
PRINTF(3, 0) bool report_vadd(Report *report, Origin origin, const char *format, va_list args);
/* Adds the errors of another, as one. */
bool report_add_all(Report *report, const Report *other);
/* Whether further errors would go unshown, so that there is no point in looking for them. */
bool report_is_full(const Report *report);
void report_clear(Report *report);
void report_free(Report *report);
const char *origin_text(Arena *arena, Origin origin);

static inline const char *report_text(const Report *report) { return text_string(&report->text); }

#endif
