import pytest

from tests.other_browsers.window import PHONE
from tests.support.peer import ABLE

pytestmark = pytest.mark.other_browsers


def play_through_a_reload_and_an_outage(window, service):
    first, offline, *others = window.expect_screen("game").answers()
    window.write(*first).expect_confirmed(*first)
    window.reload().expect_confirmed(*first)
    service.kill()
    window.expect_text(".connection", "Reconnecting").write(*offline)
    assert window.find(".cell.pending")
    service.start()
    window.expect_confirmed(*offline).expect_confirmed(*first)
    return others


def finish(window, moves, headline):
    for move in moves:
        window.write(*move)
    window.expect_screen("result").expect_text("h1", headline)


def test_a_race(own_service, window):
    rival = own_service.login("Bob", room=None)
    window.resize(*PHONE).join(rival.create_room(kind="4x4"), "Ada")
    rival.do("start")
    finish(window, play_through_a_reload_and_an_outage(window, own_service), "You won")
    [match] = own_service.matches()
    assert [each["name"] for each in match["standings"]] == ["Ada", "Bob"]


def test_a_coop_game(own_service, window):
    partner = own_service.login("Bob", room=None)
    code = partner.create_room("coop", kind="4x4")
    window.resize(*PHONE).join(code, "Ada")
    partner.do("start")
    (cell, value), *others = play_through_a_reload_and_an_outage(window, own_service)
    own_service.login(token=partner.token, room=code).play([{"cell": cell, "value": value}])
    finish(window.expect_confirmed(cell, value), others, "Solved")


def test_a_solo_game(own_service, window):
    window.resize(*PHONE).visit().give_name("Ada").press("New solo game")
    window.choose("Grid", "4×4").press("Start")
    others = play_through_a_reload_and_an_outage(window, own_service)
    window.press("Save").expect_text(".toasts", "Game saved.").press("Leave")
    window.expect_screen("home").press("Resume")
    finish(window.expect_screen("game"), others, "Solved")


def test_a_killer_race(own_service, window, tmp_path):
    window.resize(*PHONE).visit().give_name("Ada").choose("Variant", "Killer").press("Race")
    window.expect_screen("lobby").expect_text("h1", "Race · Killer")
    code = window.browser.current_url.rpartition("/")[2]
    rival = own_service.login("Bob", room=code, **ABLE)
    window.press("Start the game").expect_screen("game")
    cages = rival.expect("start_game")["sudokus"][0]["rules"]
    window.expect_text(".board", str(max(cage["sum"] for cage in cages)))
    window.browser.save_screenshot(tmp_path / "killer.png")
    window.press("Rules").expect_text("dialog", "add up to its small number")
    window.browser.save_screenshot(tmp_path / "rules.png")
    first, *others = [(move["cell"], move["value"]) for move in rival.answers()]
    window.press("Close").write(*first).expect_confirmed(*first)
    finish(window.reload().expect_confirmed(*first), others, "You won")
    window.expect_text(".rules-panel", "Killer cage")
