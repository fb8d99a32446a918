/* Getting ready: reading the mod's manifest, and finding the plugins that it needs. */
#ifndef HOST_CHECK_SUBJECT_H
#define HOST_CHECK_SUBJECT_H

#include "check/judge.h"

/* Fills in the judge's trial and logbooks, without the mod. Needs judge_close, even on failure. */
bool judge_open(Judge *judge, const CheckOptions *options, Findings *findings, Report *report);
void judge_close(Judge *judge);
/* Adds the mod to the trial, with what it needs and the game of the last plain trial lacks. False,
 * with a report, if it is no plugin for this host. */
bool judge_add_mod(Judge *judge, Report *report);

#endif
