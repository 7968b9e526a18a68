import pytest

from tests.support.cluster import Pair
from tests.support.databases import TEMPLATE


@pytest.fixture(scope="module")
def shared_pair(postgres, prepared_postgres_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pair")
    url = postgres.create_database(folder.name, template=TEMPLATE)
    with Pair(prepared_postgres_folder, folder, url) as pair:
        yield pair


@pytest.fixture
def pair(shared_pair):
    """For tests that harm no node."""
    yield shared_pair
    for node in shared_pair.nodes:
        node.hang_up()
        node.check_log()
