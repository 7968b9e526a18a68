"""Today's server opens each release's data, plays on, and answers as that release did."""

import pytest

from adminsite.banks import starter
from tests.releases.replaying import replay
from tests.releases.server import server_from
from tests.releases.sets import BACKUP, DATA, TRANSCRIPT, all_sets, read_lines
from tests.support.peer import ABLE


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize(("file", "transport"), [(DATA, "tcp"), (BACKUP, "ws")])
@pytest.mark.parametrize("release", all_sets(), ids=lambda folder: folder.name)
def test_the_data_is_whole_and_the_protocol_unchanged(
    release, file, transport, database, database_maker, tmp_path
):
    url = database_maker(empty=True) if database == "postgresql" else None
    with server_from(release / file, tmp_path / "data", database_url=url) as server:
        replay(read_lines(release / TRANSCRIPT), server, transport)


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", all_sets(), ids=lambda folder: folder.name)
def test_a_restored_starter_bank_gains_todays_puzzles(release, database, database_maker, tmp_path):
    url = database_maker(empty=True) if database == "postgresql" else None
    with server_from(release / BACKUP, tmp_path / "data", database_url=url) as server:
        ada = server.login("Ada", room=None, **ABLE)
        for settings in ({"variant": "killer"}, {"kind": "8x8"}):
            ada.create_room(**settings)
            assert ada.do("start")["start_game"]["sudokus"][0].items() >= settings.items()
        held = "SELECT 1 FROM banks_puzzle JOIN banks_bank b ON b.id = bank_id WHERE is_starter"
        assert len(server.query(held)) == len(starter.load())
