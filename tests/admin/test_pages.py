import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from adminsite.adapter.django_store import DjangoStore
from adminsite.banks import jobs
from adminsite.banks.models import Bank, Job, Puzzle
from adminsite.history.models import Match
from adminsite.rooms.models import Command, Room
from tests.support.puzzles import as_line, samples
from twisted_server.games.modes import MODES
from twisted_server.games.state import Placing, Result
from twisted_server.service.storage.batch import Batch, EndedMatch, RoomChanges
from twisted_server.service.storage.records import Identity


@pytest.fixture
def launched(monkeypatch):
    """Jobs that the admin has launched. They run only when a test says so."""
    monkeypatch.setattr(jobs, "launch", (started := []).append)
    return started


@pytest.fixture
def match(main, club):
    store = DjangoStore()
    store.recover()
    times = {1: 61_000, 2: 65_000, 3: 200_000, 4: 1}
    players = {n: Identity(n, f"<i>P{n}", bot=n == 4) for n in times}
    placings = tuple(Placing(n, 1, n, 0, 0, ms) for n, ms in times.items())
    setup = store.set_up_match(main.pk, MODES["race"].settings({}), club.pk)
    names = {n: player.name for n, player in players.items()}
    ended = EndedMatch("main", "race", Result(setup, "solved", 1, 2, 1, placings), names)
    store.commit(Batch(players=players, rooms=[RoomChanges(main.pk, position=1, matches=[ended])]))
    return Match.objects.get()


@pytest.fixture
def pages(main, club, match):
    job = club.jobs.create(task="import", title="<i>x")
    lists = ["rooms/room", "rooms/preset", "rooms/command", "banks/bank", "banks/puzzle"]
    lists += ["banks/job", "history/match", "players/player"]
    objects = [main, main.preset, club, club.puzzles.last(), Puzzle.objects.first(), job, match]
    return [
        *(f"/admin/{each}/" for each in lists),
        *(f"/admin/{o._meta.app_label}/{o._meta.model_name}/{o.pk}/change/" for o in objects),
        *(f"/admin/banks/bank/{club.pk}/export/{each}/" for each in ("json", "csv", "sheet")),
        f"/admin/banks/bank/{club.pk}/delete/",
        "/admin/banks/job/import/",
        "/admin/banks/job/generate/",
    ]


def test_every_page_opens_for_the_admin_with_names_as_text(admin_client, pages):
    for page in pages:
        response = admin_client.get(page)
        assert response.status_code == 200, page
        assert b"<i>" not in response.getvalue(), page


def test_no_page_or_button_works_for_a_stranger_or_for_staff_without_rights(
    client, django_user_model, pages, main
):
    buttons = [f"/admin/rooms/room/{main.pk}/{each}/" for each in ("start", "end", "kick")]
    buttons.append(f"/admin/banks/job/{Job.objects.get().pk}/again/")
    for page in pages + buttons:
        assert client.post(page).url.startswith("/admin/login/"), page
    client.force_login(django_user_model.objects.create(username="guest", is_staff=True))
    assert {client.get(page).status_code for page in pages} == {403}
    assert {client.post(button).status_code for button in buttons} == {403}


def test_one_who_may_only_look_cannot_start_a_game(client, django_user_model, main):
    viewer = django_user_model.objects.create(username="viewer", is_staff=True)
    viewer.user_permissions.add(Permission.objects.get(codename="view_room"))
    client.force_login(viewer)
    page = f"/admin/rooms/room/{main.pk}/change/"
    assert b"_start" not in client.get(page).content
    assert client.post(page, {"_start": "", "seats": 5}).status_code == 403


def test_a_get_starts_nothing(admin_client, main):
    assert admin_client.get(f"/admin/rooms/room/{main.pk}/start/").status_code == 405
    assert not Command.objects.exists()


def test_start_says_so_when_the_service_is_not_running(admin_client, main):
    response = admin_client.post(f"/admin/rooms/room/{main.pk}/start/", follow=True)
    assert b"The service is not running. Start it" in response.content


def test_history_main_and_the_starter_bank_cannot_be_changed(admin_client, main, match):
    starter = Bank.objects.get(is_starter=True)
    for page in (
        f"history/match/{match.pk}/change",
        f"rooms/room/{main.pk}/delete",
        f"banks/bank/{starter.pk}/delete",
        f"banks/puzzle/{starter.puzzles.first().pk}/delete",
    ):
        assert admin_client.post(f"/admin/{page}/", {"post": "yes"}).status_code == 403, page
    chosen = {"action": "delete_selected", "_selected_action": main.pk, "post": "yes"}
    assert admin_client.post("/admin/rooms/room/", chosen).status_code == 403


@pytest.mark.parametrize(("code", "cause"), [("MAIN", "already"), ("7 b", "letters, digits")])
def test_a_rooms_code_is_plain_and_unique_in_any_case(admin_client, code, cause):
    fields = {"code": code, "mode": "race", "seats": 5}
    assert cause in admin_client.post("/admin/rooms/room/add/", fields).text
    assert Room.objects.count() == 1


