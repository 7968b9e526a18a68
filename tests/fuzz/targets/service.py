"""The whole service on a fake clock: it logs no failure, and answers each request once.

An input is a script. A line is a client's letter and what it sends, or one of ACTIONS.
`$code`, `$link`, `$token` and `$blank` stand for what the server last said of these.
"""

import json
import re
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace

from twisted.logger import LogLevel, formatEvent, globalLogPublisher

from tests.fuzz.targets import requests
from tests.service.rig import FakeLink, Rig
from tests.support.memory_store import MemoryStore
from twisted_server.wire import messages
from twisted_server.wire.codec import decode_message, decode_request

LONGEST = 8 * 1024
VALUE = requests.VALUE
AWKWARD = [
    *requests.AWKWARD,
    *b'"$code" "$link" "$token" $blank "race" "teams" "coop" "turns" "freeform" "solo"'.split(),
    *b'"4x4" "16x16" "jigsaw" "none" "instant" "digits" "all"'.split(),
]
ACTIONS = (b"wait", b"restart", b"drop a", b"drop b", b"drop c")

_MOST_LINES = 60
_PLACEHOLDER = re.compile(rb"\$(code|link|token|blank)")


def seeds():
    def say(client, type, **fields):
        text = json.dumps({"type": type, "seq": None, **fields})
        return (client + text.replace('"$blank"', "$blank")).encode()

    everything = [line for line in requests.seeds() if b'"disconnect"' not in line]
    logins = [say(client, "login", name=client, features=["invitations"]) for client in "ab"]
    for mode in ("race", "teams", "coop", "turns", "freeform", "solo"):
        settings = {"kind": "4x4", "countdown_s": 0, "duration_s": 20, "turn_s": 5}
        opening = [
            *logins,
            say("a", "create_room", mode=mode, settings=settings),
            say("b", "join_room", room="$code"),
            say("a", "start"),
            say("a", "lock", cells=[{"cell": "$blank", "expect": 0}]),
            say("a", "commit", changes=[{"cell": "$blank", "value": 1}]),
            say("b", "change_cell", cell="$blank", value=2),
        ]
        for part in range(4):
            said = [b"a" + line.replace(b'"seq": 1', b'"seq": 9') for line in everything[part::4]]
            yield b"\n".join([*opening, *said, b"wait", b"drop b", b"restart"])
    for offer, answer in [
        ("invite", "accept"),
        ("invite", "decline"),
        ("get_contact_link", "add_contact"),
        ("link_device", "open_link"),
    ]:
        again = say("c", "login", token="$token")
        yield b"\n".join([*logins, say("a", offer), say("b", answer, link="$link"), again, b"wait"])


def check(data):
    with _no_failure_logged():
        play = _Play()
        for line in data.split(b"\n")[:_MOST_LINES]:
            play.follow(line)
        play.check_answers()
        play.rig.store.recover()  # whatever was stored can be loaded


class _Store(MemoryStore):
    """With device links, and with no saved games or groups."""

    def __init__(self):
        super().__init__()
        self.links = {}

    def set_device_link(self, player_id, link_hash, expires_at):
        self.links[link_hash] = player_id

    def find_by_device_link(self, link_hash, now):
        player = self.players.get(self.links.get(link_hash))
        return player and replace(player)

    def use_device_link(self, link_hash):
        return self.links.pop(link_hash, None) is not None

    def describe_group(self, code, now):
        return None

    def find_by_pin(self, code, name, pin, now):
        return None

    def find_by_card(self, card, now):
        return None

    def find_projector_session(self, code, key):
        return None

    def list_saves(self, player_id):
        return messages.Saves([])

    def set_up_saved_match(self, player_id, save_id):
        return None

    def is_being_played(self, player_id, save_id):
        return False

    def delete_save(self, player_id, save_id):
        return False


class _Client(FakeLink):
    def __init__(self, connect, said):
        self.said, self.unanswered = said, Counter()
        super().__init__(connect)

    def write(self, payloads):
        for payload in payloads:
            message = decode_message(payload)
            assert message is not None, f"no client knows {payload!r}"
            tag = message.__struct_config__.tag
            if tag == "keep_alive":
                self.send(tag, id=message.id)
            elif tag in ("ack", "error"):
                self.unanswered[message.seq] -= 1
            else:
                self._remember(message)

    def _remember(self, message):
        if url := getattr(message, "url", None):
            self.said[b"link"] = re.split("[/#=]", url)[-1].encode()
        for name in ("code", "link", "token"):
            if isinstance(value := getattr(message, name, None), str):
                self.said[name.encode()] = value.encode()
        if (grids := getattr(message, "grids", None)) and 0 in grids[0]:
            self.said[b"blank"] = b"%d" % grids[0].index(0)


class _Play:
    def __init__(self):
        self.rig, self.clients, self.said = Rig(_Store()), {}, {}

    def follow(self, line):
        if line == b"wait":
            self.rig.wait(12)
        elif line == b"restart":
            self.check_answers()
            self.rig.boot(self.rig.clock.seconds() + 1)
            self.clients = {}
        elif line in ACTIONS:
            if client := self.clients.pop(line[-1] % 3, None):
                client.session.connection_lost()
        elif line:
            self._send(line[0] % 3, line[1:])
            if not line[:1].isupper():  # after a capital, the next line comes at the same instant
                self.rig.wait(0.1)

    def check_answers(self):
        self.rig.wait(2)
        for client in self.clients.values():
            owed = {seq: count for seq, count in client.unanswered.items() if seq and count}
            assert client.session.ended or not owed, f"answers missing or repeated, by seq: {owed}"

    def _send(self, who, text):
        if who not in self.clients or self.clients[who].session.ended:
            self.clients[who] = _Client(self.rig.app.gateway.connect, self.said)
        text = _PLACEHOLDER.sub(lambda found: self.said.get(found[1], b"0"), text)
        self.clients[who].unanswered[decode_request(text).seq] += 1
        self.clients[who].session.receive(text)


@contextmanager
def _no_failure_logged():
    events = []
    globalLogPublisher.addObserver(events.append)
    try:
        yield
    finally:
        globalLogPublisher.removeObserver(events.append)
    for event in events:
        if event["log_level"] in (LogLevel.error, LogLevel.critical):
            cause = event["log_failure"].value if event.get("log_failure") else None
            raise AssertionError(f"logged: {formatEvent(event)}") from cause
