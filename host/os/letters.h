/* The system's table of capital letters, which is used without changing the process's locale. */
#ifndef HOST_OS_LETTERS_H
#define HOST_OS_LETTERS_H

#include <stdint.h>

void *letters_open(void); /* null if the system has none; the other two take that */
void letters_close(void *letters);
uint32_t letters_capital(void *letters, uint32_t letter);

#endif
