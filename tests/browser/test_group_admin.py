"""A teacher's way from a class list to a lesson, in the admin."""

import re

from playwright.sync_api import expect

from tests.browser.tab import PHONE
from tests.browser.test_contest import log_in

CLASS_LIST = "Class 4b\n" + "".join(f"{n};Lee;Sam{chr(96 + n)}\n" for n in range(1, 10))


def test_a_class_list_becomes_members_with_levels_and_cards_on_a_phone(service, new_tab):
    host = new_tab(service, PHONE)
    log_in(host)
    expect(host.page.get_by_text("The service is running")).to_be_visible()
    page = host.visit("/admin/groups/group/add/").page

    def fits():
        return page.evaluate("document.documentElement.scrollWidth") == 375

    page.get_by_label("The group's name").fill("4b")
    page.get_by_label("Type or paste the names").fill(CLASS_LIST)
    host.button("Next").click()
    with page.expect_navigation():
        page.get_by_label("Last name", exact=True).select_option("1")
    expect(page.get_by_label("The name on line 2")).to_have_value("Sama Lee")
    assert fits()
    host.button("Add the ticked names").click()

    expect(page.get_by_role("heading", name="9 members")).to_be_visible()
    pin = page.locator("#members .pin span").first
    expect(pin).to_be_hidden()
    page.get_by_label("Show PINs and levels").check()
    expect(pin).to_be_visible()
    expect(host.button("Level and time")).to_be_disabled()
    page.get_by_label("Tick all").check()
    page.get_by_role("checkbox", name="Sama Lee").uncheck()
    assert fits()
    host.button("Remove").click()
    expect(host.button("Remove from the group")).to_be_visible()
    page.go_back()
    host.button("Level and time").click()
    page.get_by_label("Extra time in percent").fill("25")
    host.button("Save").click()
    expect(page.get_by_text("+25% time")).to_have_count(8)

    page.get_by_role("link", name="Print the cards").click()
    expect(page.locator(".card svg")).to_have_count(9)
    assert fits()
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
