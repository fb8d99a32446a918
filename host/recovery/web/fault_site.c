/* A trap tells no address, so a fault is always blamed on the callback that was running. */
#include "recovery/supervisor.h"

const void *module_of(const void *address) {
    (void)address;
    return NULL;
}
