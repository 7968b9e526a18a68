"""One player on several devices."""


def test_a_second_device_is_asked_before_it_ends_a_game_on_the_first(login, connect):
    phone = login("Ada", room=None, device="phone")
    code = phone.create_room()
    phone.do("start")
    laptop, polite = connect(), {"token": phone.token, "device": "laptop", "take_over": False}
    for room in (None, code):
        assert laptop.ask("login", name="Other", room=room, **polite) == "in_use"
    phone.do("change_cell", **phone.answers()[0])
    assert phone.players()[phone.id]["name"] == "Ada"
    laptop.login(**polite | {"take_over": True})
    assert phone.expect("disconnect")["reason"] == "replaced"


def test_a_device_replaces_its_own_dead_connection_and_an_idle_one(login):
    phone = login("Ada", room=None, device="phone")
    polite = {"token": phone.token, "take_over": False}
    laptop = login(room=None, device="laptop", **polite)
    code = laptop.create_room()
    assert login(device="laptop", **polite).entry["room"]["code"] == code


def test_a_device_that_wakes_in_an_old_room_leaves_a_later_game_alone(room_of, login, connect):
    laptop, ben = room_of("Ada", "Ben")
    phone = login(token=laptop.token, room=None)
    later = phone.create_room()
    friend = login("Cy", room=later)
    phone.do("start")
    phone.close()
    friend.expect("player_leave")
    waking = {"token": laptop.token, "room": laptop.code, "reconnect": True, "take_over": False}
    assert connect().ask("login", **waking) == "in_use"
    assert (laptop.id in friend.players(), laptop.id in ben.players()) == (True, False)


def test_a_refused_device_link_is_not_used_up(room_of, connect):
    (phone,) = room_of("Ada")
    url, laptop = phone.do("link_device")["link"]["url"], connect()
    assert laptop.ask("login", link=url, device="laptop", take_over=False) == "in_use"
    assert laptop.login(link=url).id == phone.id


def test_the_start_page_learns_of_a_game_that_was_left(room_of, login):
    ada, ben = room_of("Ada", "Ben")

    def way_back():
        return login(token=ben.token, room=None).entry["connection_info"].get("last_room")

    assert way_back() == ada.code
    ben = login(token=ben.token, room=ada.code)
    ada.do("start")
    ben.expect("clock")
    ben.do("leave_room")
    assert way_back() == ada.code
    ada.play(ada.answers())
    ada.do("leave_room")
    assert way_back() == ada.code
    ben = login(token=ben.token, room=None)
    ben.create_room()
    ben.do("leave_room")
    assert way_back() is None


def test_a_duel_that_has_been_played_is_not_news_on_another_device(login):
    ada, ben = (login(name, room=None, features=["invitations"]) for name in ("Ada", "Ben"))
    invited = ada.do("invite", settings={"kind": "4x4", "countdown_s": 0})
    ben.do("accept", link=invited["invitation"]["url"])
    ada.expect("clock")

    def news():
        return login(token=ada.token, room=None, features=["invitations"]).entry["invitation"]

    assert "played" not in news()
    ben.play(ben.answers())
    assert news()["played"]
