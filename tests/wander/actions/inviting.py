"""Invitations, and one's own name."""

from tests.wander.actions.registry import action, is_connected
from tests.wander.sudoku import SMALL_GRID


def may_invite(world, device):
    """Mostly when the other is online too."""
    if any(each.screen.offers("Cancel request|Accept") for each in world.devices):
        return False
    online = [each for each in world.devices if each.screen.is_connected]
    return device in online and (1 if len(online) > 1 else 0.2)


@action(0.7, offered="New with contacts", when=may_invite)
def invite(world, device):
    device.tap("New with contacts")
    device.wait_until(lambda screen: screen.dialog, "ask whom to invite")
    mode = world.random.choice(["Race", "Co-op", "Turns"])
    device.fill("Mode", mode)
    device.fill("Grid", SMALL_GRID)
    device.tap("OK", times=world.taps())
    return mode


@action(15, offered="Accept|Join", when=lambda world, device: device.screen.is_invited)
def accept(world, device):
    world.may_be_moved(*world.people)
    device.tap("Accept|Join", times=world.taps())


@action(3, offered="Decline|Cancel request", when=is_connected)
def call_off_invitation(world, device):
    device.tap("Decline|Cancel request", times=world.taps())


@action(2, offered="Change name", when=is_connected)
def rename_oneself(world, device):
    person = device.person
    device.tap("Change name")
    if device.look().dialog:
        device.fill("Your name", person.next_name)
        device.tap("Change", times=world.taps())
    person.number += not person.is_named_by_host
    return person.name
