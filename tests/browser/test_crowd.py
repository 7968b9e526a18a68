"""A room of more than 200, whose lists the server cuts."""

from playwright.sync_api import expect

from tests.browser.tab import PHONE


def test_a_big_room_shows_true_numbers_and_no_guessed_rank(service, new_tab):
    host = service.login("Host", room=None)
    code = host.create_room(seats=300, end_on="all")
    crowd = [service.login(f"Player {number}", room=code) for number in range(204)]
    wall = new_tab(service).visit(f"/r/{code}/projector").wait_for_screen("projector")
    ada = new_tab(service, PHONE).visit(f"/r/{code}").give_name("Ada")
    ada.button("Just watch").click()
    people, rivals = ada.page.locator(".people"), ada.page.locator(".rivals")
    expect(people).to_contain_text("206 in the roomThis is a big room, so only 51 are listed.")
    expect(wall.heading).to_have_text("206 in the room")

    host.do("lock_room", locked=True)
    ada.button("Take a seat").click()
    ada.expect_spoken("This room is locked.")
    host.do("lock_room", locked=False)
    ada.button("Take a seat").click()
    expect(ada.button("Watch instead")).to_be_visible()

    host.do("start")
    moves = host.answers()
    for player in crowd[-70:]:
        player.play(moves[:2])
    crowd[-1].play(moves[2:])
    expect(wall.page.locator(".leaders li").first).to_contain_text("1Player 203")
    expect(wall.page.locator(".leaders li").first).to_contain_text(":")  # a time, and not "Done"
    first, second, third, *_ = ada.answers()
    ada.write(*first)
    ada.expect_confirmed(*first)
    expect(ada.rival("Ada")).to_contain_text(f"{len(moves) - 1} left")
    expect(ada.rival("Ada").locator(".rank")).to_have_text("")
    expect(rivals).to_contain_text("Leaders only. 206 in the room")
    ada.write(*second)
    ada.write(*third)
    ada.expect_confirmed(*third)
    ada.page.reload()
    expect(ada.rival("Player 203").locator(".rank")).to_have_text("1st")
    expect(ada.rival("Ada").locator(".rank")).to_have_text("")

    host.do("end")
    expect(ada.page.get_by_text("You came 2nd of 206")).to_be_visible()
    expect(wall.page.get_by_text("and 198 more")).to_be_visible()
    ada.button("Show all 206").click()
    expect(ada.page.locator(".standings tbody tr")).to_have_count(206)
    assert [each["offset"] for each in ada.sent if each["type"] == "get_standings"] == [0, 200]

    ada.button("Back to the lobby").click()
    for player in crowd[:7]:
        player.do("leave_room")
    expect(people).to_contain_text("199 of 300 seats")
    expect(people.get_by_role("listitem")).to_have_count(199)
    expect(people.get_by_text("This is a big room")).to_be_hidden()
    expect(wall.page.get_by_text("and 198 more")).to_be_visible()  # the result is as it was
