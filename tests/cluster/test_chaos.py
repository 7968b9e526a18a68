from tests.cluster.chaos import Chaos
from tests.support.programs import installed


def test_no_fault_makes_two_screens_differ_or_loses_a_move(postgres, postgres_url, tmp_path):
    with installed():
        chaos = Chaos(postgres, postgres_url, tmp_path, SUDOKU_LEASE_S="3")
    (report,) = chaos.run(["freeform"], rounds=1, calm_s=1).values()
    assert report["desyncs"] == 0
    assert min(report["checks"], report["reconnects"]) > 0
    assert chaos.moves_stored >= report["moves"] > 0
    assert chaos.writers == {"Node 1", "Node 2"}
