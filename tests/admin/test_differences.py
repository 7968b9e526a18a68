"""What SQLite lets pass and PostgreSQL does not."""

from typing import get_args

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from adminsite.banks import jobs
from adminsite.banks.importing import Report
from adminsite.banks.models import Job, Puzzle
from adminsite.history.models import Match
from adminsite.players.models import Invitation, Stance
from adminsite.rooms import loading
from adminsite.rooms.models import Command, Room
from adminsite.store.models import Activity
from tests.admin.played import race
from twisted_server.games.state import Phase
from twisted_server.puzzles.formats import Rejected
from twisted_server.puzzles.puzzle import Difficulty, Kind
from twisted_server.service.storage.records import Action
from twisted_server.social import store as social
from twisted_server.wire.names import LONGEST_NAME
from twisted_server.wire.settings import Mode


@pytest.mark.sqlite_only
def test_each_of_the_services_words_fits_its_column():
    for model, column, words in [
        (Activity, "phase", Phase),
        (Match, "mode", Mode),
        (Room, "mode", Mode),
        (Puzzle, "kind", Kind),
        (Puzzle, "difficulty", Difficulty),
        (Command, "action", Action),
        (Invitation, "state", social.InvitationState),
        (Stance, "kind", social.Stance),
    ]:
        assert max(map(len, get_args(words))) <= model._meta.get_field(column).max_length, column


def test_a_match_of_namesakes_with_the_longest_names_is_recorded():
    name = "😀" * LONGEST_NAME
    match = race([name, name], code="c" * 24, bank_name="é" * 80)
    assert [each.name for each in match.standings.all()] == [name, f"{name} (2)"]


def test_a_nul_is_refused_wherever_a_request_holds_it(admin_client, client):
    for path in ("history/match/?room=%00", "history/match/?bank=%00", "rooms/room/%00/change/"):
        assert admin_client.get(f"/admin/{path}").status_code == 400
    guess = {"username": "admin", "password": "wrong"}
    assert client.post("/admin/login/", guess | {"next": "\0"}).status_code == 400
    assert client.post("/admin/login/", guess, headers={"User-Agent": "\0"}).status_code == 400
    assert client.get("/admin/", headers={"Cookie": r'sessionid="12345678\000"'}).status_code == 400
    assert client.post("/admin/login/", guess).status_code == 200


@pytest.mark.parametrize(
    "arguments", [["--room", "\udcff"], ["--room", "main", "--bank", "\udcff"]]
)
def test_an_argument_that_is_not_unicode_names_nothing(arguments):
    with pytest.raises(CommandError, match="There is no"):
        call_command("start_game", *arguments)


@pytest.fixture
def upload(admin_client, monkeypatch):
    monkeypatch.setattr(jobs, "launch", lambda job: None)
    file = SimpleUploadedFile("club.txt", b"1")
    admin_client.post("/admin/banks/job/import/", {"bank": "New", "file": file})
    return Job.objects.get()


def test_a_report_may_quote_any_character_of_a_file(upload, monkeypatch):
    report = Report(rejected=[Rejected(1, "a\0\ud800")])
    monkeypatch.setattr(jobs, "import_puzzles", lambda *arguments: report)
    jobs.JobRunner(upload).run()
    assert Job.objects.get().rejected == [{"line": 1, "reason": "a\ufffd\ufffd"}]


def test_an_import_that_is_run_again_on_a_node_without_its_file_says_so(upload):
    jobs.upload_path(upload).unlink()
    jobs.JobRunner(upload).run()
    assert "another node" in Job.objects.get(status="failed").summary


def test_a_room_that_was_never_opened_is_listed_after_a_busy_one(admin_client, main):
    Room.objects.create(code="attic")
    loading.open_journal(main)
    Activity.objects.update(connected=3)
    for query in ("", "?o=-4"):
        listed = admin_client.get(f"/admin/rooms/room/{query}").context["cl"].result_list
        assert [room.code for room in listed] == ["main", "attic"]
