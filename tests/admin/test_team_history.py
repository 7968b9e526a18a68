"""The history of games in teams, and of races at several levels."""

import csv
import io

from adminsite.history.models import Match
from adminsite.players.models import Player
from adminsite.store.models import JournalEntry
from tests.admin import mixed
from tests.admin.played import Played, race
from tests.admin.test_history import MATCHES, correct, exported, last_grids, page, ranks
from tests.games.bench import ADA, BEN, CY, DEE
from tests.support.ruled import mixture

EVE = 5
RELEASED_COLUMNS = (
    "match_id,room,mode,reason,started_at,ended_at,player_id,name,rank,cells_left,mistakes,"
    "time_ms,cells,winner,bot,disqualified,told_rank,variant"
)


def team_race():
    """Red (Ada, Ben) beats Blue (Cy, Dee), and Green (Eve) does not finish."""
    names = ["Ada", "Ben", "Cy", "Dee", "Eve"]
    game = Played(names, mode="teams", teams_by="kept", end_on="all", duration_s=9, hints=True)
    mixed.start(game, kept_teams={ADA: 1, BEN: 1, CY: 2, DEE: 2, EVE: 3})
    mixed.take_hint(game, BEN), mixed.solve(game, EVE, 1)
    for first, second in ((ADA, BEN), (CY, DEE)):
        game.wait(1000), mixed.solve(game, first, 2), mixed.solve(game, second)
    game.wait(9000)
    return game.store()


def csv_rows(client, match):
    return list(csv.DictReader(io.StringIO(exported(client, match, "csv").decode("utf-8-sig"))))


def record(client, player):
    return client.get(f"/admin/players/player/{player}/change/").context


def test_a_team_and_its_members_are_credited(admin_client):
    match = team_race()
    described = exported(admin_client, match)
    assert (described["winner_id"], described["winning_team"]) == (None, 1)
    assert [(each["team"], each["rank"], each["time_ms"]) for each in described["teams"]] == [
        *((1, 1, 1000), (2, 2, 2000), (3, 3, None))
    ]
    rows = csv_rows(admin_client, match)
    assert ",".join(rows[0]).startswith(RELEASED_COLUMNS + ",")
    assert {row["name"]: (row["team"], row["winner"], row["hints"]) for row in rows} == {
        "Ada": ("1", "True", "0"),
        "Ben": ("1", "True", "1"),
        "Cy": ("2", "False", "0"),
        "Dee": ("2", "False", "0"),
        "Eve": ("3", "False", "0"),
    }
    assert "Red team" in admin_client.get(MATCHES).text
    assert record(admin_client, BEN)["latest"][0].has_won
    assert record(admin_client, BEN)["best_times"] == []


def test_a_team_drops_out_only_with_its_last_member(admin_client):
    match = team_race()
    told = exported(admin_client, match)

    def outcome():
        described = exported(admin_client, match)
        assert described["winning_team"] == Match.objects.get().winning_team
        places = {name: rank for name, rank in ranks(described) if rank}
        assert record(admin_client, EVE)["latest"][0].place == places["Eve"]
        return described["winning_team"], places

    correct(admin_client, match, ADA)
    assert outcome() == (1, {"Ben": 1, "Cy": 2, "Dee": 2, "Eve": 3})
    assert not record(admin_client, ADA)["latest"][0].has_won
    correct(admin_client, match, BEN)
    assert outcome() == (2, {"Cy": 1, "Dee": 1, "Eve": 2})
    correct(admin_client, match, CY), correct(admin_client, match, DEE)
    assert outcome() == (None, {"Eve": 1})
    assert [team.rank for team in page(admin_client, match).context["teams"]] == [1, None, None]
    for player in (ADA, BEN, CY, DEE):
        correct(admin_client, match, player, "reinstate")
    assert exported(admin_client, match) == told


def test_a_teams_chart_and_replay_have_all_its_members_moves(admin_client):
    match = team_race()
    shown = page(admin_client, match, f"?player={CY}")
    assert last_grids(shown) == [list(match.puzzles.get().graded.solution)]
    assert shown.context["replay"].script["names"] == {CY: "Cy", DEE: "Dee"}
    blanks = match.puzzles.get().givens.count("0")
    lines = [(line.name, len(line.filled_at)) for line, _ in shown.context["chart"].named]
    assert lines == [("Red", blanks), ("Blue", blanks), ("Green", 1)]
    assert page(admin_client, match, f"?player={ADA}").context["timeline"].steps[0].is_hint


def test_a_race_at_two_levels_is_shown_with_each_players_own_puzzles(admin_client):
    game = Played(["Ada", "Ben"], own_levels=True, another_puzzle=True)
    mixed.start(game, levels={BEN: "6x6"})
    game.wait(1000), mixed.solve(game, ADA), mixed.deal_further(game, ADA)
    mixed.solve(game, ADA, sudoku=1)
    solutions = {
        player: [list(each.solution) for each in game.match.puzzles_of(player)]
        for player in (ADA, BEN)
    }
    game.wait(1000), mixed.solve(game, BEN)
    match = game.store()

    for player, kind in ((ADA, "4x4"), (BEN, "6x6")):
        shown = page(admin_client, match, f"?player={player}")
        assert last_grids(shown) == solutions[player]
        assert [best.kind for best in record(admin_client, player)["best_times"]] == [kind]
    chart = shown.context["chart"]
    assert chart.in_percent
    assert [path[-2:] for _, path in chart.named] == ["V0", "V0"]
    assert [each.dealt_to for each in shown.context["puzzles"]] == [[], ["Ben"], ["Ada"]]
    standings = exported(admin_client, match)["standings"]
    assert [(each["kind"], each.get("further_solved")) for each in standings] == [
        *(("4x4", 1), ("6x6", None))
    ]


def test_a_best_time_from_before_levels_is_compared_with_later_ones(admin_client):
    early, _later = race(["Ada", "Ben"]), race(["Ada", "Ben"])
    early.standings.update(kind="", difficulty="", variant="", cells_dealt=None)
    (best,) = record(admin_client, ADA)["best_times"]
    assert (best.match_id, best.kind, best.variant) == (early.pk, "4x4", "classic")


def test_a_merged_guests_moves_are_the_members(admin_client):
    match = race(["Guest", "Ben"])
    seen = {"first_seen": match.started_at, "last_seen": match.started_at}
    member = Player.objects.create(pk=99, name="Ann", **seen)
    match.standings.filter(player=ADA).update(player=member, played_as=ADA)
    shown = page(admin_client, match, "?player=99")
    assert last_grids(shown) == [list(match.puzzles.get().graded.solution)]
    assert shown.context["replay"].script["names"] == {ADA: "Ann"}
    assert shown.context["chart"].named[0][0].filled_at


def test_a_match_says_when_its_moves_are_gone(admin_client):
    match = race(["Ada", "Ben"])
    entries = JournalEntry.objects.order_by("position")
    entries[entries.count() - 3].delete()
    assert "The later moves of this match have been lost" in page(admin_client, match).text
    entries.delete()
    assert "have been deleted or lost, so it has no chart" in page(admin_client, match).text


def test_a_match_says_which_puzzle_was_played(admin_client):
    graded = mixture(title="<i>Tiny", author="Zed")
    game = mixed.start(Played(["Ada"]), [graded])
    mixed.solve(game, ADA)
    text = page(admin_client, game.store()).text
    for said in ("&lt;i&gt;Tiny", "Zed", graded.puzzle.rules[0].sentence(4)[-15:]):
        assert said in text
