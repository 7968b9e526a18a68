import html
import json
import re
import secrets

import pytest

from adminsite.pages.people_cookie import NAME

ADA = {"name": 'Ada "<b>', "token": "a" * 32, "playerId": 7}


def people_in_page(client):
    page = client.get("/").content.decode()
    return json.loads(html.unescape(re.search(r'name="people" content="([^"]*)"', page)[1]))


def test_the_page_gives_back_what_was_put_and_renews_the_cookie(client):
    assert people_in_page(client) == []
    client.put("/people", json.dumps([ADA]))
    assert people_in_page(client) == [ADA]
    assert client.get("/").cookies[NAME]["max-age"] > 365 * 24 * 3600
    assert client.put("/people", "[]").cookies[NAME]["max-age"] == 0


def test_another_site_can_neither_set_it_nor_plant_one(client):
    assert client.post("/people", json.dumps([ADA]), "text/plain").status_code == 405
    preflight = client.options("/people", headers={"Origin": "https://other.example"})
    assert "Access-Control-Allow-Origin" not in preflight
    client.cookies[NAME] = json.dumps([ADA])
    assert people_in_page(client) == []


@pytest.mark.parametrize("body", [b"", b"{}", b'[{"name": 1}]', b'[{"name": "\xff"}]'])
def test_a_bad_list_leaves_the_cookie_as_it_was(client, body):
    client.put("/people", json.dumps([ADA]))
    assert client.put("/people", body).status_code == 400
    assert people_in_page(client) == [ADA]


def test_a_cookie_holds_a_class_and_then_drops_those_who_played_longest_ago(client):
    people = [
        {"name": f"Pupil {number}", "token": secrets.token_urlsafe(32), "playerId": number}
        for number in range(200)
    ]
    cookie = client.put("/people", json.dumps(people)).cookies[NAME]
    kept = people_in_page(client)
    assert len(cookie.OutputString()) < 4096
    assert len(kept) >= 30 and kept == people[: len(kept)]
