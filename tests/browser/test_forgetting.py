"""What a device keeps of a group's members, and when that goes."""

from playwright.sync_api import expect

from tests.browser.tab import SMALL_PHONE
from tests.support.served_group import ServedGroup

HOUR_MS = 3_600_000


def leave_a_move_unsent(group, tab):
    tab.scan(group.pupils[0])
    assert group.press("start")
    tab.wait_for_screen("game").go_offline()
    tab.write(*tab.answers()[0])


def kept(tab):
    return tab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_unsent_moves_name_nobody_from_a_hidden_list_and_go_with_the_group(service, new_tab, audit):
    group = ServedGroup(service, show_names=False)
    tab = new_tab(service, SMALL_PHONE)
    leave_a_move_unsent(group, tab)
    group.sign_everyone_out()
    tab.page.context.set_offline(False)
    expect(tab.page.get_by_label("Your name")).to_be_visible()
    why = tab.page.locator(".why")
    expect(why).to_contain_text("You have been signed out")
    expect(why).to_contain_text("1 move has not been sent")
    assert "Ada" not in tab.page.content() + kept(tab)
    audit(tab, "signed out with a move")
    tab.button("Close").click()
    expect(why).to_be_hidden()

    assert "grids" in kept(tab)
    group.erase()
    tab.visit().until(lambda: "grids" not in kept(tab) and group.code not in kept(tab))


def test_a_shared_device_forgets_a_member_and_their_moves_after_a_day(service, new_tab):
    tab = new_tab(service)
    tab.page.clock.install()
    leave_a_move_unsent(ServedGroup(service), tab)
    tab.page.clock.fast_forward(23 * HOUR_MS)
    assert "Ada" in kept(tab) and "grids" in kept(tab)
    tab.page.clock.fast_forward(2 * HOUR_MS)
    expect(tab.wait_for_screen("group").member).to_be_hidden()
    assert "Ada" not in tab.page.content() + kept(tab) and "grids" not in kept(tab)


def test_an_open_sign_in_page_follows_its_group(service, new_tab):
    group = ServedGroup(service, ["Ada"])
    tab = new_tab(service)
    tab.page.clock.install()
    tab.visit(f"/g/{group.code}").expect_names()
    group.add("Ben")
    tab.page.clock.fast_forward(60_000)
    expect(tab.name_tiles).to_have_text(["Ada", "Ben"])
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 1)
    group.erase()
    tab.wake()
    expect(tab.heading).to_have_text("No group has this code")


def test_a_stored_member_is_checked_on_load(service, new_tab):
    group = ServedGroup(service)
    ada, ben, *_ = group.pupils
    tab = new_tab(service)
    for pupil, end in [(ada, group.sign_everyone_out), (ben, group.erase)]:
        tab.scan(pupil).page.goto("about:blank")
        end()
        tab.visit("/r/main").wait_for_screen("join")
        expect(tab.page.get_by_label("Your name")).to_be_visible()
        expect(tab.member).to_be_hidden()
        assert pupil.name not in kept(tab)
    expect(tab.button("Sign in to Class 4B")).to_be_hidden()


def test_an_erased_groups_members_leave_a_device_of_their_own_too(service, new_tab):
    group = ServedGroup(service, shared_devices=False)
    ada, ben, *_ = group.pupils
    tab = new_tab(service).scan(ada).scan(ben)
    tab.page.goto("about:blank")
    group.erase()
    tab.visit("/r/main").wait_for_screen("join")
    tab.until(lambda: not any(name in tab.remembered() for name in ("Ada", "Ben")))
