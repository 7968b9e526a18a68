"""Fills a server with everything that it can store.

Nothing here may run out, for the tests must pass decades later. A running game gets its downtime
back. The invitation lasts a century, the schedule begins in 2199, the tournament's break waits
for the host, and the penalty is held by a pause.
"""

import re

from tests.releases.server import ADMIN_PASSWORD
from tests.releases.steps import press
from tests.support.admin import Admin
from tests.support.service import wait_for

BANK = "Club"
LONG_GAME = {"duration_s": 86_400, "countdown_s": 0, "penalty_s": 0}


class Data:
    """What a transcript needs to know of it: the players, and the addresses in the admin."""

    def __init__(self, server):
        self.players = {}
        self._server = server
        self._admin = Admin(server, ADMIN_PASSWORD)
        server.manage("generate_puzzles", "--bank", BANK, "--count", 6, "--kind", "6x6")
        form = self._admin.get("rooms/room/add/")
        self._bank_id = re.search(rf'<option value="(\d+)">{BANK}', form)[1]
        self._add_tournament_and_schedule()
        self._add_race()
        self._add_coop()
        self._add_turns()
        self._add_freeform()
        self._add_solo_games()
        self._add_duel()
        self._add_paused_race()
        self._add_contacts()

    def _add_tournament_and_schedule(self):
        game = {"preset": self._add_preset("Cup"), "bank": self._bank_id}
        room_id = self._add("rooms/room", code="cup", mode="race", seats=30)
        rounds = {
            f"rounds-{number}-{name}": value
            for number in range(2)
            for name, value in (game | {"break_s": 300}).items()
        }
        tournament_id = self._add(
            "events/tournament",
            name="Winter cup",
            room=room_id,
            time_zone="UTC",
            scoring="points",
            **{"rounds-TOTAL_FORMS": 2, "rounds-INITIAL_FORMS": 0, **rounds},
        )
        self._add(
            "events/schedule",
            **{"name": "Friday race", "room": room_id, "enabled": "on", "min_players": 2, **game},
            repeat="weekly",
            weekdays=4,
            day="2199-01-01",
            time="18:30",
            time_zone="Asia/Tokyo",
        )
        self.tournament_page = f"events/tournament/{tournament_id}/"
        quin, zoe = self._login("Quin", room="cup"), self._login("Zoë", room="cup")
        press(self._admin, self._next_round_button())
        _await_start(quin, zoe)
        zoe.play(zoe.answers()[:3])
        quin.play(quin.answers())
        wait_for(lambda: _is_in_break(quin))
        self.next_round_button = self._next_round_button()

    def _add_race(self):
        """It follows an ended one. Eve has finished, and Fay has a wrong digit standing."""
        eve, fay = self._start("race", "Eve", "Fay", kind="4x4", end_on="all", feedback="none")
        eve.play(eve.answers()[:2])
        eve.do("end")
        eve.do("start")
        fay.expect("end_game")
        _await_start(fay)
        eve.play(eve.answers())
        first, second, *_ = fay.answers()
        fay.play([fay.wrong(first), second])

    def _add_coop(self):
        gus, hal = self._start("coop", "Gus", "Hal", kind="9x9", difficulty="medium", public=True)
        answers = gus.answers()
        gus.play(answers[:2])
        hal.play([answers[2], hal.wrong(answers[3])])
        hal.do("note", cell=answers[-1]["cell"], add=[2, 7])

    def _add_turns(self):
        ivy, jo = self._start("turns", "Ivy", "Jo", kind="jigsaw", turn_s=600)
        for player, answer in zip((ivy, jo, ivy), ivy.answers(), strict=False):
            player.do("change_cell", **answer)
        jo.do("note", cell=jo.answers()[-1]["cell"], add=[5])

    def _add_freeform(self):
        kim, lee = self._start("freeform", "Kim", "Lee", width=3, height=2)
        kim.do("set_grid", cells=[10, 20, 30, 40, 50, 0])
        lee.do("change_cell", cell=1, value=65_535)

    def _add_solo_games(self):
        """Max has put one game away and paused another. Ned has never saved his."""
        for name, kind in (("Max", "9x9"), ("Max", "4x4"), ("Ned", "6x6")):
            player = self.players.get(name) or self._login(name, room=None)
            player.create_room("solo", kind=kind)
            player.do("start")
            first, second, third, *_, last = player.answers()
            player.play([first, player.wrong(second), third])
            player.do("note", cell=last["cell"], add=[1, 3])
        for request in ("pause", "save_game", "list_saves"):
            self.players["Max"].do(request)

    def _add_duel(self):
        """Oli has won the first game, and the rematch is running."""
        oli, pam = self._login("Oli", room=None), self._login("Pam", room=None)
        oli.befriend(pam)
        oli.do("invite", player_id=pam.id, settings=LONG_GAME | {"kind": "4x4"})
        pam.do("accept", link=pam.expect("invitation")["url"])
        wait_for(lambda: _has_heard(oli, "start_game"))
        oli.play(oli.answers())
        oli.do("start")
        pam.do("start")
        _await_start(oli)
        wait_for(lambda: pam.latest("start_game") == oli.latest("start_game"))
        pam.play(pam.answers()[:2])

    def _add_paused_race(self):
        """The host's room, locked and with time added. Bob has a penalty, and Dee is banned."""
        preset_id = self._add_preset("Lesson", sudokus=2, penalty_s=60, shadows="digits")
        fields = {"code": "class", "mode": "race", "preset": preset_id, "bank": self._bank_id}
        self.class_page = f"rooms/room/{self._add('rooms/room', **fields, seats=25)}/"
        ada, bob, dee = (self._login(name, room="class") for name in ("Ada", "Bob", "Dee"))
        self._login("Cy", room="class", spectate=True)
        press(self._admin, f"{self.class_page}ban/", player_id=dee.id)
        self._server.manage("start_game", "--room", "class")
        _await_start(ada, bob)
        press(self._admin, f"{self.class_page}lock/")
        press(self._admin, f"{self.class_page}add_time/", seconds=3600)
        ada.play(ada.answers(0)[:3] + ada.answers(1)[:1])
        ada.do("note", sudoku=1, cell=ada.answers(1)[-1]["cell"], add=[4, 6])
        bob.play([bob.answers(1)[0], bob.wrong(bob.answers(1)[1])])
        press(self._admin, f"{self.class_page}pause/")

    def _add_contacts(self):
        ada, bob, cy, eve = (self.players[name] for name in ("Ada", "Bob", "Cy", "Eve"))
        ada.befriend(bob)
        cy.do("add_contact", player_id=ada.id)
        eve.do("block", player_id=self.players["Fay"].id)
        settings = {"kind": "6x6", "countdown_s": 60}
        told = ada.do("invite", player_id=bob.id, mode="coop", settings=settings)
        self.invitation = told["invitation"]

    def _login(self, name, **fields):
        self.players[name] = self._server.login(name, features=["invitations"], **fields)
        return self.players[name]

    def _start(self, mode, master_name, guest_name, **settings):
        master = self._login(master_name, room=None)
        guest = self._login(guest_name, room=master.create_room(mode, **LONG_GAME | settings))
        master.do("start")
        _await_start(guest)
        return master, guest

    def _add_preset(self, name, **chosen):
        fields = {
            "kind": "6x6",
            "difficulty": "easy",
            "sudokus": 1,
            "end_on": "first",
            "feedback": "instant",
            "turn_s": 30,
            "shadows": "filled",
            **LONG_GAME,
        }
        return self._add("rooms/preset", name=name, **fields | chosen)

    def _add(self, model, **fields):
        page = self._admin.post(f"{model}/add/", _continue="1", **fields)
        added = re.fullmatch(rf"{model}/(\d+)/change/", self._admin.path)
        assert added, re.findall(r'class="errorlist.*', page)
        return added[1]

    def _next_round_button(self):
        page = self._admin.get(f"{self.tournament_page}change/")
        return re.search(rf"{self.tournament_page}round/\d+/", page)[0]


def _await_start(*players):
    for player in players:
        player.expect("start_game")


def _has_heard(player, type):
    return any(message["type"] == type for message in player.heard)


def _is_in_break(player):
    agenda = player.latest("agenda") if _has_heard(player, "agenda") else {}
    return (agenda.get("tournament") or {}).get("state") == "break"
