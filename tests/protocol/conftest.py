from functools import partial

import pytest


@pytest.fixture
def connect(service, transport):
    return partial(service.connect, transport)


@pytest.fixture
def login(service, transport):
    return partial(service.login, transport=transport)


@pytest.fixture
def room_of(login):
    """Players in a new room, the first its master. Each has heard of all the others."""

    def make(*names, **settings):
        master = login(names[0], room=None)
        master.code = master.create_room(**{"kind": "4x4"} | settings)
        peers = [master, *(login(name, room=master.code) for name in names[1:])]
        for peer in peers:
            peer.players()
        return peers

    return make


@pytest.fixture
def game_of(room_of):
    def make(*names, **settings):
        master, *others = room_of(*names, **settings)
        master.do("start")
        for peer in others:
            peer.expect("clock")
        return [master, *others]

    return make
