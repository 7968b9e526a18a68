from tests.support.raw import RawClient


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


def test_a_client_that_never_reads_is_cut_off_and_the_others_play_on(make_service, transport):
    service = make_service(SUDOKU_KEEP_ALIVE_TIMEOUT_S=600).start()
    ada = service.login("Ada", room=None)
    code = ada.create_room(kind="16x16", sudokus=10)
    ada.do("start")
    with RawClient(service, transport) as deaf:
        deaf.send(type="login", name="Deaf", room=code)
        ada.expect("player_join")
        for _ in range(400):  # each round is far below the limit, so only a backlog can reach it
            for _ in range(20):
                deaf.send(type="get_grid")
            ada.players()
            if ada.latest("players")["players"][1]["connected"] is False:
                break
    assert ada.latest("player_leave")["reason"] == "connection_lost"
    assert ada.ask("change_cell", **ada.answers()[0]) == "ok"
