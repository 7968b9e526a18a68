"""A name or a result that the host changes is the same on every screen, table and export."""

import json

import pytest

from adminsite.history.models import Correction, Match
from adminsite.players.models import Player
from twisted_server.puzzles.puzzle import Puzzle
from twisted_server.puzzles.solver import solve


def id_of(link):
    return link.last("connection_info")["player_id"]


def again(planning, link, name=None, **fields):
    return planning.login(name, token=link.last("connection_info")["token"], **fields)


def solve_cells(link, count=None):
    dealt = link.last("start_game")["sudokus"][0]
    solution = solve(Puzzle(dealt["kind"], tuple(dealt["givens"]), tuple(dealt["regions"])))
    for cell in [cell for cell, given in enumerate(dealt["givens"]) if not given][:count]:
        link.send("change_cell", cell=cell, value=solution[cell])


def shown(link):
    """The winner's id and the standings, by the latest word on the result."""
    result = [each for each in link.heard if each["type"] in ("end_game", "result_changed")][-1]
    return result["winner_id"], [(each["rank"], each["name"]) for each in result["standings"]]


def exported(planning):
    page = planning.client.get(f"/admin/history/match/{Match.objects.last().pk}/export/json/")
    (match,) = json.loads(b"".join(page.streaming_content))
    counted = [each for each in match["standings"] if each["rank"]]
    return match["winner_id"], [(each["rank"], each["name"]) for each in counted]


@pytest.fixture
def press(planning, main):
    return lambda action, **fields: planning.post(f"rooms/room/{main.pk}/{action}/", **fields)


@pytest.fixture
def result(planning, press):
    """Rude has beaten Ben, and a third screen has watched."""
    rude, ben = planning.login("Rude"), planning.login("Ben")
    screen = planning.login("Screen", spectate=True)
    press("start")
    planning.wait(5)
    solve_cells(ben, 3)
    solve_cells(rude)
    planning.wait()
    assert shown(screen) == (id_of(rude), [(1, "Rude"), (2, "Ben")])
    return rude, ben, screen


@pytest.mark.parametrize(("name", "listed"), [("Kind", "Kind"), ("ben", "ben (2)")])
def test_a_new_name_replaces_the_old_in_results_and_history(planning, press, result, name, listed):
    rude, _ben, screen = result
    press("rename", player_id=id_of(rude), text=name)
    assert shown(screen) == exported(planning) == (id_of(rude), [(1, listed), (2, "Ben")])
    assert rude.last("renamed") == {"type": "renamed", "name": name, "name_locked": True}
    for path in ("", f"{Match.objects.get().pk}/change/"):
        page = planning.client.get(f"/admin/history/match/{path}").text
        assert listed in page
        assert "Rude" not in page


def test_a_name_chosen_after_leaving_shows_in_the_result_too(planning, result):
    rude, _ben, screen = result
    again(planning, rude, "Sorry", room=None)
    planning.wait(1)
    assert shown(screen) == exported(planning) == (id_of(rude), [(1, "Sorry"), (2, "Ben")])


def test_a_deleted_player_loses_their_name_on_the_screens(planning, result):
    rude, _ben, screen = result
    planning.post(f"players/player/{id_of(rude)}/delete/", post="yes")
    planning.wait(1)
    assert shown(screen) == exported(planning)
    assert shown(screen)[1] == [(1, "Deleted player"), (2, "Ben")]
    assert "renamed" not in [each["type"] for each in rude.heard]


def test_a_disqualification_reaches_the_screens_and_can_be_undone(planning, result):
    rude, _ben, screen = result
    standing = f"history/match/{Match.objects.get().pk}/players/{id_of(rude)}"
    planning.post(f"{standing}/disqualify/", reason="Copied")
    planning.wait(1)
    assert shown(screen) == exported(planning) == (None, [(1, "Ben")])
    planning.post(f"{standing}/reinstate/", reason="Did not")
    planning.wait(1)
    assert shown(screen) == exported(planning) == (id_of(rude), [(1, "Rude"), (2, "Ben")])


def test_a_correction_made_while_the_service_was_down_holds_when_it_is_back(planning, result):
    rude, ben, _screen = result
    planning.app._commands.stop()
    planning.post(
        f"history/match/{Match.objects.get().pk}/players/{id_of(rude)}/disqualify/", reason="Copied"
    )
    planning.restart_at()
    back = again(planning, ben)
    back.send("get_standings", match_id=Match.objects.get().pk)
    planning.wait()
    assert [each["name"] for each in back.last("standings")["standings"]] == ["Ben"]


