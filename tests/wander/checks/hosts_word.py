"""Renames, bans and locks hold everywhere."""

import re


def no_old_name_is_shown(world):
    renamed = [person for person in world.people if person.number > 1]
    if not renamed:
        return
    texts = {d.name: d.screen.text for d in world.displays if d.screen.is_connected}
    texts["the export"] = str(world.host.matches)
    for person in renamed:
        for place, text in texts.items():
            others = set(re.findall(rf"{person.first_name}\d+", text)) - {person.name}
            assert not others, f"{place} calls {person.name} {others}"
    yield


def the_banned_stay_out(world):
    for room in world.model.rooms.values():
        for person in room.banned:
            for device in world.connected_in(room.code):
                assert device.person is not person, f"{device} is in {room} despite a ban"
                listed = [*device.screen.seated, *(row.name for row in device.screen.standings)]
                assert person.name not in listed, f"{device} lists {person}, who is banned"
                yield


def a_lock_lets_the_seated_return(world):
    for room in world.model.rooms.values():
        for device in world.devices:
            if device.person in room.sure_of_a_seat and device.screen.path == f"/r/{room}":
                is_refused = device.screen.heading == "This room is locked"
                assert not is_refused, f"{device} is locked out of the seat that it had"
                yield


def a_lock_keeps_others_from_the_seats(world):
    for room in world.model.rooms.values():
        for device in world.connected_in(room.code):
            if device.person in room.shut_out:
                assert not world.is_seated(device), f"{device} has a seat in the locked {room}"
                assert not device.screen.offers("Add a bot|End the game"), f"{device} is master"
                yield
