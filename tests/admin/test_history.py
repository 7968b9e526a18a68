import csv
import io
import json
from datetime import UTC, datetime

import msgspec
import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from openpyxl import load_workbook

from adminsite.admin.history import filters
from adminsite.common import tables
from adminsite.history import timeline
from adminsite.history.models import Correction, Match
from adminsite.players.models import Player
from adminsite.store.models import JournalEntry
from tests.admin.played import Played, race
from tests.games.bench import ADA, BEN, CY
from twisted_server.games.state import SavedGame
from twisted_server.wire import requests

MATCHES = "/admin/history/match/"


def page(client, match, query=""):
    return client.get(f"{MATCHES}{match.pk}/change/{query}")


def exported(client, match, format="json", query=""):
    response = client.get(f"{MATCHES}{match.pk}/export/{format}/{query}")
    assert response.streaming
    return json.loads(response.getvalue())[0] if format == "json" else response.getvalue()


def correct(client, match, player, verb="disqualify", reason="Copied"):
    return client.post(f"{MATCHES}{match.pk}/players/{player}/{verb}/", {"reason": reason})


def ranks(described):
    return [(standing["name"], standing["rank"]) for standing in described["standings"]]


def last_grids(response):
    script = response.context["replay"].script
    grids = script["firstGrids"]
    for step in script["steps"]:
        for cell, value in step.changes:
            grids[step.sudoku][cell] = value
    return grids


@pytest.mark.parametrize("many", [0, 100])
def test_matches_are_found_by_date_room_player_mode_and_bank(admin_client, monkeypatch, many):
    monkeypatch.setattr(filters, "MANY_PLAYERS", many)
    old = race(["Ada", "Ben", "Cyril"], code="Class-7", bank_name="Spring")
    new = race(["Adele"])  # player 1, renamed
    Match.objects.filter(pk=new.pk).update(
        mode="solo", started_at=datetime(2026, 3, 10, 12, tzinfo=UTC)
    )
    for query, expected in {
        "room=class-7": [old],
        "room=class": [],
        "room=&player=": [new, old],
        "player=ada": [old],
        "player=adele": [new, old],
        "player=%233": [old],
        "mode__exact=solo": [new],
        "bank=Spring": [old],
        "from=2026-03-09": [new],
        "until=2026-03-09": [old],
        "q=yri": [old],
        "q=ADA": [old],
        "q=spri": [old],
        "q=club&room=class-7": [],
        f"q={'9' * 30}": [],
    }.items():
        found = admin_client.get(f"{MATCHES}?{query}").context["cl"].result_list
        assert list(found) == expected, query
    assert admin_client.get(f"{MATCHES}?from=soon").url.endswith("?e=1")
    assert 'type="hidden" name="bank" value="Club"' in admin_client.get(f"{MATCHES}?bank=Club").text


def test_pages_make_as_many_queries_for_much_history_as_for_little(admin_client):
    def queries(match):
        counts = []
        for url in (
            MATCHES,
            f"{MATCHES}?q=p&room=club&player=P0&bank=Club&from=1970-01-01",
            f"{MATCHES}{match.pk}/change/",
            f"{MATCHES}{match.pk}/players/1/reinstate/",
            "/admin/players/player/",
            "/admin/players/player/1/change/",
            "/admin/players/player/1/delete/",
        ):
            with CaptureQueriesContext(connection) as made:
                assert admin_client.get(url).status_code == 200
            assert not any("SAVEPOINT" in query["sql"] for query in made), url  # no transaction
            counts.append(len(made))
        return counts

    little = queries(race(["P0"]))
    for _ in range(4):
        match = race([f"P{n}" for n in range(9)], bots=[2, 3])
        correct(admin_client, match, 2), correct(admin_client, match, 4)
    assert queries(match) == little


def test_a_race_is_replayed_one_grid_at_a_time_and_apart_from_the_rooms_other_games(admin_client):
    game = Played(["Ada", "Ben"], sudokus=2, penalty_s=0).start()
    game.move(BEN, *game.wrong())
    game.wait(2000)
    game.crash(down_ms=60_000)
    game.enter(ADA), game.enter(BEN)
    game.fill(BEN, game.answers(1)[:3], sudoku=1)
    bens = game.match.board_of(BEN).grids
    solutions = [list(each.solution) for each in game.match.deal.puzzles]
    game.fill(ADA), game.fill(ADA, sudoku=1)
    first = game.store()
    game.start().fill(BEN), game.fill(BEN, sudoku=1)
    second = game.store()

    assert last_grids(page(admin_client, first)) == solutions
    shown = page(admin_client, first, f"?player={BEN}")
    assert last_grids(shown) == bens
    assert [step.played_ms for step in shown.context["timeline"].steps] == [0, 2000, 2000, 2000]
    assert page(admin_client, second, f"?player={ADA}").context["timeline"].steps == []


