from functools import partial
from unittest.mock import Mock

import msgspec
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.task import Clock as FakeReactor

from tests.service.rig import Rig
from tests.support.memory_store import MemoryStore
from twisted_server.cluster import notes
from twisted_server.cluster.exchange import EVERYONE, Exchange
from twisted_server.cluster.node import Node
from twisted_server.cluster.tunnel import Tunnel, write_with_tunnels
from twisted_server.service.app import Core
from twisted_server.service.output import write_each
from twisted_server.service.runtime.clock import Clock
from twisted_server.service.storage.errors import RoomElsewhere


class Station:
    """An exchange, with its own bus and listener."""

    is_up = True

    def __init__(self, name):
        self.published, self.heard = [], []
        self.exchange = Exchange(name, self, Clock(FakeReactor()), lambda: 0)
        self.exchange.received.connect(lambda sender, note: self.heard.append(note))
        self.exchange.missed.connect(lambda sender: self.heard.append("gap"))
        self.exchange.open()

    def open(self, channels, receive):
        self.receive = receive

    def publish(self, channel, data):
        self.published.append((channel, data))


class NodeRig(Rig):
    def __init__(self, name, store=None):
        self._name, self.bus = name, Station(name)
        super().__init__(store)

    def make_core(self, runtime):
        core = Core(runtime, self.database, partial(write_with_tunnels, write_each))
        return core, Node(core, self.database, self._name, self.bus)


def run_together(rigs, is_lost=lambda channel, data: False):
    """For a second and a half."""
    for rig, other in [rigs, rigs[::-1]] * 30:
        rig.wait(0.05)
        while rig.bus.published:
            channel, data = rig.bus.published.pop(0)
            if not is_lost(channel, data):
                other.bus.receive(data)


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
        speaker.exchange.send_heartbeat()
        hearer.receive(speaker.published[0][1])
    one.exchange.send(EVERYONE, notes.Goodbye())
    one.exchange.flush()
    one.published.clear()
    one.exchange.send_heartbeat()
    two.receive(dict(one.published)[EVERYONE])
    assert two.heard == ["gap"]


def test_what_a_later_version_adds_is_passed_over():
    two = Station("two")
    later = [["Novelty", 1], ["Ping", 7, 20, "and more"]]
    two.receive(msgspec.msgpack.encode(["one", "two", 1, later]))
    assert two.heard == [notes.Ping(7, 20)]


def test_a_rooms_news_crosses_once_to_each_node():
    one = Station("one")
    tunnels = (Tunnel(one.exchange, edge, n, Mock()) for edge in ("two", "3") for n in range(100))
    write_with_tunnels(write_each, {tunnel: [b"{news}"] for tunnel in tunnels})
    one.exchange.flush()
    assert [(to, data.count(b"{news}")) for to, data in one.published] == [("two", 1), ("3", 1)]


def test_a_visit_whose_opening_was_lost_is_begun_again():
    edge, _ = rigs = [NodeRig("edge"), NodeRig("home")]
    edge.store.load_room = Mock(side_effect=RoomElsewhere("home"))
    lost = []

    def is_first_opening(channel, data):
        if is_first := b"Open" in data and not lost:
            lost.append(channel)
        return is_first

    run_together(rigs, is_first_opening)
    ada = edge.connect()
    ada.send("login", name="Ada")
    run_together(rigs, is_first_opening)
    assert (lost, ada.last("room")["code"]) == (["home"], "main")


def test_who_left_during_a_gap_goes_offline_though_the_first_request_for_news_is_lost_too():
    """After an outage, one node is back on Redis a moment before the other."""
    store = MemoryStore()
    one, two = rigs = [NodeRig("edge", store), NodeRig("home", store)]
    run_together(rigs)
    cy = two.login("Cy", room=None)
    run_together(rigs)
    cy_id = cy.last("connection_info")["player_id"]
    assert one.app._peers.status_of(cy_id).presence == "online"

    cy.session.connection_lost()
    run_together(rigs, is_lost=lambda channel, data: True)
    run_together(rigs, is_lost=lambda channel, data: b"RollCall" in data and channel == "home")
    run_together(rigs)
    assert one.app._peers.status_of(cy_id) is None
