"""What `run` and its workers write to each other, as lines of JSON.

Each command is answered with `Done`. The end of a worker's input tells it to stop.
"""

from msgspec import Struct
from msgspec.json import Decoder

from bots.load.plan import Plan, SeatRange
from bots.load.tally import Tally


class OpenRooms(Struct, tag=True):
    plan: Plan
    seat_ranges: list[SeatRange]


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


Command = OpenRooms | FillRooms | Play
Status = Progress | Done

decode_command = Decoder(Command).decode
decode_status = Decoder(Status).decode
