/* TCP connections that carry lines and never block. */
#ifndef HOST_NET_LINK_H
#define HOST_NET_LINK_H

#include "base/report.h"

#include <sys/socket.h>

typedef struct Address {
    struct sockaddr_storage storage;
    socklen_t size;
} Address;

typedef VEC(Address) Addresses;

/* Reads HOST:PORT, [HOST]:PORT or PORT alone, which is on loopback. */
bool address_resolve(const char *text, Arena *arena, Addresses *found, Report *report);
const char *address_text(Arena *arena, const Address *address);
bool address_is_loopback(const Address *address);
/* Returns the socket, or -1 with a report. `bound` has the port that the system picked for 0. */
int listener_open(const char *text, Address *bound, Report *report);

typedef struct Link {
    int fd;     /* -1 while it is closed */
    bool ended; /* nothing more will come */
    int error;  /* an errno, once it has broken */
    Text in, out;
    size_t taken, scanned; /* of `in`: as lines, and for the end of the next */
    size_t sent;           /* of `out` */
} Link;

#define NO_LINK ((Link){.fd = -1})

bool link_accept(Link *link, int listener, Address *from);
/* What is queued goes once it has connected. A failure shows as `error`, now or later. */
void link_connect(Link *link, const Address *address);
void link_close(Link *link);

/* Reads some of what has come, and returns whether there was any. */
bool link_receive(Link *link);
bool link_has_line(Link *link);
/* The next whole line without its end, or null. It lasts until the next link_receive. */
char *link_take_line(Link *link, size_t *length);
/* Sends what the system will take of `out`. */
void link_flush(Link *link);

static inline size_t link_unread(const Link *link) { return link->in.count - link->taken; }
static inline size_t link_unsent(const Link *link) { return link->out.count - link->sent; }

#endif
