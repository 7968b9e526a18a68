"""A WebSocket client that leaves the handshake to Autobahn, and does the frames more cheaply."""

from random import randbytes

from bots.connection import WebSocketConnection

_FINAL, _MASKED = 0x80, 0x80
_TEXT, _CLOSE, _PING, _PONG = 0x1, 0x8, 0x9, 0xA
_LENGTH_BYTES = {126: 2, 127: 8}


class LeanWebSocketConnection(WebSocketConnection):
    data: bytes  # Autobahn's buffer, which may hold frames that came with the handshake
    _fragments = b""

    def dataReceived(self, data: bytes) -> None:
        if self.state != self.STATE_OPEN:
            super().dataReceived(data)
            return
        data, at = self.data + data, 0
        while at + 2 <= len(data):
            start, length = at + 2, data[at + 1]
            if length > 125:
                start += _LENGTH_BYTES.get(length, 0)
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            self._take_frame(data[at], data[start : start + length])
            at = start + length
        self.data = data[at:]

    def send(self, payload: bytes) -> None:
        self._send_frame(_TEXT, payload)

    def _take_frame(self, first_byte: int, payload: bytes) -> None:
        opcode = first_byte & 0x0F
        if opcode == _CLOSE:
            self.hang_up()
        elif opcode == _PING:
            self._send_frame(_PONG, payload)
        elif opcode != _PONG:
            self._fragments += payload
            if first_byte & _FINAL:
                message, self._fragments = self._fragments, b""
                self.listener.received(message)

    def _send_frame(self, opcode: int, payload: bytes) -> None:
        length, key = len(payload), randbytes(4)
        head = bytes((_FINAL | opcode, _MASKED | min(length, 126)))
        if length > 125:
            head += length.to_bytes(2)
        mask = (key * (length // 4 + 1))[:length]
        masked = (int.from_bytes(payload) ^ int.from_bytes(mask)).to_bytes(length)
        self.transport.write(head + key + masked)
