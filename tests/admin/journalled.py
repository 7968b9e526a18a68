"""A room played by the real rules on a fake clock, and journalled as the service would."""

from adminsite.adapter.django_store import DjangoStore
from adminsite.players import models as players
from adminsite.rooms import loading
from adminsite.store.models import Heartbeat
from tests.games.bench import ADA, Bench
from twisted_server.games import stored
from twisted_server.games.room import Room
from twisted_server.games.state import SavedGame
from twisted_server.service.storage.batch import Batch, RoomChanges
from twisted_server.service.storage.records import Identity


class Journalled(Bench):
    def __init__(self, room, *entering, **settings):
        super().__init__(mode=room.mode, creator=None if room.hosted else ADA, **settings)
        self.room_id, self.position = room.pk, 0
        loading.open_journal(room, self.state)
        Heartbeat.objects.get_or_create()
        for player in entering:
            self.enter(player)

    @staticmethod
    def going_on(loaded, now):
        bench = Bench()
        bench.room, bench.now = Room(loaded.code, loaded.state, loaded.names), now
        return bench

    def store(self, checkpoint=False):
        batch = Batch(self.now, players={n: Identity(n, f"P{n}", False) for n in range(1, 6)})
        for format, text in self._journal:
            self.position += len(stored.load_events(format, text))
            batch.rooms.append(RoomChanges(self.room_id, position=self.position, events=text))
        self._journal.clear()
        if checkpoint:
            batch.rooms[-1].checkpoint = self.room.checkpoint()
        DjangoStore().commit(batch)
        return self


def cut(text, at):
    return text[:at] + text[at + 1 :]


def saved_game(save_id, harm=lambda text: text):
    bench = Bench(ADA, mode="solo").start()
    text = harm(stored.dump_saved_game(SavedGame.of(bench.match, ADA, "solo", bench.now)))
    return players.SavedGame.objects.create(
        pk=save_id, player_id=ADA, saved_at=1, format=stored.FORMAT, position=text
    )
