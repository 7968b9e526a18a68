"""Pupils who share tablets: each keeps what is theirs, and the next finds nothing of it."""

from playwright.sync_api import expect

from tests.browser.tab import TABLET
from tests.support.served_group import ServedGroup


def fill(tab, moves):
    for move in moves:
        tab.tap(*move)
        tab.expect_confirmed(*move)


def finish(tab, moves):
    """The last move may end the game, and take the board with it."""
    fill(tab, moves[:-1])
    tab.tap(*moves[-1])


def expect_blank(tab, moves):
    for cell, _ in moves:
        expect(tab.digit(cell)).to_have_text("")
        expect(tab.notes(cell)).to_have_text("")


def start(group, *tabs):
    assert group.press("start")
    for tab in tabs:
        tab.wait_for_screen("game")
    return tabs[0].answers()


def is_ended(service, token):
    return service.connect().ask("login", token=token, room=None) == "bad_token"


def test_two_lessons_on_two_tablets_leave_every_result_with_the_right_child(own_service, new_tab):
    group = ServedGroup(own_service)
    ada, ben, cleo, dev = group.pupils
    left, right = (new_tab(own_service, TABLET).visit(f"/g/{group.code}") for _ in range(2))
    left.expects_outage = right.expects_outage = True

    # Ada and Ben swap tablets in the middle of their race, and then hand them to Cleo and Dev.
    first = start(group, left.sign_in(ada), right.sign_in(ben))
    fill(left, first[:3])
    fill(right, first[3:4])
    left.sign_out(is_asked=True)
    right.sign_out(is_asked=True)
    expect_blank(left.sign_in(ben, "game"), first[:3])
    expect_blank(right.sign_in(ada, "game"), first[3:4])
    left.expect_confirmed(*first[3])
    finish(right, first[3:])
    expect(right.message).to_contain_text("You finished 1st")
    assert group.press("end")
    expect(right.heading).to_have_text("You won!")
    expect(left.heading).to_have_text("Ada won")
    right.sign_out().sign_in(dev)
    left.sign_out().scan(cleo)
    second = start(group, left, right)
    fill(left, second[:2])
    fill(right, second[:4])
    assert group.press("end")
    left.wait_for_screen("result").sign_out()
    right.wait_for_screen("result")  # Dev forgets to sign out

    own_service.kill()
    own_service.start()

    left.visit().button("Sign in to Class 4B").click()
    right.page.reload()
    expect(right.connection).to_have_text("Connected")
    left.sign_in(dev)
    right.expect_names().sign_in(ben)
    third = start(group, left, right)
    fill(left, third[:1])
    own_service.kill()
    own_service.start()
    expect(right.connection).to_have_text("Connected")
    left.page.reload()
    left.expect_member(dev, "game").expect_confirmed(*third[0])
    finish(right, third)
    expect(right.message).to_contain_text("You finished 1st")
    assert group.press("end")
    expect(right.heading).to_have_text("You won!")

    def cells_left(match):
        return {(s["player_id"], s["name"]): s["cells_left"] for s in match["standings"]}

    def played(*pairs):
        return {(pupil.player_id, pupil.name): count for pupil, count in pairs}

    assert [cells_left(match) for match in own_service.matches()] == [
        played((ada, 0), (ben, len(first) - 1)),
        played((cleo, len(second) - 2), (dev, len(second) - 4)),
        played((ben, 0), (dev, len(third) - 1)),
    ]
    assert own_service.query("select count(*) from players_player") == [(4,)]


def test_the_next_child_inherits_nothing_and_back_brings_nobody_back(service, new_tab):
    group = ServedGroup(service)
    ada, ben, *_ = group.pupils
    tablet = new_tab(service).visit()
    moves = start(group, tablet.scan(ada))
    adas_token = tablet.token
    tablet.write(*moves[0])
    tablet.note(*moves[1])
    expect(tablet.notes(moves[1][0])).not_to_have_text("")
    tablet.expect_confirmed(*moves[0])
    assert adas_token not in tablet.page.request.get(service.http).text()

    tablet.sign_out(is_asked=True)
    assert adas_token not in tablet.remembered() and "Ada" not in tablet.remembered()
    tablet.until(lambda: tablet.requests("log_out") and is_ended(service, adas_token))
    logins = len(tablet.requests("login"))
    tablet.page.reload()
    tablet.expect_names().page.go_back()
    expect(tablet.wait_for_screen("home").member).to_be_hidden()
    expect(tablet.button("Played here before?")).to_be_hidden()
    tablet.page.go_forward()
    tablet.expect_names()
    assert len(tablet.requests("login")) == logins

    expect_blank(tablet.sign_in(ben, "game"), moves)
    expect(tablet.button("Undo")).to_be_disabled()


