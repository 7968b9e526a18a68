from unittest.mock import Mock

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.task import Clock as FakeReactor

from tests.service.rig import Rig
from twisted_server.cluster import notes
from twisted_server.cluster.exchange import EVERYONE, Exchange
from twisted_server.cluster.home import Home
from twisted_server.cluster.node import Node
from twisted_server.cluster.visitor import Tunnel
from twisted_server.service.clock import Clock
from twisted_server.service.store import Elsewhere


class Station:
    """An exchange, with its own bus and listener."""

    is_up = True

    def __init__(self, name):
        self.published, self.heard = [], []
        self.exchange = Exchange(name, self, Clock(FakeReactor()), lambda: 0, self)

    def open(self, channels, receive):
        self.receive = receive

    def publish(self, channel, data):
        self.published.append((channel, data))

    def take(self, sender, note):
        self.heard.append(note)

    def met(self, node):
        pass

    def missed_some(self, sender):
        self.heard.append("gap")


@given(st.lists(st.booleans()))
def test_a_loss_is_reported_before_anything_that_came_after_it(arrivals):
    one, two = Station("one"), Station("two")
    expected, has_lost = [], False
    for number, arrives in enumerate(arrivals):
        one.exchange.send("two", note := notes.Ping(number, 0))
        one.exchange.flush()
        if arrives:
            two.receive(one.published[-1][1])
            expected += ["gap", note] if has_lost else [note]
        has_lost = not arrives
    assert two.heard == expected


def test_the_loss_of_a_last_message_shows_at_the_next_beat():
    one, two = Station("one"), Station("two")
    for speaker, hearer in [(two, one), (one, two)]:
        speaker.exchange.beat()
        hearer.receive(speaker.published[0][1])
    one.exchange.send(EVERYONE, notes.Goodbye())
    one.exchange.flush()
    one.published.clear()
    one.exchange.beat()
    two.receive(dict(one.published)[EVERYONE])
    assert two.heard == ["gap"]


def test_what_a_later_version_adds_is_passed_over():
    two = Station("two")
    later = [["Novelty", 1], ["Ping", 7, 20, "and more"]]
    two.receive(msgspec.msgpack.encode(["one", "two", 1, later]))
    assert two.heard == [notes.Ping(7, 20)]


def test_a_rooms_news_crosses_once_to_each_node():
    one = Station("one")
    home = Home(Mock(), one.exchange)
    home.write({Tunnel(home, edge, n): [b"{news}"] for edge in ("two", "3") for n in range(100)})
    one.exchange.flush()
    assert [(to, data.count(b"{news}")) for to, data in one.published] == [("two", 1), ("3", 1)]


def test_a_visit_whose_opening_was_lost_is_begun_again():
    buses = {name: Station(name) for name in ("edge", "home")}
    rigs = {name: Rig(peers=Node(name, bus)) for name, bus in buses.items()}
    rigs["edge"].store.load_room = Mock(side_effect=Elsewhere("home"))
    lost = []

    def carry_on():
        for name, other in [("edge", "home"), ("home", "edge")] * 30:
            rigs[name].wait(0.05)
            while buses[name].published:
                channel, data = buses[name].published.pop(0)
                if b"Open" in data and not lost:
                    lost.append(channel)
                else:
                    buses[other].receive(data)

    carry_on()
    ada = rigs["edge"].connect()
    ada.send("login", name="Ada")
    carry_on()
    assert (lost, ada.last("room")["code"]) == (["home"], "main")