def test_the_edit_form_proves_that_a_puzzle_has_one_solution(admin_client, club):
    puzzle = club.puzzles.order_by("pk").first()
    page, line = f"/admin/banks/puzzle/{puzzle.pk}/change/", as_line(puzzle.graded)

    def save(clues):
        return admin_client.post(page, {"bank": club.pk, "clues": clues}).text

    assert "more than one solution" in save("." * 54 + line[54:])
    assert "has this puzzle already" in save(as_line(samples(count=2)[1]))
    assert "No puzzle is here" in save("hello")
    assert Puzzle.objects.get(pk=puzzle.pk).graded == puzzle.graded
    (other,) = samples(difficulty="expert")
    save("\n".join(re.findall(".{9}", as_line(other))))
    assert Puzzle.objects.get(pk=puzzle.pk).graded == other


def test_a_jigsaw_survives_its_edit_form(admin_client, club):
    jigsaw = club.puzzles.get(kind="jigsaw")
    page = f"/admin/banks/puzzle/{jigsaw.pk}/change/"
    shown = admin_client.get(page).context["adminform"].form.initial
    admin_client.post(page, shown | {"retired": "on"})
    assert club.puzzles.get(retired=True).graded == jigsaw.graded


def test_the_list_shows_each_puzzles_use_and_the_median_time_of_people(admin_client, club, match):
    page = admin_client.get(
        "/admin/banks/puzzle/", {"bank__id__exact": club.pk, "kind": "9x9"}
    ).text
    assert re.findall('field-times_used">(.*?)<', page) == ["1", "0", "0", "0"]
    assert re.findall('field-median_time">(.*?)<', page) == ["1:05", "-", "-", "-"]


def test_retiring_leaves_the_starter_bank_alone(admin_client, club):
    chosen = [Puzzle.objects.first().pk, club.puzzles.first().pk]
    admin_client.post("/admin/banks/puzzle/", {"action": "retire", "_selected_action": chosen})
    assert Puzzle.objects.get(retired=True).bank == club


def test_deleting_a_bank_leaves_its_matches_whole(admin_client, club, match):
    admin_client.post(f"/admin/banks/bank/{club.pk}/delete/", {"post": "yes"})
    assert not Bank.objects.filter(name="Club").exists()
    page = admin_client.get(f"/admin/history/match/{match.pk}/change/").text
    assert "from the bank Club" in page and '<svg class="grid' in page


def test_an_upload_that_was_interrupted_can_be_run_again(admin_client, launched):
    file = SimpleUploadedFile("club.txt", as_line(samples()[0]).encode("utf-16"))
    report = admin_client.post("/admin/banks/job/import/", {"bank": "New", "file": file}).url
    again = report.replace("change", "again")
    admin_client.post(again)
    assert len(launched) == 1
    Job.objects.update(heard_at=timezone.now() - timedelta(minutes=5))
    assert "Run it again" in admin_client.get(report).text
    admin_client.post(again), admin_client.post(again)
    assert len(launched) == 2
    jobs.JobRunner(launched[-1]).run()
    assert "Imported 1 puzzle into New" in admin_client.get(report).text


@pytest.mark.parametrize(
    ("page", "fields", "cause"),
    [
        ("import", {"bank": "New"}, "Choose a file"),
        ("import", {"bank": "Starter", "text": "1"}, "it is fixed"),
        ("generate", {"bank": "New", "count": 1, "kind": "4x4", "difficulty": "hard"}, "cannot"),
    ],
)
def test_a_job_that_cannot_work_is_refused_at_its_form(admin_client, launched, page, fields, cause):
    assert cause in admin_client.post(f"/admin/banks/job/{page}/", fields).text
    assert (launched, Bank.objects.count()) == ([], 1)


def test_an_import_that_fails_leaves_no_bank_and_one_that_works_makes_it(admin_client, launched):
    for text, banks in (("hello", 1), (as_line(samples()[0]), 2)):
        report = admin_client.post("/admin/banks/job/import/", {"bank": "New", "text": text}).url
        jobs.JobRunner(launched[-1]).run()
        assert Bank.objects.count() == banks
        assert ("Open New" in admin_client.get(report).text) == (banks == 2)
    assert admin_client.get("/admin/banks/job/").text.count(">New<") == 2


def test_a_retired_puzzle_is_not_printed(admin_client, club):
    def printed():
        sheet = admin_client.get(f"/admin/banks/bank/{club.pk}/export/sheet/", follow=True)
        return sheet.getvalue().decode()

    with_all = printed()
    club.puzzles.filter(kind="jigsaw").update(retired=True)
    without = printed()
    club.puzzles.filter(kind="jigsaw").delete()
    assert with_all != without == printed()
    club.puzzles.update(retired=True)
    assert "All of these puzzles are retired" in printed()


def test_a_puzzle_with_other_clues_starts_its_figures_afresh(admin_client, club, match):
    puzzle = club.puzzles.get(times_used=1)

    def figures_after_saving(graded):
        form = {"bank": club.pk, "clues": as_line(graded)}
        admin_client.post(f"/admin/banks/puzzle/{puzzle.pk}/change/", form)
        page = admin_client.get("/admin/banks/puzzle/", {"id": puzzle.pk}).text
        return re.findall('field-(?:times_used|median_time)">(.*?)<', page)

    assert figures_after_saving(puzzle.graded) == ["1", "1:05"]
    assert figures_after_saving(samples(difficulty="expert")[0]) == ["0", "-"]
