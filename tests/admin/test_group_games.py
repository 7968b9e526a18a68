"""A group's room deals what the host has set for each member, and the history records it."""

import msgspec
import pytest

from adminsite.banks import stock
from adminsite.events.models import Tournament
from adminsite.groups.models import Member
from adminsite.history.models import Match
from adminsite.history.strengths import strengths
from adminsite.rooms import rebuilding, service_commands
from adminsite.rooms.models import Preset, Room
from adminsite.store.models import Checkpoint, Damage
from tests.admin.tournaments import start_round
from tests.support.groups import make_group
from tests.support.puzzles import samples
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve


class Lesson:
    """Four members, in a room that plays an easy 4x4 for 100 seconds."""

    def __init__(self, planning):
        self.rig = planning
        names = ("Ann", "Bob", "Cem", "Dot")
        self.group, members = make_group(members=names, owner=planning.client.user)
        self.members = dict(zip(names, members, strict=True))
        self.ids = [each.player_id for each in members]
        self.room = self.group.rooms.get()
        self.choose(
            preset=Preset.objects.create(kind="4x4", countdown_s=0, duration_s=100, late_join=True)
        )

    def choose(self, **fields):
        Room.objects.filter(pk=self.room.pk).update(**fields)
        self.refresh()

    def set_member(self, name, **fields):
        Member.objects.filter(pk=self.members[name].pk).update(**fields)
        self.refresh()

    def refresh(self):
        service_commands.refresh_group(self.group.code, "admin")
        self.rig.wait(2)

    def sign_in(self, name, **fields):
        return self.rig.login(None, card=self.members[name].card, **fields)

    def press(self, action):
        self.rig.post(f"rooms/room/{self.room.pk}/{action}/")
        self.rig.wait()

    def solve(self, link, dealt=None, sudoku=0, count=None):
        dealt = dealt or link.last("start_game")["sudokus"][0]
        solution = solve(msgspec.convert(dealt, Puzzle))
        for cell in [cell for cell, given in enumerate(dealt["givens"]) if not given][:count]:
            link.send("change_cell", sudoku=sudoku, cell=cell, value=solution[cell])
        self.rig.wait(1)


@pytest.fixture
def lesson(planning):
    return Lesson(planning)


def sudoku_of(link):
    return link.last("start_game")["sudokus"][0]


def line_up(link):
    return {each["team"]: set(each["player_ids"]) for each in link.last("teams")["teams"]}


def test_a_mixed_race_is_dealt_by_level_and_recorded(lesson):
    lesson.choose(another_puzzle=True, hints=True)
    ann, bob = lesson.sign_in("Ann"), lesson.sign_in("Bob")
    assert not ann.last("room")["settings"]["own_levels"]
    lesson.set_member("Bob", kind="6x6", extra_time_percent=50)
    lesson.set_member("Cem", kind="6x6", difficulty="easy")
    lesson.set_member("Dot", kind="9x9")
    assert ann.last("room")["settings"]["own_levels"]
    lesson.press("start")
    cem = lesson.sign_in("Cem")
    assert [sudoku_of(each)["kind"] for each in (ann, bob)] == ["4x4", "6x6"]
    assert sudoku_of(cem) == sudoku_of(bob)

    lesson.solve(ann)
    ann.send("another_puzzle")
    bob.send("hint")
    lesson.rig.wait()
    assert bob.last("hint")["hints"] == 1
    lesson.solve(ann, ann.last("another_puzzle")["puzzle"], sudoku=1)
    lesson.solve(cem, count=2)
    lesson.rig.wait(150)

    match = Match.objects.get()
    ann_id, bob_id, cem_id, _ = lesson.ids
    small, large = (sudoku_of(each)["givens"].count(0) for each in (ann, bob))
    assert (match.group, match.owner, match.reason) == (lesson.group, lesson.room.owner, "time_up")
    columns = "player", "kind", "difficulty", "cells_dealt", "hints", "further_solved", "played_ms"
    assert list(match.standings.values_list(*columns)) == [
        (ann_id, "4x4", "easy", small, 0, 1, ann.last("player_finished")["time_ms"]),
        (cem_id, "6x6", "easy", large, 0, 0, 100_000),
        (bob_id, "6x6", "easy", large, 1, 0, 150_000),
    ]
    assert list(match.puzzles.values_list("kind", "dealt_to")) == [
        ("4x4", None),
        ("6x6", [bob_id, cem_id]),
        ("4x4", [ann_id]),
    ]


def test_a_level_draws_on_the_rooms_bank_while_that_has_such_puzzles(lesson, bank):
    lesson.choose(preset=Preset.objects.create(name="Big", countdown_s=0), another_puzzle=True)
    stock.add_puzzles(bank, samples("9x9"))
    lesson.choose(bank=bank)
    lesson.set_member("Ann", kind="4x4")
    lesson.set_member("Bob", kind="6x6")
    ann, _bob = lesson.sign_in("Ann"), lesson.sign_in("Bob")
    lesson.press("start")
    lesson.solve(ann)
    for sudoku in range(1, 5):
        ann.send("another_puzzle")
        lesson.rig.wait()
        lesson.solve(ann, ann.last("another_puzzle")["puzzle"], sudoku)
    lesson.press("end")
    played = Match.objects.get().puzzles.all()
    assert [(each.kind, each.source.bank == bank) for each in played] == [
        ("9x9", True),
        ("4x4", True),
        ("6x6", False),
        *[("4x4", True)] * 3,
        ("4x4", False),
    ]
    assert len({each.source_id for each in played}) == len(played)


