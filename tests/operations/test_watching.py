"""What an operator sees of a running service: `/metrics` and the log."""

import http.client
from contextlib import closing

import pytest


def test_the_metrics_count_what_happens(own_service):
    ada = own_service.login("Ada", room=None)
    ada.create_room()
    ada.do("start")
    ada.play(ada.answers()[:3])
    assert ada.ask("take_seat", seat=5) == "already_running"
    metrics = {name.removeprefix("ninefold_"): n for name, n in own_service.metrics().items()}
    assert [metrics[name] for name in ("connections", "players", "moves_total")] == [1, 1, 3]
    assert metrics['refusals_total{code="already_running"}'] == 1
    assert min(metrics["rooms"], metrics["commit_seconds_sum"], metrics["database_up"]) > 0
    assert metrics["reactor_lag_seconds_count"] > 0


@pytest.mark.parametrize("proxies", ["", "127.0.0.1"])
def test_the_metrics_are_for_this_machine_or_whoever_has_the_token(make_service, proxies):
    service = make_service(SUDOKU_METRICS_TOKEN="s3cret", SUDOKU_TRUSTED_PROXIES=proxies).start()

    def status(**headers):
        with closing(http.client.HTTPConnection("127.0.0.1", service.http_port)) as web:
            web.request("GET", "/metrics", headers=headers)
            return web.getresponse().status

    outside = {"X-Forwarded-For": "127.0.0.1, 192.0.2.1"}
    assert [status(), status(**outside)] == [200, 403]
    assert status(**outside, Authorization="Bearer guess") == 403
    assert status(**outside, Authorization="Bearer s3cret") == 200


def test_the_log_names_the_room_and_the_player_and_no_secret(own_service, transport):
    ada = own_service.login("Ada {who}", transport, room=None)
    code = ada.create_room()
    link = ada.do("link_device")["link"]["url"]
    twin = own_service.login(transport=transport, link=link)
    assert own_service.connect().ask("login", token=ada.token + "x") == "bad_token"
    twin.send("login", token=ada.token, name="x" * 20_000)
    twin.expect_closed()
    own_service.stop()
    who = f"Player {ada.id} at 127.0.0.1 in room {code}"
    assert f"{who} has entered" in own_service.log
    assert f"{who} is disconnected with too_large" in own_service.log
    for secret in (ada.token, twin.token, link.rpartition("/")[2]):
        assert secret not in own_service.log
