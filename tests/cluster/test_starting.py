"""Set-ups that cannot work are refused in one line."""

import pytest

from deploy.cluster.programs import free_port


def refusal(service):
    done = service.run("ninefold", *service.endpoints)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


def test_a_redis_that_cannot_be_used(make_service, postgres, redis):
    for url, cause in {
        f"redis://:hunter2@127.0.0.1:{free_port()}": "Connection refused",
        f"redis://:hunter2@127.0.0.1:{redis.port}": "it refuses the password",
        f"redis://127.0.0.1:{redis.port}": "it wants a password",
    }.items():
        line = refusal(make_service("postgresql", REDIS_URL=url))
        assert (cause in line, "hunter2" in line) == (True, False)


@pytest.mark.parametrize(
    ("change", "advice"),
    [({"SUDOKU_SECRET_KEY": "another"}, "SUDOKU_SECRET_KEY"), ({"REDIS_URL": ""}, "REDIS_URL")],
)
def test_a_node_that_does_not_fit_the_others(pair, make_service, change, advice):
    urls = {"DATABASE_URL": pair.database_url, "REDIS_URL": pair.redis.url}
    assert advice in refusal(make_service("postgresql", **urls | change))


def test_without_redis_a_database_has_one_service_which_returns_at_once(make_service, postgres_url):
    first, second = (
        make_service("postgresql", DATABASE_URL=postgres_url, SUDOKU_LEASE_S=3600) for _ in range(2)
    )
    ada = first.start().login("Ada", room=None)
    code = ada.create_room()
    assert "Another Ninefold" in refusal(second)
    first.kill()
    assert first.start().login(token=ada.token).entry["room"]["code"] == code
