#include "os/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

enum { SEND_BUFFER = 1 << 18, SILENCE_SECONDS = 30 };

Addresses address_resolve(const char *text, Arena *arena, Report *report) {
    const char *colon = strrchr(text, ':');
    const char *port = colon ? colon + 1 : text;
    size_t length = colon ? (size_t)(colon - text) : 0;
    size_t bracket = length > 2 && *text == '[' && colon[-1] == ']';
    const char *host =
        length ? arena_slice(arena, text + bracket, length - 2 * bracket) : "127.0.0.1";
    Addresses found = {0};
    int64_t number;
    if (!is_digit(*port) || !parse_integer(port, &number) || number > UINT16_MAX ||
        (!bracket && strchr(host, ':'))) {
        report_add(report, (Origin){"turnwise", 0},
                   "'%s' is no address; write HOST:PORT, such as 127.0.0.1:7447 or [::1]:7447",
                   text);
        return found;
    }
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *all;
    int error = getaddrinfo(host, port, &hints, &all);
    if (error == EAI_MEMORY)
        out_of_memory();
    if (error) {
        report_add(report, (Origin){text, 0}, "%s; check the host's name", gai_strerror(error));
        return found;
    }
    for (const struct addrinfo *each = all; each; each = each->ai_next) {
        Address address = {.size = each->ai_addrlen};
        memcpy(&address.storage, each->ai_addr, each->ai_addrlen);
        VEC_PUSH_IN(arena, found, address);
    }
    freeaddrinfo(all);
    return found;
}

const char *address_text(Arena *arena, const Address *address) {
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getnameinfo((const struct sockaddr *)&address->storage, address->size, host, sizeof host, port,
                sizeof port, NI_NUMERICHOST | NI_NUMERICSERV);
    return arena_format(arena, strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

bool address_is_loopback(const Address *address) {
    const struct sockaddr_in *four = (const void *)&address->storage;
    const struct sockaddr_in6 *six = (const void *)&address->storage;
    return address->storage.ss_family == AF_INET
               ? ntohl(four->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET
               : IN6_IS_ADDR_LOOPBACK(&six->sin6_addr);
}

static int new_socket(const Address *address) {
    return socket(address->storage.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

static void set_option(int fd, int level, int name, int value) {
    setsockopt(fd, level, name, &value, sizeof value);
}

int socket_listen(const char *text, Address *bound, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const Addresses found = address_resolve(text, &arena, report);
    *bound = found.count ? found.items[0] : (Address){0};
    if (!found.count)
        return -1;
    struct sockaddr *address = (struct sockaddr *)&bound->storage;
    int fd = new_socket(bound);
    if (fd >= 0) {
        set_option(fd, SOL_SOCKET, SO_REUSEADDR, 1);
        if (!bind(fd, address, bound->size) && !listen(fd, SOMAXCONN) &&
            !getsockname(fd, address, &bound->size))
            return fd;
    }
    report_add(report, (Origin){text, 0}, "cannot listen there: %s; give another with --listen",
               strerror(errno));
    socket_close(fd);
    return -1;
}

/* A peer that has vanished, or takes nothing, breaks the connection after a while. */
static int tuned(int fd) {
    if (fd < 0)
        return fd;
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, SILENCE_SECONDS / 2);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, SILENCE_SECONDS / 6);
    set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, SILENCE_SECONDS * 1000);
    return fd;
}

int socket_accept(int listener, Address *from) {
    from->size = sizeof from->storage;
    return tuned(accept4(listener, (struct sockaddr *)&from->storage, &from->size,
                         SOCK_NONBLOCK | SOCK_CLOEXEC));
}

void socket_close(int fd) {
    if (fd >= 0)
        close(fd);
}

static ssize_t note_error(ssize_t result, int *error) {
    if (result < 0 && errno != EAGAIN && errno != EINTR && errno != EINPROGRESS && !*error)
        *error = errno;
    return result;
}

int socket_connect(const Address *address, int *error) {
    int fd = tuned(new_socket(address));
    note_error(fd < 0 ? fd : connect(fd, (const void *)&address->storage, address->size), error);
    return fd;
}

ssize_t socket_receive(int fd, void *bytes, size_t size, int *error) {
    return note_error(recv(fd, bytes, size, 0), error);
}

size_t socket_send(int fd, const void *bytes, size_t size, int *error) {
    ssize_t sent = note_error(send(fd, bytes, size, MSG_NOSIGNAL), error);
    return (size_t)GREATER(sent, 0);
}
