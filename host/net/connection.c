#include "net/connection.h"

void connection_close(Connection *connection) {
    socket_close(connection->fd);
    VEC_FREE(connection->in);
    VEC_FREE(connection->out);
    *connection = (Connection){.fd = -1};
}

static void drop_front(Text *text, size_t count) {
    if (!count)
        return;
    memmove(text->items, text->items + count, text->count - count);
    text_cut(text, text->count - count);
}

bool connection_receive(Connection *connection) {
    char bytes[1 << 16];
    ssize_t got = socket_receive(connection->fd, bytes, sizeof bytes, &connection->error);
    connection->ended |= got == 0;
    if (got <= 0)
        return false;
    drop_front(&connection->in, connection->taken);
    connection->scanned -= connection->taken;
    connection->taken = 0;
    text_bytes(&connection->in, bytes, (size_t)got);
    return true;
}

bool connection_has_line(Connection *connection) {
    while (connection->scanned < connection->in.count &&
           connection->in.items[connection->scanned] != '\n')
        connection->scanned++;
    return connection->scanned < connection->in.count;
}

char *connection_take_line(Connection *connection, size_t *length) {
    if (!connection_has_line(connection))
        return NULL;
    char *line = connection->in.items + connection->taken;
    *length = connection->scanned - connection->taken;
    *length -= *length && line[*length - 1] == '\r';
    line[*length] = '\0';
    connection->taken = ++connection->scanned;
    return line;
}

void connection_flush(Connection *connection) {
    if (!connection_unsent(connection) || connection->error)
        return;
    connection->sent += socket_send(connection->fd, connection->out.items + connection->sent,
                                    connection_unsent(connection), &connection->error);
    if (connection->sent >= connection_unsent(connection)) {
        drop_front(&connection->out, connection->sent);
        connection->sent = 0;
    }
}
