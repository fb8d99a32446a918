/* Puts the monotonic clock forward by as many seconds as the file ./late has bytes. */
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int clock_gettime(clockid_t clock, struct timespec *now) {
    struct stat late;
    int result = (int)syscall(SYS_clock_gettime, clock, now);
    if (clock == CLOCK_MONOTONIC && stat("late", &late) == 0)
        now->tv_sec += late.st_size;
    return result;
}
