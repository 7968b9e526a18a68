"""A request that cannot be served is told the true cause."""

import re

import pytest

from adminsite.banks.models import Puzzle

PUZZLES = "/admin/banks/puzzle/"


def select_all(client, bank):
    chosen = {"_selected_action": bank.puzzles.first().pk, "select_across": 1, "index": 0}
    page = f"{PUZZLES}?bank__id__exact={bank.pk}"
    return client.post(page, chosen | {"action": "delete_selected"}, follow=True).text


def test_over_a_thousand_selected_rows_can_be_deleted(admin_client, club):
    Puzzle.objects.bulk_create(
        Puzzle(bank=club, kind="4x4", givens=f"{n:016}", solution="1" * 16, rating=1)
        for n in range(1000)
    )
    ids = re.findall(r'name="_selected_action" value="(\d+)"', select_all(admin_client, club))
    sure = {"action": "delete_selected", "post": "yes", "_selected_action": ids}
    assert admin_client.post(PUZZLES, sure).status_code == 302
    assert not club.puzzles.exists()


@pytest.mark.sqlite_only
def test_a_selection_too_large_to_confirm_is_refused_beforehand(
    admin_client, club, monkeypatch, settings
):
    from adminsite.admin import deleting

    assert deleting.MOST_AT_ONCE + 10 < settings.DATA_UPLOAD_MAX_NUMBER_FIELDS
    monkeypatch.setattr(deleting, "MOST_AT_ONCE", 4)
    assert "selected 5, and up to 4 can be deleted" in select_all(admin_client, club)


@pytest.mark.sqlite_only
def test_only_a_wrong_address_is_blamed_on_the_public_url(admin_client, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS, settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2, 1000
    answers = {
        "too many fields": admin_client.post(PUZZLES, {"a": [1, 2, 3, 4]}),
        "too large": admin_client.post(PUZZLES, {"a": "1" * 2000}),
        "SUDOKU_PUBLIC_URL": admin_client.get(PUZZLES, headers={"Host": "elsewhere.test"}),
    }
    for cause, answer in answers.items():
        assert answer.status_code == 400
        assert [each for each in answers if each in answer.text] == [cause]


@pytest.mark.sqlite_only
def test_a_live_page_learns_that_its_host_is_signed_out(client):
    assert client.get("/admin/", headers={"Live": "1"}).status_code == 401


@pytest.mark.sqlite_only
def test_a_live_page_does_not_use_up_the_notices_of_another(admin_client):
    admin_client.post("/admin/banks/bank/add/", {"name": "New"})
    admin_client.get("/admin/", headers={"Live": "1"})
    assert "was added successfully" in admin_client.get("/admin/").text
