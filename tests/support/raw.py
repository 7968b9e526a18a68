"""A client that only writes, for playing the part of one that misbehaves."""

import json
import socket
from contextlib import suppress

from websockets.frames import Frame, Opcode

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


class RawClient(socket.socket):
    def __init__(self, service, transport):
        super().__init__()
        self._framed = transport == "ws"
        self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        self.settimeout(30)
        self.connect(("127.0.0.1", service.http_port if self._framed else service.tcp_port))
        if self._framed:
            self.sendall(HANDSHAKE)
            assert self.recv(4096).startswith(b"HTTP/1.1 101")

    def send(self, **message):
        data = json.dumps(message).encode()
        with suppress(OSError):
            self.sendall(
                Frame(Opcode.TEXT, data).serialize(mask=True) if self._framed else data + b"\n"
            )
