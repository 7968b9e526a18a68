"""Making a group, with its room."""

import secrets

from django.contrib.auth.models import User
from django.db import transaction

from adminsite.groups.models import Group
from adminsite.rooms.models import Preset, Room

# No vowels, so that a code spells no word, and nothing that a child could misread, such as l or 0.
_ALPHABET = "bcdfghjkmnpqrstvwxz23456789"
_CODE_PARTS = (3, 4, 3)  # 47 bits

PRESET_NAME = "Lesson"
_PRESET = {"duration_s": 20 * 60, "end_on": "all", "late_join": True}


@transaction.atomic
def create_group(name: str, owner: User | None = None) -> Group:
    """Without an owner it is every host's."""
    group = Group.objects.create(name=name, code=_free_code(), owner=owner)
    preset, _ = Preset.objects.get_or_create(name=PRESET_NAME, owner=owner, defaults=_PRESET)
    Room.objects.create(code=group.code, group=group, owner=owner, preset=preset)
    return group


def _free_code() -> str:
    while True:
        parts = ("".join(secrets.choice(_ALPHABET) for _ in range(size)) for size in _CODE_PARTS)
        code = "-".join(parts)
        if not Room.objects.with_code(code).exists():
            return code
