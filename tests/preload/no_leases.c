/* Preloaded, it refuses every lease, as the system does for a file of another user's. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int fcntl(int fd, int command, ...) {
    if (command == F_SETLEASE) {
        errno = EACCES;
        return -1;
    }
    va_list args;
    va_start(args, command);
    const long argument = va_arg(args, long);
    va_end(args);
    return (int)syscall(SYS_fcntl, fd, command, argument);
}
