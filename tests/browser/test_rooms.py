"""Getting into a room, running one, and being kept out."""

import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser.tab import LAN_HOST


def test_each_closed_door_says_why_and_offers_a_way_on(service, new_tab):
    host = service.login("Host", room=None)
    code = host.create_room(seats=1)
    ada = new_tab(service).knock("NOSUCH", "Ada")
    expect(ada.heading).to_have_text("No room has this code")
    ada.button("Enter another code").click()
    expect(ada.page.get_by_label("Room code")).to_be_focused()

    host.do("lock_room", locked=True)
    ada.page.get_by_label("Room code").fill(f" {code.lower()} ")
    ada.button("Join").click()
    expect(ada.heading).to_have_text("This room is locked")
    host.do("lock_room", locked=False)
    ada.button("Try again").click()
    expect(ada.heading).to_have_text("This room is full")
    ada.button("Just watch").click()
    expect(ada.page.get_by_role("list", name="Watching")).to_contain_text("Ada")

    host.do("configure", settings={"seats": 2})
    expect(ada.page.get_by_text("1 of 2 seats")).to_be_visible()
    ada.button("Take a seat").click()
    expect(ada.page.get_by_text("2 of 2 seats")).to_be_visible()
    host.do("kick", player_id=ada.latest("connection_info")["player_id"])
    expect(ada.heading).to_have_text("You were removed from the room")
    ada.button("Join again").click()
    ada.wait_for_screen("lobby")


def test_the_master_runs_a_public_room(service, new_tab):
    ada = new_tab(service)
    code = ada.create_room("Ada", Difficulty="Hard", **{"Room list": "Listed publicly"})
    ada.button("Add a bot").click()
    expect(ada.page.get_by_text("2 of 64 seats")).to_be_visible()
    bob = new_tab(service).visit().give_name("Bob")
    bob.button("Show public rooms").click()
    bob.page.get_by_role("button", name=code).click()
    expect(bob.heading).to_have_text("Race · 9×9 · Hard")
    expect(bob.page.get_by_role("combobox")).to_have_count(0)

    ada.button("Lock the room").click()
    expect(bob.page.get_by_text("Locked:")).to_be_visible()
    expect(ada.button("Unlock the room")).to_be_visible()
    expect(ada.page.get_by_role("listitem").filter(has_text="Ada")).to_contain_text(" ms")
    ada.button("Remove Bob").click()
    ada.button("Remove").click()
    bob.wait_for_screen("trouble")


def test_the_host_starts_the_main_rooms_game(own_service, new_tab):
    ada = new_tab(own_service).visit().give_name("Ada")
    ada.button("Go to the host’s main room").click()
    expect(ada.page.get_by_text("Waiting for the host to start")).to_be_visible()
    bob = own_service.login("Bob")
    own_service.manage("start_game", "--room", "main")
    expect(ada.cells).to_have_count(81)
    ada.button("Leave").click()
    ada.page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    ada.wait_for_screen("home")
    assert bob.expect("player_leave")["reason"] == "quit"


def test_a_name_is_only_ever_text(service, new_tab):
    name = "<img src=x onerror=f()>"
    host = service.login(name, room=None)
    ada = new_tab(service).join(host.create_room(kind="4x4"), "Ada")
    expect(ada.page.get_by_text(f"Waiting for {name} to start")).to_be_visible()
    host.do("start")
    expect(ada.rival(name)).to_be_visible()
    host.play(host.answers())
    expect(ada.heading).to_have_text(f"{name} won")
    expect(ada.page.locator("main img")).to_have_count(0)


def test_a_token_that_the_server_has_forgotten_is_replaced(service, new_tab):
    code = service.login("Host", room=None).create_room()
    ada = new_tab(service).visit()
    ada.page.evaluate("localStorage['ninefold.player'] = JSON.stringify({name: 'Ada', token: 'x'})")
    ada.enter(code)
    expect(ada.page.get_by_role("list", name="Players")).to_contain_text("Ada")


def test_plain_http_on_a_lan_needs_nothing_secure_and_no_other_host(make_service, new_tab):
    service = make_service()
    service.pick_http_port()
    address = service.environment["SUDOKU_PUBLIC_URL"] = f"http://{LAN_HOST}:{service.http_port}"
    ada = new_tab(service.start())
    code = ada.create_room("Ada", Grid="4×4")
    expect(ada.page.get_by_label("Link to this room", exact=True)).to_have_value(
        f"{address}/r/{code}"
    )

    bob, fetched = new_tab(service), []
    bob.address = address
    bob.page.on("request", lambda request: fetched.append(request.url))
    bob.join(code, "Bob").button("Copy link").click()
    assert bob.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    bob.expect_spoken("Link copied.")
    ada.button("Start the game").click()
    bob.wait_for_screen("game")
    for move in bob.answers():
        bob.write(*move)
    expect(bob.heading).to_have_text("You won!")
    assert fetched and all(url.startswith(address) for url in fetched)


def test_a_projector_shows_the_leaders_of_200_and_no_digit(service, new_tab):
    ada = new_tab(service)
    code = ada.create_room("Ada", Seats="250", **{"Rivals’ grids": "With digits"})
    with ada.page.expect_popup() as opened:
        ada.page.get_by_role("link", name="Projector view").click()
    wall = new_tab(service, beside=ada).visit(opened.value.url.removeprefix(ada.address))
    opened.value.close()
    expect(wall.heading).to_have_text("1 player")
    with ThreadPoolExecutor(20) as door:
        pupils = [service.connect() for _ in range(199)]
        list(door.map(lambda n: pupils[n].login(f"Pupil {n}", room=code), range(199)))
    expect(wall.heading).to_have_text("200 in the room")  # neither projector is counted
    expect(wall.page.get_by_text(code)).to_be_visible()
    expect(ada.page.get_by_text("200 in the room")).to_be_visible()

    ada.button("Start the game").click()
    leader = pupils[150]
    leader.expect("clock")
    leader.play(leader.answers()[:5])
    expect(wall.page.locator(".leaders li").first).to_contain_text("Pupil 150")
    expect(wall.heading).to_have_text(re.compile(r"\d:\d\d"))
    expect(wall.page.get_by_text("Leaders only. 200 in the room")).to_be_in_viewport()
    expect(ada.rival("Pupil 150").locator("text")).to_have_count(5)
    leader.play(leader.answers()[5:])
    expect(wall.heading).to_have_text("Pupil 150 won")
    expect(wall.page.locator(".drawing")).to_have_count(0)
    assert "shadow" not in {message["type"] for message in wall.heard}
    ada.button("Show all 200").click()
    expect(ada.page.locator(".standings tbody tr")).to_have_count(200)


def test_a_projector_left_alone_leaves_the_room_to_the_next_person(service, new_tab):
    host = service.login("Host", room=None)
    code = host.create_room()
    wall = new_tab(service).visit(f"/r/{code}/projector").wait_for_screen("projector")
    host.do("leave_room")
    expect(wall.heading).to_have_text("Nobody is here yet")
    bob = service.login("Bob", room=code)
    assert bob.latest("room")["master_id"] == bob.id
    expect(wall.heading).to_have_text("1 player")
