"""Reloads, lost networks, wrong clocks and restarts. Nothing typed is lost."""

import re
import signal
import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Relay
from tests.browser.test_source import GAME


def test_a_reload_keeps_digits_notes_mistakes_penalty_and_clock(service, start_game):
    ada, _ = start_game(service, penalty_s=60)
    *_, written, (noted, note) = ada.answers()
    ada.note(noted, note)
    ada.write(*written)
    ada.write(*ada.plausible_mistakes()[0])
    expect(ada.figure("Mistakes")).to_have_text("1")
    expect(ada.timer).not_to_have_text("10:00")
    before = ada.seconds_on_clock()

    ada.page.reload()
    ada.expect_confirmed(*written)
    expect(ada.notes(noted)).to_have_text(str(note))
    expect(ada.figure("Mistakes")).to_have_text("1")
    expect(ada.message).to_contain_text(re.compile(r"Penalty\d+ s"))
    assert before - 60 < ada.seconds_on_clock() <= before


def test_what_is_typed_offline_applies_once_even_if_the_tab_was_closed(
    service, start_game, new_tab
):
    ada, host = start_game(service)
    first, second, third, (noted, note), *rest = ada.answers()
    ada.go_offline()
    ada.write(first[0], first[1] % 9 + 1)  # a slip, put right before it could leave
    ada.write(*first)
    expect(ada.cell(first[0])).to_have_accessible_name(re.compile("not yet confirmed"))
    ada.go_online()
    ada.expect_confirmed(*first)

    ada.go_offline()
    ada.write(*second)
    ada.write(*third)
    ada.note(noted, note)
    path = ada.page.url.removeprefix(ada.address)
    again = new_tab(service, beside=ada)
    ada.page.close()
    again.page.context.set_offline(False)
    again.visit(path)
    for move in (first, second, third):
        again.expect_confirmed(*move)
    expect(again.notes(noted)).to_have_text(str(note))
    standing = host.do("end")["end_game"]["standings"][0]
    assert (standing["cells_left"], standing["mistakes"]) == (len(rest) + 1, 0)


def test_moves_whose_answers_were_lost_count_once(service, new_tab):
    host, ada = service.login("Host", room=None), new_tab(service)
    relay = Relay(ada.page)
    ada.join(host.create_room(penalty_s=0), "Ada")
    host.do("start")
    ada.wait_for_screen("game")
    first, *_, last = host.answers()
    right, wrong = (last["cell"], last["value"]), (first["cell"], host.wrong(first)["value"])
    relay.loses = lambda message: message["type"] == "ack"
    ada.write(*right)
    ada.write(*wrong)
    ada.until(lambda: "wrong" in [ack["result"] for ack in relay.lost])
    relay.cut()
    ada.expect_confirmed(*right)
    ada.expect_taken_back((*wrong, "refused"))
    expect(ada.figure("Mistakes")).to_have_text("1")


def test_a_missed_change_to_a_shared_grid_is_fetched(service, new_tab):
    host, ada = service.login("Host", room=None), new_tab(service)
    relay = Relay(ada.page)
    relay.loses = lambda message: message["type"] == "cells_changed" and message["version"] == 1
    ada.join(host.create_room("coop"), "Ada")
    host.do("start")
    host.play(moves := host.answers()[:2])
    for move in moves:
        ada.expect_confirmed(move["cell"], move["value"])
    assert len(relay.lost) == 1


def test_digits_wait_while_the_servers_database_is_away(own_service, start_game):
    ada, _ = start_game(own_service)
    under_way, meanwhile, *_ = ada.answers()
    with closing(sqlite3.connect(own_service.folder / "ninefold.sqlite3", timeout=30)) as database:
        database.execute("BEGIN IMMEDIATE")
        ada.write(*under_way)
        expect(ada.page.get_by_role("alert")).to_contain_text("has paused")
        ada.write(*meanwhile)
        ada.until(lambda: any(each.get("cell") == meanwhile[0] for each in ada.sent))
    expect(ada.connection).to_have_text("Connected")
    ada.expect_confirmed(*under_way)
    ada.expect_confirmed(*meanwhile)


def test_a_second_tab_takes_the_seat_and_the_first_does_not_fight_back(
    service, start_game, new_tab
):
    ada, _ = start_game(service)
    first, second, *_ = ada.answers()
    ada.write(*first)
    ada.expect_confirmed(*first)
    other = new_tab(service, beside=ada).visit(ada.page.url.removeprefix(ada.address))
    expect(ada.heading).to_have_text("You are playing somewhere else")
    ada.wake()
    other.expect_confirmed(*first)
    other.write(*second)
    other.expect_confirmed(*second)
    expect(ada.connection).to_have_text("Not connected")
    assert [message["type"] for message in ada.sent].count("login") == 1

    ada.button("Play here instead").click()
    ada.expect_confirmed(*second)
    other.wait_for_screen("trouble")


def test_a_tab_whose_timers_sleep_stays_connected_and_redials_on_waking(make_service, start_game):
    service = make_service(SUDOKU_KEEP_ALIVE_INTERVAL_S=0.2).start()
    ada, _ = start_game(service)
    ada.page.clock.install(time=0)
    ada.page.clock.pause_at(3600)
    ada.sent.clear()
    ada.until(lambda: sum(each["type"] == "keep_alive" and each["id"] > 0 for each in ada.sent) > 3)

    ada.expects_outage = True
    ada.page.evaluate("dispatchEvent(new Event('offline'))")
    ada.sent.clear()
    ada.wake()
    ada.until(lambda: any(message["type"] == "login" for message in ada.sent))


