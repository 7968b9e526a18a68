/* Colyseus's binary messages, as peer/server.js uses them. */
#include "generator.h"

#include <string.h>

enum { JOIN_ROOM = 10, ROOM_DATA = 13, ROOM_STATE = 14, ROOM_STATE_PATCH = 15 };
enum { SWITCH_STRUCTURE = 255, REPLACE = 0 }; /* in a patch */
enum { UINT8 = 0xcc, UINT16 = 0xcd, UINT32 = 0xce };

/* MessagePack and the patches tag their unsigned numbers alike. */
static int bytes_after_tag(uint8_t tag) {
    return tag == UINT8 ? 1 : tag == UINT16 ? 2 : tag == UINT32 ? 4 : 0;
}

static void greet(Player *player) {
    player->seq++; /* the seat in the URL is the request, and the room's state answers it */
}

static uint8_t *put(uint8_t *at, const char *text) {
    return mempcpy(at, text, strlen(text));
}

static void send_move(Player *player, int value) {
    uint8_t message[64] = {ROOM_DATA};
    uint8_t *at = put(message + 1, "\xa4" "move" "\x83\xa3" "seq");
    *at++ = UINT32;
    for (int shift = 24; shift >= 0; shift -= 8) *at++ = player->seq >> shift;
    at = put(at, "\xa4" "cell");
    *at++ = player->cell;
    at = put(at, "\xa5" "value");
    *at++ = value;
    websocket_send_binary(player, message, at - message);
}

static void read_ack(Player *player, const uint8_t *number) {
    int size = bytes_after_tag(*number);
    int64_t seq = size ? 0 : *number;
    for (int i = 1; i <= size; i++) seq = seq << 8 | number[i];
    player->answered_seq = seq;
    moves_acked(player, seq);
}

/* A changed score is REPLACE, its index and one byte. Patches of arrivals count for nothing. */
static void read_patch(Player *player, const uint8_t *at, const uint8_t *end) {
    while (at + 1 < end && (*at == SWITCH_STRUCTURE || *at == REPLACE)) {
        bool is_score = *at == REPLACE;
        player->scores_heard += is_score;
        at += 2 + bytes_after_tag(at[1]) + is_score;
    }
}

static void receive(Player *player, const char *message, size_t length) {
    static const uint8_t ack[] = {ROOM_DATA, 0xa3, 'a', 'c', 'k'};
    const uint8_t *bytes = (const uint8_t *)message;
    int code = length ? bytes[0] : 0;
    if (code == ROOM_STATE_PATCH) {
        read_patch(player, bytes + 1, bytes + length);
    } else if (length > sizeof ack && !memcmp(bytes, ack, sizeof ack)) {
        read_ack(player, bytes + sizeof ack);
    } else if (code == JOIN_ROOM) {
        websocket_send_binary(player, bytes, 1);
    } else if (code == ROOM_STATE) {
        player->answered_seq = player->seq;
        player->entered = player->in_game = true;
    } else {
        tally_error(message, length);
    }
}

const Protocol colyseus = {greet, send_move, receive};
