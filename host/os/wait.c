#include "os/wait.h"

#include <poll.h>

bool wait_for_any(Awaited *all, size_t count, int timeout_ms) {
    struct pollfd *polled = mem_zeroed(count, sizeof *polled);
    for (size_t i = 0; i < count; i++)
        polled[i] = (struct pollfd){
            all[i].fd, (short)((all[i].read ? POLLIN : 0) | (all[i].write ? POLLOUT : 0)), 0};
    bool any = poll(polled, count, timeout_ms) > 0;
    for (size_t i = 0; i < count; i++)
        all[i].ready = polled[i].revents;
    free(polled);
    return any;
}
