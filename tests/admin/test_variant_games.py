"""Variants in the host's rooms, where the bank decides which rules a client needs."""

import csv
import io

import pytest
from django.core.management import call_command

from adminsite.banks import stock
from adminsite.banks.drawing import PuzzlePool
from adminsite.banks.models import Bank
from adminsite.events.models import Reservation
from adminsite.history.models import Match
from adminsite.history.records import best_times
from adminsite.players.models import Player
from adminsite.rooms import service_commands
from adminsite.rooms.models import Preset
from tests.support.peer import ABLE, types
from tests.support.puzzles import samples
from tests.support.ruled import killers, mixture


def bank_of(name, puzzles):
    bank = Bank.objects.create(name=name)
    stock.add_puzzles(bank, puzzles)
    return bank


@pytest.fixture
def choose(planning, main):
    def choose(bank, **settings):
        Preset.objects.filter(room=main).update(**{"kind": "4x4", "countdown_s": 0} | settings)
        main.bank = bank
        main.save()
        service_commands.send_and_wait("refresh", "main", "host")

    return choose


def act(action, **arguments):
    service_commands.send_and_wait(action, "main", "host", **arguments)


def solve(planning, player, solution):
    for cell, given in enumerate(player.last("start_game")["sudokus"][0]["givens"]):
        if not given:
            player.send("change_cell", cell=cell, value=solution[cell])
    planning.wait()


def test_any_needs_the_rules_that_the_rooms_bank_has_and_no_others(planning, choose):
    bank = bank_of("Club", samples("4x4"))
    old, caged = planning.login("Old"), planning.login("Ada", rules=["cage"])
    choose(bank, variant="any")
    assert "error" not in types(old.take())
    stock.add_puzzles(bank, [*killers(1), mixture("6x6")])
    choose(bank, variant="any")
    assert [each["code"] for each in old.take()] == ["unsupported_kind"]
    assert "error" not in types(caged.heard)
    planning.restart_at()
    assert "cage" in planning.login("Old").last("error")["message"]
    assert "room" in types(planning.login("Ben", rules=["cage"]).heard)


def test_a_start_from_another_bank_deals_nothing_to_a_client_that_lacks_its_rules(planning, choose):
    choose(bank_of("Club", samples("4x4")), variant="any")
    caged, able = planning.login("Ada", rules=["cage"]), planning.login("Ben", **ABLE)
    caged.take()
    described = {"title": "Fern", "author": "Cy", "text": "Mind the mark."}
    act("start", bank_id=bank_of("Mixed", [mixture(**described)]).pk)
    assert [each.get("code") for each in caged.take()] == ["unsupported_kind"]
    (sudoku,) = able.last("start_game")["sudokus"]
    assert sudoku.items() >= (described | {"variant": "mixed"}).items()
    solve(planning, able, mixture().solution)
    match = Match.objects.get()
    assert [each.name for each in match.standings.all()] == ["Ben"]
    assert match.puzzles.get().graded == mixture(**described)


def test_an_edit_during_a_game_lets_a_client_finish_before_it_is_taken_out(planning, choose):
    choose(None)
    old = planning.login("Old")
    act("start")
    choose(None, kind="8x8")
    old.take()
    act("end")
    assert types(old.take()) == ["end_game", "error"]


def test_a_tournament_of_killers_without_clues_has_another_in_each_round(planning, plan_cup, bank):
    stock.add_puzzles(bank, killers(3))
    Preset.objects.filter(name="Round").update(variant="killer")
    cup = plan_cup(rounds=2)
    assert Reservation.objects.values("puzzle").distinct().count() == 2
    copies = bank_of("Copies", killers(3))
    assert list(PuzzlePool(copies, "4x4", None, "killer").draw(1).values()) == killers(3)[2:]
    old, caged = planning.login("Old"), planning.login("Ada", rules=["cage"])
    old.take()
    act("next_round", round_id=cup.rounds.first().pk)
    planning.wait(3)
    assert types(old.take()) == ["error"]
    assert caged.last("room")["terms"]["variant"] == "killer"
    assert caged.last("start_game")["sudokus"][0]["variant"] == "killer"


def test_history_keeps_variants_apart(planning, choose, admin_client):
    bank, ada = bank_of("Club", [*samples("4x4"), *killers(1)]), planning.login("Ada", **ABLE)
    for variant in ("classic", "killer"):
        choose(bank, variant=variant)
        act("start")
        solve(planning, ada, bank.puzzles.get(variant=variant).graded.solution)
    player = Player.objects.get()
    assert [best.variant for best in best_times(player.standings.all())] == ["classic", "killer"]
    for page in (f"players/player/{player.pk}", f"history/match/{Match.objects.last().pk}"):
        assert "Easy 4x4 killer" in admin_client.get(f"/admin/{page}/change/").text
    assert "Race, killer" in admin_client.get("/admin/history/match/").text
    call_command("export_matches", "--format", "csv", stdout=(out := io.StringIO()))
    rows = csv.DictReader(io.StringIO(out.getvalue()))
    assert [row["variant"] for row in rows] == ["classic", "killer"]
