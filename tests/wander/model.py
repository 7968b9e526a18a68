"""What the people and the host have done, and so what must be true."""

from dataclasses import dataclass, field

from tests.wander.games import Game


@dataclass(eq=False)
class Person:
    """Every name is the first name and a number, so that none is ever used twice."""

    first_name: str
    number: int = 1
    player_id: int = 0
    is_named_by_host: bool = False

    def __str__(self):
        return self.first_name

    @property
    def name(self):
        return f"{self.first_name}{self.number}"

    @property
    def next_name(self):
        return f"{self.first_name}{self.number + 1}"


@dataclass(eq=False)
class Room:
    code: str
    creator: Person | None = None  # no lock shuts them out
    is_locked: bool = False
    visitors: set = field(default_factory=set)  # who have been in, and not removed since
    banned: set = field(default_factory=set)
    shut_out: set = field(default_factory=set)  # of the seats, by the lock
    sure_of_a_seat: set = field(default_factory=set)  # despite the lock

    def __str__(self):
        return self.code

    def welcome(self, person):
        self.visitors.add(person)

    def lock(self, people, seated):
        self.is_locked = True
        self.shut_out = set(people) - self.visitors - {self.creator}
        self.sure_of_a_seat = set(seated)

    def unlock(self):
        self.is_locked = False
        self.shut_out, self.sure_of_a_seat = set(), set()

    def remove(self, person):
        self.visitors.discard(person)
        self.sure_of_a_seat.discard(person)
        if self.is_locked and person is not self.creator:
            self.shut_out.add(person)


class Model:
    def __init__(self):
        self.rooms = {}
        self.games = {}

    def get_to_know(self, screen, person):
        """Add the room and the game that this person's screen shows."""
        told, deal = screen.last_room, screen.last_deal
        if screen.room_code and not self.room_on(screen):
            self.rooms[screen.room_code] = Room(screen.room_code, creator=person)
        if screen.game_key and not self.game_on(screen):
            self.games[screen.game_key] = Game(told, deal)
        if screen.game_key and screen.is_connected:
            game = self.game_on(screen)
            game.match_id, game.room_code = deal["match_id"], screen.room_code

    def room_on(self, screen):
        return self.rooms.get(screen.room_code)

    def game_on(self, screen):
        return self.games.get(screen.game_key)

    def game_of(self, match_id):
        return next((game for game in self.games.values() if game.match_id == match_id), None)
