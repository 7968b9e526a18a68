"""A command is reported as done only if its effect has been stored."""

import pytest

from tests.service.rig import Rig
from twisted_server.games import stored
from twisted_server.service.storage.records import Command


def store_refuses(rig, monkeypatch):
    rig.store.refuses = lambda changes: '"ban"' in changes.events


def recording_fails(rig, monkeypatch):
    dump_events = stored.dump_events

    def dump_unless_ban(happened):
        if '"ban"' in (text := dump_events(happened)):
            raise RuntimeError("a fault in the recorder")
        return text

    monkeypatch.setattr(stored, "dump_events", dump_unless_ban)


@pytest.mark.parametrize("fault", [None, store_refuses, recording_fails])
def test_a_ban_and_its_outcome_are_stored_together_or_not_at_all(monkeypatch, fault):
    rig = Rig()
    ada_id = rig.login().last("connection_info")["player_id"]
    if fault:
        fault(rig, monkeypatch)
    rig.store.commands.append(Command(7, "ban", "main", player_id=ada_id))
    rig.wait(3)
    is_banned = ada_id in rig.store.replay("main").banned
    assert is_banned == (fault is None)
    assert [(each.command_id, each.done) for each in rig.store.outcomes] == [(7, is_banned)]
