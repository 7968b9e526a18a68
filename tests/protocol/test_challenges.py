"""A challenge on the real process, from the command that sets it to the API's results."""

import json
import urllib.request
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from tests.support.peer import ABLE


def standings(service, code):
    with urllib.request.urlopen(f"{service.http}/api/v1/challenges/{code}/results") as page:
        return [(each["name"], each["points"]) for each in json.load(page)["standings"]]


def test_the_command_prints_a_link_to_where_the_service_listens(service):
    closes = (datetime.now(UTC) + timedelta(hours=1)).isoformat()
    options = "--name", "Cup", "--bank", "Starter", "--closes", closes
    link = service.manage("create_challenge", *options).split()[-1]
    assert urlsplit(link).port == urlsplit(service.http).port
    with urllib.request.urlopen(link) as page:
        assert page.status == 200


def test_attempts_outlive_a_kill_and_are_ranked_at_the_close(make_service):
    service = make_service().start()
    code = service.create_challenge("--duration", 600, "--public")
    ada, ben = (service.login(name, **ABLE) for name in ("Ada", "Ben"))
    began = ada.do("start_challenge", code=code)["start_game"]
    ada.play(ada.answers(1))
    ben.do("start_challenge", code=code)
    *most, last = ben.answers(0)
    ben.play(most)
    ben.do("leave_room")
    service.kill()
    service.start()

    ada = service.login(token=ada.token, **ABLE)
    assert ada.entry["booklet"]["score"]["points"] == 20
    assert ada.entry["clock"]["ends_at"] > began["ends_at"]
    assert not ada.do("end")["end_game"].get("solutions")
    assert ada.ask("start_challenge", code=code) == "already_attempted"

    ben = service.login(token=ben.token, transport="ws", room=None, **ABLE)
    resumed = ben.do("start_challenge", code=code)["snapshot"]
    assert resumed["grids"][0].count(0) == 1
    ben.seq = resumed["last_seq"]
    ben.play([last, *ben.answers(1)])
    assert ben.latest("end_game")["reason"] == "solved"
    assert standings(service, code) == []

    service.close_challenges()
    assert standings(service, code) == [("Ben", 30), ("Ada", 20)]
    assert ada.do("get_challenge_result", code=code)["challenge_result"]["own"]["rank"] == 2
