"""Entering, running and leaving rooms."""

from tests.wander.actions.registry import action, has_network, is_connected
from tests.wander.sudoku import SMALL_GRID

_STARTS = "Start the game|Rematch|Ready|Another puzzle"
_WAYS_ON = "Join the game|Just watch|Join again|Try again|Go to the start|Back to room .*"
_REMOVES = r"Remove \w+"
_TAKES_OVER = "Play here.*|Go online here"


def is_idle(world, device):
    """Not in the host's room. Less so if the person is busy on some device."""
    if not device.has_network or device.screen.dialog or world.room_of(device) is world.venue:
        return False
    if any(each.screen.has_keypad for each in world.devices_of(device.person)):
        return 0.1
    return 0.2 if any(each.screen.room_code for each in world.devices_of(device.person)) else 1


def may_take_over(world, device):
    """Most often when the person's other device has dropped out."""
    is_online = any(each.screen.is_connected for each in world.devices_of(device.person))
    return device.has_network * (1 if is_online else 10)


def may_start(world, device):
    """A game on a larger grid would outlast the walk."""
    screen = device.screen
    return screen.is_connected and screen.last_room["settings"]["kind"] == "4x4"


def is_unconfigured(world, device):
    settings = device.screen.last_room["settings"]
    return device.screen.is_connected and (settings["kind"], settings["countdown_s"]) != ("4x4", 0)


@action(10, offered="Join", when=lambda world, d: d.screen.name == "home" and is_idle(world, d))
def type_the_rooms_code(world, device):
    device.fill("Room code", world.venue.code)
    device.tap("Join", index=-1, times=world.taps())
    return world.venue.code


@action(2, when=is_idle)
def open_the_rooms_link(world, device):
    device.enter(world.venue.code)
    return world.venue.code


@action(0.3, when=lambda world, device: device.has_network)
def open_the_start_page(world, device):
    device.visit("/")


@action(8, offered=_WAYS_ON, when=is_idle)
def take_a_way_on(world, device):
    label = world.random.choice(device.screen.labels(_WAYS_ON))
    device.tap(label)
    return label


@action(6, offered="Back to the game", when=has_network)
def return_with_unsent_moves(world, device):
    device.tap("Back to the game", times=world.taps())


@action(1, offered=_TAKES_OVER, when=may_take_over)
def play_here(world, device):
    world.may_be_moved(device.person)
    device.tap(_TAKES_OVER, times=world.taps())


@action(1, offered="Leave", when=lambda world, device: 1 + 4 * is_idle(world, device))
def leave(world, device):
    device.tap("Leave", times=world.taps())


@action(1.5, offered="Race|Co-op|Turns", when=is_connected)
def create_room(world, device):
    mode = world.random.choice(["Race", "Co-op", "Turns"])
    device.tap(mode, times=world.taps())
    return mode


@action(60, offered="Add a bot", when=is_unconfigured)
def choose_settings(world, device):
    device.fill("Variant", "Classic")
    device.look()  # the small grid is offered once the server has answered
    device.fill("Grid", SMALL_GRID)
    device.fill("Countdown", "None")
    world.attend(world.room_of(device))


@action(12, offered=_STARTS, when=may_start)
def start_game(world, device):
    device.tap(_STARTS, times=world.taps())


@action(1.5, offered="End the game", when=is_connected)
def end_game(world, device):
    device.tap("End the game")


@action(1, offered="Back to the lobby")
def dismiss_result(world, device):
    device.tap("Back to the lobby")


@action(8, offered="Take a seat", when=is_connected)
def take_a_seat(world, device):
    device.tap("Take a seat")


@action(0.5, offered="Watch instead", when=is_connected)
def give_up_seat(world, device):
    device.tap("Watch instead")


@action(4, offered="Pass", when=is_connected)
def pass_turn(world, device):
    device.tap("Pass", times=world.taps())


@action(2, offered="Lock the room", when=is_connected)
def lock_as_master(world, device):
    device.tap("Lock the room")
    device.wait_until(lambda screen: screen.offers("Unlock the room"), "offer to unlock")
    room = world.room_of(device)
    room.lock(world.people, world.seated_in(room))


@action(2, offered="Unlock the room", when=is_connected)
def unlock_as_master(world, device):
    device.tap("Unlock the room")
    world.room_of(device).unlock()


@action(2, offered=_REMOVES, when=is_connected)
def remove_as_master(world, device):
    (other,) = set(world.people) - {device.person}
    world.may_be_moved(other)
    device.tap(_REMOVES)
    device.wait_until(lambda screen: screen.offers("Remove"), "ask first")
    device.tap("Remove")
    world.room_of(device).remove(other)
