"""A group beside the running service, for tests on the `planning` fixture."""

from adminsite.groups.models import Group
from adminsite.rooms import service_commands
from adminsite.rooms.models import Preset
from tests.support.groups import make_group

INVITABLE = {"features": ["invitations"]}


def ask(planning, link, type, /, **fields):
    """The answer in a word: the ack's result or the error's code."""
    link.seq = getattr(link, "seq", 0) + 1
    link.send(type, seq=link.seq, **fields)
    planning.wait(0.4)
    [link.answer] = [each for each in link.heard if each.get("seq") == link.seq]
    return link.answer.get("result") or link.answer["code"]


def attempt(planning, **login):
    """A new connection. Its `result` says what came of the login."""
    link = planning.connect()
    link.result = ask(planning, link, "login", **login)
    return link


def enter(planning, **login):
    link = attempt(planning, **login)
    assert link.result == "ok", link.answer
    link.info = link.last("connection_info")
    link.id, link.token = link.info["player_id"], link.info["token"]
    return link


def ending(link):
    """Why the server has hung up, or None."""
    return link.last("disconnect")["reason"] if link.ending else None


def players(planning, link):
    assert ask(planning, link, "get_players") == "ok"
    return {each["name"]: each for each in link.last("players")["players"]}


def befriend(planning, one, other):
    assert ask(planning, other, "get_contact_link") == "ok"
    assert ask(planning, one, "add_contact", link=other.last("link")["url"]) == "ok"
    assert ask(planning, other, "add_contact", player_id=one.id) == "ok"


class Lesson:
    def __init__(self, planning, name="4b", members=("Ann", "Bob", "Cem"), **rules):
        self.planning = planning
        self.group, made = make_group(name, members, **rules)
        self.members = dict(zip(members, made, strict=True))
        self.code, self.room = self.group.code, self.group.rooms.get()
        rules = {"kind": "4x4", "duration_s": 3600, "countdown_s": 0, "end_on": "all"}
        self.room.preset = Preset.objects.create(name=name, **rules)
        self.room.save()

    def pin_of(self, name):
        """The fields of this member's login."""
        return {"group": self.code, "name": name, "pin": self.members[name].pin}

    def wrong_pin_of(self, name):
        return self.pin_of(name) | {"pin": self.members[name].pin + "0"}

    def sign_in(self, name, **fields):
        return enter(self.planning, **self.pin_of(name), **fields)

    def projector(self, **fields):
        key = self.group.projector_key
        return enter(self.planning, **{"group": self.code, "projector_key": key} | fields)

    def change(self, **rules):
        """As the admin does after any edit."""
        Group.objects.filter(code=self.code).update(**rules)
        service_commands.refresh_group(self.code, "host")
        self.planning.wait(1)

    def command(self, action):
        service_commands.send_and_wait(action, self.code, "host")
        self.planning.wait()

    def pass_minutes(self, minutes):
        self.planning.clock.advance(minutes * 60)
        self.planning.wait(2)
