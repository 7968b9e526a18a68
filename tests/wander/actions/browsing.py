"""What people do to a browser and its network, and their answers to its questions."""

import time

from tests.wander.actions.registry import action
from tests.wander.world import MINUTES_S


def is_open(world, device):
    return device.page is not None


def may_load(world, device):
    return is_open(world, device) and device.has_network


def may_lose_network(world, device):
    """Most often in a game."""
    return (
        device.has_network
        and device.screen.is_connected
        and (4 if device.screen.has_keypad else 0.5)
    )


def may_reopen(world, device):
    return device.has_network and device.screen.name in ("closed", "elsewhere")


def is_away(world, device):
    """Most often with edits that the server lacks."""
    if any(each.screen.is_connected for each in world.devices_of(device.person)):
        return False
    return 5 if any(game.edits_of(device) for game in world.model.games.values()) else 1


@action(1, when=may_load)
def reload(world, device):
    before = device.screen
    device.page.reload()
    if before.is_connected and before.room_code:
        device.wait_until(lambda screen: screen.room_code, "be in its room after a reload")


@action(1, when=is_open)
def go_back(world, device):
    device.travel(-1)


@action(0.7, when=is_open)
def go_forward(world, device):
    device.travel(+1)


@action(1, when=may_lose_network)
def go_offline(world, device):
    device.set_network(False)


@action(9, when=lambda world, device: not device.has_network)
def go_online(world, device):
    device.set_network(True)


@action(0.4, when=lambda world, device: is_open(world, device) * (1 if device.has_network else 5))
def close_tab(world, device):
    device.close_tab()


@action(10, when=may_reopen)
def reopen(world, device):
    path = world.random.choice(["/", device.last_path, device.last_path])
    device.visit(path)
    return path


@action(1, when=is_away)
def stay_away_for_minutes(world, device):
    time.sleep(max(0, device.away_since + MINUTES_S - time.monotonic()))


@action(80, when=lambda world, device: bool(device.screen.dialog))
def answer(world, device):
    """Mostly with the main button, which is the last."""
    labels = [label for label in device.screen.controls if label != "Copy link"]
    label = world.random.choice([*labels, *labels[-1:] * 3])
    device.tap(label)
    if label == "Discard":
        _discard(world, device)
    if label.startswith("Play here"):
        world.may_be_moved(device.person)
    if "join" in device.screen.dialog:
        world.may_be_moved(*world.people)
    return label


@action(15, offered="Got it|Dismiss")
def dismiss_notice(world, device):
    device.tap("Got it|Dismiss")


def _discard(world, device):
    if shown := world.game_of(device):
        shown.is_discarded = True
    for game in world.model.games.values():
        for edit in game.edits_of(device):
            edit.is_given_up = True
