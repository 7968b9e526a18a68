"""What was typed without a connection reaches its game, or the player is told."""

from playwright.sync_api import expect

from tests.browser.tab import PHONE

NO_ACTIVE_TAB = {"name": "ninefold.holder", "value": "0"}


def play_elsewhere(service, tab, request, **fields):
    """The same player, on an outside client, which stands for another device."""
    other = service.login(token=tab.latest("connection_info")["token"], room=None)
    other.do(request, **fields)
    return other


def only_save(client):
    [save] = client.do("list_saves")["saves"]["saves"]
    return save["save_id"]


def test_a_solo_games_waiting_moves_follow_it_into_another_room(service, new_tab, audit):
    ada = new_tab(service, PHONE, reduced_motion="reduce").visit().give_name("Ada").play_solo()
    first, second, third, elsewhere, *_, noted = ada.answers()
    ada.tap(*first)
    ada.expect_confirmed(*first)
    ada.go_offline()
    expect(ada.page.get_by_role("alert")).not_to_contain_text("saved")
    ada.tap(*second)
    ada.tap(*third)
    ada.note(*noted)
    ada.button("Save").press("Enter")
    ada.expect_spoken("Not saved, because there is no connection. Your moves wait on this device.")
    ada.button("Leave").tap()
    expect(ada.dialog).to_contain_text("3 moves are not saved")
    ada.answer("Leave")
    expect(ada.unsent).to_contain_text("3 moves have not reached your game")
    audit(ada, "moves waiting")
    again = new_tab(service, beside=ada)
    ada.page.close()

    other = play_elsewhere(service, ada, "create_room", mode="race")
    other.do("load_game", save_id=only_save(other))
    other.do("change_cell", cell=elsewhere[0], value=elsewhere[1])
    other.do("leave_room")
    again.page.context.set_offline(False)
    again.visit().button("Back to the game").tap()
    for move in (first, second, third, elsewhere):
        again.expect_confirmed(*move)
    expect(again.notes(noted[0])).to_have_text(str(noted[1]))
    expect(again.unsent).to_be_hidden()


def test_a_returning_page_follows_its_solo_game_until_that_is_deleted(service, new_tab):
    ada = new_tab(service).visit().give_name("Ada").play_solo(Grid="6×6")
    first, offline, elsewhere, too_late, *_ = ada.answers()
    ada.write(*first)
    ada.expect_confirmed(*first)
    ada.go_offline()
    ada.write(*offline)
    other = play_elsewhere(service, ada, "create_room", mode="race")
    other.do("load_game", save_id=only_save(other))
    other.do("change_cell", cell=elsewhere[0], value=elsewhere[1])
    other.do("leave_room")
    ada.go_online()
    for move in (first, elsewhere, offline):
        ada.expect_confirmed(*move)

    ada.go_offline()
    ada.write(*too_late)
    other = play_elsewhere(service, ada, "create_room", mode="race")
    other.do("delete_save", save_id=only_save(other))
    other.do("leave_room")
    ada.go_online()
    expect(ada.unsent).to_contain_text("1 move of yours did not countThat game has since been")


def test_moves_that_a_race_ended_without_are_told_and_shown_as_missed(service, start_game, new_tab):
    ada, host = start_game(service, kind="jigsaw")
    first, *rest = ada.answers()
    ada.write(*first)
    ada.expect_confirmed(*first)
    ada.go_offline()
    for move in rest[:3]:
        ada.write(*move)
    again = new_tab(service, beside=ada)
    ada.page.close()
    host.expect("player_leave")
    host.play(host.answers())

    again.page.context.set_offline(False)
    expect(again.enter(host.latest("room")["code"]).heading).to_have_text("Host won")
    again.page.reload()
    expect(again.unsent).to_contain_text("3 moves of yours did not countThe game was over")
    solution = again.page.locator(".solution")
    assert solution.locator(".missed").get_attribute("d").count("M") == len(rest)
    expect(solution.locator(".given")).to_have_count(80 - len(rest))
    assert solution.locator(".thick").get_attribute("d")  # the pieces
    again.button("Got it").click()
    expect(again.unsent).to_be_hidden()


def test_a_waiting_digit_gives_way_only_in_a_cell_that_another_device_has_written(service, new_tab):
    host, ada = service.login("Host", room=None), new_tab(service)
    loses = []

    def lose_moves(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: (loses and "change_cell" in text) or server.send(text))

    ada.page.route_web_socket("**/ws", lose_moves)
    code = host.create_room(feedback="none")
    ada.join(code, "Ada")
    host.do("start")
    contested, untouched, *_ = (move["cell"] for move in host.answers())
    loses.append(True)
    ada.wait_for_screen("game").write(contested, 1)
    ada.write(untouched, 2)
    other = play_elsewhere(service, ada, "join_room", room=code)
    other.do("change_cell", cell=contested, value=3, seq=1000)
    ada.wait_for_screen("trouble")
    loses.clear()
    ada.button("Play here instead").click()
    ada.expect_confirmed(untouched, 2)
    ada.expect_confirmed(contested, 3)
    expect(ada.unsent).to_contain_text("1 move of yours did not count")


def test_time_played_without_a_connection_counts_in_a_solo_game(service, new_tab):
    ada = new_tab(service)
    ada.page.clock.install()
    ada.visit().give_name("Ada").play_solo(Grid="4×4")
    ada.go_offline()
    ada.page.clock.fast_forward("05:00")
    for move in ada.answers():
        ada.write(*move)
    ada.go_online()
    expect(ada.page.locator(".lead")).to_contain_text("Solved in 5:")


def test_a_paused_game_does_not_say_keep_playing(service, new_tab):
    ada = new_tab(service).visit().give_name("Ada").play_solo(Grid="4×4")
    ada.button("Pause").click()
    expect(ada.message).to_have_text("The game is paused")
    ada.go_offline()
    expect(ada.page.get_by_role("alert")).to_have_text(
        "The server cannot be reached. Still trying."
    )


def test_waiting_moves_outlast_watching_and_another_devices_play(service, start_game, new_tab):
    ada, host = start_game(service)
    code, (first, *_) = host.latest("room")["code"], ada.answers()
    ada.go_offline()
    ada.write(*first)
    ada.button("Leave").click()
    ada.answer("Leave")
    host.expect("player_leave")
    other = play_elsewhere(service, ada, "join_room", room=code)
    other.do("leave_room")
    ada.page.context.set_offline(False)
    ada.visit(f"/r/{code}").button("Just watch").click()
    expect(ada.message).to_have_text("You are watching")
    expect(ada.unsent).to_contain_text("1 move has not reached your game")

    ada.page.goto("about:blank")
    assert ada.page.context.storage_state()["origins"][0]["localStorage"].count(NO_ACTIVE_TAB) == 1
    play_elsewhere(service, ada, "join_room", room=code)
    ada.visit().button("Back to the game").click()
    ada.answer("Play here")
    ada.expect_confirmed(*first)
    expect(ada.unsent).to_be_hidden()