@pytest.mark.parametrize("mode", ["coop", "turns"])
def test_a_shared_grid_is_replayed_with_everyones_moves(admin_client, mode):
    game = Played(["Ada", "Ben"], mode=mode).start()
    solution = list(game.match.deal.puzzles[0].solution)
    for number, move in enumerate(game.answers()):
        game.fill(number % 2 + 1, [move])
    match = game.store()
    shown = page(admin_client, match)
    assert last_grids(shown) == [solution]
    charted = {player: len(times) for player, times in shown.context["timeline"].filled_at.items()}
    assert charted == dict(match.standings.values_list("player", "cells"))


def test_a_freeform_replay_follows_a_set_grid_and_has_an_end(admin_client, monkeypatch):
    game = Played(["Ada"], mode="freeform", width=3, height=1, duration_s=5).start()
    game.move(ADA, 0, 7)
    game.ask(ADA, requests.SetGrid([0, 200, 0]))
    game.move(ADA, 2, 9)
    game.wait(5000)
    match = game.store()
    assert last_grids(page(admin_client, match)) == [[0, 200, 9]]
    monkeypatch.setattr(timeline, "MOST_CHANGES", 3)
    assert "has its first 2 moves" in page(admin_client, match).text


def test_a_resumed_solo_game_is_replayed_from_its_save(admin_client):
    game = Played(["Ada"], mode="solo").start()
    answers = game.answers()
    game.wait(4000)
    game.fill(ADA, answers[:2])
    saved = SavedGame.of(game.match, ADA, "solo", game.now)
    game = Played(["Ada"], mode="solo")
    deal = msgspec.structs.replace(saved.deal, match_id=10**6, resumes=saved.progress)
    game.take(game.room.start(deal, game.now))
    game.wait(1000)
    game.fill(ADA, answers[2:])
    shown = page(admin_client, game.store())
    assert shown.context["timeline"].filled_at[ADA] == [4000] * 2 + [5000] * (len(answers) - 2)
    assert last_grids(shown) == [list(deal.puzzles[0].solution)]


def test_the_chart_names_the_leaders_and_the_followed_player(admin_client):
    match = race([f"P{n}" for n in range(1, 9)])
    chart = page(admin_client, match, "?player=7").context["chart"]
    assert [standing.name for standing, _ in chart.named] == ["P1", "P2", "P3", "P4", "P7"]
    assert len(chart.others) == 3
    assert chart.named[1][1].endswith("H250V0")  # all cells, after 2 of the 8 seconds


def test_a_disqualification_changes_results_and_nothing_else(admin_client):
    match = race(["Ada", "Ben", "Cy"])
    told = exported(admin_client, match)
    assert set(told["standings"][0]) == {
        *("player_id", "name", "rank", "cells_left", "mistakes", "time_ms")
    }
    row, journal = Match.objects.values().get(), list(JournalEntry.objects.values())
    assert correct(admin_client, match, ADA, reason=" ").context["form"].errors
    correct(admin_client, match, ADA), correct(admin_client, match, ADA)

    now = exported(admin_client, match)
    assert (ranks(now), now["winner_id"]) == ([("Ben", 1), ("Cy", 2), ("Ada", None)], BEN)
    assert [standing["told_rank"] for standing in now["standings"]] == [2, 3, 1]
    assert list(Correction.objects.values_list("made_by", "reason")) == [("admin", "Copied")]
    assert LogEntry.objects.count() == 1
    assert Match.objects.values().get() == row | {"winner_id": BEN}
    assert list(JournalEntry.objects.values()) == journal
    assert admin_client.get(f"/admin/players/player/{ADA}/change/").context["best_times"] == []
    assert admin_client.get(f"/admin/players/player/{CY}/change/").context["latest"][0].place == 2

    correct(admin_client, match, ADA, "reinstate")
    assert (exported(admin_client, match), Match.objects.values().get()) == (told, row)