def test_a_client_is_never_given_a_level_that_it_lacks(lesson):
    lesson.set_member("Ann", kind="8x8")
    lesson.set_member("Bob", kind="8x8")
    ann, bob = lesson.sign_in("Ann", kinds=["4x4", "8x8"]), lesson.sign_in("Bob")
    lesson.press("start")
    assert [sudoku_of(each)["kind"] for each in (ann, bob)] == ["8x8", "4x4"]
    assert lesson.sign_in("Ann").last("error")["code"] == "unsupported_kind"


def test_levels_can_be_turned_off_for_a_room(lesson):
    lesson.set_member("Ann", kind="9x9", extra_time_percent=100)
    lesson.choose(own_levels=False)
    ann = lesson.sign_in("Ann")
    lesson.press("start")
    assert (sudoku_of(ann)["kind"], ann.last("start_game")["duration_s"]) == ("4x4", 100)


def test_one_room_serves_for_a_race_and_then_for_the_kept_teams(lesson):
    ann, bob, cem = map(lesson.sign_in, ("Ann", "Bob", "Cem"))
    ann_id, bob_id, cem_id, _ = lesson.ids
    lesson.press("start")
    lesson.set_member("Ann", team=3)
    lesson.set_member("Bob", team=5)
    lesson.choose(mode="teams", teams_by="kept")
    assert ann.last("room")["mode"] == "race"
    lesson.solve(bob)
    assert (ann.last("room")["mode"], line_up(ann)) == ("teams", {3: {ann_id}, 5: {bob_id}})

    lesson.press("start")
    lesson.solve(ann, count=2)
    lesson.choose(mode="race")
    Checkpoint.objects.filter(room=lesson.room).delete()
    assert rebuilding.rebuild(Room.objects.get(pk=lesson.room.pk)).state.mode == "teams"
    lesson.rig.restart_at()
    cem = lesson.sign_in("Cem")
    assert line_up(cem) == {3: {ann_id, cem_id}, 5: {bob_id}}
    lesson.solve(cem)
    assert (cem.last("end_game")["mode"], cem.last("room")["mode"]) == ("teams", "race")

    race, teams = Match.objects.order_by("pk")
    assert (race.mode, race.winner_id, race.winning_team) == ("race", bob_id, None)
    assert (teams.mode, teams.winner_id, teams.winning_team) == ("teams", None, 3)
    blanks = sudoku_of(cem)["givens"].count(0)
    assert list(teams.standings.values_list("player", "team", "rank", "cells")) == [
        (cem_id, 3, 1, blanks - 2),
        (ann_id, 3, 1, 2),
        (bob_id, 5, 2, 0),
    ]
    assert list(Damage.objects.values_list("kind", flat=True)) == [Damage.Kind.CHECKPOINT]


def test_teams_are_balanced_by_the_groups_past_results(lesson):
    links = [lesson.sign_in(name) for name in lesson.members]
    lesson.press("start")
    for link, count in zip(links, (7, 5, 4, 1), strict=True):
        lesson.solve(link, count=count)
    lesson.press("end")
    assert not strengths(lesson.ids, None)
    lesson.choose(mode="teams", teams_by="balanced")
    lesson.press("start")
    ann, bob, cem, dot = lesson.ids
    assert line_up(links[0]) == {1: {ann, dot}, 2: {bob, cem}}


def test_a_match_that_ends_because_its_room_is_deleted_is_still_the_groups(lesson):
    owner = lesson.room.owner
    extra = Room.objects.create(
        code="extra", group=lesson.group, owner=owner, preset=Preset.objects.get(kind="4x4")
    )
    lesson.room = extra
    ann = lesson.sign_in("Ann", room="extra")
    lesson.press("start")
    lesson.solve(ann, count=1)
    lesson.rig.post(f"rooms/room/{extra.pk}/delete/", post="yes")
    lesson.rig.wait(2)
    assert not Room.objects.filter(code="extra").exists()
    assert list(Match.objects.values_list("group", "owner")) == [(lesson.group.pk, owner.pk)]


@pytest.mark.parametrize(("ranks", "shown"), [("all", 4), ("top3", 3), ("none", 0)])
def test_a_tournaments_standings_are_cut_as_its_rooms_ranks_are(lesson, ranks, shown):
    lesson.choose(ranks=ranks)
    tournament = Tournament.objects.create(name="Cup", room=lesson.room, automatic=False)
    for _round in range(2):
        tournament.rounds.create(preset=Preset.objects.get(kind="4x4"))
    links = [lesson.sign_in(name) for name in lesson.members]
    start_round(lesson.rig, tournament, 1)
    lesson.rig.wait()
    for count, link in enumerate(links, start=1):
        lesson.solve(link, count=count)
    lesson.press("end")
    lesson.rig.wait(2)
    told = links[0].last("agenda")["tournament"]
    assert [each["player_id"] for each in told["standings"]] == lesson.ids[::-1][:shown]
    assert told.get("ranks", "all") == ranks