@pytest.mark.parametrize("minutes", [-10, 10])
def test_the_devices_clock_does_not_matter(service, new_tab, minutes):
    host, ada = service.login("Host", room=None), new_tab(service)
    ada.page.clock.set_system_time(time.time() + 60 * minutes)
    ada.join(host.create_room(countdown_s=60, duration_s=300), "Ada")
    assert ada.page.evaluate("Date.now()") / 60_000 - time.time() / 60 == pytest.approx(
        minutes, 0.1
    )
    host.do("start")
    expect(ada.timer).to_have_text(re.compile(r"^[3-6]\d$"))
    host.do("end")
    host.do("configure", settings={"countdown_s": 0})
    ends_at = host.do("start")["clock"]["ends_at"] / 1000
    ada.wait_for_screen("game")
    ada.until(lambda: abs(ada.seconds_on_clock() - (ends_at - time.time())) < 2)


def test_a_server_clock_that_is_set_back_is_followed_but_a_late_message_is_not(service, new_tab):
    page = new_tab(service).visit().page
    source = GAME / "model/clock.js"
    page.route("**/clock.js", lambda route: route.fulfill(path=source))
    readings = page.evaluate("""async () => {
        const clock = new (await import("/clock.js")).ServerClock();
        performance.now = () => 0;
        return [900_000, 899_000, 300_000].map((time) => (clock.observe(time), clock.now));
    }""")
    assert readings == [900_000, 900_000, 300_000]


def test_a_silent_server_shows_as_reconnecting_and_a_restart_loses_nothing(own_service, start_game):
    ada, host = start_game(own_service, "coop")
    before, unanswered, meanwhile, missed, *_ = ada.answers()
    ada.write(*before)
    ada.expect_confirmed(*before)
    ada.expects_outage = True
    own_service.process.send_signal(signal.SIGSTOP)
    try:
        ada.write(*unanswered)
        expect(ada.connection).to_have_text("Reconnecting")
    finally:
        own_service.kill()
    expect(ada.page.get_by_role("alert")).to_contain_text("Keep playing")
    ada.write(*meanwhile)
    ada.go_offline()

    own_service.start()
    own_service.login(token=host.token).do("change_cell", cell=missed[0], value=missed[1])
    ada.go_online()
    for move in (before, unanswered, meanwhile, missed):
        ada.expect_confirmed(*move)
    expect(ada.figure("Mistakes")).to_have_text("0")


def test_leaving_a_solo_game_works_while_the_server_is_silent(own_service, new_tab):
    ada = new_tab(own_service).visit().give_name("Ada").play_solo()
    move = ada.answers()[0]
    ada.write(*move)
    ada.expect_confirmed(*move)
    ada.expects_outage = True
    own_service.process.send_signal(signal.SIGSTOP)
    try:
        ada.button("Leave").click()
        ada.answer("Save")
        ada.wait_for_screen("home")
    finally:
        own_service.process.send_signal(signal.SIGCONT)
    ada.page.get_by_role("button", name="Resume 9×9").click()
    ada.expect_confirmed(*move)


def test_a_solo_game_takes_no_digit_after_its_limit_while_offline(service, new_tab):
    ada = new_tab(service)
    ada.page.clock.install()
    ada.visit().give_name("Ada").play_solo(**{"Time limit": "5 min"})
    in_time, late, *_ = ada.answers()
    ada.go_offline()
    ada.write(*in_time)
    ada.page.clock.fast_forward("05:01")
    expect(ada.message).to_contain_text("you go on from your last move")
    ada.write(*late)
    expect(ada.message).to_contain_text("taken back. There is no connection")
    expect(ada.page.locator(".cell.pending")).to_have_count(1)
    expect(ada.page.get_by_role("alert")).not_to_contain_text("Keep playing")


def test_the_creator_is_master_again_on_reopening_the_tab(service, new_tab):
    ada = new_tab(service)
    code = ada.create_room("Ada")
    bob = service.login("Bob", room=code)
    ada.button("Start the game").click()
    ada.wait_for_screen("game")
    again = new_tab(service, beside=ada)
    ada.page.close()
    assert bob.expect("room", master_id=bob.id)["state"] == "running"

    again.visit().button(f"Back to room {code}").click()
    again.button("End the game").click()
    again.page.get_by_role("dialog").get_by_role("button", name="End the game").click()
    assert bob.expect("end_game")["reason"] == "stopped"


def test_digits_typed_behind_an_unknown_slip_wait_out_its_penalty(service, start_game):
    ada, _ = start_game(service, penalty_s=1)
    slip = ada.plausible_mistakes()[0]
    right = [move for move in ada.answers() if move[0] != slip[0]][:3]
    ada.go_offline()
    for move in (slip, *right):
        ada.write(*move)
    ada.go_online()
    for move in right:
        ada.expect_confirmed(*move)
    ada.expect_taken_back((*slip, "wrong"))


def test_the_back_button_keeps_the_seat_in_a_running_game(service, new_tab):
    host = service.login("Host", room=None)
    code = host.create_room(kind="4x4", end_on="all")
    ada = new_tab(service).visit().give_name("Ada")
    ada.page.get_by_label("Room code").fill(code)
    ada.page.keyboard.press("Enter")
    ada.wait_for_screen("lobby")
    host.do("start")
    host.play(host.answers())
    ada.wait_for_screen("game").page.go_back()
    ada.wait_for_screen("home")
    assert host.expect("player_leave")["reason"] == "connection_lost"
    ada.page.go_forward()
    ada.wait_for_screen("game")
