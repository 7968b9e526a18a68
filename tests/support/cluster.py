"""Real nodes on one database and one Redis."""

import shutil
from contextlib import ExitStack

import psycopg
import pytest

from deploy.cluster.redis import Redis
from tests.support.programs import installed
from tests.support.service import Service, wait_for


def query(database_url, sql, *parameters):
    with psycopg.connect(database_url, autocommit=True) as connection:
        cursor = connection.execute(sql, parameters or None)
        return cursor.fetchall() if cursor.description else None


def owner_of(database_url, code, nodes):
    """None while the room has none."""
    places = query(
        database_url,
        "SELECT place FROM store_node node JOIN store_lease ON node_id = node.id "
        "JOIN rooms_room room ON room.id = room_id WHERE code = %s",
        code,
    )
    owners = (node for node in nodes for (place,) in places if f":{node.http_port})" in place)
    return next(owners, None)


class Pair:
    """Two nodes with no proxy in front, so that a test chooses where each client comes in."""

    def __init__(self, prepared_folder, folder, database_url, **environment):
        self.database_url = database_url
        with installed():
            self.redis = Redis(folder)
        environment |= {"DATABASE_URL": database_url, "REDIS_URL": self.redis.url}
        folders = (shutil.copytree(prepared_folder, folder / name) for name in ("one", "two"))
        self.one, self.two = self.nodes = [Service(each, **environment) for each in folders]

    def __enter__(self):
        with ExitStack() as started:
            started.enter_context(self.redis)
            for node in self.nodes:
                started.callback(node.finish)
                node.launch()
            for node in self.nodes:
                node.await_start()
            self.await_each_other()
            self._started = started.pop_all()
        return self

    def __exit__(self, *exception):
        self._started.close()

    def await_each_other(self):
        wait_for(lambda: all(node.metrics()["ninefold_nodes"] == 2 for node in self.nodes))

    def owner_of(self, code):
        return owner_of(self.database_url, code, self.nodes)

    def game(self, mode="race", **settings):
        """Ada's room is on the first node. Ben plays in it from the second."""
        ada = self.one.login("Ada", room=None)
        ada.code = ada.create_room(mode, **settings)
        ben = self.two.login("Ben", "ws", room=ada.code)
        ada.do("start")
        ben.expect("clock")
        return ada, ben


@pytest.fixture
def own_pair(prepared_postgres_folder, tmp_path, postgres_url):
    with Pair(prepared_postgres_folder, tmp_path, postgres_url, SUDOKU_LEASE_S=3) as pair:
        yield pair
