from tests.cluster.test_take_over import resumed
from tests.support.cluster import query


def test_teams_play_across_nodes_and_go_on_when_their_rooms_node_dies(own_pair):
    ada, ben = own_pair.game("teams")
    bens_team = ben.expect("teams")["own"]
    cy = own_pair.two.login("Cy", room=ada.latest("room")["code"])
    mate, rival = (ben, ada) if cy.expect("teams")["own"] == bens_team else (ada, ben)
    first, second, *_ = ben.answers()
    assert mate.ask("change_cell", **first) == rival.ask("change_cell", **second) == "ok"
    assert cy.expect("cells_changed")["changes"] == [first]
    before = cy.latest("teams")
    own_pair.one.kill()

    grid = resumed(cy)["snapshot"]["grids"][0]
    assert (grid[first["cell"]], grid[second["cell"]]) == (first["value"], 0)
    after = cy.expect("teams")
    assert after["own"] == before["own"]
    assert [each["cells_left"] for each in after["teams"]] == [after["cells_dealt"] - 1] * 2
    cy.play(cy.answers())
    assert ben.expect("end_game")["winning_team"] == before["own"]
    assert query(own_pair.database_url, "SELECT winning_team FROM history_match") == [
        (before["own"],)
    ]
