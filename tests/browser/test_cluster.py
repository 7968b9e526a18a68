from playwright.sync_api import expect


def test_a_page_plays_on_through_the_death_of_its_rooms_node(own_pair, new_tab):
    host = own_pair.one.login("Host", room=None)
    code = host.create_room("coop", kind="4x4")
    ada = new_tab(own_pair.two).join(code, "Ada")
    host.do("start")
    ada.wait_for_screen("game")
    before, meanwhile, missed, *rest = ada.answers()
    ada.write(*before)
    ada.expect_confirmed(*before)
    assert own_pair.owner_of(code) is own_pair.one

    own_pair.one.kill()
    ada.write(*meanwhile)
    expect(ada.page.get_by_role("alert")).to_be_visible()
    host = own_pair.two.login(token=host.token)
    host.do("change_cell", cell=missed[0], value=missed[1])
    for move in (before, meanwhile, missed):
        ada.expect_confirmed(*move)
    expect(ada.page.get_by_role("alert")).to_be_hidden()
    for move in rest:
        ada.write(*move)
    ada.wait_for_screen("result")
    assert [each["mistakes"] for each in host.expect("end_game")["standings"]] == [0, 0]
    assert [each["type"] for each in ada.sent].count("login") == 1  # its connection never broke
