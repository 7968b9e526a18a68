"""The pages of a group's progress, in a real browser."""

import json

from playwright.sync_api import expect

from tests.browser.test_contest import log_in
from tests.support.service import Service

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}


def test_a_host_follows_a_pupil_through_a_restart_and_into_the_term(tmp_path, new_tab, audit):
    with Service(tmp_path / "data") as service:
        listed = service.manage(
            "import_members", "-", "--group", "4b", "--json", input="Ann\nBob\n"
        )
        group = json.loads(listed)
        code, pin = group["code"], group["members"][0]["pin"]
        ann = service.login("Ann", group=code, pin=pin)
        host = new_tab(service, TABLET)
        log_in(host)
        expect(host.page.get_by_text("The service is running")).to_be_visible()
        page = host.visit("/admin/groups/group/1/change/").page
        page.get_by_role("link", name="Who needs help").click()
        expect(page.locator(".missing")).to_have_text("Bob")
        page.get_by_role("link", name="Ann").tap()

        service.manage("start_game", "--room", code)
        ann.expect("start_game")
        answers = ann.answers()
        ann.play(answers[:3])
        expect(page.locator("#grid .found")).to_have_count(3)
        expect(page.locator(".pupil")).to_contain_text(f"3 of {len(answers)} right")
        audit(host, "live")

        service.kill()
        expect(page.get_by_text("No answer from the server")).to_be_visible()
        service.start()
        service.login(token=ann.token, room=code).play(answers[3:5])
        expect(page.locator("#grid .found")).to_have_count(5)
        expect(page.get_by_text("No answer from the server")).to_be_hidden()

        service.manage("end_game", "--room", code)
        expect(page.get_by_role("link", name="Standings of the last match")).to_be_visible()
        page.get_by_role("link", name="Over the term").click()
        expect(page.get_by_text("Played in no lesson")).to_be_visible()
        audit(host, "term")
        page.get_by_role("link", name="Ann").click()
        expect(page.get_by_text("Came to 1 of 1 lesson.")).to_be_visible()
        audit(host, "member")
        host.page.close()
    host.errors[:] = [error for error in host.errors if "net::ERR_" not in error]
