import pytest


@pytest.mark.sqlite_only
def test_silence_ends_a_connection_and_an_echo_keeps_it(make_service, transport):
    service = make_service(
        SUDOKU_LOGIN_TIMEOUT_S=3, SUDOKU_KEEP_ALIVE_INTERVAL_S=0.1, SUDOKU_KEEP_ALIVE_TIMEOUT_S=2
    ).start()
    stranger, ada = service.connect(transport), service.login("Ada", transport)
    ben = service.connect(transport, echo=False).login("Ben")
    assert ben.expect_closed()[-1]["reason"] == "timeout"
    assert ada.expect("player_leave")["reason"] == "timeout"
    assert [each["reason"] for each in stranger.expect_closed()] == ["timeout"]
    assert ada.players()[ada.id]["ping_ms"] >= 0
