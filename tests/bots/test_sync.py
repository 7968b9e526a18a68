import json
import re

import pytest

PLANTED = """
import sys
from bots import cli
from bots.client import Client
from twisted_server.wire.replica import Replica

receive, victim, hits = Client.received, [], []

def received(client, payload):
    if b"cells_changed" in payload:
        victim.append(client) if not victim else None
        if client is victim[0] and hits.append(1) is None and len(hits) % 5 == 0 and len(hits) < 40:
            payload = {spoil}
    if payload:
        receive(client, payload)

def ignore_gaps(replica, game, changed):
    game.version = changed.version
    for change in changed.changes:
        game.grids[change.sudoku][change.cell] = change.value

Client.received = received
if {ignores_gaps}:
    Replica.change_cells = ignore_gaps
cli.main()
"""


def sync(service, *arguments, program=("sudoku-bots",)):
    urls = ["--url", service.url("tcp"), "--url", service.url("ws")]
    done = service.run(*program, "sync", "--json", "--seed", 7, *urls, *arguments)
    return done, json.loads(done.stdout.splitlines()[-1])


@pytest.mark.parametrize("mode", ["coop", "teams", "turns", "freeform", "race"])
def test_bots_under_chaos_stay_in_sync(service, mode):
    done, report = sync(service, "--count", 12, "--seconds", 5, "--mode", mode, "--chaos")
    assert (done.returncode, report["desyncs"]) == (0, 0), done.stdout
    assert report["moves"] and report["checks"]
    if mode == "freeform":
        assert report["lock_conflicts"] and report["reconnects"]


@pytest.mark.parametrize(
    ("spoil", "ignores_gaps"),
    [("None", True), ("""payload.replace(b'"value":', b'"value":1')""", False)],
    ids=["a dropped change", "a wrong value"],
)
def test_a_planted_fault_fails_the_run_with_its_seed_version_and_cells(
    service, spoil, ignores_gaps
):
    planted = PLANTED.format(spoil=spoil, ignores_gaps=ignores_gaps)
    done, report = sync(service, "--seconds", 60, program=("python", "-c", planted))
    assert (done.returncode, report["desyncs"] > 0) == (1, True)
    assert re.search(r"seed 7, match \d+, version \d+: .* cell \d+ is \d+ against \d+", done.stdout)
