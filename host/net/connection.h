/* A socket with a buffer each way, read a line at a time. Nothing here blocks. */
#ifndef HOST_NET_CONNECTION_H
#define HOST_NET_CONNECTION_H

#include "os/socket.h"
#include "os/wait.h"

typedef struct Connection {
    int fd;     /* -1 while it is closed */
    bool ended; /* nothing more will come */
    int error;  /* an errno, once it has broken */
    Text in, out;
    size_t taken;   /* how much of `in` has been taken as lines */
    size_t scanned; /* how much of `in` has been searched for the end of the next line */
    size_t sent;    /* how much of `out` has been sent */
} Connection;

void connection_close(Connection *connection);
/* Reads some of what has come, and returns whether there was any. */
bool connection_receive(Connection *connection);
bool connection_has_line(Connection *connection);
/* The next whole line without its end, or null. It lasts until the next connection_receive. */
char *connection_take_line(Connection *connection, size_t *length);
/* Sends what the system will take of `out`. */
void connection_flush(Connection *connection);

static inline size_t connection_unsent(const Connection *connection) {
    return connection->out.count - connection->sent;
}

#endif
