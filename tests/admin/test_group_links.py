"""The addresses that lead into a group."""

from adminsite.pages import card_cookie
from tests.support.groups import make_group


def test_a_preview_of_a_groups_link_shows_what_any_page_shows(client):
    group, _ = make_group()
    paths = [f"/g/{group.code}", f"/r/{group.code}", f"/r/{group.code}/projector", "/g/nosuch"]
    assert {client.get(path).content for path in paths} == {client.get("/").content}


def test_a_card_is_put_into_one_page_whose_address_has_no_secret(client):
    page = client.get("/m/the-secret", follow=True)
    assert page.redirect_chain == [("/m/", 302)]
    assert b'<meta name="card" content="the-secret">' in page.content
    assert "no-store" in page["Cache-Control"]
    assert page.cookies[card_cookie.NAME]["max-age"] == 0
    assert b"the-secret" not in client.get("/m/").content


def test_a_groups_link_has_a_qr_code_of_its_own(client):
    drawing = client.get("/g/abc/qr.svg")
    assert drawing["Content-Type"] == "image/svg+xml"
    assert drawing.content != client.get("/r/abc/qr.svg").content
