"""The real process meets damaged data."""

import sqlite3
from contextlib import closing

from tests.support.service import wait_for


def harm(service, sql):
    with closing(sqlite3.connect(service.folder / "ninefold.sqlite3")) as database, database:
        assert database.execute(sql).rowcount


def test_a_damaged_main_room_opens_again_and_the_operator_is_told(own_service):
    service = own_service
    ada = service.login("Ada")
    service.login("Ben")
    assert service.metrics().get("ninefold_damage_reports", 0) == 0
    service.kill()
    harm(service, "UPDATE store_checkpoint SET state = substr(state, 2)")
    harm(service, "UPDATE store_journalentry SET events = substr(events, 2) WHERE position = 1")
    service.start()
    assert service.login(token=ada.token).entry["room"]["code"] == "main"
    wait_for(lambda: service.metrics()["ninefold_damage_reports"] == 2)
    assert "Room main: the checkpoint is damaged" in service.log
