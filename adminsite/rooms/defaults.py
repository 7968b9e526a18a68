"""The room and the presets that a new installation has."""

from adminsite.rooms.models import Preset, Room
from twisted_server.wire.settings import MAIN_ROOM


def install_main_room() -> None:
    Preset.objects.create(name="Blitz", duration_s=180, penalty_s=3)
    classic = Preset.objects.create(name="Classic", late_join=True)  # anyone may drop in
    Preset.objects.create(name="Relaxed", duration_s=1800, end_on="all", penalty_s=0)
    Room.objects.create(code=MAIN_ROOM, preset=classic)
