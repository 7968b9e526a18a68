/* The client's side of WebSocket, as far as the two servers use it. */
#include "generator.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { TEXT = 1, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10, FINAL = 0x80, MASKED = 0x80 };
enum { LENGTH_IN_2_BYTES = 126, LENGTH_IN_8_BYTES = 127 };

static void append(Buffer *buffer, const void *bytes, size_t length) {
    if (buffer->length + length > buffer->capacity) {
        buffer->capacity = 2 * (buffer->length + length);
        if (!(buffer->bytes = realloc(buffer->bytes, buffer->capacity))) die("out of memory");
    }
    memcpy(buffer->bytes + buffer->length, bytes, length);
    buffer->length += length;
}

static void consume(Buffer *buffer, size_t length) {
    buffer->length -= length;
    memmove(buffer->bytes, buffer->bytes + length, buffer->length);
}

static void watch(Player *player, int operation) {
    struct epoll_event event = {EPOLLIN | (player->awaits_room_to_write ? EPOLLOUT : 0), {player}};
    if (epoll_ctl(poller, operation, player->socket, &event)) die(strerror(errno));
}

void websocket_close(Player *player) {
    if (player->connected) close(player->socket);
    player->connected = player->upgraded = player->awaits_room_to_write = false;
    player->entered = player->in_game = false;
    player->inbound.length = player->outbound.length = 0;
}

static void lose(Player *player, const char *reason) {
    totals.disconnects++;
    tally_complaint(reason, strlen(reason));
    websocket_close(player);
}

static void flush(Player *player) {
    Buffer *outbound = &player->outbound;
    ssize_t sent = send(player->socket, outbound->bytes, outbound->length, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN) {
        lose(player, strerror(errno));
        return;
    }
    if (sent > 0) consume(outbound, sent);
    if (player->awaits_room_to_write != (outbound->length > 0)) {
        player->awaits_room_to_write = outbound->length > 0;
        watch(player, EPOLL_CTL_MOD);
    }
}

void websocket_open(Player *player, const char *source, int port, const char *path) {
    struct sockaddr_in from = {.sin_family = AF_INET};
    struct sockaddr_in to = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    if (inet_pton(AF_INET, source, &from.sin_addr) != 1) die("bad source address");
    websocket_close(player);
    int on = 1, fd = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (fd < 0 || setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) ||
        setsockopt(fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &on, sizeof on) ||
        bind(fd, (struct sockaddr *)&from, sizeof from))
        die(strerror(errno));
    player->socket = fd;
    player->connected = true;
    if (connect(fd, (struct sockaddr *)&to, sizeof to) && errno != EINPROGRESS) {
        lose(player, strerror(errno));
        return;
    }
    watch(player, EPOLL_CTL_ADD);
    char request[2 * MAX_LINE];
    int length = snprintf(request, sizeof request,
                          "GET %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nUpgrade: websocket\r\n"
                          "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                          "Sec-WebSocket-Key: bmluZWZvbGQncyBjcm93ZA==\r\n\r\n",
                          path, port);
    append(&player->outbound, request, length);
    flush(player);
}

static void send_frame(Player *player, int opcode, const char *payload, size_t length) {
    if (!player->upgraded) return;
    uint8_t frame[8 + 2 * MAX_LINE] = {FINAL | opcode};
    size_t at = 1;
    if (length > 2 * MAX_LINE) die("a message is too long to send");
    if (length < LENGTH_IN_2_BYTES) {
        frame[at++] = MASKED | length;
    } else {
        frame[at++] = MASKED | LENGTH_IN_2_BYTES;
        frame[at++] = length >> 8;
        frame[at++] = length;
    }
    /* A real mask, as a browser sends: a server may skip the work for one of zeros. */
    const uint8_t *mask = frame + at;
    for (int i = 0; i < 4; i++) frame[at++] = random();
    for (size_t i = 0; i < length; i++) frame[at++] = payload[i] ^ mask[i % 4];
    append(&player->outbound, frame, at);
    flush(player);
}

void websocket_send_text(Player *player, const char *text, size_t length) {
    send_frame(player, TEXT, text, length);
}

void websocket_send_binary(Player *player, const void *bytes, size_t length) {
    send_frame(player, BINARY, bytes, length);
}

/* This and read_frame return how many bytes they used: 0 if they need more. */
static size_t read_upgrade(Player *player, const char *bytes, size_t available) {
    const char *end = memmem(bytes, available, "\r\n\r\n", 4);
    if (!end) return 0;
    if (strncmp(bytes, "HTTP/1.1 101", 12)) {
        lose(player, "the upgrade to WebSocket was refused");
    } else {
        player->upgraded = true;
        protocol->greet(player);
    }
    return end + 4 - bytes;
}

static size_t read_frame(Player *player, const char *bytes, size_t available) {
    const uint8_t *head = (const uint8_t *)bytes;
    if (available < 2) return 0;
    size_t length = head[1];
    size_t header = length == LENGTH_IN_8_BYTES ? 10 : length == LENGTH_IN_2_BYTES ? 4 : 2;
    if (available < header) return 0;
    if (header > 2) length = 0;
    for (size_t i = 2; i < header; i++) length = length << 8 | head[i];
    if (available - header < length) return 0;
    switch (head[0]) {
    case FINAL | TEXT:
    case FINAL | BINARY: protocol->receive(player, bytes + header, length); break;
    case FINAL | PING: send_frame(player, PONG, bytes + header, length); break;
    case FINAL | CLOSE: lose(player, "the server sent a close frame"); break;
    default: lose(player, "the server sent a fragment or an unknown frame");
    }
    return header + length;
}

static void receive(Player *player) {
    static char chunk[1 << 16];
    ssize_t length = recv(player->socket, chunk, sizeof chunk, 0);
    if (length <= 0) {
        if (length == 0) lose(player, "the server closed the connection");
        else if (errno != EAGAIN) lose(player, strerror(errno));
        return;
    }
    totals.bytes += length;
    Buffer *inbound = &player->inbound;
    append(inbound, chunk, length);
    size_t at = 0, used;
    do {
        used = (player->upgraded ? read_frame : read_upgrade)(player, inbound->bytes + at,
                                                              inbound->length - at);
        if (!player->connected) return;
        at += used;
    } while (used);
    consume(inbound, at);
}

void websocket_handle(Player *player, uint32_t events) {
    if (player->connected && events & EPOLLOUT) flush(player);
    if (player->connected && events & ~EPOLLOUT) receive(player);
}
