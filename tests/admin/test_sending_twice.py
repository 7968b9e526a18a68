"""Forms are sent as a browser sends them: with the hidden fields that their page has."""

import io
import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.messages.storage.cookie import CookieStorage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.shortcuts import redirect
from django.test import Client
from django.utils import timezone

from adminsite.banks import jobs
from adminsite.banks.models import Bank, Job
from adminsite.events.models import Tournament
from tests.support.admin import notices

ORDER = {"bank": "New", "count": 1, "kind": "4x4", "difficulty": "easy"}
GENERATE = "/admin/banks/job/generate/"


@pytest.fixture(autouse=True)
def launched(monkeypatch):
    monkeypatch.setattr(jobs, "launch", (started := []).append)
    return started


def hidden_fields(client, page):
    found = re.findall(r'<input type="hidden" name="(\w+)" value="(\w+)">', client.get(page).text)
    return dict(found)


def test_generating_twice_makes_one_job_and_both_land_on_its_report(admin_client, launched):
    form = hidden_fields(admin_client, GENERATE) | ORDER
    first, second = (admin_client.post(GENERATE, form) for _ in range(2))
    assert (len(launched), second.url) == (1, first.url)
    admin_client.post(GENERATE, form | {"count": 2})
    admin_client.post(GENERATE, hidden_fields(admin_client, GENERATE) | ORDER)
    assert len(launched) == 3


@pytest.mark.parametrize("keeps_cookies", [True, False])
def test_saving_a_new_tournament_twice_makes_one_and_says_so_once(
    admin_client, main, keeps_cookies
):
    page = "/admin/events/tournament/add/"
    form = hidden_fields(admin_client, page) | {"name": "<Cup>", "room": main.pk}
    form |= {"time_zone": "UTC", "scoring": "points", "rounds-0-break_s": 60}
    form |= {"rounds-TOTAL_FORMS": 1, "rounds-INITIAL_FORMS": 0}
    admin_client.post(page, form)
    if not keeps_cookies:
        del admin_client.cookies["messages"]
    landed = admin_client.post(page, form, follow=True)
    assert landed.context["original"] == Tournament.objects.get()
    assert len(notices(landed.text)) == 1 and '">&lt;Cup&gt;</a>' in landed.text


def test_a_second_deletion_lands_where_the_first_did_and_keeps_no_name(admin_client, club):
    page = f"/admin/banks/bank/{club.pk}/delete/"
    form = hidden_fields(admin_client, page)
    assert {admin_client.post(page, form).url for _ in range(2)} == {"/admin/banks/bank/"}
    assert "Club" not in str(apps.get_model("submissions.Submission").objects.values_list().get())


def test_an_upload_counts_by_its_content(admin_client, launched):
    page = "/admin/banks/job/import/"
    form = hidden_fields(admin_client, page) | {"bank": "New"}
    for content in (b"one", b"one", b"two"):
        admin_client.post(page, form | {"file": SimpleUploadedFile("a.txt", content)})
    assert [jobs.upload_path(job).read_bytes() for job in launched] == [b"one", b"two"]


def test_a_script_that_reuses_one_csrf_token_is_obeyed_each_time(admin_client):
    token = hidden_fields(admin_client, GENERATE)["csrfmiddlewaretoken"]
    for _ in range(2):
        admin_client.post(GENERATE, ORDER | {"csrfmiddlewaretoken": token})
    assert Job.objects.count() == 2


@pytest.fixture
def send(rf, admin_user):
    """Sends one and the same form to a view that somebody has added to the admin."""

    def send(view):
        request = rf.post("/admin/later/", {"press": "same"})
        request.user, request._dont_enforce_csrf_checks = admin_user, True
        request._messages = CookieStorage(request)
        response = admin.site.admin_view(view)(request)
        response.said = " ".join(map(str, request._messages))
        return response

    return send


def add_bank(request):
    return HttpResponse(f"Made {Bank.objects.create(name=f'Bank {Bank.objects.count()}')}")


def pass_time(monkeypatch, **delta):
    later = timezone.now() + timedelta(**delta)
    monkeypatch.setattr(timezone, "now", lambda: later)


def test_a_page_that_acts_without_redirecting_is_repeated_too(send, monkeypatch):
    assert [send(add_bank).text for _ in range(2)] == ["Made Bank 1"] * 2
    pass_time(monkeypatch, minutes=1)
    assert "nothing was done this time" in send(add_bank).said
    pass_time(monkeypatch, days=8)
    assert send(add_bank).text == "Made Bank 2"


def test_a_form_that_failed_without_effect_can_be_sent_again(send):
    def refuse(request):
        messages.error(request, "Not now.")
        return redirect("/admin/")

    send(refuse)
    assert send(add_bank).text == "Made Bank 1"


def test_a_form_that_broke_off_halfway_is_not_carried_out_again(send):
    def break_off(request):
        add_bank(request)
        raise RuntimeError

    with pytest.raises(RuntimeError):
        send(break_off)
    assert "not known what came of it" in send(add_bank).said
    assert Bank.objects.count() == 2


@pytest.mark.parametrize("first_finishes", [True, False])
def test_a_second_send_waits_for_the_process_that_has_the_first(send, monkeypatch, first_finishes):
    send(add_bank)
    submissions = apps.get_model("submissions.Submission").objects
    answer = submissions.get().answer
    submissions.update(answer=None)

    def sleep(seconds):
        if first_finishes:
            submissions.update(answer=answer)
        else:
            pass_time(monkeypatch, seconds=10)

    monkeypatch.setattr("adminsite.submissions.once.time", SimpleNamespace(sleep=sleep))
    second = send(add_bank)
    assert second.text == "Made Bank 1" if first_finishes else "not known" in second.said
    assert Bank.objects.count() == 2


@pytest.mark.sqlite_only
def test_a_send_that_the_browser_has_given_up_is_dropped_without_a_traceback(admin_client):
    (body := io.BytesIO()).close()
    sent = {"content_type": "application/x-www-form-urlencoded", "wsgi.input": body}
    assert admin_client.post(GENERATE, "count=1", **sent).status_code == 400


@pytest.mark.sqlite_only
def test_a_second_login_lands_where_the_first_did_and_still_needs_its_token(admin_user):
    client, page = Client(enforce_csrf_checks=True), "/admin/login/"
    form = {"username": "admin", "password": "password", "next": GENERATE}
    signed = hidden_fields(client, page) | form
    assert client.post(page, form).status_code == 403
    assert [client.post(page, signed).get("Location") for _ in range(2)] == [GENERATE] * 2
    assert client.post(page, signed | {"next": "//elsewhere.test/"}).url == "/admin/"
