"""What players are called in a room whose host does not want typed names on the screens."""

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from twisted_server.wire.names import DELETED_NAME

_QUALITIES = [
    "Agile",
    "Amber",
    "Bold",
    "Brave",
    "Breezy",
    "Bright",
    "Brisk",
    "Calm",
    "Cheerful",
    "Clever",
    "Cosmic",
    "Curious",
    "Daring",
    "Dashing",
    "Eager",
    "Electric",
    "Fair",
    "Fearless",
    "Fleet",
    "Friendly",
    "Frosty",
    "Gallant",
    "Gentle",
    "Glad",
    "Golden",
    "Grand",
    "Happy",
    "Hardy",
    "Helpful",
    "Honest",
    "Jolly",
    "Joyful",
    "Keen",
    "Kind",
    "Lively",
    "Loyal",
    "Lucky",
    "Magic",
    "Merry",
    "Mighty",
    "Nimble",
    "Noble",
    "Patient",
    "Plucky",
    "Polite",
    "Quick",
    "Radiant",
    "Rapid",
    "Ready",
    "Royal",
    "Silver",
    "Snowy",
    "Sparkling",
    "Speedy",
    "Starry",
    "Steady",
    "Sunny",
    "Swift",
    "Trusty",
    "Valiant",
    "Wise",
]
_ANIMALS = [
    "Alpaca",
    "Antelope",
    "Badger",
    "Bear",
    "Bee",
    "Bison",
    "Bobcat",
    "Butterfly",
    "Caribou",
    "Cheetah",
    "Condor",
    "Coyote",
    "Crane",
    "Cricket",
    "Deer",
    "Dolphin",
    "Dove",
    "Dragon",
    "Eagle",
    "Egret",
    "Elk",
    "Falcon",
    "Finch",
    "Firefly",
    "Flamingo",
    "Fox",
    "Gazelle",
    "Gecko",
    "Giraffe",
    "Hare",
    "Hawk",
    "Hedgehog",
    "Heron",
    "Ibis",
    "Impala",
    "Jaguar",
    "Kangaroo",
    "Kestrel",
    "Koala",
    "Lark",
    "Lemur",
    "Leopard",
    "Lion",
    "Llama",
    "Lynx",
    "Meerkat",
    "Moose",
    "Narwhal",
    "Ocelot",
    "Orca",
    "Otter",
    "Owl",
    "Panda",
    "Panther",
    "Parrot",
    "Pelican",
    "Penguin",
    "Puffin",
    "Puma",
    "Raven",
    "Robin",
    "Seal",
    "Sparrow",
    "Swan",
    "Tiger",
    "Toucan",
    "Zebra",
]


def nickname(room_id: int, player_id: int) -> str:
    """It needs no storing. Each list's length is a prime, so 4,087 ids in a row all differ."""
    number = player_id + 1009 * room_id
    return f"{_QUALITIES[number * 17 % len(_QUALITIES)]} {_ANIMALS[number * 29 % len(_ANIMALS)]}"


def name_digest(player_id: int, name: str) -> str:
    """Ties a verdict to the very name that the host saw, without another copy of that name."""
    return hashlib.sha256(f"{player_id} {name}".encode()).hexdigest()


class Naming(NamedTuple):
    """One room's rule, with its host's verdicts."""

    room_id: int = 0
    rule: str = "typed"  # or `generated`, or `approved`
    verdicts: Mapping[str, bool] = {}  # whether it is approved, by `name_digest`

    @property
    def hides_names(self) -> bool:
        return self.rule != "typed"

    def shown(self, player_id: int, name: str) -> str:
        if not self.hides_names or name == DELETED_NAME or self.verdict(player_id, name):
            return name
        return nickname(self.room_id, player_id)

    def verdict(self, player_id: int, name: str) -> bool | None:
        return self.verdicts.get(name_digest(player_id, name))

    def awaits_approval(self, player_id: int, name: str) -> bool:
        return self.rule == "approved" and self.verdict(player_id, name) is None
