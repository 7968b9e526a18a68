"""What the host does in the admin, and with the projector."""

from tests.wander.actions.registry import action


def venue(world):
    return [world.venue]


def people(world):
    return world.people


def projector(world):
    return [world.projector]


def is_waiting(world, room):
    """Most often once both have a seat."""
    screen = world.projector.screen
    if screen.phase != "waiting" or screen.last_room["settings"]["kind"] != "4x4":
        return False
    return [0, 0.3, 1][sum(is_present(world, person) for person in world.people)]


def is_running(world, room):
    return world.projector.screen.phase == "running"


def may_lock(world, room):
    """Most often with someone to keep out."""
    return not room.is_locked and (1 if len(room.visitors) == len(world.people) else 4)


def is_present(world, person):
    return any(device.person is person for device in world.connected_in(world.venue.code))


def is_listed(world, person):
    return person.name in world.projector.screen.text


def is_in_result(world, person):
    screen = world.projector.screen
    return screen.shows_result and any(row.name == person.name for row in screen.standings)


def is_disqualified(world, person):
    return world.projector.screen.shows_result and person in _last_game(world).disqualified


@action(25, on=venue, when=is_waiting)
def host_starts(world, room):
    world.host.press(room, "start")


@action(1.5, on=venue, when=is_running)
def host_ends(world, room):
    world.host.press(room, "end")


@action(0.5, on=people, when=lambda world, person: 4 if is_in_result(world, person) else 1)
def host_renames(world, person):
    assert world.host.press(
        world.venue, "rename", player_id=person.player_id, text=person.next_name
    )
    person.number += 1
    person.is_named_by_host = True
    return person.name


@action(0.7, on=people, when=is_listed)
def host_removes(world, person):
    world.may_be_moved(person)
    if world.host.press(world.venue, "kick", player_id=person.player_id):
        world.venue.remove(person)


@action(0.4, on=people, when=is_listed)
def host_bans(world, person):
    world.may_be_moved(person)
    if world.host.press(world.venue, "ban", player_id=person.player_id):
        world.venue.sure_of_a_seat.discard(person)
        world.venue.banned.add(person)


@action(6, on=people, when=lambda world, person: person in world.venue.banned)
def host_unbans(world, person):
    assert world.host.press(world.venue, "unban", player_id=person.player_id)
    world.venue.banned.remove(person)


@action(1, on=venue, when=may_lock)
def host_locks(world, room):
    assert world.host.press(room, "lock")
    room.lock(world.people, world.seated_in(room))


@action(2, on=venue, when=lambda world, room: room.is_locked)
def host_unlocks(world, room):
    assert world.host.press(room, "unlock")
    room.unlock()


@action(3, on=people, when=is_in_result)
def host_disqualifies(world, person):
    game = _last_game(world)
    world.host.correct(game.match_id, person, "disqualify")
    game.disqualified.add(person)


@action(3, on=people, when=is_disqualified)
def host_reinstates(world, person):
    game = _last_game(world)
    world.host.correct(game.match_id, person, "reinstate")
    game.disqualified.remove(person)


@action(1, on=venue, when=lambda world, room: 0.1 if is_running(world, room) else 1)
def host_changes_room(world, room):
    world.attend(world.random.choice(world.hosted_rooms))
    return world.venue.code


@action(0.5, on=projector)
def reload_projector(world, device):
    device.page.reload()


def _last_game(world):
    return world.model.game_of(world.host.match_shown_on(world.projector.screen)["match_id"])