def test_a_ban_takes_a_player_out_of_the_result_until_it_is_lifted(planning, press, result):
    rude, _ben, screen = result
    assert "no longer count in 1 result" in press("ban", player_id=id_of(rude))
    assert shown(screen) == exported(planning) == (None, [(1, "Ben")])
    press("unban", player_id=id_of(rude))
    assert shown(screen) == exported(planning) == (id_of(rude), [(1, "Rude"), (2, "Ben")])
    assert [each.made_by for each in Correction.objects.all()] == ["admin", "admin"]


def test_a_ban_during_a_game_can_be_undone_after_it_and_spares_the_last(planning, press, result):
    rude, ben, screen = result
    press("start")
    planning.wait(5)
    solve_cells(rude, 5), solve_cells(ben, 3)
    assert "no longer count" not in press("ban", player_id=id_of(rude))
    press("end")
    assert shown(screen) == exported(planning) == (None, [(1, "Ben")])
    assert Correction.objects.get().made_by == "admin"
    press("unban", player_id=id_of(rude))
    assert shown(screen) == exported(planning) == (None, [(1, "Rude"), (2, "Ben")])


def test_lifting_a_ban_leaves_the_hosts_own_disqualification(planning, press, result):
    rude, _ben, screen = result
    planning.post(
        f"history/match/{Match.objects.get().pk}/players/{id_of(rude)}/disqualify/", reason="Copied"
    )
    press("ban", player_id=id_of(rude))
    press("unban", player_id=id_of(rude))
    assert shown(screen) == exported(planning) == (None, [(1, "Ben")])


def test_a_name_that_a_host_has_set_stays_until_a_host_frees_it(planning, press):
    rude = planning.login("Rude")
    press("rename", player_id=id_of(rude), text="First")
    planning.post(f"players/player/{id_of(rude)}/rename/", name="Second")
    planning.wait(1)
    assert rude.last("renamed")["name"] == "Second"
    for wish in ("Rude", "Rude.", "First"):
        back = again(planning, rude, wish)
        info = back.last("connection_info")
        assert (info["name"], info["name_locked"]) == ("Second", True)
    planning.post(f"players/player/{id_of(rude)}/free-name/")
    planning.wait(1)
    assert back.last("renamed") == {"type": "renamed", "name": "Second", "name_locked": False}
    assert again(planning, rude, "Mine").last("connection_info")["name"] == "Mine"
    assert Player.objects.get().name == "Mine"


def test_contacts_and_invitations_follow_the_name_of_one_who_is_offline(planning):
    rude, ben = (planning.login(name, features=["invitations"]) for name in ("Rude", "Ben"))
    for one, other in ((rude, ben), (ben, rude)):
        one.send("add_contact", player_id=id_of(other))
        planning.wait()
    rude.send("invite", player_id=id_of(ben))
    planning.wait()
    rude.send("disconnect")
    planning.post(f"players/player/{id_of(rude)}/rename/", name="Kind")
    planning.wait(1)
    assert ben.last("contacts")["contacts"][0]["name"] == "Kind"
    assert ben.last("invitation")["sender"]["name"] == "Kind"


def test_a_login_that_was_under_way_does_not_undo_the_hosts_name(planning):
    rude = planning.login("Rude")
    racing = planning.connect()
    racing.send("login", token=rude.last("connection_info")["token"], name="Ruder")
    planning.wait(0.006)  # its player has been read, and nothing has been written
    Player.rename_as_host(id_of(rude), "Kind")
    planning.wait(1)
    assert racing.last("connection_info")["name"] == "Ruder"
    assert racing.last("renamed")["name"] == Player.objects.get().name == "Kind"


def test_the_players_page_refuses_a_bad_name_and_a_deleted_player(planning):
    player_id = id_of(planning.login("Deleted player"))  # who is not, as yet
    assert "visible characters" in planning.post(
        f"players/player/{player_id}/rename/", name="\u17b4"
    )
    planning.post(f"players/player/{player_id}/delete/", post="yes")
    page = planning.client.post(f"/admin/players/player/{player_id}/rename/", {"name": "Ada"})
    assert page.status_code == 404


def test_a_banned_namesake_keeps_their_number_on_the_rooms_page(planning, main, press):
    planning.login("Sam")
    second = planning.login("Sam")
    press("start")
    planning.wait(5)
    press("ban", player_id=id_of(second))
    planning.wait()
    page = planning.client.get(f"/admin/rooms/room/{main.pk}/change/").text
    assert 'aria-label="Unban Sam (2)"' in page
