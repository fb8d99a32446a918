#include "net/link.h"

#include "base/exhaustion.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, SILENCE_SECONDS = 30 };

bool address_resolve(const char *text, Arena *arena, Addresses *found, Report *report) {
    const char *colon = strrchr(text, ':');
    const char *port = colon ? colon + 1 : text;
    size_t length = colon ? (size_t)(colon - text) : 0;
    size_t bracket = length > 2 && *text == '[' && colon[-1] == ']';
    const char *host =
        length ? arena_slice(arena, text + bracket, length - 2 * bracket) : "127.0.0.1";
    int64_t number;
    if (!is_digit(*port) || !parse_integer(port, &number) || number > UINT16_MAX ||
        (!bracket && strchr(host, ':')))
        return report_add(report, (Origin){"turnwise", 0},
                          "'%s' is no address; write HOST:PORT, such as 127.0.0.1:7447 or "
                          "[::1]:7447",
                          text);
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM, .ai_flags = AI_NUMERICSERV};
    struct addrinfo *all;
    int error = getaddrinfo(host, port, &hints, &all);
    if (error == EAI_MEMORY)
        out_of_memory();
    if (error)
        return report_add(report, (Origin){text, 0}, "%s; check the host's name",
                          gai_strerror(error));
    for (const struct addrinfo *each = all; each; each = each->ai_next) {
        Address address = {.size = each->ai_addrlen};
        memcpy(&address.storage, each->ai_addr, each->ai_addrlen);
        VEC_PUSH_IN(arena, *found, address);
    }
    freeaddrinfo(all);
    return true;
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

int listener_open(const char *text, Address *bound, Report *report) {
    Arena arena = {0};
    Addresses found = {0};
    bool known = address_resolve(text, &arena, &found, report) && found.count;
    *bound = known ? found.items[0] : (Address){0};
    arena_free(&arena);
    if (!known)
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
    if (fd >= 0)
        close(fd);
    return -1;
}

/* A peer that has vanished, or takes nothing, breaks the connection after a while. */
static void tune(int fd) {
    set_option(fd, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(fd, SOL_SOCKET, SO_SNDBUF, 4 * CHUNK);
    set_option(fd, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(fd, IPPROTO_TCP, TCP_KEEPIDLE, SILENCE_SECONDS / 2);
    set_option(fd, IPPROTO_TCP, TCP_KEEPINTVL, SILENCE_SECONDS / 6);
    set_option(fd, IPPROTO_TCP, TCP_USER_TIMEOUT, SILENCE_SECONDS * 1000);
}

bool link_accept(Link *link, int listener, Address *from) {
    from->size = sizeof from->storage;
    *link = (Link){.fd = accept4(listener, (struct sockaddr *)&from->storage, &from->size,
                                 SOCK_NONBLOCK | SOCK_CLOEXEC)};
    if (link->fd >= 0)
        tune(link->fd);
    return link->fd >= 0;
}

static void note_error(Link *link) {
    if (errno != EAGAIN && errno != EINTR && errno != EINPROGRESS && !link->error)
        link->error = errno;
}

void link_connect(Link *link, const Address *address) {
    *link = (Link){.fd = new_socket(address)};
    if (link->fd >= 0)
        tune(link->fd);
    if (link->fd < 0 ||
        connect(link->fd, (const struct sockaddr *)&address->storage, address->size) != 0)
        note_error(link);
}

void link_close(Link *link) {
    if (link->fd >= 0)
        close(link->fd);
    VEC_FREE(link->in);
    VEC_FREE(link->out);
    *link = NO_LINK;
}

static void drop_front(Text *text, size_t count) {
    if (!count)
        return;
    memmove(text->items, text->items + count, text->count - count);
    text_cut(text, text->count - count);
}

bool link_receive(Link *link) {
    char bytes[CHUNK];
    ssize_t got = recv(link->fd, bytes, sizeof bytes, 0);
    link->ended |= got == 0;
    if (got < 0)
        note_error(link);
    if (got <= 0)
        return false;
    drop_front(&link->in, link->taken);
    link->scanned -= link->taken;
    link->taken = 0;
    text_bytes(&link->in, bytes, (size_t)got);
    return true;
}

bool link_has_line(Link *link) {
    while (link->scanned < link->in.count && link->in.items[link->scanned] != '\n')
        link->scanned++;
    return link->scanned < link->in.count;
}

char *link_take_line(Link *link, size_t *length) {
    if (!link_has_line(link))
        return NULL;
    char *line = link->in.items + link->taken;
    *length = link->scanned - link->taken;
    *length -= *length && line[*length - 1] == '\r';
    line[*length] = '\0';
    link->taken = ++link->scanned;
    return line;
}

void link_flush(Link *link) {
    if (!link_unsent(link) || link->error)
        return;
    ssize_t sent = send(link->fd, link->out.items + link->sent, link_unsent(link), MSG_NOSIGNAL);
    if (sent < 0)
        note_error(link);
    link->sent += sent > 0 ? (size_t)sent : 0;
    if (link->sent >= link_unsent(link)) {
        drop_front(&link->out, link->sent);
        link->sent = 0;
    }
}
