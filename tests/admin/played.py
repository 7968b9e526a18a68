"""Games played by the real rules on a fake clock, and stored as the service would store them."""

from itertools import count

from msgspec.structs import replace

from adminsite.adapter.django_store import DjangoStore
from adminsite.history.models import Match
from adminsite.store.models import Heartbeat
from tests.games.bench import Bench
from twisted_server.games import stored
from twisted_server.service.storage.batch import Batch, EndedMatch, RoomChanges
from twisted_server.service.storage.records import Identity

_ids = count(1)
_room_ids = count(10_000)  # of no real room, whichever test runs first


class Played(Bench):
    def __init__(self, names, bots=(), code="club", **settings):
        """The players are numbered from 1."""
        super().__init__(**settings)
        self._match_ids, self._room_id, self._code, self._position = _ids, next(_room_ids), code, 0
        self._players = {
            n: Identity(n, name, n in bots, chose_name=True) for n, name in enumerate(names, 1)
        }
        for player in self._players.values():
            self.enter(player.player_id, player.name, player.bot)

    def store(self, bank_name="Club"):
        """Returns the match that has just ended."""
        self.collect()
        batch = Batch(at=self.now, players=self._players)
        for format, text in self._journal:
            self._position += len(stored.load_events(format, text))
            batch.rooms.append(RoomChanges(self._room_id, position=self._position, events=text))
        self._journal.clear()
        result, names, _mode = self.results.pop()
        puzzle_ids = (0,) * len(result.deal.puzzles)
        deal = replace(result.deal, bank_name=bank_name, puzzle_ids=puzzle_ids)
        result = replace(result, deal=deal)
        batch.rooms[-1].matches = [EndedMatch(self._code, self.state.mode, result, names)]
        Heartbeat.objects.get_or_create()
        DjangoStore().commit(batch)
        return Match.objects.get(pk=result.deal.match_id)


def race(names, bots=(), code="club", bank_name="Club"):
    """They finish in the order named, a second apart."""
    game = Played(names, bots, code, end_on="all").start()
    for player in range(1, len(names) + 1):
        game.wait(1000)
        game.fill(player)
    return game.store(bank_name)
