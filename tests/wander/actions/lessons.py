"""Teams, hints and further puzzles in the group's room."""

from tests.wander.actions.registry import action
from tests.wander.actions.signing_in import is_waiting, may_type, pupil_types, tablets, teacher

_HINT = r"Hint( \(\d+\))?"


@action(2, on=teacher, when=is_waiting)
def teacher_chooses_a_mode(world, teacher):
    mode = world.random.choice(["race", "teams"])
    world.classroom.group.set_up(mode=mode)
    for tablet in tablets(world):
        tablet.wait_until(
            lambda screen: screen.phase != "waiting" or screen.last_room["mode"] == mode,
            "follow the mode",
        )
    return mode


@action(2, on=tablets, when=may_type)
def pupil_finishes(world, tablet):
    while may_type(world, tablet):
        pupil_types(world, tablet)
        tablet.look()
    world.host.look_again()


@action(1.5, on=tablets, offered=_HINT)
def pupil_reads_a_hint(world, tablet):
    tablet.tap(_HINT, times=world.taps())
    tablet.wait_until(lambda screen: screen.offers("Close"), "show a hint")
    tablet.tap("Close")


@action(6, on=tablets, offered="Another puzzle")
def pupil_takes_another_puzzle(world, tablet):
    tablet.tap("Another puzzle", times=world.taps())
    tablet.wait_until(lambda screen: screen.has_keypad, "deal another puzzle")
