/* TCP addresses, and sockets that never block. A socket is a descriptor, or -1 for none. */
#ifndef HOST_OS_SOCKET_H
#define HOST_OS_SOCKET_H

#include "base/report.h"

#include <sys/socket.h>

typedef struct Address {
    struct sockaddr_storage storage;
    socklen_t size;
} Address;

typedef VEC(Address) Addresses;

/* Reads HOST:PORT, [HOST]:PORT or PORT alone, which is on loopback. Reports finding none. */
Addresses address_resolve(const char *text, Arena *arena, Report *report);
const char *address_text(Arena *arena, const Address *address);
bool address_is_loopback(const Address *address);

/* Reports a failure. `bound` has the port that the system picked for 0. */
int socket_listen(const char *text, Address *bound, Report *report);
int socket_accept(int listener, Address *from); /* -1 if nobody is waiting */
void socket_close(int fd);

/* These three set `*error` to an errno when the connection first fails. */

/* Returns before it has connected, so a failure may show only in a later call. */
int socket_connect(const Address *address, int *error);
/* Returns how many bytes it read: 0 if the peer has closed, and -1 if none are there. */
ssize_t socket_receive(int fd, void *bytes, size_t size, int *error);
size_t socket_send(int fd, const void *bytes, size_t size, int *error); /* how many it sent */

#endif
