"""What a release has stored stays every host's."""

import json

import pytest

from tests.releases.server import server_from
from tests.releases.sets import DATA, all_sets

_COUNT_FOR_A_NEW_HOST = """
import json
from django.contrib import admin
from django.contrib.auth.models import User
from adminsite.admin.visibility import visible_to

host = User.objects.create(username="newcomer", is_staff=True)
counts = {
    model.__name__: [visible_to(host, model).count(), model.objects.count()]
    for model in admin.site._registry
}
print(json.dumps(counts))
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", all_sets(), ids=lambda folder: folder.name)
def test_a_new_host_sees_all_of_it(release, database, database_maker, tmp_path):
    url = database_maker(empty=True) if database == "postgresql" else None
    server = server_from(release / DATA, tmp_path / "data", database_url=url)
    said = server.manage("shell", "--no-imports", "-c", _COUNT_FOR_A_NEW_HOST)
    counts = json.loads(said.splitlines()[-1])
    assert {name: count for name, count in counts.items() if count[0] != count[1]} == {}
    stored = {name for name, (_seen, count) in counts.items() if count}
    assert stored >= {"Room", "Preset", "Bank", "Schedule", "Tournament", "Match", "Player"}
