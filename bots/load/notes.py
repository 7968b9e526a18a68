"""What the command and its workers write to each other, as lines of JSON.

Each order is answered with `Done`. The end of a worker's input tells it to stop.
"""

from msgspec import Struct
from msgspec.json import Decoder

from bots.load.plan import Party, Plan
from bots.load.tally import Tally


class OpenRooms(Struct, tag=True):
    plan: Plan
    parties: list[Party]


class FillRooms(Struct, tag=True):
    codes: dict[int, str]


class Play(Struct, tag=True):
    pass


class Progress(Struct, tag=True):
    tally: Tally


class Done(Struct, tag=True):
    tally: Tally
    codes: dict[int, str]  # of the rooms that this worker has made so far
    player_ids: list[int]
    failure: str | None


Order = OpenRooms | FillRooms | Play
News = Progress | Done

decode_order = Decoder(Order).decode
decode_news = Decoder(News).decode
