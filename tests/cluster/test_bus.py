"""Redis stays silent, or refuses."""

import socket
import subprocess
import sys
from contextlib import closing

import pytest
import redis as redis_py

from tests.cluster.test_starting import refusal
from tests.support.service import PATIENCE_S, wait_for

# The library uses the global reactor, which a test's own process cannot run.
OPEN_A_BUS = """
import sys
from twisted.internet import reactor
from twisted_server.net import redis_address, redis_bus
redis_bus.PATIENCE_S = 1
redis_bus.RedisBus(reactor, redis_address.Address.of(sys.argv[1]), "").open(["all"], print)
reactor.run()
"""


def test_a_connection_that_stays_silent_at_its_login_is_made_again():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        silent.settimeout(PATIENCE_S / 3)
        url = f"redis://:secret@127.0.0.1:{silent.getsockname()[1]}"
        with subprocess.Popen([sys.executable, "-c", OPEN_A_BUS, url]) as bus:
            try:
                first_two_and_again = [silent.accept()[0] for _ in range(4)]
            finally:
                bus.kill()
    for connection in first_two_and_again:
        connection.close()


def set_rights(redis, *rights):
    with closing(redis_py.Redis(port=redis.port, host="127.0.0.1", password=redis.password)) as own:
        own.execute_command("ACL", "SETUSER", "games", "on", ">hunter2", *rights)
    return f"redis://games:hunter2@127.0.0.1:{redis.port}"


@pytest.mark.parametrize(
    "rights",
    [
        ["+@all", "resetchannels"],
        ["+@all", "resetchannels", "&other:*"],
        ["+@all", "allchannels", "-publish"],
        ["+@all", "allchannels", "-subscribe"],
    ],
)
def test_a_user_who_may_not_use_the_channels_is_refused(make_service, postgres, redis, rights):
    line = refusal(make_service("postgresql", REDIS_URL=set_rights(redis, *rights)))
    assert "&ninefold:*" in line and "hunter2" not in line


def test_rights_that_are_taken_away_are_logged_and_may_come_back(make_service, postgres, redis):
    least = ["+ping", "+publish", "+subscribe", "resetchannels", "&ninefold:*"]
    node = make_service("postgresql", REDIS_URL=set_rights(redis, *least)).start()
    set_rights(redis, "resetchannels")
    wait_for(lambda: "Redis refuses SUBSCRIBE" in node.log and "Redis refuses PUBLISH" in node.log)
    assert node.metrics()["ninefold_redis_up"] == 0
    set_rights(redis, *least)
    wait_for(lambda: node.metrics()["ninefold_redis_up"] == 1)
    assert node.log.count("Redis refuses SUBSCRIBE") == 1
