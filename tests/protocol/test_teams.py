from tests.support.peer import types


def test_two_teams_race_on_grids_of_their_own_and_the_first_to_finish_wins(game_of, login):
    peers = game_of("Ada", "Ben", "Cy", "Dee", mode="teams")
    projector = login("Wall", room=peers[0].code, features=["projector"])
    bars = projector.expect("teams")
    (one, other), (rival, _) = (
        [peer for peer in peers if peer.id in team["player_ids"]] for team in bars["teams"]
    )
    first, *rest = one.answers()
    assert one.ask("change_cell", **first) == "ok"
    assert other.expect("cells_changed")["changes"] == [first]
    left = [team["cells_left"] for team in projector.expect("teams")["teams"]]
    assert left == [bars["cells_dealt"] - 1, bars["cells_dealt"]]

    other.play(rest)
    result = rival.expect("end_game")
    assert result == projector.expect("end_game")
    assert "cells_changed" not in types(rival.heard + projector.heard)
    assert (result["mode"], result["winning_team"], result["winner_id"]) == ("teams", 1, None)
    assert [(each["team"], each["rank"], each["cells"]) for each in result["standings"]] == [
        (1, 1, len(rest)),
        (1, 1, 1),
        (2, 2, 0),
        (2, 2, 0),
    ]


def test_the_servers_bot_joins_the_smallest_team_and_plays_for_it(room_of):
    (ada,) = room_of("Ada", mode="teams", teams_by="balanced")
    ada.do("add_bot", skill="instant")
    ada.do("start")
    assert ada.expect("end_game")["winning_team"] == 2


def test_a_number_of_teams_that_cannot_be_is_refused_by_name(login):
    ada = login("Ada", room=None)
    for teams in (1, 13):
        assert ada.ask("create_room", mode="teams", settings={"teams": teams}) == "bad_message"
        assert ada.latest("error")["field"] == "teams"
