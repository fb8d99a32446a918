/* Monotonic time. Rules never see it. */
#ifndef HOST_OS_CLOCK_H
#define HOST_OS_CLOCK_H

double clock_ms(void);

#endif
