"""Each action that the admin can ask for, and the sentence that reports it."""

from typing import NamedTuple, Protocol

from twisted_server.games.room import Room
from twisted_server.service.features.bots import ServerBots
from twisted_server.service.features.group_edits import GroupEdits
from twisted_server.service.features.host_edits import HostEdits
from twisted_server.service.features.matches import Matches
from twisted_server.service.features.schedules import Scheduler
from twisted_server.service.rooms.live_room import LiveRoom
from twisted_server.service.rooms.registry import RoomRegistry
from twisted_server.service.storage.database import Database
from twisted_server.service.storage.records import Command, Plan
from twisted_server.translation import gettext as _
from twisted_server.translation import ngettext
from twisted_server.wire import messages
from twisted_server.wire.errors import Refusal
from twisted_server.wire.names import DELETED_NAME, clean_name


class HostStore(Protocol):
    def rename_player(self, player_id: int, name: str) -> bool: ...

    def follow_ban(self, command: Command, match_ids: list[int]) -> int:
        """Disqualify a banned player from these matches and the room's tournament, or undo that.

        Returns in how many matches.
        """

    def plan_round(self, round_id: int) -> Plan:
        """Raises `Refusal` unless it is the tournament's next."""


class Report(NamedTuple):
    sentence: str
    room: LiveRoom | None = None  # the sentence is true only once this room's changes are stored


class HostActions:
    def __init__(
        self,
        database: Database[HostStore],
        rooms: RoomRegistry,
        edits: HostEdits,
        group_edits: GroupEdits,
        matches: Matches,
        bots: ServerBots,
        scheduler: Scheduler,
    ) -> None:
        self._database = database
        self._rooms = rooms
        self._edits = edits
        self._group_edits = group_edits
        self._matches = matches
        self._bots = bots
        self._scheduler = scheduler

    async def carry_out(self, command: Command) -> Report:
        match command.action:
            case "refresh":
                await self._edits.follow_everywhere(command)
                return Report(_("The room is up to date."))
            case "refresh_group":
                await self._group_edits.follow_everywhere(command)
                return Report(_("The group is up to date."))
            case "forget":  # one who was erased has no row left to rename
                await self._database.run(lambda s: s.rename_player(command.player_id, DELETED_NAME))
                await self._edits.follow_everywhere(command)
                return Report(_("The player is gone."))
            case "rename":
                name = clean_name(command.text)
                await self._store_name(command.player_id, name)
                await self._edits.follow_everywhere(command)
                return Report(_("The player is now called %(name)s.") % {"name": name})
            case "next_round":
                plan = await self._database.run(lambda store: store.plan_round(command.round_id))
                return Report(_("Started the round."), await self._scheduler.carry_out(plan))
            case "start":
                await self._rooms.refresh(command.room)
        room = await self._rooms.get(command.room)
        return Report(await self._in_room(room, command), room)

    async def _in_room(self, room: LiveRoom, command: Command) -> str:
        player_id, seconds, named = command.player_id, command.seconds, {"room": room.code}
        match command.action:
            case "start":
                await self._matches.start(room, command.bank_id, command.duration_s)
                if room.state.members:
                    return _("Started a game in %(room)s.") % named
                return _("Started a game in %(room)s. Nobody is in the room yet.") % named
            case "end":
                room.act(Room.stop)
                return _("Ended the game in %(room)s.") % named
            case "pause":
                room.act(lambda rules, now: rules.host.pause(now))
                return _("The game is paused, and the boards are hidden.")
            case "resume":
                room.act(lambda rules, now: rules.host.resume(now))
                return _("The game goes on.")
            case "add_time":
                room.act(lambda rules, now: rules.host.add_time(seconds, now))
                added = ngettext("Added %(count)d second.", "Added %(count)d seconds.", seconds)
                return added % {"count": seconds}
            case "lock":
                room.act(lambda rules, now: rules.host.lock(True, now))
                return _("The room is locked.")
            case "unlock":
                room.act(lambda rules, now: rules.host.lock(False, now))
                return _("The room is unlocked.")
            case "announce":
                room.act(
                    lambda rules, now: rules.host.announce(messages.Announcement(command.text))
                )
                told = {"count": len(room.state.connected()), "text": command.text}
                return _("Announced to %(count)d in the room: %(text)s") % told
            case "kick":
                room.kick(player_id)
                return _("Removed the player from %(room)s. They may come back.") % named
            case "ban":
                room.act(lambda rules, now: rules.host.ban(player_id, True, now))
                if player_id in room.state.members:
                    room.kick(player_id)
                sentence = _("Banned the player from %(room)s.") % named
                if count := await self._follow_ban(room, command):
                    sentence += " " + ngettext(
                        "They no longer count in %(count)d result.",
                        "They no longer count in %(count)d results.",
                        count,
                    ) % {"count": count}
                return sentence
            case "unban":
                room.act(lambda rules, now: rules.host.ban(player_id, False, now))
                await self._follow_ban(room, command)
                return _("The player may enter %(room)s again.") % named
            case "add_bots":
                count = await self._bots.add_for_host(room, command.bots, command.skill)
                added = ngettext("Added %(count)d bot.", "Added %(count)d bots.", count)
                return added % {"count": count}
            case "stop_bots":
                count = self._bots.stop_all(room)
                stopped = ngettext("Stopped %(count)d bot.", "Stopped %(count)d bots.", count)
                return stopped % {"count": count}
        problem = _("This version cannot %(action)s.") % {"action": command.action}
        raise Refusal("bad_message", problem)

    async def _follow_ban(self, room: LiveRoom, command: Command) -> int:
        match = room.state.match  # or, between games, the result is what the screens show
        match_ids = (
            [match.deal.match_id] if match else [each.match_id for each in room.state.endings[-1:]]
        )
        count = await self._database.run(lambda store: store.follow_ban(command, match_ids))
        await self._edits.reread_results(room)
        return count

    async def _store_name(self, player_id: int, name: str) -> None:
        if not await self._database.run(lambda store: store.rename_player(player_id, name)):
            raise Refusal("no_such_player", _("There is no player %(id)d.") % {"id": player_id})
