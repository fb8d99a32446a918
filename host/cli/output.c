/* Standard output: keeping it apart from what plugins print, and failing if it cannot be written.
 */
#include "base/exhaustion.h"
#include "cli/cli.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

void reserve_standard_streams(void) {
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

FILE *claim_output(void) {
    FILE *out =
        UNLESS_EXHAUSTED(fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w"));
    if (!out)
        return stdout;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setvbuf(stdout, NULL, _IOLBF, 0);
    return out;
}

int close_output(FILE *out, int status) {
    const bool lost = fflush(out) != 0 || ferror(out);
    struct pollfd reader = {fileno(out), 0, 0};
    /* A reader that has seen enough, as `head` does, needs no telling. */
    if (lost && poll(&reader, 1, 0) == 0)
        usage_error("cannot write the output; check that it is open, and that its disk has room");
    if (out == stdout)
        clearerr(out);
    else
        fclose(out);
    return lost ? GREATER(status, EXIT_UNUSABLE) : status;
}