def test_signing_out_offline_forgets_at_once_and_keeps_the_moves_for_their_child(service, new_tab):
    group = ServedGroup(service)
    ada, ben, *_ = group.pupils
    tablet = new_tab(service)
    moves = start(group, tablet.scan(ada))
    adas_token = tablet.token
    tablet.go_offline()
    tablet.write(*moves[0])
    tablet.button("Sign out").click()
    expect(tablet.dialog).to_contain_text("1 move has not reached your game")
    tablet.answer("Sign out")
    expect(tablet.page.get_by_text("1 move has not been sent")).to_be_visible()
    assert adas_token not in tablet.page.evaluate("JSON.stringify(localStorage)")

    tablet.page.context.set_offline(False)  # the page learns that the group shows its names
    expect(tablet.page.get_by_text("1 move by Ada has not been sent")).to_be_visible()
    expect_blank(tablet.sign_in(ben, "game"), moves)
    expect(tablet.unsent).to_be_hidden()
    tablet.until(lambda: tablet.requests("log_out") and is_ended(service, adas_token))
    tablet.sign_out(is_asked=True).sign_in(ada, "game").expect_confirmed(*moves[0])


def test_another_childs_card_switches_every_tab(service, new_tab):
    group = ServedGroup(service)
    ada, ben, *_ = group.pupils
    old = new_tab(service)
    moves = start(group, old.scan(ada))
    old.write(*moves[0])
    old.expect_confirmed(*moves[0])

    new = new_tab(service, beside=old).scan(ben, "game")
    expect_blank(new, moves)
    expect(old.heading).to_have_text("Are you Ben?")
    assert old.token not in new.remembered()
    new.until(lambda: new.requests("log_out") and is_ended(service, old.token))
    new.sign_out(is_asked=True)
    old.expect_names()


def test_a_child_who_scans_their_own_card_again_plays_on(service, new_tab):
    group = ServedGroup(service)
    ada = group.pupils[0]
    old = new_tab(service)
    move, *_ = start(group, old.scan(ada))
    old.write(*move)
    old.expect_confirmed(*move)
    new_tab(service, beside=old).scan(ada, "game").expect_confirmed(*move)
    expect(old.heading).to_have_text("Are you Ada?")


def test_a_result_that_one_child_has_dismissed_is_shown_to_the_next(service, new_tab):
    group = ServedGroup(service)
    ada, ben, *_ = group.pupils
    tablet = new_tab(service)
    moves = start(group, tablet.scan(ben))
    tablet.write(*moves[0])
    tablet.expect_confirmed(*moves[0])
    tablet.scan(ada, "game")
    assert group.press("end")
    tablet.button("Back to the lobby").click()
    tablet.sign_out().sign_in(ben, "result")
    expect(tablet.page.locator(".standings .mine")).to_contain_text("Ben")


def test_a_session_that_the_host_ends_leads_to_the_names_and_makes_no_guest(service, new_tab):
    group = ServedGroup(service)
    ada, ben, *_ = group.pupils
    awake, asleep = new_tab(service).scan(ada), new_tab(service).scan(ben)
    asleep.go_offline()
    group.sign_everyone_out()
    awake.expect_names()
    asleep.page.context.set_offline(False)
    for tab in (awake, asleep):
        expect(tab.expect_names().page.get_by_text("You have been signed out")).to_be_visible()
        assert tab.token not in tab.remembered()
        assert all("card" in each or "token" in each for each in tab.requests("login"))
    assert asleep.latest("error")["code"] == "bad_token"


def test_every_fresh_arrival_on_a_shared_tablet_is_asked_who_it_is(service, new_tab):
    group = ServedGroup(service)
    ada, ben, *_ = group.pupils
    tab = new_tab(service, TABLET)
    moves = start(group, tab.scan(ada))
    fill(tab, moves[:1])

    def by_the_start_page(tab):
        tab.visit().button("Go to the room of Class 4B").click()

    for arrive in (
        lambda tab: tab.visit(f"/r/{group.code}"),
        lambda tab: tab.type_code(group.code),
        by_the_start_page,
    ):
        last, tab = tab, new_tab(service, beside=tab)
        last.page.close()
        arrive(tab)
        expect(tab.heading).to_have_text("Are you Ada?")
        assert not any(login.get("room") for login in tab.requests("login"))
        tab.button("Yes, I’m Ada").click()
        tab.expect_confirmed(*moves[0])

    tab.page.reload()
    tab.expect_confirmed(*moves[0])
    tab.go_offline()
    tab.go_online()
    tab.expect_confirmed(*moves[0])

    expect(tab.visit(f"/r/{group.code}").heading).to_have_text("Are you Ada?")  # in the same tab
    tab.button("No, I’m someone else").click()
    expect_blank(tab.sign_in(ben, "game"), moves)
    expect(tab.visit("/r/main").heading).to_have_text("Are you Ben?")
    tab.button("Yes, I’m Ben").click()
    assert tab.wait_for_screen("lobby").page.url.endswith("/r/main")
