"""The benchmark's peer: Twisted and Autobahn answering each message, with no rules or storage."""

import json

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from twisted.internet import reactor
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineOnlyReceiver


def ack(data):
    return b'{"type":"ack","seq":%d,"result":"ok"}' % json.loads(data)["seq"]


class Lines(LineOnlyReceiver):
    delimiter = b"\n"

    def connectionMade(self):
        self.transport.setTcpNoDelay(True)

    def lineReceived(self, line):
        self.sendLine(ack(line))


class Frames(WebSocketServerProtocol):
    def onMessage(self, payload, isBinary):
        self.sendMessage(ack(payload))


if __name__ == "__main__":
    frames = WebSocketServerFactory()
    frames.protocol = Frames
    for factory in (Factory.forProtocol(Lines), frames):
        port = reactor.listenTCP(0, factory, backlog=1024, interface="127.0.0.1")
        print(port.getHost().port, flush=True)
    reactor.run()
