"""What pupils do with the tablets that they share, and what their teacher does."""

from tests.wander.actions.registry import action
from tests.wander.sudoku import Sudoku

_SIGN_OUT = "Sign out"


def tablets(world):
    return world.classroom.tablets


def teacher(world):
    return ["the teacher"]


def shows_names(world, tablet):
    return tablet.screen.offers(world.classroom.group.pupils[0].name)


def are_both_in_use(world, tablet):
    return all(each.screen.offers(_SIGN_OUT) for each in tablets(world))


def is_waiting(world, teacher):
    return any(tablet.screen.phase == "waiting" for tablet in tablets(world))


def is_running(world, teacher):
    return any(tablet.screen.phase == "running" for tablet in tablets(world))


def may_type(world, tablet):
    screen = tablet.screen
    return screen.has_keypad and any(not cell.digit for cell in screen.cells)


@action(4, on=tablets, when=shows_names)
def sign_in(world, tablet):
    pupil = world.random.choice(world.classroom.group.pupils)
    _sign_in(world, tablet, pupil)
    return pupil.name


@action(1, on=tablets)
def scan_a_card(world, tablet):
    pupil = world.random.choice(world.classroom.group.pupils)
    tablet.visit(f"/m/{pupil.card}")
    world.classroom.hand_over(tablet, pupil)
    return pupil.name


@action(1, on=tablets, offered=_SIGN_OUT)
def sign_out(world, tablet):
    tablet.tap(_SIGN_OUT)
    if tablet.look().dialog:
        tablet.tap("Sign out", times=world.taps())
    tablet.person = None


@action(1, on=tablets, when=are_both_in_use)
def swap_tablets(world, tablet):
    pupils = [each.person for each in tablets(world)]
    for each in tablets(world):
        sign_out(world, each)
    for each, pupil in zip(tablets(world), reversed(pupils), strict=True):
        each.wait_until(lambda screen, name=pupil.name: screen.offers(name), "list the names")
        _sign_in(world, each, pupil)


@action(6, on=tablets, offered="Yes, I’m .+|Go to the room of .+|Sign in to .+")
def go_to_the_groups_room(world, tablet):
    tablet.tap("Yes, I’m .+|Go to the room of .+|Sign in to .+", times=world.taps())


@action(0.5, on=tablets)
def reload_tablet(world, tablet):
    tablet.page.reload()


@action(0.5, on=tablets)
def go_back_on_tablet(world, tablet):
    tablet.travel(-1)
    if tablet.look().name == "elsewhere":
        tablet.visit("/")


@action(4, on=tablets, when=may_type)
def pupil_types(world, tablet):
    dealt = tablet.screen.last_deal["sudokus"][0]
    solution = Sudoku(tablet.screen.givens, dealt["regions"], ()).solution
    cell = world.random.choice([n for n, each in enumerate(tablet.screen.cells) if not each.digit])
    tablet.write(cell, solution[cell])
    world.classroom.digits_on(tablet)[cell] = solution[cell]
    return f"{solution[cell]} in cell {cell}"


@action(6, on=teacher, when=is_waiting)
def teacher_starts(world, teacher):
    world.classroom.group.press("start")


@action(0.7, on=teacher, when=is_running)
def teacher_ends(world, teacher):
    world.classroom.group.press("end")
    world.host.look_again()


def _sign_in(world, tablet, pupil):
    tablet.tap(pupil.name, times=world.taps())
    for digit in pupil.pin:
        tablet.tap(digit)
    world.classroom.hand_over(tablet, pupil)
    tablet.wait_until(lambda screen: screen.member == pupil.name, f"sign {pupil} in")