def test_a_stopped_race_goes_to_the_first_finisher_who_counts(admin_client):
    game = Played(["Ada", "Ben", "Cy"], end_on="all").start()
    game.fill(ADA), game.wait(1), game.fill(BEN)
    game.take(game.room.stop(game.now))
    match = game.store()
    for verb, winner in (("disqualify", BEN), ("reinstate", ADA)):
        correct(admin_client, match, ADA, verb)
        assert list(Match.objects.values_list("reason", "winner")) == [("stopped", winner)]


def test_ties_outlast_a_correction_and_a_race_is_not_won_without_finishing(admin_client):
    game = Played(["Ada", "Ben", "Cy", "Dee"]).start()
    game.fill(BEN, game.answers()[:1]), game.fill(ADA)
    match = game.store()
    correct(admin_client, match, ADA)
    now = exported(admin_client, match)
    assert ([rank for _, rank in ranks(now)], now["winner_id"]) == ([1, 2, 2, None], None)


def test_bots_are_marked_and_can_be_left_out(admin_client, capsys):
    match = race(["Otter", "Ada", "Ben"], bots=[1])
    assert exported(admin_client, match)["bot_ids"] == [1]
    assert '<span class="tag">bot</span>' in admin_client.get(MATCHES).text
    people = exported(admin_client, match, query="?without_bots=on")
    assert (ranks(people), people["winner_id"]) == ([("Ada", 1), ("Ben", 2)], 2)
    assert "Otter" not in page(admin_client, match, "?without_bots=on").text
    chosen = {"action": "export_json", "_selected_action": match.pk, "without_bots": "on"}
    assert json.loads(admin_client.post(MATCHES, chosen).getvalue()) == [people]
    call_command("export_matches", "--without-bots")
    assert json.loads(capsys.readouterr().out) == [people]


def test_a_players_best_time_is_their_fastest(admin_client):
    race(["Ada", "Ben"])
    game = Played(["Ada", "Ben"]).start()
    game.wait(300), game.fill(BEN)
    fastest = game.store()
    race(["Ada", "Ben"])
    (best,) = admin_client.get(f"/admin/players/player/{BEN}/change/").context["best_times"]
    assert (best.match_id, best.time_ms, best.kind) == (fastest.pk, 300, "4x4")


def test_names_stay_text_in_pages_and_in_spreadsheets(admin_client, capsysbinary):
    names = ["=1+1", "#N/A", "@x", "</script><i>", "a\uffff"]
    match = race(names)
    correct(admin_client, match, 4, reason="<i>"), correct(admin_client, match, 4, "reinstate")
    for url in (
        f"{MATCHES}{match.pk}/change/?player=4",
        f"{MATCHES}{match.pk}/players/4/disqualify/",
        "/admin/players/player/4/change/",
        "/admin/players/player/4/delete/",
    ):
        assert "<i>" not in admin_client.get(url).text, url
    rows = csv.DictReader(io.StringIO(exported(admin_client, match, "csv").decode("utf-8-sig")))
    assert [row["name"] for row in rows] == ["'=1+1", "#N/A", "'@x", *names[3:]]
    call_command("export_matches", "--format", "xlsx")
    for workbook in (exported(admin_client, match, "xlsx"), capsysbinary.readouterr().out):
        cells = load_workbook(io.BytesIO(workbook)).active["H"][1:]
        assert [cell.value for cell in cells] == [*names[:4], "a\ufffd"]
        assert {cell.data_type for cell in cells} == {"s"}
    assert Player.objects.get(pk=1).name == "=1+1"


@pytest.mark.sqlite_only
def test_a_table_is_read_while_it_is_sent_and_overflows_into_further_sheets(monkeypatch):
    rows = iter([[number] for number in range(1000)])
    chunks = iter(tables.download_table(["n"], rows, "t", "csv"))
    assert b"".join([next(chunks), next(chunks)]).startswith("\ufeffn\n0\n".encode())
    assert next(rows)[0] < 999
    monkeypatch.setattr(tables, "ROWS_IN_A_SHEET", 2)
    sent = tables.download_table(["n"], [[1], [2], [3]], "t", "xlsx").getvalue()
    sheets = [list(sheet.values) for sheet in load_workbook(io.BytesIO(sent))]
    assert sheets == [[("n",), (1,), (2,)], [("n",), (3,)]]
