/* What the program has been given to run with. */
#ifndef HOST_OS_ENVIRONMENT_H
#define HOST_OS_ENVIRONMENT_H

#define PROGRAM_LINK "/proc/self/exe" /* a link to the program's own file */

/* Null if the variable is not set. */
const char *environment_value(const char *name);
/* In an exported game, the name that the player's files are kept under; else null. */
static inline const char *exported_name(void) { return environment_value("TURNWISE_EXPORTED"); }
int usable_cores(void);

#endif
