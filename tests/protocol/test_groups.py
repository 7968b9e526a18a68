from tests.support.service import wait_for


def test_sessions_and_the_throttle_outlast_a_kill_and_the_log_names_nobody(own_service):
    service = own_service
    group = service.import_members("4b", "Annabel", "Bertrand", "Cemile")
    ann = service.login(**group.pin_of("Annabel"))
    bert = service.login(transport="ws", **group.pin_of("Bertrand"))
    gus = service.login("Gustav")
    assert gus.ask("join_room", room=group.code) == "members_only"
    guesser, wrong = service.connect(), group.pin_of("Cemile") | {"pin": "wrong"}
    assert {guesser.ask("login", **wrong) for _ in range(5)} == {"bad_pin"}
    for peer in (bert, gus):
        peer.do("log_out")
        assert peer.expect_closed()[-1]["reason"] == "signed_out"

    service.kill()
    service.start()
    assert service.query("SELECT wrong FROM players_pintries") == [(5,)]
    for peer in (bert, gus):
        assert service.connect().ask("login", token=peer.token) == "bad_token"
    ann = service.login(token=ann.token)
    assert ann.entry["connection_info"]["membership"]["code"] == ann.entry["room"]["code"]

    ann.send_raw(b"x" * 100_000)
    wait_for(lambda: f"Player {ann.id} at 127.0.0.1 in room {group.code} is disc" in service.log)
    assert not any(name in service.log for name in [*group.members, "Gustav"])
